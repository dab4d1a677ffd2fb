/* What has been done with each byte of memory and by whom, source made from that, and where the cycles go.
 * The manual is analysis.md. */
#ifndef PITWALL_COVERAGE_H
#define PITWALL_COVERAGE_H
#include <pitwall/inspecting.h>

PW_BEGIN_DECLARATIONS

/* Coverage. It is the monitor's too. Starting forgets what was noted before; stopping keeps it. */

enum pw_use {
    PW_USE_OPCODE = 0x01,
    PW_USE_OPERAND = 0x02,
    PW_USE_READ = 0x04,
    PW_USE_WRITTEN = 0x08,
    PW_USE_MODIFIED = 0x10, /* code that changed between two runs, or that a store names outright */
};

void pw_start_coverage(struct pw_machine *machine);
void pw_stop_coverage(struct pw_machine *machine);
bool pw_is_covering(const struct pw_machine *machine);
/* The uses of each byte since the start. PW_SPACE_CPU gives those of what is paged in now. */
bool pw_get_coverage(const struct pw_machine *machine, enum pw_space space, uint16_t address, uint8_t *uses,
                     size_t size, struct pw_error *error);
/* For a live map: the uses of all 65,536 addresses since the last call, whatever was paged in, and replays too.
 * Every byte of an instruction that was run has PW_USE_OPCODE or PW_USE_OPERAND. False if coverage is off. */
bool pw_take_activity(struct pw_machine *machine, uint8_t uses[0x10000]);
/* How often the instruction there has been run. Time that is replayed does not count again. */
uint64_t pw_times_run(const struct pw_machine *machine, enum pw_space space, uint16_t address);

enum pw_reference_kind {
    PW_REFERENCE_CALL,
    PW_REFERENCE_JUMP, /* or a branch that was taken */
    PW_REFERENCE_READ,
    PW_REFERENCE_WRITE,
    PW_REFERENCE_MODIFY, /* as INC does */
};

/* An instruction that reached some of a range. Pushes, pulls and returns are not noted. */
struct pw_reference {
    enum pw_reference_kind kind;
    enum pw_space space; /* the instruction's */
    uint16_t pc;
    uint16_t first, last; /* the lowest and highest that it reached, within the range */
};

/* By kind and then by place. Release them with pw_free. */
struct pw_reference *pw_get_references(const struct pw_machine *machine, enum pw_space space, uint16_t first,
                                       uint16_t last, size_t *count, struct pw_error *error);

enum pw_syntax { PW_BEEBASM, PW_CA65 };

/* Source that assembles to those bytes; coverage, if there is any, tells code from data. Release it with pw_free. */
char *pw_export_source(struct pw_machine *machine, enum pw_space space, uint16_t first, uint16_t last,
                       enum pw_syntax syntax, struct pw_error *error);
/* Coverage of the loaded source lines, as an lcov tracefile. Release it with pw_free. */
char *pw_export_lcov(struct pw_machine *machine, struct pw_error *error);

/* The profiler. It is the monitor's too, and slows the machine to a step at a time. */

void pw_start_profiler(struct pw_machine *machine);
void pw_stop_profiler(struct pw_machine *machine);
bool pw_is_profiling(const struct pw_machine *machine);

/* One path of calls. Each kind of interrupt starts a tree of its own. */
struct pw_call_node {
    const char *name; /* such as "ApplyTyreForces", "14:&8003", "[IRQ]" or "[top]" */
    bool has_address; /* the last two have none */
    enum pw_space space;
    uint16_t address;
    unsigned depth; /* 0 for a root; its caller is the last before it of one less */
    uint64_t calls, self_cycles, total_cycles;
    uint64_t start; /* its left edge in a flame graph, in cycles */
};

/* Depth first, the busiest first; NULL if the profiler has never been started. One pw_free releases them all. */
struct pw_call_node *pw_get_call_tree(const struct pw_machine *machine, size_t *count);

PW_END_DECLARATIONS
#endif

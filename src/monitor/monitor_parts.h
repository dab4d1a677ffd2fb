/* What is behind a monitor, for the files that run its lines and report its stops. */
#ifndef PITWALL_MONITOR_MONITOR_PARTS_H
#define PITWALL_MONITOR_MONITOR_PARTS_H
#include "debug/expression.h"
#include "emulator/media.h"
#include "monitor/command.h"

#include <stdio.h>

struct monitor {
    struct emulator *emulator;
    struct machine *machine;
    struct history *history;
    struct engine *engine;
    struct symbols *symbols;
    GHashTable *variables, *parts;
    GPtrArray *displays; /* of expressions */
    GPtrArray *journals; /* all that are open */
    pw_output_function *output;
    void *output_context;
    bool interactive, colour;
    uint64_t last_stop; /* the cycle of the last that was shown, or of a restore */
    bool has_shown_stop;
    char *sequel; /* the command that would show what follows the last one's listing, or NULL */

    GPtrArray *block; /* the lines of a `repeat` that is still being typed */
    int open_repeats;
    unsigned repeat_depth, include_depth;
    size_t open_lines;  /* of the script that is running, and of those that include it */
    const char *script; /* the path of the one that is running, or NULL */
    bool error_is_placed, interrupted;
    int quit_status;
};

extern const struct command_table run_commands, input_commands, breakpoint_commands, step_commands, value_commands,
    code_commands, memory_commands, file_commands, script_commands;

struct scope monitor_scope(const struct monitor *monitor, bool with_hits);
struct call call_start(struct monitor *monitor, const char *text, struct pw_error *error);
/* One command, without its comment. */
bool command_run(struct monitor *monitor, const char *text, struct pw_error *error);
/* Lists the commands, or explains one. */
bool command_help(struct call *call);

/* The length of a line without its comment. */
size_t args_length(const char *line);
/* Expressions between commas. Free the result with g_ptr_array_unref. */
GPtrArray *args_expressions(struct call *call, bool with_hits);
/* An optional `within DURATION`, and then the end. */
bool args_limit(struct call *call, uint64_t *limit);
/* In the largest unit that is exact, such as "500ms". Free it with g_free. */
char *duration_text(uint64_t cycles);

enum tone { TONE_PLAIN, TONE_HEADING, TONE_FAINT };
void monitor_emit(struct monitor *monitor, enum pw_channel channel, enum tone tone, const char *text);

/* Shows the halt, unless it did as it was asked and `always` is false. */
void report_halt(struct monitor *monitor, const struct halt *halt, bool always);
/* Ends a command that was waiting for `goal`, such as "a breakpoint". It fails if it was out of time or jammed. */
bool report_outcome(struct call *call, const struct halt *halt, uint64_t limit, const char *goal, bool always);
#define REGISTERS_FORMAT "A=%02X X=%02X Y=%02X S=%02X P=%02X"
/* The registers, then the flags as letters. */
void append_cpu(GString *out, const struct cpu *cpu);
/* "BD 38 63  LDA xVelocityLo,X". Returns its length. */
unsigned append_instruction(GString *out, const struct monitor *monitor, uint16_t address, const uint8_t bytes[3]);
/* "&4A91 ApplyTyreForces", or just the number if it has no name. */
void append_address(GString *out, const struct monitor *monitor, uint16_t address, bool is_code);
void report_display(struct monitor *monitor, enum pw_channel channel, unsigned index);

/* A file that grows as the machine runs: a log or a trace. A failure to write it fails the command that was running. */
struct journal {
    struct monitor *monitor;
    FILE *file;
    char *path;
};
struct journal *journal_open(struct monitor *monitor, const char *path, struct pw_error *error);
void journal_close(struct journal *journal);
bool journals_flush(struct monitor *monitor, struct pw_error *error);
#endif

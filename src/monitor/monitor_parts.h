/* What is behind a monitor, for the files that run its lines and report its stops. */
#ifndef PITWALL_MONITOR_MONITOR_PARTS_H
#define PITWALL_MONITOR_MONITOR_PARTS_H
#include "monitor/command.h"

struct script {
    char *path; /* NULL for what was typed */
    char *text;
    const char **lines; /* in that, without comments or space at either end */
};

/* A script that is being run, or a block of one. */
struct level {
    struct script *script;
    bool is_block; /* if not, it owns the script */
    size_t first, next, end;
    int64_t rounds_left; /* after this one */
    bool is_while;       /* its condition is in the line before the first */
};

struct monitor {
    struct emulator *emulator;
    struct machine *machine;
    struct debugger *debugger;
    struct symbols *symbols;
    struct part *parts;
    struct expression **displays;
    struct journal **journals; /* all that are open */
    bool interactive, colour;
    uint64_t last_stop; /* the cycle of the last that was shown, or of a restore */
    bool has_shown_stop;
    char *sequel; /* the command that would show what follows the last one's listing, or NULL */

    struct buffer typed; /* the lines of a block that has no `end` yet */
    int open_blocks;
    struct level *levels;  /* outermost first */
    struct motion *motion; /* of the command that is under way, or NULL */
    sequel_function *after_motion;
    struct pw_survey *survey; /* in place of a motion */
    survey_sequel_function *after_survey;
    struct task task;
    bool is_in_hit, hit_goes_on;
    struct pw_error hit_error; /* that has ended the motion, unless its code is PW_ERROR_NONE */
    int quit_status;
};

extern const struct command_table run_commands, input_commands, breakpoint_commands, step_commands, value_commands,
    code_commands, symbol_commands, memory_commands, device_commands, file_commands, trace_commands,
    peripheral_commands, coverage_commands, past_commands, beam_commands, script_commands;

/* command.c */

struct call call_without_command(struct monitor *monitor, struct pw_error *error);
struct call call_start(struct monitor *monitor, const char *text, struct pw_error *error);
/* One command, without its comment. */
bool command_run(struct monitor *monitor, const char *text, struct pw_error *error);
/* Lists the commands, or explains one. */
bool command_help(struct call *call);

/* script.c: each is about the innermost level. */

/* NULL if its lines were typed. */
const char *script_path(const struct monitor *monitor);
bool script_has_line_due(const struct monitor *monitor);
bool script_run_line(struct monitor *monitor, struct pw_error *error);
void script_place_error(const struct monitor *monitor, struct pw_error *error);
unsigned script_count_levels(const struct monitor *monitor, bool blocks);
void script_leave_level(struct monitor *monitor);
bool script_include(struct call *call);
void script_enter_lines(struct monitor *monitor, const char *lines);

enum { INCLUDE_DEPTH_LIMIT = 16 };
/* It takes the text. */
struct script *script_new(const char *path, char *text);
struct script *script_read(struct monitor *monitor, const char *path, struct pw_error *error);
void script_free(struct script *script);
/* The path of what a script includes by that name: as short as it can be, for messages. */
char *script_find(const char *script, const char *name);

/* foresight.c */
void foresee_needs(struct monitor *monitor, const struct script *script);

/* blocks.c */

/* 1 if the line opens a block, and -1 if it closes one. */
int block_nesting(const char *line);
/* The innermost level has just passed the line that opens it. */
bool block_enter(struct monitor *monitor, const char *line, struct pw_error *error);
/* It has run its last line, and has rounds left. */
bool block_go_round(struct monitor *monitor, struct pw_error *error);

/* work.c and hit_commands.c */

void task_clear(struct task *task);
hit_function monitor_obey_hit;

/* wording.c */

/* As append_address, with the bank in front if it is in one. */
void append_code_place(struct buffer *out, const struct monitor *monitor, enum memory_space space, uint16_t address);
/* "LDA xVelocityLo,X". */
void append_instruction_text(struct buffer *out, const struct monitor *monitor, enum memory_space space,
                             uint16_t address);
/* Who read or wrote what, and where. */
void append_access(struct buffer *out, const struct monitor *monitor, const struct pw_hit *hit);
void append_csv_field(struct buffer *out, const char *text);
/* Such as ".csv", in any case. */
bool has_extension(const char *path, const char *extension);

/* arguments.c */

/* The length of a line without its comment. */
size_t args_length(const char *line);
/* As args_number, but it hands over the expression too. */
struct expression *args_bounded(struct call *call, const char *what, int64_t least, int64_t most, int64_t *value);

enum tone { TONE_PLAIN, TONE_HEADING, TONE_FAINT };
void monitor_emit(struct monitor *monitor, enum pw_channel channel, enum tone tone, const char *text);

/* report.c */

/* Shows the halt, unless it did as it was asked and `always` is false. */
void report_halt(struct monitor *monitor, const struct halt *halt, bool always);
/* A sequel that always does. */
bool report_arrival(struct call *call, const struct halt *halt);
/* Ends a command that was waiting for `goal`, such as "a breakpoint". It fails if it was out of time or jammed. */
bool report_outcome(struct call *call, const struct halt *halt, const char *goal, bool always);
#define REGISTERS_FORMAT "A=%02X X=%02X Y=%02X S=%02X P=%02X"
/* The registers, then the flags as letters. */
void append_cpu(struct buffer *out, const struct cpu *cpu);
/* "BD 38 63  LDA xVelocityLo,X". Returns its length. */
unsigned append_instruction(struct buffer *out, const struct monitor *monitor, enum memory_space space,
                            uint16_t address, const uint8_t bytes[3]);
/* The same after "&4A91  ", from memory. */
unsigned append_disassembly(struct buffer *out, const struct monitor *monitor, enum memory_space space,
                            uint16_t address);
/* "&8003", or in a space other than the CPU's, "14:&8003". */
void append_location(struct buffer *out, enum memory_space space, unsigned address);
/* "&4A91 ApplyTyreForces", or just the number if it has no name. */
void append_address(struct buffer *out, const struct monitor *monitor, enum memory_space space, uint16_t address,
                    bool is_code);
void report_display(struct monitor *monitor, enum pw_channel channel, size_t index);

/* A file that grows as the machine runs: a log or a trace. A failure to write it fails the command that was running. */
struct journal {
    struct monitor *monitor;
    struct host_stream *stream;
    char *path;
    struct buffer line; /* that is being made */
};
struct journal *journal_open(struct monitor *monitor, const char *path, struct pw_error *error);
void journal_end_line(struct journal *journal);
void journal_close(struct journal *journal);
bool journals_flush(struct monitor *monitor, struct pw_error *error);
#endif

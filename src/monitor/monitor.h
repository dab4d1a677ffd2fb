/* The monitor language of docs/monitor.md, over an emulator. Lines and scripts are begun and then advanced by budgets,
 * as motions are, and between two advances the caller may likewise give input, rewind or restore. */
#ifndef PITWALL_MONITOR_MONITOR_H
#define PITWALL_MONITOR_MONITOR_H
#include "debug/motion.h"
#include <pitwall/commands.h>

struct emulator;
struct monitor;

struct monitor *monitor_new(struct emulator *emulator);
/* Before the emulator. Closes logs and traces. */
void monitor_free(struct monitor *monitor);

/* At a prompt `within` has no default limit. */
void monitor_set_interactive(struct monitor *monitor, bool interactive, bool colour);

/* Running commands. To begin fails if it is busy. */

/* One line or several. Those from a `repeat` on are kept until its `end`. */
bool monitor_begin_lines(struct monitor *monitor, const char *lines, struct pw_error *error);
/* Errors in it start with the file and line. */
bool monitor_begin_script(struct monitor *monitor, const char *path, struct pw_error *error);
/* As pw_foresee_command and pw_foresee_script. */
void monitor_foresee_lines(struct monitor *monitor, const char *lines, pw_path_function *take, void *context);
void monitor_foresee_script(struct monitor *monitor, const char *path, pw_path_function *take, void *context);

enum monitor_progress {
    MONITOR_DONE, /* or there was nothing to do, or `quit` ended it */
    MONITOR_BUSY,
    MONITOR_FAILED, /* a failed assert or `within` is PW_ERROR_FAILED */
};
/* The budget is as a motion's, and with none, lines still run until one moves the machine. Keep time by
 * debugger_cycles_run. */
enum monitor_progress monitor_advance(struct monitor *monitor, uint64_t budget, struct pw_error *error);
bool monitor_is_busy(const struct monitor *monitor);
/* Ends the command and every block and script round it, and lets go of the keys that it was pressing. */
void monitor_interrupt(struct monitor *monitor);
/* The status if `quit` ended what was last begun, or -1. */
int monitor_quit_status(const struct monitor *monitor);

/* As pw_reload, or without `boots`, only the symbols, sources and notes. */
bool monitor_reload(struct monitor *monitor, bool boots, struct pw_error *error);

/* For motions that the caller makes itself */

/* Call it when one has halted. It flushes logs and traces, and announces a breakpoint, jam or the start of history. */
void monitor_report(struct monitor *monitor, const struct halt *halt);
/* The reason for a stop, such as "Breakpoint 1", or NULL if it did what was asked. Release it with free. */
char *monitor_describe_halt(struct monitor *monitor, const struct halt *halt);
/* Announces where the machine is, as after a step. */
void monitor_show_position(struct monitor *monitor);
/* The same, unless it has not moved since that was last shown. */
void monitor_remind(struct monitor *monitor);
/* After a restore, so that the next stop counts its cycles from there. */
void monitor_forget_last_stop(struct monitor *monitor);

/* For a prompt */

bool monitor_in_block(const struct monitor *monitor);
void monitor_abandon_block(struct monitor *monitor);
/* What Return should do, now that this line has been run; or NULL. Release it with free. */
char *monitor_sequel(struct monitor *monitor, const char *line);
/* The words that could stand for the one that ends the line, sorted and ended by NULL, and where that one starts.
 * One free releases them all. */
char **monitor_complete(struct monitor *monitor, const char *line, size_t *start);
/* Whether one of those words is a command or one of its keywords. */
bool monitor_is_keyword(struct monitor *monitor, const char *line, const char *word);
#endif

/* The monitor language of docs/monitor.md, over a machine and its history. */
#ifndef PITWALL_MONITOR_MONITOR_H
#define PITWALL_MONITOR_MONITOR_H
#include "debug/engine.h"

struct emulator;
struct monitor;
struct symbols;

struct monitor *monitor_new(struct emulator *emulator);
/* Closes logs and traces. */
void monitor_free(struct monitor *monitor);

/* Text goes nowhere until this is set. Results are what commands print; notices are stops and warnings. */
void monitor_set_output(struct monitor *monitor, pw_output_function *output, void *context);
/* At a prompt `within` has no default limit. */
void monitor_set_interactive(struct monitor *monitor, bool interactive, bool colour);
/* Called after each PW_CYCLES_PER_FIELD of forward running, whatever the command, and never during a search backwards.
 * It may give input, seek or restore, but not run. If it returns false the command ends as interrupted. */
void monitor_set_field_hook(struct monitor *monitor, pw_field_function *hook, void *context);

/* Polled during searches backwards, which end as interrupted if it returns false. It must leave the machine alone. */
void monitor_set_search_hook(struct monitor *monitor, pw_field_function *hook, void *context);

/* One line. Lines inside `repeat` are kept until its `end`. A failed assert or `within` is PW_ERROR_FAILED. */
bool monitor_command(struct monitor *monitor, const char *line, struct pw_error *error);
bool monitor_in_block(const struct monitor *monitor);
void monitor_abandon_block(struct monitor *monitor);
/* What Return at a prompt should do, now that this line has been run; or NULL. Free it with g_free. */
char *monitor_sequel(struct monitor *monitor, const char *line);
/* After a restore, so that the next stop counts its cycles from there. */
void monitor_forget_last_stop(struct monitor *monitor);
/* The words that could stand for the one that ends the line, sorted, and where that one starts. Free with g_strfreev.
 */
char **monitor_complete(struct monitor *monitor, const char *line, size_t *start);
/* Whether one of those words is a command or one of its keywords. */
bool monitor_is_keyword(struct monitor *monitor, const char *line, const char *word);
/* Errors start with the file and line. */
bool monitor_script(struct monitor *monitor, const char *path, struct pw_error *error);
/* The status if the last command or script gave `quit`, or -1. That ends a script, as does the hook's interruption. */
int monitor_quit_status(const struct monitor *monitor);
bool monitor_evaluate(struct monitor *monitor, const char *expression, int64_t *value, struct pw_error *error);

/* As the `run` command: breakpoints, logs and the hook apply, and a stop is announced. */
enum pw_stop monitor_run(struct monitor *monitor, uint64_t cycles);
/* Returns the breakpoint's number, or 0 if there are too many. */
unsigned monitor_add_breakpoint(struct monitor *monitor, uint16_t address);
bool monitor_delete_breakpoint(struct monitor *monitor, unsigned number);

/* Calls back at each forward arrival, without stopping or being listed. engine_delete removes it. */
struct breakpoint *monitor_add_probe(struct monitor *monitor, uint16_t address, arrival_function *callback,
                                     void *context);

/* With the monitor's symbols and variables, and `hits` if it is for a breakpoint. Free it with expression_free. */
struct expression *monitor_compile(struct monitor *monitor, const char *text, bool is_condition,
                                   struct pw_error *error);
/* The reason for a stop, such as "Breakpoint 1", or NULL if it did what was asked. Free it with g_free. */
char *monitor_describe_halt(struct monitor *monitor, const struct halt *halt);
/* Announces where the machine is, as after a step. */
void monitor_show_position(struct monitor *monitor);
/* The same, unless it has not moved since that was last shown. */
void monitor_remind(struct monitor *monitor);

struct engine *monitor_engine(struct monitor *monitor);
struct symbols *monitor_symbols(struct monitor *monitor);
#endif

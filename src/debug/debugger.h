/* What is known of a machine in order to debug it: its symbols, the user's variables, and who is watching it run.
 * breakpoints.h stops it and motion.h moves it. Nothing here makes text for the user, but for errors. */
#ifndef PITWALL_DEBUG_DEBUGGER_H
#define PITWALL_DEBUG_DEBUGGER_H
#include "base/host.h"
#include "debug/expression.h"
#include "history/history.h"

struct debugger;

struct debugger *debugger_new(struct machine *machine, struct history *history);
void debugger_free(struct debugger *debugger);

struct machine *debugger_machine(const struct debugger *debugger);
struct history *debugger_history(const struct debugger *debugger);
/* All that motions have run forwards. It never goes back, so it is what a front end keeps time by. */
uint64_t debugger_cycles_run(const struct debugger *debugger);

/* Takes each line, without its line feed, that the firmware has for the user, word of a jam that does not stop the
 * run, and word of breakpoints that new symbols have moved. */
typedef void notice_function(void *context, const char *text);
void debugger_set_notices(struct debugger *debugger, notice_function *take, void *context);

/* Names */

struct symbols *debugger_symbols(const struct debugger *debugger);
/* Notices tell what is odd about the file, and which built-in names it takes over. */
bool debugger_load_symbols(struct debugger *debugger, struct host_files *files, const char *path,
                           struct pw_error *error);
bool debugger_load_symbol_text(struct debugger *debugger, const char *name, const char *text, struct pw_error *error);
/* A BeebAsm source: the text, or if that is NULL, the file. */
bool debugger_load_source(struct debugger *debugger, struct host_files *files, const char *name, const char *text,
                          struct pw_error *error);
bool debugger_reload_symbols(struct debugger *debugger, struct host_files *files, struct pw_error *error);
void debugger_set_notes(struct debugger *debugger, const char *name, const char *text);
/* After loading any in another way: breakpoints that were set by name or by line follow them. */
void debugger_symbols_changed(struct debugger *debugger);
void debugger_set_variable(struct debugger *debugger, const char *name, int64_t value);
/* A breakpoint's expressions also have `hits`, `access.value` and `access.address`. */
struct scope debugger_scope(const struct debugger *debugger, bool for_breakpoint);
bool debugger_evaluate(const struct debugger *debugger, const char *text, int64_t *value, struct pw_error *error);

/* Watching it run forwards */

/* The CPU and the time as they were before a step. */
struct step {
    uint16_t pc;
    uint8_t a, x, y, s, p;
    uint8_t bytes[3];
    bool is_instruction; /* not an interrupt or reset sequence, nor a cycle spent jammed */
    enum cpu_entry entered;
    uint64_t cycle;
    const struct machine_stop *stop; /* how it ended; only for observers */
};

/* Called after each step, but not again when a step that it has seen is replayed. It may look at the machine, and no
 * more. While there is one, the machine runs a step at a time. */
typedef void step_function(void *context, const struct step *step);
void debugger_add_observer(struct debugger *debugger, step_function *observer, void *context);
void debugger_remove_observer(struct debugger *debugger, void *context);
#endif

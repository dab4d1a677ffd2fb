/* Breakpoints, and running and stepping both ways, with no text: what the commands and the Debug Adapter share. */
#ifndef PITWALL_DEBUG_ENGINE_H
#define PITWALL_DEBUG_ENGINE_H
#include "history/history.h"

#include <glib.h>

struct engine;
struct expression;

struct engine *engine_new(struct machine *machine, struct history *history);
void engine_free(struct engine *engine);

/* Breakpoints */

enum breakpoint_kind { BREAK_EXECUTE, BREAK_READ, BREAK_WRITE, BREAK_ACCESS, BREAK_IRQ, BREAK_NMI, BREAK_BRK };
enum { ANY_BANK = -1, BREAKPOINT_LIMIT = 1000 };

typedef void arrival_function(void *context);

struct breakpoint {
    enum breakpoint_kind kind;
    uint16_t first, last; /* `last` is for watchpoints */
    int bank;             /* a sideways slot, or ANY_BANK */
    bool disabled;
    /* Called at each forward arrival in place of stopping. It may look at the machine, and no more. */
    arrival_function *action;
    void *context;
    GDestroyNotify free_context;
    bool hidden; /* it has no number and is not listed */
    /* The engine frees it. Its scope's `hits` is that of engine_hits. */
    struct expression *condition;
    /* The engine fills these in. */
    unsigned number;
    int64_t hits; /* arrivals, whatever the condition. Going back takes them off, below zero if need be */
};

/* Returns the engine's copy, which lasts until it is deleted. */
struct breakpoint *engine_add(struct engine *engine, struct breakpoint breakpoint);
void engine_delete(struct engine *engine, struct breakpoint *breakpoint);
void engine_enable(struct engine *engine, struct breakpoint *breakpoint, bool enabled);
/* NULL if there is none with that number. */
struct breakpoint *engine_find(const struct engine *engine, unsigned number);
/* Those not hidden, oldest first; NULL past the last. */
struct breakpoint *engine_breakpoint(const struct engine *engine, size_t index);
/* Holds the hits of whichever breakpoint's condition is being tested. */
const int64_t *engine_hits(const struct engine *engine);

/* Watching it run forwards */

/* Called after each step with the CPU and the time as they were before it. It slows running to a step at a time. */
struct step {
    uint16_t pc;
    uint8_t a, x, y, s, p;
    uint8_t bytes[3];
    bool is_instruction; /* not an interrupt or reset sequence, nor a cycle spent jammed */
    enum cpu_entry entered;
    uint64_t cycle;
};
typedef void step_function(void *context, const struct step *step);
void engine_add_observer(struct engine *engine, step_function *observer, void *context);
void engine_remove_observer(struct engine *engine, void *context);

/* See monitor_set_field_hook. */
void engine_set_field_hook(struct engine *engine, pw_field_function *hook, void *context);
/* Polled during searches backwards, which end as interrupted if it returns false. It must leave the machine alone. */
void engine_set_search_hook(struct engine *engine, pw_field_function *hook, void *context);
/* Polls that hook. */
bool engine_may_go_on(const struct engine *engine);
/* Takes each line that the firmware has for the user, and word of a jam that does not stop the run. */
void engine_set_notice_hook(struct engine *engine, void (*hook)(void *context, const char *text), void *context);

/* Moving */

enum halt_reason {
    HALT_DONE,        /* it did what was asked */
    HALT_LIMIT,       /* the time ran out first */
    HALT_BREAKPOINT,  /* or watchpoint */
    HALT_JAM,         /* the CPU has just jammed, or cannot step because it is */
    HALT_INTERRUPTED, /* by a hook */
    HALT_START,       /* history goes back no further */
};

struct halt {
    enum halt_reason reason;
    /* For HALT_BREAKPOINT. If several are hit at once, the oldest. */
    const struct breakpoint *breakpoint;
    bool condition_failed;        /* it divided by zero, which counts as true */
    struct trapped_access access; /* for a watchpoint */
    uint16_t from_pc;             /* the instruction that made the access, or that the interrupt put off */
};

/* `limit` is a number of cycles from now, or NEVER. */
struct halt engine_run(struct engine *engine, uint64_t limit);
/* Passes over breakpoints and jams; logs and probes still apply. */
struct halt engine_run_through(struct engine *engine, uint64_t limit);
/* Done when the expression is not zero, or cannot be evaluated. */
struct halt engine_until(struct engine *engine, const struct expression *expression, uint64_t limit);
/* Runs a routine with IRQs masked, passing over breakpoints. Once it returns, the I flag is put back. */
struct halt engine_call(struct engine *engine, uint16_t address, uint64_t limit);

enum stride {
    STRIDE_ANY,  /* an instruction or an interrupt's entry: stepi */
    STRIDE_INTO, /* an instruction, and any interrupts that fall due around it: step */
    STRIDE_OVER, /* the same, but a JSR runs until it has returned: next */
};
struct halt engine_step(struct engine *engine, enum stride stride, uint64_t count, uint64_t limit);
/* Until the innermost routine or interrupt handler has returned. */
struct halt engine_finish(struct engine *engine, uint64_t limit);

/* Undoes that many steps of that stride. */
struct halt engine_back(struct engine *engine, enum stride stride, uint64_t count);
/* Whether a call or interrupt that led here is known. */
bool engine_in_routine(const struct engine *engine);
/* Back to the innermost of those; with none, one step. */
struct halt engine_reverse_finish(struct engine *engine);
struct halt engine_rewind(struct engine *engine, uint64_t cycles);
/* To the latest hit before the present, or else to the start of history. */
struct halt engine_reverse_continue(struct engine *engine);
#endif

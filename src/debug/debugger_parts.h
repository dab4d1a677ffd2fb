/* What is behind a debugger, for the files that keep its breakpoints and move it. */
#ifndef PITWALL_DEBUG_DEBUGGER_PARTS_H
#define PITWALL_DEBUG_DEBUGGER_PARTS_H
#include "base/containers.h"
#include "debug/goal.h"
#include "debug/motion.h"
#include "debug/witness.h"

struct kept_breakpoint {
    struct breakpoint is; /* first, so that a pointer to it leads here */
    struct witness witness;
    int64_t other_hits; /* those where a search has got to, or while it is running, those where it began */
};

struct observer {
    step_function *function;
    void *context;
    struct witness witness;
};

/* Steps that were really taken. Whether a step hid an interrupt depends on where it began, which the past alone does
 * not tell, so these make `back` their exact inverse. */
struct walk {
    uint64_t start, end, count;
    enum stride stride;
};

struct coverage {
    struct ledger *ledger; /* NULL until it has been started */
    bool is_on;
    struct witness witness;
};

/* Of a breakpoint whose commands have yet to be run. */
struct due_hit {
    struct halt halt;
    struct arrival arrival;
};

/* The breakpoints that a stop at some address may be an arrival at, oldest first. */
struct shortlist {
    uint32_t key;     /* 0 if there is none yet */
    unsigned changes; /* the debugger's, when it was made */
    struct kept_breakpoint **breakpoints;
};

struct debugger {
    struct machine *machine;
    struct history *history;
    struct symbols *symbols;
    struct variables *variables;
    notice_function *take_notice;
    void *notice_context;

    struct kept_breakpoint **breakpoints; /* oldest first */
    struct shortlist shortlists[64];
    unsigned last_number;
    struct arrival arrival;
    struct due_hit *due_hits;
    hit_function *obey_hit;
    void *hit_context;
    bool is_obeying_hit;
    struct observer *observers;
    struct coverage coverage;
    struct profiler *profiler;
    const struct goal *goal; /* of the `until` that last ran, or NULL */
    bool traps_stale;

    struct walk *walks; /* oldest first */
    uint64_t cycles_run;
    uint64_t known_cycle;    /* where it last ran to, or found the machine */
    unsigned changes;        /* counts all that spoils what a motion has worked out: jumps, breakpoints and names */
    unsigned rewrites;       /* counts the times that a future was given up */
    uint64_t rewritten_from; /* the last time */
};

void debugger_notice(const struct debugger *debugger, const char *format, ...) PRINTF_LIKE(2);
/* Takes account of seeks, inputs and restores. Whatever moves the machine or starts to watch it calls this first. */
void debugger_catch_up(struct debugger *debugger);

void breakpoints_set_traps(struct debugger *debugger);
/* Returns the bit for machine_trap_interrupts, if it needs one. */
unsigned breakpoint_add_traps(const struct breakpoint *breakpoint, struct machine *machine);
/* Whether the stop is an arrival at it, whatever its condition. */
bool breakpoint_is_reached(const struct breakpoint *breakpoint, const struct machine *machine,
                           const struct machine_stop *stop, struct trapped_access *access);

/* Has the machine post to the ledger, if coverage is on, until that is taken off again. Returns the cycle by which
 * this must be done afresh. */
uint64_t coverage_attach(struct debugger *debugger);
void coverage_free(struct coverage *coverage);

enum judgement {
    JUDGE_UNCOUNT, /* takes each arrival off `hits` */
    JUDGE_SEARCH,  /* counts arrivals and tests conditions */
    JUDGE_LIVE,    /* runs actions too */
    JUDGE_ANEW,    /* the same, for an arrival that took no time, and so is no replay */
};
/* Whether the stop is a hit; if so, fills in the halt. Uncounting, every arrival is one. */
bool breakpoints_judge(struct debugger *debugger, const struct machine_stop *stop, enum judgement judgement,
                       struct halt *halt);
#endif

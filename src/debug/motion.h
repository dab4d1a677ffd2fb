/* Running, stepping and going back. A motion is begun and then advanced by budgets, whose sizes never change its
 * result. Between two advances the caller may give input, restore, or make another motion, such as a rewind.
 *
 * A search backwards leaves the machine where it is until it has found its cycle, and begins again if it is moved. */
#ifndef PITWALL_DEBUG_MOTION_H
#define PITWALL_DEBUG_MOTION_H
#include "base/cycles.h"
#include "debug/breakpoints.h"

enum motion_kind {
    MOTION_RUN,
    MOTION_RUN_THROUGH, /* passes over breakpoints and jams; logs and probes still apply */
    MOTION_UNTIL,       /* the expression is not zero, or cannot be evaluated */
    MOTION_CALL,        /* runs a routine with IRQs masked, over breakpoints; once it returns, the I flag is put back */
    MOTION_STEP,
    MOTION_FINISH, /* until the innermost routine or interrupt handler has returned */

    MOTION_BACK,             /* undoes steps */
    MOTION_REVERSE_FINISH,   /* to the innermost call or interrupt that led here; with none, one step */
    MOTION_REWIND,           /* by `cycles` */
    MOTION_REVERSE_CONTINUE, /* to the latest hit before the present, or else to the start of history */
};

enum stride {
    STRIDE_ANY,  /* an instruction or an interrupt's entry: stepi */
    STRIDE_INTO, /* an instruction, and any interrupts that fall due around it: step */
    STRIDE_OVER, /* the same, but a JSR runs until it has returned: next */
};

struct motion_plan {
    enum motion_kind kind;
    uint64_t cycles; /* forwards, the limit (of each step), or NEVER */
    enum stride stride;
    uint64_t count;                 /* of steps */
    uint16_t address;               /* of the routine to call */
    const struct expression *until; /* it must outlive the motion */
};

enum halt_reason {
    HALT_DONE,        /* it did what was asked */
    HALT_BUDGET,      /* it is not over: advance it again */
    HALT_LIMIT,       /* the plan's cycles ran out */
    HALT_BREAKPOINT,  /* or watchpoint */
    HALT_JAM,         /* the CPU has just jammed, or cannot step because it is */
    HALT_INTERRUPTED, /* the caller gave it up, or went back to before a call was made */
    HALT_START,       /* history goes back no further */
};

struct halt {
    enum halt_reason reason;
    /* For HALT_BREAKPOINT. If several are hit at once, the oldest. */
    unsigned number;
    enum breakpoint_kind kind;
    bool condition_failed;        /* it divided by zero, which counts as true */
    struct trapped_access access; /* for a watchpoint */
    uint16_t from_pc;             /* the instruction that made the access, or that the interrupt put off */
};

/* A breakpoint with commands hands them to this at each forward hit, between two steps, which says whether it
 * stops. It may do whatever may be done between two advances, and debugger_scope then always has `hits`. */
enum hit_verdict { HIT_GOES_ON, HIT_STOPS, HIT_ABORTS /* even a motion that passes over breakpoints */ };
typedef enum hit_verdict hit_function(void *context, const struct breakpoint *breakpoint);
void debugger_set_hit_function(struct debugger *debugger, hit_function *obey, void *context);

struct motion;

/* Nothing moves until it is advanced. */
struct motion *motion_begin(struct debugger *debugger, struct motion_plan plan);
/* Takes what it uses off the budget. Forwards that is in cycles, and it stops at the first boundary at or after the
 * last of them. A search uses it up in about the time that a real machine would. Once over, it must not be advanced. */
struct halt motion_advance(struct motion *motion, uint64_t *budget);
/* Over or not: this is also how one is interrupted. Accepts NULL. */
void motion_free(struct motion *motion);
/* Begins, advances to the end and frees: for what is known to be short, such as a rewind or a field's run. */
struct halt motion_complete(struct debugger *debugger, struct motion_plan plan);
#endif

/* What is behind a motion: motion_forward.c runs, motion_steps.c counts steps and frames, and motion_back.c searches.
 */
#ifndef PITWALL_DEBUG_MOTION_PARTS_H
#define PITWALL_DEBUG_MOTION_PARTS_H
#include "debug/debugger_parts.h"

enum manner {
    STOPPING,
    PASSING,   /* over breakpoints and jams */
    RETRACING, /* nothing sees it */
};

enum phase {
    PHASE_START, /* of the motion, or of one of its strides */
    PHASE_RESET,
    PHASE_INTERRUPTS_BEFORE,
    PHASE_INSTRUCTION,
    PHASE_INTERRUPTS_AFTER,
    PHASE_IN_CALL,
    PHASE_END,
};

/* A routine or handler that is being run until it has returned. */
struct leaving {
    bool is_under_way, in_later_call;
    int depth, later_call_depth; /* in bytes that are yet to come off the stack */
};

struct motion {
    struct debugger *debugger;
    const struct cpu *cpu;
    struct motion_plan plan;
    struct halt halt;
    uint64_t budget;
    /* As the last advance left them. */
    bool has_begun;
    unsigned changes;
    uint64_t cycle;
    uint8_t s;

    enum manner manner;
    uint64_t cycles_left;
    struct step step; /* the last that was taken singly */
    struct goal *goal;
    unsigned slices_without_goal;
    enum phase phase;
    struct leaving leaving;
    struct walk walk; /* its start is NEVER if it cannot be retraced */
    struct step caller;

    struct journey *journey;
};

/* Each of these that returns a bool gives false once the motion's halt says why it can go no further. */
static inline bool motion_halt(struct motion *motion, enum halt_reason reason)
{
    motion->halt = (struct halt){.reason = reason};
    return false;
}

void motion_go_forward(struct motion *motion);
bool motion_single_step(struct motion *motion);
bool motion_heed(struct motion *motion, const struct machine_stop *stop, enum judgement judgement);

/* For steps, finish and call. The first does all that takes no time, up to the next step, which the second takes. */
bool steps_settle(struct motion *motion);
bool steps_move(struct motion *motion);
/* Allows for whatever was done to the machine since the last advance. */
void steps_resume(struct motion *motion);
void steps_end(struct motion *motion);
/* Takes steps that have been taken before, unseen by breakpoints and observers. */
void steps_retrace(struct debugger *debugger, enum stride stride, uint64_t count);

void motion_go_back(struct motion *motion);
#endif

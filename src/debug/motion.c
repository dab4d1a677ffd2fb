#include "debug/motion_parts.h"

struct motion *motion_begin(struct debugger *debugger, struct motion_plan plan)
{
    struct motion motion = {
        .debugger = debugger,
        .cpu = machine_cpu(debugger->machine),
        .plan = plan,
        .manner = plan.kind == MOTION_RUN_THROUGH || plan.kind == MOTION_CALL ? PASSING : STOPPING,
        .cycles_left = plan.cycles,
    };
    return memory_copy(&motion, sizeof motion);
}

struct halt motion_advance(struct motion *motion, uint64_t *budget)
{
    struct debugger *debugger = motion->debugger;
    debugger_catch_up(debugger);
    motion->budget = *budget;
    (motion->plan.kind < MOTION_BACK ? motion_go_forward : motion_go_back)(motion);
    *budget = motion->budget;
    motion->has_begun = true;
    motion->changes = debugger->changes;
    motion->cycle = machine_cycles(debugger->machine);
    motion->s = motion->cpu->s;
    return motion->halt;
}

void motion_free(struct motion *motion)
{
    if (!motion)
        return;
    if (motion->goal && motion->debugger->goal == motion->goal) {
        motion->debugger->goal = NULL;
        motion->debugger->traps_stale = true;
    }
    goal_free(motion->goal);
    free(motion->journey);
    free(motion);
}

struct halt motion_complete(struct debugger *debugger, struct motion_plan plan)
{
    struct motion *motion = motion_begin(debugger, plan);
    struct halt halt = motion_advance(motion, &(uint64_t){NEVER});
    motion_free(motion);
    return halt;
}

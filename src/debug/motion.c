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

static void advance(struct motion *motion)
{
    struct debugger *debugger = motion->debugger;
    debugger_catch_up(debugger);
    (motion->plan.kind < MOTION_BACK ? motion_go_forward : motion_go_back)(motion);
    motion->has_begun = true;
    motion->changes = debugger->changes;
    motion->cycle = machine_cycles(debugger->machine);
    motion->s = motion->cpu->s;
}

void debugger_set_hit_function(struct debugger *debugger, hit_function *obey, void *context)
{
    debugger->obey_hit = obey;
    debugger->hit_context = context;
}

/* Returns whether there were any. */
static bool obey_hits(struct motion *motion)
{
    struct debugger *debugger = motion->debugger;
    AUTO_ARRAY struct due_hit *hits = memory_take(&debugger->due_hits);
    enum hit_verdict verdict = HIT_GOES_ON;
    for (size_t i = 0; i < arrlenu(hits) && verdict != HIT_ABORTS; i++) {
        const struct breakpoint *breakpoint = breakpoint_find(debugger, hits[i].halt.number);
        if (!breakpoint) /* Another's commands have deleted it. */
            continue;
        debugger->arrival = hits[i].arrival;
        debugger->is_obeying_hit = true;
        verdict = debugger->obey_hit(debugger->hit_context, breakpoint);
        debugger->is_obeying_hit = false;
        enum halt_reason reason = motion->halt.reason;
        if (verdict == HIT_GOES_ON || (verdict == HIT_STOPS && motion->manner != STOPPING) ||
            (reason == HALT_BREAKPOINT && motion->halt.number < hits[i].halt.number))
            continue;
        motion->halt = hits[i].halt;
        if (reason == HALT_BUDGET)
            steps_end(motion);
    }
    return hits;
}

struct halt motion_advance(struct motion *motion, uint64_t *budget)
{
    motion->budget = *budget;
    do
        advance(motion);
    while (obey_hits(motion) && motion->halt.reason == HALT_BUDGET && motion->budget);
    *budget = motion->budget;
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

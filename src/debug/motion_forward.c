/* Running forwards, a slice or a step at a time, and heeding what stops the machine. */
#include "debug/motion_parts.h"
#include "machine/probes.h"

enum { SLICES_BEFORE_GOAL = 200, SLICES_BEFORE_RETURN = 30, LONGEST_SLICE_CYCLES = PW_CYCLES_PER_SECOND };

bool motion_heed(struct motion *motion, const struct machine_stop *stop, enum judgement judgement)
{
    struct debugger *debugger = motion->debugger;
    if (stop->reasons & STOP_NOTICE)
        debugger_notice(debugger, "%s", machine_notice(debugger->machine));
    struct halt hit;
    if (breakpoints_judge(debugger, stop, judgement, &hit) && motion->manner == STOPPING) {
        motion->halt = hit;
        return false;
    }
    if (stop->reasons & STOP_JAM) {
        if (motion->manner == STOPPING)
            return motion_halt(motion, HALT_JAM);
        debugger_notice(debugger, "The CPU has jammed at &%04X", motion->cpu->pc);
    }
    return true;
}

static bool account(struct motion *motion, uint64_t start, const struct machine_stop *stop)
{
    struct debugger *debugger = motion->debugger;
    if (motion->manner == RETRACING)
        return true;
    debugger->known_cycle = machine_cycles(debugger->machine);
    uint64_t cycles = debugger->known_cycle - start;
    debugger->cycles_run += cycles;
    motion->budget -= earlier(cycles, motion->budget);
    if (motion->cycles_left != NEVER)
        motion->cycles_left -= earlier(cycles, motion->cycles_left);
    return !stop->reasons || motion_heed(motion, stop, JUDGE_LIVE);
}

bool motion_single_step(struct motion *motion)
{
    struct debugger *debugger = motion->debugger;
    const struct cpu *cpu = motion->cpu;
    struct step *step = &motion->step;
    size_t observers = motion->manner == RETRACING ? 0 : arrlenu(debugger->observers);

    history_apply_due(debugger->history);
    *step = (struct step){.pc = cpu->pc, .a = cpu->a, .x = cpu->x, .y = cpu->y, .s = cpu->s, .p = cpu->p};
    step->is_instruction = cpu_next_is_instruction(cpu);
    step->cycle = machine_cycles(debugger->machine);
    for (unsigned i = 0; i < (observers ? sizeof step->bytes : 1); i++)
        step->bytes[i] = machine_peek(debugger->machine, (uint16_t)(cpu->pc + i));

    if (motion->manner != RETRACING)
        coverage_attach(debugger);
    struct machine_stop stop = history_step(debugger->history);
    machine_set_ledger(debugger->machine, NULL);
    step->entered = stop.entered;
    step->stop = &stop;
    for (size_t i = 0; i < observers; i++) {
        const struct observer *observer = &debugger->observers[i];
        if (!witness_has_seen(&observer->witness, step->cycle + 1))
            observer->function(observer->context, step);
    }
    step->stop = NULL;
    return account(motion, step->cycle, &stop);
}

/* To the next trap or `most` cycles on, and for at least a step. */
static bool run_slice(struct motion *motion, uint64_t most)
{
    struct debugger *debugger = motion->debugger;
    if (arrlenu(debugger->observers) || !most)
        return motion_single_step(motion);
    uint64_t start = machine_cycles(debugger->machine);
    most = earlier(earlier(most, LONGEST_SLICE_CYCLES), earlier(motion->cycles_left, motion->budget));
    struct machine_stop stop = history_run(debugger->history, earlier(start + most, coverage_attach(debugger)));
    machine_set_ledger(debugger->machine, NULL);
    return account(motion, start, &stop);
}

/* Until, and the wait for a call to return */

static bool can_be_tested(const struct motion *motion)
{
    return cpu_next_is_instruction(motion->cpu) || motion->cpu->jammed;
}

static bool until_goes_on(struct motion *motion)
{
    int64_t value;
    if (!can_be_tested(motion) ||
        (expression_evaluate(motion->plan.until, motion->debugger->machine, &value, NULL) && !value))
        return true;
    return motion_halt(motion, HALT_DONE);
}

static void aim(struct debugger *debugger, const struct goal *goal)
{
    debugger->traps_stale |= debugger->goal != goal;
    debugger->goal = goal;
    if (debugger->traps_stale)
        breakpoints_set_traps(debugger);
}

static bool run_towards_goal(struct motion *motion)
{
    struct debugger *debugger = motion->debugger;
    /* A short wait is over sooner than the traps could be set. */
    bool is_call = motion->plan.kind == MOTION_CALL;
    unsigned wait = is_call ? SLICES_BEFORE_RETURN : SLICES_BEFORE_GOAL;
    if (motion->slices_without_goal < wait && ++motion->slices_without_goal == wait) {
        motion->goal = is_call ? goal_new_place(motion->caller.pc) : goal_new(motion->plan.until, debugger->machine);
        aim(debugger, motion->goal);
    }
    if (!motion->goal || !can_be_tested(motion))
        return motion_single_step(motion);
    uint64_t now = machine_cycles(debugger->machine), input = history_next_input(debugger->history);
    return run_slice(motion, earlier(goal_distance(motion->goal, debugger->machine), input - earlier(input, now)));
}

/* All kinds */

static bool is_plain_run(const struct motion *motion)
{
    return motion->plan.kind == MOTION_RUN || motion->plan.kind == MOTION_RUN_THROUGH;
}

static bool goes_on(struct motion *motion)
{
    if (!is_plain_run(motion) && !(motion->plan.kind == MOTION_UNTIL ? until_goes_on : steps_settle)(motion))
        return false;
    bool may_go_on = motion->budget && !motion->debugger->due_hits;
    return motion->cycles_left ? may_go_on || motion_halt(motion, HALT_BUDGET) : motion_halt(motion, HALT_LIMIT);
}

static bool move(struct motion *motion)
{
    if (is_plain_run(motion))
        return run_slice(motion, NEVER);
    bool is_in_call = motion->plan.kind == MOTION_CALL && motion->phase == PHASE_IN_CALL && !motion->cpu->jammed;
    return motion->plan.kind == MOTION_UNTIL || is_in_call ? run_towards_goal(motion) : steps_move(motion);
}

void motion_go_forward(struct motion *motion)
{
    struct debugger *debugger = motion->debugger;
    if (motion->goal && motion->changes != debugger->changes) {
        aim(debugger, NULL);
        goal_free(memory_take(&motion->goal));
        motion->slices_without_goal = 0;
    }
    aim(debugger, motion->goal);
    steps_resume(motion);
    while (goes_on(motion) && move(motion))
        continue;
    if (motion->halt.reason != HALT_BUDGET)
        steps_end(motion);
}

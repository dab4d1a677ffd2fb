/* The one piece of work that a machine has in hand, be it a motion or the monitor's, and the loops that see it through
 * for callers who have none of their own. */
#include "api/handle.h"
#include "game/game.h"

#include <stdio.h>

_Static_assert((int)PW_REVERSE_CONTINUE == MOTION_REVERSE_CONTINUE && (int)PW_STRIDE_OVER == STRIDE_OVER,
               "both are cast");

/* Nothing can be entered again from a function that it has called. */
static bool is_outside(const struct pw_machine *machine, struct pw_error *error)
{
    return !machine->busy ||
           error_set(error, PW_ERROR_USAGE, "a hook or an output function cannot run its machine or give commands");
}

bool pw_is_busy(const struct pw_machine *machine)
{
    return machine && (machine->motion || monitor_is_busy(machine->monitor));
}

static bool may_begin(const struct pw_machine *machine, struct pw_error *error)
{
    return is_outside(machine, error) &&
           (!pw_is_busy(machine) || error_set(error, PW_ERROR_USAGE, "a command or motion is under way"));
}

bool pw_begin_command(struct pw_machine *machine, const char *line, struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(line, error) && may_begin(machine, error) &&
           monitor_begin_lines(machine->monitor, line, error);
}

bool pw_begin_script(struct pw_machine *machine, const char *path, struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(path, error) && may_begin(machine, error) &&
           monitor_begin_script(machine->monitor, path, error);
}

bool pw_begin_run(struct pw_machine *machine, uint64_t cycles, struct pw_error *error)
{
    if (!GIVEN(machine, error) || !may_begin(machine, error))
        return false;
    machine->motion = motion_begin(machine->emulator->debugger, (struct motion_plan){MOTION_RUN, .cycles = cycles});
    machine->announces_halt = true;
    return true;
}

bool pw_begin_motion(struct pw_machine *machine, const struct pw_motion *motion, struct pw_error *error)
{
    if (!GIVEN(machine, error) || !GIVEN(motion, error) || !may_begin(machine, error))
        return false;
    if ((unsigned)motion->kind > PW_REVERSE_CONTINUE || (unsigned)motion->stride > PW_STRIDE_OVER)
        return error_set(error, PW_ERROR_USAGE, "there is no such kind of motion or stride");
    struct scope scope = debugger_scope(machine->emulator->debugger, false);
    if (motion->kind == PW_UNTIL &&
        !(GIVEN(motion->until, error) && (machine->until = expression_compile(motion->until, &scope, error))))
        return false;
    struct motion_plan plan = {
        .kind = (enum motion_kind)motion->kind,
        .cycles = motion->cycles || motion->kind == PW_REWIND ? motion->cycles : NEVER,
        .stride = (enum stride)motion->stride,
        .count = MAX(motion->count, 1),
        .address = motion->address,
        .until = machine->until,
    };
    machine->motion = motion_begin(machine->emulator->debugger, plan);
    machine->announces_halt = false;
    return true;
}

static void end_motion(struct pw_machine *machine, const struct halt *halt)
{
    static const enum pw_halt_reason reasons[] = {[HALT_DONE] = PW_HALT_DONE,
                                                  [HALT_LIMIT] = PW_HALT_LIMIT,
                                                  [HALT_BREAKPOINT] = PW_HALT_BREAKPOINT,
                                                  [HALT_JAM] = PW_HALT_JAM,
                                                  [HALT_INTERRUPTED] = PW_HALT_INTERRUPTED,
                                                  [HALT_START] = PW_HALT_START};
    motion_free(memory_take(&machine->motion));
    expression_free(memory_take(&machine->until));
    machine->halt = (struct pw_halt){
        .reason = reasons[halt->reason],
        .breakpoint = halt->number,
        .kind = (enum pw_break_kind)halt->kind,
        .address = halt->access.address,
        .from_pc = halt->from_pc,
        .value = halt->access.value,
        .is_write = halt->access.is_write,
    };
    AUTO_FREE char *description = monitor_describe_halt(machine->monitor, halt);
    if (description)
        snprintf(machine->halt.description, sizeof machine->halt.description, "%s", description);
    monitor_report(machine->monitor, machine->announces_halt ? halt : &(struct halt){.reason = HALT_DONE});
}

const struct pw_halt *pw_last_halt(const struct pw_machine *machine)
{
    return machine ? &machine->halt : NULL;
}

static enum pw_progress advance(struct pw_machine *machine, uint64_t budget, struct pw_error *error)
{
    if (!machine->motion) {
        enum monitor_progress progress = monitor_advance(machine->monitor, budget, error);
        return progress == MONITOR_BUSY ? PW_BUSY : progress == MONITOR_FAILED ? PW_FAILED : PW_DONE;
    }
    struct halt halt = motion_advance(machine->motion, &budget);
    if (halt.reason == HALT_BUDGET)
        return PW_BUSY;
    end_motion(machine, &halt);
    return halt.reason == HALT_DONE || halt.reason == HALT_LIMIT ? PW_DONE : PW_STOPPED;
}

enum pw_progress pw_advance(struct pw_machine *machine, uint64_t budget, struct pw_error *error)
{
    if (!GIVEN(machine, error) || !is_outside(machine, error))
        return PW_FAILED;
    machine->busy = true;
    game_attend(machine->emulator->game);
    if (machine->timer)
        timer_attend(machine->timer);
    enum pw_progress progress = advance(machine, budget, error);
    machine->busy = false;
    return progress;
}

void pw_interrupt(struct pw_machine *machine)
{
    if (!pw_is_busy(machine) || machine->busy)
        return;
    machine->busy = true;
    if (machine->motion)
        end_motion(machine, &(struct halt){.reason = HALT_INTERRUPTED});
    else
        monitor_interrupt(machine->monitor);
    machine->busy = false;
}

uint64_t pw_cycles_run(const struct pw_machine *machine)
{
    return machine ? debugger_cycles_run(machine->emulator->debugger) : 0;
}

/* Seeing it through */

void pw_set_field_hook(struct pw_machine *machine, pw_field_function *hook, void *context)
{
    if (!machine)
        return;
    machine->hook = hook;
    machine->hook_context = context;
}

static bool hook_lets_it_go_on(struct pw_machine *machine)
{
    machine->hook_is_owed = false;
    machine->busy = true;
    bool goes_on = !machine->hook || machine->hook(machine->hook_context);
    machine->busy = false;
    return goes_on;
}

/* A hook that falls due at a stop waits for the next run, so that the caller finds the machine as it stopped. */
static bool complete(struct pw_machine *machine, struct pw_error *error)
{
    bool is_motion = machine->motion;
    enum pw_progress progress = PW_BUSY;
    while (progress == PW_BUSY) {
        uint64_t start = pw_cycles_run(machine), budget = PW_CYCLES_PER_FIELD - start % PW_CYCLES_PER_FIELD;
        progress = pw_advance(machine, machine->hook_is_owed ? 0 : budget, error);
        bool ended_field = pw_cycles_run(machine) - start >= budget;
        machine->hook_is_owed |= ended_field;
        bool is_due = progress == PW_BUSY ? machine->hook_is_owed : progress == PW_DONE && ended_field;
        if (is_due && !hook_lets_it_go_on(machine)) {
            pw_interrupt(machine);
            if (is_motion)
                machine->halt.reason = PW_HALT_INTERRUPTED;
            return true;
        }
    }
    return progress != PW_FAILED;
}

enum pw_stop pw_run(struct pw_machine *machine, uint64_t cycles)
{
    if (!pw_begin_run(machine, cycles, NULL))
        return PW_STOP_REFUSED;
    complete(machine, NULL);
    switch (machine->halt.reason) {
    case PW_HALT_BREAKPOINT:
        return PW_STOP_BREAKPOINT;
    case PW_HALT_JAM:
        return PW_STOP_JAM;
    case PW_HALT_INTERRUPTED:
        return PW_STOP_INTERRUPTED;
    default:
        return PW_STOP_TIME;
    }
}

bool pw_move(struct pw_machine *machine, const struct pw_motion *motion, struct pw_halt *halt, struct pw_error *error)
{
    if (!GIVEN(machine, error) || !GIVEN(motion, error) || !pw_begin_motion(machine, motion, error))
        return false;
    complete(machine, error);
    if (halt)
        *halt = machine->halt;
    return true;
}

bool pw_command(struct pw_machine *machine, const char *line, struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(line, error) && pw_begin_command(machine, line, error) &&
           complete(machine, error);
}

bool pw_script(struct pw_machine *machine, const char *path, struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(path, error) && pw_begin_script(machine, path, error) &&
           complete(machine, error);
}

/* Laps on a machine: timing them, and driving them again. */
#include "api/handle.h"
#include "emulator/firmware.h"
#include "laps/proof.h"

static void pass_on_notice(void *emulator, const char *line)
{
    emulator_notice(emulator, "%s", line);
}

void pw_start_timing(struct pw_machine *machine)
{
    if (!machine || machine->timer)
        return;
    struct emulator *emulator = machine->emulator;
    machine->timer = timer_new(
        (struct timer_surroundings){emulator->debugger, emulator->game, firmware_is_known, pass_on_notice, emulator});
}

static struct timer *timer_of(const struct pw_machine *machine)
{
    return machine ? machine->timer : NULL;
}

struct pw_timing pw_get_timing(struct pw_machine *machine)
{
    return timer_of(machine) ? timer_timing(machine->timer) : (struct pw_timing){0};
}

struct pw_lap *pw_take_lap(struct pw_machine *machine)
{
    return timer_of(machine) ? timer_take_lap(machine->timer) : NULL;
}

void pw_spoil_lap(struct pw_machine *machine, enum pw_flaw flaw)
{
    if (timer_of(machine))
        timer_spoil_lap(machine->timer, flaw);
}

unsigned pw_restart_sector(struct pw_machine *machine, unsigned lines_back)
{
    return timer_of(machine) ? timer_restart_sector(machine->timer, lines_back) : 0;
}

bool pw_follow_lap(struct pw_machine *machine, const struct pw_lap *lap, double seconds, uint64_t budget)
{
    enum { DRAWN_CYCLES = PW_CYCLES_PER_SECOND / 2, LONGEST_STEP_CYCLES = 32 };
    if (!machine || !lap)
        return false;
    struct history *history = machine->emulator->history;
    uint64_t goal = MAX(lap_at_seconds(lap, seconds).cycle, history_start(history)), now = pw_cycles(machine);
    if (now > goal + LONGEST_STEP_CYCLES)
        history_seek(history, goal);
    else if (now + DRAWN_CYCLES < goal)
        history_seek(history, now + MIN(goal - now, budget));
    else
        while (pw_cycles(machine) < goal && pw_cycles(machine) - now < budget)
            history_run(history, now + MIN(goal - now, budget));
    return pw_cycles(machine) >= goal;
}

bool pw_begin_verifying(struct pw_machine *machine, const struct pw_lap *lap, struct pw_error *error)
{
    if (!GIVEN(machine, error) || !GIVEN(lap, error))
        return false;
    if (machine->busy || pw_is_busy(machine))
        return error_set(error, PW_ERROR_USAGE, "a command or motion is under way");
    machine->lap_on_trial = NULL;
    struct bytes recording = buffer_bytes(&lap->recording);
    if (!proof_may_begin(lap, error))
        return false;
    if (!pw_replay(machine, recording.data, recording.size, NULL, error))
        return error_prefix(error, "the lap cannot be driven again");
    timer_free(memory_take(&machine->timer));
    pw_start_timing(machine);
    if (!proof_begin(lap, machine->emulator->debugger, machine->timer, error))
        return false;
    machine->lap_on_trial = lap;
    return true;
}

bool pw_verify(struct pw_machine *machine, uint64_t budget, double *done, struct pw_error *error)
{
    if (!GIVEN(machine, error) || !GIVEN(done, error))
        return false;
    if (!machine->lap_on_trial || machine->busy || pw_is_busy(machine))
        return error_set(error, PW_ERROR_USAGE, "no lap is being verified");
    *done = 0;
    bool holds = proof_advance(machine->lap_on_trial, machine->emulator->debugger, machine->timer, budget, done, error);
    if (!holds || *done == 1)
        machine->lap_on_trial = NULL;
    return holds;
}

#include "laps/proof.h"

#include "base/containers.h"
#include "debug/motion.h"

#include <math.h>
#include <string.h>

static bool fail_for_flaws(unsigned flaws, struct pw_error *error)
{
    return error_set(error, PW_ERROR_FAILED, "the lap is not valid: %s", lap_flaw_text(flaws));
}

bool proof_may_begin(const struct pw_lap *lap, struct pw_error *error)
{
    return !lap->summary.flaws || fail_for_flaws(lap->summary.flaws, error);
}

bool proof_begin(const struct pw_lap *lap, struct debugger *debugger, struct timer *timer, struct pw_error *error)
{
    if (!timer_attend(timer))
        return error_set(error, PW_ERROR_FAILED, "no profile here can time the game that the lap holds");
    if (machine_cycles(debugger_machine(debugger)) != lap->samples[0].cycle || !timer_start_lap(timer))
        return error_set(error, PW_ERROR_FAILED, "the lap's recording does not start at the line");
    unsigned flaws = timer_timing(timer).flaws;
    return !flaws || fail_for_flaws(flaws, error);
}

static bool is_same_text(const char *what, const char *claimed, const char *found, struct pw_error *error)
{
    return strcmp(claimed, found) == 0 ||
           error_set(error, PW_ERROR_FAILED, "the lap gives its %s as \"%s\", but it is \"%s\"", what, claimed, found);
}

static bool is_same_time(const char *what, double claimed, double found, struct pw_error *error)
{
    return llround(claimed * 1000) == llround(found * 1000) ||
           error_set(error, PW_ERROR_FAILED, "the lap gives %s as %.3f s, but its inputs give %.3f s", what, claimed,
                     found);
}

static bool has_same_summary(const struct pw_lap_summary *claimed, const struct pw_lap_summary *found,
                             struct pw_error *error)
{
    if (!is_same_text("game", claimed->game, found->game, error) ||
        !is_same_text("track", claimed->track, found->track, error) ||
        !is_same_text("set-up", claimed->setup, found->setup, error) ||
        !is_same_text("model", claimed->model, found->model, error) ||
        !is_same_text("firmware", claimed->firmware, found->firmware, error) ||
        !is_same_time("its time", claimed->seconds, found->seconds, error))
        return false;
    for (unsigned sector = 0; sector < PW_SECTORS; sector++)
        if (!is_same_time("a sector", claimed->sectors[sector], found->sectors[sector], error))
            return false;
    return llround(claimed->metres * 1000) == llround(found->metres * 1000) ||
           error_set(error, PW_ERROR_FAILED, "the lap has the wrong length for its track");
}

static bool has_same_samples(const struct pw_lap *claimed, const struct pw_lap *found, struct pw_error *error)
{
    for (size_t i = 0; i < arrlenu(claimed->samples); i++) {
        const struct sample *sample = &claimed->samples[i];
        if (i >= arrlenu(found->samples) || sample->cycle != found->samples[i].cycle ||
            memcmp(sample->values, found->samples[i].values, sizeof sample->values) != 0)
            return error_set(error, PW_ERROR_FAILED, "the lap's sample at %s is not what its inputs give",
                             lap_time_text(sample_point(sample).seconds).text);
    }
    return true;
}

static bool judge(const struct pw_lap *claimed, const struct pw_lap *found, struct pw_error *error)
{
    if (found->summary.flaws)
        return fail_for_flaws(found->summary.flaws, error);
    if (claimed->summary.id != lap_id(claimed))
        return error_set(error, PW_ERROR_FAILED, "the lap's id is not its own");
    return has_same_summary(&claimed->summary, &found->summary, error) && has_same_samples(claimed, found, error);
}

bool proof_advance(const struct pw_lap *lap, struct debugger *debugger, struct timer *timer, uint64_t budget,
                   double *done, struct pw_error *error)
{
    const struct machine *machine = debugger_machine(debugger);
    uint64_t start = lap->samples[0].cycle, end = arrlast(lap->samples).cycle;
    uint64_t cycles = earlier(budget, end - earlier(end, machine_cycles(machine)));
    timer_attend(timer);
    motion_complete(debugger, (struct motion_plan){MOTION_RUN_THROUGH, .cycles = cycles});
    struct pw_lap *found = timer_take_lap(timer);
    if (found) {
        bool passes = judge(lap, found, error);
        lap_free(found);
        *done = passes ? 1 : *done;
        return passes;
    }
    if (machine_cycles(machine) >= end)
        return error_set(error, PW_ERROR_FAILED, "the lap's inputs do not bring the car to the line in its time");
    *done = (double)(MAX(machine_cycles(machine), start) - start) / (double)(end - start);
    return true;
}

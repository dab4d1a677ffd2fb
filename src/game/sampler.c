#include "game/sampler.h"

#include "base/containers.h"
#include "debug/breakpoints.h"

#include <math.h>

enum { USUAL_SMOOTHING_MS = 40, MOST_SMOOTHING_MS = 1000, MOST_RPM = 60000, MOST_MPH = 1000, MOST_GEAR = 9 };
/* A game that stops coming to the address has stopped driving, so its last forces fade. */
enum { FRESH_MS = 250, FADE_MS = 100 };
/* A jolt is a few swings of the wheel that die away. */
enum { JOLT_MS = 400, JOLT_SWING_MS = 120 };

static const float full_turn = 6.2831853F;

struct sampler {
    const struct profile *profile;
    const struct machine *machine;
    struct debugger *debugger;
    struct breakpoint *probes[2];

    bool has_sample;
    uint64_t sampled_at, jolted_at;
    struct pw_feedback from, target; /* at the last sample, and what it asked for */
    float smoothing_ms, jolt;
    struct pw_telemetry telemetry;
};

static int64_t value_of(const struct sampler *sampler, enum formula formula)
{
    return rules_evaluate(sampler->profile->formulas[formula], sampler->machine);
}

static float within(const struct sampler *sampler, enum formula formula, int least, int most)
{
    int64_t value = value_of(sampler, formula);
    return (float)CLAMP(value, least, most);
}

static float fraction(const struct sampler *sampler, enum formula formula, int least, int most)
{
    return within(sampler, formula, least * RULE_FULL_SCALE, most * RULE_FULL_SCALE) / RULE_FULL_SCALE;
}

static float ms_since(const struct sampler *sampler, uint64_t cycle)
{
    return (float)(machine_cycles(sampler->machine) - cycle) * 1000 / PW_CYCLES_PER_SECOND;
}

/* Drops the sample if the game has left the track, or if the machine has been taken back to before it. */
static bool is_on_track(struct sampler *sampler)
{
    bool on_track = !sampler->profile->formulas[SAMPLE_WHEN] || value_of(sampler, SAMPLE_WHEN);
    if (!on_track || machine_cycles(sampler->machine) < MAX(sampler->sampled_at, sampler->jolted_at)) {
        sampler->has_sample = false;
        sampler->sampled_at = sampler->jolted_at = 0;
        sampler->jolt = 0;
    }
    return on_track;
}

static float blend(float from, float to, float left)
{
    return to + (from - to) * left;
}

static struct pw_feedback smoothed(const struct sampler *sampler)
{
    float age = ms_since(sampler, sampler->sampled_at);
    if (!sampler->has_sample || age >= FRESH_MS + FADE_MS)
        return (struct pw_feedback){0};
    float left = sampler->smoothing_ms > 0 ? expf(-age / sampler->smoothing_ms) : 0;
    float strength = fminf((FRESH_MS + FADE_MS - age) / FADE_MS, 1);
    const struct pw_feedback *from = &sampler->from, *to = &sampler->target;
    return (struct pw_feedback){.force = blend(from->force, to->force, left) * strength,
                                .sine_hz = blend(from->sine_hz, to->sine_hz, left),
                                .sine_level = blend(from->sine_level, to->sine_level, left) * strength,
                                .rumble = blend(from->rumble, to->rumble, left) * strength};
}

static struct pw_telemetry read_telemetry(const struct sampler *sampler)
{
    struct pw_telemetry telemetry = {.speed_mph = within(sampler, TELEMETRY_SPEED_MPH, -MOST_MPH, MOST_MPH),
                                     .rpm = within(sampler, TELEMETRY_RPM, 0, MOST_RPM),
                                     .most_rpm = within(sampler, TELEMETRY_MOST_RPM, 1, MOST_RPM),
                                     .gear = (int)within(sampler, TELEMETRY_GEAR, -1, MOST_GEAR),
                                     .throttle = fraction(sampler, TELEMETRY_THROTTLE, 0, 1),
                                     .brake = fraction(sampler, TELEMETRY_BRAKE, 0, 1),
                                     .steering = fraction(sampler, TELEMETRY_STEERING, -1, 1)};
    telemetry.valid = profile_has_telemetry(sampler->profile);
    int64_t *axle = rules_variable(&sampler->profile->scope, "axle");
    for (unsigned i = 0; i < COUNT_OF(telemetry.axles); i++) {
        *axle = i;
        telemetry.axles[i] = (struct pw_axle){.sideways = fraction(sampler, TELEMETRY_SIDEWAYS, -2, 2),
                                              .forward = fraction(sampler, TELEMETRY_FORWARD, -2, 2),
                                              .grip = fraction(sampler, TELEMETRY_GRIP, 0, 2),
                                              .sliding = value_of(sampler, TELEMETRY_SLIDING)};
    }
    *axle = 0;
    return telemetry;
}

static void look_for_jolt(void *context)
{
    struct sampler *sampler = context;
    float jolt = is_on_track(sampler) ? fraction(sampler, FEEDBACK_JOLT, -1, 1) : 0;
    if (jolt != 0) {
        sampler->jolt = jolt;
        sampler->jolted_at = machine_cycles(sampler->machine);
    }
}

static void take_sample(void *context)
{
    struct sampler *sampler = context;
    const struct profile *profile = sampler->profile;
    if (!is_on_track(sampler))
        return;
    for (size_t i = 0; i < arrlenu(profile->sample_rules); i++) {
        const struct rule *rule = &profile->sample_rules[i];
        *rule->variable = rules_evaluate(rule->expression, sampler->machine);
    }
    sampler->from = smoothed(sampler);
    sampler->target = (struct pw_feedback){.force = fraction(sampler, FEEDBACK_FORCE, -1, 1),
                                           .sine_hz = within(sampler, FEEDBACK_SINE_RPM, 0, MOST_RPM) / 60,
                                           .sine_level = fraction(sampler, FEEDBACK_SINE_LEVEL, 0, 1),
                                           .rumble = fraction(sampler, FEEDBACK_RUMBLE, 0, 1)};
    if (value_of(sampler, FEEDBACK_PAUSED)) /* so that the forces come back gently */
        sampler->target = (struct pw_feedback){0};
    if (sampler->from.sine_hz == 0)
        sampler->from.sine_hz = sampler->target.sine_hz;
    sampler->smoothing_ms = profile->formulas[FEEDBACK_SMOOTHING_MS]
                                ? within(sampler, FEEDBACK_SMOOTHING_MS, 0, MOST_SMOOTHING_MS)
                                : USUAL_SMOOTHING_MS;
    sampler->telemetry = read_telemetry(sampler);
    sampler->sampled_at = machine_cycles(sampler->machine);
    sampler->has_sample = true;
    if (!profile->formulas[FEEDBACK_JOLT_AT])
        look_for_jolt(sampler);
}

static struct breakpoint *add_probe(struct sampler *sampler, enum formula address, arrival_function *arrive)
{
    if (!sampler->profile->formulas[address])
        return NULL;
    return breakpoint_add_probe(sampler->debugger, (uint16_t)value_of(sampler, address), arrive, sampler);
}

struct sampler *sampler_new(const struct profile *profile, const struct machine *machine, struct debugger *debugger)
{
    struct sampler *sampler = memory_new(sizeof *sampler);
    *sampler = (struct sampler){.profile = profile, .machine = machine, .debugger = debugger};
    sampler->probes[0] = add_probe(sampler, SAMPLE_AT, take_sample);
    sampler->probes[1] = add_probe(sampler, FEEDBACK_JOLT_AT, look_for_jolt);
    return sampler;
}

void sampler_free(struct sampler *sampler)
{
    for (size_t i = 0; sampler && i < COUNT_OF(sampler->probes); i++)
        if (sampler->probes[i])
            breakpoint_delete(sampler->debugger, sampler->probes[i]);
    free(sampler);
}

void sampler_seek(struct sampler *sampler, struct machine *machine, struct history *history, uint64_t cycle)
{
    const uint64_t run_up = (uint64_t)FRESH_MS * (PW_CYCLES_PER_SECOND / 1000);
    struct display *display = machine_display(machine);
    struct audio *audio = machine_audio(machine);
    history_seek(history, cycle - MIN(cycle, run_up));
    sampler->has_sample = false;
    sampler->sampled_at = sampler->jolted_at = 0;
    sampler->jolt = 0;
    machine_set_display(machine, NULL);
    machine_set_audio(machine, NULL);
    /* The debugger, which sees none of this, may not have set the probe's trap yet. */
    if (sampler->probes[0])
        machine_add_traps(machine, sampler->probes[0]->first, sampler->probes[0]->first, TRAP_EXECUTE);
    while (machine_cycles(machine) < cycle)
        if (history_run(history, cycle).reasons & STOP_EXECUTE && sampler->probes[0] &&
            machine_cpu(machine)->pc == sampler->probes[0]->first)
            take_sample(sampler);
    machine_set_audio(machine, audio);
    machine_set_display(machine, display);
}

/* The tail of the smoothing would otherwise never quite end. */
static float without_tail(float value)
{
    return fabsf(value) < 0.5F / RULE_FULL_SCALE ? 0 : value;
}

struct pw_feedback sampler_feedback(struct sampler *sampler)
{
    if (!is_on_track(sampler) || value_of(sampler, FEEDBACK_PAUSED))
        return (struct pw_feedback){0};
    struct pw_feedback feedback = smoothed(sampler);
    float age = ms_since(sampler, sampler->jolted_at);
    float jolt = sampler->jolt * fmaxf(1 - age / JOLT_MS, 0);
    float force = feedback.force + jolt * cosf(full_turn * age / JOLT_SWING_MS);
    feedback.force = without_tail(CLAMP(force, -1, 1));
    feedback.rumble = without_tail(fmaxf(feedback.rumble, fabsf(jolt)));
    feedback.unattended = value_of(sampler, FEEDBACK_UNATTENDED);
    return feedback;
}

struct pw_telemetry sampler_telemetry(struct sampler *sampler)
{
    return is_on_track(sampler) && sampler->has_sample ? sampler->telemetry : (struct pw_telemetry){0};
}

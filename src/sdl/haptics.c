#include "sdl/haptics.h"

#include <math.h>

enum { FIELD_MS = 20, FADE_IN_FIELDS = 15, RUMBLE_HZ = 25, FULL_TURN = 36000 };

/* The engine is felt under the steering, not over it. */
static const float engine_share = 0.3F;

/* SDL's Linux back end gives SDL_HAPTIC_STEERING_AXIS the kernel's direction &4000, in which a positive level pulls
 * left. Source: SDL_SYS_ToDirection in src/haptic/linux/SDL_syshaptic.c, SDL 2.26.5. */
static SDL_HapticEffect constant_effect(float rightward)
{
    return (SDL_HapticEffect){.constant = {.type = SDL_HAPTIC_CONSTANT,
                                           .direction.type = SDL_HAPTIC_STEERING_AXIS,
                                           .length = HAPTICS_EFFECT_MS,
                                           .level = (Sint16)(-rightward * INT16_MAX)}};
}

static SDL_HapticEffect sine_effect(float hz, float level, unsigned phase)
{
    return (SDL_HapticEffect){.periodic = {.type = SDL_HAPTIC_SINE,
                                           .direction.type = SDL_HAPTIC_STEERING_AXIS,
                                           .length = HAPTICS_EFFECT_MS,
                                           .period = (Uint16)lroundf(1000 / CLAMP(hz, 1, 250)),
                                           .magnitude = (Sint16)(level * INT16_MAX),
                                           .phase = (Uint16)phase}};
}

static void open_wheel(struct haptics *haptics)
{
    SDL_Haptic *wheel = SDL_HapticOpenFromJoystick(haptics->joystick);
    if (!wheel)
        return;
    unsigned features = SDL_HapticQuery(wheel);
    for (unsigned i = 0; i < EFFECT_COUNT; i++) {
        SDL_HapticEffect still = i == EFFECT_FORCE ? constant_effect(0) : sine_effect(RUMBLE_HZ, 0, 0);
        haptics->effects[i].id = features & still.type ? SDL_HapticNewEffect(wheel, &still) : -1;
    }
    if (haptics->effects[EFFECT_FORCE].id < 0) {
        SDL_HapticClose(wheel);
        return;
    }
    /* SDL_HapticOpen does this much itself, but SDL_HapticOpenFromJoystick does not. Our gain is in the levels, as
     * not every wheel has its own. */
    if (features & SDL_HAPTIC_GAIN)
        SDL_HapticSetGain(wheel, 100);
    if (features & SDL_HAPTIC_AUTOCENTER)
        SDL_HapticSetAutocenter(wheel, 0);
    haptics->wheel = wheel;
}

struct haptics haptics_open(SDL_Joystick *joystick, bool is_pad)
{
    struct haptics haptics = {.joystick = joystick};
    if (!is_pad && SDL_JoystickIsHaptic(joystick) == SDL_TRUE)
        open_wheel(&haptics);
    return haptics;
}

void haptics_close(struct haptics *haptics)
{
    haptics_stop(haptics);
    g_clear_pointer(&haptics->wheel, SDL_HapticClose);
}

static void stop_effect(struct haptics *haptics, struct effect *effect)
{
    if (effect->running)
        SDL_HapticStopEffect(haptics->wheel, effect->id);
    effect->running = false;
}

/* An update alone need not restart an effect's time, so each is run again too. */
static void renew(struct haptics *haptics, struct effect *effect, SDL_HapticEffect *now, bool is_felt)
{
    if (effect->id >= 0 && is_felt && SDL_HapticUpdateEffect(haptics->wheel, effect->id, now) == 0 &&
        SDL_HapticRunEffect(haptics->wheel, effect->id, 1) == 0)
        effect->running = true;
    else
        stop_effect(haptics, effect);
}

static void renew_sine(struct haptics *haptics, struct effect *effect, float hz, float level)
{
    SDL_HapticEffect sine = sine_effect(hz, level, effect->phase);
    renew(haptics, effect, &sine, hz > 0 && sine.periodic.magnitude);
    /* Each run starts where the last had got to, or the wave would break 50 times a second. */
    effect->phase = (effect->phase + FULL_TURN * FIELD_MS / (unsigned)sine.periodic.period) % FULL_TURN;
}

/* SDL times a pad's rumble itself, in SDL_JoystickUpdate, so it must be stopped before events cease to be read. */
static void rumble(struct haptics *haptics, float low, float high)
{
    bool rumbling = low > 0 || high > 0;
    if (rumbling || haptics->rumbling)
        SDL_JoystickRumble(haptics->joystick, (Uint16)(low * UINT16_MAX), (Uint16)(high * UINT16_MAX),
                           HAPTICS_EFFECT_MS);
    haptics->rumbling = rumbling;
}

static float within(float value, float least)
{
    return isnan(value) ? 0 : CLAMP(value, least, 1);
}

void haptics_play(struct haptics *haptics, struct pw_feedback feedback, const struct settings *settings)
{
    float engine = within(feedback.sine_level, 0) * engine_share, roughness = within(feedback.rumble, 0);
    if (!haptics->wheel) {
        float strength = (float)settings->values[OPTION_RUMBLE] / 100;
        rumble(haptics, roughness * strength, engine * strength);
        return;
    }
    /* Coming out of a pause in mid-corner must not wrench the wheel. */
    haptics->fields_played = MIN(haptics->fields_played + 1, FADE_IN_FIELDS);
    float gain = (float)settings->values[OPTION_FORCE_GAIN] / 100 * (float)haptics->fields_played / FADE_IN_FIELDS;
    float sign = settings->values[OPTION_FORCE_INVERT] ? -1 : 1;
    SDL_HapticEffect force = constant_effect(within(feedback.force, -1) * gain * sign);
    renew(haptics, &haptics->effects[EFFECT_FORCE], &force, force.constant.level);
    renew_sine(haptics, &haptics->effects[EFFECT_ENGINE], isnan(feedback.sine_hz) ? 0 : feedback.sine_hz,
               engine * gain);
    renew_sine(haptics, &haptics->effects[EFFECT_RUMBLE], RUMBLE_HZ, roughness * gain);
}

void haptics_stop(struct haptics *haptics)
{
    for (unsigned i = 0; i < EFFECT_COUNT; i++)
        stop_effect(haptics, &haptics->effects[i]);
    haptics->fields_played = 0;
    rumble(haptics, 0, 0);
}

#include "sdl/input/haptics.h"

#include <math.h>

/* A wheel is sent nothing but a constant force, with the shaking mixed in. Linux's own driver for Logitech's wheels
 * drops sines (hid-lg4ff.c), and new-lg4ff misreads their phase, so that one renewed every field is a steady pull. */
enum { FIELDS_PER_SECOND = 50, FADE_IN_FIELDS = 15 };
/* Fifty levels a second cannot carry the engine's own note, so it is felt three octaves down. */
enum { ENGINE_SLOWING = 8, SLOWEST_ENGINE_HZ = 8, FASTEST_ENGINE_HZ = 20 };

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

static void open_wheel(struct haptics *haptics)
{
    SDL_Haptic *wheel = SDL_HapticOpenFromJoystick(haptics->joystick);
    if (!wheel)
        return;
    unsigned features = SDL_HapticQuery(wheel);
    SDL_HapticEffect still = constant_effect(0);
    haptics->effect = features & SDL_HAPTIC_CONSTANT ? SDL_HapticNewEffect(wheel, &still) : -1;
    if (haptics->effect < 0) {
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

/* An update alone need not restart the effect's time, so it is run again too. */
static void push(struct haptics *haptics, float rightward)
{
    SDL_HapticEffect effect = constant_effect(rightward);
    bool pushing = effect.constant.level && SDL_HapticUpdateEffect(haptics->wheel, haptics->effect, &effect) == 0 &&
                   SDL_HapticRunEffect(haptics->wheel, haptics->effect, 1) == 0;
    if (haptics->pushing && !pushing)
        SDL_HapticStopEffect(haptics->wheel, haptics->effect);
    haptics->pushing = pushing;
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

/* From -1 to 1, with a mean of zero. */
static float engine_wave(struct haptics *haptics, float hz)
{
    if (!(hz > 0))
        return 0;
    float felt_hz = CLAMP(hz / ENGINE_SLOWING, SLOWEST_ENGINE_HZ, FASTEST_ENGINE_HZ);
    haptics->engine_phase = fmodf(haptics->engine_phase + felt_hz / FIELDS_PER_SECOND, 1);
    return sinf(2 * (float)G_PI * haptics->engine_phase);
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
    unsigned fields = ++haptics->fields_played;
    float gain = (float)settings->values[OPTION_FORCE_GAIN] / 100 * (float)MIN(fields, FADE_IN_FIELDS) / FADE_IN_FIELDS;
    float force = within(feedback.force, -1) * gain;
    /* Shaking that was clipped on one side would pull to the other, so it has only the room that the force leaves. */
    float room = 1 - fabsf(force), wanted = (engine + roughness) * gain;
    float shake = engine * engine_wave(haptics, feedback.sine_hz) + (fields % 2 ? roughness : -roughness);
    force += shake * gain * (wanted > room ? room / wanted : 1);
    push(haptics, settings->values[OPTION_FORCE_INVERT] ? -force : force);
}

void haptics_stop(struct haptics *haptics)
{
    push(haptics, 0);
    haptics->fields_played = 0;
    rumble(haptics, 0, 0);
}

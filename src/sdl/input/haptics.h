/* Force feedback for a wheel, or rumble for anything else. */
#ifndef PITWALL_SDL_INPUT_HAPTICS_H
#define PITWALL_SDL_INPUT_HAPTICS_H
#include "sdl/settings.h"

/* The effect outlasts a field, but not by much, so that a hang cannot hold torque. */
enum { HAPTICS_EFFECT_MS = 30 };

struct haptics {
    SDL_Joystick *joystick;
    SDL_Haptic *wheel; /* NULL unless the device can push */
    int effect;
    unsigned fields_played; /* since it last stopped */
    float engine_phase;     /* in turns */
    bool pushing, rumbling;
};

struct haptics haptics_open(SDL_Joystick *joystick, bool is_pad);
/* Before the joystick is closed. */
void haptics_close(struct haptics *haptics);
/* Once a field. */
void haptics_play(struct haptics *haptics, struct pw_feedback feedback, const struct settings *settings);
void haptics_stop(struct haptics *haptics);
#endif

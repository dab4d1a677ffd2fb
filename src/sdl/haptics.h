/* Force feedback for a wheel, or rumble for anything else. */
#ifndef PITWALL_SDL_HAPTICS_H
#define PITWALL_SDL_HAPTICS_H
#include "sdl/settings.h"

/* Each effect outlasts a field, but not by much, so that a hang cannot hold torque. */
enum { HAPTICS_EFFECT_MS = 30 };

enum { EFFECT_FORCE, EFFECT_ENGINE, EFFECT_RUMBLE, EFFECT_COUNT };

struct haptics {
    SDL_Joystick *joystick;
    SDL_Haptic *wheel; /* NULL unless the device can push */
    struct effect {
        int id; /* negative if the wheel lacks it */
        bool running;
        unsigned phase; /* in hundredths of a degree */
    } effects[EFFECT_COUNT];
    unsigned fields_played; /* since it last stopped */
    bool rumbling;
};

struct haptics haptics_open(SDL_Joystick *joystick, bool is_pad);
/* Before the joystick is closed. */
void haptics_close(struct haptics *haptics);
/* Once a field. */
void haptics_play(struct haptics *haptics, struct pw_feedback feedback, const struct settings *settings);
void haptics_stop(struct haptics *haptics);
#endif

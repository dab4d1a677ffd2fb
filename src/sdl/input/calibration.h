/* Finds which axis or button works each control, and its range, by asking for one after another. */
#ifndef PITWALL_SDL_INPUT_CALIBRATION_H
#define PITWALL_SDL_INPUT_CALIBRATION_H
#include "sdl/input/devices.h"

/* It knows devices by their place in the list, so start again if one comes or goes. All zeros is the start. */
struct calibration {
    bool only_pedals; /* it asks for the throttle and the brake, and no more */
    unsigned step;
    bool has_looked; /* in the first step, `rest` holds the last reading */
    struct reading rest[MOST_DEVICES];
    struct finding {
        unsigned device;
        struct source source;
    } candidate, found[CONTROL_COUNT];
};

struct calibration_prompt {
    const char *heading, *text, *more;
    unsigned step;
    float travel; /* how far the axis that is moving has gone, 0 to 1 */
};

struct calibration_prompt calibration_prompt(const struct calibration *calibration, const struct devices *devices);
/* After each devices_read. Both return true when the last step is over and the result is in the settings. */
bool calibration_watch(struct calibration *calibration, struct devices *devices);
bool calibration_skip(struct calibration *calibration, struct devices *devices);
#endif

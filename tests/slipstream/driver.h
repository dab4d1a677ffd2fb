/* A driver who plays as a person does: it reads what the screen would show, and touches only the joystick and keys. */
#ifndef PITWALL_TESTS_SLIPSTREAM_DRIVER_H
#define PITWALL_TESTS_SLIPSTREAM_DRIVER_H
#include "slipstream/game.h"

struct driver {
    double pace;    /* The share of the tyres' limiting speed that it dares in a bend. */
    int top_mph;    /* 0 for no limit. */
    bool uses_keys; /* Or else the joystick. */
    bool never_steers;
};

/* What the picture rate fell to in the worst two seconds, and the steps spent off the road. */
struct outing {
    double slowest_rate;
    int steps_on_grass;
};

/* Drives from the grid until the results come, or until it has done `laps`, if that is not 0. */
struct outing drive(struct pw_machine *game, struct driver driver, int laps);
#endif

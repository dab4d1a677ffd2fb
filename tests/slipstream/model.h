/* The equations of docs/slipstream.md. The tyres are modelled to the bit; the rest is in real numbers. */
#ifndef PITWALL_TESTS_SLIPSTREAM_MODEL_H
#define PITWALL_TESTS_SLIPSTREAM_MODEL_H
#include <stdbool.h>

enum axle { FRONT, REAR };

struct car {
    int forward_speed, side_speed, yaw_rate, steering, drive_force, brake, weight_shift, wing;
    int squeal[2];
    bool on_grass, airborne;
};

struct tyre {
    int grip, side_force, forward_force, squeal;
};

int model_speed(const struct car *car);
int model_steering_slip(const struct car *car);
/* What the axle is asked for, and whether it skids. */
struct tyre model_tyre_forces(const struct car *car, enum axle axle);
/* What it gives: the same, unless it skids. */
struct tyre model_tyre_and_skid(const struct car *car, enum axle axle);

/* `gear` counts from 1, and `throttle` is from 0 to 1. */
double model_revs(double mph, int gear);
double model_drive_force(int revs, int gear, double throttle);
#endif

#include "slipstream/model.h"

#include <glib.h>
#include <stdlib.h>

static const int gear_ratios[] = {118, 86, 68, 55, 46};

static int with_sign_of(int size, int other)
{
    return other < 0 ? -size : size;
}

static int saturate(int value)
{
    return CLAMP(value, -32767, 32767);
}

int model_speed(const struct car *car)
{
    return abs(car->forward_speed) / 256;
}

int model_steering_slip(const struct car *car)
{
    int speed = model_speed(car);
    int geared = speed < 24 ? speed : 24 + (speed - 24) / 8;
    return with_sign_of((car->steering * geared) >> 8, car->forward_speed);
}

static int grip(const struct car *car, enum axle axle)
{
    if (car->airborne)
        return 0;
    int speed = model_speed(car);
    int downforce = speed * speed / 256 * (3 * car->wing - 1) / 16;
    int load = (axle == FRONT ? 66 - car->weight_shift : 75 + car->weight_shift) + downforce;
    return car->on_grass ? load / 2 + load / 8 : load;
}

static int sliding(int grip)
{
    return grip - grip / 8;
}

struct tyre model_tyre_forces(const struct car *car, enum axle axle)
{
    struct tyre tyre = {.grip = grip(car, axle)};
    int slip = saturate(car->side_speed + (axle == FRONT ? car->yaw_rate - model_steering_slip(car) : -car->yaw_rate));
    bool overflow = abs(16 * slip) > 32767;
    tyre.side_force = overflow ? with_sign_of(127 * 256, -slip) : -16 * slip;

    int braking = model_speed(car) ? (axle == FRONT ? 50 : 42) * car->brake / 256 : 0;
    tyre.forward_force = (axle == REAR ? car->drive_force : 0) - with_sign_of(braking, car->forward_speed);

    int side = abs(tyre.side_force) / 256;
    int forward = abs(tyre.forward_force);
    int combined = MAX(side, forward) + MIN(side, forward) / 2;
    int limit = car->squeal[axle] & 0x80 ? sliding(tyre.grip) : tyre.grip;
    tyre.squeal = car->squeal[axle] >> 1 | (overflow || combined >= limit ? 0x80 : 0);
    return tyre;
}

struct tyre model_tyre_and_skid(const struct car *car, enum axle axle)
{
    struct tyre tyre = model_tyre_forces(car, axle);
    if (!(tyre.squeal & 0x80))
        return tyre;

    int friction = sliding(tyre.grip);
    int kept = MIN(abs(tyre.forward_force), friction - friction / 4);
    int scrub = model_speed(car) ? friction / 8 : 0;
    tyre.forward_force = with_sign_of(kept, tyre.forward_force) - with_sign_of(scrub, car->forward_speed);

    int most = friction - kept / 2 - (axle == REAR ? kept / 4 : 0);
    if (axle == FRONT && (car->steering < 0) != (tyre.side_force < 0))
        most = MAX(0, most - abs(car->steering >> 8) / 2);
    tyre.side_force = CLAMP(tyre.side_force, -most * 256, most * 256);
    return tyre;
}

double model_revs(double mph, int gear)
{
    return mph * gear_ratios[gear - 1] / 32;
}

double model_drive_force(int revs, int gear, double throttle)
{
    static const int torques[] = {100, 120, 140, 160, 180, 205, 228, 246, 255, 250, 236, 210, 160};
    int torque = torques[revs / 16];
    return torque / 256.0 * throttle * (2 - throttle) * gear_ratios[gear - 1] * 5 / 8;
}

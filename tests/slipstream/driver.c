#include "slipstream/driver.h"

#include "support/test.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

enum { SEGMENTS = 256, TOP_MPH = 127, WINDOW = 32, MOST_STEPS = 20000 };

/* The speeds that the equations in docs/slipstream.md allow in each segment, with the braking for those to come. */
static void plan_speeds(struct pw_machine *game, struct driver driver, double mph[SEGMENTS])
{
    static const double downforce[] = {32, 80, 128, 176, 224};
    const double acceleration_per_force = 9.81 / 84;
    const double braking = 620 * driver.pace * driver.pace; /* mph^2 in a segment */
    uint16_t bends = game_address(game, "sectorBend");
    double wing = downforce[game_byte(game, "wing") - 1] / 65536;
    for (int segment = 0; segment < SEGMENTS; segment++) {
        double curvature = abs((int8_t)pw_peek(game, bends + segment / 4)) / 2238.0;
        double shortfall = curvature * 0.44704 * 0.44704 / (2 * acceleration_per_force) - wing;
        double limit = shortfall > 0 ? driver.pace * sqrt(66 / shortfall) : TOP_MPH;
        mph[segment] = MIN(limit, driver.top_mph ? driver.top_mph : TOP_MPH);
    }
    for (int segment = 2 * SEGMENTS - 1; segment >= 0; segment--) {
        double next = mph[(segment + 1) % SEGMENTS];
        mph[segment % SEGMENTS] = MIN(mph[segment % SEGMENTS], sqrt(next * next + braking));
    }
}

/* From -1 to 1: the lock that the bend needs, and corrections for being off line, for drifting and for a slide. */
static double choose_lock(struct pw_machine *game, int segment)
{
    int bend = (pw_peek(game, game_address(game, "sectorBend") + segment / 4) ^ 0x80) - 0x80;
    int off_line = 8 * game_signed(game, "carTargetLane") - game_word(game, "trackOffset");
    double lock = 0.8 * bend * (game_byte(game, "speed") + 24) + 8 * CLAMP(off_line, -256, 256);
    lock -= game_word(game, "driftSpeed");
    if (game_signed(game, "tyreSqueal+1") < 0)
        lock += game_word(game, "sideSpeed") - game_word(game, "yawRate");
    return CLAMP(lock / 8192, -1, 1);
}

/* From -1, full brakes, to 1, full throttle. */
static double choose_pedal(struct pw_machine *game, double mph)
{
    int clear_road = pw_peek(game, game_address(game, "sectorSpeed") + (game_byte(game, "carSegment") + 2) / 4 % 64);
    int in_traffic = game_byte(game, "carTargetSpeed");
    if (in_traffic < clear_road)
        mph = MIN(mph, in_traffic + 2);
    double pedal = (mph - game_word(game, "forwardSpeed") / 256.0) / 3 + 0.3;
    return CLAMP(pedal, -1, 1) / (game_byte(game, "tyreSqueal+1") >= 0xC0 ? 4 : 1);
}

static void hold(struct pw_machine *game, const char *key, bool down)
{
    if (pw_key_is_down(game, pw_key_by_name(key)) != down)
        pw_set_key(game, pw_key_by_name(key), down);
}

static void work_controls(struct pw_machine *game, struct driver driver, double lock, double pedal)
{
    if (driver.uses_keys) {
        double turn = lock - game_word(game, "steering") / 32768.0;
        hold(game, "L", lock < -0.03 && turn < 0.04);
        hold(game, "SEMICOLON", lock > 0.03 && turn > -0.04);
        hold(game, "S", pedal > 0.3);
        hold(game, "A", pedal < -0.3);
    } else {
        pw_set_analog(game, 0, (uint16_t)(32768 - 32767 * lock));
        pw_set_analog(game, 1, (uint16_t)(32768 + 32767 * pedal));
    }
}

struct outing drive(struct pw_machine *game, struct driver driver, int laps)
{
    struct outing outing = {.slowest_rate = INFINITY};
    double mph[SEGMENTS];
    uint64_t times[WINDOW];
    game_do(game, "key down SHIFT\n key press %s\n key up SHIFT\n until pc==MainLoop", driver.uses_keys ? "F1" : "F2");
    plan_speeds(game, driver, mph);
    for (int step = 0; game_byte(game, "gameState") != STATE_RESULTS; step++) {
        assert_true(step < MOST_STEPS);
        if (laps && game_byte(game, "lapsDone") == laps)
            break;
        if (step >= WINDOW) {
            double rate = (double)WINDOW * PW_CYCLES_PER_SECOND / (double)(pw_cycles(game) - times[step % WINDOW]);
            outing.slowest_rate = MIN(outing.slowest_rate, rate);
        }
        times[step % WINDOW] = pw_cycles(game);
        outing.steps_on_grass += game_byte(game, "onGrass") != 0;

        int place = game_byte(game, "carSegment") * 256 + game_byte(game, "carAlong") + game_byte(game, "speed");
        int ahead = (place / 256 + 1) % SEGMENTS; /* The tyres take a step or two to answer. */
        work_controls(game, driver, driver.never_steers ? 0 : choose_lock(game, ahead), choose_pedal(game, mph[ahead]));
        game_step(game);
    }
    work_controls(game, driver, 0, 0);
    return outing;
}

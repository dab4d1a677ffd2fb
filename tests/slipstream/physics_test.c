/* Calls the game's routines on seeded inputs, and compares what they leave with the equations. */
#include "slipstream/game.h"
#include "slipstream/model.h"
#include "support/test.h"

#include <glib.h>
#include <math.h>

enum { TRIALS = 600, MPH = 256 };
#define TURN (2 * G_PI)

static struct pw_machine *game;
static GRand *dice;

static int between(int least, int most)
{
    return g_rand_int_range(dice, least, most + 1);
}

/* Mostly small, where the limit of grip is, but sometimes as large as `most`. */
static int around_zero(int most)
{
    return between(-most, most) / (1 << between(0, 5));
}

static int set_word(const char *name, int value)
{
    game_set_word(game, name, value);
    return value;
}

static struct car seat_random_car(void)
{
    struct car car;
    car.forward_speed = set_word("forwardSpeed", between(0, 7) ? between(0, 125 * MPH) : around_zero(30 * MPH));
    car.side_speed = set_word("sideSpeed", between(0, 15) ? around_zero(10 * MPH) : between(-32767, 32767));
    car.yaw_rate = set_word("yawRate", around_zero(4096));
    car.steering = set_word("steering", around_zero(32767));
    car.drive_force = between(-11, 73);
    car.brake = between(0, 1) ? between(0, 255) : 0;
    car.weight_shift = between(-15, 10);
    car.squeal[FRONT] = between(0, 255);
    car.squeal[REAR] = between(0, 255);
    car.on_grass = between(0, 4) == 0;
    car.airborne = between(0, 19) == 0;
    car.wing = between(1, 5);

    game_set_byte(game, "speed", model_speed(&car));
    game_set_byte(game, "driveForce", car.drive_force);
    game_set_byte(game, "brake", car.brake);
    game_set_byte(game, "wing", car.wing);
    game_set_byte(game, "weightShift", car.weight_shift);
    game_set_word(game, "tyreSqueal", car.squeal[FRONT] | car.squeal[REAR] << 8);
    game_set_byte(game, "onGrass", -car.on_grass);
    game_set_byte(game, "airborne", -car.airborne);
    return car;
}

static int axle_byte(const char *name, enum axle axle)
{
    return pw_peek(game, game_address(game, name) + axle);
}

static void assert_tyre(enum axle axle, struct tyre expected)
{
    assert_int_equal(axle_byte("tyreGrip", axle), expected.grip);
    assert_int_equal(axle_byte("tyreSqueal", axle), expected.squeal);
    assert_int_equal((int16_t)(axle_byte("sideForceHi", axle) << 8 | axle_byte("sideForceLo", axle)),
                     expected.side_force);
    assert_int_equal(axle_byte("forwardForce", axle), (uint8_t)expected.forward_force);
}

TEST(each_axle_asks_for_the_models_forces)
{
    int skids = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        struct car car = seat_random_car();
        enum axle axle = trial % 2 ? REAR : FRONT;
        struct tyre expected = model_tyre_forces(&car, axle);
        pw_poke(game, game_address(game, "tyreGrip") + axle, (uint8_t)expected.grip);
        game_set_word(game, "steeringSlip", model_steering_slip(&car));
        pw_set_register(game, PW_X, axle);
        game_do(game, "call ApplyTyreForces");
        assert_tyre(axle, expected);
        assert_int_equal(pw_get_register(game, PW_X), axle);
        skids += expected.squeal >> 7;
    }
    assert_in_range(skids, TRIALS / 4, TRIALS * 3 / 4);
}

TEST(grip_and_skids_match_the_model)
{
    for (int trial = 0; trial < TRIALS; trial++) {
        struct car car = seat_random_car();
        game_do(game, "call ApplyTyresAndSkids");
        assert_tyre(FRONT, model_tyre_and_skid(&car, FRONT));
        assert_tyre(REAR, model_tyre_and_skid(&car, REAR));
    }
}

TEST(forces_push_and_turn_the_body)
{
    for (int trial = 0; trial < TRIALS; trial++) {
        struct car car = seat_random_car();
        struct tyre front = model_tyre_and_skid(&car, FRONT);
        struct tyre rear = model_tyre_and_skid(&car, REAR);
        game_do(game, "call ApplyTyresAndSkids");
        game_do(game, "call ApplyForces");
        double push = front.forward_force + rear.forward_force;
        double side = car.side_speed + (front.side_force + rear.side_force) / 64.0;
        double yaw = car.yaw_rate + (front.side_force - rear.side_force) / 64.0;
        assert_float_equal(game_word(game, "forwardSpeed"), car.forward_speed + 4 * push, 0);
        assert_float_equal(game_word(game, "sideSpeed"), CLAMP(side, -32767, 32767), 1);
        assert_float_equal(game_word(game, "yawRate"), CLAMP(yaw, -4096, 4096), 1);
        assert_float_equal(game_signed(game, "weightShift"), push / 8, 0.5);
    }
}

TEST(turning_the_body_leaves_its_velocity_behind)
{
    for (int trial = 0; trial < TRIALS; trial++) {
        double forward = set_word("forwardSpeed", between(-20 * MPH, 110 * MPH));
        double side = set_word("sideSpeed", around_zero(40 * MPH));
        double yaw = set_word("yawRate", around_zero(2048));
        game_set_word(game, "heading", 0);
        game_do(game, "call TurnBody");

        double angle = yaw / 2 / 65536 * TURN;
        double tolerance = 4 + hypot(forward, side) * angle * angle; /* One step is first-order. */
        assert_float_equal(game_word(game, "heading"), yaw / 2, 0.5);
        assert_float_equal(game_word(game, "sideSpeed"), side * cos(angle) - forward * sin(angle), tolerance);
        assert_float_equal(game_word(game, "forwardSpeed"), forward * cos(angle) + side * sin(angle), tolerance);
    }
}

TEST(the_car_travels_the_way_it_points_and_slides)
{
    for (int trial = 0; trial < TRIALS; trial++) {
        double forward = set_word("forwardSpeed", between(-20 * MPH, 110 * MPH));
        double side = set_word("sideSpeed", around_zero(40 * MPH));
        double heading = set_word("heading", around_zero(32767));
        game_set_word(game, "trackOffset", 0);
        game_set_byte(game, "carAlong", 128);
        game_set_byte(game, "carSegment", 78); /* In the hairpin, whose bend is 53. */
        game_do(game, "call MoveAlongTrack");

        double angle = heading / 65536 * TURN;
        double along = (forward * cos(angle) - side * sin(angle)) / MPH;
        double across = (forward * sin(angle) + side * cos(angle)) / MPH;
        assert_float_equal(game_byte(game, "carAlong") - 128, along, 2);
        assert_float_equal(game_word(game, "trackOffset"), 2.5 * across, 2);
        assert_float_equal((int16_t)((int)heading - game_word(game, "heading")), 53 * 32 * along / 256, 7);
    }
}

TEST(the_engine_follows_its_torque_curve_gears_and_throttle)
{
    game_set_byte(game, "airborne", 0);
    for (int trial = 0; trial < TRIALS; trial++) {
        int gear = between(1, 5);
        int throttle = between(1, 255);
        int speed = (int)(between(104, 178) / model_revs(1, gear) * MPH);
        double revs = model_revs((double)speed / MPH, gear);
        game_set_word(game, "forwardSpeed", speed);
        game_set_word(game, "tyreSqueal", 0);
        game_set_byte(game, "gearNumber", gear + 1);
        game_set_byte(game, "throttle", throttle);
        game_set_byte(game, "revCount", (int)revs);
        game_do(game, "call RunEngine");

        int shown = game_byte(game, "revCount");
        assert_float_equal(shown, revs, 1);
        assert_float_equal(game_signed(game, "driveForce"), model_drive_force(shown, gear, throttle / 256.0), 2.5);
    }
}

TEST(a_car_in_the_air_falls_at_one_g)
{
    const double g = 9.81 * 0.06 * 0.06 / 0.00033; /* Thirds of a millimetre a step, each step. */
    const double launch = 1200;
    game_set_byte(game, "carSegment", 0);
    game_set_word(game, "heightAboveTrack", 0);
    game_set_word(game, "climbRate", (int)launch);
    for (int step = 1; step <= 20; step++) {
        game_do(game, "call ApplyGravity");
        assert_float_equal(game_word(game, "heightAboveTrack"), launch * step - g * step * (step + 1) / 2, 10);
        assert_int_equal(game_byte(game, "airborne"), 255);
    }
}

/* The mean number of steps in a swing there and back. */
static double pit_board_period(double release)
{
    enum { SWINGS = 10 };
    game_set_word(game, "swingAngle", (int)(release / TURN * 65536));
    game_set_word(game, "swingRate", 0);
    int steps = 0;
    for (int swings = 0; swings < SWINGS; steps++) {
        bool rising = game_word(game, "swingRate") > 0;
        game_do(game, "call SwingPitBoard");
        swings += rising && game_word(game, "swingRate") <= 0;
    }
    assert_float_equal(game_word(game, "swingAngle") * TURN / 65536, release, release / 10);
    return (double)steps / SWINGS;
}

TEST(the_pit_board_is_a_true_pendulum)
{
    const double small_period = TURN / sqrt(TURN / 128);
    assert_float_equal(pit_board_period(0.2), small_period, 0.3);
    /* Let go from the horizontal, a pendulum takes 1.180 times as long. */
    assert_float_equal(pit_board_period(G_PI / 2), small_period * 1.180, 0.4);
}

/* The map is in units of 4 m, and a segment is 6.866 m. */
TEST(each_circuit_is_closed_and_its_map_follows_its_bends)
{
    game_press(game, "ESCAPE");
    for (char key[] = "1"; key[0] <= '0' + CIRCUITS; key[0]++) {
        game_press(game, key);
        assert_int_equal(game_byte(game, "circuitNumber"), key[0] - '0');
        double angle = 0;
        double east = 0;
        double north = 0;
        for (int segment = 0; segment < 256; segment++) {
            int sector = segment / 4;
            if (segment % 4 == 0) {
                int map_east = pw_peek(game, game_address(game, "sectorEast") + sector) - game_byte(game, "sectorEast");
                int map_north =
                    pw_peek(game, game_address(game, "sectorNorth") + sector) - game_byte(game, "sectorNorth");
                assert_true(hypot(4 * map_east - east, 4 * map_north - north) < 6);
            }
            double turn = (int8_t)pw_peek(game, game_address(game, "sectorBend") + sector) * 32 * TURN / 65536;
            east += 6.866 * cos(angle + turn / 2);
            north -= 6.866 * sin(angle + turn / 2);
            angle += turn;
        }
        assert_float_equal(fabs(angle), TURN, 1e-5);
        assert_true(hypot(east, north) < 4);
    }
}

int main(void)
{
    game = game_boot();
    dice = g_rand_new_with_seed(6502);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_axle_asks_for_the_models_forces),
        cmocka_unit_test(grip_and_skids_match_the_model),
        cmocka_unit_test(forces_push_and_turn_the_body),
        cmocka_unit_test(turning_the_body_leaves_its_velocity_behind),
        cmocka_unit_test(the_car_travels_the_way_it_points_and_slides),
        cmocka_unit_test(the_engine_follows_its_torque_curve_gears_and_throttle),
        cmocka_unit_test(a_car_in_the_air_falls_at_one_g),
        cmocka_unit_test(the_pit_board_is_a_true_pendulum),
        cmocka_unit_test(each_circuit_is_closed_and_its_map_follows_its_bends),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    g_rand_free(dice);
    pw_destroy(game);
    return failures;
}

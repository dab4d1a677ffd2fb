/* Whole sessions, chosen in the garage and driven by the keys or the joystick. */
#include "slipstream/driver.h"
#include "support/test.h"

#include <glib.h>
#include <stdlib.h>

enum { HIGHMOOR = 1, MIRAGE, HARBOUR };
enum { LEAST_WING = 1, USUAL_WING = 3, MOST_WING = 5 };
enum { RETIRED = 99 * 6000 };

/* A little faster than this, it leaves the road. */
static const struct driver ace = {.pace = 0.91};
static const struct driver regular = {.pace = 0.86};
static const struct driver beginner = {.pace = 0.75, .top_mph = 100, .uses_keys = true};
static const int best_wing[] = {[HIGHMOOR] = 4, [MIRAGE] = LEAST_WING, [HARBOUR] = MOST_WING};

static struct pw_machine *enter(struct entry entry)
{
    struct pw_machine *game = game_boot();
    game_enter(game, entry);
    return game;
}

static void read_results(struct pw_machine *game)
{
    game_do(game, "until pc==MainLoop && ?gameState==%d && ?stateTimer>16 within 20s", STATE_RESULTS);
}

static int car_in_place(struct pw_machine *game, int place)
{
    return pw_peek(game, game_address(game, "runningOrder") + place - 1);
}

static int time_of(struct pw_machine *game, int car)
{
    return game_time(game, game_address(game, "carHundredths") + car, CARS);
}

static void assert_all_have_times_in_order(struct pw_machine *game)
{
    for (int place = 2; place <= CARS; place++)
        assert_in_range(time_of(game, car_in_place(game, place)), time_of(game, car_in_place(game, place - 1)),
                        time_of(game, car_in_place(game, 1)) * 3 / 2);
}

static int flying_lap(int circuit, int wing, struct driver driver)
{
    struct pw_machine *game = enter((struct entry){PRACTICE, circuit, NOVICE, 3, wing});
    drive(game, driver, 1);
    int time = game_time(game, game_address(game, "bestLap"), 1);
    assert_true(time > 0);
    pw_destroy(game);
    return time;
}

/* Giving up a championship's first session shows what the rivals did in it. */
static int pole_time(int circuit, enum rivals rivals)
{
    struct pw_machine *game = enter((struct entry){CHAMPIONSHIP, circuit, rivals, 3, USUAL_WING});
    game_press(game, "ESCAPE");
    read_results(game);
    assert_int_equal(car_in_place(game, CARS), 0);
    int time = time_of(game, car_in_place(game, 1));
    pw_destroy(game);
    return time;
}

TEST(the_classes_are_in_order_and_the_highest_needs_a_near_perfect_lap)
{
    for (int circuit = 1; circuit <= CIRCUITS; circuit++) {
        int club = pole_time(circuit, CLUB);
        int expert = pole_time(circuit, EXPERT);
        assert_true(pole_time(circuit, NOVICE) > club + 500 && club > expert + 300);
        assert_true(abs(flying_lap(circuit, best_wing[circuit], ace) - expert) < expert * 2 / 100);
        assert_in_range(flying_lap(circuit, USUAL_WING, regular), expert + 200, club);
    }
}

TEST(a_beginner_on_the_keys_beats_the_novices_from_tenth_at_16_pictures_a_second)
{
    for (int circuit = 1; circuit <= CIRCUITS; circuit++) {
        struct pw_machine *game = enter((struct entry){QUICK_RACE, circuit, NOVICE, 3, USUAL_WING});
        assert_int_equal(game_byte(game, "positionBCD"), 0x10);
        assert_true(drive(game, beginner, 0).slowest_rate >= 16);
        read_results(game);
        assert_int_equal(game_byte(game, "positionBCD"), 1);
        assert_all_have_times_in_order(game);
        pw_destroy(game);
    }
}

TEST(not_steering_never_finishes_even_one_lap)
{
    for (int circuit = 1; circuit <= CIRCUITS; circuit++)
        for (int top_mph = 25; top_mph <= 125; top_mph += 100) { /* Gently into the barrier, and then hard. */
            struct pw_machine *game = enter((struct entry){QUICK_RACE, circuit, NOVICE, 1, USUAL_WING});
            drive(game, (struct driver){.pace = 2, .top_mph = top_mph, .uses_keys = true, .never_steers = true}, 0);
            read_results(game);
            assert_int_equal(game_byte(game, "lapsDone"), 0);
            assert_int_equal(time_of(game, 0), RETIRED);
            assert_int_equal(game_byte(game, "positionBCD"), 0x12);
            pw_destroy(game);
        }
}

TEST(least_wing_is_best_at_mirage_and_most_at_harbour)
{
    for (int circuit = MIRAGE; circuit <= HARBOUR; circuit++) {
        int best = flying_lap(circuit, best_wing[circuit], ace);
        int next = flying_lap(circuit, circuit == MIRAGE ? LEAST_WING + 1 : MOST_WING - 1, ace);
        assert_true(best + 12 < next); /* Two steps of the game. */
        assert_true(best + 200 < flying_lap(circuit, LEAST_WING + MOST_WING - best_wing[circuit], ace));
    }
}

static void qualify_and_take_the_grid(struct pw_machine *game)
{
    int order[CARS];
    drive(game, regular, 0);
    read_results(game);
    assert_all_have_times_in_order(game);
    assert_int_equal(time_of(game, 0), game_time(game, game_address(game, "lastLap"), 1));
    for (int place = 0; place < CARS; place++)
        order[place] = car_in_place(game, place + 1);

    game_press(game, "SPACE");
    assert_int_equal(game_byte(game, "gameState"), STATE_GRID);
    int ahead = 256;
    for (int place = 0; place < CARS; place++) {
        assert_int_equal(car_in_place(game, place + 1), order[place]);
        int segment = pw_peek(game, game_address(game, "carSegment") + order[place]);
        assert_in_range(segment, ahead - 1, ahead);
        ahead = segment;
    }
}

TEST(a_championship_goes_round_every_circuit_and_crowns_the_most_points)
{
    static const int scores[CARS] = {9, 6, 4, 3, 2, 1};
    int points[CARS] = {0};
    struct pw_machine *game = enter((struct entry){CHAMPIONSHIP, MIRAGE, NOVICE, 1, USUAL_WING});
    for (int round = 1; round <= CIRCUITS; round++) {
        assert_int_equal(game_byte(game, "round"), round);
        assert_int_equal(game_byte(game, "circuitNumber"), round % CIRCUITS + 1);
        qualify_and_take_the_grid(game);
        drive(game, regular, 0);
        read_results(game);
        assert_all_have_times_in_order(game);
        for (int place = 0; place < CARS; place++)
            points[car_in_place(game, place + 1)] += scores[place];

        assert_int_equal(game_byte(game, "bestTitle"), 0);
        game_press(game, "SPACE");
        read_results(game);
        for (int place = 1; place <= CARS; place++) {
            int car = car_in_place(game, place);
            assert_int_equal(pw_peek(game, game_address(game, "carPoints") + car), points[car]);
            assert_true(place == 1 || points[car] <= points[car_in_place(game, place - 1)]);
        }
        game_press(game, "SPACE");
        assert_int_equal(game_byte(game, "gameState"), STATE_TITLE);
        if (round < CIRCUITS) {
            game_press(game, "1"); /* Only the wing may change between rounds. */
            game_press(game, "UP");
            game_press(game, "RIGHT");
            game_press(game, "SPACE");
            assert_int_equal(game_byte(game, "wing"), USUAL_WING + round);
        }
    }
    assert_int_equal(points[0], 27);
    assert_int_equal(game_byte(game, "round"), 0);
    game_do(game, "boot\n run 1s\n until pc==MainLoop within 10s");
    assert_int_equal(game_byte(game, "bestTitle"), NOVICE);
    pw_destroy(game);
}

static int gap_shown(struct pw_machine *game, int side)
{
    int seconds = pw_peek(game, game_address(game, "gapSeconds") + side);
    int tens = seconds / 16 > 9 ? 0 : seconds / 16;
    return (tens * 10 + seconds % 16) * 100 + pw_peek(game, game_address(game, "gapTenths") + side) * 10;
}

TEST(the_gaps_at_the_flag_are_those_of_the_results)
{
    struct pw_machine *game = enter((struct entry){QUICK_RACE, MIRAGE, CLUB, 2, USUAL_WING});
    drive(game, (struct driver){.pace = 0.8}, 2);
    int ahead = gap_shown(game, 0);
    int behind = gap_shown(game, 1);
    read_results(game);
    int position = game_byte(game, "positionBCD");
    int place = position / 16 * 10 + position % 16;
    assert_in_range(place, 2, CARS - 1);
    assert_float_equal(ahead, time_of(game, 0) - time_of(game, car_in_place(game, place - 1)), 30);
    assert_float_equal(behind, time_of(game, car_in_place(game, place + 1)) - time_of(game, 0), 30);
    pw_destroy(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_classes_are_in_order_and_the_highest_needs_a_near_perfect_lap),
        cmocka_unit_test(a_beginner_on_the_keys_beats_the_novices_from_tenth_at_16_pictures_a_second),
        cmocka_unit_test(not_steering_never_finishes_even_one_lap),
        cmocka_unit_test(least_wing_is_best_at_mirage_and_most_at_harbour),
        cmocka_unit_test(a_championship_goes_round_every_circuit_and_crowns_the_most_points),
        cmocka_unit_test(the_gaps_at_the_flag_are_those_of_the_results),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

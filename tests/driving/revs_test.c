/* Revs from a wheel, on the open firmware. The last test needs Acorn's ROMs too. */
#include "driving/seat.h"

#include <math.h>
#include <string.h>

#define ON_TRACK "word(&204)==ScreenHandler"

static struct seat *boot(const char *firmware, const char *disc)
{
    g_autofree char *path = test_corpus_path(disc);
    struct seat *seat = seat_new(firmware, path);
    assert_true(pw_load_symbols(seat->machine, SOURCE_DIR "/tests/driving/revs.sym", NULL));
    return seat;
}

static struct seat *at_first_menu(const char *disc)
{
    struct seat *seat = boot("open", disc);
    seat_do(seat, "run 2s"); /* so that the next boot presses Break */
    assert_true(pw_choose_track(seat->machine, strstr(disc, "4tracks") ? "Brands" : "Silverstone", NULL));
    pw_boot(seat->machine);
    seat_do(seat, "wait \"COMPETITION\"");
    assert_no_feedback(seat);
    return seat;
}

static struct seat *in_practice(const char *disc)
{
    struct seat *seat = at_first_menu(disc);
    seat_confirm_until(seat, ON_TRACK);
    seat_do(seat, "until ?configJoystick within 2s");
    seat_do(seat, "run 1s");
    return seat;
}

static void start_engine(struct seat *seat)
{
    seat_hold(seat, PW_BUTTON_STARTER, true);
    seat_do(seat, "until ?engineStatus within 20s");
    seat_hold(seat, PW_BUTTON_STARTER, false);
}

static struct seat *at_speed(void)
{
    struct seat *seat = in_practice("revs-acornsoft.ssd");
    start_engine(seat);
    seat->controls.throttle = 1;
    seat_do(seat, "until ?revCount>=100 within 5s");
    seat_tap(seat, PW_BUTTON_GEAR_UP);
    seat_do(seat, "until ?playerSpeedHi>=38 within 10s");
    seat->controls.throttle = 0.5F;
    return seat;
}

static void expect_gear(struct seat *seat, int gear)
{
    seat_do(seat, "run 1200ms");
    assert_int_equal(pw_get_telemetry(seat->machine).gear, gear);
}

TEST(steering_is_linear_and_pedals_share_a_channel)
{
    static const char *const discs[] = {"revs-acornsoft.ssd", "revs-superior.ssd"};
    for (size_t i = 0; i < G_N_ELEMENTS(discs); i++) {
        g_autoptr(seat_owner) seat = in_practice(discs[i]);
        assert_axes_arrive_in_proportion(seat);
    }
}

TEST(gears_go_the_way_asked_whatever_the_pedals)
{
    g_autoptr(seat_owner) seat = in_practice("revs-acornsoft.ssd");
    for (int pedal = -1; pedal <= 1; pedal++) {
        seat->controls.throttle = pedal > 0 ? 1 : 0;
        seat->controls.brake = pedal < 0 ? 1 : 0;
        seat_tap(seat, PW_BUTTON_GEAR_UP);
        expect_gear(seat, 1);
        seat_tap(seat, PW_BUTTON_GEAR_DOWN);
        expect_gear(seat, 0);
    }
    for (int field = 0; field < 6; field++) { /* three pulls within two of the game's frames */
        seat_hold(seat, PW_BUTTON_GEAR_UP, field % 2 == 0);
        seat_do(seat, "run 1f");
    }
    expect_gear(seat, 3);
    seat_do(seat, "key press TAB");
    expect_gear(seat, 2);
    seat->controls.has_shifter = true;
    seat->controls.gear = 6;
    expect_gear(seat, 5);
    seat->controls.gear = 0;
    seat_do(seat, "run 400ms");
    assert_int_equal(pw_get_telemetry(seat->machine).gear, 5); /* The lever may be only crossing the gate. */
    expect_gear(seat, 0);
    seat->controls.gear = -1;
    expect_gear(seat, -1);
}

TEST(the_keyboard_takes_over_at_a_touch)
{
    g_autoptr(seat_owner) seat = in_practice("revs-acornsoft.ssd");
    seat_do(seat, "key down L");
    seat_do(seat, "until !?configJoystick within 500ms");
    seat_do(seat, "until ?steeringHi within 500ms");
    seat_do(seat, "key up L");
    seat_do(seat, "run 300ms");
    seat->controls.throttle = 1;
    seat_do(seat, "until ?configJoystick within 500ms");
}

TEST(the_wheel_pulls_against_a_turn_until_the_front_slides)
{
    g_autoptr(seat_owner) seat = at_speed();
    assert_float_equal(seat->feedback.sine_hz, (float)seat_value(seat, "?revCount") * 59 / 60, 5);
    assert_feedback_opposes_each_turn(seat, 0.06F);
    assert_feedback_lightens_in_a_front_slide(seat);
    seat_do(seat, "key down SHIFT");
    seat_do(seat, "key down COPY");
    seat_do(seat, "until ?configPause within 1s");
    seat_do(seat, "run 1f");
    assert_no_feedback(seat);
}

/* Silverstone's 2.932 miles are 125,400 units of the game's map, and its clock is in decimal. */
TEST(the_speed_is_that_at_which_the_car_crosses_the_map)
{
    static const char clock[] = "(?lapSeconds>>4)*1000 + (?lapSeconds&15)*100 + (?lapTenths>>4)*10 + (?lapTenths&15)";
    static const char east[] = "s16(?xPlayerCoordTop<<8|?xPlayerCoordHi)",
                      north[] = "s16(?zPlayerCoordTop<<8|?zPlayerCoordHi)";
    enum { FRAMES = 15 };
    g_autoptr(seat_owner) seat = at_speed();
    seat_do(seat, "until pc==ProcessTime");
    double began = (double)seat_value(seat, clock), x = (double)seat_value(seat, east),
           z = (double)seat_value(seat, north), shown = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        seat_do(seat, "run 1f");
        seat_do(seat, "until pc==ProcessTime");
        shown += pw_get_telemetry(seat->machine).speed_mph / FRAMES;
    }
    double miles = hypot((double)seat_value(seat, east) - x, (double)seat_value(seat, north) - z) * 2.932 / 125400;
    double hours = ((double)seat_value(seat, clock) - began) / 100 / 3600;
    assert_float_equal(shown, miles / hours, shown / 20);
}

TEST(the_wheel_goes_light_in_the_air)
{
    g_autoptr(seat_owner) seat = at_speed();
    seat->controls.steering = -0.06F;
    seat_do(seat, "run 500ms");
    seat_do(seat, "until pc==ProcessTime");
    float on_the_ground = seat->feedback.force;
    seat_do(seat, "poke heightAboveTrack 20");
    seat_do(seat, "run 80ms");
    assert_true(on_the_ground > 0.1F && seat->feedback.force < on_the_ground / 2);
}

TEST(grass_rumbles_and_the_fence_jolts)
{
    g_autoptr(seat_owner) seat = at_speed();
    seat->controls.steering = 0.08F;
    assert_grass_rumbles_and_a_crash_jolts(seat, "?crashedIntoFence");
}

TEST(the_pits_and_the_first_menu_are_in_reach)
{
    g_autoptr(seat_owner) seat = in_practice("revs-acornsoft.ssd");
    seat_tap(seat, PW_BUTTON_OPTION);
    seat_do(seat, "wait \"rear\" within 2s");
    assert_no_feedback(seat);
    seat_confirm_until(seat, ON_TRACK);
    seat_hold(seat, PW_BUTTON_BACK, true);
    seat_do(seat, "wait \"COMPETITION\" within 5s");
}

TEST(a_wheel_enters_a_race_with_its_own_wings)
{
    g_autoptr(seat_owner) seat = at_first_menu("revs-plus.ssd");
    seat_tap(seat, PW_BUTTON_DOWN);
    seat_tap(seat, PW_BUTTON_CONFIRM);
    seat_do(seat, "wait \"Professional\" within 1s");
    seat_tap(seat, PW_BUTTON_UP);
    for (int i = 0; i < 4; i++) /* Space; the duration and Space; the name */
        seat_tap(seat, PW_BUTTON_CONFIRM);
    seat_do(seat, "wait \"rear\" within 2s");
    seat_tap(seat, PW_BUTTON_UP);
    seat_tap(seat, PW_BUTTON_GEAR_UP);
    assert_contains(pw_get_hint(seat->machine), "22");
    seat_tap(seat, PW_BUTTON_CONFIRM);
    seat_tap(seat, PW_BUTTON_DOWN);
    seat_confirm_until(seat, ON_TRACK);
    seat_do(seat, "assert ?raceClass==2 && ?rearWingSetting==22 && ?frontWingSetting==19");

    seat_hold(seat, PW_BUTTON_BACK, true);
    seat_do(seat, "run 3s");
    seat_hold(seat, PW_BUTTON_BACK, false);
    assert_no_feedback(seat);
    seat_do(seat, "wait \"START RACE\" within 200s");
    seat_tap(seat, PW_BUTTON_DOWN);
    seat_tap(seat, PW_BUTTON_CONFIRM);
    seat_confirm_until(seat, ON_TRACK);
    seat_do(seat, "assert ?raceStarted>=&80");
}

TEST(a_wheel_gets_through_each_basic_loader)
{
    static const struct {
        const char *disc;
        unsigned downs, segments;
    } loaders[] = {{"revs-acornsoft.ssd", 0, 1024},
                   {"revs-4tracks.ssd", 2, 819},
                   {"revs-superior.ssd", 4, 1024},
                   {"revs-plus.ssd", 2, 982}};
    struct pw_machine *acorn = pw_create(NULL, "acorn", NULL, NULL);
    pw_destroy(acorn);
    if (!acorn)
        skip();
    for (size_t i = 0; i < G_N_ELEMENTS(loaders); i++) {
        g_autoptr(seat_owner) seat = boot("acorn", loaders[i].disc);
        if (loaders[i].downs > 0)
            seat_do(seat, "wait \"SNETTERTON\"");
        for (unsigned down = 0; down < loaders[i].downs; down++)
            seat_tap(seat, PW_BUTTON_DOWN);
        seat_confirm_until(seat, ON_TRACK);
        assert_int_equal(seat_value(seat, "word(trackLength)"), loaders[i].segments);
        expect_gear(seat, 0); /* whatever BASIC left in gearNumber */
    }
}

int main(void)
{
    g_autofree char *disc = test_corpus_path("revs-acornsoft.ssd");
    if (!disc)
        return TEST_SKIPPED;
    seat_use_config_folder(SOURCE_DIR "/tests/driving");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steering_is_linear_and_pedals_share_a_channel),
        cmocka_unit_test(gears_go_the_way_asked_whatever_the_pedals),
        cmocka_unit_test(the_keyboard_takes_over_at_a_touch),
        cmocka_unit_test(the_wheel_pulls_against_a_turn_until_the_front_slides),
        cmocka_unit_test(the_speed_is_that_at_which_the_car_crosses_the_map),
        cmocka_unit_test(the_wheel_goes_light_in_the_air),
        cmocka_unit_test(grass_rumbles_and_the_fence_jolts),
        cmocka_unit_test(the_pits_and_the_first_menu_are_in_reach),
        cmocka_unit_test(a_wheel_enters_a_race_with_its_own_wings),
        cmocka_unit_test(a_wheel_gets_through_each_basic_loader),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "driving/seat.h"

static struct seat *on_the_grid(void)
{
    struct seat *seat = seat_new("open", NULL);
    seat_do(seat, "until pc==MainLoop");
    assert_no_feedback(seat);
    assert_false(pw_get_telemetry(seat->machine).valid);
    seat_confirm_until(seat, "?gameState");
    assert_true(seat_value(seat, "?joystickMode && !?demoMode"));
    return seat;
}

static struct seat *at_speed(void)
{
    struct seat *seat = on_the_grid();
    seat_do(seat, "until ?gameState==2");
    seat->controls.throttle = 0.7F;
    seat_do(seat, "until ?speed>=45 within 10s");
    seat->controls.throttle = 0.3F;
    return seat;
}

TEST(it_is_known_and_its_profile_has_no_bad_line)
{
    g_autoptr(seat_owner) seat = seat_new("open", NULL);
    struct pw_game game = pw_get_game(seat->machine);
    assert_string_equal(game.title, "Slipstream");
    assert_contains(game.help, "L/;\tsteer left/right\n");
    assert_int_equal(game.layout, PW_LAYOUT_POSITIONAL);
    assert_string_equal(seat->notices->str, "");
}

TEST(steering_and_pedals_arrive_in_proportion)
{
    g_autoptr(seat_owner) seat = on_the_grid();
    assert_axes_arrive_in_proportion(seat);
}

TEST(paddles_and_a_lever_change_gear)
{
    g_autoptr(seat_owner) seat = on_the_grid();
    int gear = pw_get_telemetry(seat->machine).gear;
    seat_tap(seat, PW_BUTTON_GEAR_UP);
    assert_int_equal(pw_get_telemetry(seat->machine).gear, gear + 1);
    seat_tap(seat, PW_BUTTON_GEAR_DOWN);
    assert_int_equal(pw_get_telemetry(seat->machine).gear, gear);
    seat->controls.has_shifter = true;
    for (seat->controls.gear = 4; seat->controls.gear >= -1; seat->controls.gear -= 5) {
        seat_do(seat, "run 1500ms");
        assert_int_equal(pw_get_telemetry(seat->machine).gear, seat->controls.gear);
    }
}

TEST(the_keyboard_takes_over_at_a_touch_and_so_does_the_wheel)
{
    g_autoptr(seat_owner) seat = on_the_grid();
    seat_do(seat, "key press L");
    seat_do(seat, "until !?joystickMode within 500ms");
    seat->controls.steering = 0.05F;
    seat_do(seat, "run 500ms");
    assert_false(seat_value(seat, "?joystickMode"));
    seat->controls.steering = 0.3F;
    seat_do(seat, "until ?joystickMode within 500ms");
    seat->controls = (struct pw_controls){0};
    seat_do(seat, "until !?joystickMode within 500ms");
}

TEST(the_wheel_pulls_against_a_turn_until_the_front_slides)
{
    g_autoptr(seat_owner) seat = at_speed();
    assert_feedback_opposes_each_turn(seat, 0.12F);
    assert_feedback_lightens_in_a_front_slide(seat);
}

TEST(grass_rumbles_and_the_barrier_jolts)
{
    g_autoptr(seat_owner) seat = at_speed();
    seat->controls.steering = 0.15F;
    seat->controls.throttle = 0.7F;
    assert_grass_rumbles_and_a_crash_jolts(seat, "?crashed");
}

TEST(the_sine_follows_the_engine_and_stops_on_pause)
{
    g_autoptr(seat_owner) seat = on_the_grid();
    float idle_level = seat->feedback.sine_level;
    assert_float_equal(seat->feedback.sine_hz, (float)seat_value(seat, "?revCount") * 50 / 60, 2);
    seat->controls.throttle = 1;
    seat_do(seat, "run 1s");
    assert_true(idle_level > 0 && seat->feedback.sine_level > 2 * idle_level);
    seat_do(seat, "key down SHIFT");
    seat_do(seat, "key press COPY");
    seat_do(seat, "key up SHIFT");
    assert_no_feedback(seat);
    seat_tap(seat, PW_BUTTON_CONFIRM);
    assert_true(seat->feedback.sine_level > 0);
}

TEST(idle_devices_and_probes_leave_the_machine_alone)
{
    g_autoptr(seat_owner) watched = seat_new("open", NULL);
    g_autoptr(seat_owner) alone = seat_new("open", NULL);
    pw_set_field_hook(alone->machine, NULL, NULL);
    seat_do(watched, "run 22s");
    seat_do(alone, "run 22s");
    assert_true(pw_get_telemetry(watched->machine).speed_mph > 0);
    struct pw_feedback feedback = pw_get_feedback(watched->machine);
    assert_true(feedback.unattended && feedback.sine_hz > 0);
    assert_int_equal(pw_hash(watched->machine), pw_hash(alone->machine));
}

TEST(the_game_is_known_again_after_a_restore_and_not_once_ejected)
{
    g_autoptr(seat_owner) seat = on_the_grid();
    size_t size;
    g_autofree uint8_t *state = pw_save(seat->machine, &size);
    seat_do(seat, "eject");
    seat_do(seat, "run 200ms");
    assert_null(pw_get_game(seat->machine).title);
    assert_no_feedback(seat);
    assert_true(pw_restore(seat->machine, state, size, NULL));
    pw_start_timing(seat->machine);
    assert_string_equal(pw_get_timing(seat->machine).track, "Highmoor");
    seat_do(seat, "run 200ms");
    assert_true(seat->feedback.sine_level > 0);
    seat_do(seat, "rewind 150ms");
    assert_true(pw_get_feedback(seat->machine).sine_level == 0);
}

static void hold_a_paddle_and_turn(struct seat *seat, bool does)
{
    seat_hold(seat, PW_BUTTON_GEAR_UP, does);
    seat->controls.steering = does ? 1 : 0;
    seat_do(seat, "run 200ms");
    assert_int_equal(pw_key_is_down(seat->machine, pw_key_by_name("Q")), does);
}

TEST(what_the_controls_held_in_a_restored_state_is_let_go)
{
    g_autoptr(seat_owner) seat = at_speed();
    hold_a_paddle_and_turn(seat, true);
    size_t size;
    g_autofree uint8_t *state = pw_save(seat->machine, &size);
    hold_a_paddle_and_turn(seat, false);
    assert_true(pw_restore(seat->machine, state, size, NULL));
    seat_do(seat, "key down TAB");
    hold_a_paddle_and_turn(seat, false);
    assert_true(seat_value(seat, "abs(s16(word(steering))) < 1000"));
    assert_true(pw_key_is_down(seat->machine, pw_key_by_name("TAB")));
}

TEST(a_rewind_is_replayed_until_new_input_and_then_nothing_sticks)
{
    g_autoptr(seat_owner) seat = at_speed();
    hold_a_paddle_and_turn(seat, true);
    hold_a_paddle_and_turn(seat, false);
    seat_do(seat, "rewind 350ms");
    seat_do(seat, "run 60ms");
    assert_true(pw_key_is_down(seat->machine, pw_key_by_name("Q")));
    seat_do(seat, "key down Z");
    hold_a_paddle_and_turn(seat, false);
    assert_true(seat_value(seat, "abs(s16(word(steering))) < 1000"));
}

TEST(the_direction_pad_works_the_garage)
{
    g_autoptr(seat_owner) seat = seat_new("open", NULL);
    seat_do(seat, "until pc==MainLoop");
    const enum pw_button buttons[] = {PW_BUTTON_DOWN, PW_BUTTON_RIGHT, PW_BUTTON_UP, PW_BUTTON_LEFT};
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++) {
        seat_tap(seat, buttons[i]);
        seat_do(seat, "run 500ms");
    }
    seat_confirm_until(seat, "?gameState");
    assert_true(seat_value(seat, "?session==2 && ?wing==2"));
}

TEST(a_state_of_the_first_edition_is_still_driven)
{
    g_autoptr(seat_owner) seat = seat_new("open", NULL);
    assert_true(pw_restore_file(seat->machine, SOURCE_DIR "/tests/slipstream/first-edition.state", NULL));
    assert_string_equal(pw_get_game(seat->machine).title, "Slipstream");
    seat->controls.device = PW_DEVICE_PAD;
    seat->controls.throttle = 0.7F;
    seat_do(seat, "run 2s");
    assert_in_range(pw_get_telemetry(seat->machine).speed_mph, 15, 50);
    assert_true(seat->feedback.sine_level > 0);
    assert_axes_arrive_in_proportion(seat);
    assert_string_equal(seat->notices->str, "");
}

int main(void)
{
    seat_use_config_folder(SOURCE_DIR "/tests/driving");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_known_and_its_profile_has_no_bad_line),
        cmocka_unit_test(steering_and_pedals_arrive_in_proportion),
        cmocka_unit_test(paddles_and_a_lever_change_gear),
        cmocka_unit_test(the_keyboard_takes_over_at_a_touch_and_so_does_the_wheel),
        cmocka_unit_test(the_wheel_pulls_against_a_turn_until_the_front_slides),
        cmocka_unit_test(grass_rumbles_and_the_barrier_jolts),
        cmocka_unit_test(the_sine_follows_the_engine_and_stops_on_pause),
        cmocka_unit_test(idle_devices_and_probes_leave_the_machine_alone),
        cmocka_unit_test(the_game_is_known_again_after_a_restore_and_not_once_ejected),
        cmocka_unit_test(what_the_controls_held_in_a_restored_state_is_let_go),
        cmocka_unit_test(a_rewind_is_replayed_until_new_input_and_then_nothing_sticks),
        cmocka_unit_test(the_direction_pad_works_the_garage),
        cmocka_unit_test(a_state_of_the_first_edition_is_still_driven),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

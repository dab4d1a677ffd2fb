#include "api/handle.h"
#include "sdl/gadgets.h"
#include "sdl/rig.h"

enum { EVERY_FEATURE = SDL_HAPTIC_CONSTANT | SDL_HAPTIC_SINE | SDL_HAPTIC_GAIN | SDL_HAPTIC_AUTOCENTER };

static int start(G_GNUC_UNUSED void **state)
{
    rig_start(pw_create("b", "open", NULL, NULL));
    return 0;
}

static struct pw_controls controls(void)
{
    return devices_controls(&rig.window->devices);
}

/* The top byte, as the converter gives it to a program. */
static int converted(unsigned channel)
{
    assert_true(pw_command(rig.machine, "poke &2000 &78 &4C &01 &20", NULL));
    pw_set_register(rig.machine, PW_PC, 0x2000);
    rig_wait(1);
    pw_poke(rig.machine, 0xfec0, (uint8_t)channel);
    rig_wait(1);
    return pw_peek(rig.machine, 0xfec1);
}

static bool is_firing(void)
{
    return !(pw_peek(rig.machine, 0xfe40) & 0x10);
}

static void sweep(SDL_Joystick *joystick, int axis, Sint16 to, Sint16 back_to)
{
    move_axis(joystick, axis, (Sint16)((to + back_to) / 2));
    move_axis(joystick, axis, to);
    move_axis(joystick, axis, back_to);
}

TEST(with_no_profile_a_pad_is_a_joystick_whose_left_and_up_are_high)
{
    SDL_Joystick *pad = plug_pad();
    move_axis(pad, SDL_CONTROLLER_AXIS_LEFTX, INT16_MIN);
    move_axis(pad, SDL_CONTROLLER_AXIS_LEFTY, INT16_MAX);
    move_axis(pad, SDL_CONTROLLER_AXIS_RIGHTX, 3000);
    set_button(pad, SDL_CONTROLLER_BUTTON_A, true);
    assert_int_equal(converted(0), 0xff);
    assert_int_equal(converted(1), 0);
    assert_int_equal(converted(2), 0x80);
    assert_true(is_firing());
    assert_true(controls().throttle == 0); /* the triggers are at -32768 */

    rig_window_event(SDL_WINDOWEVENT_FOCUS_LOST);
    assert_int_equal(converted(0), 0x80);
    assert_false(is_firing());
    rig_window_event(SDL_WINDOWEVENT_FOCUS_GAINED);
    assert_int_equal(converted(0), 0xff);
    unplug(pad);
    assert_int_equal(converted(0), 0x80);
    assert_int_equal(controls().device, PW_DEVICE_NONE);
}

TEST(the_mouse_is_a_joystick_once_asked_to_be)
{
    SDL_Event top_left = {.motion = {.type = SDL_MOUSEMOTION}};
    SDL_PushEvent(&top_left);
    assert_int_equal(converted(0), 0x80);
    rig_press(SDL_SCANCODE_J, KMOD_LALT);
    SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT}});
    assert_int_equal(converted(0), 0xff);
    assert_int_equal(converted(1), 0xff);
    assert_true(is_firing());
}

TEST(idle_devices_and_the_focus_leave_a_replay_alone)
{
    struct pw_machine *recorded = pw_create("b", "open", NULL, NULL);
    history_start_recording(recorded->emulator->history);
    pw_run(recorded, PW_CYCLES_PER_SECOND);
    pw_set_key(recorded, pw_key_by_name("Q"), true);
    pw_run(recorded, PW_CYCLES_PER_SECOND);
    AUTO_BUFFER recording = {0};
    assert_true(history_take_recording(recorded->emulator->history, &recording, NULL));
    pw_destroy(recorded);
    uint64_t end;
    assert_true(history_replay(rig.machine->emulator->history, recording.data, recording.size, &end, NULL));

    move_axis(plug_pad(), SDL_CONTROLLER_AXIS_LEFTX, 6000);
    move_axis(plug_wheel(0), WHEEL_AXIS, -900);
    rig_window_event(SDL_WINDOWEVENT_FOCUS_LOST);
    rig_press(SDL_SCANCODE_H, KMOD_LALT);
    rig_press(SDL_SCANCODE_ESCAPE, KMOD_NONE);
    rig_key(SDL_SCANCODE_R, KMOD_LALT, true);
    rig_wait(2);
    rig_key(SDL_SCANCODE_R, KMOD_LALT, false);
    rig_wait(70);
    assert_string_equal(rig_keys_down(), "Q ");
}

TEST(a_wheel_and_separate_pedals_work_together_as_they_are)
{
    SDL_Joystick *wheel = plug_wheel(0), *pedals = plug_other("Pedals", 2, INT16_MIN);
    sweep(pedals, 0, INT16_MAX, INT16_MIN); /* which has the window ask */
    sweep(pedals, 0, INT16_MAX, INT16_MIN);
    rig_press(SDL_SCANCODE_RETURN, KMOD_NONE); /* The brake stays the wheel's. */
    move_axis(wheel, WHEEL_AXIS, INT16_MAX / 4);
    move_axis(pedals, 0, INT16_MAX);
    move_axis(wheel, BRAKE_AXIS, 0);
    SDL_JoystickSetVirtualHat(wheel, 0, SDL_HAT_LEFT);
    set_button(wheel, WHEEL_GEAR_UP, true);
    assert_int_equal(controls().device, PW_DEVICE_WHEEL);
    assert_float_equal(controls().steering, 0.25, 0.001);
    assert_float_equal(controls().throttle, 1, 0.001);
    assert_float_equal(controls().brake, 0.5, 0.02);
    assert_int_equal(controls().buttons, 1 << PW_BUTTON_GEAR_UP | 1 << PW_BUTTON_LEFT);
}

TEST(a_wheel_that_reads_as_all_zeros_until_it_first_reports_is_still_a_wheel)
{
    SDL_Joystick *wheel = plug_other("Late wheel", 3, INT16_MIN);
    SDL_JoystickSetVirtualAxis(wheel, THROTTLE_AXIS, INT16_MAX);
    SDL_JoystickSetVirtualAxis(wheel, BRAKE_AXIS, INT16_MAX);
    report_late(wheel, 100);
    assert_int_equal(controls().device, PW_DEVICE_NONE);
    move_axis(wheel, WHEEL_AXIS, INT16_MAX / 2);
    sweep(wheel, THROTTLE_AXIS, INT16_MIN, INT16_MAX);
    sweep(wheel, BRAKE_AXIS, INT16_MIN, INT16_MAX);
    move_axis(wheel, THROTTLE_AXIS, INT16_MIN);
    assert_float_equal(controls().steering, 0.5, 0.001);
    assert_true(controls().throttle == 1 && controls().brake == 0);
}

TEST(a_new_wheels_pedals_are_asked_for_in_whatever_order_it_has_them)
{
    static const int orders[][3] = {{1, 2, 3}, {3, 2, 1}, {2, 1, 3}}; /* of the clutch, the throttle and the brake */
    for (size_t i = 0; i < G_N_ELEMENTS(orders); i++) {
        int clutch = orders[i][0], throttle = orders[i][1], brake = orders[i][2];
        SDL_Joystick *wheel = plug_new_wheel();
        assert_null(menu_page(rig.window));
        sweep(wheel, clutch, INT16_MIN, INT16_MAX);
        assert_ptr_equal(menu_page(rig.window), &calibration_page);
        sweep(wheel, WHEEL_AXIS, 30000, 0);
        sweep(wheel, throttle, INT16_MIN, INT16_MAX);
        sweep(wheel, brake, INT16_MIN, INT16_MAX);
        assert_null(menu_page(rig.window));
        unplug(wheel);

        wheel = plug_new_wheel();
        move_axis(wheel, clutch, INT16_MIN);
        move_axis(wheel, brake, INT16_MIN);
        assert_true(controls().throttle == 0 && controls().brake == 1);
        move_axis(wheel, throttle, INT16_MIN);
        assert_true(controls().throttle == 1 && !menu_page(rig.window));
        unplug(wheel);
        g_tree_remove_all(rig.window->settings->mappings);
    }
}

TEST(the_mouse_changes_gear_and_is_captured_only_while_it_steers)
{
    rig_press(SDL_SCANCODE_J, KMOD_LALT);
    SDL_PushEvent(&(SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = 2}});
    int presses = 0;
    for (unsigned field = 0, before = 0; field < 40; field++, before = controls().buttons) {
        rig_wait(1);
        presses += controls().buttons == 1 << PW_BUTTON_GEAR_UP && !before;
    }
    assert_int_equal(presses, 2);
    assert_true(rig.window->has_pointer);
    SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT}});
    SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_RIGHT}});
    rig_wait(2);
    assert_true(menu_page(rig.window) && !rig.window->has_pointer);
}

TEST(a_pad_alone_can_give_a_button_a_key)
{
    SDL_Joystick *pad = plug_pad();
    click(pad, SDL_CONTROLLER_BUTTON_START);
    while (menu_page(rig.window) != &controllers_page)
        click(pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER);
    pad_choose(pad, "Pad buttons as keys");
    pad_choose(pad, "A, or confirm");
    pad_choose(pad, "Z");
    click(pad, SDL_CONTROLLER_BUTTON_START);
    set_button(pad, SDL_CONTROLLER_BUTTON_A, true);
    assert_string_equal(rig_keys_down(), "Z ");
    assert_false(is_firing());
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(rig.window->settings->path, &text, NULL, NULL));
    assert_contains(text, "[keys no-disc]\nZ = pad confirm\n");
}

TEST(calibration_finds_axes_ranges_and_buttons_across_three_devices_and_keeps_them)
{
    SDL_Joystick *wheel = plug_wheel(0), *pedals = plug_other("Pedals", 3, 30000), *lever = plug_other("Lever", 0, 0);
    set_button(wheel, 14, true); /* a switch that is always on */
    rig.window->devices.list[1].was_asked = true;
    menu_open(rig.window, &controllers_page);
    click(wheel, WHEEL_CONFIRM);
    click(wheel, 7);
    sweep(wheel, WHEEL_AXIS, 8000, 0); /* a wheel whose left is positive */
    sweep(wheel, WHEEL_AXIS, -2500, 0);
    sweep(wheel, WHEEL_AXIS, -8000, 0);
    sweep(wheel, WHEEL_AXIS, 20000, 0);
    sweep(pedals, 2, -30000, 30000);
    sweep(pedals, 0, 0, 30000);
    const int buttons[] = {10, 1, 0, 10, 10, 10, 10, 10};
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++)
        click(wheel, buttons[i]);
    for (int gate = 0; gate < 7; gate++)
        click(lever, gate);
    assert_ptr_equal(menu_page(rig.window), &controllers_page);
    rig_press(SDL_SCANCODE_ESCAPE, KMOD_NONE);

    unplug(pedals);
    pedals = plug_other("Pedals", 3, 30000);
    move_axis(wheel, WHEEL_AXIS, -4000);
    move_axis(pedals, 2, -30000);
    move_axis(pedals, 0, 15000);
    set_button(wheel, 1, true);
    set_button(lever, 2, true);
    assert_float_equal(controls().steering, 0.5, 0.001);
    assert_float_equal(controls().throttle, 1, 0.001);
    assert_float_equal(controls().brake, 0.5, 0.02);
    assert_int_equal(controls().buttons, 1 << PW_BUTTON_GEAR_UP);
    assert_true(controls().has_shifter);
    assert_int_equal(controls().gear, 3);

    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(rig.window->settings->path, &text, NULL, NULL));
    assert_contains(text, "throttle = axis 2 from 30000 to -30000\nbrake = axis 0 from 30000 to 0\n");
    assert_contains(text, "reverse = button 6\n");
}

/* For as long as the force takes to fade in. */
static void feel(struct pw_feedback feedback)
{
    for (int field = 0; field < 20; field++)
        devices_play(&rig.window->devices, feedback);
}

TEST(force_starts_low_fades_in_and_can_be_raised_and_inverted)
{
    SDL_Joystick *wheel = plug_wheel(EVERY_FEATURE);
    assert_int_equal(motor.gain, 100);
    assert_int_equal(motor.autocentre, 0);
    feel((struct pw_feedback){.force = 1});
    assert_int_equal(motor_torque(), 0); /* nobody has touched it yet */

    move_axis(wheel, WHEEL_AXIS, 5000);
    devices_play(&rig.window->devices, (struct pw_feedback){.force = 1});
    assert_in_range(motor_torque(), 1, INT16_MAX / 20);
    feel((struct pw_feedback){.force = 1});
    assert_int_equal(motor_torque(), INT16_MAX / 4);
    rig.window->settings->values[OPTION_FORCE_GAIN] = 100;
    rig.window->settings->values[OPTION_FORCE_INVERT] = true;
    feel((struct pw_feedback){.force = 7});
    assert_int_equal(motor_torque(), -INT16_MAX);
}

TEST(shaking_is_in_the_constant_force_and_pulls_neither_way)
{
    enum { FIELDS = 200 };
    static const struct pw_feedback cases[] = {{.rumble = 1},
                                               {.sine_hz = 25, .sine_level = 1},
                                               {.sine_hz = 200, .sine_level = 1},
                                               {.force = 0.9F, .sine_hz = 50, .sine_level = 1, .rumble = 1}};
    move_axis(plug_wheel(EVERY_FEATURE), WHEEL_AXIS, 5000);
    rig.window->settings->values[OPTION_FORCE_GAIN] = 100;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        int sum = 0, least = INT16_MAX, most = INT16_MIN;
        feel(cases[i]);
        for (int field = 0; field < FIELDS; field++) {
            devices_play(&rig.window->devices, cases[i]);
            sum += motor_torque();
            least = MIN(least, motor_torque());
            most = MAX(most, motor_torque());
        }
        assert_float_equal((float)sum / FIELDS / INT16_MAX, cases[i].force, 0.005);
        assert_true(most - least > INT16_MAX / 10);
    }
}

TEST(a_hang_holds_no_torque_past_30_ms)
{
    move_axis(plug_wheel(EVERY_FEATURE), WHEEL_AXIS, 5000);
    feel((struct pw_feedback){.force = 1, .sine_hz = 100, .sine_level = 1, .rumble = 1});
    int64_t then_us = rig.now_us;
    rig.now_us = then_us + FIELD_US;
    assert_true(motor_torque());
    rig.now_us = then_us + 30000;
    assert_false(motor_torque());
}

TEST(a_wheel_is_asked_only_for_what_it_has_and_is_let_go_when_unplugged)
{
    SDL_Joystick *wheel = plug_wheel(SDL_HAPTIC_CONSTANT);
    move_axis(wheel, WHEEL_AXIS, 5000);
    feel((struct pw_feedback){.force = -1, .sine_hz = 100, .sine_level = 1, .rumble = 0.5F});
    assert_true(motor_torque() < 0);
    assert_int_equal(motor.effect_count, 1);
    unplug(wheel);
    assert_false(motor.is_open);
}

TEST(a_pad_rumbles_instead)
{
    click(plug_pad(), SDL_CONTROLLER_BUTTON_A);
    feel((struct pw_feedback){.force = 1, .rumble = 1});
    assert_int_equal(motor.pad_low, UINT16_MAX * 60 / 100);
    assert_int_equal(motor.pad_high, 0);
    rig_wait(1);
    assert_int_equal(motor.pad_low, 0);
}

#define DEVICE_TEST(name) cmocka_unit_test_setup_teardown(name, start, rig_stop)

int main(void)
{
    rig_prepare();
    const struct CMUnitTest tests[] = {
        DEVICE_TEST(with_no_profile_a_pad_is_a_joystick_whose_left_and_up_are_high),
        DEVICE_TEST(the_mouse_is_a_joystick_once_asked_to_be),
        DEVICE_TEST(idle_devices_and_the_focus_leave_a_replay_alone),
        DEVICE_TEST(a_wheel_and_separate_pedals_work_together_as_they_are),
        DEVICE_TEST(a_wheel_that_reads_as_all_zeros_until_it_first_reports_is_still_a_wheel),
        DEVICE_TEST(a_new_wheels_pedals_are_asked_for_in_whatever_order_it_has_them),
        DEVICE_TEST(the_mouse_changes_gear_and_is_captured_only_while_it_steers),
        DEVICE_TEST(a_pad_alone_can_give_a_button_a_key),
        DEVICE_TEST(calibration_finds_axes_ranges_and_buttons_across_three_devices_and_keeps_them),
        DEVICE_TEST(force_starts_low_fades_in_and_can_be_raised_and_inverted),
        DEVICE_TEST(shaking_is_in_the_constant_force_and_pulls_neither_way),
        DEVICE_TEST(a_hang_holds_no_torque_past_30_ms),
        DEVICE_TEST(a_wheel_is_asked_only_for_what_it_has_and_is_let_go_when_unplugged),
        DEVICE_TEST(a_pad_rumbles_instead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

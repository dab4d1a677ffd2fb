#include "sdl/driver.h"

static void boot(void)
{
    struct pw_machine *machine = pw_create("b", "open", NULL, NULL);
    assert_true(pw_insert_bundled_game(machine, NULL));
    pw_boot(machine);
    rig_start(machine);
}

static struct driver start_race(bool wheel)
{
    boot();
    struct driver driver = driver_with(wheel);
    driver_go_to_track(&driver);
    assert_int_equal(rig_value("?demoMode"), 0);
    if (pw_get_telemetry(rig.machine).gear == 0)
        click(driver.joystick, driver.gear_up);
    return driver;
}

TEST(a_wheel_drives_slipstream_from_its_title_to_the_track)
{
    struct driver driver = start_race(true);
    driver_show_control(&driver);
}

TEST(a_pad_drives_slipstream_from_its_title_to_the_track)
{
    struct driver driver = start_race(false);
    driver_show_control(&driver);
}

/* Within a field, which is before the last effect would have run out by itself. */
static void assert_force_stops(void)
{
    assert_true(motor_torque());
    rig_wait(1);
    assert_int_equal(motor_torque(), 0);
    rig_wait(3);
    assert_int_equal(motor_torque(), 0);
}

TEST(force_stops_whenever_the_player_is_not_driving)
{
    struct driver driver = start_race(true);
    driver_reach_speed(&driver, 20);
    driver_steer(&driver, 0.05F);
    const struct {
        SDL_Scancode key;
        bool is_held;
    } interruptions[] = {{SDL_SCANCODE_PAUSE, false},
                         {SDL_SCANCODE_APPLICATION, false},
                         {SDL_SCANCODE_PAGEDOWN, true},
                         {SDL_SCANCODE_PAGEUP, true}};
    for (size_t i = 0; i < G_N_ELEMENTS(interruptions); i++) {
        rig_key(interruptions[i].key, KMOD_NONE, true);
        assert_force_stops();
        rig_key(interruptions[i].key, KMOD_NONE, !interruptions[i].is_held);
        rig_wait(25);
    }
    rig_window_event(SDL_WINDOWEVENT_FOCUS_LOST);
    assert_force_stops();
    rig_window_event(SDL_WINDOWEVENT_FOCUS_GAINED);
    rig_wait(25);
    rig.stopped = true; /* as at a breakpoint */
    rig_wait(1);
    assert_int_equal(motor_torque(), 0);
    rig.stopped = false;
    rig_wait(25);
    assert_true(motor_torque()); /* The stand-in checks that it has stopped when the window closes. */
}

TEST(the_demonstration_moves_no_wheel)
{
    boot();
    struct driver driver = driver_with(true);
    driver_steer(&driver, 0.5F);
    for (int seconds = 0; seconds < 30 && pw_get_feedback(rig.machine).sine_level == 0; seconds++)
        rig_wait(50);
    assert_true(pw_get_feedback(rig.machine).sine_level > 0 && rig_value("?demoMode"));
    assert_int_equal(devices_controls(&rig.window->devices).device, PW_DEVICE_WHEEL);
    assert_false(motor_torque());
}

int main(void)
{
    rig_prepare();
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_wheel_drives_slipstream_from_its_title_to_the_track),
        RIG_TEST(a_pad_drives_slipstream_from_its_title_to_the_track),
        RIG_TEST(force_stops_whenever_the_player_is_not_driving),
        RIG_TEST(the_demonstration_moves_no_wheel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

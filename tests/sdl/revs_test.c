#include "sdl/driver.h"

#include <glib/gstdio.h>

static char *disc;

static void drive(bool wheel)
{
    struct pw_machine *machine = pw_create("b", "open", NULL, NULL);
    assert_true(pw_insert(machine, 0, disc, NULL));
    pw_boot(machine);
    rig_start(machine);
    struct driver driver = driver_with(wheel);
    driver_go_to_track(&driver);
    set_button(driver.joystick, driver.starter, true);
    rig_wait_until("?&61 == 255", 20); /* engineStatus */
    set_button(driver.joystick, driver.starter, false);
    driver_press_pedals(&driver, true, false);
    rig_wait(75);
    click(driver.joystick, driver.gear_up);
    driver_show_control(&driver);
}

TEST(a_wheel_drives_revs_from_its_loader_to_the_track)
{
    drive(true);
}

TEST(a_pad_drives_revs_from_its_loader_to_the_track)
{
    drive(false);
}

static SDL_Joystick *pad;

static void choose(const char *label)
{
    if (pad)
        pad_choose(pad, label);
    else
        rig_choose(label);
}

static void press_either(SDL_Scancode key, int button)
{
    for (int down = 1; down >= 0; down--) {
        if (pad)
            SDL_JoystickSetVirtualButton(pad, button, (Uint8)down);
        else
            rig_key(key, KMOD_NONE, down);
        rig_wait(10);
    }
}

static void start_program(bool by_pad)
{
    rig_launch((struct window_options){0});
    pad = by_pad ? plug_pad() : NULL;
}

static void open_drive_quit_and_resume(bool by_pad)
{
    g_autofree char *plus = test_corpus_path("revs-plus.ssd"), *folder = rig_path("games"),
                    *copy = rig_path("games/Revs+.ssd");
    g_autoptr(GBytes) bytes = file_read(plus, MEGABYTES(1), NULL);
    assert_true(g_mkdir_with_parents(folder, 0700) == 0 &&
                file_replace(copy, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL));
    assert_int_equal(g_chdir(folder), 0);
    start_program(by_pad);
    press_either(SDL_SCANCODE_APPLICATION, SDL_CONTROLLER_BUTTON_START);
    choose("Open a game");
    choose("Browse");
    choose("list");
    for (int track = 0; track < 4; track++)
        choose("Track");
    choose("Start");
    for (int presses = 0; presses < 200 && !pw_get_telemetry(rig.machine).valid; presses++) {
        press_either(presses % 2 ? SDL_SCANCODE_SPACE : SDL_SCANCODE_1, SDL_CONTROLLER_BUTTON_A);
        press_either(SDL_SCANCODE_RETURN, SDL_CONTROLLER_BUTTON_LEFTSTICK);
    }
    rig_key(SDL_SCANCODE_UP, KMOD_NONE, !by_pad);
    if (by_pad)
        move_axis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, INT16_MAX);
    for (int presses = 0; presses < 500 && rig_value("?&61") != 255; presses++) /* engineStatus */
        press_either(SDL_SCANCODE_T, SDL_CONTROLLER_BUTTON_X);
    rig_wait(75);
    for (int presses = 0; presses < 50 && pw_get_telemetry(rig.machine).gear < 1; presses++)
        press_either(SDL_SCANCODE_Q, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER);
    rig_wait(150);
    press_either(SDL_SCANCODE_APPLICATION, SDL_CONTROLLER_BUTTON_START);
    uint64_t cycles = pw_cycles(rig.machine);
    assert_true(pw_get_telemetry(rig.machine).speed_mph > 20);
    choose("Quit");
    rig_wait(2);
    assert_true(rig.quit);
    rig_quit();

    start_program(by_pad);
    choose("list");
    choose("Resume");
    assert_int_equal(pw_cycles(rig.machine), cycles);
    assert_string_equal(sitting_track(rig.window), "Oulton Park");
    press_either(SDL_SCANCODE_X, SDL_CONTROLLER_BUTTON_A);
    rig_wait(10);
    assert_true(pw_get_telemetry(rig.machine).speed_mph > 10);
}

TEST(a_newcomer_opens_revs_picks_a_track_drives_and_resumes_by_keys)
{
    open_drive_quit_and_resume(false);
}

TEST(and_by_a_pad_alone)
{
    open_drive_quit_and_resume(true);
}

int main(void)
{
    disc = test_corpus_path("revs-acornsoft.ssd");
    if (!disc)
        return TEST_SKIPPED;
    rig_prepare();
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_wheel_drives_revs_from_its_loader_to_the_track),
        RIG_TEST(a_pad_drives_revs_from_its_loader_to_the_track),
        RIG_TEST(a_newcomer_opens_revs_picks_a_track_drives_and_resumes_by_keys),
        RIG_TEST(and_by_a_pad_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

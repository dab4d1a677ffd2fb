/* Laps in the window. Most of each is driven before the window opens, which is quicker. */
#include "sdl/rig.h"

#include <glib/gstdio.h>

static struct pw_machine *new_slipstream(void)
{
    struct pw_machine *machine = pw_create("b", "open", NULL, NULL);
    assert_true(pw_insert_bundled_game(machine, NULL));
    pw_boot(machine);
    pw_start_timing(machine);
    return machine;
}

/* A race's first lap, up to where the car will roll over the line by itself. */
static struct pw_machine *near_the_line(void)
{
    struct pw_machine *machine = new_slipstream();
    assert_true(pw_command(machine, "until pc==MainLoop\nkey press SPACE", NULL));
    assert_true(pw_begin_script(machine, SOURCE_DIR "/docs/examples/slipstream-lap.mon", NULL));
    for (struct pw_timing timing = {0}; !timing.lap || timing.car.metres < 1735; timing = pw_get_timing(machine))
        assert_int_equal(pw_advance(machine, PW_CYCLES_PER_FIELD, NULL), PW_BUSY);
    pw_interrupt(machine);
    return machine;
}

static GArray *kept_laps(void)
{
    AUTO_BUFFER problems = {0};
    g_autofree char *folder = lap_folder_usual();
    return lap_folder_list(folder, &problems);
}

static unsigned count_kept(void)
{
    g_autoptr(GArray) laps = kept_laps();
    return laps->len;
}

static char *write_friends_lap(const char *name, enum pw_flaw flaw)
{
    struct pw_machine *machine = near_the_line();
    pw_spoil_lap(machine, flaw);
    pw_run(machine, PW_CYCLES_PER_SECOND);
    g_autoptr(Lap) lap = pw_take_lap(machine);
    size_t size;
    AUTO_FREE uint8_t *file = pw_lap_write(lap, &size);
    char *path = rig_path(name);
    assert_true(g_file_set_contents(path, (char *)file, (gssize)size, NULL));
    pw_destroy(machine);
    return path;
}

static void drop_and_wait(const char *path)
{
    rig_drop(path);
    while (rig.window->laps.import.path) {
        g_thread_yield();
        rig_wait(1);
    }
}

TEST(a_lap_is_kept_unasked_and_becomes_the_ghost)
{
    rig_start(near_the_line());
    rig_wait(50);
    g_autoptr(GArray) laps = kept_laps();
    assert_int_equal(laps->len, 1);
    const struct pw_lap_summary *lap = &g_array_index(laps, struct listed_lap, 0).summary;
    assert_int_equal(lap->flaws, 0);
    assert_float_equal(lap->seconds * 100, rig_value("bcd(?(lastLap+2))*6000 + bcd(word(lastLap))"), 0.01);
    assert_float_equal(rig.window->laps.records.best, lap->seconds, 0.001);

    rig_window_event(SDL_WINDOWEVENT_RESTORED);
    rig_wait(6);
    assert_non_null(rig.window->laps.ghost.texture);
    assert_float_equal(lap_view_point(&rig.window->laps.ghost).seconds, pw_get_timing(rig.machine).car.seconds, 0.07);
}

TEST(slow_motion_sets_no_record)
{
    rig_start(near_the_line());
    rig_press(SDL_SCANCODE_Y, KMOD_LALT);
    rig_wait(80);
    assert_int_equal(count_kept(), 1);
    assert_int_equal(rig.window->laps.last.flaws, PW_FLAW_SLOWED);
    assert_null(rig.window->laps.rival);
}

TEST(the_demonstrations_laps_are_not_the_players)
{
    struct pw_machine *machine = new_slipstream();
    assert_true(pw_command(machine, "until pc==MainLoop && ?demoMode && ?lapsDone within 200s", NULL));
    rig_start(machine);
    rig_wait(2);
    assert_int_equal(count_kept(), 0);
}

static double restart(SDL_Scancode key)
{
    rig_press(key, KMOD_LALT);
    assert_true(rig.window->waits_for_player);
    double metres = pw_get_timing(rig.machine).car.metres;
    rig_press(SDL_SCANCODE_S, KMOD_NONE);
    rig_wait(20);
    assert_true(pw_get_timing(rig.machine).car.metres > metres + 3);
    assert_int_equal(pw_get_timing(rig.machine).flaws, PW_FLAW_REWOUND);
    return metres;
}

TEST(a_sector_can_be_restarted_as_often_as_wanted)
{
    rig_start(near_the_line());
    for (int again = 0; again < 3; again++)
        assert_float_equal(restart(SDL_SCANCODE_X), 1758.0 * 2 / 3, 4);
    assert_float_equal(restart(SDL_SCANCODE_A), 1758.0 / 3, 4);
    assert_float_equal(restart(SDL_SCANCODE_X), 1758.0 / 3, 4);
}

TEST(a_friends_lap_is_verified_and_raced_but_sets_no_record)
{
    g_autofree char *path = write_friends_lap("friend.lap", 0);
    rig_start(pw_create("b", "open", NULL, NULL));
    drop_and_wait(path);
    assert_contains(rig_notice(), "Verified");
    assert_ptr_equal(menu_page(rig.window), &lap_page);
    rig_click("Race against it");
    rig_wait(5);
    rig_press(SDL_SCANCODE_S, KMOD_NONE);
    rig_wait(10);
    assert_string_equal(pw_get_timing(rig.machine).track, "Highmoor");
    assert_true(rig.window->laps.rival_was_chosen && rig.window->laps.records.best == 0);

    drop_and_wait(path);
    assert_int_equal(count_kept(), 1);
}

TEST(a_bad_import_is_refused_by_its_cause)
{
    g_autofree char *path = write_friends_lap("cheat.lap", PW_FLAW_SLOWED);
    rig_start(new_slipstream());
    drop_and_wait(path);
    assert_contains(rig_notice(), "cheat.lap was not imported: the lap is not valid: it was driven in slow motion");
    assert_true(g_file_set_contents(path, "PITWALLT\1", -1, NULL));
    drop_and_wait(path);
    assert_contains(rig_notice(), "truncated");
    assert_int_equal(count_kept(), 0);
}

static void open_the_lap(void)
{
    rig_press(SDL_SCANCODE_N, KMOD_LALT);
    rig_press(SDL_SCANCODE_RIGHT, KMOD_NONE);
    rig_press(SDL_SCANCODE_RETURN, KMOD_NONE);
    assert_ptr_equal(menu_page(rig.window), &lap_page);
    rig_press(SDL_SCANCODE_DOWN, KMOD_NONE);
}

TEST(a_lap_is_watched_taken_over_exported_and_deleted)
{
    rig_start(near_the_line());
    rig_wait(50);
    double seconds = rig.window->laps.last.seconds;
    open_the_lap();
    uint64_t hash = pw_hash(rig.machine);
    rig_choose("Export the lap");
    g_autoptr(Lap) exported = lap_load(rig_notice() + strlen("Exported: "), NULL);
    assert_float_equal(pw_lap_summary(exported)->seconds, seconds, 0.001);
    rig_press(SDL_SCANCODE_LEFT, KMOD_NONE);
    for (int twelfth = 0; twelfth < 3; twelfth++)
        rig_press(SDL_SCANCODE_PAGEDOWN, KMOD_NONE);
    rig_wait(8);
    rig_press(SDL_SCANCODE_SPACE, KMOD_NONE);
    rig_wait(100);
    rig_press(SDL_SCANCODE_SPACE, KMOD_NONE);
    assert_int_equal(pw_hash(rig.machine), hash);

    rig_click("Drive from here");
    rig_wait(5);
    assert_true(rig.window->waits_for_player);
    assert_float_equal((double)rig_value("bcd(word(lapTime))") / 100, seconds / 4 + 2, 0.2);

    open_the_lap();
    rig_choose("Delete");
    assert_int_equal(count_kept(), 1);
    rig_choose("Delete it for good");
    assert_int_equal(count_kept(), 0);
    assert_null(rig.window->laps.rival);
}

int main(void)
{
    rig_prepare();
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_lap_is_kept_unasked_and_becomes_the_ghost),
        RIG_TEST(slow_motion_sets_no_record),
        RIG_TEST(the_demonstrations_laps_are_not_the_players),
        RIG_TEST(a_sector_can_be_restarted_as_often_as_wanted),
        RIG_TEST(a_friends_lap_is_verified_and_raced_but_sets_no_record),
        RIG_TEST(a_bad_import_is_refused_by_its_cause),
        RIG_TEST(a_lap_is_watched_taken_over_exported_and_deleted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

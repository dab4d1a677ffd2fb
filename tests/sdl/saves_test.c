/* Slots, automatic saves and resuming. */
#include "sdl/rig.h"

#include <glib/gstdio.h>

enum { MARK = 0x3000 };

static char *acorn_roms; /* their folder, or NULL */

static void start(const char *image)
{
    rig_launch((struct window_options){.game = {.image = image, .firmware = "open"}});
    rig_wait(50);
}

static void press_with_mark(SDL_Scancode hotkey, uint8_t mark)
{
    pw_poke(rig.machine, MARK, mark);
    rig_press(hotkey, KMOD_LALT);
}

static int mark_after(SDL_Scancode hotkey)
{
    rig_press(hotkey, KMOD_LALT);
    return pw_peek(rig.machine, MARK);
}

static void spoil(const char *path)
{
    assert_true(g_file_test(path, G_FILE_TEST_EXISTS) && g_file_set_contents(path, "rubbish", -1, NULL));
}

static void assert_set_aside(const char *path)
{
    g_autofree char *aside = g_strconcat(path, ".damaged", NULL), *text = NULL;
    assert_true(g_file_get_contents(aside, &text, NULL, NULL));
    assert_string_equal(text, "rubbish");
}

TEST(slots_go_by_a_discs_contents_and_not_by_its_name)
{
    g_autofree char *first = rig_make_disc("a/disc1.ssd", "FIRST"), *second = rig_make_disc("b/disc1.ssd", "SECOND");
    g_autofree char *first_renamed = rig_make_disc("c/other.ssd", "FIRST");
    start(first);
    press_with_mark(SDL_SCANCODE_S, 1);
    rig_quit();
    start(second);
    press_with_mark(SDL_SCANCODE_L, 2);
    assert_contains(rig_notice(), "nothing has been saved");
    rig_press(SDL_SCANCODE_S, KMOD_LALT);
    rig_quit();
    start(first_renamed);
    assert_int_equal(mark_after(SDL_SCANCODE_L), 1);
}

TEST(a_slot_that_the_first_release_kept_by_name_is_found_for_its_own_disc)
{
    g_autofree char *first = rig_make_disc("a/disc1.ssd", "FIRST"), *second = rig_make_disc("b/disc1.ssd", "SECOND");
    g_autofree char *folder = rig_path("pitwall/states"), *old = rig_path("pitwall/states/disc1.ssd-1.state");
    start(first);
    pw_poke(rig.machine, MARK, 1);
    assert_true(g_mkdir_with_parents(folder, 0700) == 0 && pw_save_file(rig.machine, old, NULL));
    pw_poke(rig.machine, MARK, 2);
    assert_int_equal(mark_after(SDL_SCANCODE_L), 1);
    press_with_mark(SDL_SCANCODE_S, 3);
    assert_true(g_file_test(old, G_FILE_TEST_EXISTS));
    rig_quit();

    start(second);
    press_with_mark(SDL_SCANCODE_L, 4);
    assert_int_equal(pw_peek(rig.machine, MARK), 4);
    assert_true(slots_look(rig.window, 1).is_of_another_disc);
}

TEST(a_load_and_an_overwrite_can_each_be_undone)
{
    start(NULL);
    press_with_mark(SDL_SCANCODE_P, 0);
    press_with_mark(SDL_SCANCODE_S, 1);
    press_with_mark(SDL_SCANCODE_S, 2);
    press_with_mark(SDL_SCANCODE_U, 3);
    assert_int_equal(mark_after(SDL_SCANCODE_L), 1);
    assert_int_equal(mark_after(SDL_SCANCODE_U), 3);

    menu_open(rig.window, &saves_page);
    rig_choose("list");
    rig_choose("Bring back the one before");
    rig_choose("list");
    rig_choose("Load");
    assert_int_equal(pw_peek(rig.machine, MARK), 2);
}

TEST(a_slot_that_the_first_release_wrote_loads)
{
    g_autoptr(GBytes) state = file_read(SOURCE_DIR "/tests/history/fixtures/version-1.state", MEGABYTES(1), NULL);
    g_autofree char *folder = rig_path("pitwall/states"), *old = rig_path("pitwall/states/Slipstream-1.state");
    assert_true(g_mkdir_with_parents(folder, 0700) == 0 &&
                file_replace(old, g_bytes_get_data(state, NULL), g_bytes_get_size(state), NULL));
    start(NULL);
    rig_press(SDL_SCANCODE_L, KMOD_LALT);
    assert_contains(rig_notice(), "Slot 1: loaded");
}

TEST(a_slot_of_another_model_loads_and_that_can_be_undone)
{
    if (!acorn_roms)
        skip();
    g_autofree char *disc = rig_make_disc("disc.ssd", "");
    g_setenv("PITWALL_ROMS", acorn_roms, TRUE);
    rig_launch((struct window_options){.game = {.image = disc, .model = "master"}});
    rig_wait(50);
    press_with_mark(SDL_SCANCODE_S, 1);
    rig_quit();
    start(disc);
    press_with_mark(SDL_SCANCODE_L, 2);
    assert_true(g_str_equal(pw_model(rig.machine), "master") && pw_peek(rig.machine, MARK) == 1);
    rig_wait(1);
    assert_int_equal(mark_after(SDL_SCANCODE_U), 2);
    assert_string_equal(pw_model(rig.machine), "b");
    g_setenv("PITWALL_ROMS", "", TRUE);
}

TEST(a_damaged_slot_changes_nothing_and_is_never_deleted)
{
    g_autofree char *disc = rig_make_disc("disc.ssd", "");
    start(disc);
    press_with_mark(SDL_SCANCODE_S, 1);
    struct save save = slots_look(rig.window, 1).save;
    spoil(save.state);
    spoil(save.picture);
    press_with_mark(SDL_SCANCODE_L, 2);
    assert_contains(rig_notice(), "slot-1.state");
    assert_int_equal(pw_peek(rig.machine, MARK), 2);
    menu_open(rig.window, &saves_page);
    menu_draw(rig.window);
    menu_close(rig.window);
    for (int times = 0; times < 3; times++)
        rig_press(SDL_SCANCODE_S, KMOD_LALT);
    assert_set_aside(save.state);
    assert_set_aside(save.picture);
}

TEST(a_game_is_saved_on_quitting_and_offered_next_time)
{
    g_autofree char *disc = rig_make_disc("disc.ssd", "");
    start(disc);
    press_with_mark(SDL_SCANCODE_P, 7);
    uint64_t cycles = pw_cycles(rig.machine);
    rig_quit();

    rig_launch((struct window_options){.game.image = disc});
    assert_ptr_equal(menu_page(rig.window), &game_page);
    rig_quit(); /* which must not save a machine that never ran */
    rig_launch((struct window_options){.game.image = disc});
    rig_choose("Resume");
    rig_wait(5);
    assert_int_equal(pw_cycles(rig.machine), cycles);
    rig_press(SDL_SCANCODE_X, KMOD_NONE);
    rig_wait(5);
    assert_true(pw_cycles(rig.machine) > cycles && pw_peek(rig.machine, MARK) == 7);
    rig_quit();

    assert_int_equal(g_remove(disc), 0);
    struct kept_game game;
    struct save save;
    assert_true(saves_last(NULL, NULL, NULL, &game, &save));
    rig_launch((struct window_options){.game.restore = save.state, .resume = true});
    assert_string_equal(rig.window->sitting.game.title, "disc.ssd");
    cycles = pw_cycles(rig.machine);
    rig_wait(2);
    assert_int_equal(pw_cycles(rig.machine), cycles);
    rig_press(SDL_SCANCODE_X, KMOD_NONE);
    rig_wait(2);
    assert_true(!menu_page(rig.window) && pw_cycles(rig.machine) > cycles && pw_peek(rig.machine, MARK) == 7);
}

TEST(a_game_is_saved_every_minute)
{
    g_autofree char *disc = rig_make_disc("disc.ssd", "");
    struct save save;
    start(disc);
    rig_wait(58 * 50);
    assert_false(job_is_busy(&rig.window->sitting.saving) || saves_automatic(rig.window->sitting.game.id, &save, 1));
    rig_wait(2 * 50);
    job_finish(&rig.window->sitting.saving, true);
    assert_int_equal(saves_automatic(rig.window->sitting.game.id, &save, 1), 1);
    assert_true(pw_restore_file(rig.machine, save.state, NULL));
    assert_int_equal(pw_cycles(rig.machine) / PW_CYCLES_PER_SECOND, 60);
}

TEST(only_automatic_saves_are_pruned_and_those_that_were_played_go_last)
{
    struct pw_machine *machine = pw_create("b", "open", NULL, NULL);
    struct save_contents contents = {.png = {(const uint8_t *)"", 0}};
    AUTO_FREE uint8_t *state = pw_save(machine, &contents.state.size);
    pw_destroy(machine);
    contents.state.data = state;
    static const char *const tracks[] = {"damaged", "raced", "glanced", "glanced", "glanced again", "latest"};
    struct save saves[G_N_ELEMENTS(tracks)];
    assert_true(saves_write_slot("game", 1, contents, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(tracks); i++) {
        contents.track = tracks[i];
        contents.was_played = i == 1;
        assert_true(saves_write_automatic("game", saves_new_sitting(), contents, NULL));
    }
    assert_int_equal(saves_automatic("game", saves, G_N_ELEMENTS(saves)), 6);
    const char *damaged = saves[5].state;
    spoil(damaged);
    saves_prune();
    assert_int_equal(saves_automatic("game", saves, G_N_ELEMENTS(saves)), 3);
    assert_string_equal(saves[0].track, "latest");
    assert_string_equal(saves[1].track, "glanced again");
    assert_string_equal(saves[2].track, "raced");
    assert_non_null(saves_slot("game", 1).state);
    assert_set_aside(damaged);
}

TEST(damaged_notes_stop_nothing_and_are_kept)
{
    g_autofree char *place = rig_path("pitwall/window.ini"), *notes = rig_path("pitwall/games/slipstream/game.ini");
    start(NULL);
    SDL_SetWindowSize(screen_window(rig.window->screen), 640, 500);
    rig_quit();
    start(NULL);
    assert_int_equal(screen_place(rig.window->screen).box.w, 640);
    rig_quit();
    spoil(place);
    spoil(notes);
    start(NULL);
    rig_quit();
    assert_set_aside(place);
    assert_set_aside(notes);
}

int main(void)
{
    /* GLib reads the data folder's name only once, and the rig is about to change it. */
    const char *named = g_getenv("PITWALL_ROMS");
    g_autofree char *folder =
        named && *named ? g_strdup(named) : g_build_filename(g_get_home_dir(), ".local/share/pitwall/roms", NULL);
    struct pw_machine *master = pw_create("master", NULL, folder, NULL);
    acorn_roms = master ? folder : NULL;
    pw_destroy(master);
    rig_prepare();
    const struct CMUnitTest tests[] = {
        RIG_TEST(slots_go_by_a_discs_contents_and_not_by_its_name),
        RIG_TEST(a_slot_that_the_first_release_kept_by_name_is_found_for_its_own_disc),
        RIG_TEST(a_load_and_an_overwrite_can_each_be_undone),
        RIG_TEST(a_slot_that_the_first_release_wrote_loads),
        RIG_TEST(a_slot_of_another_model_loads_and_that_can_be_undone),
        RIG_TEST(a_damaged_slot_changes_nothing_and_is_never_deleted),
        RIG_TEST(a_game_is_saved_on_quitting_and_offered_next_time),
        RIG_TEST(a_game_is_saved_every_minute),
        RIG_TEST(only_automatic_saves_are_pruned_and_those_that_were_played_go_last),
        RIG_TEST(damaged_notes_stop_nothing_and_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

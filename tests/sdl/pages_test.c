/* The menu's pages, worked by keys, a pad and the mouse. */
#include "sdl/gadgets.h"
#include "sdl/pages/listing.h"
#include "sdl/rig.h"

#include <glib/gstdio.h>

static void start(const char *image)
{
    rig_launch((struct window_options){.game = {.image = image, .firmware = "open"}});
    rig_wait(25);
}

static void go_to_tab(const struct page *tab)
{
    rig_press(SDL_SCANCODE_H, KMOD_LALT);
    while (menu_page(rig.window) != tab)
        rig_press(SDL_SCANCODE_TAB, KMOD_NONE);
}

static const char *keys_down_for(SDL_Scancode key)
{
    rig_key(key, KMOD_NONE, true);
    rig_wait(3);
    const char *names = g_intern_string(rig_keys_down());
    rig_key(key, KMOD_NONE, false);
    rig_wait(3);
    return names;
}

static const char *disc_in(int drive)
{
    struct pw_disc disc;
    for (unsigned number = 0; pw_get_disc(rig.machine, number, &disc); number++)
        if (disc.drive == drive)
            return disc.name;
    return "";
}

static void remap_f1_to(SDL_Scancode key, bool for_all_games)
{
    go_to_tab(&keyboard_page);
    if (for_all_games)
        rig_choose("Changes are for");
    rig_click("A click");
    rig_click("F1");
    rig_wait(1);
    assert_null(rig.window->menu.ui.hints[UI_NEXT]);
    rig_press(key, KMOD_NONE);
    rig_click("A click");
    rig_press(SDL_SCANCODE_ESCAPE, KMOD_NONE);
}

TEST(a_remapped_key_belongs_to_its_game_unless_the_player_says_all)
{
    g_autofree char *first = rig_make_disc("first.ssd", "1"), *second = rig_make_disc("second.ssd", "2");
    start(first);
    remap_f1_to(SDL_SCANCODE_X, false);
    remap_f1_to(SDL_SCANCODE_Y, true);
    rig_quit();
    start(second);
    assert_string_equal(keys_down_for(SDL_SCANCODE_X), "X ");
    assert_string_equal(keys_down_for(SDL_SCANCODE_Y), "F1 ");
    rig_quit();
    start(first);
    assert_string_equal(keys_down_for(SDL_SCANCODE_X), "F1 ");
    g_autofree char *label = play_page_key_label(rig.window, "f1");
    assert_string_equal(label, "X");
}

TEST(a_pad_alone_can_change_a_setting_and_press_any_key)
{
    start(NULL);
    SDL_Joystick *pad = plug_pad();
    click(pad, SDL_CONTROLLER_BUTTON_START);
    click(pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER);
    pad_choose(pad, "Scaling");
    assert_int_equal(rig.window->settings->values[OPTION_SCALING], SCALING_SMOOTH);
    while (menu_page(rig.window) != &keyboard_page)
        click(pad, SDL_CONTROLLER_BUTTON_LEFTSHOULDER);
    set_button(pad, SDL_CONTROLLER_BUTTON_X, true);
    assert_string_equal(rig_keys_down(), "SHIFT F0 ");
    rig_wait(10);
    assert_string_equal(rig_keys_down(), "");
}

TEST(the_browser_filters_as_one_types_and_a_games_choices_are_remembered)
{
    g_autofree char *other = rig_make_disc("games/Aviator.ssd", "A"),
                    *wanted = rig_make_disc("games/Z\u00fcrich GP.SSD", "Z");
    start(other);
    rig_press(SDL_SCANCODE_O, KMOD_LALT);
    rig_choose("Browse");
    rig_type("gp zur");
    rig_press(SDL_SCANCODE_RETURN, KMOD_NONE);
    rig_choose("Firmware");
    rig_choose("Start");
    rig_wait(5);
    assert_null(menu_page(rig.window));
    assert_string_equal(disc_in(0), "Z\u00fcrich GP.SSD");
    rig_quit();

    struct kept_game recent[3];
    assert_int_equal(games_recent(recent, G_N_ELEMENTS(recent)), 2);
    assert_string_equal(recent[0].image, wanted);
    assert_string_equal(recent[0].firmware, "open");
    assert_string_equal(recent[1].title, "Aviator.ssd");
}

TEST(a_listing_has_folders_first_numbers_in_order_and_only_what_can_be_opened)
{
    static const char *const names[] = {"z/x.ssd", "disc10.ssd", "Disc9.dsd", ".hidden.ssd"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        g_free(rig_make_disc(names[i], ""));
    g_autofree char *folder = rig_path(""), *notes = rig_path("notes.pdf");
    assert_true(g_file_set_contents(notes, "", 0, NULL));
    g_autoptr(GArray) entries = listing_read(folder, false, NULL);
    static const char *const expected[] = {"..", "z", "Disc9.dsd", "disc10.ssd"};
    assert_int_equal(entries->len, G_N_ELEMENTS(expected));
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        assert_string_equal(g_array_index(entries, struct entry, i).name, expected[i]);
}

TEST(a_disc_is_ejected_and_put_back_and_a_blank_one_made)
{
    start(NULL);
    go_to_tab(&discs_page);
    rig_choose("Eject");
    assert_string_equal(disc_in(0), "");
    rig_press(SDL_SCANCODE_RETURN, KMOD_NONE);
    assert_int_equal(rig_item("Put back"), -1);
    assert_string_equal(disc_in(0), "slipstream.ssd");
    rig_choose("Insert a new blank");
    assert_string_equal(disc_in(0), "blank-001.ssd");
    rig_choose("Export");
    assert_true(g_file_test(rig_notice() + strlen("Disc: "), G_FILE_TEST_IS_REGULAR));
}

TEST(dropped_files_go_where_their_kinds_do_and_a_bad_one_is_named)
{
    g_autofree char *disc = rig_make_disc("second.ssd", ""), *state = rig_path("any name"),
                    *listing = rig_path("hello.bas");
    start(NULL);
    pw_poke(rig.machine, 0x70, 42);
    assert_true(pw_save_file(rig.machine, state, NULL) &&
                g_file_set_contents(listing, "10 PRINT 6*7*1001\n", -1, NULL));
    rig_drop("missing.ssd");
    assert_contains(rig_notice(), "missing.ssd");
    rig_drop(disc);
    rig_choose("Put it in drive 1");
    assert_string_equal(disc_in(1), "second.ssd");
    rig_drop(listing);
    rig_choose("Start it");
    rig_wait_for_text("42042", 10);
    rig_drop(state);
    assert_int_equal(pw_peek(rig.machine, 0x70), 42);
    assert_string_equal(rig.window->sitting.game.id, GAME_BUNDLED_ID);
}

TEST(what_needs_acorns_roms_offers_them_and_fetches_nothing_unasked)
{
    start(NULL);
    rig_press(SDL_SCANCODE_H, KMOD_LALT);
    rig_choose("Start again");
    for (int model = 0; model < 3; model++)
        rig_choose("Model");
    rig_choose("Start");
    rig_wait(2);
    assert_ptr_equal(menu_page(rig.window), &roms_page);
    assert_true(rig_item("Fetch them") > 0 && rig_item("Not now") == rig.window->menu.ui.focus);
    assert_false(job_is_busy(&rig.window->getting_roms));
    g_autofree char *no_rom = rig_make_disc("no-rom.ssd", "");
    rig_drop(no_rom);
    while (job_is_busy(&rig.window->getting_roms))
        rig_wait(1);
    assert_contains(rig_notice(), "no-rom.ssd");
    assert_string_equal(pw_model(rig.machine), "b");
}

TEST(no_notice_tells_the_player_what_to_type)
{
    static const char *const cases[][2] = {
        {"Revs+ at Silverstone; --track can choose Oulton Park or Snetterton", "Revs+ at Silverstone"},
        {"a --b.adf: the 8271 cannot read it; use --model master or --model b-1770",
         "a --b.adf: the 8271 cannot read it"},
        {"model master needs Acorn's ROMs: see `pitwall roms fetch`", "model master needs Acorn's ROMs"},
        {"missing: MOS 1.20, DFS 1.20. Get them with `pitwall roms fetch`, or add", "missing: MOS 1.20, DFS 1.20"},
        {"It calls &F7B7, which is not there. For Acorn's ROMs, run: pitwall roms fetch",
         "It calls &F7B7, which is not there"},
        {"Screenshot: /home/a--b/pitwall/x.png", "Screenshot: /home/a--b/pitwall/x.png"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *shown = notices_for_player(cases[i][0]);
        assert_string_equal(shown, cases[i][1]);
    }
}

static SDL_Rect picture_in(int width, int height)
{
    rig.window->crop = (struct crop){0};
    SDL_SetWindowSize(screen_window(rig.window->screen), width, height);
    rig_window_event(SDL_WINDOWEVENT_RESTORED);
    rig_wait(2);
    return canvas_pixels(screen_canvas(rig.window->screen), rig.window->picture_box);
}

TEST(the_picture_is_cropped_to_the_game_and_keeps_its_shape)
{
    g_autofree char *disc = rig_make_disc("disc.ssd", "");
    start(disc);
    rig_wait(50);
    assert_int_equal(pw_picture_area(rig.machine).width, 640);
    assert_true(pw_type(rig.machine, "MODE 4\r", NULL));
    rig_wait(50);
    int *values = rig.window->settings->values;
    values[OPTION_LIGHTS] = false;
    /* 40 us by 256 lines, of a line whose 52 us are four thirds of 288. */
    SDL_Rect box = picture_in(900, 520);
    struct pw_area area = pw_picture_area(rig.machine);
    assert_int_equal(area.width, 640);
    assert_int_equal(area.height, 512);
    assert_int_equal(box.h, 520);
    assert_in_range(box.w, 592, 604);
    values[OPTION_SCALING] = SCALING_WHOLE;
    box = picture_in(900, 700);
    assert_true(box.w == rig.window->part.w && box.h == rig.window->part.h);
    values[OPTION_SCALING] = SCALING_SHARP;
    values[OPTION_BORDER] = BORDER_FULL;
    assert_int_equal(picture_in(1000, 576).w, 708);
}

TEST(the_crop_grows_at_once_and_shrinks_only_when_the_game_has_settled)
{
    const SDL_Rect large = {64, 32, 640, 512}, small = {64, 100, 640, 320};
    struct crop crop = {0};
    SDL_Rect first = crop_follow(&crop, large), shown;
    for (int field = 0; field < 200; field++) {
        shown = crop_follow(&crop, field % 40 < 20 ? small : field % 40 < 30 ? large : (SDL_Rect){0});
        assert_true(SDL_RectEquals(&shown, &first));
    }
    for (int field = 0; field < 60; field++)
        shown = crop_follow(&crop, small);
    assert_in_range(shown.h, small.h, small.h + 16);
    for (int field = 0; field < 3; field++)
        shown = crop_follow(&crop, large);
    assert_true(SDL_RectEquals(&shown, &first));
}

TEST(every_tab_can_be_reached_by_mouse_and_drawn)
{
    start(NULL);
    plug_wheel(SDL_HAPTIC_CONSTANT);
    rig.window->settings->values[OPTION_CRT] = true;
    picture_in(800, 600);
    SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_RIGHT}});
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    for (int x = 40; x < 770; x += 45) {
        SDL_PushEvent(
            &(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = x, .y = 30}});
        rig_wait(1);
        g_hash_table_add(seen, (void *)menu_page(rig.window));
    }
    assert_true(g_hash_table_size(seen) >= 8 && menu_page(rig.window) == &settings_page);
}

int main(void)
{
    rig_prepare();
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_remapped_key_belongs_to_its_game_unless_the_player_says_all),
        RIG_TEST(a_pad_alone_can_change_a_setting_and_press_any_key),
        RIG_TEST(the_browser_filters_as_one_types_and_a_games_choices_are_remembered),
        RIG_TEST(a_listing_has_folders_first_numbers_in_order_and_only_what_can_be_opened),
        RIG_TEST(a_disc_is_ejected_and_put_back_and_a_blank_one_made),
        RIG_TEST(dropped_files_go_where_their_kinds_do_and_a_bad_one_is_named),
        RIG_TEST(what_needs_acorns_roms_offers_them_and_fetches_nothing_unasked),
        RIG_TEST(no_notice_tells_the_player_what_to_type),
        RIG_TEST(the_picture_is_cropped_to_the_game_and_keeps_its_shape),
        RIG_TEST(the_crop_grows_at_once_and_shrinks_only_when_the_game_has_settled),
        RIG_TEST(every_tab_can_be_reached_by_mouse_and_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

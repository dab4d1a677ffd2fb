#include "api/handle.h"
#include "machine/cassette.h"
#include "sdl/gadgets.h"
#include "sdl/rig.h"

static void start(enum pw_layout layout)
{
    rig_start(pw_create("b", "open", NULL, NULL));
    rig.window->settings->values[OPTION_LAYOUT] = (int)layout;
}

static int64_t fields_run_in(unsigned fields)
{
    int64_t before = rig_value("cycles");
    rig_wait(fields);
    int64_t cycles = rig_value("cycles") - before;
    return (cycles + (cycles < 0 ? -1 : 1) * PW_CYCLES_PER_FIELD / 2) / PW_CYCLES_PER_FIELD;
}

/* A key of any national keyboard, with the text that it types. */
static void type(SDL_Scancode scancode, SDL_Keycode sym, SDL_Keymod modifiers, const char *text, const char *expected)
{
    SDL_PushEvent(&(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {scancode, sym, (Uint16)modifiers, 0}}});
    SDL_Event typed = {.type = SDL_TEXTINPUT};
    g_strlcpy(typed.text.text, text, sizeof typed.text.text);
    SDL_PushEvent(&typed);
    rig_wait(3);
    assert_string_equal(rig_keys_down(), expected);
    rig_key(scancode, KMOD_NONE, false);
    rig_wait(3);
}

TEST(positional_keys_go_by_their_place)
{
    start(PW_LAYOUT_POSITIONAL);
    type(SDL_SCANCODE_Q, 'a', KMOD_NONE, "a", "Q ");
    type(SDL_SCANCODE_APOSTROPHE, '\'', KMOD_NONE, "'", "COLON ");
    type(SDL_SCANCODE_F10, SDLK_F10, KMOD_NONE, "", "F0 ");
    type(SDL_SCANCODE_C, 'c', KMOD_LALT, "c", "COPY ");
    type(SDL_SCANCODE_KP_MULTIPLY, SDLK_KP_MULTIPLY, KMOD_NONE, "*", "SHIFT COLON ");
    assert_string_equal(rig_keys_down(), "");
}

TEST(symbolic_keys_go_by_what_they_type)
{
    start(PW_LAYOUT_SYMBOLIC);
    type(SDL_SCANCODE_Q, 'a', KMOD_NONE, "a", "A ");          /* French */
    type(SDL_SCANCODE_Q, 'q', KMOD_RALT, "@", "AT ");         /* German */
    type(SDL_SCANCODE_L, 0x3bb, KMOD_NONE, "\xce\xbb", "L "); /* Greek */
    type(SDL_SCANCODE_EQUALS, '=', KMOD_NONE, "=", "SHIFT MINUS ");
    rig_key(SDL_SCANCODE_LSHIFT, KMOD_LSHIFT, true);
    type(SDL_SCANCODE_SEMICOLON, ';', KMOD_LSHIFT, ":", "COLON ");
    assert_string_equal(rig_keys_down(), "SHIFT ");
    type(SDL_SCANCODE_3, '3', KMOD_LSHIFT, "\xc2\xa3", "SHIFT UNDERSCORE ");
}

TEST(the_automatic_layout_is_symbolic_at_a_prompt_and_positional_in_machine_code)
{
    start(PW_LAYOUT_ANY);
    rig_wait(50);
    type(SDL_SCANCODE_EQUALS, '=', KMOD_NONE, "=", "SHIFT MINUS ");
    assert_true(pw_command(rig.machine, "poke &2000 &78 &4C &01 &20", NULL));
    pw_set_register(rig.machine, PW_PC, 0x2000);
    rig_wait(2);
    type(SDL_SCANCODE_EQUALS, '=', KMOD_NONE, "=", "CARET ");
}

TEST(taps_shorter_than_a_field_are_all_typed_in_order)
{
    start(PW_LAYOUT_POSITIONAL);
    rig_wait(50);
    for (const char *letter = "BOOKKEEPER"; *letter; letter++) {
        rig_key(SDL_SCANCODE_A + *letter - 'A', KMOD_NONE, true);
        rig_key(SDL_SCANCODE_A + *letter - 'A', KMOD_NONE, false);
    }
    rig_wait_for_text("BOOKKEEPER", 2);
}

TEST(losing_the_focus_lets_go_of_everything)
{
    start(PW_LAYOUT_POSITIONAL);
    rig_key(SDL_SCANCODE_S, KMOD_NONE, true);
    rig_key(SDL_SCANCODE_PAGEUP, KMOD_NONE, true);
    rig_wait(2);
    assert_string_equal(rig_keys_down(), "S ");
    rig_window_event(SDL_WINDOWEVENT_FOCUS_LOST);
    rig_wait(3);
    assert_string_equal(rig_keys_down(), "");
    assert_int_equal(fields_run_in(10), 10);
}

TEST(pasted_lines_are_typed_and_what_cannot_be_is_refused)
{
    start(PW_LAYOUT_POSITIONAL);
    rig_wait(50);
    SDL_SetClipboardText("REM caf\xc3\xa9");
    rig_press(SDL_SCANCODE_V, KMOD_LALT);
    assert_contains(rig.window->notices.list[0].text, "cannot paste");
    SDL_SetClipboardText("*FX 5\r\nREM\tTwo*");
    rig_press(SDL_SCANCODE_V, KMOD_LALT);
    rig_wait_for_text("REM Two*", 1);

    g_autofree char *endless = g_strnfill(4000, 'x');
    SDL_SetClipboardText(endless);
    rig_press(SDL_SCANCODE_V, KMOD_LALT);
    rig_press(SDL_SCANCODE_ESCAPE, KMOD_NONE);
    rig_wait(10);
    assert_false(pw_is_typing(rig.machine));
}

TEST(the_machine_runs_fifty_fields_a_second_unless_paused_or_hurried)
{
    start(PW_LAYOUT_POSITIONAL);
    assert_int_equal(fields_run_in(50), 50);
    rig_press(SDL_SCANCODE_P, KMOD_LALT);
    rig_press(SDL_SCANCODE_X, KMOD_NONE);
    assert_int_equal(fields_run_in(50), 0);
    rig_press(SDL_SCANCODE_P, KMOD_LALT);
    assert_string_equal(rig_keys_down(), "");
    assert_int_equal(fields_run_in(10), 10);
    rig_key(SDL_SCANCODE_F, KMOD_LALT, true);
    rig_wait(1);
    assert_int_equal(fields_run_in(10), 80);
    rig_key(SDL_SCANCODE_F, KMOD_NONE, false);
    rig_wait(2);
    assert_int_equal(fields_run_in(10), 10);
}

TEST(the_cassette_motor_hurries_nothing_without_a_tape)
{
    start(PW_LAYOUT_POSITIONAL);
    rig_wait(50);
    pw_poke(rig.machine, 0xfe10, 0x80);
    assert_int_equal(fields_run_in(10), 10);
    assert_true(pw_lights(rig.machine) >> PW_LIGHT_CASSETTE & 1);
}

TEST(a_tape_runs_flat_out_while_it_moves_unless_that_is_turned_off)
{
    /* One chunk: 12,000 cycles of 2400 Hz carrier, which is 5 s. */
    static const char uef[] = "UEF File!\0\x0a\0\x10\x01\x02\0\0\0\xe0\x2e";
    struct bytes image = {(const uint8_t *)uef, sizeof uef - 1};
    start(PW_LAYOUT_POSITIONAL);
    rig_wait(50);
    uint64_t tape; /* pw_insert would ask for Acorn's ROMs */
    assert_true(tape_shelf_add(machine_tape_shelf(rig.machine->emulator->machine), "tone.uef", image, &tape, NULL));
    emulator_input(rig.machine->emulator, INPUT_TAPE, 0, tape);
    assert_int_equal(fields_run_in(10), 10);
    rig.window->settings->values[OPTION_FAST_TAPE] = false;
    pw_poke(rig.machine, 0xfe10, 0x80);
    assert_int_equal(fields_run_in(50), 50);
    rig.window->settings->values[OPTION_FAST_TAPE] = true;
    assert_in_range(fields_run_in(1), 4 * 50 - 2, 4 * 50 + 2);
    assert_int_equal(fields_run_in(10), 10);
}

TEST(a_rewind_goes_back_and_then_the_keys_are_the_players_again)
{
    start(PW_LAYOUT_POSITIONAL);
    rig_key(SDL_SCANCODE_A, KMOD_NONE, true);
    rig_wait(60);
    rig_key(SDL_SCANCODE_A, KMOD_NONE, false);
    rig_key(SDL_SCANCODE_R, KMOD_LALT, true);
    rig_wait(2);
    assert_int_equal(fields_run_in(10), -30);
    assert_string_equal(rig_keys_down(), "A ");
    rig_key(SDL_SCANCODE_S, KMOD_LALT, true);
    rig_wait(30);
    assert_in_range(rig_value("cycles"), 0, 3 * PW_CYCLES_PER_FIELD);
    rig_key(SDL_SCANCODE_R, KMOD_LALT, false);
    rig_key(SDL_SCANCODE_Q, KMOD_LALT, true);
    rig_wait(20);
    assert_string_equal(rig_keys_down(), "Q S ");
}

TEST(a_quick_load_goes_back_to_the_quick_save_and_a_damaged_one_changes_nothing)
{
    start(PW_LAYOUT_POSITIONAL);
    rig_wait(50);
    rig_press(SDL_SCANCODE_L, KMOD_LALT);
    assert_contains(rig.window->notices.list[0].text, "nothing has been saved");
    pw_poke(rig.machine, 0x3000, 1);
    rig_press(SDL_SCANCODE_S, KMOD_LALT);
    pw_poke(rig.machine, 0x3000, 2);
    rig_press(SDL_SCANCODE_L, KMOD_LALT);
    assert_int_equal(pw_peek(rig.machine, 0x3000), 1);

    g_autofree char *path = rig_path("pitwall/states/test.ssd-1.state");
    assert_true(g_file_test(path, G_FILE_TEST_EXISTS) && g_file_set_contents(path, "rubbish", -1, NULL));
    pw_poke(rig.machine, 0x3000, 3);
    rig_press(SDL_SCANCODE_L, KMOD_LALT);
    assert_contains(rig.window->notices.list[0].text, "test.ssd-1.state");
    assert_int_equal(pw_peek(rig.machine, 0x3000), 3);
}

TEST(screenshots_never_replace_each_other)
{
    start(PW_LAYOUT_POSITIONAL);
    rig_press(SDL_SCANCODE_G, KMOD_LALT);
    rig_press(SDL_SCANCODE_G, KMOD_LALT);
    g_autofree char *second = rig_path("pitwall/screenshots/test.ssd-002.png");
    assert_true(g_file_test(second, G_FILE_TEST_EXISTS));
}

TEST(while_the_monitor_has_the_machine_the_window_leaves_it_alone)
{
    start(PW_LAYOUT_POSITIONAL);
    rig_press(SDL_SCANCODE_D, KMOD_LALT);
    assert_true(rig.stopped);
    rig_wait(1);
    uint64_t hash = pw_hash(rig.machine);
    rig_press(SDL_SCANCODE_X, KMOD_NONE);
    rig_window_event(SDL_WINDOWEVENT_FOCUS_LOST);
    rig_wait(3);
    assert_int_equal(pw_hash(rig.machine), hash);
    assert_contains(rig.window->status, "terminal");
    rig.window->in_editor = true;
    rig_wait(1);
    assert_contains(rig.window->status, "editor");
    rig_press(SDL_SCANCODE_Q, KMOD_LALT);
    rig_wait(1);
    assert_true(rig.quit);
}

static void press_each(const SDL_Scancode *keys)
{
    for (; *keys; keys++)
        rig_press(*keys, KMOD_NONE);
}

TEST(a_key_is_remapped_in_the_menu_and_saved)
{
    start(PW_LAYOUT_SYMBOLIC);
    rig_press(SDL_SCANCODE_H, KMOD_LALT);
    press_each((SDL_Scancode[]){SDL_SCANCODE_LEFT, SDL_SCANCODE_LEFT, SDL_SCANCODE_DOWN, SDL_SCANCODE_RIGHT,
                                SDL_SCANCODE_RETURN, SDL_SCANCODE_X, SDL_SCANCODE_ESCAPE, 0});
    type(SDL_SCANCODE_X, 'x', KMOD_NONE, "x", "F1 ");
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(rig.window->settings->path, &text, NULL, NULL));
    assert_contains(text, "[keys]\nF1 = X\n");
}

TEST(a_pad_alone_can_change_a_setting_and_press_any_key)
{
    start(PW_LAYOUT_POSITIONAL);
    SDL_Joystick *pad = plug_pad();
    const int buttons[] = {SDL_CONTROLLER_BUTTON_START,      SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
                           SDL_CONTROLLER_BUTTON_DPAD_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_DOWN,
                           SDL_CONTROLLER_BUTTON_A,          SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
                           SDL_CONTROLLER_BUTTON_DPAD_DOWN};
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++)
        click(pad, buttons[i]);
    assert_int_equal(rig.window->settings->values[OPTION_SCALING], SCALING_SMOOTH);
    set_button(pad, SDL_CONTROLLER_BUTTON_X, true);
    assert_string_equal(rig_keys_down(), "SHIFT F0 ");
    rig_wait(10);
    assert_string_equal(rig_keys_down(), "");
}

static void drop(const char *path)
{
    SDL_PushEvent(&(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path)}});
}

TEST(each_dropped_file_is_asked_about_and_a_bad_one_is_named)
{
    start(PW_LAYOUT_POSITIONAL);
    static const char blank[512] = {[0x106] = 3, [0x107] = 0x20};
    g_autofree char *disc = rig_path("second.ssd");
    assert_true(g_file_set_contents(disc, blank, sizeof blank, NULL));
    drop("missing.ssd");
    drop(disc);
    rig_press(SDL_SCANCODE_RETURN, KMOD_NONE);
    assert_contains(rig.window->notices.list[0].text, "missing.ssd");
    press_each((SDL_Scancode[]){SDL_SCANCODE_DOWN, SDL_SCANCODE_DOWN, SDL_SCANCODE_RETURN, 0});
    assert_false(rig.window->menu.open);
    size_t count, empty_drives = 0;
    AUTO_FREE struct pw_reading *readings = pw_read_device(rig.machine, "fdc", &count);
    for (size_t i = 0; i < count; i++) {
        if (strcmp(readings[i].name, "holds") == 0 && strcmp(readings[i].text, "nothing") == 0) {
            assert_contains(readings[i].group, "rive 0");
            empty_drives++;
        }
    }
    assert_int_equal(empty_drives, 1);
}

static Uint32 pixel_at(int x, int y)
{
    Uint32 pixel = 0;
    SDL_Renderer *renderer = screen_draw(rig.window->screen, rig.window->settings)->renderer;
    assert_int_equal(SDL_RenderReadPixels(renderer, &(SDL_Rect){x, y, 1, 1}, SDL_PIXELFORMAT_RGB888, &pixel, 4), 0);
    return pixel & 0xffffff;
}

TEST(the_picture_keeps_its_shape_in_a_wide_window)
{
    start(PW_LAYOUT_POSITIONAL);
    SDL_SetWindowSize(SDL_RenderGetWindow(screen_draw(rig.window->screen, rig.window->settings)->renderer), 1000, 576);
    static uint8_t red[PW_PICTURE_WIDTH * PW_PICTURE_HEIGHT];
    memset(red, 1, sizeof red);
    assert_true(screen_take_picture(rig.window->screen, red));
    /* 48 us of a line whose 52 us are four thirds of 576. */
    assert_int_equal(pixel_at((1000 - 708) / 2 - 1, 300), 0);
    assert_int_equal(pixel_at((1000 - 708) / 2, 300), 0xff0000);
    assert_int_equal(pixel_at((1000 + 708) / 2, 300), 0);
    assert_false(screen_take_picture(rig.window->screen, red));
}

TEST(every_page_of_the_menu_can_be_reached_by_mouse_and_drawn)
{
    start(PW_LAYOUT_POSITIONAL);
    plug_wheel(SDL_HAPTIC_CONSTANT);
    rig.window->settings->values[OPTION_CRT] = true;
    rig_window_event(SDL_WINDOWEVENT_RESTORED);
    SDL_SetWindowSize(SDL_RenderGetWindow(screen_draw(rig.window->screen, rig.window->settings)->renderer), 708, 576);
    SDL_PushEvent(&(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_RIGHT}});
    for (unsigned page = 0; page <= PAGE_CALIBRATION; page++) {
        SDL_FRect box = page < PAGE_TAB_COUNT ? menu_tab_box(page) : menu_row_box(PAGE_CONTROLLERS, 0);
        SDL_PushEvent(&(SDL_Event){
            .button = {
                .type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = (int)box.x + 9, .y = (int)box.y + 9}});
        rig_wait(1);
        assert_int_equal(rig.window->menu.page, page);
    }
}

int main(void)
{
    rig_prepare();
    const struct CMUnitTest tests[] = {
        RIG_TEST(positional_keys_go_by_their_place),
        RIG_TEST(symbolic_keys_go_by_what_they_type),
        RIG_TEST(the_automatic_layout_is_symbolic_at_a_prompt_and_positional_in_machine_code),
        RIG_TEST(taps_shorter_than_a_field_are_all_typed_in_order),
        RIG_TEST(losing_the_focus_lets_go_of_everything),
        RIG_TEST(pasted_lines_are_typed_and_what_cannot_be_is_refused),
        RIG_TEST(the_machine_runs_fifty_fields_a_second_unless_paused_or_hurried),
        RIG_TEST(the_cassette_motor_hurries_nothing_without_a_tape),
        RIG_TEST(a_tape_runs_flat_out_while_it_moves_unless_that_is_turned_off),
        RIG_TEST(a_rewind_goes_back_and_then_the_keys_are_the_players_again),
        RIG_TEST(a_quick_load_goes_back_to_the_quick_save_and_a_damaged_one_changes_nothing),
        RIG_TEST(screenshots_never_replace_each_other),
        RIG_TEST(while_the_monitor_has_the_machine_the_window_leaves_it_alone),
        RIG_TEST(a_key_is_remapped_in_the_menu_and_saved),
        RIG_TEST(a_pad_alone_can_change_a_setting_and_press_any_key),
        RIG_TEST(each_dropped_file_is_asked_about_and_a_bad_one_is_named),
        RIG_TEST(the_picture_keeps_its_shape_in_a_wide_window),
        RIG_TEST(every_page_of_the_menu_can_be_reached_by_mouse_and_drawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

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
    assert_contains(rig_notice(), "cannot paste");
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
    rig.window->options.in_editor = true;
    rig_wait(1);
    assert_contains(rig.window->status, "editor");
    rig_press(SDL_SCANCODE_Q, KMOD_LALT);
    rig_wait(1);
    assert_true(rig.quit);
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
        RIG_TEST(screenshots_never_replace_each_other),
        RIG_TEST(while_the_monitor_has_the_machine_the_window_leaves_it_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

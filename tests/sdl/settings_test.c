#include "host/file.h"
#include "sdl/rig.h"

static const char fixture[] = SOURCE_DIR "/tests/sdl/settings-1.ini";
static struct settings *settings;
static GString *problems;
static char *path;

static void load(const char *text)
{
    path = rig_path("settings.ini");
    problems = g_string_new(NULL);
    assert_true(g_file_set_contents(path, text, -1, NULL));
    settings = settings_load(path, problems);
}

static int unload(G_GNUC_UNUSED void **state)
{
    settings_free(settings);
    g_string_free(problems, TRUE);
    g_free(path);
    return rig_stop(NULL);
}

static void assert_file_holds(const char *name, const char *expected)
{
    g_autofree char *whole = rig_path(name);
    g_autofree char *text = text_read_file(whole, MEGABYTES(2), NULL);
    assert_string_equal(text, expected);
}

static const char *bound_to(SDL_Scancode scancode, bool alt)
{
    struct keymap keymap = settings_keymap(settings, "a-game");
    return binding_name(keymap_find(&keymap, (struct chord){scancode, alt}));
}

TEST(version_1_is_read_and_written_back_the_same)
{
    g_autofree char *text = text_read_file(fixture, MEGABYTES(1), NULL);
    load(text);
    assert_string_equal(problems->str, "");
    assert_int_equal(settings->values[OPTION_FORCE_GAIN], 40);
    assert_int_equal(settings->values[OPTION_LAYOUT], PW_LAYOUT_SYMBOLIC);
    assert_string_equal(bound_to(SDL_SCANCODE_SEMICOLON, false), "COPY");
    assert_string_equal(bound_to(SDL_SCANCODE_NONUSBACKSLASH, false), "rewind");
    assert_string_equal(bound_to(SDL_SCANCODE_Q, true), "nothing");
    const struct mapping *wheel = g_tree_lookup(settings->mappings, "030000006d0400004fc2000011010000");
    assert_int_equal(wheel->sources[CONTROL_STEER_LEFT].full, -9000);

    for (int direction = -1; direction <= 1; direction += 2) {
        option_step(settings, OPTION_VOLUME, direction);
        assert_true(settings_save(settings, NULL));
    }
    /* Later releases' settings come after the first's. */
    g_autofree char *saved = text_read_file(path, MEGABYTES(1), NULL), *copy = rig_path("settings.ini.old");
    const char *keys = strstr(text, "\n[keys]");
    assert_memory_equal(saved, text, keys - text);
    assert_string_equal(strstr(saved, "\n[keys]"), keys);
    assert_false(g_file_test(copy, G_FILE_TEST_EXISTS));
}

TEST(what_is_changed_in_the_file_during_a_run_is_kept_and_taken_in)
{
    static const char edited[] = "; mine\nvolume = 10\nrumble = 20\n[keys]\nA = Z\n[device 1]\nbrake = button 1\n";
    load("volume = 50\ncrt = on\n[keys]\nB = X\n");
    assert_true(g_file_set_contents(path, edited, -1, NULL));
    option_step(settings, OPTION_RUMBLE, 1);
    struct keymap keymap = settings_keymap(settings, "a-game");
    keymap_bind(&keymap, (struct chord){SDL_SCANCODE_Q, false}, binding_of_key(pw_key_by_name("TAB")), false);
    assert_true(settings_save(settings, NULL));
    assert_file_holds("settings.ini.old", edited);

    /* Another window, which began with the same file, then saves a change of its own. */
    settings_free(settings);
    settings = settings_load(path, problems);
    struct settings *other = settings_load(path, problems);
    option_step(settings, OPTION_VSYNC, 1);
    option_step(other, OPTION_LIGHTS, 1);
    assert_true(settings_save(settings, NULL) && settings_save(other, NULL));
    settings_free(other);
    settings_free(settings);
    settings = settings_load(path, problems);
    const int *values = settings->values;
    assert_true(values[OPTION_VOLUME] == 10 && values[OPTION_RUMBLE] == 70 && !values[OPTION_CRT]);
    assert_true(values[OPTION_VSYNC] && !values[OPTION_LIGHTS] && g_tree_lookup(settings->mappings, "1"));
    assert_string_equal(bound_to(SDL_SCANCODE_Z, false), "A");
    assert_string_equal(bound_to(SDL_SCANCODE_X, false), "X");
    assert_string_equal(bound_to(SDL_SCANCODE_Q, false), "TAB");
    assert_file_holds("settings.ini.old", edited);
}

TEST(a_file_as_people_type_it_is_understood)
{
    load("\xef\xbb\xbf; mine\r\n[ Settings ]\r\n  CRT=On ; nice\r\n\tVolume = 35%\r\n\r\n[KEYS]\r\nspace = right "
         "ctrl\r\n"
         "[Device AB]\r\nBrake = Axis  1  from 0 to 99");
    assert_string_equal(problems->str, "");
    assert_int_equal(settings->values[OPTION_CRT], 1);
    assert_int_equal(settings->values[OPTION_VOLUME], 35);
    assert_string_equal(bound_to(SDL_SCANCODE_RCTRL, false), "SPACE");
    assert_non_null(g_tree_lookup(settings->mappings, "ab"));
}

TEST(each_bad_line_is_named_and_the_rest_applies_and_the_file_is_kept)
{
    g_autofree char *long_value = g_strnfill(200, 'x');
    g_autofree char *text =
        g_strconcat("[settings]\nvolume = 101\nrubbish\ncrt = maybe\ncolour = red\nslot = ", long_value,
                    "\nslot = 4\n[keys]\nHYPER = A\nA = Hyper\n[device 1]\nbrake = button 128\n"
                    "[other]\na = b\n",
                    NULL);
    load(text);
    const char *const expected[] = {
        "settings.ini:2: volume is a whole number from 0 to 100",
        "settings.ini:3: expected `name = value`",
        "settings.ini:4: crt is off or on, not \"maybe\"",
        "settings.ini:5: no setting is called \"colour\"",
        "settings.ini:6: the line is longer than 190 bytes",
        "settings.ini:9: \"HYPER\" is neither",
        "settings.ini:10: no key of this computer",
        "settings.ini:12: expected the like of `button 4`",
        "settings.ini:14: no section is called [other]",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        assert_contains(problems->str, expected[i]);
    assert_int_equal(settings->values[OPTION_SLOT], 4);
    assert_int_equal(settings->values[OPTION_VOLUME], option_info(OPTION_VOLUME)->usual);
    assert_int_equal(g_tree_nnodes(settings->mappings), 0);

    assert_true(settings_save(settings, NULL));
    assert_file_holds("settings.ini", text);
    option_step(settings, OPTION_CRT, 1);
    assert_true(settings_save(settings, NULL));
    assert_file_holds("settings.ini.old", text);
}

static void assert_left_alone(const char *text, const char *problem)
{
    load(text);
    assert_contains(problems->str, problem);
    option_step(settings, OPTION_VOLUME, 1);
    assert_false(settings_save(settings, NULL));
    assert_file_holds("settings.ini", text);
}

TEST(a_newer_file_is_used_but_never_replaced)
{
    assert_left_alone("[settings]\nversion = 2\ncrt = on\n", "newer");
    assert_int_equal(settings->values[OPTION_CRT], 1);
}

TEST(a_file_past_the_limit_is_refused_and_never_replaced)
{
    g_autofree char *text = g_strnfill(SETTINGS_LIMIT + 1, '\n');
    assert_left_alone(text, "settings.ini");
}

TEST(every_host_key_has_a_name_that_the_file_can_hold)
{
    GString *text = g_string_new("[keys]\n");
    for (int scancode = 1; scancode < SDL_NUM_SCANCODES; scancode++) {
        g_autofree char *name = chord_name((struct chord){scancode, scancode % 2});
        g_string_append_printf(text, "TAB = %s\n", name);
    }
    load(text->str);
    g_string_free(text, TRUE);
    for (int scancode = 1; scancode < SDL_NUM_SCANCODES; scancode++)
        assert_string_equal(bound_to(scancode, scancode % 2), "TAB");
}

static bool is_on_a_laptop(struct chord chord)
{
    SDL_Scancode key = chord.scancode;
    return (key <= SDL_SCANCODE_CAPSLOCK && key != SDL_SCANCODE_NONUSHASH) || key == SDL_SCANCODE_LCTRL ||
           key == SDL_SCANCODE_LSHIFT || (key >= SDL_SCANCODE_RIGHT && key <= SDL_SCANCODE_UP);
}

static void assert_on_a_laptop(struct binding binding)
{
    struct chord chords[4];
    struct keymap keymap = settings_keymap(settings, "a-game");
    size_t count = keymap_chords(&keymap, binding, chords, G_N_ELEMENTS(chords));
    while (count && !is_on_a_laptop(chords[count - 1]))
        count--;
    if (!count)
        fail_msg("%s needs a key that a laptop may lack", binding_name(binding));
}

TEST(every_key_of_a_model_b_and_every_hotkey_needs_no_fn_key)
{
    load("");
    g_auto(GStrv) names = g_strsplit(
        "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 F0 F1 F2 F3 F4 F5 F6 F7 F8 F9 SPACE "
        "RETURN ESCAPE TAB SHIFT CTRL CAPSLOCK SHIFTLOCK DELETE COPY UP DOWN LEFT RIGHT BREAK SEMICOLON COLON COMMA "
        "PERIOD SLASH MINUS CARET BACKSLASH AT UNDERSCORE LBRACKET RBRACKET",
        " ", -1);
    for (char **name = names; *name; name++)
        assert_on_a_laptop((struct binding){BINDING_KEY, (uint8_t)pw_key_by_name(*name)});
    for (unsigned action = 0; action < ACTION_COUNT; action++)
        assert_on_a_laptop((struct binding){BINDING_ACTION, (uint8_t)action});
}

int main(void)
{
    rig_prepare();
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(version_1_is_read_and_written_back_the_same, unload),
        cmocka_unit_test_teardown(what_is_changed_in_the_file_during_a_run_is_kept_and_taken_in, unload),
        cmocka_unit_test_teardown(a_file_as_people_type_it_is_understood, unload),
        cmocka_unit_test_teardown(each_bad_line_is_named_and_the_rest_applies_and_the_file_is_kept, unload),
        cmocka_unit_test_teardown(a_newer_file_is_used_but_never_replaced, unload),
        cmocka_unit_test_teardown(a_file_past_the_limit_is_refused_and_never_replaced, unload),
        cmocka_unit_test_teardown(every_host_key_has_a_name_that_the_file_can_hold, unload),
        cmocka_unit_test_teardown(every_key_of_a_model_b_and_every_hotkey_needs_no_fn_key, unload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

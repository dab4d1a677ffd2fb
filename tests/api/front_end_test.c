/* The calls that a program with a window or a prompt of its own needs. */
#include "api/bench.h"

#include <glib/gstdio.h>
#include <limits.h>
#include <string.h>

BENCH_TEST(a_machine_says_what_it_is_and_can_do)
{
    assert_string_equal(pw_model(machine), "b");
    assert_string_equal(pw_firmware(machine), "open");
    assert_false(pw_has(machine, PW_KEYPAD) || pw_has(machine, (enum pw_feature)INT_MAX));
    assert_null(pw_missing_roms(machine));

    struct pw_machine *fallen_back = pw_create(NULL, NULL, SOURCE_DIR "/tests/api", NULL);
    assert_string_equal(pw_firmware(fallen_back), "open");
    assert_contains(pw_missing_roms(fallen_back), "MOS 1.20");
    pw_destroy(fallen_back);
}

BENCH_TEST(characters_have_the_keys_that_are_engraved_with_them)
{
    static const struct {
        uint32_t character;
        const char *key;
        bool shifted;
    } cases[] = {{'7', "7", false}, {'"', "2", true}, {'*', "COLON", true}, {0xa3, "UNDERSCORE", true}};
    int key;
    bool shifted;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_true(pw_key_for_character(cases[i].character, &key, &shifted));
        assert_string_equal(pw_key_name(key), cases[i].key);
        assert_int_equal(shifted, cases[i].shifted);
    }
    assert_false(pw_key_for_character(0, &key, &shifted) || pw_key_for_character(0x20ac, &key, &shifted) ||
                 pw_key_for_character('A', NULL, NULL) || pw_key_name(-1) || pw_key_name(PW_KEY_COUNT));
}

BENCH_TEST(typing_can_be_cancelled)
{
    assert_true(pw_type(machine, "ABCDEFGHIJ", NULL));
    pw_run(machine, 8 * PW_CYCLES_PER_FIELD);
    assert_true(pw_is_typing(machine));
    pw_cancel_typing(machine);
    pw_run(machine, PW_CYCLES_PER_SECOND);
    assert_false(pw_is_typing(machine));
    assert_contains(bench_do(bench, "text"), "AB");
    assert_null(strstr(bench_do(bench, "text"), "ABCDE"));
}

BENCH_TEST(the_caps_lock_light_follows_its_key)
{
    assert_int_equal(pw_lights(machine), 1 << PW_LIGHT_CAPS_LOCK);
    bench_do(bench, "key press CAPSLOCK");
    assert_int_equal(pw_lights(machine), 0);
}

BENCH_TEST(a_rewind_gives_the_same_inputs_again_until_it_is_taken_over)
{
    int key = pw_key_by_name("Q");
    uint64_t start = pw_cycles(machine);
    pw_run(machine, PW_CYCLES_PER_FIELD);
    pw_set_key(machine, key, true);
    pw_run(machine, PW_CYCLES_PER_FIELD);
    uint64_t span = pw_cycles(machine) - start, hash = pw_hash(machine);

    assert_false(pw_rewind(machine, pw_cycles(machine) - pw_history_start(machine) + 1));
    assert_true(pw_rewind(machine, span));
    assert_false(pw_key_is_down(machine, key));
    pw_run(machine, span);
    assert_int_equal(pw_hash(machine), hash);

    assert_true(pw_rewind(machine, span));
    pw_take_over(machine);
    pw_run(machine, span);
    assert_false(pw_key_is_down(machine, key));
}

BENCH_TEST(a_state_file_names_its_machine_and_restores_it)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    g_autofree char *path = g_build_filename(folder, "a.state", NULL);
    g_autofree char *bytes = NULL;
    size_t size;
    const char *model, *firmware;
    uint64_t hash = pw_hash(machine);
    assert_true(pw_save_file(machine, path, NULL));
    assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    assert_true(pw_identify((uint8_t *)bytes, size, &model, &firmware, NULL));
    assert_string_equal(model, "b");
    assert_string_equal(firmware, "open");

    pw_run(machine, PW_CYCLES_PER_FIELD);
    char role[] = "the best lap";
    pw_protect_file(machine, path, role);
    role[0] = '\0';
    assert_refused(bench, pw_save_file(machine, path, &bench->error), PW_ERROR_FILE, "the best lap");
    assert_refused(bench, pw_screenshot(machine, path, &bench->error), PW_ERROR_FILE, "the best lap");
    assert_true(pw_restore_file(machine, path, NULL));
    assert_int_equal(pw_hash(machine), hash);
    assert_int_equal(g_remove(path) || g_rmdir(folder), 0);
}

BENCH_TEST(a_prompt_can_complete_repeat_and_abandon)
{
    size_t start;
    char **words = pw_complete(machine, "help ste", &start);
    assert_int_equal(start, 5);
    assert_string_equal(words[0], "step");
    assert_string_equal(words[1], "stepi");
    assert_null(words[2]);
    assert_true(pw_is_keyword(machine, "ste", words[0]));
    pw_free(words);

    pw_set_manner(machine, PW_PROMPT);
    bench_do(bench, "step");
    char *sequel = pw_sequel(machine, "step");
    assert_string_equal(sequel, "step");
    pw_free(sequel);
    bench_do(bench, "repeat 2");
    assert_true(pw_in_block(machine));
    pw_set_manner(machine, PW_SCRIPTED);
    assert_false(pw_in_block(machine));
}

BENCH_TEST(the_bundled_symbols_follow_this_builds_program)
{
    int64_t address;
    assert_false(pw_find_symbol(machine, "ApplyTyreForces", &address));
    assert_true(pw_insert(machine, 0, SLIPSTREAM_DISC, NULL));
    assert_true(pw_find_symbol(machine, "ApplyTyreForces", &address));
    size_t our_size, other_size;
    g_autofree uint8_t *ours = pw_save(machine, &our_size);

    struct pw_image *blank = pw_image_blank("blank.ssd", NULL, "", 40, 0, NULL);
    assert_true(pw_insert_image(machine, 0, blank, NULL));
    pw_image_free(blank);
    assert_true(pw_find_symbol(machine, "ApplyTyreForces", &address));
    g_autofree uint8_t *other = pw_save(machine, &other_size);

    assert_true(pw_restore(machine, other, other_size, NULL));
    assert_false(pw_find_symbol(machine, "ApplyTyreForces", &address) || pw_source_file(machine, 0));
    assert_true(pw_restore(machine, ours, our_size, NULL));
    assert_true(pw_find_symbol(machine, "ApplyTyreForces", &address) && pw_source_file(machine, 0));
}

BENCH_TEST(each_of_these_takes_a_null_machine)
{
    size_t size;
    assert_false(pw_model(NULL) || pw_firmware(NULL) || pw_missing_roms(NULL) || pw_has(NULL, PW_BASIC) ||
                 pw_may_write(NULL, "a", NULL) || pw_key_is_down(NULL, 0) || pw_is_typing(NULL) ||
                 pw_pixels_so_far(NULL, NULL, NULL) || pw_screenshot(NULL, "a", NULL) || pw_lights(NULL) ||
                 pw_tape_is_moving(NULL) || pw_save_file(NULL, "a", NULL) || pw_restore_file(NULL, "a", NULL) ||
                 pw_identify(NULL, 0, NULL, NULL, NULL) || pw_history_start(NULL) || pw_rewind(NULL, 0) ||
                 pw_replay(NULL, NULL, 0, NULL, NULL) || pw_replay_diverged(NULL) || pw_in_block(NULL) ||
                 pw_sequel(NULL, "") || pw_complete(NULL, "", &size) || pw_is_keyword(NULL, "", ""));
    pw_protect_file(NULL, "a", "b");
    pw_cancel_typing(NULL);
    pw_flush_samples(NULL);
    pw_take_over(NULL);
    pw_start_recording(NULL);
    pw_abandon_block(NULL);
    pw_set_manner(NULL, PW_PROMPT);
    assert_non_null(pw_pixels_so_far(machine, NULL, NULL));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ON_BENCH(a_machine_says_what_it_is_and_can_do),
        ON_BENCH(characters_have_the_keys_that_are_engraved_with_them),
        ON_BENCH(typing_can_be_cancelled),
        ON_BENCH(the_caps_lock_light_follows_its_key),
        ON_BENCH(a_rewind_gives_the_same_inputs_again_until_it_is_taken_over),
        ON_BENCH(a_state_file_names_its_machine_and_restores_it),
        ON_BENCH(a_prompt_can_complete_repeat_and_abandon),
        ON_BENCH(the_bundled_symbols_follow_this_builds_program),
        ON_BENCH(each_of_these_takes_a_null_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

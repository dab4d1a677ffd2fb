/* Looking back: the timeline, slow motion, recordings and videos. */
#include "sdl/rig.h"

#include <glib/gstdio.h>

static void race(void)
{
    rig_launch((struct window_options){.game.firmware = "open"});
    rig_wait_until("pc > &1000 && pc < &8000 && word(&204) == HandleInterrupt", 10);
    rig_wait(25);
    rig_press(SDL_SCANCODE_SPACE, KMOD_NONE);
    rig_wait_until("?gameState == 2 && !?demoMode", 10);
    rig_key(SDL_SCANCODE_UP, KMOD_NONE, true);
    rig_wait(150);
}

static int64_t fields_since(uint64_t cycles)
{
    int64_t since = (int64_t)(pw_cycles(rig.machine) - cycles);
    return (since + (since < 0 ? -1 : 1) * PW_CYCLES_PER_FIELD / 2) / PW_CYCLES_PER_FIELD;
}

TEST(the_arrows_drive_and_scrubbing_shows_the_telemetry_of_that_moment)
{
    race();
    assert_string_equal(rig_keys_down(), "S ");
    struct pw_telemetry then = pw_get_telemetry(rig.machine);
    uint64_t cycles = pw_cycles(rig.machine);
    assert_true(then.throttle > 0.9F && then.speed_mph > 10);
    rig_key(SDL_SCANCODE_UP, KMOD_NONE, false);
    rig_wait(50);
    rig_press(SDL_SCANCODE_I, KMOD_LALT);
    assert_true(pw_get_telemetry(rig.machine).throttle == 0);
    rig_press(SDL_SCANCODE_LEFT, KMOD_NONE);
    assert_int_equal(fields_since(cycles), 0);
    struct pw_telemetry again = pw_get_telemetry(rig.machine);
    assert_true(again.valid && again.throttle == then.throttle && again.rpm == then.rpm);
}

TEST(watching_loses_nothing_and_driving_on_starts_from_there)
{
    race();
    rig_press(SDL_SCANCODE_COMMA, KMOD_LALT);
    rig_press(SDL_SCANCODE_PERIOD, KMOD_LALT);
    uint64_t end = pw_cycles(rig.machine);
    int64_t speed = rig_value("?speed");
    rig_press(SDL_SCANCODE_PERIOD, KMOD_LALT);
    rig_wait(3);
    assert_int_equal(fields_since(end), 1);
    rig_press(SDL_SCANCODE_LEFT, KMOD_NONE);
    rig_press(SDL_SCANCODE_LEFT, KMOD_NONE);
    rig_press(SDL_SCANCODE_COMMA, KMOD_LALT);
    assert_int_equal(fields_since(end), -100);
    assert_true(rig_value("?speed") < speed);
    rig_choose("Full speed");
    rig_choose("Play");
    rig_wait(39);
    assert_int_equal(fields_since(end), -80);
    rig_press(SDL_SCANCODE_ESCAPE, KMOD_NONE);
    assert_in_range(fields_since(end), 1, 2);
    assert_true(rig_value("?speed") >= speed - 1 && rig.window->slowness == 1);
    rig_wait(2);
    assert_string_equal(rig_keys_down(), "");

    rig_press(SDL_SCANCODE_I, KMOD_LALT);
    rig_press(SDL_SCANCODE_LEFT, KMOD_NONE);
    end = pw_cycles(rig.machine);
    rig_choose("Drive from here");
    rig_press(SDL_SCANCODE_X, KMOD_NONE);
    rig_wait(9);
    assert_int_equal(fields_since(end), 10);
    assert_string_equal(rig_keys_down(), "");
}

TEST(a_disc_put_in_just_before_looking_back_stays_in)
{
    g_autofree char *disc = rig_make_disc("second.ssd", "");
    rig_launch((struct window_options){.game.firmware = "open"});
    rig_press(SDL_SCANCODE_X, KMOD_NONE);
    rig_wait(60);
    rig_press(SDL_SCANCODE_H, KMOD_LALT);
    assert_true(discs_page_insert(rig.window, 1, disc, NULL));
    rig_choose("Instant replay");
    rig_press(SDL_SCANCODE_LEFT, KMOD_NONE);
    rig_press(SDL_SCANCODE_ESCAPE, KMOD_NONE);
    rig_wait(2);
    struct pw_disc second;
    assert_true(pw_get_disc(rig.machine, 1, &second) && second.drive == 1);
}

TEST(what_has_just_happened_is_saved_as_a_recording_that_plays_when_dropped)
{
    race();
    rig_press(SDL_SCANCODE_P, KMOD_LALT);
    uint64_t end = pw_cycles(rig.machine);
    int64_t speed = rig_value("?speed");
    rig_press(SDL_SCANCODE_E, KMOD_LALT);
    g_autofree char *path = g_strdup(rig_notice() + strlen("Recording: "));
    rig_drop(path);
    assert_true(pw_cycles(rig.machine) < end / 2);
    rig_wait((unsigned)-fields_since(end));
    assert_true(speed > 10 && rig_value("?speed") == speed && !pw_replay_diverged(rig.machine));
}

TEST(the_workbench_is_handed_a_recording_that_ends_at_this_moment)
{
    /* A stand-in for the page, where this program looks for its own. */
    g_mkdir_with_parents(BUILD_DIR "/tests/web", 0777);
    assert_true(g_file_set_contents(BUILD_DIR "/tests/web/pitwall.html", "<template id=\"given\">", -1, NULL));
    g_setenv("BROWSER", "true", true);
    race();
    rig_press(SDL_SCANCODE_W, KMOD_LALT);
    assert_true(rig.window->paused);

    g_autofree char *path = rig_path("pitwall/workbench/pitwall.html"), *page = NULL;
    assert_true(g_file_get_contents(path, &page, NULL, NULL));
    char *encoded = strstr(page, "data-moment>") + strlen("data-moment>");
    *strchr(encoded, '<') = '\0';
    gsize size;
    const uint8_t *clip = g_base64_decode_inplace(encoded, &size);
    uint64_t now = pw_cycles(rig.machine), end = 0;
    assert_true(pw_replay(rig.machine, clip, size, &end, NULL));
    assert_int_equal(end, now);
}

TEST(a_video_has_the_clips_length_and_its_sound)
{
    if (!clips_can_film())
        skip();
    rig_launch((struct window_options){.game.firmware = "open"});
    rig_wait(24);
    rig_press(SDL_SCANCODE_I, KMOD_LALT);
    rig_choose("Save video");
    rig_quit();
    g_autofree char *path = rig_path("pitwall/recordings/Slipstream-001.mp4"), *report = NULL;
    char *arguments[] = {"ffprobe", "-v", "error", "-show_entries", "stream=codec_type,nb_frames", "-of",
                         "csv",     path, NULL};
    assert_true(g_spawn_sync(NULL, arguments, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &report, NULL, NULL, NULL));
    assert_contains(report, "video,2");
    assert_contains(report, "audio,");
}

int main(void)
{
    rig_prepare();
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_arrows_drive_and_scrubbing_shows_the_telemetry_of_that_moment),
        RIG_TEST(watching_loses_nothing_and_driving_on_starts_from_there),
        RIG_TEST(a_disc_put_in_just_before_looking_back_stays_in),
        RIG_TEST(what_has_just_happened_is_saved_as_a_recording_that_plays_when_dropped),
        RIG_TEST(the_workbench_is_handed_a_recording_that_ends_at_this_moment),
        RIG_TEST(a_video_has_the_clips_length_and_its_sound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "history/part.h"
#include "history/rig.h"
#include "support/test.h"

#include <stdlib.h>

struct playing {
    uint64_t start, hash;
    unsigned scenes;
};

static struct playing play(struct bytes file)
{
    struct rig player = rig_new();
    uint64_t end;
    assert_true(history_replay(player.history, file.data, file.size, &end, NULL));
    struct playing playing = {.start = rig_now(player)};
    do {
        rig_run(player, end - rig_now(player));
        playing.scenes++;
    } while (history_replay_next(player.history, &end));
    assert_false(history_replay_diverged(player.history));
    playing.hash = machine_hash(player.machine);
    rig_free(player);
    return playing;
}

static void take(struct rig rig, struct buffer *file)
{
    assert_true(history_take_recording(rig.history, file, NULL));
}

static void assert_leads_to_present(struct rig rig, struct buffer *file, uint64_t start, unsigned scenes)
{
    take(rig, file);
    struct playing playing = play(buffer_bytes(file));
    assert_int_equal(playing.hash, machine_hash(rig.machine));
    assert_int_equal(playing.start, start);
    assert_int_equal(playing.scenes, scenes);
}

static GBytes *foreign_state(void)
{
    struct rig rig = rig_with(MODEL_B, FIRMWARE_OPEN, 7);
    rig_play(rig, 8 * FIELD + 1234);
    GBytes *state = rig_save(rig);
    rig_free(rig);
    return state;
}

TEST(it_goes_on_through_rewinds_restores_and_the_horizon)
{
    g_autoptr(GBytes) foreign = foreign_state();
    AUTO_BUFFER file = {0};
    struct rig rig = rig_new();
    history_set_enabled(rig.history, false);
    history_start_recording(rig.history);
    assert_leads_to_present(rig, &file, 0, 1);
    rig_play(rig, 5 * SECOND);
    rig_stir(rig, 7);
    assert_true(history_start(rig.history) > SECOND);
    assert_leads_to_present(rig, &file, 0, 1);

    g_autoptr(GBytes) quick_save = rig_save(rig);
    rig_play(rig, 10 * FIELD);
    take(rig, &file);
    history_seek(rig.history, rig_now(rig) - 4 * FIELD);
    rig_play(rig, FIELD);
    assert_leads_to_present(rig, &file, 0, 1);
    rig_restore(rig, foreign);
    rig_play(rig, FIELD);
    assert_leads_to_present(rig, &file, 0, 2);
    rig_restore(rig, quick_save);
    rig_play(rig, FIELD);
    assert_leads_to_present(rig, &file, 0, 1);
    rig_free(rig);
}

TEST(going_back_before_its_start_begins_it_again)
{
    AUTO_BUFFER file = {0};
    struct rig rig = rig_new();
    rig_play(rig, 3 * FIELD);
    history_start_recording(rig.history);
    rig_play(rig, FIELD);
    take(rig, &file);
    history_seek(rig.history, 0);
    rig_play(rig, FIELD);
    assert_leads_to_present(rig, &file, 0, 1);
    rig_free(rig);
}

static void do_anything(struct rig rig, GRand *random, GPtrArray *states, struct buffer *file)
{
    uint64_t cycles = g_rand_int_range(random, 0, 2 * FIELD);
    switch (g_rand_int_range(random, 0, 8)) {
    case 0:
        history_seek(rig.history, rig_now(rig) - MIN(cycles, rig_now(rig)));
        break;
    case 1:
        g_ptr_array_add(states, rig_save(rig));
        break;
    case 2:
        rig_restore(rig, states->pdata[cycles % states->len]);
        break;
    case 3:
        take(rig, file);
        break;
    case 4:
    case 5:
        rig_stir(rig, cycles);
        break;
    default:
        rig_run(rig, cycles);
    }
}

TEST(whatever_is_done_it_leads_to_the_present)
{
    const char *seeds = getenv("PITWALL_SEEDS");
    for (long seed = seeds ? strtol(seeds, NULL, 10) : 6; seed > 0; seed--) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
        g_ptr_array_add(states, foreign_state());
        AUTO_BUFFER file = {0};
        struct rig rig = rig_new();
        rig_play(rig, FIELD);
        history_start_recording(rig.history);
        for (int move = 1; move <= 60; move++) {
            do_anything(rig, random, states, &file);
            if (move % 20 == 0) {
                take(rig, &file);
                assert_int_equal(play(buffer_bytes(&file)).hash, machine_hash(rig.machine));
            }
        }
        rig_free(rig);
    }
}

TEST(cut_anywhere_it_plays_up_to_its_last_whole_part)
{
    AUTO_BUFFER file = {0};
    struct rig rig = rig_new();
    history_start_recording(rig.history);
    rig_play(rig, FIELD);
    take(rig, &file);
    size_t whole = file.size;
    uint64_t hash = machine_hash(rig.machine);
    rig_play(rig, FIELD);
    take(rig, &file);
    assert_in_range(file.size - whole, 1, 300);
    for (size_t size = whole; size < file.size; size += 7)
        assert_int_equal(play((struct bytes){file.data, size}).hash, hash);

    struct pw_error error;
    file.data[file.size - 8] ^= 1;
    assert_false(history_replay(rig.history, file.data, file.size, &(uint64_t){0}, &error));
    assert_contains(error.message, "checksum");
    rig_free(rig);
}

TEST(recording_a_replay_keeps_all_of_it_until_an_input_departs_from_it)
{
    g_autoptr(GBytes) foreign = foreign_state();
    AUTO_BUFFER original = {0};
    struct rig rig = rig_new();
    history_start_recording(rig.history);
    rig_play(rig, 5 * FIELD);
    rig_restore(rig, foreign);
    rig_play(rig, 5 * FIELD);
    take(rig, &original);
    uint64_t hash = machine_hash(rig.machine), end;

    AUTO_BUFFER again = {0};
    assert_true(history_replay(rig.history, original.data, original.size, &end, NULL));
    history_start_recording(rig.history);
    rig_run(rig, FIELD);
    take(rig, &again);
    assert_int_equal(play(buffer_bytes(&again)).hash, hash);
    rig_run(rig, end - rig_now(rig));
    assert_true(history_replay_next(rig.history, &end));
    rig_run(rig, end - rig_now(rig));
    rig_run(rig, FIELD);
    assert_leads_to_present(rig, &again, 0, 2);
    history_seek(rig.history, end - 2 * FIELD);
    rig_stir(rig, 9);
    assert_leads_to_present(rig, &again, 0, 2);

    buffer_free(&again);
    assert_true(history_replay(rig.history, original.data, original.size, &end, NULL));
    history_start_recording(rig.history);
    rig_play(rig, FIELD);
    assert_leads_to_present(rig, &again, 0, 1);
    rig_free(rig);
}

TEST(a_clip_is_any_span_and_disturbs_nothing)
{
    struct rig rig = rig_new();
    rig_play(rig, SECOND / 3);
    rig_run(rig, 1001);
    uint64_t from = rig_now(rig);
    rig_play(rig, SECOND / 2);
    rig_run(rig, 1001);
    uint64_t to = rig_now(rig), hash_then = machine_hash(rig.machine);
    rig_play(rig, 3 * FIELD);
    uint64_t hash_now = machine_hash(rig.machine);
    AUTO_BUFFER file = {0};
    assert_true(history_clip(rig.history, from, to, &file, NULL));
    struct playing playing = play(buffer_bytes(&file));
    assert_int_equal(playing.start, from);
    assert_int_equal(playing.hash, hash_then);
    assert_int_equal(machine_hash(rig.machine), hash_now);
    rig_free(rig);
}

TEST(it_may_be_of_any_length)
{
    AUTO_BUFFER file = {0};
    struct rig rig = rig_new();
    history_start_recording(rig.history);
    take(rig, &file);
    AUTO_BUFFER contents = {0};
    struct filing filing = {.header.kind = FILE_RECORDING, .machine = rig.machine, .parts = 1};
    uint64_t end = 0, thousand_hours = (uint64_t)1000 * 3600 * SECOND;
    assert_true(part_save(&filing, (struct part){.end = thousand_hours}, &contents, NULL));
    envelope_write_part(buffer_bytes(&contents), &file, file.size);
    assert_true(history_replay(rig.history, file.data, file.size, &end, NULL));
    assert_int_equal(end, thousand_hours);
    rig_free(rig);
}

static void fit_rom(struct rig rig, unsigned number)
{
    uint64_t id;
    assert_true(
        rom_shelf_add(machine_rom_shelf(rig.machine), (struct bytes){(uint8_t *)&number, sizeof number}, &id, NULL));
    history_input(rig.history, (struct input){INPUT_ROM, 3, id});
}

TEST(at_a_limit_it_stops_and_what_it_gave_can_be_read)
{
    AUTO_BUFFER file = {0};
    struct rig rig = rig_new();
    history_start_recording(rig.history);
    for (unsigned number = 0; number < 1000; number++)
        fit_rom(rig, number);
    take(rig, &file);
    uint64_t hash = machine_hash(rig.machine);
    fit_rom(rig, 1000);
    struct pw_error error;
    assert_false(history_take_recording(rig.history, &file, &error));
    assert_contains(error.message, "more than 1000 sideways ROMs");
    assert_int_equal(play(buffer_bytes(&file)).hash, hash);

    g_autoptr(GBytes) state = rig_save(rig);
    rig_restore(rig, state);
    rig_free(rig);
}

TEST(a_state_that_could_not_be_read_is_not_made)
{
    struct rig rig = rig_new();
    machine_apply(rig.machine, (struct input){INPUT_TAPE, 0, 12345}); /* which is not on the shelf */
    AUTO_BUFFER file = {0};
    struct pw_error error;
    assert_false(history_save(rig.history, &file, &error));
    assert_contains(error.message, "out of range");
    rig_free(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_goes_on_through_rewinds_restores_and_the_horizon),
        cmocka_unit_test(going_back_before_its_start_begins_it_again),
        cmocka_unit_test(whatever_is_done_it_leads_to_the_present),
        cmocka_unit_test(cut_anywhere_it_plays_up_to_its_last_whole_part),
        cmocka_unit_test(recording_a_replay_keeps_all_of_it_until_an_input_departs_from_it),
        cmocka_unit_test(a_clip_is_any_span_and_disturbs_nothing),
        cmocka_unit_test(it_may_be_of_any_length),
        cmocka_unit_test(at_a_limit_it_stops_and_what_it_gave_can_be_read),
        cmocka_unit_test(a_state_that_could_not_be_read_is_not_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

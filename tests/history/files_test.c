#include "history/envelope.h"
#include "history/rig.h"
#include "support/test.h"

#include <string.h>

enum { VERSION_OFFSET = 8 };

static void assert_refused(struct rig rig, const void *bytes, size_t size, const char *cause)
{
    uint64_t hash = machine_hash(rig.machine);
    uint64_t start = history_start(rig.history);
    struct pw_error error;
    assert_false(history_restore(rig.history, bytes, size, &error));
    assert_contains(error.message, cause);
    assert_int_equal(machine_hash(rig.machine), hash);
    assert_int_equal(history_start(rig.history), start);
}

static void assert_file_refused(struct rig rig, GBytes *file, const char *cause)
{
    assert_refused(rig, g_bytes_get_data(file, NULL), g_bytes_get_size(file), cause);
}

static GBytes *state_of(struct rig rig)
{
    rig_play(rig, 8 * FIELD + 1234);
    GBytes *state = rig_save(rig);
    rig_free(rig);
    return state;
}

TEST(a_state_resumes_identically_on_every_model)
{
    for (enum model_id model = 0; model < MODEL_COUNT; model++) {
        struct rig saver = rig_with(model, FIRMWARE_ACORN, 0);
        struct rig restorer = rig_with(model, FIRMWARE_ACORN, 0);
        rig_play(saver, SECOND / 3);
        rig_stir(saver, 5);
        g_autoptr(GBytes) state = rig_save(saver);
        rig_restore(restorer, state);
        assert_int_equal(history_start(restorer.history), rig_now(saver));
        g_autoptr(GBytes) again = rig_save(restorer);
        assert_true(g_bytes_equal(state, again));

        rig_run(restorer, FIELD);
        history_seek(restorer.history, 0);
        assert_int_equal(machine_hash(restorer.machine), machine_hash(saver.machine));
        rig_play(saver, FIELD);
        rig_play(restorer, FIELD);
        assert_int_equal(machine_hash(restorer.machine), machine_hash(saver.machine));
        rig_free(saver);
        rig_free(restorer);
    }
}

TEST(a_state_brings_its_own_edition_of_the_open_firmware)
{
    struct rig older = rig_with(MODEL_B, FIRMWARE_OPEN, 1);
    struct rig newer = rig_with(MODEL_B, FIRMWARE_OPEN, 2);
    rig_play(older, FIELD);
    g_autoptr(GBytes) state = rig_save(older);
    rig_restore(newer, state);
    rig_run(older, FIELD);
    rig_run(newer, FIELD);
    assert_int_equal(machine_peek(newer.machine, 0x71), machine_peek(older.machine, 0x71));
    assert_int_equal(machine_hash(newer.machine), machine_hash(older.machine));
    rig_free(older);
    rig_free(newer);
}

static GByteArray *contents_of(GBytes *file, struct envelope *envelope)
{
    struct buffer contents = {0};
    assert_true(envelope_open(envelope, (struct bytes){g_bytes_get_data(file, NULL), g_bytes_get_size(file)}, NULL));
    assert_true(envelope_read_part(envelope, &contents, NULL));
    return g_byte_array_new_take(contents.data, contents.size);
}

static uint8_t *find_bytes(const GByteArray *contents, const void *bytes, size_t size)
{
    for (size_t at = 0; at + size <= contents->len; at++)
        if (memcmp(contents->data + at, bytes, size) == 0)
            return contents->data + at;
    return NULL;
}

TEST(acorns_roms_never_go_into_a_file)
{
    for (enum firmware firmware = FIRMWARE_ACORN; firmware <= FIRMWARE_OPEN; firmware++) {
        struct rig rig = rig_with(MODEL_B, firmware, 0);
        g_autoptr(GBytes) state = rig_save(rig);
        struct envelope envelope;
        g_autoptr(GByteArray) contents = contents_of(state, &envelope);
        bool holds_rom = find_bytes(contents, machine_roms(rig.machine)->banks[OS_SLOT], 16);
        assert_int_equal(holds_rom, firmware == FIRMWARE_OPEN);
        rig_free(rig);
    }
}

TEST(a_file_for_another_machine_is_refused_by_cause)
{
    struct rig rig = rig_with(MODEL_B, FIRMWARE_ACORN, 0);
    g_autoptr(GBytes) master = state_of(rig_with(MODEL_MASTER, FIRMWARE_ACORN, 0));
    g_autoptr(GBytes) edition = state_of(rig_with(MODEL_B, FIRMWARE_ACORN, 1));
    g_autoptr(GBytes) recording = rig_recording(rig);
    assert_file_refused(rig, master, "use --model master");
    assert_file_refused(rig, edition, "other ROMs: the operating system differs");
    assert_file_refused(rig, recording, "this is a recording, not a state");
    rig_free(rig);
}

TEST(a_state_brings_its_firmware_if_that_is_at_hand)
{
    g_autoptr(GBytes) open = state_of(rig_new());
    g_autoptr(GBytes) acorn = state_of(rig_with(MODEL_B, FIRMWARE_ACORN, 1));
    struct rig rig = rig_with(MODEL_B, FIRMWARE_ACORN, 1), without = rig_new();
    rig_restore(rig, open);
    assert_int_equal(machine_roms(rig.machine)->firmware, FIRMWARE_OPEN);
    rig_restore(rig, acorn);
    assert_int_equal(machine_roms(rig.machine)->firmware, FIRMWARE_ACORN);
    assert_file_refused(without, acorn, "use --firmware acorn");
    history_offer_roms(without.history, machine_roms(rig.machine));
    rig_restore(without, acorn);
    rig_free(rig);
    rig_free(without);
}

TEST(a_broken_file_is_refused_by_cause)
{
    struct rig rig = rig_new();
    size_t size;
    g_autofree uint8_t *bytes = g_bytes_unref_to_data(state_of(rig_new()), &size);
    assert_refused(rig, bytes, 0, "empty");
    for (size_t length = 1; length < size; length += 1 + length / 2)
        assert_refused(rig, bytes, length, "truncated");
    assert_refused(rig, bytes, size - 1, "truncated");
    assert_refused(rig, "a text file", 11, "not a pitwall state");
    uint8_t *huge = g_malloc0(HISTORY_FILE_LIMIT + 1);
    assert_refused(rig, huge, HISTORY_FILE_LIMIT + 1, "the limit is 64 MiB");
    g_free(huge);
    bytes[size / 2] ^= 1;
    assert_refused(rig, bytes, size, "damaged: its checksum is wrong");
    bytes[VERSION_OFFSET]++;
    assert_refused(rig, bytes, size, "newer pitwall");
    rig_free(rig);
}

struct wild_byte {
    const char *tag;
    size_t offset; /* from the start of the chunk's fields */
    const char *cause;
};

TEST(wild_values_behind_a_good_checksum_are_refused)
{
    enum { CHUNK_HEADER = 8, FIRST_INPUT = 12 };
    static const struct wild_byte cases[] = {
        {"ROMS", 0, "out of range"},
        {"FRST", 0, "out of range"},
        {"INPT", 7, "out of range"},
        {"INPT", 11, "out of range"},
        {"INPT", FIRST_INPUT + 7, "out of range"},
        {"INPT", FIRST_INPUT + 8, "out of range"},
        {"INPT", FIRST_INPUT + 18, "out of range"},
    };
    struct rig rig = rig_new();
    rig_play(rig, FIELD);
    g_autoptr(GBytes) good = rig_recording(rig);
    uint64_t hash = machine_hash(rig.machine);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        struct envelope envelope;
        g_autoptr(GByteArray) contents = contents_of(good, &envelope);
        find_bytes(contents, cases[i].tag, 4)[CHUNK_HEADER + cases[i].offset] = 0x7f;
        struct buffer sealed = {0};
        envelope_write_header(envelope.header, &sealed);
        envelope_write_part((struct bytes){contents->data, contents->len}, &sealed, 0);
        g_autoptr(GBytes) bad = g_bytes_new_take(sealed.data, sealed.size);
        struct pw_error error;
        uint64_t end;
        assert_false(history_replay(rig.history, g_bytes_get_data(bad, NULL), g_bytes_get_size(bad), &end, &error));
        assert_contains(error.message, cases[i].cause);
        assert_int_equal(machine_hash(rig.machine), hash);
    }
    rig_free(rig);
}

TEST(a_replay_that_goes_astray_is_noticed)
{
    struct rig rig = rig_new();
    rig_run(rig, FIELD);
    machine_apply(rig.machine, (struct input){INPUT_POKE, 0x2000, 0x55});
    g_autoptr(GBytes) file = rig_recording(rig);
    uint64_t end;
    assert_true(history_replay(rig.history, g_bytes_get_data(file, NULL), g_bytes_get_size(file), &end, NULL));
    rig_run(rig, end);
    assert_true(history_replay_diverged(rig.history));
    rig_free(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_state_resumes_identically_on_every_model),
        cmocka_unit_test(a_state_brings_its_own_edition_of_the_open_firmware),
        cmocka_unit_test(acorns_roms_never_go_into_a_file),
        cmocka_unit_test(a_file_for_another_machine_is_refused_by_cause),
        cmocka_unit_test(a_state_brings_its_firmware_if_that_is_at_hand),
        cmocka_unit_test(a_broken_file_is_refused_by_cause),
        cmocka_unit_test(wild_values_behind_a_good_checksum_are_refused),
        cmocka_unit_test(a_replay_that_goes_astray_is_noticed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

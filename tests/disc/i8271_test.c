/* Commands, results and times are those of Intel's data sheet, but for the findings that the chip's comments cite. */
#include "base/cycles.h"
#include "disc/rig.h"

#include <string.h>

enum { STATUS = 0x80, COMMAND = 0x80, RESULT = 0x81, PARAMETER = 0x81, RESET = 0x82, DATA = 0x84 };
enum { SCAN = 0x40, WRITE = 0x4b, WRITE_DELETED = 0x4f, READ_128 = 0x52, READ = 0x53, READ_DELETED = 0x57 };
enum { READ_ID = 0x5b, VERIFY = 0x5f, FORMAT = 0x63, SEEK = 0x69, DRIVE_STATUS = 0x6c, SPECIFY = 0x35 };
enum { WRITE_SPECIAL = 0x7a, READ_SPECIAL = 0x7d, TO_DRIVE_1 = 0x40, SSD_BYTES = 204800, TRACK_BYTES = 2560 };

#define START(rig, ...) start(rig, (const uint8_t[]){__VA_ARGS__}, sizeof(const uint8_t[]){__VA_ARGS__})
#define RUN(rig, ...) (START(rig, __VA_ARGS__), finish(rig))

static void start(struct rig *rig, const uint8_t *bytes, size_t count)
{
    rig->transferred = 0;
    for (size_t i = 0; i < count; i++)
        rig_write(rig, i == 0 ? COMMAND : PARAMETER, bytes[i]);
}

static void serve_until(struct rig *rig, size_t bytes)
{
    unsigned operation = rig->floppy.i8271.command & 0x3c;
    while (floppy_is_busy(&rig->floppy) && rig->transferred < bytes) {
        rig_wait_for_event(rig);
        if (rig_read(rig, STATUS) & I8271_DATA_REQUEST)
            rig_serve(rig, DATA, operation < 0x10 || operation == 0x20);
    }
}

static uint8_t finish(struct rig *rig)
{
    serve_until(rig, SIZE_MAX);
    return rig_read(rig, RESULT);
}

static void start_motor(struct rig *rig, uint8_t outputs)
{
    uint8_t drive = outputs & I8271_SELECT_1 ? TO_DRIVE_1 : 0;
    START(rig, WRITE_SPECIAL + drive, 0x23, outputs);
    RUN(rig, DRIVE_STATUS + drive);
}

/* Steps of 24 ms, 20 ms to settle, and 12 idle turns before the head unloads. */
static struct rig *ready(const char *name, GBytes *bytes)
{
    struct rig *rig = rig_new(FLOPPY_8271, name, bytes);
    START(rig, SPECIFY, 0x0d, 12, 10, 0xc8);
    START(rig, SPECIFY, 0x10, 0xff, 0xff, 0);
    START(rig, SPECIFY, 0x18, 0xff, 0xff, 0);
    START(rig, WRITE_SPECIAL, 0x17, 0xc1);
    start_motor(rig, 0x48);
    return rig;
}

static struct rig *ready_ssd(void)
{
    return ready("a.ssd", patterned(SSD_BYTES));
}

static uint8_t format(struct rig *rig, uint8_t cylinder, uint8_t track, uint8_t first, uint8_t size, uint8_t count)
{
    for (size_t i = 0; i < count; i++)
        memcpy(rig->buffer + i * ID_BYTES, (uint8_t[]){track, 0, (uint8_t)(first + i), size}, ID_BYTES);
    return RUN(rig, FORMAT, cylinder, 16, (uint8_t)(size << 5 | count), 0, 16);
}

TEST(reads_a_track_at_a_byte_every_64_us)
{
    g_autoptr(Rig) rig = ready_ssd();
    START(rig, READ, 79, 0, 0x2a);
    assert_false(floppy_has_been_read(&rig->floppy));
    serve_until(rig, 1);
    uint64_t first = rig->now;
    serve_until(rig, 256);
    assert_int_equal(rig->now - first, 255 * FM_BYTE_CYCLES);
    serve_until(rig, SIZE_MAX);
    assert_true(rig->now - first < TURN_CYCLES);
    assert_int_equal(rig_read(rig, STATUS), I8271_RESULT_FULL | I8271_INT);
    assert_int_equal(rig_read(rig, RESULT), 0);
    assert_int_equal(rig_read(rig, STATUS), 0);
    assert_int_equal(rig->transferred, TRACK_BYTES);
    assert_pattern(rig->buffer, 79 * TRACK_BYTES, TRACK_BYTES);
    assert_true(floppy_has_been_read(&rig->floppy));
}

TEST(a_sector_comes_round_every_200_ms)
{
    g_autoptr(Rig) rig = ready_ssd();
    RUN(rig, READ, 0, 3, 0x21);
    uint64_t first = rig->now;
    RUN(rig, READ, 0, 3, 0x21);
    assert_int_equal(rig->now - first, 200 * MS);
}

TEST(seeking_takes_the_specified_times)
{
    g_autoptr(Rig) rig = ready_ssd();
    uint64_t before = rig->now;
    assert_int_equal(RUN(rig, SEEK, 10), 0);
    assert_int_equal((rig->now - before) / MS, 10 * 24 + 20);
    assert_int_equal(RUN(rig, READ_SPECIAL, 0x12), 10);
    assert_int_equal(RUN(rig, DRIVE_STATUS) & 0x4e, 0x04);

    /* Track 0 is found by its sensor, whatever the chip believes. */
    START(rig, WRITE_SPECIAL, 0x12, 3);
    assert_int_equal(RUN(rig, SEEK, 0), 0);
    assert_int_equal(RUN(rig, DRIVE_STATUS) & 0x4e, 0x06);
    assert_int_equal(RUN(rig, SEEK & 0x3f, 0), 0x14);
}

TEST(bad_tracks_are_stepped_over)
{
    g_autoptr(Rig) rig = ready_ssd();
    START(rig, SPECIFY, 0x10, 2, 5, 0);
    RUN(rig, SEEK, 4);
    assert_int_equal(rig->floppy.drives[0].cylinder, 6);
}

TEST(ids_of_another_track_make_it_try_the_next_two)
{
    g_autoptr(Rig) rig = ready_ssd();
    START(rig, WRITE_SPECIAL, 0x12, 2);
    assert_int_equal(RUN(rig, READ, 2, 0, 0x21), 0);
    assert_pattern(rig->buffer, 2 * TRACK_BYTES, 256);
    START(rig, WRITE_SPECIAL, 0x12, 5);
    assert_int_equal(RUN(rig, READ, 5, 0, 0x21), 0x18);
    assert_int_equal(rig->floppy.drives[0].cylinder, 4);
}

TEST(a_missing_sector_is_named_in_register_6)
{
    g_autoptr(Rig) rig = ready_ssd();
    assert_int_equal(RUN(rig, READ, 0, 8, 0x23), 0x18);
    assert_int_equal(rig->transferred, 512);
    assert_int_equal(rig->floppy.i8271.registers[6], 10);
    assert_int_equal(RUN(rig, READ_ID, 82, 0, 1), 0x18);
}

TEST(ids_are_read_from_the_index)
{
    g_autoptr(Rig) rig = ready_ssd();
    rig_wait(rig, 77 * MS);
    assert_int_equal(RUN(rig, READ_ID, 7, 0, 11), 0);
    assert_int_equal(rig->transferred, 44);
    for (size_t i = 0; i < 11; i++)
        assert_memory_equal(rig->buffer + 4 * i, ((uint8_t[]){7, 0, (uint8_t)(i % 10), 1}), 4);
}

TEST(each_drive_and_side_is_its_own)
{
    g_autoptr(Rig) rig = ready_ssd();
    rig_insert(rig, 1, "b.dsd", patterned(2 * SSD_BYTES));
    start_motor(rig, 0xa8);
    assert_false(floppy_motor_on(&rig->floppy, 0));
    assert_int_equal(RUN(rig, READ + TO_DRIVE_1, 3, 0, 0x21), 0);
    assert_pattern(rig->buffer, 7 * TRACK_BYTES, 256);
    assert_int_equal(rig->floppy.drives[0].cylinder, 0);
    start_motor(rig, 0x68);
    assert_int_equal(RUN(rig, READ, 0, 0, 0x21), 0x18);
}

TEST(deleted_data_is_flagged_and_skipped_unless_asked_for)
{
    g_autoptr(Rig) rig = ready_ssd();
    memset(rig->buffer, 0x5a, 256);
    assert_int_equal(RUN(rig, WRITE_DELETED, 0, 1, 0x21), 0);
    assert_int_equal(RUN(rig, READ, 0, 0, 0x23), 0x20);
    assert_int_equal(rig->transferred, 512);
    assert_pattern(rig->buffer + 256, 512, 256);
    assert_int_equal(RUN(rig, READ_DELETED, 0, 0, 0x23), 0x20);
    assert_int_equal(rig->buffer[511], 0x5a);
    assert_int_equal(RUN(rig, VERIFY, 0, 0, 0x2a), 0x20);
    assert_int_equal(rig->transferred, 0);
    g_bytes_unref(rig_export(rig, "track 0, side 0: .ssd cannot hold sector 1 marked as deleted"));
}

TEST(the_command_and_not_the_id_gives_the_size)
{
    g_autoptr(Rig) rig = ready_ssd();
    assert_int_equal(RUN(rig, READ_128, 0, 4), 0x0e);
    assert_int_equal(rig->transferred, 128);
    assert_int_equal(RUN(rig, READ, 0, 4, 0x41), 0x0e);
    assert_pattern(rig->buffer, 1024, 256);
    assert_int_equal(rig->buffer[258], 0xff);
}

TEST(a_slow_processor_gets_late_dma)
{
    g_autoptr(Rig) rig = ready_ssd();
    rig->serve_at_most = 10;
    assert_int_equal(RUN(rig, READ, 0, 0, 0x21), 0x0a);
    rig->buffer[0]++;
    assert_int_equal(RUN(rig, WRITE, 0, 0, 0x21), 0x0a);
    assert_int_equal(RUN(rig, VERIFY, 0, 0, 0x21), 0x0e);
    g_bytes_unref(rig_export(rig, "sector 0 with a bad CRC"));
    START(rig, WRITE_SPECIAL, 0x17, 0xc0);
    assert_int_equal(RUN(rig, READ, 0, 1, 0x21), 0x0a);
    assert_int_equal(rig->transferred, 0);
}

TEST(format_lays_down_any_ids_in_one_turn)
{
    g_autoptr(Rig) rig = ready_ssd();
    assert_int_equal(format(rig, 1, 200, 0x80, 2, 5), 0);
    assert_in_range(rig->now % TURN_CYCLES, 0, 2 * FM_BYTE_CYCLES);
    assert_int_equal(rig->now / TURN_CYCLES, 2);
    START(rig, WRITE_SPECIAL, 0x12, 200);
    assert_int_equal(RUN(rig, READ, 200, 0x80, 0x45), 0);
    assert_int_equal(rig->transferred, 5 * 512);
    assert_int_equal(rig->buffer[5 * 512 - 1], 0xe5);
}

TEST(sector_10_never_lands_in_the_next_track)
{
    g_autoptr(Rig) rig = ready_ssd();
    format(rig, 1, 1, 1, 1, 10);
    assert_int_equal(RUN(rig, WRITE, 1, 10, 0x21), 0);
    g_autoptr(GBytes) file = rig_export(rig, "track 1, side 0: .ssd cannot hold sector 10");
    const uint8_t *bytes = g_bytes_get_data(file, NULL);
    assert_pattern(bytes, 0, TRACK_BYTES + 256);
    assert_int_equal(bytes[2 * TRACK_BYTES - 1], 0xe5);
    assert_pattern(bytes + 2 * TRACK_BYTES, 2 * TRACK_BYTES, SSD_BYTES - 2 * TRACK_BYTES);
}

/* The data sheet's "Scan Command Example", row by row. */
TEST(scan_compares_each_field_with_the_key)
{
    enum { EQ = 0x00, GEQ = 0x40, LEQ = 0x80, NOT_MET = 0, EQUAL = 2, UNEQUAL = 4 };
    static const struct {
        uint8_t type, length, first, count, key[4], result, sector, bytes_left;
    } rows[] = {
        {EQ, 2, 1, 1, {1, 2}, EQUAL, 1, 127},
        {EQ, 2, 1, 1, {2, 3}, NOT_MET, 0, 0},
        {EQ, 2, 1, 1, {0xff, 5}, NOT_MET, 0, 0},
        {EQ, 2, 1, 1, {0xff, 6}, EQUAL, 1, 123},
        {EQ, 2, 1, 2, {0xaa, 0x55}, EQUAL, 2, 125},
        {EQ, 2, 2, 1, {1, 2}, EQUAL, 2, 127},
        {EQ, 4, 1, 1, {5, 6, 7, 8}, EQUAL, 1, 121},
        {GEQ, 4, 1, 1, {5, 6, 7, 8}, EQUAL, 1, 121},
        {GEQ, 4, 1, 1, {5, 4, 7, 8}, UNEQUAL, 1, 121},
        {GEQ, 4, 1, 2, {0, 3, 0xaa, 0x44}, NOT_MET, 0, 0},
        {LEQ, 4, 1, 1, {1, 3, 0xff, 4}, UNEQUAL, 1, 125},
        {LEQ, 4, 1, 1, {1, 2, 0xff, 4}, EQUAL, 1, 125},
    };
    static const uint8_t records[2][128] = {{1, 2, 3, 4, 5, 6, 7, 8}, {1, 2, 0xaa, 0x55}};
    g_autoptr(Rig) rig = ready_ssd();
    format(rig, 0, 0, 1, 0, 2);
    memcpy(rig->buffer, records, sizeof records);
    RUN(rig, WRITE, 0, 1, 2);
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        for (size_t at = 0; at < sizeof records; at++)
            rig->buffer[at] = rows[i].key[at % rows[i].length];
        assert_int_equal(RUN(rig, SCAN, 0, rows[i].first, rows[i].count, rows[i].type | 1, rows[i].length),
                         rows[i].result);
        if (rows[i].result == NOT_MET)
            continue;
        assert_int_equal(RUN(rig, READ_SPECIAL, 0x06), rows[i].sector);
        assert_int_equal(RUN(rig, READ_SPECIAL, 0x14), 0);
        assert_int_equal(RUN(rig, READ_SPECIAL, 0x13), rows[i].bytes_left);
    }
}

TEST(the_head_loads_in_steps_of_8_ms_and_unloading_clears_the_outputs)
{
    g_autoptr(Rig) rig = ready_ssd();
    START(rig, WRITE_SPECIAL, 0x23, 0x60);
    uint64_t before = rig->now;
    RUN(rig, SEEK, 50);
    assert_int_equal((rig->now - before) / MS, 50 * 24 + 8 * 8);
    assert_int_equal(rig->floppy.i8271.outputs, 0x7c);
    rig_wait(rig, 12 * TURN_CYCLES);
    assert_int_equal(rig->floppy.i8271.outputs, I8271_OPTIONAL_OUTPUT);
}

TEST(a_transfer_that_outlasts_three_index_pulses_is_not_found)
{
    g_autoptr(Rig) rig = ready_ssd();
    assert_int_equal(RUN(rig, READ, 0, 0, 0xa1), 0x0e);
    assert_int_equal(RUN(rig, READ, 0, 0, 0xc1), 0x18);
    uint64_t turn = rig->now / TURN_CYCLES;
    assert_int_equal(RUN(rig, VERIFY, 0, 0, 0xe1), 0x18);
    assert_int_equal(rig->now / TURN_CYCLES, turn + 3);
}

TEST(the_motor_stops_after_the_specified_turns_and_not_ready_is_latched)
{
    g_autoptr(Rig) rig = ready_ssd();
    rig_wait(rig, 11 * TURN_CYCLES);
    assert_true(floppy_motor_on(&rig->floppy, 0));
    rig_wait(rig, TURN_CYCLES);
    assert_false(floppy_motor_on(&rig->floppy, 0));
    assert_int_equal(floppy_next_event(&rig->floppy), NEVER);
    assert_int_equal(RUN(rig, READ, 0, 0, 0x21), 0x10);
    assert_int_equal(RUN(rig, DRIVE_STATUS) & 0x04, 0);
    assert_int_equal(RUN(rig, DRIVE_STATUS) & 0x04, 0x04);
    assert_int_equal(RUN(rig, READ, 0, 0, 0x21), 0);
}

TEST(busy_always_clears_across_spin_down)
{
    g_autoptr(Rig) rig = ready_ssd();
    for (int early = -400; early <= 400; early += 8) {
        start_motor(rig, 0x48);
        rig_wait(rig, floppy_next_event(&rig->floppy) - rig->now - (uint64_t)early);
        assert_int_equal(RUN(rig, READ, 0, 0, 0x21), early > 4 ? 0 : 0x10);
    }
}

TEST(a_drive_is_not_ready_without_a_disc)
{
    g_autoptr(Rig) rig = ready_ssd();
    START(rig, READ, 0, 0, 0x2a);
    serve_until(rig, 300);
    floppy_insert(&rig->floppy, rig->shelf, 0, 0, rig->now);
    assert_int_equal(finish(rig), 0x10);
    RUN(rig, DRIVE_STATUS);
    assert_int_equal(RUN(rig, DRIVE_STATUS) & 0x04, 0);
}

TEST(reset_abandons_a_command_and_holds_the_chip)
{
    g_autoptr(Rig) rig = ready_ssd();
    START(rig, SEEK, 50);
    rig_write(rig, RESET, 1);
    START(rig, SEEK, 50);
    assert_int_equal(rig_read(rig, STATUS), 0);
    assert_false(floppy_motor_on(&rig->floppy, 0));
    rig_write(rig, RESET, 0);
    assert_int_equal(RUN(rig, READ_SPECIAL, 0x0d), 12);
}

TEST(damage_and_write_protection_have_their_own_results)
{
    g_autofree struct track *track = patterned_track();
    memset(track->cells + 4 * (2 * SECTOR_PITCH + FIRST_DATA_BYTE - 1), 0x55, 4);
    track->cells[4 * (9 * SECTOR_PITCH + FIRST_ID_BYTE + 1)] ^= 1;
    GByteArray *file = g_bytes_unref_to_array(hfe_of(track));
    file->data[20] = 0;
    g_autoptr(Rig) rig = ready("a.hfe", g_byte_array_free_to_bytes(file));
    assert_int_equal(RUN(rig, READ, 0, 2, 0x21), 0x08);
    assert_int_equal(RUN(rig, READ, 0, 0, 0x21), 0x0c);
    assert_int_equal(RUN(rig, WRITE, 0, 0, 0x21), 0x12);
    assert_int_equal(format(rig, 0, 0, 0, 1, 10), 0x12);
    assert_int_equal(RUN(rig, DRIVE_STATUS) & 0x08, 0x08);
    assert_false(floppy_changed(&rig->floppy, 0));
}

TEST(weak_bits_differ_by_the_turn_but_not_by_the_run)
{
    g_autofree struct track *track = patterned_track();
    memset(track->cells + 4 * (FIRST_DATA_BYTE + 100), 0, 4 * 8);
    g_autoptr(Rig) rig = ready("a.hfe", hfe_of(track));
    g_autoptr(Rig) again = ready("a.hfe", hfe_of(track));
    assert_int_equal(RUN(rig, READ, 0, 0, 0x21), 0x0e);
    assert_int_equal(RUN(again, READ, 0, 0, 0x21), 0x0e);
    assert_memory_equal(rig->buffer, again->buffer, 256);
    RUN(again, READ, 0, 0, 0x21);
    assert_memory_not_equal(rig->buffer + 100, again->buffer + 100, 8);
    assert_pattern(again->buffer, 0, 100);
    assert_pattern(again->buffer + 108, 108, 148);
}

TEST(a_long_track_passes_faster_and_keeps_its_length_when_written)
{
    g_autofree struct track *track = patterned_track();
    memset(track->cells + track_size(track), 0x55, 1251);
    track->length = 110003;
    g_autoptr(Rig) rig = ready("a.hfe", hfe_of(track));
    assert_int_equal(RUN(rig, READ, 0, 0, 0x2a), 0);
    assert_int_equal(rig->now / MS, 180); /* 3,095 bytes of 3,437.6 */
    assert_int_equal(RUN(rig, WRITE, 0, 5, 0x21), 0);

    g_autoptr(Rig) copy = ready("a.hfe", rig_export(rig, NULL));
    assert_int_equal(RUN(copy, READ, 0, 5, 0x22), 0);
    assert_pattern(copy->buffer, 0, 256);
    assert_pattern(copy->buffer + 256, 6 * 256, 256);
    assert_int_equal(disc_shelf_track(copy->shelf, copy->floppy.drives[0].disc, 0)->length, 110003);
}

TEST(a_short_image_reads_as_blank_and_grows_when_written)
{
    g_autoptr(Rig) rig = ready("a.ssd", patterned(511));
    assert_int_equal(RUN(rig, READ, 0, 0, 0x23), 0);
    assert_pattern(rig->buffer, 0, 511);
    assert_int_equal(rig->buffer[511] | rig->buffer[767], 0);
    assert_int_equal(RUN(rig, WRITE, 2, 9, 0x21), 0);
    g_autoptr(GBytes) file = rig_export(rig, NULL);
    assert_int_equal(g_bytes_get_size(file), 3 * TRACK_BYTES);
    assert_pattern((const uint8_t *)g_bytes_get_data(file, NULL) + 3 * TRACK_BYTES - 256, 0, 256);
}

TEST(write_back_keeps_padding_and_extra_tracks)
{
    g_autoptr(Rig) rig = ready("a.ssd", patterned(SSD_BYTES + TRACK_BYTES + 37));
    assert_int_equal(RUN(rig, READ, 80, 0, 0x21), 0);
    assert_int_equal(RUN(rig, WRITE, 0, 0, 0x21), 0);
    g_autoptr(GBytes) file = rig_export(rig, NULL);
    const uint8_t *bytes = g_bytes_get_data(file, NULL);
    assert_int_equal(g_bytes_get_size(file), SSD_BYTES + TRACK_BYTES + 37);
    assert_pattern(bytes, SSD_BYTES, 256);
    assert_pattern(bytes + 256, 256, SSD_BYTES + TRACK_BYTES + 37 - 256);
}

TEST(an_older_state_rewinds_the_disc)
{
    g_autoptr(Rig) rig = ready_ssd();
    RUN(rig, WRITE, 1, 0, 0x21);
    g_autofree struct rig *before = g_memdup2(rig, sizeof *rig);
    uint64_t hashes[2];
    for (unsigned pass = 0; pass < 2; pass++) {
        *rig = *before;
        RUN(rig, READ, 2, 0, 0x21);
        assert_pattern(rig->buffer, 2 * TRACK_BYTES, 256);
        rig->buffer[0]++;
        RUN(rig, WRITE, 2, 0, 0x21);
        RUN(rig, WRITE, 3, 0, 0x21);
        hashes[pass] = floppy_contents_hash(&rig->floppy, 0);
    }
    assert_int_equal(hashes[0], hashes[1]);
    assert_int_not_equal(hashes[0], floppy_contents_hash(&before->floppy, 0));

    /* The disc keeps what was written to it while it is out of the drive. */
    assert_int_equal(floppy_shelve(&rig->floppy, rig->shelf, 0), hashes[0]);
    floppy_insert(&rig->floppy, rig->shelf, 0, 0, rig->now);
    floppy_insert(&rig->floppy, rig->shelf, 0, hashes[0], rig->now);
    assert_int_equal(RUN(rig, READ, 3, 0, 0x21), 0);
    assert_pattern(rig->buffer + 1, 2 * TRACK_BYTES + 1, 255);
}

TEST(a_sweep_drops_only_what_nothing_can_return_to)
{
    g_autoptr(Rig) rig = ready_ssd();
    uint64_t ids[4], ejected = 0;
    for (uint8_t track = 0; track < 4; track++) {
        rig->buffer[0] = track;
        RUN(rig, WRITE, track, 0, 0x21);
        ids[track] = rig->floppy.drives[0].disc;
        if (track == 0)
            disc_shelf_keep(rig->shelf, ejected = floppy_shelve(&rig->floppy, rig->shelf, 0));
    }
    disc_shelf_sweep(rig->shelf, &ids[3], 1);
    assert_non_null(disc_shelf_image(rig->shelf, ids[0]));
    assert_non_null(disc_shelf_image(rig->shelf, ejected));
    assert_null(disc_shelf_image(rig->shelf, ids[2]));
    assert_int_equal(RUN(rig, READ, 1, 0, 0x21), 0);
    assert_int_equal(rig->buffer[0], 1);
}

TEST(a_state_saved_in_the_middle_of_a_write_stands_alone)
{
    g_autoptr(Rig) rig = ready_ssd();
    RUN(rig, READ, 0, 0, 0x2a);
    RUN(rig, WRITE, 5, 0, 0x2a);
    START(rig, WRITE, 6, 0, 0x2a);
    serve_until(rig, 1000);
    AUTO_BUFFER saved = {0};
    struct serialiser serialiser = serialiser_saving(&saved);
    floppy_serialise(&serialiser, &rig->floppy, rig->now);
    disc_shelf_serialise(&serialiser, rig->shelf, &rig->floppy.drives[0].disc, 1);

    g_autoptr(Rig) copy = rig_new(FLOPPY_8271, NULL, NULL);
    memcpy(copy->buffer, rig->buffer, sizeof copy->buffer);
    copy->transferred = rig->transferred;
    copy->now = rig->now;
    serialiser = serialiser_loading(saved.data, saved.size);
    floppy_serialise(&serialiser, &copy->floppy, copy->now);
    assert_false(floppy_is_on_shelf(&copy->floppy, copy->shelf));
    disc_shelf_serialise(&serialiser, copy->shelf, NULL, 0);
    assert_true(!serialiser.failed && floppy_is_on_shelf(&copy->floppy, copy->shelf));

    assert_int_equal(finish(rig) | finish(copy), 0);
    assert_int_equal(copy->now, rig->now);
    assert_int_equal(floppy_contents_hash(&copy->floppy, 0), floppy_contents_hash(&rig->floppy, 0));
    g_autoptr(GBytes) file = rig_export(copy, NULL);
    assert_pattern((const uint8_t *)g_bytes_get_data(file, NULL) + 6 * TRACK_BYTES, 0, TRACK_BYTES);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_a_track_at_a_byte_every_64_us),
        cmocka_unit_test(a_sector_comes_round_every_200_ms),
        cmocka_unit_test(seeking_takes_the_specified_times),
        cmocka_unit_test(bad_tracks_are_stepped_over),
        cmocka_unit_test(ids_of_another_track_make_it_try_the_next_two),
        cmocka_unit_test(a_missing_sector_is_named_in_register_6),
        cmocka_unit_test(ids_are_read_from_the_index),
        cmocka_unit_test(each_drive_and_side_is_its_own),
        cmocka_unit_test(deleted_data_is_flagged_and_skipped_unless_asked_for),
        cmocka_unit_test(the_command_and_not_the_id_gives_the_size),
        cmocka_unit_test(a_slow_processor_gets_late_dma),
        cmocka_unit_test(format_lays_down_any_ids_in_one_turn),
        cmocka_unit_test(sector_10_never_lands_in_the_next_track),
        cmocka_unit_test(scan_compares_each_field_with_the_key),
        cmocka_unit_test(the_head_loads_in_steps_of_8_ms_and_unloading_clears_the_outputs),
        cmocka_unit_test(a_transfer_that_outlasts_three_index_pulses_is_not_found),
        cmocka_unit_test(the_motor_stops_after_the_specified_turns_and_not_ready_is_latched),
        cmocka_unit_test(busy_always_clears_across_spin_down),
        cmocka_unit_test(a_drive_is_not_ready_without_a_disc),
        cmocka_unit_test(reset_abandons_a_command_and_holds_the_chip),
        cmocka_unit_test(damage_and_write_protection_have_their_own_results),
        cmocka_unit_test(weak_bits_differ_by_the_turn_but_not_by_the_run),
        cmocka_unit_test(a_long_track_passes_faster_and_keeps_its_length_when_written),
        cmocka_unit_test(a_short_image_reads_as_blank_and_grows_when_written),
        cmocka_unit_test(write_back_keeps_padding_and_extra_tracks),
        cmocka_unit_test(an_older_state_rewinds_the_disc),
        cmocka_unit_test(a_sweep_drops_only_what_nothing_can_return_to),
        cmocka_unit_test(a_state_saved_in_the_middle_of_a_write_stands_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

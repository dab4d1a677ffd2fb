#include "disc/rig.h"
#include "media/dfs.h"
#include "media/hfe.h"

#include <string.h>

#define IMAGE(format, bytes) ((struct image[]){image_of(format, bytes)})

enum { HFE_TABLE = 512, HFE_TRACK_0 = 1024 };

static void assert_refused(const char *name, GBytes *bytes, const char *cause)
{
    AUTO_IMAGE(image);
    struct pw_error error;
    assert_false(image_from_bytes(name, image_of(IMAGE_SSD, bytes).bytes, NULL, &image, &error));
    assert_contains(error.message, cause);
    g_bytes_unref(bytes);
}

static enum image_format type_of(const char *name, GBytes *bytes, const char *override)
{
    AUTO_IMAGE(image);
    assert_true(image_from_bytes(name, image_of(IMAGE_SSD, bytes).bytes, &(struct image_options){.format = override},
                                 &image, NULL));
    return image.format;
}

static GBytes *changed(GBytes *bytes, size_t offset, const void *replacement, size_t size)
{
    GByteArray *copy = g_bytes_unref_to_array(g_bytes_ref(bytes));
    memcpy(copy->data + offset, replacement, size);
    return g_byte_array_free_to_bytes(copy);
}

static GBytes *small_hfe(enum image_format format, unsigned cylinders)
{
    g_autoptr(GBytes) sectors = patterned(65536);
    return bytes_of(disc_as_hfe(IMAGE(format, sectors), NULL, cylinders));
}

static void assert_side_is_pattern(const struct image *image, size_t size)
{
    AUTO_SIDE(side);
    disc_append_side(image, 0, &side);
    assert_int_equal(side.sectors.size, size);
    assert_pattern(side.sectors.data, 0, size);
}

/* An HFE image whose one track is these bytes, which are given with their first cell in the top bit. */
static GBytes *hfe_from_stream(const char *signature, uint8_t bit_rate, const GByteArray *stream)
{
    size_t size = HFE_TRACK_0 + (stream->len / 256 + 1) * 512;
    uint8_t *file = g_malloc0(size);
    memcpy(file, signature, 8);
    memcpy(file + 8, (uint8_t[]){0, 1, 1, 2, bit_rate, 0, 0, 0, 7, 1, 1, 0, 0xff}, 13);
    memcpy(file + HFE_TABLE, (uint8_t[]){2, 0, (uint8_t)(stream->len * 2), (uint8_t)(stream->len * 2 >> 8)}, 4);
    for (size_t bit = 0; bit < (size_t)stream->len * 8; bit++)
        file[HFE_TRACK_0 + bit / 2048 * 512 + bit / 8 % 256] |= (stream->data[bit / 8] >> (7 - bit % 8) & 1) << bit % 8;
    return g_bytes_new_take(file, size);
}

TEST(the_name_decides_the_sides_and_an_option_overrides_it)
{
    AUTO_BUFFER blank = {0};
    dfs_new(IMAGE_DSD, "", 80, 0, &blank, NULL);
    g_autoptr(GBytes) two_sided = g_bytes_new(blank.data, blank.size);
    g_autoptr(GBytes) start = g_bytes_new_from_bytes(two_sided, 0, 20000);
    assert_int_equal(type_of("a.ssd", start, NULL), IMAGE_SSD);
    assert_int_equal(type_of("a.ssd/A.DSD", start, NULL), IMAGE_DSD);
    assert_int_equal(type_of("a.ssd", start, "dsd"), IMAGE_DSD);
    assert_int_equal(type_of("a.img", start, NULL), IMAGE_DSD);
    assert_int_equal(type_of("a", two_sided, NULL), IMAGE_DSD);
}

TEST(a_signature_outranks_the_name)
{
    g_autoptr(GBytes) hfe = empty_hfe();
    g_autoptr(GBytes) tape = g_bytes_new_static("UEF File!\0\x0a", 12);
    assert_int_equal(type_of("a.ssd", hfe, NULL), IMAGE_HFE);
    assert_int_equal(type_of("a.ssd", tape, NULL), IMAGE_UEF);
}

TEST(what_is_not_a_disc_is_named)
{
    assert_refused("a.ssd", g_bytes_new_static("\xef\xbb\xbf\r\n<HTML>", 11), "web page");
    assert_refused("a.ssd", g_bytes_new_static("version https://git-lfs.github.com", 34), "Git LFS");
    assert_refused("a.bin", patterned(4096), "--format");
    assert_refused("a.dsd", patterned(84 * 2 * 2560 + 1), "too large");
    assert_refused("a.adf", patterned(819200), "too large");
    assert_refused("a.hfe", patterned(4096), "signature");
}

TEST(a_double_length_ssd_has_its_second_side_after_the_first)
{
    g_autoptr(GBytes) bytes = patterned(409600);
    AUTO_SIDE(side);
    disc_append_side(IMAGE(IMAGE_SSD, bytes), 1, &side);
    assert_pattern(side.sectors.data, 204800, 204800);
}

TEST(a_damaged_hfe_is_refused_by_its_cause)
{
    g_autoptr(GBytes) good = small_hfe(IMAGE_SSD, 3);
    assert_refused("a.hfe", g_bytes_new_from_bytes(good, 0, 100), "header is cut short");
    assert_refused("a.hfe", g_bytes_new_from_bytes(good, 0, 520), "table of tracks is cut short");
    assert_refused("a.hfe", g_bytes_new_from_bytes(good, 0, 30000), "truncated HFE image: track 1");
    assert_refused("a.hfe", changed(good, 8, "\1", 1), "revision 1");
    assert_refused("a.hfe", changed(good, 10, "\3", 1), "3 sides");
    assert_refused("a.hfe", changed(good, 12, "\xf4\1", 2), "high-density");
    assert_refused("a.hfe", changed(good, HFE_TABLE, "\0", 1), "over the header");
    assert_refused("a.hfe", changed(good, HFE_TABLE + 3, "\xc0", 1), "too long");
}

TEST(an_hfe_shows_its_density_by_its_tracks)
{
    g_autoptr(GBytes) single = small_hfe(IMAGE_SSD, 2);
    g_autoptr(GBytes) twice = small_hfe(IMAGE_ADF, 2);
    assert_false(image_is_double_density(IMAGE(IMAGE_HFE, single)));
    assert_true(image_is_double_density(IMAGE(IMAGE_HFE, twice)));
    assert_side_is_pattern(IMAGE(IMAGE_HFE, twice), 8192);
}

TEST(hfe_version_3_instructions_are_obeyed)
{
    g_autofree struct track *track = patterned_track();
    g_autoptr(GByteArray) stream = g_byte_array_new();
    /* The end of the track, three odd cells, a weak byte, and only then the index. */
    g_byte_array_append(stream, track->cells + 10000, 2500);
    g_byte_array_append(stream, (uint8_t[]){0xf0, 0xf2, 72, 0xf3, 5, 0x05, 0xf4, 0xf1}, 8);
    g_byte_array_append(stream, track->cells, 10000);
    g_autoptr(GBytes) bytes = hfe_from_stream("HXCHFEV3", 250, stream);
    g_autofree struct track *decoded = g_new(struct track, 1);
    disc_decode_track(IMAGE(IMAGE_HFE, bytes), 0, decoded);
    assert_int_equal(decoded->length, 100011);
    assert_memory_equal(decoded->cells, track->cells, 12500);
    assert_int_equal(decoded->cells[12500], 0xa0);
}

TEST(hfe_version_1_at_the_single_density_rate_is_read_and_written)
{
    g_autofree struct track *track = patterned_track();
    g_autoptr(GByteArray) stream = g_byte_array_new();
    for (size_t i = 0; i < 12500; i += 2) {
        uint8_t byte = 0;
        for (unsigned bit = 0; bit < 8; bit++)
            byte |= ((track->cells[i] << 8 | track->cells[i + 1]) >> 2 * bit & 1) << bit;
        g_byte_array_append(stream, &byte, 1);
    }
    g_autoptr(GBytes) bytes = hfe_from_stream("HXCPICFE", 125, stream);
    struct image image = image_of(IMAGE_HFE, bytes);
    assert_side_is_pattern(&image, 2560);
    const struct track *tracks[DISC_SLOTS] = {track};
    g_autoptr(GBytes) written = bytes_of(disc_with_tracks(&image, tracks, NULL));
    assert_memory_equal((const uint8_t *)g_bytes_get_data(written, NULL) + HFE_TRACK_0,
                        (const uint8_t *)g_bytes_get_data(bytes, NULL) + HFE_TRACK_0, 12800);
}

TEST(a_40_track_disc_imaged_on_every_second_cylinder_is_double_stepped)
{
    static const enum image_format formats[] = {IMAGE_SSD, IMAGE_ADF};
    for (size_t each = 0; each < COUNT_OF(formats); each++) {
        size_t size = (size_t)22 * SECTOR_BYTES * format_of(formats[each])->track_sectors;
        g_autoptr(GBytes) sectors = patterned(size);
        g_autofree struct track *decoded = g_new(struct track, 22);
        const struct track *tracks[DISC_SLOTS] = {0};
        for (unsigned i = 0; i < 22; i++) {
            disc_decode_track(IMAGE(formats[each], sectors), disc_slot(i, 0), &decoded[i]);
            tracks[disc_slot(2 * i, 0)] = &decoded[i];
        }
        g_autoptr(GBytes) empty = empty_hfe();
        g_autoptr(GBytes) bytes = bytes_of(disc_with_tracks(IMAGE(IMAGE_HFE, empty), tracks, NULL));
        assert_side_is_pattern(IMAGE(IMAGE_HFE, bytes), size);
    }
}

/* Whatever a program does to a controller, and whatever a state file holds, time moves on and nothing breaks. */
TEST(random_accesses_give_one_state_however_often_it_is_caught_up)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (enum floppy_board board = FLOPPY_8271; board <= FLOPPY_MASTER; board++) {
        g_autoptr(Rig) eager = rig_new(board, "a.dsd", patterned(20000));
        g_autoptr(Rig) lazy = rig_new(board, "a.dsd", patterned(20000));
        for (unsigned i = 0; i < 1500; i++) {
            uint8_t address = (uint8_t)g_rand_int(random), value = (uint8_t)g_rand_int(random);
            uint64_t cycles = g_rand_int_range(random, 0, i % 16 ? 200 : TURN_CYCLES);
            rig_wait(eager, cycles / 3);
            rig_wait(eager, cycles - cycles / 3);
            lazy->now += cycles;
            rig_write(eager, address, value);
            rig_write(lazy, address, value);
            assert_true(floppy_next_event(&lazy->floppy) > lazy->now);
        }
        AUTO_BUFFER saved = {0};
        struct serialiser serialiser = serialiser_saving(&saved);
        floppy_serialise(&serialiser, &eager->floppy, eager->now);
        size_t size = saved.size;
        floppy_serialise(&serialiser, &lazy->floppy, lazy->now);
        assert_memory_equal(saved.data, saved.data + size, size);

        for (size_t at = 0; at < MIN(size, 130); at++) {
            saved.data[at] ^= (uint8_t)(1 << at % 8);
            serialiser = serialiser_loading(saved.data, size);
            floppy_serialise(&serialiser, &lazy->floppy, lazy->now);
            if (!serialiser.failed && floppy_is_on_shelf(&lazy->floppy, lazy->shelf))
                floppy_advance(&lazy->floppy, lazy->shelf, lazy->now + TURN_CYCLES);
            saved.data[at] ^= (uint8_t)(1 << at % 8);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_name_decides_the_sides_and_an_option_overrides_it),
        cmocka_unit_test(a_signature_outranks_the_name),
        cmocka_unit_test(what_is_not_a_disc_is_named),
        cmocka_unit_test(a_double_length_ssd_has_its_second_side_after_the_first),
        cmocka_unit_test(a_damaged_hfe_is_refused_by_its_cause),
        cmocka_unit_test(an_hfe_shows_its_density_by_its_tracks),
        cmocka_unit_test(hfe_version_3_instructions_are_obeyed),
        cmocka_unit_test(hfe_version_1_at_the_single_density_rate_is_read_and_written),
        cmocka_unit_test(a_40_track_disc_imaged_on_every_second_cylinder_is_double_stepped),
        cmocka_unit_test(random_accesses_give_one_state_however_often_it_is_caught_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/test.h"

#include "host/file.h"
#include "media/tape.h"
#include "tape/images.h"

#include <string.h>

static struct tape *decode(const GByteArray *image, size_t size, struct pw_error *error)
{
    g_autofree uint8_t *exact = g_memdup2(image->data, size);
    struct bytes bytes = {exact, size};
    return tape_decode(bytes, error);
}

/* Tones are written as L or H and a count of quarters, and silence as S and milliseconds. */
static void assert_tones(const GByteArray *image, const char *expected)
{
    struct pw_error error = {0};
    struct tape *tape = decode(image, image->len, &error);
    assert_string_equal(error.message, "");
    g_autoptr(GString) found = g_string_new("");
    for (const struct tape_run *run = tape->runs; run < tape->runs + tape->run_count; run++)
        g_string_append_printf(found, "%c%u ", "LHS"[run->tone],
                               run -> tone == TAPE_SILENCE ? (run->cycles + 1000) / 2000 : run -> quarters);
    tape_free(tape);
    assert_string_equal(g_strchomp(found->str), expected);
}

static void assert_refused(const GByteArray *image, size_t size, const char *cause)
{
    struct pw_error error;
    assert_null(decode(image, size, &error));
    assert_contains(error.message, cause);
}

struct chunk_case {
    uint16_t id;
    const char *body;
    size_t size;
    const char *expected;
};
#define BODY(text) text, sizeof(text) - 1

static GByteArray *uef_after_one_wave(const struct chunk_case *chunk)
{
    GByteArray *uef = new_uef();
    ADD_CHUNK(uef, 0x110, "\1\0");
    add_chunk(uef, chunk->id, chunk->body, chunk->size);
    return uef;
}

TEST(each_uef_chunk_makes_its_tones)
{
    static const struct chunk_case cases[] = {
        {0x100, BODY("\x0f"), "H2 L4 H16 L16 H4"},
        {0x102, BODY("\x0d\xf2"), "H2 L4 H4 L4"},
        {0x104, BODY("\7E\2\x81"), "H2 L4 H4 L24 H12"},
        {0x104, BODY("\x08O\xff\x01"), "H2 L4 H4 L32 H6"},
        {0x110, BODY("\x10\x01"), "H546"},
        {0x111, BODY("\1\0\3\0"), "H4 L8 H4 L4 H4 L4 H4 L4 H14"},
        {0x112, BODY("\x60\x09"), "H2 S1000"},
        {0x114, BODY("\4\0\0PW\x50"), "H2 L2 H2 L4 H2"},
        {0x114, BODY("\2\0\0WP\x40"), "H2 L4 H1"},
        {0x115, BODY("\xb4\0"), "H2"},
        {0x116, BODY("\0\0\x20\x40"), "H2 S2500"},
        {0xff00, BODY("an emulator's own"), "H2"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GByteArray) uef = uef_after_one_wave(&cases[i]);
        assert_tones(uef, cases[i].expected);
    }
}

TEST(baud_rate_and_base_frequency_hold_for_later_chunks)
{
    g_autoptr(GByteArray) uef = new_uef();
    ADD_CHUNK(uef, 0x117, "\x2c\x01");
    ADD_CHUNK(uef, 0x100, "\xff");
    ADD_CHUNK(uef, 0x113, "\0\0\x16\x44"); /* 600 Hz */
    ADD_CHUNK(uef, 0x112, "\x60\x09");
    assert_tones(uef, "L16 H144 S2000");
}

TEST(parity_from_an_old_makeuef_is_put_right)
{
    g_autoptr(GByteArray) uef = new_uef();
    ADD_CHUNK(uef, 0, "MakeUEF V2.3.\0");
    ADD_CHUNK(uef, 0x104, "\x08O\1\0");
    ADD_CHUNK(uef, 0, "MakeUEF V2.4.\0");
    ADD_CHUNK(uef, 0x104, "\x08O\1\0");
    assert_tones(uef, "L40 H4 L36 H8");
}

TEST(gzip_and_padding_change_nothing)
{
    static const uint8_t pads[] = {0x00, 0x1a};
    for (size_t i = 0; i < sizeof pads; i++) {
        g_autoptr(GByteArray) uef = new_uef();
        ADD_CHUNK(uef, 0x100, "\0");
        for (int count = 0; count < 11; count++)
            g_byte_array_append(uef, &pads[i], 1);
        assert_tones(uef, "L36 H4");
        deflate_image(uef, 0);
        g_byte_array_append(uef, &pads[i], 1);
        assert_tones(uef, "L36 H4");
    }
}

TEST(a_damaged_uef_is_refused_by_its_cause)
{
    static const struct chunk_case cases[] = {
        {0x104, BODY("\x09N\1"), "chunk &0104 at byte 20: 9 data bits"},
        {0x104, BODY("\x08X\1"), "parity &58"},
        {0x111, BODY("\1\0"), "it has 2 bytes but needs 4"},
        {0x113, BODY("\0\0\0\0"), "a base frequency of 0 Hz"},
        {0x114, BODY("\x09\0\0WW\0"), "too short for its 9 security cycles"},
        {0x116, BODY("\0\0\xc0\x7f"), "a gap of nan seconds"},
        {0x116, BODY("\0\0\xe1\x45"), "limit of 120 minutes"},
        {0x117, BODY("\x58\x02"), "600 baud"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GByteArray) uef = uef_after_one_wave(&cases[i]);
        assert_refused(uef, uef->len, cases[i].expected);
    }
    g_autoptr(GByteArray) uef = uef_after_one_wave(&cases[0]);
    assert_refused(uef, 0, "empty");
    assert_refused(uef, 5, "neither a UEF nor a CSW");
    assert_refused(uef, 11, "header stops short");
    assert_refused(uef, 12, "holds no tape recording");
    assert_refused(uef, 23, "chunk at byte 20 runs past the end");
    assert_refused(uef, uef->len - 1, "chunk at byte 20 runs past the end");
    uef->data[11] = 1;
    assert_refused(uef, uef->len, "UEF version 1");
    deflate_image(uef, 0);
    assert_refused(uef, uef->len - 1, "compressed data stops short");
    uef->data[uef->len - 6] ^= 1;
    assert_refused(uef, uef->len, "damaged compressed data: incorrect data check");
}

TEST(oversize_images_are_refused)
{
    g_autoptr(GByteArray) zeros = g_byte_array_set_size(g_byte_array_new(), MEGABYTES(TAPE_MOST_MEGABYTES) + 1);
    memset(zeros->data, 0, zeros->len);
    assert_refused(zeros, zeros->len, "larger than the limit of 64 MiB");
    deflate_image(zeros, 0);
    assert_refused(zeros, zeros->len, "too large when unpacked; the limit is 64 MiB");

    g_autoptr(GByteArray) busy = new_uef();
    g_autofree char *alternating = g_strnfill(TAPE_MOST_RUNS / 10 + 1, 0x55);
    add_chunk(busy, 0x100, alternating, strlen(alternating));
    assert_refused(busy, busy->len, "6000000 changes of tone");
}

TEST(csw_pulses_become_tones_in_both_versions)
{
    static const char pulses[] = "\x09\x09\x12\x13\0\x44\xac\0\0\x09";
    for (unsigned version = 1; version <= 2; version++) {
        g_autoptr(GByteArray) csw = new_csw(version, BODY(pulses), 6);
        assert_tones(csw, "H2 L4 S1000 H1");
    }
    g_autoptr(GByteArray) csw = new_csw(2, BODY(pulses), 6);
    csw->data[0x21] = 2;
    deflate_image(csw, 0x34);
    assert_tones(csw, "H2 L4 S1000 H1");
}

TEST(a_pulse_between_the_tones_completes_a_wave)
{
    g_autoptr(GByteArray) csw = new_csw(1, BODY("\x09\x0d\x12\x09\x0e\x12\x12\x0e\x09\x12\x0d\x09"), 0);
    assert_tones(csw, "H1 L4 H2 L4 H2 L4 H1");
}

TEST(a_damaged_csw_is_refused_by_its_cause)
{
    g_autoptr(GByteArray) csw = new_csw(2, BODY("\x09\x09\x09"), 3);
    assert_refused(csw, csw->len - 1, "has 2 of its 3 pulses");
    assert_refused(csw, 0x33, "header stops short");
    csw->data[0x21] = 3;
    assert_refused(csw, csw->len, "compression 3");
    csw->data[0x1a] = 0;
    assert_refused(csw, csw->len, "sample rate of 68 Hz");
    csw->data[0x17] = 3;
    assert_refused(csw, csw->len, "CSW version 3");
}

/* The first block of the Welcome cassette has this header. */
#define INTRO_HEADER "*INTRO\0\0\x0e\xff\xff\0\x80\xff\xff\0\0\0\1\0\0\0\0\0\xcb\x1e"

static bool first_file(const char *baud, const char *block, size_t size, struct tape_file *file)
{
    g_autoptr(GByteArray) uef = new_uef();
    add_chunk(uef, 0x117, baud, 2);
    ADD_CHUNK(uef, 0x111, "\4\0\0\1");
    add_chunk(uef, 0x100, block, size);
    struct tape *tape = decode(uef, uef->len, NULL);
    bool found = tape_first_file(tape, file);
    tape_free(tape);
    return found;
}

TEST(the_first_file_is_named_and_told_apart)
{
    struct tape_file file;
    assert_true(first_file("\xb0\x04", BODY(INTRO_HEADER "\r\0\x0a\5\xe0\r\xff"), &file));
    assert_string_equal(file.name, "INTRO");
    assert_true(file.is_basic && !file.is_300_baud);
    assert_true(first_file("\x2c\x01", BODY(INTRO_HEADER "\xa9\x07\x4c\xee\xff"), &file));
    assert_true(!file.is_basic && file.is_300_baud);
    char damaged[] = INTRO_HEADER;
    damaged[3] ^= 1;
    assert_false(first_file("\xb0\x04", BODY(damaged), &file));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_uef_chunk_makes_its_tones),
        cmocka_unit_test(baud_rate_and_base_frequency_hold_for_later_chunks),
        cmocka_unit_test(parity_from_an_old_makeuef_is_put_right),
        cmocka_unit_test(gzip_and_padding_change_nothing),
        cmocka_unit_test(a_damaged_uef_is_refused_by_its_cause),
        cmocka_unit_test(oversize_images_are_refused),
        cmocka_unit_test(csw_pulses_become_tones_in_both_versions),
        cmocka_unit_test(a_pulse_between_the_tones_completes_a_wave),
        cmocka_unit_test(a_damaged_csw_is_refused_by_its_cause),
        cmocka_unit_test(the_first_file_is_named_and_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

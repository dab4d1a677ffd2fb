#include "chips/crtc.h"
#include "support/test.h"

#include <glib.h>
#include <string.h>

static const uint8_t mode_0[16] = {127, 80, 98, 0x28, 38, 0, 32, 35, 1, 7, 0x20, 8, 0x06, 0, 0x06, 0};
static const uint8_t mode_7[16] = {63, 40, 51, 0x24, 30, 2, 25, 28, 0x93, 18, 0x20, 19, 0x28, 0, 0x28, 0};
enum { LINE = 128, ROW = 8 * LINE };

static void set(struct crtc *crtc, enum crtc_reg reg, unsigned value)
{
    crtc_write(crtc, 0, reg);
    crtc_write(crtc, 1, (uint8_t)value);
}

static struct crtc not_interlaced(void)
{
    struct crtc crtc;
    crtc_reset(&crtc, mode_0);
    set(&crtc, CRTC_INTERLACE_AND_SKEW, 0);
    return crtc;
}

static void pass(struct crtc *crtc, unsigned characters)
{
    while (characters)
        characters -= crtc_skip(crtc, characters);
}

/* Up to and including the character that takes vertical sync to this level. */
static unsigned characters_until_vsync_is(struct crtc *crtc, bool level)
{
    unsigned characters = 0;
    while (crtc->vsync != level && characters < 1000000)
        characters += crtc_skip(crtc, 100000);
    return characters;
}

static unsigned field_length(struct crtc *crtc)
{
    characters_until_vsync_is(crtc, true);
    unsigned pulse = characters_until_vsync_is(crtc, false);
    return pulse + characters_until_vsync_is(crtc, true);
}

static struct crtc_run next_line(struct crtc *crtc)
{
    struct crtc_run line = {.cursor_at = CRTC_NOT_HERE, .address = crtc->address};
    do {
        struct crtc_run run;
        crtc_run(crtc, 256, &run);
        if (run.cursor_at < run.length)
            line.cursor_at = line.length + run.cursor_at;
        line.length += run.length;
        line.displayed += run.displayed;
        line.raster = run.raster;
    } while (crtc->column);
    return line;
}

TEST(each_interlaced_field_is_312_and_a_half_lines)
{
    struct crtc bitmap, teletext, plain = not_interlaced();
    crtc_reset(&bitmap, mode_0);
    crtc_reset(&teletext, mode_7);
    for (int field = 0; field < 4; field++) {
        assert_int_equal(field_length(&bitmap), 40000);
        assert_int_equal(field_length(&teletext), 20000);
        assert_int_equal(field_length(&plain), 312 * LINE);
    }
}

TEST(fields_stop_alternating_when_r6_is_never_reached)
{
    struct crtc crtc;
    crtc_reset(&crtc, mode_0);
    set(&crtc, CRTC_V_DISPLAYED, 100);
    assert_int_equal(field_length(&crtc), 312 * LINE);
    assert_int_equal(field_length(&crtc), 312 * LINE);
}

TEST(turning_interlace_on_during_sync_always_leads_to_a_late_sync)
{
    for (unsigned field = 0; field < 2; field++) {
        struct crtc crtc = not_interlaced();
        pass(&crtc, field * 312 * LINE + 35 * ROW + 20);
        set(&crtc, CRTC_INTERLACE_AND_SKEW, 1);
        characters_until_vsync_is(&crtc, false);
        assert_int_equal(characters_until_vsync_is(&crtc, true) < LINE, field == 0);
        assert_int_equal(crtc.column, LINE / 2 + 1);
    }
}

TEST(vertical_adjust_adds_r5_lines)
{
    for (unsigned lines = 0; lines < 32; lines++) {
        struct crtc crtc = not_interlaced();
        set(&crtc, CRTC_V_ADJUST, lines);
        assert_int_equal(field_length(&crtc), (312 + lines) * LINE);
    }
}

TEST(vertical_sync_lasts_r3_lines_and_zero_means_sixteen)
{
    for (unsigned width = 0; width < 16; width++) {
        struct crtc crtc = not_interlaced();
        set(&crtc, CRTC_SYNC_WIDTHS, width << 4 | 8);
        assert_int_equal(characters_until_vsync_is(&crtc, true), 35 * ROW + 1);
        assert_int_equal(characters_until_vsync_is(&crtc, false), (width ? width : 16) * LINE);
    }
}

TEST(writing_r7_starts_vertical_sync_in_mid_line_but_once_a_row)
{
    struct crtc crtc = not_interlaced();
    pass(&crtc, 5 * ROW + 50);
    set(&crtc, CRTC_VSYNC_POSITION, 5);
    assert_int_equal(characters_until_vsync_is(&crtc, true), 1);
    assert_int_equal(field_length(&crtc), 312 * LINE - 50);
}

TEST(counters_that_a_register_has_passed_run_on_and_wrap)
{
    struct crtc crtc = not_interlaced();
    pass(&crtc, 100);
    set(&crtc, CRTC_H_TOTAL, 63);
    pass(&crtc, 156 + 63);
    assert_int_equal(crtc.raster, 0);
    pass(&crtc, 1);
    assert_int_equal(crtc.raster, 1);

    crtc = not_interlaced();
    pass(&crtc, 6 * LINE);
    set(&crtc, CRTC_MAX_RASTER, 3);
    pass(&crtc, (26 + 4) * LINE - 1);
    assert_int_equal(crtc.row, 0);
    pass(&crtc, 1);
    assert_int_equal(crtc.row, 1);

    crtc = not_interlaced();
    pass(&crtc, 20 * ROW);
    set(&crtc, CRTC_V_TOTAL, 10);
    pass(&crtc, (108 + 11) * ROW - 1);
    assert_int_equal(crtc.window, CRTC_WINDOW_CLOSED);
    pass(&crtc, 1);
    assert_int_equal(next_line(&crtc).address, 0x600);
}

TEST(the_last_line_is_decided_at_its_second_character)
{
    for (unsigned column = 0; column < 4; column++) {
        struct crtc crtc = not_interlaced();
        pass(&crtc, 311 * LINE + column);
        set(&crtc, CRTC_V_TOTAL, 50);
        pass(&crtc, LINE - column);
        assert_int_equal(crtc.row, column < 2 ? 39 : 0);
    }
}

TEST(with_r4_and_r9_zero_every_line_takes_the_start_address)
{
    struct crtc crtc = not_interlaced();
    set(&crtc, CRTC_V_TOTAL, 0);
    set(&crtc, CRTC_MAX_RASTER, 0);
    for (unsigned line = 1; line < 10; line++) {
        set(&crtc, CRTC_START_LOW, line * 7);
        assert_int_equal(next_line(&crtc).displayed, 80);
        assert_int_equal(crtc.address, 0x600 + line * 7);
    }
}

TEST(with_r0_zero_the_counters_stand_still)
{
    struct crtc crtc = not_interlaced();
    pass(&crtc, 3 * LINE);
    set(&crtc, CRTC_H_TOTAL, 0);
    pass(&crtc, 1000);
    assert_int_equal(crtc.raster, 3);
    assert_int_equal(crtc.row, 0);
}

TEST(with_r1_above_r0_rows_repeat_and_lose_their_last_character)
{
    struct crtc crtc = not_interlaced();
    set(&crtc, CRTC_H_DISPLAYED, 200);
    pass(&crtc, 3 * ROW);
    struct crtc_run line = next_line(&crtc);
    assert_int_equal(line.address, 0x600);
    assert_int_equal(line.displayed, 127);
}

TEST(interlaced_video_with_an_odd_count_of_rasters_alternates_by_row)
{
    static const uint8_t rasters[] = {0, 2, 4, 1, 3, 0, 2, 4};
    struct crtc crtc = not_interlaced();
    set(&crtc, CRTC_INTERLACE_AND_SKEW, 3);
    set(&crtc, CRTC_MAX_RASTER, 5 - 2);
    for (size_t i = 0; i < sizeof rasters; i++)
        assert_int_equal(next_line(&crtc).raster, rasters[i]);
}

/* The four cases of figure 13 (3) in Hitachi's data sheet. */
TEST(fields_are_equal_with_an_odd_count_of_rasters)
{
    for (unsigned parities = 0; parities < 4; parities++) {
        unsigned rows = 40 + parities % 2;
        struct crtc crtc = not_interlaced();
        set(&crtc, CRTC_INTERLACE_AND_SKEW, 3);
        set(&crtc, CRTC_MAX_RASTER, 15 - 2);
        set(&crtc, CRTC_V_TOTAL, rows - 1);
        set(&crtc, CRTC_VSYNC_POSITION, 34 + parities / 2);
        for (int field = 0; field < 4; field++)
            assert_int_equal(field_length(&crtc), (rows == 40 ? 601 : 615) * LINE / 2);
    }
}

TEST(the_cursor_keeps_to_its_rasters_and_blinks_as_r10_says)
{
    static const uint32_t lit_frames[4] = {0xffffffff, 0, 0xff00ff00, 0xffff0000};
    for (unsigned mode = 0; mode < 4; mode++) {
        struct crtc crtc = not_interlaced();
        set(&crtc, CRTC_CURSOR_START, mode << 5 | 2);
        set(&crtc, CRTC_CURSOR_END, 5);
        set(&crtc, CRTC_CURSOR_LOW, 9);
        for (unsigned line = 0; line < 32 * 312; line++) {
            bool lit = lit_frames[mode] >> line / 312 & 1 && line % 312 >= 2 && line % 312 <= 5;
            assert_int_equal(next_line(&crtc).cursor_at, lit ? 9 : CRTC_NOT_HERE);
        }
    }
}

/* Seen on a real machine by Tom Seddon: 6845-tests, cursor_reset. */
TEST(a_cursor_whose_end_is_moved_behind_the_beam_runs_to_the_end_of_the_row)
{
    struct crtc crtc = not_interlaced();
    set(&crtc, CRTC_CURSOR_START, 1);
    set(&crtc, CRTC_CURSOR_END, 5);
    pass(&crtc, 3 * LINE);
    set(&crtc, CRTC_CURSOR_END, 0);
    for (unsigned raster = 3; raster < 8; raster++)
        assert_int_equal(next_line(&crtc).cursor_at, 0);
    /* From then on it ends before it starts, which is how VDU 23;11,0;0;0;0 hides it. */
    for (unsigned line = 0; line < 312; line++)
        assert_int_equal(next_line(&crtc).cursor_at, CRTC_NOT_HERE);
}

TEST(only_the_addresses_read_back_and_the_light_pen_latches_one)
{
    struct crtc crtc = not_interlaced();
    pass(&crtc, 2 * ROW + 10);
    crtc_strobe_light_pen(&crtc);
    for (unsigned reg = 0; reg < 32; reg++) {
        static const uint8_t expected[32] = {[12] = 0x3f, 0xff, 0x3f, 0xff, 0x06, 2 * 80 + 10};
        set(&crtc, reg, 0xff);
        assert_int_equal(crtc_peek(&crtc, 1), expected[reg]);
    }
}

static bool range_holds(struct crtc_range range, unsigned address)
{
    return ((address - range.first) & CRTC_ADDRESS_MASK) < range.length;
}

/* Put out one at a time, characters meet every comparator. Longer runs must pass over nothing that those see. */
static void check_runs(struct crtc *crtc, struct crtc *reference, unsigned characters)
{
    struct crtc_range ahead;
    bool bounded = crtc_range_ahead(crtc, characters, &ahead);
    struct crtc_range this_frame = crtc_range_of_this_frame(crtc), next_frame = crtc_range_of_next_frame(crtc);
    while (characters) {
        struct crtc_run run;
        unsigned lines = characters % 4 ? crtc_run_lines(crtc, characters, &run) : 0;
        if (!lines)
            crtc_run(crtc, characters, &run);
        characters -= run.length * MAX(lines, 1);
        for (unsigned done = 0; done < run.length * MAX(lines, 1); done++) {
            unsigned i = done % run.length, raster = run.raster + done / run.length * crtc_raster_step(crtc);
            struct crtc_run pins;
            crtc_run(reference, 1, &pins);
            bool agree = pins.address == ((run.address + i) & CRTC_ADDRESS_MASK) && pins.raster == raster &&
                         pins.displayed == (i < run.displayed) && (pins.hsync_at == 0) == (i == run.hsync_at) &&
                         (pins.cursor_at == 0) == (i == run.cursor_at) && reference->vsync == crtc->vsync;
            if (!agree)
                fail_msg("the pins differ at row %u, column %u", reference->row, reference->column);
            if (pins.displayed && bounded && !range_holds(ahead, pins.address))
                fail_msg("&%04X is outside the range ahead", pins.address);
            if (pins.displayed && !range_holds(this_frame, pins.address) && !range_holds(next_frame, pins.address))
                fail_msg("&%04X is outside both frames' ranges", pins.address);
        }
    }
}

/* Small values make frames short, so that every coincidence of counters comes up. */
static void write_at_random(GRand *random, struct crtc *crtc)
{
    static const uint8_t small_limits[16] = {24, 16, 24, 255, 10, 4, 10, 10, 4, 6, 127, 8, 64, 255, 64, 255};
    unsigned reg = g_rand_int(random) % 16;
    bool small = g_rand_int(random) % 16;
    unsigned value = g_rand_int(random) % (small ? small_limits[reg] : 256);
    set(crtc, reg, reg >= CRTC_CURSOR_HIGH ? crtc->regs[reg - 2] + reg % 2 * value % 16 : value);
}

TEST(runs_and_skips_match_single_characters_under_random_writes)
{
    for (unsigned seed = 0; seed < 60; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        struct crtc running, skipping, reference;
        crtc_reset(&running, seed % 2 ? mode_0 : mode_7);
        for (unsigned step = 0; step < 1000; step++) {
            write_at_random(random, &running);
            skipping = reference = running;
            unsigned characters = g_rand_int(random) % (step % 100 ? 2U << step % 10 : 100000);
            check_runs(&running, &reference, characters);
            pass(&skipping, characters);
            assert_memory_equal(&running, &reference, sizeof reference);
            assert_memory_equal(&skipping, &reference, sizeof reference);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_interlaced_field_is_312_and_a_half_lines),
        cmocka_unit_test(fields_stop_alternating_when_r6_is_never_reached),
        cmocka_unit_test(turning_interlace_on_during_sync_always_leads_to_a_late_sync),
        cmocka_unit_test(vertical_adjust_adds_r5_lines),
        cmocka_unit_test(vertical_sync_lasts_r3_lines_and_zero_means_sixteen),
        cmocka_unit_test(writing_r7_starts_vertical_sync_in_mid_line_but_once_a_row),
        cmocka_unit_test(counters_that_a_register_has_passed_run_on_and_wrap),
        cmocka_unit_test(the_last_line_is_decided_at_its_second_character),
        cmocka_unit_test(with_r4_and_r9_zero_every_line_takes_the_start_address),
        cmocka_unit_test(with_r0_zero_the_counters_stand_still),
        cmocka_unit_test(with_r1_above_r0_rows_repeat_and_lose_their_last_character),
        cmocka_unit_test(interlaced_video_with_an_odd_count_of_rasters_alternates_by_row),
        cmocka_unit_test(fields_are_equal_with_an_odd_count_of_rasters),
        cmocka_unit_test(the_cursor_keeps_to_its_rasters_and_blinks_as_r10_says),
        cmocka_unit_test(a_cursor_whose_end_is_moved_behind_the_beam_runs_to_the_end_of_the_row),
        cmocka_unit_test(only_the_addresses_read_back_and_the_light_pen_latches_one),
        cmocka_unit_test(runs_and_skips_match_single_characters_under_random_writes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

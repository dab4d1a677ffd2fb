#include "rig.h"

#include "machine/screen_text.h"
#include "support/test.h"
#include <pitwall/types.h>

#include <glib.h>
#include <string.h>

enum { LEFT = 64, TOP = 32 };
enum { BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE };

static uint64_t video_next_event(const struct video *video)
{
    struct video_foresight foresight = {0};
    return video_foresee(video, &foresight);
}

static void run_fields(struct rig *rig, unsigned fields)
{
    for (uint64_t end = rig->video.fields + fields; rig->video.fields < end;)
        run(rig, video_next_event(&rig->video) - rig->video.time);
}

static void run_to_frame_start(struct rig *rig)
{
    run_fields(rig, 2);
    while (rig->video.crtc.window != CRTC_WINDOW_TOP || rig->video.time & video_ula_clock_shift(&rig->video.ula))
        run(rig, 1);
}

static const uint8_t *settled_picture(struct rig *rig)
{
    run_fields(rig, 3);
    return display_picture(rig->display);
}

/* One digit a dot, from the top left corner of the bitmap modes. */
static void assert_dots(const uint8_t *picture, int x, int y, const char *expected)
{
    char seen[64] = "";
    for (int i = 0; expected[i]; i++)
        seen[i] = (char)('0' + picture[(TOP + y) * PW_PICTURE_WIDTH + LEFT + x + i]);
    assert_string_equal(seen, expected);
}

TEST(a_byte_becomes_pixels_by_bits_7_5_3_and_1_at_every_rate)
{
    /* &36 shifts through entries 5, 6, 3, 5, 7, 3, 7 and then 7. The last three settings are no mode of the OS. */
    static const struct {
        uint8_t control;
        const char *dots;
    } modes[] = {{MODE_0, "05635737700"},         {MODE_1, "05566335500"},         {MODE_2, "05555666600"},
                 {MODE_4, "0556633557733777700"}, {MODE_5, "0555566663333555500"}, {0xe0, "0555555556666666600"},
                 {0x10, "05555555500"},           {0x0c, "0563573777777777700"}};
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        g_autoptr(rig_t) rig = rig_in(modes[i].control);
        rig->ram[modes[i].control & VIDEO_ULA_FAST_CLOCK ? 0x3000 : 0x5800] = 0x36;
        const uint8_t *picture = settled_picture(rig);
        assert_dots(picture, -1, 0, modes[i].dots);
        assert_dots(picture, -1, 1, modes[i].dots);
        assert_dots(picture, -1, -1, "000");
    }
}

TEST(the_flash_bit_inverts_only_flashing_colours)
{
    g_autoptr(rig_t) rig = rig_in(MODE_2);
    rig->ram[0x3000] = 0x83; /* entries 9 and 1 */
    assert_dots(settled_picture(rig), 0, 0, "11111111");
    video_write(&rig->video, 0x20, MODE_2 | VIDEO_ULA_FLASH);
    assert_dots(settled_picture(rig), 0, 0, "66661111");
}

TEST(a_palette_write_shows_from_its_own_cycle_even_inside_a_slow_character)
{
    g_autoptr(rig_t) rig = rig_in(0xe0);
    run_to_frame_start(rig);
    run(rig, 3 * VIDEO_LINE_CYCLES + 22 - 2 * rig->video.crtc.column);
    set_colour(rig, 0, BLUE);
    run(rig, 2);
    int x, y;
    display_picture_so_far(rig->display, &x, &y);
    assert_int_equal(x, LEFT + 24 * 8);
    assert_int_equal(y, TOP + 6);
    run_fields(rig, 1);
    assert_dots(display_picture(rig->display), 21 * 8 - 2, 6, "0044");
}

TEST(hundreds_of_palettes_can_be_used_in_one_field)
{
    g_autoptr(rig_t) rig = rig_in(MODE_2);
    memset(rig->ram, 0x06, sizeof rig->ram); /* entries 1 and 2 */
    run_to_frame_start(rig);
    for (unsigned half_line = 0; half_line < 512; half_line++) {
        for (unsigned entry = 1; entry <= 3; entry++)
            set_colour(rig, entry, half_line >> 3 * (entry - 1) & 7);
        run(rig, VIDEO_LINE_CYCLES / 2);
    }
    run_fields(rig, 1);
    const uint8_t *picture = display_picture(rig->display);
    for (int y = 0; y < 512; y += 2)
        assert_dots(picture, 35, y, (char[]){(char)('0' + y % 8), (char)('0' + y / 8 % 8), 0});
}

TEST(teletext_addressing_at_2_mhz_inverts_ma6_on_even_cycles)
{
    g_autoptr(rig_t) rig = rig_in(MODE_2);
    set_crtc(rig, CRTC_START_HIGH, 0x28);
    memset(rig->ram + 0x7c00, 0x03, 0x40);
    memset(rig->ram + 0x7c40, 0x0c, 0x40);
    assert_dots(settled_picture(rig), 0, 0, "22222222111111112");
}

TEST(rasters_8_to_15_are_blank)
{
    g_autoptr(rig_t) rig = rig_in(MODE_0);
    set_crtc(rig, CRTC_MAX_RASTER, 9);
    set_crtc(rig, CRTC_V_TOTAL, 30);
    set_crtc(rig, CRTC_V_ADJUST, 2);
    set_crtc(rig, CRTC_V_DISPLAYED, 25);
    set_crtc(rig, CRTC_VSYNC_POSITION, 28);
    set_colour(rig, 0, BLUE);
    const uint8_t *picture = settled_picture(rig);
    for (int y = 0; y < 40; y++)
        assert_dots(picture, 0, y, y % 20 < 16 ? "4" : "0");
}

TEST(addresses_past_the_top_of_ram_wrap_by_the_screen_size)
{
    static const uint16_t wrapped[4] = {0x4000, 0x6000, 0x3000, 0x5800};
    g_autoptr(rig_t) rig = rig_in(MODE_2);
    set_crtc(rig, CRTC_START_HIGH, 0x0f);
    set_crtc(rig, CRTC_START_LOW, 0xff);
    set_crtc(rig, CRTC_V_DISPLAYED, 2);
    rig->ram[0x7ff8] = 0x3f;
    for (unsigned size = 0; size < 4; size++) {
        video_set_screen_size(&rig->video, size);
        rig->ram[wrapped[size]] = 0x03;
        assert_dots(settled_picture(rig), 0, 0, "77777777111111110");
        assert_int_equal(video_lowest_address(&rig->video), wrapped[size]);
        rig->ram[wrapped[size]] = 0;
    }
    assert_int_equal(video_ram_address(&rig->video, 0x2c05, 3), 0x7c05);
    assert_int_equal(video_ram_address(&rig->video, 0x2405, 3), 0x3c05);
}

TEST(skew_delays_the_border_and_sync_width_moves_the_picture)
{
    static const char *const dots[4] = {"01111", "00222", "00033", "00000"};
    g_autoptr(rig_t) rig = rig_in(MODE_2);
    rig->ram[0x3000] = 0x03, rig->ram[0x3008] = 0x0c, rig->ram[0x3010] = 0x0f;
    for (int skew = 0; skew < 4; skew++) {
        set_crtc(rig, CRTC_INTERLACE_AND_SKEW, (unsigned)skew << 4);
        assert_dots(settled_picture(rig), skew * 7 - 1, 0, dots[skew]);
    }
    set_crtc(rig, CRTC_INTERLACE_AND_SKEW, 0);
    set_crtc(rig, CRTC_SYNC_WIDTHS, 0x29);
    assert_dots(settled_picture(rig), -5, 0, "0111111112");
}

TEST(the_cursor_is_as_wide_as_the_ula_says_and_as_late_as_its_skew)
{
    static const struct {
        uint8_t control, skew;
        int left, right;
    } cursors[] = {{MODE_0, 0, 0, 8},   {MODE_1, 0, 0, 16}, {MODE_2, 0, 0, 32},
                   {MODE_4, 1, 16, 32}, {MODE_0, 3, 0, 0},  {MODE_7, 2, 16, 32}};
    for (size_t i = 0; i < G_N_ELEMENTS(cursors); i++) {
        g_autoptr(rig_t) rig = rig_in(cursors[i].control);
        for (unsigned entry = 0; entry < 16; entry++)
            set_colour(rig, entry, BLACK);
        set_crtc(rig, CRTC_CURSOR_START, 0);
        set_crtc(rig, CRTC_INTERLACE_AND_SKEW, cursors[i].skew * 64U | (rig->video.crtc.regs[8] & 0x3f));
        const uint8_t *picture = settled_picture(rig);
        for (int x = -16; x < 64; x++)
            assert_dots(picture, x, 0, x >= cursors[i].left && x < cursors[i].right ? "7" : "0");
    }
}

TEST(mode_7_weaves_its_fields_in_order_whichever_is_newer)
{
    g_autoptr(rig_t) rig = rig_in(MODE_7);
    memcpy(rig->ram + 0x7c00, "\x91\xff\x9e\x92\xff\x87\x9f/", 8);
    for (int parity = 0; parity < 2; parity++) {
        const uint8_t *picture = settled_picture(rig);
        assert_dots(picture, 2 * 16 - 1, 0, "011");
        assert_dots(picture, 5 * 16 - 1, 19, "122");
        const uint8_t *slash = picture + TOP * PW_PICTURE_WIDTH + LEFT + 8 * 16;
        for (int y = 5; y < 14; y++) { /* it leans the same way in every row */
            const uint8_t *row = slash + y * PW_PICTURE_WIDTH, *above = row - PW_PICTURE_WIDTH;
            assert_true((uint8_t *)memchr(row, WHITE, 16) - row <= (uint8_t *)memchr(above, WHITE, 16) - above);
        }
    }
}

TEST(the_television_runs_free_without_sync)
{
    g_autoptr(rig_t) rig = rig_in(MODE_2);
    run_fields(rig, 3);
    set_crtc(rig, CRTC_HSYNC_POSITION, 200);
    set_colour(rig, 0, GREEN);
    assert_dots(settled_picture(rig), -1, 100, "022");
    set_crtc(rig, CRTC_VSYNC_POSITION, 100);
    set_colour(rig, 0, RED);
    run(rig, 4 * PW_CYCLES_PER_FIELD);
    assert_non_null(memchr(display_picture(rig->display), RED, PICTURE_BYTES));
}

TEST(drawing_can_resume_in_mid_field)
{
    g_autoptr(rig_t) drawn = rig_in(MODE_1);
    g_autoptr(rig_t) resumed = rig_in(MODE_1);
    for (unsigned step = 0; step < 50; step++) {
        run(drawn, step ? 7777 : 100000);
        resumed->video = drawn->video;
        resumed->display->resume(resumed->display, &resumed->video);
        int beams[2][2];
        display_picture_so_far(drawn->display, &beams[0][0], &beams[0][1]);
        display_picture_so_far(resumed->display, &beams[1][0], &beams[1][1]);
        assert_memory_equal(beams[0], beams[1], sizeof beams[0]);
    }
}

static void write_at_random(GRand *random, struct video *video)
{
    unsigned choice = g_rand_int(random) % 8;
    if (choice < 3)
        video_write(video, 0x00, g_rand_int(random) % 16);
    struct video_foresight foresight = {0};
    uint64_t event = video_foresee(video, &foresight);
    uint16_t lowest = video_lowest_address(video);
    uint8_t low = choice < 3 ? 0x01 : choice == 4 ? 0x20 : 0x21, value = (uint8_t)g_rand_int(random);
    if (choice == 3) {
        video_set_screen_size(video, value);
        return;
    }
    enum video_effect effect = video_write_at(video, (struct video_bus){0}, &foresight, low, value, video->time);
    assert_true(effect >= VIDEO_RETIMES || event == video_next_event(video));
    assert_true(effect >= VIDEO_SCROLLS || lowest == video_lowest_address(video));
}

/* One rig advances before every store; another only when it must; a bare video jumps from event to event, undrawn. */
static void run_three_ways(GRand *random, struct rig *eager, struct rig *lazy, struct video *undrawn)
{
    struct video_span span = {0};
    for (unsigned store = 0; store < 200; store++) {
        run(eager, g_rand_int(random) % 100);
        uint16_t address = g_rand_int(random) % VIDEO_RAM_SIZE;
        if (store % 2)
            address = video_ram_address(&eager->video, (eager->video.crtc.address - address % 99) & 0x3fff, address);
        if (address >= video_lowest_address(&lazy->video))
            video_advance_for_store(&lazy->video, bus_of(lazy), &span, address, eager->video.time);
        eager->ram[address] = lazy->ram[address] = (uint8_t)g_rand_int(random);
    }
    run(lazy, eager->video.time - lazy->video.time);
    while (undrawn->time < eager->video.time) {
        uint64_t event = MIN(video_next_event(undrawn), eager->video.time);
        struct video before = *undrawn;
        video_advance(undrawn, (struct video_bus){0}, event - 1);
        assert_true(undrawn->fields == before.fields && video_vsync(undrawn) == video_vsync(&before));
        video_advance(undrawn, (struct video_bus){0}, event);
    }
}

TEST(neither_picture_nor_state_depends_on_when_the_beam_is_advanced)
{
    static const uint8_t modes[] = {MODE_0, MODE_2, MODE_5, MODE_7};
    for (unsigned seed = 0; seed < 40; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(rig_t) eager = rig_in(modes[seed % 4]);
        g_autoptr(rig_t) lazy = rig_in(modes[seed % 4]);
        struct video undrawn = eager->video;
        for (unsigned step = 0; step < 40; step++) {
            run_three_ways(random, eager, lazy, &undrawn);
            g_autoptr(GByteArray) drawn_bytes = archived(&eager->video);
            g_autoptr(GByteArray) undrawn_bytes = archived(&undrawn);
            assert_memory_equal(drawn_bytes->data, undrawn_bytes->data, drawn_bytes->len);
            if (step % 4 == 3 &&
                memcmp(display_picture(eager->display), display_picture(lazy->display), PICTURE_BYTES) != 0)
                fail_msg("the pictures differ: seed %u, step %u", seed, step);
            write_at_random(random, &undrawn);
            eager->video = lazy->video = undrawn;
        }
    }
}

TEST(what_is_foreseen_comes_true_however_the_screen_scrolls_meanwhile)
{
    for (unsigned seed = 0; seed < 100; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(rig_t) rig = rig_in(seed % 2 ? MODE_7 : MODE_2);
        struct video *video = &rig->video;
        struct video_foresight foresight = {0};
        for (unsigned step = 0; step < 600; step++) {
            uint64_t event = video_foresee(video, &foresight);
            struct video stepped = *video;
            for (unsigned scrolls = g_rand_int(random) % 3; scrolls > 0; scrolls--) {
                uint64_t near_frame = foresight.last_frame_at - 2 + g_rand_int(random) % 4;
                uint64_t anywhere = stepped.time + g_rand_int(random) % (event - stepped.time + 1);
                uint64_t wanted = g_rand_boolean(random) ? near_frame : anywhere;
                video_advance(&stepped, (struct video_bus){0}, MIN(wanted, event));
                uint8_t writes[] = {(uint8_t)(CRTC_START_HIGH + g_rand_int(random) % 2), (uint8_t)g_rand_int(random)};
                for (uint8_t low = 0; low < 2; low++) {
                    video_write(&stepped, low, writes[low]);
                    video_write_at(video, (struct video_bus){0}, &foresight, low, writes[low], stepped.time);
                }
            }
            video_advance(&stepped, (struct video_bus){0}, event);
            video_reach_foreseen(video, &foresight, event);
            g_autoptr(GByteArray) expected = archived(&stepped);
            g_autoptr(GByteArray) foreseen = archived(video);
            assert_memory_equal(foreseen->data, expected->data, expected->len);
            if (step % 30 == 29)
                write_at_random(random, video);
        }
    }
}

TEST(damaged_state_is_refused_or_harmless)
{
    g_autoptr(rig_t) rig = rig_in(MODE_1);
    run(rig, 54321);
    uint64_t now = rig->video.time;
    g_autoptr(GByteArray) bytes = archived(&rig->video);
    unsigned refused = 0;
    for (unsigned bit = 0; bit < bytes->len * 8; bit++) {
        bytes->data[bit / 8] ^= 1 << bit % 8;
        struct serialiser serialiser = serialiser_loading(bytes->data, bytes->len);
        video_serialise(&serialiser, &rig->video, now);
        refused += serialiser.failed;
        if (!serialiser.failed) {
            /* Some flags mean nothing in some phases, so the bytes may change; but what is saved must load. */
            g_autoptr(GByteArray) again = archived(&rig->video);
            serialiser = serialiser_loading(again->data, again->len);
            video_serialise(&serialiser, &rig->video, now);
            assert_false(serialiser.failed);
            rig->display->resume(rig->display, &rig->video);
            run(rig, PW_CYCLES_PER_FIELD);
        }
        bytes->data[bit / 8] ^= 1 << bit % 8;
    }
    assert_in_range(refused, 1, bytes->len * 4);
}

TEST(descriptions_decode_the_registers)
{
    g_autoptr(rig_t) rig = rig_in(MODE_5);
    AUTO_READOUT readout = {0};
    run(rig, 9 * VIDEO_LINE_CYCLES + 4);
    video_describe_crtc(&rig->video, &readout);
    video_ula_describe(&rig->video.ula, &readout);
    struct beam beam = video_beam(&rig->video);
    assert_true(beam.row == 1 && beam.raster == 1 && beam.column == 2 && beam.area == BEAM_DISPLAY);
    assert_int_equal(beam.address, 0x5951);
    assert_reading(&readout, "frame", "total", 39, "rows");
    assert_reading(&readout, "frame", "row", 8, "lines");
    assert_reading(&readout, "screen", "starts at", 0x5800, "");
    assert_reading(&readout, "control", "pixels", 4, "a byte");
    assert_reading(&readout, "palette &8-&B", "&9", 9, "red/cyan");
}

static const uint8_t font[SCREEN_TEXT_GLYPHS][8] = {['L' - ' '] = {0x60, 0x60, 0x60, 0x60, 0x60, 0x60, 0x7e, 0},
                                                    ['_' - ' '] = {0, 0, 0, 0, 0, 0, 0, 0xff}};

static void plot(struct rig *rig, unsigned ma, unsigned depth, char character, unsigned ink, unsigned paper)
{
    unsigned pixels = 8 / depth;
    for (unsigned i = 0; i < 64 * depth; i++) {
        unsigned x = i % 8, y = i / 8 % 8, plane = i / 64;
        unsigned colour = font[character - ' '][y] << x & 0x80 ? ink : paper;
        rig->ram[video_ram_address(&rig->video, ma + x / pixels, y)] |= (colour >> plane & 1)
                                                                        << (plane * pixels + pixels - 1 - x % pixels);
    }
}

TEST(text_is_read_in_any_colours_and_across_the_wrap)
{
    static const uint8_t modes[] = {MODE_0, MODE_1, MODE_2, MODE_4, MODE_5};
    static const unsigned depths[] = {1, 2, 4, 1, 2}, columns[] = {80, 40, 20, 40, 20};
    for (size_t i = 0; i < sizeof modes; i++) {
        g_autoptr(rig_t) rig = rig_in(modes[i]);
        unsigned depth = depths[i], start = 0x1000 - depth;
        set_crtc(rig, CRTC_START_HIGH, start >> 8);
        set_crtc(rig, CRTC_START_LOW, start);
        plot(rig, start, depth, 'L', 1, 0);
        plot(rig, start + depth, depth, '_', 6, 13);
        plot(rig, start + 2 * depth, depth, ' ', 0, 15);
        plot(rig, start + 3 * depth, depth, 'L', 2, 3);
        g_autofree char *text = screen_text(&rig->video, rig->ram, font[0]);
        assert_memory_equal(text, "L_ L ", 5);
        assert_int_equal(strlen(text), 32 * (columns[i] + 1) - 1);
    }
}

TEST(teletext_is_read_without_its_codes_and_mosaics)
{
    g_autoptr(rig_t) rig = rig_in(MODE_7);
    set_crtc(rig, CRTC_START_HIGH, 0x2b);
    set_crtc(rig, CRTC_START_LOW, 0xff);
    rig->ram[0x7fff] = 'a';
    memcpy(rig->ram + 0x7c00, "\x91\x62\x43\x88\x62\x82\xe4\x5f\x60\x23", 10);
    g_autofree char *text = screen_text(&rig->video, rig->ram, font[0]);
    assert_memory_equal(text, "a  C   d#_` ", 12);
    assert_int_equal(strlen(text), 25 * 41 - 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_byte_becomes_pixels_by_bits_7_5_3_and_1_at_every_rate),
        cmocka_unit_test(the_flash_bit_inverts_only_flashing_colours),
        cmocka_unit_test(a_palette_write_shows_from_its_own_cycle_even_inside_a_slow_character),
        cmocka_unit_test(hundreds_of_palettes_can_be_used_in_one_field),
        cmocka_unit_test(teletext_addressing_at_2_mhz_inverts_ma6_on_even_cycles),
        cmocka_unit_test(rasters_8_to_15_are_blank),
        cmocka_unit_test(addresses_past_the_top_of_ram_wrap_by_the_screen_size),
        cmocka_unit_test(skew_delays_the_border_and_sync_width_moves_the_picture),
        cmocka_unit_test(the_cursor_is_as_wide_as_the_ula_says_and_as_late_as_its_skew),
        cmocka_unit_test(mode_7_weaves_its_fields_in_order_whichever_is_newer),
        cmocka_unit_test(the_television_runs_free_without_sync),
        cmocka_unit_test(drawing_can_resume_in_mid_field),
        cmocka_unit_test(neither_picture_nor_state_depends_on_when_the_beam_is_advanced),
        cmocka_unit_test(what_is_foreseen_comes_true_however_the_screen_scrolls_meanwhile),
        cmocka_unit_test(damaged_state_is_refused_or_harmless),
        cmocka_unit_test(descriptions_decode_the_registers),
        cmocka_unit_test(text_is_read_in_any_colours_and_across_the_wrap),
        cmocka_unit_test(teletext_is_read_without_its_codes_and_mosaics),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Whatever is skipped, the picture is the same. One rig draws every character afresh, and is caught up before every
 * store and write. The other keeps rows, passes whole lines, and is caught up only as the board would do it. */
#include "rig.h"
#include "support/test.h"

#include <string.h>

enum { SEEDS = 30, STEPS = 150 };

struct pair {
    GRand *random;
    struct rig *afresh, *skipping;
    struct video_foresight foresight;
    uint64_t event;
    struct video earlier; /* a state to go back to */
};

static unsigned below(struct pair *pair, unsigned limit)
{
    return g_rand_int(pair->random) % limit;
}

static uint64_t now(const struct pair *pair)
{
    return pair->afresh->video.time;
}

static void catch_up(struct pair *pair)
{
    video_advance(&pair->skipping->video, bus_of(pair->skipping), now(pair));
}

static void foresee(struct pair *pair)
{
    pair->event = video_foresee(&pair->skipping->video, &pair->foresight);
}

static void start(struct pair *pair)
{
    pair->afresh->display->draw_lines = NULL;
    pair->earlier = pair->afresh->video;
    foresee(pair);
}

static void pass(struct pair *pair, uint64_t cycles)
{
    run(pair->afresh, cycles);
    while (pair->event < now(pair)) {
        video_advance(&pair->skipping->video, bus_of(pair->skipping), pair->event);
        foresee(pair);
    }
}

static void store(struct pair *pair, uint16_t address, uint8_t value)
{
    struct rig *rig = pair->skipping;
    video_advance_for_store(&rig->video, bus_of(rig), &pair->foresight.span, address, now(pair));
    pair->afresh->ram[address] = rig->ram[address] = value;
}

static void write_video(struct pair *pair, uint8_t low, unsigned value)
{
    struct rig *rig = pair->skipping;
    if (video_write_at(&rig->video, bus_of(rig), &pair->foresight, low, (uint8_t)value, now(pair)) == VIDEO_RETIMES)
        foresee(pair);
    video_write(&pair->afresh->video, low, (uint8_t)value);
}

static void write_crtc(struct pair *pair, unsigned reg, unsigned value)
{
    write_video(pair, 0x00, reg);
    write_video(pair, 0x01, value);
}

static void write_address(struct pair *pair, enum crtc_reg high, unsigned ma)
{
    write_crtc(pair, high, ma >> 8);
    pass(pair, below(pair, 30));
    write_crtc(pair, high + 1, ma & 0xff);
}

static void choose_mode(struct pair *pair, uint8_t control)
{
    g_autoptr(rig_t) model = rig_in(control);
    for (unsigned reg = 0; reg < CRTC_LIGHT_PEN_HIGH; reg++)
        write_crtc(pair, reg, model->video.crtc.regs[reg]);
    write_video(pair, 0x20, control);
    write_crtc(pair, CRTC_CURSOR_START, below(pair, 0x80) & 0x67);
}

/* Near the beam, or anywhere on the screen. */
static unsigned some_ma(struct pair *pair)
{
    const struct crtc *crtc = &pair->afresh->video.crtc;
    unsigned reach = 4U << below(pair, 10);
    return (crtc->address + reach / 4 - below(pair, reach)) & CRTC_ADDRESS_MASK;
}

/* Often a teletext control code. */
static uint8_t some_byte(struct pair *pair)
{
    return (uint8_t)(below(pair, 8) ? below(pair, 256) | 0x20 : below(pair, 0x20));
}

static void race_the_beam(struct pair *pair)
{
    unsigned pace = 2U << below(pair, 10);
    for (unsigned count = below(pair, 60); count > 0; count--) {
        pass(pair, below(pair, pace));
        if (below(pair, 6))
            store(pair, video_ram_address(&pair->afresh->video, some_ma(pair), below(pair, 8)), some_byte(pair));
        else
            write_address(pair, CRTC_CURSOR_HIGH, some_ma(pair));
    }
}

static void scroll(struct pair *pair)
{
    const struct crtc *crtc = &pair->afresh->video.crtc;
    unsigned by = below(pair, 2) ? crtc->regs[CRTC_H_DISPLAYED] * below(pair, 4) : below(pair, 0x400);
    unsigned start = crtc_address_in(crtc, CRTC_START_HIGH);
    write_address(pair, CRTC_START_HIGH, (start & 0x3800) | ((start + by) & 0x7ff));
}

static void set_screen_size(struct pair *pair)
{
    unsigned size = below(pair, 4);
    catch_up(pair);
    video_set_screen_size(&pair->afresh->video, size);
    video_set_screen_size(&pair->skipping->video, size);
}

static void go_back(struct pair *pair)
{
    struct rig *rigs[] = {pair->afresh, pair->skipping};
    struct video present = pair->afresh->video;
    catch_up(pair);
    for (size_t i = 0; i < G_N_ELEMENTS(rigs); i++) {
        rigs[i]->video = pair->earlier;
        rigs[i]->display->resume(rigs[i]->display, &rigs[i]->video);
    }
    foresee(pair);
    pair->earlier = present;
}

static void disturb(struct pair *pair, uint8_t mode)
{
    static const uint8_t modes[] = {MODE_0, MODE_1, MODE_2, MODE_4, MODE_5, MODE_7};
    const struct video *video = &pair->afresh->video;
    unsigned choice = below(pair, 40), reg = below(pair, CRTC_START_HIGH);
    if (choice < 14)
        race_the_beam(pair);
    else if (choice < 18)
        scroll(pair);
    else if (choice < 22)
        write_video(pair, 0x21, below(pair, 256));
    else if (choice < 24)
        write_video(pair, 0x20, video->ula.control ^ 1U << below(pair, 8));
    else if (choice < 27)
        write_crtc(pair, reg, video->crtc.regs[reg] + below(pair, 5) - 2);
    else if (choice == 27)
        write_crtc(pair, reg, below(pair, 2) ? below(pair, 256) : video->crtc.regs[reg] ^ 1U << below(pair, 8));
    else if (choice < 32)
        choose_mode(pair, below(pair, 4) ? mode : modes[below(pair, sizeof modes)]);
    else if (choice == 32)
        set_screen_size(pair);
    else if (choice == 33)
        go_back(pair);
}

static bool looks_alike(struct pair *pair)
{
    catch_up(pair);
    struct display *afresh = pair->afresh->display, *skipping = pair->skipping->display;
    struct pw_area areas[] = {display_area(afresh), display_area(skipping)};
    int beams[2][2];
    g_autoptr(GByteArray) expected = archived(&pair->afresh->video);
    g_autoptr(GByteArray) state = archived(&pair->skipping->video);
    return memcmp(state->data, expected->data, expected->len) == 0 && memcmp(areas, areas + 1, sizeof *areas) == 0 &&
           memcmp(display_picture(afresh), display_picture(skipping), PICTURE_BYTES) == 0 &&
           memcmp(display_picture_so_far(afresh, &beams[0][0], &beams[0][1]),
                  display_picture_so_far(skipping, &beams[1][0], &beams[1][1]), PICTURE_BYTES) == 0 &&
           memcmp(beams[0], beams[1], sizeof beams[0]) == 0;
}

static void check_seed(uint32_t seed)
{
    static const uint8_t modes[] = {MODE_7, MODE_2, MODE_7, MODE_5, MODE_0};
    uint8_t mode = modes[seed % sizeof modes];
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(rig_t) afresh = rig_in(mode);
    g_autoptr(rig_t) skipping = rig_in(mode);
    struct pair pair = {.random = random, .afresh = afresh, .skipping = skipping};
    start(&pair);
    for (size_t i = 0; i < VIDEO_RAM_SIZE; i++)
        afresh->ram[i] = skipping->ram[i] = some_byte(&pair);
    for (unsigned step = 0; step < STEPS; step++) {
        pass(&pair, below(&pair, PW_CYCLES_PER_FIELD >> below(&pair, 3) * 3));
        disturb(&pair, mode);
        if (below(&pair, 2) && !looks_alike(&pair))
            fail_msg("seed %u differs at step %u", seed, step);
    }
}

TEST(skipping_draws_what_drawing_afresh_does)
{
    const char *more = g_getenv("PITWALL_SEEDS");
    uint32_t seeds = more ? (uint32_t)g_ascii_strtoull(more, NULL, 10) : SEEDS;
    for (uint32_t seed = 0; seed < seeds; seed++)
        check_seed(seed);
}

/* Rows of two lines, with other bytes in each field. */
TEST(more_rows_can_be_shown_than_are_kept)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(rig_t) afresh = rig_in(MODE_5);
    g_autoptr(rig_t) skipping = rig_in(MODE_5);
    struct pair pair = {.random = random, .afresh = afresh, .skipping = skipping};
    start(&pair);
    static const uint8_t settings[][2] = {{CRTC_H_DISPLAYED, 20},  {CRTC_MAX_RASTER, 1},       {CRTC_V_TOTAL, 127},
                                          {CRTC_V_DISPLAYED, 120}, {CRTC_VSYNC_POSITION, 124}, {CRTC_START_HIGH, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        write_crtc(&pair, settings[i][0], settings[i][1]);
    for (unsigned field = 0; field < 8; field++) {
        for (size_t i = 0; i < VIDEO_RAM_SIZE; i++)
            afresh->ram[i] = skipping->ram[i] = some_byte(&pair);
        pass(&pair, 256 * VIDEO_LINE_CYCLES);
        assert_true(looks_alike(&pair));
    }
}

/* The palette, the pixel rate and each row's bytes stay the same, but a byte has half as many dots. */
TEST(a_row_kept_at_one_clock_is_not_shown_at_the_other)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(rig_t) afresh = rig_in(MODE_4);
    g_autoptr(rig_t) skipping = rig_in(MODE_4);
    struct pair pair = {.random = random, .afresh = afresh, .skipping = skipping};
    start(&pair);
    for (size_t i = 0; i < VIDEO_RAM_SIZE; i++)
        afresh->ram[i] = skipping->ram[i] = some_byte(&pair);
    pass(&pair, (uint64_t)4 * PW_CYCLES_PER_FIELD);

    struct crtc slow = afresh->video.crtc;
    choose_mode(&pair, MODE_4 | VIDEO_ULA_FAST_CLOCK);
    write_crtc(&pair, CRTC_H_DISPLAYED, slow.regs[CRTC_H_DISPLAYED]);
    write_address(&pair, CRTC_START_HIGH, crtc_address_in(&slow, CRTC_START_HIGH));
    for (unsigned field = 0; field < 4; field++) {
        pass(&pair, PW_CYCLES_PER_FIELD);
        assert_true(looks_alike(&pair));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(skipping_draws_what_drawing_afresh_does),
        cmocka_unit_test(more_rows_can_be_shown_than_are_kept),
        cmocka_unit_test(a_row_kept_at_one_clock_is_not_shown_at_the_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "av/beam_track.h"

#include "av/display_painter.h"
#include "base/containers.h"
#include "base/cycles.h"

enum { TELETEXT_DELAY_CYCLES = 2 * TELETEXT_DELAY };

static void resume(struct display *display, const struct video *video)
{
    struct beam_track *track = (struct beam_track *)display;
    track->painter->resume(track->painter, video);
    tv_resume(track->tv, video->time, 0, 0, video->time - video->vsync_at);
    track->vsync = video->crtc.vsync;
}

static void begin(struct display *display, const struct video *video)
{
    struct display *painter = ((struct beam_track *)display)->painter;
    painter->begin(painter, video);
}

static void note_character(struct beam_track *track, struct beam_spot spot, uint64_t at, unsigned cycles)
{
    /* A change of clock can leave a cycle out, or give one twice. */
    while (track->start + arrlenu(track->spots) < at + cycles) {
        uint64_t cycle = track->start + arrlenu(track->spots);
        spot.is_second_half = cycle > at;
        spot.x = (int16_t)((int)tv_sweep(track->tv, MAX(cycle, at)) * TV_DOTS_PER_CYCLE - track->tv->edge);
        spot.y = (int16_t)(2 * (track->tv->line - TV_TOP_LINE));
        arrput(track->spots, spot);
    }
}

static void draw(struct display *display, const struct video *video, const uint8_t *ram, const struct crtc_run *run,
                 uint64_t start)
{
    struct beam_track *track = (struct beam_track *)display;
    track->painter->draw(track->painter, video, ram, run, start);
    if (video->crtc.vsync && !track->vsync) { /* The count of fields goes up after this. */
        tv_vsync(track->tv, start);
        track->start = video->fields + 1 == track->field ? start : track->start;
        track->end = video->fields == track->field ? start : track->end;
    }
    track->vsync = video->crtc.vsync;
    unsigned shift = video_ula_clock_shift(&video->ula), skew = crtc_display_skew(&video->crtc);
    for (unsigned i = 0; i < run->length; i++) {
        uint64_t at = start + (i << shift);
        if (i == run->hsync_at)
            tv_hsync(track->tv, at, crtc_hsync_width(&video->crtc) << shift);
        if (at < track->start || at >= track->end)
            continue;
        uint16_t address = video_ram_address(video, (run->address + i) & CRTC_ADDRESS_MASK, run->raster);
        struct beam_spot spot = {.address = address,
                                 .value = ram[address],
                                 .ula = video->ula,
                                 .skew = (uint8_t)(skew << shift),
                                 .is_displayed = i < run->displayed && skew != CRTC_SKEW_OFF,
                                 .is_blanked = run->raster & BLANKING_RASTER,
                                 .is_main_ram = ram == track->main_ram};
        note_character(track, spot, at, 1U << shift);
    }
}

struct beam_track *beam_track_new(uint64_t field, const uint8_t *main_ram)
{
    struct beam_track track = {{resume, begin, draw, NULL},
                               display_new(),
                               memory_new(sizeof(struct tv)),
                               main_ram,
                               field,
                               .start = NEVER,
                               .end = NEVER};
    tv_init(track.tv);
    return memory_copy(&track, sizeof track);
}

void beam_track_free(struct beam_track *track)
{
    if (!track)
        return;
    display_free(track->painter);
    free(track->tv);
    arrfree(track->spots);
    free(track);
}

/* The ULA shifts the byte left once a pixel, and looks at bits 7, 5, 3 and 1. A mode's palette ignores those that
 * belong to other pixels. */
static uint8_t bits_of_dot(const struct beam_spot *spot, unsigned dot)
{
    unsigned dots_per_pixel = TV_DOTS_PER_CYCLE >> ((spot->ula.control & VIDEO_ULA_PIXEL_RATE) >> 2);
    unsigned pixels = ((unsigned)TV_DOTS_PER_CYCLE << video_ula_clock_shift(&spot->ula)) / dots_per_pixel;
    unsigned leftmost = pixels >= 8 ? 0x80 : pixels == 4 ? 0x88 : 0xaa;
    return (uint8_t)(leftmost >> (dot + spot->is_second_half * TV_DOTS_PER_CYCLE) / dots_per_pixel % 8);
}

const struct beam_spot *beam_track_find(const struct beam_track *track, int x, int y, uint8_t *mask)
{
    for (size_t i = arrlenu(track->spots); i-- > TELETEXT_DELAY_CYCLES;) {
        const struct beam_spot *spot = &track->spots[i];
        if (spot->y != (y & ~1) || x < spot->x || x >= spot->x + TV_DOTS_PER_CYCLE)
            continue;
        bool is_teletext = spot->ula.control & VIDEO_ULA_TELETEXT;
        *mask = is_teletext ? 0x7f : bits_of_dot(spot, (unsigned)(x - spot->x));
        if (is_teletext)
            spot -= TELETEXT_DELAY_CYCLES;
        if (is_teletext ? spot->is_displayed : !spot->is_blanked && (spot - spot->skew)->is_displayed)
            return spot - spot->is_second_half;
    }
    return NULL;
}

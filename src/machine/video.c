#include "machine/video.h"

#include "machine/outlets.h"

/* The real chips come up holding anything. Starting as MODE 7 gives a steady picture until the OS sets them. */
void video_power_on(struct video *video)
{
    static const uint8_t mode_7[16] = {63, 40, 51, 0x24, 30, 2, 25, 28, 0x93, 18, 0x20, 19, 0x28, 0, 0x28, 0};
    *video = (struct video){.ula.control = 0x4b};
    crtc_reset(&video->crtc, mode_7);
}

/* Returns how many characters it drew. */
static inline unsigned draw_some(struct video *video, struct video_bus bus, unsigned limit, uint64_t at)
{
    struct crtc_run run;
    bool may_be_lines = video->crtc.column == 0 && bus.display->draw_lines;
    unsigned lines = may_be_lines ? crtc_run_lines(&video->crtc, limit, &run) : 0;
    if (lines) {
        bus.display->draw_lines(bus.display, video, bus.ram, &run, lines, at);
        return lines * run.length;
    }
    crtc_run(&video->crtc, limit, &run);
    bus.display->draw(bus.display, video, bus.ram, &run, at);
    return run.length;
}

void video_advance(struct video *video, struct video_bus bus, uint64_t now)
{
    if (now <= video->time)
        return;
    unsigned shift = video_ula_clock_shift(&video->ula);
    uint64_t at = video_next_character_at(video);
    if (bus.display)
        bus.display->begin(bus.display, video);
    for (uint64_t left = video_characters_before(video, now); left;) {
        unsigned limit = (unsigned)MIN(left, CRTC_LONGEST_SKIP);
        bool was_in_sync = video->crtc.vsync;
        unsigned length = bus.display ? draw_some(video, bus, limit, at) : crtc_skip(&video->crtc, limit);
        left -= length;
        at += length << shift;
        if (video->crtc.vsync && !was_in_sync) { /* either way, the last character started it */
            video->vsync_at = at - (1U << shift);
            video->fields++;
        }
    }
    video->time = now;
}

void video_write(struct video *video, uint8_t address_low, uint8_t value)
{
    if (video_is_ula(address_low))
        video_ula_write(&video->ula, address_low, value);
    else
        crtc_write(&video->crtc, address_low, value);
}

uint8_t video_peek(const struct video *video, uint8_t address_low)
{
    return crtc_peek(&video->crtc, address_low);
}

void video_set_screen_size(struct video *video, unsigned latch_bits_4_and_5)
{
    video->screen_size = latch_bits_4_and_5 & 3;
}

void video_strobe_light_pen(struct video *video)
{
    crtc_strobe_light_pen(&video->crtc);
}

void video_serialise(struct serialiser *serialiser, struct video *video, uint64_t now)
{
    crtc_serialise(serialiser, &video->crtc);
    video_ula_serialise(serialiser, &video->ula);
    serialise_u8_below(serialiser, &video->screen_size, 4);
    serialise_u64(serialiser, &video->fields);
    serialise_u64(serialiser, &video->vsync_at);
    if (serialiser_is_loading(serialiser))
        video->time = now;
    serialiser_require(serialiser, video->vsync_at <= now);
}

struct beam video_beam(const struct video *video)
{
    struct crtc next = video->crtc;
    struct crtc_run run;
    crtc_run(&next, 1, &run);
    uint64_t since = video->time - video->vsync_at;
    return (struct beam){.field = video->fields,
                         .cycles_since_vsync = since,
                         .line = since / VIDEO_LINE_CYCLES,
                         .row = video->crtc.row,
                         .raster = run.raster,
                         .column = video->crtc.column,
                         .area = run.displayed       ? BEAM_DISPLAY
                                 : video->crtc.vsync ? BEAM_SYNC
                                                     : BEAM_BORDER,
                         .address = video_ram_address(video, run.address, run.raster)};
}

#include "machine/video.h"

#include "machine/outlets.h"

enum { MA_BLOCK = 0x80 /* no translation moves an address out of its aligned block of this many */ };

/* The real chips come up holding anything. Starting as MODE 7 gives a steady picture until the OS sets them. */
void video_power_on(struct video *video)
{
    static const uint8_t mode_7[16] = {63, 40, 51, 0x24, 30, 2, 25, 28, 0x93, 18, 0x20, 19, 0x28, 0, 0x28, 0};
    *video = (struct video){.ula.control = 0x4b};
    crtc_reset(&video->crtc, mode_7);
}

static inline uint64_t next_character_at(const struct video *video)
{
    return video->time + (video->time & video_ula_clock_shift(&video->ula));
}

/* How many characters start at or after video->time and before `now`. */
static inline uint64_t characters_before(const struct video *video, uint64_t now)
{
    unsigned shift = video_ula_clock_shift(&video->ula);
    return ((now + shift) >> shift) - ((video->time + shift) >> shift);
}

void video_advance(struct video *video, struct video_bus bus, uint64_t now)
{
    if (now <= video->time)
        return;
    unsigned shift = video_ula_clock_shift(&video->ula);
    uint64_t at = next_character_at(video);
    if (bus.display)
        bus.display->begin(bus.display, video);
    for (uint64_t left = characters_before(video, now); left;) {
        unsigned limit = (unsigned)MIN(left, CRTC_LONGEST_SKIP);
        bool was_in_sync = video->crtc.vsync;
        struct crtc_run run;
        if (bus.display) {
            crtc_run(&video->crtc, limit, &run);
            bus.display->draw(bus.display, video, bus.ram, &run, at);
        } else {
            run.length = crtc_skip(&video->crtc, limit);
        }
        left -= run.length;
        at += run.length << shift;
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

/* The earliest time, an advance to which puts out that many characters. */
static inline uint64_t time_to_pass(const struct video *video, unsigned characters)
{
    return next_character_at(video) + ((characters - 1) << video_ula_clock_shift(&video->ula)) + 1;
}

uint64_t video_foresee(const struct video *video, struct video_foresight *foresight)
{
    const struct crtc_leap *leap = &foresight->leap;
    foresight->leap = crtc_plan_leap(&foresight->leaps, &video->crtc);
    foresight->last_frame_at = leap->to_last_frame ? time_to_pass(video, leap->to_last_frame) : 0;
    return time_to_pass(video, leap->characters);
}

void video_foresee_scroll(const struct video *video, struct video_foresight *foresight)
{
    if (video->time < foresight->last_frame_at)
        foresight->leap.origin = crtc_address_in(&video->crtc, CRTC_START_HIGH);
}

void video_reach_foreseen(struct video *video, const struct video_foresight *foresight, uint64_t now)
{
    if (now <= video->time)
        return;
    if (foresight->leap.to.vsync && !video->crtc.vsync) {
        video->vsync_at = now - 1;
        video->fields++;
    }
    crtc_take_leap(&video->crtc, &foresight->leap);
    video->time = now;
}

/* Display skew shows up to two addresses past those that the CRTC calls displayed. */
static inline unsigned length_with_skew(struct crtc_range range)
{
    return range.length + 2;
}

/* Translation keeps addresses in order within each &100 of them, and wraps only at multiples of that. */
static unsigned lowest_in(const struct video *video, struct crtc_range range)
{
    unsigned lowest = VIDEO_RAM_SIZE;
    unsigned end = range.first + length_with_skew(range);
    for (unsigned ma = range.first & ~(MA_BLOCK - 1U); range.length && ma < end; ma = (ma | 0xff) + 1)
        lowest = MIN(lowest, video_ram_address(video, ma & CRTC_ADDRESS_MASK, 0));
    return lowest;
}

uint16_t video_lowest_address(const struct video *video)
{
    unsigned this_frame = lowest_in(video, crtc_range_of_this_frame(&video->crtc));
    unsigned next_frame = lowest_in(video, crtc_range_of_next_frame(&video->crtc));
    return (uint16_t)MIN(this_frame, next_frame);
}

bool video_store_matters(const struct video *video, uint16_t address, uint64_t now)
{
    uint64_t characters = characters_before(video, now);
    struct crtc_range range;
    if (characters > CRTC_LONGEST_SKIP || !crtc_range_ahead(&video->crtc, (unsigned)characters, &range))
        return true;
    unsigned length = length_with_skew(range);
    unsigned last = range.first + length - 1;
    if (last >= VIDEO_TELETEXT_ADDRESSING)
        return true;
    /* The range may wrap once, so measure from both its ends. */
    unsigned after_first = (address - video_ram_address(video, range.first, 0)) & (VIDEO_RAM_SIZE - 1);
    unsigned before_last = (video_ram_address(video, last, 7) - address) & (VIDEO_RAM_SIZE - 1);
    return MIN(after_first, before_last) < length * 8;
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

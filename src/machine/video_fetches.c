/* Which addresses the beam fetches, so that it is caught up only for a store or a cursor that it could have met, and
 * then by whole lines if that will do. */
#include "machine/video_foresight.h"

enum {
    MA_BLOCK = 0x80, /* no translation moves an address out of its aligned block of this many */
    TELETEXT_SCREEN_MASK = 0x3ff,
};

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

/* Leaves the span as it is, if there is no telling. */
static void find_bytes(const struct video *video, struct crtc_range range, struct video_span *span)
{
    /* Teletext can show the last byte of the border. At 2 MHz, its addresses are not in order. */
    bool is_teletext = range.first & VIDEO_TELETEXT_ADDRESSING;
    unsigned length = length_with_skew(range) + (is_teletext ? video->crtc.regs[CRTC_H_TOTAL] : 0);
    unsigned last = range.first + length - 1;
    if ((range.first ^ last) >= VIDEO_TELETEXT_ADDRESSING || (is_teletext && !video_ula_clock_shift(&video->ula)))
        return;
    span->first = video_ram_address(video, range.first, 0);
    span->last = video_ram_address(video, last, 7);
    span->mask = is_teletext ? TELETEXT_SCREEN_MASK : VIDEO_RAM_SIZE - 1;
    span->size = is_teletext ? length : length * 8;
}

/* What may be shown up to the end of the row that the beam is in at `now`. */
static void find_span(const struct video *video, uint64_t now, struct video_span *span)
{
    *span = (struct video_span){.from = video->time, .until = now, .size = VIDEO_RAM_SIZE};
    uint64_t characters = video_characters_before(video, now);
    struct crtc_range range;
    unsigned bounded =
        characters > CRTC_LONGEST_SKIP ? 0 : crtc_range_ahead(&video->crtc, (unsigned)characters, &range);
    if (!bounded)
        return;
    span->until = video_time_to_pass(video, bounded) - 1;
    find_bytes(video, range, span);
}

static bool may_have_met(const struct video *video, struct video_span *span, uint16_t address, uint64_t now)
{
    if (!video_span_holds_until(span, video, now))
        find_span(video, now, span);
    return video_span_has(span, address);
}

/* Returns how many characters are left before `now`, or 0 if the beam cannot have met the address. */
static unsigned advance_by_lines(struct video *video, struct video_bus bus, struct video_span *span, uint16_t address,
                                 uint64_t now)
{
    if (now <= video->time || !may_have_met(video, span, address, now))
        return 0;
    uint64_t characters = video_characters_before(video, now);
    unsigned line = video->crtc.regs[CRTC_H_TOTAL] + 1U;
    unsigned to_line_end = (uint8_t)(line - 1 - video->crtc.column) + 1U;
    if (characters < to_line_end)
        return (unsigned)characters;
    unsigned left = (unsigned)((characters - to_line_end) % line);
    video_advance(video, bus, video_time_to_pass(video, characters - left));
    return left;
}

/* Those characters lie in one line. */
static bool line_fetches(const struct video *video, unsigned characters, uint16_t address)
{
    const struct crtc *crtc = &video->crtc;
    struct video_span span = {.size = VIDEO_RAM_SIZE};
    find_bytes(video, (struct crtc_range){crtc->address, characters}, &span);
    bool is_bitmap = span.mask == VIDEO_RAM_SIZE - 1 && !crtc_interlaces_video(crtc);
    return video_span_has(&span, address) && !(is_bitmap && (address ^ crtc->raster) & 7);
}

void video_advance_for_store(struct video *video, struct video_bus bus, struct video_span *span, uint16_t address,
                             uint64_t now)
{
    unsigned left = advance_by_lines(video, bus, span, address, now);
    if (left && line_fetches(video, left, address))
        video_advance(video, bus, now);
}

void video_advance_for_cursor(struct video *video, struct video_bus bus, struct video_span *span, uint8_t value,
                              uint64_t now)
{
    unsigned old = crtc_address_in(&video->crtc, CRTC_CURSOR_HIGH);
    unsigned moved = video->crtc.selected == CRTC_CURSOR_LOW ? (old & 0xff00) | value : (old & 0xff) | value * 256U;
    const unsigned places[] = {old, moved & CRTC_ADDRESS_MASK};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        unsigned left = advance_by_lines(video, bus, span, video_ram_address(video, places[i], 0), now);
        if (((places[i] - video->crtc.address) & CRTC_ADDRESS_MASK) < left)
            video_advance(video, bus, now);
    }
}

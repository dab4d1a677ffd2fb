/* What lies ahead of the beam, so that it can lag behind the processor: it is caught up only by what it could have met,
 * and only as far as it must be. */
#ifndef PITWALL_MACHINE_VIDEO_FORESIGHT_H
#define PITWALL_MACHINE_VIDEO_FORESIGHT_H
#include "machine/video.h"

/* The bytes that the beam may show between two times. They may wrap once, so they are measured from both ends. */
struct video_span {
    uint64_t from, until;
    unsigned first, last, mask, size;
};

/* It is derived, and starts as zeroed memory. */
struct video_foresight {
    struct video_span span;
    struct crtc_leap *leap; /* to the next event; one of `leaps` */
    uint64_t last_frame_at; /* an advance to this time starts the last frame before the event; 0 if none starts */
    struct crtc_leaps leaps;
};

/* Returns the time of the next event: after video->time and no later than the next edge of vertical sync, which an
 * advance to that time shows. */
uint64_t video_foresee(const struct video *video, struct video_foresight *foresight);
/* Stands for the advance to the event, if nothing is drawn. */
void video_reach_foreseen(struct video *video, const struct video_foresight *foresight, uint64_t now);

enum video_effect {
    VIDEO_NO_EFFECT,    /* nothing depends on when it is written */
    VIDEO_RECOLOURS,    /* only the picture does */
    VIDEO_MOVES_CURSOR, /* likewise */
    VIDEO_SCROLLS,      /* later frames have other addresses, and so the lowest address may change */
    VIDEO_RETIMES,      /* so may the next event, which must be foreseen again */
};

/* video_write at the end of an access, which is no later than the next event. */
enum video_effect video_write_at(struct video *video, struct video_bus bus, struct video_foresight *foresight,
                                 uint8_t address_low, uint8_t value, uint64_t now);

/* In place of the advance before a store, or before a write of `value` that moves the cursor. */
void video_advance_for_store(struct video *video, struct video_bus bus, struct video_span *span, uint16_t address,
                             uint64_t now);
void video_advance_for_cursor(struct video *video, struct video_bus bus, struct video_span *span, uint8_t value,
                              uint64_t now);

static inline bool video_span_holds_until(const struct video_span *span, const struct video *video, uint64_t now)
{
    return span->from == video->time && now <= span->until;
}

static inline bool video_span_has(const struct video_span *span, uint16_t address)
{
    return MIN((address - span->first) & span->mask, (span->last - address) & span->mask) < span->size;
}
#endif

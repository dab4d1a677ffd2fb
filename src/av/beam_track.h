/* A display that draws as any other does, and also notes where the beam was, and what it fetched, in each cycle of one
 * field. */
#ifndef PITWALL_AV_BEAM_TRACK_H
#define PITWALL_AV_BEAM_TRACK_H
#include "av/display.h"

struct beam_spot {
    struct video_ula ula;
    int16_t x, y; /* of the cycle's first dot, in the picture or round it */
    uint16_t address;
    uint8_t value;
    uint8_t skew; /* in cycles */
    bool is_displayed, is_blanked, is_second_half, is_main_ram;
};

struct beam_track {
    struct display outlet;
    struct display *painter;
    struct tv *tv;
    const uint8_t *main_ram;
    uint64_t field;
    bool vsync;
    uint64_t start, end;     /* NEVER until the beam has passed them */
    struct beam_spot *spots; /* an array, from `start` on */
};

struct beam_track *beam_track_new(uint64_t field, const uint8_t *main_ram);
void beam_track_free(struct beam_track *track);

/* The byte that made a dot of the picture, and those of its bits that did. NULL for the border. */
const struct beam_spot *beam_track_find(const struct beam_track *track, int x, int y, uint8_t *mask);
#endif

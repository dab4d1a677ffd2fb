/* One track of a disc that turns at 300 rpm.
 *
 * A track is a ring of cells, 2 us each at the nominal length, in which a set bit is a flux reversal. Longer and
 * shorter tracks take the same 200 ms to pass. Every disc's index hole passes at each multiple of TURN_CYCLES, so
 * the time alone says what is under the head, and a turning disc costs nothing. */
#ifndef PITWALL_MEDIA_TRACK_H
#define PITWALL_MEDIA_TRACK_H
#include "base/serialiser.h"

enum {
    TURN_CYCLES = 400000,
    TRACK_NOMINAL_CELLS = 100000,
    TRACK_MIN_CELLS = 50000,
    TRACK_MAX_CELLS = 114688,
};

struct track {
    uint32_t length; /* in cells */
    /* The first cell is the top bit. A drive that finds no flux amplifies noise, so a zero byte is weak bits:
     * it reads differently on each turn, but the same on every run. */
    uint8_t cells[TRACK_MAX_CELLS / 8];
};

static inline size_t track_size(const struct track *track)
{
    return (track->length + 7) / 8;
}

/* The start of the count-th index pulse after now. */
static inline uint64_t index_pulse_after(uint64_t now, unsigned count)
{
    return (now / TURN_CYCLES + count) * TURN_CYCLES;
}

/* Unformatted, and of the nominal length. */
void track_erase(struct track *track);
void track_serialise(struct serialiser *serialiser, struct track *track);
bool track_is_blank(const struct track *track);
bool track_equals(const struct track *track, const struct track *other);
#endif

#include "media/track.h"

#include <string.h>

void track_erase(struct track *track)
{
    memset(track, 0, sizeof *track);
    track->length = TRACK_NOMINAL_CELLS;
}

void track_serialise(struct serialiser *serialiser, struct track *track)
{
    serialise_u32(serialiser, &track->length);
    serialiser_require(serialiser, track->length >= TRACK_MIN_CELLS && track->length <= TRACK_MAX_CELLS);
    if (serialiser->failed)
        track_erase(track);
    serialise_bytes(serialiser, track->cells, track_size(track));
}

bool track_is_blank(const struct track *track)
{
    return track->cells[0] == 0 && memcmp(track->cells, track->cells + 1, track_size(track) - 1) == 0;
}

bool track_equals(const struct track *track, const struct track *other)
{
    return track->length == other->length && memcmp(track->cells, other->cells, track_size(track)) == 0;
}

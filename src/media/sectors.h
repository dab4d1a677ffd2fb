/* The usual track layouts: ten sectors of 256 bytes in single density, or 16 or 18 in double. `count` says which. */
#ifndef PITWALL_MEDIA_SECTORS_H
#define PITWALL_MEDIA_SECTORS_H
#include "media/disc.h"
#include "media/head.h"

enum { MOST_TRACK_BYTES = MOST_TRACK_SECTORS * SECTOR_BYTES };

void sectors_to_track(const uint8_t *sectors, unsigned cylinder, unsigned count, struct track *track);
/* Copies out the sectors that belong to the layout and leaves the rest of the buffer alone. Returns a bit for
 * each. Unless it is NULL, oddities gets a list of all that departs from the layout. */
uint32_t sectors_from_track(const struct track *track, unsigned cylinder, unsigned count, uint8_t *sectors,
                            struct buffer *oddities);
/* The track number in the first good ID, or -1 if there is none. */
int sectors_first_track_number(const struct track *track, bool double_density);
/* A mark, the bytes and their CRC. */
void sectors_write_field(struct head *head, struct track *track, uint8_t mark, const uint8_t *bytes, size_t size);
#endif

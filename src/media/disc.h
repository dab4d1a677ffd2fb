/* Disc images of every format, to and from tracks. */
#ifndef PITWALL_MEDIA_DISC_H
#define PITWALL_MEDIA_DISC_H
#include "media/image.h"
#include "media/track.h"

/* The head of an 80-track drive goes a little further than that. */
enum { DISC_CYLINDERS = 84, DISC_SIDES = 2, DISC_SLOTS = DISC_CYLINDERS * DISC_SIDES };
enum { SECTOR_BYTES = 256, USUAL_CYLINDERS = 80 };

static inline unsigned disc_slot(unsigned cylinder, unsigned side)
{
    return cylinder * DISC_SIDES + side;
}

static inline uint32_t sectors_for(uint32_t length)
{
    return length / SECTOR_BYTES + (length % SECTOR_BYTES != 0);
}

/* The sectors of one side in order, as a filing system sees them. */
struct side {
    struct buffer sectors;
    struct buffer present; /* a byte for each, which is 0 if the image lacks it */
};

void side_clear(struct side *side);
#define AUTO_SIDE(name) SCOPED(side_clear) struct side name = {0}

/* The others take only an image that has passed. */
bool disc_check(const struct image *image, struct pw_error *error);
bool disc_is_write_protected(const struct image *image);
/* 10 in single density, and 16 or 18 in double. */
unsigned disc_track_sectors(const struct image *image);
void disc_decode_track(const struct image *image, unsigned slot, struct track *track);
/* Adds nothing if the image has no such side. */
void disc_append_side(const struct image *image, unsigned number, struct side *side);

/* The image with the tracks that are not NULL replaced. Adds a line to warnings for each that it cannot hold. An FSD
 * image cannot be written, so it becomes HFE. */
struct image disc_with_tracks(const struct image *image, const struct track *const tracks[DISC_SLOTS],
                              struct buffer *warnings);
/* The same for the first cylinders, but as HFE, which holds anything. `tracks` may be NULL. */
struct image disc_as_hfe(const struct image *image, const struct track *const tracks[DISC_SLOTS], unsigned cylinders);
#endif

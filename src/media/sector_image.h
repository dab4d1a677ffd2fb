/* .ssd, .dsd, .adf and their like: nothing but the sectors, track after track, for as far as the file goes. */
#ifndef PITWALL_MEDIA_SECTOR_IMAGE_H
#define PITWALL_MEDIA_SECTOR_IMAGE_H
#include "media/disc.h"

/* These do for their formats what disc.h says. `file` starts empty. */
bool sector_image_check(const struct image *image, struct pw_error *error);
void sector_image_decode_track(const struct image *image, unsigned slot, struct track *track);
void sector_image_append_side(const struct image *image, unsigned number, struct side *side);
void sector_image_with_tracks(const struct image *image, const struct track *const tracks[DISC_SLOTS],
                              struct buffer *file, struct buffer *warnings);

/* The image with the start of a side replaced, grown as need be. The side must exist. */
struct image sector_image_with_side(const struct image *image, unsigned side, struct bytes sectors);
/* How many cylinders the file reaches. */
unsigned sector_image_cylinders(const struct image *image);
#endif

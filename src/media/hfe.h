/* HxC's HFE, versions 1 and 3: every cell of every track, so it can hold a copy-protected disc. */
#ifndef PITWALL_MEDIA_HFE_H
#define PITWALL_MEDIA_HFE_H
#include "media/disc.h"

bool hfe_has_signature(struct bytes image);

/* These do for HFE what disc.h says. `file` starts empty. */
bool hfe_check(struct bytes image, struct pw_error *error);
bool hfe_is_write_protected(struct bytes image);
unsigned hfe_track_sectors(struct bytes image);
void hfe_decode_track(struct bytes image, unsigned slot, struct track *track);
void hfe_with_tracks(struct bytes image, const struct track *const tracks[DISC_SLOTS], struct buffer *file,
                     struct buffer *warnings);

/* The image of a disc with no tracks, to add some to. */
void hfe_new(bool double_density, bool write_protected, struct buffer *file);
#endif

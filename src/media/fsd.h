/* FSD: what an 8271 found on one side of a disc, sector by sector, with each one's ID and error. */
#ifndef PITWALL_MEDIA_FSD_H
#define PITWALL_MEDIA_FSD_H
#include "media/disc.h"

/* Its signature could be a disc's title, so this looks at the first track as well. */
bool fsd_is_recognised(struct bytes start);

/* These do for FSD what disc.h says. */
bool fsd_check(struct bytes image, struct pw_error *error);
void fsd_decode_track(struct bytes image, unsigned slot, struct track *track);
#endif

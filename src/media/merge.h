/* Comparing and joining versions of one disc. pitwall/discs.h says what each call means. */
#ifndef PITWALL_MEDIA_MERGE_H
#define PITWALL_MEDIA_MERGE_H
#include "media/image.h"

bool disc_holds(const struct image *image, const struct image *changed, const struct image *base);
bool disc_merge(const struct image *base, const struct image *ours, const struct image *theirs, struct image *merged);
#endif

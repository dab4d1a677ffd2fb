/* MMB, the collection that MMFS keeps on a memory card: an index of 511 discs, and then 200K for each. */
#ifndef PITWALL_MEDIA_MMB_H
#define PITWALL_MEDIA_MMB_H
#include "media/collection.h"

/* It has no signature, so its name must say what it is. */
bool mmb_is_named(const char *name);
/* The discs that are formatted, and that the file reaches. */
bool mmb_list(struct bytes bytes, struct member **members, struct pw_error *error);
/* Narrows the file to the disc of that number or title, or with NULL to its only disc. */
bool mmb_pick(struct unpacked *file, const char *member, struct pw_error *error);
#endif

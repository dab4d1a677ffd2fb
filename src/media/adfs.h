/* Acorn's Advanced Disc Filing System as the 8-bit machines have it: the old map, and directories of 47 entries. */
#ifndef PITWALL_MEDIA_ADFS_H
#define PITWALL_MEDIA_ADFS_H
#include "media/catalogue.h"

/* The size of the disc that starts with these bytes, by its map, or 0 if it is not ADFS. */
size_t adfs_sector_count(struct bytes bytes);
/* Every file and directory, each directory being followed by what is in it. */
struct catalogue *adfs_read(const struct image *image, struct pw_error *error);
#endif

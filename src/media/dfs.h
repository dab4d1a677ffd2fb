/* Acorn's Disc Filing System: a catalogue of up to 31 files in the first two sectors of each side. Watford's,
 * Solidisk's and Opus's forms of it, with more files or double density, can be read but not changed. */
#ifndef PITWALL_MEDIA_DFS_H
#define PITWALL_MEDIA_DFS_H
#include "media/catalogue.h"

/* The files of side 0 or 1 of a disc image of any format, with their bytes. */
struct catalogue *dfs_read(const struct image *image, unsigned side, struct pw_error *error);
/* The size of the side that starts with these bytes, by its catalogue, or 0 if they do not look like one. */
unsigned dfs_side_sectors(struct bytes bytes);

/* Appends a whole .ssd or .dsd image with no files. */
bool dfs_new(enum image_format format, const char *title, unsigned tracks, unsigned boot_option, struct buffer *file,
             struct pw_error *error);
/* Changes a .ssd or .dsd image that owns its bytes. The file takes the place of any unlocked one of its name. */
bool dfs_put(struct image *image, unsigned side, const struct disc_file *file, struct pw_error *error);
bool dfs_remove(struct image *image, unsigned side, const char *name, struct pw_error *error);
#endif

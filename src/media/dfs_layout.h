/* A DFS image does not say how many sectors its tracks have, or in what order its sides come. Its catalogues show it.
 */
#ifndef PITWALL_MEDIA_DFS_LAYOUT_H
#define PITWALL_MEDIA_DFS_LAYOUT_H
#include "media/image.h"

/* 10, 16 or 18 if a side of that many sectors is 40 or 80 such tracks, or else 0. */
unsigned dfs_usual_track_sectors(unsigned side_sectors);
/* `named` is the format of the file's extension, or IMAGE_FORMATS. */
bool dfs_layout(enum image_format named, struct bytes bytes, enum image_format *format, struct pw_error *error);
/* For a format that only a file's name suggested. Where the second catalogue is counts for more. */
bool dfs_correct_order(struct bytes bytes, enum image_format *format, struct pw_error *error);
#endif

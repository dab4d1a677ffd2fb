/* A disc in another format. */
#ifndef PITWALL_MEDIA_CONVERT_H
#define PITWALL_MEDIA_CONVERT_H
#include "media/disc.h"

enum { BOTH_SIDES = -1 };

/* `target` stands for its extension. One side, if it is given, becomes the first. Refuses to lose anything else. */
bool disc_convert(const struct image *image, enum image_format target, int side, struct image *converted,
                  struct pw_error *error);
#endif

/* Telling whether a file is an image, and of what format. Letter case, and a last .gz, do not matter in a name. */
#ifndef PITWALL_MEDIA_IMAGE_TYPE_H
#define PITWALL_MEDIA_IMAGE_TYPE_H
#include "media/image.h"

/* As an image, a zip or an MMB. */
bool image_is_named(const char *name);
/* Whether a file that starts so is beyond doubt an image, gzipped or not. It looks at no more than 64K. */
bool image_is_recognised(struct bytes start);
/* Whether unpacked bytes have a signature, or what may be a catalogue. */
bool image_is_plausible(struct bytes bytes);

/* For unpacked bytes. A signature decides, then the name, then a catalogue. Fails for what is plainly no image, saying
 * what it is, and for sectors whose layout cannot be told. */
bool image_type(const char *name, struct bytes bytes, enum image_format *format, struct pw_error *error);
/* The same, given the format of its extension. */
bool image_type_given(enum image_format named, struct bytes bytes, enum image_format *format, struct pw_error *error);

/* IMAGE_FORMATS if it has no image's extension. */
enum image_format image_format_of_name(const char *name);
bool image_name_has_extension(const char *name, const char *extension);
/* Release it with free. */
char *image_name_without_gz(const char *name);
#endif

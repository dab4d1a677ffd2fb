/* A disc or tape image as people have it: perhaps in a zip or an MMB, or gzipped, and named in any way. */
#ifndef PITWALL_MEDIA_IMAGE_H
#define PITWALL_MEDIA_IMAGE_H
#include "base/buffer.h"
#include "base/error.h"
#include "media/format.h"

/* Packed or unpacked. */
#define IMAGE_SIZE_LIMIT MEGABYTES(64)
#define MMB_SIZE_LIMIT MEGABYTES(512)

enum image_kind { IMAGE_DISC, IMAGE_TAPE };

struct image {
    enum image_kind kind;
    enum image_format format;
    char *name;         /* of the file or the member, without folders or .gz, and safe to print */
    struct bytes bytes; /* unpacked */
    bool packed;        /* it came of a zip, MMB, gzip file or BASIC program, so it cannot be written back */
};

/* Either may be NULL, and so may a pointer to the whole. */
struct image_options {
    const char *format; /* "ssd", "dsd" and so on, whatever the name says */
    const char *member; /* which image of a zip or MMB */
};

/* The most that a file of this name may have. */
size_t image_size_limit(const char *name);
/* Copies what it needs. A disc is checked here; a tape is only typed. Messages start with the name. */
bool image_from_bytes(const char *name, struct bytes bytes, const struct image_options *options, struct image *image,
                      struct pw_error *error);
/* Takes over the bytes. The name's extension becomes the format's. */
struct image image_made(const char *name, enum image_format format, struct buffer *bytes);
struct image image_copy(const struct image *image);
/* Also accepts an image that is all zeros. */
void image_clear(struct image *image);
/* Declares an image that is cleared at the end of its block. */
#define AUTO_IMAGE(name) SCOPED(image_clear) struct image name = {0}

/* Such a disc needs a 1770. */
bool image_is_double_density(const struct image *image);
#endif

/* A disc or tape image as people have it: perhaps in a zip or gzipped, and named in any way. */
#ifndef PITWALL_MEDIA_IMAGE_H
#define PITWALL_MEDIA_IMAGE_H
#include "host/file.h"

/* Packed or unpacked. */
#define IMAGE_SIZE_LIMIT MEGABYTES(64)

enum image_kind { IMAGE_DISC, IMAGE_TAPE };

/* State files hold these numbers. */
enum image_format { IMAGE_SSD, IMAGE_DSD, IMAGE_ADF, IMAGE_ADL, IMAGE_HFE, IMAGE_UEF, IMAGE_CSW, IMAGE_FORMATS };

struct image {
    enum image_kind kind;
    enum image_format format;
    char *name;    /* of the file or the zip member, without folders or .gz, and safe to print */
    GBytes *bytes; /* unpacked */
    bool packed;   /* it came out of a zip or gzip file, so it cannot be written back */
};

/* Either may be NULL, and so may a pointer to the whole. */
struct image_options {
    const char *format; /* "ssd", "dsd" and so on, whatever the name says */
    const char *member; /* which file of a zip */
};

/* A disc is checked here; a tape is only typed. Messages start with the path or name. */
bool image_read(const char *path, const struct image_options *options, struct image *image, struct pw_error *error);
bool image_from_bytes(const char *name, GBytes *bytes, const struct image_options *options, struct image *image,
                      struct pw_error *error);
/* Also accepts an image that is all zeros. */
void image_clear(struct image *image);
/* Declares an image that is cleared at the end of its block. */
#define AUTO_IMAGE(name) __attribute__((cleanup(image_clear))) struct image name = {0}

/* The usual extension, without a dot. */
const char *image_format_name(enum image_format format);
/* Such a disc needs a 1770. */
bool image_is_double_density(const struct image *image);
#endif

/* The files that images come in: zips and MMBs, which hold several, and gzip files. */
#ifndef PITWALL_MEDIA_COLLECTION_H
#define PITWALL_MEDIA_COLLECTION_H
#include "base/buffer.h"
#include "base/error.h"

struct unpacked {
    char *name;         /* without folders or .gz, and safe to print */
    struct bytes bytes; /* within `storage`, or within what was given */
    struct buffer storage;
    bool was_packed;
};

/* Gives the one image in a file, or the member asked for. The result starts as zeros, and is to be cleared. */
bool collection_unpack(const char *name, struct bytes bytes, const char *member, struct unpacked *file,
                       struct pw_error *error);
void unpacked_clear(struct unpacked *file);

struct member {
    char *name;  /* what picks it: a path in a zip, or a number in an MMB */
    char *title; /* what an MMB calls it, or NULL */
};

/* Fills a growing array with the images in a zip or MMB, and leaves it empty for any other file. */
bool collection_list(const char *name, struct bytes bytes, struct member **members, struct pw_error *error);
void members_free(struct member **members);
/* The first few, for a message. Release it with free. */
char *members_summary(const struct member *members);

bool is_gzip(struct bytes bytes);
bool is_zip(struct bytes bytes);
#endif

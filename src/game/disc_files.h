/* The files of a disc as a profile knows them: by the SHA-256 of their bytes. */
#ifndef PITWALL_GAME_DISC_FILES_H
#define PITWALL_GAME_DISC_FILES_H
#include "base/buffer.h"
#include "base/error.h"

#define DISC_FILES_IMAGE_LIMIT MEGABYTES(4)

struct image;

struct hashed_file {
    char *name; /* as a star command takes it */
    char *hash;
};

/* An array of those on the first side whose names can be typed. */
struct hashed_file *disc_files_hash(const struct image *disc);
void disc_files_free(struct hashed_file *files);
/* Takes the bytes of an image. Release the result with free. */
char *disc_files_hash_longest(const char *image_name, struct bytes image, struct pw_error *error);
#endif

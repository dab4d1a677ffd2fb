/* Putting discs and tapes in, and starting them. */
#ifndef PITWALL_EMULATOR_MEDIA_H
#define PITWALL_EMULATOR_MEDIA_H
#include "emulator/emulator.h"
#include "media/image.h"

/* An image as the installed API has it. */
struct pw_image {
    struct image image;
    char *path; /* NULL if it came from no file */
};

bool emulator_read_image(const char *path, const struct image_options *options, struct image *image,
                         struct pw_error *error);

/* A tape goes in the deck, whatever the drive. `path` is where the image came from. */
bool emulator_insert(struct emulator *emulator, unsigned drive, const char *path, const struct image *image,
                     struct pw_error *error);
/* A NULL path ejects. */
bool emulator_insert_file(struct emulator *emulator, unsigned drive, const char *path, struct pw_error *error);
/* With its symbols. */
bool emulator_insert_bundled_game(struct emulator *emulator, struct pw_error *error);
/* After a restore: loads those symbols if that is the disc in drive 0. */
void emulator_recognise_bundled_game(struct emulator *emulator);
/* As pw_boot. */
void emulator_boot(struct emulator *emulator);
#endif

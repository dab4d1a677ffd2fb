/* Putting discs and tapes in, and starting them. */
#ifndef PITWALL_EMULATOR_MEDIA_H
#define PITWALL_EMULATOR_MEDIA_H
#include "emulator/emulator.h"
#include "media/image.h"

/* An image as the installed API has it. */
struct pw_image {
    struct image image;
    char *path;            /* NULL if it came from no file */
    char *format, *member; /* as it was asked for; either may be NULL */
};

void emulator_free_image(struct pw_image *image);
bool emulator_read_image(const char *path, const struct image_options *options, struct image *image,
                         struct pw_error *error);

/* A tape goes in the deck, whatever the drive. */
bool emulator_insert(struct emulator *emulator, unsigned drive, const struct pw_image *image, struct pw_error *error);
/* By its number in the box. */
bool emulator_insert_disc(struct emulator *emulator, unsigned drive, unsigned number, struct pw_error *error);
/* A NULL path ejects. `member` may be NULL. */
bool emulator_insert_file(struct emulator *emulator, unsigned drive, const char *path, const char *member,
                          struct pw_error *error);
/* With its symbols. */
bool emulator_insert_bundled_game(struct emulator *emulator, struct pw_error *error);
/* Reads again what was put in from files, and boots. */
bool emulator_reload_media(struct emulator *emulator, struct pw_error *error);
/* As pw_boot. */
void emulator_boot(struct emulator *emulator);
#endif

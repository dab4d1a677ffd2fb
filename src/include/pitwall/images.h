/* Discs and tapes. */
#ifndef PITWALL_IMAGES_H
#define PITWALL_IMAGES_H
#include <pitwall/types.h>

PW_BEGIN_DECLARATIONS

/* Puts a disc image in drive 0 or 1, or a tape image in the deck. The file is never written. NULL ejects a disc. */
bool pw_insert(struct pw_machine *machine, unsigned drive, const char *path, struct pw_error *error);
/* Puts Slipstream, the bundled game, in drive 0 and loads its symbols. */
bool pw_insert_bundled_game(struct pw_machine *machine, struct pw_error *error);
/* Starts what was last put in drive 0 or the deck: by Shift+Break, or by typing the commands that it needs. */
void pw_boot(struct pw_machine *machine);

/* An image can be read before there is a machine, since it may decide the model. */
struct pw_image;

/* `format`, such as "ssd", and `member`, which is a file in a zip, may be NULL. */
struct pw_image *pw_image_read(const char *path, const char *format, const char *member, struct pw_error *error);
void pw_image_free(struct pw_image *image);
bool pw_image_is_tape(const struct pw_image *image);
/* Such a disc needs a 1770. */
bool pw_image_is_double_density(const struct pw_image *image);
/* As pw_insert. The machine takes a copy. */
bool pw_insert_image(struct pw_machine *machine, unsigned drive, const struct pw_image *image, struct pw_error *error);

/* Before any disc goes in: whether pw_save_discs writes a changed disc back to its file, or keeps a copy. */
void pw_keep_discs(struct pw_machine *machine, bool write_back, bool keep_copies);
/* Unless `finally`, it passes over a disc whose drive is busy. */
bool pw_save_discs(struct pw_machine *machine, bool finally, struct pw_error *error);

PW_END_DECLARATIONS
#endif

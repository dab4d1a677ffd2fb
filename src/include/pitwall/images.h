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

/* `format`, such as "ssd", and `member`, which is a file in a zip or the number or title of a disc in an MMB, may be
 * NULL. */
struct pw_image *pw_image_read(const char *path, const char *format, const char *member, struct pw_error *error);
/* The same for the bytes of a file of that name. */
struct pw_image *pw_image_new(const char *name, const uint8_t *bytes, size_t size, const char *format,
                              const char *member, struct pw_error *error);
void pw_image_free(struct pw_image *image);
/* Of the file or the member, without folders or .gz, and safe to print. */
const char *pw_image_name(const struct pw_image *image);
/* As `format` takes it. */
const char *pw_image_format(const struct pw_image *image);
/* Unpacked, and fit to save under its name. They last until the image is changed or freed. */
const uint8_t *pw_image_bytes(const struct pw_image *image, size_t *size);
/* Whether it came out of a zip, gzip or MMB file, or was made for a BASIC program. */
bool pw_image_is_packed(const struct pw_image *image);
bool pw_image_is_tape(const struct pw_image *image);
/* Such a disc needs a 1770. */
bool pw_image_is_double_density(const struct pw_image *image);
/* As pw_insert. The machine takes a copy. */
bool pw_insert_image(struct pw_machine *machine, unsigned drive, const struct pw_image *image, struct pw_error *error);

/* Whether the extension is that of a disc, a tape, a zip, an MMB or a BASIC listing. */
bool pw_is_named_as_image(const char *name);
/* `member` is as pw_image_read takes it. `title` is NULL except in an MMB. Both are safe to print. */
typedef void pw_member_function(void *context, const char *member, const char *title);
/* Gives each image in a zip or MMB, and none for any other file. With `bytes` NULL it reads the file of that name. */
bool pw_list_members(const char *name, const uint8_t *bytes, size_t size, pw_member_function *take, void *context,
                     struct pw_error *error);

PW_END_DECLARATIONS
#endif

/* The discs in the user's data folder. Each is an ordinary image.
 *
 *     discs/KEY/NAME.ssd   what windows have made of the image whose contents give KEY
 *     discs/NAME-1.ssd     a disc that was set aside, since it would otherwise have been lost. Nothing changes these
 *
 * Free each string with g_free. */
#ifndef PITWALL_STORE_KEPT_DISCS_H
#define PITWALL_STORE_KEPT_DISCS_H
#include "base/buffer.h"

#include <glib.h>
#include <pitwall/images.h>

typedef struct pw_image Image;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, pw_image_free)

struct bytes image_bytes(const struct pw_image *image);
/* Replaces the file atomically, even if it is an image. */
bool image_write(const char *path, const struct pw_image *image, struct pw_error *error);

char *kept_root(void);
/* KEY's, which need not exist. */
char *kept_folder(const struct pw_image *original);
bool kept_make_folder(const char *folder, struct pw_error *error);
/* A path in the folder for the image's name, without an extension. */
char *kept_stem(const char *folder, const char *name);
/* The paths of a folder's images, newest first. */
GPtrArray *kept_list(const char *folder);
void kept_sort(GPtrArray *paths);
/* The path of the image that has that stem, or NULL. */
char *kept_find(const char *stem);
/* A kept disc has its original's layout, or is HFE. */
struct pw_image *kept_parse(const char *path, struct bytes bytes, const struct pw_image *original,
                            struct pw_error *error);
struct pw_image *kept_read(const char *path, const struct pw_image *original, struct pw_error *error);

/* Under the first number that is free. `other` is a name or path with the extension. Returns the path. */
char *kept_set_aside(const char *name, const char *other, struct bytes bytes, struct pw_error *error);
#endif

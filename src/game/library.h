/* The profile files that there are, built in and the user's, and which of them fits a disc. */
#ifndef PITWALL_GAME_LIBRARY_H
#define PITWALL_GAME_LIBRARY_H
#include "base/ini_file.h"
#include "media/image.h"

#include <glib.h>

enum { PROFILE_VERSION = 1, PROFILE_SIZE_LIMIT = 64 << 10, PROFILE_COUNT_LIMIT = 500, PROFILE_CHAIN_LIMIT = 8 };

struct profile_file {
    char *name; /* without folders or .ini */
    char *path, *text;
    char *parent; /* or NULL */
    bool is_users;
    GPtrArray *wanted; /* the lines of [files] and [tracks] */
};

/* A file of the disc that a profile has a label for. */
struct found_file {
    char *label, *name;
};

struct match {
    const struct profile_file *chain[PROFILE_CHAIN_LIMIT]; /* the profile, its parent, and so on */
    unsigned length;
    GPtrArray *files, *tracks; /* of struct found_file */
};

struct library;

/* `built_in` gives the GBytes of each built-in file by its name, and the library keeps a reference to it. Here and
 * below, a line is added to `problems` for each thing that is wrong and is passed over. */
struct library *library_new(GHashTable *built_in, const char *user_folder, GString *problems);
void library_free(struct library *library);

/* NULL if no profile fits. */
struct match *library_match(const struct library *library, const struct image *disc);
void match_free(struct match *match);
/* The name on the disc of the file with that label, in any case, or NULL. */
const char *match_file_name(const GPtrArray *found, const char *label);

/* Gives each setting of the file to `take`. */
void library_parse(const struct profile_file *file, ini_file_function *take, void *context, GString *problems);
/* A file that a profile names: one beside it, or else one that is built in. */
GBytes *library_resource(const struct library *library, const struct profile_file *file, const char *name, size_t limit,
                         struct pw_error *error);

/* Sections and settings may be written in any case. */
static inline bool is_word(const char *text, const char *word)
{
    return g_ascii_strcasecmp(text, word) == 0;
}
#endif

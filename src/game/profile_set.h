/* The profile files that there are, built in and the user's, and the files that they refer to. */
#ifndef PITWALL_GAME_PROFILE_SET_H
#define PITWALL_GAME_PROFILE_SET_H
#include "base/ini_file.h"

enum { PROFILE_VERSION = 1, PROFILE_SIZE_LIMIT = 64 << 10, PROFILE_COUNT_LIMIT = 500, PROFILE_CHAIN_LIMIT = 8 };
/* Built-in ancestors count as one, so that splitting one of ours never breaks a chain of the user's. */
enum { PROFILE_BUILT_IN_DEPTH = 4 };

struct host_files;

/* A file that is already in memory. */
struct held_file {
    const char *name;
    struct bytes bytes;
    bool is_users;
};

/* A line of [files] or [tracks]. */
struct wanted_file {
    char *label, *hash;
    bool is_track;
};

/* Only what recognition needs has been read. The rest is read if it fits a disc. */
struct profile_file {
    char *name; /* without folders or .ini */
    char *path, *text;
    char *parent; /* or NULL */
    bool is_users;
    struct wanted_file *wanted; /* an array */
};

struct profile_set {
    const struct held_file *held; /* an array, which must outlive the set */
    struct host_files *protection;
    struct profile_file *files; /* an array: the user's come first */
};

/* A profile, its parent, and so on. */
struct profile_chain {
    const struct profile_file *links[PROFILE_CHAIN_LIMIT + PROFILE_BUILT_IN_DEPTH];
    unsigned length;
};

/* The folder and `protection` may be NULL. Here and below, a line is added to `problems` for each thing that is wrong
 * and is passed over. */
struct profile_set *profile_set_new(const struct held_file *held, const char *users_folder,
                                    struct host_files *protection, struct buffer *problems);
void profile_set_free(struct profile_set *set);

/* By its name. */
bool profile_set_is_profile(const char *file_name);
/* Of a broken chain, what there is. It is empty if the user has a file that stands in for this one. */
struct profile_chain profile_set_chain(const struct profile_set *set, const struct profile_file *file);
/* A file that a profile names: the user's, beside it, or else one that is built in. */
bool profile_set_resource(const struct profile_set *set, const struct profile_file *file, const char *name,
                          size_t limit, struct buffer *contents, struct pw_error *error);
/* Gives each setting of the file to `take`. */
void profile_file_parse(const struct profile_file *file, ini_file_function *take, void *context,
                        struct buffer *problems);
#endif

/* Which profile fits a disc, and what the disc calls the files that it names. */
#ifndef PITWALL_GAME_MATCH_H
#define PITWALL_GAME_MATCH_H
#include "game/profile_set.h"

struct image;

/* A file of the disc that a profile has a label for. */
struct found_file {
    char *label, *name;
    bool is_typed; /* It is no file, but a track that is chosen by typing `name` once the game has loaded. */
};

struct match {
    struct profile_chain chain;        /* empty if no profile fits */
    struct found_file *files, *tracks; /* arrays */
};

struct match match_disc(const struct profile_set *set, const struct image *disc);
void match_clear(struct match *match);
/* The name on the disc of the file with that label, in any case, or NULL. */
const char *match_file_name(const struct found_file *found, const char *label);
#endif

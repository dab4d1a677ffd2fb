#include "game/match.h"

#include "base/ascii.h"
#include "base/containers.h"
#include "base/text.h"
#include "game/disc_files.h"

#include <string.h>

static void free_found(struct found_file *found)
{
    for (size_t i = 0; i < arrlenu(found); i++) {
        free(found[i].label);
        free(found[i].name);
    }
    arrfree(found);
}

void match_clear(struct match *match)
{
    free_found(match->files);
    free_found(match->tracks);
    *match = (struct match){0};
}

const char *match_file_name(const struct found_file *found, const char *label)
{
    for (size_t i = 0; i < arrlenu(found); i++)
        if (ascii_equal(found[i].label, label))
            return found[i].name;
    return NULL;
}

/* A label that is given twice takes either hash. */
static void look_for(struct found_file **found, const struct wanted_file *wanted, const struct hashed_file *on_disc)
{
    for (size_t i = arrlenu(on_disc); i-- > 0;) {
        if (strcmp(on_disc[i].hash, wanted->hash) == 0 && !match_file_name(*found, wanted->label)) {
            struct found_file file = {text_copy(wanted->label), text_copy(on_disc[i].name), false};
            arrput(*found, file);
        }
    }
}

static void find_files(struct match *match, const struct hashed_file *on_disc)
{
    for (unsigned link = match->chain.length; link-- > 0;) {
        const struct wanted_file *wanted = match->chain.links[link]->wanted;
        for (size_t i = 0; i < arrlenu(wanted); i++)
            look_for(wanted[i].is_track ? &match->tracks : &match->files, &wanted[i], on_disc);
    }
}

/* Whether every label of [files] has a file on the disc. */
static bool fits(const struct match *match)
{
    for (unsigned link = 0; link < match->chain.length; link++) {
        const struct wanted_file *wanted = match->chain.links[link]->wanted;
        for (size_t i = 0; i < arrlenu(wanted); i++)
            if (!wanted[i].is_track && !match_file_name(match->files, wanted[i].label))
                return false;
    }
    return arrlenu(match->files) > 0;
}

static bool is_partly_users(const struct match *match)
{
    for (unsigned link = 0; link < match->chain.length; link++)
        if (match->chain.links[link]->is_users)
            return true;
    return false;
}

static bool is_better(const struct match *match, const struct match *other)
{
    if (is_partly_users(match) != is_partly_users(other))
        return is_partly_users(match);
    size_t files = arrlenu(match->files), others = arrlenu(other->files);
    return files != others ? files > others : match->chain.length > other->chain.length;
}

struct match match_disc(const struct profile_set *set, const struct image *disc)
{
    struct hashed_file *on_disc = disc_files_hash(disc);
    struct match best = {0};
    for (size_t i = 0; i < arrlenu(set->files); i++) {
        struct match match = {.chain = profile_set_chain(set, &set->files[i])};
        find_files(&match, on_disc);
        bool wins = fits(&match) && is_better(&match, &best);
        match_clear(wins ? &best : &match);
        if (wins)
            best = match;
    }
    disc_files_free(on_disc);
    return best;
}

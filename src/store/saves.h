/* A game's saved states: nine slots, and those made automatically. Each has a picture and notes beside it. */
#ifndef PITWALL_STORE_SAVES_H
#define PITWALL_STORE_SAVES_H
#include "store/games.h"

enum { SAVES_SLOTS = 9, SAVES_AUTOMATIC_KEPT = 3, SAVES_AUTOMATIC_MEGABYTES = 100 };

/* Its strings last for ever. */
struct save {
    const char *state;   /* its path, or NULL if there is no such save */
    const char *picture; /* likewise, though the file may be missing */
    const char *track;   /* or NULL */
    int64_t saved_at;    /* in seconds since 1970 */
};

struct save_contents {
    struct bytes state, png;
    const char *track;
    bool was_played; /* and not merely left running */
};

struct save saves_slot(const char *game_id, int slot);
/* Release 0.1.0 kept slots by the name of the image's file, so this may be another disc's. */
struct save saves_slot_by_name(const char *image_name, int slot);
/* What was in the slot is kept for saves_undo. */
bool saves_write_slot(const char *game_id, int slot, struct save_contents contents, struct pw_error *error);
bool saves_can_undo(const char *game_id, int slot);
/* Swaps the slot with what it held before. */
bool saves_undo(const char *game_id, int slot, struct pw_error *error);

/* Each sitting has one automatic save, so that two windows never write over each other's. This names a new one. */
const char *saves_new_sitting(void);
bool saves_write_automatic(const char *game_id, const char *sitting, struct save_contents contents,
                           struct pw_error *error);
/* The latest first. Returns how many. */
size_t saves_automatic(const char *game_id, struct save *saves, size_t most);
/* The latest that is not damaged. False if there is none. */
bool saves_to_resume(const char *game_id, struct save *save);
/* Where the last window left the game of that image, or with NULL whichever game it had. False if there is nowhere;
 * if even the game is unknown, its id is NULL. */
bool saves_last(const char *image, const char *format, const char *member, struct kept_game *game, struct save *save);
/* Which game a state is one of the saves of. False if it is none of them. */
bool saves_recognise(const char *path, struct kept_game *game, struct save *save);
/* Deletes the oldest automatic saves, down to the number for each game and the size for all. Damaged ones are kept. */
void saves_prune(void);
#endif

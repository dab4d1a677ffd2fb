/* The games that have been played in a window. Each has a folder, named for the contents of its disc or tape. */
#ifndef PITWALL_STORE_GAMES_H
#define PITWALL_STORE_GAMES_H
#include "store/own_files.h"

#include <pitwall.h>

/* The bundled game keeps its saves from one release to the next, though its disc changes. */
#define GAME_BUNDLED_ID "slipstream"
#define GAME_BUNDLED_TITLE "Slipstream"
#define GAME_NO_DISC_ID "no-disc"

/* Its strings last for ever. All but the first two may be NULL. */
struct kept_game {
    const char *id, *title;
    const char *image, *member;           /* where it was last found */
    const char *model, *firmware, *track; /* as the player chose them */
    int64_t played_at;                    /* in seconds since 1970, or 0 for never */
    uint64_t written; /* the pw_image_id of its disc as it has been written to, or 0 if that is nothing new */
};

/* Takes what pw_image_id or pw_game_id gives. An image that a game's writes went back to is still that game. */
const char *games_id(uint64_t contents);
/* Free it with g_free. */
char *games_folder(const char *id);

/* Of a game that has never been played, there is only the id and an empty title. */
struct kept_game games_find(const char *id);
/* Its image, if that is still where it was, and the same. Free it with pw_image_free. */
struct pw_image *games_read_image(const struct kept_game *game);
/* Notes that it is being played now. */
bool games_keep(const struct kept_game *game, struct pw_error *error);
/* Those most lately played, the latest first. Returns how many. */
size_t games_recent(struct kept_game *games, size_t most);
#endif

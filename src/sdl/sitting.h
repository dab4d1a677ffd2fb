/* One stretch of play on one machine: which game it is, its saves, and the way on to the next. */
#ifndef PITWALL_SDL_SITTING_H
#define PITWALL_SDL_SITTING_H
#include "sdl/job.h"
#include "sdl/window.h"
#include "store/games.h"
#include "store/saves.h"

struct sitting {
    struct kept_game game;
    const char *name;      /* of its automatic save */
    const char *file_name; /* of its image, as it is shown */
    const char *track;     /* the last that it is known to have been on */
    unsigned ejected[2];   /* one more than the number of the disc last taken out of each drive, or 0 */
    unsigned fields_unsaved;
    bool is_replay, has_run, was_offered_roms, warned_of_saving;
    struct job saving;

    /* What the undo key does next: swaps back this slot, or else goes to `before_load`. */
    int overwritten_slot;
    GBytes *before_load;
    const char *track_before_load;
};

/* What has been asked of the caller's loop. Its strings last for ever. */
struct opening {
    struct window_game launch;
    struct kept_game game; /* it has no id if that is still to be found out */
    const char *track;     /* of the state that is being restored */
    GBytes *state;         /* to be restored on the new machine, or NULL */
};

/* sitting.c */
/* For window->machine, which was launched as window->opening says. */
void sitting_begin(struct window *window);
/* Saves the machine, and waits until that is done. */
void sitting_end(struct window *window);
/* Likewise, if it has run since it was last saved. */
void sitting_save_now(struct window *window);
/* After each field. */
void sitting_field(struct window *window);
/* The track that is being driven, or NULL. */
const char *sitting_track(struct window *window);
/* The part of the picture in which the game draws, as three bytes a dot. Free it with g_free. */
uint8_t *sitting_snap(struct window *window, unsigned *width, unsigned *height);

/* opening.c */
/* From the beginning. */
struct opening opening_for(const struct kept_game *game);
/* Each of these three closes the menu once the new machine is running. */
void opening_start(struct window *window, const struct kept_game *game, bool fresh);
void opening_resume(struct window *window, const struct kept_game *game, struct save save);
void opening_ask(struct window *window, struct opening opening);
/* What the window does first, given how it was started. */
void opening_greet(struct window *window);

/* slots.c */
struct slot {
    struct save save;
    bool is_of_another_disc; /* that had the same name */
};

struct slot slots_look(struct window *window, int number);
bool slots_save(struct window *window, int number);
bool slots_load(struct window *window, struct save save);
void slots_quick_load(struct window *window);
bool slots_undo_load(struct window *window);
bool slots_undo_overwrite(struct window *window, int number);
/* Whichever came last. */
void slots_undo(struct window *window);
#endif

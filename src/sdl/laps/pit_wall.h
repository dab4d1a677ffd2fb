/* The window's laps: keeping them, and knowing whom the player is racing. */
#ifndef PITWALL_SDL_LAPS_PIT_WALL_H
#define PITWALL_SDL_LAPS_PIT_WALL_H
#include "sdl/job.h"
#include "sdl/laps/lap_view.h"
#include "sdl/laps/track_map.h"
#include "store/lap_keeper.h"
#include "store/lap_records.h"

#define INK_GHOST 0x4db8ffffU
#define INK_RECORD 0xcf7bffffU

struct window;

struct lap_import {
    char *path; /* NULL if there is none under way */
    struct pw_lap *lap;
    const char *rom_folder;
    int thousandths_done, is_cancelled; /* atomic */
    struct job job;
};

struct pit_wall {
    struct lap_keeper *keeper;
    GArray *listed; /* of struct listed_lap; NULL until it is needed */
    bool is_behind; /* a lap is waiting to be written */
    struct lap_import import;
    char *start_state; /* a file to delete once it has been restored, or NULL */

    /* Of the track that was last driven. `here` has only its game, name and length. */
    struct pw_lap_summary here, last;
    struct lap_records records;
    struct track_map map;
    struct pw_lap *rival; /* or NULL */
    bool rival_was_chosen, ghost_has_failed;
    struct lap_view ghost;

    /* How the last lap stood against the rival and the records before it. */
    struct pw_lap_summary last_rival; /* all zeros if there was none */
    Uint32 last_inks[PW_SECTORS];
    bool last_was_record;
};

/* For window->machine, when it is new and before it goes. */
void pit_wall_begin(struct window *window);
void pit_wall_end(struct window *window);
void pit_wall_close(struct window *window);
/* At each turn of the window's, and `has_run` if that was a field. */
void pit_wall_turn(struct window *window, bool has_run);

/* Reads the folder again, and chooses the rival afresh unless the player has. */
const GArray *pit_wall_refresh(struct window *window);
/* NULL goes back to the player's best. */
void pit_wall_choose_rival(struct window *window, const char *path);
bool pit_wall_is_on_track_of(struct window *window, const struct pw_lap_summary *lap);
/* Leaves the game in hand for a copy of another machine. */
void pit_wall_drive_from(struct window *window, struct pw_machine *machine);
void pit_wall_restart_sector(struct window *window, unsigned lines_back);

/* Purple for the best yet, green for one that beats the rival's, and otherwise yellow. */
Uint32 pit_wall_sector_ink(const struct pit_wall *wall, unsigned sector, double seconds, unsigned flaws);

/* importing.c */
/* Verifies the lap on a thread of its own, and then keeps it and shows it. */
void importing_start(struct window *window, const char *path);
void importing_finish(struct window *window, bool cancel);

/* overlays.c */
/* As "+0.25", in red or green. */
void draw_gap(struct canvas *canvas, SDL_FRect box, enum text_size size, enum text_align align, double seconds);
#endif

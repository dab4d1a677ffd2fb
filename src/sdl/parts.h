/* What is behind a window. Only this layer sees it. */
#ifndef PITWALL_SDL_PARTS_H
#define PITWALL_SDL_PARTS_H
#include "sdl/input/devices.h"
#include "sdl/input/keyboard.h"
#include "sdl/laps/pit_wall.h"
#include "sdl/menu.h"
#include "sdl/notices.h"
#include "sdl/output/crop.h"
#include "sdl/output/pacer.h"
#include "sdl/output/screen.h"
#include "sdl/output/sound_buffer.h"
#include "sdl/sitting.h"

struct window {
    struct pw_machine *machine;
    struct sitting sitting;
    struct opening opening;
    struct pit_wall laps;
    struct window_options options;
    struct settings *settings;
    struct keymap keymap;
    struct screen *screen;
    struct sound_buffer *sound;
    SDL_AudioDeviceID sound_card; /* 0 if there is none */
    struct keyboard *keyboard;
    struct devices devices;
    struct menu menu;
    struct notices notices;
    struct pacer pacer;
    struct job filming, getting_roms;
    const char *last_folder; /* that was browsed, or NULL */
    GQueue dropped;          /* paths still to be dealt with */

    enum window_request request;
    bool focused, minimised, paused, muted;
    bool stopped;          /* by the monitor */
    bool waits_for_player; /* after resuming, so that a car at speed has a driver */
    bool remaps_all_games, clicks_remap;
    bool pasting, rewound, warned_of_settings;
    const char *wants_roms; /* a notice that Acorn's ROMs would help, which is still to be acted on */
    bool played;            /* the player has given input, so this is no mere replay */
    unsigned slowness;      /* a field takes this many times as long as it should */
    unsigned rests_due;     /* fiftieths of a second, before the next field of slow motion */
    uint64_t watch_until;   /* up to this cycle the machine runs although a page is open, and is given no input */
    SDL_Scancode fast_forward_key, rewind_key; /* while they are held */
    bool alt_is_spent;                         /* it was pressed for one of those, and is still down */
    uint32_t pressed;                          /* as devices_pressed last gave it */
    uint32_t spent;                            /* those that were down for the menu, and mean nothing until let go */
    uint32_t pressed_in_menu;
    unsigned fields_pressed; /* for a pad's auto-repeat */
    unsigned fields_in_rom;  /* since the CPU was last seen running in RAM */

    /* What is on the screen. It is not drawn again until something changes. */
    bool stale;
    struct crop crop;
    uint64_t shown_cycle;
    SDL_Rect drawn, part; /* of the picture: where the game draws, and what is shown */
    SDL_FRect picture_box;
    unsigned lights;
    const char *status;
    char *hint;
    SDL_Point beam;
    int64_t pointer_moved_us;
    bool has_pointer; /* it cannot leave the window */
};

/* window.c: a field's sound, at the player's volume. */
void window_play_sound(struct window *window, const int16_t *samples, size_t count);

/* events.c: takes all that SDL has queued, and reads the devices. */
void window_take_events(struct window *window);

/* view.c */
/* Takes the machine's latest picture, and draws the window if anything has changed. `status` may be NULL. */
void view_show(struct window *window, const char *status);
/* The picture, with the overlays in strips beside it. */
void view_draw_game(struct window *window, struct canvas *canvas, SDL_FRect room);
/* The picture alone. */
void view_draw_picture(struct window *window, SDL_FRect room);
/* The part of the picture in which the game draws, whatever is shown. */
SDL_Rect view_crop(struct window *window);

/* actions.c */
void window_act(struct window *window, enum action action);
void window_save_settings(struct window *window);
/* Lets go of every key, as when a page opens. */
void window_let_go(struct window *window);
/* After the machine has gone to another moment. */
void window_take_over(struct window *window);
void window_wait_for_player(struct window *window);
bool window_layout_is_symbolic(const struct window *window);
void window_say(struct window *window, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* On the terminal too. */
void window_warn(struct window *window, const char *text);
/* A new file named for the game, in pitwall's part of one of the user's folders, or else of the data folder. */
char *window_new_file(const struct window *window, GUserDirectory users, const char *own, const char *extension);

/* clips.c: what led up to the present, for as long as the settings say. */
void clips_save_recording(struct window *window);
bool clips_can_film(void);
void clips_save_video(struct window *window);
void handover_to_workbench(struct window *window);

/* drops.c */
/* Opens a lap, a state, a recording, a folder or a collection of discs. Returns false for any other file. */
bool drops_open(struct window *window, const char *path);
/* Deals with the next of the dropped files, unless a page is asking about one. */
void drops_take_next(struct window *window);
#endif

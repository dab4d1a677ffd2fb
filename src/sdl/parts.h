/* What is behind a window. Only window.c, events.c and actions.c see it. */
#ifndef PITWALL_SDL_PARTS_H
#define PITWALL_SDL_PARTS_H
#include "sdl/hud.h"
#include "sdl/keyboard.h"
#include "sdl/menu.h"
#include "sdl/pacer.h"
#include "sdl/screen.h"
#include "sdl/sound_buffer.h"
#include "sdl/window.h"

struct window {
    struct pw_machine *machine;
    char *title;
    struct window_game wanted;
    struct settings *settings;
    struct screen *screen;
    struct sound_buffer *sound;
    SDL_AudioDeviceID sound_card; /* 0 if there is none */
    struct keyboard *keyboard;
    struct devices devices;
    struct driving *driving;
    struct menu menu;
    struct notices notices;
    struct pacer pacer;

    enum window_request request;
    bool focused, minimised, paused, muted;
    bool stopped; /* by the monitor */
    bool in_editor;
    bool pasting, rewound;
    bool played;                               /* the player has given input, so this is no mere replay */
    SDL_Scancode fast_forward_key, rewind_key; /* while they are held */
    bool alt_is_spent;                         /* it was pressed for one of those, and is still down */
    uint32_t pressed;                          /* as devices_pressed last gave it */
    uint32_t spent;                            /* those that were down for the menu, and mean nothing until let go */
    unsigned fields_pressed;                   /* for a pad's auto-repeat */
    unsigned fields_in_rom;                    /* since the CPU was last seen running in RAM */
    GQueue dropped;                            /* paths still to be asked about */

    /* What is on the screen. It is not drawn again until something changes. */
    bool stale;
    unsigned lights;
    const char *status;
    char *hint;
    SDL_Point beam;
    int64_t pointer_moved_us;
};

/* events.c: takes all that SDL has queued, and reads the devices. */
void window_take_events(struct window *window);

/* actions.c */
void window_act(struct window *window, enum action action);
void window_open_menu(struct window *window, enum menu_page page);
void window_save_settings(struct window *window);
/* After the machine has gone to another moment. */
void window_take_over(struct window *window);
bool window_layout_is_symbolic(const struct window *window);
void window_say(struct window *window, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* On the terminal too. */
void window_warn(struct window *window, const char *text);
#endif

/* The host's window, and the machine's picture scaled to fit a part of it. */
#ifndef PITWALL_SDL_OUTPUT_SCREEN_H
#define PITWALL_SDL_OUTPUT_SCREEN_H
#include "sdl/settings.h"
#include "sdl/ui/canvas.h"

/* As a fraction of a line's height: a television's dots are square at 14.75 MHz, and the BBC's come at 16. */
#define SCREEN_DOT_WIDTH (14.75F / 16)

struct screen;

struct screen_place {
    SDL_Rect box; /* when it is neither maximised nor full; empty if that is not known */
    bool is_maximised, is_full;
};

/* Fails if there is no display. screen_open does it too. */
bool screen_start_video(struct pw_error *error);
struct screen *screen_open(struct screen_place place, struct pw_error *error);
void screen_close(struct screen *screen);
SDL_Window *screen_window(const struct screen *screen);
/* Call it when the window has moved or changed its size, so that the box is known however it is later left. */
struct screen_place screen_place(struct screen *screen);
void screen_set_title(struct screen *screen, const char *title);
void screen_toggle_full(struct screen *screen);
/* After SDL_RENDER_DEVICE_RESET. */
void screen_forget_textures(struct screen *screen);

/* Fitted to the window as it is now. */
struct canvas *screen_canvas(struct screen *screen);
/* Where a mouse event is, on the canvas. */
SDL_FPoint screen_point(struct screen *screen, int x, int y);

/* Returns whether it differs from the last. */
bool screen_take_picture(struct screen *screen, const uint8_t *picture);
/* Where a part of the picture goes in that much room. */
SDL_FRect screen_fit(struct screen *screen, const struct settings *settings, SDL_Rect part, SDL_FRect room);
void screen_draw(struct screen *screen, const struct settings *settings, SDL_Rect part, SDL_FRect box);
void screen_present(struct screen *screen, const struct settings *settings);
#endif

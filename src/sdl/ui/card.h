/* A saved picture with two lines under it, as games and slots are shown. */
#ifndef PITWALL_SDL_UI_CARD_H
#define PITWALL_SDL_UI_CARD_H
#include "sdl/ui/ui.h"

enum { CARD_CAPTION_HEIGHT = 56 };

/* It is read when it is first drawn. One that is missing or damaged is drawn as blank. */
struct thumbnail {
    const char *path; /* or NULL */
    SDL_Texture *texture;
    float width, height, made_for_scale;
};

void thumbnail_clear(struct thumbnail *thumbnail);
/* `blank` is the word to show if there is no picture. */
void thumbnail_draw(struct canvas *canvas, SDL_FRect box, struct thumbnail *thumbnail, const char *blank);

struct card {
    struct thumbnail *picture;
    const char *blank, *title, *detail;
    bool has_focus;
};

void card_draw(struct canvas *canvas, SDL_FRect cell, struct card card);
/* As "5 minutes ago" or "3 Jan 2026, 14:05", from seconds since 1970. Free it with g_free. */
char *card_time(int64_t then);
#endif

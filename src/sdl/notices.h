/* Lines that are shown for a few seconds. */
#ifndef PITWALL_SDL_NOTICES_H
#define PITWALL_SDL_NOTICES_H
#include "sdl/ui/canvas.h"

enum { MOST_NOTICES = 3 };

struct notices {
    struct notice {
        char text[400];
        int64_t until_us;
    } list[MOST_NOTICES]; /* the newest first */
};

/* A message without its advice on what to type at a command line. Free it with g_free. */
char *notices_for_player(const char *message);
/* It is reworded so. */
void notices_add(struct notices *notices, const char *text, int64_t now_us);
/* Returns whether any has just gone. */
bool notices_expire(struct notices *notices, int64_t now_us);
/* From the bottom of the room up. */
void notices_draw(const struct notices *notices, struct canvas *canvas, SDL_FRect room);
#endif

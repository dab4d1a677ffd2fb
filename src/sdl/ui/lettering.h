/* Lines of text as white textures, in Inter, or for a character that it lacks in any installed font that has it. */
#ifndef PITWALL_SDL_UI_LETTERING_H
#define PITWALL_SDL_UI_LETTERING_H
#include <SDL.h>
#include <stdbool.h>

struct lettering;

struct letter_style {
    int size; /* in pixels, as all here are */
    bool bold;
};

struct lettered_line {
    SDL_Texture *texture; /* NULL if there is nothing to show */
    int width, height, baseline;
};

/* Fonts are opened when they are first needed. */
struct lettering *lettering_new(void);
void lettering_free(struct lettering *lettering);
/* Drops every texture and open font, and makes the next for this renderer. It must be called before any line. */
void lettering_start_afresh(struct lettering *lettering, SDL_Renderer *renderer);

/* Any bytes will do as text. With a `room` other than 0, longer text is cut short. It lasts until the next call. */
struct lettered_line lettering_line(struct lettering *lettering, struct letter_style style, const char *text, int room);
int lettering_width(struct lettering *lettering, struct letter_style style, const char *text);
#endif

/* The part of the picture to show: where the game draws, but slow to change, so that the view never jitters. */
#ifndef PITWALL_SDL_OUTPUT_CROP_H
#define PITWALL_SDL_OUTPUT_CROP_H
#include <SDL.h>

/* All zeros is the start. */
struct crop {
    SDL_Rect shown, latest;
    unsigned fields_alike;   /* for which `latest` has been the same */
    unsigned fields_outside; /* for which something has been drawn outside what is shown */
};

/* Once a field, with the area in which the display is enabled. */
SDL_Rect crop_follow(struct crop *crop, SDL_Rect drawn);
#endif

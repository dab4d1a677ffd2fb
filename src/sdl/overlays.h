/* Instruments that are shown beside the picture, never over it. The picture shrinks if it must to leave them room. */
#ifndef PITWALL_SDL_OVERLAYS_H
#define PITWALL_SDL_OVERLAYS_H
#include "sdl/parts.h"

enum { OVERLAY_WIDTH = 176 };

/* view.c has the list of them. */
struct overlay {
    /* 0 if it is not wanted. The picture moves when that changes, so it should hold for a whole game. */
    float (*height)(struct window *window);
    /* Whether it has anything new to show now that the machine has moved. */
    bool (*is_live)(struct window *window);
    /* Takes the room inside its panel. */
    void (*draw)(struct window *window, struct canvas *canvas, SDL_FRect box);
};

extern const struct overlay lap_times_overlay, map_overlay, ghost_overlay, telemetry_overlay;

/* "R", "N" or a digit. */
const char *telemetry_gear_name(int gear);
#endif

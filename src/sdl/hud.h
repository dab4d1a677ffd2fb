/* What is drawn over the picture during play: notices, lights, the beam and telemetry. */
#ifndef PITWALL_SDL_HUD_H
#define PITWALL_SDL_HUD_H
#include "sdl/canvas.h"
#include <pitwall.h>

enum { MOST_NOTICES = 3 };

struct notices {
    struct notice {
        char text[256];
        int64_t until_us;
    } list[MOST_NOTICES]; /* the newest first */
};

void notices_add(struct notices *notices, const char *text, int64_t now_us);
/* Returns whether any has just gone. */
bool notices_expire(struct notices *notices, int64_t now_us);

/* A hint, or the menu's, is left in view if there is one. */
void hud_notices(struct canvas *canvas, const struct notices *notices, bool above_hint);
/* What the machine is doing, when that is anything but running. */
void hud_status(struct canvas *canvas, const char *status);
/* What the game's profile says that the buttons do just now. */
void hud_hint(struct canvas *canvas, const char *hint);
void hud_lights(struct canvas *canvas, unsigned lights);
/* Takes a place in the picture's dots. */
void hud_beam(struct canvas *canvas, SDL_Point beam);
void hud_telemetry(struct canvas *canvas, const struct pw_telemetry *telemetry);
/* "R", "N" or a digit. */
const char *hud_gear_name(int gear);
#endif

/* How the menu looks. */
#ifndef PITWALL_SDL_MENU_VIEW_H
#define PITWALL_SDL_MENU_VIEW_H
#include "sdl/menu.h"

struct menu_facts {
    struct pw_game game;
    const char *dropped; /* the name of the file that is being asked about */
    const char *health;  /* a line on the sound */
};

void menu_draw(const struct menu *menu, const struct menu_facts *facts, struct canvas *canvas);
#endif

/* A picture of the BBC's keyboard, in which each key is an item. */
#ifndef PITWALL_SDL_PAGES_KEY_CAPS_H
#define PITWALL_SDL_PAGES_KEY_CAPS_H
#include "sdl/ui/ui.h"

int key_caps_count(void);
int key_cap_key(int cap);
/* In its place on a keyboard that fits the room, over a second legend or NULL. Returns whether it has the focus. */
bool key_cap_show(struct ui *ui, SDL_FRect room, int cap, const char *under);
#endif

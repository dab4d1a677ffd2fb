/* The host's key events, turned into presses of BBC keys that are long enough for a program to see. */
#ifndef PITWALL_SDL_INPUT_KEYBOARD_H
#define PITWALL_SDL_INPUT_KEYBOARD_H
#include "sdl/input/bindings.h"
#include <pitwall.h>

struct keyboard;

struct keyboard *keyboard_new(struct pw_machine *machine, const struct keymap *keymap);
void keyboard_free(struct keyboard *keyboard);

/* In the positional layout a key goes by where it lies, and in the symbolic by what it types. */
void keyboard_down(struct keyboard *keyboard, const SDL_Keysym *key, bool symbolic);
void keyboard_up(struct keyboard *keyboard, SDL_Scancode scancode);
/* SDL follows a key with the text that it types. */
void keyboard_text(struct keyboard *keyboard, const char *text);
/* For a key that repeats or works the front end, whose text is not for the machine. */
void keyboard_skip_text(struct keyboard *keyboard);
/* Takes a bit for each control of a pad that is down. Returns those that press a key, and so do nothing else. */
uint32_t keyboard_pad(struct keyboard *keyboard, uint32_t pressed);
void keyboard_tap(struct keyboard *keyboard, int key, bool shifted);

/* Once a field: gives the machine the changes that are due. Returns whether there were any. */
bool keyboard_field(struct keyboard *keyboard);
/* At once. The machine hears only of keys that were pressed here. */
void keyboard_release_all(struct keyboard *keyboard);
/* Skips to the keys as they are now. */
void keyboard_drop_waiting(struct keyboard *keyboard);
/* After pw_take_over: keys that the player still holds are pressed again. */
void keyboard_forget(struct keyboard *keyboard);
#endif

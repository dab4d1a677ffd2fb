/* Reads the displayed screen back as text. */
#ifndef PITWALL_MACHINE_SCREEN_TEXT_H
#define PITWALL_MACHINE_SCREEN_TEXT_H
#include "machine/video.h"

enum { SCREEN_TEXT_GLYPHS = 96 };

/* Full-width rows of ASCII joined by \n, with a space for whatever is not a character. Release it with free.
 * `ram` is the displayed 32K; `font` has 8 bytes for each character from 32 on. */
char *screen_text(const struct video *video, const uint8_t *ram, const uint8_t *font);
#endif

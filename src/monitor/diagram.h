/* A picture to draw diagrams on. Colours are 0xRRGGBB, and whatever falls outside is left out. */
#ifndef PITWALL_MONITOR_DIAGRAM_H
#define PITWALL_MONITOR_DIAGRAM_H
#include "chips/saa5050.h"

enum { DIAGRAM_LETTER_WIDTH = 9, DIAGRAM_LETTER_HEIGHT = 15, DIAGRAM_OPAQUE = 256 };

struct diagram {
    int width, height;
    struct saa5050_font font;
    uint8_t rgb[];
};

/* Release it with free. */
struct diagram *diagram_new(int width, int height, uint32_t colour);
/* `opacity` is out of DIAGRAM_OPAQUE. */
void diagram_blend(struct diagram *diagram, int x, int y, uint32_t colour, unsigned opacity);
void diagram_fill(struct diagram *diagram, int x, int y, int width, int height, uint32_t colour, unsigned opacity);
void diagram_line(struct diagram *diagram, int x, int y, int to_x, int to_y, uint32_t colour, unsigned opacity);
/* ASCII, from its top left, in the teletext chip's letters. Returns where it ends. */
int diagram_text(struct diagram *diagram, int x, int y, const char *text, uint32_t colour);
#endif

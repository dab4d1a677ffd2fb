/* As much of SVG as a comparison needs. */
#ifndef PITWALL_LAPS_SVG_H
#define PITWALL_LAPS_SVG_H
#include "base/buffer.h"

#include <stdbool.h>

struct spot {
    double x, y;
};

struct frame {
    double x, y, width, height;
};

enum anchor_side { ANCHOR_START, ANCHOR_MIDDLE, ANCHOR_END };

struct type_style {
    int size;
    const char *colour;
    enum anchor_side anchor;
    bool is_bold;
};

void svg_begin(struct buffer *svg, int width, int height, const char *title);
void svg_end(struct buffer *svg);

void svg_box(struct buffer *svg, struct frame frame, int radius, const char *colour);
void svg_dot(struct buffer *svg, struct spot centre, int radius, const char *colour);
void svg_line(struct buffer *svg, const struct spot *spots, size_t count, double width, const char *colour);
void svg_shape(struct buffer *svg, const struct spot *spots, size_t count, const char *colour, int percent_opaque);
/* The spot is on the baseline. */
void svg_text(struct buffer *svg, struct spot spot, struct type_style style, const char *format, ...) PRINTF_LIKE(4);
#endif

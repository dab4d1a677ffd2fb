#include "monitor/diagram.h"

#include "base/memory.h"

enum { GLYPH_WIDTH = 16, GLYPH_HEIGHT = 2 * SAA5050_LINES, SAMPLES = 4 /* each way, in a pixel of a letter */ };

struct diagram *diagram_new(int width, int height, uint32_t colour)
{
    struct diagram *diagram = memory_new(sizeof *diagram + 3 * (size_t)width * (size_t)height);
    diagram->width = width;
    diagram->height = height;
    saa5050_build_font(&diagram->font);
    diagram_fill(diagram, 0, 0, width, height, colour, DIAGRAM_OPAQUE);
    return diagram;
}

void diagram_blend(struct diagram *diagram, int x, int y, uint32_t colour, unsigned opacity)
{
    if (x < 0 || y < 0 || x >= diagram->width || y >= diagram->height)
        return;
    uint8_t *rgb = diagram->rgb + 3 * ((size_t)y * (size_t)diagram->width + (size_t)x);
    for (unsigned i = 0; i < 3; i++)
        rgb[i] = (uint8_t)(((colour >> (16 - 8 * i) & 0xff) * opacity + rgb[i] * (DIAGRAM_OPAQUE - opacity)) /
                           DIAGRAM_OPAQUE);
}

void diagram_fill(struct diagram *diagram, int x, int y, int width, int height, uint32_t colour, unsigned opacity)
{
    for (int row = y; row < y + height; row++)
        for (int column = x; column < x + width; column++)
            diagram_blend(diagram, column, row, colour, opacity);
}

void diagram_line(struct diagram *diagram, int x, int y, int to_x, int to_y, uint32_t colour, unsigned opacity)
{
    int steps = MAX(MAX(abs(to_x - x), abs(to_y - y)), 1);
    for (int step = 0; step <= steps; step++)
        diagram_blend(diagram, x + (to_x - x) * step / steps, y + (to_y - y) * step / steps, colour, opacity);
}

/* Teletext has the hash where ASCII has the underline, and none of the latter. */
static bool is_inked(const struct diagram *diagram, unsigned char letter, int x, int y)
{
    if (letter == '_')
        return y / 2 == SAA5050_LINES - 2;
    unsigned code = letter == '#' ? '_' : letter < ' ' || letter > '~' ? '?' : letter;
    return diagram->font.rows[code - ' '][y] >> (GLYPH_WIDTH - 1 - x) & 1;
}

int diagram_text(struct diagram *diagram, int x, int y, const char *text, uint32_t colour)
{
    enum { ACROSS = DIAGRAM_LETTER_WIDTH * SAMPLES, DOWN = DIAGRAM_LETTER_HEIGHT * SAMPLES };
    for (; *text; text++, x += DIAGRAM_LETTER_WIDTH) {
        unsigned ink[DIAGRAM_LETTER_HEIGHT][DIAGRAM_LETTER_WIDTH] = {0};
        for (int down = 0; down < DOWN; down++)
            for (int across = 0; across < ACROSS; across++)
                ink[down / SAMPLES][across / SAMPLES] +=
                    is_inked(diagram, (unsigned char)*text, across * GLYPH_WIDTH / ACROSS, down * GLYPH_HEIGHT / DOWN);
        for (int row = 0; row < DIAGRAM_LETTER_HEIGHT; row++)
            for (int column = 0; column < DIAGRAM_LETTER_WIDTH; column++)
                diagram_blend(diagram, x + column, y + row, colour,
                              ink[row][column] * DIAGRAM_OPAQUE / SAMPLES / SAMPLES);
    }
    return x;
}

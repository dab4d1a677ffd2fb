/* The SAA5050's cells as coloured dots. */
#ifndef PITWALL_AV_TELETEXT_DOTS_H
#define PITWALL_AV_TELETEXT_DOTS_H
#include "chips/saa5050.h"

#include <string.h>

#define EVERY_DOT UINT64_C(0x0101010101010101)

enum { TELETEXT_CELL_DOTS = 16 };

struct teletext_dots {
    struct saa5050_font font;
    uint64_t masks[256]; /* a byte of ones for each bit */
};

void teletext_dots_init(struct teletext_dots *tables);

static inline void teletext_draw_cell(const struct teletext_dots *tables, struct saa5050_cell cell, uint8_t *dots)
{
    uint64_t background = EVERY_DOT * cell.background;
    uint64_t change = EVERY_DOT * cell.foreground ^ background;
    uint64_t halves[] = {background ^ (change & tables->masks[cell.dots >> 8]),
                         background ^ (change & tables->masks[cell.dots & 0xff])};
    memcpy(dots, halves, sizeof halves);
}

/* The chip's present line of those characters. */
void teletext_draw_line(const struct teletext_dots *tables, const struct saa5050 *chip, bool lower_row,
                        const struct saa5050_character *characters, size_t count, uint8_t *dots);
/* Each of the lines that one field has of them, one after another. */
void teletext_draw_row(const struct teletext_dots *tables, const struct saa5050 *chip, bool lower_row,
                       const struct saa5050_character *characters, size_t count, uint8_t *dots);
#endif

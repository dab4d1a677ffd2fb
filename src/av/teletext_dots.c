#include "av/teletext_dots.h"

void teletext_dots_init(struct teletext_dots *tables)
{
    saa5050_build_font(&tables->font);
    for (unsigned bits = 0; bits < 256; bits++) {
        uint8_t mask[8];
        for (unsigned dot = 0; dot < 8; dot++)
            mask[dot] = bits << dot & 0x80 ? 0xff : 0;
        memcpy(&tables->masks[bits], mask, sizeof mask);
    }
}

void teletext_draw_line(const struct teletext_dots *tables, const struct saa5050 *chip, bool lower_row,
                        const struct saa5050_character *characters, size_t count, uint8_t *restrict dots)
{
    for (size_t i = 0; i < count; i++)
        teletext_draw_cell(tables, saa5050_cell(chip, &tables->font, lower_row, characters[i]),
                           dots + i * TELETEXT_CELL_DOTS);
}

/* Down each character in turn, so that its colours and glyph are worked out once. */
void teletext_draw_row(const struct teletext_dots *tables, const struct saa5050 *chip, bool lower_row,
                       const struct saa5050_character *characters, size_t count, uint8_t *restrict dots)
{
    struct saa5050 at_line = *chip;
    for (size_t i = 0; i < count; i++)
        for (at_line.line = 0; at_line.line < SAA5050_LINES; at_line.line++)
            teletext_draw_cell(tables, saa5050_cell(&at_line, &tables->font, lower_row, characters[i]),
                               dots + (at_line.line * count + i) * TELETEXT_CELL_DOTS);
}

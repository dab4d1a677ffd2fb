#include "av/teletext_rows.h"

#include <string.h>

#define EVERY_DOT UINT64_C(0x0101010101010101)

enum { BYTES_FOR_A_SLOT = 1024 / TELETEXT_ROW_SLOTS }; /* fewer than a row has, so no two on a screen share one */

void teletext_rows_init(struct teletext_rows *rows)
{
    saa5050_build_font(&rows->font);
    for (unsigned bits = 0; bits < 256; bits++) {
        uint8_t mask[8];
        for (unsigned dot = 0; dot < 8; dot++)
            mask[dot] = bits << dot & 0x80 ? 0xff : 0;
        memcpy(&rows->dot_masks[bits], mask, sizeof mask);
    }
}

void teletext_draw_cells(const struct teletext_rows *rows, const struct saa5050_cell *cells, size_t count,
                         uint8_t *dots)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t background = EVERY_DOT * cells[i].background;
        uint64_t change = EVERY_DOT * cells[i].foreground ^ background;
        uint64_t halves[] = {background ^ (change & rows->dot_masks[cells[i].dots >> 8]),
                             background ^ (change & rows->dot_masks[cells[i].dots & 0xff])};
        memcpy(dots + i * TELETEXT_CELL_DOTS, halves, sizeof halves);
    }
}

const uint8_t *teletext_draw_line(struct teletext_rows *rows, struct saa5050 *chip, bool lower_row, unsigned address,
                                  const uint8_t *bytes, unsigned count)
{
    struct teletext_row *row = &rows->slots[address / BYTES_FOR_A_SLOT % TELETEXT_ROW_SLOTS];
    if (row->count != count || row->in_lower_halves != chip->in_lower_halves ||
        row->flash_hidden != chip->flash_hidden || memcmp(row->bytes, bytes, count) != 0) {
        memcpy(row->bytes, bytes, count);
        row->count = count;
        row->in_lower_halves = chip->in_lower_halves;
        row->flash_hidden = chip->flash_hidden;
        row->lines_drawn = 0;
    }
    unsigned line = 2U * chip->line + lower_row;
    if (!(row->lines_drawn >> line & 1)) {
        struct saa5050_cell cells[TELETEXT_ROW_CELLS];
        saa5050_clock(chip, &rows->font, lower_row, bytes, cells, count);
        teletext_draw_cells(rows, cells, count, row->dots[line]);
        row->has_double_height = chip->row_has_double_height;
        row->lines_drawn |= 1U << line;
    }
    chip->row_has_double_height = row->has_double_height;
    saa5050_end_line(chip);
    return row->dots[line];
}

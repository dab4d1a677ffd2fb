/* The dots of whole rows of teletext, remembered by where the rows are in RAM, so that they outlast a scroll. */
#ifndef PITWALL_AV_TELETEXT_ROWS_H
#define PITWALL_AV_TELETEXT_ROWS_H
#include "chips/saa5050.h"

#include <stddef.h>

enum { TELETEXT_CELL_DOTS = 16, TELETEXT_ROW_CELLS = 44, TELETEXT_ROW_SLOTS = 32 };

struct teletext_row {
    uint8_t bytes[TELETEXT_ROW_CELLS];
    unsigned count;
    bool in_lower_halves, flash_hidden; /* as the chip was */
    bool has_double_height;
    uint32_t lines_drawn; /* a bit for each */
    _Alignas(16) uint8_t dots[2 * SAA5050_LINES][TELETEXT_ROW_CELLS * TELETEXT_CELL_DOTS];
};

struct teletext_rows {
    struct saa5050_font font;
    uint64_t dot_masks[256]; /* a byte of ones for each bit */
    struct teletext_row slots[TELETEXT_ROW_SLOTS];
};

/* The memory must be zeroed. */
void teletext_rows_init(struct teletext_rows *rows);
void teletext_draw_cells(const struct teletext_rows *rows, const struct saa5050_cell *cells, size_t count,
                         uint8_t *dots);
/* Takes the chip from the start of a line to the start of the next, and returns that line's dots. */
const uint8_t *teletext_draw_line(struct teletext_rows *rows, struct saa5050 *chip, bool lower_row, unsigned address,
                                  const uint8_t *bytes, unsigned count);
#endif

/* The dots of rows of characters, known by their bytes and by how those were shown. The television's fields point to
 * these dots, so a row that stays the same, or only scrolls, is neither drawn nor copied again. A row is never altered
 * while a field may point to it: other bytes make another row. */
#ifndef PITWALL_AV_DISPLAY_ROWS_H
#define PITWALL_AV_DISPLAY_ROWS_H
#include "av/teletext_dots.h"

enum {
    KEPT_ROWS = 192,
    ROW_HINTS = 1024,
    ROW_BYTES = 1024, /* 8 for each cycle of a line */
    ROW_TELETEXT_CELLS = 44,
    ROW_DOTS = 2 * SAA5050_LINES * ROW_TELETEXT_CELLS * TELETEXT_CELL_DOTS, /* more than any bitmap has */
};

enum row_kind { ROW_FAST_BITMAP, ROW_SLOW_BITMAP, ROW_TELETEXT };

/* All that a row's dots depend on. */
struct row_source {
    enum row_kind kind;
    uint64_t look; /* the ULA's fingerprint, or the SAA5050's */
    const uint8_t *bytes;
    unsigned size;
};

struct kept_row {
    struct row_source source;
    uint8_t *dots;
    uint64_t free_from;   /* the field by which the television has dropped it */
    uint32_t parts_drawn; /* a bit for each line of a bitmap, or each field of teletext; a new row has none */
};

/* Zeroed memory is an empty set. */
struct kept_rows {
    uint64_t field;
    unsigned first_free;      /* none before this is, in that field */
    uint8_t hints[ROW_HINTS]; /* by address and look, the row that was last found there */
    struct kept_row rows[KEPT_ROWS];
    /* These lie apart, so that finding a row touches few of the host's pages. */
    uint8_t bytes[KEPT_ROWS][ROW_BYTES];
    _Alignas(16) uint8_t dots[KEPT_ROWS][ROW_DOTS];
};

/* Finds or starts the row, and keeps it for as long as the television keeps that field. NULL if all are in use. */
struct kept_row *kept_row_for(struct kept_rows *rows, const struct row_source *source, unsigned ma, uint64_t field);
#endif

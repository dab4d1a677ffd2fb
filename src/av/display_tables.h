/* The dots of each byte, remembered for each palette and pixel rate that a program uses. Most palettes last only until
 * the next write, so a table's entries are filled as they are met until it has proved worth completing. */
#ifndef PITWALL_AV_DISPLAY_TABLES_H
#define PITWALL_AV_DISPLAY_TABLES_H
#include "chips/video_ula.h"

#include <string.h>

enum { DOT_TABLES = 256, DOT_TABLE_SLOT_BITS = 9, DOT_TABLE_TRIAL_BYTES = 1024 };

struct dot_table {
    _Alignas(VIDEO_ULA_MAX_DOTS) uint8_t dots[256][VIDEO_ULA_MAX_DOTS];
    bool filled[256];
    unsigned bytes_drawn; /* the table is complete once this reaches DOT_TABLE_TRIAL_BYTES */
};

struct dot_table_slot {
    uint64_t fingerprint;
    struct dot_table *table;
};

/* Zeroed memory is an empty set. */
struct dot_tables {
    struct dot_table_slot slots[1 << DOT_TABLE_SLOT_BITS];
    unsigned used;
    struct dot_table tables[DOT_TABLES];
};

/* Valid until the next call. */
struct dot_table *dot_table_for(struct dot_tables *tables, const struct video_ula *ula);
/* Fills the entries for `count` bytes that lie 8 apart, as those of a line do. */
void dot_table_fill(struct dot_table *table, const struct video_ula *ula, const uint8_t *bytes, unsigned count);

/* Puts out the first `width` dots of each of those bytes. */
static inline void dot_table_draw(struct dot_table *table, const struct video_ula *ula, const uint8_t *bytes,
                                  unsigned count, uint8_t *dots, size_t width)
{
    if (table->bytes_drawn < DOT_TABLE_TRIAL_BYTES)
        dot_table_fill(table, ula, bytes, count);
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++)
        memcpy(dots + i * width, table->dots[bytes[i * 8]], width);
}
#endif

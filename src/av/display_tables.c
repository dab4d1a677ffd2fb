#include "av/display_tables.h"

static struct dot_table_slot *slot_of(struct dot_tables *tables, uint64_t fingerprint)
{
    size_t slot = fingerprint * UINT64_C(0x9e3779b97f4a7c15) >> (64 - DOT_TABLE_SLOT_BITS);
    while (tables->slots[slot].table && tables->slots[slot].fingerprint != fingerprint)
        slot = (slot + 1) % COUNT_OF(tables->slots);
    return &tables->slots[slot];
}

struct dot_table *dot_table_for(struct dot_tables *tables, const struct video_ula *ula)
{
    uint64_t fingerprint = video_ula_fingerprint(ula);
    struct dot_table *table = slot_of(tables, fingerprint)->table;
    if (table)
        return table;
    if (tables->used == DOT_TABLES) {
        memset(tables->slots, 0, sizeof tables->slots);
        tables->used = 0;
    }
    table = &tables->tables[tables->used++];
    memset(table->filled, false, sizeof table->filled);
    table->bytes_drawn = 0;
    *slot_of(tables, fingerprint) = (struct dot_table_slot){fingerprint, table};
    return table;
}

static void fill_entry(struct dot_table *table, const struct video_ula *ula, uint8_t byte)
{
    if (!table->filled[byte])
        video_ula_dots(ula, byte, table->dots[byte]);
    table->filled[byte] = true;
}

void dot_table_fill(struct dot_table *table, const struct video_ula *ula, const uint8_t *bytes, unsigned count)
{
    table->bytes_drawn += count;
    if (table->bytes_drawn < DOT_TABLE_TRIAL_BYTES) {
        for (size_t i = 0; i < count; i++)
            fill_entry(table, ula, bytes[i * 8]);
    } else {
        for (unsigned byte = 0; byte < 256; byte++)
            fill_entry(table, ula, (uint8_t)byte);
    }
}

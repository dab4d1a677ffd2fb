#include "av/display_rows.h"

#include "av/display_tv.h"

enum { ADDRESSES_FOR_A_HINT = 16 }; /* fewer than a row has, so no two of one look share a hint */

static bool is_from(const struct kept_row *row, const struct row_source *source)
{
    return row->source.look == source->look && row->source.kind == source->kind && row->source.size == source->size &&
           memcmp(row->source.bytes, source->bytes, source->size) == 0;
}

/* Taking the lowest keeps the rows in use few, and so in the host's cache. KEPT_ROWS if there is none. */
static unsigned free_row(struct kept_rows *rows, uint64_t field)
{
    unsigned number = rows->field == field ? rows->first_free : 0;
    while (number < KEPT_ROWS && rows->rows[number].free_from > field)
        number++;
    rows->field = field;
    return rows->first_free = number;
}

struct kept_row *kept_row_for(struct kept_rows *rows, const struct row_source *source, unsigned ma, uint64_t field)
{
    uint64_t scatter = source->look * UINT64_C(0x9e3779b97f4a7c15) >> 48;
    uint8_t *hint = &rows->hints[(ma / ADDRESSES_FOR_A_HINT + scatter) % ROW_HINTS];
    if (!is_from(&rows->rows[*hint], source)) {
        unsigned number = free_row(rows, field);
        if (number == KEPT_ROWS)
            return NULL;
        *hint = (uint8_t)number;
        struct kept_row *row = &rows->rows[number];
        *row = (struct kept_row){.source = *source, .dots = rows->dots[number]};
        row->source.bytes = memcpy(rows->bytes[number], source->bytes, source->size);
    }
    rows->rows[*hint].free_from = field + TV_FIELDS;
    return &rows->rows[*hint];
}

/* Steady fields repeat, so the way from each edge of vertical sync to the next is remembered. No counter depends on an
 * address, or on more of the count of frames than its lowest bit, so a leap is kept with those taken out. */
#include "chips/crtc.h"

#include <string.h>

static void move_addresses(struct crtc *crtc, unsigned by)
{
    crtc->address = (crtc->address + by) & CRTC_ADDRESS_MASK;
    crtc->row_start = (crtc->row_start + by) & CRTC_ADDRESS_MASK;
    crtc->next_row_start = (crtc->next_row_start + by) & CRTC_ADDRESS_MASK;
}

/* Field by field, as reading the whole just after it was written in parts would stall. */
static bool starts_alike(const struct crtc *from, const struct crtc *crtc)
{
    return memcmp(from->regs, crtc->regs, CRTC_START_HIGH) == 0 && from->column == crtc->column &&
           from->raster == crtc->raster && from->row == crtc->row && from->phase == crtc->phase &&
           from->window == crtc->window && from->cursor == crtc->cursor && from->fill_count == crtc->fill_count &&
           from->sync_line == crtc->sync_line && from->h_display == crtc->h_display &&
           from->odd_field == crtc->odd_field && from->sync_spent == crtc->sync_spent &&
           from->mid_line_sync == crtc->mid_line_sync &&
           from->address == ((crtc->address - crtc->row_start) & CRTC_ADDRESS_MASK) &&
           from->next_row_start == ((crtc->next_row_start - crtc->row_start) & CRTC_ADDRESS_MASK);
}

struct crtc_leap *crtc_plan_leap(struct crtc_leaps *leaps, const struct crtc *crtc)
{
    struct crtc_leap *leap = &leaps->known[crtc->vsync][crtc->frames & 1];
    if (!leap->end.characters || !starts_alike(&leap->from, crtc)) {
        struct crtc from = *crtc;
        move_addresses(&from, 0U - crtc->row_start);
        from.regs[CRTC_START_HIGH] = from.regs[CRTC_START_LOW] = 0;
        from.frames &= 1;
        leap->from = leap->end.crtc = from;
        leap->last_frame.characters = 0;
        leap->end.characters = crtc_skip_frames(&leap->end.crtc, CRTC_LONGEST_SKIP, &leap->last_frame);
    }
    leap->origin = leap->last_frame.characters ? crtc_address_in(crtc, CRTC_START_HIGH) : crtc->row_start;
    leap->frames = crtc->frames & 0xfe;
    return leap;
}

void crtc_take_leap(struct crtc *crtc, const struct crtc_leap *leap, const struct crtc_stop *stop)
{
    size_t counters = offsetof(struct crtc, column);
    memcpy((char *)crtc + counters, (const char *)&stop->crtc + counters, sizeof *crtc - counters);
    move_addresses(crtc, leap->origin);
    crtc->frames += leap->frames;
}

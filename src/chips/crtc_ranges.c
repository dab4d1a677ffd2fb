/* Bounds on the addresses that the CRTC will display, so that stores elsewhere need not catch the beam up. */
#include "chips/crtc_counters.h"

static const struct crtc_range every_address = {0, CRTC_ADDRESS_MASK + 1};

/* Whether each row's addresses will follow on from those of the row before. */
static inline bool addresses_are_regular(const struct crtc *crtc)
{
    unsigned width = crtc->regs[CRTC_H_DISPLAYED];
    bool border_as_set = crtc->h_display ? crtc->column <= width
                                         : crtc->next_row_start == ((crtc->row_start + width) & CRTC_ADDRESS_MASK);
    return width <= crtc->regs[CRTC_H_TOTAL] && crtc->column <= crtc->regs[CRTC_H_TOTAL] && border_as_set &&
           crtc->address == ((crtc->row_start + crtc->column) & CRTC_ADDRESS_MASK);
}

unsigned crtc_range_ahead(const struct crtc *crtc, unsigned characters, struct crtc_range *range)
{
    if (crtc->phase != CRTC_ROWS || !rasters_are_regular(crtc) || !addresses_are_regular(crtc))
        return 0;
    unsigned into_row = lines_in(crtc, crtc->raster) * (crtc->regs[CRTC_H_TOTAL] + 1U) + crtc->column;
    unsigned later_rows = (into_row + characters) / row_characters(crtc);
    *range = (struct crtc_range){
        crtc->row_start, crtc->window != CRTC_WINDOW_CLOSED ? (later_rows + 1) * crtc->regs[CRTC_H_DISPLAYED] : 0};
    return later_rows <= rows_until(crtc, CRTC_V_TOTAL) ? (later_rows + 1) * row_characters(crtc) - into_row : 0;
}

/* If R6 does not end the display first, the fill and the odd line can show three more rows' addresses.
 * A row that matches R6 now may be over before the match counts. */
static unsigned addresses_in_rows(const struct crtc *crtc, unsigned rows, unsigned rows_to_last)
{
    if (!rows)
        rows = ROW_MASK + 1;
    return (rows <= rows_to_last + 1 ? rows : rows_to_last + 4) * crtc->regs[CRTC_H_DISPLAYED];
}

struct crtc_range crtc_range_of_this_frame(const struct crtc *crtc)
{
    if (crtc->window == CRTC_WINDOW_CLOSED)
        return (struct crtc_range){0};
    if (crtc->phase != CRTC_ROWS || !addresses_are_regular(crtc))
        return every_address;
    bool end_missed = in_last_line(crtc) && crtc->column > SAMPLED_COLUMN;
    unsigned rows_to_last = end_missed ? ROW_MASK + 1 : rows_until(crtc, CRTC_V_TOTAL);
    return (struct crtc_range){crtc->row_start,
                               addresses_in_rows(crtc, rows_until(crtc, CRTC_V_DISPLAYED), rows_to_last)};
}

struct crtc_range crtc_range_of_next_frame(const struct crtc *crtc)
{
    unsigned length = addresses_in_rows(crtc, crtc->regs[CRTC_V_DISPLAYED], crtc->regs[CRTC_V_TOTAL]);
    return (struct crtc_range){crtc_address_in(crtc, CRTC_START_HIGH), length};
}

/* The CRTC as it is saved. */
#include "chips/crtc_frame.h"

enum { SAVED_ROWS, SAVED_LAST, SAVED_FILL, SAVED_ODD_LINE, SAVED_KINDS };

/* The file spreads the phase, the window and the sync over these. */
struct saved {
    uint8_t line_kind, sync_lines;
    bool is_open, is_top, in_pulse, is_asking, is_full;
};

static struct saved spread(const struct crtc *crtc)
{
    static const uint8_t kinds[CRTC_PHASES] = {SAVED_ROWS, SAVED_LAST, SAVED_LAST, SAVED_LAST,
                                               SAVED_FILL, SAVED_FILL, SAVED_FILL, SAVED_ODD_LINE};
    return (struct saved){
        .line_kind = kinds[crtc->phase],
        .sync_lines = (uint8_t)(MAX(crtc->sync_line, 1) - 1),
        .is_open = crtc->window != CRTC_WINDOW_CLOSED,
        .is_top = crtc->window == CRTC_WINDOW_TOP,
        .in_pulse = crtc->sync_line,
        .is_asking = frame_is_asking(crtc),
        .is_full = crtc->phase == CRTC_LAST_FULL || crtc->phase >= CRTC_FILL_FULL,
    };
}

static void gather(struct crtc *crtc, struct saved saved)
{
    static const uint8_t phases[SAVED_KINDS][3] = {
        [SAVED_LAST] = {CRTC_LAST_SHORT, CRTC_LAST_ASKING, CRTC_LAST_FULL},
        [SAVED_FILL] = {CRTC_FILL_SHORT, CRTC_FILL_ASKING, CRTC_FILL_FULL},
        [SAVED_ODD_LINE] = {CRTC_ODD_LINE, CRTC_ODD_LINE, CRTC_ODD_LINE},
    };
    crtc->phase = phases[saved.line_kind][saved.is_full ? 2 : saved.is_asking];
    crtc->window = saved.is_top ? CRTC_WINDOW_TOP : saved.is_open ? CRTC_WINDOW_OPEN : CRTC_WINDOW_CLOSED;
    crtc->sync_line = saved.in_pulse ? saved.sync_lines + 1 : 0;
}

/* Format 1 has no latch, so it is set as if R10 and R11 had been steady through the row. */
static void serialise_cursor(struct serialiser *serialiser, struct crtc *crtc)
{
    if (serialiser->version > 1) {
        serialise_u8_below(serialiser, &crtc->cursor, CRTC_CURSOR_ENDED + 1);
    } else if (serialiser_is_loading(serialiser)) {
        struct crtc row = *crtc;
        enter_row(&row, 0);
        cursor_pass_lines(&row, lines_in(crtc, crtc->raster));
        crtc->cursor = row.cursor;
    }
}

void crtc_serialise(struct serialiser *serialiser, struct crtc *crtc)
{
    struct saved saved = spread(crtc);
    for (unsigned reg = 0; reg < CRTC_REGS; reg++) {
        serialise_u8(serialiser, &crtc->regs[reg]);
        serialiser_require(serialiser, !(crtc->regs[reg] & ~register_mask(reg)));
    }
    serialise_u8_below(serialiser, &crtc->selected, 32);
    serialise_u8(serialiser, &crtc->column);
    serialise_u8_below(serialiser, &crtc->raster, RASTER_MASK + 1);
    serialise_u8_below(serialiser, &crtc->row, ROW_MASK + 1);
    serialise_u8_below(serialiser, &saved.line_kind, SAVED_KINDS);
    serialise_u8_below(serialiser, &crtc->fill_count, RASTER_MASK + 1);
    serialise_u8_below(serialiser, &saved.sync_lines, 17);
    serialise_u8(serialiser, &crtc->frames);
    serialise_u16(serialiser, &crtc->address);
    serialise_u16(serialiser, &crtc->row_start);
    serialise_u16(serialiser, &crtc->next_row_start);
    serialiser_require(serialiser, (crtc->address | crtc->row_start | crtc->next_row_start) <= CRTC_ADDRESS_MASK);
    bool *flags[] = {&crtc->h_display, &saved.is_open,  &crtc->vsync,         &saved.is_top,    &crtc->sync_spent,
                     &crtc->odd_field, &saved.in_pulse, &crtc->mid_line_sync, &saved.is_asking, &saved.is_full};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        serialise_bool(serialiser, flags[i]);
    gather(crtc, saved);
    serialise_cursor(serialiser, crtc);
}

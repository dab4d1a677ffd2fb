/* The vertical half of the CRTC: when a frame ends, and its sync, display window and cursor.
 *
 * Hitachi's data sheet covers steady registers. What happens when they are rewritten in mid-frame was found on real
 * machines by others: Tom Seddon's 6845-tests (r4-2, r4-3, r6, r6-2, r6=0, cursor_flash and cursor_reset), and the
 * findings that Chris Evans, Rich Talbot-Watkins and Matt Godbolt recorded for beebjit and jsbeeb. */
#ifndef PITWALL_CHIPS_CRTC_FRAME_H
#define PITWALL_CHIPS_CRTC_FRAME_H
#include "chips/crtc_counters.h"

enum frame_signal {
    SAMPLE_MISSES, /* SAMPLED_COLUMN has passed, and R4 and R9 did not both match */
    SAMPLE_MATCHES,
    R5_MISSES, /* the character after that has passed */
    R5_MATCHES,
    LINE_ENDS,
    LINE_ENDS_ODD, /* in a frame that interlace makes a line longer */
    FRAME_SIGNALS
};

enum { NEXT_FRAME = CRTC_PHASES + CRTC_ROWS };

/* A frame's end is settled three characters into its last line, so the next frame's R4, R5 and R9 can be written during
 * the rest of it. A line too short to hold all three ends while still asking, and so is followed by one of fill.
 * Returns whether the next frame starts. */
static inline bool frame_signal(struct crtc *crtc, enum frame_signal signal)
{
    /* What is not listed changes nothing. */
    static const uint8_t moves[CRTC_PHASES][FRAME_SIGNALS] = {
        [CRTC_ROWS] = {[SAMPLE_MATCHES] = CRTC_LAST_ASKING},
        [CRTC_LAST_ASKING] = {[R5_MISSES] = CRTC_LAST_SHORT,
                              [R5_MATCHES] = CRTC_LAST_FULL,
                              [LINE_ENDS] = CRTC_FILL_ASKING,
                              [LINE_ENDS_ODD] = CRTC_FILL_ASKING},
        [CRTC_LAST_SHORT] = {[SAMPLE_MISSES] = CRTC_LAST_ASKING,
                             [SAMPLE_MATCHES] = CRTC_LAST_ASKING,
                             [LINE_ENDS] = CRTC_FILL_SHORT,
                             [LINE_ENDS_ODD] = CRTC_FILL_SHORT},
        [CRTC_LAST_FULL] = {[LINE_ENDS] = NEXT_FRAME, [LINE_ENDS_ODD] = CRTC_ODD_LINE},
        [CRTC_FILL_ASKING] = {[R5_MISSES] = CRTC_FILL_SHORT, [R5_MATCHES] = CRTC_FILL_FULL},
        [CRTC_FILL_SHORT] = {[SAMPLE_MISSES] = CRTC_FILL_ASKING, [SAMPLE_MATCHES] = CRTC_FILL_ASKING},
        [CRTC_FILL_FULL] = {[LINE_ENDS] = NEXT_FRAME, [LINE_ENDS_ODD] = CRTC_ODD_LINE},
        [CRTC_ODD_LINE] = {[LINE_ENDS] = NEXT_FRAME, [LINE_ENDS_ODD] = NEXT_FRAME},
    };
    unsigned next = moves[crtc->phase][signal];
    if (next)
        crtc->phase = next % CRTC_PHASES;
    return next == NEXT_FRAME;
}

static inline bool frame_is_asking(const struct crtc *crtc)
{
    return crtc->phase == CRTC_LAST_ASKING || crtc->phase == CRTC_FILL_ASKING;
}

static inline bool is_interlaced(const struct crtc *crtc)
{
    return crtc->regs[CRTC_INTERLACE_AND_SKEW] & 1;
}

/* An odd number of rows, each of an odd number of rasters, is a line longer in the even field than in the odd. To keep
 * the fields equal, sync then comes a line late in the odd field, or the extra line is left out: data sheet figure 13.
 */
static inline bool rows_are_uneven(const struct crtc *crtc, unsigned rows)
{
    return crtc_interlaces_video(crtc) && (rows & crtc->regs[CRTC_MAX_RASTER] & 1);
}

/* The line is added whenever the count of frames is odd, even if the frame had no sync: split screens rely on that. */
static inline enum frame_signal line_end_signal(const struct crtc *crtc)
{
    bool is_longer = is_interlaced(crtc) && crtc->frames & 1 && !rows_are_uneven(crtc, crtc->regs[CRTC_V_TOTAL] + 1U);
    return is_longer ? LINE_ENDS_ODD : LINE_ENDS;
}

/* The window */

static inline bool window_would_close(const struct crtc *crtc)
{
    return crtc->window == CRTC_WINDOW_OPEN && crtc->row == crtc->regs[CRTC_V_DISPLAYED];
}

/* R6 acts at once, even in mid-line. Frames are counted by it, so with R6 above R4 the cursor stops blinking and the
 * fields stop alternating. */
static inline void window_compare(struct crtc *crtc)
{
    if (window_would_close(crtc)) {
        crtc->window = CRTC_WINDOW_CLOSED;
        crtc->frames++;
    }
}

static inline void window_leave_top(struct crtc *crtc)
{
    if (crtc->window == CRTC_WINDOW_TOP)
        crtc->window = CRTC_WINDOW_OPEN;
}

/* Sync */

/* The line of the pulse that the next character will be in. R7 acts at once, but only once in a row, and a pulse that
 * is wanted as another runs out carries that one on. */
static inline uint8_t sync_line_wanted(const struct crtc *crtc)
{
    bool waits_a_line = crtc->odd_field && crtc->raster == 0 && rows_are_uneven(crtc, crtc->row);
    if (crtc->row == crtc->regs[CRTC_VSYNC_POSITION] && !crtc->sync_spent && !waits_a_line)
        return MAX(crtc->sync_line, 1);
    return crtc->sync_line == crtc_vsync_width(crtc) + 1 ? 0 : crtc->sync_line;
}

/* Sets the pin for the next character, and returns for how many characters it is sure to stay so. An interlaced even
 * field takes its sync from a copy made at mid-line, so turning interlace on just after a sync has begun begins it
 * again. Split screens use that to find out which field is which. */
static inline unsigned sync_settle(struct crtc *crtc)
{
    if (!crtc->vsync && !crtc->sync_line && !crtc->mid_line_sync && crtc->row != crtc->regs[CRTC_VSYNC_POSITION])
        return CRTC_NOT_HERE;
    uint8_t line = sync_line_wanted(crtc);
    crtc->sync_spent |= line && !crtc->sync_line;
    crtc->sync_line = line;
    bool in_pulse = line;
    unsigned to_mid_line = columns_until(crtc, (crtc->regs[CRTC_H_TOTAL] + 1U) / 2);
    if (to_mid_line == 0)
        crtc->mid_line_sync = in_pulse;
    crtc->vsync = is_interlaced(crtc) && !crtc->odd_field ? crtc->mid_line_sync : in_pulse;
    return crtc->mid_line_sync == in_pulse ? CRTC_NOT_HERE : to_mid_line;
}

/* The cursor */

/* Whether R10 or R11 names one of that many lines from this one. Interlaced video takes rasters in pairs. */
static inline bool cursor_edge_within(const struct crtc *crtc, enum crtc_reg edge, unsigned lines)
{
    unsigned pair = crtc_interlaces_video(crtc);
    return ((crtc->regs[edge] & RASTER_MASK) | pair) - (crtc->raster | pair) < lines << pair;
}

/* The cursor is a latch, not a range: if R11 is moved to a raster that has gone by, it runs to the end of the row. */
static inline void cursor_pass_lines(struct crtc *crtc, unsigned lines)
{
    if (cursor_edge_within(crtc, CRTC_CURSOR_END, lines))
        crtc->cursor = CRTC_CURSOR_ENDED;
    else if (crtc->cursor == CRTC_CURSOR_WAITING && cursor_edge_within(crtc, CRTC_CURSOR_START, lines))
        crtc->cursor = CRTC_CURSOR_STARTED;
}

/* `raster` is what the pins give. */
static inline bool cursor_is_on_line(const struct crtc *crtc, unsigned raster)
{
    bool starts =
        cursor_edge_within(crtc, CRTC_CURSOR_START, 1) && raster >= (crtc->regs[CRTC_CURSOR_START] & RASTER_MASK);
    bool is_over = cursor_edge_within(crtc, CRTC_CURSOR_END, 1) && raster > crtc->regs[CRTC_CURSOR_END];
    return (crtc->cursor == CRTC_CURSOR_STARTED || (crtc->cursor == CRTC_CURSOR_WAITING && starts)) && !is_over;
}

/* Lines, rows and frames */

static inline void enter_row(struct crtc *crtc, unsigned row)
{
    crtc->row = row & ROW_MASK;
    crtc->raster = 0;
    crtc->sync_spent = false;
    crtc->cursor = CRTC_CURSOR_WAITING;
}

static inline void enter_frame(struct crtc *crtc)
{
    enter_row(crtc, 0);
    crtc->row_start = crtc->next_row_start = crtc_address_in(crtc, CRTC_START_HIGH);
    crtc->window = CRTC_WINDOW_TOP;
    crtc->fill_count = 0;
    crtc->odd_field = crtc->frames & 1;
}

/* In the fill, the address goes on to a new row but the row counter does not. Lines of one character are not counted.
 */
static inline void enter_raster(struct crtc *crtc, bool was_filling)
{
    bool row_ends = crtc->raster == last_raster(crtc);
    unsigned step = crtc_raster_step(crtc);
    cursor_pass_lines(crtc, 1);
    if (row_ends)
        crtc->row_start = crtc->next_row_start;
    if (row_ends && !was_filling)
        enter_row(crtc, crtc->row + 1U);
    else if (crtc->regs[CRTC_H_TOTAL])
        crtc->raster = (crtc->raster + step) & -step & RASTER_MASK;
    window_leave_top(crtc);
}

/* Returns whether the next frame starts. */
static inline bool frame_end_line(struct crtc *crtc)
{
    bool was_filling = crtc->phase >= CRTC_FILL_ASKING;
    if (crtc->sync_line)
        crtc->sync_line = (uint8_t)((crtc->sync_line - 1) % 16 + 2); /* R3's four bits wrap */
    bool frame_starts = crtc->phase != CRTC_ROWS && frame_signal(crtc, line_end_signal(crtc));
    if (frame_starts)
        enter_frame(crtc);
    else
        enter_raster(crtc, was_filling);
    return frame_starts;
}
#endif

/* The CRTC's registers, and its characters in runs, lines and rows. */
#include "chips/crtc_frame.h"

enum { MAX_SKIP_STEPS = 48 /* enough for a whole field of any ordinary mode */ };

void crtc_reset(struct crtc *crtc, const uint8_t regs[16])
{
    *crtc = (struct crtc){.h_display = true};
    for (unsigned reg = 0; reg < CRTC_LIGHT_PEN_HIGH; reg++)
        crtc->regs[reg] = regs[reg] & register_mask(reg);
    enter_frame(crtc);
    crtc->address = crtc->row_start;
}

void crtc_write(struct crtc *crtc, unsigned address, uint8_t value)
{
    if (!(address & 1))
        crtc->selected = value & 0x1f;
    else if (crtc->selected < CRTC_LIGHT_PEN_HIGH)
        crtc->regs[crtc->selected] = value & register_mask(crtc->selected);
}

uint8_t crtc_peek(const struct crtc *crtc, unsigned address)
{
    bool readable = address & 1 && crtc->selected >= CRTC_START_HIGH && crtc->selected < CRTC_REGS;
    return readable ? crtc->regs[crtc->selected] : 0;
}

void crtc_strobe_light_pen(struct crtc *crtc)
{
    crtc->regs[CRTC_LIGHT_PEN_HIGH] = (uint8_t)(crtc->address >> 8);
    crtc->regs[CRTC_LIGHT_PEN_LOW] = (uint8_t)crtc->address;
}

/* Runs of characters. */

/* How many characters can pass before anything vertical must be looked at again. */
static inline unsigned begin_run(struct crtc *crtc, unsigned limit)
{
    bool was_in_sync = crtc->vsync;
    unsigned steady = sync_settle(crtc);
    if (crtc->vsync != was_in_sync || frame_is_asking(crtc) || window_would_close(crtc))
        return 1;
    if (crtc->phase != CRTC_ROWS || in_last_line(crtc))
        steady = MIN(steady, columns_until(crtc, SAMPLED_COLUMN) + 1);
    unsigned length = MIN(limit, columns_until(crtc, crtc->regs[CRTC_H_TOTAL]) + 1);
    return MIN(length, steady);
}

/* Returns whether a frame starts after them. */
static inline bool pass_characters(struct crtc *crtc, unsigned length)
{
    unsigned to_border = columns_until(crtc, crtc->regs[CRTC_H_DISPLAYED]);
    if (to_border < length) {
        crtc->h_display = false;
        crtc->next_row_start = (crtc->address + to_border) & CRTC_ADDRESS_MASK;
    }
    uint8_t last_column = (uint8_t)(crtc->column + length - 1);
    bool was_asking = frame_is_asking(crtc), frame_starts = false;
    if (last_column == SAMPLED_COLUMN)
        frame_signal(crtc, in_last_line(crtc) ? SAMPLE_MATCHES : SAMPLE_MISSES);
    if (last_column == crtc->regs[CRTC_H_TOTAL]) {
        frame_starts = frame_end_line(crtc);
        crtc->column = 0;
        crtc->address = crtc->row_start;
        crtc->h_display = true;
    } else {
        crtc->column = last_column + 1;
        crtc->address = (crtc->address + length) & CRTC_ADDRESS_MASK;
    }
    if (was_asking) {
        frame_signal(crtc, crtc->fill_count == crtc->regs[CRTC_V_ADJUST] ? R5_MATCHES : R5_MISSES);
        crtc->fill_count = (crtc->fill_count + 1) & RASTER_MASK;
    }
    window_compare(crtc);
    return frame_starts;
}

/* Of the cursor's address, if it is displayed and the cursor is not blinked off. */
static inline unsigned cursor_offset(const struct crtc *crtc, const struct crtc_run *run)
{
    static const uint8_t blink_bits[4] = {0, 0, 8, 16}; /* steady, off, every 16 frames, every 32 */
    unsigned offset = (crtc_address_in(crtc, CRTC_CURSOR_HIGH) - run->address) & CRTC_ADDRESS_MASK;
    if (offset >= run->displayed)
        return CRTC_NOT_HERE;
    unsigned start = crtc->regs[CRTC_CURSOR_START];
    return start < 0x20 || crtc->frames & blink_bits[start >> 5] ? offset : CRTC_NOT_HERE;
}

static inline void describe_run(const struct crtc *crtc, unsigned length, struct crtc_run *run)
{
    /* The last character of a line is never displayed, whatever R1 says. */
    unsigned to_border =
        MIN(columns_until(crtc, crtc->regs[CRTC_H_DISPLAYED]), columns_until(crtc, crtc->regs[CRTC_H_TOTAL]));
    run->length = length;
    run->displayed = crtc->h_display && crtc->window != CRTC_WINDOW_CLOSED ? MIN(length, to_border) : 0;
    run->hsync_at = crtc_hsync_width(crtc) ? columns_until(crtc, crtc->regs[CRTC_HSYNC_POSITION]) : CRTC_NOT_HERE;
    run->address = crtc->address;
    run->raster = (uint8_t)(crtc_interlaces_video(crtc) ? (crtc->raster & 0x1e) | odd_rasters(crtc) : crtc->raster);
    unsigned cursor_at = cursor_offset(crtc, run);
    run->cursor_at = cursor_at != CRTC_NOT_HERE && cursor_is_on_line(crtc, run->raster) ? cursor_at : CRTC_NOT_HERE;
}

void crtc_run(struct crtc *crtc, unsigned limit, struct crtc_run *run)
{
    describe_run(crtc, begin_run(crtc, limit), run);
    pass_characters(crtc, run->length);
}

/* Whole lines and rows. */

static inline bool starts_plain_line(const struct crtc *crtc)
{
    return crtc->column == 0 && crtc->address == crtc->row_start && crtc->h_display && crtc->phase == CRTC_ROWS &&
           !crtc->sync_line && !crtc->mid_line_sync && !crtc->vsync && rasters_are_regular(crtc) &&
           crtc->regs[CRTC_H_DISPLAYED] <= crtc->regs[CRTC_H_TOTAL] && !sync_line_wanted(crtc) &&
           (crtc->window == CRTC_WINDOW_CLOSED || crtc->row != crtc->regs[CRTC_V_DISPLAYED]);
}

static inline unsigned lines_before_last(const struct crtc *crtc)
{
    return lines_in(crtc, crtc->regs[CRTC_MAX_RASTER] - crtc->raster);
}

static inline void pass_plain_rows(struct crtc *crtc, unsigned rows)
{
    unsigned address = crtc->row_start + rows * crtc->regs[CRTC_H_DISPLAYED];
    crtc->address = crtc->next_row_start = crtc->row_start = address & CRTC_ADDRESS_MASK;
    enter_row(crtc, crtc->row + rows);
    window_leave_top(crtc);
    window_compare(crtc);
}

/* They stop short of the row's last. */
static inline void pass_plain_lines(struct crtc *crtc, unsigned lines)
{
    cursor_pass_lines(crtc, lines);
    crtc->raster += (uint8_t)(lines * crtc_raster_step(crtc));
    crtc->next_row_start = (crtc->row_start + crtc->regs[CRTC_H_DISPLAYED]) & CRTC_ADDRESS_MASK;
    window_leave_top(crtc);
}

/* How many lines from this one are sure to be without the cursor, if its address is in the row. */
static inline unsigned lines_before_cursor(const struct crtc *crtc, unsigned lines)
{
    if (crtc->cursor == CRTC_CURSOR_STARTED)
        return 0;
    if (crtc->cursor == CRTC_CURSOR_ENDED || !cursor_edge_within(crtc, CRTC_CURSOR_START, lines))
        return lines;
    return lines_in(crtc, (crtc->regs[CRTC_CURSOR_START] & RASTER_MASK) - crtc->raster);
}

unsigned crtc_run_lines(struct crtc *crtc, unsigned limit, struct crtc_run *first)
{
    unsigned line = crtc->regs[CRTC_H_TOTAL] + 1U;
    if (limit < line || !starts_plain_line(crtc))
        return 0;
    describe_run(crtc, line, first);
    unsigned lines = lines_before_last(crtc) + (crtc->row != crtc->regs[CRTC_V_TOTAL]);
    if (lines * line > limit)
        lines = limit / line;
    if (cursor_offset(crtc, first) != CRTC_NOT_HERE)
        lines = lines_before_cursor(crtc, lines);
    if (lines > lines_before_last(crtc))
        pass_plain_rows(crtc, 1);
    else if (lines)
        pass_plain_lines(crtc, lines);
    return lines;
}

/* Passes the rows before the next that a register names, or else the lines before this row's last. */
static inline unsigned skip_plain_lines(struct crtc *crtc, unsigned limit)
{
    unsigned line = crtc->regs[CRTC_H_TOTAL] + 1U;
    if (limit < line || !starts_plain_line(crtc))
        return 0;

    unsigned rows = MIN(rows_until(crtc, CRTC_V_DISPLAYED), rows_until(crtc, CRTC_VSYNC_POSITION));
    rows = crtc->raster ? 0 : MIN(MIN(rows, rows_until(crtc, CRTC_V_TOTAL)), limit / row_characters(crtc));
    if (rows) {
        pass_plain_rows(crtc, rows);
        return rows * row_characters(crtc);
    }

    unsigned lines = MIN(lines_before_last(crtc), limit / line);
    if (lines)
        pass_plain_lines(crtc, lines);
    return lines * line;
}

unsigned crtc_skip_frames(struct crtc *crtc, unsigned limit, struct crtc_stop *last_frame)
{
    bool vsync = crtc->vsync;
    unsigned left = limit;
    for (unsigned steps = 0; left && crtc->vsync == vsync && steps < MAX_SKIP_STEPS; steps++) {
        unsigned length = skip_plain_lines(crtc, left);
        if (!length) {
            length = begin_run(crtc, left);
            if (pass_characters(crtc, length))
                *last_frame = (struct crtc_stop){*crtc, limit - left + length};
        }
        left -= length;
    }
    return limit - left;
}

unsigned crtc_skip(struct crtc *crtc, unsigned limit)
{
    struct crtc_stop last_frame;
    return crtc_skip_frames(crtc, limit, &last_frame);
}

#include "chips/crtc.h"

enum {
    ROW_MASK = 0x7f,
    RASTER_MASK = 0x1f,
    LAST_LINE_COLUMN = 1, /* where the chip decides that a line is the frame's last; R5 is compared one later */
    MAX_SKIP_STEPS = 48,  /* enough for a whole field of any ordinary mode */
};

static const uint8_t reg_masks[CRTC_REGS] = {0xff, 0xff, 0xff, 0xff, 0x7f, 0x1f, 0x7f, 0x7f, 0xf3,
                                             0x1f, 0x7f, 0x1f, 0x3f, 0xff, 0x3f, 0xff, 0x3f, 0xff};

static void start_frame(struct crtc *crtc)
{
    crtc->stage = CRTC_IN_ROWS;
    crtc->row = crtc->raster = crtc->adjust_lines = 0;
    crtc->row_start = crtc->next_row_start = crtc_address_in(crtc, CRTC_START_HIGH);
    crtc->first_line = crtc->v_display = true;
    crtc->row_synced = crtc->adjust_due = crtc->adjust_over = false;
    crtc->odd_field = crtc->frames & 1;
}

void crtc_reset(struct crtc *crtc, const uint8_t regs[16])
{
    *crtc = (struct crtc){.h_display = true};
    for (unsigned reg = 0; reg < CRTC_LIGHT_PEN_HIGH; reg++)
        crtc->regs[reg] = regs[reg] & reg_masks[reg];
    start_frame(crtc);
    crtc->address = crtc->row_start;
}

void crtc_write(struct crtc *crtc, unsigned address, uint8_t value)
{
    if (!(address & 1))
        crtc->selected = value & 0x1f;
    else if (crtc->selected < CRTC_LIGHT_PEN_HIGH)
        crtc->regs[crtc->selected] = value & reg_masks[crtc->selected];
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

/* The comparators. */

static inline unsigned columns_until(const struct crtc *crtc, unsigned column)
{
    return (uint8_t)(column - crtc->column);
}

/* Interlaced video counts rasters in twos, and takes RA0 from the field. If a row has an odd number of rasters,
 * RA0 alternates by row as well. */
static inline unsigned odd_rasters(const struct crtc *crtc)
{
    return (crtc->odd_field ^ (crtc->row & crtc->regs[CRTC_MAX_RASTER])) & 1;
}

static inline unsigned last_raster(const struct crtc *crtc)
{
    unsigned max = crtc->regs[CRTC_MAX_RASTER];
    return crtc_interlaces_video(crtc) ? (max + !odd_rasters(crtc)) & 0x1e : max;
}

static inline bool in_last_line(const struct crtc *crtc)
{
    return crtc->row == crtc->regs[CRTC_V_TOTAL] && crtc->raster == last_raster(crtc);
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

/* R7 is compared at every character, but starts one pulse a row. A pulse that is due as another ends prolongs it. */
static inline bool pulse_would_move(const struct crtc *crtc)
{
    bool due = crtc->row == crtc->regs[CRTC_VSYNC_POSITION] && !crtc->row_synced &&
               !(crtc->odd_field && crtc->raster == 0 && rows_are_uneven(crtc, crtc->row));
    return crtc->pulse ? crtc->vsync_lines == crtc_vsync_width(crtc) && !due : due;
}

/* R6 is compared after every character, except in a frame's first line. */
static inline bool display_would_end(const struct crtc *crtc)
{
    return crtc->row == crtc->regs[CRTC_V_DISPLAYED] && crtc->v_display && !crtc->first_line;
}

/* Frames are counted here, so with R6 above R4 the cursor stops blinking and the fields stop alternating. */
static inline void compare_row(struct crtc *crtc)
{
    if (display_would_end(crtc)) {
        crtc->v_display = false;
        crtc->frames++;
    }
}

/* Runs of characters. */

static inline void count_raster(struct crtc *crtc)
{
    bool row_over = crtc->raster == last_raster(crtc);
    if (row_over)
        crtc->row_start = crtc->next_row_start; /* even in the adjustment, where the row is not counted */
    if (row_over && crtc->stage != CRTC_IN_ADJUST) {
        crtc->row = (crtc->row + 1) & ROW_MASK;
        crtc->raster = 0;
        crtc->row_synced = false;
    } else if (crtc->regs[CRTC_H_TOTAL]) { /* lines of one character are not counted */
        crtc->raster = crtc_interlaces_video(crtc) ? (crtc->raster + 2) & 0x1e : (crtc->raster + 1) & RASTER_MASK;
    }
}

static inline void end_line(struct crtc *crtc)
{
    crtc->first_line = false;
    if (crtc->pulse)
        crtc->vsync_lines = crtc->vsync_lines % 16 + 1;
    count_raster(crtc);
    bool needs_extra_line =
        is_interlaced(crtc) && crtc->frames & 1 && !rows_are_uneven(crtc, crtc->regs[CRTC_V_TOTAL] + 1U);
    if (crtc->stage == CRTC_IN_EXTRA_LINE || (crtc->adjust_over && !needs_extra_line))
        start_frame(crtc);
    else if (crtc->stage != CRTC_IN_ROWS)
        crtc->stage = crtc->adjust_over ? CRTC_IN_EXTRA_LINE : CRTC_IN_ADJUST;
    crtc->column = 0;
    crtc->address = crtc->row_start;
    crtc->h_display = true;
}

/* The end of a frame is decided early in its last line, so R4 and R9 can then be rewritten for the next frame.
 * Deciding takes four characters: a frame of shorter lines gets one more of them. */
static inline void end_run(struct crtc *crtc, unsigned length)
{
    uint8_t last_column = (uint8_t)(crtc->column + length - 1);
    bool adjust_due = crtc->adjust_due;
    if (last_column == LAST_LINE_COLUMN && crtc->stage == CRTC_IN_ROWS && in_last_line(crtc))
        crtc->stage = CRTC_IN_LAST_LINE;
    crtc->adjust_due = last_column == LAST_LINE_COLUMN && crtc->stage != CRTC_IN_ROWS;
    if (last_column == crtc->regs[CRTC_H_TOTAL]) {
        end_line(crtc);
    } else {
        crtc->column = last_column + 1;
        crtc->address = (crtc->address + length) & CRTC_ADDRESS_MASK;
    }
    if (adjust_due && crtc->stage != CRTC_IN_ROWS) {
        crtc->adjust_over |= crtc->adjust_lines == crtc->regs[CRTC_V_ADJUST];
        crtc->adjust_lines = (crtc->adjust_lines + 1) & RASTER_MASK;
    }
    compare_row(crtc);
}

/* Acts on vertical sync, and returns how many characters can pass before anything vertical must be looked at again. */
static inline unsigned begin_run(struct crtc *crtc, unsigned limit)
{
    unsigned length = MIN(limit, columns_until(crtc, crtc->regs[CRTC_H_TOTAL]) + 1);
    if (pulse_would_move(crtc)) {
        crtc->pulse = !crtc->pulse;
        crtc->row_synced |= crtc->pulse;
        crtc->vsync_lines = 0;
    }
    if (crtc->late_pulse != crtc->pulse) {
        unsigned to_mid_line = columns_until(crtc, (crtc->regs[CRTC_H_TOTAL] + 1U) / 2);
        if (to_mid_line)
            length = MIN(length, to_mid_line);
        else
            crtc->late_pulse = crtc->pulse;
    }
    /* Turning interlace on just after an even field's sync has started therefore starts it a second time.
     * Split screens use that to find out which field is which. */
    bool old_vsync = crtc->vsync;
    crtc->vsync = is_interlaced(crtc) && !crtc->odd_field ? crtc->late_pulse : crtc->pulse;
    if (crtc->vsync != old_vsync || crtc->adjust_due || display_would_end(crtc))
        return 1;
    if (crtc->stage != CRTC_IN_ROWS || in_last_line(crtc))
        return MIN(length, columns_until(crtc, LAST_LINE_COLUMN) + 1);
    return length;
}

static inline void pass_characters(struct crtc *crtc, unsigned length)
{
    unsigned to_border = columns_until(crtc, crtc->regs[CRTC_H_DISPLAYED]);
    if (to_border < length) {
        crtc->h_display = false;
        crtc->next_row_start = (crtc->address + to_border) & CRTC_ADDRESS_MASK;
    }
    end_run(crtc, length);
}

static inline unsigned cursor_offset(const struct crtc *crtc, const struct crtc_run *run)
{
    static const uint8_t blink_bits[4] = {0, 0, 8, 16}; /* steady, off, every 16 frames, every 32 */
    unsigned offset = (crtc_address_in(crtc, CRTC_CURSOR_HIGH) - run->address) & CRTC_ADDRESS_MASK;
    if (offset >= run->displayed)
        return CRTC_NOT_HERE;
    unsigned start = crtc->regs[CRTC_CURSOR_START];
    bool lit = start < 0x20 || crtc->frames & blink_bits[start >> 5];
    bool in_shape = run->raster >= (start & RASTER_MASK) && run->raster <= crtc->regs[CRTC_CURSOR_END];
    return lit && in_shape ? offset : CRTC_NOT_HERE;
}

void crtc_run(struct crtc *crtc, unsigned limit, struct crtc_run *run)
{
    unsigned length = begin_run(crtc, limit);
    /* The last character of a line is never displayed, whatever R1 says. */
    unsigned to_border =
        MIN(columns_until(crtc, crtc->regs[CRTC_H_DISPLAYED]), columns_until(crtc, crtc->regs[CRTC_H_TOTAL]));
    run->length = length;
    run->displayed = crtc->h_display && crtc->v_display ? MIN(length, to_border) : 0;
    run->hsync_at = crtc_hsync_width(crtc) ? columns_until(crtc, crtc->regs[CRTC_HSYNC_POSITION]) : CRTC_NOT_HERE;
    run->address = crtc->address;
    run->raster = (uint8_t)(crtc_interlaces_video(crtc) ? (crtc->raster & 0x1e) | odd_rasters(crtc) : crtc->raster);
    run->cursor_at = cursor_offset(crtc, run);
    pass_characters(crtc, length);
}

/* Whole lines and rows. */

/* Whether the raster counter will reach R9 without wrapping, and do the same in every later row. */
static inline bool rasters_are_regular(const struct crtc *crtc)
{
    unsigned max = crtc->regs[CRTC_MAX_RASTER];
    return crtc->regs[CRTC_H_TOTAL] && crtc->raster <= max &&
           !(crtc_interlaces_video(crtc) && (max | crtc->raster) & 1);
}

static inline unsigned lines_in(const struct crtc *crtc, unsigned rasters)
{
    return rasters >> crtc_interlaces_video(crtc);
}

static inline unsigned row_characters(const struct crtc *crtc)
{
    return (lines_in(crtc, crtc->regs[CRTC_MAX_RASTER]) + 1) * (crtc->regs[CRTC_H_TOTAL] + 1U);
}

static inline unsigned rows_until(const struct crtc *crtc, enum crtc_reg reg)
{
    return (unsigned)(crtc->regs[reg] - crtc->row) & ROW_MASK;
}

static inline bool starts_plain_line(const struct crtc *crtc)
{
    return crtc->column == 0 && crtc->address == crtc->row_start && crtc->h_display && crtc->stage == CRTC_IN_ROWS &&
           !crtc->first_line && !crtc->pulse && !crtc->late_pulse && !crtc->vsync && rasters_are_regular(crtc) &&
           !pulse_would_move(crtc) && !display_would_end(crtc);
}

/* Passes the rows before the next that a register names, or else the lines before this row's last. */
static inline unsigned skip_plain_lines(struct crtc *crtc, unsigned limit)
{
    unsigned line = crtc->regs[CRTC_H_TOTAL] + 1U;
    unsigned width = crtc->regs[CRTC_H_DISPLAYED];
    if (limit < line || width >= line || !starts_plain_line(crtc))
        return 0;

    unsigned rows = MIN(rows_until(crtc, CRTC_V_DISPLAYED), rows_until(crtc, CRTC_VSYNC_POSITION));
    rows = crtc->raster ? 0 : MIN(MIN(rows, rows_until(crtc, CRTC_V_TOTAL)), limit / row_characters(crtc));
    if (rows) {
        crtc->address = crtc->next_row_start = crtc->row_start = (crtc->row_start + rows * width) & CRTC_ADDRESS_MASK;
        crtc->row = (crtc->row + rows) & ROW_MASK;
        crtc->row_synced = false;
        compare_row(crtc);
        return rows * row_characters(crtc);
    }

    unsigned lines = MIN(lines_in(crtc, crtc->regs[CRTC_MAX_RASTER] - crtc->raster), limit / line);
    if (lines) {
        crtc->raster += (uint8_t)(lines << crtc_interlaces_video(crtc));
        crtc->next_row_start = (crtc->row_start + width) & CRTC_ADDRESS_MASK;
    }
    return lines * line;
}

unsigned crtc_skip(struct crtc *crtc, unsigned limit)
{
    bool vsync = crtc->vsync;
    unsigned left = limit;
    for (unsigned steps = 0; left && crtc->vsync == vsync && steps < MAX_SKIP_STEPS; steps++) {
        unsigned length = skip_plain_lines(crtc, left);
        if (!length) {
            length = begin_run(crtc, left);
            pass_characters(crtc, length);
        }
        left -= length;
    }
    return limit - left;
}

/* Bounds on the addresses to come. */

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

bool crtc_range_ahead(const struct crtc *crtc, unsigned characters, struct crtc_range *range)
{
    if (crtc->stage != CRTC_IN_ROWS || !rasters_are_regular(crtc) || !addresses_are_regular(crtc))
        return false;
    unsigned into_row = lines_in(crtc, crtc->raster) * (crtc->regs[CRTC_H_TOTAL] + 1U) + crtc->column;
    unsigned later_rows = (into_row + characters) / row_characters(crtc);
    *range =
        (struct crtc_range){crtc->row_start, crtc->v_display ? (later_rows + 1) * crtc->regs[CRTC_H_DISPLAYED] : 0};
    return later_rows <= rows_until(crtc, CRTC_V_TOTAL);
}

/* If R6 does not end the display first, the adjustment and the extra line can show three more rows' addresses.
 * A row that matches R6 now may be over before the match counts. */
static unsigned addresses_in_rows(const struct crtc *crtc, unsigned rows, unsigned rows_to_last)
{
    if (!rows)
        rows = ROW_MASK + 1;
    return (rows <= rows_to_last + 1 ? rows : rows_to_last + 4) * crtc->regs[CRTC_H_DISPLAYED];
}

struct crtc_range crtc_range_of_this_frame(const struct crtc *crtc)
{
    if (!crtc->v_display)
        return (struct crtc_range){0};
    if (crtc->stage != CRTC_IN_ROWS || !addresses_are_regular(crtc))
        return every_address;
    bool end_missed = in_last_line(crtc) && crtc->column > LAST_LINE_COLUMN;
    unsigned rows_to_last = end_missed ? ROW_MASK + 1 : rows_until(crtc, CRTC_V_TOTAL);
    return (struct crtc_range){crtc->row_start,
                               addresses_in_rows(crtc, rows_until(crtc, CRTC_V_DISPLAYED), rows_to_last)};
}

struct crtc_range crtc_range_of_next_frame(const struct crtc *crtc)
{
    unsigned length = addresses_in_rows(crtc, crtc->regs[CRTC_V_DISPLAYED], crtc->regs[CRTC_V_TOTAL]);
    return (struct crtc_range){crtc_address_in(crtc, CRTC_START_HIGH), length};
}

void crtc_serialise(struct serialiser *serialiser, struct crtc *crtc)
{
    for (unsigned reg = 0; reg < CRTC_REGS; reg++) {
        serialise_u8(serialiser, &crtc->regs[reg]);
        serialiser_require(serialiser, !(crtc->regs[reg] & ~reg_masks[reg]));
    }
    serialise_u8_below(serialiser, &crtc->selected, 32);
    serialise_u8(serialiser, &crtc->column);
    serialise_u8_below(serialiser, &crtc->raster, RASTER_MASK + 1);
    serialise_u8_below(serialiser, &crtc->row, ROW_MASK + 1);
    serialise_u8_below(serialiser, &crtc->stage, CRTC_STAGES);
    serialise_u8_below(serialiser, &crtc->adjust_lines, RASTER_MASK + 1);
    serialise_u8_below(serialiser, &crtc->vsync_lines, 17);
    serialise_u8(serialiser, &crtc->frames);
    serialise_u16(serialiser, &crtc->address);
    serialise_u16(serialiser, &crtc->row_start);
    serialise_u16(serialiser, &crtc->next_row_start);
    serialiser_require(serialiser, (crtc->address | crtc->row_start | crtc->next_row_start) <= CRTC_ADDRESS_MASK);
    bool *flags[] = {&crtc->h_display, &crtc->v_display, &crtc->vsync,      &crtc->first_line, &crtc->row_synced,
                     &crtc->odd_field, &crtc->pulse,     &crtc->late_pulse, &crtc->adjust_due, &crtc->adjust_over};
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        serialise_bool(serialiser, flags[i]);
}

void crtc_describe(const struct crtc *crtc, struct buffer *out)
{
    static const char *const interlace[4] = {"not interlaced", "interlaced sync", "not interlaced",
                                             "interlaced sync and video"};
    static const char *const blink[4] = {"steady", "off", "blinking fast", "blinking slowly"};
    static const char *const skew[4] = {"0", "1", "2", "off"};
    const uint8_t *r = crtc->regs;
    for (unsigned reg = 0; reg < CRTC_REGS; reg++)
        buffer_printf(out, "R%u=&%02X%c", reg, r[reg], reg % 9 == 8 ? '\n' : ' ');
    buffer_printf(out, "line: %u characters, %u displayed, sync at %u for %u, skew %s\n", r[CRTC_H_TOTAL] + 1U,
                  r[CRTC_H_DISPLAYED], r[CRTC_HSYNC_POSITION], crtc_hsync_width(crtc), skew[crtc_display_skew(crtc)]);
    buffer_printf(out, "frame: %u rows of %u lines and %u more, %u displayed, sync at row %u for %u lines, %s\n",
                  r[CRTC_V_TOTAL] + 1U, lines_in(crtc, r[CRTC_MAX_RASTER]) + 1, r[CRTC_V_ADJUST], r[CRTC_V_DISPLAYED],
                  r[CRTC_VSYNC_POSITION], crtc_vsync_width(crtc), interlace[r[CRTC_INTERLACE_AND_SKEW] & 3]);
    buffer_printf(out, "cursor: address &%04X, rasters %u to %u, %s, skew %s\n",
                  crtc_address_in(crtc, CRTC_CURSOR_HIGH), r[CRTC_CURSOR_START] & 0x1fU, r[CRTC_CURSOR_END],
                  blink[r[CRTC_CURSOR_START] >> 5], skew[crtc_cursor_skew(crtc)]);
    buffer_printf(out, "counters: row %u, raster %u, column %u, address &%04X; R%u selected\n", crtc->row, crtc->raster,
                  crtc->column, crtc->address, crtc->selected);
}

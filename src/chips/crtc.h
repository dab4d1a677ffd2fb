/* Hitachi HD6845S CRT controller. It counts characters, not cycles: the board says how many have passed.
 * Every comparator tests for equality, so a counter that a rewritten register has passed runs on and wraps.
 * The skew delays and the length of the horizontal sync pulse change no counter, and are left to whatever draws. */
#ifndef PITWALL_CHIPS_CRTC_H
#define PITWALL_CHIPS_CRTC_H
#include "base/serialiser.h"

enum crtc_reg {
    CRTC_H_TOTAL,
    CRTC_H_DISPLAYED,
    CRTC_HSYNC_POSITION,
    CRTC_SYNC_WIDTHS,
    CRTC_V_TOTAL,
    CRTC_V_ADJUST,
    CRTC_V_DISPLAYED,
    CRTC_VSYNC_POSITION,
    CRTC_INTERLACE_AND_SKEW,
    CRTC_MAX_RASTER,
    CRTC_CURSOR_START,
    CRTC_CURSOR_END,
    CRTC_START_HIGH,
    CRTC_START_LOW,
    CRTC_CURSOR_HIGH,
    CRTC_CURSOR_LOW,
    CRTC_LIGHT_PEN_HIGH,
    CRTC_LIGHT_PEN_LOW,
    CRTC_REGS
};

/* How near a frame is to its end; crtc_frame.h has the moves between these. After the rows' last line come R5 lines of
 * fill. In each of them, R5 is either about to be asked, or has said that the frame is still short, or that it is full.
 */
enum crtc_phase {
    CRTC_ROWS,
    CRTC_LAST_ASKING,
    CRTC_LAST_SHORT,
    CRTC_LAST_FULL,
    CRTC_FILL_ASKING,
    CRTC_FILL_SHORT,
    CRTC_FILL_FULL,
    CRTC_ODD_LINE, /* which every other interlaced frame has */
    CRTC_PHASES
};

/* The vertical display: R6 cannot close it during its top line. */
enum crtc_window { CRTC_WINDOW_CLOSED, CRTC_WINDOW_OPEN, CRTC_WINDOW_TOP };

/* The cursor, as the row's earlier lines have left it. */
enum crtc_cursor { CRTC_CURSOR_WAITING, CRTC_CURSOR_STARTED, CRTC_CURSOR_ENDED };

enum {
    CRTC_ADDRESS_MASK = 0x3fff,
    CRTC_SKEW_OFF = 3,   /* as a skew: the output never rises */
    CRTC_NOT_HERE = 256, /* as an offset in a run */
    CRTC_LONGEST_SKIP = 1 << 20,
};

struct crtc { /* The counters are those of the next character to be put out. */
    uint8_t regs[CRTC_REGS];
    uint8_t selected;
    uint8_t column, raster, row;
    uint8_t phase, window, cursor; /* the enums of those names */
    uint8_t fill_count;            /* times that R5 has been asked in this frame */
    uint8_t sync_line;             /* of the vertical pulse, from 1; 0 between pulses */
    uint8_t frames; /* times that R6 has closed the window: blinks the cursor and alternates the fields */
    uint16_t address, row_start, next_row_start;
    bool h_display;
    bool odd_field;     /* the count of frames was odd when this one started */
    bool sync_spent;    /* this row has started a pulse */
    bool mid_line_sync; /* whether there was a pulse when mid-line last passed */
    bool vsync;         /* the pin */
};

/* Characters of one line, with consecutive addresses. Only the first can move vertical sync. */
struct crtc_run {
    unsigned length;
    unsigned displayed;           /* this many, from the first, have the display enabled, before skew */
    unsigned hsync_at, cursor_at; /* offsets; not in this run unless below its length */
    uint16_t address;             /* MA0-13 of the first */
    uint8_t raster;               /* RA0-4 */
};

/* Addresses from `first` on, wrapping at 14 bits. */
struct crtc_range {
    uint16_t first;
    unsigned length;
};

struct crtc_stop {
    struct crtc crtc;
    unsigned characters; /* on the way to it */
};

/* The longest skip from somewhere. It holds until one of R0-R11 changes. */
struct crtc_leap {
    struct crtc from;
    struct crtc_stop end, last_frame; /* the last frame that starts on the way; at 0 characters if none does */
    /* What the stops' addresses and counts of frames are measured from. If a frame starts, `origin` is its address. */
    uint16_t origin;
    uint8_t frames;
};

/* Zeroed memory is an empty set. */
struct crtc_leaps {
    struct crtc_leap known[2][2]; /* by vertical sync, and by field */
};

/* Starts a frame with R0-R15 as given. */
void crtc_reset(struct crtc *crtc, const uint8_t regs[16]);
/* Bit 0 of the address chooses between the register number and the register. */
void crtc_write(struct crtc *crtc, unsigned address, uint8_t value);
uint8_t crtc_peek(const struct crtc *crtc, unsigned address);
void crtc_strobe_light_pen(struct crtc *crtc);

/* Puts out at least one character and at most `limit`. */
void crtc_run(struct crtc *crtc, unsigned limit, struct crtc_run *run);
/* Puts out whole lines of a row, which differ from `first` only in their raster, and none of which moves vertical sync.
 * Returns how many: none, unless such a line starts here and fits in the limit. */
unsigned crtc_run_lines(struct crtc *crtc, unsigned limit, struct crtc_run *first);
/* Passes over characters, by whole rows where it can, stopping after one that moves vertical sync.
 * Returns how many it passed: at least one, and fewer than `limit` if that would take long. */
unsigned crtc_skip(struct crtc *crtc, unsigned limit);
/* The same, and notes each frame that starts, over the one before. */
unsigned crtc_skip_frames(struct crtc *crtc, unsigned limit, struct crtc_stop *last_frame);
/* Valid until the next call. */
struct crtc_leap *crtc_plan_leap(struct crtc_leaps *leaps, const struct crtc *crtc);
/* To one of its stops, from anywhere before that. */
void crtc_take_leap(struct crtc *crtc, const struct crtc_leap *leap, const struct crtc_stop *stop);

/* Bounds the addresses displayed in the next `characters`, and on to the end of the row that they reach. Returns how
 * many characters that is, or 0 if the addresses cannot be told: the frame may end first. */
unsigned crtc_range_ahead(const struct crtc *crtc, unsigned characters, struct crtc_range *range);
/* Bound the addresses displayed in what is left of this frame, and in any later one. */
struct crtc_range crtc_range_of_this_frame(const struct crtc *crtc);
struct crtc_range crtc_range_of_next_frame(const struct crtc *crtc);

void crtc_serialise(struct serialiser *serialiser, struct crtc *crtc);

static inline uint16_t crtc_address_in(const struct crtc *crtc, enum crtc_reg high)
{
    return (uint16_t)(crtc->regs[high] << 8 | crtc->regs[high + 1]);
}

static inline bool crtc_interlaces_video(const struct crtc *crtc)
{
    return (crtc->regs[CRTC_INTERLACE_AND_SKEW] & 3) == 3;
}

/* From one line of a row to the next. */
static inline unsigned crtc_raster_step(const struct crtc *crtc)
{
    return 1U << crtc_interlaces_video(crtc);
}

static inline unsigned crtc_display_skew(const struct crtc *crtc)
{
    return crtc->regs[CRTC_INTERLACE_AND_SKEW] >> 4 & 3;
}

static inline unsigned crtc_cursor_skew(const struct crtc *crtc)
{
    return crtc->regs[CRTC_INTERLACE_AND_SKEW] >> 6;
}

/* In characters; 0 gives no pulse. */
static inline unsigned crtc_hsync_width(const struct crtc *crtc)
{
    return crtc->regs[CRTC_SYNC_WIDTHS] & 15;
}

/* In lines. */
static inline unsigned crtc_vsync_width(const struct crtc *crtc)
{
    unsigned width = crtc->regs[CRTC_SYNC_WIDTHS] >> 4;
    return width ? width : 16;
}
#endif

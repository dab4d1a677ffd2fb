/* A television: a beam that follows the sync pulses, runs free without them, and leaves fields behind it.
 * Times are 2 MHz cycles. Nothing is ever cleared: each line knows which of its dots have been drawn,
 * and whether they are its own or are lent to it. */
#ifndef PITWALL_AV_DISPLAY_TV_H
#define PITWALL_AV_DISPLAY_TV_H
#include "machine/video.h"
#include <pitwall/types.h>

#include <string.h>

enum {
    TV_DOTS_PER_CYCLE = 8,
    TV_FIELDS = 3,                /* kept: the one being drawn, and two to weave */
    TV_LATEST_FLYBACK_LINE = 384, /* without vertical sync the beam goes back here */
    TV_LINES = PW_PICTURE_HEIGHT / 2,
    TV_TOP_LINE = 16,   /* lines from vertical sync to the top of the picture */
    TV_LEFT_DOT = 144,  /* dots from the middle of horizontal sync to its left edge */
    TV_LINE_DOTS = 1088 /* a whole line from the start of sync, and room for a character that overhangs it */
};

struct tv_line {
    int16_t left, right;             /* the dots drawn, counted from the start of sync */
    int16_t shown_left, shown_right; /* those of them that are not border */
    int16_t edge;                    /* the one at the picture's left edge */
    bool interlaced;
    const uint8_t *lent; /* the dots that are not border, or NULL if all are in the field */
};

struct tv_field {
    _Alignas(16) uint8_t dots[TV_LINES][TV_LINE_DOTS];
    struct tv_line lines[TV_LINES];
    bool lower; /* half a line below the other field */
};

struct tv {
    struct tv_field fields[TV_FIELDS];
    struct tv_field *drawing, *newest, *older;
    uint64_t field; /* counts flybacks */
    uint64_t line_start, hsync_end;
    int line; /* since vertical sync */
    int edge;
    uint8_t unseen[TV_LINE_DOTS]; /* takes what is drawn above or below the picture */
    uint8_t picture[PW_PICTURE_HEIGHT][PW_PICTURE_WIDTH];
};

/* The memory must be zeroed. */
void tv_init(struct tv *tv);
/* Starts the field afresh, with the last syncs this many cycles before `now`. */
void tv_resume(struct tv *tv, uint64_t now, unsigned since_hsync, unsigned hsync_cycles, uint64_t since_vsync);
void tv_vsync(struct tv *tv, uint64_t at);
void tv_next_line(struct tv *tv);
struct pw_area tv_area(const struct tv *tv);
const uint8_t *tv_picture(struct tv *tv);
const uint8_t *tv_picture_so_far(struct tv *tv, uint64_t now, int *beam_x, int *beam_y);

/* Moves the beam on, and returns how many cycles it is into its line. */
static inline unsigned tv_sweep(struct tv *tv, uint64_t to)
{
    while ((int64_t)(to - tv->line_start) >= VIDEO_LINE_CYCLES) {
        tv->line_start += VIDEO_LINE_CYCLES;
        tv_next_line(tv);
    }
    return (unsigned)(to - tv->line_start) % VIDEO_LINE_CYCLES;
}

static inline int tv_edge_for(unsigned hsync_cycles)
{
    return TV_LEFT_DOT + (int)hsync_cycles * TV_DOTS_PER_CYCLE / 2;
}

/* A pulse in the first half of a line pulls the beam back without moving it down. The picture is placed from the
 * middle of the pulse, so its width scrolls it by half characters. */
static inline void tv_hsync(struct tv *tv, uint64_t at, unsigned cycles)
{
    if (at < tv->hsync_end)
        return;
    if (tv_sweep(tv, at) >= VIDEO_LINE_CYCLES / 2)
        tv_next_line(tv);
    tv->line_start = at;
    tv->hsync_end = at + cycles;
    tv->edge = tv_edge_for(cycles);
}

/* Where to put the dots of some cycles of the beam's line, all of which the caller must then fill. */
static inline uint8_t *tv_dots(struct tv *tv, unsigned position, unsigned cycles, bool interlaced, bool is_border)
{
    unsigned y = (unsigned)(tv->line - TV_TOP_LINE);
    if (y >= TV_LINES)
        return tv->unseen;
    struct tv_line *line = &tv->drawing->lines[y];
    uint8_t *dots = tv->drawing->dots[y];
    int left = (int)position * TV_DOTS_PER_CYCLE;
    int right = left + (int)cycles * TV_DOTS_PER_CYCLE;
    if (!line->right || left < line->left)
        *line = (struct tv_line){(int16_t)left, (int16_t)left, 0, 0, (int16_t)tv->edge, interlaced, NULL};
    if (!is_border) {
        line->shown_left = (int16_t)(line->shown_right ? line->shown_left : left);
        line->shown_right = (int16_t)right;
    }
    if (left > line->right)
        memset(dots + line->right, 0, (size_t)(left - line->right));
    line->right = (int16_t)MAX(line->right, right);
    return dots + left;
}

/* Whole lines */

/* Whether that pulse comes just as the beam's line ends, which is still blank, and that many more fit in the field. */
static inline bool tv_is_locked(const struct tv *tv, uint64_t hsync_at, unsigned hsync_cycles, unsigned lines)
{
    unsigned y = (unsigned)(tv->line - TV_TOP_LINE);
    return hsync_at == tv->line_start + VIDEO_LINE_CYCLES && tv->edge == tv_edge_for(hsync_cycles) &&
           tv->line + (int)lines < TV_LATEST_FLYBACK_LINE && (y >= TV_LINES || !tv->drawing->lines[y].right);
}

/* Lines that are painted from `position` on, with so many cycles of border, of dots, and of border again. */
struct tv_shape {
    unsigned position, before, shown, after;
    bool interlaced;
};

/* Shows dots in a line that is about to be passed, and so is never drawn on. They must stay as they are until tv->field
 * has gone up by TV_FIELDS. */
static inline void tv_lend(struct tv *tv, unsigned lines_down, struct tv_shape shape, const uint8_t *dots)
{
    unsigned y = (unsigned)(tv->line - TV_TOP_LINE) + lines_down;
    if (y >= TV_LINES)
        return;
    unsigned from = shape.position + shape.before, to = from + shape.shown;
    tv->drawing->lines[y] = (struct tv_line){.left = (int16_t)(shape.position * TV_DOTS_PER_CYCLE),
                                             .right = (int16_t)((to + shape.after) * TV_DOTS_PER_CYCLE),
                                             .shown_left = (int16_t)(from * TV_DOTS_PER_CYCLE),
                                             .shown_right = (int16_t)(to * TV_DOTS_PER_CYCLE),
                                             .edge = (int16_t)tv->edge,
                                             .interlaced = shape.interlaced,
                                             .lent = dots};
}

/* Stands for that many pulses, while it is locked. */
static inline void tv_pass_lines(struct tv *tv, unsigned lines, unsigned hsync_cycles)
{
    tv->line += (int)lines;
    tv->line_start += (uint64_t)lines * VIDEO_LINE_CYCLES;
    tv->hsync_end = tv->line_start + hsync_cycles;
}
#endif

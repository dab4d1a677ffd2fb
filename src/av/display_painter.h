/* The inside of a display. display.c draws any characters; display_lines.c shows whole lines from kept rows. */
#ifndef PITWALL_AV_DISPLAY_PAINTER_H
#define PITWALL_AV_DISPLAY_PAINTER_H
#include "av/display_rows.h"
#include "av/display_tables.h"
#include "av/display_tv.h"
#include "machine/outlets.h"

enum {
    CELL_DOTS = VIDEO_ULA_MAX_DOTS,
    BLANKING_RASTER = 8, /* RA3 blanks bitmaps, making the gaps between the rows of modes 3 and 6 */
    TELETEXT_DELAY = 3,  /* characters from a byte's fetch to its dots */
};

/* Shift registers, with the newest character lowest. */
struct delays {
    unsigned enable, cursor, lose;
    uint32_t teletext_bytes;
};

/* What the ULA was last given, as a write to the ULA can still alter its dots. */
struct character {
    uint8_t byte;
    bool bitmap_shown, has_cursor;
    struct saa5050_cell cell;
};

struct painter {
    struct display outlet;
    struct video_ula ula;    /* as of the last run */
    struct dot_table *table; /* for that; NULL until it is needed */
    struct delays delays;
    struct character last;
    struct saa5050 teletext;
    uint64_t time; /* when the next character starts */
    bool vsync;
    struct tv tv;
    struct dot_tables tables;
    struct teletext_dots teletext_dots;
    struct kept_rows rows;
};

/* Shows the lines and takes the television and the SAA5050 past them, but leaves the delays as they were. Returns how
 * many it showed, from the first: none unless they are of an ordinary shape. */
unsigned painter_show_lines(struct painter *painter, const struct video *video, const uint8_t *ram,
                            const struct crtc_run *first, unsigned lines, uint64_t start);

static inline struct dot_table *painter_table(struct painter *painter)
{
    if (!painter->table)
        painter->table = dot_table_for(&painter->tables, &painter->ula);
    return painter->table;
}

/* `count` bytes that lie 8 apart. */
static inline void painter_draw_bytes(struct painter *painter, const uint8_t *bytes, unsigned count, uint8_t *dots)
{
    if (video_ula_clock_shift(&painter->ula))
        dot_table_draw(painter_table(painter), &painter->ula, bytes, count, dots, CELL_DOTS);
    else
        dot_table_draw(painter_table(painter), &painter->ula, bytes, count, dots, CELL_DOTS / 2);
}

static inline bool delays_are_empty(const struct delays *delays)
{
    return !(delays->enable | delays->cursor | delays->lose);
}

static inline bool shows_slow_teletext(const struct video *video)
{
    return (video->ula.control & (VIDEO_ULA_TELETEXT | VIDEO_ULA_FAST_CLOCK)) == VIDEO_ULA_TELETEXT;
}

static inline bool is_plain_bitmap(const struct painter *painter, const struct video *video, const struct crtc_run *run)
{
    return run->cursor_at == CRTC_NOT_HERE && !(painter->delays.cursor | painter->delays.lose) &&
           run->address + run->length <= VIDEO_TELETEXT_ADDRESSING && !crtc_display_skew(&video->crtc) &&
           !(video->ula.control & VIDEO_ULA_TELETEXT);
}
#endif

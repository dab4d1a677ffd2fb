/* Whole lines of a row at once, while the television is locked to them: the border, plain bitmaps and MODE 7. */
#include "av/display_painter.h"

enum { BITMAP_LINES = 8, TELETEXT_TAIL = 1 /* characters after the last cell that are painted, as border */ };

/* Lines that are alike but for their raster. */
struct band {
    const struct video *video;
    const uint8_t *ram;
    const struct crtc_run *first;
    unsigned lines;
    unsigned position; /* where in the television's line each starts */
};

/* The row's bytes, joined in `spare` if the screen wraps within them. */
static const uint8_t *bytes_of(const struct band *band, unsigned per_character, uint8_t spare[ROW_BYTES])
{
    unsigned ma = band->first->address, to_wrap = 0x100 - (ma & 0xff);
    const uint8_t *bytes = band->ram + video_ram_address(band->video, ma, 0);
    if (band->first->displayed <= to_wrap)
        return bytes;
    const uint8_t *rest = band->ram + video_ram_address(band->video, ma + to_wrap, 0);
    size_t size = (size_t)band->first->displayed * per_character, before_wrap = (size_t)to_wrap * per_character;
    if (rest == bytes + before_wrap)
        return bytes;
    memcpy(spare + before_wrap, rest, size - before_wrap);
    return memcpy(spare, bytes, before_wrap);
}

static struct tv_shape shape_of(const struct band *band, unsigned before, unsigned after)
{
    unsigned shift = video_ula_clock_shift(&band->video->ula);
    return (struct tv_shape){band->position, before << shift, band->first->displayed << shift, after << shift,
                             crtc_interlaces_video(&band->video->crtc)};
}

static unsigned show_bitmap(struct painter *painter, const struct band *band)
{
    uint8_t spare[ROW_BYTES];
    unsigned count = band->first->displayed, shift = video_ula_clock_shift(&painter->ula);
    struct row_source source = {shift ? ROW_SLOW_BITMAP : ROW_FAST_BITMAP, video_ula_fingerprint(&painter->ula),
                                bytes_of(band, BITMAP_LINES, spare), count * BITMAP_LINES};
    struct kept_row *row = kept_row_for(&painter->rows, &source, band->first->address, painter->tv.field);
    if (!row)
        return 0;
    struct tv_shape shape = shape_of(band, 0, 0);
    size_t width = (size_t)count * TV_DOTS_PER_CYCLE << shift;
    unsigned step = crtc_raster_step(&band->video->crtc);
    for (unsigned i = 0, raster = band->first->raster; i < band->lines; i++, raster += step) {
        if (raster & BLANKING_RASTER)
            continue;
        unsigned line = raster % BITMAP_LINES;
        if (!(row->parts_drawn >> line & 1))
            painter_draw_bytes(painter, row->source.bytes + line, count, row->dots + line * width);
        row->parts_drawn |= 1U << line;
        tv_lend(&painter->tv, i, shape, row->dots + line * width);
    }
    return band->lines;
}

static uint8_t *teletext_line_of(struct kept_row *row, bool lower_row, size_t line)
{
    return row->dots + (line + (lower_row ? SAA5050_LINES : 0)) * row->source.size * CELL_DOTS;
}

static void draw_teletext_half(struct painter *painter, struct kept_row *row, bool lower_row)
{
    struct saa5050 chip = painter->teletext;
    struct saa5050_character characters[ROW_TELETEXT_CELLS];
    saa5050_decode(&chip, row->source.bytes, characters, row->source.size);
    teletext_draw_row(&painter->teletext_dots, &chip, lower_row, characters, row->source.size,
                      teletext_line_of(row, lower_row, 0));
    row->parts_drawn |= 1U << lower_row;
}

/* The chip counts lines by itself, so its row may end before the CRTC's does. */
static unsigned show_teletext(struct painter *painter, const struct band *band)
{
    struct saa5050 *chip = &painter->teletext;
    uint8_t spare[ROW_BYTES];
    unsigned count = band->first->displayed;
    const uint8_t *bytes = bytes_of(band, 1, spare);
    struct row_source source = {ROW_TELETEXT, saa5050_fingerprint(chip, bytes, count), bytes, count};
    struct kept_row *row = kept_row_for(&painter->rows, &source, band->first->address, painter->tv.field);
    if (!row)
        return 0;

    struct tv_shape shape = shape_of(band, TELETEXT_DELAY, TELETEXT_TAIL);
    unsigned lines = MIN(band->lines, (unsigned)SAA5050_LINES - chip->line);
    unsigned step = crtc_raster_step(&band->video->crtc);
    for (unsigned i = 0, raster = band->first->raster; i < lines; i++, raster += step) {
        if (!(row->parts_drawn >> (raster & 1) & 1))
            draw_teletext_half(painter, row, raster & 1);
        tv_lend(&painter->tv, i, shape, teletext_line_of(row, raster & 1, chip->line + i));
    }
    saa5050_pass_lines(chip, bytes, count, lines);
    return lines;
}

/* As MODE 7 has it, with time for the delays to empty before sync. */
static bool is_whole_teletext(const struct video *video, const struct crtc_run *run)
{
    unsigned passed = TELETEXT_DELAY + run->displayed + TELETEXT_TAIL + 1;
    return run->displayed <= ROW_TELETEXT_CELLS && passed < run->hsync_at && run->cursor_at == CRTC_NOT_HERE &&
           shows_slow_teletext(video) && crtc_display_skew(&video->crtc) == 1 &&
           run->address & (run->address + passed) & VIDEO_TELETEXT_ADDRESSING;
}

static unsigned show_band(struct painter *painter, const struct band *band)
{
    if (is_plain_bitmap(painter, band->video, band->first))
        return band->first->displayed ? show_bitmap(painter, band) : band->lines;
    if (!delays_are_empty(&painter->delays))
        return 0;
    if (!band->first->displayed)
        return band->lines;
    return is_whole_teletext(band->video, band->first) ? show_teletext(painter, band) : 0;
}

unsigned painter_show_lines(struct painter *painter, const struct video *video, const uint8_t *ram,
                            const struct crtc_run *first, unsigned lines, uint64_t start)
{
    unsigned shift = video_ula_clock_shift(&video->ula);
    unsigned to_hsync = first->hsync_at << shift, hsync_cycles = crtc_hsync_width(&video->crtc) << shift;
    if (first->length << shift != VIDEO_LINE_CYCLES || first->hsync_at >= first->length ||
        first->displayed > first->hsync_at || !tv_is_locked(&painter->tv, start + to_hsync, hsync_cycles, lines))
        return 0;
    lines = show_band(painter, &(struct band){video, ram, first, lines, VIDEO_LINE_CYCLES - to_hsync});
    if (lines)
        tv_pass_lines(&painter->tv, lines, hsync_cycles);
    return lines;
}

/* The path from RAM to the television: the CRTC's skew delays, the ULA, and the latch that feeds the SAA5050. */
#include "machine/display.h"

#include "base/memory.h"
#include "chips/saa5050.h"
#include "machine/display_tables.h"
#include "machine/display_tv.h"

enum {
    CELL_DOTS = VIDEO_ULA_MAX_DOTS,
    BLANKING_RASTER = 8, /* RA3 blanks bitmaps, making the gaps between the rows of modes 3 and 6 */
    DELAY_MASK = 7,      /* no skew is longer than this holds */
    CURSOR_MASK = 0x3f,  /* nor is a skewed cursor */
    LOSE_MASK = 15,      /* LOSE_DELAY, and one more to see it fall */
    TELETEXT_DELAY = 3,  /* characters from a byte's fetch to its dots */
    LOSE_DELAY = 2,      /* and from the display enable, which MODE 7 skews by one to match */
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

struct display {
    struct tv tv;
    struct dot_tables tables;
    struct dot_table *table;
    struct video_ula table_ula;
    struct delays delays;
    struct character last;
    struct saa5050 teletext;
    struct saa5050_font font;
    uint64_t dot_masks[256]; /* a byte of ones for each bit */
    uint64_t time;           /* when the next character starts */
    bool vsync;
};

static void choose_table(struct display *display, const struct video_ula *ula)
{
    display->table = dot_table_for(&display->tables, ula);
    display->table_ula = *ula;
}

struct display *display_new(void)
{
    struct display *display = memory_new(sizeof(struct display));
    tv_init(&display->tv);
    saa5050_build_font(&display->font);
    for (unsigned bits = 0; bits < 256; bits++) {
        uint8_t mask[8];
        for (unsigned dot = 0; dot < 8; dot++)
            mask[dot] = bits << dot & 0x80 ? 0xff : 0;
        memcpy(&display->dot_masks[bits], mask, sizeof mask);
    }
    struct video video;
    video_power_on(&video);
    display_resume(display, &video);
    return display;
}

void display_free(struct display *display)
{
    free(display);
}

void display_resume(struct display *display, const struct video *video)
{
    const struct crtc *crtc = &video->crtc;
    unsigned shift = video_ula_clock_shift(&video->ula);
    unsigned since_hsync = crtc->column - crtc->regs[CRTC_HSYNC_POSITION];
    display->time = video->time + (video->time & shift);
    tv_resume(&display->tv, display->time, since_hsync << shift, crtc_hsync_width(crtc) << shift,
              display->time - video->vsync_at);
    saa5050_start_field(&display->teletext, video->fields);
    if (crtc->window != CRTC_WINDOW_CLOSED && !crtc->vsync)
        display->teletext.line = (uint8_t)((crtc->raster / 2 + !crtc->h_display) % SAA5050_LINES);
    display->delays = (struct delays){0};
    display->last = (struct character){0};
    display->vsync = crtc->vsync;
    choose_table(display, &video->ula);
}

const uint8_t *display_picture(struct display *display)
{
    return tv_picture(&display->tv);
}

const uint8_t *display_picture_so_far(struct display *display, int *beam_x, int *beam_y)
{
    return tv_picture_so_far(&display->tv, display->time, beam_x, beam_y);
}

#define EVERY_DOT UINT64_C(0x0101010101010101)

static inline uint64_t half_of_cell(const struct display *display, struct saa5050_cell cell, unsigned half)
{
    uint64_t lit = display->dot_masks[(half ? cell.dots : cell.dots >> 8) & 0xff];
    return EVERY_DOT * cell.background ^ (EVERY_DOT * (cell.foreground ^ cell.background) & lit);
}

/* Character by character: skew, the cursor, and the ends of a line of teletext. */

/* Puts one half of the last character, or both, on the screen. */
static inline void paint(struct display *display, const struct video *video, uint64_t at, unsigned half,
                         unsigned cycles)
{
    const struct character *last = &display->last;
    uint64_t halves[2] = {0};
    if (video->ula.control & VIDEO_ULA_TELETEXT) {
        halves[0] = half_of_cell(display, last->cell, 0);
        halves[1] = half_of_cell(display, last->cell, 1);
    } else if (last->bitmap_shown) {
        dot_table_draw(display->table, &video->ula, &last->byte, 1, (uint8_t *)halves, CELL_DOTS);
    }
    uint64_t cursor = last->has_cursor ? EVERY_DOT * 7 : 0;
    uint64_t first = halves[half] ^ cursor;
    uint64_t second = halves[1] ^ cursor;
    uint8_t *dots = tv_dots(&display->tv, tv_sweep(&display->tv, at), cycles, crtc_interlaces_video(&video->crtc));
    memcpy(dots, &first, sizeof first);
    if (cycles == 2)
        memcpy(dots + sizeof first, &second, sizeof second);
}

/* The latch in front of the SAA5050 passes the byte and the display enable only while MA13 is set. */
static inline void clock_teletext(struct display *display, uint8_t byte, bool enabled, unsigned raster)
{
    struct delays *delays = &display->delays;
    delays->teletext_bytes = delays->teletext_bytes << 8 | byte;
    delays->lose = (delays->lose << 1 | enabled) & LOSE_MASK;
    if (delays->lose >> LOSE_DELAY & 1) {
        uint8_t code = (uint8_t)(delays->teletext_bytes >> 8 * TELETEXT_DELAY);
        saa5050_clock(&display->teletext, &display->font, raster & 1, &code, &display->last.cell, 1);
        return;
    }
    display->last.cell = (struct saa5050_cell){0};
    if (delays->lose >> (LOSE_DELAY + 1))
        saa5050_end_line(&display->teletext);
}

static inline bool delays_are_empty(const struct delays *delays)
{
    return !(delays->enable | delays->cursor | delays->lose);
}

static inline void draw_character(struct display *display, const struct video *video, const uint8_t *ram,
                                  const struct crtc_run *run, unsigned i, uint64_t at)
{
    struct delays *delays = &display->delays;
    struct character *last = &display->last;
    unsigned ma = (run->address + i) & CRTC_ADDRESS_MASK;
    bool linear = ma & VIDEO_TELETEXT_ADDRESSING;
    /* To refresh the RAM in MODE 7, MA6 is inverted in the first half of each 1 MHz cycle, which only 2 MHz bitmaps
     * show. Source: VectorEyes' LinearTTX, as beebjit records it on a real Master. */
    uint8_t byte = ram[video_ram_address(video, ma, run->raster)];
    bool refreshing = linear && !(at & 1) && video->ula.control & VIDEO_ULA_FAST_CLOCK;
    last->byte = refreshing ? ram[video_ram_address(video, ma ^ 0x40, run->raster)] : byte;
    delays->enable = (delays->enable << 1 | (i < run->displayed)) & DELAY_MASK;
    delays->cursor = (delays->cursor << 1 | (i == run->cursor_at)) & CURSOR_MASK;
    bool enabled = delays->enable >> crtc_display_skew(&video->crtc) & 1;
    unsigned cursor_skew = crtc_cursor_skew(&video->crtc);
    last->bitmap_shown = enabled && !(run->raster & BLANKING_RASTER);
    last->has_cursor = delays->cursor && cursor_skew != CRTC_SKEW_OFF &&
                       delays->cursor >> cursor_skew & video_ula_cursor_shape(&video->ula);
    if (!(at & 1))
        clock_teletext(display, linear ? byte : 0, enabled && linear, run->raster);
    if (!delays_are_empty(delays))
        paint(display, video, at, video->ula.control & VIDEO_ULA_TELETEXT && at & 1,
              1U << video_ula_clock_shift(&video->ula));
}

/* In runs: the middle of a line of teletext, and plain bitmaps. */

/* How many of the characters from the `from`th have consecutive bytes, and fall in the television's present line. */
static inline unsigned unbroken(const struct crtc_run *run, unsigned from, unsigned to, unsigned position,
                                unsigned shift)
{
    unsigned to_line_end = (VIDEO_LINE_CYCLES - position + shift) >> shift;
    unsigned to_wrap = 0x100 - ((run->address + from) & 0xff);
    return MIN(to - from, MIN(to_line_end, to_wrap));
}

static inline bool is_plain_teletext(const struct display *display, const struct video *video, unsigned ma)
{
    return (display->delays.lose & display->delays.enable) == DELAY_MASK && !display->delays.cursor &&
           (video->ula.control & (VIDEO_ULA_TELETEXT | VIDEO_ULA_FAST_CLOCK)) == VIDEO_ULA_TELETEXT &&
           ma & VIDEO_TELETEXT_ADDRESSING && crtc_display_skew(&video->crtc) != CRTC_SKEW_OFF;
}

/* Returns how many characters it drew. */
static unsigned draw_teletext(struct display *display, const struct video *video, const uint8_t *ram,
                              const struct crtc_run *run, unsigned from, unsigned to, uint64_t at)
{
    unsigned position = tv_sweep(&display->tv, at);
    unsigned count = unbroken(run, from, to, position, 1);
    uint8_t bytes[TELETEXT_DELAY + VIDEO_LINE_CYCLES / 2];
    for (unsigned i = 0; i < TELETEXT_DELAY; i++)
        bytes[i] = (uint8_t)(display->delays.teletext_bytes >> 8 * (TELETEXT_DELAY - 1 - i));
    memcpy(bytes + TELETEXT_DELAY, ram + video_ram_address(video, run->address + from, 0), count);
    for (unsigned i = 0; i < TELETEXT_DELAY; i++)
        display->delays.teletext_bytes = display->delays.teletext_bytes << 8 | bytes[count + i];
    display->delays.lose = LOSE_MASK;

    struct saa5050_cell cells[VIDEO_LINE_CYCLES / 2];
    saa5050_clock(&display->teletext, &display->font, run->raster & 1, bytes, cells, count);
    uint8_t *dots = tv_dots(&display->tv, position, 2 * count, crtc_interlaces_video(&video->crtc));
    for (size_t i = 0; i < count; i++) {
        uint64_t halves[2] = {half_of_cell(display, cells[i], 0), half_of_cell(display, cells[i], 1)};
        memcpy(dots + i * CELL_DOTS, halves, CELL_DOTS);
    }
    display->last = (struct character){.byte = bytes[count + TELETEXT_DELAY - 1],
                                       .bitmap_shown = !(run->raster & BLANKING_RASTER),
                                       .cell = cells[count - 1]};
    return count;
}

static void draw_characters(struct display *display, const struct video *video, const uint8_t *ram,
                            const struct crtc_run *run, unsigned from, unsigned to, uint64_t start)
{
    unsigned shift = video_ula_clock_shift(&video->ula);
    for (unsigned i = from; i < to;) {
        if (i >= run->displayed && delays_are_empty(&display->delays))
            i = MAX(i + 2, to) - 2; /* only the byte of the border's last microsecond can be shown */
        unsigned plain_to = MIN(MIN(to, run->displayed), i <= run->cursor_at ? run->cursor_at : to);
        uint64_t at = start + (i << shift);
        if (i < plain_to && is_plain_teletext(display, video, run->address + i))
            i += draw_teletext(display, video, ram, run, i, plain_to, at);
        else
            draw_character(display, video, ram, run, i++, at);
    }
}

static inline void draw_bitmap(struct display *display, const struct video *video, const uint8_t *ram,
                               const struct crtc_run *run, unsigned from, unsigned to, uint64_t start)
{
    unsigned shift = video_ula_clock_shift(&video->ula);
    while (from < to) {
        unsigned position = tv_sweep(&display->tv, start + (from << shift));
        unsigned address = video_ram_address(video, run->address + from, run->raster);
        unsigned count = unbroken(run, from, to, position, shift);
        uint8_t *dots = tv_dots(&display->tv, position, count << shift, crtc_interlaces_video(&video->crtc));
        if (shift)
            dot_table_draw(display->table, &video->ula, ram + address, count, dots, CELL_DOTS);
        else
            dot_table_draw(display->table, &video->ula, ram + address, count, dots, CELL_DOTS / 2);
        display->last.byte = ram[address + (count - 1) * 8];
        from += count;
    }
}

static inline bool is_plain_bitmap(const struct display *display, const struct video *video, const struct crtc_run *run)
{
    return run->cursor_at == CRTC_NOT_HERE && !(display->delays.cursor | display->delays.lose) &&
           run->address + run->length <= VIDEO_TELETEXT_ADDRESSING && !crtc_display_skew(&video->crtc) &&
           !(video->ula.control & VIDEO_ULA_TELETEXT);
}

/* Leaves the delays as clocking the run through them would have. */
static inline void pass_plain_bitmap(struct display *display, const struct crtc_run *run)
{
    unsigned border = run->length - run->displayed;
    unsigned enable = ((display->delays.enable + 1) << MIN(run->displayed, 3)) - 1;
    display->delays.enable = enable << MIN(border, 3) & DELAY_MASK;
    display->delays.teletext_bytes = 0;
    display->last =
        (struct character){.byte = display->last.byte, .bitmap_shown = !border && !(run->raster & BLANKING_RASTER)};
}

static inline void draw_part(struct display *display, const struct video *video, const uint8_t *ram,
                             const struct crtc_run *run, unsigned from, unsigned to, uint64_t start, bool plain)
{
    if (!plain)
        draw_characters(display, video, ram, run, from, to, start);
    else if (!(run->raster & BLANKING_RASTER))
        draw_bitmap(display, video, ram, run, from, MIN(to, run->displayed), start);
}

/* Dots leave the ULA a cycle after their byte is fetched, so a write alters those of the cycle in which it was made,
 * and may cut a 1 MHz character in two. */
void display_begin(struct display *display, const struct video *video)
{
    if (video->ula.palette == display->table_ula.palette && video->ula.control == display->table_ula.control)
        return;
    bool has_halves = video_ula_clock_shift(&display->table_ula) || video->ula.control & VIDEO_ULA_TELETEXT;
    choose_table(display, &video->ula);
    uint64_t at = video->time - 1;
    if (!delays_are_empty(&display->delays))
        paint(display, video, at, has_halves && at & 1, video->time & video_ula_clock_shift(&video->ula) ? 2 : 1);
}

void display_draw(struct display *display, const struct video *video, const uint8_t *ram, const struct crtc_run *run,
                  uint64_t start)
{
    unsigned shift = video_ula_clock_shift(&video->ula);
    if (display->vsync != video->crtc.vsync) {
        display->vsync = video->crtc.vsync;
        if (display->vsync)
            tv_vsync(&display->tv, start);
        else
            saa5050_start_field(&display->teletext, video->fields);
    }

    bool plain = is_plain_bitmap(display, video, run);
    draw_part(display, video, ram, run, 0, MIN(run->hsync_at, run->length), start, plain);
    if (run->hsync_at < run->length) {
        tv_hsync(&display->tv, start + (run->hsync_at << shift), crtc_hsync_width(&video->crtc) << shift);
        draw_part(display, video, ram, run, run->hsync_at, run->length, start, plain);
    }
    if (plain)
        pass_plain_bitmap(display, run);
    display->time = start + (run->length << shift);
    tv_sweep(&display->tv, display->time - (1U << shift));
}

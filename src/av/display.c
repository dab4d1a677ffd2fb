/* The path from RAM to the television: the CRTC's skew delays, the ULA, and the latch that feeds the SAA5050. */
#include "av/display.h"

#include "av/display_painter.h"
#include "base/memory.h"

enum {
    DELAY_MASK = 7,     /* no skew is longer than this holds */
    CURSOR_MASK = 0x3f, /* nor is a skewed cursor */
    LOSE_MASK = 15,     /* LOSE_DELAY, and one more to see it fall */
    LOSE_DELAY = 2,     /* characters from the display enable to the dots; MODE 7 skews it by one to match the bytes */
};

static void take_ula(struct painter *painter, const struct video_ula *ula)
{
    painter->ula = *ula;
    painter->table = NULL;
}

static struct painter *painter_of(struct display *display)
{
    return (struct painter *)display;
}

static void resume(struct display *display, const struct video *video)
{
    struct painter *painter = painter_of(display);
    const struct crtc *crtc = &video->crtc;
    unsigned shift = video_ula_clock_shift(&video->ula);
    unsigned since_hsync = crtc->column - crtc->regs[CRTC_HSYNC_POSITION];
    painter->time = video->time + (video->time & shift);
    tv_resume(&painter->tv, painter->time, since_hsync << shift, crtc_hsync_width(crtc) << shift,
              painter->time - video->vsync_at);
    saa5050_start_field(&painter->teletext, video->fields);
    if (crtc->window != CRTC_WINDOW_CLOSED && !crtc->vsync)
        painter->teletext.line = (uint8_t)((crtc->raster / 2 + !crtc->h_display) % SAA5050_LINES);
    painter->delays = (struct delays){0};
    painter->last = (struct character){0};
    painter->vsync = crtc->vsync;
    take_ula(painter, &video->ula);
}

struct pw_area display_area(struct display *display)
{
    return tv_area(&painter_of(display)->tv);
}

const uint8_t *display_picture(struct display *display)
{
    struct painter *painter = painter_of(display);
    return tv_picture(&painter->tv);
}

const uint8_t *display_picture_so_far(struct display *display, int *beam_x, int *beam_y)
{
    struct painter *painter = painter_of(display);
    return tv_picture_so_far(&painter->tv, painter->time, beam_x, beam_y);
}

/* Character by character: skew, the cursor, and the ends of a line of teletext. */

/* Puts one half of the last character, or both, on the screen. */
static inline void paint(struct painter *painter, const struct video *video, uint64_t at, unsigned half,
                         unsigned cycles)
{
    const struct character *last = &painter->last;
    uint64_t halves[2] = {0};
    if (video->ula.control & VIDEO_ULA_TELETEXT) {
        teletext_draw_cell(&painter->teletext_dots, last->cell, (uint8_t *)halves);
    } else if (last->bitmap_shown) {
        dot_table_draw(painter_table(painter), &video->ula, &last->byte, 1, (uint8_t *)halves, CELL_DOTS);
    }
    uint64_t cursor = last->has_cursor ? EVERY_DOT * 7 : 0;
    uint64_t first = halves[half] ^ cursor;
    uint64_t second = halves[1] ^ cursor;
    bool is_shown =
        video->ula.control & VIDEO_ULA_TELETEXT ? painter->delays.lose >> LOSE_DELAY & 1 : last->bitmap_shown;
    uint8_t *dots =
        tv_dots(&painter->tv, tv_sweep(&painter->tv, at), cycles, crtc_interlaces_video(&video->crtc), !is_shown);
    memcpy(dots, &first, sizeof first);
    if (cycles == 2)
        memcpy(dots + sizeof first, &second, sizeof second);
}

/* The latch in front of the SAA5050 passes the byte and the display enable only while MA13 is set. */
static inline void clock_teletext(struct painter *painter, uint8_t byte, bool enabled, unsigned raster)
{
    struct delays *delays = &painter->delays;
    delays->teletext_bytes = delays->teletext_bytes << 8 | byte;
    delays->lose = (delays->lose << 1 | enabled) & LOSE_MASK;
    if (delays->lose >> LOSE_DELAY & 1) {
        uint8_t code = (uint8_t)(delays->teletext_bytes >> 8 * TELETEXT_DELAY);
        struct saa5050_character character;
        saa5050_decode(&painter->teletext, &code, &character, 1);
        painter->last.cell = saa5050_cell(&painter->teletext, &painter->teletext_dots.font, raster & 1, character);
        return;
    }
    painter->last.cell = (struct saa5050_cell){0};
    if (delays->lose >> (LOSE_DELAY + 1))
        saa5050_end_line(&painter->teletext);
}

static inline void draw_character(struct painter *painter, const struct video *video, const uint8_t *ram,
                                  const struct crtc_run *run, unsigned i, uint64_t at)
{
    struct delays *delays = &painter->delays;
    struct character *last = &painter->last;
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
        clock_teletext(painter, linear ? byte : 0, enabled && linear, run->raster);
    if (!delays_are_empty(delays))
        paint(painter, video, at, video->ula.control & VIDEO_ULA_TELETEXT && at & 1,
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

static inline bool is_plain_teletext(const struct painter *painter, const struct video *video, unsigned ma)
{
    return (painter->delays.lose & painter->delays.enable) == DELAY_MASK && !painter->delays.cursor &&
           shows_slow_teletext(video) && ma & VIDEO_TELETEXT_ADDRESSING &&
           crtc_display_skew(&video->crtc) != CRTC_SKEW_OFF;
}

/* Returns how many characters it drew. */
static unsigned draw_teletext(struct painter *painter, const struct video *video, const uint8_t *ram,
                              const struct crtc_run *run, unsigned from, unsigned to, uint64_t at)
{
    unsigned position = tv_sweep(&painter->tv, at);
    unsigned count = unbroken(run, from, to, position, 1);
    uint8_t bytes[TELETEXT_DELAY + VIDEO_LINE_CYCLES / 2];
    for (unsigned i = 0; i < TELETEXT_DELAY; i++)
        bytes[i] = (uint8_t)(painter->delays.teletext_bytes >> 8 * (TELETEXT_DELAY - 1 - i));
    memcpy(bytes + TELETEXT_DELAY, ram + video_ram_address(video, run->address + from, 0), count);
    for (unsigned i = 0; i < TELETEXT_DELAY; i++)
        painter->delays.teletext_bytes = painter->delays.teletext_bytes << 8 | bytes[count + i];
    painter->delays.lose = LOSE_MASK;

    struct saa5050_character characters[VIDEO_LINE_CYCLES / 2];
    saa5050_decode(&painter->teletext, bytes, characters, count);
    uint8_t *dots = tv_dots(&painter->tv, position, 2 * count, crtc_interlaces_video(&video->crtc), false);
    teletext_draw_line(&painter->teletext_dots, &painter->teletext, run->raster & 1, characters, count, dots);
    struct saa5050_cell cell =
        saa5050_cell(&painter->teletext, &painter->teletext_dots.font, run->raster & 1, characters[count - 1]);
    painter->last = (struct character){
        .byte = bytes[count + TELETEXT_DELAY - 1], .bitmap_shown = !(run->raster & BLANKING_RASTER), .cell = cell};
    return count;
}

/* Once the delays are empty, only the byte of the border's last microsecond can be shown. */
static inline void pass_border(struct painter *painter, const struct video *video, const uint8_t *ram,
                               const struct crtc_run *run, unsigned from, unsigned to, uint64_t start)
{
    unsigned last = run->length - 1;
    if ((start + (last << video_ula_clock_shift(&video->ula))) & 1)
        last--;
    if (last < from || last >= to)
        return;
    unsigned ma = (run->address + last) & CRTC_ADDRESS_MASK;
    painter->delays.teletext_bytes = ma & VIDEO_TELETEXT_ADDRESSING ? ram[video_ram_address(video, ma, 0)] : 0;
}

static void draw_characters(struct painter *painter, const struct video *video, const uint8_t *ram,
                            const struct crtc_run *run, unsigned from, unsigned to, uint64_t start)
{
    unsigned shift = video_ula_clock_shift(&video->ula);
    for (unsigned i = from; i < to;) {
        if (i >= run->displayed && delays_are_empty(&painter->delays)) {
            pass_border(painter, video, ram, run, i, to, start);
            return;
        }
        unsigned plain_to = MIN(MIN(to, run->displayed), i <= run->cursor_at ? run->cursor_at : to);
        uint64_t at = start + (i << shift);
        if (i < plain_to && is_plain_teletext(painter, video, run->address + i))
            i += draw_teletext(painter, video, ram, run, i, plain_to, at);
        else
            draw_character(painter, video, ram, run, i++, at);
    }
}

static inline void draw_bitmap(struct painter *painter, const struct video *video, const uint8_t *ram,
                               const struct crtc_run *run, unsigned from, unsigned to, uint64_t start)
{
    unsigned shift = video_ula_clock_shift(&video->ula);
    while (from < to) {
        unsigned position = tv_sweep(&painter->tv, start + (from << shift));
        unsigned address = video_ram_address(video, run->address + from, run->raster);
        unsigned count = unbroken(run, from, to, position, shift);
        uint8_t *dots = tv_dots(&painter->tv, position, count << shift, crtc_interlaces_video(&video->crtc), false);
        painter_draw_bytes(painter, ram + address, count, dots);
        painter->last.byte = ram[address + (count - 1) * 8];
        from += count;
    }
}

/* Leaves the delays as clocking the run through them would have. */
static inline void pass_plain_bitmap(struct painter *painter, const struct crtc_run *run)
{
    unsigned border = run->length - run->displayed;
    unsigned enable = ((painter->delays.enable + 1) << MIN(run->displayed, 3)) - 1;
    painter->delays.enable = enable << MIN(border, 3) & DELAY_MASK;
    painter->delays.teletext_bytes = 0;
    painter->last =
        (struct character){.byte = painter->last.byte, .bitmap_shown = !border && !(run->raster & BLANKING_RASTER)};
}

static inline void draw_part(struct painter *painter, const struct video *video, const uint8_t *ram,
                             const struct crtc_run *run, unsigned from, unsigned to, uint64_t start, bool plain)
{
    if (!plain)
        draw_characters(painter, video, ram, run, from, to, start);
    else if (!(run->raster & BLANKING_RASTER))
        draw_bitmap(painter, video, ram, run, from, MIN(to, run->displayed), start);
}

/* Dots leave the ULA a cycle after their byte is fetched, so a write alters those of the cycle in which it was made,
 * and may cut a 1 MHz character in two. */
static void begin_runs(struct display *display, const struct video *video)
{
    struct painter *painter = painter_of(display);
    if (video->ula.palette == painter->ula.palette && video->ula.control == painter->ula.control)
        return;
    bool has_halves = video_ula_clock_shift(&painter->ula) || video->ula.control & VIDEO_ULA_TELETEXT;
    take_ula(painter, &video->ula);
    uint64_t at = video->time - 1;
    if (!delays_are_empty(&painter->delays))
        paint(painter, video, at, has_halves && at & 1, video->time & video_ula_clock_shift(&video->ula) ? 2 : 1);
}

static void draw_run(struct display *display, const struct video *video, const uint8_t *ram, const struct crtc_run *run,
                     uint64_t start)
{
    struct painter *painter = painter_of(display);
    unsigned shift = video_ula_clock_shift(&video->ula);
    if (painter->vsync != video->crtc.vsync) {
        painter->vsync = video->crtc.vsync;
        if (painter->vsync)
            tv_vsync(&painter->tv, start);
        else
            saa5050_start_field(&painter->teletext, video->fields);
    }

    bool plain = is_plain_bitmap(painter, video, run);
    draw_part(painter, video, ram, run, 0, MIN(run->hsync_at, run->length), start, plain);
    if (run->hsync_at < run->length) {
        tv_hsync(&painter->tv, start + (run->hsync_at << shift), crtc_hsync_width(&video->crtc) << shift);
        draw_part(painter, video, ram, run, run->hsync_at, run->length, start, plain);
    }
    if (plain)
        pass_plain_bitmap(painter, run);
    painter->time = start + (run->length << shift);
    tv_sweep(&painter->tv, painter->time - (1U << shift));
}

/* Of lines that have been shown whole, only the end of the last can leave anything in the delays. */
static void end_shown_line(struct painter *painter, const struct video *video, const uint8_t *ram,
                           const struct crtc_run *run, uint64_t start)
{
    if (is_plain_bitmap(painter, video, run))
        pass_plain_bitmap(painter, run);
    else
        pass_border(painter, video, ram, run, run->displayed, run->length, start);
    painter->time = start + VIDEO_LINE_CYCLES;
}

static void draw_lines(struct display *display, const struct video *video, const uint8_t *ram,
                       const struct crtc_run *first, unsigned lines, uint64_t start)
{
    struct painter *painter = painter_of(display);
    struct crtc_run run = *first;
    unsigned step = crtc_raster_step(&video->crtc);
    while (lines) {
        unsigned shown = painter_show_lines(painter, video, ram, &run, lines, start);
        if (shown) {
            run.raster += (uint8_t)((shown - 1) * step);
            end_shown_line(painter, video, ram, &run, start + (uint64_t)(shown - 1) * VIDEO_LINE_CYCLES);
        } else {
            draw_run(display, video, ram, &run, start);
        }
        run.raster += (uint8_t)step;
        lines -= MAX(shown, 1);
        start = painter->time;
    }
}

struct display *display_new(void)
{
    struct painter *painter = memory_new(sizeof *painter);
    painter->outlet =
        (struct display){.resume = resume, .begin = begin_runs, .draw = draw_run, .draw_lines = draw_lines};
    tv_init(&painter->tv);
    teletext_dots_init(&painter->teletext_dots);
    struct video video;
    video_power_on(&video);
    resume(&painter->outlet, &video);
    return &painter->outlet;
}

void display_free(struct display *display)
{
    free(display);
}

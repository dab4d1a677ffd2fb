/* The whole sweep of the beam, with the picture in its place, line numbers and the palette on the left, and captions on
 * the right. */
#include "monitor/raster_picture.h"

#include "base/containers.h"
#include "base/text.h"
#include "monitor/diagram.h"

#include <inttypes.h>
#include <string.h>

enum { STRIP_LEFT = 46, STRIP_WIDTH = 64, LEFT = STRIP_LEFT + STRIP_WIDTH + 8 };
enum { TOP = 40, FOOT = 40, LEADER_WIDTH = 44, ROW_HEIGHT = DIAGRAM_LETTER_HEIGHT + 2, LINE_ROWS = 2 };
enum { WHAT_LETTERS = 32, WHO_LETTERS = 26, MOST_CAPTIONS = 120, NUMBERED_LINES = 20, MARK_RADIUS = 3 };
enum { PAPER = 0x14161a, BLANKING = 0x30343c, INK = 0xe8e8e8, FAINT_INK = 0x9aa0aa, HANDLER = 0xb0b0b0 };

static const struct family {
    const char *start, *name; /* of an event's `what`, and in the legend */
    uint32_t colour;
} families[] = {
    {NULL, "interrupt", 0xff6b81}, {"palette", "palette", 0xffd84a}, {"ULA", "ULA control", 0xff9a3c},
    {"CRTC", "CRTC", 0x6fe07a},    {"user", "user VIA", 0x5cc8ff},   {"system", "system VIA", 0xb79cff},
    {"", "other", 0xd8d8d8},
};

struct sheet {
    struct diagram *diagram;
    const struct pw_raster *raster;
    int x, y; /* of the picture's top left */
};

static uint32_t colour_of(const struct pw_raster_event *event)
{
    const struct family *family = families;
    while (!raster_is_interrupt(event) && !(family->start && text_starts_with(event->what, family->start)))
        family++;
    return family->colour;
}

/* A little dimmed, so that marks stand out on any of them. */
static uint32_t colour_of_dot(unsigned dot)
{
    return (dot & 1 ? 0xc00000U : 0) | (dot & 2 ? 0xc000U : 0) | (dot & 4 ? 0xc0U : 0);
}

static void draw_field(const struct sheet *sheet)
{
    const struct pw_raster *raster = sheet->raster;
    diagram_fill(sheet->diagram, LEFT, TOP, raster->right - raster->left, raster->bottom - raster->top, BLANKING,
                 DIAGRAM_OPAQUE);
    for (int i = 0; i < PW_PICTURE_WIDTH * PW_PICTURE_HEIGHT; i++)
        diagram_blend(sheet->diagram, sheet->x + i % PW_PICTURE_WIDTH, sheet->y + i / PW_PICTURE_WIDTH,
                      colour_of_dot(raster->picture[i]), DIAGRAM_OPAQUE);
    for (int line = 0; line * LINE_ROWS < raster->bottom - raster->top; line += NUMBERED_LINES) {
        AUTO_FREE char *number = text_format("%3d", line);
        int y = TOP + line * LINE_ROWS;
        diagram_text(sheet->diagram, 8, y - DIAGRAM_LETTER_HEIGHT / 2, number, FAINT_INK);
        diagram_line(sheet->diagram, STRIP_LEFT - 6, y, STRIP_LEFT - 1, y, FAINT_INK, DIAGRAM_OPAQUE);
    }
}

/* The different colours that each line could show. */
static void draw_palettes(const struct sheet *sheet)
{
    int height = sheet->raster->bottom - sheet->raster->top;
    diagram_text(sheet->diagram, STRIP_LEFT, (TOP - DIAGRAM_LETTER_HEIGHT) / 2, "palette", FAINT_INK);
    diagram_fill(sheet->diagram, STRIP_LEFT - 1, TOP - 1, STRIP_WIDTH + 2, height + 2, FAINT_INK, DIAGRAM_OPAQUE / 2);
    for (int line = 0; line < height / LINE_ROWS; line++) {
        uint8_t colours[8];
        size_t count = 0;
        for (size_t entry = 0; entry < COUNT_OF(*sheet->raster->palettes); entry++)
            if (!memchr(colours, sheet->raster->palettes[line][entry], count))
                colours[count++] = sheet->raster->palettes[line][entry];
        for (int x = 0; x < STRIP_WIDTH; x++)
            diagram_fill(sheet->diagram, STRIP_LEFT + x, TOP + line * LINE_ROWS, 1, LINE_ROWS,
                         colour_of_dot(colours[(size_t)x * count / STRIP_WIDTH]), DIAGRAM_OPAQUE);
    }
}

/* Either end is NULL if it lies outside the field. */
static void shade_handler(const struct sheet *sheet, const struct pw_raster_event *from,
                          const struct pw_raster_event *to)
{
    const struct pw_raster *raster = sheet->raster;
    int top = from ? from->y : raster->top, bottom = to ? to->y : raster->bottom - LINE_ROWS;
    for (int y = top; y <= bottom; y += LINE_ROWS) {
        int left = from && y == top ? from->x : raster->left, right = to && y == bottom ? to->x : raster->right;
        diagram_fill(sheet->diagram, sheet->x + left, sheet->y + y, right - left, LINE_ROWS, HANDLER,
                     DIAGRAM_OPAQUE * 2 / 5);
    }
}

/* A diamond for an interrupt, and a square for a write. */
static void draw_mark(struct diagram *diagram, int x, int y, bool is_diamond, uint32_t colour)
{
    int radius = is_diamond ? 2 * MARK_RADIUS : MARK_RADIUS;
    for (int down = -radius - 1; down <= radius + 1; down++) {
        for (int across = -radius - 1; across <= radius + 1; across++) {
            int distance = is_diamond ? abs(down) + abs(across) : MAX(abs(down), abs(across));
            if (distance <= radius + 1)
                diagram_blend(diagram, x + across, y + down, distance > radius ? 0 : colour, DIAGRAM_OPAQUE);
        }
    }
}

static void draw_events(const struct sheet *sheet)
{
    const struct pw_raster_event *first = sheet->raster->events, *end = first + sheet->raster->count;
    for (const struct pw_raster_event *event = first; event < end; event++) {
        if (event->kind == PW_RASTER_WRITE)
            continue;
        const struct pw_raster_event *from = raster_is_interrupt(event) ? event : NULL;
        const struct pw_raster_event *to = from ? raster_return(sheet->raster, from) : event;
        shade_handler(sheet, from, to);
        event = to ? to : end - 1;
    }
    for (const struct pw_raster_event *event = first; event < end; event++)
        if (event->kind != PW_RASTER_RETURN)
            draw_mark(sheet->diagram, sheet->x + event->x + MARK_RADIUS, sheet->y + event->y,
                      raster_is_interrupt(event), colour_of(event));
}

/* Each is as near level with its event as the others let it be: crowded ones spread both ways. */
static int *place_captions(const struct sheet *sheet, const struct raster_caption *captions, size_t count)
{
    int *down = memory_new((count + 1) * sizeof *down), last = sheet->diagram->height - FOOT - ROW_HEIGHT;
    AUTO_FREE int *up = memory_new((count + 1) * sizeof *up);
    for (size_t i = 0; i < count; i++) {
        up[i] = sheet->y + captions[i].first->y - ROW_HEIGHT / 2;
        down[i] = i ? MAX(up[i], down[i - 1] + ROW_HEIGHT) : up[i];
    }
    for (size_t i = count; i--;) {
        up[i] = i + 1 < count ? MIN(up[i], up[i + 1] - ROW_HEIGHT) : up[i];
        down[i] = CLAMP((up[i] + down[i]) / 2, TOP + (int)i * ROW_HEIGHT, last - (int)(count - 1 - i) * ROW_HEIGHT);
    }
    return down;
}

static void draw_captions(const struct sheet *sheet, const struct raster_caption *captions, size_t count)
{
    AUTO_FREE int *tops = place_captions(sheet, captions, count);
    int edge = sheet->x + sheet->raster->right;
    for (size_t i = 0; i < count; i++) {
        const struct pw_raster_event *event = captions[i].first;
        diagram_line(sheet->diagram, edge + 2, sheet->y + event->y, edge + LEADER_WIDTH - 4,
                     tops[i] + ROW_HEIGHT / 2 - 1, colour_of(event), DIAGRAM_OPAQUE * 2 / 3);
        AUTO_FREE char *what = text_format("%3u %s%-*s", event->line, captions[i].is_in_handler ? "  " : "",
                                           WHAT_LETTERS, captions[i].what);
        AUTO_FREE char *who = text_copy_part(captions[i].who, WHO_LETTERS);
        what[WHAT_LETTERS] = '\0';
        int x = diagram_text(sheet->diagram, edge + LEADER_WIDTH, tops[i], what, colour_of(event));
        diagram_text(sheet->diagram, x, tops[i], who, raster_is_interrupt(event) ? FAINT_INK : INK);
    }
}

static void draw_head_and_foot(const struct sheet *sheet, size_t captions_left_out)
{
    const struct pw_raster *raster = sheet->raster;
    AUTO_FREE char *title =
        text_format("Field %" PRIu64 ": cycles %" PRIu64 " to %" PRIu64, raster->field, raster->start, raster->end);
    diagram_text(sheet->diagram, sheet->x, (TOP - DIAGRAM_LETTER_HEIGHT) / 2, title, INK);
    int x = LEFT, y = sheet->diagram->height - (FOOT + DIAGRAM_LETTER_HEIGHT) / 2;
    for (const struct family *family = families; family < families + COUNT_OF(families); family++) {
        draw_mark(sheet->diagram, x + 6, y + DIAGRAM_LETTER_HEIGHT / 2, !family->start, family->colour);
        x = diagram_text(sheet->diagram, x + 18, y, family->name, family->colour) + 24;
    }
    diagram_fill(sheet->diagram, x, y + 3, 24, 8, HANDLER, DIAGRAM_OPAQUE / 2);
    diagram_text(sheet->diagram, x + 32, y, "in a handler", FAINT_INK);
    AUTO_FREE char *more = text_format("and %zu more", captions_left_out);
    if (captions_left_out)
        diagram_text(sheet->diagram, sheet->x + raster->right + LEADER_WIDTH, y, more, FAINT_INK);
}

bool raster_draw_png(const struct pw_raster *raster, const struct symbols *symbols, struct buffer *png,
                     struct pw_error *error)
{
    AUTO_ARRAY struct raster_caption *captions = raster_captions(raster, symbols);
    size_t count = MIN(arrlenu(captions), MOST_CAPTIONS);
    int width =
        LEFT + raster->right - raster->left + LEADER_WIDTH + (WHAT_LETTERS + WHO_LETTERS) * DIAGRAM_LETTER_WIDTH;
    int height = TOP + MAX(raster->bottom - raster->top, (int)count * ROW_HEIGHT) + FOOT;
    AUTO_FREE struct diagram *diagram = diagram_new(width, height, PAPER);
    struct sheet sheet = {diagram, raster, LEFT - raster->left, TOP - raster->top};
    draw_field(&sheet);
    draw_palettes(&sheet);
    draw_events(&sheet);
    draw_captions(&sheet, captions, count);
    draw_head_and_foot(&sheet, arrlenu(captions) - count);
    return host_encode_png(diagram->rgb, (unsigned)width, (unsigned)height, png, error);
}

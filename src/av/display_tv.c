#include "av/display_tv.h"

enum { EARLIEST_FLYBACK_LINE = 128 /* vertical sync sooner than this is ignored */ };

void tv_init(struct tv *tv)
{
    tv->drawing = &tv->fields[0];
    tv->newest = &tv->fields[1];
    tv->older = &tv->fields[2];
}

/* The field whose sync comes in the second half of a line starts half a line lower. */
static void start_field(struct tv *tv, bool lower)
{
    memset(tv->drawing->lines, 0, sizeof tv->drawing->lines);
    tv->drawing->lower = lower;
    tv->line = lower ? -1 : 0;
}

static void fly_back(struct tv *tv, bool lower)
{
    struct tv_field *spare = tv->older;
    tv->older = tv->newest;
    tv->newest = tv->drawing;
    tv->drawing = spare;
    tv->field++;
    start_field(tv, lower);
}

void tv_resume(struct tv *tv, uint64_t now, unsigned since_hsync, unsigned hsync_cycles, uint64_t since_vsync)
{
    since_hsync %= VIDEO_LINE_CYCLES;
    unsigned vsync_position = (unsigned)(since_hsync - since_vsync) % VIDEO_LINE_CYCLES;
    start_field(tv, vsync_position >= VIDEO_LINE_CYCLES / 2);
    tv->line += (int)((vsync_position + since_vsync) / VIDEO_LINE_CYCLES % TV_LATEST_FLYBACK_LINE);
    tv->line_start = now - since_hsync;
    tv->hsync_end = 0;
    tv->edge = tv_edge_for(hsync_cycles);
}

void tv_vsync(struct tv *tv, uint64_t at)
{
    unsigned position = tv_sweep(tv, at);
    if (tv->line >= EARLIEST_FLYBACK_LINE)
        fly_back(tv, position >= VIDEO_LINE_CYCLES / 2);
}

void tv_next_line(struct tv *tv)
{
    if (++tv->line >= TV_LATEST_FLYBACK_LINE)
        fly_back(tv, false);
}

/* Shows the first `width` dots of a line in a row of the picture. */
static void show_line(uint8_t *row, const struct tv_field *field, int y, int width)
{
    const struct tv_line *line = &field->lines[y];
    int first = line->lent ? line->shown_left : line->left, end = line->lent ? line->shown_right : line->right;
    const uint8_t *dots = line->lent ? line->lent : field->dots[y] + first;
    int left = CLAMP(first - line->edge, 0, width);
    int right = CLAMP(end - line->edge, left, width);
    memset(row, 0, (size_t)left);
    if (left < right)
        memcpy(row + left, dots + (line->edge + left - first), (size_t)(right - left));
    memset(row + right, 0, (size_t)(width - right));
}

static void show_both_rows(struct tv *tv, const struct tv_field *field, const struct tv_field *before, int y, int width)
{
    bool woven = field->lower != before->lower && field->lines[y].interlaced && before->lines[y].interlaced;
    show_line(tv->picture[2 * y + field->lower], field, y, width);
    show_line(tv->picture[2 * y + !field->lower], woven ? before : field, y, width);
}

struct pw_area tv_area(const struct tv *tv)
{
    int left = PW_PICTURE_WIDTH, right = 0, top = TV_LINES, bottom = 0;
    for (int y = 0; y < TV_LINES; y++) {
        const struct tv_line *line = &tv->newest->lines[y];
        int from = MAX(line->shown_left - line->edge, 0), to = MIN(line->shown_right - line->edge, PW_PICTURE_WIDTH);
        if (!line->right || from >= to)
            continue;
        left = MIN(left, from);
        right = MAX(right, to);
        top = MIN(top, y);
        bottom = y + 1;
    }
    return bottom ? (struct pw_area){left, 2 * top, right - left, 2 * (bottom - top)} : (struct pw_area){0};
}

const uint8_t *tv_picture(struct tv *tv)
{
    for (int y = 0; y < TV_LINES; y++)
        show_both_rows(tv, tv->newest, tv->older, y, PW_PICTURE_WIDTH);
    return tv->picture[0];
}

const uint8_t *tv_picture_so_far(struct tv *tv, uint64_t now, int *beam_x, int *beam_y)
{
    *beam_x = (int)tv_sweep(tv, now) * TV_DOTS_PER_CYCLE - tv->edge;
    int beam_line = tv->line - TV_TOP_LINE;
    *beam_y = 2 * beam_line;
    tv_picture(tv);
    for (int y = 0; y <= beam_line && y < TV_LINES; y++)
        show_both_rows(tv, tv->drawing, tv->newest, y,
                       y < beam_line ? PW_PICTURE_WIDTH : CLAMP(*beam_x, 0, PW_PICTURE_WIDTH));
    return tv->picture[0];
}

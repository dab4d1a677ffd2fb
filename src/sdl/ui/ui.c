#include "sdl/ui/ui.h"

#include <math.h>

enum { NARROW_BUTTON = 200, ARROW_WIDTH = 26, SCROLL_BAR = 14, ROWS_A_NOTCH = 3 };

void ui_begin(struct ui *ui, enum ui_input input)
{
    ui->input = input;
    ui->item_count = 0;
    ui->note[0] = '\0';
    memset((void *)ui->hints, 0, sizeof ui->hints);
}

static float gap_between(float start, float length, float other_start, float other_length)
{
    return fmaxf(other_start - (start + length), start - (other_start + other_length));
}

static SDL_FRect transposed(SDL_FRect box)
{
    return (SDL_FRect){box.y, box.x, box.h, box.w};
}

/* How far a box is from another, going down or up. Those straight ahead count as nearer. */
static float distance(SDL_FRect from, SDL_FRect to, bool forwards)
{
    float ahead = forwards ? to.y - (from.y + from.h) : from.y - (to.y + to.h);
    float aside = fmaxf(gap_between(from.x, from.w, to.x, to.w), 0);
    /* From something much wider, the way leads to the start of a row and not to its middle. */
    float off_centre = from.w > to.w + 2 * UI_ROW ? 0 : fabsf(centre_of(from).x - centre_of(to).x);
    return ahead < -1 ? INFINITY : ahead + 3 * aside + off_centre / 100;
}

void ui_end(struct ui *ui)
{
    ui->focus = CLAMP(ui->focus, 0, MAX(ui->item_count - 1, 0));
    if (ui->input < UI_UP || ui->input > UI_RIGHT)
        return;
    bool sideways = ui->input >= UI_LEFT, forwards = ui->input == UI_DOWN || ui->input == UI_RIGHT;
    SDL_FRect from = ui->items[ui->focus].box;
    float least = INFINITY;
    /* The first item is the page's head, which is only ever above. */
    for (int i = sideways; i < ui->item_count; i++) {
        SDL_FRect to = ui->items[i].box;
        float far = sideways ? distance(transposed(from), transposed(to), forwards) : distance(from, to, forwards);
        if (far < least) {
            least = far;
            ui->focus = i;
        }
    }
}

bool ui_takes(struct ui *ui, enum ui_input input)
{
    if (ui->input != input)
        return false;
    ui->input = UI_NOTHING;
    return true;
}

static bool has_focus(const struct ui *ui)
{
    return ui->focus == ui->item_count - 1;
}

static bool points_at(const struct ui *ui, SDL_FRect box)
{
    return SDL_PointInFRect(&ui->pointer, &box);
}

bool ui_item(struct ui *ui, SDL_FRect box, const char *label)
{
    g_assert(ui->item_count < UI_MOST_ITEMS);
    struct ui_item *item = &ui->items[ui->item_count++];
    item->box = box;
    g_strlcpy(item->label, label, sizeof item->label);
    if ((ui->input == UI_POINT || ui->input == UI_CLICK) && points_at(ui, box))
        ui->focus = ui->item_count - 1;
    return has_focus(ui);
}

bool ui_chosen(struct ui *ui)
{
    if (!has_focus(ui))
        return false;
    if (!ui->hints[UI_CONFIRM])
        ui->hints[UI_CONFIRM] = "Choose";
    return ui_takes(ui, UI_CONFIRM) || ui_takes(ui, UI_PRESS) ||
           (points_at(ui, ui->items[ui->focus].box) && ui_takes(ui, UI_CLICK));
}

void ui_note(struct ui *ui, const char *note)
{
    if (has_focus(ui) && note)
        g_strlcpy(ui->note, note, sizeof ui->note);
}

bool ui_offers(struct ui *ui, enum ui_input input, const char *hint)
{
    if (has_focus(ui))
        ui->hints[input] = hint;
    return has_focus(ui) && ui_takes(ui, input);
}

void ui_heading(struct ui *ui, SDL_FRect *column, const char *text)
{
    canvas_text(ui->canvas, cut_top(column, 30), (struct text_style){TEXT_STRONG, INK_DIM, TEXT_LEFT}, text);
}

void ui_paragraph(struct ui *ui, SDL_FRect *column, Uint32 ink, const char *text)
{
    cut_top(column, canvas_paragraph(ui->canvas, *column, (struct text_style){TEXT_PLAIN, ink, TEXT_LEFT}, text) + 12);
}

/* Returns the room inside it. */
static SDL_FRect add_row(struct ui *ui, SDL_FRect *column, const char *label)
{
    SDL_FRect box = cut_top(column, UI_ROW);
    cut_top(column, UI_GAP);
    canvas_panel(ui->canvas, box, CANVAS_CORNER, ui_item(ui, box, label) ? INK_ACCENT : INK_PANEL);
    return inset(box, UI_PADDING, 0);
}

static struct text_style row_style(const struct ui *ui, Uint32 usual_ink, enum text_align align)
{
    return (struct text_style){TEXT_PLAIN, has_focus(ui) ? INK_GROUND : usual_ink, align};
}

bool ui_button(struct ui *ui, SDL_FRect *column, const char *label, const char *detail)
{
    SDL_FRect room = add_row(ui, column, label);
    bool is_narrow = column->w < NARROW_BUTTON && !detail;
    float used = canvas_text(ui->canvas, is_narrow ? inset(room, -UI_PADDING + UI_GAP, 0) : room,
                             row_style(ui, INK_TEXT, is_narrow ? TEXT_CENTRE : TEXT_LEFT), label);
    cut_left(&room, used + UI_PADDING);
    canvas_text(ui->canvas, room, row_style(ui, INK_DIM, TEXT_RIGHT), detail);
    return ui_chosen(ui);
}

int ui_choice(struct ui *ui, SDL_FRect *column, const char *label, const char *value)
{
    SDL_FRect room = add_row(ui, column, label);
    room.w += UI_PADDING - UI_GAP;
    SDL_FRect middle = cut_right(&room, fminf(fmaxf(room.w * 0.55F, 130), 200));
    SDL_FRect less = cut_left(&middle, ARROW_WIDTH), more = cut_right(&middle, ARROW_WIDTH);
    canvas_text(ui->canvas, room, row_style(ui, INK_TEXT, TEXT_LEFT), label);
    canvas_text(ui->canvas, less, row_style(ui, INK_DIM, TEXT_CENTRE), "\u2039");
    canvas_text(ui->canvas, middle, row_style(ui, INK_ACCENT, TEXT_CENTRE), value);
    canvas_text(ui->canvas, more, row_style(ui, INK_DIM, TEXT_CENTRE), "\u203a");
    if (ui_offers(ui, UI_LEFT, "Change") || (points_at(ui, inset(less, -UI_PADDING, 0)) && ui_takes(ui, UI_CLICK)))
        return -1;
    int step = (has_focus(ui) && ui_takes(ui, UI_RIGHT)) || ui_chosen(ui);
    if (has_focus(ui))
        ui->hints[UI_CONFIRM] = NULL;
    return step;
}

void ui_key_cap(struct ui *ui, SDL_FRect *row, const char *legend, Uint32 ink)
{
    enum { HEIGHT = 21 };
    float width = fmaxf(canvas_text_width(ui->canvas, TEXT_SMALL, legend) + 12, HEIGHT);
    SDL_FRect cap = centred(cut_left(row, width), width, HEIGHT);
    cut_left(row, UI_GAP);
    canvas_panel(ui->canvas, cap, 4, INK_FAINT);
    canvas_text(ui->canvas, cap, (struct text_style){TEXT_SMALL, ink, TEXT_CENTRE}, legend);
}

SDL_FRect ui_cell(const struct ui_cells *cells, int index)
{
    float width = cells->box.w / (float)cells->columns;
    int place = index - cells->first, row = place / cells->columns;
    return (SDL_FRect){cells->box.x + (float)(place % cells->columns) * width,
                       cells->box.y + (float)row * cells->height, width, cells->height};
}

/* At an edge the input is left, so that the focus goes on to the next item. */
static void move_cursor(struct ui *ui, int *cursor, int count, int columns, int rows)
{
    bool is_grid = columns > 1;
    if (*cursor >= columns && ui_takes(ui, UI_UP))
        *cursor -= columns;
    if (*cursor / columns < (count - 1) / columns && ui_takes(ui, UI_DOWN))
        *cursor += columns;
    if (ui_takes(ui, UI_LEFT))
        *cursor -= is_grid ? 1 : rows;
    if (ui_takes(ui, UI_RIGHT))
        *cursor += is_grid ? 1 : rows;
    *cursor += (ui_takes(ui, UI_FAR_DOWN) - ui_takes(ui, UI_FAR_UP)) * rows * columns;
}

/* By the wheel or the bar. The cursor is carried along. */
static void scroll(struct ui *ui, struct ui_list *list, SDL_FRect bar, int all_rows, int columns, int rows)
{
    int top =
        list->top_row + (ui_takes(ui, UI_SCROLL_DOWN) - ui_takes(ui, UI_SCROLL_UP)) * (columns > 1 ? 1 : ROWS_A_NOTCH);
    if (points_at(ui, inset(bar, -UI_GAP, -UI_ROW)) && has_focus(ui) &&
        (ui_takes(ui, UI_CLICK) || ui_takes(ui, UI_DRAG)))
        top = (int)((ui->pointer.y - bar.y) / bar.h * (float)all_rows) - rows / 2;
    top = CLAMP(top, 0, all_rows - rows);
    list->cursor += (top - list->top_row) * columns;
    list->top_row = top;
}

static void draw_scroll_bar(struct ui *ui, SDL_FRect bar, int top_row, int all_rows, int rows)
{
    SDL_FRect track = cut_right(&bar, 4), thumb = track;
    thumb.h = fmaxf(track.h * (float)rows / (float)all_rows, 20);
    thumb.y += (track.h - thumb.h) * (float)top_row / (float)(all_rows - rows);
    canvas_panel(ui->canvas, track, 2, INK_PANEL);
    canvas_panel(ui->canvas, thumb, 2, INK_DIM);
}

struct ui_cells ui_cells(struct ui *ui, struct ui_list *list, SDL_FRect box, int count, int columns, float height)
{
    if (count == 0)
        return (struct ui_cells){.focused = -1, .chosen = -1};
    int rows = MAX((int)(box.h / height + 0.01F), 1), all_rows = (count + columns - 1) / columns;
    bool is_focused = ui_item(ui, box, "list"), scrolls = all_rows > rows;
    SDL_FRect bar = cut_right(&box, scrolls ? SCROLL_BAR : 0);
    if (is_focused)
        move_cursor(ui, &list->cursor, count, columns, rows);
    if (scrolls)
        scroll(ui, list, bar, all_rows, columns, rows);
    list->cursor = CLAMP(list->cursor, 0, count - 1);
    int row = list->cursor / columns;
    list->top_row = CLAMP(list->top_row, MAX(row - rows + 1, 0), MIN(row, MAX(all_rows - rows, 0)));
    if (scrolls)
        draw_scroll_bar(ui, bar, list->top_row, all_rows, rows);

    struct ui_cells cells = {
        box, list->top_row * columns, MIN((list->top_row + rows) * columns, count), columns, height, -1, -1};
    bool is_on_cell = false;
    for (int i = cells.first; i < cells.end && (ui->input == UI_POINT || ui->input == UI_CLICK); i++) {
        if (points_at(ui, ui_cell(&cells, i))) {
            list->cursor = i;
            is_on_cell = true;
        }
    }
    if (is_focused)
        cells.focused = list->cursor;
    if ((is_on_cell || ui->input != UI_CLICK) && ui_chosen(ui))
        cells.chosen = list->cursor;
    return cells;
}

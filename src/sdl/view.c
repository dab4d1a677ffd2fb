/* What the window shows: the picture with its overlays and a line of status, or else the menu. */
#include "sdl/overlays.h"

enum { STATUS_HEIGHT = 24, OVERLAY_PADDING = 10, OVERLAY_GAP = 6, POINTER_LINGERS_US = 2000000, MENU_FOOT = 36 };

static const struct overlay *const overlays[] = {&lap_times_overlay, &map_overlay, &ghost_overlay, &telemetry_overlay};
enum { OVERLAY_COUNT = G_N_ELEMENTS(overlays) };

static SDL_Rect drawn_area(struct pw_machine *machine)
{
    struct pw_area area = pw_picture_area(machine);
    return (SDL_Rect){area.left, area.top, area.width, area.height};
}

SDL_Rect view_crop(struct window *window)
{
    return crop_follow(&(struct crop){0}, drawn_area(window->machine));
}

void view_draw_picture(struct window *window, SDL_FRect room)
{
    screen_draw(window->screen, window->settings, window->part,
                screen_fit(window->screen, window->settings, window->part, room));
}

static void draw_beam(const struct window *window, struct canvas *canvas, SDL_FRect box)
{
    /* During flyback it is off the picture, and is shown at the nearest edge. */
    SDL_FPoint at = {(float)CLAMP(window->beam.x, 0, PW_PICTURE_WIDTH) * box.w / PW_PICTURE_WIDTH,
                     (float)(CLAMP(window->beam.y, 0, PW_PICTURE_HEIGHT - 2) + 1) * box.h / PW_PICTURE_HEIGHT};
    /* What is left of the field before is dimmed. */
    const Uint32 veil = 0x00000070;
    cut_top(&box, at.y - 1);
    SDL_FRect line = cut_top(&box, 2), rest_of_line = line;
    SDL_FPoint centre = centre_of(cut_left(&rest_of_line, at.x));
    centre.x = rest_of_line.x;
    canvas_box(canvas, rest_of_line, veil);
    canvas_box(canvas, box, veil);
    canvas_box(canvas, cut_left(&line, 14), INK_ACCENT);
    canvas_box(canvas, cut_right(&line, 14), INK_ACCENT);
    canvas_ring(canvas, centre, 8.5F, 5, INK_GROUND);
    canvas_ring(canvas, centre, 8.5F, 3, INK_ACCENT);
}

static void draw_overlay(struct window *window, struct canvas *canvas, const struct overlay *overlay, SDL_FRect box)
{
    canvas_panel(canvas, box, CANVAS_CORNER, INK_PANEL);
    if (!canvas->is_blind)
        overlay->draw(window, canvas, inset(box, OVERLAY_PADDING, OVERLAY_PADDING));
}

/* An overlay that there is no room for has an empty box. */
struct arrangement {
    SDL_FRect picture, boxes[OVERLAY_COUNT];
};

/* Down a strip on the right, and those for which that is too short down one on the left. */
static struct arrangement arrange_beside(SDL_FRect room, const float *heights)
{
    struct arrangement arrangement = {0};
    SDL_FRect strips[2];
    unsigned strip_count = 0;
    for (size_t i = 0; i < OVERLAY_COUNT; i++) {
        unsigned strip = 0;
        while (strip < strip_count && strips[strip].h < heights[i])
            strip++;
        if (heights[i] == 0 || strip == G_N_ELEMENTS(strips))
            continue;
        if (strip == strip_count)
            strips[strip_count++] =
                inset((strip ? cut_left : cut_right)(&room, OVERLAY_WIDTH + 2 * OVERLAY_GAP), OVERLAY_GAP, OVERLAY_GAP);
        arrangement.boxes[i] = cut_top(&strips[strip], heights[i]);
        cut_top(&strips[strip], OVERLAY_GAP);
    }
    arrangement.picture = room;
    return arrangement;
}

/* In a row underneath, which suits a wide picture in a window that is not. If they do not fit, nor does the picture. */
static struct arrangement arrange_below(SDL_FRect room, const float *heights)
{
    struct arrangement arrangement = {0};
    float width = 0, height = 0;
    for (size_t i = 0; i < OVERLAY_COUNT; i++) {
        width += heights[i] > 0 ? OVERLAY_WIDTH + OVERLAY_GAP : 0;
        height = MAX(height, heights[i]);
    }
    SDL_FRect row = centred(cut_bottom(&room, height + 2 * OVERLAY_GAP), width, height);
    for (size_t i = 0; i < OVERLAY_COUNT; i++)
        if (heights[i] > 0)
            arrangement.boxes[i] = inset(cut_left(&row, OVERLAY_WIDTH + OVERLAY_GAP), OVERLAY_GAP / 2.0F, 0);
    arrangement.picture = width <= room.w && room.h > 0 ? room : (SDL_FRect){0};
    return arrangement;
}

/* Returns where the picture goes. */
static SDL_FRect draw_overlays(struct window *window, struct canvas *canvas, SDL_FRect room)
{
    float heights[OVERLAY_COUNT];
    for (size_t i = 0; i < OVERLAY_COUNT; i++) {
        float inside = overlays[i]->height(window);
        heights[i] = inside > 0 ? inside + 2 * OVERLAY_PADDING : 0;
    }
    struct arrangement ways[] = {arrange_beside(room, heights), arrange_below(room, heights)};
    for (size_t way = 0; way < G_N_ELEMENTS(ways); way++)
        ways[way].picture = screen_fit(window->screen, window->settings, window->part, ways[way].picture);
    const struct arrangement *best = &ways[ways[1].picture.w > ways[0].picture.w];
    for (size_t i = 0; i < OVERLAY_COUNT; i++)
        if (best->boxes[i].h > 0)
            draw_overlay(window, canvas, overlays[i], best->boxes[i]);
    return best->picture;
}

static SDL_FRect times(SDL_FRect box, float factor)
{
    return (SDL_FRect){box.x * factor, box.y * factor, box.w * factor, box.h * factor};
}

void view_draw_game(struct window *window, struct canvas *canvas, SDL_FRect room)
{
    /* Overlays grow more slowly than the window does, so that a large display goes to the road. */
    const float comfortable_scale = 1.1F, least_share = 0.64F;
    float scale = canvas->scale, share = CLAMP(comfortable_scale / scale, least_share, 1);
    canvas->scale *= share;
    window->picture_box = times(draw_overlays(window, canvas, times(room, 1 / share)), share);
    canvas->scale = scale;
    screen_draw(window->screen, window->settings, window->part, window->picture_box);
    if (window->stopped)
        draw_beam(window, canvas, window->picture_box);
}

static void draw_lights(struct canvas *canvas, SDL_FRect *row, unsigned lights)
{
    static const char *const labels[] = {"caps lock", "shift lock", "tape", "drive 0", "drive 1"};
    for (unsigned light = G_N_ELEMENTS(labels); light--;) {
        bool lit = lights >> light & 1;
        struct text_style style = {TEXT_SMALL, lit ? INK_DIM : INK_FAINT, TEXT_RIGHT};
        cut_right(row, canvas_text(canvas, *row, style, labels[light]));
        canvas_dot(canvas, centre_of(cut_right(row, 16)), 3, lit ? INK_BAD : INK_FAINT);
        cut_right(row, 8);
    }
}

static void draw_status(const struct window *window, struct canvas *canvas, SDL_FRect row)
{
    const char *line = window->status ? window->status : window->hint;
    float width = line ? MIN(canvas_text_width(canvas, TEXT_STRONG, line) + 2 * OVERLAY_PADDING, row.w) : 0;
    SDL_FRect box = inset(cut_left(&row, width), 0, 1);
    canvas_panel(canvas, box, CANVAS_CORNER, window->status ? INK_ACCENT : INK_PANEL);
    canvas_text(canvas, box, (struct text_style){TEXT_STRONG, window->status ? INK_GROUND : INK_ACCENT, TEXT_CENTRE},
                line);
    if (window->settings->values[OPTION_LIGHTS] && row.w > 360)
        draw_lights(canvas, &row, window->lights);
}

static void draw(struct window *window)
{
    struct canvas *canvas = screen_canvas(window->screen);
    SDL_FRect all = {0, 0, canvas->width, canvas->height}, above = all;
    SDL_FRect status = cut_bottom(&above, menu_page(window) ? MENU_FOOT : STATUS_HEIGHT);
    if (menu_page(window)) {
        menu_draw(window);
        if (menu_page(window)->is_bare)
            above.h = window->picture_box.y + window->picture_box.h;
    } else {
        canvas_box(canvas, all, INK_BLACK);
        view_draw_game(window, canvas, window->settings->values[OPTION_LIGHTS] ? above : all);
        draw_status(window, canvas, inset(status, OVERLAY_GAP, 0));
    }
    notices_draw(&window->notices, canvas, inset(above, UI_GUTTER, 0));
    screen_present(window->screen, window->settings);
}

static void follow_machine(struct window *window)
{
    const SDL_Rect whole = {0, 0, PW_PICTURE_WIDTH, PW_PICTURE_HEIGHT};
    bool has_moved = pw_cycles(window->machine) != window->shown_cycle;
    window->shown_cycle = pw_cycles(window->machine);
    if (!window->stopped && (has_moved || window->stale))
        window->stale |= screen_take_picture(window->screen, pw_pixels(window->machine));
    bool is_cropped = !window->stopped && window->settings->values[OPTION_BORDER] == BORDER_CROPPED;
    if (is_cropped && (has_moved || window->stale))
        window->drawn = drawn_area(window->machine);
    SDL_Rect part = is_cropped ? crop_follow(&window->crop, window->drawn) : whole;
    unsigned lights = pw_lights(window->machine);
    window->stale |= !SDL_RectEquals(&part, &window->part) || lights != window->lights;
    window->part = part;
    window->lights = lights;
    for (size_t i = 0; has_moved && i < OVERLAY_COUNT; i++)
        window->stale |= overlays[i]->height(window) > 0 && overlays[i]->is_live(window);
}

static void tend_pointer(struct window *window, int64_t now_us)
{
    bool steers = window->settings->values[OPTION_MOUSE];
    SDL_ShowCursor(menu_page(window) || steers || now_us < window->pointer_moved_us + POINTER_LINGERS_US);
    bool is_captured = steers && window->focused && !menu_page(window) && !window->paused && !window->stopped;
    if (is_captured != window->has_pointer)
        SDL_SetWindowMouseGrab(screen_window(window->screen), is_captured);
    window->has_pointer = is_captured;
}

void view_show(struct window *window, const char *status)
{
    int64_t now_us = g_get_monotonic_time();
    tend_pointer(window, now_us);
    window->stale |= notices_expire(&window->notices, now_us) || status != window->status;
    window->status = status;
    if (window->minimised)
        return;
    follow_machine(window);
    if (window->stale)
        draw(window);
    window->stale = false;
}

/* The last ten minutes, to scrub along and watch. Nothing of them is lost unless the player drives on from a moment. */
#include "sdl/pages/pages.h"

enum { PANEL_HEIGHT = 88, CLOCK_WIDTH = 84, MOST_SLOWNESS = 8, HELD_US = 200000, STEPS_BEFORE_HURRYING = 8 };

struct timeline {
    uint64_t end;
    uint64_t wanted; /* where to go at the next tick, so that a drag costs one seek a picture; or 0 */
    unsigned slowness_before, steps_held;
    int64_t stepped_us;
    bool has_moved, takes_over, is_dragged, was_playing;
};

static void enter(struct window *window, void *state)
{
    *(struct timeline *)state =
        (struct timeline){.end = pw_cycles(window->machine), .slowness_before = window->slowness};
    window->watch_until = 0;
    window->waits_for_player = false;
}

static void leave(struct window *window, void *state)
{
    const struct timeline *timeline = state;
    window->watch_until = 0;
    window->slowness = timeline->slowness_before;
    /* At a breakpoint, the machine stays where it has stopped. */
    if (window->stopped)
        return;
    if (!timeline->takes_over && pw_cycles(window->machine) < timeline->end)
        pw_seek(window->machine, timeline->end);
    if (timeline->takes_over || (timeline->has_moved && window->played))
        window_take_over(window);
}

static bool is_playing(const struct window *window)
{
    return pw_cycles(window->machine) < window->watch_until;
}

static void go_to(struct window *window, struct timeline *timeline, int64_t cycle)
{
    window->watch_until = 0;
    timeline->wanted =
        (uint64_t)CLAMP(cycle, (int64_t)MAX(pw_history_start(window->machine), 1), (int64_t)timeline->end);
    timeline->has_moved = true;
}

static int64_t position(const struct window *window, const struct timeline *timeline)
{
    return (int64_t)(timeline->wanted ? timeline->wanted : pw_cycles(window->machine));
}

static void tick(struct window *window, void *state)
{
    struct timeline *timeline = state;
    if (timeline->wanted)
        pw_seek(window->machine, timeline->wanted);
    timeline->end = MAX(timeline->end, pw_cycles(window->machine));
    window->stale |= timeline->wanted || timeline->was_playing;
    timeline->was_playing = is_playing(window);
    timeline->wanted = 0;
}

static void step(struct window *window, struct timeline *timeline, int fields)
{
    int64_t to = position(window, timeline) + (int64_t)fields * PW_CYCLES_PER_FIELD;
    /* Past the end there is nothing to seek to, so the machine has to run. */
    if (to > (int64_t)timeline->end + PW_CYCLES_PER_FIELD / 2 && !timeline->wanted)
        window->watch_until = pw_cycles(window->machine) + 1;
    else if (fields)
        go_to(window, timeline, to);
}

void timeline_page_step(struct window *window, int fields)
{
    if (window->stopped)
        window_notice(window, "The debugger has the machine, and can step it both ways");
    else
        step(window, menu_page(window) == &timeline_page ? menu_state(window) : menu_open(window, &timeline_page),
             fields);
}

static void play_or_pause(struct window *window, struct timeline *timeline)
{
    enum { RUN_UP_SECONDS = 10 };
    bool was_playing = is_playing(window);
    if (!was_playing && position(window, timeline) + PW_CYCLES_PER_FIELD > (int64_t)timeline->end)
        go_to(window, timeline, (int64_t)timeline->end - (int64_t)RUN_UP_SECONDS * PW_CYCLES_PER_SECOND);
    tick(window, timeline);
    window->watch_until = was_playing ? 0 : timeline->end;
}

/* A second at a time, and five if the key is kept down. */
static void scrub(struct window *window, struct timeline *timeline, int way)
{
    int64_t now_us = g_get_monotonic_time();
    timeline->steps_held = now_us - timeline->stepped_us < HELD_US ? timeline->steps_held + 1 : 0;
    timeline->stepped_us = now_us;
    int64_t seconds = timeline->steps_held > STEPS_BEFORE_HURRYING ? 5 : 1;
    go_to(window, timeline, position(window, timeline) + way * seconds * PW_CYCLES_PER_SECOND);
}

static char *clock_text(int64_t cycles)
{
    int hundredths = (int)((cycles + PW_CYCLES_PER_SECOND / 200) / (PW_CYCLES_PER_SECOND / 100));
    return hundredths <= 0
               ? g_strdup("now")
               : g_strdup_printf("\u2212%d:%02d.%02d", hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
}

static void show_bar(struct window *window, struct timeline *timeline, struct ui *ui, SDL_FRect row)
{
    int64_t start = (int64_t)pw_history_start(window->machine), length = MAX((int64_t)timeline->end - start, 1);
    bool has_focus = ui_item(ui, row, "timeline");
    g_autofree char *time = clock_text((int64_t)timeline->end - position(window, timeline));
    canvas_figures(ui->canvas, cut_right(&row, CLOCK_WIDTH), (struct text_style){TEXT_STRONG, INK_TEXT, TEXT_RIGHT},
                   time);
    SDL_FRect track = centred(inset(row, 8, 0), row.w - 16, 6), done = track;
    done.w *= (float)(position(window, timeline) - start) / (float)length;
    canvas_panel(ui->canvas, track, 3, INK_FAINT);
    canvas_panel(ui->canvas, done, 3, has_focus ? INK_ACCENT : INK_DIM);
    canvas_dot(ui->canvas, (SDL_FPoint){done.x + done.w, centre_of(track).y}, has_focus ? 9 : 6,
               has_focus ? INK_ACCENT : INK_TEXT);

    if (ui->input == UI_CLICK)
        timeline->is_dragged = SDL_PointInFRect(&ui->pointer, &row);
    if (timeline->is_dragged && (ui_takes(ui, UI_CLICK) || ui_takes(ui, UI_DRAG)))
        go_to(window, timeline, start + (int64_t)((ui->pointer.x - track.x) / track.w * (float)length));
    int way = (has_focus && ui_takes(ui, UI_RIGHT)) - ui_offers(ui, UI_LEFT, "Scrub");
    way +=
        ui_takes(ui, UI_FAR_DOWN) + ui_takes(ui, UI_SCROLL_DOWN) - ui_takes(ui, UI_FAR_UP) - ui_takes(ui, UI_SCROLL_UP);
    if (way)
        scrub(window, timeline, way);
    if (ui_offers(ui, UI_CONFIRM, is_playing(window) ? "Pause" : "Play") || ui_takes(ui, UI_PRESS))
        play_or_pause(window, timeline);
}

static bool show_button(struct ui *ui, SDL_FRect *row, float share, const char *label)
{
    SDL_FRect box = cut_left(row, share - UI_GAP);
    cut_left(row, UI_GAP);
    return ui_button(ui, &box, label, NULL);
}

static void show_buttons(struct window *window, struct timeline *timeline, struct ui *ui, SDL_FRect row)
{
    static const char *const speeds[] = {
        [1] = "Full speed", [2] = "\u00bd speed", [4] = "\u00bc speed", [8] = "\u215b speed"};
    float unit = MIN(row.w, 900) / 100;
    row = centred(row, 100 * unit, row.h);
    if (show_button(ui, &row, 9 * unit, is_playing(window) ? "Pause" : "Play"))
        play_or_pause(window, timeline);
    if (show_button(ui, &row, 13 * unit, speeds[window->slowness]))
        window->slowness = window->slowness < MOST_SLOWNESS ? 2 * window->slowness : 1;
    if (show_button(ui, &row, 10 * unit, "\u2039 Field") || ui_takes(ui, UI_PREVIOUS))
        step(window, timeline, -1);
    if (show_button(ui, &row, 10 * unit, "Field \u203a") || ui_takes(ui, UI_NEXT))
        step(window, timeline, 1);
    if (show_button(ui, &row, 21 * unit, "Drive from here")) {
        tick(window, timeline);
        timeline->takes_over = window->played = true;
        menu_close(window);
        window_wait_for_player(window);
    }
    if (show_button(ui, &row, 20 * unit, "Save recording"))
        clips_save_recording(window);
    if (show_button(ui, &row, 17 * unit, "Save video"))
        clips_save_video(window);
}

static void show(struct window *window, void *state, struct ui *ui, SDL_FRect body)
{
    SDL_FRect panel = cut_bottom(&body, PANEL_HEIGHT);
    view_draw_game(window, ui->canvas, body);
    canvas_box(ui->canvas, panel, INK_GROUND);
    panel = inset(panel, UI_GUTTER, UI_GAP);
    show_bar(window, state, ui, cut_top(&panel, 40));
    show_buttons(window, state, ui, panel);
    ui->hints[UI_NEXT] = "One field";
    ui->hints[UI_BACK] = "Back to now";
}

const struct page timeline_page = {.title = "Instant replay",
                                   .state_size = sizeof(struct timeline),
                                   .enter = enter,
                                   .leave = leave,
                                   .show = show,
                                   .tick = tick,
                                   .is_bare = true};

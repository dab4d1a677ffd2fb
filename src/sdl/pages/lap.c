/* One lap: watching it, taking it over at any point, and all else that can be done with it. */
#include "sdl/overlays.h"
#include "sdl/pages/pages.h"
#include "sdl/ui/card.h"

#include <glib/gstdio.h>

enum { SIDE_WIDTH = 220, TRACE_HEIGHT = 64, TRACE_POINTS = 300, SEEKING_FIELDS = 150, SCRUB_STEPS = 60 };

struct one_lap {
    char *path, *origin;
    struct pw_lap *lap, *best; /* the second is NULL unless it is another lap */
    struct lap_view view;
    struct pw_error trouble; /* why there is no view */
    struct track_map map;
    double seconds;
    bool is_playing, is_dragged, wants_to_drive, is_doomed;
};

char *lap_page_origin(const struct listed_lap *lap)
{
    return lap->is_imported ? g_filename_display_basename(lap->path) : card_time(lap->summary.date);
}

char *lap_page_describe(const struct pw_lap_summary *lap)
{
    if (lap->flaws)
        return g_strdup_printf("Not valid: %s.", pw_flaw_text(lap->flaws));
    return g_strdup_printf("%s%s%s; %s; %s", lap->setup, *lap->setup ? "; " : "", lap->controller,
                           game_page_model_name(lap->model), game_page_firmware_name(lap->firmware));
}

static void leave(G_GNUC_UNUSED struct window *window, void *state)
{
    struct one_lap *one = state;
    lap_view_close(&one->view);
    pw_lap_free(one->lap);
    pw_lap_free(one->best);
    g_free(one->path);
    g_free(one->origin);
}

/* Playing */

static void play_field(struct window *window, struct one_lap *one)
{
    int16_t samples[WINDOW_SAMPLE_RATE / 10];
    pw_run(one->view.machine, PW_CYCLES_PER_FIELD);
    window_play_sound(window, samples, pw_take_samples(one->view.machine, samples, G_N_ELEMENTS(samples)));
    one->seconds = lap_view_point(&one->view).seconds;
    one->is_playing = one->seconds < pw_lap_summary(one->lap)->seconds;
}

static void tick(struct window *window, void *state)
{
    struct one_lap *one = state;
    if (!one->view.machine) {
        if (one->is_playing || one->wants_to_drive)
            window_warn(window, one->trouble.message);
        one->is_playing = one->wants_to_drive = false;
        return;
    }
    window->stale |= one->is_playing || !one->view.has_arrived;
    if (!one->view.has_arrived)
        lap_view_follow(&one->view, one->seconds, SEEKING_FIELDS);
    else if (one->is_playing)
        play_field(window, one);
    if (one->wants_to_drive && one->view.has_arrived) {
        one->wants_to_drive = false;
        pit_wall_drive_from(window, one->view.machine);
    }
}

static void go_to(struct one_lap *one, double seconds)
{
    one->seconds = CLAMP(seconds, pw_lap_sample(one->lap, 0).seconds, pw_lap_summary(one->lap)->seconds);
    one->view.has_arrived = false;
}

static void play_or_pause(struct one_lap *one)
{
    one->is_playing = !one->is_playing;
    if (one->is_playing && one->seconds >= pw_lap_summary(one->lap)->seconds)
        go_to(one, 0);
}

/* Exports */

static void export(struct window *window, const struct one_lap *one, const char *extension, struct bytes bytes)
{
    const struct pw_lap_summary *lap = pw_lap_summary(one->lap);
    const char *documents = g_get_user_special_dir(G_USER_DIRECTORY_DOCUMENTS);
    g_autofree char *folder = documents ? g_build_filename(documents, "pitwall", NULL) : own_path("exports");
    g_autofree char *stem = g_strdup_printf("%s-%s", lap->track, pw_time_text(lap->seconds).text);
    g_mkdir_with_parents(folder, 0700);
    g_autofree char *path =
        own_claim(folder, g_strcanon(stem, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS, '-'), extension);
    struct pw_error error;
    if (file_replace(path, bytes.data, bytes.size, &error))
        window_say(window, "Exported: %s", path);
    else
        window_warn(window, error.message);
}

/* Takes the text over. */
static void export_text(struct window *window, const struct one_lap *one, const char *extension, char *text)
{
    if (text)
        export(window, one, extension, (struct bytes){(const uint8_t *)text, strlen(text)});
    pw_free(text);
}

/* The page */

static void draw_speeds(struct canvas *canvas, SDL_FRect box, const struct pw_lap *lap, float top_mph, Uint32 ink)
{
    SDL_FPoint points[TRACE_POINTS + 1];
    double start = pw_lap_sample(lap, 0).metres / pw_lap_summary(lap)->metres * TRACE_POINTS;
    int first = (int)CLAMP(start, 0, TRACE_POINTS - 1);
    for (int i = first; i <= TRACE_POINTS; i++) {
        float mph = pw_lap_at_metres(lap, pw_lap_summary(lap)->metres * i / TRACE_POINTS).telemetry.speed_mph;
        points[i] =
            (SDL_FPoint){box.x + box.w * (float)i / TRACE_POINTS, box.y + box.h * (1 - CLAMP(mph / top_mph, 0, 1))};
    }
    canvas_path(canvas, points + first, G_N_ELEMENTS(points) - (size_t)first, 1.5F, ink);
}

static float top_speed(const struct pw_lap *lap)
{
    float top = 1;
    for (int i = 0; lap && i <= TRACE_POINTS; i++)
        top = SDL_max(top, pw_lap_at_metres(lap, pw_lap_summary(lap)->metres * i / TRACE_POINTS).telemetry.speed_mph);
    return top;
}

/* Speed against distance, which is also the bar to scrub along. */
static void show_trace(struct one_lap *one, struct ui *ui, SDL_FRect panel, const struct pw_lap_point *car)
{
    const struct pw_lap_summary *lap = pw_lap_summary(one->lap);
    bool has_focus = ui_item(ui, panel, "trace");
    SDL_FRect box = inset(panel, 10, 8);
    canvas_panel(ui->canvas, panel, CANVAS_CORNER, has_focus ? INK_ACCENT : INK_PANEL);
    canvas_panel(ui->canvas, inset(panel, 1.5F, 1.5F), CANVAS_CORNER - 1, INK_PANEL);
    for (int line = 1; line < PW_SECTORS; line++)
        canvas_box(ui->canvas, (SDL_FRect){box.x + box.w * (float)line / PW_SECTORS, box.y, 1, box.h}, INK_FAINT);
    float top_mph = SDL_max(top_speed(one->lap), top_speed(one->best));
    if (one->best)
        draw_speeds(ui->canvas, box, one->best, top_mph, INK_GHOST);
    draw_speeds(ui->canvas, box, one->lap, top_mph, INK_TEXT);
    float x = box.x + box.w * (float)CLAMP(car->metres / lap->metres, 0, 1);
    canvas_box(ui->canvas, (SDL_FRect){x - 1, panel.y + 3, 2, panel.h - 6}, INK_ACCENT);
    ui_note(ui, one->best ? "Speed round the lap, with your best lap's in blue." : "Speed round the lap.");

    if (ui->input == UI_CLICK)
        one->is_dragged = SDL_PointInFRect(&ui->pointer, &panel);
    if (one->is_dragged && (ui_takes(ui, UI_CLICK) || ui_takes(ui, UI_DRAG)))
        go_to(one, pw_lap_at_metres(one->lap, (ui->pointer.x - box.x) / box.w * lap->metres).seconds);
    int way = (has_focus && ui_takes(ui, UI_RIGHT)) - ui_offers(ui, UI_LEFT, "Scrub");
    way += 5 * (ui_takes(ui, UI_FAR_DOWN) - ui_takes(ui, UI_FAR_UP));
    if (way)
        go_to(one, one->seconds + way * lap->seconds / SCRUB_STEPS);
    if (ui_offers(ui, UI_CONFIRM, one->is_playing ? "Pause" : "Watch") || ui_takes(ui, UI_PRESS))
        play_or_pause(one);
    /* Right is taken, and the buttons lie that way. */
    ui->focus += has_focus && (ui_takes(ui, UI_UP) || ui_takes(ui, UI_DOWN));
}

static void draw_readings(struct canvas *canvas, SDL_FRect row, const struct one_lap *one,
                          const struct pw_lap_point *car)
{
    g_autofree char *speed = g_strdup_printf("%.0f mph", (double)car->telemetry.speed_mph);
    g_autofree char *gear = g_strconcat("gear ", telemetry_gear_name(car->telemetry.gear), NULL);
    canvas_figures(canvas, cut_left(&row, 76), (struct text_style){TEXT_STRONG, INK_TEXT, TEXT_LEFT},
                   pw_time_text(car->seconds).text);
    SDL_FRect gap = cut_left(&row, 60);
    if (one->best)
        draw_gap(canvas, gap, TEXT_STRONG, TEXT_LEFT, car->seconds - pw_lap_at_metres(one->best, car->metres).seconds);
    canvas_figures(canvas, cut_left(&row, 76), (struct text_style){TEXT_PLAIN, INK_TEXT, TEXT_RIGHT}, speed);
    canvas_figures(canvas, cut_left(&row, 64), (struct text_style){TEXT_PLAIN, INK_DIM, TEXT_RIGHT}, gear);
    cut_left(&row, UI_PADDING);
    float third = row.w / 3;
    canvas_meter(canvas, centred(cut_left(&row, third), third - 8, 8), 0, car->telemetry.throttle, INK_GOOD);
    canvas_meter(canvas, centred(cut_left(&row, third), third - 8, 8), 0, car->telemetry.brake, INK_BAD);
    canvas_meter(canvas, centred(row, third - 8, 8), 0.5F, (1 + car->telemetry.steering) / 2, INK_TEXT);
}

static void draw_facts(struct canvas *canvas, SDL_FRect box, const struct one_lap *one, const struct pw_lap_point *car)
{
    const struct pw_lap_summary *lap = pw_lap_summary(one->lap);
    canvas_panel(canvas, box, CANVAS_CORNER, INK_PANEL);
    box = inset(box, UI_PADDING, 8);
    SDL_FRect top = cut_top(&box, 28);
    canvas_figures(canvas, top, (struct text_style){TEXT_LARGE, lap->flaws ? INK_DIM : INK_TEXT, TEXT_LEFT},
                   pw_time_text(lap->seconds).text);
    if (one->best)
        draw_gap(canvas, top, TEXT_STRONG, TEXT_RIGHT, lap->seconds - pw_lap_summary(one->best)->seconds);
    canvas_text(canvas, cut_top(&box, 20), (struct text_style){TEXT_PLAIN, INK_TEXT, TEXT_LEFT}, lap->track);
    canvas_text(canvas, cut_top(&box, 16), (struct text_style){TEXT_SMALL, INK_DIM, TEXT_LEFT}, one->origin);
    struct map_mark marks[] = {{pw_lap_at_seconds(one->best, car->seconds), INK_GHOST}, {*car, INK_TEXT}};
    track_map_draw(&one->map, canvas, box, NULL, marks + !one->best, one->best ? 2 : 1);
}

static void show_racing(struct window *window, struct one_lap *one, struct ui *ui, SDL_FRect *column)
{
    const struct pw_lap_summary *lap = pw_lap_summary(one->lap);
    bool is_here = pit_wall_is_on_track_of(window, lap);
    if (window->laps.rival_was_chosen && pw_lap_summary(window->laps.rival)->id == lap->id) {
        if (ui_button(ui, column, "Race my best instead", ""))
            pit_wall_choose_rival(window, NULL);
        ui_note(ui, "This lap is your rival now.");
    } else {
        if (ui_button(ui, column, "Race against it", "")) {
            pit_wall_choose_rival(window, one->path);
            go_to(one, 0);
            one->wants_to_drive = !is_here;
            if (is_here)
                menu_close(window);
        }
        ui_note(ui,
                is_here
                    ? "It becomes the ghost, and the delta is to it."
                    : "This saves and leaves the game in hand. You start at its line, and are timed from the next.");
    }
    one->wants_to_drive |= ui_button(ui, column, "Drive from here", "");
    ui_note(ui, "This saves and leaves the game in hand, and gives you the car as it is in the picture.");
}

static void show_files(struct window *window, struct one_lap *one, struct ui *ui, SDL_FRect *column)
{
    if (ui_button(ui, column, "Export the lap", ".lap")) {
        size_t size;
        AUTO_FREE uint8_t *file = pw_lap_write(one->lap, &size);
        export(window, one, "lap", (struct bytes){file, size});
    }
    ui_note(ui, "For a friend to race against. The file holds a copy of the game.");
    if (ui_button(ui, column, "Export its samples", ".csv"))
        export_text(window, one, "csv", pw_lap_csv(one->lap));
    ui_note(ui, "A row for each sample, for a spreadsheet.");
    if (one->best && ui_button(ui, column, "Compare with best", ".svg"))
        export_text(window, one, "svg", pw_lap_compare(one->best, one->lap, NULL));
    if (one->best)
        ui_note(ui, "A picture of where this lap won and lost time, for a browser.");

    bool is_pressed = ui_button(ui, column, one->is_doomed ? "Delete it for good" : "Delete", "");
    struct pw_error error;
    if (is_pressed && one->is_doomed && (g_unlink(one->path) == 0 || file_fail_by_errno(one->path, &error)))
        menu_open(window, &laps_page);
    else if (is_pressed && one->is_doomed)
        window_warn(window, error.message);
    one->is_doomed = is_pressed || (one->is_doomed && ui->focus == ui->item_count - 1);
}

static void show(struct window *window, void *state, struct ui *ui, SDL_FRect body)
{
    struct one_lap *one = state;
    struct pw_lap_point car = pw_lap_at_seconds(one->lap, one->seconds);
    SDL_FRect side = cut_right(&body, SIDE_WIDTH);
    cut_right(&body, UI_GUTTER / 2.0F);
    show_trace(one, ui, cut_bottom(&body, TRACE_HEIGHT), &car);
    draw_readings(ui->canvas, cut_bottom(&body, UI_ROW), one, &car);
    g_autofree char *about = lap_page_describe(pw_lap_summary(one->lap));
    Uint32 ink = pw_lap_summary(one->lap)->flaws ? INK_BAD : INK_DIM;
    canvas_text(ui->canvas, cut_top(&body, 20), (struct text_style){TEXT_SMALL, ink, TEXT_LEFT}, about);
    lap_view_draw(&one->view, ui->canvas, body);
    if (!one->view.machine) {
        g_autofree char *cause = notices_for_player(one->trouble.message);
        SDL_FRect middle = centred(body, body.w - 4 * UI_GUTTER, 80);
        ui_paragraph(ui, &middle, INK_DIM, cause);
    }

    SDL_FRect buttons = cut_bottom(&side, (float)(one->best ? 7 : 6) * (UI_ROW + UI_GAP) - UI_GAP);
    cut_bottom(&side, UI_GAP);
    draw_facts(ui->canvas, side, one, &car);
    if (ui_button(ui, &buttons, one->is_playing ? "Pause" : "Watch", ""))
        play_or_pause(one);
    show_racing(window, one, ui, &buttons);
    show_files(window, one, ui, &buttons);
}

const struct page lap_page = {
    .title = "Lap", .state_size = sizeof(struct one_lap), .leave = leave, .show = show, .tick = tick};

void lap_page_open(struct window *window, const struct listed_lap *listed, const struct lap_records *records)
{
    struct pw_error error;
    struct pw_lap *lap = lap_load(listed->path, &error);
    if (!lap) {
        window_warn(window, error.message);
        return;
    }
    const struct listed_lap *best = lap_find(window->laps.listed, records->best_id);
    struct one_lap *one = menu_push(window, &lap_page);
    *one = (struct one_lap){.path = g_strdup(listed->path),
                            .origin = lap_page_origin(listed),
                            .lap = lap,
                            .best = best && best->summary.id != listed->summary.id ? lap_load(best->path, NULL) : NULL,
                            .map.metres = pw_lap_summary(lap)->metres};
    track_map_add_lap(&one->map, lap);
    track_map_add_lap(&one->map, one->best);
    if (lap_view_open(&one->view, lap, window->options.rom_folder, &one->trouble))
        pw_set_sample_rate(one->view.machine, WINDOW_SAMPLE_RATE, NULL);
    go_to(one, 0);
}

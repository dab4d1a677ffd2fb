/* The picture, the sound and the pace. */
#include "sdl/pages/pages.h"

static void show_options(struct window *window, struct ui *ui, SDL_FRect *column, const char *heading,
                         const enum option *options)
{
    ui_heading(ui, column, heading);
    for (; *options != OPTION_COUNT; options++)
        rows_option(window, ui, column, *options);
}

static void show(struct window *window, G_GNUC_UNUSED void *state, struct ui *ui, SDL_FRect body)
{
    static const enum option picture[] = {OPTION_BORDER, OPTION_SCALING,   OPTION_CRT,
                                          OPTION_VSYNC,  OPTION_TELEMETRY, OPTION_LAP_TIMES,
                                          OPTION_GHOST,  OPTION_LIGHTS,    OPTION_COUNT};
    static const enum option sound[] = {OPTION_VOLUME, OPTION_COUNT};
    static const enum option time[] = {OPTION_FAST_FORWARD, OPTION_FAST_TAPE, OPTION_PAUSE_UNFOCUSED,
                                       OPTION_CLIP_SECONDS, OPTION_COUNT};
    SDL_FRect left = cut_left(&body, (body.w - UI_GUTTER) / 2);
    cut_left(&body, UI_GUTTER);
    show_options(window, ui, &left, "Picture", picture);
    cut_top(&left, UI_GAP);
    canvas_box(ui->canvas, left, INK_BLACK);
    view_draw_picture(window, left);

    show_options(window, ui, &body, "Sound", sound);
    struct sound_health health = sound_buffer_health(window->sound);
    g_autofree char *note = g_strdup_printf("Sound is %u ms behind the picture, and has had %u gap%s.", health.delay_ms,
                                            health.gaps, health.gaps == 1 ? "" : "s");
    ui_note(ui, window->sound_card ? note : "There is no audio device.");
    cut_top(&body, 2 * UI_GAP);
    show_options(window, ui, &body, "Time", time);
    cut_top(&body, 2 * UI_GAP);
    ui_heading(ui, &body, "Programming");
    if (rows_action(window, ui, &body, action_label(ACTION_MONITOR), ACTION_MONITOR))
        window_act(window, ACTION_MONITOR);
}

const struct page settings_page = {.title = "Settings", .show = show};

/* What is plugged in, what it is doing, and how it feels. */
#include "sdl/overlays.h"
#include "sdl/pages/pages.h"

static void draw_device(const struct devices *devices, const struct controller *device, struct canvas *canvas,
                        SDL_FRect row)
{
    const char *state = device_is_calibrated(devices, device) ? "calibrated" : device->pad ? "pad" : "not calibrated";
    g_autofree char *about = g_strconcat(state, device->haptics.wheel ? ", force feedback" : "", NULL);
    canvas_dot(canvas, (SDL_FPoint){row.x + 4, centre_of(row).y}, 4, device->in_use ? INK_GOOD : INK_FAINT);
    cut_left(&row, 18);
    cut_right(&row, canvas_text(canvas, row, (struct text_style){TEXT_SMALL, INK_DIM, TEXT_RIGHT}, about) + UI_PADDING);
    canvas_text(canvas, row, (struct text_style){TEXT_PLAIN, INK_TEXT, TEXT_LEFT}, device_name(device));
}

static void draw_meters(struct canvas *canvas, SDL_FRect box, struct pw_controls controls)
{
    const struct {
        const char *name;
        float from, to;
        Uint32 ink;
    } meters[] = {{"Steering", 0.5F, (1 + controls.steering) / 2, INK_TEXT},
                  {"Throttle", 0, controls.throttle, INK_GOOD},
                  {"Brake", 0, controls.brake, INK_BAD}};
    const struct text_style label = {TEXT_PLAIN, INK_DIM, TEXT_LEFT};
    for (size_t i = 0; i < G_N_ELEMENTS(meters); i++) {
        SDL_FRect row = cut_top(&box, 26);
        canvas_text(canvas, cut_left(&row, 80), label, meters[i].name);
        canvas_meter(canvas, inset(row, 0, 8), meters[i].from, meters[i].to, meters[i].ink);
    }
    g_autofree char *lever = g_strconcat("Gear lever in ", telemetry_gear_name(controls.gear), NULL);
    canvas_text(canvas, cut_top(&box, 26), label, controls.has_shifter ? lever : NULL);
}

static void draw_legend(struct ui *ui, SDL_FRect box)
{
    static const char *const legend[][2] = {{"RT", "throttle"},  {"LT", "brake"},        {"RB", "gear up"},
                                            {"LB", "gear down"}, {"A", "confirm, fire"}, {"X", "starter"},
                                            {"Y", "rewind"},     {"Start", "this menu"}};
    for (size_t i = 0; i < G_N_ELEMENTS(legend); i++) {
        size_t line = i / 2;
        SDL_FRect cell = {box.x + (float)(i % 2) * box.w / 2, box.y + (float)line * 26, box.w / 2, 26},
                  cap = cut_left(&cell, 48);
        ui_key_cap(ui, &cap, legend[i][0], INK_TEXT);
        canvas_text(ui->canvas, cell, (struct text_style){TEXT_PLAIN, INK_DIM, TEXT_LEFT}, legend[i][1]);
    }
}

static void draw_devices(const struct devices *devices, struct ui *ui, SDL_FRect box)
{
    canvas_panel(ui->canvas, box, CANVAS_CORNER, INK_PANEL);
    box = inset(box, 20, UI_PADDING);
    draw_legend(ui, cut_bottom(&box, 4 * 26));
    draw_meters(ui->canvas, cut_bottom(&box, 4 * 26), devices_controls(devices));
    ui_heading(ui, &box, "Plugged in");
    for (unsigned i = 0; i < devices->count; i++)
        draw_device(devices, &devices->list[i], ui->canvas, cut_top(&box, 24));
    if (!devices->count)
        ui_paragraph(ui, &box, INK_TEXT, "Nothing yet. Plug in a pad, wheel, pedals or joystick at any time.");
}

static void forget_calibration(struct window *window)
{
    for (unsigned i = 0; i < window->devices.count; i++)
        g_tree_remove(window->settings->mappings, window->devices.list[i].guid);
    window_notice(window, "Calibration: forgotten for all that is plugged in");
}

static void show(struct window *window, G_GNUC_UNUSED void *state, struct ui *ui, SDL_FRect body)
{
    static const enum option options[] = {OPTION_FORCE_GAIN, OPTION_FORCE_INVERT, OPTION_RUMBLE, OPTION_DEAD_ZONE,
                                          OPTION_MOUSE};
    SDL_FRect column = cut_left(&body, (body.w - UI_GUTTER) / 2);
    cut_left(&body, UI_GUTTER);
    if (ui_button(ui, &column, "Calibrate a wheel, pedals or pad\u2026", "")) {
        if (window->devices.count)
            menu_push(window, &calibration_page);
        else
            window_notice(window, "Calibration: nothing is plugged in");
    }
    ui_note(ui, "It asks for each control in turn, and finds a gated gear lever too.");
    if (ui_button(ui, &column, "Pad buttons as keys\u2026", ""))
        menu_push(window, &pad_keys_page);
    ui_note(ui, "For games that know nothing of joysticks.");
    cut_top(&column, UI_PADDING);
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++)
        rows_option(window, ui, &column, options[i]);
    cut_top(&column, UI_PADDING);
    if (ui_button(ui, &column, "Forget their calibration", ""))
        forget_calibration(window);
    draw_devices(&window->devices, ui, body);
}

static void tick(struct window *window, void *state)
{
    float *shown = state;
    for (unsigned control = 0; control < CONTROL_COUNT; control++) {
        window->stale |= shown[control] != window->devices.values[control];
        shown[control] = window->devices.values[control];
    }
}

const struct page controllers_page = {
    .title = "Controllers", .state_size = sizeof(float[CONTROL_COUNT]), .show = show, .tick = tick};

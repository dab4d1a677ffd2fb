/* Asking for one control after another: all of them, or only the pedals of a wheel that is new. */
#include "sdl/input/calibration.h"
#include "sdl/pages/pages.h"

void calibration_page_ask_for_pedals(struct window *window)
{
    ((struct calibration *)menu_push(window, &calibration_page))->only_pedals = true;
}

void calibration_page_restart(struct window *window)
{
    struct calibration *calibration = menu_state(window);
    *calibration = (struct calibration){.only_pedals = calibration->only_pedals};
    if (!window->devices.count)
        menu_back(window);
}

static void finish(struct window *window)
{
    window_notice(window, "Calibration: done");
    window_save_settings(window);
    menu_back(window);
}

static void tick(struct window *window, void *state)
{
    struct calibration *calibration = state;
    window->stale = true;
    if (!window->focused)
        return;
    /* In a whole calibration every button is being asked for, so none can also mean something. */
    if (calibration->only_pedals && window->pressed >> (CONTROL_BUTTONS + PW_BUTTON_BACK) & 1)
        menu_back(window);
    else if (calibration_watch(calibration, &window->devices))
        finish(window);
}

static void show(struct window *window, void *state, struct ui *ui, SDL_FRect body)
{
    struct calibration_prompt prompt = calibration_prompt(state, &window->devices);
    const struct text_style line = {TEXT_PLAIN, INK_TEXT, TEXT_CENTRE};
    cut_top(&body, body.h / 5);
    canvas_text(ui->canvas, cut_top(&body, 90), (struct text_style){TEXT_HUGE, INK_ACCENT, TEXT_CENTRE},
                prompt.heading);
    canvas_text(ui->canvas, cut_top(&body, 26), line, prompt.text);
    canvas_text(ui->canvas, cut_top(&body, 26), line, prompt.more);
    canvas_meter(ui->canvas, centred(cut_top(&body, 80), 360, 12), 0, prompt.travel, INK_ACCENT);
    SDL_FRect button = centred(cut_top(&body, UI_ROW), 160, UI_ROW);
    if (ui_button(ui, &button, "Skip this step", NULL) && calibration_skip(state, &window->devices))
        finish(window);
    ui->hints[UI_BACK] = "Cancel";
}

const struct page calibration_page = {
    .title = "Calibration", .state_size = sizeof(struct calibration), .show = show, .tick = tick, .owns_devices = true};

/* The keys that work pitwall itself, and changing them. */
#include "sdl/pages/pages.h"

static const enum action order[ACTION_COUNT] = {
    ACTION_MENU,           ACTION_GAMES,          ACTION_PAUSE,       ACTION_FAST_FORWARD,  ACTION_REWIND,
    ACTION_SLOW_MOTION,    ACTION_TIMELINE,       ACTION_FIELD_BACK,  ACTION_FIELD_FORWARD, ACTION_LAPS,
    ACTION_RESTART_SECTOR, ACTION_EARLIER_SECTOR, ACTION_SAVE,        ACTION_LOAD,          ACTION_UNDO,
    ACTION_SCREENSHOT,     ACTION_RECORDING,      ACTION_FULL_SCREEN, ACTION_TELEMETRY,     ACTION_MUTE,
    ACTION_MOUSE,          ACTION_LAYOUT,         ACTION_PASTE,       ACTION_MONITOR,       ACTION_WORKBENCH,
    ACTION_QUIT,
};

static void show_hotkey(struct window *window, struct ui *ui, SDL_FRect box, struct remapping *remapping,
                        enum action action)
{
    bool has_focus = ui_item(ui, box, action_label(action));
    canvas_panel(ui->canvas, box, CANVAS_CORNER, has_focus ? INK_ACCENT : INK_PANEL);
    box = inset(box, UI_PADDING, 0);
    struct text_style style = {TEXT_PLAIN, has_focus ? INK_GROUND : INK_TEXT, TEXT_LEFT};
    canvas_text(ui->canvas, cut_left(&box, box.w * 0.55F), style, action_label(action));
    if (has_focus && remapping_offer(window, ui, remapping, binding_of_action(action))) {
        canvas_text(ui->canvas, box, style, "Press a key\u2026");
        return;
    }
    struct chord chords[2];
    size_t count = ui->canvas->is_blind
                       ? 0
                       : keymap_chords(&window->keymap, binding_of_action(action), chords, G_N_ELEMENTS(chords));
    for (size_t i = 0; i < count; i++) {
        g_autofree char *label = chord_label(chords[i]);
        ui_key_cap(ui, &box, label, INK_TEXT);
    }
}

static void show(struct window *window, void *state, struct ui *ui, SDL_FRect body)
{
    enum { ROWS = (ACTION_COUNT + 1) / 2 };
    remapping_guard(ui, state);
    SDL_FRect last_row = cut_bottom(&body, UI_ROW + UI_GAP);
    cut_bottom(&body, UI_GAP);
    float width = (body.w - UI_GUTTER) / 2, height = MIN(body.h / (float)ROWS, UI_ROW + UI_GAP);
    for (int i = 0; i < ACTION_COUNT; i++) {
        SDL_FRect box = {body.x + (i < ROWS ? 0 : width + UI_GUTTER), body.y + (float)(i % ROWS) * height, width,
                         height - UI_GAP};
        show_hotkey(window, ui, box, state, order[i]);
    }
    last_row.w = width;
    rows_scope(window, ui, &last_row);
}

const struct page hotkeys_page = {
    .title = "Hotkeys", .state_size = sizeof(struct remapping), .show = show, .take_key = remapping_take_key};

#include "sdl/pages/pages.h"

void rows_option(struct window *window, struct ui *ui, SDL_FRect *column, enum option option)
{
    g_autofree char *value = option_text(window->settings, option);
    int step = ui_choice(ui, column, option_info(option)->label, value);
    ui_note(ui, option_info(option)->hint);
    if (step)
        option_step(window->settings, option, step);
}

bool rows_action(struct window *window, struct ui *ui, SDL_FRect *column, const char *label, enum action action)
{
    g_autofree char *key = keymap_label(&window->keymap, binding_of_action(action));
    return ui_button(ui, column, label, ui->by_pad ? "" : key);
}

void rows_scope(struct window *window, struct ui *ui, SDL_FRect *column)
{
    window->remaps_all_games ^=
        ui_choice(ui, column, "Changes are for", window->remaps_all_games ? "all games" : "this game") != 0;
    ui_note(ui, "A key that you change for one game comes before one that you have changed for all.");
}

void remapping_guard(struct ui *ui, struct remapping *remapping)
{
    if (remapping->binding.kind == BINDING_UNSET || ui->input == UI_NOTHING)
        return;
    if (ui->input != UI_POINT)
        *remapping = (struct remapping){0};
    ui_takes(ui, ui->input);
}

bool remapping_offer(struct window *window, struct ui *ui, struct remapping *remapping, struct binding binding)
{
    if (binding_equals(remapping->binding, binding)) {
        /* Every other key is now an answer. */
        for (size_t i = 0; i < G_N_ELEMENTS(ui->hints); i++)
            ui->hints[i] = NULL;
        ui->hints[UI_BACK] = "Leave it as it is";
        return true;
    }
    if (ui->by_pad)
        return false;
    if (ui_offers(ui, UI_ERASE, "Put back"))
        keymap_reset(&window->keymap, binding);
    if (ui_offers(ui, UI_CONFIRM, "Change its key") || ui_chosen(ui))
        remapping->binding = binding;
    return false;
}

bool remapping_take_key(struct window *window, void *state, const SDL_Keysym *key)
{
    struct remapping *remapping = state;
    struct chord chord = chord_of_key(key);
    if (remapping->binding.kind == BINDING_UNSET)
        return false;
    if (chord.scancode == SDL_SCANCODE_LALT || chord.scancode == SDL_SCANCODE_UNKNOWN)
        return true;
    if (chord.scancode != SDL_SCANCODE_ESCAPE)
        keymap_bind(&window->keymap, chord, remapping->binding, window->remaps_all_games);
    *remapping = (struct remapping){0};
    return true;
}

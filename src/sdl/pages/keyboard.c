/* The BBC's keyboard: which of the player's keys presses each, changing that, and pressing one with a pad or mouse. */
#include "sdl/pages/key_caps.h"
#include "sdl/pages/pages.h"

static void press(struct window *window, int key, bool shifted)
{
    menu_close(window);
    keyboard_tap(window->keyboard, key, shifted);
}

static char *keys_for(const struct window *window, struct binding binding)
{
    struct chord chords[3];
    size_t count = keymap_chords(&window->keymap, binding, chords, G_N_ELEMENTS(chords));
    GString *text = g_string_new(NULL);
    g_string_printf(text, "The BBC's %s is %s", binding_name(binding), count ? "your " : "on none of your keys");
    for (size_t i = 0; i < count; i++) {
        g_autofree char *label = chord_label(chords[i]);
        g_string_append_printf(text, "%s%s", i ? " or " : "", label);
    }
    return g_string_free(text, FALSE);
}

static void work_cap(struct window *window, struct ui *ui, struct remapping *remapping, int key)
{
    g_autofree char *note = keys_for(window, binding_of_key(key));
    ui_note(ui, note);
    bool is_clicked = !window->clicks_remap && ui->input == UI_CLICK && ui_chosen(ui);
    if (is_clicked || ui_offers(ui, ui->by_pad ? UI_CONFIRM : UI_PRESS, "Press it"))
        press(window, key, false);
    else if (ui_offers(ui, UI_OTHER, "With Shift"))
        press(window, key, true);
    else if (remapping_offer(window, ui, remapping, binding_of_key(key)))
        ui_note(ui, "Press the key that you want for it.");
}

static void show(struct window *window, void *state, struct ui *ui, SDL_FRect body)
{
    struct remapping *remapping = state;
    remapping_guard(ui, remapping);
    SDL_FRect rows = cut_bottom(&body, 2 * (UI_ROW + UI_GAP));
    canvas_text(ui->canvas, cut_top(&body, 30), (struct text_style){TEXT_PLAIN, INK_DIM, TEXT_LEFT},
                "Under each BBC key is yours that presses it, in the positional layout.");
    for (int cap = 0; cap < key_caps_count(); cap++) {
        struct binding binding = binding_of_key(key_cap_key(cap));
        g_autofree char *label = ui->canvas->is_blind ? NULL : keymap_label(&window->keymap, binding);
        if (key_cap_show(ui, body, cap, binding_equals(remapping->binding, binding) ? "?" : label))
            work_cap(window, ui, remapping, key_cap_key(cap));
    }
    SDL_FRect left = cut_left(&rows, (rows.w - UI_GUTTER) / 2);
    cut_left(&rows, UI_GUTTER);
    rows_scope(window, ui, &left);
    rows_option(window, ui, &left, OPTION_LAYOUT);
    window->clicks_remap ^=
        ui_choice(ui, &rows, "A click", window->clicks_remap ? "changes a key" : "presses a key") != 0;
    if (ui_button(ui, &rows, "Pad buttons as keys\u2026", ""))
        menu_push(window, &pad_keys_page);
    ui_note(ui, "For games that know nothing of joysticks.");
}

const struct page keyboard_page = {
    .title = "Keyboard", .state_size = sizeof(struct remapping), .show = show, .take_key = remapping_take_key};

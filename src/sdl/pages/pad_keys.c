/* Making a pad's or wheel's controls press BBC keys. */
#include "sdl/pages/key_caps.h"
#include "sdl/pages/pages.h"

static const struct {
    enum control control;
    const char *label;
} controls[] = {
    {CONTROL_STEER_LEFT, "Stick or wheel left"},
    {CONTROL_STEER_RIGHT, "Stick or wheel right"},
    {CONTROL_STICK_UP, "Stick up"},
    {CONTROL_STICK_DOWN, "Stick down"},
    {CONTROL_BUTTONS + PW_BUTTON_LEFT, "Direction pad left"},
    {CONTROL_BUTTONS + PW_BUTTON_RIGHT, "Direction pad right"},
    {CONTROL_BUTTONS + PW_BUTTON_UP, "Direction pad up"},
    {CONTROL_BUTTONS + PW_BUTTON_DOWN, "Direction pad down"},
    {CONTROL_BUTTONS + PW_BUTTON_OPTION, "Select, or spare"},
    {CONTROL_THROTTLE, "RT, or throttle"},
    {CONTROL_BRAKE, "LT, or brake"},
    {CONTROL_BUTTONS + PW_BUTTON_GEAR_UP, "RB, or gear up"},
    {CONTROL_BUTTONS + PW_BUTTON_GEAR_DOWN, "LB, or gear down"},
    {CONTROL_BUTTONS + PW_BUTTON_CONFIRM, "A, or confirm"},
    {CONTROL_BUTTONS + PW_BUTTON_BACK, "B, or back"},
    {CONTROL_BUTTONS + PW_BUTTON_STARTER, "X, or starter"},
    {CONTROL_REWIND, "Y, or rewind"},
};

struct picker {
    size_t index;
};

static void bind(struct window *window, enum control control, struct binding binding)
{
    bool for_all = window->remaps_all_games ||
                   (binding.kind == BINDING_UNSET && window->keymap.game->pad[control].kind == BINDING_UNSET);
    window->keymap.game->pad[control] = (struct binding){BINDING_UNSET, 0};
    (for_all ? window->keymap.all : window->keymap.game)->pad[control] = binding;
}

static void show_picker(struct window *window, void *state, struct ui *ui, SDL_FRect body)
{
    size_t index = ((const struct picker *)state)->index;
    SDL_FRect last_row = cut_bottom(&body, UI_ROW + UI_GAP);
    canvas_text(ui->canvas, cut_top(&body, 40), (struct text_style){TEXT_LARGE, INK_ACCENT, TEXT_CENTRE},
                controls[index].label);
    for (int cap = 0; cap < key_caps_count(); cap++) {
        if (key_cap_show(ui, body, cap, NULL) && ui_chosen(ui)) {
            bind(window, controls[index].control, binding_of_key(key_cap_key(cap)));
            menu_back(window);
        }
    }
    last_row = centred(last_row, 190, last_row.h);
    if (ui_button(ui, &last_row, "No key", NULL)) {
        bind(window, controls[index].control, (struct binding){BINDING_UNSET, 0});
        menu_back(window);
    }
}

static const struct page picker_page = {
    .title = "Which key does it press?", .state_size = sizeof(struct picker), .show = show_picker};

static void show(struct window *window, G_GNUC_UNUSED void *state, struct ui *ui, SDL_FRect body)
{
    SDL_FRect last_row = cut_bottom(&body, UI_ROW + UI_GAP);
    SDL_FRect left = cut_left(&body, (body.w - UI_GUTTER) / 2);
    cut_left(&body, UI_GUTTER);
    for (size_t i = 0; i < G_N_ELEMENTS(controls); i++) {
        struct binding binding = keymap_pad(&window->keymap, controls[i].control);
        bool is_bound = binding.kind == BINDING_KEY;
        if (ui_button(ui, i <= G_N_ELEMENTS(controls) / 2 ? &left : &body, controls[i].label,
                      is_bound ? binding_name(binding) : "\u2013"))
            ((struct picker *)menu_push(window, &picker_page))->index = i;
        ui_note(ui, "A button that presses a key no longer does what it did.");
        if (is_bound && ui_offers(ui, UI_ERASE, "No key"))
            bind(window, controls[i].control, (struct binding){BINDING_UNSET, 0});
    }
    last_row.w = left.w;
    rows_scope(window, ui, &last_row);
}

const struct page pad_keys_page = {.title = "Pad buttons as keys", .show = show};

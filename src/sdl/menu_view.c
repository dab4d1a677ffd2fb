#include "sdl/menu_view.h"

#include "sdl/hud.h"
#include "sdl/key_caps.h"

enum { LEFT = 34, MIDDLE = CANVAS_WIDTH / 2, HINT_Y = 506, FOOT_Y = 544, HELP_WIDTH = 312, MOST_HELP_LINES = 12 };

static const struct text_style plain = {TEXT_PLAIN, INK_TEXT, TEXT_LEFT, 0}, dim = {TEXT_PLAIN, INK_DIM, TEXT_LEFT, 0},
                               note = {TEXT_PLAIN, INK_DIM, TEXT_CENTRE, CANVAS_WIDTH - 2 * LEFT},
                               line = {TEXT_PLAIN, INK_TEXT, TEXT_CENTRE, CANVAS_WIDTH - 2 * LEFT},
                               heading = {TEXT_LARGE, INK_ACCENT, TEXT_CENTRE, CANVAS_WIDTH - 2 * LEFT};

static void draw_tabs(const struct menu *menu, struct canvas *canvas)
{
    static const char *const names[PAGE_TAB_COUNT] = {"Help", "Machine", "Settings", "Keyboard", "Controllers"};
    for (unsigned page = 0; page < PAGE_TAB_COUNT; page++) {
        SDL_FRect box = menu_tab_box(page);
        bool current = page == menu->page, chosen = current && menu->chosen < 0;
        float thickness = chosen ? box.h : current ? 3 : 1;
        Uint32 ink = chosen ? INK_PANEL : current ? INK_TEXT : INK_DIM;
        canvas_box(canvas, (SDL_FRect){box.x, box.y + box.h - thickness, box.w, thickness},
                   current ? INK_ACCENT : INK_FAINT);
        canvas_text(canvas, box.x + box.w / 2, box.y + box.h / 2 - 1,
                    (struct text_style){TEXT_PLAIN, ink, TEXT_CENTRE, 0}, names[page]);
    }
}

static void draw_row(const struct menu *menu, struct canvas *canvas, int index)
{
    const struct menu_row *row = &menu_list(menu->page).rows[index];
    SDL_FRect box = menu_row_box(menu->page, index);
    bool chosen = index == menu->chosen;
    float y = box.y + box.h / 2 - 1, right = box.x + box.w - 12;
    if (chosen)
        canvas_box(canvas, box, INK_ACCENT);
    struct text_style style = {TEXT_PLAIN, chosen ? INK_PANEL : INK_TEXT, TEXT_LEFT, 0};
    const char *label = row->is_option ? option_info(row->number)->label : action_label(row->number);
    canvas_text(canvas, box.x + 12, y, style, label);
    style = (struct text_style){TEXT_PLAIN, chosen ? INK_PANEL : INK_ACCENT, TEXT_RIGHT,
                                box.w - 36 - canvas_text_width(label, TEXT_PLAIN)};
    if (row->is_option) {
        g_autofree char *value = option_text(menu->settings, row->number);
        style.align = TEXT_CENTRE;
        canvas_text(canvas, box.x + box.w - MENU_VALUE_WIDTH / 2.0F, y, style, value);
        style.ink = chosen ? INK_PANEL : INK_FAINT;
        canvas_text(canvas, box.x + box.w - MENU_VALUE_WIDTH + 14, y, style, "<");
        canvas_text(canvas, right - 2, y, style, ">");
    } else if (row->number < ACTION_HOTKEY_COUNT) {
        struct binding binding = {BINDING_ACTION, (uint8_t)row->number};
        g_autofree char *keys = bindings_label(&menu->settings->bindings, binding, 2);
        canvas_text(canvas, right, y, style, keys);
    }
    if (chosen && row->is_option)
        canvas_text(canvas, MIDDLE, HINT_Y, note, option_info(row->number)->hint);
}

static float help_line_y(int index)
{
    SDL_FRect box = menu_row_box(PAGE_HELP, index);
    return box.y + box.h / 2 - 1;
}

static void draw_help_line(struct canvas *canvas, int index, const char *keys, const char *meaning)
{
    g_autoptr(GString) spaced = g_string_new(keys);
    g_string_replace(spaced, "/", " / ", 0);
    float indent = MAX(canvas_text_width(spaced->str, TEXT_PLAIN) + 14, 116), y = help_line_y(index);
    canvas_text(canvas, LEFT, y, (struct text_style){TEXT_PLAIN, INK_ACCENT, TEXT_LEFT, HELP_WIDTH / 2.0F},
                spaced->str);
    indent = MIN(indent, HELP_WIDTH / 2.0F + 14);
    canvas_text(canvas, LEFT + indent, y, (struct text_style){TEXT_PLAIN, INK_TEXT, TEXT_LEFT, HELP_WIDTH - indent},
                meaning);
}

static char *key_label(const struct menu *menu, const char *name)
{
    return bindings_label(&menu->settings->bindings, (struct binding){BINDING_KEY, (uint8_t)pw_key_by_name(name)}, 1);
}

static void draw_help(const struct menu *menu, const struct menu_facts *facts, struct canvas *canvas)
{
    static const char general[] = "Shift+Break\tstart the disc\nEscape\tstop a program\n*CAT\tlist the disc\n";
    struct text_style title = {TEXT_LARGE, INK_TEXT, TEXT_LEFT, HELP_WIDTH};
    const char *name = facts->game.title ? facts->game.title : "BBC Micro";
    canvas_text(canvas, menu_list(PAGE_HELP).left + 12, 92, title, "pitwall");
    if (canvas_text_width(name, TEXT_LARGE) > HELP_WIDTH)
        title.size = TEXT_PLAIN;
    canvas_text(canvas, LEFT, 92, title, name);

    g_auto(GStrv) lines = g_strsplit(facts->game.help ? facts->game.help : general, "\n", -1);
    for (int i = 0; i < MOST_HELP_LINES && lines[i]; i++) {
        g_auto(GStrv) halves = g_strsplit(lines[i], "\t", 2);
        if (halves[0] && halves[1])
            draw_help_line(canvas, i, halves[0], halves[1]);
    }
    g_autofree char *f0 = key_label(menu, "F0"), *reset = key_label(menu, "BREAK");
    g_autofree char *copy = key_label(menu, "COPY"), *delete = key_label(menu, "DELETE");
    g_autofree char *first = g_strdup_printf("The BBC's f0 is %s, Break is %s,", f0, reset);
    g_autofree char *second = g_strdup_printf("Copy is %s and Delete is %s.", copy, delete);
    struct text_style aside = {TEXT_PLAIN, INK_DIM, TEXT_LEFT, HELP_WIDTH};
    canvas_text(canvas, LEFT, help_line_y(MOST_HELP_LINES + 1), aside, first);
    canvas_text(canvas, LEFT, help_line_y(MOST_HELP_LINES + 2), aside, second);
    if (menu->remapping.kind == BINDING_UNSET)
        canvas_text(canvas, MIDDLE, HINT_Y - 2, note, "Drop a disc or tape on this window to load it.");
}

static void draw_keyboard(const struct menu *menu, struct canvas *canvas)
{
    key_caps_draw(canvas, &menu->settings->bindings, menu->chosen);
    canvas_text(canvas, MIDDLE, KEY_CAPS_BOTTOM + 26, note,
                "Under each BBC key is yours that presses it, in the positional layout.");
    if (menu->chosen < 0)
        return;
    struct binding binding = key_cap_binding(menu->chosen);
    g_autofree char *keys = bindings_label(&menu->settings->bindings, binding, 3);
    g_autofree char *text = g_strdup_printf("BBC key %s is on your %s", binding_name(binding), keys);
    canvas_text(canvas, MIDDLE, KEY_CAPS_BOTTOM + 62, line, text);
    canvas_text(canvas, MIDDLE, KEY_CAPS_BOTTOM + 90, note,
                "Space or A on a pad presses it; Shift+Space or X, with Shift.");
}

static void draw_device(const struct devices *devices, const struct controller *device, struct canvas *canvas, float y)
{
    const char *state = device_is_calibrated(devices, device) ? "calibrated" : device->pad ? "pad" : "not calibrated";
    g_autofree char *about = g_strconcat(state, device->haptics.wheel ? ", force feedback" : "", NULL);
    canvas_box(canvas, (SDL_FRect){136, y - 3, 7, 7}, device->in_use ? INK_GOOD : INK_FAINT);
    canvas_text(canvas, 152, y, (struct text_style){TEXT_PLAIN, INK_TEXT, TEXT_LEFT, 250}, device_name(device));
    canvas_text(canvas, 572, y, (struct text_style){TEXT_SMALL, INK_DIM, TEXT_RIGHT, 0}, about);
}

static void draw_controllers(const struct devices *devices, struct canvas *canvas)
{
    float spacing = devices->count > 4 ? 92.0F / (float)devices->count : 22;
    for (unsigned i = 0; i < devices->count; i++)
        draw_device(devices, &devices->list[i], canvas, 86 + (float)i * spacing);
    if (!devices->count)
        canvas_text(canvas, MIDDLE, 118, note, "Plug in a pad, wheel, pedals or joystick at any time.");

    struct pw_controls controls = devices_controls(devices);
    const struct {
        const char *name;
        float from, to;
        Uint32 ink;
    } meters[] = {{"Steering", 0.5F, (1 + controls.steering) / 2, INK_TEXT},
                  {"Throttle", 0, controls.throttle, INK_GOOD},
                  {"Brake", 0, controls.brake, INK_BAD}};
    for (unsigned i = 0; i < G_N_ELEMENTS(meters); i++) {
        float y = 192 + 22 * (float)i;
        canvas_text(canvas, 136, y, dim, meters[i].name);
        canvas_meter(canvas, (SDL_FRect){226, y - 4, 346, 9}, meters[i].from, meters[i].to, meters[i].ink);
    }
    g_autofree char *lever = g_strconcat("Gear lever in ", hud_gear_name(controls.gear), NULL);
    canvas_text(canvas, 136, 262, controls.has_shifter ? plain : dim,
                controls.has_shifter ? lever : "Pad: LB, RB gears; X starter; Y rewind; Start this menu");
}

static void draw_calibration(const struct menu *menu, struct canvas *canvas)
{
    struct calibration_prompt prompt = calibration_prompt(&menu->calibration, menu->devices);
    g_autofree char *progress = g_strdup_printf("Calibration: step %u", prompt.step);
    canvas_text(canvas, MIDDLE, 150, note, progress);
    canvas_text(canvas, MIDDLE, 210, heading, prompt.heading);
    canvas_text(canvas, MIDDLE, 266, line, prompt.text);
    canvas_text(canvas, MIDDLE, 292, line, prompt.more);
    canvas_meter(canvas, (SDL_FRect){MIDDLE - 170, 340, 340, 12}, 0, prompt.travel, INK_ACCENT);
}

static const char *footer(const struct menu *menu)
{
    if (menu->page == PAGE_CALIBRATION)
        return "Return: skip this step      Esc: cancel";
    if (menu->page == PAGE_DROP)
        return "Arrows: move      Return or A: choose      Esc or B: cancel";
    if (menu->remapping.kind != BINDING_UNSET)
        return "Esc: leave it as it is";
    if (menu->chosen >= 0 && (menu->page == PAGE_HELP || menu->page == PAGE_KEYBOARD))
        return "Return: give it another key      Backspace: reset it      Esc or B: close";
    return "Arrows: move      Return or A: choose      Tab or RB: next page      Esc or B: close";
}

void menu_draw(const struct menu *menu, const struct menu_facts *facts, struct canvas *canvas)
{
    canvas_box(canvas, (SDL_FRect){10, 14, CANVAS_WIDTH - 20, CANVAS_HEIGHT - 26}, INK_PANEL);
    if (menu->page < PAGE_TAB_COUNT)
        draw_tabs(menu, canvas);
    for (int row = 0; row < menu_list(menu->page).count; row++)
        draw_row(menu, canvas, row);

    if (menu->page == PAGE_HELP)
        draw_help(menu, facts, canvas);
    else if (menu->page == PAGE_SETTINGS)
        canvas_text(canvas, MIDDLE, 456, note, facts->health);
    else if (menu->page == PAGE_KEYBOARD)
        draw_keyboard(menu, canvas);
    else if (menu->page == PAGE_CONTROLLERS)
        draw_controllers(menu->devices, canvas);
    else if (menu->page == PAGE_CALIBRATION)
        draw_calibration(menu, canvas);
    else if (menu->page == PAGE_DROP)
        canvas_text(canvas, MIDDLE, 190, heading, facts->dropped);

    if (menu->remapping.kind != BINDING_UNSET)
        canvas_text(canvas, MIDDLE, HINT_Y - 4, heading, "Press the key that you want");
    canvas_box(canvas, (SDL_FRect){22, FOOT_Y - 19, CANVAS_WIDTH - 44, 1}, INK_FAINT);
    canvas_text(canvas, MIDDLE, FOOT_Y, note, footer(menu));
}

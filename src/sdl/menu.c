#include "sdl/pages/pages.h"

enum { HEAD_HEIGHT = 58, FOOT_HEIGHT = 40, WIDEST_PAGE = 1040 };

static const struct page *const tabs[] = {&play_page,     &games_page,   &laps_page,        &saves_page,   &discs_page,
                                          &keyboard_page, &hotkeys_page, &controllers_page, &settings_page};
enum { TAB_COUNT = G_N_ELEMENTS(tabs) };

const struct page *menu_page(const struct window *window)
{
    return window->menu.depth ? window->menu.sheets[window->menu.depth - 1].page : NULL;
}

void *menu_state(const struct window *window)
{
    return window->menu.depth ? window->menu.sheets[window->menu.depth - 1].state : NULL;
}

static void clear_away(struct window *window)
{
    struct menu *menu = &window->menu;
    while (!menu->is_working && menu->discarded_count) {
        struct sheet sheet = menu->discarded[--menu->discarded_count];
        if (sheet.page->leave)
            sheet.page->leave(window, sheet.state);
        g_free(sheet.state);
    }
    window->stale = true;
}

static void discard_down_to(struct window *window, unsigned depth)
{
    struct menu *menu = &window->menu;
    while (menu->depth > depth) {
        g_assert(menu->discarded_count < G_N_ELEMENTS(menu->discarded));
        menu->discarded[menu->discarded_count++] = menu->sheets[--menu->depth];
    }
    clear_away(window);
}

void *menu_push(struct window *window, const struct page *page)
{
    struct menu *menu = &window->menu;
    if (menu->depth == 0)
        window_let_go(window);
    discard_down_to(window, MENU_DEPTH - 1);
    void *state = g_malloc0(page->state_size);
    menu->sheets[menu->depth++] = (struct sheet){page, state, page->title, UI_FIRST_ITEM};
    if (page->enter)
        page->enter(window, state);
    return state;
}

void menu_set_title(struct window *window, const char *title)
{
    window->menu.sheets[window->menu.depth - 1].title = title;
}

void menu_focus_first(struct window *window)
{
    window->menu.sheets[window->menu.depth - 1].focus = window->menu.ui.focus = UI_FIRST_ITEM;
}

void *menu_open(struct window *window, const struct page *page)
{
    discard_down_to(window, 0);
    return menu_push(window, page);
}

void menu_close(struct window *window)
{
    discard_down_to(window, 0);
    window->paused = false;
    window_save_settings(window);
}

void menu_back(struct window *window)
{
    if (window->menu.depth > 1)
        discard_down_to(window, window->menu.depth - 1);
    else
        menu_close(window);
}

static int tab_of(const struct page *page)
{
    int tab = TAB_COUNT - 1;
    while (tab >= 0 && tabs[tab] != page)
        tab--;
    return tab;
}

static void show_tabs(struct window *window, struct ui *ui, SDL_FRect row, int current)
{
    bool has_focus = ui_item(ui, row, "tabs");
    float spare = row.w;
    for (int tab = 0; tab < TAB_COUNT; tab++)
        spare -= canvas_text_width(ui->canvas, TEXT_STRONG, tabs[tab]->title);
    int wanted = current + ui_takes(ui, UI_NEXT) - ui_takes(ui, UI_PREVIOUS);
    if (has_focus)
        wanted += ui_takes(ui, UI_RIGHT) - ui_takes(ui, UI_LEFT);
    for (int tab = 0; tab < TAB_COUNT; tab++) {
        SDL_FRect box =
            cut_left(&row, canvas_text_width(ui->canvas, TEXT_STRONG, tabs[tab]->title) + spare / TAB_COUNT);
        bool is_lit = tab == current && has_focus;
        if (is_lit)
            canvas_panel(ui->canvas, box, CANVAS_CORNER, INK_ACCENT);
        else if (tab == current)
            canvas_panel(ui->canvas, (SDL_FRect){box.x + 8, box.y + box.h - 3, box.w - 16, 3}, 1.5F, INK_ACCENT);
        Uint32 ink = is_lit ? INK_GROUND : tab == current ? INK_TEXT : INK_DIM;
        canvas_text(ui->canvas, box, (struct text_style){TEXT_STRONG, ink, TEXT_CENTRE}, tabs[tab]->title);
        if (SDL_PointInFRect(&ui->pointer, &box) && ui_takes(ui, UI_CLICK))
            wanted = tab;
    }
    if (has_focus && (ui_takes(ui, UI_CONFIRM) || ui_takes(ui, UI_DOWN)))
        ui->focus = UI_FIRST_ITEM;
    ui->hints[UI_NEXT] = "Next page";
    if (wanted != current) {
        menu_open(window, tabs[(wanted + TAB_COUNT) % TAB_COUNT]);
        window->menu.sheets[0].focus = has_focus ? UI_HEAD_ITEM : UI_FIRST_ITEM;
    }
}

static void show_title(struct window *window, struct ui *ui, SDL_FRect row, const char *title)
{
    SDL_FRect button = cut_left(&row, 84);
    if (ui_button(ui, &button, "\u2039 Back", NULL))
        menu_back(window);
    if (ui->focus == UI_HEAD_ITEM && ui_takes(ui, UI_DOWN))
        ui->focus = UI_FIRST_ITEM;
    cut_left(&row, UI_PADDING);
    canvas_text(ui->canvas, row, (struct text_style){TEXT_LARGE, INK_TEXT, TEXT_LEFT}, title);
}

static void show_foot(struct ui *ui, SDL_FRect row)
{
    static const struct {
        enum ui_input input;
        const char *key, *button;
    } names[] = {
        {UI_BACK, "Esc", "B"},          {UI_NEXT, "Tab", "RB"},
        {UI_FAR_DOWN, "PgDn", "RT"},    {UI_ERASE, "Backspace", "Y"},
        {UI_OTHER, "Shift+Space", "X"}, {UI_PRESS, "Space", NULL},
        {UI_CONFIRM, "Return", "A"},    {UI_LEFT, "\u2190 \u2192", "\u2190 \u2192"},
    };
    /* That is the one to do without, where the row would overflow. */
    if (ui->hints[UI_OTHER] && ui->hints[UI_ERASE])
        ui->hints[UI_NEXT] = NULL;
    for (size_t i = G_N_ELEMENTS(names); i-- > 0;) {
        const char *hint = ui->hints[names[i].input], *name = ui->by_pad ? names[i].button : names[i].key;
        if (!hint || !name)
            continue;
        SDL_FRect box = row;
        ui_key_cap(ui, &row, name, INK_TEXT);
        SDL_FRect words = cut_left(&row, canvas_text_width(ui->canvas, TEXT_SMALL, hint) + 20);
        canvas_text(ui->canvas, inset(words, 2, 0), (struct text_style){TEXT_SMALL, INK_DIM, TEXT_LEFT}, hint);
        box.w = row.x - box.x;
        if (names[i].input == UI_BACK && SDL_PointInFRect(&ui->pointer, &box) && ui_takes(ui, UI_CLICK))
            ui->input = UI_BACK;
    }
}

static void work(struct window *window, enum ui_input input, bool is_blind)
{
    struct menu *menu = &window->menu;
    struct ui *ui = &menu->ui;
    struct sheet *place = &menu->sheets[menu->depth - 1], sheet = *place;
    unsigned depth = menu->depth;
    struct canvas *canvas = ui->canvas = screen_canvas(window->screen);
    canvas->is_blind = is_blind;
    menu->is_working = true;
    ui->focus = sheet.focus;
    ui_begin(ui, input);
    ui->hints[UI_BACK] = depth > 1 ? "Back" : "Close";

    SDL_FRect body = {0, 0, canvas->width, canvas->height};
    canvas_box(canvas, body, sheet.page->is_bare ? INK_BLACK : INK_GROUND);
    float margin = MAX((body.w - WIDEST_PAGE) / 2, UI_GUTTER);
    SDL_FRect foot = cut_bottom(&body, FOOT_HEIGHT), note = {0};
    canvas_box(canvas, foot, INK_PANEL);
    if (sheet.page->is_bare) {
        ui_item(ui, (SDL_FRect){.y = -1e6F}, "");
    } else {
        body = inset(body, margin, 0);
        SDL_FRect head = inset(cut_top(&body, HEAD_HEIGHT), 0, (HEAD_HEIGHT - UI_ROW) / 2.0F);
        if (tab_of(sheet.page) >= 0)
            show_tabs(window, ui, head, tab_of(sheet.page));
        else
            show_title(window, ui, head, sheet.title);
        cut_top(&body, UI_GAP);
        note = cut_bottom(&body, UI_ROW);
    }
    sheet.page->show(window, sheet.state, ui, body);
    canvas_text(canvas, note, (struct text_style){TEXT_PLAIN, INK_DIM, TEXT_LEFT}, ui->note);
    show_foot(ui, inset(foot, margin, 0));
    if (ui_takes(ui, UI_BACK))
        menu_back(window);
    ui_end(ui);
    if (menu->depth >= depth && place->page == sheet.page && place->state == sheet.state)
        place->focus = sheet.page->is_bare ? MAX(ui->focus, UI_FIRST_ITEM) : ui->focus;
    canvas->is_blind = menu->is_working = false;
}

void menu_take_input(struct window *window, enum ui_input input)
{
    if (window->menu.depth)
        work(window, input, true);
    clear_away(window);
}

void menu_draw(struct window *window)
{
    work(window, UI_NOTHING, false);
}

static enum ui_input input_of_key(const SDL_Keysym *key)
{
    static const uint8_t inputs[SDL_NUM_SCANCODES] = {
        [SDL_SCANCODE_UP] = UI_UP,
        [SDL_SCANCODE_DOWN] = UI_DOWN,
        [SDL_SCANCODE_LEFT] = UI_LEFT,
        [SDL_SCANCODE_RIGHT] = UI_RIGHT,
        [SDL_SCANCODE_RETURN] = UI_CONFIRM,
        [SDL_SCANCODE_KP_ENTER] = UI_CONFIRM,
        [SDL_SCANCODE_SPACE] = UI_PRESS,
        [SDL_SCANCODE_BACKSPACE] = UI_ERASE,
        [SDL_SCANCODE_DELETE] = UI_ERASE,
        [SDL_SCANCODE_ESCAPE] = UI_BACK,
        [SDL_SCANCODE_TAB] = UI_NEXT,
        [SDL_SCANCODE_PAGEUP] = UI_FAR_UP,
        [SDL_SCANCODE_PAGEDOWN] = UI_FAR_DOWN,
    };
    enum ui_input input = inputs[key->scancode];
    if (key->mod & KMOD_SHIFT)
        return input == UI_NEXT ? UI_PREVIOUS : input == UI_PRESS ? UI_OTHER : input;
    return input;
}

static bool works_in_the_menu(struct binding binding)
{
    const unsigned actions = 1U << ACTION_MENU | 1U << ACTION_FULL_SCREEN | 1U << ACTION_QUIT | 1U << ACTION_GAMES |
                             1U << ACTION_TIMELINE | 1U << ACTION_FIELD_BACK | 1U << ACTION_FIELD_FORWARD |
                             1U << ACTION_LAPS | 1U << ACTION_MUTE | 1U << ACTION_TELEMETRY | 1U << ACTION_SCREENSHOT;
    return binding.kind == BINDING_ACTION && actions >> binding.number & 1;
}

void menu_take_key(struct window *window, const SDL_Keysym *key, bool is_repeat)
{
    const struct page *page = menu_page(window);
    struct chord chord = chord_of_key(key);
    struct binding hotkey = keymap_find(&window->keymap, chord);
    enum ui_input input = chord.alt ? UI_NOTHING : input_of_key(key);
    bool repeats = (input >= UI_UP && input <= UI_RIGHT) || input == UI_FAR_UP || input == UI_FAR_DOWN;
    window->menu.ui.by_pad = false;
    window->stale = true;
    if ((is_repeat && !repeats) || (page->take_key && page->take_key(window, menu_state(window), key)))
        return;
    if (input != UI_NOTHING)
        menu_take_input(window, input);
    else if (works_in_the_menu(hotkey))
        window_act(window, hotkey.number);
}

void menu_take_text(struct window *window, const char *text)
{
    if (menu_page(window)->take_text && !(SDL_GetModState() & KMOD_LALT))
        menu_page(window)->take_text(window, menu_state(window), text);
    window->stale = true;
}

void menu_tick(struct window *window)
{
    if (menu_page(window) && menu_page(window)->tick)
        menu_page(window)->tick(window, menu_state(window));
}

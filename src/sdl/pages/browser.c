/* Finding a file: through folders, zips and MMBs, by moving or by typing part of its name. */
#include "sdl/pages/listing.h"
#include "sdl/pages/pages.h"

enum { PLACES_WIDTH = 150, ENTRY_HEIGHT = 29, LONGEST_FILTER = 60 };

struct browser {
    enum browse_purpose purpose;
    char *place;
    GArray *entries, *shown;
    GString *filter;
    struct ui_list list;
};

static const struct entry *entry_at(const struct browser *browser, int index)
{
    return &g_array_index(browser->entries, struct entry, g_array_index(browser->shown, guint, index));
}

static void apply_filter(struct browser *browser)
{
    g_clear_pointer(&browser->shown, g_array_unref);
    browser->shown = listing_filter(browser->entries, browser->filter->str);
    browser->list = (struct ui_list){.cursor = browser->shown->len > 1 && entry_at(browser, 0)->kind == ENTRY_PARENT};
}

static bool go_to(struct window *window, struct browser *browser, const char *place, struct pw_error *error)
{
    g_autofree char *whole = g_canonicalize_filename(place, NULL);
    g_autofree char *came_from = browser->place ? g_path_get_basename(browser->place) : NULL;
    bool goes_up = browser->place && strlen(whole) < strlen(browser->place);
    GArray *entries = listing_read(whole, browser->purpose == BROWSE_FOR_ROMS, error);
    if (!entries)
        return false;
    g_clear_pointer(&browser->entries, g_array_unref);
    browser->entries = entries;
    g_free(browser->place);
    browser->place = g_steal_pointer(&whole);
    g_string_truncate(browser->filter, 0);
    apply_filter(browser);
    for (int i = 0; goes_up && i < (int)browser->shown->len; i++)
        if (g_str_equal(entry_at(browser, i)->name, came_from))
            browser->list.cursor = i;
    if (browser->purpose != BROWSE_FOR_ROMS)
        window->last_folder = g_intern_string(browser->place);
    return true;
}

static void visit(struct window *window, struct browser *browser, const char *place)
{
    struct pw_error error;
    if (!go_to(window, browser, place, &error))
        window_notice(window, error.message);
}

void browser_page_open(struct window *window, enum browse_purpose purpose, const char *place)
{
    if (menu_page(window) == &browser_page && place) {
        visit(window, menu_state(window), place);
        return;
    }
    struct browser *browser = menu_push(window, &browser_page);
    *browser = (struct browser){.purpose = purpose, .filter = g_string_new(NULL)};
    g_autofree char *beside_game = window->sitting.game.image ? g_path_get_dirname(window->sitting.game.image) : NULL;
    const char *const places[] = {place, window->last_folder, beside_game, ".", g_get_home_dir(), "/"};
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        /* The last place may be inside a zip or an MMB, where only discs and tapes are listed. */
        bool suits = places[i] && (purpose != BROWSE_FOR_ROMS || g_file_test(places[i], G_FILE_TEST_IS_DIR));
        if (suits && go_to(window, browser, places[i], NULL))
            return;
    }
    menu_back(window);
}

static void leave(G_GNUC_UNUSED struct window *window, void *state)
{
    struct browser *browser = state;
    g_clear_pointer(&browser->entries, g_array_unref);
    g_clear_pointer(&browser->shown, g_array_unref);
    g_string_free(browser->filter, TRUE);
    g_free(browser->place);
}

static void pick(struct window *window, struct browser *browser, const struct entry *entry)
{
    const char *member = entry->kind == ENTRY_MEMBER ? entry->name : NULL;
    g_autofree char *path = g_build_filename(browser->place, member ? NULL : entry->name, NULL);
    if (entry->kind == ENTRY_PARENT || entry->kind == ENTRY_FOLDER) {
        visit(window, browser, path);
    } else if (browser->purpose == BROWSE_FOR_ROMS) {
        menu_back(window);
        roms_page_import(window, path);
    } else if (!member && drops_open(window, path)) {
        return;
    } else if (browser->purpose == BROWSE_FOR_GAME) {
        game_page_open_image(window, path, member);
    } else if (discs_page_insert(window, browser->purpose, path, member)) {
        menu_back(window);
    }
}

/* To the first entry of the next initial letter, or of this or the last: how a pad gets through thousands. */
static void jump(struct browser *browser, int way)
{
    int count = (int)browser->shown->len, at = CLAMP(browser->list.cursor - (way < 0), 0, count - 1);
    const struct entry *from = entry_at(browser, at);
    while (at + way >= 0 && at + way < count && entry_at(browser, at + way)->kind == from->kind &&
           g_utf8_get_char(entry_at(browser, at + way)->folded) == g_utf8_get_char(from->folded))
        at += way;
    browser->list.cursor = browser->list.top_row = MIN(at + (way > 0), count - 1);
}

static void draw_icon(struct canvas *canvas, SDL_FRect room, const struct entry *entry, Uint32 ink, Uint32 behind)
{
    g_autofree char *lower = g_ascii_strdown(entry->name, -1);
    bool is_box = g_str_has_suffix(lower, ".zip") || g_str_has_suffix(lower, ".mmb");
    SDL_FRect box = centred(room, 15, 15);
    if (entry->kind == ENTRY_PARENT) {
        canvas_text(canvas, room, (struct text_style){TEXT_STRONG, ink, TEXT_CENTRE}, "\u2191");
    } else if (entry->kind == ENTRY_FOLDER) {
        canvas_panel(canvas, (SDL_FRect){box.x, box.y + 1, 7, 6}, 1.5F, ink);
        canvas_panel(canvas, (SDL_FRect){box.x, box.y + 3, 16, 11}, 1.5F, ink);
    } else if (is_box) {
        canvas_panel(canvas, box, 1.5F, ink);
        canvas_box(canvas, (SDL_FRect){box.x, box.y + 4, box.w, 1}, behind);
        canvas_box(canvas, centred(box, 5, 1.5F), behind);
    } else {
        canvas_panel(canvas, box, 1.5F, ink);
        canvas_dot(canvas, (SDL_FPoint){box.x + 7.5F, box.y + 6}, 2.5F, behind);
        canvas_box(canvas, (SDL_FRect){box.x + 6.5F, box.y + 10, 2, 4}, behind);
    }
}

static void show_entries(struct window *window, struct browser *browser, struct ui *ui, SDL_FRect box)
{
    int count = (int)browser->shown->len, way = ui_takes(ui, UI_NEXT) - ui_takes(ui, UI_PREVIOUS);
    if (count && way)
        jump(browser, way);
    /* Left leads to the places. A page at a time is for the triggers and Page Up. */
    bool goes_left = ui_takes(ui, UI_LEFT);
    struct ui_cells cells = ui_cells(ui, &browser->list, box, count, 1, ENTRY_HEIGHT);
    ui->input = goes_left ? UI_LEFT : ui->input;
    for (int i = cells.first; i < cells.end; i++) {
        const struct entry *entry = entry_at(browser, i);
        SDL_FRect row = inset(ui_cell(&cells, i), 0, 1);
        bool is_lit = i == cells.focused;
        if (is_lit)
            canvas_panel(ui->canvas, row, CANVAS_CORNER, INK_ACCENT);
        Uint32 icon_ink = entry->kind == ENTRY_FOLDER ? INK_ACCENT : INK_DIM;
        draw_icon(ui->canvas, cut_left(&row, 40), entry, is_lit ? INK_GROUND : icon_ink,
                  is_lit ? INK_ACCENT : INK_GROUND);
        cut_right(&row, UI_PADDING);
        canvas_text(ui->canvas, row, (struct text_style){TEXT_PLAIN, is_lit ? INK_GROUND : INK_TEXT, TEXT_LEFT},
                    entry->label);
    }
    if (count <= (*browser->filter->str ? 0 : 1))
        canvas_text(ui->canvas, box, (struct text_style){TEXT_PLAIN, INK_DIM, TEXT_CENTRE},
                    count ? "Nothing here can be opened" : "Nothing here has that in its name");
    if (count > cells.end - cells.first) {
        ui->hints[UI_NEXT] = "Next letter";
        ui->hints[UI_FAR_DOWN] = "Page";
    }
    if (cells.chosen >= 0)
        pick(window, browser, entry_at(browser, cells.chosen));
}

static void show_places(struct window *window, struct browser *browser, struct ui *ui, SDL_FRect column)
{
    g_autofree char *downloads = g_build_filename(g_get_home_dir(), "Downloads", NULL);
    const char *named = g_get_user_special_dir(G_USER_DIRECTORY_DOWNLOAD);
    g_autofree char *blanks = own_path(BLANK_DISCS_FOLDER);
    const struct {
        const char *name, *path;
    } places[] = {{"Home", g_get_home_dir()}, {"Downloads", named ? named : downloads},
                  {"Working folder", "."},    {"Your discs", blanks},
                  {"Drives", "/media"},       {"Computer", "/"}};
    if (browser->purpose == BROWSE_FOR_ROMS) {
        if (ui_button(ui, &column, "Search here", NULL)) {
            menu_back(window);
            roms_page_import(window, browser->place);
        }
        ui_note(ui, "Looks for Acorn's ROMs in this folder and all below it.");
        cut_top(&column, UI_PADDING);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(places); i++) {
        if (g_file_test(places[i].path, G_FILE_TEST_IS_DIR) && ui_button(ui, &column, places[i].name, NULL)) {
            visit(window, browser, places[i].path);
            ui->focus = UI_FIRST_ITEM;
        }
    }
}

static void show(struct window *window, void *state, struct ui *ui, SDL_FRect body)
{
    struct browser *browser = state;
    SDL_FRect places = cut_left(&body, PLACES_WIDTH);
    cut_left(&body, UI_PADDING);
    SDL_FRect bar = cut_top(&body, UI_ROW);
    cut_top(&body, 2 * UI_GAP);
    canvas_panel(ui->canvas, bar, CANVAS_CORNER, INK_PANEL);
    bar = inset(bar, UI_PADDING, 0);
    bool is_filtered = browser->filter->len > 0;
    g_autofree char *filter = g_strconcat(browser->filter->str, "|", NULL),
                    *place = g_filename_display_name(browser->place);
    cut_right(&bar, canvas_text(ui->canvas, bar,
                                (struct text_style){TEXT_PLAIN, is_filtered ? INK_ACCENT : INK_DIM, TEXT_RIGHT},
                                is_filtered  ? filter
                                : ui->by_pad ? ""
                                             : "Type to filter") +
                        UI_GUTTER);
    canvas_text(ui->canvas, bar, (struct text_style){TEXT_STRONG, INK_TEXT, TEXT_LEFT}, place);

    /* Space is part of what is typed. */
    ui_takes(ui, UI_PRESS);
    ui->hints[UI_ERASE] = is_filtered ? "Rub out" : "Up a level";
    bool erases = ui_takes(ui, UI_ERASE);
    if (is_filtered && (erases || ui_takes(ui, UI_BACK))) {
        const char *text = browser->filter->str;
        g_string_truncate(browser->filter, erases ? (size_t)(g_utf8_prev_char(text + browser->filter->len) - text) : 0);
        apply_filter(browser);
        ui->focus = UI_FIRST_ITEM;
    } else if (erases) {
        g_autofree char *parent = g_path_get_dirname(browser->place);
        visit(window, browser, parent);
    }
    if (browser->shown->len == 0)
        ui_item(ui, body, "list");
    show_entries(window, browser, ui, body);
    show_places(window, browser, ui, places);
}

static void take_text(struct window *window, void *state, const char *text)
{
    struct browser *browser = state;
    if (!g_utf8_validate(text, -1, NULL) || browser->filter->len > LONGEST_FILTER ||
        (*text == ' ' && !browser->filter->len))
        return;
    g_string_append(browser->filter, text);
    apply_filter(browser);
    menu_focus_first(window);
}

const struct page browser_page = {.title = "Choose a file",
                                  .state_size = sizeof(struct browser),
                                  .leave = leave,
                                  .show = show,
                                  .take_text = take_text};

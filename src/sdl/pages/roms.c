/* Getting Acorn's ROMs, which is only ever done when the player chooses it here, under the notice. */
#include "sdl/pages/pages.h"
#include "store/rom_fetch.h"
#include "store/rom_import.h"

enum { COLUMN_WIDTH = 430 };

struct roms {
    char *reason;
    struct opening retry;
    bool can_retry;
    struct pw_roms *found;
};

struct errand {
    char *folder, *path; /* with no path, they are fetched */
};

static bool get_roms(void *context, struct pw_error *error)
{
    g_autofree struct errand *errand = context;
    g_autofree char *folder = errand->folder, *path = errand->path;
    AUTO_BUFFER report = {0};
    return path ? rom_import(folder, path, &report, error) : rom_fetch(folder, &report, error);
}

void roms_page_import(struct window *window, const char *path)
{
    if (job_is_busy(&window->getting_roms))
        return;
    struct errand errand = {host_rom_folder(window->options.rom_folder), g_strdup(path)};
    job_start(&window->getting_roms, get_roms, g_memdup2(&errand, sizeof errand));
    window->stale = true;
}

static void look(struct window *window, void *state)
{
    struct roms *roms = state;
    AUTO_FREE char *folder = host_rom_folder(window->options.rom_folder);
    pw_roms_free(roms->found);
    roms->found = pw_roms_new();
    pw_roms_search(roms->found, folder);
}

void roms_page_finish(struct window *window)
{
    if (window->getting_roms.succeeded)
        window_notice(window, "Acorn's ROMs: ready");
    else
        window_warn(window, window->getting_roms.outcome.message);
    window->wants_roms = NULL;
    if (menu_page(window) == &roms_page) {
        look(window, menu_state(window));
        menu_focus_first(window);
    }
}

bool roms_page_would_help(const char *message)
{
    return strstr(message, "pitwall roms fetch");
}

void roms_page_offer(struct window *window, const char *reason, const struct opening *retry)
{
    struct roms *roms = menu_push(window, &roms_page);
    roms->reason = reason ? notices_for_player(reason) : NULL;
    roms->can_retry = retry;
    if (retry)
        roms->retry = *retry;
    if (roms->retry.state)
        g_bytes_ref(roms->retry.state);
}

void roms_page_offer_if_wanted(struct window *window)
{
    const char *reason = g_steal_pointer(&window->wants_roms);
    struct sitting *sitting = &window->sitting;
    if (!reason || sitting->was_offered_roms || window->options.scripted || window->options.in_editor)
        return;
    sitting->was_offered_roms = true;
    struct kept_game game = sitting->game;
    game.firmware = "acorn";
    struct opening retry = opening_for(&game);
    window->notices = (struct notices){0};
    roms_page_offer(window, reason, &retry);
}

static void leave(G_GNUC_UNUSED struct window *window, void *state)
{
    struct roms *roms = state;
    g_free(roms->reason);
    g_clear_pointer(&roms->retry.state, g_bytes_unref);
    pw_roms_free(roms->found);
}

static bool has_all(const struct roms *roms)
{
    struct pw_rom rom;
    for (size_t i = 0; pw_roms_get(roms->found, i, &rom); i++)
        if (rom.parts_found < rom.part_count)
            return false;
    return true;
}

/* Returns whether the model has all of its own. */
static bool show_found(const struct roms *roms, struct ui *ui, SDL_FRect box, const char *model)
{
    bool is_complete = true;
    canvas_panel(ui->canvas, box, CANVAS_CORNER, INK_PANEL);
    box = inset(box, UI_PADDING, 2 * UI_GAP);
    ui_heading(ui, &box, "On this computer");
    struct pw_rom rom;
    for (size_t i = 0; pw_roms_get(roms->found, i, &rom); i++) {
        bool is_here = rom.parts_found == rom.part_count;
        SDL_FRect row = cut_top(&box, 28);
        canvas_text(ui->canvas, row, (struct text_style){TEXT_PLAIN, INK_TEXT, TEXT_LEFT}, rom.name);
        canvas_text(ui->canvas, row, (struct text_style){TEXT_PLAIN, is_here ? INK_GOOD : INK_DIM, TEXT_RIGHT},
                    is_here ? "found" : "missing");
        is_complete &= is_here || !g_strv_contains(rom.models, model);
    }
    return is_complete;
}

static void show(struct window *window, void *state, struct ui *ui, SDL_FRect body)
{
    struct roms *roms = state;
    cut_top(&body, UI_PADDING);
    SDL_FRect column = cut_left(&body, MAX(COLUMN_WIDTH, body.w * 0.55F));
    cut_left(&body, UI_GUTTER);
    bool is_complete =
        show_found(roms, ui, cut_top(&body, 220), roms->retry.launch.model ? roms->retry.launch.model : "b");
    if (roms->reason && !(is_complete && window->getting_roms.succeeded))
        ui_paragraph(ui, &column, INK_ACCENT, roms->reason);
    if (roms->can_retry && is_complete && !job_is_busy(&window->getting_roms) &&
        ui_button(ui, &column, "Start the game on them", "")) {
        struct opening retry = roms->retry;
        roms->retry.state = NULL;
        opening_ask(window, retry);
        menu_back(window);
    }
    if (has_all(roms)) {
        if (ui_button(ui, &column, "Go back", "they are all here"))
            menu_back(window);
        return;
    }
    ui_heading(ui, &column, "If you fetch them");
    ui_paragraph(ui, &column, INK_TEXT, ROM_FETCH_NOTICE);
    if (job_is_busy(&window->getting_roms)) {
        ui_paragraph(ui, &column, INK_ACCENT, "Getting them now. You can go back and play meanwhile.");
        return;
    }
    if (ui_button(ui, &column, "Not now", ""))
        menu_back(window);
    if (ui_button(ui, &column, "Fetch them", "downloads " ROM_PACKAGE))
        roms_page_import(window, NULL);
    if (ui_button(ui, &column, "Import my own\u2026", "a file, a folder or an archive"))
        browser_page_open(window, BROWSE_FOR_ROMS, NULL);
    ui_note(ui, "Or drop them on this page.");
}

const struct page roms_page = {
    .title = "Acorn's ROMs", .state_size = sizeof(struct roms), .enter = look, .leave = leave, .show = show};

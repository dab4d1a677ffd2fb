/* The games that have lately been played, the bundled one, and the way to others. */
#include "sdl/pages/pages.h"
#include "sdl/ui/card.h"

enum { MOST_GAMES = 36, LEAST_CARD_WIDTH = 240, ROWS_IN_VIEW = 2 };

struct games {
    struct kept_game list[MOST_GAMES + 1];
    struct save latest[MOST_GAMES + 1];
    struct thumbnail pictures[MOST_GAMES + 1];
    size_t count;
    struct ui_list grid;
};

static void enter(struct window *window, void *state)
{
    struct games *games = state;
    /* So that the game in hand is here too, as it now looks. */
    sitting_save_now(window);
    games->count = games_recent(games->list, MOST_GAMES);
    bool has_bundled = false;
    for (size_t i = 0; i < games->count; i++) {
        saves_automatic(games->list[i].id, &games->latest[i], 1);
        games->pictures[i].path = games->latest[i].picture;
        has_bundled |= g_str_equal(games->list[i].id, GAME_BUNDLED_ID);
    }
    if (!has_bundled)
        games->list[games->count++] = (struct kept_game){.id = GAME_BUNDLED_ID, .title = GAME_BUNDLED_TITLE};
}

static void leave(G_GNUC_UNUSED struct window *window, void *state)
{
    struct games *games = state;
    for (size_t i = 0; i < games->count; i++)
        thumbnail_clear(&games->pictures[i]);
}

static char *detail_of(const struct games *games, int index)
{
    const char *track = games->latest[index].track;
    if (!games->list[index].played_at)
        return g_strdup("pitwall's own racing game");
    g_autofree char *when = card_time(games->list[index].played_at);
    return g_strconcat(track ? track : "Played", track ? ", " : " ", when, NULL);
}

static void show(struct window *window, void *state, struct ui *ui, SDL_FRect body)
{
    struct games *games = state;
    SDL_FRect buttons = cut_top(&body, UI_ROW);
    cut_top(&body, 2 * UI_GAP);
    struct ui_cells cells = ui_cells(ui, &games->grid, inset(body, -UI_GAP, 0), (int)games->count,
                                     (int)(body.w / LEAST_CARD_WIDTH), body.h / ROWS_IN_VIEW);
    for (int i = cells.first; i < cells.end; i++) {
        g_autofree char *detail = detail_of(games, i);
        card_draw(
            ui->canvas, ui_cell(&cells, i),
            (struct card){&games->pictures[i], games->list[i].title, games->list[i].title, detail, i == cells.focused});
    }
    if (cells.focused >= 0) {
        g_autofree char *name =
            g_filename_display_name(games->list[cells.focused].image ? games->list[cells.focused].image : "");
        ui_note(ui, name);
    }
    if (cells.chosen >= 0)
        game_page_open(window, &games->list[cells.chosen]);

    SDL_FRect roms = cut_right(&buttons, 190);
    cut_right(&buttons, 2 * UI_GAP);
    if (ui_button(ui, &buttons, "Browse for a game\u2026", "discs, tapes, zips, listings, states"))
        browser_page_open(window, BROWSE_FOR_GAME, NULL);
    ui_note(ui, "Or drop a file on this window, at any time.");
    if (ui_button(ui, &roms, "Acorn's ROMs\u2026", NULL))
        roms_page_offer(window, NULL, NULL);
    ui_note(ui, "The Master needs them, and so do a few games.");
}

const struct page games_page = {
    .title = "Games", .state_size = sizeof(struct games), .enter = enter, .leave = leave, .show = show};

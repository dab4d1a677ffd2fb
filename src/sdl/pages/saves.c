/* The nine slots of the game in hand, and its automatic saves. */
#include "sdl/pages/pages.h"
#include "sdl/ui/card.h"

enum { COLUMNS = 4, ROWS = 3, CELLS = SAVES_SLOTS + SAVES_AUTOMATIC_KEPT };

struct saves {
    struct slot slots[CELLS]; /* the automatic ones come last */
    struct thumbnail pictures[CELLS];
    int count;
    struct ui_list grid;
};

/* One save, and what can be done with it. */
struct one_save {
    struct slot slot;
    int number; /* or 0 for an automatic one */
    struct thumbnail picture;
};

static char *title_of(int number)
{
    return number ? g_strdup_printf("Slot %d", number) : g_strdup("Automatic");
}

static char *detail_of(const struct slot *slot)
{
    if (!slot->save.state)
        return g_strdup("");
    g_autofree char *when = card_time(slot->save.saved_at);
    const char *what = slot->is_of_another_disc ? "Another disc" : slot->save.track;
    return g_strconcat(what ? what : "", what ? ", " : "", when, NULL);
}

static void leave_one(G_GNUC_UNUSED struct window *window, void *state)
{
    thumbnail_clear(&((struct one_save *)state)->picture);
}

static void save_to(struct window *window, int number)
{
    window->settings->values[OPTION_SLOT] = number;
    if (slots_save(window, number))
        menu_open(window, &saves_page);
}

static void show_one(struct window *window, void *state, struct ui *ui, SDL_FRect body)
{
    struct one_save *one = state;
    cut_top(&body, UI_GUTTER);
    SDL_FRect column = cut_left(&body, 300);
    cut_left(&body, UI_GUTTER);
    g_autofree char *title = title_of(one->number), *detail = detail_of(&one->slot);
    card_draw(ui->canvas, inset(cut_top(&body, MIN(body.h, body.w * 0.9F)), -UI_GAP, -UI_GAP),
              (struct card){&one->picture, "No picture", title, detail, false});
    if (ui_button(ui, &column, "Load", "") && slots_load(window, one->slot.save)) {
        window->settings->values[OPTION_SLOT] = one->number ? one->number : window->settings->values[OPTION_SLOT];
        menu_close(window);
        window_wait_for_player(window);
    }
    ui_note(ui, one->slot.is_of_another_disc ? "An older pitwall saved this for another disc of the same name."
                                             : "A load can be undone.");
    if (one->number && ui_button(ui, &column, "Save over it", ""))
        save_to(window, one->number);
    if (one->number && saves_can_undo(window->sitting.game.id, one->number) &&
        ui_button(ui, &column, "Bring back the one before", "") && slots_undo_overwrite(window, one->number))
        menu_open(window, &saves_page);
}

static const struct page one_save_page = {
    .title = "Saved game", .state_size = sizeof(struct one_save), .leave = leave_one, .show = show_one};

static void enter(struct window *window, void *state)
{
    struct saves *saves = state;
    struct save automatic[SAVES_AUTOMATIC_KEPT];
    saves->count = SAVES_SLOTS + (int)saves_automatic(window->sitting.game.id, automatic, G_N_ELEMENTS(automatic));
    for (int i = 0; i < saves->count; i++) {
        saves->slots[i] =
            i < SAVES_SLOTS ? slots_look(window, i + 1) : (struct slot){automatic[i - SAVES_SLOTS], false};
        saves->pictures[i].path = saves->slots[i].save.picture;
    }
    saves->grid.cursor = window->settings->values[OPTION_SLOT] - 1;
}

static void leave(G_GNUC_UNUSED struct window *window, void *state)
{
    struct saves *saves = state;
    for (int i = 0; i < saves->count; i++)
        thumbnail_clear(&saves->pictures[i]);
}

static void choose(struct window *window, const struct slot *slot, int number)
{
    if (!slot->save.state) {
        save_to(window, number);
        return;
    }
    struct one_save *one = menu_push(window, &one_save_page);
    *one = (struct one_save){*slot, number, {.path = slot->save.picture}};
}

static void show(struct window *window, void *state, struct ui *ui, SDL_FRect body)
{
    struct saves *saves = state;
    SDL_FRect buttons = cut_bottom(&body, UI_ROW + UI_GAP);
    cut_bottom(&body, UI_GAP);
    struct ui_cells cells = ui_cells(ui, &saves->grid, inset(body, -UI_GAP, 0), saves->count, COLUMNS, body.h / ROWS);
    for (int i = cells.first; i < cells.end; i++) {
        const struct slot *slot = &saves->slots[i];
        g_autofree char *title = title_of(i < SAVES_SLOTS ? i + 1 : 0), *detail = detail_of(slot);
        card_draw(ui->canvas, ui_cell(&cells, i),
                  (struct card){&saves->pictures[i], slot->save.state ? "No picture" : "Empty", title, detail,
                                i == cells.focused});
    }
    if (cells.focused >= 0)
        ui->hints[UI_CONFIRM] = saves->slots[cells.focused].save.state ? "Load or save" : "Save here";
    if (cells.chosen >= 0)
        choose(window, &saves->slots[cells.chosen], cells.chosen < SAVES_SLOTS ? cells.chosen + 1 : 0);

    SDL_FRect left = cut_left(&buttons, buttons.w / 2 - UI_GAP);
    cut_left(&buttons, 2 * UI_GAP);
    rows_option(window, ui, &left, OPTION_SLOT);
    if (window->sitting.before_load && ui_button(ui, &buttons, "Undo the last load", "") && slots_undo_load(window)) {
        menu_close(window);
        window_wait_for_player(window);
    }
}

const struct page saves_page = {
    .title = "Saves", .state_size = sizeof(struct saves), .enter = enter, .leave = leave, .show = show};

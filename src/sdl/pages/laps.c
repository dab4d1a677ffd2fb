/* Every track that has been driven, with its records and its laps. */
#include "sdl/pages/pages.h"
#include "sdl/ui/card.h"

enum { TRACKS_WIDTH = 236, TRACK_HEIGHT = 58, LAP_HEIGHT = 30, TIME_WIDTH = 76, SECTOR_WIDTH = 62 };

struct track {
    unsigned first, count; /* among the laps */
    struct lap_records records;
};

struct laps {
    GArray *listed, *tracks; /* the first is by track, and then by time */
    struct ui_list track_list, lap_list;
};

static const struct listed_lap *lap_at(const struct laps *laps, unsigned index)
{
    return &g_array_index(laps->listed, struct listed_lap, index);
}

static void leave(G_GNUC_UNUSED struct window *window, void *state)
{
    struct laps *laps = state;
    g_clear_pointer(&laps->listed, g_array_unref);
    g_clear_pointer(&laps->tracks, g_array_unref);
}

static void enter(struct window *window, void *state)
{
    struct laps *laps = state;
    laps->listed = g_array_ref((GArray *)pit_wall_refresh(window));
    laps->tracks = g_array_new(FALSE, TRUE, sizeof(struct track));
    lap_sort_by_track(laps->listed);
    for (unsigned i = 0; i < laps->listed->len; i++) {
        const struct listed_lap *lap = lap_at(laps, i);
        if (i == 0 || !lap_has_same_records(&lap->summary, &lap[-1].summary))
            g_array_append_val(laps->tracks, (struct track){.first = i});
        struct track *track = &g_array_index(laps->tracks, struct track, laps->tracks->len - 1);
        track->count++;
        if (!lap->is_imported)
            lap_records_add(&track->records, &lap->summary);
        if (lap_has_same_records(&lap->summary, &window->laps.here))
            laps->track_list.cursor = (int)laps->tracks->len - 1;
    }
}

void laps_page_open_at(struct window *window, uint64_t id)
{
    struct laps *laps = menu_open(window, &laps_page);
    for (unsigned number = 0; number < laps->tracks->len; number++) {
        const struct track *track = &g_array_index(laps->tracks, struct track, number);
        for (unsigned i = 0; i < track->count; i++) {
            if (lap_at(laps, track->first + i)->summary.id != id)
                continue;
            laps->track_list.cursor = (int)number;
            laps->lap_list.cursor = (int)i;
            lap_page_open(window, lap_at(laps, track->first + i), &track->records);
            return;
        }
    }
}

static void show_track(struct canvas *canvas, SDL_FRect box, const struct pw_lap_summary *first,
                       const struct track *track, bool is_shown, bool has_focus)
{
    box.h -= UI_GAP;
    canvas_panel(canvas, box, CANVAS_CORNER, has_focus ? INK_ACCENT : is_shown ? INK_FAINT : INK_PANEL);
    box = inset(box, UI_PADDING, 7);
    SDL_FRect top = cut_top(&box, 22);
    if (track->records.best > 0)
        canvas_figures(canvas, cut_right(&top, 70),
                       (struct text_style){TEXT_STRONG, has_focus ? INK_GROUND : INK_RECORD, TEXT_RIGHT},
                       pw_time_text(track->records.best).text);
    canvas_text(canvas, top, (struct text_style){TEXT_STRONG, has_focus ? INK_GROUND : INK_TEXT, TEXT_LEFT},
                first->track);
    g_autofree char *count = g_strdup_printf("%u lap%s", track->count, track->count == 1 ? "" : "s");
    struct text_style small = {TEXT_SMALL, has_focus ? INK_GROUND : INK_DIM, TEXT_RIGHT};
    cut_right(&box, canvas_text(canvas, box, small, count) + UI_GAP);
    small.align = TEXT_LEFT;
    canvas_text(canvas, box, small, first->game);
}

static const struct track *show_tracks(struct laps *laps, struct ui *ui, SDL_FRect box)
{
    int before = laps->track_list.cursor;
    ui->focus += ui->focus == ui->item_count && ui_takes(ui, UI_RIGHT);
    struct ui_cells cells = ui_cells(ui, &laps->track_list, box, (int)laps->tracks->len, 1, TRACK_HEIGHT);
    for (int i = cells.first; i < cells.end; i++) {
        const struct track *track = &g_array_index(laps->tracks, struct track, i);
        show_track(ui->canvas, ui_cell(&cells, i), &lap_at(laps, track->first)->summary, track,
                   i == laps->track_list.cursor, i == cells.focused);
    }
    if (laps->track_list.cursor != before)
        laps->lap_list = (struct ui_list){0};
    if (cells.chosen >= 0)
        ui->focus = ui->item_count;
    return &g_array_index(laps->tracks, struct track, laps->track_list.cursor);
}

/* Takes the time and the sectors off the left of a row. Records are purple, unless all is to be in one ink. */
static void show_times(struct canvas *canvas, SDL_FRect *row, double seconds, const double *sectors,
                       const struct lap_records *records, Uint32 ink)
{
    bool is_best = records && seconds == records->best;
    canvas_figures(canvas, cut_left(row, TIME_WIDTH),
                   (struct text_style){TEXT_STRONG, is_best ? INK_RECORD : ink, TEXT_LEFT}, pw_time_text(seconds).text);
    for (unsigned sector = 0; sector < PW_SECTORS; sector++) {
        g_autofree char *text = g_strdup_printf("%.2f", sectors[sector]);
        is_best = records && sectors[sector] == records->sectors[sector];
        canvas_figures(canvas, cut_left(row, SECTOR_WIDTH),
                       (struct text_style){TEXT_PLAIN, is_best ? INK_RECORD : ink, TEXT_RIGHT},
                       sectors[sector] > 0 ? text : "\u2013");
    }
    cut_left(row, UI_PADDING);
}

static void show_lap(struct window *window, struct ui *ui, SDL_FRect row, const struct listed_lap *lap,
                     const struct lap_records *records, bool has_focus)
{
    const struct pw_lap_summary *summary = &lap->summary;
    bool is_rival = window->laps.rival && pw_lap_summary(window->laps.rival)->id == summary->id;
    bool counts = !summary->flaws && !lap->is_imported;
    row.h -= 2;
    canvas_panel(ui->canvas, row, CANVAS_CORNER, has_focus ? INK_ACCENT : INK_PANEL);
    row = inset(row, UI_PADDING, 0);
    show_times(ui->canvas, &row, summary->seconds, summary->sectors, counts && !has_focus ? records : NULL,
               has_focus        ? INK_GROUND
               : summary->flaws ? INK_DIM
                                : INK_TEXT);
    g_autofree char *whose = lap_page_origin(lap);
    SDL_FRect mark = cut_right(&row, 12);
    if (is_rival)
        canvas_dot(ui->canvas, centre_of(mark), 4.5F, has_focus ? INK_GROUND : INK_GHOST);
    if (summary->flaws)
        canvas_text(ui->canvas, cut_right(&row, 56),
                    (struct text_style){TEXT_SMALL, has_focus ? INK_GROUND : INK_BAD, TEXT_RIGHT}, "not valid");
    Uint32 ink = has_focus ? INK_GROUND : lap->is_imported ? INK_GHOST : INK_DIM;
    canvas_text(ui->canvas, row, (struct text_style){TEXT_SMALL, ink, TEXT_LEFT}, whose);
    g_autofree char *note = has_focus ? lap_page_describe(summary) : NULL;
    if (note)
        ui_note(ui, note);
}

static void show_laps(struct window *window, struct laps *laps, struct ui *ui, SDL_FRect box, const struct track *track)
{
    SDL_FRect head = inset(cut_top(&box, 22), UI_PADDING, 0),
              possible = inset(cut_top(&box, LAP_HEIGHT), UI_PADDING, 0);
    canvas_text(ui->canvas, cut_left(&head, TIME_WIDTH), (struct text_style){TEXT_SMALL, INK_DIM, TEXT_LEFT}, "Lap");
    for (unsigned sector = 0; sector < PW_SECTORS; sector++) {
        g_autofree char *name = g_strdup_printf("Sector %u", sector + 1);
        canvas_text(ui->canvas, cut_left(&head, SECTOR_WIDTH), (struct text_style){TEXT_SMALL, INK_DIM, TEXT_RIGHT},
                    name);
    }
    if (track->records.best > 0)
        show_times(ui->canvas, &possible, track->records.possible, track->records.sectors, NULL, INK_DIM);
    canvas_text(ui->canvas, possible, (struct text_style){TEXT_SMALL, INK_DIM, TEXT_LEFT},
                track->records.best > 0 ? "possible, from your best sectors" : "You have no valid lap here yet.");

    ui->focus -= ui->focus == ui->item_count && ui_takes(ui, UI_LEFT);
    struct ui_cells cells = ui_cells(ui, &laps->lap_list, box, (int)track->count, 1, LAP_HEIGHT);
    for (int i = cells.first; i < cells.end; i++)
        show_lap(window, ui, ui_cell(&cells, i), lap_at(laps, track->first + (unsigned)i), &track->records,
                 i == cells.focused);
    if (cells.focused >= 0)
        ui->hints[UI_CONFIRM] = "Watch, race, export or delete";
    if (cells.chosen >= 0)
        lap_page_open(window, lap_at(laps, track->first + (unsigned)cells.chosen), &track->records);
}

static void show_import(struct window *window, struct ui *ui, SDL_FRect *column)
{
    struct lap_import *import = &window->laps.import;
    if (import->path) {
        SDL_FRect row = inset(cut_top(column, UI_ROW), UI_PADDING, 0);
        canvas_text(ui->canvas, cut_left(&row, 76), (struct text_style){TEXT_PLAIN, INK_TEXT, TEXT_LEFT}, "Verifying");
        canvas_meter(ui->canvas, centred(row, row.w, 8), 0, (float)g_atomic_int_get(&import->thousandths_done) / 1000,
                     INK_ACCENT);
        return;
    }
    if (ui_button(ui, column, "Import a lap\u2026", ""))
        browser_page_open(window, BROWSE_FOR_GAME, NULL);
    ui_note(ui, "Or drop a friend's .lap file on the window. It is driven again to check it.");
}

static void show_buttons(struct window *window, struct ui *ui, SDL_FRect row)
{
    SDL_FRect left = cut_left(&row, TRACKS_WIDTH);
    cut_left(&row, UI_GUTTER / 2.0F);
    show_import(window, ui, &left);
    if (!pw_get_timing(window->machine).has_laps)
        return;
    SDL_FRect middle = cut_left(&row, (row.w - UI_GAP) / 2);
    cut_left(&row, UI_GAP);
    if (rows_action(window, ui, &middle, "Restart the sector", ACTION_RESTART_SECTOR))
        window_act(window, ACTION_RESTART_SECTOR);
    ui_note(ui, "For practice: the lap then sets no record, though the next can.");
    if (rows_action(window, ui, &row, "A sector earlier", ACTION_EARLIER_SECTOR))
        window_act(window, ACTION_EARLIER_SECTOR);
}

static void show(struct window *window, void *state, struct ui *ui, SDL_FRect body)
{
    struct laps *laps = state;
    SDL_FRect buttons = cut_bottom(&body, UI_ROW + UI_GAP);
    cut_bottom(&body, 2 * UI_GAP);
    if (laps->tracks->len == 0) {
        body = centred(body, 460, 140);
        canvas_text(ui->canvas, cut_top(&body, 44), (struct text_style){TEXT_LARGE, INK_TEXT, TEXT_LEFT},
                    "No laps yet");
        ui_paragraph(
            ui, &body, INK_DIM,
            "Every lap that you finish in Slipstream or Revs is kept here, to watch, compare and race against.");
    } else {
        const struct track *track = show_tracks(laps, ui, cut_left(&body, TRACKS_WIDTH));
        cut_left(&body, UI_GUTTER / 2.0F);
        show_laps(window, laps, ui, body, track);
    }
    show_buttons(window, ui, buttons);
}

const struct page laps_page = {
    .title = "Laps", .state_size = sizeof(struct laps), .enter = enter, .leave = leave, .show = show};

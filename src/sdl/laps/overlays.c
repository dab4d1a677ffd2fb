/* The delta and the sectors, the map, and the ghost's view. */
#include "sdl/overlays.h"

#include <math.h>

/* The last lap stays up for this much of the next, and the bar is full at this gap. */
static const double linger_seconds = 6, widest_gap = 2;
static const struct text_style caption = {TEXT_SMALL, INK_DIM, TEXT_LEFT};

static Uint32 gap_ink(double seconds)
{
    long hundredths = lround(seconds * 100);
    return hundredths > 0 ? INK_BAD : hundredths < 0 ? INK_GOOD : INK_TEXT;
}

void draw_gap(struct canvas *canvas, SDL_FRect box, enum text_size size, enum text_align align, double seconds)
{
    const char *sign = lround(seconds * 100) < 0 ? "\u2212" : "+";
    g_autofree char *text = g_strdup_printf("%s%.*f", sign, fabs(seconds) < 99.995 ? 2 : 0, fabs(seconds));
    canvas_figures(canvas, box, (struct text_style){size, gap_ink(seconds), align}, text);
}

static bool has_laps(struct window *window, enum option option)
{
    return window->settings->values[option] && pw_get_timing(window->machine).has_laps;
}

static bool is_live(struct window *window)
{
    return pw_get_timing(window->machine).has_laps;
}

/* What the panel is about: the lap that is being driven, or for a while the one before. */
struct board {
    double seconds, gap, sectors[PW_SECTORS];
    const struct pw_lap_summary *rival; /* or NULL */
    Uint32 inks[PW_SECTORS], ink;
    const char *title;
    bool has_gap;
};

static const char *title_for(unsigned flaws)
{
    static const struct {
        unsigned flaws;
        const char *title;
    } titles[] = {{PW_FLAW_DEMONSTRATION, "Demonstration"},    {PW_FLAW_ALTERED, "Not valid: altered game"},
                  {PW_FLAW_FIRMWARE, "Not valid: other ROMs"}, {PW_FLAW_POKED, "Not valid: poked"},
                  {PW_FLAW_RESTORED, "Not valid: restored"},   {PW_FLAW_REWOUND, "Not valid: rewound"},
                  {PW_FLAW_SLOWED, "Not valid: slow motion"},  {PW_FLAW_SPOILED, "Not valid: spoiled"},
                  {PW_FLAW_PARTIAL, "Not valid: joined late"}};
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        if (flaws & titles[i].flaws)
            return titles[i].title;
    return "Not valid";
}

static struct board board_of_last(const struct pit_wall *wall)
{
    struct board board = {.seconds = wall->last.seconds,
                          .gap = wall->last.seconds - wall->last_rival.seconds,
                          .has_gap = wall->last_rival.seconds > 0,
                          .rival = &wall->last_rival,
                          .ink = wall->last.flaws        ? INK_BAD
                                 : wall->last_was_record ? INK_RECORD
                                                         : INK_TEXT,
                          .title = wall->last.flaws        ? title_for(wall->last.flaws)
                                   : wall->last_was_record ? "New best lap"
                                                           : "Last lap"};
    memcpy(board.sectors, wall->last.sectors, sizeof board.sectors);
    memcpy(board.inks, wall->last_inks, sizeof board.inks);
    return board;
}

static struct board board_now(const struct pit_wall *wall, const struct pw_timing *timing)
{
    if (wall->last.seconds > 0 && (timing->lap ? timing->car.seconds < linger_seconds : !timing->track))
        return board_of_last(wall);
    struct board board = {.seconds = timing->car.seconds,
                          .gap = timing->car.seconds - pw_lap_at_metres(wall->rival, timing->car.metres).seconds,
                          .has_gap = timing->lap && wall->rival,
                          .rival = pw_lap_summary(wall->rival),
                          .ink = timing->flaws && !(timing->flaws & PW_FLAW_DEMONSTRATION) ? INK_BAD : INK_DIM,
                          .title = timing->flaws   ? title_for(timing->flaws)
                                   : timing->lap   ? "This lap"
                                   : timing->track ? "Timed from the line"
                                                   : "Not on the track"};
    for (unsigned sector = 0; sector < PW_SECTORS; sector++) {
        board.sectors[sector] = timing->sectors[sector];
        board.inks[sector] = pit_wall_sector_ink(wall, sector, timing->sectors[sector], timing->flaws);
    }
    return board;
}

static void draw_delta(struct canvas *canvas, SDL_FRect *box, const struct board *board)
{
    SDL_FRect figures = cut_top(box, 44), bar = inset(cut_top(box, 16), 0, 4);
    float share = board->has_gap ? (float)(board->gap / widest_gap / 2) : 0;
    if (board->has_gap)
        draw_gap(canvas, figures, TEXT_HUGE, TEXT_CENTRE, board->gap);
    else
        canvas_figures(canvas, figures, (struct text_style){TEXT_HUGE, INK_FAINT, TEXT_CENTRE}, "0.00");
    canvas_meter(canvas, bar, 0.5F, 0.5F - share, gap_ink(board->gap));
    canvas_box(canvas, centred(bar, 2, bar.h + 4), INK_DIM);
}

static void draw_sector(struct canvas *canvas, SDL_FRect row, const struct board *board, unsigned sector)
{
    double seconds = board->sectors[sector];
    g_autofree char *name = g_strdup_printf("S%u", sector + 1), *time = g_strdup_printf("%.2f", seconds);
    SDL_FRect tag = inset(cut_left(&row, 28), 0, 2);
    canvas_panel(canvas, tag, 4, seconds > 0 ? board->inks[sector] : INK_FAINT);
    canvas_text(canvas, tag, (struct text_style){TEXT_SMALL, seconds > 0 ? INK_GROUND : INK_DIM, TEXT_CENTRE}, name);
    if (seconds == 0)
        return;
    canvas_figures(canvas, cut_left(&row, 62), (struct text_style){TEXT_PLAIN, INK_TEXT, TEXT_RIGHT}, time);
    if (board->rival && board->rival->sectors[sector] > 0)
        draw_gap(canvas, row, TEXT_PLAIN, TEXT_RIGHT, seconds - board->rival->sectors[sector]);
}

static void draw_time(struct canvas *canvas, SDL_FRect row, const char *name, double seconds, Uint32 ink)
{
    canvas_text(canvas, row, caption, name);
    canvas_figures(canvas, row, (struct text_style){TEXT_PLAIN, seconds > 0 ? ink : INK_FAINT, TEXT_RIGHT},
                   seconds > 0 ? pw_time_text(seconds).text : "\u2013");
}

static float times_height(struct window *window)
{
    return has_laps(window, OPTION_LAP_TIMES) ? 230 : 0;
}

static void draw_times(struct window *window, struct canvas *canvas, SDL_FRect box)
{
    const struct pit_wall *wall = &window->laps;
    struct pw_timing timing = pw_get_timing(window->machine);
    struct board board = board_now(wall, &timing);
    canvas_text(canvas, cut_top(&box, 14), (struct text_style){TEXT_SMALL, board.ink, TEXT_CENTRE}, board.title);
    Uint32 ink = board.ink == INK_RECORD ? INK_RECORD : board.seconds > 0 ? INK_TEXT : INK_FAINT;
    canvas_figures(canvas, cut_top(&box, 28), (struct text_style){TEXT_LARGE, ink, TEXT_CENTRE},
                   pw_time_text(board.seconds).text);
    draw_delta(canvas, &box, &board);
    cut_top(&box, 4);
    for (unsigned sector = 0; sector < PW_SECTORS; sector++)
        draw_sector(canvas, cut_top(&box, 21), &board, sector);
    cut_top(&box, 4);
    draw_time(canvas, cut_top(&box, 19), "Last", wall->last.seconds, wall->last.flaws ? INK_DIM : INK_TEXT);
    draw_time(canvas, cut_top(&box, 19), "Best", wall->records.best, INK_RECORD);
    draw_time(canvas, cut_top(&box, 19), "Possible", wall->records.possible, INK_DIM);
}

static float map_height(struct window *window)
{
    return has_laps(window, OPTION_LAP_TIMES) ? 128 : 0;
}

static void draw_map(struct window *window, struct canvas *canvas, SDL_FRect box)
{
    const struct pit_wall *wall = &window->laps;
    struct pw_timing timing = pw_get_timing(window->machine);
    struct board board = board_now(wall, &timing);
    for (unsigned sector = 0; sector < PW_SECTORS; sector++)
        board.inks[sector] = board.sectors[sector] > 0 ? board.inks[sector] : INK_DIM;
    struct map_mark marks[2];
    size_t count = 0;
    if (timing.lap && wall->rival)
        marks[count++] = (struct map_mark){pw_lap_at_seconds(wall->rival, timing.car.seconds), INK_GHOST};
    if (timing.track)
        marks[count++] = (struct map_mark){timing.car, INK_TEXT};
    if (!*wall->here.track)
        canvas_text(canvas, box, (struct text_style){TEXT_SMALL, INK_FAINT, TEXT_CENTRE}, "Drive to draw the map");
    canvas_text(canvas, cut_bottom(&box, 14), (struct text_style){TEXT_SMALL, INK_DIM, TEXT_CENTRE}, wall->here.track);
    track_map_draw(&wall->map, canvas, box, board.inks, marks, count);
}

static float ghost_height(struct window *window)
{
    return has_laps(window, OPTION_GHOST) ? 126 : 0;
}

static void draw_ghost(struct window *window, struct canvas *canvas, SDL_FRect box)
{
    struct pit_wall *wall = &window->laps;
    SDL_FRect row = cut_bottom(&box, 14);
    cut_bottom(&box, UI_GAP);
    lap_view_draw(&wall->ghost, canvas, fitted_into(box, 4, 3));
    if (!wall->rival || wall->ghost_has_failed)
        canvas_text(canvas, box, (struct text_style){TEXT_SMALL, INK_DIM, TEXT_CENTRE},
                    wall->rival ? "It cannot be replayed" : "Set a lap to race it");
    canvas_dot(canvas, centre_of(cut_left(&row, 10)), 4.5F, INK_GHOST);
    cut_left(&row, UI_GAP);
    canvas_text(canvas, row, caption, wall->rival_was_chosen ? "Rival" : "Ghost");
    if (wall->rival)
        canvas_figures(canvas, row, (struct text_style){TEXT_SMALL, INK_GHOST, TEXT_RIGHT},
                       pw_time_text(pw_lap_summary(wall->rival)->seconds).text);
}

const struct overlay lap_times_overlay = {times_height, is_live, draw_times};
const struct overlay map_overlay = {map_height, is_live, draw_map};
const struct overlay ghost_overlay = {ghost_height, is_live, draw_ghost};

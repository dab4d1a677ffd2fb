#include "laps/comparison.h"

#include "base/text.h"
#include "laps/corners.h"
#include "laps/decimal.h"
#include "laps/svg.h"

#include <string.h>

enum {
    WIDTH = 1280,
    HEIGHT = 840,
    MARGIN = 24,
    HEAD = 112,
    GAP = 10,
    SIDE_WIDTH = 410,
    PADDING = 16,
    SCALE_WIDTH = 52
};
enum { CHARTS_WIDTH = WIDTH - 2 * MARGIN - GAP - SIDE_WIDTH, SIDE = WIDTH - MARGIN - SIDE_WIDTH };

#define GROUND "#0d1119"
#define PANEL "#1b2230"
#define GRID "#2a3346"
#define FAINT "#55627a"
#define DIM "#9aa5b8"
#define TEXT "#f2f4f8"
#define WON "#3ddc6a"
#define LOST "#ff5546"
static const char *const lap_colours[] = {"#4db8ff", "#ffc629"};
static const char *const lap_names[] = {"A", "B"};

struct drawing {
    struct buffer *svg;
    const struct pw_lap_summary *laps[2];
    const struct pairing *pairing;
};

static struct type_style plain(int size, const char *colour, enum anchor_side anchor)
{
    return (struct type_style){size, colour, anchor, false};
}

static struct type_style bold(int size, const char *colour, enum anchor_side anchor)
{
    return (struct type_style){size, colour, anchor, true};
}

static void draw_gap(struct buffer *svg, struct spot spot, int size, double seconds)
{
    long hundredths = lround(seconds * 100);
    svg_text(svg, spot,
             bold(size,
                  hundredths > 0   ? LOST
                  : hundredths < 0 ? WON
                                   : DIM,
                  ANCHOR_END),
             "%s%s",
             hundredths > 0   ? "+"
             : hundredths < 0 ? "\u2212"
                              : "",
             decimal(fabs(seconds), 2).text);
}

static void draw_head(const struct drawing *drawing)
{
    struct buffer *svg = drawing->svg;
    svg_text(svg, (struct spot){MARGIN, 52}, bold(28, TEXT, ANCHOR_START), "%s", drawing->laps[0]->track);
    svg_text(svg, (struct spot){MARGIN, 76}, plain(14, DIM, ANCHOR_START), "%s", drawing->laps[0]->game);
    svg_text(svg, (struct spot){MARGIN, 95}, plain(14, DIM, ANCHOR_START), "%ld m", lround(drawing->laps[0]->metres));
    for (unsigned i = 0; i < 2; i++) {
        const struct pw_lap_summary *lap = drawing->laps[i];
        double x = 330 + 360.0 * i;
        svg_box(svg, (struct frame){x, 28, 30, 28}, 6, lap_colours[i]);
        svg_text(svg, (struct spot){x + 15, 48}, bold(17, GROUND, ANCHOR_MIDDLE), "%s", lap_names[i]);
        svg_text(svg, (struct spot){x + 42, 52}, bold(28, lap_colours[i], ANCHOR_START), "%s",
                 lap_time_text(lap->seconds).text);
        svg_text(svg, (struct spot){x, 76}, plain(13, DIM, ANCHOR_START), "%s%s%s", lap->setup, *lap->setup ? "; " : "",
                 lap->controller);
        if (lap->flaws)
            svg_text(svg, (struct spot){x, 95}, plain(13, LOST, ANCHOR_START), "Not valid: %s",
                     lap_flaw_text(lap->flaws));
    }
    draw_gap(svg, (struct spot){WIDTH - MARGIN, 56}, 36, drawing->laps[1]->seconds - drawing->laps[0]->seconds);
    svg_text(svg, (struct spot){WIDTH - MARGIN, 76}, plain(13, DIM, ANCHOR_END), "seconds, B against A");
}

/* Charts against distance */

enum chart_kind { CHART_DELTA, CHART_SPEED, CHART_THROTTLE, CHART_BRAKE, CHART_STEERING, CHART_GEAR, CHART_COUNT };

static const struct {
    const char *title;
    int height;
    double least_span; /* of its scale */
} charts[CHART_COUNT] = {
    [CHART_DELTA] = {"Delta, s: it rises where B loses time", 140, 0.2},
    [CHART_SPEED] = {"Speed, mph", 170, 10},
    [CHART_THROTTLE] = {"Throttle, %", 72, 100},
    [CHART_BRAKE] = {"Brake, %", 72, 100},
    [CHART_STEERING] = {"Steering, %: right is up", 96, 10},
    [CHART_GEAR] = {"Gear", 80, 2},
};

struct chart {
    enum chart_kind kind;
    struct frame plot;
    double low, high, step;
};

static double value_at(const struct pairing *pairing, enum chart_kind kind, unsigned lap, int station)
{
    const struct pw_telemetry *car = &pairing->points[lap][station].telemetry;
    const double values[] = {pairing->delta[station], car->speed_mph,      car->throttle * 100,
                             car->brake * 100,        car->steering * 100, car->gear};
    return values[kind];
}

/* 1, 2 or 5 times a power of ten. */
static double round_step(double least)
{
    double power = pow(10, floor(log10(least))), share = least / power;
    return power * (share <= 1.001 ? 1 : share <= 2.001 ? 2 : share <= 5.001 ? 5 : 10);
}

static void choose_scale(const struct pairing *pairing, struct chart *chart)
{
    bool shows_zero = chart->kind != CHART_SPEED && chart->kind != CHART_GEAR;
    double low = shows_zero ? 0 : INFINITY, high = shows_zero ? 0 : -INFINITY;
    for (unsigned lap = 0; lap < 2; lap++) {
        for (int station = pairing->first; station <= STATIONS; station++) {
            low = fmin(low, value_at(pairing, chart->kind, lap, station));
            high = fmax(high, value_at(pairing, chart->kind, lap, station));
        }
    }
    high = fmax(high, low + charts[chart->kind].least_span);
    chart->step = round_step((high - low) / fmax(floor(chart->plot.height / 22), 1));
    chart->low = floor(low / chart->step + 0.04) * chart->step;
    chart->high = ceil(high / chart->step - 0.04) * chart->step;
}

static double x_of(double station)
{
    return MARGIN + SCALE_WIDTH + (CHARTS_WIDTH - SCALE_WIDTH - PADDING) * station / STATIONS;
}

static double y_of(const struct chart *chart, double value)
{
    return chart->plot.y + chart->plot.height * (chart->high - value) / (chart->high - chart->low);
}

static void draw_upright(struct buffer *svg, const struct chart *chart, double station, const char *colour)
{
    svg_box(svg, (struct frame){x_of(station) - 0.5, chart->plot.y, 1, chart->plot.height}, 0, colour);
}

static void draw_grid(const struct drawing *drawing, const struct chart *chart)
{
    for (int i = 0; i < drawing->pairing->corner_count; i++)
        draw_upright(drawing->svg, chart, drawing->pairing->corners[i].apex, GRID);
    for (long line = lround(chart->low / chart->step); line <= lround(chart->high / chart->step); line++) {
        double value = (double)line * chart->step, y = y_of(chart, value);
        svg_box(drawing->svg, (struct frame){chart->plot.x, y - 0.5, chart->plot.width, 1}, 0, line ? GRID : FAINT);
        svg_text(drawing->svg, (struct spot){chart->plot.x - 8, y + 4}, plain(11, DIM, ANCHOR_END), "%s",
                 decimal(value, chart->step < 0.099 ? 2 : chart->step < 0.99).text);
    }
    for (int sector = 1; sector < PW_SECTORS; sector++)
        draw_upright(drawing->svg, chart, (double)STATIONS * sector / PW_SECTORS, FAINT);
}

static void draw_trace(const struct drawing *drawing, const struct chart *chart, unsigned lap, const char *colour)
{
    struct spot spots[STATIONS + 1];
    size_t count = 0;
    for (int station = drawing->pairing->first; station <= STATIONS; station++)
        spots[count++] =
            (struct spot){x_of(station), y_of(chart, value_at(drawing->pairing, chart->kind, lap, station))};
    svg_line(drawing->svg, spots, count, lap ? 1.4 : 2, colour);
}

/* Shades the side of the zero line on which the second lap is behind, or the other. */
static void shade_delta(const struct drawing *drawing, const struct chart *chart, bool is_behind)
{
    const struct pairing *pairing = drawing->pairing;
    struct spot spots[STATIONS + 3] = {{x_of(pairing->first), y_of(chart, 0)}};
    size_t count = 1;
    for (int station = pairing->first; station <= STATIONS; station++)
        spots[count++] =
            (struct spot){x_of(station), y_of(chart, (is_behind ? fmax : fmin)(pairing->delta[station], 0))};
    spots[count++] = (struct spot){x_of(STATIONS), y_of(chart, 0)};
    svg_shape(drawing->svg, spots, count, is_behind ? LOST : WON, 28);
}

static void draw_badge(struct buffer *svg, struct spot centre, int corner)
{
    svg_dot(svg, centre, 9, "#39445a");
    svg_text(svg, (struct spot){centre.x, centre.y + 4}, bold(11, TEXT, ANCHOR_MIDDLE), "%d", corner + 1);
}

static void draw_distances(const struct drawing *drawing, double y)
{
    double metres = drawing->pairing->metres, step = fmax(round_step(metres / 10), 1);
    for (int mark = 0; mark * step <= metres; mark++)
        svg_text(drawing->svg, (struct spot){x_of(mark * step / metres * STATIONS), y}, plain(11, DIM, ANCHOR_MIDDLE),
                 "%ld m", lround(mark * step));
}

static void draw_charts(const struct drawing *drawing)
{
    enum { BADGES = 34, TITLE = 26, FOOT = 6 };
    struct buffer *svg = drawing->svg;
    svg_box(svg, (struct frame){MARGIN, HEAD, CHARTS_WIDTH, HEIGHT - MARGIN - HEAD}, 8, PANEL);
    svg_text(svg, (struct spot){MARGIN + 10, HEAD + 24}, plain(11, DIM, ANCHOR_START), "Turn");
    for (int i = 0; i < drawing->pairing->corner_count; i++)
        draw_badge(svg, (struct spot){x_of(drawing->pairing->corners[i].apex), HEAD + 20}, i);
    double y = HEAD + BADGES;
    for (enum chart_kind kind = 0; kind < CHART_COUNT; y += charts[kind++].height) {
        struct chart chart = {
            kind, {x_of(0), y + TITLE, x_of(STATIONS) - x_of(0), charts[kind].height - TITLE - FOOT}, .step = 1};
        choose_scale(drawing->pairing, &chart);
        svg_text(svg, (struct spot){chart.plot.x, y + 17}, bold(12, TEXT, ANCHOR_START), "%s", charts[kind].title);
        draw_grid(drawing, &chart);
        if (kind == CHART_DELTA) {
            shade_delta(drawing, &chart, true);
            shade_delta(drawing, &chart, false);
            draw_trace(drawing, &chart, 0, TEXT);
        }
        for (unsigned lap = 0; kind != CHART_DELTA && lap < 2; lap++)
            draw_trace(drawing, &chart, lap, lap_colours[lap]);
    }
    draw_distances(drawing, y + 20);
}

/* The map */

static void fit_map(const struct pairing *pairing, struct frame room, struct spot *spots)
{
    const struct pw_lap_point *line = pairing->points[0];
    struct spot low = {INFINITY, INFINITY}, high = {-INFINITY, -INFINITY};
    for (int station = 0; station <= STATIONS; station++) {
        low = (struct spot){fmin(low.x, line[station].x), fmin(low.y, line[station].y)};
        high = (struct spot){fmax(high.x, line[station].x), fmax(high.y, line[station].y)};
    }
    double scale = fmin(room.width / fmax(high.x - low.x, 1), room.height / fmax(high.y - low.y, 1));
    for (int station = 0; station <= STATIONS; station++)
        spots[station] = (struct spot){room.x + room.width / 2 + (line[station].x - (low.x + high.x) / 2) * scale,
                                       room.y + room.height / 2 - (line[station].y - (low.y + high.y) / 2) * scale};
}

/* From grey at 0 to red at 1, or to green at -1. */
static char *loss_colour(double share)
{
    static const double even[] = {0x78, 0x84, 0x9b}, lost[] = {0xff, 0x40, 0x33}, won[] = {0x2d, 0xf0, 0x69};
    const double *full = share > 0 ? lost : won;
    long colour = 0;
    for (unsigned i = 0; i < 3; i++)
        colour = colour << 8 | lround(even[i] + (full[i] - even[i]) * fmin(fabs(share), 1));
    return text_format("#%06lx", colour);
}

/* Ahead of a station and to its right on the page, by so much. */
static struct spot beside(const struct spot *spots, int station, double ahead, double right)
{
    struct spot from = spots[MAX(station - 6, 0)], to = spots[MIN(station + 6, STATIONS)];
    double length = fmax(hypot(to.x - from.x, to.y - from.y), 0.01);
    double x = (to.x - from.x) / length, y = (to.y - from.y) / length;
    return (struct spot){spots[station].x + x * ahead - y * right, spots[station].y + y * ahead + x * right};
}

static double clearance(const struct spot *spots, struct spot spot)
{
    double least = INFINITY;
    for (int station = 0; station < STATIONS; station++)
        least = fmin(least, hypot(spots[station].x - spot.x, spots[station].y - spot.y));
    return least;
}

static struct spot on_clearer_side(const struct spot *spots, int station, double away)
{
    struct spot left = beside(spots, station, 0, -away), right = beside(spots, station, 0, away);
    return clearance(spots, left) >= clearance(spots, right) ? left : right;
}

static void draw_map(const struct drawing *drawing, struct frame panel)
{
    enum { PIECE = 3, BORDER = 38, KEY = 24 };
    const struct pairing *pairing = drawing->pairing;
    struct buffer *svg = drawing->svg;
    struct spot spots[STATIONS + 1];
    svg_box(svg, panel, 8, PANEL);
    fit_map(
        pairing,
        (struct frame){panel.x + BORDER, panel.y + BORDER, panel.width - 2 * BORDER, panel.height - 2 * BORDER - KEY},
        spots);
    svg_line(svg, spots, COUNT_OF(spots), 13, GROUND);
    double fullest = 0.04;
    for (int station = 0; station < STATIONS; station++)
        fullest = fmax(fullest, fmin(0.6 * fabs(pairing_loss_rate(pairing, station)), 0.3));
    for (int station = 0; station < STATIONS; station += PIECE) {
        AUTO_FREE char *colour = loss_colour(pairing_loss_rate(pairing, station + 1) / fullest);
        svg_line(svg, spots + station, PIECE + 1, 7, colour);
    }
    for (int sector = 0; sector < PW_SECTORS; sector++) {
        int station = STATIONS * sector / PW_SECTORS;
        svg_line(svg, (struct spot[]){beside(spots, station, 0, -9), beside(spots, station, 0, 9)}, 2, sector ? 1.5 : 3,
                 TEXT);
    }
    svg_shape(svg, (struct spot[]){beside(spots, 0, 5, -6), beside(spots, 0, 16, 0), beside(spots, 0, 5, 6)}, 3, TEXT,
              100);
    for (int i = 0; i < pairing->corner_count; i++)
        draw_badge(svg, on_clearer_side(spots, pairing->corners[i].apex, 20), i);

    struct spot key = {panel.x + panel.width / 2, panel.y + panel.height - 18};
    for (int shade = -5; shade <= 5; shade++) {
        AUTO_FREE char *colour = loss_colour(shade / 5.0);
        svg_box(svg, (struct frame){key.x + shade * 10 - 5, key.y - 8, 10.5, 7}, 0, colour);
    }
    svg_text(svg, (struct spot){key.x - 64, key.y}, plain(12, DIM, ANCHOR_END), "B wins time");
    svg_text(svg, (struct spot){key.x + 64, key.y}, plain(12, DIM, ANCHOR_START), "B loses time");
}

/* Tables */

static void draw_sectors(const struct drawing *drawing, struct frame panel)
{
    struct buffer *svg = drawing->svg;
    svg_box(svg, panel, 8, PANEL);
    for (unsigned sector = 0; sector < PW_SECTORS; sector++) {
        double y = panel.y + 28 + 24 * sector, times[2];
        svg_text(svg, (struct spot){panel.x + PADDING, y}, bold(14, TEXT, ANCHOR_START), "Sector %u", sector + 1);
        for (unsigned lap = 0; lap < 2; lap++)
            if ((times[lap] = drawing->laps[lap]->sectors[sector]) > 0)
                svg_text(svg, (struct spot){panel.x + 190 + 100 * lap, y}, plain(14, lap_colours[lap], ANCHOR_END),
                         "%s", decimal(times[lap], 2).text);
        if (times[0] > 0 && times[1] > 0)
            draw_gap(svg, (struct spot){panel.x + panel.width - PADDING, y}, 14, times[1] - times[0]);
    }
}

static void add_remark(struct buffer *remarks, double amount, double least, const char *what, const char *more,
                       const char *less)
{
    if (fabs(amount) >= least)
        buffer_printf(remarks, "%s%s%ld %s", remarks->size ? ", " : "", what, lround(fabs(amount)),
                      amount > 0 ? more : less);
}

/* What the second lap did differently. */
static void explain(const struct pairing *pairing, const struct corner *corner, struct buffer *remarks)
{
    const double *braking = corner->braking_metres;
    if ((braking[0] < 0) != (braking[1] < 0))
        buffer_append_text(remarks, braking[0] < 0 ? "only B braked" : "only A braked");
    else
        add_remark(remarks, braking[1] - braking[0], fmax(pairing->metres / STATIONS * 1.5, 5), "braked ", "m later",
                   "m sooner");
    add_remark(remarks, corner->apex_mph[1] - corner->apex_mph[0], 1.5, "", "mph more at the apex",
               "mph less at the apex");
    if (remarks->size < 30)
        add_remark(remarks, corner->exit_mph[1] - corner->exit_mph[0], 1.5, "", "mph more on exit", "mph less on exit");
    if (remarks->size == 0)
        buffer_append_text(remarks, "much the same speed: look at the line");
}

static void draw_lessons(const struct drawing *drawing, struct frame panel)
{
    enum { ROWS = 4, ROW_HEIGHT = 42 };
    const struct pairing *pairing = drawing->pairing;
    struct buffer *svg = drawing->svg;
    bool is_shown[MOST_CORNERS] = {false};
    svg_box(svg, panel, 8, PANEL);
    svg_text(svg, (struct spot){panel.x + PADDING, panel.y + 26}, bold(14, TEXT, ANCHOR_START),
             "Where B won and lost most");
    for (int row = 0; row < ROWS; row++) {
        int most = -1;
        for (int i = 0; i < pairing->corner_count; i++)
            if (!is_shown[i] && fabs(pairing->corners[i].lost) > (most < 0 ? 0.02 : fabs(pairing->corners[most].lost)))
                most = i;
        double y = panel.y + 54 + ROW_HEIGHT * row;
        if (most < 0 && row == 0)
            svg_text(svg, (struct spot){panel.x + PADDING, y}, plain(13, DIM, ANCHOR_START), "No turn set them apart.");
        if (most < 0)
            return;
        is_shown[most] = true;
        const struct corner *corner = &pairing->corners[most];
        AUTO_BUFFER remarks = {0};
        explain(pairing, corner, &remarks);
        draw_badge(svg, (struct spot){panel.x + PADDING + 9, y + 2}, most);
        svg_text(svg, (struct spot){panel.x + 44, y}, plain(13, TEXT, ANCHOR_START), "Turn %d, at %ld m", most + 1,
                 lround(pairing->metres * corner->apex / STATIONS));
        svg_text(svg, (struct spot){panel.x + 44, y + 16}, plain(12, DIM, ANCHOR_START), "%s", buffer_text(&remarks));
        draw_gap(svg, (struct spot){panel.x + panel.width - PADDING, y}, 14, corner->lost);
    }
}

void comparison_draw(const struct pw_lap *first, const struct pw_lap *second, struct buffer *svg)
{
    enum { SECTORS_HEIGHT = 94, LESSONS_HEIGHT = 214 };
    enum { LESSONS = HEIGHT - MARGIN - LESSONS_HEIGHT, SECTORS = LESSONS - GAP - SECTORS_HEIGHT };
    AUTO_FREE struct pairing *pairing = pairing_new(first, second);
    struct drawing drawing = {svg, {&first->summary, &second->summary}, pairing};
    AUTO_FREE char *title =
        text_format("%s: %s against %s", first->summary.track, lap_time_text(second->summary.seconds).text,
                    lap_time_text(first->summary.seconds).text);
    svg_begin(svg, WIDTH, HEIGHT, title);
    svg_box(svg, (struct frame){0, 0, WIDTH, HEIGHT}, 0, GROUND);
    draw_head(&drawing);
    draw_charts(&drawing);
    draw_map(&drawing, (struct frame){SIDE, HEAD, SIDE_WIDTH, SECTORS - GAP - HEAD});
    draw_sectors(&drawing, (struct frame){SIDE, SECTORS, SIDE_WIDTH, SECTORS_HEIGHT});
    draw_lessons(&drawing, (struct frame){SIDE, LESSONS, SIDE_WIDTH, LESSONS_HEIGHT});
    svg_end(svg);
}

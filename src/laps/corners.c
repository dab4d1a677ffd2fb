#include "laps/corners.h"

#include "base/containers.h"

#include <math.h>

/* In stations. */
enum { CHORD = 10, LEAST_GAP = 26, SMOOTHING = 8 };
static const double least_turn = 0.22, least_braking = 0.15;

static void place_laps(struct pairing *pairing, const struct pw_lap *const laps[2])
{
    for (unsigned lap = 0; lap < 2; lap++) {
        for (int station = 0; station <= STATIONS; station++)
            pairing->points[lap][station] = lap_at_metres(laps[lap], pairing->metres * station / STATIONS);
        double start = sample_point(laps[lap]->samples).metres / pairing->metres * STATIONS;
        if (laps[lap]->summary.flaws & PW_FLAW_PARTIAL)
            pairing->first = MAX(pairing->first, (int)CLAMP(start, 0, STATIONS - 1));
        else if (start >= 0) /* and not from a grid */
            pairing->points[lap][0].seconds = 0;
        pairing->points[lap][STATIONS].seconds = laps[lap]->summary.seconds;
    }
    for (int station = 0; station <= STATIONS; station++) {
        int known = MAX(station, pairing->first);
        pairing->delta[station] = pairing->points[1][known].seconds - pairing->points[0][known].seconds;
    }
}

double pairing_loss_rate(const struct pairing *pairing, int station)
{
    int from = MAX(station - SMOOTHING, 0), to = MIN(station + SMOOTHING, STATIONS);
    double seconds = pairing->points[0][to].seconds - pairing->points[0][from].seconds;
    return seconds > 0 ? (pairing->delta[to] - pairing->delta[from]) / seconds : 0;
}

/* In radians, either way. */
static double turn_at(const struct pw_lap_point *line, int station)
{
    const struct pw_lap_point *before = &line[(station + STATIONS - CHORD) % STATIONS], *here = &line[station],
                              *after = &line[(station + CHORD) % STATIONS];
    double in_x = here->x - before->x, in_y = here->y - before->y;
    double out_x = after->x - here->x, out_y = after->y - here->y;
    return fabs(atan2(in_x * out_y - in_y * out_x, in_x * out_x + in_y * out_y));
}

static void find_apexes(struct pairing *pairing)
{
    double turns[STATIONS];
    for (int station = 0; station < STATIONS; station++)
        turns[station] = station < pairing->first ? 0 : turn_at(pairing->points[0], station);
    for (int station = 0; station < STATIONS && pairing->corner_count < MOST_CORNERS; station++) {
        bool is_sharpest = turns[station] >= least_turn;
        for (int step = 1; is_sharpest && step < LEAST_GAP; step++)
            is_sharpest = turns[station] > turns[(station + STATIONS - step) % STATIONS] &&
                          turns[station] >= turns[(station + step) % STATIONS];
        if (is_sharpest)
            pairing->corners[pairing->corner_count++].apex = station;
    }
}

/* Just before either lap begins to slow for the next corner. */
static int end_of_stretch(const struct pairing *pairing, int apex, int next_apex)
{
    int end = next_apex - LEAST_GAP / 4;
    for (unsigned lap = 0; lap < 2; lap++) {
        const struct pw_lap_point *points = pairing->points[lap];
        int fastest = apex;
        for (int station = apex; station < next_apex; station++)
            if (points[station].telemetry.speed_mph >= points[fastest].telemetry.speed_mph)
                fastest = station;
        end = MIN(end, fastest - 3);
    }
    return MAX(end, apex + (next_apex - apex) / 3);
}

static void study(const struct pairing *pairing, struct corner *corner)
{
    corner->lost = pairing->delta[corner->last] - pairing->delta[corner->first];
    for (unsigned lap = 0; lap < 2; lap++) {
        const struct pw_lap_point *points = pairing->points[lap];
        for (int step = -CHORD; step <= CHORD; step++)
            corner->apex_mph[lap] +=
                points[(corner->apex + STATIONS + step) % STATIONS].telemetry.speed_mph / (2.0 * CHORD + 1);
        corner->exit_mph[lap] = points[corner->last].telemetry.speed_mph;
        corner->braking_metres[lap] = -1;
        for (int station = corner->apex; station >= corner->first; station--)
            if (points[station].telemetry.brake > least_braking)
                corner->braking_metres[lap] = points[station].metres;
    }
}

struct pairing *pairing_new(const struct pw_lap *first, const struct pw_lap *second)
{
    struct pairing *pairing = memory_new(sizeof *pairing);
    pairing->metres = first->summary.metres;
    place_laps(pairing, (const struct pw_lap *const[]){first, second});
    find_apexes(pairing);
    for (int i = 0; i < pairing->corner_count; i++) {
        struct corner *corner = &pairing->corners[i];
        corner->first = i > 0 ? corner[-1].last : pairing->first;
        corner->last = i + 1 < pairing->corner_count ? end_of_stretch(pairing, corner->apex, corner[1].apex) : STATIONS;
        study(pairing, corner);
    }
    return pairing;
}

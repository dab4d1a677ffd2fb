/* Two laps side by side at even distances, and the corners at which one gained on the other. */
#ifndef PITWALL_LAPS_CORNERS_H
#define PITWALL_LAPS_CORNERS_H
#include "laps/lap.h"

enum { STATIONS = 720, MOST_CORNERS = 30 };

/* With the stretch of road that it answers for: from its braking zone to that of the next. */
struct corner {
    int apex, first, last; /* stations */
    double lost;           /* seconds, by the second lap */
    double apex_mph[2], exit_mph[2];
    double braking_metres[2]; /* where each began to brake for it, or -1 */
};

struct pairing {
    double metres;
    struct pw_lap_point points[2][STATIONS + 1];
    int first;                  /* station that both laps have */
    double delta[STATIONS + 1]; /* how far the second lap is behind */
    struct corner corners[MOST_CORNERS];
    int corner_count;
};

/* Release it with free. */
struct pairing *pairing_new(const struct pw_lap *first, const struct pw_lap *second);
/* Seconds lost for each second of the first lap, about a station. */
double pairing_loss_rate(const struct pairing *pairing, int station);
#endif

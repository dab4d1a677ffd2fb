/* Two laps of one track as a picture to learn from. */
#ifndef PITWALL_LAPS_COMPARISON_H
#define PITWALL_LAPS_COMPARISON_H
#include "laps/lap.h"

/* Time that is won and lost is the second lap's. */
void comparison_draw(const struct pw_lap *first, const struct pw_lap *second, struct buffer *svg);
#endif

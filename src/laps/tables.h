/* Laps as CSV. */
#ifndef PITWALL_LAPS_TABLES_H
#define PITWALL_LAPS_TABLES_H
#include "laps/lap.h"

void table_of_samples(const struct pw_lap *lap, struct buffer *csv);
/* `files` may be NULL. */
void table_of_laps(const struct pw_lap_summary *laps, const char *const *files, size_t count, struct buffer *csv);
#endif

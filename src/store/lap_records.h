/* The best that the player has done on one track of one game. */
#ifndef PITWALL_STORE_LAP_RECORDS_H
#define PITWALL_STORE_LAP_RECORDS_H
#include "store/lap_folder.h"

/* From valid laps that were not imported. Each time is 0 if there is none. */
struct lap_records {
    double best, sectors[PW_SECTORS];
    double possible; /* the sum of those sectors */
    uint64_t best_id;
};

bool lap_has_same_records(const struct pw_lap_summary *one, const struct pw_lap_summary *other);
void lap_records_add(struct lap_records *records, const struct pw_lap_summary *lap);
/* For the game and track of `like`, among an array of struct listed_lap. */
struct lap_records lap_records_find(const GArray *laps, const struct pw_lap_summary *like);
/* NULL if none has that id. */
const struct listed_lap *lap_find(const GArray *laps, uint64_t id);
/* Within a track, by time, with the valid ones first. */
void lap_sort_by_track(GArray *laps);
#endif

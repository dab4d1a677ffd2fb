#include "store/lap_records.h"

#include <string.h>

bool lap_has_same_records(const struct pw_lap_summary *one, const struct pw_lap_summary *other)
{
    return strcmp(one->game, other->game) == 0 && strcmp(one->track, other->track) == 0;
}

void lap_records_add(struct lap_records *records, const struct pw_lap_summary *lap)
{
    if (lap->flaws)
        return;
    if (records->best == 0 || lap->seconds < records->best) {
        records->best = lap->seconds;
        records->best_id = lap->id;
    }
    records->possible = 0;
    for (unsigned sector = 0; sector < PW_SECTORS; sector++) {
        if (records->sectors[sector] == 0 || lap->sectors[sector] < records->sectors[sector])
            records->sectors[sector] = lap->sectors[sector];
        records->possible += records->sectors[sector];
    }
}

struct lap_records lap_records_find(const GArray *laps, const struct pw_lap_summary *like)
{
    struct lap_records records = {0};
    for (unsigned i = 0; i < laps->len; i++) {
        const struct listed_lap *lap = &g_array_index(laps, struct listed_lap, i);
        if (!lap->is_imported && lap_has_same_records(&lap->summary, like))
            lap_records_add(&records, &lap->summary);
    }
    return records;
}

const struct listed_lap *lap_find(const GArray *laps, uint64_t id)
{
    for (unsigned i = 0; i < laps->len; i++)
        if (g_array_index(laps, struct listed_lap, i).summary.id == id)
            return &g_array_index(laps, struct listed_lap, i);
    return NULL;
}

static int compare_by_track(const void *one, const void *other)
{
    const struct pw_lap_summary *a = &((const struct listed_lap *)one)->summary,
                                *b = &((const struct listed_lap *)other)->summary;
    int order = strcmp(a->game, b->game);
    order = order ? order : strcmp(a->track, b->track);
    order = order ? order : (a->flaws != 0) - (b->flaws != 0);
    return order ? order : (a->seconds > b->seconds) - (a->seconds < b->seconds);
}

void lap_sort_by_track(GArray *laps)
{
    g_array_sort(laps, compare_by_track);
}

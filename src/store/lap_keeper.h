/* Sees that finished laps reach a folder, even if it cannot be written to for a while. */
#ifndef PITWALL_STORE_LAP_KEEPER_H
#define PITWALL_STORE_LAP_KEEPER_H
#include "store/lap_folder.h"

struct lap_keeper;

struct lap_keeper *lap_keeper_new(const char *folder);
void lap_keeper_free(struct lap_keeper *keeper);

const char *lap_keeper_folder(const struct lap_keeper *keeper);
/* Takes the lap over, and dates it. */
void lap_keeper_add(struct lap_keeper *keeper, struct pw_lap *lap);
/* Writes those that are waiting. After a failure, they wait for the next call. */
bool lap_keeper_save(struct lap_keeper *keeper, struct pw_error *error);
#endif

/* A lap to and from the bytes of its file. docs/laps.md gives the layout. */
#ifndef PITWALL_LAPS_LAP_FILE_H
#define PITWALL_LAPS_LAP_FILE_H
#include "laps/lap.h"

enum { LAP_FILE_VERSION = 1, LAP_RECORDING_LIMIT = PW_LAP_SIZE_LIMIT / 2 };

bool lap_file_is_one(struct bytes file);
bool lap_file_peek(struct bytes file, struct pw_lap_summary *summary, struct pw_error *error);
struct pw_lap *lap_file_read(struct bytes file, struct pw_error *error);
void lap_file_write(const struct pw_lap *lap, struct buffer *file);
#endif

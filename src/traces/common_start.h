#ifndef PITWALL_TRACES_COMMON_START_H
#define PITWALL_TRACES_COMMON_START_H
#include "traces/log_reader.h"

/* Moves two traces, from their starts, to the first place at which they agree for several instructions. It must be near
 * the start of one of them. `ignored` has a bit for each column that does not count. */
bool find_common_start(struct log_reader readers[2], unsigned ignored, bool *found, struct pw_error *error);
#endif

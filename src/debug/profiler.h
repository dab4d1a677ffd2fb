/* Where the cycles go: a tree of the calls that are made while it watches. */
#ifndef PITWALL_DEBUG_PROFILER_H
#define PITWALL_DEBUG_PROFILER_H
#include "debug/debugger.h"

/* With more paths than this, a new one's cycles go to its caller. */
enum { PROFILER_PATH_LIMIT = 100000 };

struct profiler;

/* It starts watching at once. */
struct profiler *profiler_new(struct debugger *debugger);
void profiler_stop(struct profiler *profiler);
void profiler_free(void *profiler);

/* A table of the routines with the most cycles of their own. */
void profiler_report(const struct profiler *profiler, size_t most_rows, struct buffer *out);
/* A line for each path, as "Outer;Inner 120": what flame graph tools read. */
void profiler_collapsed_stacks(const struct profiler *profiler, struct buffer *out);
#endif

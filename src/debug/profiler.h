/* Where the cycles go: a tree of the calls that are made while it watches. */
#ifndef PITWALL_DEBUG_PROFILER_H
#define PITWALL_DEBUG_PROFILER_H
#include "debug/debugger.h"
#include <pitwall/coverage.h>

/* With more paths than this, a new one's cycles go to its caller. */
enum { PROFILER_PATH_LIMIT = 100000 };

struct profiler;

/* A debugger has one at most. Starting replaces it, and stopping keeps what it has found. */
void profiler_start(struct debugger *debugger);
void profiler_stop(struct debugger *debugger);
bool profiler_is_on(const struct debugger *debugger);
/* NULL if it has never been started. */
const struct profiler *debugger_profiler(const struct debugger *debugger);
void profiler_free(struct profiler *profiler);

/* Depth first, the busiest first, and in one block with the names. Release it with free. */
struct pw_call_node *profiler_call_tree(const struct profiler *profiler, size_t *count);
/* A table of the routines with the most cycles of their own. */
void profiler_report(const struct profiler *profiler, size_t most_rows, struct buffer *out);
/* A line for each path, as "Outer;Inner 120": what flame graph tools read. */
void profiler_collapsed_stacks(const struct profiler *profiler, struct buffer *out);
#endif

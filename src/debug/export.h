/* Memory as source for an assembler. */
#ifndef PITWALL_DEBUG_EXPORT_H
#define PITWALL_DEBUG_EXPORT_H
#include "debug/debugger.h"
#include <pitwall/coverage.h>

/* The space must hold the range. */
struct export_plan {
    enum memory_space space;
    uint16_t first, last;
    enum pw_syntax syntax;
};

struct export_totals {
    unsigned code, not_run, data; /* in bytes; the second is part of the first */
};

struct export_totals export_source(const struct debugger *debugger, struct export_plan plan, struct buffer *out);
#endif

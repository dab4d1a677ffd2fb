/* Where two instruction traces first part, by the columns that both have. Memory use is bounded. */
#ifndef PITWALL_TRACES_TRACEDIFF_H
#define PITWALL_TRACES_TRACEDIFF_H
#include "base/error.h"

#include <glib.h>

enum { TRACEDIFF_MOST_CONTEXT = 1000 };

struct tracediff_options {
    unsigned context;    /* lines before and after */
    const char *ignored; /* names of columns between commas, or NULL */
    bool ignores_cycles, finds_start;
    /* What the second trace's cycles are ahead by: a number or "auto". NULL is 0 for two of pitwall's, compared from
     * their starts, and otherwise "auto". */
    const char *offset;
};

/* Spacing, blank lines and the form of line ends do not count. False only if a file or an option is unusable. */
bool tracediff(const char *const paths[2], struct tracediff_options options, bool *same, GString *report,
               struct pw_error *error);
#endif

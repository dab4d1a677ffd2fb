/* Where a run's words go. */
#ifndef PITWALL_APP_LISTENER_H
#define PITWALL_APP_LISTENER_H
#include "base/macros.h"

#include <pitwall.h>

struct listener {
    pw_output_function *output; /* the machine's */
    /* The program's own: one line, without its line feed, which may not be safe to print. */
    void (*remark)(void *context, const char *text);
    void *context;
};

void listener_remark(const struct listener *listener, const char *format, ...) PRINTF_LIKE(2);
#endif

/* The command line of a run. */
#ifndef PITWALL_CLI_OPTIONS_H
#define PITWALL_CLI_OPTIONS_H
#include "app/session.h"

#include <glib.h>

struct options {
    struct session_plan plan;
    GArray *commands;  /* of struct given_command, in the order given */
    GPtrArray *values; /* where the plan has strings that must be freed */
    bool monitor, version;
};

/* Says what is wrong if it fails. Clear the options either way. */
bool options_parse(struct options *options, int argc, char **argv);
void options_clear(struct options *options);
#endif

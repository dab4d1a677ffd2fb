/* What a run's options put inside the machine. */
#ifndef PITWALL_APP_FITTINGS_H
#define PITWALL_APP_FITTINGS_H
#include <pitwall.h>

/* As the options of docs/command-line.md. Either may be NULL. */
struct fittings {
    char *const *roms; /* each SLOT=FILE; ended by NULL */
    const char *links;
};

bool fittings_apply(const struct fittings *fittings, struct pw_machine *machine, struct pw_error *error);
#endif

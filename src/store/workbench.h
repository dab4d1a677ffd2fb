/* The web page, with files written into a copy of it: a page on a disc can read no other, and no port is opened. */
#ifndef PITWALL_STORE_WORKBENCH_H
#define PITWALL_STORE_WORKBENCH_H
#include "base/buffer.h"
#include "base/error.h"

enum workbench_role {
    WORKBENCH_FILE,   /* as if it were dropped on the page */
    WORKBENCH_MOMENT, /* a recording or a state, at whose end the page stops in the debugger */
};

/* `given` starts empty, and gathers the files. */
void workbench_give(struct buffer *given, const char *name, struct bytes bytes, enum workbench_role role);
/* Those of Acorn's that are in that folder, or with NULL in the user's own. */
void workbench_give_roms(struct buffer *given, const char *rom_folder);

bool workbench_write(const struct buffer *given, const char *path, struct pw_error *error);
/* Writes it in the data folder, and starts $BROWSER or else the desktop's on it, without waiting. */
bool workbench_open(const struct buffer *given, struct pw_error *error);
#endif

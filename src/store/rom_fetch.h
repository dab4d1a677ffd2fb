/* Downloading Acorn's ROMs, which must only ever be done when the user asks, and after showing the notice. */
#ifndef PITWALL_STORE_ROM_FETCH_H
#define PITWALL_STORE_ROM_FETCH_H
#include "base/buffer.h"
#include "base/error.h"

#define ROM_PACKAGE "jsbeeb@1.13.1"
#define ROM_FETCH_NOTICE                                                                                               \
    "Acorn's ROMs are still under copyright, and are not part of pitwall. Fetching gets the copies in the npm "        \
    "package " ROM_PACKAGE ", for your own use."

/* Waits for npm, then does as rom_import. It may have a thread of its own. */
bool rom_fetch(const char *folder, struct buffer *report, struct pw_error *error);
#endif

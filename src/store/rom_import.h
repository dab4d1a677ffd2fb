/* Copying Acorn's ROMs into the user's folder of them. */
#ifndef PITWALL_STORE_ROM_IMPORT_H
#define PITWALL_STORE_ROM_IMPORT_H
#include "base/buffer.h"
#include "base/error.h"

/* Takes each known ROM in a file, folder or archive, with a line in `report`. Fails if there is none. */
bool rom_import(const char *folder, const char *path, struct buffer *report, struct pw_error *error);
#endif

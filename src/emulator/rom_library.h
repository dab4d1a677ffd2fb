/* Acorn's ROMs on the user's disk, known by checksum whatever their names. */
#ifndef PITWALL_EMULATOR_ROM_LIBRARY_H
#define PITWALL_EMULATOR_ROM_LIBRARY_H
#include "base/error.h"

#include <glib.h>

struct model;
struct rom_set;

enum { ROM_SEARCH_MOST_DEPTH = 12, ROM_SEARCH_MOST_FILES = 100000 };

/* `chosen` if it is not NULL, else $PITWALL_ROMS, else the user's data folder. Free it with g_free. */
char *rom_library_folder(const char *chosen);
/* The error is PW_ERROR_ROMS, and says which are missing and how to get them. */
bool rom_library_load(const char *folder, const struct model *model, struct rom_set *roms, struct pw_error *error);
/* A line for each ROM of each model, saying where it is. */
void rom_library_list(const char *folder, GString *out);
/* Copies each known ROM in a file, folder or archive into the library, with a line in `out`. Fails if there is none. */
bool rom_library_import(const char *folder, const char *path, GString *out, struct pw_error *error);
#endif

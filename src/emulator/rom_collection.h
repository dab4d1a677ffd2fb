/* Those of Acorn's ROMs that have been found among the user's files, whatever their names. */
#ifndef PITWALL_EMULATOR_ROM_COLLECTION_H
#define PITWALL_EMULATOR_ROM_COLLECTION_H
#include "base/buffer.h"
#include "machine/acorn_roms.h"

struct found_bank {
    uint8_t *bytes; /* NULL until it is found */
    char *origin;
    bool is_altered;
};

/* Starts as all zeros. */
struct rom_collection {
    struct found_bank banks[ACORN_ROM_COUNT][ACORN_MOST_BANKS];
    char *stranger; /* tells of the first file of a ROM's size that is none of them */
};

void rom_collection_clear(struct rom_collection *collection);
/* Takes the banks that it knows from a file of 16K or 128K, and says whether there were any. */
bool rom_collection_add(struct rom_collection *collection, const char *origin, struct bytes file);
/* Looks under a folder, but no further once it has that model's ROMs. With NULL, it looks for every model's. */
void rom_collection_search(struct rom_collection *collection, const char *folder, const struct model *model);
/* The error is PW_ERROR_ROMS, and says which are missing and how to get them. `folder` is for that, and may be NULL. */
bool rom_collection_fit(const struct rom_collection *collection, const struct model *model, const char *folder,
                        struct rom_set *roms, struct pw_error *error);
#endif

/* Acorn's ROMs, known by their contents: which each model needs, and where they go. */
#ifndef PITWALL_MACHINE_ACORN_ROMS_H
#define PITWALL_MACHINE_ACORN_ROMS_H
#include "machine/model.h"

enum { ACORN_ROM_COUNT = 6, ACORN_MOST_BANKS = 8 };

struct acorn_rom {
    const char *name;
    const char *file_name; /* what an import calls it */
    uint32_t crc32;        /* as other people's lists give it */
    uint8_t models;        /* a bit for each enum model_id */
    uint8_t bank_count;
    struct acorn_bank {
        uint8_t slot;
        /* By hash_bytes: of the chip's own contents, and of an altered copy that is as common, if there is one. */
        uint64_t hash, altered_hash;
    } banks[ACORN_MOST_BANKS];
};

extern const struct acorn_rom acorn_roms[ACORN_ROM_COUNT];

static inline bool acorn_rom_is_for(const struct acorn_rom *rom, enum model_id model)
{
    return rom->models >> model & 1;
}

bool acorn_bank_is_known(uint64_t hash);
/* Whether these are the hashes of one bank and its altered copy, either of which can carry on from the other. */
bool acorn_banks_are_alike(uint64_t hash, uint64_t other);
#endif

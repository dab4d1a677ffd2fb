/* Acorn's ROMs, for a program that finds or keeps them itself. They are known by their contents. */
#ifndef PITWALL_ROMS_H
#define PITWALL_ROMS_H
#include <pitwall/machine.h>

PW_BEGIN_DECLARATIONS

enum { PW_ROM_PART_SIZE = 0x4000, PW_ROM_MOST_PARTS = 8 };

struct pw_roms;

/* One of the ROMs that there are. What it points to lasts until the collection is next changed. */
struct pw_rom {
    const char *name;      /* such as "MOS 1.20" */
    const char *file_name; /* a good one to keep it under */
    const char *models[4]; /* those that need it, ended by NULL */
    uint32_t crc32;
    size_t part_count, parts_found;
    const uint8_t *parts[PW_ROM_MOST_PARTS]; /* NULL for each that is missing */
    const char *origin;                      /* of the first part found, or NULL */
};

/* An empty collection. */
struct pw_roms *pw_roms_new(void);
void pw_roms_free(struct pw_roms *roms);
/* Offers it a file, which `origin` names. False if there is nothing in it that it knows. */
bool pw_roms_add(struct pw_roms *roms, const char *origin, const uint8_t *bytes, size_t size);
/* Offers it a file, or every file under a folder. */
void pw_roms_search(struct pw_roms *roms, const char *path);
/* False past the last. */
bool pw_roms_get(const struct pw_roms *roms, size_t index, struct pw_rom *rom);
/* Words on the first file that had a ROM's size but was none of them, or NULL. */
const char *pw_roms_stranger(const struct pw_roms *roms);

/* As pw_create with Acorn's firmware, which it copies from the collection. */
struct pw_machine *pw_create_with_roms(const char *model, const struct pw_roms *roms, struct pw_error *error);

PW_END_DECLARATIONS
#endif

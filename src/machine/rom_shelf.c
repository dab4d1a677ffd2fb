#include "machine/rom_shelf.h"

#include "base/containers.h"
#include "base/hash.h"
#include "machine/model.h"

#include <string.h>

struct rom_shelf {
    struct shelved_rom {
        uint64_t id;
        uint8_t *bytes;
    } * roms;
};

struct rom_shelf *rom_shelf_new(void)
{
    return memory_new(sizeof(struct rom_shelf));
}

void rom_shelf_free(struct rom_shelf *shelf)
{
    for (size_t i = 0; i < arrlenu(shelf->roms); i++)
        free(shelf->roms[i].bytes);
    arrfree(shelf->roms);
    free(shelf);
}

const uint8_t *rom_shelf_find(const struct rom_shelf *shelf, uint64_t id)
{
    for (size_t i = 0; i < arrlenu(shelf->roms); i++)
        if (shelf->roms[i].id == id)
            return shelf->roms[i].bytes;
    return NULL;
}

bool rom_shelf_add(struct rom_shelf *shelf, struct bytes image, uint64_t *id, struct pw_error *error)
{
    if (image.size == 0)
        return error_set(error, PW_ERROR_FORMAT, "the file is empty, not a sideways ROM");
    if (image.size > ROM_SIZE)
        return error_set(error, PW_ERROR_LIMIT, "a sideways ROM holds at most 16K, and this is %zu bytes", image.size);
    uint8_t bank[ROM_SIZE];
    memset(bank, 0xff, sizeof bank);
    memcpy(bank, image.data, image.size);
    if (image.size <= ROM_SIZE / 2)
        memcpy(bank + ROM_SIZE / 2, image.data, image.size);
    uint64_t hash = hash_bytes(bank, sizeof bank);
    *id = MAX(hash, 1);
    if (!rom_shelf_find(shelf, *id))
        arrput(shelf->roms, ((struct shelved_rom){*id, memory_copy(bank, sizeof bank)}));
    return true;
}

void rom_shelf_serialise(struct serialiser *serialiser, struct rom_shelf *shelf, uint64_t id)
{
    uint8_t bank[ROM_SIZE];
    if (!serialiser_is_loading(serialiser))
        memcpy(bank, rom_shelf_find(shelf, id), sizeof bank);
    serialise_bytes(serialiser, bank, sizeof bank);
    if (serialiser_is_loading(serialiser) && !serialiser->failed)
        rom_shelf_add(shelf, (struct bytes){bank, sizeof bank}, &id, NULL);
}

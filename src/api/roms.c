#include "api/handle.h"
#include "emulator/rom_collection.h"

struct pw_roms {
    struct rom_collection collection;
};

struct pw_roms *pw_roms_new(void)
{
    return memory_new(sizeof(struct pw_roms));
}

void pw_roms_free(struct pw_roms *roms)
{
    if (roms)
        rom_collection_clear(&roms->collection);
    free(roms);
}

bool pw_roms_add(struct pw_roms *roms, const char *origin, const uint8_t *bytes, size_t size)
{
    return roms && origin && bytes && rom_collection_add(&roms->collection, origin, (struct bytes){bytes, size});
}

void pw_roms_search(struct pw_roms *roms, const char *path)
{
    if (roms && path)
        rom_collection_search(&roms->collection, path, NULL);
}

bool pw_roms_get(const struct pw_roms *roms, size_t index, struct pw_rom *rom)
{
    if (!roms || !rom || index >= ACORN_ROM_COUNT)
        return false;
    const struct acorn_rom *known = &acorn_roms[index];
    *rom = (struct pw_rom){known->name, known->file_name, .crc32 = known->crc32, .part_count = known->bank_count};
    size_t models = 0;
    for (enum model_id id = 0; id < MODEL_COUNT; id++)
        if (acorn_rom_is_for(known, id))
            rom->models[models++] = model_by_id(id)->name;
    for (size_t part = 0; part < rom->part_count; part++) {
        const struct found_bank *bank = &roms->collection.banks[index][part];
        rom->parts[part] = bank->bytes;
        if (bank->bytes && rom->parts_found++ == 0)
            rom->origin = bank->origin;
    }
    return true;
}

const char *pw_roms_stranger(const struct pw_roms *roms)
{
    return roms ? roms->collection.stranger : NULL;
}

struct pw_machine *pw_create_with_roms(const char *model_name, const struct pw_roms *roms, struct pw_error *error)
{
    const struct model *model = model_name ? model_by_name(model_name, error) : model_by_id(MODEL_B);
    AUTO_FREE struct rom_set *fitted = memory_new(sizeof *fitted);
    if (!GIVEN(roms, error) || !model || !rom_collection_fit(&roms->collection, model, NULL, fitted, error))
        return NULL;
    return handle_new(emulator_new(model, fitted));
}

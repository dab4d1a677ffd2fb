#include "emulator/rom_collection.h"

#include "base/hash.h"
#include "base/host.h"
#include "base/text.h"

#include <inttypes.h>
#include <string.h>

static void clear_bank(struct found_bank *bank)
{
    free(bank->bytes);
    free(bank->origin);
    *bank = (struct found_bank){0};
}

void rom_collection_clear(struct rom_collection *collection)
{
    for (size_t rom = 0; rom < ACORN_ROM_COUNT; rom++)
        for (size_t bank = 0; bank < ACORN_MOST_BANKS; bank++)
            clear_bank(&collection->banks[rom][bank]);
    memory_free_at(&collection->stranger);
}

static bool add_bank(struct rom_collection *collection, const char *origin, const uint8_t *bytes)
{
    uint64_t hash = hash_bytes(bytes, ROM_SIZE);
    for (size_t rom = 0; rom < ACORN_ROM_COUNT; rom++) {
        for (size_t bank = 0; bank < acorn_roms[rom].bank_count; bank++) {
            const struct acorn_bank *known = &acorn_roms[rom].banks[bank];
            struct found_bank *found = &collection->banks[rom][bank];
            bool is_altered = acorn_banks_are_alike(hash, known->hash);
            if (hash != known->hash && !is_altered)
                continue;
            if (!found->bytes || (found->is_altered && !is_altered)) {
                clear_bank(found);
                *found = (struct found_bank){memory_copy(bytes, ROM_SIZE), text_copy(origin), is_altered};
            }
            return true;
        }
    }
    return false;
}

bool rom_collection_add(struct rom_collection *collection, const char *origin, struct bytes file)
{
    if (!host_has_rom_size(file.size))
        return false;
    size_t known = 0;
    for (size_t at = 0; at < file.size; at += ROM_SIZE)
        known += add_bank(collection, origin, file.data + at);
    if (known < file.size / ROM_SIZE && !collection->stranger)
        collection->stranger = text_format("%s has CRC-32 %08" PRIx32, origin, host_crc32(file));
    return known > 0;
}

static size_t banks_found(const struct rom_collection *collection, size_t rom, bool altered_too)
{
    size_t count = 0;
    for (const struct found_bank *bank = collection->banks[rom]; bank < collection->banks[rom] + ACORN_MOST_BANKS;
         bank++)
        count += bank->bytes && (altered_too || !bank->is_altered);
    return count;
}

struct search {
    struct rom_collection *collection;
    const struct model *model;
};

/* An altered copy does not end the search, so the order of a folder never decides which is used. */
static bool take_file(void *context, const char *path, struct bytes file)
{
    const struct search *search = context;
    rom_collection_add(search->collection, path, file);
    for (size_t rom = 0; rom < ACORN_ROM_COUNT; rom++)
        if ((!search->model || acorn_rom_is_for(&acorn_roms[rom], search->model->id)) &&
            banks_found(search->collection, rom, false) < acorn_roms[rom].bank_count)
            return true;
    return false;
}

void rom_collection_search(struct rom_collection *collection, const char *folder, const struct model *model)
{
    host_search_roms(folder, take_file, &(struct search){collection, model});
}

static void list_missing(const struct rom_collection *collection, const struct model *model, struct buffer *text)
{
    for (size_t i = 0; i < ACORN_ROM_COUNT; i++) {
        const struct acorn_rom *rom = &acorn_roms[i];
        size_t found = banks_found(collection, i, true);
        if (!acorn_rom_is_for(rom, model->id) || found == rom->bank_count)
            continue;
        if (text->size)
            buffer_append_text(text, ", ");
        if (found)
            buffer_printf(text, "%zu of the %u parts of ", rom->bank_count - found, rom->bank_count);
        buffer_printf(text, "%s (CRC-32 %08" PRIx32 ")", rom->name, rom->crc32);
    }
}

bool rom_collection_fit(const struct rom_collection *collection, const struct model *model, const char *folder,
                        struct rom_set *roms, struct pw_error *error)
{
    AUTO_BUFFER missing = {0};
    list_missing(collection, model, &missing);
    if (missing.size) {
        if (folder)
            buffer_printf(&missing, " not found in %s", folder);
        if (collection->stranger)
            buffer_printf(&missing, ". %s, so it is a wrong or damaged ROM", collection->stranger);
        return error_set(
            error, PW_ERROR_ROMS,
            "Acorn's ROMs for model %s are missing: %s. Get them with `pitwall roms fetch`, or add your own "
            "with `pitwall roms import PATH`",
            model->name, buffer_text(&missing));
    }
    memset(roms->banks, 0xff, sizeof roms->banks);
    roms->firmware = FIRMWARE_ACORN;
    for (size_t rom = 0; rom < ACORN_ROM_COUNT; rom++)
        for (size_t bank = 0; acorn_rom_is_for(&acorn_roms[rom], model->id) && bank < acorn_roms[rom].bank_count;
             bank++)
            memcpy(roms->banks[acorn_roms[rom].banks[bank].slot], collection->banks[rom][bank].bytes, ROM_SIZE);
    return true;
}

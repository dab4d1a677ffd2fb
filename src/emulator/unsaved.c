#include "emulator/unsaved.h"

#include "base/ascii.h"
#include "base/containers.h"
#include "base/text.h"
#include "game/game.h"
#include "game/profile.h"
#include "media/dfs.h"
#include "media/disc_shelf.h"

#include <string.h>

static const struct disc_file *find_file(const struct catalogue *catalogue, const char *name)
{
    AUTO_FREE char *in_root = text_format("$.%s", name);
    for (size_t i = 0; catalogue && i < arrlenu(catalogue->files); i++)
        if (ascii_equal(catalogue->files[i].name, name) || ascii_equal(catalogue->files[i].name, in_root))
            return &catalogue->files[i];
    return NULL;
}

/* False if that changes nothing, or the image has no such file or cannot take it. */
static bool put_from_memory(struct image *image, const char *name, const struct machine *machine, int64_t first,
                            int64_t length)
{
    AUTO_CATALOGUE catalogue = dfs_read(image, 0, NULL);
    const struct disc_file *old = find_file(catalogue, name);
    if (!old || !old->bytes.data || old->length != length || first < 0 || first > ADDRESS_COUNT - length)
        return false;
    AUTO_BUFFER bytes = {0};
    for (int64_t address = first; address < first + length; address++)
        buffer_append_byte(&bytes, machine_peek(machine, (uint16_t)address));
    struct disc_file file = *old;
    file.bytes = buffer_bytes(&bytes);
    return bytes.size && memcmp(bytes.data, old->bytes.data, bytes.size) != 0 && dfs_put(image, 0, &file, NULL);
}

uint64_t emulator_disc_with_unsaved(struct emulator *emulator, uint64_t present)
{
    const struct profile *profile = game_profile(emulator->game);
    struct machine *machine = emulator->machine;
    if (!profile || !profile->unsaved_file || !rules_evaluate(profile->formulas[UNSAVED_WHEN], machine))
        return present;
    struct disc_shelf *shelf = machine_disc_shelf(machine);
    AUTO_IMAGE(image);
    image = disc_shelf_export(shelf, present, NULL);
    if (!put_from_memory(&image, profile->unsaved_file, machine, rules_evaluate(profile->formulas[UNSAVED_AT], machine),
                         rules_evaluate(profile->formulas[UNSAVED_LENGTH], machine)))
        return present;
    return disc_shelf_overlay(shelf, disc_shelf_original(shelf, present), &image);
}

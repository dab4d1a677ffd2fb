#include "emulator/fittings.h"

#include "machine/state.h"

#include <string.h>

enum { COPYRIGHT_OFFSET_AT = 7 };

static bool is_slot(unsigned slot, struct pw_error *error)
{
    return slot < SIDEWAYS_SLOTS || error_set(error, PW_ERROR_USAGE, "there is no slot %u; they are 0 to 15", slot);
}

static void fit(struct emulator *emulator, unsigned slot, uint64_t id)
{
    if (machine_state(emulator->machine)->fitted_roms[slot] != id)
        emulator_input(emulator, INPUT_ROM, slot, id);
}

bool emulator_fit_rom(struct emulator *emulator, unsigned slot, struct bytes image, struct pw_error *error)
{
    struct rom_shelf *shelf = machine_rom_shelf(emulator->machine);
    uint64_t id = 0;
    if (!is_slot(slot, error) || !rom_shelf_add(shelf, image, &id, error))
        return false;
    const uint8_t *bank = rom_shelf_find(shelf, id);
    if (memcmp(bank + bank[COPYRIGHT_OFFSET_AT], "\0(C)", 4) != 0)
        emulator_notice(
            emulator, "The ROM in slot %u has no \"(C)\" in its header, so the operating system will ignore it.", slot);
    fit(emulator, slot, id);
    return true;
}

bool emulator_fit_rom_file(struct emulator *emulator, unsigned slot, const char *path, struct pw_error *error)
{
    if (!is_slot(slot, error))
        return false;
    if (!path) {
        fit(emulator, slot, 0);
        return true;
    }
    AUTO_BUFFER image = {0};
    if (!host_read_file(path, MEGABYTES(1), &image, error))
        return false;
    host_protect(emulator->files, path, "a ROM of this run");
    return emulator_fit_rom(emulator, slot, buffer_bytes(&image), error) || error_prefix(error, "%s", path);
}

bool emulator_set_links(struct emulator *emulator, unsigned value, struct pw_error *error)
{
    if (machine_model(emulator->machine)->has_cmos)
        return error_set(error, PW_ERROR_USAGE, "the Master has no start-up links; it has *CONFIGURE instead");
    if (value > UINT8_MAX)
        return error_set(error, PW_ERROR_USAGE, "the links make a byte, so %u is too large", value);
    emulator_input(emulator, INPUT_LINKS, 0, value);
    return true;
}

#include "emulator/firmware.h"

#include "emulator/bundled.h"
#include "emulator/rom_library.h"

#include <string.h>

enum { FILING_SYSTEM_SLOT = 14 };

static bool load_open_firmware(const struct model *model, struct rom_set *roms, struct pw_error *error)
{
    if (!model->runs_open_firmware)
        return error_set(
            error, PW_ERROR_USAGE,
            "the open firmware runs only on model b; model %s needs Acorn's ROMs: see `pitwall roms fetch`",
            model->name);
    memset(roms->banks, 0xff, sizeof roms->banks);
    memcpy(roms->banks[OS_SLOT], bundled_file("os.rom")->bytes, ROM_SIZE);
    memcpy(roms->banks[FILING_SYSTEM_SLOT], bundled_file("dfs.rom")->bytes, ROM_SIZE);
    roms->firmware = FIRMWARE_OPEN;
    return true;
}

bool firmware_load(const struct model *model, const char *firmware, const char *rom_folder, struct rom_set *roms,
                   struct pw_error *error)
{
    if (firmware && g_ascii_strcasecmp(firmware, "open") == 0)
        return load_open_firmware(model, roms, error);
    if (firmware && g_ascii_strcasecmp(firmware, "acorn") != 0)
        return error_set(error, PW_ERROR_USAGE, "there is no firmware \"%s\"; choose acorn or open", firmware);
    g_autofree char *folder = rom_library_folder(rom_folder);
    if (firmware || !model->runs_open_firmware)
        return rom_library_load(folder, model, roms, error);
    return rom_library_load(folder, model, roms, NULL) || load_open_firmware(model, roms, error);
}

const char *firmware_name(enum firmware firmware)
{
    return firmware == FIRMWARE_ACORN ? "acorn" : "open";
}

/* BASIC is the one language with no service entry, which is how the OS itself finds it. */
bool firmware_has_basic(const struct rom_set *roms)
{
    enum { TYPE_AT = 6, HAS_SERVICE = 0x80, IS_LANGUAGE = 0x40 };
    for (size_t slot = 0; slot < SIDEWAYS_SLOTS; slot++)
        if ((roms->banks[slot][TYPE_AT] & (HAS_SERVICE | IS_LANGUAGE)) == IS_LANGUAGE)
            return true;
    return false;
}

bool firmware_has_tape(const struct rom_set *roms)
{
    return roms->firmware != FIRMWARE_OPEN;
}

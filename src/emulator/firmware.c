#include "emulator/firmware.h"

#include "base/ascii.h"
#include "base/host.h"
#include "emulator/bundled.h"
#include "emulator/rom_collection.h"
#include "machine/machine.h"
#include "machine/state.h"

#include <string.h>

enum { TITLE_AT = 9, EMPTY = 0xff };

/* The tape's is in the lowest slot that is not RAM, out of the way of any ROMs that a user fits. */
static const struct {
    unsigned slot;
    const char *file;
} open_roms[] = {{OS_SLOT, "os.rom"}, {15, "basic.rom"}, {14, "dfs.rom"}, {8, "tape.rom"}};

static bool load_open_firmware(const struct model *model, struct rom_set *roms, struct pw_error *error)
{
    if (!model->runs_open_firmware)
        return error_set(
            error, PW_ERROR_USAGE,
            "the open firmware runs only on model b; model %s needs Acorn's ROMs: see `pitwall roms fetch`",
            model->name);
    memset(roms->banks, EMPTY, sizeof roms->banks);
    for (size_t i = 0; i < COUNT_OF(open_roms); i++)
        memcpy(roms->banks[open_roms[i].slot], bundled_file(open_roms[i].file)->bytes, ROM_SIZE);
    roms->firmware = FIRMWARE_OPEN;
    return true;
}

static bool load_acorn_firmware(const struct model *model, const char *rom_folder, struct rom_set *roms,
                                struct pw_error *error)
{
    AUTO_FREE char *folder = host_rom_folder(rom_folder);
    SCOPED(rom_collection_clear) struct rom_collection found = {0};
    rom_collection_search(&found, folder, model);
    return rom_collection_fit(&found, model, folder, roms, error);
}

bool firmware_load(const struct model *model, const char *firmware, const char *rom_folder, struct rom_set *roms,
                   struct pw_error *passed_over, struct pw_error *error)
{
    if (firmware && ascii_equal(firmware, "open"))
        return load_open_firmware(model, roms, error);
    if (firmware && !ascii_equal(firmware, "acorn"))
        return error_set(error, PW_ERROR_USAGE, "there is no firmware \"%s\"; choose acorn or open", firmware);
    if (firmware || !model->runs_open_firmware)
        return load_acorn_firmware(model, rom_folder, roms, error);
    return load_acorn_firmware(model, rom_folder, roms, passed_over) || load_open_firmware(model, roms, error);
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
    static const char title[] = "pitwall tape";
    for (size_t slot = 0; slot < SIDEWAYS_SLOTS; slot++)
        if (memcmp(roms->banks[slot] + TITLE_AT, title, sizeof title) == 0)
            return true;
    return roms->firmware == FIRMWARE_ACORN; /* whose OS has it built in */
}

/* The SHA-256 of all the banks. Each release that changes the open firmware adds the last one's, so that its laps can
 * still be proved. */
static const char *const released_firmware[] = {"37b8915e547fc8f121ec4e59ffc48a9a447bc91c27c669b031673abd507f7525"};

static bool holds_own_rom(const struct rom_set *roms, size_t slot)
{
    const uint8_t *bank = roms->banks[slot];
    for (size_t i = 0; i < COUNT_OF(open_roms); i++)
        if (open_roms[i].slot == slot)
            return memcmp(bank, bundled_file(open_roms[i].file)->bytes, ROM_SIZE) == 0;
    return bank[0] == EMPTY && memcmp(bank, bank + 1, ROM_SIZE - 1) == 0;
}

static bool is_open_firmware(const struct model *model, const struct rom_set *roms)
{
    bool is_own = model->runs_open_firmware;
    for (size_t slot = 0; slot < COUNT_OF(roms->banks); slot++)
        is_own = is_own && holds_own_rom(roms, slot);
    if (is_own)
        return true;
    AUTO_FREE char *hash = host_sha256((struct bytes){(const uint8_t *)roms->banks, sizeof roms->banks});
    for (size_t i = 0; i < COUNT_OF(released_firmware); i++)
        if (strcmp(hash, released_firmware[i]) == 0)
            return true;
    return false;
}

bool firmware_is_known(struct machine *machine)
{
    const struct machine_state *state = machine_state(machine);
    for (size_t slot = 0; slot < SIDEWAYS_SLOTS; slot++)
        if (state->fitted_roms[slot])
            return false;
    const struct rom_set *roms = machine_roms(machine);
    return roms->firmware == FIRMWARE_ACORN || is_open_firmware(machine_model(machine), roms);
}

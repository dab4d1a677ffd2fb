#include "api/handle.h"
#include "base/text.h"
#include "emulator/firmware.h"

const char *pw_version(void)
{
    return PITWALL_VERSION;
}

struct pw_machine *pw_create(const char *model_name, const char *firmware, const char *rom_folder,
                             struct pw_error *error)
{
    const struct model *model = model_name ? model_by_name(model_name, error) : model_by_id(MODEL_B);
    AUTO_FREE struct rom_set *roms = memory_new(sizeof *roms);
    struct pw_error passed_over = {0};
    if (!model || !firmware_load(model, firmware, rom_folder, roms, &passed_over, error))
        return NULL;
    struct pw_machine *machine = handle_new(emulator_new(model, roms));
    machine->emulator->rom_folder = rom_folder ? text_copy(rom_folder) : NULL;
    machine->missing_roms = passed_over.code ? text_copy(passed_over.message) : NULL;
    return machine;
}

struct pw_machine *handle_new(struct emulator *emulator)
{
    struct pw_machine *machine = memory_new(sizeof *machine);
    machine->emulator = emulator;
    machine->monitor = monitor_new(machine->emulator);
    return machine;
}

void pw_destroy(struct pw_machine *machine)
{
    if (!machine)
        return;
    motion_free(machine->motion);
    expression_free(machine->until);
    timer_free(machine->timer);
    monitor_free(machine->monitor);
    emulator_free(machine->emulator);
    free(machine->missing_roms);
    free(machine);
}

const char *pw_model(const struct pw_machine *machine)
{
    return machine ? machine_model(machine->emulator->machine)->name : NULL;
}

const char *pw_firmware(const struct pw_machine *machine)
{
    return machine ? firmware_name(machine_roms(machine->emulator->machine)->firmware) : NULL;
}

const char *pw_missing_roms(const struct pw_machine *machine)
{
    return machine ? machine->missing_roms : NULL;
}

bool pw_has(const struct pw_machine *machine, enum pw_feature feature)
{
    enum { COLUMNS_WITHOUT_KEYPAD = 10 };
    if (!machine)
        return false;
    const struct machine *board = machine->emulator->machine;
    switch (feature) {
    case PW_KEYPAD:
        return machine_model(board)->key_columns > COLUMNS_WITHOUT_KEYPAD;
    case PW_BASIC:
        return firmware_has_basic(machine_roms(board));
    case PW_TAPE:
        return firmware_has_tape(machine_roms(board));
    }
    return false;
}

uint64_t pw_cycles(const struct pw_machine *machine)
{
    return machine ? machine_cycles(machine->emulator->machine) : 0;
}

uint8_t pw_peek(const struct pw_machine *machine, uint16_t address)
{
    return machine ? machine_peek(machine->emulator->machine, address) : 0;
}

void pw_poke(struct pw_machine *machine, uint16_t address, uint8_t value)
{
    if (machine)
        emulator_input(machine->emulator, INPUT_POKE, address, value);
}

uint16_t pw_get_register(const struct pw_machine *machine, enum pw_register name)
{
    return machine ? cpu_register(machine_cpu(machine->emulator->machine), name) : 0;
}

void pw_set_register(struct pw_machine *machine, enum pw_register name, uint16_t value)
{
    if (machine)
        emulator_input(machine->emulator, INPUT_REGISTER, name, value);
}

void pw_protect_file(struct pw_machine *machine, const char *path, const char *role)
{
    if (machine && path && role)
        host_protect(machine->emulator->files, path, role);
}

bool pw_may_write(struct pw_machine *machine, const char *path, struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(path, error) && host_may_write(machine->emulator->files, path, error);
}

void pw_free(void *memory)
{
    free(memory);
}

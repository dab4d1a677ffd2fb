#include "api/handle.h"
#include "emulator/fittings.h"
#include "emulator/ports.h"
#include "machine/state.h"

#include <string.h>

_Static_assert((int)PW_CMOS_SIZE == (int)MC146818_RAM_SIZE, "the sizes agree");

bool pw_fit_rom(struct pw_machine *machine, unsigned slot, const uint8_t *bytes, size_t size, struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(bytes, error) &&
           emulator_fit_rom(machine->emulator, slot, (struct bytes){bytes, size}, error);
}

bool pw_fit_rom_file(struct pw_machine *machine, unsigned slot, const char *path, struct pw_error *error)
{
    return GIVEN(machine, error) && emulator_fit_rom_file(machine->emulator, slot, path, error);
}

bool pw_set_links(struct pw_machine *machine, unsigned value, struct pw_error *error)
{
    return GIVEN(machine, error) && emulator_set_links(machine->emulator, value, error);
}

bool pw_get_cmos(struct pw_machine *machine, uint8_t settings[PW_CMOS_SIZE])
{
    if (!machine || !settings || !machine_model(machine->emulator->machine)->has_cmos)
        return false;
    memcpy(settings, machine_state(machine->emulator->machine)->cmos.bytes + MC146818_RAM, PW_CMOS_SIZE);
    return true;
}

bool pw_set_cmos(struct pw_machine *machine, const uint8_t settings[PW_CMOS_SIZE])
{
    uint8_t old[PW_CMOS_SIZE];
    if (!settings || !pw_get_cmos(machine, old))
        return false;
    for (unsigned offset = 0; offset < PW_CMOS_SIZE; offset++)
        if (settings[offset] != old[offset])
            emulator_input(machine->emulator, INPUT_CMOS, offset, settings[offset]);
    return true;
}

static bool is_port(enum pw_port port, struct pw_error *error)
{
    return (unsigned)port < PORT_COUNT || error_set(error, PW_ERROR_USAGE, "there is no port %d", (int)port);
}

bool pw_connect(struct pw_machine *machine, enum pw_port port, pw_port_function *take, void *context,
                struct pw_error *error)
{
    return GIVEN(machine, error) && is_port(port, error) &&
           ports_connect(machine->emulator->ports, port, take, context, error);
}

bool pw_connect_file(struct pw_machine *machine, enum pw_port port, const char *path, struct pw_error *error)
{
    return GIVEN(machine, error) && is_port(port, error) &&
           ports_connect_file(machine->emulator->ports, port, path, error);
}

bool pw_flush_ports(struct pw_machine *machine, struct pw_error *error)
{
    return GIVEN(machine, error) && ports_flush(machine->emulator->ports, error);
}

#include "api/handle.h"
#include "symbols/symbols.h"

unsigned pw_add_breakpoint(struct pw_machine *machine, uint16_t address)
{
    return machine ? monitor_add_breakpoint(machine->monitor, address) : 0;
}

bool pw_delete_breakpoint(struct pw_machine *machine, unsigned number)
{
    return machine && monitor_delete_breakpoint(machine->monitor, number);
}

bool pw_load_symbols(struct pw_machine *machine, const char *path, struct pw_error *error)
{
    if (!GIVEN(machine, error) || !GIVEN(path, error))
        return false;
    struct symbols *symbols = machine->emulator->symbols;
    if (!symbols_load_file(symbols, path, error))
        return false;
    if (symbols_warning(symbols))
        emulator_notice(machine->emulator, "%s", symbols_warning(symbols));
    return true;
}

bool pw_evaluate(struct pw_machine *machine, const char *expression, int64_t *value, struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(expression, error) && GIVEN(value, error) &&
           monitor_evaluate(machine->monitor, expression, value, error);
}

#include "api/debug_adapter.h"

#include "api/handle.h"

static struct dap_target open_machine(struct pw_machine *machine)
{
    return (struct dap_target){machine->emulator->machine, machine->emulator->history, machine->monitor};
}

struct dap *debug_adapter_new(struct dap_host host)
{
    return dap_new(host, open_machine);
}

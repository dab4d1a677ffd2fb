/* Wording what the machine's devices hold. */
#include "machine/devices.h"
#include "monitor/monitor_parts.h"

#include <string.h>

enum { LINE_WIDTH = 100 };

/* A group's readings run on from its name, and are folded between readings. */
static void print_readout(struct monitor *monitor, const struct readout *readout)
{
    AUTO_BUFFER line = {0};
    for (size_t i = 0; i < readout->count; i++) {
        const struct device_reading *reading = &readout->readings[i];
        AUTO_FREE char *value = reading_text(reading);
        bool starts_group = i == 0 || strcmp(reading->group, reading[-1].group) != 0;
        if (i && (starts_group || line.size + strlen(reading->name) + strlen(value) + 3 > LINE_WIDTH)) {
            monitor_print(monitor, "%s", buffer_text(&line));
            buffer_resize(&line, 0);
        }
        if (starts_group)
            buffer_printf(&line, "%s:", reading->group);
        buffer_printf(&line, "  %s %s", reading->name, value);
    }
    monitor_print(monitor, "%s", readout->count ? buffer_text(&line) : "This model has none.");
}

static bool run_info(struct call *call)
{
    AUTO_FREE char *device = args_remain(call) ? args_last_word(call) : text_copy("");
    if (!device)
        return false;
    if (ascii_equal(device, "breakpoints") || ascii_equal(device, "registers")) /* as in gdb */
        return command_run(call->monitor, ascii_lower(*device) == 'b' ? "breaks" : "regs", call->error);
    AUTO_READOUT readout = {0};
    if (machine_read_device(call->machine, device, &readout)) {
        print_readout(call->monitor, &readout);
        return true;
    }
    AUTO_BUFFER names = {0};
    for (size_t i = 0; machine_device_name(i); i++)
        buffer_printf(&names, "%s%s", i ? ", " : "", machine_device_name(i));
    if (*device)
        return error_set(call->error, PW_ERROR_USAGE, "there is no device called `%s`; there are %s", device,
                         buffer_text(&names));
    monitor_print(call->monitor, "Devices: %s", buffer_text(&names));
    return true;
}

static const struct command commands[] = {
    {"info", NULL, "[DEVICE]", "show a device's decoded state",
     "With no device, lists them.\n"
     "  info via\n"
     "  info beam\n",
     .run = run_info},
};

const struct command_table device_commands = {"Devices", commands, COUNT_OF(commands)};

#include "emulator/fittings.h"
#include "emulator/ports.h"
#include "monitor/monitor_parts.h"

/* FILE, or `off`, which gives NULL. */
static bool file_or_off(struct call *call, char **path)
{
    return args_take(call, "off") ? args_end(call) : (*path = args_last_word(call)) != NULL;
}

static bool run_rom(struct call *call)
{
    int64_t slot;
    AUTO_FREE char *path = NULL;
    return args_number(call, "the slot", 0, SIDEWAYS_SLOTS - 1, &slot) && file_or_off(call, &path) &&
           emulator_fit_rom_file(call->emulator, (unsigned)slot, path, call->error);
}

static bool run_links(struct call *call)
{
    int64_t value;
    return args_number(call, "the value", 0, UINT8_MAX, &value) && args_end(call) &&
           emulator_set_links(call->emulator, (unsigned)value, call->error);
}

static bool connect(struct call *call, enum pw_port port)
{
    AUTO_FREE char *path = NULL;
    return file_or_off(call, &path) && ports_connect_file(call->emulator->ports, port, path, call->error);
}

static bool run_printer(struct call *call)
{
    return connect(call, PW_PORT_PRINTER);
}

static bool run_serial_out(struct call *call)
{
    return connect(call, PW_PORT_SERIAL);
}

static bool run_tape_out(struct call *call)
{
    return connect(call, PW_PORT_TAPE);
}

static const struct command commands[] = {
    {"rom", NULL, "SLOT FILE|off", "fit a sideways ROM, or take it out",
     "The operating system notices at the next Break. `info paging` shows the slots.\n"
     "  rom 12 toolkit.rom\n",
     .run = run_rom},
    {"links", NULL, "VALUE", "set a model B's start-up links",
     "The value is as OSBYTE 255 reads it, from the next Ctrl+Break. Its low three bits are the screen mode.\n"
     "  links &FB\n",
     .run = run_links},
    {"printer", NULL, "FILE|off", "write what is printed", "  printer listing.txt\n", .run = run_printer},
    {"serial-out", NULL, "FILE|off", "write what is sent to the RS423 port", "  serial-out sent.txt\n",
     .run = run_serial_out},
    {"tape-out", NULL, "FILE.uef|off", "write what is saved to tape", "  tape-out saved.uef\n", .run = run_tape_out},
};

const struct command_table peripheral_commands = {"Peripherals", commands, COUNT_OF(commands)};

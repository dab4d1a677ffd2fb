#include "monitor/monitor_parts.h"

#include <string.h>

static bool run_load(struct call *call)
{
    AUTO_FREE char *path = args_word(call);
    struct place place = {0};
    AUTO_BUFFER bytes = {0};
    return path && args_address(call, &place, NULL) && args_bank(call, &place, false) && args_end(call) &&
           host_read_file(path, ADDRESS_COUNT, &bytes, call->error) &&
           debugger_poke(call->debugger, place.space, place.first, buffer_bytes(&bytes), call->error);
}

/* A last word `bank` is the file's name. */
static bool read_bank_before_file(struct call *call, struct place *place)
{
    return !strpbrk(call->rest, " \t") || args_bank(call, place, true);
}

static bool run_dump(struct call *call)
{
    struct place place = {0};
    int64_t length;
    if (!args_address(call, &place, NULL) || !args_bank(call, &place, true) ||
        !args_number(call, "the length", 0, ADDRESS_COUNT - place.first, &length) ||
        !read_bank_before_file(call, &place))
        return false;
    AUTO_FREE char *path = args_word(call);
    if (!path || !args_bank(call, &place, false) || !args_end(call) ||
        !space_holds(call->machine, place.space, place.first, (size_t)length, call->error))
        return false;
    AUTO_BUFFER bytes = {0};
    for (int64_t i = 0; i < length; i++)
        buffer_append_byte(&bytes, machine_peek_in(call->machine, place.space, (uint16_t)(place.first + i)));
    return host_write_file(call->emulator->files, path, buffer_bytes(&bytes), call->error);
}

static bool run_screenshot(struct call *call)
{
    AUTO_FREE char *path = args_last_word(call);
    return path && emulator_screenshot(call->emulator, path, call->error);
}

static bool run_save(struct call *call)
{
    AUTO_FREE char *path = args_last_word(call);
    return path && emulator_save_file(call->emulator, path, call->error);
}

static bool run_restore(struct call *call)
{
    AUTO_FREE char *path = args_last_word(call);
    if (!path || !emulator_restore_file(call->emulator, path, call->error))
        return false;
    monitor_forget_last_stop(call->monitor);
    if (call->monitor->interactive)
        monitor_show_position(call->monitor);
    return true;
}

static const struct command commands[] = {
    {"load", NULL, "FILE ADDR [bank N]", "copy a file's bytes into memory", "  load patch.bin &900\n", .run = run_load},
    {"dump", NULL, "ADDR LENGTH FILE [bank N]", "copy memory to a file", "  dump &7C00 1000 screen.bin\n",
     .run = run_dump},
    {"screenshot", NULL, "FILE.png", "write the picture", "  screenshot grid.png\n", .run = run_screenshot},
    {"save", NULL, "FILE", "write the whole machine, discs included", "  save grid.state\n", .run = run_save},
    {"restore", NULL, "FILE", "go to a saved state",
     "History starts afresh. Breakpoints and symbols stay.\n"
     "  restore grid.state\n",
     .run = run_restore},
};

const struct command_table file_commands = {"Files", commands, COUNT_OF(commands)};

#include "av/display.h"
#include "host/file.h"
#include "monitor/monitor_parts.h"
#include "symbols/symbols.h"

#include <inttypes.h>

enum { MEMORY_SIZE = 0x10000, TRACE_REGISTERS_COLUMN = 44 };

static char *only_path(struct call *call)
{
    g_autofree char *path = args_word(call);
    return path && args_end(call) ? g_steal_pointer(&path) : NULL;
}

static bool run_load(struct call *call)
{
    g_autofree char *path = args_word(call);
    uint16_t address;
    if (!path || !args_address(call, &address) || !args_end(call))
        return false;
    g_autoptr(GBytes) bytes = file_read(path, MEMORY_SIZE, call->error);
    return bytes && call_poke(call, address, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static bool run_dump(struct call *call)
{
    uint16_t address;
    int64_t length;
    if (!args_address(call, &address) || !args_number(call, "the length", 0, MEMORY_SIZE - address, &length))
        return false;
    g_autofree char *path = only_path(call);
    g_autoptr(GString) bytes = g_string_new(NULL);
    for (int64_t i = 0; i < length; i++)
        g_string_append_c(bytes, (char)machine_peek(call->machine, (uint16_t)(address + i)));
    return path && file_replace(path, bytes->str, bytes->len, call->error);
}

static bool run_screenshot(struct call *call)
{
    g_autofree char *path = only_path(call);
    return path && emulator_screenshot(call->monitor->emulator, path, call->error);
}

static bool run_save(struct call *call)
{
    g_autofree char *path = only_path(call);
    return path && emulator_save_file(call->monitor->emulator, path, call->error);
}

static bool run_restore(struct call *call)
{
    g_autofree char *path = only_path(call);
    if (!path || !emulator_restore_file(call->monitor->emulator, path, call->error))
        return false;
    monitor_forget_last_stop(call->monitor);
    if (call->monitor->interactive)
        monitor_show_position(call->monitor);
    return true;
}

static bool run_symbols(struct call *call)
{
    g_autofree char *path = only_path(call);
    if (!path || !symbols_load_file(call->symbols, path, call->error))
        return false;
    if (symbols_warning(call->symbols))
        monitor_notice(call->monitor, "%s", symbols_warning(call->symbols));
    monitor_notice(call->monitor, "Symbols known: %zu", symbols_count(call->symbols));
    return true;
}

struct trace {
    struct journal *journal;
    GString *line;
};

static void write_trace_line(void *context, const struct step *step)
{
    const struct trace *trace = context;
    GString *line = trace->line;
    if (!step->is_instruction)
        return;
    g_string_truncate(line, 0);
    append_instruction(line, trace->journal->monitor, step->pc, step->bytes);
    fprintf(trace->journal->file, "%" PRIu64 " %04X  %-*s " REGISTERS_FORMAT "\n", step->cycle, step->pc,
            TRACE_REGISTERS_COLUMN, line->str, step->a, step->x, step->y, step->s, step->p);
}

static void free_trace(void *context)
{
    struct trace *trace = context;
    engine_remove_observer(trace->journal->monitor->engine, trace);
    journal_close(trace->journal);
    g_string_free(trace->line, true);
    g_free(trace);
}

static bool run_trace(struct call *call)
{
    bool off = !g_ascii_strcasecmp(call->rest, "off");
    g_autofree char *path = only_path(call);
    if (!path)
        return false;
    monitor_set_part(call->monitor, "trace", NULL, NULL);
    if (off)
        return true;
    struct journal *journal = journal_open(call->monitor, path, call->error);
    if (!journal)
        return false;
    struct trace *trace = g_memdup2(&(struct trace){journal, g_string_new(NULL)}, sizeof *trace);
    monitor_set_part(call->monitor, "trace", trace, free_trace);
    engine_add_observer(call->engine, write_trace_line, trace);
    return true;
}

static const struct command commands[] = {
    {"symbols", NULL, "FILE", "load symbols", "  symbols game.sym\n", .run = run_symbols},
    {"load", NULL, "FILE ADDR", "copy a file's bytes into memory", "  load patch.bin &900\n", .run = run_load},
    {"dump", NULL, "ADDR LENGTH FILE", "copy memory to a file", "  dump &7C00 1000 screen.bin\n", .run = run_dump},
    {"screenshot", NULL, "FILE.png", "write the picture", "  screenshot grid.png\n", .run = run_screenshot},
    {"save", NULL, "FILE", "write the whole machine, discs included", "  save grid.state\n", .run = run_save},
    {"restore", NULL, "FILE", "go to a saved state",
     "History starts afresh. Breakpoints and symbols stay.\n"
     "  restore grid.state\n",
     .run = run_restore},
    {"trace", NULL, "FILE|off", "write a line for each instruction that runs",
     "Each has the cycle, pc, bytes, disassembly and the registers beforehand. `pitwall tracediff` compares two.\n"
     "  trace lap.trace\n"
     "  run 1f\n"
     "  trace off\n",
     .run = run_trace},
};

const struct command_table file_commands = {"Files", commands, G_N_ELEMENTS(commands)};

/* Commands about names, source and notes. */
#include "emulator/media.h"
#include "monitor/monitor_parts.h"
#include "monitor/notes.h"

#include <string.h>

enum { USUAL_LINES = 11, MOST_LINES = 100000 };

static bool run_symbols(struct call *call)
{
    AUTO_FREE char *path = args_last_word(call);
    if (!path || !debugger_load_symbols(call->debugger, call->emulator->files, path, call->error))
        return false;
    struct pw_error error;
    if (!symbols_check_sources(call->symbols, &error) || !notes_refresh(call->monitor, &error))
        monitor_notice(call->monitor, "%s", error.message);
    monitor_notice(call->monitor, "Symbols known: %zu", symbols_count(call->symbols));
    return true;
}

static bool run_source(struct call *call)
{
    AUTO_FREE char *path = args_last_word(call);
    if (!path || !debugger_load_source(call->debugger, call->emulator->files, path, NULL, call->error))
        return false;
    if (!symbols_check_sources(call->symbols, call->error)) {
        symbols_forget_source(call->symbols, path);
        debugger_symbols_changed(call->debugger);
        return false;
    }
    monitor_notice(call->monitor, "Symbols known: %zu", symbols_count(call->symbols));
    return notes_refresh(call->monitor, call->error);
}

static bool run_reload(struct call *call)
{
    bool names_only = args_take(call, "symbols");
    if (!args_end(call) || (!names_only && !call_may_take_time(call)) ||
        !monitor_reload(call->monitor, !names_only, call->error))
        return false;
    monitor_notice(call->monitor, "Symbols known: %zu", symbols_count(call->symbols));
    return true;
}

bool monitor_reload(struct monitor *monitor, bool boots, struct pw_error *error)
{
    return debugger_reload_symbols(monitor->debugger, monitor->emulator->files, error) &&
           symbols_check_sources(monitor->symbols, error) && notes_refresh(monitor, error) &&
           (!boots || emulator_reload_media(monitor->emulator, error));
}

/* FILE:LINE, which need have no code, or an address. */
static bool args_source_place(struct call *call, struct source_place *place)
{
    if (args_at_source_line(call)) {
        AUTO_FREE char *file = args_source_line(call, &place->line);
        return file && (place->file = symbols_source_name(call->symbols, file, call->error));
    }
    struct place given = {.first = machine_cpu(call->machine)->pc};
    if (args_remain(call) && !args_address(call, &given, NULL))
        return false;
    return symbols_source_at(call->symbols, given.first, place) ||
           error_set(call->error, PW_ERROR_USAGE,
                     "no source line is known for &%04X; load an ld65 debug file, or a BeebAsm listing and its source, "
                     "or use `dis`",
                     given.first);
}

static bool run_list(struct call *call)
{
    struct source_place place = {0};
    int64_t count = USUAL_LINES;
    if (!args_source_place(call, &place) ||
        (args_remain(call) && !args_number(call, "the count", 1, MOST_LINES, &count)) || !args_end(call))
        return false;
    if (!symbols_source_line(call->symbols, place.file, 1))
        return error_set(call->error, PW_ERROR_FILE, "%s: cannot be read; put it beside the debug file", place.file);
    if (!symbols_source_line(call->symbols, place.file, place.line))
        return error_set(call->error, PW_ERROR_USAGE, "%s has no line %u", place.file, place.line);

    struct source_place present;
    bool is_here = symbols_source_at(call->symbols, machine_cpu(call->machine)->pc, &present) &&
                   strcmp(present.file, place.file) == 0;
    unsigned first = (unsigned)MAX(place.line - count / 2, 1);
    monitor_print(call->monitor, "%s:", place.file);
    const char *text;
    for (unsigned line = first; line < first + count && (text = symbols_source_line(call->symbols, place.file, line));
         line++)
        monitor_print(call->monitor, "%c%5u  %s", is_here && line == present.line ? '>' : ' ', line, text);
    unsigned next_middle = (unsigned)(first + count + count / 2);
    if (symbols_source_line(call->symbols, place.file, next_middle))
        call->monitor->sequel = text_format("list \"%s:%u\" %u", place.file, next_middle, (unsigned)count);
    return true;
}

/* An address, with any bank. Code that is running in a sideways bank is that bank's. */
static struct expression *args_note_place(struct call *call, struct place *place)
{
    struct anchor written = {0};
    if (!args_address(call, place, &written))
        return NULL;
    AUTO_EXPRESSION expression = written.first;
    if (!args_bank(call, place, false))
        return NULL;
    enum memory_space paged = machine_space_at(call->machine, place->first);
    if (place->space == SPACE_CPU && paged >= SPACE_BANK && expression_uses_pc(expression))
        place->space = paged;
    return memory_take(&expression);
}

/* As the notes will write it. */
static char *noted_text(struct call *call, const struct expression *typed, struct place place)
{
    if (!args_end(call) || (!space_can_have(place.space, place.first) &&
                            !space_holds(call->machine, place.space, place.first, 1, call->error)))
        return NULL;
    return notes_place(call->symbols, expression_text(typed), (struct note_place){place.space, place.first});
}

static bool run_label(struct call *call)
{
    AUTO_FREE char *name = args_word(call);
    if (name)
        args_take(call, "=");
    struct place place = {0};
    AUTO_EXPRESSION typed = name ? args_note_place(call, &place) : NULL;
    AUTO_FREE char *text = typed ? noted_text(call, typed, place) : NULL;
    return text && notes_set_label(call->monitor, name, text, call->error);
}

static bool run_unlabel(struct call *call)
{
    AUTO_FREE char *name = args_last_word(call);
    return name && notes_set_label(call->monitor, name, NULL, call->error);
}

static bool run_comment(struct call *call)
{
    struct place place = {0};
    AUTO_EXPRESSION typed = args_note_place(call, &place);
    AUTO_FREE char *words = typed ? args_string(call) : NULL;
    if (!words || !args_bank(call, &place, false))
        return false;
    place.space = notes_comment_space(call->symbols, place.space, place.first, !*words);
    AUTO_FREE char *text = noted_text(call, typed, place);
    return text && notes_set_comment(call->monitor, text, words, call->error);
}

static bool run_notes(struct call *call)
{
    if (args_remain(call)) {
        AUTO_FREE char *path = args_last_word(call);
        return path && notes_keep(call->monitor, path, call->error);
    }
    if (!notes_refresh(call->monitor, call->error))
        return false;
    const char *text = notes_text(call->monitor);
    AUTO_FREE char *lines = text_decode(text, strlen(text), NULL);
    if (*lines)
        monitor_print(call->monitor, "%s", lines);
    else
        monitor_notice(call->monitor, "There are no notes");
    if (*lines && !notes_path(call->monitor))
        monitor_notice(call->monitor, "They are in no file: `notes FILE` keeps them");
    return true;
}

static const struct command commands[] = {
    {"symbols", NULL, "FILE", "load symbols",
     "Breakpoints that were set by name or by line move with them.\n"
     "  symbols game.sym\n",
     .run = run_symbols},
    {"beebasm", NULL, "FILE", "load the source of a BeebAsm listing",
     "It gives source lines, constants and true addresses, as --source does. Load the listing first.\n"
     "  symbols game.lst\n"
     "  beebasm game.asm\n",
     .run = run_source},
    {"reload", NULL, "[symbols]", "read the disc, symbols, source and notes again, and boot",
     "It is for after a rebuild. Breakpoints that were set by name or by line move with the code. With `symbols`, the\n"
     "machine and its disc are left alone.\n"
     "  reload\n",
     .run = run_reload},
    {"list", NULL, "[ADDR|FILE:LINE [N]]", "show source lines",
     "Shows N lines, or 11, around a place or pc. It needs an ld65 debug file, or a BeebAsm listing and its source.\n"
     "  list\n"
     "  list main.s:120 30\n",
     .run = run_list},
    {"label", NULL, "NAME ADDR [bank N]", "name an address",
     "It is a symbol from then on, and comes before any file's. In a bank that you name, or that pc is in, it belongs "
     "to\n"
     "that bank alone.\n"
     "  label speed &70\n"
     "  label DrawRoad pc\n"
     "  label ReadSector 14:&9A12\n",
     .run = run_label},
    {"unlabel", NULL, "NAME", "remove one of your labels", "  unlabel speed\n", .run = run_unlabel},
    {"comment", NULL, "ADDR [bank N] \"TEXT\"", "say something about an address",
     "`dis`, stops and `export` show it. An empty one removes it.\n"
     "  comment pc \"adds the drag\"\n",
     .run = run_comment},
    {"notes", NULL, "[FILE]", "show your labels, comments and breakpoints, or keep them in a file",
     "The file is read if it exists, and kept up to date, as with --notes. You may edit it meanwhile.\n"
     "  notes game.notes\n",
     .run = run_notes},
};

const struct command_table symbol_commands = {"Symbols and notes", commands, COUNT_OF(commands)};

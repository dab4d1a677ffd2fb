#include "monitor/monitor_parts.h"
#include "symbols/symbols.h"

#include <string.h>

static const struct command_table *const tables[] = {
    &run_commands,  &input_commands,  &breakpoint_commands, &step_commands,   &value_commands,
    &code_commands, &memory_commands, &file_commands,       &script_commands,
};

static const char expressions_help[] =
    "Expressions are 64-bit and signed, with C's operators and precedence.\n"
    "  19089  &4A91  $4A91  0x4A91  %1011   numbers\n"
    "  a x y s p pc                         registers\n"
    "  cycles fields                        2 MHz cycles and vertical syncs since power-on\n"
    "  hits                                 in a breakpoint's condition, its arrivals so far\n"
    "  ?ADDR  word(ADDR)                    memory: ?(wingForce+x)\n"
    "  s8(V) s16(V) bcd(V)                  sign extension and decimal digits\n"
    "  abs(V) min(V, W) max(V, W)\n"
    "Other names are variables or symbols, and their case matters.\n"
    "A DURATION is emulated time: 2s, 1.5s, 500ms, 50f (fields), 40000c (cycles) or (EXPR)c.\n";

const struct command_table *command_table(size_t index)
{
    return index < G_N_ELEMENTS(tables) ? tables[index] : NULL;
}

const struct command *command_at(size_t index)
{
    for (size_t i = 0; i < G_N_ELEMENTS(tables); index -= tables[i++]->count)
        if (index < tables[i]->count)
            return &tables[i]->commands[index];
    return NULL;
}

const struct command *command_find(const char *name, struct pw_error *error)
{
    const struct command *command;
    for (size_t i = 0; (command = command_at(i)); i++)
        if (!g_ascii_strcasecmp(name, command->name) ||
            (command->short_name && !g_ascii_strcasecmp(name, command->short_name)))
            return command;

    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; (command = command_at(i)); i++)
        g_ptr_array_add(names, (void *)command->name);
    const char *nearest = symbols_most_like(name, (const char *const *)names->pdata, names->len);
    if (nearest)
        error_set(error, PW_ERROR_USAGE, "unknown command \"%.40s\"; did you mean \"%s\"?", name, nearest);
    else
        error_set(error, PW_ERROR_USAGE, "unknown command \"%.40s\"; \"help\" lists them", name);
    return NULL;
}

/* Only for what is typed, since a script must still mean the same when there are more commands. */
static const struct command *find_loosely(const char *name)
{
    static const char *const gdb_names[][2] = {
        {"where", "bt"}, {"disassemble", "dis"}, {"x", "mem"}, {"exit", "quit"}, {"source", "include"}};
    for (size_t i = 0; i < G_N_ELEMENTS(gdb_names); i++)
        if (!g_ascii_strcasecmp(name, gdb_names[i][0]))
            return command_find(gdb_names[i][1], NULL);
    const struct command *found = NULL, *command;
    for (size_t i = 0; (command = command_at(i)); i++) {
        if (g_ascii_strncasecmp(name, command->name, strlen(name)))
            continue;
        if (found)
            return NULL;
        found = command;
    }
    return found;
}

struct call call_start(struct monitor *monitor, const char *text, struct pw_error *error)
{
    size_t length = strspn(text, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_");
    g_autofree char *name = g_strndup(text, length ? length : strcspn(text, " \t"));
    const struct command *command = command_find(name, error);
    struct call call = {
        .command = command || !monitor->interactive || monitor->script ? command : find_loosely(name),
        .error = error,
        .monitor = monitor,
        .engine = monitor->engine,
        .machine = monitor->machine,
        .history = monitor->history,
        .symbols = monitor->symbols,
    };
    text += length;
    if (text[0] == '/' && g_ascii_isalpha(text[1]) && !g_ascii_isalnum(text[2])) {
        call.format = g_ascii_tolower(text[1]);
        text += 2;
    }
    call.rest = text + strspn(text, " \t");
    return call;
}

bool command_run(struct monitor *monitor, const char *text, struct pw_error *error)
{
    struct call call = call_start(monitor, text, error);
    g_clear_pointer(&monitor->sequel, g_free);
    if (!call.command)
        return false;
    if (call.format && !(call.command->formats && strchr(call.command->formats, call.format)))
        return error_set(error, PW_ERROR_USAGE, "%s has no format /%c", call.command->name, call.format);
    return call.command->run(&call) && journals_flush(monitor, error);
}

static void list_commands(struct monitor *monitor)
{
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        monitor_emit(monitor, PW_RESULT, TONE_HEADING, tables[i]->title);
        for (const struct command *command = tables[i]->commands; command < tables[i]->commands + tables[i]->count;
             command++)
            monitor_print(monitor, "  %-17s%-10s%s", command->name, command->short_name ? command->short_name : "",
                          command->summary);
    }
    monitor_print(monitor, "\n\"help COMMAND\" has details and examples. See also \"help expressions\".");
}

bool command_help(struct call *call)
{
    if (!args_remain(call)) {
        list_commands(call->monitor);
        return true;
    }
    if (args_take(call, "expressions")) {
        monitor_print(call->monitor, "%s", expressions_help);
        return true;
    }
    g_autofree char *name = args_word(call);
    const struct command *command = name && args_end(call) ? command_find(name, call->error) : NULL;
    if (!command)
        return false;
    g_autofree char *usage = g_strdup_printf("%s %s", command->name, command->usage);
    monitor_emit(call->monitor, PW_RESULT, TONE_HEADING, g_strchomp(usage));
    if (command->short_name)
        monitor_print(call->monitor, "Short form: %s", command->short_name);
    monitor_print(call->monitor, "%c%s.\n%s", g_ascii_toupper(*command->summary), command->summary + 1,
                  command->help ? command->help : "");
    return true;
}

#include "monitor/monitor_parts.h"
#include "monitor/notes.h"

#include <string.h>

static const struct command_table *const tables[] = {
    &run_commands,    &input_commands,    &breakpoint_commands, &step_commands,   &value_commands,  &code_commands,
    &symbol_commands, &coverage_commands, &past_commands,       &beam_commands,   &memory_commands, &device_commands,
    &file_commands,   &trace_commands,    &peripheral_commands, &script_commands,
};

static const char expressions_help[] =
    "Expressions are 64-bit and signed, with C's operators and precedence.\n"
    "  19089  &4A91  $4A91  0x4A91  %1011   numbers\n"
    "  a x y s p pc                         registers\n"
    "  cycles fields                        2 MHz cycles and vertical syncs since power-on\n"
    "  hits                                 in a breakpoint's condition, its arrivals so far\n"
    "  access.value access.address          in a watchpoint's, the byte and where it is\n"
    "  beam.line beam.column                lines since vertical sync, and the CRTC's character\n"
    "  14:&8003  shadow:&3000               an address in a sideways bank, or main, shadow or os\n"
    "  ?ADDR  word(ADDR)                    memory: ?(wingForce+x)\n"
    "  s8(V) s16(V) bcd(V)                  sign extension and decimal digits\n"
    "  abs(V) min(V, W) max(V, W)\n"
    "Other names are variables or symbols, and their case matters. Yours come before those\n"
    "above, which %x, %pc and the like always reach. .NAME is always the symbol.\n"
    "A DURATION is emulated time: 2s, 1.5s, 500ms, 50f (fields), 40000c (cycles) or (EXPR)c.\n";

const struct command *command_at(size_t index)
{
    for (size_t i = 0; i < COUNT_OF(tables); index -= tables[i++]->count)
        if (index < tables[i]->count)
            return &tables[i]->commands[index];
    return NULL;
}

const struct command *command_find(const char *name, struct pw_error *error)
{
    const struct command *command;
    for (size_t i = 0; (command = command_at(i)); i++)
        if (ascii_equal(name, command->name) || (command->short_name && ascii_equal(name, command->short_name)))
            return command;

    AUTO_ARRAY const char **names = NULL;
    for (size_t i = 0; (command = command_at(i)); i++)
        arrput(names, command->name);
    const char *nearest = symbols_most_like(name, names, arrlenu(names));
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
    for (size_t i = 0; i < COUNT_OF(gdb_names); i++)
        if (ascii_equal(name, gdb_names[i][0]))
            return command_find(gdb_names[i][1], NULL);
    const struct command *found = NULL, *command;
    for (size_t i = 0; (command = command_at(i)); i++) {
        if (ascii_compare(name, command->name, strlen(name)) == 0 &&
            (!found || strlen(command->name) < strlen(found->name)))
            found = command;
    }
    /* A command wins over those that only go on from it, as print does over printer. */
    for (size_t i = 0; found && (command = command_at(i)); i++)
        if (ascii_compare(name, command->name, strlen(name)) == 0 && !text_starts_with(command->name, found->name))
            return NULL;
    return found;
}

struct call call_without_command(struct monitor *monitor, struct pw_error *error)
{
    return (struct call){
        .rest = "",
        .error = error,
        .monitor = monitor,
        .emulator = monitor->emulator,
        .debugger = monitor->debugger,
        .machine = monitor->machine,
        .history = monitor->emulator->history,
        .symbols = monitor->symbols,
    };
}

struct call call_start(struct monitor *monitor, const char *text, struct pw_error *error)
{
    size_t length = 0;
    while (ascii_is_alphanumeric(text[length]) || text[length] == '-' || text[length] == '_')
        length++;
    AUTO_FREE char *name = text_copy_part(text, length ? length : strcspn(text, " \t"));
    struct call call = call_without_command(monitor, error);
    call.command = command_find(name, NULL);
    if (!call.command && monitor->interactive && !script_path(monitor))
        call.command = find_loosely(name);
    if (!call.command)
        command_find(name, error);
    text += length;
    if (text[0] == '/' && ascii_is_letter(text[1]) && !ascii_is_alphanumeric(text[2])) {
        call.format = ascii_lower(text[1]);
        text += 2;
    }
    call.rest = text + strspn(text, " \t");
    return call;
}

bool command_run(struct monitor *monitor, const char *text, struct pw_error *error)
{
    struct call call = call_start(monitor, text, error);
    free(memory_take(&monitor->sequel));
    if (!call.command)
        return false;
    if (call.format && !(call.command->formats && strchr(call.command->formats, call.format)))
        return error_set(error, PW_ERROR_USAGE, "%s has no format /%c", call.command->name, call.format);
    struct pw_error trouble;
    if (monitor->interactive && !script_path(monitor) && !monitor->is_in_hit && !notes_refresh(monitor, &trouble))
        monitor_notice(monitor, "%s", trouble.message);
    bool good = call.command->run(&call);
    const char *label = symbols_take_doubt(monitor->symbols);
    if (label)
        monitor_notice(monitor,
                       "%s is taken to have no ORG, ALIGN or SKIPTO next to it, which a listing would not show; its "
                       "source or `beebasm -d` would tell",
                       label);
    return good;
}

static void list_commands(struct monitor *monitor)
{
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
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
    AUTO_FREE char *name = args_word(call);
    const struct command *command = name && args_end(call) ? command_find(name, call->error) : NULL;
    if (!command)
        return false;
    AUTO_FREE char *usage = text_format("%s %s", command->name, command->usage);
    monitor_emit(call->monitor, PW_RESULT, TONE_HEADING, text_trim(usage));
    if (command->short_name)
        monitor_print(call->monitor, "Short form: %s", command->short_name);
    monitor_print(call->monitor, "%c%s.\n%s", ascii_upper(*command->summary), command->summary + 1,
                  command->help ? command->help : "");
    return true;
}

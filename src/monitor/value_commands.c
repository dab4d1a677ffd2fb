#include "monitor/monitor_parts.h"

#include <inttypes.h>

static void append_value(struct buffer *out, int64_t value, char format)
{
    uint64_t size = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
    if (value < 0)
        buffer_append_byte(out, '-');
    if (format == 'x') {
        buffer_printf(out, "&%" PRIX64, size);
    } else if (format == 'b') {
        unsigned bits = 8;
        while (bits < 64 && size >> bits)
            bits += 8;
        for (buffer_append_byte(out, '%'); bits--;)
            buffer_append_byte(out, size >> bits & 1 ? '1' : '0');
    } else {
        buffer_printf(out, "%" PRIu64, size);
    }
}

static bool run_print(struct call *call)
{
    AUTO_EXPRESSIONS list = args_expressions(call, false);
    if (!list || !args_end(call))
        return false;
    AUTO_BUFFER line = {0};
    for (size_t i = 0; i < arrlenu(list); i++) {
        int64_t value;
        if (!expression_evaluate(list[i], call->machine, &value, call->error))
            return false;
        buffer_append_text(&line, i ? " " : "");
        append_value(&line, value, call->format);
    }
    monitor_print(call->monitor, "%s", buffer_text(&line));
    return true;
}

static bool run_assert(struct call *call)
{
    AUTO_EXPRESSION expression = args_expression(call);
    int64_t value;
    if (!expression || !args_end(call) || !expression_evaluate(expression, call->machine, &value, call->error))
        return false;
    if (value)
        return true;
    AUTO_BUFFER comparisons = {0};
    buffer_append_text(&comparisons, "\n");
    expression_explain(expression, call->machine, &comparisons);
    text_trim((char *)comparisons.data);
    return error_set(call->error, PW_ERROR_FAILED, "assert failed: %.250s%s", expression_text(expression),
                     buffer_text(&comparisons));
}

static bool run_display(struct call *call)
{
    struct monitor *monitor = call->monitor;
    size_t first = 0;
    if (args_remain(call)) {
        AUTO_EXPRESSIONS list = args_expressions(call, false);
        if (!list || !args_end(call))
            return false;
        first = arrlenu(monitor->displays);
        for (size_t i = 0; i < arrlenu(list); i++)
            arrput(monitor->displays, memory_take(&list[i]));
    }
    for (size_t i = first; i < arrlenu(monitor->displays); i++)
        report_display(call->monitor, PW_RESULT, i);
    return true;
}

static bool run_undisplay(struct call *call)
{
    struct monitor *monitor = call->monitor;
    if (!args_remain(call)) {
        expressions_free(&monitor->displays);
        return true;
    }
    int64_t number;
    if (!args_value(call, &number) || !args_end(call))
        return false;
    if (number < 1 || (uint64_t)number > arrlenu(monitor->displays))
        return error_set(call->error, PW_ERROR_USAGE, "there is no display %" PRId64, number);
    expression_free(monitor->displays[number - 1]);
    arrdel(monitor->displays, (size_t)number - 1);
    return true;
}

static bool run_regs(struct call *call)
{
    if (!args_end(call))
        return false;
    const struct cpu *cpu = machine_cpu(call->machine);
    AUTO_BUFFER line = {0};
    append_cpu(&line, cpu);
    monitor_print(call->monitor, "PC=%04X %s  cycle %" PRIu64, cpu->pc, buffer_text(&line),
                  machine_cycles(call->machine));
    return true;
}

static bool run_set(struct call *call)
{
    static const char *const names[] = {
        [PW_A] = "a", [PW_X] = "x", [PW_Y] = "y", [PW_S] = "s", [PW_P] = "p", [PW_PC] = "pc", NULL};
    unsigned name;
    int64_t value;
    if (ascii_is_letter(*call->rest) && !ascii_is_lower(*call->rest)) /* Games have variables called P and S. */
        return error_set(call->error, PW_ERROR_USAGE, "registers are in lower case; \"poke\" changes memory");
    args_take(call, "%");
    if (!args_choice(call, names, &name) || !(args_take(call, "=") || args_usage(call)) || !args_value(call, &value) ||
        !args_end(call))
        return false;
    int64_t least = name == PW_PC ? 0 : INT8_MIN, most = name == PW_PC ? UINT16_MAX : UINT8_MAX;
    if (value < least || value > most)
        return error_set(call->error, PW_ERROR_USAGE, "%" PRId64 " does not fit in %s", value, names[name]);
    history_input(call->history, (struct input){INPUT_REGISTER, (uint16_t)name, (uint64_t)(value & most)});
    return true;
}

static bool run_poke(struct call *call)
{
    struct place place = {0};
    if (!args_address(call, &place, NULL) || !args_bank(call, &place, true))
        return false;
    AUTO_BUFFER bytes = {0};
    do {
        uint8_t byte;
        if (!args_byte(call, &byte))
            return false;
        buffer_append_byte(&bytes, byte);
    } while (args_more_than_bank(call));
    return args_bank(call, &place, true) && args_end(call) &&
           debugger_poke(call->debugger, place.space, place.first, buffer_bytes(&bytes), call->error);
}

static bool run_text(struct call *call)
{
    if (!args_end(call))
        return false;
    AUTO_FREE char *text = machine_screen_text(call->machine);
    for (char *rest = *text ? text : NULL; rest;) {
        char *row = text_cut(&rest, "\n");
        text_trim(row); /* Only its end. */
        monitor_print(call->monitor, "%s", row);
    }
    return true;
}

static bool run_hash(struct call *call)
{
    if (!args_end(call))
        return false;
    monitor_print(call->monitor, "%016" PRIx64, machine_hash(call->machine));
    return true;
}

static const struct command commands[] = {
    {"print", "p", "EXPR[, EXPR...]", "show values",
     "print/x is in hex, and print/b in binary. See also \"help expressions\".\n"
     "  print a, ?(wingForce+x)\n"
     "  print/x word(&20E)\n",
     .run = run_print, .formats = "dxb"},
    {"assert", NULL, "EXPR", "fail if an expression is zero",
     "A failure shows both sides of each comparison, and ends a script with status 1.\n"
     "  assert pc==ApplyTyreForces && x==1\n",
     .run = run_assert},
    {"display", NULL, "[EXPR[, EXPR...]]", "show values at every stop", "  display ?tyreSqueal\n", .run = run_display},
    {"undisplay", NULL, "[N]", "remove one display, or all", "  undisplay 1\n", .run = run_undisplay},
    {"regs", "r", "", "show the registers",
     "A flag that is set is a capital letter.\n"
     "  regs\n",
     .run = run_regs},
    {"text", NULL, "", "show the screen as text", "  text\n", .run = run_text},
    {"hash", NULL, "", "show one hash of the whole machine", "  hash\n", .run = run_hash},
    {"set", NULL, "a|x|y|s|p|pc = EXPR", "change a register", "  set p = p | 4\n", .run = run_set},
    {"poke", NULL, "ADDR BYTE... [bank N]", "change memory",
     "Spaces separate the bytes. A poke to I/O is a bus write that takes no time. One to ROM is refused.\n"
     "  poke &70 &12 cycles&255 -1\n",
     .run = run_poke},
};

const struct command_table value_commands = {"Values", commands, COUNT_OF(commands)};

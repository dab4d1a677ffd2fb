#include "monitor/monitor_parts.h"
#include "symbols/symbols.h"

#include <inttypes.h>
#include <string.h>

struct log {
    struct journal *journal;
    GPtrArray *columns;
};

static void free_log(void *context)
{
    struct log *log = context;
    journal_close(log->journal);
    g_ptr_array_unref(log->columns);
    g_free(log);
}

static void write_log_row(void *context)
{
    const struct log *log = context;
    for (unsigned i = 0; i < log->columns->len; i++) {
        int64_t value;
        if (expression_evaluate(log->columns->pdata[i], log->journal->monitor->machine, &value, NULL))
            fprintf(log->journal->file, "%" PRId64, value);
        fputc(i + 1 < log->columns->len ? ',' : '\n', log->journal->file);
    }
}

static void write_log_heading(const struct log *log)
{
    for (unsigned i = 0; i < log->columns->len; i++) {
        const char *text = expression_text(log->columns->pdata[i]);
        const char *quote = strchr(text, ',') ? "\"" : ""; /* No expression holds a quote or a line feed. */
        fprintf(log->journal->file, "%s%s%s%c", quote, text, quote, i + 1 < log->columns->len ? ',' : '\n');
    }
}

static void describe(GString *out, const struct monitor *monitor, const struct breakpoint *breakpoint)
{
    static const char *const kinds[] = {
        [BREAK_EXECUTE] = "break ",       [BREAK_READ] = "watch read ", [BREAK_WRITE] = "watch write ",
        [BREAK_ACCESS] = "watch access ", [BREAK_IRQ] = "catch irq",    [BREAK_NMI] = "catch nmi",
        [BREAK_BRK] = "catch brk",
    };
    const struct log *log = breakpoint->action == write_log_row ? breakpoint->context : NULL;
    g_string_append_printf(out, "%u: %s", breakpoint->number, log ? "log " : kinds[breakpoint->kind]);
    if (breakpoint->kind < BREAK_IRQ)
        append_address(out, monitor, breakpoint->first, breakpoint->kind == BREAK_EXECUTE);
    if (breakpoint->last > breakpoint->first)
        append_address(g_string_append(out, " .. "), monitor, breakpoint->last, false);
    if (breakpoint->bank != ANY_BANK)
        g_string_append_printf(out, " bank %d", breakpoint->bank);
    if (log)
        g_string_append_printf(out, " to %s", log->journal->path);
    if (breakpoint->condition)
        g_string_append_printf(out, " if %s", expression_text(breakpoint->condition));
}

/* FILE:LINE, unless that is a symbol's name or part of a ?: expression. */
static bool names_a_line(const struct call *call)
{
    size_t length = strcspn(call->rest, " \t"), name = length;
    while (name && g_ascii_isdigit(call->rest[name - 1]))
        name--;
    return *call->rest == '"' ||
           (name > 1 && name < length && call->rest[name - 1] == ':' && !memchr(call->rest, '?', name) &&
            symbols_name_length(call->symbols, call->rest) < name);
}

static bool read_line_address(struct call *call, uint16_t *address)
{
    g_autofree char *file = args_word(call);
    if (!file)
        return false;
    char *colon = strrchr(file, ':');
    guint64 line;
    if (!colon || !g_ascii_string_to_unsigned(colon + 1, 10, 1, G_MAXUINT, &line, NULL))
        return error_set(call->error, PW_ERROR_USAGE, "expected FILE:LINE, not \"%.200s\"", file);
    *colon = '\0';
    struct source_place place;
    if (!symbols_source_find(call->symbols, file, (unsigned)line, &place, call->error))
        return false;
    *address = place.address;
    return true;
}

static bool read_bank(struct call *call, struct breakpoint *breakpoint)
{
    int64_t bank = ANY_BANK;
    if (args_take(call, "bank")) {
        if (!args_number(call, "the bank", 0, SIDEWAYS_SLOTS - 1, &bank))
            return false;
        if (breakpoint->first < 0x8000 || MAX(breakpoint->first, breakpoint->last) >= 0xc000)
            return error_set(call->error, PW_ERROR_USAGE, "only &8000..&BFFF is in a sideways bank");
    }
    breakpoint->bank = (int)bank;
    return true;
}

static bool read_place(struct call *call, struct breakpoint *breakpoint)
{
    return (names_a_line(call) ? read_line_address : args_address)(call, &breakpoint->first) &&
           read_bank(call, breakpoint);
}

/* The last of the arguments. */
static bool read_condition(struct call *call, struct breakpoint *breakpoint)
{
    if (engine_breakpoint(call->engine, BREAKPOINT_LIMIT - 1))
        return error_set(call->error, PW_ERROR_LIMIT, "there can be no more than %d breakpoints", BREAKPOINT_LIMIT);
    if (!args_take(call, "if"))
        return args_end(call);
    breakpoint->condition = monitor_compile(call->monitor, call->rest, true, call->error);
    return breakpoint->condition;
}

static bool add(struct call *call, struct breakpoint breakpoint)
{
    g_autoptr(GString) line = g_string_new(NULL);
    describe(line, call->monitor, engine_add(call->engine, breakpoint));
    monitor_notice(call->monitor, "%s", line->str);
    return true;
}

static bool run_break(struct call *call)
{
    struct breakpoint breakpoint = {.kind = BREAK_EXECUTE};
    return read_place(call, &breakpoint) && read_condition(call, &breakpoint) && add(call, breakpoint);
}

static bool run_watch(struct call *call)
{
    struct breakpoint breakpoint = {.kind = BREAK_WRITE};
    if (!args_range(call, &breakpoint.first, &breakpoint.last) || !read_bank(call, &breakpoint))
        return false;
    if (args_take(call, "read"))
        breakpoint.kind = BREAK_READ;
    else if (args_take(call, "access"))
        breakpoint.kind = BREAK_ACCESS;
    else
        args_take(call, "write");
    return read_condition(call, &breakpoint) && add(call, breakpoint);
}

static bool run_catch(struct call *call)
{
    unsigned index;
    if (!args_choice(call, (const char *[]){"irq", "nmi", "brk", NULL}, &index))
        return false;
    struct breakpoint breakpoint = {.kind = BREAK_IRQ + index, .bank = ANY_BANK};
    return read_condition(call, &breakpoint) && add(call, breakpoint);
}

static bool run_log(struct call *call)
{
    struct breakpoint breakpoint = {.kind = BREAK_EXECUTE, .action = write_log_row, .free_context = free_log};
    g_autofree char *path = read_place(call, &breakpoint) ? args_word(call) : NULL;
    g_autoptr(GPtrArray) columns = path ? args_expressions(call, true) : NULL;
    if (!columns || !read_condition(call, &breakpoint))
        return false;
    struct journal *journal = journal_open(call->monitor, path, call->error);
    if (!journal) {
        expression_free(breakpoint.condition);
        return false;
    }
    breakpoint.context = g_memdup2(&(struct log){journal, g_steal_pointer(&columns)}, sizeof(struct log));
    write_log_heading(breakpoint.context);
    return add(call, breakpoint);
}

static bool run_breaks(struct call *call)
{
    if (!args_end(call))
        return false;
    if (!engine_breakpoint(call->engine, 0))
        monitor_notice(call->monitor, "There are no breakpoints");
    const struct breakpoint *breakpoint;
    for (size_t i = 0; (breakpoint = engine_breakpoint(call->engine, i)); i++) {
        g_autoptr(GString) line = g_string_new(NULL);
        describe(line, call->monitor, breakpoint);
        monitor_print(call->monitor, "%s  (%s%" PRId64 " hit%s)", line->str, breakpoint->disabled ? "disabled, " : "",
                      MAX(breakpoint->hits, 0), breakpoint->hits == 1 ? "" : "s");
    }
    return true;
}

/* Does it to each breakpoint that is named, or else to all. */
static bool for_chosen(struct call *call, void (*change)(struct engine *engine, struct breakpoint *breakpoint))
{
    g_autoptr(GPtrArray) chosen = g_ptr_array_new();
    struct breakpoint *breakpoint;
    while (!args_remain(call) && (breakpoint = engine_breakpoint(call->engine, chosen->len)))
        g_ptr_array_add(chosen, breakpoint);
    while (args_remain(call)) {
        int64_t number;
        if (!args_number(call, "a breakpoint's number", 1, G_MAXUINT, &number))
            return false;
        if (!(breakpoint = engine_find(call->engine, (unsigned)number)))
            return error_set(call->error, PW_ERROR_USAGE, "there is no breakpoint %" PRId64, number);
        if (!g_ptr_array_find(chosen, breakpoint, NULL))
            g_ptr_array_add(chosen, breakpoint);
    }
    for (unsigned i = 0; i < chosen->len; i++)
        change(call->engine, chosen->pdata[i]);
    return true;
}

static void enable(struct engine *engine, struct breakpoint *breakpoint)
{
    engine_enable(engine, breakpoint, true);
}

static void disable(struct engine *engine, struct breakpoint *breakpoint)
{
    engine_enable(engine, breakpoint, false);
}

static bool run_delete(struct call *call)
{
    return for_chosen(call, engine_delete);
}

static bool run_enable(struct call *call)
{
    return for_chosen(call, enable);
}

static bool run_disable(struct call *call)
{
    return for_chosen(call, disable);
}

static const struct command commands[] = {
    {"break", "b", "ADDR|FILE:LINE [bank N] [if EXPR]", "stop before an instruction",
     "`hits` in the condition counts arrivals. A bank is a sideways slot, 0 to 15.\n"
     "  break ApplyTyreForces if x==1\n"
     "  break MainLoop if hits==100\n"
     "  break &8003 bank 14\n"
     "  break tyres.s:40\n",
     .run = run_break},
    {"watch", "w", "ADDR[..LAST] [bank N] [read|write|access] [if EXPR]", "stop after an access to memory",
     "The default is write. The condition is tested after the instruction.\n"
     "  watch tyreSqueal if ?tyreSqueal & &80\n"
     "  watch &FE40..&FE4F read\n",
     .run = run_watch},
    {"catch", NULL, "irq|nmi|brk [if EXPR]", "stop at the start of an interrupt's handler",
     "  catch irq if ?&FE6D & &40\n", .run = run_catch},
    {"log", NULL, "ADDR|FILE:LINE [bank N] FILE EXPR[, EXPR...] [if EXPR]", "add a CSV row at each arrival",
     "The first row is the expressions. `delete` ends it.\n"
     "  log ApplyTyreForces forces.csv cycles, x, ?(wingForce+x)\n",
     .run = run_log},
    {"breaks", "bl", "", "list breakpoints, watchpoints and logs", "  breaks\n", .run = run_breaks},
    {"delete", "d", "[N...]", "remove those breakpoints, or all", "  delete 2\n", .run = run_delete},
    {"disable", NULL, "[N...]", "switch off those breakpoints, or all", "  disable 1 3\n", .run = run_disable},
    {"enable", NULL, "[N...]", "switch them on again", "  enable\n", .run = run_enable},
};

const struct command_table breakpoint_commands = {"Breakpoints", commands, G_N_ELEMENTS(commands)};

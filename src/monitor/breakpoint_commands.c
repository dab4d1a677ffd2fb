#include "machine/probes.h"
#include "monitor/monitor_parts.h"
#include "monitor/notes.h"

#include <inttypes.h>
#include <limits.h>
#include <string.h>

struct log {
    struct journal *journal;
    struct expression **columns;
    unsigned loads; /* of symbols, when every column's were last found */
};

static void free_log(void *context)
{
    struct log *log = context;
    journal_close(log->journal);
    expressions_free(&log->columns);
    free(log);
}

static void write_log_row(void *context)
{
    struct log *log = context;
    const struct symbols *symbols = log->journal->monitor->symbols;
    bool all_known = true;
    for (size_t i = 0; i < arrlenu(log->columns); i++) {
        int64_t value;
        bool is_known = log->loads == symbols_loads(symbols) || expression_rebind(log->columns[i], symbols, NULL);
        all_known = all_known && is_known;
        buffer_append_text(&log->journal->line, i ? "," : "");
        if (is_known && expression_evaluate(log->columns[i], log->journal->monitor->machine, &value, NULL))
            buffer_printf(&log->journal->line, "%" PRId64, value);
    }
    if (all_known)
        log->loads = symbols_loads(symbols);
    journal_end_line(log->journal);
}

static void write_log_heading(const struct log *log)
{
    for (size_t i = 0; i < arrlenu(log->columns); i++) {
        buffer_append_text(&log->journal->line, i ? "," : "");
        append_csv_field(&log->journal->line, expression_text(log->columns[i]));
    }
    journal_end_line(log->journal);
}

static void describe(struct buffer *out, const struct monitor *monitor, const struct breakpoint *breakpoint)
{
    static const char *const kinds[] = {
        [BREAK_EXECUTE] = "break ",       [BREAK_READ] = "watch read ", [BREAK_WRITE] = "watch write ",
        [BREAK_ACCESS] = "watch access ", [BREAK_IRQ] = "catch irq",    [BREAK_NMI] = "catch nmi",
        [BREAK_BRK] = "catch brk",        [BREAK_LINE] = "catch line",
    };
    const struct log *log = breakpoint->action == write_log_row ? breakpoint->context : NULL;
    const char *kind = kinds[breakpoint->kind];
    buffer_printf(out, "%u: %s%s", breakpoint->number, log ? "log" : "", log ? strchr(kind, ' ') : kind);
    if (breakpoint->kind < BREAK_IRQ)
        append_address(out, monitor, breakpoint->space, breakpoint->first, breakpoint->kind == BREAK_EXECUTE);
    if (breakpoint->kind == BREAK_LINE)
        buffer_printf(out, " %u", breakpoint->first);
    if (breakpoint->last > breakpoint->first) {
        buffer_append_text(out, " .. ");
        append_address(out, monitor, breakpoint->space, breakpoint->last, false);
    }
    if (breakpoint->space != SPACE_CPU)
        buffer_printf(out, " bank %s", space_short_name(breakpoint->space));
    if (log)
        buffer_printf(out, " to %s", log->journal->path);
    if (breakpoint->condition)
        buffer_printf(out, " if %s", expression_text(breakpoint->condition));
}

static bool read_line_place(struct call *call, struct place *place, struct anchor *anchor)
{
    struct source_place found;
    if (!(anchor->file = args_source_line(call, &anchor->line)) ||
        !symbols_source_find(call->symbols, anchor->file, anchor->line, &found, call->error))
        return false;
    place->first = place->last = found.address;
    return true;
}

static bool read_place(struct call *call, struct breakpoint *breakpoint, bool may_be_range)
{
    struct place place = {0};
    struct anchor *anchor = &breakpoint->anchor;
    if (!(args_at_source_line(call) ? read_line_place
          : may_be_range            ? args_range
                                    : args_address)(call, &place, anchor) ||
        !args_bank(call, &place, false))
        return false;
    if (anchor->first)
        expression_freeze(anchor->first, call->machine);
    if (anchor->last)
        expression_freeze(anchor->last, call->machine);
    breakpoint->space = place.space;
    breakpoint->first = place.first;
    breakpoint->last = place.last;
    return true;
}

static bool take_access(struct call *call, struct breakpoint *breakpoint)
{
    static const char *const words[] = {[BREAK_READ] = "read", [BREAK_WRITE] = "write", [BREAK_ACCESS] = "access"};
    for (enum breakpoint_kind kind = BREAK_READ; kind <= BREAK_ACCESS; kind++) {
        if (args_take(call, words[kind])) {
            breakpoint->kind = kind;
            return true;
        }
    }
    return false;
}

static bool add(struct call *call, struct breakpoint *wanted)
{
    const struct breakpoint *breakpoint = breakpoint_add(call->debugger, *wanted, call->error);
    *wanted = (struct breakpoint){0};
    if (!breakpoint)
        return false;
    AUTO_BUFFER line = {0};
    describe(&line, call->monitor, breakpoint);
    monitor_notice(call->monitor, "%s", buffer_text(&line));
    notes_add_breakpoint(call->monitor, breakpoint);
    return true;
}

/* A line in a macro or a loop has a breakpoint at each of its copies. */
static bool break_on_source_line(struct call *call)
{
    AUTO_ARRAY uint16_t *copies = NULL;
    const char *arguments = call->rest;
    for (unsigned copy = 0; copy == 0 || copy < arrlenu(copies); copy++) {
        AUTO_BREAKPOINT breakpoint = {.kind = BREAK_EXECUTE, .anchor.copy = copy};
        struct source_place place;
        call->rest = arguments;
        if (!read_place(call, &breakpoint, false) || !args_condition(call, &breakpoint))
            return false;
        if (!copy && symbols_source_find(call->symbols, breakpoint.anchor.file, breakpoint.anchor.line, &place, NULL))
            copies = symbols_source_addresses(call->symbols, &place);
        if (!copy && arrlenu(copies) > 1 &&
            (arrlenu(copies) > BREAKPOINT_LIMIT || breakpoint_at(call->debugger, BREAKPOINT_LIMIT - arrlenu(copies))))
            return error_set(call->error, PW_ERROR_LIMIT,
                             "the line has %zu copies, and there can be no more than %d breakpoints", arrlenu(copies),
                             BREAKPOINT_LIMIT);
        breakpoint.first = breakpoint.last = copy ? copies[copy] : breakpoint.first;
        if (!add(call, &breakpoint))
            return false;
    }
    return true;
}

static bool break_on_line(struct call *call)
{
    int64_t line;
    if (!args_number(call, "the line", 0, TRAPPED_LINE_LIMIT - 1, &line))
        return false;
    AUTO_BREAKPOINT breakpoint = {BREAK_LINE, (uint16_t)line, .last = (uint16_t)line};
    return args_condition(call, &breakpoint) && add(call, &breakpoint);
}

static bool run_break(struct call *call)
{
    if (args_at_source_line(call))
        return break_on_source_line(call);
    if (args_at_keyword(call, "line") && args_take(call, "line"))
        return break_on_line(call);
    AUTO_BREAKPOINT breakpoint = {.kind = BREAK_EXECUTE};
    return read_place(call, &breakpoint, false) && args_condition(call, &breakpoint) && add(call, &breakpoint);
}

static bool run_watch(struct call *call)
{
    AUTO_BREAKPOINT breakpoint = {.kind = BREAK_WRITE};
    if (!read_place(call, &breakpoint, true))
        return false;
    take_access(call, &breakpoint);
    return args_condition(call, &breakpoint) && add(call, &breakpoint);
}

static bool run_catch(struct call *call)
{
    unsigned index;
    if (!args_choice(call, (const char *[]){"irq", "nmi", "brk", "line", NULL}, &index))
        return false;
    if (BREAK_IRQ + index == BREAK_LINE)
        return break_on_line(call);
    AUTO_BREAKPOINT breakpoint = {.kind = BREAK_IRQ + index};
    return args_condition(call, &breakpoint) && add(call, &breakpoint);
}

/* A word such as `read` is the file's name if expressions follow it at once. */
static void choose_log_kind(struct call *call, struct breakpoint *breakpoint)
{
    struct call ahead = *call;
    ahead.error = NULL;
    AUTO_FREE char *word = args_word(&ahead);
    AUTO_EXPRESSIONS columns = word ? args_expressions(&ahead, true) : NULL;
    bool is_file = columns && (!args_remain(&ahead) || args_take(&ahead, "if"));
    if (!is_file && take_access(call, breakpoint))
        return;
    if (breakpoint->last > breakpoint->first ||
        machine_memory_kind(call->machine, SPACE_CPU, breakpoint->first) == MEMORY_IO)
        breakpoint->kind = BREAK_WRITE;
}

static bool run_log(struct call *call)
{
    AUTO_BREAKPOINT breakpoint = {.kind = BREAK_EXECUTE, .action = write_log_row, .acts_once = true};
    if (!read_place(call, &breakpoint, true))
        return false;
    choose_log_kind(call, &breakpoint);
    AUTO_FREE char *path = args_word(call);
    AUTO_EXPRESSIONS columns = path ? args_expressions(call, true) : NULL;
    if (!columns || !args_condition(call, &breakpoint) ||
        !breakpoint_can_be_added(call->debugger, &breakpoint, call->error))
        return false;
    struct journal *journal = journal_open(call->monitor, path, call->error);
    if (!journal)
        return false;
    breakpoint.context = memory_copy(&(struct log){journal, memory_take(&columns), 0}, sizeof(struct log));
    breakpoint.free_context = free_log;
    write_log_heading(breakpoint.context);
    return add(call, &breakpoint);
}

static bool run_breaks(struct call *call)
{
    if (!args_end(call))
        return false;
    if (!breakpoint_at(call->debugger, 0))
        monitor_notice(call->monitor, "There are no breakpoints");
    const struct breakpoint *breakpoint;
    for (size_t i = 0; (breakpoint = breakpoint_at(call->debugger, i)); i++) {
        AUTO_BUFFER line = {0};
        describe(&line, call->monitor, breakpoint);
        monitor_print(call->monitor, "%s  (%s%" PRId64 " hit%s)", buffer_text(&line),
                      breakpoint->disabled ? "disabled, " : "", MAX(breakpoint->hits, 0),
                      breakpoint->hits == 1 ? "" : "s");
        AUTO_FREE char *lines = text_copy(breakpoint->commands ? breakpoint->commands : "");
        for (char *rest = lines; rest && *rest;)
            monitor_print(call->monitor, "     %s", text_cut(&rest, "\n"));
    }
    return true;
}

/* Does it to each breakpoint that is named, or else to all. */
static bool for_chosen(struct call *call, void (*change)(struct debugger *debugger, struct breakpoint *breakpoint))
{
    AUTO_ARRAY struct breakpoint **chosen = NULL;
    struct breakpoint *breakpoint;
    while (!args_remain(call) && (breakpoint = breakpoint_at(call->debugger, arrlenu(chosen))))
        arrput(chosen, breakpoint);
    while (args_remain(call)) {
        int64_t number;
        if (!args_number(call, "a breakpoint's number", 1, UINT_MAX, &number))
            return false;
        if (!(breakpoint = breakpoint_find(call->debugger, (unsigned)number)))
            return error_set(call->error, PW_ERROR_USAGE, "there is no breakpoint %" PRId64, number);
        bool is_new = true;
        for (size_t i = 0; i < arrlenu(chosen); i++)
            is_new = is_new && chosen[i] != breakpoint;
        if (is_new)
            arrput(chosen, breakpoint);
    }
    for (size_t i = 0; i < arrlenu(chosen); i++)
        change(call->debugger, chosen[i]);
    notes_follow_breakpoints(call->monitor);
    return true;
}

static void enable(struct debugger *debugger, struct breakpoint *breakpoint)
{
    breakpoint_enable(debugger, breakpoint, true);
}

static void disable(struct debugger *debugger, struct breakpoint *breakpoint)
{
    breakpoint_enable(debugger, breakpoint, false);
}

static bool run_delete(struct call *call)
{
    return for_chosen(call, breakpoint_delete);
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
    {"catch", NULL, "irq|nmi|brk|line N [if EXPR]", "stop at the start of an interrupt's handler, or on a scanline",
     "Lines are counted from the start of vertical sync, as beam.line is. `break line N` is the same.\n"
     "  catch irq if ?&FE6D & &40\n"
     "  catch line 120\n",
     .run = run_catch},
    {"commands", NULL, "[N]", "give a breakpoint, or the newest, lines to run at each hit",
     "They go up to `end`, and may use hits and access.value. `continue` among them lets whatever was\n"
     "running go on; no other command that takes time can be given there. With no lines, it has none again.\n"
     "  watch lives\n"
     "  commands\n"
     "  poke lives 3\n"
     "  continue\n"
     "  end\n",
     .run = args_usage},
    {"log", NULL, "ADDR[..LAST]|FILE:LINE [bank N] [read|write|access] FILE EXPR[, EXPR...] [if EXPR]",
     "add a CSV row at each arrival",
     "The first row is the expressions. `delete` ends it. With read, write or access, a row is added at each\n"
     "access instead; a range or an I/O address has its writes logged. Time that is replayed is not logged again.\n"
     "  log &FE21 palette.csv cycles, access.value\n"
     "  log ApplyTyreForces forces.csv cycles, x, ?(wingForce+x)\n",
     .run = run_log},
    {"breaks", "bl", "", "list breakpoints, watchpoints and logs", "  breaks\n", .run = run_breaks},
    {"delete", "d", "[N...]", "remove those breakpoints, or all", "  delete 2\n", .run = run_delete},
    {"disable", NULL, "[N...]", "switch off those breakpoints, or all", "  disable 1 3\n", .run = run_disable},
    {"enable", NULL, "[N...]", "switch them on again", "  enable\n", .run = run_enable},
};

const struct command_table breakpoint_commands = {"Breakpoints", commands, COUNT_OF(commands)};

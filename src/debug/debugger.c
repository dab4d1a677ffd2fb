#include "base/text.h"
#include "debug/debugger_parts.h"
#include "debug/profiler.h"
#include "symbols/symbols.h"

static uint8_t peek(const void *machine, uint16_t address)
{
    return machine_peek(machine, address);
}

struct debugger *debugger_new(struct machine *machine, struct history *history)
{
    struct debugger debugger = {
        .machine = machine, .history = history, .symbols = symbols_new(), .variables = variables_new()};
    symbols_set_memory(debugger.symbols, peek, machine);
    symbols_set_paging(debugger.symbols, machine);
    return memory_copy(&debugger, sizeof debugger);
}

void debugger_free(struct debugger *debugger)
{
    if (!debugger)
        return;
    while (arrlenu(debugger->breakpoints))
        breakpoint_delete(debugger, &arrlast(debugger->breakpoints)->is);
    profiler_free(debugger->profiler);
    coverage_free(&debugger->coverage);
    arrfree(debugger->due_hits);
    while (arrlenu(debugger->observers))
        debugger_remove_observer(debugger, debugger->observers[0].context);
    arrfree(debugger->breakpoints);
    for (size_t i = 0; i < COUNT_OF(debugger->shortlists); i++)
        arrfree(debugger->shortlists[i].breakpoints);
    arrfree(debugger->observers);
    arrfree(debugger->walks);
    variables_free(debugger->variables);
    symbols_free(debugger->symbols);
    free(debugger);
}

// clang-format off
struct machine *debugger_machine(const struct debugger *debugger) { return debugger->machine; }
struct history *debugger_history(const struct debugger *debugger) { return debugger->history; }
struct symbols *debugger_symbols(const struct debugger *debugger) { return debugger->symbols; }
uint64_t debugger_cycles_run(const struct debugger *debugger) { return debugger->cycles_run; }
// clang-format on

void debugger_set_notices(struct debugger *debugger, notice_function *take, void *context)
{
    debugger->take_notice = take;
    debugger->notice_context = context;
}

void debugger_notice(const struct debugger *debugger, const char *format, ...)
{
    AUTO_BUFFER text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    if (debugger->take_notice)
        debugger->take_notice(debugger->notice_context, buffer_text(&text));
}

/* Names */

/* A bit for each built-in value whose name is a symbol's. */
static unsigned builtins_taken(const struct symbols *symbols)
{
    unsigned taken = 0;
    for (unsigned i = 0; expression_builtin_name(i); i++)
        if (!expression_builtin_is_function(i) && symbols_cell(symbols, expression_builtin_name(i), true))
            taken |= 1U << i;
    return taken;
}

static bool announce_load(struct debugger *debugger, const char *path, unsigned taken_before)
{
    const char *warning = symbols_warning(debugger->symbols);
    AUTO_FREE char *lines = text_copy(warning ? warning : "");
    for (char *rest = lines; rest && *rest;)
        debugger_notice(debugger, "%s", text_cut(&rest, "\n"));
    unsigned taken = builtins_taken(debugger->symbols) & ~taken_before;
    for (unsigned i = 0; taken >> i; i++) {
        const char *name = expression_builtin_name(i);
        if (taken >> i & 1)
            debugger_notice(debugger, "%s: %s now means the symbol; write %%%s for the built-in", path, name, name);
    }
    debugger_symbols_changed(debugger);
    return true;
}

bool debugger_load_symbols(struct debugger *debugger, struct host_files *files, const char *path,
                           struct pw_error *error)
{
    unsigned taken = builtins_taken(debugger->symbols);
    return symbols_load_file(debugger->symbols, files, path, error) && announce_load(debugger, path, taken);
}

bool debugger_load_symbol_text(struct debugger *debugger, const char *name, const char *text, struct pw_error *error)
{
    unsigned taken = builtins_taken(debugger->symbols);
    return symbols_load_text(debugger->symbols, name, text, error) && announce_load(debugger, name, taken);
}

bool debugger_load_source(struct debugger *debugger, struct host_files *files, const char *name, const char *text,
                          struct pw_error *error)
{
    unsigned taken = builtins_taken(debugger->symbols);
    if (text)
        symbols_name_source_text(debugger->symbols, name, text);
    return (text || symbols_name_source_file(debugger->symbols, files, name, error)) &&
           announce_load(debugger, name, taken);
}

bool debugger_reload_symbols(struct debugger *debugger, struct host_files *files, struct pw_error *error)
{
    unsigned taken = builtins_taken(debugger->symbols);
    bool is_whole = symbols_reload(debugger->symbols, files, error);
    return announce_load(debugger, "reload", taken) && is_whole;
}

void debugger_set_notes(struct debugger *debugger, const char *name, const char *text)
{
    unsigned taken = builtins_taken(debugger->symbols);
    symbols_set_notes(debugger->symbols, text);
    announce_load(debugger, name, taken);
}

void debugger_set_variable(struct debugger *debugger, const char *name, int64_t value)
{
    *variables_cell(debugger->variables, name) = value;
    symbols_shadow(debugger->symbols, name);
    debugger->changes++;
}

struct scope debugger_scope(const struct debugger *debugger, bool for_breakpoint)
{
    bool has_arrival = for_breakpoint || debugger->is_obeying_hit;
    return (struct scope){debugger->symbols, debugger->variables, .arrival = has_arrival ? &debugger->arrival : NULL};
}

bool debugger_evaluate(const struct debugger *debugger, const char *text, int64_t *value, struct pw_error *error)
{
    struct scope scope = debugger_scope(debugger, false);
    AUTO_EXPRESSION expression = expression_compile(text, &scope, error);
    return expression && expression_evaluate(expression, debugger->machine, value, error);
}

/* Watching */

void debugger_add_observer(struct debugger *debugger, step_function *observer, void *context)
{
    debugger_catch_up(debugger);
    arrput(debugger->observers, ((struct observer){observer, context, {.since = debugger->known_cycle}}));
}

void debugger_remove_observer(struct debugger *debugger, void *context)
{
    for (size_t i = arrlenu(debugger->observers); i--;) {
        if (debugger->observers[i].context == context) {
            witness_free(&debugger->observers[i].witness);
            arrdel(debugger->observers, i);
        }
    }
}

static void update_witness(struct witness *witness, uint64_t seen_to, uint64_t rewritten, uint64_t now)
{
    witness_note(witness, seen_to);
    witness_forget_after(witness, rewritten);
    witness->since = now;
}

void debugger_catch_up(struct debugger *debugger)
{
    uint64_t rewritten = history_take_rewritten(debugger->history), now = machine_cycles(debugger->machine);
    uint64_t known = debugger->known_cycle;
    if (now == known && rewritten == NEVER)
        return;
    if (rewritten != NEVER) {
        debugger->rewrites++;
        debugger->rewritten_from = rewritten;
    }
    if (debugger->coverage.is_on)
        update_witness(&debugger->coverage.witness, known, rewritten, now);
    for (size_t i = 0; i < arrlenu(debugger->observers); i++)
        update_witness(&debugger->observers[i].witness, known, rewritten, now);
    for (size_t i = 0; i < arrlenu(debugger->breakpoints); i++) {
        struct kept_breakpoint *kept = debugger->breakpoints[i];
        if (kept->is.acts_once)
            update_witness(&kept->witness, kept->is.disabled ? 0 : known, rewritten, now);
    }
    while (arrlenu(debugger->walks) && arrlast(debugger->walks).end > earlier(now, rewritten))
        (void)arrpop(debugger->walks);
    debugger->changes += now != known || rewritten < now;
    debugger->known_cycle = now;
}

#include "base/text.h"
#include "monitor/monitor_parts.h"
#include "symbols/symbols.h"

#include <string.h>

struct part {
    void *data;
    GDestroyNotify destroy;
};

static void free_part(void *pointer)
{
    struct part *part = pointer;
    if (part->data && part->destroy)
        part->destroy(part->data);
    g_free(part);
}

static void pass_on_notice(void *monitor, const char *text)
{
    monitor_notice(monitor, "%s", text);
}

struct monitor *monitor_new(struct emulator *emulator)
{
    struct monitor *monitor = g_new(struct monitor, 1);
    *monitor = (struct monitor){
        .emulator = emulator,
        .machine = emulator->machine,
        .history = emulator->history,
        .engine = emulator->engine,
        .symbols = emulator->symbols,
        .variables = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .parts = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_part),
        .displays = g_ptr_array_new_with_free_func((GDestroyNotify)expression_free),
        .journals = g_ptr_array_new(),
        .block = g_ptr_array_new_with_free_func(g_free),
        .quit_status = -1,
    };
    engine_set_notice_hook(monitor->engine, pass_on_notice, monitor);
    return monitor;
}

void monitor_free(struct monitor *monitor)
{
    if (!monitor)
        return;
    g_hash_table_unref(monitor->parts);
    for (struct breakpoint *breakpoint; (breakpoint = engine_breakpoint(monitor->engine, 0));)
        engine_delete(monitor->engine, breakpoint);
    g_hash_table_unref(monitor->variables);
    g_ptr_array_unref(monitor->displays);
    g_ptr_array_unref(monitor->journals);
    g_ptr_array_unref(monitor->block);
    g_free(monitor->sequel);
    g_free(monitor);
}

void monitor_set_output(struct monitor *monitor, pw_output_function *output, void *context)
{
    monitor->output = output;
    monitor->output_context = context;
}

void monitor_set_interactive(struct monitor *monitor, bool interactive, bool colour)
{
    monitor->interactive = interactive;
    monitor->colour = colour;
}

void monitor_set_field_hook(struct monitor *monitor, pw_field_function *hook, void *context)
{
    engine_set_field_hook(monitor->engine, hook, context);
}

void monitor_set_search_hook(struct monitor *monitor, pw_field_function *hook, void *context)
{
    engine_set_search_hook(monitor->engine, hook, context);
}

int monitor_quit_status(const struct monitor *monitor)
{
    return monitor->quit_status;
}

struct engine *monitor_engine(struct monitor *monitor)
{
    return monitor->engine;
}

struct symbols *monitor_symbols(struct monitor *monitor)
{
    return monitor->symbols;
}

void *monitor_part(const struct monitor *monitor, const char *name)
{
    const struct part *part = g_hash_table_lookup(monitor->parts, name);
    return part ? part->data : NULL;
}

void monitor_set_part(struct monitor *monitor, const char *name, void *part, GDestroyNotify destroy)
{
    g_hash_table_insert(monitor->parts, (void *)name, g_memdup2(&(struct part){part, destroy}, sizeof(struct part)));
}

struct scope monitor_scope(const struct monitor *monitor, bool with_hits)
{
    return (struct scope){monitor->symbols, monitor->variables, with_hits ? engine_hits(monitor->engine) : NULL};
}

struct expression *monitor_compile(struct monitor *monitor, const char *text, bool is_condition, struct pw_error *error)
{
    struct scope scope = monitor_scope(monitor, is_condition);
    return expression_compile(text, &scope, error);
}

bool monitor_evaluate(struct monitor *monitor, const char *expression, int64_t *value, struct pw_error *error)
{
    g_autoptr(expression_owner) compiled = monitor_compile(monitor, expression, false, error);
    return compiled && expression_evaluate(compiled, monitor->machine, value, error);
}

enum pw_stop monitor_run(struct monitor *monitor, uint64_t cycles)
{
    struct halt halt = engine_run(monitor->engine, cycles);
    struct pw_error error;
    if (!journals_flush(monitor, &error))
        monitor_notice(monitor, "%s", error.message);
    if (halt.reason == HALT_LIMIT)
        return PW_STOP_TIME;
    if (halt.reason == HALT_INTERRUPTED)
        return PW_STOP_INTERRUPTED;
    report_halt(monitor, &halt, true);
    return halt.reason == HALT_JAM ? PW_STOP_JAM : PW_STOP_BREAKPOINT;
}

unsigned monitor_add_breakpoint(struct monitor *monitor, uint16_t address)
{
    if (engine_breakpoint(monitor->engine, BREAKPOINT_LIMIT - 1))
        return 0;
    return engine_add(monitor->engine, (struct breakpoint){.first = address, .bank = ANY_BANK})->number;
}

bool monitor_delete_breakpoint(struct monitor *monitor, unsigned number)
{
    struct breakpoint *breakpoint = engine_find(monitor->engine, number);
    if (!breakpoint)
        return false;
    engine_delete(monitor->engine, breakpoint);
    return true;
}

struct breakpoint *monitor_add_probe(struct monitor *monitor, uint16_t address, arrival_function *callback,
                                     void *context)
{
    struct breakpoint probe = {
        .first = address, .bank = ANY_BANK, .action = callback, .context = context, .hidden = true};
    return engine_add(monitor->engine, probe);
}

void monitor_emit(struct monitor *monitor, enum pw_channel channel, enum tone tone, const char *text)
{
    static const char *const escapes[] = {[TONE_HEADING] = "\033[1;33m", [TONE_FAINT] = "\033[36m"};
    if (!monitor->output)
        return;
    g_autofree char *safe = text_printable(text);
    if (g_str_has_suffix(safe, "\n"))
        safe[strlen(safe) - 1] = '\0';
    g_autofree char *lines = monitor->colour && tone != TONE_PLAIN ? g_strconcat(escapes[tone], safe, "\033[0m\n", NULL)
                                                                   : g_strconcat(safe, "\n", NULL);
    monitor->output(monitor->output_context, channel, lines);
}

G_GNUC_PRINTF(3, 0)
static void emit_formatted(struct monitor *monitor, enum pw_channel channel, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    monitor_emit(monitor, channel, TONE_PLAIN, text);
}

void monitor_print(struct monitor *monitor, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    emit_formatted(monitor, PW_RESULT, format, arguments);
    va_end(arguments);
}

void monitor_notice(struct monitor *monitor, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    emit_formatted(monitor, PW_NOTICE, format, arguments);
    va_end(arguments);
}

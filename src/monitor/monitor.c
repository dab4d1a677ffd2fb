#include "monitor/monitor_parts.h"

#include <string.h>

struct part {
    const char *name;
    void *data;
    void (*release)(void *data);
};

struct monitor *monitor_new(struct emulator *emulator)
{
    struct monitor monitor = {
        .emulator = emulator,
        .machine = emulator->machine,
        .debugger = emulator->debugger,
        .symbols = debugger_symbols(emulator->debugger),
        .quit_status = -1,
    };
    struct monitor *made = memory_copy(&monitor, sizeof monitor);
    debugger_set_hit_function(emulator->debugger, monitor_obey_hit, made);
    return made;
}

void monitor_free(struct monitor *monitor)
{
    if (!monitor)
        return;
    monitor->interactive = false;
    monitor_interrupt(monitor);
    while (arrlenu(monitor->parts))
        monitor_set_part(monitor, monitor->parts[0].name, NULL, NULL);
    for (struct breakpoint *breakpoint; (breakpoint = breakpoint_at(monitor->debugger, 0));)
        breakpoint_delete(monitor->debugger, breakpoint);
    expressions_free(&monitor->displays);
    arrfree(monitor->parts);
    arrfree(monitor->journals);
    arrfree(monitor->levels);
    buffer_free(&monitor->typed);
    free(monitor->sequel);
    free(monitor);
}

void monitor_set_interactive(struct monitor *monitor, bool interactive, bool colour)
{
    monitor->interactive = interactive;
    monitor->colour = colour;
}

int monitor_quit_status(const struct monitor *monitor)
{
    return monitor->quit_status;
}

void *monitor_part(const struct monitor *monitor, const char *name)
{
    for (size_t i = 0; i < arrlenu(monitor->parts); i++)
        if (strcmp(monitor->parts[i].name, name) == 0)
            return monitor->parts[i].data;
    return NULL;
}

void monitor_set_part(struct monitor *monitor, const char *name, void *part, void (*release)(void *part))
{
    for (size_t i = arrlenu(monitor->parts); i--;) {
        if (strcmp(monitor->parts[i].name, name) == 0) {
            monitor->parts[i].release(monitor->parts[i].data);
            arrdel(monitor->parts, i);
        }
    }
    if (part)
        arrput(monitor->parts, ((struct part){name, part, release}));
}

void monitor_emit(struct monitor *monitor, enum pw_channel channel, enum tone tone, const char *text)
{
    static const char *const escapes[] = {[TONE_HEADING] = "\033[1;33m", [TONE_FAINT] = "\033[36m"};
    const struct emulator *emulator = monitor->emulator;
    if (!emulator->output)
        return;
    AUTO_FREE char *safe = text_printable(text);
    if (text_ends_with(safe, "\n"))
        safe[strlen(safe) - 1] = '\0';
    bool is_coloured = monitor->colour && tone != TONE_PLAIN;
    AUTO_FREE char *lines = is_coloured ? text_format("%s%s\033[0m\n", escapes[tone], safe) : text_format("%s\n", safe);
    emulator->output(emulator->output_context, channel, lines);
}

__attribute__((format(printf, 3, 0))) static void emit_formatted(struct monitor *monitor, enum pw_channel channel,
                                                                 const char *format, va_list arguments)
{
    AUTO_BUFFER text = {0};
    buffer_vprintf(&text, format, arguments);
    monitor_emit(monitor, channel, TONE_PLAIN, buffer_text(&text));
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

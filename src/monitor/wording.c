/* Phrases that several commands' lists and files share. */
#include "debug/disassembly.h"
#include "monitor/monitor_parts.h"

#include <string.h>

void append_code_place(struct buffer *out, const struct monitor *monitor, enum memory_space space, uint16_t address)
{
    if (space == SPACE_SHADOW || space >= SPACE_BANK)
        buffer_printf(out, "%s:", space_short_name(space));
    append_address(out, monitor, space, address, true);
}

void append_instruction_text(struct buffer *out, const struct monitor *monitor, enum memory_space space,
                             uint16_t address)
{
    uint8_t bytes[3];
    struct instruction instruction = disassembly_decode(monitor->machine, space, address, bytes);
    char text[INSTRUCTION_TEXT_SIZE];
    disassembly_format(monitor->symbols, space, &instruction, text);
    buffer_append_text(out, text);
}

void append_access(struct buffer *out, const struct monitor *monitor, const struct pw_hit *hit)
{
    append_code_place(out, monitor, (enum memory_space)hit->space, hit->pc);
    buffer_printf(out, hit->is_write ? " wrote &%02X to " : " read &%02X from ", hit->value);
    append_address(out, monitor, (enum memory_space)hit->space, hit->address, false);
    if (hit->is_write && machine_memory_kind(monitor->machine, SPACE_CPU, hit->address) == MEMORY_RAM)
        buffer_printf(out, " (was &%02X)", hit->old_value);
}

void append_csv_field(struct buffer *out, const char *text)
{
    const char *quote = strpbrk(text, ",\"\r\n") ? "\"" : "";
    buffer_append_text(out, quote);
    for (; *text; text++)
        buffer_printf(out, *text == '"' ? "\"%c" : "%c", *text);
    buffer_append_text(out, quote);
}

bool has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && ascii_equal(dot, extension);
}

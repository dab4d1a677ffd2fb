/* What is shown when the machine stops. */
#include "debug/disassembly.h"
#include "monitor/monitor_parts.h"

#include <inttypes.h>
#include <string.h>

static uint8_t peek(const void *machine, uint16_t address)
{
    return machine_peek(machine, address);
}

unsigned append_instruction(struct buffer *out, const struct monitor *monitor, enum memory_space space,
                            uint16_t address, const uint8_t bytes[3])
{
    struct instruction instruction = instruction_decode(machine_cpu(monitor->machine)->type, address, bytes);
    char text[INSTRUCTION_TEXT_SIZE];
    disassembly_format(monitor->symbols, space, &instruction, text);
    static const char digits[] = "0123456789ABCDEF";
    char hex[] = "          ";
    for (unsigned i = 0; i < MIN(instruction.length, 3); i++) {
        hex[3 * i] = digits[bytes[i] >> 4];
        hex[3 * i + 1] = digits[bytes[i] & 15];
    }
    buffer_append_text(out, hex);
    buffer_append_text(out, text);
    return instruction.length;
}

void append_location(struct buffer *out, enum memory_space space, unsigned address)
{
    buffer_printf(out, "%s%s&%04X", space_short_name(space), space == SPACE_CPU ? "" : ":", address);
}

unsigned append_disassembly(struct buffer *out, const struct monitor *monitor, enum memory_space space,
                            uint16_t address)
{
    uint8_t bytes[3];
    disassembly_decode(monitor->machine, space, address, bytes);
    buffer_printf(out, "&%04X  ", address);
    return append_instruction(out, monitor, space, address, bytes);
}

void append_address(struct buffer *out, const struct monitor *monitor, enum memory_space space, uint16_t address,
                    bool is_code)
{
    AUTO_FREE char *name = symbols_label(monitor->symbols, space, address, is_code ? REACH_ROUTINE : REACH_OPERAND);
    buffer_printf(out, "&%04X%s%s", address, name ? " " : "", name ? name : "");
}

void append_cpu(struct buffer *out, const struct cpu *cpu)
{
    buffer_printf(out, REGISTERS_FORMAT " ", cpu->a, cpu->x, cpu->y, cpu->s, cpu->p);
    for (unsigned bit = 8; bit--;)
        buffer_append_byte(out, (cpu->p >> bit & 1 ? "CZID--VN" : "czid--vn")[bit]);
}

static void append_hit(struct buffer *out, const struct monitor *monitor, const struct halt *halt)
{
    AUTO_FREE char *from = symbols_describe(monitor->symbols, SPACE_CPU, halt->from_pc);
    struct trapped_access access = halt->access;
    if (halt->kind == BREAK_EXECUTE) {
        buffer_printf(out, "Breakpoint %u", halt->number);
    } else if (halt->kind == BREAK_LINE) {
        buffer_printf(out, "Catchpoint %u: the beam is on line %u", halt->number, access.address);
    } else if (halt->kind >= BREAK_IRQ) {
        const char *name = halt->kind == BREAK_IRQ ? "IRQ" : halt->kind == BREAK_NMI ? "NMI" : "BRK";
        buffer_printf(out, "Catchpoint %u: %s at %s", halt->number, name, from);
    } else {
        buffer_printf(out, "Watchpoint %u: %s %s &%02X %s ", halt->number, from, access.is_write ? "wrote" : "read",
                      access.value, access.is_write ? "to" : "from");
        append_address(out, monitor, SPACE_CPU, access.address, false);
        /* What is read from a device is seldom what was last written there. */
        enum memory_kind kind = machine_memory_kind(monitor->machine, SPACE_CPU, access.address);
        if (access.is_write && kind == MEMORY_RAM)
            buffer_printf(out, " (was &%02X)", access.old_value);
        else if (access.is_write && kind != MEMORY_IO)
            buffer_append_text(out, " (which is not RAM)");
    }
    if (halt->condition_failed)
        buffer_append_text(out, ", whose condition divided by zero");
}

char *monitor_describe_halt(struct monitor *monitor, const struct halt *halt)
{
    static const char *const reasons[] = {
        [HALT_INTERRUPTED] = "Interrupted",
        [HALT_START] = "This is the start of history: nothing earlier is kept",
    };
    if (halt->reason == HALT_JAM)
        return text_format("The CPU has jammed at &%04X; only Break restarts it", machine_cpu(monitor->machine)->pc);
    if (halt->reason != HALT_BREAKPOINT)
        return reasons[halt->reason] ? text_copy(reasons[halt->reason]) : NULL;
    struct buffer text = {0};
    append_hit(&text, monitor, halt);
    return buffer_take(&text);
}

/* A comment that goes on over the next lines is shown whole, and kept in its column. */
static void append_source(struct buffer *out, struct symbols *symbols, const struct source_place *place)
{
    const char *text = symbols_source_line(symbols, place->file, place->line);
    buffer_printf(out, "  %s:%u", place->file, place->line);
    if (!text)
        return;
    unsigned more = symbols_comment_lines(symbols, place);
    if (!more)
        buffer_printf(out, "  %s", text + strspn(text, " \t"));
    for (unsigned i = 0; more && i <= more; i++)
        buffer_printf(out, "\n %s", symbols_source_line(symbols, place->file, place->line + i));
}

static void show_place(struct monitor *monitor, uint16_t pc)
{
    AUTO_FREE char *name = symbols_describe(monitor->symbols, SPACE_CPU, pc);
    AUTO_BUFFER line = {0};
    buffer_append_text(&line, name);
    if (pc >= 0x8000 && pc < 0xc000)
        buffer_printf(&line, " in bank %u", machine_sideways_slot(monitor->machine));
    struct source_place place;
    bool has_source = symbols_source_at(monitor->symbols, pc, &place) && place.content != PW_CONTENT_DATA;
    if (has_source && place.differs)
        buffer_printf(&line, "  (memory does not hold %s:%u)", place.file, place.line);
    else if (has_source)
        append_source(&line, monitor->symbols, &place);
    const char *comment = symbols_noted_comment(monitor->symbols, SPACE_CPU, pc);
    if (comment)
        buffer_printf(&line, "%s  ; %s", has_source ? "\n" : "", comment);
    if (*name != '&' || line.size > strlen(name)) /* The next line has the bare address. */
        monitor_emit(monitor, PW_NOTICE, TONE_FAINT, buffer_text(&line));
}

static void append_operand(struct buffer *out, const struct monitor *monitor, uint16_t address, bool with_name)
{
    uint8_t value = machine_peek(monitor->machine, address);
    buffer_append_text(out, "  ; ");
    if (with_name)
        append_address(out, monitor, SPACE_CPU, address, false);
    else
        append_location(out, SPACE_CPU, address);
    buffer_printf(out, " = &%02X (%u)", value, value);
}

/* What the instruction at pc is about to do. */
static void append_forecast(struct buffer *out, const struct monitor *monitor, const struct cpu *cpu)
{
    uint8_t bytes[3];
    struct instruction instruction = disassembly_decode(monitor->machine, SPACE_CPU, cpu->pc, bytes);
    uint16_t address;
    if (!cpu_next_is_instruction(cpu)) {
        buffer_append_text(out, cpu->reset_due ? "  ; a reset comes first"
                                : cpu->jammed  ? "  ; jammed"
                                               : "  ; an interrupt comes first");
    } else if (instruction.row->mode == MODE_RELATIVE) {
        buffer_append_text(out, branch_is_taken(bytes[0], cpu->p) ? "  ; taken" : "  ; not taken");
    } else if (instruction_effective_address(&instruction, cpu, peek, monitor->machine, &address)) {
        if (!instruction_is_jump(&instruction)) {
            append_operand(out, monitor, address, address != instruction.operand);
        } else if (instruction.row->mode != MODE_ABSOLUTE) {
            buffer_append_text(out, "  ; to ");
            append_address(out, monitor, SPACE_CPU, address, true);
        }
    }
}

void report_display(struct monitor *monitor, enum pw_channel channel, size_t index)
{
    struct expression *expression = monitor->displays[index];
    AUTO_BUFFER line = {0};
    buffer_printf(&line, "%zu: %s = ", index + 1, expression_text(expression));
    struct pw_error error;
    if (expression_rebind(expression, monitor->symbols, &error))
        expression_show(expression, monitor->machine, &line);
    else
        buffer_printf(&line, "(%s)", error.message);
    monitor_emit(monitor, channel, TONE_PLAIN, buffer_text(&line));
}

void monitor_show_position(struct monitor *monitor)
{
    const struct cpu *cpu = machine_cpu(monitor->machine);
    show_place(monitor, cpu->pc);

    AUTO_BUFFER lines = {0};
    buffer_append_text(&lines, "  ");
    append_disassembly(&lines, monitor, SPACE_CPU, cpu->pc);
    append_forecast(&lines, monitor, cpu);
    buffer_append_text(&lines, "\n  ");
    append_cpu(&lines, cpu);
    uint64_t now = machine_cycles(monitor->machine);
    buffer_printf(&lines, "  cycle %" PRIu64 " (%+" PRId64 ")", now, (int64_t)(now - monitor->last_stop));
    monitor->last_stop = now;
    monitor->has_shown_stop = true;
    monitor_emit(monitor, PW_NOTICE, TONE_PLAIN, buffer_text(&lines));

    for (size_t i = 0; i < arrlenu(monitor->displays); i++)
        report_display(monitor, PW_NOTICE, i);
}

void monitor_forget_last_stop(struct monitor *monitor)
{
    monitor->last_stop = machine_cycles(monitor->machine);
    monitor->has_shown_stop = false;
}

void monitor_remind(struct monitor *monitor)
{
    if (!monitor->has_shown_stop || monitor->last_stop != machine_cycles(monitor->machine))
        monitor_show_position(monitor);
}

void report_halt(struct monitor *monitor, const struct halt *halt, bool always)
{
    if (halt->reason == HALT_INTERRUPTED && !monitor->interactive)
        return;
    AUTO_FREE char *reason = monitor_describe_halt(monitor, halt);
    if (reason)
        monitor_emit(monitor, PW_NOTICE, TONE_HEADING, reason);
    if (reason || always)
        monitor_show_position(monitor);
}

void monitor_report(struct monitor *monitor, const struct halt *halt)
{
    struct pw_error error;
    if (!journals_flush(monitor, &error))
        monitor_notice(monitor, "%s", error.message);
    if (halt->reason != HALT_INTERRUPTED)
        report_halt(monitor, halt, false);
}

bool report_arrival(struct call *call, const struct halt *halt)
{
    report_halt(call->monitor, halt, true);
    return true;
}

bool report_outcome(struct call *call, const struct halt *halt, const char *goal, bool always)
{
    bool failed = halt->reason == HALT_LIMIT || halt->reason == HALT_JAM;
    report_halt(call->monitor, halt, always || failed);
    if (halt->reason == HALT_JAM)
        return error_set(call->error, PW_ERROR_FAILED, "the CPU jammed at &%04X while waiting for %s",
                         machine_cpu(call->machine)->pc, goal);
    if (!failed)
        return true;
    AUTO_FREE char *time = duration_text(call_task(call)->limit);
    return error_set(call->error, PW_ERROR_FAILED, "timed out after %s waiting for %s", time, goal);
}

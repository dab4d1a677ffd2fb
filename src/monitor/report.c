/* What is shown when the machine stops. */
#include "cpu/disassembler.h"
#include "monitor/monitor_parts.h"
#include "symbols/symbols.h"

#include <inttypes.h>
#include <string.h>

static uint8_t peek(const void *machine, uint16_t address)
{
    return machine_peek(machine, address);
}

static void peek_instruction(const struct machine *machine, uint16_t address, uint8_t bytes[3])
{
    for (unsigned i = 0; i < 3; i++)
        bytes[i] = machine_peek(machine, (uint16_t)(address + i));
}

static bool is_jump(const struct instruction *instruction)
{
    return instruction->row->mode == MODE_RELATIVE || instruction->row->mnemonic[0] == 'J';
}

unsigned append_instruction(GString *out, const struct monitor *monitor, uint16_t address, const uint8_t bytes[3])
{
    struct instruction instruction = instruction_decode(machine_cpu(monitor->machine)->type, address, bytes);
    enum address_mode mode = instruction.row->mode;
    bool is_code = is_jump(&instruction) && (mode == MODE_RELATIVE || mode == MODE_ABSOLUTE);
    g_autofree char *name = mode > MODE_IMMEDIATE ? symbols_label(monitor->symbols, instruction.operand,
                                                                  is_code ? REACH_ROUTINE : REACH_OPERAND)
                                                  : NULL;
    char text[SYMBOL_NAME_LIMIT + 32];
    instruction_format(&instruction, name, text, sizeof text);
    static const char digits[] = "0123456789ABCDEF";
    char hex[] = "          ";
    for (unsigned i = 0; i < MIN(instruction.length, 3); i++) {
        hex[3 * i] = digits[bytes[i] >> 4];
        hex[3 * i + 1] = digits[bytes[i] & 15];
    }
    g_string_append(g_string_append(out, hex), text);
    return instruction.length;
}

unsigned monitor_disassemble(struct monitor *monitor, uint16_t address, GString *out)
{
    uint8_t bytes[3];
    peek_instruction(monitor->machine, address, bytes);
    g_string_append_printf(out, "&%04X  ", address);
    return append_instruction(out, monitor, address, bytes);
}

void append_address(GString *out, const struct monitor *monitor, uint16_t address, bool is_code)
{
    g_autofree char *name = symbols_label(monitor->symbols, address, is_code ? REACH_ROUTINE : REACH_OPERAND);
    g_string_append_printf(out, "&%04X%s%s", address, name ? " " : "", name ? name : "");
}

void append_cpu(GString *out, const struct cpu *cpu)
{
    g_string_append_printf(out, REGISTERS_FORMAT " ", cpu->a, cpu->x, cpu->y, cpu->s, cpu->p);
    for (unsigned bit = 8; bit--;)
        g_string_append_c(out, (cpu->p >> bit & 1 ? "CZID--VN" : "czid--vn")[bit]);
}

static void append_hit(GString *out, const struct monitor *monitor, const struct halt *halt)
{
    const struct breakpoint *breakpoint = halt->breakpoint;
    g_autofree char *from = symbols_describe(monitor->symbols, halt->from_pc);
    struct trapped_access access = halt->access;
    if (breakpoint->kind == BREAK_EXECUTE) {
        g_string_append_printf(out, "Breakpoint %u", breakpoint->number);
    } else if (breakpoint->kind >= BREAK_IRQ) {
        const char *name = breakpoint->kind == BREAK_IRQ ? "IRQ" : breakpoint->kind == BREAK_NMI ? "NMI" : "BRK";
        g_string_append_printf(out, "Catchpoint %u: %s at %s", breakpoint->number, name, from);
    } else {
        g_string_append_printf(out, "Watchpoint %u: %s %s &%02X %s ", breakpoint->number, from,
                               access.is_write ? "wrote" : "read", access.value, access.is_write ? "to" : "from");
        append_address(out, monitor, access.address, false);
        if (access.is_write)
            g_string_append_printf(out, " (was &%02X)", access.old_value);
    }
    if (halt->condition_failed)
        g_string_append(out, ", whose condition divided by zero");
}

char *monitor_describe_halt(struct monitor *monitor, const struct halt *halt)
{
    static const char *const reasons[] = {
        [HALT_INTERRUPTED] = "Interrupted",
        [HALT_START] = "This is the start of history: nothing earlier is kept",
    };
    if (halt->reason == HALT_JAM)
        return g_strdup_printf("The CPU has jammed at &%04X; only Break restarts it",
                               machine_cpu(monitor->machine)->pc);
    if (halt->reason != HALT_BREAKPOINT)
        return g_strdup(reasons[halt->reason]);
    GString *text = g_string_new(NULL);
    append_hit(text, monitor, halt);
    return g_string_free(text, false);
}

static void show_place(struct monitor *monitor, uint16_t pc)
{
    g_autofree char *name = symbols_describe(monitor->symbols, pc);
    g_autoptr(GString) line = g_string_new(name);
    if (pc >= 0x8000 && pc < 0xc000)
        g_string_append_printf(line, " in bank %u", machine_sideways_slot(monitor->machine));
    struct source_place place;
    if (symbols_source_at(monitor->symbols, pc, &place)) {
        const char *text = symbols_source_line(monitor->symbols, place.file, place.line);
        g_string_append_printf(line, "  %s:%u", place.file, place.line);
        if (text)
            g_string_append_printf(line, "  %s", text + strspn(text, " \t"));
    }
    if (*name != '&' || line->len > strlen(name)) /* The next line has the bare address. */
        monitor_emit(monitor, PW_NOTICE, TONE_FAINT, line->str);
}

static void append_operand(GString *out, const struct monitor *monitor, uint16_t address, bool with_name)
{
    uint8_t value = machine_peek(monitor->machine, address);
    if (with_name)
        append_address(g_string_append(out, "  ; "), monitor, address, false);
    else
        g_string_append_printf(out, "  ; &%04X", address);
    g_string_append_printf(out, " = &%02X (%u)", value, value);
}

/* What the instruction at pc is about to do. */
static void append_forecast(GString *out, const struct monitor *monitor, const struct cpu *cpu)
{
    uint8_t bytes[3];
    peek_instruction(monitor->machine, cpu->pc, bytes);
    struct instruction instruction = instruction_decode(cpu->type, cpu->pc, bytes);
    uint16_t address;
    if (!cpu_next_is_instruction(cpu)) {
        g_string_append(out, cpu->reset_due ? "  ; a reset comes first"
                             : cpu->jammed  ? "  ; jammed"
                                            : "  ; an interrupt comes first");
    } else if (instruction.row->mode == MODE_RELATIVE) {
        g_string_append(out, branch_is_taken(bytes[0], cpu->p) ? "  ; taken" : "  ; not taken");
    } else if (instruction_effective_address(&instruction, cpu, peek, monitor->machine, &address)) {
        if (!is_jump(&instruction))
            append_operand(out, monitor, address, address != instruction.operand);
        else if (instruction.row->mode != MODE_ABSOLUTE)
            append_address(g_string_append(out, "  ; to "), monitor, address, true);
    }
}

void report_display(struct monitor *monitor, enum pw_channel channel, unsigned index)
{
    const struct expression *expression = monitor->displays->pdata[index];
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%u: %s = ", index + 1, expression_text(expression));
    expression_show(expression, monitor->machine, line);
    monitor_emit(monitor, channel, TONE_PLAIN, line->str);
}

void monitor_show_position(struct monitor *monitor)
{
    const struct cpu *cpu = machine_cpu(monitor->machine);
    show_place(monitor, cpu->pc);

    g_autoptr(GString) lines = g_string_new("  ");
    monitor_disassemble(monitor, cpu->pc, lines);
    append_forecast(lines, monitor, cpu);
    g_string_append(lines, "\n  ");
    append_cpu(lines, cpu);
    uint64_t now = machine_cycles(monitor->machine);
    g_string_append_printf(lines, "  cycle %" PRIu64 " (%+" PRId64 ")", now, (int64_t)(now - monitor->last_stop));
    monitor->last_stop = now;
    monitor->has_shown_stop = true;
    monitor_emit(monitor, PW_NOTICE, TONE_PLAIN, lines->str);

    for (unsigned i = 0; i < monitor->displays->len; i++)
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
    if (halt->reason == HALT_INTERRUPTED) {
        monitor->interrupted = true;
        if (!monitor->interactive)
            return;
    }
    g_autofree char *reason = monitor_describe_halt(monitor, halt);
    if (reason)
        monitor_emit(monitor, PW_NOTICE, TONE_HEADING, reason);
    if (reason || always)
        monitor_show_position(monitor);
}

bool report_outcome(struct call *call, const struct halt *halt, uint64_t limit, const char *goal, bool always)
{
    bool failed = halt->reason == HALT_LIMIT || halt->reason == HALT_JAM;
    report_halt(call->monitor, halt, always || failed);
    if (halt->reason == HALT_JAM)
        return error_set(call->error, PW_ERROR_FAILED, "the CPU jammed at &%04X while waiting for %s",
                         machine_cpu(call->machine)->pc, goal);
    if (!failed)
        return true;
    g_autofree char *time = duration_text(limit);
    return error_set(call->error, PW_ERROR_FAILED, "timed out after %s waiting for %s", time, goal);
}

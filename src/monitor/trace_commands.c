/* `trace`: a line for each instruction. traces/log_line.c reads them. */
#include "debug/disassembly.h"
#include "monitor/monitor_parts.h"

#include <inttypes.h>

enum { REGISTERS_COLUMN = 44 };
enum { ADDRESSES = 1, DATA = 2, INTERRUPTS = 4 };

struct trace {
    struct journal *journal;
    unsigned extras;
    struct breakpoint *listener; /* on all of memory, so that each step tells its accesses; or NULL */
    const struct step *step;
};

/* As it was before the step. */
static uint8_t peek_before(const void *context, uint16_t address)
{
    const struct trace *trace = context;
    const struct machine_stop *stop = trace->step->stop;
    for (unsigned i = 0; i < stop->access_count; i++)
        if (stop->accesses[i].is_write && stop->accesses[i].address == address)
            return stop->accesses[i].old_value;
    return machine_peek(trace->journal->monitor->machine, address);
}

static void append_extras(struct trace *trace, const struct step *step)
{
    struct cpu cpu = *machine_cpu(trace->journal->monitor->machine);
    cpu.x = step->x;
    cpu.y = step->y;
    trace->step = step;
    struct instruction instruction = instruction_decode(cpu.type, step->pc, step->bytes);
    uint16_t address;
    if (instruction_is_jump(&instruction) ||
        !instruction_effective_address(&instruction, &cpu, peek_before, trace, &address))
        return;
    if (trace->extras & ADDRESSES)
        buffer_printf(&trace->journal->line, " EA=%04X", address);
    for (unsigned i = trace->extras & DATA ? step->stop->access_count : 0; i--;) {
        if (step->stop->accesses[i].address == address) {
            buffer_printf(&trace->journal->line, " data=%02X", step->stop->accesses[i].value);
            break;
        }
    }
}

static void write_line(void *context, const struct step *step)
{
    struct trace *trace = context;
    struct buffer *line = &trace->journal->line;
    const char *entry = step->entered == ENTRY_IRQ     ? "IRQ"
                        : step->entered == ENTRY_NMI   ? "NMI"
                        : step->entered == ENTRY_RESET ? "RESET"
                                                       : NULL;
    if (!step->is_instruction && !(entry && trace->extras & INTERRUPTS))
        return;
    buffer_printf(line, "%" PRIu64 " %04X  ", step->cycle, step->pc);
    size_t column = line->size + REGISTERS_COLUMN;
    if (step->is_instruction)
        append_instruction(line, trace->journal->monitor, SPACE_CPU, step->pc, step->bytes);
    else
        buffer_printf(line, "%10s%s", "", entry);
    buffer_printf(line, "%*s " REGISTERS_FORMAT, (int)(column - MIN(column, line->size)), "", step->a, step->x, step->y,
                  step->s, step->p);
    if (step->is_instruction && trace->listener)
        append_extras(trace, step);
    journal_end_line(trace->journal);
}

static void ignore(void *context)
{
    (void)context;
}

static void end_trace(void *context)
{
    struct trace *trace = context;
    struct debugger *debugger = trace->journal->monitor->debugger;
    debugger_remove_observer(debugger, trace);
    if (trace->listener)
        breakpoint_delete(debugger, trace->listener);
    journal_close(trace->journal);
    free(trace);
}

static bool run_trace(struct call *call)
{
    static const char *const words[] = {"addresses", "data", "interrupts", "all", NULL};
    static const unsigned meanings[] = {ADDRESSES, DATA, INTERRUPTS, ADDRESSES | DATA | INTERRUPTS};
    bool off = ascii_equal(call->rest, "off");
    AUTO_FREE char *path = args_word(call);
    struct trace trace = {0};
    for (unsigned word; path && args_remain(call); trace.extras |= meanings[word])
        if (!args_choice(call, words, &word))
            return false;
    if (!path)
        return false;
    monitor_set_part(call->monitor, "trace", NULL, NULL);
    if (off || !(trace.journal = journal_open(call->monitor, path, call->error)))
        return off;
    if (trace.extras & (ADDRESSES | DATA))
        trace.listener = breakpoint_add(
            call->debugger, (struct breakpoint){BREAK_ACCESS, 0, UINT16_MAX, .action = ignore, .hidden = true}, NULL);
    struct trace *kept = memory_copy(&trace, sizeof trace);
    monitor_set_part(call->monitor, "trace", kept, end_trace);
    debugger_add_observer(call->debugger, write_line, kept);
    return true;
}

static const struct command commands[] = {
    {"trace", NULL, "FILE [addresses] [data] [interrupts] [all]|off", "write a line for each instruction that runs",
     "Each has the cycle, pc, bytes, disassembly and the registers beforehand. The words add the effective address, "
     "the\n"
     "byte read or written there, and a line for each interrupt. `pitwall tracediff` compares two traces.\n"
     "  trace lap.trace all\n"
     "  run 1f\n"
     "  trace off\n",
     .run = run_trace},
};

const struct command_table trace_commands = {"Tracing", commands, COUNT_OF(commands)};

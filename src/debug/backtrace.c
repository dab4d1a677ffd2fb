#include "debug/backtrace.h"

#include "cpu/opcodes.h"

#include <string.h>

enum { JSR_LENGTH = 3, BRK_LENGTH = 2, PROLOGUE_INSTRUCTIONS = 16, INLINE_DATA_LIMIT = 255 };

static uint16_t peek_word(const struct machine *machine, unsigned address)
{
    return (uint16_t)(machine_peek(machine, (uint16_t)address) | machine_peek(machine, (uint16_t)(address + 1)) << 8);
}

/* Whether a routine begins by pulling more than it has pushed. */
static bool pulls_its_return_address(const struct machine *machine, uint16_t at)
{
    int pushed = 0;
    for (unsigned i = 0; i < PROLOGUE_INSTRUCTIONS && pushed >= 0; i++) {
        const struct opcode *row = opcode_row(machine_cpu(machine)->type, machine_peek(machine, at));
        if (strstr("JMP RTS RTI BRK TXS JAM", row->mnemonic))
            return false;
        pushed += !strncmp(row->mnemonic, "PH", 2) - !strncmp(row->mnemonic, "PL", 2);
        at = (uint16_t)(at + mode_length(row->mode));
    }
    return pushed < 0;
}

static bool is_call_that_pulls(const struct machine *machine, uint16_t site)
{
    return machine_peek(machine, site) == OPCODE_JSR &&
           pulls_its_return_address(machine, peek_word(machine, site + 1U));
}

/* The CPU's note of a call outlasts its return address, until another call is made at that depth. */
static bool find_pushed_again(const struct machine *machine, uint8_t slot, uint16_t returns_to, struct cpu_frame *call)
{
    const struct cpu *cpu = machine_cpu(machine);
    if (cpu->entries[(uint8_t)(slot - 1)] != ENTRY_NONE || (slot < UINT8_MAX && cpu->entries[slot + 1] != ENTRY_NONE))
        return false; /* One of the bytes is another frame's. */
    *call = cpu->frames[slot];
    uint16_t site = (uint16_t)(returns_to - JSR_LENGTH);
    if (call->site == site)
        return machine_peek(machine, site) == OPCODE_JSR && peek_word(machine, site + 1U) == call->target;
    if ((uint16_t)(site - call->site) <= INLINE_DATA_LIMIT && is_call_that_pulls(machine, call->site))
        return true;
    *call = (struct cpu_frame){site, peek_word(machine, site + 1U)};
    return is_call_that_pulls(machine, site);
}

bool backtrace_frame_at(const struct machine *machine, uint8_t slot, struct backtrace_frame *frame)
{
    const struct cpu *cpu = machine_cpu(machine);
    bool is_noted = cpu->entries[slot] != ENTRY_NONE;
    enum cpu_entry entry = is_noted ? cpu->entries[slot] : ENTRY_JSR;
    unsigned high = machine_peek(machine, STACK_PAGE | slot);
    unsigned low = machine_peek(machine, STACK_PAGE | (uint8_t)(slot - 1));
    /* RTS adds one to what it pulls, and RTI does not. */
    uint16_t returns_to = (uint16_t)((high << 8 | low) + (entry == ENTRY_JSR));
    struct cpu_frame call = cpu->frames[slot];
    if (!is_noted && !find_pushed_again(machine, slot, returns_to, &call))
        return false;
    unsigned length = entry == ENTRY_JSR ? JSR_LENGTH : (entry == ENTRY_BRK ? BRK_LENGTH : 0);
    /* The monitor's own `call` comes back to its site. */
    bool redirected = returns_to != (uint16_t)(call.site + length) && returns_to != call.site;
    *frame = (struct backtrace_frame){entry, call.site, call.target, returns_to, redirected, !is_noted, slot};
    return true;
}

bool backtrace_innermost(const struct machine *machine, struct backtrace_frame *frame)
{
    for (unsigned slot = machine_cpu(machine)->s + 2U; slot <= UINT8_MAX; slot++)
        if (backtrace_frame_at(machine, (uint8_t)slot, frame))
            return true;
    return false;
}

size_t backtrace_read(const struct machine *machine, struct backtrace_frame frames[BACKTRACE_LIMIT])
{
    size_t count = 0;
    for (unsigned slot = machine_cpu(machine)->s + 2U; slot <= UINT8_MAX; slot++) {
        struct backtrace_frame *frame = &frames[count];
        if (!backtrace_frame_at(machine, (uint8_t)slot, frame))
            continue;
        /* Where a return address has been moved, what now lies in its old place may look like it. */
        bool is_lookalike = frame->is_pushed_again && frame->redirected && count && frame[-1].site == frame->site;
        count += !is_lookalike;
    }
    return count;
}

const char *backtrace_entry_name(enum cpu_entry entry)
{
    static const char *const names[ENTRY_RESET + 1] = {
        [ENTRY_JSR] = "JSR", [ENTRY_BRK] = "BRK", [ENTRY_IRQ] = "IRQ", [ENTRY_NMI] = "NMI"};
    return names[entry];
}

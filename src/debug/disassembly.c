#include "debug/disassembly.h"

/* Decoding from the middle of an instruction falls into step within a few more. */
enum { RUN_UP_BYTES = 32 };

struct instruction disassembly_decode(const struct machine *machine, enum memory_space space, uint16_t address,
                                      uint8_t bytes[3])
{
    for (unsigned i = 0; i < 3; i++)
        bytes[i] = machine_peek_in(machine, space, (uint16_t)(address + i));
    return instruction_decode(machine_cpu(machine)->type, address, bytes);
}

bool instruction_is_jump(const struct instruction *instruction)
{
    return instruction->row->mode == MODE_RELATIVE || instruction->row->mnemonic[0] == 'J';
}

bool instruction_names_code(const struct instruction *instruction)
{
    enum address_mode mode = instruction->row->mode;
    return instruction_is_jump(instruction) && (mode == MODE_RELATIVE || mode == MODE_ABSOLUTE);
}

void disassembly_format(const struct symbols *symbols, enum memory_space space, const struct instruction *instruction,
                        char text[INSTRUCTION_TEXT_SIZE])
{
    enum symbol_reach reach = instruction_names_code(instruction) ? REACH_ROUTINE : REACH_OPERAND;
    AUTO_FREE char *name =
        instruction->row->mode > MODE_IMMEDIATE ? symbols_label(symbols, space, instruction->operand, reach) : NULL;
    instruction_format(instruction, name, text, INSTRUCTION_TEXT_SIZE);
}

/* Whether the instructions from `start` on lead to the anchor. `found` is the last that starts by `address`. */
static bool leads_to(const struct machine *machine, enum memory_space space, unsigned start, unsigned address,
                     unsigned anchor, uint16_t *found)
{
    uint8_t bytes[3];
    unsigned at = start;
    for (; at < anchor; at += disassembly_decode(machine, space, (uint16_t)at, bytes).length)
        if (at <= address || at == start)
            *found = (uint16_t)at;
    return at == anchor;
}

uint16_t disassembly_align(const struct debugger *debugger, enum memory_space space, uint16_t address, uint16_t anchor)
{
    const struct machine *machine = debugger_machine(debugger);
    uint16_t found = anchor;
    unsigned offset;
    if (symbols_at(debugger_symbols(debugger), space, address, REACH_ROUTINE, &offset) &&
        leads_to(machine, space, address - offset, address, anchor, &found))
        return found;
    unsigned last = MIN(anchor, address + (unsigned)RUN_UP_BYTES);
    for (unsigned start = address - MIN(address, (unsigned)RUN_UP_BYTES); start < last; start++)
        if (leads_to(machine, space, start, address, anchor, &found))
            return found;
    return address;
}

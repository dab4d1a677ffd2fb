#include "machine/code_shape.h"

#include "base/ascii.h"
#include "cpu/disassembler.h"
#include "machine/board.h"

#include <string.h>

enum { SOON_INSTRUCTIONS = 8, LARGEST_DEAD_END = 24, LONGEST_ERROR = 255 };

static struct instruction instruction_at(const struct machine *machine, uint16_t pc)
{
    uint8_t bytes[3];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = machine_peek(machine, (uint16_t)(pc + i));
    return instruction_decode(machine->state.cpu.type, pc, bytes);
}

static bool is_one_of(const struct instruction *instruction, const char *mnemonics)
{
    return strstr(mnemonics, instruction->row->mnemonic);
}

bool code_writes_back(const struct machine *machine, uint16_t pc)
{
    const struct instruction read = instruction_at(machine, pc);
    struct instruction next = read;
    for (unsigned i = 0; i < SOON_INSTRUCTIONS && !is_one_of(&next, "RTS RTI JMP"); i++) {
        pc = (uint16_t)(pc + next.length);
        next = instruction_at(machine, pc);
        if (is_one_of(&next, "STA") && next.row->mode == read.row->mode && next.operand == read.operand)
            return true;
    }
    return false;
}

static bool may_lead_out(const struct instruction *instruction)
{
    enum address_mode mode = instruction->row->mode;
    unsigned page = instruction->operand >> 8;
    bool is_io = mode >= MODE_ABSOLUTE && page >= FRED_PAGE && page <= SHEILA_PAGE;
    return is_io || mode >= MODE_INDIRECT || is_one_of(instruction, "JSR RTS RTI BRK CLI PLP");
}

struct places {
    uint16_t at[LARGEST_DEAD_END];
    size_t count;
};

/* False if there is no room. */
static bool add_place(struct places *places, uint16_t pc)
{
    for (size_t i = 0; i < places->count; i++)
        if (places->at[i] == pc)
            return true;
    if (places->count == LARGEST_DEAD_END)
        return false;
    places->at[places->count++] = pc;
    return true;
}

bool code_is_dead_end(const struct machine *machine, uint16_t pc)
{
    const struct instruction first = instruction_at(machine, pc);
    if (first.row->mode == MODE_RELATIVE && first.operand == pc)
        return branch_is_taken(machine_peek(machine, pc), machine->state.cpu.p);
    struct places reached = {.at = {pc}, .count = 1};
    for (size_t i = 0; i < reached.count; i++) {
        const struct instruction instruction = instruction_at(machine, reached.at[i]);
        bool goes_on = !is_one_of(&instruction, "JMP BRA");
        bool jumps = !goes_on || instruction.row->mode == MODE_RELATIVE;
        if (may_lead_out(&instruction) || (jumps && !add_place(&reached, instruction.operand)) ||
            (goes_on && !add_place(&reached, (uint16_t)(reached.at[i] + instruction.length))))
            return false;
    }
    return true;
}

bool code_raises_error(const struct machine *machine, uint16_t pc)
{
    unsigned length = 0;
    while (length < LONGEST_ERROR && ascii_is_printable(machine_peek(machine, (uint16_t)(pc + 2 + length))))
        length++;
    return length > 0 && machine_peek(machine, (uint16_t)(pc + 2 + length)) == 0;
}

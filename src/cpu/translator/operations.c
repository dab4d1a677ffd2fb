/* A row for each mnemonic, and the code for those that work on flags and data, in binary mode. BRK, SED and the
 * rarities that have no row here go to the exact core. */
#include "base/macros.h"
#include "cpu/translator/writer.h"

#include <string.h>

/* Flags */

static void write_set_flag(struct writer *writer, const struct step *step)
{
    if (step->wanted & step->operation->sets)
        x86_move(&writer->x86, DWORD, in(step->operation->which), value(step->operation->detail));
}

static void write_sei(struct writer *writer, const struct step *step)
{
    (void)step;
    x86_do(&writer->x86, X86_OR, BYTE, IN_CPU(p), value(FLAG_I));
}

static void write_cli(struct writer *writer, const struct step *step)
{
    leave_if_any(writer, step, IN_TRANSLATOR(forbidden_flags), FLAG_I);
    x86_do(&writer->x86, X86_AND, BYTE, IN_CPU(p), value(~FLAG_I));
}

static void write_nothing(struct writer *writer, const struct step *step)
{
    (void)writer, (void)step;
}

/* Data */

static void write_load(struct writer *writer, const struct step *step)
{
    x86_zero_extend(&writer->x86, step->operation->which, operand_find(writer, step));
    flags_note_nz(writer, step, step->operation->which);
}

static void write_store(struct writer *writer, const struct step *step)
{
    if (step->is_io)
        operand_use_io(writer, step);
    else
        x86_move(&writer->x86, BYTE, operand_find(writer, step), stored_byte(step));
}

static void write_transfer(struct writer *writer, const struct step *step)
{
    x86_move(&writer->x86, DWORD, in(step->operation->which), in((enum x86_register)step->operation->detail));
    flags_note_nz(writer, step, step->operation->which);
}

static void write_logic(struct writer *writer, const struct step *step)
{
    x86_do(&writer->x86, (enum x86_arithmetic)step->operation->detail, BYTE, in(REG_A), operand_find(writer, step));
    flags_note_nz(writer, step, REG_A);
}

static void write_arithmetic(struct writer *writer, const struct step *step)
{
    struct x86 *x = &writer->x86;
    bool subtracts = step->operation->detail == X86_SBB;
    struct x86_operand byte = operand_find(writer, step);
    if (step->carry == (subtracts ? CARRY_SET : CARRY_CLEAR)) {
        x86_do(x, subtracts ? X86_SUB : X86_ADD, BYTE, in(REG_A), byte);
    } else {
        flags_take_carry(x, step, subtracts);
        x86_do(x, subtracts ? X86_SBB : X86_ADC, BYTE, in(REG_A), byte);
    }
    if (step->wanted & FLAG_V)
        x86_set(x, IF_OVERFLOW, REG_OVERFLOW);
    flags_note_carry(writer, step, subtracts);
    flags_note_nz(writer, step, REG_A);
}

static void write_compare(struct writer *writer, const struct step *step)
{
    struct x86_operand byte = operand_find(writer, step);
    x86_move(&writer->x86, DWORD, in(RCX), in(step->operation->which));
    x86_do(&writer->x86, X86_SUB, BYTE, in(RCX), byte);
    flags_note_carry(writer, step, true);
    flags_note_nz(writer, step, RCX);
}

static void write_bit(struct writer *writer, const struct step *step)
{
    struct x86 *x = &writer->x86;
    x86_sign_extend(x, REG_NZ, operand_find(writer, step));
    x86_bit_to_carry(x, REG_NZ, 6);
    x86_set(x, IF_CARRY, REG_OVERFLOW);
    x86_do(x, X86_AND, BYTE, in(REG_NZ), in(REG_A));
}

/* Shifts, increments and decrements, of a register or of memory. `detail` is a shift, or what to add. */
static void write_modify(struct writer *writer, const struct step *step)
{
    struct x86 *x = &writer->x86;
    const struct operation *operation = step->operation;
    bool is_in_memory = step->mode > MODE_ACCUMULATOR;
    enum x86_register which = is_in_memory ? RCX : operation->which;
    struct x86_operand byte = is_in_memory ? operand_find(writer, step) : in(which);
    if (is_in_memory)
        x86_zero_extend(x, which, byte);
    if (operation->reads & FLAG_C)
        flags_take_carry(x, step, false);
    if (!(operation->sets & FLAG_C))
        x86_count(x, which, operation->detail);
    else if (operation->detail == X86_RCL)
        x86_do(x, X86_ADC, BYTE, in(which), in(which));
    else
        x86_shift(x, (enum x86_shift)operation->detail, BYTE, which, 1);
    if (operation->sets & FLAG_C)
        flags_note_carry(writer, step, false);
    flags_note_nz(writer, step, which);
    if (is_in_memory)
        x86_move(x, BYTE, byte, in(which));
}

// clang-format off
static const struct operation operations[] = {
    /*      code              use         flow            cycles, reads, sets,   register, detail */
    {"LDA", write_load,       USE_READ,   FLOW_ON,        0, 0,      NZ,          REG_A, 0},
    {"LDX", write_load,       USE_READ,   FLOW_ON,        0, 0,      NZ,          REG_X, 0},
    {"LDY", write_load,       USE_READ,   FLOW_ON,        0, 0,      NZ,          REG_Y, 0},
    {"STA", write_store,      USE_WRITE,  FLOW_ON,        0, 0,      0,           REG_A, 0},
    {"STX", write_store,      USE_WRITE,  FLOW_ON,        0, 0,      0,           REG_X, 0},
    {"STY", write_store,      USE_WRITE,  FLOW_ON,        0, 0,      0,           REG_Y, 0},
    {"STZ", write_store,      USE_WRITE,  FLOW_ON,        0, 0,      0,           RSP,   0},
    {"ORA", write_logic,      USE_READ,   FLOW_ON,        0, 0,      NZ,          REG_A, X86_OR},
    {"AND", write_logic,      USE_READ,   FLOW_ON,        0, 0,      NZ,          REG_A, X86_AND},
    {"EOR", write_logic,      USE_READ,   FLOW_ON,        0, 0,      NZ,          REG_A, X86_XOR},
    {"ADC", write_arithmetic, USE_READ,   FLOW_ON,        0, FLAG_C, ALL_FLAGS,   REG_A, X86_ADC},
    {"SBC", write_arithmetic, USE_READ,   FLOW_ON,        0, FLAG_C, ALL_FLAGS,   REG_A, X86_SBB},
    {"CMP", write_compare,    USE_READ,   FLOW_ON,        0, 0,      NZ | FLAG_C, REG_A, 0},
    {"CPX", write_compare,    USE_READ,   FLOW_ON,        0, 0,      NZ | FLAG_C, REG_X, 0},
    {"CPY", write_compare,    USE_READ,   FLOW_ON,        0, 0,      NZ | FLAG_C, REG_Y, 0},
    {"BIT", write_bit,        USE_READ,   FLOW_ON,        0, 0,      NZ | FLAG_V, REG_A, 0},
    {"ASL", write_modify,     USE_MODIFY, FLOW_ON,        0, 0,      NZ | FLAG_C, REG_A, X86_SHL},
    {"LSR", write_modify,     USE_MODIFY, FLOW_ON,        0, 0,      NZ | FLAG_C, REG_A, X86_SHR},
    {"ROL", write_modify,     USE_MODIFY, FLOW_ON,        0, FLAG_C, NZ | FLAG_C, REG_A, X86_RCL},
    {"ROR", write_modify,     USE_MODIFY, FLOW_ON,        0, FLAG_C, NZ | FLAG_C, REG_A, X86_RCR},
    {"INC", write_modify,     USE_MODIFY, FLOW_ON,        0, 0,      NZ,          REG_A, 1},
    {"DEC", write_modify,     USE_MODIFY, FLOW_ON,        0, 0,      NZ,          REG_A, -1},
    {"INX", write_modify,     USE_NONE,   FLOW_ON,        2, 0,      NZ,          REG_X, 1},
    {"INY", write_modify,     USE_NONE,   FLOW_ON,        2, 0,      NZ,          REG_Y, 1},
    {"DEX", write_modify,     USE_NONE,   FLOW_ON,        2, 0,      NZ,          REG_X, -1},
    {"DEY", write_modify,     USE_NONE,   FLOW_ON,        2, 0,      NZ,          REG_Y, -1},
    {"TAX", write_transfer,   USE_NONE,   FLOW_ON,        2, 0,      NZ,          REG_X, REG_A},
    {"TAY", write_transfer,   USE_NONE,   FLOW_ON,        2, 0,      NZ,          REG_Y, REG_A},
    {"TXA", write_transfer,   USE_NONE,   FLOW_ON,        2, 0,      NZ,          REG_A, REG_X},
    {"TYA", write_transfer,   USE_NONE,   FLOW_ON,        2, 0,      NZ,          REG_A, REG_Y},
    {"TSX", write_transfer,   USE_NONE,   FLOW_ON,        2, 0,      NZ,          REG_X, REG_S},
    {"TXS", write_txs,        USE_NONE,   FLOW_ON,        2, 0,      0,           REG_S, 0},
    {"CLC", write_set_flag,   USE_NONE,   FLOW_ON,        2, 0,      FLAG_C,      REG_CARRY, 0},
    {"SEC", write_set_flag,   USE_NONE,   FLOW_ON,        2, 0,      FLAG_C,      REG_CARRY, 1},
    {"CLV", write_set_flag,   USE_NONE,   FLOW_ON,        2, 0,      FLAG_V,      REG_OVERFLOW, 0},
    {"SEI", write_sei,        USE_NONE,   FLOW_ON,        2, 0,      0,           RSP,   0},
    {"CLI", write_cli,        USE_NONE,   FLOW_MAY_LEAVE, 2, 0,      0,           RSP,   0},
    {"CLD", write_nothing,    USE_NONE,   FLOW_ON,        2, 0,      0,           RSP,   0},
    {"NOP", write_nothing,    USE_NONE,   FLOW_ON,        2, 0,      0,           RSP,   0},
    {"PHA", write_push,       USE_NONE,   FLOW_MAY_LEAVE, 3, 0,      0,           REG_A, 0},
    {"PHX", write_push,       USE_NONE,   FLOW_MAY_LEAVE, 3, 0,      0,           REG_X, 0},
    {"PHY", write_push,       USE_NONE,   FLOW_MAY_LEAVE, 3, 0,      0,           REG_Y, 0},
    {"PHP", write_php,        USE_NONE,   FLOW_MAY_LEAVE, 3, ALL_FLAGS, 0,        RSP,   0},
    {"PLA", write_pull,       USE_NONE,   FLOW_MAY_LEAVE, 4, 0,      NZ,          REG_A, 0},
    {"PLX", write_pull,       USE_NONE,   FLOW_MAY_LEAVE, 4, 0,      NZ,          REG_X, 0},
    {"PLY", write_pull,       USE_NONE,   FLOW_MAY_LEAVE, 4, 0,      NZ,          REG_Y, 0},
    {"PLP", write_plp,        USE_NONE,   FLOW_MAY_LEAVE, 4, 0,      ALL_FLAGS,   RSP,   0},
    {"BPL", write_branch,     USE_NONE,   FLOW_BRANCH,    2, FLAG_N, 0,           RSP,   0},
    {"BMI", write_branch,     USE_NONE,   FLOW_BRANCH,    2, FLAG_N, 0,           RSP,   1},
    {"BVC", write_branch,     USE_NONE,   FLOW_BRANCH,    2, FLAG_V, 0,           RSP,   0},
    {"BVS", write_branch,     USE_NONE,   FLOW_BRANCH,    2, FLAG_V, 0,           RSP,   1},
    {"BCC", write_branch,     USE_NONE,   FLOW_BRANCH,    2, FLAG_C, 0,           RSP,   0},
    {"BCS", write_branch,     USE_NONE,   FLOW_BRANCH,    2, FLAG_C, 0,           RSP,   1},
    {"BNE", write_branch,     USE_NONE,   FLOW_BRANCH,    2, FLAG_Z, 0,           RSP,   0},
    {"BEQ", write_branch,     USE_NONE,   FLOW_BRANCH,    2, FLAG_Z, 0,           RSP,   1},
    {"BRA", write_branch,     USE_NONE,   FLOW_AWAY,      2, 0,      0,           RSP,   0},
    {"JMP", write_jump,       USE_NONE,   FLOW_AWAY,      3, 0,      0,           RSP,   0},
    {"JSR", write_jump,       USE_NONE,   FLOW_AWAY,      6, 0,      0,           RSP,   0},
    {"RTS", write_rts,        USE_NONE,   FLOW_AWAY,      6, 0,      0,           RSP,   0},
    {"RTI", write_rti,        USE_NONE,   FLOW_AWAY,      6, 0,      ALL_FLAGS,   RSP,   0},
};
// clang-format on

const struct operation *operation_for(enum cpu_type type, uint8_t opcode)
{
    const struct opcode *row = opcode_row(type, opcode);
    const struct operation *operation = operations;
    while (memcmp(operation->mnemonic, row->mnemonic, sizeof row->mnemonic) != 0)
        if (++operation == operations + COUNT_OF(operations))
            return NULL;
    /* These share a mnemonic, but not its timing or its flags. */
    bool is_odd_nop = operation->write == write_nothing && !row->common;
    bool is_bit_immediate = operation->write == write_bit && row->mode == MODE_IMMEDIATE;
    bool is_quick_shift =
        type == CPU_65C12 && operation->use == USE_MODIFY && (operation->sets & FLAG_C) && row->mode == MODE_ABSOLUTE_X;
    return is_odd_nop || is_bit_immediate || is_quick_shift ? NULL : operation;
}

struct effects operation_effects(const struct step *step)
{
    enum { PAST_FLAGS = 0x100 };
    const struct operation *operation = step->operation;
    void (*write)(struct writer *, const struct step *) = operation->write;
    bool changes_own = write == write_logic || (write == write_modify && step->mode <= MODE_ACCUMULATOR);
    bool needs = changes_own || write == write_compare || write == write_bit;
    bool changes = changes_own || write == write_load;
    bool jumps = write == write_branch || step->opcode == JUMP_ABSOLUTE;
    bool is_named = step->mode <= MODE_ZERO_PAGE || step->mode == MODE_ABSOLUTE;
    unsigned own = (unsigned)PAST_FLAGS << operation->which;
    return (struct effects){.needs = operation->reads | (needs ? own : 0),
                            .changes = operation->sets | (changes ? own : 0),
                            .are_all = jumps || write == write_nothing || (is_named && (needs || changes))};
}

enum carry operation_carry_after(const struct step *step)
{
    const struct operation *operation = step->operation;
    void (*write)(struct writer *, const struct step *) = operation->write;
    if (write == write_set_flag && operation->sets == FLAG_C)
        return operation->detail ? CARRY_SET : CARRY_CLEAR;
    if (write == write_compare || (write == write_arithmetic && operation->detail == X86_SBB))
        return CARRY_INVERTED_IN_HOST;
    if (operation->sets & FLAG_C)
        return operation->flow == FLOW_ON ? CARRY_IN_HOST : CARRY_IN_REGISTER;
    bool spares_hosts = write == write_load || write == write_store || write == write_transfer || write == write_modify;
    return operation->flow == FLOW_ON && (step->carry < CARRY_IN_HOST || spares_hosts) ? step->carry
                                                                                       : CARRY_IN_REGISTER;
}

bool operation_leaves_nz_in_host(const struct step *step)
{
    void (*write)(struct writer *, const struct step *) = step->operation->write;
    return write == write_logic || write == write_arithmetic || write == write_compare ||
           (write == write_modify && step->operation->detail != X86_RCR);
}

bool operation_only_counts(const struct step *step)
{
    return step->operation->write == write_modify && step->operation->sets == NZ;
}

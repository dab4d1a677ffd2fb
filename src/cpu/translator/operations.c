/* The code for each mnemonic, in binary mode. BRK, SED and the rarities that have no row here go to the exact core. */
#include "base/macros.h"
#include "cpu/translator/writer.h"

#include <string.h>

#define STACK_SLOT(index) element(REG_RAM, STACK_PAGE, index, 0)
#define STACK_ENTRY element(REG_CPU, offsetof(struct cpu, entries), REG_S, 0)

/* Flags */

static void note_nz(struct writer *writer, const struct step *step, enum x86_register result, bool host_has_them)
{
    if (step->wanted & NZ)
        x86_sign_extend(&writer->x86, REG_NZ, in(result));
    writer->host_has_nz = host_has_them;
}

static void note_carry(struct writer *writer, const struct step *step, bool is_inverted)
{
    if (step->wanted & FLAG_C)
        x86_set(&writer->x86, is_inverted ? IF_NO_CARRY : IF_CARRY, REG_CARRY);
}

static void recall_carry(struct x86 *x, bool is_inverted)
{
    if (is_inverted)
        x86_do(x, X86_CMP, BYTE, in(REG_CARRY), value(1));
    else
        x86_bit_to_carry(x, REG_CARRY, 0);
}

/* Puts it in the host's own, the way up that is asked for. */
static void take_carry(struct x86 *x, const struct step *step, bool is_inverted)
{
    if (step->carry == CARRY_IN_REGISTER)
        recall_carry(x, is_inverted);
    else if (step->carry <= CARRY_SET)
        x86_set_carry(x, (step->carry == CARRY_SET) != is_inverted);
    else if ((step->carry == CARRY_INVERTED_IN_HOST) != is_inverted)
        x86_flip_carry(x);
}

static void recall_other_flag(struct x86 *x, unsigned flag)
{
    enum x86_register holder = flag == FLAG_V ? REG_OVERFLOW : REG_NZ;
    x86_test(x, flag == FLAG_N ? DWORD : BYTE, in(holder), in(holder));
}

void operation_recall_flags(struct writer *writer, const struct step *step, x86_label unexpected)
{
    struct x86 *x = &writer->x86;
    if (step->carry >= CARRY_IN_HOST) {
        recall_carry(x, step->carry == CARRY_INVERTED_IN_HOST);
    } else if (step->carry != CARRY_IN_REGISTER) {
        x86_do(x, X86_CMP, BYTE, in(REG_CARRY), value(step->carry == CARRY_SET));
        x86_jump(x, IF_NOT_ZERO, unexpected);
    } else if (step->operation->flow == FLOW_BRANCH && (step->operation->reads & NZ)) {
        recall_other_flag(x, step->operation->reads);
    }
}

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
    note_nz(writer, step, step->operation->which, false);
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
    note_nz(writer, step, step->operation->which, false);
}

static void write_logic(struct writer *writer, const struct step *step)
{
    x86_do(&writer->x86, (enum x86_arithmetic)step->operation->detail, BYTE, in(REG_A), operand_find(writer, step));
    note_nz(writer, step, REG_A, true);
}

static void write_arithmetic(struct writer *writer, const struct step *step)
{
    struct x86 *x = &writer->x86;
    bool subtracts = step->operation->detail == X86_SBB;
    struct x86_operand byte = operand_find(writer, step);
    if (step->carry == (subtracts ? CARRY_SET : CARRY_CLEAR)) {
        x86_do(x, subtracts ? X86_SUB : X86_ADD, BYTE, in(REG_A), byte);
    } else {
        take_carry(x, step, subtracts);
        x86_do(x, subtracts ? X86_SBB : X86_ADC, BYTE, in(REG_A), byte);
    }
    if (step->wanted & FLAG_V)
        x86_set(x, IF_OVERFLOW, REG_OVERFLOW);
    note_carry(writer, step, subtracts);
    note_nz(writer, step, REG_A, true);
}

static void write_compare(struct writer *writer, const struct step *step)
{
    struct x86_operand byte = operand_find(writer, step);
    x86_move(&writer->x86, DWORD, in(RCX), in(step->operation->which));
    x86_do(&writer->x86, X86_SUB, BYTE, in(RCX), byte);
    note_carry(writer, step, true);
    note_nz(writer, step, RCX, true);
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
        take_carry(x, step, false);
    if (!(operation->sets & FLAG_C))
        x86_count(x, which, operation->detail);
    else if (operation->detail == X86_RCL)
        x86_do(x, X86_ADC, BYTE, in(which), in(which));
    else
        x86_shift(x, (enum x86_shift)operation->detail, BYTE, which, 1);
    if (operation->sets & FLAG_C)
        note_carry(writer, step, false);
    note_nz(writer, step, which, operation->detail != X86_RCR);
    if (is_in_memory)
        x86_move(x, BYTE, byte, in(which));
}

/* The stack */

static void check_stack(struct writer *writer, const struct step *step, unsigned hazards)
{
    if (writer->translator->flags_seen[STACK_PAGE >> 8] & hazards)
        leave_if_any(writer, step, at(REG_MAP, MAP_FLAGS + (STACK_PAGE >> 8)), hazards);
}

static void push(struct x86 *x, struct x86_operand byte)
{
    x86_move(x, BYTE, STACK_SLOT(REG_S), byte);
    x86_move(x, BYTE, STACK_ENTRY, value(ENTRY_NONE));
    x86_count(x, REG_S, -1);
}

static void pull(struct x86 *x, enum x86_register to, enum x86_register pointer)
{
    x86_count(x, pointer, 1);
    x86_zero_extend(x, to, STACK_SLOT(pointer));
}

static void write_push(struct writer *writer, const struct step *step)
{
    check_stack(writer, step, TRAP_WRITE | PAGE_DISPLAYED);
    push(&writer->x86, in(step->operation->which));
}

static void write_pull(struct writer *writer, const struct step *step)
{
    check_stack(writer, step, TRAP_READ);
    pull(&writer->x86, step->operation->which, REG_S);
    note_nz(writer, step, step->operation->which, false);
}

/* Shifts the bits in, from N down. */
void operation_flags_to_rcx(struct x86 *x, unsigned further_bits)
{
    x86_move(x, DWORD, in(RCX), in(REG_NZ));
    x86_shift(x, X86_SHR, DWORD, RCX, 31);
    x86_lea(x, DWORD, RCX, element(REG_OVERFLOW, 0, RCX, 1));
    x86_shift(x, X86_SHL, DWORD, RCX, 4);
    x86_do(x, X86_CMP, BYTE, in(REG_NZ), value(1));
    x86_do(x, X86_ADC, DWORD, in(RCX), in(RCX));
    x86_lea(x, DWORD, RCX, element(REG_CARRY, FLAG_ONE | further_bits, RCX, 1));
    x86_zero_extend(x, RDX, IN_CPU(p));
    x86_do(x, X86_AND, DWORD, in(RDX), value(FLAG_I));
    x86_do(x, X86_OR, DWORD, in(RCX), in(RDX));
}

static void write_php(struct writer *writer, const struct step *step)
{
    check_stack(writer, step, TRAP_WRITE | PAGE_DISPLAYED);
    operation_flags_to_rcx(&writer->x86, FLAG_B);
    push(&writer->x86, in(RCX));
}

static void write_plp(struct writer *writer, const struct step *step)
{
    struct x86 *x = &writer->x86;
    check_stack(writer, step, TRAP_READ);
    x86_move(x, DWORD, in(RAX), in(REG_S));
    pull(x, RCX, RAX);
    x86_move(x, DWORD, in(RDX), in(RCX));
    x86_do(x, X86_XOR, DWORD, in(RDX), value(FLAG_I | FLAG_Z));
    x86_test(x, BYTE, IN_TRANSLATOR(forbidden_flags), in(RDX));
    leave_if(writer, step, IF_NOT_ZERO);
    x86_move(x, DWORD, in(REG_S), in(RAX));
    x86_move(x, BYTE, IN_CPU(p), in(RCX));
    x86_sign_extend(x, REG_NZ, in(RDX));
    x86_do(x, X86_AND, BYTE, in(REG_NZ), value(FLAG_Z));
    x86_bit_to_carry(x, RCX, 0);
    x86_set(x, IF_CARRY, REG_CARRY);
    x86_bit_to_carry(x, RCX, 6);
    x86_set(x, IF_CARRY, REG_OVERFLOW);
}

/* Space claimed by lowering S holds no calls. */
static void write_txs(struct writer *writer, const struct step *step)
{
    (void)step;
    struct x86 *x = &writer->x86;
    x86_label again = x86_new_label(x), done = x86_new_label(x);
    x86_place(x, again);
    x86_do(x, X86_CMP, DWORD, in(REG_S), in(REG_X));
    x86_jump(x, IF_NOT_ABOVE, done);
    x86_move(x, BYTE, STACK_ENTRY, value(ENTRY_NONE));
    x86_count(x, REG_S, -1);
    x86_jump(x, IN_ANY_CASE, again);
    x86_place(x, done);
    x86_move(x, DWORD, in(REG_S), in(REG_X));
}

/* Going elsewhere */

static void join_rdx_to_rax(struct x86 *x)
{
    x86_shift(x, X86_SHL, DWORD, RDX, 8);
    x86_do(x, X86_OR, DWORD, in(RAX), in(RDX));
}

static void write_rti(struct writer *writer, const struct step *step)
{
    struct x86 *x = &writer->x86;
    write_plp(writer, step);
    pull(x, RAX, REG_S);
    pull(x, RDX, REG_S);
    join_rdx_to_rax(x);
    pay_time(writer, step->cycles);
    go_to_rax(writer);
}

static void write_rts(struct writer *writer, const struct step *step)
{
    struct x86 *x = &writer->x86;
    check_stack(writer, step, TRAP_READ);
    x86_do(x, X86_CMP, BYTE, in(REG_S), value(0xfe)); /* The address would wrap round the stack. */
    leave_if(writer, step, IF_NO_CARRY);
    x86_zero_extend_word(x, RAX, element(REG_RAM, STACK_PAGE + 1, REG_S, 0));
    x86_take_high_byte(x);
    leave_if_any(writer, step, element(REG_MAP, MAP_FLAGS, RCX, 0), PAGE_IO); /* The last cycle reads there. */
    x86_do(x, X86_ADD, DWORD, in(REG_S), value(2));
    x86_do(x, X86_ADD, DWORD, in(RAX), value(1));
    pay_time(writer, step->cycles);
    go_to_rax(writer);
}

static void read_jump_pointer(struct writer *writer, const struct step *step)
{
    struct x86 *x = &writer->x86;
    if (step->mode == MODE_ABSOLUTE_X_INDIRECT) {
        x86_do(x, X86_ADD, DWORD, in(RAX), in(REG_X));
        x86_zero_extend_word(x, RAX, in(RAX));
    }
    x86_do(x, X86_CMP, BYTE, in(RAX), value(0xff)); /* The chips differ over a pointer that spans two pages. */
    leave_if(writer, step, IF_ZERO);
    leave_if_any(writer, step, element(REG_MAP, MAP_TRAPS + 1, RAX, 0), ANY_READ_TRAP);
    struct x86_operand low = operand_find_rax(writer, step), high = low;
    high.number++;
    x86_zero_extend(x, RDX, high);
    x86_zero_extend(x, RAX, low);
    join_rdx_to_rax(x);
}

static void push_return_address(struct writer *writer, const struct step *step)
{
    _Static_assert(sizeof(struct cpu_frame) == 4 && offsetof(struct cpu_frame, target) == 2, "a frame is one DWORD");
    struct x86 *x = &writer->x86;
    struct x86_operand frame = value((uint32_t)step->operand << 16 | step->pc);
    check_stack(writer, step, TRAP_WRITE | PAGE_DISPLAYED);
    x86_test(x, DWORD, in(REG_S), in(REG_S)); /* The address would wrap round the stack. */
    leave_if(writer, step, IF_ZERO);
    if (!step->operand_is_steady) {
        frame = in(RCX);
        x86_move(x, DWORD, frame, in(RAX));
        x86_shift(x, X86_SHL, DWORD, RCX, 16);
        x86_do(x, X86_OR, DWORD, frame, value(step->pc));
    }
    x86_move(x, DWORD, element(REG_CPU, offsetof(struct cpu, frames), REG_S, 2), frame);
    x86_store_word(x, element(REG_RAM, STACK_PAGE - 1, REG_S, 0), (uint16_t)(step->pc + 2));
    x86_store_word(x, element(REG_CPU, offsetof(struct cpu, entries) - 1, REG_S, 0), ENTRY_JSR << 8 | ENTRY_NONE);
    x86_do(x, X86_SUB, BYTE, in(REG_S), value(2));
}

static void write_jump(struct writer *writer, const struct step *step)
{
    bool is_indirect = step->mode != MODE_ABSOLUTE, is_known = step->operand_is_steady && !is_indirect;
    if (!is_known)
        operand_word_to_rax(writer, step);
    if (is_indirect)
        read_jump_pointer(writer, step);
    if (!is_known)
        leave_if_any(writer, step, element(REG_MAP, MAP_TRAPS, RAX, 0), TRAP_STRAY_JUMP);
    else if (cpu_jump_may_stray(step->opcode, step->pc, step->operand))
        leave_if_any(writer, step, at(REG_MAP, MAP_TRAPS + step->operand), TRAP_STRAY_JUMP);
    if (step->opcode == OPCODE_JSR)
        push_return_address(writer, step);
    if (is_known) {
        jump_or_wait(writer, step, IN_ANY_CASE, step->operand, step->cycles);
        return;
    }
    pay_time(writer, step->cycles + (!is_indirect ? 0 : writer->translator->board.cpu->type == CPU_65C12 ? 3 : 2));
    go_to_rax(writer);
}

static void branch_by_unsteady_offset(struct writer *writer, const struct step *step, enum x86_condition condition)
{
    struct x86 *x = &writer->x86;
    x86_label not_taken = x86_new_label(x);
    pay_time(writer, step->cycles + 1);
    if (condition != IN_ANY_CASE)
        x86_jump(x, condition ^ 1, not_taken);
    x86_sign_extend(x, RAX, operand_byte(writer, step, 1));
    x86_do(x, X86_ADD, DWORD, in(RAX), value(step->next));
    x86_zero_extend_word(x, RAX, in(RAX));
    x86_take_high_byte(x);
    x86_do(x, X86_XOR, DWORD, in(RCX), value(step->next >> 8));
    x86_do(x, X86_AND, DWORD, in(RCX), value(1));
    x86_do(x, X86_ADD, QWORD, in(REG_TIME), in(RCX));
    go_to_rax(writer);
    x86_place(x, not_taken);
}

/* `detail` is the value of the flag for which it is taken. */
enum x86_condition operation_test_for_branch(struct writer *writer, const struct step *step)
{
    unsigned flag = step->operation->reads;
    if (!flag)
        return IN_ANY_CASE;
    if (flag == FLAG_C)
        take_carry(&writer->x86, step, step->carry != CARRY_IN_HOST);
    else if (flag == FLAG_V || !writer->host_had_nz)
        recall_other_flag(&writer->x86, flag);
    enum x86_condition if_carry = step->carry == CARRY_IN_HOST ? IF_CARRY : IF_NO_CARRY;
    enum x86_condition if_set = flag == FLAG_C   ? if_carry
                                : flag == FLAG_N ? IF_SIGN
                                : flag == FLAG_Z ? IF_ZERO
                                                 : IF_NOT_ZERO;
    return step->operation->detail ? if_set : if_set ^ 1;
}

static void write_branch(struct writer *writer, const struct step *step)
{
    enum x86_condition condition = operation_test_for_branch(writer, step);
    if (!step->operand_is_steady) {
        branch_by_unsteady_offset(writer, step, condition);
        return;
    }
    uint16_t target = (uint16_t)(step->next + (int8_t)step->operand);
    jump_or_wait(writer, step, condition, target, step->cycles + 1U + (target >> 8 != step->next >> 8));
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

bool operation_only_counts(const struct step *step)
{
    return step->operation->write == write_modify && step->operation->sets == NZ;
}

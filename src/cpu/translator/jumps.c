/* Jumps and branches. */
#include "cpu/translator/writer.h"

void join_rdx_to_rax(struct x86 *x)
{
    x86_shift(x, X86_SHL, DWORD, RDX, 8);
    x86_do(x, X86_OR, DWORD, in(RAX), in(RDX));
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

void write_jump(struct writer *writer, const struct step *step)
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
        stack_push_return_address(writer, step);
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

void write_branch(struct writer *writer, const struct step *step)
{
    if (!step->operand_is_steady) {
        branch_by_unsteady_offset(writer, step, flags_test_for_branch(writer, step));
        return;
    }
    pay_time(writer, (int)branch_cycles(step)); /* first, so that the host can fuse the test with the jump */
    enum x86_condition condition = flags_test_for_branch(writer, step);
    if (step->joins)
        x86_jump(&writer->x86, condition, step->joins->join);
    else
        jump_or_wait(writer, step, condition, step_target(step), branch_cycles(step));
}

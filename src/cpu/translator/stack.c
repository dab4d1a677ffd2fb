/* The instructions that use the stack. Each push also keeps the note of what is in that slot, for backtraces. */
#include "cpu/translator/writer.h"

#define STACK_SLOT(index) element(REG_RAM, STACK_PAGE, index, 0)
#define STACK_ENTRY element(REG_CPU, offsetof(struct cpu, entries), REG_S, 0)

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

void write_push(struct writer *writer, const struct step *step)
{
    check_stack(writer, step, TRAP_WRITE | PAGE_DISPLAYED);
    push(&writer->x86, in(step->operation->which));
}

void write_pull(struct writer *writer, const struct step *step)
{
    check_stack(writer, step, TRAP_READ);
    pull(&writer->x86, step->operation->which, REG_S);
    flags_note_nz(writer, step, step->operation->which);
}

void write_php(struct writer *writer, const struct step *step)
{
    check_stack(writer, step, TRAP_WRITE | PAGE_DISPLAYED);
    flags_pack_in_rcx(&writer->x86, FLAG_B);
    push(&writer->x86, in(RCX));
}

void write_plp(struct writer *writer, const struct step *step)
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
void write_txs(struct writer *writer, const struct step *step)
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

/* Calls and returns */

void stack_push_return_address(struct writer *writer, const struct step *step)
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

void write_rti(struct writer *writer, const struct step *step)
{
    struct x86 *x = &writer->x86;
    write_plp(writer, step);
    pull(x, RAX, REG_S);
    pull(x, RDX, REG_S);
    join_rdx_to_rax(x);
    pay_time(writer, step->cycles);
    go_to_rax(writer);
}

void write_rts(struct writer *writer, const struct step *step)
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

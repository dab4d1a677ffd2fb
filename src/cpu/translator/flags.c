/* The 6502's flags live in three of the host's registers, and are put there only if something may look. The next
 * instruction can often use the host's own flags instead. */
#include "cpu/translator/writer.h"

void flags_note_nz(struct writer *writer, const struct step *step, enum x86_register result)
{
    if (step->wanted & NZ)
        x86_sign_extend(&writer->x86, REG_NZ, in(result));
}

void flags_note_carry(struct writer *writer, const struct step *step, bool is_inverted)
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

void flags_take_carry(struct x86 *x, const struct step *step, bool is_inverted)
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

void flags_recall(struct writer *writer, const struct step *step, x86_label unexpected)
{
    struct x86 *x = &writer->x86;
    if (step->carry >= CARRY_IN_HOST) {
        recall_carry(x, step->carry == CARRY_INVERTED_IN_HOST);
    } else if (step->carry != CARRY_IN_REGISTER) {
        x86_do(x, X86_CMP, BYTE, in(REG_CARRY), value(step->carry == CARRY_SET));
        x86_jump(x, IF_NOT_ZERO, unexpected);
    } else if (step->operation->flow == FLOW_BRANCH && (step->operation->reads & NZ) && step->host_has_nz) {
        recall_other_flag(x, step->operation->reads);
    }
}

/* `detail` is the value of the flag for which it is taken. */
enum x86_condition flags_test_for_branch(struct writer *writer, const struct step *step)
{
    unsigned flag = step->operation->reads;
    if (!flag)
        return IN_ANY_CASE;
    if (flag == FLAG_C)
        flags_take_carry(&writer->x86, step, step->carry != CARRY_IN_HOST);
    else if (flag == FLAG_V || !step->host_has_nz)
        recall_other_flag(&writer->x86, flag);
    enum x86_condition if_carry = step->carry == CARRY_IN_HOST ? IF_CARRY : IF_NO_CARRY;
    enum x86_condition if_set = flag == FLAG_C   ? if_carry
                                : flag == FLAG_N ? IF_SIGN
                                : flag == FLAG_Z ? IF_ZERO
                                                 : IF_NOT_ZERO;
    return step->operation->detail ? if_set : if_set ^ 1;
}

/* Shifts the bits in, from N down. */
void flags_pack_in_rcx(struct x86 *x, unsigned further_bits)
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

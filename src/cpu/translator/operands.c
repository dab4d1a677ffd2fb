/* An address is worked out in RAX. If it is indexed, RDX has the sum of its low byte and the index. */
#include "cpu/translator/writer.h"

struct x86_operand operand_byte(const struct writer *writer, const struct step *step, unsigned which)
{
    if (which && step->operand_is_steady)
        return value(step->operand >> 8 * (which - 1) & 0xff);
    return at(REG_RAM, place_in_ram(writer->translator, writer->page->bytes) + (step->pc & 0xffU) + which);
}

/* A byte at a time: the host would stall on reading a word that it has just stored as two bytes. */
static void join_bytes(struct x86 *x, struct x86_operand low, struct x86_operand high, enum x86_register index)
{
    x86_zero_extend(x, RDX, low);
    x86_zero_extend(x, RAX, high);
    if (index != RSP)
        x86_do(x, X86_ADD, DWORD, in(RDX), in(index));
    x86_shift(x, X86_SHL, DWORD, RAX, 8);
    x86_do(x, X86_ADD, DWORD, in(RAX), in(RDX));
}

void operand_word_to_rax(struct writer *writer, const struct step *step)
{
    if (step->operand_is_steady)
        x86_move(&writer->x86, DWORD, in(RAX), value(step->operand));
    else
        join_bytes(&writer->x86, operand_byte(writer, step, 1), operand_byte(writer, step, 2), RSP);
}

static enum x86_register index_of(enum address_mode mode)
{
    if (mode == MODE_ZERO_PAGE_X || mode == MODE_ABSOLUTE_X || mode == MODE_INDIRECT_X)
        return REG_X;
    return mode == MODE_ZERO_PAGE_Y || mode == MODE_ABSOLUTE_Y || mode == MODE_INDIRECT_Y ? REG_Y : RSP;
}

static void zero_page_to_rax(struct writer *writer, const struct step *step, enum x86_register index)
{
    x86_zero_extend(&writer->x86, RAX, operand_byte(writer, step, 1));
    if (index != RSP)
        x86_do(&writer->x86, X86_ADD, BYTE, in(RAX), in(index));
}

static void follow_pointer(struct writer *writer, const struct step *step)
{
    const struct translator *translator = writer->translator;
    struct x86 *x = &writer->x86;
    enum x86_register index = step->mode == MODE_INDIRECT_Y ? REG_Y : RSP;
    if (step->operand_is_steady && step->mode != MODE_INDIRECT_X) {
        const uint8_t bytes[] = {(uint8_t)step->operand, (uint8_t)(step->operand + 1)};
        for (size_t i = 0; i < sizeof bytes; i++)
            if (translator->traps_seen[bytes[i]] & TRAP_READ)
                leave_if_any(writer, step, at(REG_MAP, MAP_TRAPS + bytes[i]), TRAP_READ);
        join_bytes(x, at(REG_RAM, bytes[0]), at(REG_RAM, bytes[1]), index);
        return;
    }
    if (translator->flags_seen[0] & TRAP_READ)
        leave_if_any(writer, step, at(REG_MAP, MAP_FLAGS), TRAP_READ);
    zero_page_to_rax(writer, step, step->mode == MODE_INDIRECT_X ? REG_X : RSP);
    x86_move(x, DWORD, in(RCX), in(RAX));
    x86_count(x, RCX, 1);
    join_bytes(x, element(REG_RAM, 0, RAX, 0), element(REG_RAM, 0, RCX, 0), index);
}

bool operand_address_to_rax(struct writer *writer, const struct step *step)
{
    struct x86 *x = &writer->x86;
    enum x86_register index = index_of(step->mode);
    if (step->mode <= MODE_ZERO_PAGE_Y) {
        zero_page_to_rax(writer, step, index);
        return false;
    }
    if (step->mode < MODE_ABSOLUTE) {
        follow_pointer(writer, step);
        return step->mode == MODE_INDIRECT_Y;
    }
    if (index == RSP) {
        operand_word_to_rax(writer, step);
    } else if (step->is_trusted) {
        x86_lea(x, DWORD, RAX, at(index, step->operand));
        return false; /* in any way that matters to a store */
    } else if (step->operand_is_steady) {
        x86_lea(x, DWORD, RDX, at(index, step->operand & 0xffU));
        x86_lea(x, DWORD, RAX, at(index, step->operand));
    } else {
        join_bytes(x, operand_byte(writer, step, 1), operand_byte(writer, step, 2), index);
    }
    return index != RSP;
}

/* Turns the address into a place relative to RAM, by way of the map. */
static void look_up(struct writer *writer, const struct step *step, enum use use, bool may_carry)
{
    struct x86 *x = &writer->x86;
    if (!may_carry)
        x86_do(x, X86_XOR, DWORD, in(RDX), in(RDX));
    if (use == USE_READ) {
        x86_call(x, writer->routines[ROUTINE_FIND_READ]);
        leave_if(writer, step, IF_NOT_ZERO);
        return;
    }
    int when = (writer->owed + step->cycles - 1) * 0x10000;
    struct x86_operand byte = use == USE_WRITE ? stored_byte(step) : value(NO_BYTE);
    if (byte.kind == X86_VALUE)
        x86_move(x, DWORD, in(RCX), value(when + byte.number));
    else
        x86_lea(x, DWORD, RCX, at(byte.base, (size_t)when));
    x86_call(x, writer->routines[ROUTINE_FIND_STORE]);
    x86_do(x, X86_CMP, QWORD, in(RAX), value(1)); /* Only the lowest number overflows. */
    leave_if(writer, step, IF_OVERFLOW);
}

static struct x86_operand check_address(struct writer *writer, const struct step *step, enum use use, bool may_carry)
{
    struct x86 *x = &writer->x86;
    if (step->mode >= MODE_ABSOLUTE && step->operand_is_steady && step->operand >= 0x8000) {
        look_up(writer, step, use, may_carry);
        return element(REG_RAM, 0, RAX, 0);
    }
    x86_label unusual = x86_new_label(x), found = x86_new_label(x);
    if (!step->is_trusted) {
        x86_do(x, X86_CMP, DWORD, in(RAX),
               at(REG_TRANSLATOR, offsetof(struct translator, plain_ends) + use * sizeof(uint32_t)));
        x86_jump(x, IF_NO_CARRY, unusual);
    }
    if (use != USE_READ) {
        x86_do(x, X86_CMP, BYTE, element(REG_TRANSLATOR, offsetof(struct translator, guards), RAX, 0), value(0));
        x86_jump(x, IF_NOT_ZERO, unusual);
    }
    x86_place(x, found);
    x->section = COLD;
    x86_place(x, unusual);
    look_up(writer, step, use, may_carry);
    x86_jump(x, IN_ANY_CASE, found);
    x->section = HOT;
    return element(REG_RAM, 0, RAX, 0);
}

struct x86_operand operand_find_rax(struct writer *writer, const struct step *step)
{
    return check_address(writer, step, USE_READ, false);
}

void operand_use_io(struct writer *writer, const struct step *step)
{
    struct x86 *x = &writer->x86;
    bool is_write = step->operation->use == USE_WRITE;
    x86_test(x, BYTE, at(REG_MAP, MAP_FLAGS + (step->operand >> 8)), value(PAGE_IO));
    leave_if(writer, step, IF_ZERO);
    leave_if_any(writer, step, at(REG_MAP, MAP_TRAPS + step->operand), is_write ? TRAP_WRITE : ANY_READ_TRAP);
    pay_time(writer, step->cycles - 1);
    x86_move(x, DWORD, in(RAX), value(step->operand));
    if (is_write) {
        x86_move(x, DWORD, in(RDX), value(step->pc));
        x86_move(x, DWORD, in(RCX), stored_byte(step));
    }
    x86_call(x, writer->routines[is_write ? ROUTINE_WRITE_IO : ROUTINE_READ_IO]);
    writer->owed = -step->cycles; /* The routine has counted the last. */
}

static struct x86_operand read_trusted_table(struct writer *writer, const struct step *step)
{
    enum x86_register index = index_of(step->mode);
    if (step->operand & 0xff) {
        /* Adds a cycle unless the index is too small to carry. */
        x86_do(&writer->x86, X86_CMP, BYTE, in(index), value(-step->operand & 0xff));
        x86_do(&writer->x86, X86_SBB, QWORD, in(REG_TIME), value(-1));
    }
    return element(REG_RAM, step->operand, index, 0);
}

struct x86_operand operand_find(struct writer *writer, const struct step *step)
{
    enum use use = step->operation->use;
    if (step->mode == MODE_IMMEDIATE)
        return operand_byte(writer, step, 1);
    if (step->is_io) {
        operand_use_io(writer, step);
        return in(RAX);
    }
    if (step->is_trusted && step->operand_is_steady && index_of(step->mode) == RSP)
        return at(REG_RAM, step->operand);
    if (step->is_trusted && step->mode > MODE_ABSOLUTE && use == USE_READ)
        return read_trusted_table(writer, step);
    bool may_carry = operand_address_to_rax(writer, step);
    if (step->is_trusted && step->mode <= MODE_ZERO_PAGE_Y)
        return element(REG_RAM, 0, RAX, 0);
    struct x86_operand byte = check_address(writer, step, use, may_carry);
    if (may_carry && use == USE_READ) {
        x86_shift(&writer->x86, X86_SHR, DWORD, RDX, 8);
        x86_do(&writer->x86, X86_ADD, QWORD, in(REG_TIME), in(RDX));
    }
    return byte;
}

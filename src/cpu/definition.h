/* Every instruction as bus steps. exact.c and fast_steps.h each define `struct core` and these steps first:
 *
 *   fetch, read_data, write_data     one cycle each; fetch reads at pc and moves it on
 *   idle, write_back                 a dummy read, and the NMOS chip's dummy write
 *   may_idle, may_read, may_write    false if this core must leave the instruction to the exact one. Nothing is
 *                                    written until every address has passed. The three bytes from the opcode on, and
 *                                    pages 0 and 1, may always be idled on
 *   may_unmask                       the same, for an instruction that can clear the I flag
 *   polled, poll_branch              the interrupt sample of the last cycle, and a taken branch's use of it
 *   cpu_of, note_entry               the struct cpu, and that this step made a call or took an interrupt
 *   control_BRK, control_JAM
 *
 * Every function here returns false to leave, having changed no register but pc and S, which the core puts back. */
#ifndef PITWALL_CPU_DEFINITION_H
#define PITWALL_CPU_DEFINITION_H
#include "cpu/addressing.h"
#include "cpu/opcode_rows.h"
#include "cpu/operations.h"

STEP uint16_t stack_address(const struct core *c, int offset)
{
    return STACK_PAGE | (uint8_t)(c->r.s + offset);
}

STEP void push(struct core *c, uint8_t value)
{
    write_data(c, stack_address(c, 0), value);
    cpu_of(c)->entries[c->r.s--] = ENTRY_NONE;
}

STEP void push_pc(struct core *c)
{
    push(c, (uint8_t)(c->r.pc >> 8));
    push(c, (uint8_t)c->r.pc);
}

STEP void note_frame(struct core *c, uint8_t slot, enum cpu_entry entry, uint16_t site)
{
    cpu_of(c)->entries[slot] = (uint8_t)entry;
    cpu_of(c)->frames[slot] = (struct cpu_frame){.site = site, .target = (uint16_t)c->r.pc};
    note_entry(c, entry);
}

STEP void start_pulling(struct core *c)
{
    idle(c, c->r.pc);
    idle(c, stack_address(c, 0));
}

STEP bool pull(struct core *c, uint8_t *value)
{
    c->r.s++;
    if (!may_read(c, stack_address(c, 0)))
        return false;
    *value = read_data(c, stack_address(c, 0));
    return true;
}

STEP bool jump_through(struct core *c, uint16_t low_at, uint16_t high_at)
{
    uint16_t target;
    if (!read_pointer(c, low_at, high_at, &target))
        return false;
    c->r.pc = target;
    return true;
}

STEP bool pull_pc(struct core *c)
{
    c->r.s += 2;
    return jump_through(c, stack_address(c, -1), stack_address(c, 0));
}

STEP bool control_PLP(struct core *c)
{
    uint8_t p;
    start_pulling(c);
    if (!may_unmask(c) || !pull(c, &p))
        return false;
    unpack_flags(&c->r, p);
    return true;
}

STEP bool control_RTI(struct core *c)
{
    return may_read(c, stack_address(c, 2)) && may_read(c, stack_address(c, 3)) && control_PLP(c) && pull_pc(c);
}

STEP bool control_RTS(struct core *c)
{
    start_pulling(c);
    if (!pull_pc(c) || !may_idle(c, c->r.pc))
        return false;
    idle(c, c->r.pc);
    c->r.pc = (uint16_t)(c->r.pc + 1);
    return true;
}

STEP bool control_JSR(struct core *c)
{
    if (!may_write(c, stack_address(c, 0)) || !may_write(c, stack_address(c, -1)))
        return false;
    uint8_t slot = c->r.s;
    uint8_t low = fetch(c);
    idle(c, stack_address(c, 0));
    push_pc(c);
    uint16_t site = (uint16_t)(c->r.pc - 2);
    c->r.pc = (uint16_t)(low | fetch(c) << 8);
    note_frame(c, slot, ENTRY_JSR, site);
    return true;
}

STEP bool control_CLI(struct core *c)
{
    if (!may_unmask(c))
        return false;
    idle(c, c->r.pc);
    c->r.vdi &= (uint8_t)~FLAG_I;
    return true;
}

STEP bool control_TXS(struct core *c)
{
    idle(c, c->r.pc);
    /* Space claimed by lowering S holds no calls, whatever was there before. */
    for (; c->r.s > c->r.x; c->r.s--)
        cpu_of(c)->entries[c->r.s] = ENTRY_NONE;
    c->r.s = c->r.x;
    return true;
}

STEP bool branch(struct core *c, bool taken)
{
    bool due_at_first_cycle = polled(c);
    int8_t offset = (int8_t)fetch(c);
    if (!taken)
        return true;
    uint16_t target = (uint16_t)(c->r.pc + (size_t)offset);
    bool crosses = (target ^ c->r.pc) & 0x100;
    idle(c, c->r.pc);
    if (crosses)
        idle(c, (uint16_t)((c->r.pc & 0xff00) | (target & 0xff)));
    poll_branch(c, due_at_first_cycle, crosses);
    c->r.pc = target;
    return true;
}

STEP bool store(struct core *c, uint16_t at, int value)
{
    if (!may_write(c, at))
        return false;
    write_data(c, at, (uint8_t)value);
    return true;
}

/* SHA, SHX, SHY and TAS AND the value with the base's high byte plus one, and if the index carries, the result also
 * replaces the high byte of the address. */
STEP bool store_unstable(struct core *c, uint16_t at, uint8_t index, int value)
{
    int base_high = (uint16_t)(at - index) >> 8;
    value &= base_high + 1;
    if (base_high != at >> 8)
        at = (uint16_t)(value << 8 | (at & 0xff));
    return store(c, at, value);
}

/* While the new value is worked out, the NMOS chip writes the old one back and the 65C12 reads it again. */
STEP bool start_modifying(struct core *c, uint16_t at, uint8_t *value)
{
    if (!may_read(c, at) || !may_write(c, at)) // NOLINT(misc-redundant-expression): the exact core always may.
        return false;
    *value = read_data(c, at);
    if (c->cmos)
        idle(c, at);
    else
        write_back(c, at, *value);
    return true;
}

/* The decimal cycle does not read the operand again, as WDC's does: on a Master, timing discs find it unstretched. */
STEP void finish_arithmetic(struct core *c)
{
    if (c->cmos && (c->r.vdi & FLAG_D))
        idle(c, c->r.pc);
}

STEP bool pause_long(struct core *c, uint16_t operand)
{
    idle(c, (uint16_t)(0xff00 | (operand & 0xff)));
    for (int cycle = 0; cycle < 4; cycle++)
        idle(c, 0xffff);
    return true;
}

/* The kinds of row. Each is an expression over the `c`, `at` and `value` of EXECUTE. */
#define KIND_READ(op, mode) (operand_##mode(c, &value) && (read_##op(&c->r, value), true))
#define KIND_IGNORE(op, mode) operand_##mode(c, &value)
#define KIND_TEST_ONLY(op, mode) (operand_##mode(c, &value) && (test_bits(&c->r, value), true))
#define KIND_ARITHMETIC(op, mode)                                                                                      \
    (operand_##mode(c, &value) && (arithmetic_##op(&c->r, value, c->cmos), finish_arithmetic(c), true))
#define KIND_WRITE(op, mode) (address_##mode(c, ALWAYS, &at) && store(c, at, STORED_##op(c->r)))
#define KIND_UNSTABLE(op, mode)                                                                                        \
    (address_##mode(c, ALWAYS, &at) &&                                                                                 \
     store_unstable(c, at, MODE_##mode == MODE_ABSOLUTE_X ? c->r.x : c->r.y, STORED_##op(c->r)))
#define MODIFY(op, mode, carry_cycle)                                                                                  \
    (address_##mode(c, carry_cycle, &at) && start_modifying(c, at, &value) &&                                          \
     (write_data(c, at, modify_##op(&c->r, value)), true))
#define KIND_MODIFY(op, mode) MODIFY(op, mode, ALWAYS)
/* The 65C12's data sheet saves this cycle on INC and DEC too; a real Master does not. */
#define KIND_SHIFT(op, mode) MODIFY(op, mode, c->cmos ? IF_NEEDED : ALWAYS)
#define KIND_MODIFY_A(op, mode) (idle(c, c->r.pc), c->r.a = modify_##op(&c->r, c->r.a), true)
#define KIND_REGISTER(op, mode) (idle(c, c->r.pc), register_##op(&c->r), true)
#define KIND_PUSH(op, mode)                                                                                            \
    (may_write(c, stack_address(c, 0)) && (idle(c, c->r.pc), push(c, (uint8_t)STORED_##op(c->r)), true))
#define KIND_PULL(op, mode) (start_pulling(c), pull(c, &value) && (read_##op(&c->r, value), true))
#define KIND_BRANCH(op, mode) branch(c, TAKEN_##op(c->r))
#define KIND_JUMP(op, mode) (address_##mode(c, ALWAYS, &at) && (c->r.pc = at, true))
#define KIND_CONTROL(op, mode) control_##op(c)
#define KIND_LONG_PAUSE(op, mode) pause_long(c, fetch_word(c))
#define KIND_NOTHING(op, mode) true

/* Runs the rest of an instruction whose opcode has been fetched, and sets `done`. */
#define EXECUTE(mnemonic, mode, kind)                                                                                  \
    {                                                                                                                  \
        __attribute__((unused)) uint16_t at = 0;                                                                       \
        __attribute__((unused)) uint8_t value = 0;                                                                     \
        done = KIND_##kind(mnemonic, mode);                                                                            \
    }
#endif

/* The registers as both cores hold them while running: the flags that most instructions set are kept unpacked. */
#ifndef PITWALL_CPU_REGISTERS_H
#define PITWALL_CPU_REGISTERS_H
#include "cpu/cpu.h"

/* Each step of an instruction must melt into the core's loop, or the registers could not stay in the host's. */
#define STEP static inline __attribute__((always_inline))

struct registers {
    size_t pc; /* as wide as an index; only its low 16 bits count */
    uint8_t a, x, y, s;
    uint8_t carry;
    uint8_t vdi;
    unsigned nz; /* Z if the low byte is zero; N if bit 7 or bit 15 is set */
};

STEP bool is_zero(const struct registers *r)
{
    return (uint8_t)r->nz == 0;
}

STEP bool is_negative(const struct registers *r)
{
    return r->nz & 0x8080;
}

STEP void set_nz_apart(struct registers *r, unsigned sign_byte, unsigned zero_byte)
{
    r->nz = (sign_byte & 0x80) << 8 | ((zero_byte & 0xff) != 0);
}

STEP uint8_t pack_flags(const struct registers *r)
{
    return (uint8_t)(r->vdi | r->carry | FLAG_ONE | (is_zero(r) ? FLAG_Z : 0) | (is_negative(r) ? FLAG_N : 0));
}

STEP void unpack_flags(struct registers *r, uint8_t p)
{
    r->carry = p & FLAG_C;
    r->vdi = p & (FLAG_V | FLAG_D | FLAG_I);
    set_nz_apart(r, p, ~p & FLAG_Z);
}

STEP struct registers load_registers(const struct cpu *cpu)
{
    struct registers r = {.pc = cpu->pc, .a = cpu->a, .x = cpu->x, .y = cpu->y, .s = cpu->s};
    unpack_flags(&r, cpu->p);
    return r;
}

STEP void store_registers(struct cpu *cpu, const struct registers *r)
{
    cpu->pc = (uint16_t)r->pc;
    cpu->a = r->a;
    cpu->x = r->x;
    cpu->y = r->y;
    cpu->s = r->s;
    cpu->p = pack_flags(r);
}
#endif

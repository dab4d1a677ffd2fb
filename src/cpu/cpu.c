#include "cpu/cpu.h"

#include "base/ascii.h"
#include "base/error.h"
#include "base/serialiser.h"

bool cpu_type_by_name(const char *name, enum cpu_type *type, struct pw_error *error)
{
    bool is_cmos = ascii_equal(name, "65c12");
    if (!is_cmos && !ascii_equal(name, "6502"))
        return error_set(error, PW_ERROR_USAGE, "there is no CPU \"%s\"; choose 6502 or 65c12", name);
    *type = is_cmos ? CPU_65C12 : CPU_6502;
    return true;
}

void cpu_power_on(struct cpu *cpu, enum cpu_type type)
{
    *cpu = (struct cpu){.type = (uint8_t)type, .p = FLAG_ONE | FLAG_I, .reset_due = true};
}

uint16_t cpu_register(const struct cpu *cpu, enum pw_register name)
{
    const uint16_t values[] = {
        [PW_A] = cpu->a, [PW_X] = cpu->x, [PW_Y] = cpu->y, [PW_S] = cpu->s, [PW_P] = cpu->p, [PW_PC] = cpu->pc,
    };
    return (unsigned)name <= PW_PC ? values[name] : 0;
}

void cpu_set_register(struct cpu *cpu, enum pw_register name, uint16_t value)
{
    uint8_t byte = (uint8_t)value;
    switch (name) {
    case PW_A:
        cpu->a = byte;
        break;
    case PW_X:
        cpu->x = byte;
        break;
    case PW_Y:
        cpu->y = byte;
        break;
    case PW_S:
        cpu->s = byte;
        break;
    case PW_P:
        cpu->p = (uint8_t)((byte | FLAG_ONE) & ~FLAG_B);
        if ((byte & FLAG_I) && !cpu->nmi_latched)
            cpu->interrupt_due = false;
        break;
    case PW_PC:
        cpu->pc = value;
        cpu->jammed = false;
        break;
    }
}

void cpu_serialise(struct serialiser *serialiser, struct cpu *cpu)
{
    serialise_u8_below(serialiser, &cpu->type, CPU_65C12 + 1);
    serialise_u16(serialiser, &cpu->pc);
    serialise_u8(serialiser, &cpu->a);
    serialise_u8(serialiser, &cpu->x);
    serialise_u8(serialiser, &cpu->y);
    serialise_u8(serialiser, &cpu->s);
    serialise_u8(serialiser, &cpu->p);
    serialiser_require(serialiser, (cpu->p & (FLAG_ONE | FLAG_B)) == FLAG_ONE);
    serialise_bool(serialiser, &cpu->interrupt_due);
    serialise_bool(serialiser, &cpu->reset_due);
    serialise_bool(serialiser, &cpu->nmi_line);
    serialise_bool(serialiser, &cpu->nmi_latched);
    serialise_bool(serialiser, &cpu->jammed);
    for (size_t slot = 0; slot < COUNT_OF(cpu->entries); slot++) {
        serialise_u8_below(serialiser, &cpu->entries[slot], ENTRY_RESET);
        serialise_u16(serialiser, &cpu->frames[slot].site);
        serialise_u16(serialiser, &cpu->frames[slot].target);
    }
}

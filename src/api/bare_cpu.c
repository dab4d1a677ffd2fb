/* The exact core on a caller's bus. */
#include "api/given.h"
#include "cpu/cpu.h"
#include <pitwall.h>

#include <glib.h>

struct pw_cpu {
    struct cpu cpu;
    struct cpu_bus bus;
    pw_read_function *read;
    pw_write_function *write;
    void *context;
    bool stepping;
};

static uint8_t read_cycle(void *context, uint16_t address, enum cpu_access access)
{
    (void)access;
    struct pw_cpu *cpu = context;
    return cpu->read(cpu->context, address);
}

static void write_cycle(void *context, uint16_t address, uint8_t value, enum cpu_access access)
{
    (void)access;
    struct pw_cpu *cpu = context;
    cpu->write(cpu->context, address, value);
}

struct pw_cpu *pw_cpu_create(const char *type_name, pw_read_function *read, pw_write_function *write, void *context,
                             struct pw_error *error)
{
    enum cpu_type type = CPU_6502;
    if (!GIVEN(read, error) || !GIVEN(write, error) || (type_name && !cpu_type_by_name(type_name, &type, error)))
        return NULL;
    struct pw_cpu *cpu = g_new(struct pw_cpu, 1);
    *cpu = (struct pw_cpu){.bus = {.read = read_cycle, .write = write_cycle, .context = cpu},
                           .read = read,
                           .write = write,
                           .context = context};
    cpu_power_on(&cpu->cpu, type);
    cpu->cpu.reset_due = false;
    cpu->cpu.s = 0xfd;
    return cpu;
}

void pw_cpu_destroy(struct pw_cpu *cpu)
{
    g_free(cpu);
}

bool pw_cpu_step(struct pw_cpu *cpu)
{
    if (!cpu || cpu->stepping)
        return false;
    cpu->stepping = true;
    cpu_step(&cpu->cpu, &cpu->bus);
    cpu->stepping = false;
    return !cpu->cpu.jammed;
}

void pw_cpu_reset(struct pw_cpu *cpu)
{
    if (cpu)
        cpu->cpu.reset_due = true;
}

void pw_cpu_set_lines(struct pw_cpu *cpu, bool irq, bool nmi)
{
    if (!cpu)
        return;
    cpu->bus.irq = irq;
    cpu->bus.nmi = nmi;
}

uint16_t pw_cpu_get_register(const struct pw_cpu *cpu, enum pw_register name)
{
    return cpu ? cpu_register(&cpu->cpu, name) : 0;
}

void pw_cpu_set_register(struct pw_cpu *cpu, enum pw_register name, uint16_t value)
{
    if (cpu)
        cpu_set_register(&cpu->cpu, name, value);
}

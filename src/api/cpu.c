/* The two cores on a caller's bus or RAM. */
#include "api/given.h"
#include "base/memory.h"
#include "cpu/disassembler.h"
#include "cpu/translator/translator.h"

#include <pitwall.h>

_Static_assert((int)PW_LONGEST_INSTRUCTION_CYCLES == CPU_LONGEST_INSTRUCTION_CYCLES, "");

struct pw_cpu {
    struct cpu cpu;
    struct cpu_bus bus;
    pw_read_function *read;
    pw_write_function *write;
    void *context;
    struct cpu_map *map; /* of the RAM that pw_cpu_run was last given */
    struct translator *translator;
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
    struct pw_cpu *cpu = memory_new(sizeof *cpu);
    *cpu = (struct pw_cpu){.bus = {.read = read_cycle, .write = write_cycle, .context = cpu},
                           .read = read,
                           .write = write,
                           .context = context};
    cpu->cpu.type = (uint8_t)type;
    pw_cpu_clear(cpu);
    return cpu;
}

static void unmap_ram(struct pw_cpu *cpu)
{
    translator_free(memory_take(&cpu->translator));
    free(cpu->map);
}

void pw_cpu_destroy(struct pw_cpu *cpu)
{
    if (cpu)
        unmap_ram(cpu);
    free(cpu);
}

void pw_cpu_clear(struct pw_cpu *cpu)
{
    if (!cpu || cpu->stepping)
        return;
    cpu_power_on(&cpu->cpu, cpu->cpu.type);
    cpu->cpu.reset_due = false;
    cpu->cpu.s = 0xfd;
    cpu->bus.irq = cpu->bus.nmi = false;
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

static bool map_ram(struct pw_cpu *cpu, uint8_t *ram)
{
    if (!cpu || !ram || cpu->stepping)
        return false;
    if (!cpu->map || cpu->map->write[0] != ram) {
        unmap_ram(cpu);
        cpu->map = memory_new(sizeof *cpu->map);
        cpu_map_flat(cpu->map, ram);
    }
    return true;
}

uint64_t pw_cpu_run(struct pw_cpu *cpu, uint8_t *ram, uint64_t cycles)
{
    return map_ram(cpu, ram) ? cpu_run_fast(&cpu->cpu, &cpu->bus, cpu->map, 0, MIN(cycles, INT64_MAX)) : 0;
}

uint64_t pw_cpu_run_translated(struct pw_cpu *cpu, uint8_t *ram, uint64_t cycles)
{
    if (!map_ram(cpu, ram))
        return 0;
    struct translator_board board = {&cpu->cpu, &cpu->bus, cpu->map, ram, UINT16_MAX + 1, 0x8000};
    if (!cpu->translator && !(cpu->translator = translator_new(board, TRANSLATE_AT_ONCE)))
        return 0;
    translator_note_new_ram(cpu->translator);
    return translator_run(cpu->translator, 0, MIN(cycles, INT64_MAX));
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

unsigned pw_cpu_disassemble(const struct pw_cpu *cpu, uint16_t address, const uint8_t bytes[3], char *text, size_t size)
{
    if (!cpu || !bytes || !text)
        return 0;
    struct instruction instruction = instruction_decode(cpu->cpu.type, address, bytes);
    instruction_format(&instruction, NULL, text, size);
    return instruction.length;
}

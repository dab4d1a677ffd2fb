/* The exact core: every bus access is made, and the interrupt lines are sampled after each. */
#include "cpu/fast.h"
#include "cpu/opcodes.h"
#include "cpu/registers.h"

struct core {
    struct registers r;
    struct cpu *cpu;
    struct cpu_bus *bus;
    bool cmos;
    /* Whether an interrupt was wanted at the end of the last cycle, and of the one before, which is what counts. */
    bool wanted, wanted_before;
    enum cpu_entry entered;
};

STEP void sample_lines(struct core *c)
{
    struct cpu *cpu = c->cpu;
    if (c->bus->nmi != cpu->nmi_line) {
        cpu->nmi_line = c->bus->nmi;
        cpu->nmi_latched |= cpu->nmi_line;
    }
    c->wanted_before = c->wanted;
    c->wanted = cpu->nmi_latched | (c->bus->irq & !(c->r.vdi & FLAG_I));
}

static __attribute__((noinline)) uint8_t read_by_call(struct core *c, uint16_t address, enum cpu_access access)
{
    c->bus->last_read = c->bus->read(c->bus->context, address, access);
    sample_lines(c);
    return c->bus->last_read;
}

static __attribute__((noinline)) uint8_t read_cycle(struct core *c, uint16_t address, enum cpu_access access)
{
    struct cpu_bus *bus = c->bus;
    unsigned hazards = PAGE_IO | TRAP_READ | (access == ACCESS_DATA ? TRAP_STRAY_READ : 0);
    if (!bus->map || *bus->now >= bus->quiet_until || (bus->map->flags[address >> 8] & hazards))
        return read_by_call(c, address, access);
    ++*bus->now;
    sample_lines(c);
    return bus->last_read = bus->map->read[address >> 8][address & 0xff];
}

static __attribute__((noinline)) void write_cycle(struct core *c, uint16_t address, uint8_t value,
                                                  enum cpu_access access)
{
    c->bus->write(c->bus->context, address, value, access);
    sample_lines(c);
}

// clang-format off
STEP uint8_t fetch(struct core *c) { return read_cycle(c, (uint16_t)c->r.pc++, ACCESS_OPERAND); }
STEP uint8_t read_data(struct core *c, uint16_t at) { return read_cycle(c, at, ACCESS_DATA); }
STEP void idle(struct core *c, size_t at) { read_cycle(c, (uint16_t)at, ACCESS_DUMMY); }
STEP void write_data(struct core *c, uint16_t at, uint8_t value) { write_cycle(c, at, value, ACCESS_DATA); }
STEP void write_back(struct core *c, uint16_t at, uint8_t value) { write_cycle(c, at, value, ACCESS_DUMMY); }
STEP bool polled(const struct core *c) { return c->wanted; }
// clang-format on

#define cpu_of(c) ((c)->cpu)
#define note_entry(c, entry) ((c)->entered = (entry))
#define may_idle(c, at) ((void)(at), true)
#define may_read(c, at) ((void)(at), true)
#define may_write(c, at) ((void)(at), true)
#define may_unmask(c) true

/* An NMOS branch does not look at the lines in its second cycle, so a taken one can put an interrupt off. */
STEP void poll_branch(struct core *c, bool due_at_first_cycle, bool crosses)
{
    if (!c->cmos)
        c->wanted_before = due_at_first_cycle || (crosses && c->wanted_before);
}

#include "cpu/definition.h"

static void take_vector(struct core *c, uint16_t vector)
{
    c->r.vdi |= FLAG_I;
    if (c->cmos)
        register_CLD(&c->r);
    jump_through(c, vector, (uint16_t)(vector + 1));
    c->wanted_before = false; /* One instruction of the handler always runs. */
}

static void enter_handler(struct core *c, enum cpu_entry entry, uint16_t site)
{
    uint8_t slot = c->r.s;
    uint8_t break_flag = entry == ENTRY_BRK ? FLAG_B : 0;
    push_pc(c);
    /* An NMI that has come by now takes the vector, and on the NMOS chip does so even from a BRK. */
    if (c->cpu->nmi_latched && !(c->cmos && entry == ENTRY_BRK)) {
        c->cpu->nmi_latched = false;
        entry = ENTRY_NMI;
    }
    push(c, pack_flags(&c->r) | break_flag);
    take_vector(c, entry == ENTRY_NMI ? NMI_VECTOR : IRQ_VECTOR);
    note_frame(c, slot, entry, site);
}

static bool control_BRK(struct core *c)
{
    fetch(c);
    enter_handler(c, ENTRY_BRK, (uint16_t)(c->r.pc - 2));
    return true;
}

static bool control_JAM(struct core *c)
{
    idle(c, c->r.pc--);
    c->cpu->jammed = true;
    c->cpu->jammed_steps = 0;
    c->wanted_before = false;
    return true;
}

/* Nothing drives the address lines, but for two cycles in which bit 0 falls: &FFFF, &FFFE, &FFFE, then &FFFF for ever.
 * Source: SingleStepTests. Test: tests/traces/jam.json. */
static void read_while_jammed(struct cpu *cpu, struct cpu_bus *bus)
{
    bus->read(bus->context, cpu->jammed_steps == 1 || cpu->jammed_steps == 2 ? 0xfffe : 0xffff, ACCESS_DUMMY);
    if (cpu->jammed_steps < 3)
        cpu->jammed_steps++;
}

static void interrupt(struct core *c)
{
    read_cycle(c, (uint16_t)c->r.pc, ACCESS_OPCODE);
    idle(c, c->r.pc);
    enter_handler(c, ENTRY_IRQ, (uint16_t)c->r.pc);
}

/* The interrupt sequence with its three pushes turned into reads. */
static void reset(struct core *c)
{
    read_cycle(c, (uint16_t)c->r.pc, ACCESS_OPCODE);
    idle(c, c->r.pc);
    for (int pushes = 0; pushes < 3; pushes++, c->r.s--)
        idle(c, stack_address(c, 0));
    for (unsigned slot = 0; slot < sizeof c->cpu->entries; slot++)
        c->cpu->entries[slot] = ENTRY_NONE;
    c->cpu->reset_due = c->cpu->jammed = c->cpu->nmi_latched = false;
    take_vector(c, RESET_VECTOR);
    c->entered = ENTRY_RESET;
}

#define CASE(code, mnemonic, mode, kind)                                                                               \
    case code:                                                                                                         \
        EXECUTE(mnemonic, mode, kind) return done;

// NOLINTBEGIN(bugprone-branch-clone): many codes are the same NOP.
static bool execute(struct core *c, uint8_t code)
{
    bool done;
    switch (code) {
        COMMON_OPCODES(CASE)
    }
    if (c->cmos) {
        switch (code) {
            CMOS_OPCODES(CASE)
        }
    }
    switch (code) {
        NMOS_OPCODES(CASE)
    }
    return false;
}
// NOLINTEND(bugprone-branch-clone)

enum cpu_entry cpu_step(struct cpu *cpu, struct cpu_bus *bus)
{
    struct core core = {.r = load_registers(cpu), .cpu = cpu, .bus = bus, .cmos = cpu->type == CPU_65C12};
    if (cpu->reset_due)
        reset(&core);
    else if (cpu->jammed)
        read_while_jammed(cpu, bus);
    else if (cpu->interrupt_due)
        interrupt(&core);
    else
        execute(&core, read_cycle(&core, (uint16_t)core.r.pc++, ACCESS_OPCODE));
    cpu->interrupt_due = core.wanted_before;
    store_registers(cpu, &core.r);
    return core.entered;
}

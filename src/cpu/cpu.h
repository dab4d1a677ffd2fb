/* The NMOS 6502 and the 65C12: their state, and the exact core, which makes every bus access. */
#ifndef PITWALL_CPU_CPU_H
#define PITWALL_CPU_CPU_H
#include <pitwall/types.h>

struct cpu_map;
struct serialiser;

enum cpu_type { CPU_6502, CPU_65C12 };

enum cpu_flag {
    FLAG_C = 0x01,
    FLAG_Z = 0x02,
    FLAG_I = 0x04,
    FLAG_D = 0x08,
    FLAG_B = 0x10, /* only ever in a pushed copy */
    FLAG_ONE = 0x20,
    FLAG_V = 0x40,
    FLAG_N = 0x80,
};

enum { STACK_PAGE = 0x100, NMI_VECTOR = 0xfffa, RESET_VECTOR = 0xfffc, IRQ_VECTOR = 0xfffe };

enum cpu_entry { ENTRY_NONE, ENTRY_JSR, ENTRY_BRK, ENTRY_IRQ, ENTRY_NMI, ENTRY_RESET };

/* How a return address came to be on the stack. No real chip keeps this: it is what makes a backtrace true. */
struct cpu_frame {
    uint16_t site;   /* the JSR or BRK, or the instruction that the interrupt put off */
    uint16_t target; /* where it went */
};

struct cpu {
    uint16_t pc;
    uint8_t a, x, y, s, p;
    uint8_t type;       /* enum cpu_type */
    bool interrupt_due; /* the next step is an interrupt sequence, not the instruction at pc */
    bool reset_due;
    bool nmi_line, nmi_latched;
    bool jammed;          /* pc stays at the jam until a reset */
    uint8_t jammed_steps; /* the first few; only a bare CPU is stepped while it is jammed, so this is not saved */
    /* Both are indexed by the stack slot of a return address's high byte. Any other push to a slot makes it
     * ENTRY_NONE, so the live frames are the slots from s + 2 up that have an entry. */
    uint8_t entries[256]; /* enum cpu_entry */
    struct cpu_frame frames[256];
};

enum cpu_access { ACCESS_OPCODE, ACCESS_OPERAND, ACCESS_DATA, ACCESS_DUMMY };

/* One call is one cycle. It leaves irq and nmi (true is asserted) as they stand at the end of that cycle. */
struct cpu_bus {
    uint8_t (*read)(void *context, uint16_t address, enum cpu_access access);
    void (*write)(void *context, uint16_t address, uint8_t value, enum cpu_access access);
    void *context;
    bool irq, nmi;
    /* Optional, to spare most calls. While *now is before quiet_until, the CPU reads plain pages of the map by itself,
     * and counts the cycle. The lines must not change in that time. */
    const struct cpu_map *map;
    uint64_t *now, quiet_until;
    uint8_t last_read;  /* kept by the CPU */
    uint64_t new_limit; /* for cpu_run_fast, when its I/O has news. If the map has changed, this must stop it */
};

/* "6502" or "65c12", in any case. */
bool cpu_type_by_name(const char *name, enum cpu_type *type, struct pw_error *error);
/* Leaves a reset due. */
void cpu_power_on(struct cpu *cpu, enum cpu_type type);
/* Runs one instruction, or one interrupt or reset sequence, and says what it entered. A jammed CPU makes one read. */
enum cpu_entry cpu_step(struct cpu *cpu, struct cpu_bus *bus);

static inline bool cpu_next_is_instruction(const struct cpu *cpu)
{
    return !cpu->interrupt_due && !cpu->reset_due && !cpu->jammed;
}

uint16_t cpu_register(const struct cpu *cpu, enum pw_register name);
/* Setting the I flag also withdraws an IRQ that was due. */
void cpu_set_register(struct cpu *cpu, enum pw_register name, uint16_t value);
void cpu_serialise(struct serialiser *serialiser, struct cpu *cpu);
#endif

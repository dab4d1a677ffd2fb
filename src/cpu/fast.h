/* The fast core: the same opcode definition as cpu_step, over page tables. It never polls for interrupts, and
 * touches I/O only where an absolute instruction's last cycle does, which is too late to affect that instruction's
 * poll. Where more might matter it leaves, before any side effect, for cpu_step to run that instruction. */
#ifndef PITWALL_CPU_FAST_H
#define PITWALL_CPU_FAST_H
#include "cpu/cpu.h"
#include "cpu/opcodes.h"

enum { CPU_LONGEST_INSTRUCTION_CYCLES = 8, CPU_LONGEST_STRETCH = 2 /* cycles that I/O may add to its one */ };

enum cpu_page_flag {
    /* Some address in the page has this trap; cpu_map.traps says which. */
    TRAP_EXECUTE = 0x01,
    TRAP_READ = 0x02,
    TRAP_WRITE = 0x04,
    PAGE_IO = 0x08,
    PAGE_DISPLAYED = 0x10,
    PAGE_EXACT_CODE = 0x20, /* fetching an opcode here has a side effect */
    PAGE_LAST = 0x40,       /* the next page does not follow this one in the host's memory, or is I/O */
    TRAP_STRAY_READ = 0x80, /* as TRAP_READ, but set apart from a debugger's */
};

/* Only in cpu_map.traps: cpu_step is left any jump here for which cpu_jump_may_stray holds. */
enum { TRAP_STRAY_JUMP = 0x08 };
enum { JUMP_ABSOLUTE = 0x4c, JUMP_INDIRECT = 0x6c }; /* opcodes */

/* Whether this is a jump into the top half of memory, through a pointer or from another 16K. A JSR in the low pages
 * does not count, since it may push over itself and so cannot be run twice. */
static inline bool cpu_jump_may_stray(unsigned opcode, size_t from, size_t to)
{
    bool is_direct = opcode == JUMP_ABSOLUTE || (opcode == OPCODE_JSR && from >= 0x200);
    return (opcode == JUMP_INDIRECT || (is_direct && (from ^ to) & 0xc000)) && to >= 0x8000;
}

/* What came of the access to I/O that ends an instruction. It is small enough to be returned in registers. */
struct cpu_io {
    uint64_t now; /* when the cycle ended */
    uint8_t value;
    bool has_news; /* in the bus: its lines, as they stand after the access, and its new limit */
};

struct cpu_map {
    const uint8_t *read[256];
    uint8_t *write[256];
    uint8_t flags[256];
    /* Set by cpu_map_prepare */
    size_t plain_reads_end, plain_writes_end; /* below these, memory is one piece of RAM with nothing to check */
    uint8_t run_first[256], run_last[256];    /* the run of pages round each one that code can pass through freely */
    uint8_t first_trap[256], last_trap[256];  /* within each page that has TRAP_EXECUTE */
    /* Called before a store changes a byte in a PAGE_DISPLAYED page. */
    void (*before_displayed_store)(void *context, uint16_t address, uint64_t now);
    /* These three are needed if any page is PAGE_IO. `now` is when the cycle starts. */
    struct cpu_io (*read_io)(void *context, uint16_t address, uint64_t now);
    struct cpu_io (*write_io)(void *context, uint16_t address, uint64_t now, uint8_t value, uint16_t pc);
    /* Reading the address again would give what it just did, and change nothing, until this time or the limit. */
    uint64_t (*io_is_steady_until)(void *context, uint16_t address);
    void *context;
    uint8_t traps[0x10000];
};

/* Call after any change, unless it only points whole runs of pages from &8000 up at other memory. Page &FF must be
 * PAGE_LAST. */
void cpu_map_prepare(struct cpu_map *map);
/* Maps 64K of plain RAM into a map that is all zeros. */
void cpu_map_flat(struct cpu_map *map, uint8_t *ram);

struct cpu_code_range {
    size_t first, end;
};
/* Finds the addresses round pc at which the fast core may start any instruction. Returns where address 0 would be if
 * all memory were laid out like them, or 0 if pc is not one. */
uintptr_t cpu_map_find_code(const struct cpu_map *map, size_t pc, struct cpu_code_range *range);

/* Starts instructions while the time is before `limit`, and then any that are sure to end within
 * CPU_LONGEST_INSTRUCTION_CYCLES of it and by bus->quiet_until. Returns the time reached, which may be `now`.
 * The lines of `bus` must not change before limit + CPU_LONGEST_INSTRUCTION_CYCLES, except by its own I/O. */
uint64_t cpu_run_fast(struct cpu *cpu, const struct cpu_bus *bus, const struct cpu_map *map, uint64_t now,
                      uint64_t limit);

struct cpu_store_listener { /* zeros for none */
    void (*hear)(void *context, const uint8_t *byte);
    void *context;
};
/* The same, telling of each store above the stack. */
uint64_t cpu_run_fast_aloud(struct cpu *cpu, const struct cpu_bus *bus, const struct cpu_map *map, uint64_t now,
                            uint64_t limit, struct cpu_store_listener listener);
#endif

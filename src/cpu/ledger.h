/* What each instruction has done with memory. Every byte of every bank has a cell, and the board says which page of
 * cells lies behind each page of addresses. */
#ifndef PITWALL_CPU_LEDGER_H
#define PITWALL_CPU_LEDGER_H
#include "cpu/fast.h"
#include <pitwall/coverage.h>

enum {
    LEDGER_CELLS = 0x60000,
    LEDGER_LINK_LIMIT = 250000, /* past this, bytes are still marked, but not with who reached them */
    LEDGER_HAS_RUN = 1 << 24,
    LEDGER_CACHE_SIZE = 16384,
};

/* An instruction. */
struct ledger_site {
    uint32_t bytes; /* as it was last run, the opcode lowest, with LEDGER_HAS_RUN */
    uint32_t page;  /* of the cells that it last reached, plus one; 0 if none since its bytes changed */
    uint64_t runs;
    union {
        uint8_t *reached; /* the bits of its link to that page */
        uint64_t taken;   /* of a branch */
    };
};

/* What one instruction has reached, in one way, within one page. */
struct ledger_link {
    uint32_t from, page; /* a cell, and a page of cells */
    enum pw_reference_kind kind;
    bool is_named; /* by the operand alone, with no index or pointer */
    uint8_t reached[32];
};

struct ledger {
    uint16_t pages[256];     /* of cells */
    unsigned paging_latches; /* the board's note of what those were worked out from */
    uint64_t weight;         /* that a run adds to the counts: 0 in a replay */
    /* By address, and not zero if so since they were last cleared. `ran` has the instruction's length. */
    uint8_t ran[0x10000], read[0x10000], written[0x10000];
    uint8_t uses[LEDGER_CELLS]; /* enum pw_use; the stack's are only in `read` and `written` */
    struct ledger_site sites[LEDGER_CELLS];
    struct kept_link *links;
    struct cached_link {
        uint64_t key;
        struct ledger_link *link;
    } cache[LEDGER_CACHE_SIZE];
};

struct ledger *ledger_new(void);
void ledger_free(struct ledger *ledger);
/* The first with NULL; NULL after the last. */
const struct ledger_link *ledger_next_link(const struct ledger *ledger, const struct ledger_link *link);

static inline uint32_t ledger_cell(const struct ledger *ledger, size_t address)
{
    return (uint32_t)ledger->pages[address >> 8 & 0xff] << 8 | (address & 0xff);
}

static inline bool ledger_has_reached(const uint8_t *reached, size_t address)
{
    return reached[(address & 0xff) >> 3] >> (address & 7) & 1;
}

/* An instruction as the CPU was about to run it. */
struct ledger_entry {
    uint32_t bytes;
    uint16_t pc, address; /* the second is of its data, if it has any */
    uint8_t x, s;
};

/* For the exact core: the first before an instruction, and the second after it. */
struct ledger_entry ledger_open_entry(const struct cpu *cpu, const struct cpu_map *map);
void ledger_post_entry(struct ledger *ledger, const struct cpu *cpu, struct ledger_entry entry);
/* Before an instruction, given its pc, X and S: all but its counts and a branch's link. It passes over a jump through a
 * pointer that only the exact core may read. */
void ledger_post_ahead(struct ledger *ledger, enum cpu_type type, const struct cpu_map *map, struct ledger_entry entry,
                       uint8_t y);
/* After an interrupt sequence. */
void ledger_post_interrupt(struct ledger *ledger, const struct cpu *cpu, enum cpu_entry entered);

/* As cpu_run_fast_aloud, but it posts each instruction, and starts none past the limit. */
uint64_t cpu_run_noting(struct cpu *cpu, const struct cpu_bus *bus, const struct cpu_map *map, uint64_t now,
                        uint64_t limit, struct ledger *ledger, struct cpu_store_listener listener);
#endif

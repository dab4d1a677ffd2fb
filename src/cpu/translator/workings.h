/* The inside of a translator: what it knows of memory, and what its code works with as it runs. */
#ifndef PITWALL_CPU_TRANSLATOR_WORKINGS_H
#define PITWALL_CPU_TRANSLATOR_WORKINGS_H
#include "cpu/translator/translator.h"

enum { PAGE_BYTES = 0x100, PAGE_COUNT = 0x100, VERSIONS = 3, CACHE_SIZE = 8 << 20 };
/* The fast core runs what is left when a check of the time fails, so checks must be no more cycles apart than this. */
enum { LONGEST_LEAD = 28 };

/* The opcodes that have been run at an address. There is more than one only where a program modifies it. */
struct sighting {
    uint8_t opcodes[VERSIONS];
    uint8_t count, oldest;
    uint8_t considered; /* a bit for each that the page's translation took into account */
};

/* A page of one bank. Jumps within it are direct, and all others go through `entries`, so it can be dropped alone. */
struct code_page {
    const uint8_t *entries[PAGE_BYTES]; /* each checks the time; ROUTINE_LEAVE where there is no code */
    const uint8_t *bytes;
    struct code_page *next; /* at the same address */
    unsigned number;
    unsigned cells; /* the page of them, in a ledger */
    unsigned heat;  /* instructions left to the exact core, for want of code */
    unsigned translations;
    bool is_translated;
    struct sighting sightings[PAGE_BYTES];
    uint8_t source[PAGE_BYTES]; /* as it was translated */
};

enum routine {
    ROUTINE_LEAVE,
    ROUTINE_ENTER,
    ROUTINE_FIND_READ,
    ROUTINE_FIND_STORE,
    ROUTINE_READ_IO,
    ROUTINE_WRITE_IO,
    ROUTINE_WAIT,
    ROUTINE_POST,
    ROUTINE_NOTE_REACH,
    ROUTINE_COUNT
};
enum use { USE_NONE, USE_READ, USE_WRITE, USE_MODIFY, USE_COUNT };
enum guard { GUARD_BUILT_IN = 1 /* to some translation */, GUARD_WATCHED = 2 };

struct translator {
    /* Shared with translated code */
    int64_t time;                /* counts up to 0, at `limit` */
    int32_t nz, carry, overflow; /* Z if the low byte of the first is zero, and N if it is negative */
    uint8_t forbidden_flags;     /* D, which is never set in translated code, and I if clearing it would interrupt */
    uint8_t trapped_values[256];
    uint32_t plain_ends[USE_COUNT], low_ram_end; /* the last is as for writes, but takes in the screen */
    struct ledger *ledger;
    struct code_page *mapped[PAGE_COUNT]; /* `nowhere` until the page has been looked for */

    struct translator_board board;
    uint64_t limit;
    uint64_t turned_at; /* when a loop that only waits last went round, by the jump at turning_pc */
    uint32_t turning_pc;
    unsigned trapped_registers, checked_registers; /* the second are those that the code looks at */
    bool posts;                                    /* the code does, to the ledger */
    bool has_new_ram, has_new_paging, has_new_map;

    /* Weighing it against the fast core, in cycles */
    enum translator_zeal zeal;
    uint64_t debt, rest_left, next_rest, since_rest;

    uint8_t *cache;
    uint32_t cache_used, routines_size, routines[ROUTINE_COUNT];
    struct writer *writer;

    struct code_page nowhere, *pages[PAGE_COUNT], *ram_pages[TRANSLATOR_LARGEST_RAM / PAGE_BYTES];
    /* All that the map has ever had. Code checks only for those, so putting a trap back costs nothing. */
    uint8_t flags_seen[PAGE_COUNT], traps_seen[0x10000];
    /* By place in RAM. A store to a computed address looks at the guard. A byte that a program is known to change is
     * unsteady: code reads it afresh each time, so no store to it need be noticed. */
    uint8_t guards[TRANSLATOR_LARGEST_RAM];
    bool unsteady[TRANSLATOR_LARGEST_RAM];
};

/* At least ram_size, for a byte of ROM. */
static inline size_t place_in_ram(const struct translator *translator, const uint8_t *byte)
{
    return (uintptr_t)byte - (uintptr_t)translator->board.ram;
}

/* pages.c */
void pages_start(struct translator *translator);
void pages_free(struct translator *translator);
/* Acts on the changes that have been noted. */
void pages_catch_up(struct translator *translator);
/* NULL where only the exact core may run code. */
struct code_page *pages_find(struct translator *translator, unsigned number);
/* Notes the opcode that is about to be run, and says whether a new translation would know no more of it. */
bool page_has_considered(struct translator *translator, struct code_page *page, uint8_t low);
void page_drop(struct translator *translator, struct code_page *page);
void pages_mark_unsteady(struct translator *translator, size_t place);

/* writer.c. These two are false if the host refuses the code. */
bool writer_start(struct translator *translator);
bool writer_translate(struct translator *translator, struct code_page *page);

/* routines.c */
/* Runs from an entry, with the CPU's registers, until the code leaves. */
void routines_run(struct translator *translator, const uint8_t *entry);
#endif

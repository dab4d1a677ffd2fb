/* The translating tier: cpu_run_fast's contract, kept by x86-64 code that is made a page of 6502 code at a time.
 *
 *   translator.c    the way in: what to run, when to translate, and when to give way to the fast core
 *   pages.c         what is known of each page of code, and what makes a translation stale
 *   plan.c          a page's instructions, in order
 *   flow.c          where the time is checked, and which flags are wanted
 *   writer.c        the code round each instruction: entries, checks, exits and jumps
 *   operands.c      addressing modes
 *   operations.c    a row for each mnemonic, and the code for those that work on data
 *   flags.c         where the flags are kept
 *   stack.c         pushes, pulls, calls and returns
 *   jumps.c         jumps and branches
 *   waiting.c       loops that only wait
 *   posting.c       keeping a ledger
 *   routines.c      the code that all pages share, and the C that it calls
 *   x86.c           the assembler
 *
 * Translated code leaves before any side effect of an instruction that it cannot run, and cpu_step runs that one. */
#ifndef PITWALL_CPU_TRANSLATOR_TRANSLATOR_H
#define PITWALL_CPU_TRANSLATOR_TRANSLATOR_H
#include "cpu/ledger.h"

enum { TRANSLATOR_LARGEST_RAM = 0x30000 };

struct translator_board {
    struct cpu *cpu; /* whose type must not change */
    const struct cpu_bus *bus;
    const struct cpu_map *map;
    /* All of the RAM, in one piece that starts with page 0. Whatever else the map shows is ROM. */
    uint8_t *ram;
    size_t ram_size;
    size_t fixed_end; /* addresses below this, from &200 to &8000, are never paged */
};

enum translator_zeal {
    TRANSLATE_NEVER,
    TRANSLATE_WHEN_WORTHWHILE,
    /* For tests, which never give way to the fast core */
    TRANSLATE_SOON,
    TRANSLATE_AT_ONCE,
};

/* NULL unless this is x86-64, and the host has executable memory. Every call but translator_run accepts that. */
struct translator *translator_new(struct translator_board board, enum translator_zeal zeal);
void translator_free(struct translator *translator);

/* Any change that translated code did not make must be reported, by one of these. */
void translator_note_store(struct translator *translator, const uint8_t *byte);
void translator_note_new_ram(struct translator *translator);
void translator_note_new_roms(struct translator *translator);
void translator_note_paging(struct translator *translator); /* only pointers from &8000 up */
void translator_note_new_map(struct translator *translator);

/* Has it leave before any instruction at which A, X, Y, S or P holds a value whose entry has the bit 1 << PW_A and so
 * on. `registers` has all the bits that any entry has. */
void translator_trap_registers(struct translator *translator, unsigned registers, const uint8_t values[256]);

/* Has it post each instruction, as cpu_run_noting does. NULL stops that. */
void translator_set_ledger(struct translator *translator, struct ledger *ledger);

/* As cpu_run_fast, but it may also stop at code that has seldom run. */
uint64_t translator_run(struct translator *translator, uint64_t now, uint64_t limit);
#endif

/* Programs written for Acorn's ROMs sometimes jump into them, or read them, at addresses of their own choosing. A ROM
 * that lists the addresses it offers (see docs/firmware.md) is watched, and any other use of it is explained to the
 * user. The watch only looks: it is no part of the state, and the machine does what it would have done. */
#ifndef PITWALL_MACHINE_ROM_WATCH_H
#define PITWALL_MACHINE_ROM_WATCH_H
#include "machine/model.h"

struct machine;

struct rom_watch {
    uint16_t lists[SIDEWAYS_SLOTS + 1]; /* where in each ROM its offers start; 0 if it has none */
    uint16_t stray_read;                /* the first of the latest run of reads that were not on offer, or 0 */
    uint16_t reader; /* the instruction that made the last of them, or 0 once the program has moved on */
    unsigned stray_count;
    uint64_t stray_read_at;
    uint64_t looked_at;   /* for a dead end */
    unsigned stuck_looks; /* how many in a row have found one */
};

/* Sets a trap on every address of ROM. Each is sprung once at most, which is why watching costs nothing. */
void rom_watch_arm(struct machine *machine);
/* The step just taken ended at an address with TRAP_STRAY_JUMP. */
void rom_watch_arrival(struct machine *machine);
/* The step being taken reads an address with TRAP_STRAY_READ. */
void rom_watch_read(struct machine *machine, uint16_t address);
/* Many games read ROM as noise, and any bytes will do. So a stray read is told of only if the program goes on to jam,
 * run into a BRK or stop dead. Call this after each exact step while there is one. */
void rom_watch_after_step(struct machine *machine);
#endif

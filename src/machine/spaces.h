/* A byte of memory is named by a space and an address. Every space but the CPU's is there whatever is paged in, at the
 * addresses where the CPU would find it. */
#ifndef PITWALL_MACHINE_SPACES_H
#define PITWALL_MACHINE_SPACES_H
#include "machine/input.h"
#include "machine/model.h"

struct machine;

/* Recordings store these numbers. */
enum memory_space {
    SPACE_CPU,    /* whatever is paged in now, and I/O */
    SPACE_MAIN,   /* &0000-&7FFF */
    SPACE_SHADOW, /* the Master's: the screen at &3000-&7FFF, ANDY at &8000-&8FFF and HAZEL at &C000-&DFFF */
    SPACE_OS,     /* &C000-&FFFF */
    SPACE_BANK,   /* plus a sideways slot: &8000-&BFFF */
    SPACE_COUNT = SPACE_BANK + SIDEWAYS_SLOTS,
};

enum memory_kind {
    MEMORY_ABSENT, /* outside the space, or an empty socket */
    MEMORY_RAM,
    MEMORY_ROM,
    MEMORY_IO,
};

/* "cpu", "main", "shadow", "os", or "bank 0" to "bank 15". */
const char *memory_space_name(enum memory_space space);
/* "0" to "15" for a sideways bank, or "main", "shadow" or "os"; "" for the CPU's. */
const char *space_short_name(enum memory_space space);
bool space_by_name(const char *name, enum memory_space *space);
/* On any model. */
bool space_can_have(enum memory_space space, uint16_t address);
/* A poke has an effect only on RAM and I/O. */
enum memory_kind machine_memory_kind(const struct machine *machine, enum memory_space space, uint16_t address);
/* The space that the CPU reaches at an address now; SPACE_CPU for I/O. */
enum memory_space machine_space_at(const struct machine *machine, uint16_t address);
/* What it would reach if `paged` were paged in too. */
enum memory_space machine_space_with(const struct machine *machine, enum memory_space paged, uint16_t address);
/* Disturbs nothing. &FF outside the space. */
uint8_t machine_peek_in(const struct machine *machine, enum memory_space space, uint16_t address);

static inline struct input input_poke(enum memory_space space, uint16_t address, uint8_t value)
{
    return (struct input){INPUT_POKE, address, (uint64_t)space << 8 | value};
}
#endif

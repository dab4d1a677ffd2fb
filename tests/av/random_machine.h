/* Machines that run random programs, which hit I/O, take interrupts and rewrite themselves. */
#ifndef PITWALL_TESTS_AV_RANDOM_MACHINE_H
#define PITWALL_TESTS_AV_RANDOM_MACHINE_H
#include "machine/machine.h"

#include <glib.h>

static inline unsigned below(GRand *random, unsigned limit)
{
    return g_rand_int(random) % limit;
}

/* Often that of a device. */
uint16_t random_address(GRand *random);
/* Whether its programs are short loops, and so are translated. */
bool seed_has_loops(uint32_t seed);
struct machine *random_machine(uint32_t seed);
/* `which` is the kind: 0 moves the pc, and from 5 up they are pokes. */
struct input random_input(GRand *random, unsigned which, bool is_for_loops);
#endif

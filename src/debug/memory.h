/* Memory by space and address, as a user names it and changes it. */
#ifndef PITWALL_DEBUG_MEMORY_H
#define PITWALL_DEBUG_MEMORY_H
#include "base/buffer.h"
#include "base/error.h"
#include "machine/spaces.h"

struct debugger;

enum { ADDRESS_COUNT = 0x10000, SIDEWAYS_FIRST = 0x8000, SIDEWAYS_LAST = 0xbfff, IO_FIRST = 0xfc00, IO_LAST = 0xfeff };

/* Fails, saying what is there, unless all of the bytes are in the space. */
bool space_holds(const struct machine *machine, enum memory_space space, uint16_t first, size_t size,
                 struct pw_error *error);
/* How many bytes the space has from there on without a break. */
unsigned space_room(const struct machine *machine, enum memory_space space, uint16_t first);
/* Logs and makes the writes. It fails, changing nothing, unless each is to RAM or I/O. */
bool debugger_poke(struct debugger *debugger, enum memory_space space, uint16_t first, struct bytes bytes,
                   struct pw_error *error);
#endif

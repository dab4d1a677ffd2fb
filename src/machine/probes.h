/* What a debugger can plug into a machine, besides traps on addresses. None of it is state. */
#ifndef PITWALL_MACHINE_PROBES_H
#define PITWALL_MACHINE_PROBES_H
#include "cpu/ledger.h"
#include "machine/spaces.h"

enum { TRAPPED_LINE_LIMIT = 1024 };

/* A run stops at the first boundary in that line of each field. machine_clear_traps clears these too. */
void machine_trap_line(struct machine *machine, unsigned line);

/* While there is one, every instruction is posted to it. */
void machine_set_ledger(struct machine *machine, struct ledger *ledger);
/* A byte's cell in a ledger; SPACE_CPU means what is paged in now. */
uint32_t machine_cell(const struct machine *machine, enum memory_space space, uint16_t address);
/* And back again. I/O is in SPACE_CPU. */
enum memory_space cell_space(uint32_t cell);
uint16_t cell_address(uint32_t cell);

/* What answers at an address. */
enum device machine_device_at(const struct machine *machine, uint16_t address);
#endif

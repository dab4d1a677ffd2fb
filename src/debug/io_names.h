/* Short names for what is written in I/O space, and for what interrupts. */
#ifndef PITWALL_DEBUG_IO_NAMES_H
#define PITWALL_DEBUG_IO_NAMES_H
#include "machine/machine.h"

/* "palette", or for the CRTC's data the register that is selected now; "" where nothing answers. */
void io_name_register(struct machine *machine, uint16_t address, char *name, size_t size);
/* What is asking for an IRQ now. Returns the flags of the VIA that is, if one is. */
uint8_t io_name_irq(const struct machine *machine, char *name, size_t size);
#endif

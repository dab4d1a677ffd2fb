/* What is plugged into a machine or set inside it: sideways ROMs, the printer, the serial line, the cassette recorder,
 * the start-up links and the Master's settings. The manual is peripherals.md. */
#ifndef PITWALL_PERIPHERALS_H
#define PITWALL_PERIPHERALS_H
#include <pitwall/types.h>

PW_BEGIN_DECLARATIONS

/* These are inputs: states and recordings hold them, and a rewind undoes them. The operating system notices ROMs at
 * the next Break, and links and settings at power-on or Ctrl+Break. */

/* Slots are 0 to 15. A ROM has up to 16K, and one of up to 8K appears twice. */
bool pw_fit_rom(struct pw_machine *machine, unsigned slot, const uint8_t *bytes, size_t size, struct pw_error *error);
/* With NULL for the path, the slot gets back what it had at first. */
bool pw_fit_rom_file(struct pw_machine *machine, unsigned slot, const char *path, struct pw_error *error);
/* The value is as OSBYTE 255 reads it: 255 with no link made. Fails on the Master, which has none. */
bool pw_set_links(struct pw_machine *machine, unsigned value, struct pw_error *error);

/* What *CONFIGURE sets. Both are false on a model that has no CMOS RAM. */
enum { PW_CMOS_SIZE = 50 };
bool pw_get_cmos(struct pw_machine *machine, uint8_t settings[PW_CMOS_SIZE]);
bool pw_set_cmos(struct pw_machine *machine, const uint8_t settings[PW_CMOS_SIZE]);

/* What a port sends is taken whether or not anything is connected; if nothing is, there is one notice. What is sent
 * again after a rewind is not given twice. */
enum pw_port { PW_PORT_PRINTER, PW_PORT_SERIAL, PW_PORT_TAPE };
/* The tape port gives UEF chunks. After these bytes they make an image. */
#define PW_UEF_HEADER "UEF File!\0\x0a\0"
enum { PW_UEF_HEADER_SIZE = 12 };

/* It is called in the middle of an instruction, and must not use the machine. */
typedef void pw_port_function(void *context, const uint8_t *bytes, size_t size);
/* Each takes the place of what was connected, and NULL disconnects. False if a file could not be opened, or the last
 * one finished. A tape's file must be named .uef, and must not be there yet. */
bool pw_connect(struct pw_machine *machine, enum pw_port port, pw_port_function *take, void *context,
                struct pw_error *error);
bool pw_connect_file(struct pw_machine *machine, enum pw_port port, const char *path, struct pw_error *error);
/* Brings those files up to date. One that cannot be written is disconnected. */
bool pw_flush_ports(struct pw_machine *machine, struct pw_error *error);

PW_END_DECLARATIONS
#endif

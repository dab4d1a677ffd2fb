/* &FE08-&FE1F: the 6850, the serial ULA and the cassette deck, wired together. Break resets none of it. */
#ifndef PITWALL_MACHINE_SERIAL_H
#define PITWALL_MACHINE_SERIAL_H
#include "base/buffer.h"
#include "base/readout.h"
#include "chips/mc6850.h"
#include "chips/serial_ula.h"
#include "machine/cassette.h"

struct serial {
    struct mc6850 acia;
    struct serial_ula ula;
    struct cassette deck;
    bool line_is_ready; /* something on the RS423 socket answers RTS with CTS */
};

void serial_power_on(struct serial *serial);
void serial_connect_line(struct serial *serial);
/* The id is from tape_shelf_add, or 0 to eject. */
void serial_insert_tape(struct serial *serial, const struct tape_shelf *shelf, uint64_t id, uint64_t now);

static inline bool serial_is_ula(uint8_t address_low)
{
    return address_low >= 0x10;
}

static inline bool serial_is_status(uint8_t address_low)
{
    return !serial_is_ula(address_low) && (address_low & 1) == MC6850_CONTROL_STATUS;
}

/* address_low is &08 to &1F. Neither chip answers from &18 on. */
uint8_t serial_read(struct serial *serial, const struct tape_shelf *shelf, uint8_t address_low, uint64_t now);
void serial_write(struct serial *serial, const struct tape_shelf *shelf, uint8_t address_low, uint8_t value,
                  uint64_t now);
uint8_t serial_peek(const struct serial *serial, const struct tape_shelf *shelf, uint8_t address_low, uint64_t now);
void serial_advance(struct serial *serial, const struct tape_shelf *shelf, uint64_t now);

/* These five are as of the last call that took the time. */
uint64_t serial_next_event(const struct serial *serial);
bool serial_irq(const struct serial *serial);
bool serial_motor_on(const struct serial *serial);
/* The ULA puts out its tones while RTS is active. */
bool serial_is_recording(const struct serial *serial);
/* The motor is on and there is tape left to play: the time to fast-forward. */
bool serial_tape_moving(const struct serial *serial);

void serial_serialise(struct serialiser *serialiser, struct serial *serial);
/* Check this before adopting a state that has been loaded. */
bool serial_is_on_shelf(const struct serial *serial, const struct tape_shelf *shelf);
void serial_describe(const struct serial *serial, const struct tape_shelf *shelf, uint64_t now, struct readout *out);
#endif

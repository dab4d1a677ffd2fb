#include "machine/serial.h"

#include "base/cycles.h"

enum { UNUSED_ADDRESS = 0x18, SHEILA = 0xfe };

/* The ULA holds CTS active for the cassette. What is on the RS423 socket answers RTS with CTS: were it always active,
 * Acorn's OS would look for something to send at every tick, and run more slowly than on a bare machine.
 * Test: irq-load.mon. */
static void drive_acia(struct serial *serial)
{
    mc6850_set_dcd(&serial->acia, serial_ula_dcd_high(&serial->ula));
    bool is_answered = serial->line_is_ready && !mc6850_rts_high(&serial->acia);
    mc6850_set_cts(&serial->acia, serial_ula_rs423_selected(&serial->ula) && !is_answered);
    mc6850_set_transmit_clock(&serial->acia, serial_ula_transmit_clock_eighths(&serial->ula));
}

void serial_power_on(struct serial *serial)
{
    serial_ula_power_on(&serial->ula);
    mc6850_power_on(&serial->acia, serial_ula_transmit_clock_eighths(&serial->ula));
    serial->deck = (struct cassette){.due_at = NEVER};
}

void serial_connect_line(struct serial *serial)
{
    serial->line_is_ready = true;
    drive_acia(serial);
}

static void hear(struct serial *serial, enum tape_tone tone)
{
    serial_ula_hear(&serial->ula, tone == TAPE_HIGH);
    mc6850_set_dcd(&serial->acia, serial_ula_dcd_high(&serial->ula));
    if (tone != TAPE_SILENCE && !serial_ula_rs423_selected(&serial->ula))
        mc6850_receive(&serial->acia, tone == TAPE_HIGH, SERIAL_ULA_BURST_CLOCKS);
}

void serial_advance(struct serial *serial, const struct tape_shelf *shelf, uint64_t now)
{
    mc6850_advance(&serial->acia, now);
    while (serial->deck.due_at <= now) {
        hear(serial, cassette_play(&serial->deck, shelf));
        if (!serial_tape_moving(serial))
            hear(serial, TAPE_SILENCE);
    }
}

void serial_insert_tape(struct serial *serial, const struct tape_shelf *shelf, uint64_t id, uint64_t now)
{
    serial_advance(serial, shelf, now);
    hear(serial, TAPE_SILENCE);
    cassette_insert(&serial->deck, shelf, id);
    cassette_set_motor(&serial->deck, serial_motor_on(serial), now);
}

void serial_write(struct serial *serial, const struct tape_shelf *shelf, uint8_t address_low, uint8_t value,
                  uint64_t now)
{
    serial_advance(serial, shelf, now);
    if (!serial_is_ula(address_low)) {
        mc6850_write(&serial->acia, address_low & 1, value, now);
        drive_acia(serial);
    } else if (address_low < UNUSED_ADDRESS) {
        serial_ula_write(&serial->ula, value);
        drive_acia(serial);
        cassette_set_motor(&serial->deck, serial_motor_on(serial), now);
    }
}

uint8_t serial_read(struct serial *serial, const struct tape_shelf *shelf, uint8_t address_low, uint64_t now)
{
    if (serial_is_ula(address_low)) {
        /* The ULA has no read/write pin, so a read loads it with what is left on the bus: the address's high byte. */
        serial_write(serial, shelf, address_low, SHEILA, now);
        return 0;
    }
    serial_advance(serial, shelf, now);
    return mc6850_read(&serial->acia, address_low & 1, now);
}

uint8_t serial_peek(const struct serial *serial, const struct tape_shelf *shelf, uint8_t address_low, uint64_t now)
{
    struct serial copy = *serial;
    return serial_read(&copy, shelf, address_low, now);
}

uint64_t serial_next_event(const struct serial *serial)
{
    return earlier(serial->deck.due_at, mc6850_next_event(&serial->acia));
}

bool serial_irq(const struct serial *serial)
{
    return mc6850_irq(&serial->acia);
}

bool serial_motor_on(const struct serial *serial)
{
    return serial_ula_motor_on(&serial->ula);
}

bool serial_is_recording(const struct serial *serial)
{
    return serial_motor_on(serial) && !serial_ula_rs423_selected(&serial->ula) && !mc6850_rts_high(&serial->acia);
}

bool serial_tape_moving(const struct serial *serial)
{
    return serial->deck.due_at != NEVER;
}

void serial_serialise(struct serialiser *serialiser, struct serial *serial)
{
    mc6850_serialise(serialiser, &serial->acia);
    serial_ula_serialise(serialiser, &serial->ula);
    cassette_serialise(serialiser, &serial->deck);
    if (serialiser->version > 1)
        serialise_bool(serialiser, &serial->line_is_ready);
}

bool serial_is_on_shelf(const struct serial *serial, const struct tape_shelf *shelf)
{
    return cassette_is_on_shelf(&serial->deck, shelf);
}

void serial_describe(const struct serial *serial, const struct tape_shelf *shelf, uint64_t now, struct readout *out)
{
    struct serial current = *serial;
    serial_advance(&current, shelf, now);
    mc6850_describe(&current.acia, now, out);
    serial_ula_describe(&current.ula, out);
    cassette_describe(&current.deck, shelf, out);
}

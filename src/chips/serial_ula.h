/* Acorn's serial ULA: baud rate clocks, the choice of RS423 or cassette, the motor relay and the carrier detector.
 * From a cassette it makes the receive clock out of the signal itself, in bursts: one for each half wave of 2400 Hz,
 * and two for each of 1200 Hz. So the 6850 follows a tape that runs fast or slow. */
#ifndef PITWALL_CHIPS_SERIAL_ULA_H
#define PITWALL_CHIPS_SERIAL_ULA_H
#include "base/readout.h"
#include "base/serialiser.h"

enum { SERIAL_ULA_BURST_CLOCKS = 4 };

struct serial_ula {
    uint16_t carrier_bursts; /* of unbroken high tone; it stops counting once DCD is over */
    uint8_t control;
};

void serial_ula_power_on(struct serial_ula *ula);
void serial_ula_write(struct serial_ula *ula, uint8_t value);
/* One burst of the high tone, or else anything that breaks it. */
void serial_ula_hear(struct serial_ula *ula, bool high_tone);

bool serial_ula_motor_on(const struct serial_ula *ula);
bool serial_ula_rs423_selected(const struct serial_ula *ula);
bool serial_ula_dcd_high(const struct serial_ula *ula);
/* The period of the transmit clock, in eighths of a cycle. */
uint16_t serial_ula_transmit_clock_eighths(const struct serial_ula *ula);

void serial_ula_serialise(struct serialiser *serialiser, struct serial_ula *ula);
void serial_ula_describe(const struct serial_ula *ula, struct readout *out);
#endif

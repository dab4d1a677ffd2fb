#include "chips/serial_ula.h"

enum {
    CONTROL_RECEIVE_RATE_SHIFT = 3,
    CONTROL_RS423 = 0x40,
    CONTROL_MOTOR = 0x80,
    /* The ULA is clocked at 16/13 MHz: 13 eighths of a cycle. */
    CLOCK_EIGHTHS = 13,
    FASTEST_BAUD = 19200,
    /* DCD rises after 0.2 s of carrier, and falls a burst later though the carrier goes on. Protected loaders tell
     * leaders apart by this. Source: measurements of Ferranti ULAs, recorded in beebjit. */
    DCD_BURSTS = 960,
};

static unsigned divisor(unsigned rate_bits)
{
    static const uint16_t divisors[] = {1, 16, 4, 128, 2, 64, 8, 256};
    return divisors[rate_bits & 7];
}

void serial_ula_power_on(struct serial_ula *ula)
{
    *ula = (struct serial_ula){0};
}

void serial_ula_write(struct serial_ula *ula, uint8_t value)
{
    ula->control = value;
    if (!serial_ula_motor_on(ula))
        serial_ula_hear(ula, false);
}

void serial_ula_hear(struct serial_ula *ula, bool high_tone)
{
    if (!high_tone)
        ula->carrier_bursts = 0;
    else if (ula->carrier_bursts <= DCD_BURSTS)
        ula->carrier_bursts++;
}

bool serial_ula_motor_on(const struct serial_ula *ula)
{
    return ula->control & CONTROL_MOTOR;
}

bool serial_ula_rs423_selected(const struct serial_ula *ula)
{
    return ula->control & CONTROL_RS423;
}

bool serial_ula_dcd_high(const struct serial_ula *ula)
{
    return ula->carrier_bursts == DCD_BURSTS && !serial_ula_rs423_selected(ula);
}

uint16_t serial_ula_transmit_clock_eighths(const struct serial_ula *ula)
{
    return (uint16_t)(CLOCK_EIGHTHS * divisor(ula->control));
}

void serial_ula_serialise(struct serialiser *serialiser, struct serial_ula *ula)
{
    serialise_u16(serialiser, &ula->carrier_bursts);
    serialise_u8(serialiser, &ula->control);
}

void serial_ula_describe(const struct serial_ula *ula, struct readout *out)
{
    readout_group(out, "serial ULA");
    readout_byte(out, "control", ula->control);
    readout_either(out, "port", serial_ula_rs423_selected(ula), "cassette", "RS423");
    readout_either(out, "motor", serial_ula_motor_on(ula), "off", "on");
    readout_number(out, "transmit", FASTEST_BAUD / divisor(ula->control), "baud");
    readout_number(out, "receive", FASTEST_BAUD / divisor(ula->control >> CONTROL_RECEIVE_RATE_SHIFT), "baud");
}

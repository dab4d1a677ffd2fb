/* Motorola MC6850 ACIA. The receiver follows the clock pulses that it is given. The transmitter keeps true time, and
 * gives whole frames. */
#ifndef PITWALL_CHIPS_MC6850_H
#define PITWALL_CHIPS_MC6850_H
#include "base/readout.h"
#include "base/serialiser.h"

enum mc6850_reg { MC6850_CONTROL_STATUS, MC6850_DATA };

enum mc6850_status {
    MC6850_RDRF = 0x01,
    MC6850_TDRE = 0x02,
    MC6850_DCD = 0x04,
    MC6850_CTS = 0x08,
    MC6850_FE = 0x10,
    MC6850_OVRN = 0x20,
    MC6850_PE = 0x40,
    MC6850_IRQ = 0x80,
};

struct mc6850_receiver {
    uint16_t frame;          /* the bits so far, the start bit lowest */
    uint8_t bit_count;       /* 0 while waiting for a start bit */
    uint8_t clock_count;     /* since the last sample, or since the line fell */
    bool after_bad_stop_bit; /* and the line has not been high since */
};

struct mc6850_frame {
    uint64_t starts_at, ends_at;
    uint32_t bit_cycles;
    uint8_t data, data_bits, stop_bits;
    char parity; /* N, E or O */
};

struct mc6850 {
    uint64_t transfer_at;    /* when the transmit data register empties; NEVER if it is empty */
    uint64_t shifted_out_at; /* when the last stop bit of the previous byte ends */
    uint64_t divider_from;   /* when the last reset ended. NEVER in a chip from a format 1 file, where it runs free */
    uint16_t transmit_clock_eighths; /* the clock's period, in eighths of a cycle */
    struct mc6850_receiver receiver;
    uint8_t control;
    uint8_t latched_status; /* RDRF, DCD, FE, OVRN and PE */
    uint8_t received, to_send;
    struct mc6850_frame sent; /* until it is taken, which is at once, so it is not saved */
    bool overrun_pending;
    bool dcd_high, cts_high;
};

/* The chip starts held in master reset. */
void mc6850_power_on(struct mc6850 *acia, uint16_t transmit_clock_eighths);
uint8_t mc6850_read(struct mc6850 *acia, enum mc6850_reg reg, uint64_t now);
void mc6850_write(struct mc6850 *acia, enum mc6850_reg reg, uint8_t value, uint64_t now);
uint8_t mc6850_peek(const struct mc6850 *acia, enum mc6850_reg reg, uint64_t now);
void mc6850_advance(struct mc6850 *acia, uint64_t now);
uint64_t mc6850_next_event(const struct mc6850 *acia);
uint8_t mc6850_status(const struct mc6850 *acia);
bool mc6850_irq(const struct mc6850 *acia);
bool mc6850_is_reset(const struct mc6850 *acia);
bool mc6850_rts_high(const struct mc6850 *acia);
/* The frame that the last advance began to send, if any. */
bool mc6850_take_sent(struct mc6850 *acia, struct mc6850_frame *frame);

void mc6850_set_dcd(struct mc6850 *acia, bool high);
void mc6850_set_cts(struct mc6850 *acia, bool high);
/* Takes effect from the next byte that starts. Advance the chip first. */
void mc6850_set_transmit_clock(struct mc6850 *acia, uint16_t eighths);
/* Pulses of the receive clock, during which the data line is at this level. */
void mc6850_receive(struct mc6850 *acia, bool level, unsigned clocks);

void mc6850_serialise(struct serialiser *serialiser, struct mc6850 *acia);
void mc6850_describe(const struct mc6850 *acia, uint64_t now, struct readout *out);
#endif

/* MOS 6522 VIA. Times are absolute counts of the chip's own clock; a time takes in what the timers do in that tick,
 * and an access in the same tick comes after it. Nothing is ticked: each call first works out what has happened since
 * the previous one. Figures are those of Rockwell's R6522 data sheet; docs/accuracy.md says what is not modelled. */
#ifndef PITWALL_CHIPS_VIA_H
#define PITWALL_CHIPS_VIA_H
#include "base/readout.h"
#include <stdbool.h>
#include <stdint.h>

struct serialiser;

enum via_reg {
    VIA_ORB,
    VIA_ORA,
    VIA_DDRB,
    VIA_DDRA,
    VIA_T1C_LOW,
    VIA_T1C_HIGH,
    VIA_T1L_LOW,
    VIA_T1L_HIGH,
    VIA_T2C_LOW,
    VIA_T2C_HIGH,
    VIA_SR,
    VIA_ACR,
    VIA_PCR,
    VIA_IFR,
    VIA_IER,
    VIA_ORA_NO_HANDSHAKE,
};

enum via_flag {
    VIA_FLAG_CA2 = 0x01,
    VIA_FLAG_CA1 = 0x02,
    VIA_FLAG_SR = 0x04,
    VIA_FLAG_CB2 = 0x08,
    VIA_FLAG_CB1 = 0x10,
    VIA_FLAG_T2 = 0x20,
    VIA_FLAG_T1 = 0x40,
    VIA_FLAG_ANY = 0x80,
};

enum via_acr_bit { VIA_ACR_T2_COUNTS_PB6 = 0x20, VIA_ACR_T1_FREE_RUNS = 0x40, VIA_ACR_T1_DRIVES_PB7 = 0x80 };

enum via_shift_mode {
    VIA_SHIFT_OFF,
    VIA_SHIFT_IN_T2,
    VIA_SHIFT_IN_CLOCK,
    VIA_SHIFT_IN_CB1,
    VIA_SHIFT_OUT_FOR_EVER,
    VIA_SHIFT_OUT_T2,
    VIA_SHIFT_OUT_CLOCK,
    VIA_SHIFT_OUT_CB1,
};

enum via_side { VIA_A, VIA_B };

struct via_port {
    uint8_t output, ddr;
    uint8_t outside; /* 0 where something outside pulls the pin low */
    uint8_t latch;
    bool latch_holds;
    bool c1, c2;       /* as driven from outside */
    bool c2_handshake; /* low, in the handshake and pulse modes */
};

struct via { /* No pointers: assignment is a snapshot. */
    uint64_t time;
    struct via_port ports[2];
    uint32_t t1_ticks_left; /* to the tick in which it reads &FFFF; 0 in that tick */
    uint16_t t1_latch, t2;
    uint8_t t2_latch;
    bool t1_armed, t2_armed;
    bool t2_counts_next_tick, t2_low_reloads;
    bool pb7;
    uint8_t sr, shift_edges_left; /* above 16, the ticks before the first edge count too */
    bool shift_clock_low, shifted_out, shift_flag_due;
    uint8_t acr, pcr, ifr, ier;
    uint8_t flags_just_set; /* by a timer in this very tick, which beats an access that would clear them */
};

void via_power_on(struct via *via);
/* The RES pin: clears all but the timers, their latches and the shift register. */
void via_reset(struct via *via, uint64_t now);
void via_pass_ticks(struct via *via, uint64_t now);

static inline void via_advance(struct via *via, uint64_t now)
{
    if (now > via->time)
        via_pass_ticks(via, now);
}

uint8_t via_read(struct via *via, enum via_reg reg, uint64_t now);
void via_write(struct via *via, enum via_reg reg, uint8_t value, uint64_t now);
/* Whether a read of it leaves every flag and pin alone. */
static inline bool via_only_reports(enum via_reg reg)
{
    return !((1U << VIA_ORB | 1U << VIA_ORA | 1U << VIA_T1C_LOW | 1U << VIA_T2C_LOW | 1U << VIA_SR) >> reg & 1);
}

/* What via_read would return, without clearing any flag. For the monitor. */
uint8_t via_peek(const struct via *via, enum via_reg reg, uint64_t now);

void via_set_c1(struct via *via, enum via_side side, bool level, uint64_t now);
/* For the two below, when there is a change. */
void via_change_port(struct via *via, enum via_side side, uint8_t outside);
void via_change_c2(struct via *via, enum via_side side, bool level, uint64_t now);

static inline void via_set_port(struct via *via, enum via_side side, uint8_t outside, uint64_t now)
{
    via_advance(via, now);
    if (outside != via->ports[side].outside)
        via_change_port(via, side, outside);
}

static inline void via_set_c2(struct via *via, enum via_side side, bool level, uint64_t now)
{
    if (level != via->ports[side].c2)
        via_change_c2(via, side, level, now);
}

/* The data sheet asks for DDRB bit 7 as well, but beebjit records that a real chip does not. */
static inline uint8_t via_with_timer_on_pb7(const struct via *via, int pins)
{
    enum { PB7 = 0x80 };
    return (uint8_t)(via->acr & VIA_ACR_T1_DRIVES_PB7 ? (pins & ~PB7) | (via->pb7 ? PB7 : 0) : pins);
}

/* The pins, as of the last call. A pin that the chip does not drive is high. */
static inline uint8_t via_port_output(const struct via *via, enum via_side side)
{
    uint8_t driven = (uint8_t)(via->ports[side].output | ~via->ports[side].ddr);
    return side == VIA_B ? via_with_timer_on_pb7(via, driven) : driven;
}

bool via_c2_output(const struct via *via, enum via_side side);

static inline bool via_irq(const struct via *via)
{
    return via->ifr & via->ier;
}

static inline enum via_shift_mode via_shift_mode(const struct via *via)
{
    return (enum via_shift_mode)(via->acr >> 2 & 7);
}

/* No later than when IRQ is next asserted unprompted, or NEVER. */
uint64_t via_next_event(const struct via *via);
/* The same for any flag, enabled or not. */
uint64_t via_next_flag(const struct via *via);

/* It must have been advanced to `now`. */
void via_serialise(struct serialiser *serialiser, struct via *via, uint64_t now);
/* Its groups start with `name`. */
void via_describe(const struct via *via, const char *name, uint64_t now, struct readout *out);

/* Between via.c and via_timers.c. */
void via_shift_by_cb1(struct via *via, bool rising);
void via_start_shifting(struct via *via);
#endif

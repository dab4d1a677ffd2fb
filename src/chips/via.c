/* The 6522's registers, ports and control lines. */
#include "chips/via.h"

/* One side's nibble of PCR. */
enum {
    C1_RISING = 0x1,
    C2_INDEPENDENT = 0x2,
    C2_RISING = 0x4,
    C2_OUTPUT = 0x8,
    C2_MODE = 0xe,
    C2_HANDSHAKE = 0x8,
    C2_PULSE = 0xa,
    C2_LOW = 0xc,
};

enum { PB6 = 0x40 };

static const uint8_t c1_flags[] = {VIA_FLAG_CA1, VIA_FLAG_CB1};
static const uint8_t c2_flags[] = {VIA_FLAG_CA2, VIA_FLAG_CB2};

static unsigned control(const struct via *via, enum via_side side)
{
    return via->pcr >> 4 * side & 0xfU;
}

void via_power_on(struct via *via)
{
    const struct via_port floating = {.outside = 0xff, .c1 = true, .c2 = true};
    *via = (struct via){.ports = {floating, floating},
                        .t1_ticks_left = 0x10000,
                        .t1_latch = 0xffff,
                        .t2 = 0xffff,
                        .t2_latch = 0xff,
                        .pb7 = true,
                        .shifted_out = true};
}

void via_reset(struct via *via, uint64_t now)
{
    via_advance(via, now);
    for (struct via_port *port = via->ports; port < via->ports + 2; port++)
        *port = (struct via_port){.outside = port->outside, .c1 = port->c1, .c2 = port->c2};
    via->acr = via->pcr = via->ifr = via->ier = via->flags_just_set = via->shift_edges_left = 0;
    via->t1_armed = via->t2_armed = via->shift_clock_low = via->shift_flag_due = false;
    via->pb7 = true;
}

static uint8_t pins(const struct via *via, enum via_side side)
{
    return via_port_output(via, side) & via->ports[side].outside;
}

bool via_c2_output(const struct via *via, enum via_side side)
{
    if (side == VIA_B && via_shift_mode(via) != VIA_SHIFT_OFF)
        return via_shift_mode(via) < VIA_SHIFT_OUT_FOR_EVER || via->shifted_out;
    unsigned mode = control(via, side) & C2_MODE;
    return mode == C2_HANDSHAKE || mode == C2_PULSE ? !via->ports[side].c2_handshake : mode != C2_LOW;
}

/* Port A reads its pins; port B reads its own output register for those that are outputs. That a latch lets go once it
 * has been read is from WDC's data sheet. */
static uint8_t input_register(const struct via *via, enum via_side side)
{
    const struct via_port *port = &via->ports[side];
    uint8_t seen = port->latch_holds && (via->acr >> side & 1) ? port->latch : pins(via, side);
    return side == VIA_A ? seen : via_with_timer_on_pb7(via, (port->output & port->ddr) | (seen & ~port->ddr));
}

/* The flag is set by the pulse that takes the count past zero: figure 19. */
static void count_pb6_fall(struct via *via, uint8_t pins_before)
{
    if (!(via->acr & VIA_ACR_T2_COUNTS_PB6) || !(pins_before & ~pins(via, VIA_B) & PB6))
        return;
    if (via->t2-- == 0 && via->t2_armed) {
        via->ifr |= VIA_FLAG_T2;
        via->t2_armed = false;
    }
}

void via_change_port(struct via *via, enum via_side side, uint8_t outside)
{
    uint8_t before = pins(via, VIA_B);
    via->ports[side].outside = outside;
    count_pb6_fall(via, before);
}

void via_set_c1(struct via *via, enum via_side side, bool level, uint64_t now)
{
    struct via_port *port = &via->ports[side];
    if (level == port->c1)
        return;
    via_advance(via, now);
    port->c1 = level;
    if (side == VIA_B)
        via_shift_by_cb1(via, level);
    if (level != (control(via, side) & C1_RISING))
        return;
    via->ifr |= c1_flags[side];
    port->latch = pins(via, side);
    port->latch_holds = via->acr >> side & 1;
    port->c2_handshake = false;
}

void via_change_c2(struct via *via, enum via_side side, bool level, uint64_t now)
{
    via_advance(via, now);
    via->ports[side].c2 = level;
    if ((control(via, side) & (C2_OUTPUT | C2_RISING)) == (level ? C2_RISING : 0U))
        via->ifr |= c2_flags[side];
}

static void clear_flags(struct via *via, unsigned flags)
{
    via->ifr &= (uint8_t) ~(flags & ~via->flags_just_set);
}

static void acknowledge_port(struct via *via, enum via_side side, bool handshakes)
{
    unsigned mode = control(via, side) & C2_MODE;
    bool independent = (mode & (C2_OUTPUT | C2_INDEPENDENT)) == C2_INDEPENDENT;
    clear_flags(via, c1_flags[side] | (independent ? 0U : c2_flags[side]));
    if (handshakes && (mode == C2_HANDSHAKE || mode == C2_PULSE))
        via->ports[side].c2_handshake = true;
}

static uint8_t register_value(const struct via *via, enum via_reg reg)
{
    switch (reg) {
    case VIA_ORB:
        return input_register(via, VIA_B);
    case VIA_ORA:
    case VIA_ORA_NO_HANDSHAKE:
        return input_register(via, VIA_A);
    case VIA_DDRB:
        return via->ports[VIA_B].ddr;
    case VIA_DDRA:
        return via->ports[VIA_A].ddr;
    case VIA_T1C_LOW:
        return (uint8_t)(via->t1_ticks_left - 1);
    case VIA_T1C_HIGH:
        return (uint8_t)((via->t1_ticks_left - 1) >> 8);
    case VIA_T1L_LOW:
        return (uint8_t)via->t1_latch;
    case VIA_T1L_HIGH:
        return (uint8_t)(via->t1_latch >> 8);
    case VIA_T2C_LOW:
        return (uint8_t)via->t2;
    case VIA_T2C_HIGH:
        return (uint8_t)(via->t2 >> 8);
    case VIA_SR:
        return via->sr;
    case VIA_ACR:
        return via->acr;
    case VIA_PCR:
        return via->pcr;
    case VIA_IFR:
        return (uint8_t)(via->ifr | (via_irq(via) ? VIA_FLAG_ANY : 0));
    case VIA_IER:
        break;
    }
    return via->ier | VIA_FLAG_ANY;
}

uint8_t via_read(struct via *via, enum via_reg reg, uint64_t now)
{
    via_advance(via, now);
    uint8_t value = register_value(via, reg);
    switch (reg) {
    case VIA_ORB:
        acknowledge_port(via, VIA_B, false); /* Port B handshakes only on writes. */
        via->ports[VIA_B].latch_holds = false;
        break;
    case VIA_ORA:
        acknowledge_port(via, VIA_A, true);
        via->ports[VIA_A].latch_holds = false;
        break;
    case VIA_T1C_LOW:
        clear_flags(via, VIA_FLAG_T1);
        break;
    case VIA_T2C_LOW:
        clear_flags(via, VIA_FLAG_T2);
        break;
    case VIA_SR:
        clear_flags(via, VIA_FLAG_SR);
        via_start_shifting(via);
        break;
    default:
        break;
    }
    return value;
}

uint8_t via_peek(const struct via *via, enum via_reg reg, uint64_t now)
{
    struct via copy = *via;
    return via_read(&copy, reg, now);
}

static void write_acr(struct via *via, uint8_t value)
{
    via->acr = value;
    /* In the tick of an underflow, one-shot mode wins whichever way the write goes. Source: Chris Evans' VIA.AC6. */
    if ((via->flags_just_set & VIA_FLAG_T1) && !(value & VIA_ACR_T1_FREE_RUNS))
        via->t1_armed = false;
    if (via_shift_mode(via) == VIA_SHIFT_OFF) {
        via->shift_edges_left = 0;
        via->shift_clock_low = via->shift_flag_due = false;
        clear_flags(via, VIA_FLAG_SR);
    }
}

static void write_t1_latch_high(struct via *via, uint8_t value)
{
    via->t1_latch = (uint16_t)(value << 8 | (via->t1_latch & 0xff));
    clear_flags(via, VIA_FLAG_T1);
}

static void write_port_b(struct via *via, uint8_t *reg, uint8_t value)
{
    uint8_t before = pins(via, VIA_B);
    *reg = value;
    count_pb6_fall(via, before);
}

void via_write(struct via *via, enum via_reg reg, uint8_t value, uint64_t now)
{
    via_advance(via, now);
    switch (reg) {
    case VIA_ORB:
        write_port_b(via, &via->ports[VIA_B].output, value);
        acknowledge_port(via, VIA_B, true);
        break;
    case VIA_ORA:
        via->ports[VIA_A].output = value;
        acknowledge_port(via, VIA_A, true);
        break;
    case VIA_ORA_NO_HANDSHAKE:
        via->ports[VIA_A].output = value;
        break;
    case VIA_DDRB:
        write_port_b(via, &via->ports[VIA_B].ddr, value);
        break;
    case VIA_DDRA:
        via->ports[VIA_A].ddr = value;
        break;
    case VIA_T1C_LOW:
    case VIA_T1L_LOW:
        via->t1_latch = (uint16_t)((via->t1_latch & 0xff00) | value);
        break;
    case VIA_T1L_HIGH:
        write_t1_latch_high(via, value);
        break;
    case VIA_T1C_HIGH:
        write_t1_latch_high(via, value);
        via->t1_ticks_left = via->t1_latch + 2U;
        via->t1_armed = true;
        via->pb7 = false;
        break;
    case VIA_T2C_LOW:
        via->t2_latch = value;
        break;
    case VIA_T2C_HIGH:
        via->t2 = (uint16_t)(value << 8 | via->t2_latch);
        via->t2_armed = true;
        via->t2_counts_next_tick = via->t2_low_reloads = false;
        clear_flags(via, VIA_FLAG_T2);
        break;
    case VIA_SR:
        via->sr = value;
        clear_flags(via, VIA_FLAG_SR);
        via_start_shifting(via);
        break;
    case VIA_ACR:
        write_acr(via, value);
        break;
    case VIA_PCR:
        via->pcr = value;
        break;
    case VIA_IFR:
        clear_flags(via, value);
        break;
    case VIA_IER:
        via->ier = (uint8_t)((value & VIA_FLAG_ANY ? via->ier | value : via->ier & ~value) & ~VIA_FLAG_ANY);
        break;
    }
}

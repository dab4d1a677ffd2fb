/* The 6522's state, for files and for people. */
#include "base/serialiser.h"
#include "chips/via.h"

static void serialise_port(struct serialiser *serialiser, struct via_port *port)
{
    serialise_u8(serialiser, &port->output);
    serialise_u8(serialiser, &port->ddr);
    serialise_u8(serialiser, &port->outside);
    serialise_u8(serialiser, &port->latch);
    serialise_bool(serialiser, &port->latch_holds);
    serialise_bool(serialiser, &port->c1);
    serialise_bool(serialiser, &port->c2);
    serialise_bool(serialiser, &port->c2_handshake);
}

void via_serialise(struct serialiser *serialiser, struct via *via, uint64_t now)
{
    via->time = now;
    serialise_port(serialiser, &via->ports[VIA_A]);
    serialise_port(serialiser, &via->ports[VIA_B]);
    serialise_u32(serialiser, &via->t1_ticks_left);
    serialiser_require(serialiser, via->t1_ticks_left <= 0xffff + 2);
    serialise_u16(serialiser, &via->t1_latch);
    serialise_bool(serialiser, &via->t1_armed);
    serialise_bool(serialiser, &via->pb7);
    serialise_u16(serialiser, &via->t2);
    serialise_u8(serialiser, &via->t2_latch);
    serialise_bool(serialiser, &via->t2_armed);
    serialise_bool(serialiser, &via->t2_counts_next_tick);
    serialise_bool(serialiser, &via->t2_low_reloads);
    serialise_u8(serialiser, &via->sr);
    serialise_u8_below(serialiser, &via->shift_edges_left, 19);
    serialise_bool(serialiser, &via->shift_clock_low);
    serialise_bool(serialiser, &via->shifted_out);
    serialise_bool(serialiser, &via->shift_flag_due);
    serialise_u8(serialiser, &via->acr);
    serialise_u8(serialiser, &via->pcr);
    serialise_u8_below(serialiser, &via->ifr, VIA_FLAG_ANY);
    serialise_u8_below(serialiser, &via->ier, VIA_FLAG_ANY);
    serialise_u8(serialiser, &via->flags_just_set);
}

static void describe_port(const struct via *via, const char *name, enum via_side side, struct readout *out)
{
    static const char *const c2_modes[] = {
        "falling", "falling, independent", "rising", "rising, independent", "handshake", "pulse", "low", "high"};
    const struct via_port *port = &via->ports[side];
    bool is_a = side == VIA_A;
    unsigned control = via->pcr >> 4 * side & 0xfU;
    readout_group(out, "%s port %c", name, is_a ? 'A' : 'B');
    readout_byte(out, is_a ? "ORA" : "ORB", port->output);
    readout_byte(out, is_a ? "DDRA" : "DDRB", port->ddr);
    readout_add(out, "reads", READING_BYTE, via_peek(via, is_a ? VIA_ORA : VIA_ORB, via->time),
                via->acr >> side & 1 ? "latching" : "");
    readout_either(out, is_a ? "CA1" : "CB1", control & 1, "falling", "rising");
    readout_choice(out, is_a ? "CA2" : "CB2", control >> 1, c2_modes);
}

void via_describe(const struct via *via, const char *name, uint64_t now, struct readout *out)
{
    static const char *const shift_modes[] = {"off",          "in by T2",  "in by the clock",  "in by CB1",
                                              "out for ever", "out by T2", "out by the clock", "out by CB1"};
    static const char *const flags[8] = {"CA2", "CA1", "SR", "CB2", "CB1", "T2", "T1"};
    struct via present = *via;
    via_advance(&present, now);
    describe_port(&present, name, VIA_A, out);
    describe_port(&present, name, VIA_B, out);
    readout_group(out, "%s timer 1", name);
    readout_word(out, "T1", (uint16_t)(present.t1_ticks_left - 1));
    readout_word(out, "latch", present.t1_latch);
    readout_either(out, "mode", present.acr & VIA_ACR_T1_FREE_RUNS, "one-shot", "free-running");
    readout_flag(out, "armed", present.t1_armed);
    readout_flag(out, "drives PB7", present.acr & VIA_ACR_T1_DRIVES_PB7);
    readout_group(out, "%s timer 2", name);
    readout_word(out, "T2", present.t2);
    readout_byte(out, "latch", present.t2_latch);
    readout_either(out, "mode", present.acr & VIA_ACR_T2_COUNTS_PB6, "one-shot", "counts PB6");
    readout_flag(out, "armed", present.t2_armed);
    readout_group(out, "%s control", name);
    readout_byte(out, "SR", present.sr);
    readout_choice(out, "shifting", via_shift_mode(&present), shift_modes);
    readout_byte(out, "ACR", present.acr);
    readout_byte(out, "PCR", present.pcr);
    readout_group(out, "%s interrupts", name);
    readout_bits(out, "IFR", via_peek(&present, VIA_IFR, now), flags);
    readout_bits(out, "IER", via_peek(&present, VIA_IER, now), flags);
}

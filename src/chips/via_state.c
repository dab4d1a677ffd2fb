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

static void describe_flags(const char *name, uint8_t flags, struct buffer *out)
{
    static const char *const names[] = {"CA2", "CA1", "SR", "CB2", "CB1", "T2", "T1"};
    buffer_printf(out, "  %s &%02X ", name, flags);
    for (int bit = 6; bit >= 0; bit--)
        if (flags >> bit & 1)
            buffer_printf(out, " %s", names[bit]);
    buffer_append_text(out, flags & ~VIA_FLAG_ANY ? "\n" : " none\n");
}

static void describe_port(const struct via *via, enum via_side side, struct buffer *out)
{
    static const char *const c2_modes[] = {
        "falling", "falling, independent", "rising", "rising, independent", "handshake", "pulse", "low", "high"};
    const struct via_port *port = &via->ports[side];
    char name = side == VIA_A ? 'A' : 'B';
    unsigned control = via->pcr >> 4 * side & 0xfU;
    buffer_printf(out, "  OR%c &%02X  DDR%c &%02X  reads &%02X%s  C%c1 %s  C%c2 %s\n", name, port->output, name,
                  port->ddr, via_peek(via, side == VIA_A ? VIA_ORA : VIA_ORB, via->time),
                  via->acr >> side & 1 ? " (latching)" : "", name, control & 1 ? "rising" : "falling", name,
                  c2_modes[control >> 1]);
}

void via_describe(const struct via *via, uint64_t now, struct buffer *out)
{
    static const char *const shift_modes[] = {"off",          "in by T2",  "in by the clock",  "in by CB1",
                                              "out for ever", "out by T2", "out by the clock", "out by CB1"};
    struct via present = *via;
    via_advance(&present, now);
    describe_port(&present, VIA_A, out);
    describe_port(&present, VIA_B, out);
    buffer_printf(out, "  T1 &%04X  latch &%04X  %s, %s%s\n", (uint16_t)(present.t1_ticks_left - 1), present.t1_latch,
                  present.acr & VIA_ACR_T1_FREE_RUNS ? "free-running" : "one-shot",
                  present.t1_armed ? "armed" : "spent", present.acr & VIA_ACR_T1_DRIVES_PB7 ? ", drives PB7" : "");
    buffer_printf(out, "  T2 &%04X  latch &%02X    %s, %s\n", present.t2, present.t2_latch,
                  present.acr & VIA_ACR_T2_COUNTS_PB6 ? "counts PB6" : "one-shot",
                  present.t2_armed ? "armed" : "spent");
    buffer_printf(out, "  SR &%02X  %s  ACR &%02X  PCR &%02X\n", present.sr, shift_modes[via_shift_mode(&present)],
                  present.acr, present.pcr);
    describe_flags("IFR", via_peek(&present, VIA_IFR, now), out);
    describe_flags("IER", via_peek(&present, VIA_IER, now), out);
}

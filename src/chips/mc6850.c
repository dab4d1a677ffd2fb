#include "chips/mc6850.h"

#include "base/cycles.h"

enum {
    CONTROL_DIVIDE = 0x03,
    CONTROL_MASTER_RESET = 0x03,
    CONTROL_TRANSMITTER = 0x60,
    CONTROL_TRANSMIT_IRQ = 0x20,
    CONTROL_RTS_HIGH = 0x40,
    CONTROL_RECEIVE_IRQ = 0x80,
    MOST_CLOCKS_PER_BIT = 64,
    MOST_BITS_SAMPLED = 11,
};

struct word_format {
    uint8_t data_bits;
    char parity;
    uint8_t stop_bits;
};

static struct word_format word_format(const struct mc6850 *acia)
{
    static const struct word_format formats[] = {{7, 'E', 2}, {7, 'O', 2}, {7, 'E', 1}, {7, 'O', 1},
                                                 {8, 'N', 2}, {8, 'N', 1}, {8, 'E', 1}, {8, 'O', 1}};
    return formats[(acia->control >> 2) & 7];
}

static unsigned bits_before_stop(struct word_format format)
{
    return 1U + format.data_bits + (format.parity != 'N');
}

static unsigned clocks_per_bit(const struct mc6850 *acia)
{
    static const uint8_t ratios[] = {1, 16, MOST_CLOCKS_PER_BIT, MOST_CLOCKS_PER_BIT};
    return ratios[acia->control & CONTROL_DIVIDE];
}

bool mc6850_is_reset(const struct mc6850 *acia)
{
    return (acia->control & CONTROL_DIVIDE) == CONTROL_MASTER_RESET;
}

static uint64_t transmit_bit_cycles(const struct mc6850 *acia)
{
    return (acia->transmit_clock_eighths * clocks_per_bit(acia) + 7) / 8;
}

static void master_reset(struct mc6850 *acia)
{
    acia->transfer_at = NEVER;
    acia->shifted_out_at = 0;
    acia->receiver = (struct mc6850_receiver){0};
    acia->latched_status = 0;
    acia->overrun_pending = false;
}

void mc6850_power_on(struct mc6850 *acia, uint16_t transmit_clock_eighths)
{
    *acia = (struct mc6850){.control = CONTROL_MASTER_RESET, .transmit_clock_eighths = transmit_clock_eighths};
    master_reset(acia);
}

void mc6850_advance(struct mc6850 *acia, uint64_t now)
{
    if (now < acia->transfer_at)
        return;
    struct word_format format = word_format(acia);
    acia->shifted_out_at =
        acia->transfer_at + (bits_before_stop(format) + format.stop_bits) * transmit_bit_cycles(acia);
    acia->sent = (struct mc6850_frame){acia->transfer_at,
                                       acia->shifted_out_at,
                                       (uint32_t)transmit_bit_cycles(acia),
                                       (uint8_t)(acia->to_send & ((1U << format.data_bits) - 1)),
                                       format.data_bits,
                                       format.stop_bits,
                                       format.parity};
    acia->transfer_at = NEVER;
}

bool mc6850_take_sent(struct mc6850 *acia, struct mc6850_frame *frame)
{
    *frame = acia->sent;
    acia->sent = (struct mc6850_frame){0};
    return frame->data_bits;
}

bool mc6850_rts_high(const struct mc6850 *acia)
{
    return (acia->control & CONTROL_TRANSMITTER) == CONTROL_RTS_HIGH;
}

uint64_t mc6850_next_event(const struct mc6850 *acia)
{
    return acia->transfer_at;
}

uint8_t mc6850_status(const struct mc6850 *acia)
{
    unsigned bits = acia->latched_status;
    if (acia->dcd_high)
        bits &= ~(unsigned)MC6850_RDRF;
    if (acia->transfer_at == NEVER && !acia->cts_high && !mc6850_is_reset(acia))
        bits |= MC6850_TDRE;
    if ((acia->control & CONTROL_RECEIVE_IRQ) && (bits & (MC6850_RDRF | MC6850_DCD)))
        bits |= MC6850_IRQ;
    if ((acia->control & CONTROL_TRANSMITTER) == CONTROL_TRANSMIT_IRQ && (bits & MC6850_TDRE))
        bits |= MC6850_IRQ;
    return (uint8_t)(bits | (acia->dcd_high ? MC6850_DCD : 0) | (acia->cts_high ? MC6850_CTS : 0));
}

bool mc6850_irq(const struct mc6850 *acia)
{
    return mc6850_status(acia) & MC6850_IRQ;
}

/* An overrun shows only once the good byte before it has been read, and RDRF stays set until a second read.
 * The data sheet wants the status read first to clear DCD, but beebjit records that a real chip does not. */
static uint8_t read_data(struct mc6850 *acia)
{
    acia->latched_status &= MC6850_FE | MC6850_PE;
    if (acia->overrun_pending)
        acia->latched_status |= MC6850_OVRN | MC6850_RDRF;
    acia->overrun_pending = false;
    return acia->received;
}

uint8_t mc6850_read(struct mc6850 *acia, enum mc6850_reg reg, uint64_t now)
{
    mc6850_advance(acia, now);
    return reg == MC6850_DATA ? read_data(acia) : mc6850_status(acia);
}

uint8_t mc6850_peek(const struct mc6850 *acia, enum mc6850_reg reg, uint64_t now)
{
    struct mc6850 copy = *acia;
    return mc6850_read(&copy, reg, now);
}

/* An idle transmitter takes a byte at the divider's second edge. The data sheet allows only one bit's time, but Acorn's
 * OS, which saved reliably, needs more to have the next byte ready: given less, it begins some blocks with two sync
 * bytes. Test: every_block_is_whole_whenever_it_starts. */
static uint64_t idle_transfer_at(const struct mc6850 *acia, uint64_t now)
{
    uint64_t bit_cycles = transmit_bit_cycles(acia);
    if (acia->divider_from == NEVER)
        return now + bit_cycles - now % bit_cycles;
    return now + 2 * bit_cycles - (now - acia->divider_from) % bit_cycles;
}

void mc6850_write(struct mc6850 *acia, enum mc6850_reg reg, uint8_t value, uint64_t now)
{
    mc6850_advance(acia, now);
    if (reg == MC6850_CONTROL_STATUS) {
        if (mc6850_is_reset(acia) && acia->divider_from != NEVER)
            acia->divider_from = now;
        acia->control = value;
        if (mc6850_is_reset(acia))
            master_reset(acia);
        return;
    }
    acia->to_send = value;
    if (!mc6850_is_reset(acia) && acia->transfer_at == NEVER)
        acia->transfer_at = acia->shifted_out_at > now ? acia->shifted_out_at : idle_transfer_at(acia, now);
}

void mc6850_set_dcd(struct mc6850 *acia, bool high)
{
    if (high && !acia->dcd_high && !mc6850_is_reset(acia)) {
        acia->latched_status |= MC6850_DCD;
        acia->receiver = (struct mc6850_receiver){0};
    }
    acia->dcd_high = high;
}

void mc6850_set_cts(struct mc6850 *acia, bool high)
{
    acia->cts_high = high;
}

void mc6850_set_transmit_clock(struct mc6850 *acia, uint16_t eighths)
{
    acia->transmit_clock_eighths = eighths;
}

static void deliver_frame(struct mc6850 *acia, bool stop_bit)
{
    if (acia->latched_status & MC6850_RDRF) {
        acia->overrun_pending = true;
        return;
    }
    struct word_format format = word_format(acia);
    unsigned frame = acia->receiver.frame;
    bool parity_wrong = format.parity != 'N' && __builtin_parity(frame) != (format.parity == 'O');
    acia->received = (uint8_t)((frame >> 1) & ((1U << format.data_bits) - 1));
    acia->latched_status = (uint8_t)((acia->latched_status & MC6850_DCD) | MC6850_RDRF | (stop_bit ? 0 : MC6850_FE) |
                                     (parity_wrong ? MC6850_PE : 0));
}

/* A start bit counts once the line has been low for half a bit, so the others are sampled in their middles.
 * Only the first stop bit is looked at. The rest of a bad one starts nothing: a protected loader relies on it. */
static void receive_clock(struct mc6850 *acia, bool level)
{
    struct mc6850_receiver *receiver = &acia->receiver;
    bool waiting = receiver->bit_count == 0;
    if (waiting && (level || receiver->after_bad_stop_bit)) {
        *receiver = (struct mc6850_receiver){.after_bad_stop_bit = !level};
        return;
    }
    if (++receiver->clock_count < (waiting ? clocks_per_bit(acia) / 2 : clocks_per_bit(acia)))
        return;
    receiver->clock_count = 0;
    if (receiver->bit_count < bits_before_stop(word_format(acia))) {
        receiver->frame |= (uint16_t)(level << receiver->bit_count++);
        return;
    }
    deliver_frame(acia, level);
    *receiver = (struct mc6850_receiver){.after_bad_stop_bit = !level};
}

void mc6850_receive(struct mc6850 *acia, bool level, unsigned clocks)
{
    if (mc6850_is_reset(acia) || acia->dcd_high)
        return;
    while (clocks-- > 0)
        receive_clock(acia, level);
}

void mc6850_serialise(struct serialiser *serialiser, struct mc6850 *acia)
{
    serialise_u64(serialiser, &acia->transfer_at);
    serialise_u64(serialiser, &acia->shifted_out_at);
    serialise_u16(serialiser, &acia->transmit_clock_eighths);
    serialiser_require(serialiser, acia->transmit_clock_eighths > 0);
    serialise_u16(serialiser, &acia->receiver.frame);
    serialise_u8_below(serialiser, &acia->receiver.bit_count, MOST_BITS_SAMPLED);
    serialise_u8_below(serialiser, &acia->receiver.clock_count, MOST_CLOCKS_PER_BIT);
    serialise_bool(serialiser, &acia->receiver.after_bad_stop_bit);
    serialise_u8(serialiser, &acia->control);
    serialise_u8_below(serialiser, &acia->latched_status, MC6850_IRQ);
    serialise_u8(serialiser, &acia->received);
    serialise_bool(serialiser, &acia->overrun_pending);
    serialise_bool(serialiser, &acia->dcd_high);
    serialise_bool(serialiser, &acia->cts_high);
    if (serialiser->version > 1) {
        serialise_u8(serialiser, &acia->to_send);
        serialise_u64(serialiser, &acia->divider_from);
    } else {
        acia->divider_from = NEVER;
    }
}

void mc6850_describe(const struct mc6850 *acia, uint64_t now, struct readout *out)
{
    static const char *const flags[] = {"RDRF", "TDRE", "DCD", "CTS", "FE", "OVRN", "PE", "IRQ"};
    struct word_format format = word_format(acia);
    char word[] = {(char)('0' + format.data_bits), format.parity, (char)('0' + format.stop_bits), 0};
    readout_group(out, "6850");
    readout_add(out, "control", READING_BYTE, acia->control, mc6850_is_reset(acia) ? "master reset" : word);
    readout_number(out, "clocks", clocks_per_bit(acia), "a bit");
    readout_byte(out, "data", acia->received);
    readout_bits(out, "status", mc6850_peek(acia, MC6850_CONTROL_STATUS, now), flags);
}

#include "chips/sn76489.h"

#include <pitwall/types.h>

enum {
    LATCH_BYTE = 0x80,
    NOISE_CONTROL_REGISTER = 6,
    NOISE_RATE = 3,
    NOISE_RATE_THIRD_TONE = 3,
    NOISE_WHITE = 4,
    NOISE_BITS = 15,
    NOISE_SEED = 1 << (NOISE_BITS - 1),
    WHITE_NOISE_LENGTH = (1 << NOISE_BITS) - 1,
    LONGEST_PERIOD = 1024,
    TICKS_PER_SECOND = PW_CYCLES_PER_SECOND / SN76489_TICK_CYCLES,
};

/* Something that happens `first` ticks from now, and every `interval` ticks after that. */
struct beat {
    unsigned first, interval;
};

static uint64_t beats_within(struct beat beat, uint64_t ticks)
{
    return ticks < beat.first ? 0 : (ticks - beat.first) / beat.interval + 1;
}

static struct beat tone_edges(const struct sn76489_tone *tone)
{
    return (struct beat){tone->ticks_left, tone->period ? tone->period : LONGEST_PERIOD};
}

/* The noise register shifts on the rise of the third tone, heard or not, or of a tap on the clock divider. */
static struct beat noise_shifts(const struct sn76489 *chip)
{
    unsigned rate = chip->noise_control & NOISE_RATE;
    if (rate != NOISE_RATE_THIRD_TONE) {
        unsigned interval = 32U << rate;
        return (struct beat){interval - (unsigned)(chip->tick % interval), interval};
    }
    const struct sn76489_tone *tone = &chip->tones[2];
    struct beat edges = tone_edges(tone);
    return (struct beat){edges.first + (tone->high ? edges.interval : 0), 2 * edges.interval};
}

/* A write to the noise control restarts the register, and goes on doing so for as long as it lasts. */
static bool noise_is_held(const struct sn76489 *chip)
{
    return chip->write_enable && chip->latched_register == NOISE_CONTROL_REGISTER;
}

/* White noise feeds back bit 0 xor bit 1, and periodic noise bit 0 alone: so up to 14 new bits are known at once. */
static unsigned shift_noise(unsigned bits, bool white, unsigned shifts)
{
    unsigned fed_back = (white ? bits ^ (bits >> 1) : bits) & ((1U << shifts) - 1);
    return (bits >> shifts) | (fed_back << (NOISE_BITS - shifts));
}

static void advance_noise(struct sn76489 *chip, uint64_t ticks)
{
    bool white = chip->noise_control & NOISE_WHITE;
    uint64_t all_shifts = beats_within(noise_shifts(chip), ticks);
    unsigned left = (unsigned)(white ? all_shifts % WHITE_NOISE_LENGTH : all_shifts % NOISE_BITS);
    while (left > 0) {
        unsigned shifts = MIN(left, NOISE_BITS - 1);
        chip->noise_register = (uint16_t)shift_noise(chip->noise_register, white, shifts);
        left -= shifts;
    }
}

static void advance_tone(struct sn76489_tone *tone, uint64_t ticks)
{
    struct beat edges = tone_edges(tone);
    uint64_t count = beats_within(edges, ticks);
    tone->high ^= count & 1;
    tone->ticks_left = (uint16_t)(edges.first + count * edges.interval - ticks);
}

void sn76489_power_on(struct sn76489 *chip)
{
    *chip = (struct sn76489){.noise_register = NOISE_SEED};
    for (unsigned channel = 0; channel < SN76489_CHANNELS; channel++)
        chip->attenuation[channel] = SN76489_OFF;
    for (unsigned channel = 0; channel < SN76489_TONES; channel++)
        chip->tones[channel].ticks_left = LONGEST_PERIOD;
}

void sn76489_advance(struct sn76489 *chip, uint64_t now)
{
    uint64_t tick = now / SN76489_TICK_CYCLES;
    if (tick <= chip->tick)
        return;
    if (!noise_is_held(chip))
        advance_noise(chip, tick - chip->tick);
    for (unsigned channel = 0; channel < SN76489_TONES; channel++)
        advance_tone(&chip->tones[channel], tick - chip->tick);
    chip->tick = tick;
}

static void take_byte(struct sn76489 *chip, uint8_t data)
{
    if (data & LATCH_BYTE)
        chip->latched_register = (data >> 4) & 7;
    unsigned channel = chip->latched_register >> 1;
    if (chip->latched_register & 1) {
        chip->attenuation[channel] = data & 0x0f;
    } else if (channel == SN76489_NOISE) {
        chip->noise_control = data & (NOISE_WHITE | NOISE_RATE);
        chip->noise_register = NOISE_SEED;
    } else {
        uint16_t *period = &chip->tones[channel].period;
        if (data & LATCH_BYTE)
            *period = (uint16_t)((*period & 0x3f0) | (data & 0x0f));
        else
            *period = (uint16_t)((*period & 0x00f) | (data & 0x3f) << 4);
    }
}

void sn76489_set_pins(struct sn76489 *chip, bool write_enable, uint8_t data, uint64_t now)
{
    if (!write_enable && !chip->write_enable)
        return;
    sn76489_advance(chip, now);
    chip->write_enable = write_enable;
    if (write_enable)
        take_byte(chip, data);
}

bool sn76489_is_high(const struct sn76489 *chip, unsigned channel)
{
    return channel == SN76489_NOISE ? chip->noise_register & 1 : chip->tones[channel].high;
}

static size_t noise_edges(const struct sn76489 *chip, unsigned ticks, uint16_t *edges)
{
    size_t count = 0;
    unsigned bits = chip->noise_register;
    struct beat shifts = noise_shifts(chip);
    for (unsigned at = shifts.first; at <= ticks; at += shifts.interval) {
        if ((bits ^ (bits >> 1)) & 1)
            edges[count++] = (uint16_t)at;
        bits = shift_noise(bits, chip->noise_control & NOISE_WHITE, 1);
    }
    return count;
}

size_t sn76489_edges(const struct sn76489 *chip, unsigned channel, unsigned ticks, uint16_t *edges)
{
    if (channel == SN76489_NOISE)
        return noise_is_held(chip) ? 0 : noise_edges(chip, ticks, edges);
    size_t count = 0;
    struct beat beat = tone_edges(&chip->tones[channel]);
    for (unsigned at = beat.first; at <= ticks; at += beat.interval)
        edges[count++] = (uint16_t)at;
    return count;
}

void sn76489_serialise(struct serialiser *serialiser, struct sn76489 *chip)
{
    serialise_u64(serialiser, &chip->tick);
    for (struct sn76489_tone *tone = chip->tones; tone < chip->tones + SN76489_TONES; tone++) {
        serialise_u16(serialiser, &tone->period);
        serialise_u16(serialiser, &tone->ticks_left);
        serialise_bool(serialiser, &tone->high);
        serialiser_require(serialiser, tone->period < LONGEST_PERIOD);
        serialiser_require(serialiser, tone->ticks_left >= 1 && tone->ticks_left <= LONGEST_PERIOD);
    }
    serialise_u16(serialiser, &chip->noise_register);
    serialiser_require(serialiser, chip->noise_register < 1 << NOISE_BITS);
    serialise_u8_below(serialiser, &chip->noise_control, 8);
    for (unsigned channel = 0; channel < SN76489_CHANNELS; channel++)
        serialise_u8_below(serialiser, &chip->attenuation[channel], SN76489_OFF + 1);
    serialise_u8_below(serialiser, &chip->latched_register, 8);
    serialise_bool(serialiser, &chip->write_enable);
}

static void describe_volume(unsigned attenuation, struct readout *out)
{
    if (attenuation == SN76489_OFF)
        readout_add(out, "volume", READING_CHOICE, 0, "off");
    else
        readout_number(out, "volume", -2 * (int64_t)attenuation, "dB");
}

void sn76489_describe(const struct sn76489 *chip, uint64_t now, struct readout *out)
{
    struct sn76489 current = *chip;
    sn76489_advance(&current, now);
    for (unsigned channel = 0; channel < SN76489_TONES; channel++) {
        const struct sn76489_tone *tone = &current.tones[channel];
        readout_group(out, "tone %u (SOUND %u)", channel + 1, SN76489_TONES - channel);
        readout_number(out, "period", tone->period, "");
        readout_number(out, "pitch", (TICKS_PER_SECOND / tone_edges(tone).interval + 1) / 2, "Hz");
        describe_volume(current.attenuation[channel], out);
    }
    readout_group(out, "noise (SOUND 0)");
    readout_either(out, "kind", current.noise_control & NOISE_WHITE, "periodic", "white");
    readout_number(out, "shifts", TICKS_PER_SECOND / noise_shifts(&current).interval, "a second");
    readout_flag(out, "from tone 3", (current.noise_control & NOISE_RATE) == NOISE_RATE_THIRD_TONE);
    readout_word(out, "register", current.noise_register);
    describe_volume(current.attenuation[SN76489_NOISE], out);
    readout_group(out, "bus");
    readout_number(out, "latched register", current.latched_register, "");
    readout_flag(out, "write enable", current.write_enable);
}

/* TI SN76489 sound generator at 4 MHz: three square waves and a noise register. Its counters step once a tick of
 * 8 cycles. This is only the digital part; av/audio.h turns it into samples. */
#ifndef PITWALL_CHIPS_SN76489_H
#define PITWALL_CHIPS_SN76489_H
#include "base/readout.h"
#include "base/serialiser.h"

enum {
    SN76489_TICK_CYCLES = 8,
    SN76489_TONES = 3,
    SN76489_NOISE = 3, /* the channel after the tones */
    SN76489_CHANNELS = 4,
    SN76489_OFF = 15, /* the attenuation that silences a channel; each step below it is 2 dB */
};

struct sn76489_tone {
    uint16_t period;     /* ticks a half wave; 0 counts 1024 */
    uint16_t ticks_left; /* 1 to 1024, until the output turns over */
    bool high;
};

struct sn76489 {
    uint64_t tick; /* the one in progress */
    struct sn76489_tone tones[SN76489_TONES];
    uint16_t noise_register;
    uint8_t noise_control;
    uint8_t attenuation[SN76489_CHANNELS];
    uint8_t latched_register;
    bool write_enable;
};

void sn76489_power_on(struct sn76489 *chip);
/* Takes about as long for an hour as for a tick. */
void sn76489_advance(struct sn76489 *chip, uint64_t now);
/* Call when either input changes: the chip takes every byte that it sees while write_enable is true (the pin low). */
void sn76489_set_pins(struct sn76489 *chip, bool write_enable, uint8_t data, uint64_t now);

/* A channel's output, before attenuation. */
bool sn76489_is_high(const struct sn76489 *chip, unsigned channel);
/* Looks ahead: lists after how many ticks, from 1 to `ticks`, that output turns over. `edges` has room for `ticks`. */
size_t sn76489_edges(const struct sn76489 *chip, unsigned channel, unsigned ticks, uint16_t *edges);

void sn76489_serialise(struct serialiser *serialiser, struct sn76489 *chip);
void sn76489_describe(const struct sn76489 *chip, uint64_t now, struct readout *out);
#endif

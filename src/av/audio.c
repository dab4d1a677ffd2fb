/* The chip's output is all steps, so the work is done on its changes. Each is spread by a cubic B-spline over four
 * samples at a multiple of the output rate, the host brings those down to the output rate, and a leaky sum turns
 * changes back into levels while it blocks DC. That costs a fraction of resampling every tick, and a long
 * silence passes the filter by. */
#include "av/audio.h"

#include "base/host.h"
#include "base/memory.h"

#include <math.h>
#include <string.h>

enum {
    TICKS_PER_SECOND = PW_CYCLES_PER_SECOND / SN76489_TICK_CYCLES,
    LOWEST_FINE_RATE = 88200,
    FULL_VOLUME = 8000, /* so that four channels fit in 16 bits */
    DC_CUTOFF_HZ = 15,
    SPLINE_TAPS = 4,
    SPAN_TICKS = 2048,
    BLOCK_SAMPLES = 512,
    /* A block that is not quite full, and then a span at the highest rate. */
    MOST_CHANGES = BLOCK_SAMPLES + SPAN_TICKS + SPLINE_TAPS,
    FRACTION_BITS = 32,
    LONG_SILENCE_TICKS = TICKS_PER_SECOND / 2, /* far longer than the filter remembers */
};

struct speaker {
    struct audio outlet;
    struct host_resampler *resampler;
    float volumes[SN76489_OFF + 1];
    uint64_t samples_per_tick, position; /* in `changes`, with FRACTION_BITS */
    float changes[MOST_CHANGES];
    float chip_level; /* the sum of the changes so far */
    float level, leak;
    unsigned oversampling;
    uint64_t silent_ticks;
    size_t filter_round; /* the fewest samples that the filter has given at once in a long silence; SIZE_MAX at first */
    size_t held_zeros;   /* that it has yet to be given: too few for a round */
    size_t queue_size, oldest, queued;
    int16_t queue[];
};

static void enqueue(struct speaker *speaker, const int16_t *samples, size_t count)
{
    size_t at = (speaker->oldest + speaker->queued) % speaker->queue_size;
    size_t before_wrap = MIN(count, speaker->queue_size - at);
    memcpy(speaker->queue + at, samples, before_wrap * sizeof *samples);
    memcpy(speaker->queue, samples + before_wrap, (count - before_wrap) * sizeof *samples);
    size_t dropped = MAX(speaker->queued + count, speaker->queue_size) - speaker->queue_size;
    speaker->oldest = (speaker->oldest + dropped) % speaker->queue_size;
    speaker->queued += count - dropped;
}

static void sum_changes(struct speaker *speaker, const float *changes, size_t count)
{
    /* Left to decay, silence would end in denormal numbers, which are slow. */
    float level = fabsf(speaker->level) < 0.001F ? 0 : speaker->level;
    float leak = speaker->leak;
    int16_t samples[BLOCK_SAMPLES];
    for (size_t i = 0; i < count; i++) {
        level = level * leak + changes[i];
        samples[i] = (int16_t)CLAMP((int32_t)level, INT16_MIN, INT16_MAX);
    }
    speaker->level = level;
    enqueue(speaker, samples, count);
}

/* NULL drains the filter. */
static void resample(struct speaker *speaker, const float *changes, size_t count)
{
    size_t made, total = 0;
    do {
        float coarse[BLOCK_SAMPLES];
        made = host_resample(speaker->resampler, changes, count, coarse, BLOCK_SAMPLES);
        sum_changes(speaker, coarse, made);
        total += made;
        count = 0;
    } while (made == BLOCK_SAMPLES);
    if (speaker->silent_ticks > LONG_SILENCE_TICKS && total && total < speaker->filter_round)
        speaker->filter_round = total;
}

/* Whole rounds of zeros would leave the filter just as it is, so its rounding of later sound is the same without. */
static void pass_silence(struct speaker *speaker, size_t zeros)
{
    static const int16_t silence[BLOCK_SAMPLES];
    size_t round = speaker->filter_round * speaker->oversampling;
    zeros += speaker->held_zeros;
    speaker->held_zeros = zeros % round;
    for (size_t left = zeros / round * speaker->filter_round; left; left -= MIN(left, BLOCK_SAMPLES))
        enqueue(speaker, silence, MIN(left, BLOCK_SAMPLES));
}

static void resample_held_zeros(struct speaker *speaker)
{
    static const float zeros[BLOCK_SAMPLES];
    for (; speaker->held_zeros; speaker->held_zeros -= MIN(speaker->held_zeros, BLOCK_SAMPLES))
        resample(speaker, zeros, MIN(speaker->held_zeros, BLOCK_SAMPLES));
}

static void resample_finished_changes(struct speaker *speaker)
{
    size_t finished = (size_t)(speaker->position >> FRACTION_BITS);
    if (speaker->silent_ticks > LONG_SILENCE_TICKS && speaker->level == 0 && speaker->filter_round != SIZE_MAX) {
        pass_silence(speaker, finished);
    } else {
        resample_held_zeros(speaker);
        resample(speaker, speaker->changes, finished);
    }
    memmove(speaker->changes, speaker->changes + finished, SPLINE_TAPS * sizeof(float));
    memset(speaker->changes + SPLINE_TAPS, 0, finished * sizeof(float));
    speaker->position -= (uint64_t)finished << FRACTION_BITS;
}

static inline void add_change(struct speaker *speaker, unsigned ticks_ahead, float size)
{
    static const float cubed[SPLINE_TAPS] = {-1.0F / 6, 0.5F, -0.5F, 1.0F / 6};
    static const float squared[SPLINE_TAPS] = {0.5F, -1, 0.5F, 0};
    static const float linear[SPLINE_TAPS] = {-0.5F, 0, 0.5F, 0};
    static const float constant[SPLINE_TAPS] = {1.0F / 6, 4.0F / 6, 1.0F / 6, 0};
    uint64_t position = speaker->position + ticks_ahead * speaker->samples_per_tick;
    float x = (float)(uint32_t)position * 0x1p-32F;
    float *changes = speaker->changes + (position >> FRACTION_BITS);
    for (int tap = 0; tap < SPLINE_TAPS; tap++)
        changes[tap] += size * (((cubed[tap] * x + squared[tap]) * x + linear[tap]) * x + constant[tap]);
}

static float chip_level(const struct speaker *speaker, const struct sn76489 *chip)
{
    float level = 0;
    for (unsigned channel = 0; channel < SN76489_CHANNELS; channel++)
        level += sn76489_is_high(chip, channel) ? speaker->volumes[chip->attenuation[channel]] : 0;
    return level;
}

static void hear_channel(struct speaker *speaker, const struct sn76489 *chip, unsigned channel, unsigned ticks)
{
    uint16_t edges[SPAN_TICKS];
    size_t count = sn76489_edges(chip, channel, ticks, edges);
    float volume = speaker->volumes[chip->attenuation[channel]];
    float size = sn76489_is_high(chip, channel) ? -volume : volume;
    for (size_t i = 0; i < count; i++, size = -size)
        add_change(speaker, edges[i], size);
}

static void hear_span(struct speaker *speaker, struct sn76489 *chip, unsigned ticks)
{
    /* A write, or a restore, may have moved the level since the last span. */
    float step = chip_level(speaker, chip) - speaker->chip_level;
    add_change(speaker, 0, step);
    speaker->silent_ticks = step == 0 ? speaker->silent_ticks + ticks : 0;
    for (unsigned channel = 0; channel < SN76489_CHANNELS; channel++) {
        if (chip->attenuation[channel] != SN76489_OFF) {
            hear_channel(speaker, chip, channel, ticks);
            speaker->silent_ticks = 0;
        }
    }
    sn76489_advance(chip, (chip->tick + ticks) * SN76489_TICK_CYCLES);
    speaker->chip_level = chip_level(speaker, chip);
    speaker->position += ticks * speaker->samples_per_tick;
    if (speaker->position >> FRACTION_BITS >= BLOCK_SAMPLES)
        resample_finished_changes(speaker);
}

static void hear(struct audio *audio, struct sn76489 *chip, uint64_t now)
{
    struct speaker *speaker = (struct speaker *)audio;
    uint64_t audible_cycles = (uint64_t)AUDIO_QUEUE_SECONDS * PW_CYCLES_PER_SECOND;
    sn76489_advance(chip, now - MIN(now, audible_cycles));
    uint64_t last_tick = now / SN76489_TICK_CYCLES;
    while (chip->tick < last_tick)
        hear_span(speaker, chip, (unsigned)MIN(last_tick - chip->tick, SPAN_TICKS));
}

size_t audio_take(struct audio *audio, int16_t *samples, size_t most)
{
    struct speaker *speaker = (struct speaker *)audio;
    resample_finished_changes(speaker);
    resample_held_zeros(speaker);
    size_t count = MIN(most, speaker->queued);
    if (count == 0)
        return 0;
    size_t before_wrap = MIN(count, speaker->queue_size - speaker->oldest);
    memcpy(samples, speaker->queue + speaker->oldest, before_wrap * sizeof *samples);
    memcpy(samples + before_wrap, speaker->queue, (count - before_wrap) * sizeof *samples);
    speaker->oldest = (speaker->oldest + count) % speaker->queue_size;
    speaker->queued -= count;
    return count;
}

void audio_flush(struct audio *audio)
{
    struct speaker *speaker = (struct speaker *)audio;
    resample_finished_changes(speaker);
    resample_held_zeros(speaker);
    speaker->silent_ticks = 0;
    resample(speaker, NULL, 0);
}

struct audio *audio_new(unsigned rate, struct pw_error *error)
{
    if (rate < AUDIO_LOWEST_RATE || rate > AUDIO_HIGHEST_RATE) {
        error_set(error, PW_ERROR_LIMIT, "cannot make sound at %u Hz: the rate must be from %d to %d", rate,
                  AUDIO_LOWEST_RATE, AUDIO_HIGHEST_RATE);
        return NULL;
    }
    unsigned oversampling = 1;
    while (rate * oversampling < LOWEST_FINE_RATE)
        oversampling *= 2;
    size_t queue_size = (size_t)rate * AUDIO_QUEUE_SECONDS;
    struct speaker *speaker = memory_new(sizeof *speaker + queue_size * sizeof speaker->queue[0]);
    speaker->resampler = host_resampler_new(oversampling);
    speaker->outlet.hear = hear;
    speaker->queue_size = queue_size;
    speaker->oversampling = oversampling;
    speaker->filter_round = SIZE_MAX;
    speaker->samples_per_tick = ((uint64_t)rate * oversampling << FRACTION_BITS) / TICKS_PER_SECOND + 1;
    speaker->leak = expf(-2 * (float)M_PI * (float)DC_CUTOFF_HZ / (float)rate);
    /* Dropping samples divides the sum of the changes, so each is made that much larger. */
    for (int attenuation = 0; attenuation < SN76489_OFF; attenuation++)
        speaker->volumes[attenuation] = (float)(oversampling * FULL_VOLUME) * powf(10, (float)attenuation * -2 / 20);
    return &speaker->outlet;
}

void audio_free(struct audio *audio)
{
    struct speaker *speaker = (struct speaker *)audio;
    if (speaker)
        host_resampler_free(speaker->resampler);
    free(speaker);
}

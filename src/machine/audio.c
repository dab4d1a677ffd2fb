/* The chip's output is all steps, so the work is done on its changes. Each is spread by a cubic B-spline over four
 * samples at a multiple of the output rate, libsoxr brings those down to the output rate, and a leaky sum turns changes
 * back into levels while it blocks DC. That costs a fraction of resampling every tick. */
#include "machine/audio.h"

#include "base/memory.h"

#include <math.h>
#include <soxr.h>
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
};

struct audio {
    soxr_t resampler;
    float volumes[SN76489_OFF + 1];
    uint64_t samples_per_tick, position; /* in `changes`, with FRACTION_BITS */
    float changes[MOST_CHANGES];
    float chip_level; /* the sum of the changes so far */
    float level, leak;
    size_t queue_size, oldest, queued;
    int16_t queue[];
};

static soxr_t new_resampler(unsigned oversampling, soxr_error_t *problem)
{
    /* A gentle slope and short blocks keep the delay to a few milliseconds. */
    soxr_quality_spec_t quality = soxr_quality_spec(SOXR_HQ, 0);
    quality.passband_end = 0.75;
    soxr_runtime_spec_t runtime = soxr_runtime_spec(1);
    runtime.log2_min_dft_size = 8;
    return soxr_create(oversampling, 1, 1, problem, NULL, &quality, &runtime);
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
    soxr_error_t problem = NULL;
    soxr_t resampler = new_resampler(oversampling, &problem);
    if (!resampler) {
        error_set(error, PW_ERROR_LIMIT, "cannot make sound at %u Hz: %s", rate, problem);
        return NULL;
    }
    size_t queue_size = (size_t)rate * AUDIO_QUEUE_SECONDS;
    struct audio *audio = memory_new(sizeof *audio + queue_size * sizeof audio->queue[0]);
    audio->resampler = resampler;
    audio->queue_size = queue_size;
    audio->samples_per_tick = ((uint64_t)rate * oversampling << FRACTION_BITS) / TICKS_PER_SECOND + 1;
    audio->leak = expf(-2 * (float)M_PI * DC_CUTOFF_HZ / (float)rate);
    /* Dropping samples divides the sum of the changes, so each is made that much larger. */
    for (int attenuation = 0; attenuation < SN76489_OFF; attenuation++)
        audio->volumes[attenuation] = (float)(oversampling * FULL_VOLUME) * powf(10, (float)attenuation * -2 / 20);
    return audio;
}

void audio_free(struct audio *audio)
{
    if (audio)
        soxr_delete(audio->resampler);
    free(audio);
}

static void enqueue(struct audio *audio, const int16_t *samples, size_t count)
{
    size_t at = (audio->oldest + audio->queued) % audio->queue_size;
    size_t before_wrap = MIN(count, audio->queue_size - at);
    memcpy(audio->queue + at, samples, before_wrap * sizeof *samples);
    memcpy(audio->queue, samples + before_wrap, (count - before_wrap) * sizeof *samples);
    size_t dropped = MAX(audio->queued + count, audio->queue_size) - audio->queue_size;
    audio->oldest = (audio->oldest + dropped) % audio->queue_size;
    audio->queued += count - dropped;
}

static void sum_changes(struct audio *audio, float *changes, size_t count)
{
    /* Left to decay, silence would end in denormal numbers, which are slow. */
    float level = fabsf(audio->level) < 0.001F ? 0 : audio->level;
    float leak = audio->leak;
    for (size_t i = 0; i < count; i++)
        changes[i] = level = level * leak + changes[i];
    audio->level = level;
    int16_t samples[BLOCK_SAMPLES];
    for (size_t i = 0; i < count; i++)
        samples[i] = (int16_t)CLAMP((int32_t)changes[i], INT16_MIN, INT16_MAX);
    enqueue(audio, samples, count);
}

/* NULL drains the filter. */
static void resample(struct audio *audio, const float *changes, size_t count)
{
    size_t made;
    do {
        float coarse[BLOCK_SAMPLES];
        soxr_process(audio->resampler, changes, count, NULL, coarse, BLOCK_SAMPLES, &made);
        sum_changes(audio, coarse, made);
        count = 0;
    } while (made == BLOCK_SAMPLES);
}

static void resample_finished_changes(struct audio *audio)
{
    size_t finished = (size_t)(audio->position >> FRACTION_BITS);
    resample(audio, audio->changes, finished);
    memmove(audio->changes, audio->changes + finished, SPLINE_TAPS * sizeof(float));
    memset(audio->changes + SPLINE_TAPS, 0, finished * sizeof(float));
    audio->position -= (uint64_t)finished << FRACTION_BITS;
}

static inline void add_change(struct audio *audio, unsigned ticks_ahead, float size)
{
    static const float cubed[SPLINE_TAPS] = {-1.0F / 6, 0.5F, -0.5F, 1.0F / 6};
    static const float squared[SPLINE_TAPS] = {0.5F, -1, 0.5F, 0};
    static const float linear[SPLINE_TAPS] = {-0.5F, 0, 0.5F, 0};
    static const float constant[SPLINE_TAPS] = {1.0F / 6, 4.0F / 6, 1.0F / 6, 0};
    uint64_t position = audio->position + ticks_ahead * audio->samples_per_tick;
    float x = (float)(uint32_t)position * 0x1p-32F;
    float *changes = audio->changes + (position >> FRACTION_BITS);
    for (int tap = 0; tap < SPLINE_TAPS; tap++)
        changes[tap] += size * (((cubed[tap] * x + squared[tap]) * x + linear[tap]) * x + constant[tap]);
}

static float chip_level(const struct audio *audio, const struct sn76489 *chip)
{
    float level = 0;
    for (unsigned channel = 0; channel < SN76489_CHANNELS; channel++)
        level += sn76489_is_high(chip, channel) ? audio->volumes[chip->attenuation[channel]] : 0;
    return level;
}

static void hear_channel(struct audio *audio, const struct sn76489 *chip, unsigned channel, unsigned ticks)
{
    uint16_t edges[SPAN_TICKS];
    size_t count = sn76489_edges(chip, channel, ticks, edges);
    float volume = audio->volumes[chip->attenuation[channel]];
    float size = sn76489_is_high(chip, channel) ? -volume : volume;
    for (size_t i = 0; i < count; i++, size = -size)
        add_change(audio, edges[i], size);
}

static void hear_span(struct audio *audio, struct sn76489 *chip, unsigned ticks)
{
    /* A write, or a restore, may have moved the level since the last span. */
    add_change(audio, 0, chip_level(audio, chip) - audio->chip_level);
    for (unsigned channel = 0; channel < SN76489_CHANNELS; channel++)
        if (chip->attenuation[channel] != SN76489_OFF)
            hear_channel(audio, chip, channel, ticks);
    sn76489_advance(chip, (chip->tick + ticks) * SN76489_TICK_CYCLES);
    audio->chip_level = chip_level(audio, chip);
    audio->position += ticks * audio->samples_per_tick;
    if (audio->position >> FRACTION_BITS >= BLOCK_SAMPLES)
        resample_finished_changes(audio);
}

void audio_advance(struct audio *audio, struct sn76489 *chip, uint64_t now)
{
    uint64_t audible_cycles = audio ? (uint64_t)AUDIO_QUEUE_SECONDS * PW_CYCLES_PER_SECOND : 0;
    sn76489_advance(chip, now - MIN(now, audible_cycles));
    uint64_t last_tick = now / SN76489_TICK_CYCLES;
    while (audio && chip->tick < last_tick)
        hear_span(audio, chip, (unsigned)MIN(last_tick - chip->tick, SPAN_TICKS));
}

size_t audio_take(struct audio *audio, int16_t *samples, size_t most)
{
    resample_finished_changes(audio);
    size_t count = MIN(most, audio->queued);
    if (count == 0)
        return 0;
    size_t before_wrap = MIN(count, audio->queue_size - audio->oldest);
    memcpy(samples, audio->queue + audio->oldest, before_wrap * sizeof *samples);
    memcpy(samples + before_wrap, audio->queue, (count - before_wrap) * sizeof *samples);
    audio->oldest = (audio->oldest + count) % audio->queue_size;
    audio->queued -= count;
    return count;
}

void audio_flush(struct audio *audio)
{
    resample_finished_changes(audio);
    resample(audio, NULL, 0);
    soxr_clear(audio->resampler);
}

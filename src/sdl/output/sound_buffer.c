#include "sdl/output/sound_buffer.h"

#include "sdl/window.h"

#include <glib.h>
#include <soxr.h>

enum {
    PER_MS = WINDOW_SAMPLE_RATE / 1000,
    CAPACITY = 1 << 14,
    FIELD = 20 * PER_MS,
    /* How many should still be waiting when a field's arrive. Each gap shows that this host needs more for now,
     * and each field without one takes a sample off again. */
    FIRST_TARGET = 35 * PER_MS,
    TARGET_STEP = 15 * PER_MS,
    MOST_TARGET = 120 * PER_MS,
    MOST_EXCESS = 150 * PER_MS,
    FADE = 4 * PER_MS,
};

/* Real clocks differ by parts in a million; virtual sound cards can be out by a hundredth. */
static const double most_stretch = 0.03;

struct sound_buffer {
    soxr_t stretcher;
    double excess;      /* over the target, in seconds, smoothed */
    double clock_error; /* what has been learnt of the card's rate */

    GMutex lock; /* for the rest */
    float ring[CAPACITY];
    size_t put, taken, target;
    bool playing, resting;
    float gain, last, tail;
    unsigned gaps;
};

struct sound_buffer *sound_buffer_new(void)
{
    struct sound_buffer *buffer = g_new0(struct sound_buffer, 1);
    soxr_io_spec_t types = soxr_io_spec(SOXR_INT16_I, SOXR_FLOAT32_I);
    soxr_quality_spec_t variable_rate = soxr_quality_spec(SOXR_HQ, SOXR_VR);
    /* For a variable rate, the two rates give only the greatest ratio that will be set. */
    buffer->stretcher = soxr_create(1 + most_stretch, 1, 1, NULL, &types, &variable_rate, NULL);
    soxr_set_io_ratio(buffer->stretcher, 1, 0);
    buffer->target = FIRST_TARGET;
    g_mutex_init(&buffer->lock);
    return buffer;
}

void sound_buffer_free(struct sound_buffer *buffer)
{
    soxr_delete(buffer->stretcher);
    g_mutex_clear(&buffer->lock);
    g_free(buffer);
}

/* The card takes samples in blocks, so the level is smoothed over a second, and the loop is slower still: the pitch
 * must not be heard to waver. */
static double next_ratio(struct sound_buffer *buffer)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&buffer->lock);
    if (buffer->playing && !buffer->resting) {
        double excess = ((double)(buffer->put - buffer->taken) - (double)buffer->target) / WINDOW_SAMPLE_RATE;
        buffer->target = MAX(buffer->target - 1, FIRST_TARGET);
        buffer->excess += (excess - buffer->excess) / 50;
        buffer->clock_error = CLAMP(buffer->clock_error + buffer->excess / 1500, -most_stretch, most_stretch);
    }
    return 1 + CLAMP(buffer->clock_error + buffer->excess * 0.4, -most_stretch, most_stretch);
}

/* What was playing dies away, and what follows fades in. */
static void break_off(struct sound_buffer *buffer)
{
    buffer->tail = buffer->last;
    buffer->gain = 0;
}

static void append(struct sound_buffer *buffer, const float *samples, size_t count, float volume)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&buffer->lock);
    if (buffer->put - buffer->taken > buffer->target + MOST_EXCESS) {
        buffer->taken = buffer->put - buffer->target;
        buffer->gaps++;
        break_off(buffer);
    }
    for (size_t i = 0; i < count; i++)
        buffer->ring[buffer->put++ % CAPACITY] = samples[i] * volume;
    buffer->resting = false;
    buffer->playing |= buffer->put - buffer->taken >= buffer->target + FIELD / 2;
}

void sound_buffer_put(struct sound_buffer *buffer, const int16_t *samples, size_t count, float volume)
{
    soxr_set_io_ratio(buffer->stretcher, next_ratio(buffer), FIELD);
    while (count) {
        float stretched[2 * FIELD];
        size_t piece = MIN(count, FIELD), made = 0;
        soxr_process(buffer->stretcher, samples, piece, NULL, stretched, G_N_ELEMENTS(stretched), &made);
        append(buffer, stretched, made, volume);
        samples += piece;
        count -= piece;
    }
}

void sound_buffer_rest(struct sound_buffer *buffer)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&buffer->lock);
    buffer->resting = true;
}

static void run_out(struct sound_buffer *buffer)
{
    buffer->playing = false;
    break_off(buffer);
    if (buffer->resting)
        return;
    buffer->gaps++;
    buffer->target = MIN(buffer->target + TARGET_STEP, MOST_TARGET);
}

void sound_buffer_take(struct sound_buffer *buffer, float *out, size_t count)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&buffer->lock);
    for (size_t i = 0; i < count; i++) {
        if (buffer->playing && buffer->put == buffer->taken)
            run_out(buffer);
        buffer->tail = ABS(buffer->tail) < 1e-5F ? 0 : buffer->tail * (1 - 2.0F / FADE);
        out[i] = buffer->tail;
        if (buffer->playing) {
            buffer->gain = MIN(buffer->gain + 1.0F / FADE, 1);
            out[i] += buffer->ring[buffer->taken++ % CAPACITY] * buffer->gain;
        }
        buffer->last = out[i];
    }
}

struct sound_health sound_buffer_health(struct sound_buffer *buffer)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&buffer->lock);
    return (struct sound_health){buffer->gaps, (unsigned)(buffer->target + FIELD) / PER_MS};
}

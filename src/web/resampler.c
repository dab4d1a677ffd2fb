/* host.h's resampler: a sinc under a Blackman window. A browser's own filters run only on the audio thread. */
#include "base/containers.h"
#include "base/host.h"

#include <math.h>
#include <string.h>

/* So it is flat to three quarters of the new Nyquist frequency, and 70 dB down from just past that frequency. */
enum { TAPS_PER_OUTPUT = 40, LANES = 4 };
static const double CUTOFF = 0.88;

struct host_resampler {
    size_t factor, length;
    float *taps;
    float *waiting; /* the next output's input starts here */
    bool is_draining;
};

static void add_silence(struct host_resampler *resampler, size_t count)
{
    memset(arraddnptr(resampler->waiting, count), 0, count * sizeof(float));
}

struct host_resampler *host_resampler_new(unsigned factor)
{
    size_t length = (size_t)factor * TAPS_PER_OUTPUT;
    struct host_resampler *resampler = memory_new(sizeof *resampler);
    *resampler = (struct host_resampler){factor, length, memory_new(length * sizeof(float)), NULL, false};
    for (size_t i = 0; i < length; i++) {
        double from_middle = (double)i - (double)length / 2, turn = 2 * M_PI * from_middle / (double)length;
        double angle = M_PI * CUTOFF * from_middle / factor, window = 0.42 + 0.5 * cos(turn) + 0.08 * cos(2 * turn);
        resampler->taps[i] = (float)(CUTOFF / factor * window * (i == length / 2 ? 1 : sin(angle) / angle));
    }
    add_silence(resampler, length / 2);
    return resampler;
}

void host_resampler_free(struct host_resampler *resampler)
{
    if (!resampler)
        return;
    arrfree(resampler->waiting);
    free(resampler->taps);
    free(resampler);
}

static float filter(const struct host_resampler *resampler, const float *in)
{
    /* Separate sums let the compiler work on four at once. */
    float sums[LANES] = {0};
    for (size_t i = 0; i < resampler->length; i += LANES)
        for (size_t lane = 0; lane < LANES; lane++)
            sums[lane] += in[i + lane] * resampler->taps[i + lane];
    return sums[0] + sums[1] + sums[2] + sums[3];
}

size_t host_resample(struct host_resampler *resampler, const float *in, size_t count, float *out, size_t most)
{
    if (in)
        memcpy(arraddnptr(resampler->waiting, count), in, count * sizeof(float));
    else if (!resampler->is_draining)
        add_silence(resampler, resampler->length / 2);

    size_t made = 0, used = 0;
    for (; made < most && used + resampler->length <= arrlenu(resampler->waiting); used += resampler->factor)
        out[made++] = filter(resampler, resampler->waiting + used);
    arrdeln(resampler->waiting, 0, used);

    resampler->is_draining = !in && made == most;
    if (!in && made < most) {
        arrfree(resampler->waiting);
        add_silence(resampler, resampler->length / 2);
    }
    return made;
}

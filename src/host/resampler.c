#include "base/host.h"

#include <soxr.h>

struct host_resampler *host_resampler_new(unsigned factor)
{
    /* A gentle slope and short blocks keep the delay to a few milliseconds. */
    soxr_quality_spec_t quality = soxr_quality_spec(SOXR_HQ, 0);
    quality.passband_end = 0.75;
    soxr_runtime_spec_t runtime = soxr_runtime_spec(1);
    runtime.log2_min_dft_size = 8;
    soxr_t resampler = soxr_create(factor, 1, 1, NULL, NULL, &quality, &runtime);
    if (!resampler)
        abort(); /* out of memory */
    return (struct host_resampler *)resampler;
}

void host_resampler_free(struct host_resampler *resampler)
{
    soxr_delete((soxr_t)resampler);
}

size_t host_resample(struct host_resampler *resampler, const float *in, size_t count, float *out, size_t most)
{
    size_t made = 0;
    soxr_process((soxr_t)resampler, in, count, NULL, out, most, &made);
    if (!in && made < most)
        soxr_clear((soxr_t)resampler);
    return made;
}

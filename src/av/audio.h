/* What the loudspeaker gets: the sound chip's output, band-limited to mono 16-bit samples. None of it is machine
 * state, and the chip ends up the same whether or not it is heard. */
#ifndef PITWALL_AV_AUDIO_H
#define PITWALL_AV_AUDIO_H
#include "base/error.h"
#include "machine/outlets.h"

enum {
    AUDIO_LOWEST_RATE = 8000,
    AUDIO_HIGHEST_RATE = 192000,
    AUDIO_QUEUE_SECONDS = 2, /* samples that nobody takes within this time are dropped, oldest first */
};

struct audio *audio_new(unsigned rate, struct pw_error *error);
void audio_free(struct audio *audio);
/* Moves up to `most` of the oldest samples out of the queue, and says how many. */
size_t audio_take(struct audio *audio, int16_t *samples, size_t most);
/* Queues the last few milliseconds, which are still in the filter: for the end of a file. */
void audio_flush(struct audio *audio);
#endif

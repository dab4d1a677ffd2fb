/* Samples on their way from the machine, which keeps the host's time, to a sound card, which keeps its own. They are
 * stretched by a trifle, so that the same few are always waiting. */
#ifndef PITWALL_SDL_OUTPUT_SOUND_BUFFER_H
#define PITWALL_SDL_OUTPUT_SOUND_BUFFER_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct sound_buffer;

struct sound_health {
    unsigned gaps; /* times that the card ran out, or that so much piled up that some was dropped */
    unsigned delay_ms;
};

struct sound_buffer *sound_buffer_new(void);
void sound_buffer_free(struct sound_buffer *buffer);

/* A field's samples, at WINDOW_SAMPLE_RATE. */
void sound_buffer_put(struct sound_buffer *buffer, const int16_t *samples, size_t count, float volume);
/* Says that no more are coming for now, so that running out is no fault. */
void sound_buffer_rest(struct sound_buffer *buffer);
/* Always fills `out`: sound fades in and out, and never cuts. This one may be called from another thread. */
void sound_buffer_take(struct sound_buffer *buffer, float *out, size_t count);
struct sound_health sound_buffer_health(struct sound_buffer *buffer);
#endif

/* Keeps fields to the host's clock. Each is due a fixed time after the last was due, so that lateness never adds up. */
#ifndef PITWALL_SDL_OUTPUT_PACER_H
#define PITWALL_SDL_OUTPUT_PACER_H
#include <stdbool.h>
#include <stdint.h>

enum { FIELD_US = 20000, PACER_MOST_DEBT_US = 250000 };

struct pacer {
    int64_t due_us;
    int64_t shown_us; /* when showing last ended */
    bool showing;
};

/* Whether there is time to show this field. At other speeds than 1, up to 50 a second are shown. */
bool pacer_should_show(struct pacer *pacer, int64_t now_us, unsigned speed);
/* How long to wait before running the next field, at `speed` times real time, or with 0 flat out. */
int64_t pacer_wait_us(struct pacer *pacer, int64_t now_us, unsigned speed);
#endif

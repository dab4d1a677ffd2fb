/* Looks at the car each time that the game reaches its profile's address, and makes feedback and telemetry of what it
 * sees. Both depend on emulated time alone, however often they are asked for. */
#ifndef PITWALL_GAME_SAMPLER_H
#define PITWALL_GAME_SAMPLER_H
#include "game/profile.h"

struct debugger;
struct history;
struct sampler;

/* The profile and the debugger must outlive it. */
struct sampler *sampler_new(const struct profile *profile, const struct machine *machine, struct debugger *debugger);
void sampler_free(struct sampler *sampler);
/* Seeks to a little before the cycle, and takes samples on the way from there. */
void sampler_seek(struct sampler *sampler, struct machine *machine, struct history *history, uint64_t cycle);

struct pw_feedback sampler_feedback(struct sampler *sampler);
struct pw_telemetry sampler_telemetry(struct sampler *sampler);
#endif

/* Proving a lap: its recording is timed afresh, and all that the lap says must come out the same. */
#ifndef PITWALL_LAPS_PROOF_H
#define PITWALL_LAPS_PROOF_H
#include "laps/timer.h"

/* What can be told without a machine. */
bool proof_may_begin(const struct pw_lap *lap, struct pw_error *error);
/* With the machine at the start of the lap's recording, and a new timer. */
bool proof_begin(const struct pw_lap *lap, struct debugger *debugger, struct timer *timer, struct pw_error *error);
/* As pw_verify. */
bool proof_advance(const struct pw_lap *lap, struct debugger *debugger, struct timer *timer, uint64_t budget,
                   double *done, struct pw_error *error);
#endif

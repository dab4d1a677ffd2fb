/* The files that are written as a machine runs: its sound, recording, feedback and ports. Each is whole after every
 * flush, so that a run which is killed leaves all but its last moments. */
#ifndef PITWALL_APP_OUTPUTS_H
#define PITWALL_APP_OUTPUTS_H
#include "app/output_check.h"

struct outputs;

/* The paths have passed output_check. They and the listener must outlive it. */
struct outputs *outputs_open(const struct output_paths *paths, struct pw_machine *machine, unsigned sample_rate,
                             const struct listener *listener, struct pw_error *error);
/* Flushes first. False if anything has been lost, which the listener was told at the time. */
bool outputs_close(struct outputs *outputs);

void outputs_add_sound(struct outputs *outputs, const int16_t *samples, size_t count);
void outputs_end_field(struct outputs *outputs);
void outputs_flush(struct outputs *outputs);
/* Before the old machine is destroyed. The sound and the feedback go on, but a recording is of one machine and ends. */
void outputs_change_machine(struct outputs *outputs, struct pw_machine *machine);
#endif

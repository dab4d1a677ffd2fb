/* The files that a run writes as it goes: sound, the feedback log, the recording and changed discs. */
#ifndef PITWALL_CLI_OUTPUTS_H
#define PITWALL_CLI_OUTPUTS_H
#include "cli/options.h"
#include <pitwall.h>

struct outputs;

struct outputs *outputs_open(struct pw_machine *machine, const struct options *options, struct pw_error *error);
/* Call after each field. Gives its samples, which last until the next call. */
const int16_t *outputs_field(struct outputs *outputs, size_t *sample_count);
/* Returns false, having said why, if any file could not be written. */
bool outputs_close(struct outputs *outputs);
#endif

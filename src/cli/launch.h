#ifndef PITWALL_CLI_LAUNCH_H
#define PITWALL_CLI_LAUNCH_H
#include "cli/options.h"
#include <pitwall.h>

/* Makes the machine that the options ask for, with its images, symbols and state, ready for its first cycle. Notices go
 * to `output`. `replay_end` is 0 unless there is a recording to play. */
struct pw_machine *launch(const struct options *options, pw_output_function *output, void *context,
                          uint64_t *replay_end, struct pw_error *error);
#endif

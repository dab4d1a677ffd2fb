/* The monitor's prompt, on standard input and output. */
#ifndef PITWALL_CLI_PROMPT_H
#define PITWALL_CLI_PROMPT_H
#include <pitwall.h>

/* `moved` says that a command has run since the last call, so the picture may have changed. */
typedef bool prompt_idle_function(void *context, bool moved);

/* Returns at the end of input, on `quit`, or when `idle` returns false. That is called about every 20 ms while waiting
 * for a key, and may be NULL. The prompt sets the machine's output function, and leaves SIGINT to the caller. */
void prompt_run(struct pw_machine *machine, prompt_idle_function *idle, void *context);
#endif

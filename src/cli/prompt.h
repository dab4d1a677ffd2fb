/* The monitor's prompt, on standard input and output. */
#ifndef PITWALL_CLI_PROMPT_H
#define PITWALL_CLI_PROMPT_H
#include "app/loop.h"

struct prompt;

/* It sets the machine's manner, which the caller puts back. */
struct prompt *prompt_open(struct pw_machine *machine);
/* The machine may be gone. Accepts NULL. */
void prompt_free(struct prompt *prompt);

/* As a director's. It is over at the end of input, or on `quit`. */
enum activity prompt_advance(struct prompt *prompt, uint64_t budget);
int prompt_descriptor(const struct prompt *prompt);
#endif

/* Breakpoints, symbols and expressions. */
#ifndef PITWALL_DEBUGGING_H
#define PITWALL_DEBUGGING_H
#include <pitwall/types.h>

PW_BEGIN_DECLARATIONS

/* Stops runs before the instruction there. Returns its number, or 0 if there are 1000 already. For conditions and
 * watchpoints, use pw_command. */
unsigned pw_add_breakpoint(struct pw_machine *machine, uint16_t address);
bool pw_delete_breakpoint(struct pw_machine *machine, unsigned number);

bool pw_load_symbols(struct pw_machine *machine, const char *path, struct pw_error *error);
/* An expression, such as a symbol's name or "word(speed) > 100". */
bool pw_evaluate(struct pw_machine *machine, const char *expression, int64_t *value, struct pw_error *error);

PW_END_DECLARATIONS
#endif

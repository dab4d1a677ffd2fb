/* The bare CPU on the caller's bus. Each cycle is one call of `read` or `write`, dummy accesses included. */
#ifndef PITWALL_CPU_H
#define PITWALL_CPU_H
#include <pitwall/types.h>

PW_BEGIN_DECLARATIONS

struct pw_cpu;
typedef uint8_t pw_read_function(void *context, uint16_t address);
typedef void pw_write_function(void *context, uint16_t address, uint8_t value);

/* `type` is "6502", which is the default, or "65c12". It starts between instructions, with S at &FD, only the I flag
 * set and the rest zero. */
struct pw_cpu *pw_cpu_create(const char *type, pw_read_function *read, pw_write_function *write, void *context,
                             struct pw_error *error);
void pw_cpu_destroy(struct pw_cpu *cpu);
/* Runs one instruction, or one interrupt or reset sequence. Returns false if the CPU is jammed, or if it is
 * called from `read` or `write`. */
bool pw_cpu_step(struct pw_cpu *cpu);
/* Makes the next step the reset sequence. */
void pw_cpu_reset(struct pw_cpu *cpu);
/* True is asserted, and the lines stay as they were last set. Called from `read` or `write`, it sets the lines for that
 * cycle. */
void pw_cpu_set_lines(struct pw_cpu *cpu, bool irq, bool nmi);
uint16_t pw_cpu_get_register(const struct pw_cpu *cpu, enum pw_register name);
void pw_cpu_set_register(struct pw_cpu *cpu, enum pw_register name, uint16_t value);

PW_END_DECLARATIONS
#endif

/* The bare CPU on the caller's bus. Each cycle is one call of `read` or `write`, dummy accesses included. */
#ifndef PITWALL_CPU_H
#define PITWALL_CPU_H
#include <pitwall/types.h>

PW_BEGIN_DECLARATIONS

enum { PW_LONGEST_INSTRUCTION_CYCLES = 8 };

struct pw_cpu;
typedef uint8_t pw_read_function(void *context, uint16_t address);
typedef void pw_write_function(void *context, uint16_t address, uint8_t value);

/* `type` is "6502", which is the default, or "65c12". It starts between instructions, with S at &FD, only the I flag
 * set and the rest zero. */
struct pw_cpu *pw_cpu_create(const char *type, pw_read_function *read, pw_write_function *write, void *context,
                             struct pw_error *error);
void pw_cpu_destroy(struct pw_cpu *cpu);
/* Puts it back as it was when it was made. */
void pw_cpu_clear(struct pw_cpu *cpu);
/* Runs one instruction, or one interrupt or reset sequence. Returns false if the CPU is jammed, or if it is
 * called from `read` or `write`. */
bool pw_cpu_step(struct pw_cpu *cpu);
/* Runs as a whole machine mostly does: on 64K of plain RAM, many times faster, and with no call of `read` or `write`.
 * It starts instructions until `cycles` have passed, and returns how many did. It stops sooner at anything that only
 * pw_cpu_step does, such as BRK or an interrupt. The lines must not be due to change before it ends. */
uint64_t pw_cpu_run(struct pw_cpu *cpu, uint8_t *ram, uint64_t cycles);
/* The same, by translating each instruction as it comes to it, which is slow, and is for testing the translator. It may
 * stop sooner still, and on a host that has no translator it runs nothing. */
uint64_t pw_cpu_run_translated(struct pw_cpu *cpu, uint8_t *ram, uint64_t cycles);
/* Makes the next step the reset sequence. */
void pw_cpu_reset(struct pw_cpu *cpu);
/* True is asserted, and the lines stay as they were last set. Called from `read` or `write`, it sets the lines for that
 * cycle. */
void pw_cpu_set_lines(struct pw_cpu *cpu, bool irq, bool nmi);
uint16_t pw_cpu_get_register(const struct pw_cpu *cpu, enum pw_register name);
void pw_cpu_set_register(struct pw_cpu *cpu, enum pw_register name, uint16_t value);
/* Writes an instruction as text, such as "LDA (&70),Y", and returns its length in bytes. */
unsigned pw_cpu_disassemble(const struct pw_cpu *cpu, uint16_t address, const uint8_t bytes[3], char *text,
                            size_t size);

PW_END_DECLARATIONS
#endif

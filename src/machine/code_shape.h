/* What a program's code is about, told from a few instructions as they lie in memory. */
#ifndef PITWALL_MACHINE_CODE_SHAPE_H
#define PITWALL_MACHINE_CODE_SHAPE_H
#include <stdbool.h>
#include <stdint.h>

struct machine;

/* Whether the read at `pc` is soon followed by a store to the same place, as in drawing a sprite. */
bool code_writes_back(const struct machine *machine, uint16_t pc);
/* Whether `pc` is in a small loop that has no way out, touches no device and lets in no interrupt. */
bool code_is_dead_end(const struct machine *machine, uint16_t pc);
/* Whether the BRK at `pc` was meant as an error: after it come a number, some text and a zero. */
bool code_raises_error(const struct machine *machine, uint16_t pc);
#endif

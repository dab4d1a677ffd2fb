/* Instructions in memory, with symbols for their operands. */
#ifndef PITWALL_DEBUG_DISASSEMBLY_H
#define PITWALL_DEBUG_DISASSEMBLY_H
#include "cpu/disassembler.h"
#include "debug/debugger.h"
#include "symbols/symbols.h"

enum { INSTRUCTION_TEXT_SIZE = SYMBOL_NAME_LIMIT + 32 };

/* Also gives the three bytes from there on. */
struct instruction disassembly_decode(const struct machine *machine, enum memory_space space, uint16_t address,
                                      uint8_t bytes[3]);
bool instruction_is_jump(const struct instruction *instruction);
/* Whether its operand is a place to which it goes, rather than a value or a place in which data lies. */
bool instruction_names_code(const struct instruction *instruction);
/* "LDA xVelocityLo,X". */
void disassembly_format(const struct symbols *symbols, enum memory_space space, const struct instruction *instruction,
                        char text[INSTRUCTION_TEXT_SIZE]);
/* The start of the instruction that holds `address`, given that one starts at `anchor`, which is later. */
uint16_t disassembly_align(const struct debugger *debugger, enum memory_space space, uint16_t address, uint16_t anchor);
#endif

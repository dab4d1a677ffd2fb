/* Telling code from data in a range of memory: by what has been run, by the source if it is loaded, and by following
 * where that code can go. */
#ifndef PITWALL_DEBUG_CODE_MAP_H
#define PITWALL_DEBUG_CODE_MAP_H
#include "cpu/disassembler.h"
#include "debug/debugger.h"

enum byte_role {
    ROLE_DATA,
    ROLE_OPERAND,
    ROLE_RUN,      /* the opcode of an instruction that has been run */
    ROLE_INFERRED, /* of one that has not */
};

/* The arrays are by address, and only the range is filled in. No instruction overlaps another or the range's end. */
struct code_map {
    enum cpu_type cpu;
    enum memory_space space;
    unsigned first, end;
    bool has_run; /* some of it */
    uint8_t bytes[ADDRESS_COUNT + 2];
    uint8_t uses[ADDRESS_COUNT];
    uint8_t roles[ADDRESS_COUNT];
};

/* Release it with free. */
struct code_map *code_map_new(const struct debugger *debugger, enum memory_space space, uint16_t first, uint16_t last);

static inline struct instruction code_map_decode(const struct code_map *map, unsigned address)
{
    return instruction_decode(map->cpu, (uint16_t)address, map->bytes + address);
}

/* Whether the chip's maker named it, so that assemblers know it. */
bool instruction_is_documented(enum cpu_type cpu, const struct instruction *instruction);
/* Whether the instruction after it is never the next. */
bool instruction_ends_flow(const struct instruction *instruction);
#endif

#include "debug/code_map.h"

#include "base/containers.h"
#include "debug/coverage.h"
#include "debug/disassembly.h"
#include "symbols/symbols.h"

#include <string.h>

enum { LEAST_GUESSED_INSTRUCTIONS = 4, LONGEST_GUESS_BYTES = 1024 };
enum { NAMED_AS_DATA = 0x80 }; /* beside a byte's uses */

bool instruction_is_documented(enum cpu_type cpu, const struct instruction *instruction)
{
    return instruction->row->common || (cpu == CPU_65C12 && strcmp(instruction->row->mnemonic, "NOP") != 0);
}

bool instruction_ends_flow(const struct instruction *instruction)
{
    return strstr("JMP RTS RTI BRK BRA JAM", instruction->row->mnemonic);
}

static bool is_free(const struct code_map *map, unsigned address, unsigned length)
{
    for (unsigned at = address; at < address + length; at++)
        if (at >= map->end || map->roles[at] != ROLE_DATA)
            return false;
    return true;
}

static unsigned claim(struct code_map *map, unsigned address, enum byte_role role)
{
    unsigned length = code_map_decode(map, address).length;
    if (is_free(map, address, length)) {
        memset(map->roles + address, ROLE_OPERAND, length);
        map->roles[address] = (uint8_t)role;
    }
    return length;
}

/* What was run at an address may since have been loaded over. Of two that overlap, the first is kept. */
static void claim_what_ran(struct code_map *map, const struct debugger *debugger, enum memory_space space)
{
    for (unsigned at = map->first; at < map->end; at++) {
        struct coverage_site site = coverage_site(debugger, space, (uint16_t)at);
        if (site.has_run && (site.opcode == map->bytes[at] || map->uses[at] & PW_USE_MODIFIED)) {
            claim(map, at, ROLE_RUN);
            map->has_run = true;
        }
    }
}

static void claim_what_the_source_says(struct code_map *map, const struct debugger *debugger, enum memory_space space,
                                       bool *is_data)
{
    for (unsigned at = map->first; at < map->end; at++) {
        if (space != SPACE_CPU && space != machine_space_at(debugger_machine(debugger), (uint16_t)at))
            continue;
        enum pw_content content = symbols_content(debugger_symbols(debugger), (uint16_t)at);
        if (content == PW_CONTENT_CODE)
            claim(map, at, ROLE_INFERRED);
        is_data[at] |= content == PW_CONTENT_DATA;
    }
}

/* How many instructions there are from here to where the flow ends or joins known code; 0 if they make no sense. */
static unsigned plausible_length(const struct code_map *map, const bool *is_data, unsigned address)
{
    unsigned count = 0;
    for (unsigned at = address; at < map->end && at - address < LONGEST_GUESS_BYTES; count++) {
        struct instruction instruction = code_map_decode(map, at);
        if (map->roles[at] >= ROLE_RUN)
            return count;
        if (!is_free(map, at, instruction.length) || is_data[at] || map->bytes[at] == OPCODE_BRK ||
            !instruction_is_documented(map->cpu, &instruction))
            return 0;
        if (instruction_ends_flow(&instruction))
            return count + 1;
        at += instruction.length;
    }
    return count;
}

static void add_exits(struct code_map *map, unsigned address, unsigned **due)
{
    struct instruction instruction = code_map_decode(map, address);
    if (instruction_names_code(&instruction) && instruction.operand >= map->first)
        arrput(*due, instruction.operand);
    else if (!instruction_names_code(&instruction) && instruction.row->mode > MODE_RELATIVE)
        map->uses[instruction.operand] |= NAMED_AS_DATA;
    /* After a branch that was always taken, or a call that never came back, there may be a table or a text. */
    unsigned next = address + instruction.length;
    if (!instruction_ends_flow(&instruction) && next < map->end &&
        !(map->roles[address] == ROLE_RUN && map->uses[next] & PW_USE_READ && !(map->uses[address] & PW_USE_READ)))
        arrput(*due, next);
}

static void follow(struct code_map *map, const bool *is_data, unsigned **due)
{
    while (arrlenu(*due)) {
        unsigned at = arrpop(*due);
        for (unsigned count = plausible_length(map, is_data, at); count--;) {
            unsigned length = claim(map, at, ROLE_INFERRED);
            add_exits(map, at, due);
            at += length;
        }
    }
}

/* With nothing else to go on, whoever asked for a range expects code at its start, even if that runs into data. */
static void claim_the_start(struct code_map *map, const bool *is_data, unsigned **due)
{
    for (unsigned at = map->first; at < map->end && !is_data[at] && map->bytes[at] != OPCODE_BRK;) {
        struct instruction instruction = code_map_decode(map, at);
        if (!instruction_is_documented(map->cpu, &instruction) || !is_free(map, at, instruction.length))
            return;
        claim(map, at, ROLE_INFERRED);
        add_exits(map, at, due);
        at = instruction_ends_flow(&instruction) ? map->end : at + instruction.length;
    }
}

/* A routine that nothing is known to reach starts at a name, or straight after other code. */
static void guess_routines(struct code_map *map, const struct symbols *symbols, const bool *is_data, unsigned **due)
{
    for (unsigned at = map->first; at < map->end; at++) {
        unsigned offset;
        bool follows_code = at > map->first && map->roles[at - 1] != ROLE_DATA;
        bool may_start = follows_code || symbols_at(symbols, map->space, (uint16_t)at, REACH_EXACT, &offset);
        bool is_used_as_data = map->uses[at] & (PW_USE_READ | PW_USE_WRITTEN | NAMED_AS_DATA);
        if (map->roles[at] != ROLE_DATA || !may_start || is_used_as_data ||
            plausible_length(map, is_data, at) < (map->has_run ? LEAST_GUESSED_INSTRUCTIONS : 1))
            continue;
        arrput(*due, at);
        follow(map, is_data, due);
    }
}

struct code_map *code_map_new(const struct debugger *debugger, enum memory_space space, uint16_t first, uint16_t last)
{
    const struct machine *machine = debugger_machine(debugger);
    const struct symbols *symbols = debugger_symbols(debugger);
    struct code_map *map = memory_new(sizeof *map);
    map->cpu = machine_cpu(machine)->type;
    map->space = space;
    map->first = first;
    map->end = last + 1U;
    AUTO_FREE bool *is_data = memory_new(ADDRESS_COUNT * sizeof *is_data);
    for (unsigned at = first; at <= last; at++) {
        map->bytes[at] = machine_peek_in(machine, space, (uint16_t)at);
        is_data[at] = machine_memory_kind(machine, space, (uint16_t)at) == MEMORY_IO;
    }
    coverage_read(debugger, space, first, map->uses + first, map->end - first);
    claim_what_ran(map, debugger, space);
    claim_what_the_source_says(map, debugger, space, is_data);

    AUTO_ARRAY unsigned *due = NULL;
    for (unsigned at = first; at <= last; at++)
        if (map->roles[at] >= ROLE_RUN)
            add_exits(map, at, &due);
    if (!map->has_run && !(map->uses[first] & PW_USE_READ))
        claim_the_start(map, is_data, &due);
    follow(map, is_data, &due);
    guess_routines(map, symbols, is_data, &due);
    return map;
}

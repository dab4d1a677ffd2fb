#include "debug/export_names.h"

#include "base/ascii.h"
#include "base/containers.h"
#include "base/text.h"
#include "symbols/symbols.h"

#include <string.h>

enum { ZERO_PAGE_END = 0x100 };

struct taken_name {
    const char *name;
    UT_hash_handle hh;
};

static bool is_mnemonic(const char *name)
{
    for (enum cpu_type type = CPU_6502; type <= CPU_65C12; type++)
        for (unsigned code = 0; code < 256; code++)
            if (ascii_equal(name, opcode_row(type, (uint8_t)code)->mnemonic))
                return true;
    return false;
}

static bool is_reserved(const char *name)
{
    /* Registers, ca65's address sizes, the 65C12's other spellings, and BeebAsm's constants. */
    static const char *const words[] = {"a", "x", "y", "s", "z", "f", "sp", "dea", "ina", "clr", EXPORT_COUNTER};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (ascii_equal(name, words[i]))
            return true;
    return !strcmp(name, "PI") || !strcmp(name, "TRUE") || !strcmp(name, "FALSE") || !strcmp(name, "CPU") ||
           (strlen(name) == 3 && is_mnemonic(name));
}

static bool is_taken(const struct export_names *names, const char *name)
{
    struct taken_name *found;
    HASH_FIND_STR(names->taken, name, found);
    return found || is_reserved(name);
}

static void give_name(struct export_names *names, unsigned address, const char *wish)
{
    wish += *wish == '.';
    /* The linker's own names start with two underscores. */
    AUTO_FREE char *plain = text_format("%s%s", ascii_is_digit(*wish) || text_starts_with(wish, "__") ? "n" : "", wish);
    for (char *at = plain; *at; at++)
        if (!ascii_is_alphanumeric(*at))
            *at = '_';
    char *name = text_copy(plain);
    for (unsigned tries = 1; is_taken(names, name); tries++) {
        free(name);
        name = tries == 1 ? text_format("%s_", plain) : text_format("%s_%04X_%u", plain, address, tries);
    }
    struct taken_name *taken = memory_copy(&(struct taken_name){.name = name}, sizeof *taken);
    HASH_ADD_KEYPTR(hh, names->taken, name, strlen(name), taken);
    names->at[address] = name;
}

static bool is_inside(const struct export_names *names, unsigned address)
{
    return address >= names->map->first && address < names->map->end;
}

static unsigned line_start(const struct export_names *names, unsigned address)
{
    while (is_inside(names, address) && names->map->roles[address] == ROLE_OPERAND)
        address--;
    return address;
}

/* Where the name is, or would be, from which an address is reached. Both are in zero page or neither is, since an
 * assembler goes by the name for the size of the whole. */
static unsigned base_of(const struct export_names *names, uint16_t address)
{
    unsigned offset, base = line_start(names, address);
    bool is_code = is_inside(names, address) && names->map->roles[address] != ROLE_DATA;
    if (symbols_at(names->symbols, names->map->space, address, is_code ? REACH_EXACT : REACH_OPERAND, &offset))
        base = address - offset;
    return (base < ZERO_PAGE_END) == (address < ZERO_PAGE_END) ? base : address;
}

struct export_names *export_names_new(const struct code_map *map, const struct symbols *symbols, const uint16_t *wanted)
{
    struct export_names *names = memory_new(sizeof *names);
    names->map = map;
    names->symbols = symbols;
    AUTO_FREE bool *is_used = memory_new(ADDRESS_COUNT * sizeof *is_used);
    for (size_t i = 0; i < arrlenu(wanted); i++)
        is_used[base_of(names, wanted[i])] = true;
    for (unsigned at = map->first; at < map->end; at++) {
        struct instruction instruction = code_map_decode(map, at);
        if (map->roles[at] < ROLE_RUN || instruction.row->mode <= MODE_IMMEDIATE)
            continue;
        unsigned base = base_of(names, instruction.operand);
        is_used[base] = true;
        /* In its first pass BeebAsm takes a label that it has yet to reach for the present address. */
        names->is_needed_early[base] |= at < ZERO_PAGE_END && instruction.row->mode != MODE_RELATIVE;
    }
    /* The user's come first, so that they keep their spelling. */
    for (unsigned at = 0; at < ADDRESS_COUNT; at++) {
        unsigned offset;
        const char *symbol = is_used[at] || is_inside(names, at)
                                 ? symbols_at(symbols, names->map->space, (uint16_t)at, REACH_EXACT, &offset)
                                 : NULL;
        if (symbol)
            give_name(names, at, symbol);
    }
    for (unsigned at = map->first; at < map->end; at++) {
        if (is_used[at] && !names->at[at]) {
            AUTO_FREE char *made_up = text_format("%c%04X", map->roles[at] == ROLE_DATA ? 'D' : 'L', at);
            give_name(names, at, made_up);
        }
    }
    return names;
}

void export_names_free(struct export_names *names)
{
    struct taken_name *next = names->taken;
    HASH_CLEAR(hh, names->taken);
    for (struct taken_name *taken; (taken = next); free(taken))
        next = taken->hh.next;
    for (size_t i = 0; i < COUNT_OF(names->at); i++)
        free(names->at[i]);
    free(names);
}

/* Neither assembler can size an instruction by a zero-page label that it has yet to reach. */
bool export_name_is_label(const struct export_names *names, unsigned address)
{
    return address >= ZERO_PAGE_END && !names->is_needed_early[address] && is_inside(names, address) &&
           names->map->roles[address] != ROLE_OPERAND;
}

const char *export_name_for(const struct export_names *names, uint16_t address, unsigned *offset)
{
    unsigned base = base_of(names, address);
    *offset = address - base;
    return names->at[base];
}

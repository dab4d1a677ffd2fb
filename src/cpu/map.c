/* What the fast core wants to know of a memory map. */
#include "cpu/fast.h"

#include <string.h>

enum { LOW_PAGES = 0x80 };

static bool has_plain_code(const struct cpu_map *map, size_t page)
{
    return !(map->flags[page] & (PAGE_IO | PAGE_EXACT_CODE | TRAP_EXECUTE));
}

static size_t plain_end(const struct cpu_map *map, unsigned flags)
{
    size_t page = 0;
    while (page < LOW_PAGES && !(map->flags[page] & flags) && map->read[page] == map->write[page] &&
           (page == 0 || map->write[page] == map->write[page - 1] + 256))
        page++;
    return page << 8;
}

static inline bool none_of_eight_is_trapped(const uint8_t *traps)
{
    uint64_t eight;
    memcpy(&eight, traps, sizeof eight);
    return !(eight & TRAP_EXECUTE * UINT64_C(0x0101010101010101));
}

static void find_outer_traps(struct cpu_map *map, size_t page)
{
    const uint8_t *traps = &map->traps[page << 8];
    size_t first = 0, last = 0xff;
    while (first < 0xf8 && none_of_eight_is_trapped(traps + first))
        first += 8;
    while (first < 0xff && !(traps[first] & TRAP_EXECUTE))
        first++;
    while (last >= first + 8 && none_of_eight_is_trapped(traps + last - 7))
        last -= 8;
    while (last > first && !(traps[last] & TRAP_EXECUTE))
        last--;
    map->first_trap[page] = (uint8_t)first;
    map->last_trap[page] = (uint8_t)last;
}

void cpu_map_prepare(struct cpu_map *map)
{
    map->plain_reads_end = plain_end(map, PAGE_IO | TRAP_READ);
    map->plain_writes_end = plain_end(map, PAGE_IO | TRAP_WRITE | PAGE_DISPLAYED);
    for (size_t first = 0, last = 0; first < sizeof map->flags; first = ++last) {
        while (has_plain_code(map, last) && !(map->flags[last] & PAGE_LAST) && has_plain_code(map, last + 1))
            last++;
        if (map->flags[first] & TRAP_EXECUTE)
            find_outer_traps(map, first);
        memset(map->run_first + first, (int)first, last - first + 1);
        memset(map->run_last + first, (int)last, last - first + 1);
    }
}

static bool runs_into_next(const struct cpu_map *map, size_t page)
{
    return !(map->flags[page] & PAGE_LAST) &&
           !((map->flags[page] | map->flags[page + 1]) & (PAGE_IO | PAGE_EXACT_CODE));
}

/* Past the edges of pages, as far as the next trap each way, so that calls to and from a page with a trap are free. */
static struct cpu_code_range widened(const struct cpu_map *map, size_t first, size_t end)
{
    while (first > 0 && !(first & 0xff) && runs_into_next(map, (first >> 8) - 1)) {
        size_t page = (first >> 8) - 1;
        if (map->flags[page] & TRAP_EXECUTE) {
            first = (page << 8) + map->last_trap[page] + 1;
            break;
        }
        first = (size_t)map->run_first[page] << 8;
    }
    while (!(end & 0xff) && runs_into_next(map, (end >> 8) - 1)) {
        size_t page = end >> 8;
        if (map->flags[page] & TRAP_EXECUTE) {
            end += map->first_trap[page];
            break;
        }
        end = ((size_t)map->run_last[page] + 1) << 8;
    }
    return (struct cpu_code_range){first, end};
}

uintptr_t cpu_map_find_code(const struct cpu_map *map, size_t pc, struct cpu_code_range *range)
{
    if (pc > UINT16_MAX) /* an instruction ended at &FFFF */
        return 0;
    size_t page = pc >> 8;
    size_t first = (size_t)map->run_first[page] << 8;
    size_t end = ((size_t)map->run_last[page] + 1) << 8;
    if ((map->flags[page] & (PAGE_IO | PAGE_EXACT_CODE)) || ((map->flags[page] & map->traps[pc]) & TRAP_EXECUTE))
        return 0;
    if (map->flags[page] & TRAP_EXECUTE && (pc & 0xff) < map->first_trap[page]) {
        end = first + map->first_trap[page];
    } else if (map->flags[page] & TRAP_EXECUTE && (pc & 0xff) > map->last_trap[page]) {
        first += map->last_trap[page] + 1U;
    } else if (map->flags[page] & TRAP_EXECUTE) {
        for (first = pc; (first & 0xff) >= 8 && none_of_eight_is_trapped(&map->traps[first - 8]);)
            first -= 8;
        while (first & 0xff && !(map->traps[first - 1] & TRAP_EXECUTE))
            first--;
        for (end = pc + 1; (-end & 0xff) >= 8 && none_of_eight_is_trapped(&map->traps[end]);)
            end += 8;
        while (end & 0xff && !(map->traps[end] & TRAP_EXECUTE))
            end++;
    }
    *range = widened(map, first, end);
    /* An instruction in the last two bytes of a piece of memory might run off it. */
    if (map->flags[(range->end - 1) >> 8] & PAGE_LAST && range->end > ((range->end - 1) | 0xff) - 1)
        range->end = ((range->end - 1) | 0xff) - 1;
    return pc < range->end ? (uintptr_t)map->read[page] - (page << 8) : 0;
}

void cpu_map_flat(struct cpu_map *map, uint8_t *ram)
{
    for (size_t page = 0; page < sizeof map->flags; page++)
        map->read[page] = map->write[page] = ram + (page << 8);
    map->flags[sizeof map->flags - 1] = PAGE_LAST;
    cpu_map_prepare(map);
}

#include "base/memory.h"
#include "cpu/translator/workings.h"

#include <string.h>

enum { ANY_TRAP = TRAP_EXECUTE | TRAP_READ | TRAP_WRITE, LOW_PAGES = 0x80 };

static void clear_entries(const struct translator *translator, struct code_page *page)
{
    for (size_t low = 0; low < PAGE_BYTES; low++)
        page->entries[low] = translator->cache + translator->routines[ROUTINE_LEAVE];
}

void page_drop(struct translator *translator, struct code_page *page)
{
    if (!page->is_translated)
        return;
    page->is_translated = false;
    clear_entries(translator, page);
    for (size_t low = 0; low < PAGE_BYTES; low++)
        page->sightings[low].considered = 0;
    size_t place = place_in_ram(translator, page->bytes);
    if (place < translator->board.ram_size)
        for (size_t low = 0; low < PAGE_BYTES; low++)
            translator->guards[place + low] &= (uint8_t)~GUARD_BUILT_IN;
}

static void drop_every_bank(struct translator *translator, size_t number)
{
    for (struct code_page *page = translator->pages[number]; page; page = page->next)
        page_drop(translator, page);
}

static void drop_all(struct translator *translator)
{
    for (size_t number = 0; number < PAGE_COUNT; number++)
        drop_every_bank(translator, number);
    translator->cache_used = translator->routines_size;
}

void pages_free(struct translator *translator)
{
    for (size_t number = 0; number < PAGE_COUNT; number++) {
        while (translator->pages[number]) {
            struct code_page *page = translator->pages[number];
            translator->pages[number] = page->next;
            free(page);
        }
    }
}

void pages_start(struct translator *translator)
{
    if (translator->cache_used > translator->routines_size) {
        memset(translator->flags_seen, 0, sizeof translator->flags_seen);
        memset(translator->traps_seen, 0, sizeof translator->traps_seen);
        memset(translator->guards, 0, translator->board.ram_size);
        memset(translator->unsteady, 0, translator->board.ram_size);
    }
    pages_free(translator);
    memset(translator->ram_pages, 0, sizeof translator->ram_pages);
    translator->cache_used = translator->routines_size;
    clear_entries(translator, &translator->nowhere);
    for (size_t number = 0; number < PAGE_COUNT; number++)
        translator->mapped[number] = &translator->nowhere;
    /* So pushes and indexed stores to zero page need no guard. */
    memset(translator->unsteady, true, STACK_PAGE + PAGE_BYTES);
    translator->has_new_map = true;
}

static bool may_hold_code(const struct cpu_map *map, size_t number)
{
    return !(map->flags[number] & (PAGE_IO | PAGE_EXACT_CODE));
}

/* One ROM may be in two slots, with cells for each. */
static void follow_cells(struct translator *translator, struct code_page *page)
{
    if (!translator->posts || page == &translator->nowhere || page->cells == translator->ledger->pages[page->number])
        return;
    page->cells = translator->ledger->pages[page->number];
    page_drop(translator, page);
}

struct code_page *pages_find(struct translator *translator, unsigned number)
{
    const struct cpu_map *map = translator->board.map;
    if (!may_hold_code(map, number))
        return NULL;
    struct code_page *page = translator->pages[number];
    while (page && page->bytes != map->read[number])
        page = page->next;
    if (!page) {
        page = memory_new(sizeof *page);
        page->bytes = map->read[number];
        page->number = number;
        page->next = translator->pages[number];
        translator->pages[number] = page;
        clear_entries(translator, page);
        size_t place = place_in_ram(translator, page->bytes);
        if (place < translator->board.ram_size)
            translator->ram_pages[place / PAGE_BYTES] = page;
    }
    follow_cells(translator, page);
    return translator->mapped[number] = page;
}

bool page_has_considered(struct translator *translator, struct code_page *page, uint8_t low)
{
    struct sighting *sighting = &page->sightings[low];
    for (unsigned i = 0; i < sighting->count; i++)
        if (sighting->opcodes[i] == page->bytes[low])
            return sighting->considered >> i & 1;
    size_t place = place_in_ram(translator, page->bytes + low);
    if (place >= translator->board.ram_size || !translator->unsteady[place])
        *sighting = (struct sighting){0};
    unsigned slot = sighting->count < VERSIONS ? sighting->count++ : sighting->oldest++ % VERSIONS;
    sighting->opcodes[slot] = page->bytes[low];
    sighting->considered &= (uint8_t) ~(1U << slot);
    return false;
}

void pages_mark_unsteady(struct translator *translator, size_t place)
{
    translator->unsteady[place] = true;
    if (translator->guards[place] & GUARD_BUILT_IN)
        page_drop(translator, translator->ram_pages[place / PAGE_BYTES]);
}

static void drop_changed_pages(struct translator *translator)
{
    for (size_t place = 0; place < translator->board.ram_size; place += PAGE_BYTES) {
        struct code_page *page = translator->ram_pages[place / PAGE_BYTES];
        if (!page || !page->is_translated)
            continue;
        unsigned changes = 0;
        for (size_t low = 0; low < PAGE_BYTES; low++)
            changes |= translator->guards[place + low] & (page->source[low] != page->bytes[low] ? GUARD_BUILT_IN : 0U);
        if (changes)
            page_drop(translator, page);
    }
}

/* Returns the kinds that are at an address where they have not been before. */
static unsigned take_in_traps(struct translator *translator, size_t number)
{
    const uint8_t *traps = translator->board.map->traps + number * PAGE_BYTES;
    uint8_t *seen = translator->traps_seen + number * PAGE_BYTES;
    uint8_t fresh = 0;
    for (size_t low = 0; low < PAGE_BYTES; low++)
        fresh |= traps[low] & (uint8_t)~seen[low] & ANY_TRAP;
    for (size_t low = 0; fresh && low < PAGE_BYTES; low++) {
        seen[low] |= traps[low];
        if (number < LOW_PAGES && (traps[low] & TRAP_WRITE))
            translator->guards[number * PAGE_BYTES + low] |= GUARD_WATCHED;
    }
    return fresh;
}

static void take_in_flags(struct translator *translator)
{
    const struct cpu_map *map = translator->board.map;
    bool breaks_trust = false;
    for (size_t number = 0; number < PAGE_COUNT; number++) {
        unsigned fresh = map->flags[number] & ~translator->flags_seen[number] & PAGE_DISPLAYED;
        if (map->flags[number] & ANY_TRAP)
            fresh |= take_in_traps(translator, number);
        translator->flags_seen[number] |= map->flags[number];
        if (fresh & TRAP_EXECUTE)
            drop_every_bank(translator, number);
        breaks_trust |= (fresh & ~(unsigned)TRAP_EXECUTE) && number * PAGE_BYTES < translator->board.fixed_end;
        if (!may_hold_code(map, number) || translator->mapped[number]->bytes != map->read[number])
            translator->mapped[number] = &translator->nowhere;
    }
    breaks_trust |= translator->checked_registers != translator->trapped_registers;
    breaks_trust |= translator->posts != (translator->ledger != NULL);
    translator->checked_registers = translator->trapped_registers;
    translator->posts = translator->ledger;
    if (breaks_trust)
        drop_all(translator);
}

/* Unlike the map's own, this passes over traps, which have guards. */
static size_t end_for_writes(const struct translator *translator, size_t end, unsigned hazards)
{
    const struct cpu_map *map = translator->board.map;
    while (end / PAGE_BYTES < LOW_PAGES && !(map->flags[end / PAGE_BYTES] & hazards) &&
           map->write[end / PAGE_BYTES] == translator->board.ram + end)
        end += PAGE_BYTES;
    return end;
}

static void find_plain_ends(struct translator *translator)
{
    const struct cpu_map *map = translator->board.map;
    size_t end = end_for_writes(translator, map->plain_writes_end, PAGE_IO | PAGE_DISPLAYED);
    translator->low_ram_end = (uint32_t)end_for_writes(translator, end, PAGE_IO);
    translator->plain_ends[USE_READ] = (uint32_t)map->plain_reads_end;
    translator->plain_ends[USE_WRITE] = (uint32_t)end;
    translator->plain_ends[USE_MODIFY] = (uint32_t)MIN(end, map->plain_reads_end);
}

void pages_catch_up(struct translator *translator)
{
    if (translator->has_new_ram)
        drop_changed_pages(translator);
    if (translator->has_new_map) {
        take_in_flags(translator);
        find_plain_ends(translator);
    } else if (translator->has_new_paging) {
        for (size_t number = LOW_PAGES; number < PAGE_COUNT; number++)
            if (translator->mapped[number]->bytes != translator->board.map->read[number])
                translator->mapped[number] = &translator->nowhere;
    }
    for (size_t number = 0; translator->posts && number < PAGE_COUNT; number++)
        follow_cells(translator, translator->mapped[number]);
    translator->has_new_ram = translator->has_new_map = translator->has_new_paging = false;
}

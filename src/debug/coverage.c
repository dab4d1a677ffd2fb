#include "debug/coverage.h"

#include "debug/debugger_parts.h"
#include "machine/probes.h"

#include <string.h>

void coverage_start(struct debugger *debugger)
{
    debugger_catch_up(debugger);
    coverage_free(&debugger->coverage);
    debugger->coverage = (struct coverage){ledger_new(), true, {.since = debugger->known_cycle}};
}

void coverage_stop(struct debugger *debugger)
{
    debugger->coverage.is_on = false;
}

void coverage_free(struct coverage *coverage)
{
    ledger_free(coverage->ledger);
    witness_free(&coverage->witness);
}

bool coverage_is_on(const struct debugger *debugger)
{
    return debugger->coverage.is_on;
}

bool coverage_exists(const struct debugger *debugger)
{
    return debugger->coverage.ledger;
}

uint64_t coverage_attach(struct debugger *debugger)
{
    struct coverage *coverage = &debugger->coverage;
    if (!coverage->is_on)
        return NEVER;
    uint64_t now = machine_cycles(debugger->machine);
    coverage->ledger->weight = !witness_has_seen(&coverage->witness, now + 1);
    machine_set_ledger(debugger->machine, coverage->ledger);
    return witness_next_edge(&coverage->witness, now);
}

static const struct ledger_link *next_link(const struct debugger *debugger, const struct ledger_link *link)
{
    return debugger->coverage.ledger ? ledger_next_link(debugger->coverage.ledger, link) : NULL;
}

bool coverage_is_full(const struct debugger *debugger)
{
    size_t count = 0;
    for (const struct ledger_link *link = NULL; (link = next_link(debugger, link));)
        count++;
    return count == LEDGER_LINK_LIMIT;
}

/* Uses */

static uint8_t data_activity(const struct ledger *ledger, size_t address)
{
    return (uint8_t)((ledger->read[address] ? PW_USE_READ : 0) | (ledger->written[address] ? PW_USE_WRITTEN : 0));
}

/* Whether the link is to a page that the space has at that address. */
static bool is_into(const struct debugger *debugger, const struct ledger_link *link, enum memory_space space)
{
    return machine_cell(debugger->machine, space, cell_address(link->page << 8)) >> 8 == link->page;
}

void coverage_read(const struct debugger *debugger, enum memory_space space, uint16_t first, uint8_t *uses, size_t size)
{
    const struct ledger *ledger = debugger->coverage.ledger;
    for (size_t i = 0; i < size; i++) {
        uint32_t cell = machine_cell(debugger->machine, space, (uint16_t)(first + i));
        uses[i] = ledger ? ledger->uses[cell] | (cell >> 8 == STACK_PAGE >> 8 ? data_activity(ledger, cell) : 0) : 0;
    }
    /* A loader writes code too, but through a pointer or an index. */
    for (const struct ledger_link *link = NULL; (link = next_link(debugger, link));) {
        if (link->kind < PW_REFERENCE_WRITE || !link->is_named || !is_into(debugger, link, space))
            continue;
        for (size_t low = 0, at = cell_address(link->page << 8); low < 256; low++, at++)
            if (ledger_has_reached(link->reached, low) && at >= first && at - first < size &&
                uses[at - first] & (PW_USE_OPCODE | PW_USE_OPERAND))
                uses[at - first] |= PW_USE_MODIFIED;
    }
}

bool coverage_take_activity(struct debugger *debugger, uint8_t uses[ADDRESS_COUNT])
{
    struct ledger *ledger = debugger->coverage.ledger;
    if (!debugger->coverage.is_on)
        return false;
    for (size_t address = 0; address < ADDRESS_COUNT; address++) {
        bool is_operand = ledger->ran[(uint16_t)(address - 1)] > 1 || ledger->ran[(uint16_t)(address - 2)] > 2;
        uses[address] = (uint8_t)(data_activity(ledger, address) | (ledger->ran[address] ? PW_USE_OPCODE : 0) |
                                  (is_operand ? PW_USE_OPERAND : 0));
    }
    for (size_t address = STACK_PAGE; address < STACK_PAGE + 256; address++)
        ledger->uses[address] |= data_activity(ledger, address);
    memset(ledger->ran, 0, sizeof ledger->ran);
    memset(ledger->read, 0, sizeof ledger->read);
    memset(ledger->written, 0, sizeof ledger->written);
    return true;
}

struct coverage_site coverage_site(const struct debugger *debugger, enum memory_space space, uint16_t address)
{
    const struct ledger *ledger = debugger->coverage.ledger;
    if (!ledger)
        return (struct coverage_site){0};
    const struct ledger_site *site = &ledger->sites[machine_cell(debugger->machine, space, address)];
    uint8_t opcode = (uint8_t)site->bytes;
    bool is_branch = opcode_row(machine_cpu(debugger->machine)->type, opcode)->mode == MODE_RELATIVE;
    return (struct coverage_site){site->runs, is_branch ? site->taken : 0, site->bytes, opcode};
}

/* References */

static uint64_t maker_key(const struct pw_reference *reference)
{
    return (uint64_t)reference->kind << 24 | (uint64_t)reference->space << 16 | reference->pc;
}

static int by_maker(const void *a, const void *b)
{
    return (maker_key(a) > maker_key(b)) - (maker_key(a) < maker_key(b));
}

static int by_target(const void *a, const void *b)
{
    const struct pw_reference *one = a, *other = b;
    return one->first != other->first ? one->first - other->first : by_maker(a, b);
}

/* One for each link, or for each address of each call and jump. */
static struct pw_reference *gather(const struct debugger *debugger, enum memory_space space, unsigned first,
                                   unsigned last, bool arrivals)
{
    struct pw_reference *found = NULL;
    for (const struct ledger_link *link = NULL; (link = next_link(debugger, link));) {
        unsigned page = cell_address(link->page << 8);
        if ((arrivals && link->kind > PW_REFERENCE_JUMP) || !is_into(debugger, link, space))
            continue;
        bool has_one = false;
        for (unsigned at = MAX(first, page); at <= MIN(last, page + 255); at++) {
            if (!ledger_has_reached(link->reached, at))
                continue;
            if (arrivals || !has_one)
                arrput(found, ((struct pw_reference){link->kind, (enum pw_space)cell_space(link->from),
                                                     cell_address(link->from), .first = (uint16_t)at}));
            arrlast(found).last = (uint16_t)at;
            has_one = true;
        }
    }
    if (found)
        qsort(found, arrlenu(found), sizeof *found, arrivals ? by_target : by_maker);
    return found;
}

struct pw_reference *coverage_references(const struct debugger *debugger, enum memory_space space, uint16_t first,
                                         uint16_t last)
{
    AUTO_ARRAY struct pw_reference *by_page = gather(debugger, space, first, last, false);
    struct pw_reference *merged = NULL;
    for (size_t i = 0; i < arrlenu(by_page); i++) {
        if (!merged || by_maker(&arrlast(merged), &by_page[i]))
            arrput(merged, by_page[i]);
        arrlast(merged).first = MIN(arrlast(merged).first, by_page[i].first);
        arrlast(merged).last = MAX(arrlast(merged).last, by_page[i].last);
    }
    return merged;
}

struct pw_reference *coverage_arrivals(const struct debugger *debugger, enum memory_space space, uint16_t first,
                                       uint16_t last)
{
    return gather(debugger, space, first, last, true);
}

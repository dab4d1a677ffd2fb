#include "base/containers.h"
#include "cpu/ledger_steps.h"
#include "cpu/opcode_rows.h"

struct kept_link {
    struct ledger_link is; /* first, so that a pointer to it leads here */
    uint64_t key;
    UT_hash_handle hh;
};

struct ledger *ledger_new(void)
{
    return memory_new(sizeof(struct ledger));
}

void ledger_free(struct ledger *ledger)
{
    if (!ledger)
        return;
    struct kept_link *next = ledger->links;
    HASH_CLEAR(hh, ledger->links);
    for (struct kept_link *link; (link = next); free(link))
        next = link->hh.next;
    free(ledger);
}

const struct ledger_link *ledger_next_link(const struct ledger *ledger, const struct ledger_link *link)
{
    return link ? ((const struct kept_link *)link)->hh.next : (const void *)ledger->links;
}

/* NULL if it is new and there is no room. The cache is for instructions that go to and fro between pages. */
static struct ledger_link *find_link(struct ledger *ledger, uint32_t from, uint32_t page, enum pw_reference_kind kind)
{
    uint64_t key = (uint64_t)from << 16 | page << 3 | kind;
    struct cached_link *cached = &ledger->cache[(key * UINT64_C(0x9e3779b97f4a7c15) >> 40) % LEDGER_CACHE_SIZE];
    if (cached->link && cached->key == key)
        return cached->link;
    struct kept_link *link;
    HASH_FIND(hh, ledger->links, &key, sizeof key, link);
    if (!link && HASH_COUNT(ledger->links) < LEDGER_LINK_LIMIT) {
        link = memory_copy(&(struct kept_link){.is = {.from = from, .page = page, .kind = kind}, .key = key},
                           sizeof *link);
        HASH_ADD(hh, ledger->links, key, sizeof key, link);
    }
    *cached = (struct cached_link){key, (struct ledger_link *)link};
    return cached->link;
}

static struct ledger_link *add_link(struct ledger *ledger, uint16_t pc, uint16_t address, enum pw_reference_kind kind)
{
    static const uint8_t uses[] = {[PW_REFERENCE_READ] = PW_USE_READ,
                                   [PW_REFERENCE_WRITE] = PW_USE_WRITTEN,
                                   [PW_REFERENCE_MODIFY] = PW_USE_READ | PW_USE_WRITTEN};
    uint32_t cell = ledger_cell(ledger, address);
    ledger->uses[cell] |= uses[kind];
    struct ledger_link *link = find_link(ledger, ledger_cell(ledger, pc), cell >> 8, kind);
    if (link)
        link->reached[(address & 0xff) >> 3] |= (uint8_t)(1U << (address & 7));
    return link;
}

void ledger_note_link(struct ledger *ledger, uint16_t pc, uint16_t address, enum pw_reference_kind kind)
{
    add_link(ledger, pc, address, kind);
}

void ledger_note_reach(struct ledger *ledger, uint16_t pc, uint16_t address, enum pw_reference_kind kind, bool is_named)
{
    struct ledger_link *link = add_link(ledger, pc, address, kind);
    if (!link)
        return;
    struct ledger_site *site = &ledger->sites[ledger_cell(ledger, pc)];
    link->is_named |= is_named;
    site->page = link->page + 1;
    site->reached = link->reached;
}

void ledger_note_bytes(struct ledger *ledger, uint16_t pc, uint32_t bytes, unsigned length)
{
    struct ledger_site *site = &ledger->sites[ledger_cell(ledger, pc)];
    uint32_t changed = site->bytes ? site->bytes ^ bytes : 0;
    if (changed & 0xff) /* The old operand may have had another length. */
        changed = 1;
    for (unsigned i = 0; i < length; i++)
        ledger->uses[ledger_cell(ledger, pc + i)] |=
            (uint8_t)((i ? PW_USE_OPERAND : PW_USE_OPCODE) | (changed >> 8 * i & 0xff ? PW_USE_MODIFIED : 0));
    *site = (struct ledger_site){.bytes = bytes, .runs = site->runs, .taken = 0};
}

/* The exact core, and translated code */

#define LEDGER_ROW(code, mnemonic, mode, kind) [code] = {code, MODE_##mode, DEED_##kind},

struct ledger_row ledger_row_of(enum cpu_type type, uint8_t opcode)
{
    static const struct ledger_row rows[][256] = {
        [CPU_6502] = {COMMON_OPCODES(LEDGER_ROW) NMOS_OPCODES(LEDGER_ROW)},
        [CPU_65C12] = {COMMON_OPCODES(LEDGER_ROW) CMOS_OPCODES(LEDGER_ROW)},
    };
    return rows[type][opcode];
}

static uint8_t mapped_byte(const struct cpu_map *map, unsigned address)
{
    return map->read[address >> 8 & 0xff][address & 0xff];
}

static struct ledger_entry with_code(struct ledger_entry entry, enum cpu_type type, const struct cpu_map *map,
                                     uint8_t y)
{
    for (unsigned i = 0; i < 3; i++)
        entry.bytes |= (uint32_t)mapped_byte(map, entry.pc + i) << 8 * i;
    entry.address =
        ledger_address(ledger_row_of(type, (uint8_t)entry.bytes).mode, entry.bytes, entry.x, y, map->read[0]);
    return entry;
}

static void post(struct ledger *ledger, enum cpu_type type, struct ledger_entry entry, uint16_t next_pc)
{
    struct ledger_site *site = &ledger->sites[ledger_cell(ledger, entry.pc)];
    ledger_post(ledger, site, ledger_row_of(type, (uint8_t)entry.bytes), entry, next_pc, type == CPU_65C12);
}

struct ledger_entry ledger_open_entry(const struct cpu *cpu, const struct cpu_map *map)
{
    return with_code((struct ledger_entry){.pc = cpu->pc, .x = cpu->x, .s = cpu->s}, cpu->type, map, cpu->y);
}

void ledger_post_entry(struct ledger *ledger, const struct cpu *cpu, struct ledger_entry entry)
{
    post(ledger, cpu->type, entry, cpu->pc);
}

void ledger_post_ahead(struct ledger *ledger, enum cpu_type type, const struct cpu_map *map, struct ledger_entry entry,
                       uint8_t y)
{
    entry = with_code(entry, type, map, y);
    enum address_mode mode = ledger_row_of(type, (uint8_t)entry.bytes).mode;
    uint16_t next_pc = mode == MODE_RELATIVE ? (uint16_t)(entry.pc + mode_length(mode)) : entry.address;
    if (mode >= MODE_INDIRECT) {
        if ((entry.address & 0xff) == 0xff || (map->flags[entry.address >> 8] & PAGE_IO))
            return;
        next_pc = (uint16_t)(mapped_byte(map, entry.address) | mapped_byte(map, entry.address + 1U) << 8);
    }
    uint64_t weight = ledger->weight;
    ledger->weight = 0;
    post(ledger, type, entry, next_pc);
    ledger->weight = weight;
}

void ledger_post_interrupt(struct ledger *ledger, const struct cpu *cpu, enum cpu_entry entered)
{
    unsigned vector = entered == ENTRY_NMI ? NMI_VECTOR : entered == ENTRY_RESET ? RESET_VECTOR : IRQ_VECTOR;
    for (unsigned at = vector; at < vector + 2; at++) {
        ledger->read[at] = 1;
        ledger->uses[ledger_cell(ledger, at)] |= PW_USE_READ;
    }
    if (entered != ENTRY_RESET)
        post_stack(ledger->written, cpu->s + 1U, 3);
}

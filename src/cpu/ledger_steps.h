/* Posting an instruction to the ledger, once for both cores. In the noting core the opcode's row is a constant, so that
 * little is left of this but a comparison, a count and two stores. */
#ifndef PITWALL_CPU_LEDGER_STEPS_H
#define PITWALL_CPU_LEDGER_STEPS_H
#include "cpu/ledger.h"
#include "cpu/registers.h"

/* What each kind of row does with its address. */
enum deed { DEED_NONE, DEED_READ, DEED_WRITE, DEED_MODIFY, DEED_PUSH, DEED_PULL, DEED_JUMP, DEED_BRANCH, DEED_CONTROL };
#define DEED_IGNORE DEED_READ
#define DEED_TEST_ONLY DEED_READ
#define DEED_ARITHMETIC DEED_READ
#define DEED_UNSTABLE DEED_WRITE
#define DEED_SHIFT DEED_MODIFY
#define DEED_MODIFY_A DEED_NONE
#define DEED_REGISTER DEED_NONE
#define DEED_LONG_PAUSE DEED_NONE
#define DEED_NOTHING DEED_NONE

enum { OPCODE_PLP = 0x28 };

struct ledger_row {
    uint8_t opcode;
    enum address_mode mode;
    enum deed deed;
};

struct ledger_row ledger_row_of(enum cpu_type type, uint8_t opcode);

/* The slow ways, for what has not been seen before. */
void ledger_note_bytes(struct ledger *ledger, uint16_t pc, uint32_t bytes, unsigned length);
void ledger_note_reach(struct ledger *ledger, uint16_t pc, uint16_t address, enum pw_reference_kind kind,
                       bool is_named);
void ledger_note_link(struct ledger *ledger, uint16_t pc, uint16_t address, enum pw_reference_kind kind);

/* Of the data. `low` is zero page. */
STEP uint16_t ledger_address(enum address_mode mode, uint32_t bytes, uint8_t x, uint8_t y, const uint8_t *low)
{
    uint8_t byte = (uint8_t)(bytes >> 8);
    uint16_t word = (uint16_t)(bytes >> 8);
    uint8_t pointer = (uint8_t)(byte + (mode == MODE_INDIRECT_X ? x : 0));
    if (mode >= MODE_INDIRECT_X && mode <= MODE_ZERO_PAGE_INDIRECT)
        return (uint16_t)((low[pointer] | low[(uint8_t)(pointer + 1)] << 8) + (mode == MODE_INDIRECT_Y ? y : 0));
    if (mode < MODE_ABSOLUTE)
        return (uint8_t)(byte + (mode == MODE_ZERO_PAGE_X ? x : mode == MODE_ZERO_PAGE_Y ? y : 0));
    bool adds_x = mode == MODE_ABSOLUTE_X || mode == MODE_ABSOLUTE_X_INDIRECT;
    return (uint16_t)(word + (adds_x ? x : mode == MODE_ABSOLUTE_Y ? y : 0));
}

STEP void post_reach(struct ledger *ledger, const struct ledger_site *site, uint16_t pc, uint16_t address,
                     enum pw_reference_kind kind, enum address_mode mode)
{
    bool is_named = mode == MODE_ZERO_PAGE || mode == MODE_ABSOLUTE;
    bool is_known = mode == MODE_ZERO_PAGE ? site->page
                                           : site->page == ledger->pages[address >> 8] + 1U &&
                                                 (is_named || ledger_has_reached(site->reached, address));
    if (__builtin_expect(!is_known, 0))
        ledger_note_reach(ledger, pc, address, kind, is_named);
}

STEP void post_pointer(struct ledger *ledger, uint16_t pc, uint16_t low, uint16_t high, bool may_be_new)
{
    ledger->read[low] = ledger->read[high] = 1;
    if (__builtin_expect(may_be_new, 0)) {
        ledger_note_link(ledger, pc, low, PW_REFERENCE_READ);
        ledger_note_link(ledger, pc, high, PW_REFERENCE_READ);
    }
}

STEP void post_stack(uint8_t *used, unsigned lowest, unsigned count)
{
    for (unsigned i = 0; i < count; i++)
        used[STACK_PAGE | (uint8_t)(lowest + i)] = 1;
}

struct stack_use {
    int lowest; /* from S */
    int count;
    bool writes;
};

STEP struct stack_use ledger_stack_use(struct ledger_row row)
{
    if (row.deed == DEED_PUSH)
        return (struct stack_use){0, 1, true};
    if (row.opcode == OPCODE_JSR)
        return (struct stack_use){-1, 2, true};
    int pulls = row.opcode == OPCODE_RTI   ? 3
                : row.opcode == OPCODE_RTS ? 2
                                           : row.deed == DEED_PULL || row.opcode == OPCODE_PLP;
    return (struct stack_use){1, pulls, false};
}

STEP void post_data(struct ledger *ledger, struct ledger_site *site, struct ledger_row row, struct ledger_entry entry,
                    bool is_new)
{
    if (row.mode >= MODE_INDIRECT_X && row.mode <= MODE_ZERO_PAGE_INDIRECT) {
        uint8_t pointer = (uint8_t)((entry.bytes >> 8) + (row.mode == MODE_INDIRECT_X ? entry.x : 0));
        post_pointer(ledger, entry.pc, pointer, (uint8_t)(pointer + 1), is_new || row.mode == MODE_INDIRECT_X);
    }
    if (row.deed != DEED_WRITE)
        ledger->read[entry.address] = 1;
    if (row.deed != DEED_READ)
        ledger->written[entry.address] = 1;
    post_reach(ledger, site, entry.pc, entry.address, PW_REFERENCE_READ + (row.deed - DEED_READ), row.mode);
}

/* `entry.bytes` may have more than the instruction's. A branch to the next instruction counts as not taken. */
STEP void ledger_post(struct ledger *ledger, struct ledger_site *site, struct ledger_row row, struct ledger_entry entry,
                      uint16_t next_pc, bool cmos)
{
    unsigned length = mode_length(row.mode);
    uint32_t bytes = (entry.bytes & ((1U << 8 * length) - 1)) | LEDGER_HAS_RUN;
    bool is_new = site->bytes != bytes;
    if (__builtin_expect(is_new, 0))
        ledger_note_bytes(ledger, entry.pc, bytes, length);
    site->runs += ledger->weight;
    ledger->ran[entry.pc] = (uint8_t)length;
    if (row.deed >= DEED_READ && row.deed <= DEED_MODIFY && row.mode > MODE_RELATIVE) {
        post_data(ledger, site, row, entry, is_new);
    } else if (row.deed == DEED_JUMP) {
        uint16_t high = (uint16_t)(cmos || (entry.address & 0xff) != 0xff ? entry.address + 1 : entry.address - 0xff);
        if (row.mode != MODE_ABSOLUTE)
            post_pointer(ledger, entry.pc, entry.address, high, is_new || row.mode != MODE_INDIRECT);
        post_reach(ledger, site, entry.pc, next_pc, PW_REFERENCE_JUMP, row.mode);
    } else if (row.deed == DEED_BRANCH && next_pc != (uint16_t)(entry.pc + length)) {
        if (__builtin_expect(!site->taken, 0))
            ledger_note_link(ledger, entry.pc, next_pc, PW_REFERENCE_JUMP);
        site->taken += ledger->weight;
    } else if (row.opcode == OPCODE_JSR) {
        post_reach(ledger, site, entry.pc, next_pc, PW_REFERENCE_CALL, MODE_ABSOLUTE);
    }
    struct stack_use use = ledger_stack_use(row);
    post_stack(use.writes ? ledger->written : ledger->read, (unsigned)(entry.s + use.lowest), (unsigned)use.count);
}
#endif

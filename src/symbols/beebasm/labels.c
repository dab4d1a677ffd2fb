/* The labels of a listing. Of several assemblies, the largest is taken to be the program.
 *
 * Labels are printed without addresses, and ORG, ALIGN and SKIPTO are not printed at all. So without its source, a
 * label is known to be at the next row only if the row before ends there: see `judge` for the rest. */
#include "base/ascii.h"
#include "base/containers.h"
#include "base/text.h"
#include "cpu/disassembler.h"
#include "symbols/beebasm/listing.h"

#include <string.h>

enum { ADDRESSES = 0x10000, SHORTEST_CUT_STRING = 4, LONGEST_SKIP = 256, PAGE_BYTES = 256, OPCODE_JMP = 0x4c };
enum { CALLED = 1, JUMPED_TO = 2, IS_CODE = 4, REFERRED_TO = 8 };

struct label {
    const struct listed *listed;
    size_t row; /* the next */
};

struct listing {
    struct symbol_batch *batch;
    bool may_infer;
    struct row *rows; /* of the assembly being read */
    struct label *labels;
    uint8_t uses[ADDRESSES];
    unsigned heaviest[ADDRESSES]; /* the weight of the largest assembly that fills each address */
};

static uint8_t use_of_operand(const struct row *row, uint16_t *target)
{
    struct instruction instruction = instruction_decode(CPU_65C12, row->address, row->bytes);
    *target = (uint16_t)(row->instruction ? instruction.operand : row->bytes[0] | row->bytes[1] << 8);
    if (!row->instruction)
        return row->size == 2 ? REFERRED_TO : 0;
    if (row->bytes[0] == OPCODE_JSR)
        return REFERRED_TO | CALLED;
    if (row->bytes[0] == OPCODE_JMP || instruction.row->mode == MODE_RELATIVE)
        return REFERRED_TO | JUMPED_TO;
    return instruction.row->mode > MODE_IMMEDIATE ? REFERRED_TO : 0;
}

static void note_rows(struct listing *listing)
{
    unsigned weight = (unsigned)arrlenu(listing->rows);
    for (unsigned address = 0; address < ADDRESSES && weight; address++)
        listing->uses[address] &= (uint8_t)~REFERRED_TO;
    for (unsigned i = 0; i < weight; i++) {
        const struct row *row = &listing->rows[i];
        uint16_t target;
        uint8_t use = use_of_operand(row, &target);
        listing->uses[target] |= use;
        listing->uses[row->address] |= row->instruction ? IS_CODE : 0;
        unsigned size = MAX(row->size, 1);
        if (!row->size_is_known && i + 1 < weight && row[1].address > row->address)
            size = MIN((unsigned)(row[1].address - row->address), LONGEST_SKIP);
        for (unsigned address = row->address; address < MIN(row->address + size, ADDRESSES); address++)
            listing->heaviest[address] = MAX(listing->heaviest[address], weight);
    }
}

/* For a row that does not start where the one before is known to end. A SKIP's length is never shown. */
static bool shows_a_jump(const struct row *before, const struct row *next)
{
    bool looks_aligned = before->size > 0 && next->address % PAGE_BYTES == 0;
    return before->size_is_known || next->address < before->address || looks_aligned;
}

static bool leaves_no_room_for_a_jump(const struct row *before, const struct row *next)
{
    int gap = next->address - before->address;
    if (before->size_is_known)
        return gap == (int)before->size;
    return before->size ? gap == SHORTEST_CUT_STRING : gap == 0 || gap == 1;
}

enum verdict { UNKNOWN, LIKELY, CERTAIN };

/* Whether a label is at the next row, or with none, at the end of the last. Where the address may have jumped, only the
 * last of the labels belongs to the row. Where that jump shows, a label that stands alone may as well be marking the
 * end of what went before. Code that refers to the row bears a label out. */
static enum verdict judge(const struct listing *listing, size_t index)
{
    const struct label *label = &listing->labels[index];
    const struct row *next = &listing->rows[label->row], *before = label->row ? next - 1 : NULL;
    if (label->row == arrlenu(listing->rows))
        return before && before->size_is_known ? LIKELY : UNKNOWN;
    if (before && leaves_no_room_for_a_jump(before, next))
        return CERTAIN;
    if (index + 1 < arrlenu(listing->labels) && label[1].row == label->row)
        return before ? UNKNOWN : LIKELY;
    if (listing->uses[next->address] & REFERRED_TO)
        return CERTAIN;
    bool is_alone = index == 0 || label[-1].row != label->row;
    return before && is_alone && shows_a_jump(before, next) ? UNKNOWN : LIKELY;
}

static bool place_label(const struct listing *listing, size_t index, struct pw_error *error)
{
    const struct label *label = &listing->labels[index];
    const struct listed *listed = label->listed;
    if (!listed->true_name && !listing->may_infer)
        return true;
    size_t rows = arrlenu(listing->rows);
    bool is_at_end = label->row == rows;
    const struct row *row = rows ? &listing->rows[label->row - is_at_end] : &(struct row){0};
    int64_t address = row->address + is_at_end * row->size;
    enum verdict verdict = listed->true_address >= 0    ? CERTAIN
                           : rows && !listed->true_name ? judge(listing, index)
                                                        : UNKNOWN;
    const char *name = listed->true_name ? listed->true_name : listed->text;
    listing->batch->line = listed->line;
    struct definition *made = symbol_batch_add(listing->batch, name, strlen(name),
                                               listed->true_address >= 0 ? listed->true_address : address, error);
    if (!made)
        return false;
    made->weight = listed->weight;
    made->lack = verdict == UNKNOWN ? LACKS_ADDRESS : LACKS_NOTHING;
    made->is_inferred = verdict == LIKELY;
    /* Of several at one address, the earlier ones mark the end of what went before, or have a SKIP 0. */
    made->is_alias = is_at_end || made->value != address ||
                     (index + 1 < arrlenu(listing->labels) && label[1].row == label->row) ||
                     (label->row + 1 < rows && row[1].address == row->address);
    return true;
}

static bool end_assembly(struct listing *listing, struct pw_error *error)
{
    note_rows(listing);
    for (size_t i = 0; i < arrlenu(listing->labels); i++)
        if (!place_label(listing, i, error))
            return false;
    arrfree(listing->labels);
    arrfree(listing->rows);
    return true;
}

/* A listing does not show scopes, so a label inside a routine is known by its use and its spelling. */
static bool looks_local(const char *name, unsigned uses)
{
    bool is_numbered = (uses & IS_CODE) && ascii_is_digit(name[strlen(name) - 1]);
    return ascii_is_lower(name[0]) && !(uses & CALLED) && ((uses & JUMPED_TO) || is_numbered);
}

static void settle_kinds(const struct listing *listing)
{
    for (size_t i = 0; i < arrlenu(listing->batch->definitions); i++) {
        struct definition *symbol = &listing->batch->definitions[i];
        if (!symbol->weight || symbol->kind == SYMBOL_CONSTANT)
            continue;
        if (symbol->kind == SYMBOL_NUMBER || listing->heaviest[symbol->value] > symbol->weight)
            symbol->kind = SYMBOL_NUMBER;
        else if (symbol->kind == SYMBOL_LABEL && looks_local(symbol->name, listing->uses[symbol->value]))
            symbol->kind = SYMBOL_LOCAL;
    }
}

bool listing_place_labels(const struct listed *lines, bool may_infer, struct symbol_batch *batch,
                          struct pw_error *error)
{
    AUTO_FREE struct listing *listing = memory_new(sizeof(struct listing));
    listing->batch = batch;
    listing->may_infer = may_infer;
    bool good = true;
    for (size_t i = 0; i < arrlenu(lines) && good; i++) {
        if (lines[i].kind == LISTED_ROW)
            arrput(listing->rows, lines[i].row);
        else if (lines[i].kind == LISTED_LABEL)
            arrput(listing->labels, ((struct label){&lines[i], arrlenu(listing->rows)}));
        if ((lines[i].kind == LISTED_SAVE && listing->rows) || i + 1 == arrlenu(lines))
            good = end_assembly(listing, error);
    }
    if (good)
        settle_kinds(listing);
    arrfree(listing->rows);
    arrfree(listing->labels);
    return good;
}

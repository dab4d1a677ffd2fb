/* What `beebasm -v` prints. One listing may join several assemblies that use the same names and addresses, such as a
 * game, its loader and its data files. Each ends with "Saving file", and the largest is taken to be the program.
 *
 * Labels are printed without addresses, and ORG, ALIGN and SKIPTO are not printed at all. So a label is known to be
 * at the next row only if the row before ends there: see is_at_next_row for the rest. */
#include "base/ascii.h"
#include "base/containers.h"
#include "base/text.h"
#include "cpu/disassembler.h"
#include "symbols/reader.h"

#include <string.h>

enum {
    ADDRESSES = 0x10000,
    ADDRESS_DIGITS = 4,
    MOST_BYTES = 3,
    LONGEST_SKIP = 256,
    PAGE_BYTES = 256,
    OPCODE_JMP = 0x4c
};
enum { CALLED = 1, JUMPED_TO = 2, IS_CODE = 4, REFERRED_TO = 8 };

struct row {
    uint16_t address;
    unsigned size;
    bool size_is_known; /* not so for SKIP, or where "..." stands for the rest of the bytes */
    uint8_t bytes[MOST_BYTES];
    bool is_instruction;
};

struct label {
    const char *name;
    size_t row; /* the next */
};

struct listing {
    struct symbol_batch *batch;
    struct row *rows; /* of the assembly being read */
    struct label *labels;
    uint8_t uses[ADDRESSES];
    unsigned heaviest[ADDRESSES]; /* the weight of the largest assembly that fills each address */
};

static bool is_hex_word(const char *text, size_t digits, int64_t *value)
{
    return symbols_read_digits(text, digits, 16, value) && (!text[digits] || ascii_is_space(text[digits]));
}

/* `2000   A2 02      LDX #&02` */
static bool read_row(const char *line, struct row *row)
{
    int64_t value;
    if (!is_hex_word(line, ADDRESS_DIGITS, &value))
        return false;
    *row = (struct row){.address = (uint16_t)value};
    const char *at = line + ADDRESS_DIGITS;
    for (; is_hex_word(at += strspn(at, " \t"), 2, &value) && row->size < MOST_BYTES; at += 2)
        row->bytes[row->size++] = (uint8_t)value;
    row->size_is_known = row->size > 0 && *at != '.';
    row->is_instruction = row->size > 0 && ascii_is_letter(*at);
    return row->size > 0 || *at == '\0';
}

static bool is_label(const char *line)
{
    return line[0] == '.' && (ascii_is_letter(line[1]) || line[1] == '_') && !strpbrk(line, " \t=");
}

bool symbols_is_listing(char **lines)
{
    bool has_label = false;
    bool has_row = false;
    for (struct row row; *lines; lines++) {
        /* With -d as well there is a dump, which says where labels are for certain. */
        if (text_starts_with(*lines, "[{"))
            return false;
        has_label |= is_label(*lines);
        has_row = has_row || read_row(*lines, &row);
    }
    return has_label && has_row;
}

static uint8_t use_of_operand(const struct row *row, uint16_t *target)
{
    struct instruction instruction = instruction_decode(CPU_65C12, row->address, row->bytes);
    *target = row->is_instruction ? instruction.operand : (uint16_t)(row->bytes[0] | row->bytes[1] << 8);
    if (!row->is_instruction)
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
        listing->uses[row->address] |= row->is_instruction ? IS_CODE : 0;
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

/* Where the address may have jumped, only the last of the labels belongs to the row. Where that jump shows,
 * a label that stands alone may as well be marking the end of what went before, unless the code refers to the row. */
static bool is_at_next_row(const struct listing *listing, size_t index)
{
    const struct label *label = &listing->labels[index];
    const struct row *next = &listing->rows[label->row], *before = label->row ? next - 1 : NULL;
    if (before && (before->size_is_known ? before->address + before->size : before->address) == next->address)
        return true;
    if (index + 1 < arrlenu(listing->labels) && label[1].row == label->row)
        return !before;
    bool is_alone = index == 0 || label[-1].row != label->row;
    return !before || !shows_a_jump(before, next) || !is_alone || listing->uses[next->address] & REFERRED_TO;
}

static bool place_label(const struct listing *listing, size_t index, struct pw_error *error)
{
    const struct label *label = &listing->labels[index];
    size_t rows = arrlenu(listing->rows);
    bool is_at_end = label->row == rows;
    const struct row *row = &listing->rows[label->row - is_at_end];
    struct definition *made =
        symbol_batch_add(listing->batch, label->name, strlen(label->name), row->address + is_at_end * row->size, error);
    if (!made)
        return false;
    made->weight = (unsigned)rows;
    made->lack = (is_at_end ? row->size_is_known : is_at_next_row(listing, index)) ? LACKS_NOTHING : LACKS_ADDRESS;
    /* Of several at one address, the earlier ones mark the end of what went before, or have a SKIP 0. */
    made->is_alias = is_at_end || (index + 1 < arrlenu(listing->labels) && label[1].row == label->row) ||
                     (label->row + 1 < rows && row[1].address == row->address);
    return true;
}

static bool end_assembly(struct listing *listing, struct pw_error *error)
{
    if (!listing->rows)
        return true;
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
        if (symbol->kind == SYMBOL_NUMBER || listing->heaviest[symbol->value] > symbol->weight)
            symbol->kind = SYMBOL_NUMBER;
        else if (looks_local(symbol->name, listing->uses[symbol->value]))
            symbol->kind = SYMBOL_LOCAL;
    }
}

static bool read_line(struct listing *listing, const char *line, struct pw_error *error)
{
    struct row row;
    if (read_row(line, &row))
        arrput(listing->rows, row);
    else if (is_label(line) && strlen(line) > SYMBOL_NAME_LIMIT + 1)
        return symbol_batch_add(listing->batch, line, strlen(line), 0, error); /* to be refused at its own line */
    else if (is_label(line))
        arrput(listing->labels, ((struct label){line, arrlenu(listing->rows)}));
    return !text_starts_with(line, "Saving file") || end_assembly(listing, error);
}

bool symbols_read_listing(char **lines, struct symbol_batch *batch, struct pw_error *error)
{
    struct listing *listing = memory_new(sizeof(struct listing));
    listing->batch = batch;
    bool read = true;
    for (; *lines && read; lines++) {
        batch->line++;
        read = read_line(listing, *lines, error);
    }
    read = read && end_assembly(listing, error);
    if (read)
        settle_kinds(listing);
    arrfree(listing->rows);
    arrfree(listing->labels);
    free(listing);
    return read;
}

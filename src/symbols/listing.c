/* What `beebasm -v` prints. One listing may join several assemblies that use the same names and addresses, such as a
 * game, its loader and its data files. Each ends with "Saving file", and the largest is taken to be the program. */
#include "cpu/disassembler.h"
#include "symbols/reader.h"

#include <string.h>

enum { ADDRESSES = 0x10000, ADDRESS_DIGITS = 4, MOST_BYTES = 3, LONGEST_SKIP = 256, OPCODE_JMP = 0x4c };
enum { CALLED = 1, JUMPED_TO = 2, IS_CODE = 4 };

struct row {
    uint16_t address;
    unsigned size;
    bool size_is_known; /* not so for SKIP, or where "..." stands for the rest of the bytes */
    uint8_t bytes[MOST_BYTES];
    bool is_instruction;
};

struct listing {
    struct symbol_batch *batch;
    GArray *rows;          /* of the assembly being read */
    GPtrArray *waiting;    /* labels that have no address yet */
    unsigned first_symbol; /* of that assembly */
    uint8_t uses[ADDRESSES];
    unsigned heaviest[ADDRESSES]; /* the weight of the largest assembly that fills each address */
};

static bool is_hex_word(const char *text, size_t digits, int64_t *value)
{
    return symbols_read_digits(text, digits, 16, value) && (!text[digits] || g_ascii_isspace(text[digits]));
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
    row->is_instruction = row->size > 0 && g_ascii_isalpha(*at);
    return row->size > 0 || *at == '\0';
}

static bool is_label(const char *line)
{
    return line[0] == '.' && (g_ascii_isalpha(line[1]) || line[1] == '_') && !strpbrk(line, " \t=");
}

bool symbols_is_listing(char **lines)
{
    bool has_label = false;
    bool has_row = false;
    for (struct row row; *lines; lines++) {
        /* With -d as well there is a dump, which says where labels are for certain. */
        if (g_str_has_prefix(*lines, "[{"))
            return false;
        has_label |= is_label(*lines);
        has_row = has_row || read_row(*lines, &row);
    }
    return has_label && has_row;
}

/* Last first: of several at one address, the earlier ones tend to mark the end of what went before. */
static bool place_labels(struct listing *listing, unsigned address, struct pw_error *error)
{
    while (listing->waiting->len > 0) {
        const char *name = g_ptr_array_steal_index(listing->waiting, listing->waiting->len - 1);
        if (!symbol_batch_add(listing->batch, name, strlen(name), address, error))
            return false;
    }
    return true;
}

static uint8_t use_of_operand(const struct row *row, uint16_t *target)
{
    struct instruction instruction = instruction_decode(CPU_65C12, row->address, row->bytes);
    *target = instruction.operand;
    if (!row->is_instruction)
        return 0;
    if (row->bytes[0] == OPCODE_JSR)
        return CALLED;
    return row->bytes[0] == OPCODE_JMP || instruction.row->mode == MODE_RELATIVE ? JUMPED_TO : 0;
}

static void note_rows(struct listing *listing)
{
    unsigned weight = listing->rows->len;
    for (unsigned i = 0; i < weight; i++) {
        const struct row *row = &g_array_index(listing->rows, struct row, i);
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

static bool end_assembly(struct listing *listing, struct pw_error *error)
{
    if (listing->rows->len == 0)
        return true;
    const struct row *last = &g_array_index(listing->rows, struct row, listing->rows->len - 1);
    if (last->size_is_known && !place_labels(listing, last->address + last->size, error))
        return false;
    g_ptr_array_set_size(listing->waiting, 0);

    note_rows(listing);
    for (GPtrArray *symbols = listing->batch->symbols; listing->first_symbol < symbols->len; listing->first_symbol++)
        ((struct symbol *)symbols->pdata[listing->first_symbol])->weight = listing->rows->len;
    g_array_set_size(listing->rows, 0);
    return true;
}

/* A listing does not show scopes, so a label inside a routine is known by its use and its spelling. */
static bool looks_local(const char *name, unsigned uses)
{
    bool is_numbered = (uses & IS_CODE) && g_ascii_isdigit(name[strlen(name) - 1]);
    return g_ascii_islower(name[0]) && !(uses & CALLED) && ((uses & JUMPED_TO) || is_numbered);
}

static void settle_kinds(const struct listing *listing)
{
    for (unsigned i = 0; i < listing->batch->symbols->len; i++) {
        struct symbol *symbol = listing->batch->symbols->pdata[i];
        if (symbol->kind == SYMBOL_NUMBER || listing->heaviest[symbol->value] > symbol->weight)
            symbol->kind = SYMBOL_NUMBER;
        else if (looks_local(symbol->name, listing->uses[symbol->value]))
            symbol->kind = SYMBOL_LOCAL;
    }
}

static bool read_line(struct listing *listing, char *line, struct pw_error *error)
{
    struct row row;
    if (read_row(line, &row)) {
        g_array_append_val(listing->rows, row);
        return place_labels(listing, row.address, error);
    }
    if (is_label(line))
        g_ptr_array_add(listing->waiting, line);
    return !g_str_has_prefix(line, "Saving file") || end_assembly(listing, error);
}

bool symbols_read_listing(char **lines, struct symbol_batch *batch, struct pw_error *error)
{
    struct listing *listing = g_new0(struct listing, 1);
    listing->batch = batch;
    listing->rows = g_array_new(FALSE, FALSE, sizeof(struct row));
    listing->waiting = g_ptr_array_new();
    bool read = true;
    for (; *lines && read; lines++) {
        batch->line++;
        read = read_line(listing, *lines, error);
    }
    read = read && end_assembly(listing, error);
    if (read)
        settle_kinds(listing);
    g_array_unref(listing->rows);
    g_ptr_array_unref(listing->waiting);
    g_free(listing);
    return read;
}

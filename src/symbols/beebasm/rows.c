/* The statements that show in a listing, each held against its lines there. */
#include "base/ascii.h"
#include "base/text.h"
#include "symbols/beebasm/walk.h"

#include <string.h>

enum { MNEMONIC_LENGTH = 3, STRING_BYTES_SHOWN = 3 };

const struct listed *walk_peek(const struct walk *walk, enum listed_kind kind)
{
    const struct listed *next = walk->at.listed < arrlenu(walk->listing) ? &walk->listing[walk->at.listed] : NULL;
    return next && next->kind == kind ? next : NULL;
}

static void place_label(struct walk *walk, struct fact label, unsigned scope, struct name name)
{
    walk_bind(walk, scope, name, label.value == NOWHERE ? UNKNOWN_VALUE : (struct value){.number = (double)label.value})
        ->is_label = true;
    label.binding = (unsigned)arrlenu(walk->bindings) - 1;
    arrput(walk->facts, label);
}

bool walk_label(struct walk *walk, const struct statement *statement)
{
    const char *name = statement->arguments;
    unsigned scope = walk->at.scope;
    for (; *name == '*' || *name == '^'; name++)
        scope = *name == '*' ? 0 : walk->scopes[scope].parent;
    const struct listed *listed = walk_peek(walk, LISTED_LABEL);
    if (!listed || strcmp(listed->text + 1, name) != 0)
        return false;
    place_label(walk, (struct fact){FACT_LABEL, walk->at.listed++, statement, .value = walk->at.pc}, scope,
                name_at(name));
    return true;
}

static void place_waiting_labels(struct walk *walk, uint16_t address)
{
    for (size_t i = walk->at.first_unplaced, count = arrlenu(walk->facts); i < count; i++) {
        struct fact label = walk->facts[i];
        if (label.kind == FACT_LABEL && label.value == NOWHERE) {
            label.value = address;
            place_label(walk, label, walk->bindings[label.binding].scope, walk->bindings[label.binding].name);
        }
    }
}

/* The bytes belong to their own line, and to each line whose macro they are in. */
static void note_lines(struct walk *walk, const struct row *row, int32_t size)
{
    for (unsigned depth = walk->at.depth; depth-- > 0;) {
        struct frame *frame = &walk->at.frames[depth];
        frame->line_start = frame->line_start == NOWHERE ? row->address : frame->line_start;
        struct source_span span = {
            .line = frame->line,
            .size = size == NOWHERE ? MAX(row->size, 1) : (unsigned)size,
            .address = row->address,
            .line_start = (uint16_t)frame->line_start,
            .kind = frame->is_macro ? SPAN_MACRO : SPAN_ASSEMBLY,
            .content = row->instruction ? PW_CONTENT_CODE : PW_CONTENT_DATA,
        };
        span.known = (uint8_t)MIN(row->size, sizeof span.bytes);
        memcpy(span.bytes, row->bytes, span.known);
        struct fact fact = {FACT_BYTES, walk->at.listed,     &frame->file->statements[frame->next - 1],
                            span.size,  .file = frame->file, .span = span};
        arrput(walk->facts, fact);
        walk->steps++;
        if (!frame->is_macro)
            break;
    }
}

/* `size` may be NOWHERE. */
static bool take_row(struct walk *walk, const struct row *row, int32_t size)
{
    if (walk->at.pc != NOWHERE && walk->at.pc != row->address)
        return false;
    if (walk->at.pc == NOWHERE)
        place_waiting_labels(walk, row->address);
    if (size != 0)
        note_lines(walk, row, size);
    walk->at.first_unplaced = (unsigned)arrlenu(walk->facts);
    walk->at.pc = size == NOWHERE ? NOWHERE : row->address + size;
    walk->at.has_just_saved = false;
    walk->at.listed++;
    return true;
}

/* Operands */

static bool agrees(struct value value, const struct check *check)
{
    return (((uint32_t)value_integer(value) ^ check->expected) & check->mask) == 0;
}

/* Holds a value against the next row now, or else once every label is known. */
static bool check_value(struct walk *walk, struct value value, struct check check)
{
    if (value_is_number(value) && !walk->read_shaky)
        return agrees(value, &check);
    check.file = walk_frame(walk)->file;
    check.scope = walk->at.scope;
    check.listed = walk->at.listed;
    check.pc = walk->at.pc;
    arrput(walk->checks, check);
    return true;
}

bool walk_check_operands(struct walk *walk)
{
    bool good = walk->knows_all_labels = true;
    for (size_t i = 0; i < arrlenu(walk->checks) && good; i++) {
        struct check check = walk->checks[i];
        walk->at.scope = check.scope;
        walk->at.pc = check.pc;
        struct value value = walk_evaluate(walk, &check.expression);
        good = !value_is_number(value) || walk->read_shaky || agrees(value, &check) ||
               walk_mismatch(walk, check.file, check.statement, check.listed);
    }
    walk->knows_all_labels = false;
    return good;
}

/* Such as "),Y". */
static bool indexes_alike(const char *written, const char *listed)
{
    for (; *(written = beebasm_skip_spaces(written)) && ascii_upper(*written) == *listed; written++)
        listed++;
    return !*written && !*listed;
}

static bool operand_fits(struct walk *walk, const struct statement *statement, const char *listed)
{
    const char *written = beebasm_skip_spaces(statement->text + MNEMONIC_LENGTH), *number = strchr(listed, '&');
    if (!number)
        return !*written || ascii_equal(written, "A");
    bool is_immediate = number[-1] == '#';
    if (!*written || is_immediate != (*written == '#') || (number[-1] == '(' && *written != '('))
        return false;
    written = beebasm_skip_spaces(written + (is_immediate || number[-1] == '('));
    struct binding *first = is_immediate ? NULL : walk_binding(walk, name_at(written));
    if (first)
        first->is_address = true;

    size_t digits = strspn(number + 1, "0123456789ABCDEF");
    int64_t expected;
    symbols_read_digits(number + 1, digits, 16, &expected);
    struct check check = {.statement = statement,
                          .expression = written,
                          .expected = (uint32_t)expected,
                          .mask = is_immediate ? 0xff : 0xffff};
    struct value value = walk_evaluate(walk, &written);
    return indexes_alike(written - (written[-1] == ','), number + 1 + digits) && check_value(walk, value, check);
}

static bool take_instruction(struct walk *walk, const struct statement *statement, const struct row *row)
{
    if (!row->instruction || strlen(row->instruction) < MNEMONIC_LENGTH)
        return false;
    bool fits =
        statement->kind == STATEMENT_ASM || (ascii_compare(statement->text, row->instruction, MNEMONIC_LENGTH) == 0 &&
                                             operand_fits(walk, statement, row->instruction));
    return fits && take_row(walk, row, (int32_t)row->size);
}

/* Data */

static bool string_fits(const struct row *row, const void *bytes, size_t size)
{
    bool is_cut = !row->size_is_known && row->size > 0;
    return is_cut == (size > STRING_BYTES_SHOWN) && row->size == MIN(size, STRING_BYTES_SHOWN) &&
           (!bytes || memcmp(row->bytes, bytes, row->size) == 0);
}

static bool take_datum(struct walk *walk, const struct statement *statement, const char **text)
{
    const struct listed *listed = walk_peek(walk, LISTED_ROW);
    if (!listed || listed->row.instruction || listed->row.is_incbin)
        return false;
    const struct row *row = &listed->row;
    struct check check = {.statement = statement, .expression = *text};
    struct value value = walk_evaluate(walk, text);
    if (value.string)
        return string_fits(row, walk->at.maps_characters ? NULL : value.string, value.length) &&
               take_row(walk, row, (int32_t)value.length);
    unsigned size = statement->kind == STATEMENT_EQUD ? 4 : statement->kind == STATEMENT_EQUW ? 2 : 1;
    if (row->size != size) /* It can only be a string that is not known. */
        return size == 1 && !value_is_number(value) &&
               take_row(walk, row, row->size_is_known || !row->size ? (int32_t)row->size : NOWHERE);
    for (unsigned i = 0; i < size; i++) {
        check.expected |= (uint32_t)row->bytes[i] << 8 * i;
        check.mask |= 0xffU << 8 * i;
    }
    return check_value(walk, value, check) && take_row(walk, row, (int32_t)size);
}

static bool take_data(struct walk *walk, const struct statement *statement)
{
    const char *text = statement->arguments;
    bool fits;
    do
        fits = take_datum(walk, statement, &text);
    while (fits && *text);
    return fits;
}

static bool take_incbin(struct walk *walk, const struct statement *statement, const struct row *row)
{
    if (!row || !row->is_incbin) { /* Older assemblers do not list it. */
        walk->at.pc = NOWHERE;
        walk->at.first_unplaced = (unsigned)arrlenu(walk->facts);
        return true;
    }
    const char *text = statement->arguments;
    struct value name = walk_evaluate(walk, &text);
    AUTO_FREE char *path =
        name.string ? source_find_included(walk->files[0]->path, walk_frame(walk)->file->path, name.string) : NULL;
    AUTO_BUFFER contents = {0};
    walk->steps += 1000;
    if (path && host_read_file(path, ADDRESSES, &contents, NULL) &&
        string_fits(row, buffer_text(&contents), contents.size))
        return take_row(walk, row, (int32_t)contents.size);
    return take_row(walk, row, row->size_is_known || !row->size ? (int32_t)row->size : NOWHERE);
}

bool walk_bytes(struct walk *walk, const struct statement *statement)
{
    const struct listed *listed = walk_peek(walk, LISTED_ROW);
    if (statement->kind == STATEMENT_INCBIN)
        return take_incbin(walk, statement, listed ? &listed->row : NULL);
    if (!listed)
        return false;
    if (statement->kind == STATEMENT_WORD || statement->kind == STATEMENT_ASM)
        return take_instruction(walk, statement, &listed->row);
    if (statement->kind != STATEMENT_SKIP)
        return take_data(walk, statement);
    const char *text = statement->arguments;
    double size = walk_evaluate(walk, &text).number;
    return !listed->row.size && take_row(walk, &listed->row, size >= 0 && size <= ADDRESSES ? (int32_t)size : NOWHERE);
}

void walk_unknown_macro(struct walk *walk)
{
    int depth = 0;
    do {
        const struct listed *listed = &walk->listing[walk->at.listed];
        depth += (listed->kind == LISTED_MACRO) - (listed->kind == LISTED_END_MACRO);
        if (listed->kind == LISTED_ROW)
            note_lines(walk, &listed->row, NOWHERE);
        walk->steps++;
    } while (++walk->at.listed < arrlenu(walk->listing) && depth > 0);
    walk->at.pc = NOWHERE;
    walk->at.first_unplaced = (unsigned)arrlenu(walk->facts);
}

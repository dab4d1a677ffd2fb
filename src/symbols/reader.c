#include "base/ascii.h"
#include "base/text.h"
#include "symbols/beebasm/match.h"
#include "symbols/table.h"

#include <string.h>

enum { ADDRESSES = 0x10000 };

bool symbols_read_digits(const char *digits, size_t length, unsigned base, int64_t *value)
{
    *value = 0;
    for (size_t i = 0; i < length; i++) {
        int digit = ascii_digit_value(digits[i]);
        if (digit < 0 || digit >= (int)base || __builtin_mul_overflow(*value, base, value) ||
            __builtin_add_overflow(*value, digit, value))
            return false;
    }
    return length > 0;
}

static enum symbol_kind guess_kind(const char *name, int64_t value)
{
    bool is_the_linkers = text_starts_with(name, "__") && text_ends_with(name, "__");
    if (value < 0 || value >= ADDRESSES || is_the_linkers || !name_can_be_typed(name))
        return SYMBOL_NUMBER;
    return strpbrk(name, ".@-") ? SYMBOL_LOCAL : SYMBOL_LABEL;
}

struct definition *symbol_batch_add(struct symbol_batch *batch, const char *name, size_t length, int64_t value,
                                    struct pw_error *error)
{
    char spelling[SYMBOL_NAME_LIMIT + 1];
    size_t dot = length > 1 && name[0] == '.';
    if (!name_with_dots(name + dot, length - dot, spelling)) {
        error_set(error, PW_ERROR_LIMIT, "a name is too long; the limit is %d characters", SYMBOL_NAME_LIMIT);
        return NULL;
    }
    struct definition made = {.name = text_copy(spelling), .value = value, .kind = guess_kind(spelling, value)};
    arrput(batch->definitions, made);
    return &arrlast(batch->definitions);
}

bool symbol_batch_add_lacking(struct symbol_batch *batch, const char *name, size_t length, enum symbol_lack lack,
                              struct pw_error *error)
{
    struct definition *definition = symbol_batch_add(batch, name, length, -1, error);
    if (definition)
        definition->lack = lack;
    return definition;
}

void symbol_batch_free(struct symbol_batch *batch)
{
    for (size_t i = 0; i < arrlenu(batch->definitions); i++)
        free(batch->definitions[i].name);
    for (size_t i = 0; i < arrlenu(batch->files); i++)
        source_file_free(batch->files[i]);
    arrfree(batch->definitions);
    arrfree(batch->files);
    buffer_free(&batch->warning);
}

static bool read_listing(char **lines, struct symbol_batch *batch, struct pw_error *error)
{
    /* With -d as well there is a dump, which says where labels are for certain. */
    bool has_dump = false;
    for (char **line = lines; *line; line++)
        has_dump = has_dump || text_starts_with(*line, "[{");
    if (has_dump && !symbols_read_lines(lines, batch, error))
        return false;
    batch->is_listing = true;
    SCOPED(beebasm_free_listing) struct listed *listing = beebasm_read_listing(lines);
    for (size_t i = 0; i < arrlenu(batch->sources); i++)
        beebasm_match(listing, &batch->sources[i], batch, &batch->sources[i].fault);
    return listing_place_labels(listing, !has_dump, batch, error);
}

bool symbol_batch_read(struct symbol_batch *batch, const char *text, struct pw_error *error)
{
    AUTO_FREE char *copy = text_copy(text);
    AUTO_ARRAY char **lines = NULL;
    const char *first = "";
    for (char *rest = copy; rest;) {
        char *line = text_trim(text_cut(&rest, "\n"));
        arrput(lines, line);
        first = *first ? first : line;
    }
    arrput(lines, NULL);
    if (text_starts_with(first, "version") && strstr(first, "major="))
        return symbols_read_debug_file(lines, batch, error);
    return (symbols_is_listing(lines) ? read_listing : symbols_read_lines)(lines, batch, error);
}

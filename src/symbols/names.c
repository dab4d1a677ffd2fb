/* Names as they are typed: where one ends, what it stands for, and what a wrong one may have meant. */
#include "base/ascii.h"
#include "base/text.h"
#include "symbols/table.h"

#include <string.h>

bool name_with_dots(const char *name, size_t length, char spelling[SYMBOL_NAME_LIMIT + 1])
{
    if (length > SYMBOL_NAME_LIMIT)
        return false;
    for (size_t i = 0; i < length; i++) {
        if (name[i] != ':')
            *spelling++ = name[i];
        else if (i == 0 || name[i - 1] != ':')
            *spelling++ = '.';
    }
    *spelling = '\0';
    return true;
}

static bool is_name_character(char character)
{
    return ascii_is_alphanumeric(character) || character == '_' || character == '@' || (uint8_t)character >= 0x80;
}

static bool starts_name(char character)
{
    return is_name_character(character) && !ascii_is_digit(character);
}

/* The others end an argument or a line, or are in what is shown round a name. */
static bool may_be_in_name(char character)
{
    return is_name_character(character) || (ascii_is_printable(character) && !strchr(" \"#(),;+=", character));
}

bool name_can_be_typed(const char *name)
{
    const char *end = name;
    while (may_be_in_name(*end))
        end++;
    return starts_name(*name) && !*end;
}

size_t symbols_name_length(const struct symbols *symbols, const char *text)
{
    if (!starts_name(text[0]))
        return 0;
    size_t best = 0;
    while (is_name_character(text[best]) || (text[best] == '.' && is_name_character(text[best + 1])))
        best++;
    for (size_t length = best; length < SYMBOL_NAME_LIMIT && may_be_in_name(text[length++]);) {
        if (is_name_character(text[length]))
            continue;
        symbols_catch_up(symbols);
        const struct symbol *symbol = symbols_entry(symbols, text, length);
        if (symbol && (symbol->origin || !symbol->is.lack))
            best = length;
    }
    return best;
}

/* `loop` for Start.loop, if no other scope has one. */
static const struct symbol *find_in_scopes(const struct symbols *symbols, const char *name)
{
    const struct symbol *found = NULL;
    for (const struct symbol *symbol = symbols->by_name; symbol; symbol = symbol->hh.next) {
        const char *dot = strrchr(symbol->is.name, '.');
        if (symbol->is.lack || !dot || strcmp(dot + 1, name) != 0)
            continue;
        if (found)
            return NULL;
        found = symbol;
    }
    return found;
}

static const struct symbol *find_whole(const struct symbols *symbols, const char *name)
{
    symbols_catch_up(symbols);
    const struct symbol *symbol = symbols_entry(symbols, name, strlen(name));
    return symbol || *name != '.' ? symbol : symbols_entry(symbols, name + 1, strlen(name + 1));
}

static const struct symbol *find(const struct symbols *symbols, const char *name, bool whole)
{
    const struct symbol *symbol = find_whole(symbols, name);
    if (!whole && (!symbol || symbol->is.lack == LACKS_DEFINITION))
        symbol = find_in_scopes(symbols, name + (*name == '.'));
    return symbol && !symbol->is.lack ? symbol : NULL;
}

enum memory_space symbols_space(const struct symbols *symbols, const char *name)
{
    const struct symbol *symbol = symbols->notes ? find(symbols, name, false) : NULL;
    return symbol ? symbol->is.space : SPACE_CPU;
}

const int64_t *symbols_cell(const struct symbols *symbols, const char *name, bool whole)
{
    const struct symbol *symbol = find(symbols, name, whole);
    if (!symbol)
        return NULL;
    if (symbol->is.is_inferred && !symbol->was_doubted && !whole)
        ((struct symbols *)symbols)->doubted = symbol->is.name; /* no other look-up can tell that it changes */
    return &symbol->is.value;
}

const char *symbols_take_doubt(struct symbols *symbols)
{
    const char *name = memory_take(&symbols->doubted);
    if (name)
        symbols_entry(symbols, name, strlen(name))->was_doubted = true;
    return name;
}

bool symbols_find(const struct symbols *symbols, const char *name, int64_t *value)
{
    const int64_t *cell = symbols_cell(symbols, name, false);
    if (cell)
        *value = *cell;
    return cell;
}

const char *symbols_why_unknown(const struct symbols *symbols, const char *name)
{
    static const char *const reasons[] = {
        [LACKS_DEFINITION] = "is no longer in its symbol file",
        [LACKS_WHOLE_NUMBER] = "is not a whole number",
        [LACKS_ADDRESS] = "may be on either side of an ORG, ALIGN or SKIPTO, which a listing does not show; give its "
                          "source, or load what `beebasm -d` prints",
    };
    const struct symbol *symbol = find_whole(symbols, name);
    return symbol && symbol->origin ? reasons[symbol->is.lack] : NULL;
}

/* Insertions, deletions, changes and swaps of neighbours, taking no account of case. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][SYMBOL_NAME_LIMIT + 1];
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        const size_t *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                row[j] = i + j;
                continue;
            }
            size_t changed = above[j - 1] + (ascii_lower(a[i - 1]) != ascii_lower(b[j - 1]));
            row[j] = MIN(changed, MIN(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                row[j] = MIN(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3][b_length];
}

/* Lower is nearer. A name that is only begun, or lacks its scope, is as far off as is allowed. */
static size_t unlikeness(const char *name, size_t length, const char *known, size_t most)
{
    size_t known_length = strlen(known);
    size_t distance = SIZE_MAX;
    if (known_length <= SYMBOL_NAME_LIMIT && known_length <= length + most && length <= known_length + most)
        distance = edit_distance(name, length, known, known_length);
    const char *dot = strrchr(known, '.');
    bool is_part = (length > 2 && ascii_compare(name, known, length) == 0) || (dot && !strcmp(dot + 1, name));
    return is_part ? MIN(distance, most) : distance;
}

const char *symbols_most_like(const char *name, const char *const *names, size_t count)
{
    size_t length = strlen(name);
    size_t most = (length + 1) / 3;
    size_t best_distance = most + 1;
    const char *best = NULL;
    for (size_t i = 0; i < count && length <= SYMBOL_NAME_LIMIT; i++) {
        size_t distance = unlikeness(name, length, names[i], most);
        if (distance < best_distance) {
            best_distance = distance;
            best = names[i];
        }
    }
    return best;
}

const char *symbols_suggest(const struct symbols *symbols, const char *name)
{
    symbols_catch_up(symbols);
    return symbols_most_like(name, symbols->sorted, arrlenu(symbols->sorted));
}

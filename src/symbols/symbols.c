/* The table: taking in what a file holds, and naming addresses. */
#include "base/ascii.h"
#include "base/text.h"
#include "symbols/notes.h"
#include "symbols/table.h"

#include <inttypes.h>
#include <string.h>

enum { ADDRESSES = 0x10000, ZERO_PAGE_SIZE = 0x100, SIDEWAYS_START = 0x8000, BANK_SIZE = 0x4000, NAMES_SHOWN = 3 };

struct symbols *symbols_new(void)
{
    struct symbols *symbols = memory_new(sizeof *symbols);
    symbols->by_address = memory_new(ADDRESSES * sizeof(struct symbol *));
    return symbols;
}

void symbols_free(struct symbols *symbols)
{
    if (!symbols)
        return;
    notes_lift(symbols);
    notes_free(&symbols->notes);
    struct symbol *next = symbols->by_name;
    HASH_CLEAR(hh, symbols->by_name);
    for (struct symbol *symbol; (symbol = next); free(symbol))
        next = symbol->hh.next;
    loading_free(symbols);
    arrfree(symbols->sorted);
    free(symbols->by_address);
    buffer_free(&symbols->warning);
    sources_free(&symbols->sources);
    free(symbols);
}

struct symbol *symbols_entry(const struct symbols *symbols, const char *name, size_t length)
{
    char spelling[SYMBOL_NAME_LIMIT + 1];
    struct symbol *symbol = NULL;
    if (name_with_dots(name, length, spelling))
        HASH_FIND_STR(symbols->by_name, spelling, symbol);
    return symbol;
}

struct symbol *symbols_make_entry(struct symbols *symbols, const char *name)
{
    size_t length = strlen(name);
    struct symbol *symbol = symbols_entry(symbols, name, length);
    if (symbol)
        return symbol;
    symbol = memory_new(sizeof *symbol + length + 2);
    symbol->dotted[0] = '.';
    symbol->is = (struct definition){.name = memcpy(symbol->dotted + 1, name, length + 1), .lack = LACKS_DEFINITION};
    HASH_ADD_KEYPTR(hh, symbols->by_name, symbol->is.name, length, symbol);
    return symbol;
}

void symbols_shadow(struct symbols *symbols, const char *name)
{
    if (strlen(name) <= SYMBOL_NAME_LIMIT)
        symbols_make_entry(symbols, name)->is_shadowed = true;
}

/* Returns whether it was weight that settled any clash. */
static bool adopt(struct symbols *symbols, const struct definition *definitions, const char *origin)
{
    for (struct symbol *symbol = symbols->by_name; symbol; symbol = symbol->hh.next)
        if (symbol->origin == origin)
            symbol->is.lack = LACKS_DEFINITION;
    bool by_weight = false;
    for (size_t i = 0; i < arrlenu(definitions); i++) {
        struct definition found = definitions[i];
        struct symbol *symbol = symbols_make_entry(symbols, found.name);
        bool is_again = symbol->load == symbols->loads;
        symbol->clashes = is_again && (symbol->clashes || (symbol->is.value != found.value && found.name[0] != '@'));
        by_weight |= is_again && symbol->is.weight != found.weight;
        /* What a listing cannot say does not undo what another file has said. */
        if (is_again ? symbol->is.weight >= found.weight : found.lack && !symbol->is.lack)
            continue;
        found.name = symbol->is.name;
        found.value = found.lack ? symbol->is.value : found.value;
        symbol->is = found;
        symbol->origin = origin;
        symbol->load = symbols->loads;
        symbol->order = (unsigned)i;
        symbol->was_doubted = false;
    }
    return by_weight;
}

static int by_alphabet(const void *a, const void *b)
{
    const char *left = *(const char *const *)a;
    const char *right = *(const char *const *)b;
    int order = ascii_compare(left, right, SIZE_MAX);
    return order ? order : strcmp(left, right);
}

static void sort_names(const char **names)
{
    if (names)
        qsort(names, arrlenu(names), sizeof *names, by_alphabet);
}

/* Of the last load's names that lack this, or with LACKS_NOTHING, that clash. */
static void warn(struct symbols *symbols, const char *file, enum symbol_lack lack, const char *one, const char *many)
{
    AUTO_ARRAY const char **names = NULL;
    for (const struct symbol *symbol = symbols->by_name; symbol; symbol = symbol->hh.next)
        if (symbol->load == symbols->loads && symbol->is.lack == lack && (lack || symbol->clashes))
            arrput(names, symbol->is.name);
    size_t count = arrlenu(names);
    if (count == 0)
        return;
    sort_names(names);
    buffer_printf(&symbols->warning, "%s: %zu %s: ", file, count, count == 1 ? one : many);
    for (size_t i = 0; i < MIN(count, NAMES_SHOWN); i++) {
        buffer_printf(&symbols->warning, "%s%s", i ? ", " : "", names[i]);
        if (!lack)
            buffer_printf(&symbols->warning, " = &%04" PRIX64, (uint64_t)*symbols_cell(symbols, names[i], true));
    }
    buffer_append_text(&symbols->warning, count > NAMES_SHOWN ? ", ...\n" : "\n");
}

static void warn_of_load(struct symbols *symbols, const char *file, bool by_weight)
{
    const char *choice = by_weight ? "first in the largest assembly" : "first";
    AUTO_FREE char *one = text_format("name has several addresses and takes the %s", choice);
    AUTO_FREE char *many = text_format("names have several addresses and take the %s", choice);
    warn(symbols, file, LACKS_NOTHING, one, many);
    warn(symbols, file, LACKS_WHOLE_NUMBER, "name is left out, as its value is no whole number",
         "names are left out, as their values are no whole numbers");
    warn(symbols, file, LACKS_ADDRESS, "label is left out, as only its source or `beebasm -d` tells its address",
         "labels are left out, as only their source or `beebasm -d` tells their addresses");
}

static bool names_address_better(const struct symbol *symbol, const struct symbol *rival)
{
    if (!rival || symbol->is.kind != rival->is.kind)
        return !rival || symbol->is.kind > rival->is.kind;
    if (symbol->is.kind == SYMBOL_NOTED)
        return symbol->is.weight < rival->is.weight;
    if (symbol->load != rival->load)
        return symbol->load > rival->load;
    if (symbol->is.is_alias != rival->is.is_alias)
        return rival->is.is_alias;
    return symbol->order < rival->order;
}

void symbols_rebuild(struct symbols *symbols)
{
    notes_lay(symbols);
    memset(symbols->by_address, 0, ADDRESSES * sizeof(struct symbol *));
    arrfree(symbols->sorted);
    for (const struct symbol *symbol = symbols->by_name; symbol; symbol = symbol->hh.next) {
        const struct definition *is = &symbol->is;
        if (is->lack)
            continue;
        arrput(symbols->sorted, is->name);
        /* A small constant is far more often a count than an address. */
        if (is->kind == SYMBOL_NUMBER || (is->kind == SYMBOL_CONSTANT && is->value < ZERO_PAGE_SIZE && !is->is_address))
            continue;
        const struct symbol **names = is->space == SPACE_CPU ? symbols->by_address : symbols->noted[is->space]->labels;
        if (names_address_better(symbol, names[is->value]))
            names[is->value] = symbol;
    }
    sort_names(symbols->sorted);
}

void symbols_adopt(struct symbols *symbols, struct symbol_batch *batch, const char *origin, const char *name)
{
    symbols->loads++;
    notes_lift(symbols);
    warn_of_load(symbols, name, adopt(symbols, batch->definitions, origin));
    buffer_append_text(&symbols->warning, buffer_text(&batch->warning));
    symbols_rebuild(symbols);
    sources_adopt(&symbols->sources, batch, origin);
}

unsigned symbols_loads(const struct symbols *symbols)
{
    return symbols->loads + (symbols->unread_text != NULL);
}

const char *symbols_warning(const struct symbols *symbols)
{
    return symbols->warning.size ? buffer_text(&symbols->warning) : NULL;
}

const char *symbols_name(const struct symbols *symbols, size_t index)
{
    symbols_catch_up(symbols);
    return index < arrlenu(symbols->sorted) ? symbols->sorted[index] : NULL;
}

size_t symbols_count(const struct symbols *symbols)
{
    symbols_catch_up(symbols);
    return arrlenu(symbols->sorted);
}

const char *symbols_at(const struct symbols *symbols, enum memory_space space, uint16_t address,
                       enum symbol_reach reach, unsigned *offset)
{
    symbols_catch_up(symbols);
    /* No routine runs on from RAM into a ROM, or from one ROM into the next. */
    unsigned room = address < SIDEWAYS_START ? address : address % BANK_SIZE;
    const struct space_notes *bank = notes_of_bank(symbols, space, address);
    const struct symbol *best = NULL;
    for (unsigned distance = 0; distance <= MIN(room, (unsigned)reach); distance++) {
        const struct symbol *symbol = bank ? bank->labels[address - distance] : NULL;
        symbol = symbol ? symbol : symbols->by_address[address - distance];
        if (!symbol ||
            (distance > 0 && symbol->is.kind == SYMBOL_CONSTANT && !(symbol->is.is_address && reach == REACH_OPERAND)))
            continue;
        bool settles_it = distance == 0 || symbol->is.kind >= SYMBOL_LABEL;
        if (!best || settles_it) {
            best = symbol;
            *offset = distance;
        }
        if (settles_it)
            break;
    }
    return best ? best->dotted + !best->is_shadowed : NULL;
}

char *symbols_label(const struct symbols *symbols, enum memory_space space, uint16_t address, enum symbol_reach reach)
{
    unsigned offset = 0;
    const char *name = symbols_at(symbols, space, address, reach, &offset);
    if (!name)
        return NULL;
    return offset ? text_format("%s+%u", name, offset) : text_copy(name);
}

char *symbols_describe(const struct symbols *symbols, enum memory_space space, uint16_t address)
{
    char *label = symbols_label(symbols, space, address, REACH_ROUTINE);
    return label ? label : text_format("&%04X", address);
}

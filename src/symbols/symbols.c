#include "host/file.h"
#include "symbols/reader.h"

#include <string.h>

enum { ADDRESSES = 0x10000, ZERO_PAGE_SIZE = 0x100, SIDEWAYS_START = 0x8000, BANK_SIZE = 0x4000, CLASHES_SHOWN = 3 };

static void symbol_free(void *data)
{
    struct symbol *symbol = data;
    if (symbol)
        g_free(symbol->name);
    g_free(symbol);
}

struct symbols *symbols_new(void)
{
    struct symbols *symbols = g_new0(struct symbols, 1);
    symbols->by_name = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, symbol_free);
    symbols->sorted = g_ptr_array_new();
    symbols->by_address = g_new0(const struct symbol *, ADDRESSES);
    symbols->warning = g_string_new(NULL);
    symbols->sources.files = g_ptr_array_new_with_free_func(source_file_free);
    symbols->sources.texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    return symbols;
}

void symbols_free(struct symbols *symbols)
{
    if (!symbols)
        return;
    g_hash_table_unref(symbols->by_name);
    g_ptr_array_unref(symbols->sorted);
    g_free(symbols->by_address);
    g_string_free(symbols->warning, TRUE);
    g_ptr_array_unref(symbols->sources.files);
    g_hash_table_unref(symbols->sources.texts);
    g_free(symbols);
}

/* Assemblers join scopes with ".", ":" or "::". */
static bool spell_with_dots(const char *name, size_t length, char spelling[SYMBOL_NAME_LIMIT + 1])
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

static enum symbol_kind guess_kind(const char *name, int64_t value)
{
    bool is_the_linkers = g_str_has_prefix(name, "__") && g_str_has_suffix(name, "__");
    if (value < 0 || value >= ADDRESSES || is_the_linkers)
        return SYMBOL_NUMBER;
    return strpbrk(name, ".@") ? SYMBOL_LOCAL : SYMBOL_LABEL;
}

struct symbol *symbol_batch_add(struct symbol_batch *batch, const char *name, size_t length, int64_t value,
                                struct pw_error *error)
{
    char spelling[SYMBOL_NAME_LIMIT + 1];
    size_t dot = length > 1 && name[0] == '.';
    if (!spell_with_dots(name + dot, length - dot, spelling)) {
        error_set(error, PW_ERROR_LIMIT, "a name is too long; the limit is %d characters", SYMBOL_NAME_LIMIT);
        return NULL;
    }
    struct symbol *symbol = g_new(struct symbol, 1);
    *symbol = (struct symbol){.name = g_strdup(spelling), .value = value, .kind = guess_kind(spelling, value)};
    g_ptr_array_add(batch->symbols, symbol);
    return symbol;
}

static int by_alphabet(const void *a, const void *b)
{
    const char *left = *(const char *const *)a;
    const char *right = *(const char *const *)b;
    int order = g_ascii_strcasecmp(left, right);
    return order ? order : strcmp(left, right);
}

static void warn_of_clashes(struct symbols *symbols, const char *file, GHashTable *clashes, bool by_weight)
{
    unsigned count;
    g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(clashes, &count);
    if (count == 0)
        return;
    qsort(names, count, sizeof *names, by_alphabet);
    g_string_append_printf(symbols->warning, "%s: %u %s several addresses and %s the %s: ", file, count,
                           count == 1 ? "name has" : "names have", count == 1 ? "takes" : "take",
                           by_weight ? "first in the largest assembly" : "first");
    for (unsigned i = 0; i < count && i < CLASHES_SHOWN; i++) {
        const struct symbol *chosen = g_hash_table_lookup(symbols->by_name, names[i]);
        g_string_append_printf(symbols->warning, "%s%s = &%04" G_GINT64_MODIFIER "X", i ? ", " : "", chosen->name,
                               (guint64)chosen->value);
    }
    g_string_append(symbols->warning, count > CLASHES_SHOWN ? ", ...\n" : "\n");
}

static void adopt_symbols(struct symbols *symbols, const char *file, GPtrArray *found)
{
    g_autoptr(GHashTable) clashes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool by_weight = false;
    for (unsigned i = 0; i < found->len; i++) {
        struct symbol *symbol = found->pdata[i];
        const struct symbol *old = g_hash_table_lookup(symbols->by_name, symbol->name);
        symbol->load = symbols->loads;
        symbol->order = i;
        if (old && old->load == symbol->load) {
            if (old->value != symbol->value && symbol->name[0] != '@')
                g_hash_table_add(clashes, g_strdup(symbol->name));
            by_weight |= old->weight != symbol->weight;
            if (old->weight >= symbol->weight)
                continue;
        }
        g_hash_table_replace(symbols->by_name, symbol->name, symbol);
        found->pdata[i] = NULL;
    }
    warn_of_clashes(symbols, file, clashes, by_weight);
}

static bool names_address_better(const struct symbol *symbol, const struct symbol *rival)
{
    if (!rival || symbol->kind != rival->kind)
        return !rival || symbol->kind > rival->kind;
    if (symbol->load != rival->load)
        return symbol->load > rival->load;
    return symbol->order < rival->order;
}

static void rebuild_indexes(struct symbols *symbols)
{
    memset(symbols->by_address, 0, ADDRESSES * sizeof(const struct symbol *));
    g_ptr_array_set_size(symbols->sorted, 0);
    GHashTableIter each;
    g_hash_table_iter_init(&each, symbols->by_name);
    for (void *value; g_hash_table_iter_next(&each, NULL, &value);) {
        const struct symbol *symbol = value;
        g_ptr_array_add(symbols->sorted, symbol->name);
        /* A small constant is far more often a count than an address. */
        if (symbol->kind == SYMBOL_NUMBER || (symbol->kind == SYMBOL_CONSTANT && symbol->value < ZERO_PAGE_SIZE))
            continue;
        if (names_address_better(symbol, symbols->by_address[symbol->value]))
            symbols->by_address[symbol->value] = symbol;
    }
    g_ptr_array_sort(symbols->sorted, by_alphabet);
}

static bool read_any_form(const char *text, struct symbol_batch *batch, struct pw_error *error)
{
    g_autofree char *copy = g_strdup(text);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_null_terminated(1, NULL, TRUE);
    const char *first = "";
    for (char *rest = copy; rest;) {
        char *line = g_strstrip(symbols_cut(&rest, "\n"));
        g_ptr_array_add(lines, line);
        first = *first ? first : line;
    }
    if (g_str_has_prefix(first, "version") && strstr(first, "major="))
        return symbols_read_debug_file((char **)lines->pdata, batch, error);
    if (symbols_is_listing((char **)lines->pdata))
        return symbols_read_listing((char **)lines->pdata, batch, error);
    return symbols_read_lines((char **)lines->pdata, batch, error);
}

bool symbols_load_text(struct symbols *symbols, const char *name, const char *text, struct pw_error *error)
{
    symbols_catch_up(symbols);
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(symbol_free);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(source_file_free);
    struct symbol_batch batch = {.symbols = found, .files = files};
    if (!read_any_form(text, &batch, error))
        return error_prefix(error, "%s:%u", name, batch.line);

    symbols->loads++;
    g_string_truncate(symbols->warning, 0);
    if (found->len == 0 && files->len == 0)
        g_string_printf(symbols->warning, "%s: holds no symbols\n", name);
    adopt_symbols(symbols, name, found);
    rebuild_indexes(symbols);
    g_autofree char *path = g_canonicalize_filename(name, NULL);
    sources_adopt(&symbols->sources, files, path);
    return true;
}

void symbols_load_text_lazily(struct symbols *symbols, const char *name, const char *text)
{
    symbols_catch_up(symbols);
    symbols->unread_name = name;
    symbols->unread_text = text;
}

void symbols_catch_up(const struct symbols *symbols)
{
    struct symbols *table = (struct symbols *)symbols; /* no caller can tell that it changes */
    if (table->unread_text)
        symbols_load_text(table, table->unread_name, g_steal_pointer(&table->unread_text), NULL);
}

bool symbols_load_file(struct symbols *symbols, const char *path, struct pw_error *error)
{
    g_autofree char *text = text_read_file(path, SYMBOLS_FILE_LIMIT, error);
    return text && symbols_load_text(symbols, path, text, error);
}

const char *symbols_warning(const struct symbols *symbols)
{
    return symbols->warning->len ? symbols->warning->str : NULL;
}

/* `loop` for Start.loop, if no other scope has one. */
static const struct symbol *find_in_scopes(const struct symbols *symbols, const char *name)
{
    const struct symbol *found = NULL;
    for (unsigned i = 0; i < symbols->sorted->len; i++) {
        const char *whole = symbols->sorted->pdata[i];
        const char *dot = strrchr(whole, '.');
        if (!dot || strcmp(dot + 1, name) != 0)
            continue;
        if (found)
            return NULL;
        found = g_hash_table_lookup(symbols->by_name, whole);
    }
    return found;
}

static const struct symbol *find_whole(const struct symbols *symbols, const char *name, size_t length)
{
    symbols_catch_up(symbols);
    char spelling[SYMBOL_NAME_LIMIT + 1];
    return spell_with_dots(name, length, spelling) ? g_hash_table_lookup(symbols->by_name, spelling) : NULL;
}

bool symbols_find(const struct symbols *symbols, const char *name, int64_t *value)
{
    const struct symbol *symbol = find_whole(symbols, name, strlen(name));
    if (!symbol)
        symbol = find_in_scopes(symbols, name);
    if (symbol)
        *value = symbol->value;
    return symbol;
}

static bool is_name_character(char character)
{
    return g_ascii_isalnum(character) || character == '_' || character == '@';
}

static size_t dotted_length(const char *text)
{
    size_t length = 0;
    if (!is_name_character(text[0]) || g_ascii_isdigit(text[0]))
        return 0;
    while (is_name_character(text[length]) || (text[length] == '.' && is_name_character(text[length + 1])))
        length++;
    return length;
}

size_t symbols_name_length(const struct symbols *symbols, const char *text)
{
    size_t best = dotted_length(text);
    for (size_t length = best; length > 0 && length <= SYMBOL_NAME_LIMIT && text[length] == ':';) {
        size_t colons = text[length + 1] == ':' ? 2 : 1;
        size_t more = dotted_length(text + length + colons);
        if (more == 0)
            break;
        length += colons + more;
        if (find_whole(symbols, text, length))
            best = length;
    }
    return best;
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
            size_t changed = above[j - 1] + (g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]));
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
    bool is_part = (length > 2 && g_ascii_strncasecmp(name, known, length) == 0) || (dot && !strcmp(dot + 1, name));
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
    return symbols_most_like(name, (const char *const *)symbols->sorted->pdata, symbols->sorted->len);
}

const char *symbols_name(const struct symbols *symbols, size_t index)
{
    symbols_catch_up(symbols);
    return index < symbols->sorted->len ? symbols->sorted->pdata[index] : NULL;
}

size_t symbols_count(const struct symbols *symbols)
{
    symbols_catch_up(symbols);
    return symbols->sorted->len;
}

const char *symbols_at(const struct symbols *symbols, uint16_t address, enum symbol_reach reach, unsigned *offset)
{
    symbols_catch_up(symbols);
    /* No routine runs on from RAM into a ROM, or from one ROM into the next. */
    unsigned room = address < SIDEWAYS_START ? address : address % BANK_SIZE;
    const struct symbol *best = NULL;
    for (unsigned distance = 0; distance <= MIN(room, (unsigned)reach); distance++) {
        const struct symbol *symbol = symbols->by_address[address - distance];
        if (!symbol || (distance > 0 && symbol->kind == SYMBOL_CONSTANT))
            continue;
        bool settles_it = distance == 0 || symbol->kind == SYMBOL_LABEL;
        if (!best || settles_it) {
            best = symbol;
            *offset = distance;
        }
        if (settles_it)
            break;
    }
    return best ? best->name : NULL;
}

char *symbols_label(const struct symbols *symbols, uint16_t address, enum symbol_reach reach)
{
    unsigned offset = 0;
    const char *name = symbols_at(symbols, address, reach, &offset);
    return name && offset ? g_strdup_printf("%s+%u", name, offset) : g_strdup(name);
}

char *symbols_describe(const struct symbols *symbols, uint16_t address)
{
    char *label = symbols_label(symbols, address, REACH_ROUTINE);
    return label ? label : g_strdup_printf("&%04X", address);
}

/* What `ld65 --dbgfile` writes: a record a line, as `span id=3,seg=0,start=4,size=3`. Records refer forward, so all are
 * gathered by id before any is followed. */
#include "base/ascii.h"
#include "base/containers.h"
#include "base/text.h"
#include "symbols/reader.h"

#include <string.h>

enum { ADDRESSES = 0x10000, FORMAT_MAJOR = 2, LINE_TYPE_C = 1, NONE = -1, LONGEST_FILE_NAME = 4096 };
enum record_type { FILES, SEGMENTS, SPANS, SCOPES, SYMBOLS, LINES, RECORD_TYPES };
enum key { ID, MAJOR, SEG, START, SIZE, FILE_ID, LINE, TYPE, PARENT, SCOPE, SYM, VAL, KEYS };

struct record {
    int64_t numbers[KEYS];
    const char *name, *spans;
    bool is_label;
    unsigned line;
    struct source_file *file; /* made when a line first needs it */
    UT_hash_handle hh;
};

struct debug_file {
    struct symbol_batch *batch;
    struct record *in_order[RECORD_TYPES]; /* arrays */
    struct record *by_id[RECORD_TYPES];    /* tables of the same, once all are gathered */
};

static int64_t number_at(const char *text)
{
    bool hex = text[0] == '0' && ascii_lower(text[1]) == 'x';
    const char *digits = hex ? text + 2 : text;
    int64_t value;
    return symbols_read_digits(digits, strcspn(digits, "+"), hex ? 16 : 10, &value) && value <= UINT32_MAX ? value
                                                                                                           : NONE;
}

/* The bundled game has 100,000 fields, and most names differ in their first two letters. */
static inline bool is_word(const char *text, const char *word)
{
    return text[0] == word[0] && text[1] == word[1] && strcmp(text, word) == 0;
}

static void read_field(struct record *record, const char *name, const char *value)
{
    static const char keys[KEYS][8] = {"id",   "major", "seg",    "start", "size", "file",
                                       "line", "type",  "parent", "scope", "sym",  "val"};
    record->name = is_word(name, "name") ? value : record->name;
    record->spans = is_word(name, "span") ? value : record->spans;
    record->is_label |= is_word(name, "type") && is_word(value, "lab");
    enum key key = 0;
    while (key < KEYS && !is_word(name, keys[key]))
        key++;
    if (key < KEYS)
        record->numbers[key] = number_at(value);
}

static void read_fields(char *fields, struct record *record)
{
    *record = (struct record){.name = "", .spans = ""};
    for (enum key key = 0; key < KEYS; key++)
        record->numbers[key] = NONE;
    while (fields) {
        const char *name = text_cut(&fields, "=");
        if (!fields)
            break;
        while (*name == ',' || ascii_is_space(*name))
            name++;
        bool quoted = *fields == '"';
        fields += quoted;
        read_field(record, name, text_cut(&fields, quoted ? "\"" : ","));
    }
}

static bool gather(struct debug_file *debug, char *line, struct pw_error *error)
{
    static const char *const keywords[RECORD_TYPES] = {"file", "seg", "span", "scope", "sym", "line"};
    const char *keyword = text_cut(&line, " \t");
    struct record record;
    read_fields(line, &record);
    record.line = debug->batch->line;
    if (is_word(keyword, "version") && record.numbers[MAJOR] != FORMAT_MAJOR)
        return error_set(error, PW_ERROR_VERSION, "only version %d of ld65's debug files can be read", FORMAT_MAJOR);
    for (enum record_type type = 0; type < RECORD_TYPES; type++) {
        if (!is_word(keyword, keywords[type]))
            continue;
        if (record.numbers[ID] == NONE)
            return error_set(error, PW_ERROR_FORMAT, "this `%s` record has no id", keyword);
        if (strlen(record.name) > LONGEST_FILE_NAME)
            return error_set(error, PW_ERROR_LIMIT, "this name is longer than %d characters", LONGEST_FILE_NAME);
        arrput(debug->in_order[type], record);
    }
    return true;
}

static struct record *find(const struct debug_file *debug, enum record_type type, int64_t id)
{
    struct record *record;
    HASH_FIND(hh, debug->by_id[type], &id, sizeof id, record);
    return record;
}

static void index_records(struct debug_file *debug, enum record_type type)
{
    for (size_t i = arrlenu(debug->in_order[type]); i-- > 0;) {
        struct record *record = &debug->in_order[type][i];
        if (!find(debug, type, record->numbers[ID]))
            HASH_ADD(hh, debug->by_id[type], numbers[ID], sizeof(int64_t), record);
    }
}

static bool fail_to_follow(const char *type, struct pw_error *error)
{
    return error_set(error, PW_ERROR_FORMAT, "refers to a %s that is missing or damaged; is the file cut short?", type);
}

static bool add_span(const struct debug_file *debug, const struct record *line, int64_t id, struct source_file *file,
                     struct pw_error *error)
{
    const struct record *span = find(debug, SPANS, id);
    const struct record *segment = span ? find(debug, SEGMENTS, span->numbers[SEG]) : NULL;
    if (!segment || segment->numbers[START] == NONE || span->numbers[START] == NONE || span->numbers[SIZE] == NONE)
        return fail_to_follow("span", error);
    int64_t address = segment->numbers[START] + span->numbers[START];
    int64_t type = line->numbers[TYPE];
    struct source_span made = {
        .line = (unsigned)line->numbers[LINE],
        .size = (unsigned)span->numbers[SIZE],
        .address = (uint16_t)address,
        .line_start = (uint16_t)address,
        .kind = type == LINE_TYPE_C ? SPAN_C : (type > LINE_TYPE_C ? SPAN_MACRO : SPAN_ASSEMBLY),
    };
    if (address < ADDRESSES && made.size > 0 && line->numbers[LINE] > 0)
        arrput(file->spans, made);
    return true;
}

static bool follow_line(const struct debug_file *debug, const struct record *line, struct pw_error *error)
{
    struct record *file = find(debug, FILES, line->numbers[FILE_ID]);
    if (!file)
        return fail_to_follow("file", error);
    if (!file->file) {
        file->file = source_file_new(file->name);
        arrput(debug->batch->files, file->file);
    }
    for (const char *id = line->spans; *id; id += *id == '+') {
        if (!add_span(debug, line, number_at(id), file->file, error))
            return false;
        id += strcspn(id, "+");
    }
    return true;
}

/* Puts the names of the scopes round a symbol in front of its own, and says whether one of them is a routine. */
static bool qualify(const struct debug_file *debug, const struct record *symbol, char **name)
{
    bool in_routine = false;
    const struct record *scope = find(debug, SCOPES, symbol->numbers[SCOPE]);
    for (; scope && *scope->name && strlen(*name) <= SYMBOL_NAME_LIMIT;
         scope = find(debug, SCOPES, scope->numbers[PARENT])) {
        AUTO_FREE char *inner = *name;
        *name = text_format("%s.%s", scope->name, inner);
        in_routine |= scope->numbers[SYM] != NONE;
    }
    return in_routine;
}

static bool follow_symbol(const struct debug_file *debug, const struct record *record, struct pw_error *error)
{
    if (record->numbers[VAL] == NONE || !*record->name)
        return true; /* an import: the module that exports it has the value */
    const struct record *owner = find(debug, SYMBOLS, record->numbers[PARENT]);
    AUTO_FREE char *name = text_format("%s%s", owner ? owner->name : "", record->name);
    bool in_routine = qualify(debug, owner ? owner : record, &name);
    /* Negative constants are written as 32 bits. */
    struct definition *symbol =
        symbol_batch_add(debug->batch, name, strlen(name), (int32_t)record->numbers[VAL], error);
    if (symbol && symbol->kind != SYMBOL_NUMBER)
        symbol->kind = !record->is_label ? SYMBOL_CONSTANT : (owner || in_routine ? SYMBOL_LOCAL : SYMBOL_LABEL);
    return symbol;
}

static bool read_records(struct debug_file *debug, char **lines, struct pw_error *error)
{
    for (; *lines; lines++) {
        debug->batch->line++;
        if (!gather(debug, *lines, error))
            return false;
    }
    for (enum record_type type = 0; type < LINES; type++)
        index_records(debug, type);
    for (enum record_type type = SYMBOLS; type <= LINES; type++) {
        for (size_t i = 0; i < arrlenu(debug->in_order[type]); i++) {
            const struct record *record = &debug->in_order[type][i];
            debug->batch->line = record->line;
            if (!(type == SYMBOLS ? follow_symbol : follow_line)(debug, record, error))
                return false;
        }
    }
    return true;
}

bool symbols_read_debug_file(char **lines, struct symbol_batch *batch, struct pw_error *error)
{
    struct debug_file debug = {.batch = batch};
    bool read = read_records(&debug, lines, error);
    for (enum record_type type = 0; type < RECORD_TYPES; type++) {
        HASH_CLEAR(hh, debug.by_id[type]);
        arrfree(debug.in_order[type]);
    }
    return read;
}

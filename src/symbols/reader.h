/* Between the symbol table and the readers of each form of file. */
#ifndef PITWALL_SYMBOLS_READER_H
#define PITWALL_SYMBOLS_READER_H
#include "symbols/symbols.h"

/* In rising order of claim to name an address. */
enum symbol_kind {
    SYMBOL_NUMBER,   /* names no address */
    SYMBOL_CONSTANT, /* may be an address, such as OSWRCH, but nothing lies "in" it */
    SYMBOL_LOCAL,    /* a label inside a routine */
    SYMBOL_LABEL,
};

struct symbol {
    char *name;
    int64_t value;
    enum symbol_kind kind;
    unsigned weight; /* of several definitions in one file, the heaviest counts, and of those the first */
    unsigned load, order;
};

/* In rising order of claim to an address: a macro's use says more than its body, and C more than what it became. */
enum span_kind { SPAN_MACRO, SPAN_ASSEMBLY, SPAN_C };

struct source_span {
    unsigned line, size;
    uint16_t address;
    enum span_kind kind;
};

struct source_file {
    char *name;
    char *origin; /* the debug file */
    GArray *spans;
    bool searched;
    char *path;
    GPtrArray *lines;
};

/* What one file holds. */
struct symbol_batch {
    GPtrArray *symbols, *files;
    unsigned line; /* where a reader found fault */
};

/* NULL, and an error, if the name is too long. Makes `:` and `::` into dots, and guesses the kind from the name. */
struct symbol *symbol_batch_add(struct symbol_batch *batch, const char *name, size_t length, int64_t value,
                                struct pw_error *error);
/* Ends the text at the first of the separators, and moves `rest` past it, or to NULL if there is none. */
char *symbols_cut(char **rest, const char *separators);
/* The whole of `digits`, with no sign or prefix. */
bool symbols_read_digits(const char *digits, size_t length, unsigned base, int64_t *value);

/* Each takes lines with no space at either end, ended by NULL, and may write to them. */
bool symbols_read_lines(char **lines, struct symbol_batch *batch, struct pw_error *error);
bool symbols_is_listing(char **lines);
bool symbols_read_listing(char **lines, struct symbol_batch *batch, struct pw_error *error);
bool symbols_read_debug_file(char **lines, struct symbol_batch *batch, struct pw_error *error);

struct sources {
    GPtrArray *files;
    GHashTable *texts; /* from symbols_add_source */
};

struct source_file *source_file_new(const char *name);
void source_file_free(void *source_file);
/* Takes a batch's files, in place of any from an earlier load of the same debug file. */
void sources_adopt(struct sources *sources, GPtrArray *files, const char *origin);

struct symbols {
    GHashTable *by_name;
    GPtrArray *sorted;
    const struct symbol **by_address;
    unsigned loads;
    GString *warning;
    struct sources sources;
    const char *unread_name, *unread_text; /* from symbols_load_text_lazily */
};

/* Every look-up starts with this, unless it takes the result of another. */
void symbols_catch_up(const struct symbols *symbols);
#endif

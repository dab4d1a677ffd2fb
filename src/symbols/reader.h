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
    SYMBOL_NOTED, /* the user's own */
};

/* Why a name has no value. */
enum symbol_lack { LACKS_NOTHING, LACKS_DEFINITION, LACKS_WHOLE_NUMBER, LACKS_ADDRESS };

struct definition {
    char *name;
    int64_t value;
    enum symbol_kind kind;
    enum symbol_lack lack;
    unsigned weight;         /* of several definitions in one file, the heaviest counts, and of those the first */
    enum memory_space space; /* to which a label of the notes belongs */
    bool is_alias;           /* it has no bytes of its own, and yields to a name that has */
    bool is_address;         /* a constant that the code uses as one */
    bool is_inferred;        /* a label that a listing places only if no ORG or the like is next to it */
};

/* In rising order of claim to an address: a macro's use says more than its body, and C more than what it became. */
enum span_kind { SPAN_MACRO, SPAN_ASSEMBLY, SPAN_C };

struct source_span {
    unsigned line, size;
    uint16_t address, line_start;
    enum span_kind kind;
    enum pw_content content;
    uint8_t bytes[3], known; /* the first few, where a listing shows them */
};

struct source_file {
    char *name;
    const char *origin; /* the debug file */
    struct source_span *spans;
    char *text; /* as it was matched with a listing, or NULL */
    bool searched;
    char *path;
    char **lines;
};

/* A BeebAsm source that the user has named. */
struct named_source {
    char *name, *path; /* the latter is NULL if it is not on disk */
    char *text;
    struct pw_error fault; /* why it did not match the last listing */
};

struct source_finder {
    /* Text that takes the place of an included file, which is at `path` unless that is NULL; or NULL. */
    const char *(*text_given)(const void *context, const char *name, const char *path);
    const void *context;
};

/* What one file holds. */
struct symbol_batch {
    const char *name;
    struct named_source *sources; /* to be tried, if it is a listing */
    struct source_finder finder;

    bool is_listing;
    struct buffer warning;
    struct definition *definitions;
    struct source_file **files;
    unsigned line; /* where a reader found fault */
};

/* NULL, and an error, if the name is too long. Makes `:` and `::` into dots, and guesses the kind from the name. The
 * result lasts until the next is added. */
struct definition *symbol_batch_add(struct symbol_batch *batch, const char *name, size_t length, int64_t value,
                                    struct pw_error *error);
bool symbol_batch_add_lacking(struct symbol_batch *batch, const char *name, size_t length, enum symbol_lack lack,
                              struct pw_error *error);
void symbol_batch_free(struct symbol_batch *batch);
/* Whichever form the text is in. */
bool symbol_batch_read(struct symbol_batch *batch, const char *text, struct pw_error *error);

/* The whole of `digits`, with no sign or prefix. */
bool symbols_read_digits(const char *digits, size_t length, unsigned base, int64_t *value);

/* Each takes lines with no space at either end, ended by NULL, and may write to them. */
bool symbols_read_lines(char **lines, struct symbol_batch *batch, struct pw_error *error);
bool symbols_is_listing(char **lines);
bool symbols_read_debug_file(char **lines, struct symbol_batch *batch, struct pw_error *error);

struct source_file *source_file_new(const char *name);
/* Copies all three. The path may be NULL. */
struct source_file *source_file_with_text(const char *name, const char *path, const char *text);
/* The whole path of a file that a source includes, or NULL. So may either of the other two paths be. */
char *source_find_included(const char *top, const char *includer, const char *name);
void source_file_free(struct source_file *file);
#endif

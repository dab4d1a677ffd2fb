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

/* Why a name has no value. */
enum symbol_lack { LACKS_NOTHING, LACKS_DEFINITION, LACKS_WHOLE_NUMBER, LACKS_ADDRESS };

struct definition {
    char *name;
    int64_t value;
    enum symbol_kind kind;
    enum symbol_lack lack;
    unsigned weight; /* of several definitions in one file, the heaviest counts, and of those the first */
    bool is_alias;   /* it has no bytes of its own, and yields to a name that has */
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
    const char *origin; /* the debug file */
    struct source_span *spans;
    bool searched;
    char *path;
    char **lines;
};

/* What one file holds. */
struct symbol_batch {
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
bool symbols_read_listing(char **lines, struct symbol_batch *batch, struct pw_error *error);
bool symbols_read_debug_file(char **lines, struct symbol_batch *batch, struct pw_error *error);

struct source_file *source_file_new(const char *name);
void source_file_free(struct source_file *file);
#endif

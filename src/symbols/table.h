/* What is behind a struct symbols. */
#ifndef PITWALL_SYMBOLS_TABLE_H
#define PITWALL_SYMBOLS_TABLE_H
#include "base/containers.h"
#include "symbols/reader.h"

/* It is never freed or moved, because compiled expressions point at its value. */
struct symbol {
    struct definition is; /* whose name is in `dotted` */
    const char *origin;
    unsigned load, order;
    bool clashes;     /* its file gives it another address too */
    bool is_shadowed; /* by a variable */
    UT_hash_handle hh;
    char dotted[]; /* a dot, and then the name */
};

struct sources {
    struct source_file **files;
    struct given_text {
        char *name, *text;
    } * texts; /* from symbols_add_source */
};

struct symbols {
    struct symbol *by_name;
    const char **sorted; /* the names that have values */
    const struct symbol **by_address;
    char **origins; /* of all that has been loaded, once each */
    unsigned loads;
    struct buffer warning;
    struct sources sources;
    const char *unread_name, *unread_text; /* from symbols_load_text_lazily */
};

/* Every look-up starts with this, unless it takes the result of another. */
void symbols_catch_up(const struct symbols *symbols);
/* By its whole name, whether or not it has a value. */
struct symbol *symbols_entry(const struct symbols *symbols, const char *name, size_t length);

/* Assemblers join scopes with ".", ":" or "::". False if the name is too long. */
bool name_with_dots(const char *name, size_t length, char spelling[SYMBOL_NAME_LIMIT + 1]);
/* Whether symbols_name_length would find it in an expression. */
bool name_can_be_typed(const char *name);

/* Takes a batch's files, in place of any from an earlier load of the same debug file. */
void sources_adopt(struct sources *sources, struct symbol_batch *batch, const char *origin);
void sources_protect(const struct sources *sources, struct host_files *files);
void sources_free(struct sources *sources);
#endif

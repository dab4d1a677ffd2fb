/* What is behind a struct symbols. */
#ifndef PITWALL_SYMBOLS_TABLE_H
#define PITWALL_SYMBOLS_TABLE_H
#include "base/containers.h"
#include "symbols/reader.h"

/* It is never freed or moved, because compiled expressions point at its value. */
struct symbol {
    struct definition is;      /* whose name is in `dotted` */
    struct definition beneath; /* what files say, while the notes say otherwise */
    const char *origin;
    unsigned load, order;
    bool clashes;     /* its file gives it another address too */
    bool is_shadowed; /* by a variable */
    bool was_doubted; /* since it was loaded */
    UT_hash_handle hh;
    char dotted[]; /* a dot, and then the name */
};

struct filed_span {
    const struct source_file *file;
    const struct source_span *span;
};

struct origin {
    char *path; /* whole, if it is a file's */
    char *name;
    char *listing; /* its text, if it is one, for sources that come later */
    bool is_on_disk;
};

struct sources {
    struct source_file **files;
    struct filed_span *pages[256]; /* those that touch each page of memory */
    struct given_text {
        char *name, *text;
    } * texts; /* from symbols_add_source */
};

/* The notes that belong to one space, by address. Those of SPACE_CPU apply in all. */
struct space_notes {
    const struct symbol *labels[0x10000];
    char *comments[0x10000];
};

struct symbols {
    struct symbol *by_name;
    const char **sorted; /* the names that have values */
    const struct symbol **by_address;
    struct origin **origins; /* of all that has been loaded, once each */
    struct named_source *named;
    struct note *notes;
    struct space_notes *noted[SPACE_COUNT]; /* NULL where there are none */
    const struct machine *paging;           /* or NULL */
    const char *doubted;                    /* for symbols_take_doubt */
    memory_peeker *peek;
    const void *peek_context;
    unsigned loads;
    struct buffer warning;
    struct sources sources;
    const char *unread_name, *unread_text; /* from symbols_load_text_lazily */
};

/* Every look-up starts with this, unless it takes the result of another. */
void symbols_catch_up(const struct symbols *symbols);
/* By its whole name, whether or not it has a value. */
struct symbol *symbols_entry(const struct symbols *symbols, const char *name, size_t length);

struct symbol *symbols_make_entry(struct symbols *symbols, const char *name);
/* Takes in a batch, in place of what came before from the same origin. `name` is for warnings. */
void symbols_adopt(struct symbols *symbols, struct symbol_batch *batch, const char *origin, const char *name);
/* Lays the notes over the names, and indexes them all. */
void symbols_rebuild(struct symbols *symbols);
void notes_lay(struct symbols *symbols);
/* The labels and comments of the bank in which an address lies, as symbols.h says; or NULL. */
const struct space_notes *notes_of_bank(const struct symbols *symbols, enum memory_space space, uint16_t address);
void notes_lift(struct symbols *symbols);
void loading_free(struct symbols *symbols);

/* Assemblers join scopes with ".", ":" or "::". False if the name is too long. */
bool name_with_dots(const char *name, size_t length, char spelling[SYMBOL_NAME_LIMIT + 1]);
/* Whether symbols_name_length would find it in an expression. */
bool name_can_be_typed(const char *name);

/* Takes a batch's files, in place of any from an earlier load of the same debug file. */
void sources_adopt(struct sources *sources, struct symbol_batch *batch, const char *origin);
void sources_index(struct sources *sources);
const struct source_file *sources_file_meant(const struct sources *sources, const char *name, struct pw_error *error);
const char *sources_text_given(const struct sources *sources, const char *name);
/* Whether two names could be one file's: those that are dropped on a page have no folders. */
bool source_names_fit(const char *one, const char *other);
void sources_protect(const struct sources *sources, struct host_files *files);
void sources_free(struct sources *sources);
#endif

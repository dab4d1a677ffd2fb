/* Which files have been loaded, and which BeebAsm sources go with which listings. */
#include "base/text.h"
#include "symbols/table.h"

#include <string.h>

/* One for each file, however its path is spelt. */
static struct origin *origin_of(struct symbols *symbols, const char *name)
{
    AUTO_FREE char *path = host_find_file(NULL, name);
    for (size_t i = 0; i < arrlenu(symbols->origins); i++)
        if (strcmp(symbols->origins[i]->path, path ? path : name) == 0)
            return symbols->origins[i];
    struct origin made = {.path = text_copy(path ? path : name), .name = text_copy(name)};
    arrput(symbols->origins, memory_copy(&made, sizeof made));
    return arrlast(symbols->origins);
}

static void free_named(struct named_source *source)
{
    free(source->name);
    free(source->path);
    free(source->text);
}

void loading_free(struct symbols *symbols)
{
    for (size_t i = 0; i < arrlenu(symbols->origins); i++) {
        free(symbols->origins[i]->path);
        free(symbols->origins[i]->name);
        free(symbols->origins[i]->listing);
        free(symbols->origins[i]);
    }
    for (size_t i = 0; i < arrlenu(symbols->named); i++)
        free_named(&symbols->named[i]);
    arrfree(symbols->origins);
    arrfree(symbols->named);
}

static const char *text_given(const void *context, const char *name, const char *path)
{
    const struct symbols *symbols = context;
    for (size_t i = 0; i < arrlenu(symbols->named); i++) {
        const struct named_source *source = &symbols->named[i];
        if (path ? source->path && strcmp(source->path, path) == 0 : source_names_fit(source->name, name))
            return source->text;
    }
    return path ? NULL : sources_text_given(&symbols->sources, name);
}

static bool read_batch(struct symbols *symbols, const char *name, const char *text, struct symbol_batch *batch,
                       struct pw_error *error)
{
    *batch = (struct symbol_batch){.name = name, .sources = symbols->named, .finder = {text_given, symbols}};
    return symbol_batch_read(batch, text, error) || error_prefix(error, "%s:%u", name, batch->line);
}

bool symbols_load_text(struct symbols *symbols, const char *name, const char *text, struct pw_error *error)
{
    symbols_catch_up(symbols);
    SCOPED(symbol_batch_free) struct symbol_batch batch;
    if (!read_batch(symbols, name, text, &batch, error))
        return false;
    struct origin *origin = origin_of(symbols, name);
    free(origin->listing);
    origin->listing = batch.is_listing ? text_copy(text) : NULL;
    buffer_free(&symbols->warning);
    if (!batch.definitions && !batch.files)
        buffer_printf(&symbols->warning, "%s: holds no symbols\n", name);
    symbols_adopt(symbols, &batch, origin->path, name);
    return true;
}

bool symbols_load_file(struct symbols *symbols, struct host_files *files, const char *path, struct pw_error *error)
{
    AUTO_FREE char *text = text_read_file(path, SYMBOLS_FILE_LIMIT, error);
    if (!text || !symbols_load_text(symbols, path, text, error))
        return false;
    origin_of(symbols, path)->is_on_disk = true;
    host_protect(files, path, "a symbol file of this run");
    sources_protect(&symbols->sources, files);
    return true;
}

void symbols_load_text_lazily(struct symbols *symbols, const char *name, const char *text)
{
    symbols_catch_up(symbols);
    buffer_free(&symbols->warning);
    symbols->unread_name = name;
    symbols->unread_text = text;
}

void symbols_forget(struct symbols *symbols, const char *name)
{
    if (symbols->unread_text && strcmp(symbols->unread_name, name) == 0) {
        symbols->unread_text = NULL;
        symbols->loads++;
    }
    symbols_load_text(symbols, name, "", NULL);
    buffer_free(&symbols->warning);
}

void symbols_catch_up(const struct symbols *symbols)
{
    struct symbols *table = (struct symbols *)symbols; /* no caller can tell that it changes */
    if (table->unread_text)
        symbols_load_text(table, table->unread_name, memory_take(&table->unread_text), NULL);
}

/* Sources */

static bool has_listing(const struct symbols *symbols)
{
    for (size_t i = 0; i < arrlenu(symbols->origins); i++)
        if (symbols->origins[i]->listing)
            return true;
    return false;
}

static bool check_source(const struct symbols *symbols, const struct named_source *source, struct pw_error *error)
{
    for (size_t i = 0; i < arrlenu(symbols->sources.files); i++) {
        const struct source_file *file = symbols->sources.files[i];
        if (file->path && source->path ? strcmp(file->path, source->path) == 0
                                       : source_names_fit(file->name, source->name))
            return true;
    }
    if (has_listing(symbols))
        return error_set(error, source->fault.code, "%s", source->fault.message);
    return error_set(error, PW_ERROR_USAGE, "%s: a source needs its listing; load what `beebasm -v` prints as symbols",
                     source->name);
}

bool symbols_check_sources(const struct symbols *symbols, struct pw_error *error)
{
    for (size_t i = 0; i < arrlenu(symbols->named); i++)
        if (!check_source(symbols, &symbols->named[i], error))
            return false;
    return true;
}

static bool has_lines(const struct symbols *symbols, const struct origin *origin)
{
    for (size_t i = 0; i < arrlenu(symbols->sources.files); i++)
        if (symbols->sources.files[i]->origin == origin->path)
            return true;
    return false;
}

/* The listings' own warnings have been given already. */
static void match_again(struct symbols *symbols)
{
    AUTO_BUFFER warnings = {0};
    for (size_t i = 0; i < arrlenu(symbols->origins); i++) {
        const struct origin *origin = symbols->origins[i];
        SCOPED(symbol_batch_free) struct symbol_batch batch = {0};
        if (origin->listing && read_batch(symbols, origin->name, origin->listing, &batch, NULL) &&
            (batch.files || has_lines(symbols, origin))) {
            buffer_append_text(&warnings, buffer_text(&batch.warning));
            symbols_adopt(symbols, &batch, origin->path, origin->name);
        }
    }
    buffer_free(&symbols->warning);
    buffer_append_text(&symbols->warning, buffer_text(&warnings));
}

static void unname(struct symbols *symbols, const char *name, const char *path)
{
    symbols_catch_up(symbols);
    for (size_t i = arrlenu(symbols->named); i--;) {
        struct named_source *old = &symbols->named[i];
        if (old->path && path ? strcmp(old->path, path) == 0 : strcmp(old->name, name) == 0) {
            free_named(old);
            arrdel(symbols->named, i);
        }
    }
}

static void name_source(struct symbols *symbols, struct named_source source)
{
    unname(symbols, source.name, source.path);
    arrput(symbols->named, source);
    match_again(symbols);
}

void symbols_forget_source(struct symbols *symbols, const char *name)
{
    unname(symbols, name, NULL);
    match_again(symbols);
}

void symbols_name_source_text(struct symbols *symbols, const char *name, const char *text)
{
    name_source(symbols, (struct named_source){text_copy(name), .text = text_copy(text)});
}

bool symbols_name_source_file(struct symbols *symbols, struct host_files *files, const char *path,
                              struct pw_error *error)
{
    char *text = text_read_file(path, SYMBOLS_FILE_LIMIT, error);
    if (!text)
        return false;
    name_source(symbols, (struct named_source){text_copy(path), host_find_file(NULL, path), .text = text});
    host_protect(files, path, "a source file of this run");
    sources_protect(&symbols->sources, files);
    return true;
}

bool symbols_reload(struct symbols *symbols, struct host_files *files, struct pw_error *error)
{
    symbols_catch_up(symbols);
    for (size_t i = 0; i < arrlenu(symbols->named); i++) {
        struct named_source *source = &symbols->named[i];
        char *text = source->path ? text_read_file(source->path, SYMBOLS_FILE_LIMIT, error) : text_copy(source->text);
        if (!text)
            return false;
        free(source->text);
        source->text = text;
    }
    AUTO_BUFFER warnings = {0};
    for (size_t i = 0; i < arrlenu(symbols->origins); i++) {
        const struct origin *origin = symbols->origins[i];
        if (!origin->is_on_disk)
            continue;
        if (!symbols_load_file(symbols, files, origin->name, error))
            return false;
        buffer_append_text(&warnings, buffer_text(&symbols->warning));
    }
    buffer_free(&symbols->warning);
    buffer_append_text(&symbols->warning, buffer_text(&warnings));
    return true;
}

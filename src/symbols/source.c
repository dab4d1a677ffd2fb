/* Addresses to source lines and back, and the text of those lines. */
#include "base/text.h"
#include "host/file.h"
#include "symbols/reader.h"

#include <string.h>

struct source_file *source_file_new(const char *name)
{
    struct source_file *file = g_new0(struct source_file, 1);
    file->name = g_strdelimit(g_strdup(name), "\\", '/');
    file->spans = g_array_new(FALSE, FALSE, sizeof(struct source_span));
    return file;
}

static void forget_text(struct source_file *file)
{
    g_clear_pointer(&file->lines, g_ptr_array_unref);
    g_clear_pointer(&file->path, g_free);
    file->searched = false;
}

void source_file_free(void *source_file)
{
    struct source_file *file = source_file;
    forget_text(file);
    g_free(file->name);
    g_free(file->origin);
    g_array_unref(file->spans);
    g_free(file);
}

void sources_adopt(struct sources *sources, GPtrArray *files, const char *origin)
{
    for (unsigned i = sources->files->len; i-- > 0;) {
        const struct source_file *old = sources->files->pdata[i];
        if (strcmp(old->origin, origin) == 0)
            g_ptr_array_remove_index(sources->files, i);
    }
    for (unsigned i = 0; i < files->len; i++)
        ((struct source_file *)files->pdata[i])->origin = g_strdup(origin);
    g_ptr_array_extend_and_steal(sources->files, g_ptr_array_ref(files));
}

static struct source_place place_of(const struct source_file *file, const struct source_span *span)
{
    return (struct source_place){.file = file->name, .line = span->line, .address = span->address};
}

bool symbols_source_at(const struct symbols *symbols, uint16_t address, struct source_place *place)
{
    symbols_catch_up(symbols);
    const struct source_span *best = NULL;
    for (unsigned i = 0; i < symbols->sources.files->len; i++) {
        const struct source_file *file = symbols->sources.files->pdata[i];
        for (unsigned j = 0; j < file->spans->len; j++) {
            const struct source_span *span = &g_array_index(file->spans, struct source_span, j);
            if (address < span->address || (unsigned)(address - span->address) >= span->size)
                continue;
            if (!best || span->kind > best->kind || (span->kind == best->kind && span->size <= best->size)) {
                best = span;
                *place = place_of(file, span);
            }
        }
    }
    return best;
}

static const char *without_leading_dots(const char *path)
{
    while (g_str_has_prefix(path, "./") || g_str_has_prefix(path, "../"))
        path = strchr(path, '/') + 1;
    return path;
}

/* Whether one path is the other with more folders in front. */
static bool paths_fit(const char *one, const char *other)
{
    const char *longer = without_leading_dots(one);
    const char *shorter = without_leading_dots(other);
    if (strlen(longer) < strlen(shorter))
        return paths_fit(other, one);
    size_t extra = strlen(longer) - strlen(shorter);
    return strcmp(longer + extra, shorter) == 0 && (extra == 0 || longer[extra - 1] == '/');
}

static struct source_file *file_named(const struct sources *sources, const char *name)
{
    for (unsigned i = sources->files->len; i-- > 0;) {
        struct source_file *file = sources->files->pdata[i];
        if (strcmp(file->name, name) == 0)
            return file;
    }
    return NULL;
}

static const struct source_file *file_meant(const struct sources *sources, const char *name, struct pw_error *error)
{
    const struct source_file *found = file_named(sources, name);
    if (found)
        return found;
    for (unsigned i = sources->files->len; i-- > 0;) {
        const struct source_file *file = sources->files->pdata[i];
        if (!paths_fit(file->name, name))
            continue;
        if (found && strcmp(found->name, file->name) != 0) {
            error_set(error, PW_ERROR_USAGE, "%s could be %s or %s; give more of the path", name, file->name,
                      found->name);
            return NULL;
        }
        found = found ? found : file;
    }
    if (!found && sources->files->len == 0)
        error_set(error, PW_ERROR_USAGE, "no source lines are known; load the file that `ld65 --dbgfile` writes");
    else if (!found)
        error_set(error, PW_ERROR_USAGE, "no source file is called %s", name);
    return found;
}

bool symbols_source_find(const struct symbols *symbols, const char *file, unsigned line, struct source_place *place,
                         struct pw_error *error)
{
    symbols_catch_up(symbols);
    const struct source_file *source = file_meant(&symbols->sources, file, error);
    if (!source)
        return false;
    const struct source_span *best = NULL;
    for (unsigned i = 0; i < source->spans->len; i++) {
        const struct source_span *span = &g_array_index(source->spans, struct source_span, i);
        bool is_earlier =
            !best || span->line < best->line || (span->line == best->line && span->address < best->address);
        if (span->line >= line && is_earlier)
            best = span;
    }
    if (!best)
        return error_set(error, PW_ERROR_USAGE, "%s has no code at or after line %u", source->name, line);
    *place = place_of(source, best);
    return true;
}

static int by_address(const void *a, const void *b)
{
    return *(const uint16_t *)a - *(const uint16_t *)b;
}

GArray *symbols_source_addresses(const struct symbols *symbols, const struct source_place *place)
{
    const GArray *spans = file_named(&symbols->sources, place->file)->spans;
    GArray *addresses = g_array_new(FALSE, FALSE, sizeof(uint16_t));
    for (unsigned i = 0; i < spans->len; i++)
        if (g_array_index(spans, struct source_span, i).line == place->line)
            g_array_append_val(addresses, g_array_index(spans, struct source_span, i).address);
    g_array_sort(addresses, by_address);
    return addresses;
}

const char *symbols_source_file(const struct symbols *symbols, size_t index)
{
    symbols_catch_up(symbols);
    for (unsigned i = 0; i < symbols->sources.files->len; i++) {
        const struct source_file *file = symbols->sources.files->pdata[i];
        if (file->spans->len && !index--)
            return file->name;
    }
    return NULL;
}

void symbols_add_source(struct symbols *symbols, const char *name, const char *text)
{
    g_hash_table_replace(symbols->sources.texts, g_strdup(name), g_strdup(text));
    for (unsigned i = 0; i < symbols->sources.files->len; i++)
        forget_text(symbols->sources.files->pdata[i]);
}

static char *existing_path(const char *folder, const char *name)
{
    g_autofree char *path = g_canonicalize_filename(name, folder);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

/* A debug file does not say where the assembler was run. That is usually its own folder or one above. */
static char *find_on_disk(const struct source_file *file)
{
    g_autofree char *folder = g_path_get_dirname(file->origin);
    g_autofree char *above = g_path_get_dirname(folder);
    g_autofree char *base = g_path_get_basename(file->name);
    const char *const places[][2] = {{folder, file->name}, {above, file->name}, {NULL, file->name}, {folder, base}};
    char *path = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(places) && !path; i++)
        path = existing_path(places[i][0], places[i][1]);
    return path;
}

static const char *text_given(const struct sources *sources, const char *name)
{
    const char *best = NULL;
    GHashTableIter each;
    g_hash_table_iter_init(&each, sources->texts);
    for (void *given; g_hash_table_iter_next(&each, &given, NULL);)
        if (paths_fit(given, name) && (!best || strlen(given) > strlen(best)))
            best = given;
    return best ? g_hash_table_lookup(sources->texts, best) : NULL;
}

static struct source_file *file_with_text(struct sources *sources, const char *name)
{
    struct source_file *file = file_named(sources, name);
    if (!file || file->searched)
        return file;
    file->searched = true;
    file->path = find_on_disk(file);
    file->lines = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *text = g_strdup(text_given(sources, name));
    if (!text && file->path)
        text = text_read_file(file->path, SYMBOLS_FILE_LIMIT, NULL);
    for (char *rest = text; rest && *rest;)
        g_ptr_array_add(file->lines, text_printable(g_strchomp(symbols_cut(&rest, "\n"))));
    return file;
}

const char *symbols_source_line(struct symbols *symbols, const char *file, unsigned line)
{
    symbols_catch_up(symbols);
    const struct source_file *source = file_with_text(&symbols->sources, file);
    return source && line > 0 && line <= source->lines->len ? source->lines->pdata[line - 1] : NULL;
}

const char *symbols_source_path(struct symbols *symbols, const char *file)
{
    symbols_catch_up(symbols);
    const struct source_file *source = file_with_text(&symbols->sources, file);
    return source ? source->path : NULL;
}

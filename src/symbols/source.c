/* Source files: finding them, and the text of their lines. */
#include "base/text.h"
#include "symbols/table.h"

#include <string.h>

struct source_file *source_file_new(const char *name)
{
    struct source_file *file = memory_new(sizeof(struct source_file));
    file->name = text_copy(name);
    for (char *at = file->name; (at = strchr(at, '\\'));)
        *at = '/';
    return file;
}

/* Takes the text apart. */
static void cut_lines(struct source_file *file, char *text)
{
    for (char *rest = text; rest && *rest;) {
        char *line = text_cut(&rest, "\n");
        text_trim(line); /* Only its end: the indentation stays. */
        arrput(file->lines, text_printable(line));
    }
}

struct source_file *source_file_with_text(const char *name, const char *path, const char *text)
{
    struct source_file *file = source_file_new(name);
    file->path = path ? text_copy(path) : NULL;
    file->text = text_copy(text);
    return file;
}

static void forget_text(struct source_file *file)
{
    for (size_t i = 0; i < arrlenu(file->lines); i++)
        free(file->lines[i]);
    arrfree(file->lines);
    if (!file->text)
        free(memory_take(&file->path));
    file->searched = false;
}

void source_file_free(struct source_file *file)
{
    forget_text(file);
    free(file->name);
    free(file->path);
    free(file->text);
    arrfree(file->spans);
    free(file);
}

void sources_adopt(struct sources *sources, struct symbol_batch *batch, const char *origin)
{
    for (size_t i = arrlenu(sources->files); i-- > 0;) {
        if (sources->files[i]->origin == origin) {
            source_file_free(sources->files[i]);
            arrdel(sources->files, i);
        }
    }
    for (size_t i = 0; i < arrlenu(batch->files); i++) {
        batch->files[i]->origin = origin;
        arrput(sources->files, batch->files[i]);
    }
    arrfree(batch->files);
    sources_index(sources);
}

void sources_free(struct sources *sources)
{
    for (size_t i = 0; i < arrlenu(sources->files); i++)
        source_file_free(sources->files[i]);
    for (size_t i = 0; i < arrlenu(sources->texts); i++) {
        free(sources->texts[i].name);
        free(sources->texts[i].text);
    }
    arrfree(sources->files);
    arrfree(sources->texts);
    sources_index(sources);
}

static const char *without_leading_dots(const char *path)
{
    while (text_starts_with(path, "./") || text_starts_with(path, "../"))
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

static const char *bare_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool source_names_fit(const char *one, const char *other)
{
    return strcmp(bare_name(one), bare_name(other)) == 0;
}

static struct source_file *file_named(const struct sources *sources, const char *name)
{
    for (size_t i = arrlenu(sources->files); i-- > 0;) {
        struct source_file *file = sources->files[i];
        if (strcmp(file->name, name) == 0)
            return file;
    }
    return NULL;
}

const struct source_file *sources_file_meant(const struct sources *sources, const char *name, struct pw_error *error)
{
    const struct source_file *found = file_named(sources, name);
    if (found)
        return found;
    for (size_t i = arrlenu(sources->files); i-- > 0;) {
        const struct source_file *file = sources->files[i];
        if (!paths_fit(file->name, name) && !(file->text && file->path && paths_fit(file->path, name)))
            continue;
        if (found && strcmp(found->name, file->name) != 0) {
            error_set(error, PW_ERROR_USAGE, "%s could be %s or %s; give more of the path", name, file->name,
                      found->name);
            return NULL;
        }
        found = found ? found : file;
    }
    if (!found && arrlenu(sources->files) == 0)
        error_set(error, PW_ERROR_USAGE,
                  "no source lines are known; load an ld65 debug file, or a BeebAsm listing and its source");
    else if (!found)
        error_set(error, PW_ERROR_USAGE, "no source file is called %s", name);
    return found;
}

const char *symbols_source_name(const struct symbols *symbols, const char *file, struct pw_error *error)
{
    symbols_catch_up(symbols);
    const struct source_file *source = sources_file_meant(&symbols->sources, file, error);
    return source ? source->name : NULL;
}

const char *symbols_source_file(const struct symbols *symbols, size_t index)
{
    symbols_catch_up(symbols);
    for (size_t i = 0; i < arrlenu(symbols->sources.files); i++) {
        const struct source_file *file = symbols->sources.files[i];
        if (arrlenu(file->spans) && !index--)
            return file->name;
    }
    return NULL;
}

void symbols_add_source(struct symbols *symbols, const char *name, const char *text)
{
    struct given_text *given = symbols->sources.texts, *end = given ? given + arrlenu(given) : NULL;
    while (given != end && strcmp(given->name, name) != 0)
        given++;
    if (given == end) {
        arrput(symbols->sources.texts, ((struct given_text){text_copy(name), text_copy(text)}));
    } else {
        free(given->text);
        given->text = text_copy(text);
    }
    for (size_t i = 0; i < arrlenu(symbols->sources.files); i++)
        forget_text(symbols->sources.files[i]);
}

/* A debug file does not say where the assembler was run. That is usually its own folder or one above. */
static char *find_on_disk(const struct source_file *file)
{
    if (file->text)
        return file->path ? text_copy(file->path) : NULL;
    AUTO_FREE char *above = text_format("../%s", file->name);
    const char *const places[][2] = {
        {file->origin, file->name}, {file->origin, above}, {NULL, file->name}, {file->origin, bare_name(file->name)}};
    char *path = NULL;
    for (size_t i = 0; i < COUNT_OF(places) && !path; i++)
        path = host_find_file(places[i][0], places[i][1]);
    return path;
}

/* Nor does a listing. BeebAsm looks in the folder where it is run, which is usually the source's or one above. */
char *source_find_included(const char *top, const char *includer, const char *name)
{
    static const char *const ups[] = {"", "../", "../../", "../../../"};
    AUTO_FREE char *slashed = text_copy(name);
    for (char *at = slashed; (at = strchr(at, '\\'));)
        *at = '/';
    char *path = NULL;
    for (size_t i = 0; top && i < COUNT_OF(ups) && !path; i++) {
        AUTO_FREE char *above = text_format("%s%s", ups[i], slashed);
        path = host_find_file(top, above);
        path = path || i ? path : host_find_file(NULL, slashed);
    }
    path = path || !includer ? path : host_find_file(includer, slashed);
    return path || !top ? path : host_find_file(top, bare_name(slashed));
}

void sources_protect(const struct sources *sources, struct host_files *files)
{
    for (size_t i = 0; files && i < arrlenu(sources->files); i++) {
        AUTO_FREE char *path = find_on_disk(sources->files[i]);
        if (path)
            host_protect(files, path, "a source file of this run");
    }
}

const char *sources_text_given(const struct sources *sources, const char *name)
{
    const struct given_text *best = NULL;
    for (size_t i = 0; i < arrlenu(sources->texts); i++) {
        const struct given_text *given = &sources->texts[i];
        if (paths_fit(given->name, name) && (!best || strlen(given->name) > strlen(best->name)))
            best = given;
    }
    return best ? best->text : NULL;
}

static struct source_file *file_with_text(struct sources *sources, const char *name)
{
    struct source_file *file = file_named(sources, name);
    if (!file || file->searched)
        return file;
    file->searched = true;
    if (!file->text)
        file->path = find_on_disk(file);
    const char *given = file->text ? file->text : sources_text_given(sources, name);
    AUTO_FREE char *text = given ? text_copy(given) : NULL;
    if (!text && file->path)
        text = text_read_file(file->path, SYMBOLS_FILE_LIMIT, NULL);
    cut_lines(file, text);
    return file;
}

const char *symbols_source_line(struct symbols *symbols, const char *file, unsigned line)
{
    symbols_catch_up(symbols);
    const struct source_file *source = file_with_text(&symbols->sources, file);
    return source && line > 0 && line <= arrlenu(source->lines) ? source->lines[line - 1] : NULL;
}

const char *symbols_source_path(struct symbols *symbols, const char *file)
{
    symbols_catch_up(symbols);
    const struct source_file *source = file_with_text(&symbols->sources, file);
    return source ? source->path : NULL;
}

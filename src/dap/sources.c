/* Between the files that the symbols name and the client's paths. One that is not on disk goes by a reference. */
#include "dap/parts.h"

#include <string.h>

void source_add_folder(struct dap *dap, const char *folder)
{
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    if (!g_ptr_array_find_with_equal_func(dap->source_folders, absolute, g_str_equal, NULL))
        g_ptr_array_add(dap->source_folders, g_steal_pointer(&absolute));
}

bool source_find(struct dap *dap, const char *file, unsigned line, struct pw_source_place *place,
                 struct pw_error *error)
{
    if (!pw_source_find(dap->machine, file, line, place, error))
        return false;
    if (g_str_has_suffix(file, place->file) && strlen(file) > strlen(place->file) &&
        g_file_test(file, G_FILE_TEST_IS_REGULAR)) {
        g_autofree char *folder = g_strndup(file, strlen(file) - strlen(place->file));
        source_add_folder(dap, folder);
    }
    return true;
}

static char *path_on_disk(const struct dap *dap, const char *file)
{
    for (unsigned i = 0; i < dap->source_folders->len; i++) {
        g_autofree char *path = g_canonicalize_filename(file, dap->source_folders->pdata[i]);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&path);
    }
    return g_strdup(pw_source_path(dap->machine, file));
}

static unsigned reference_to(struct dap *dap, const char *file)
{
    unsigned index = dap->source_files->len;
    if (!g_ptr_array_find_with_equal_func(dap->source_files, file, g_str_equal, &index))
        g_ptr_array_add(dap->source_files, g_strdup(file));
    return index + 1;
}

static void describe_source(struct dap *dap, cJSON *source, const char *file)
{
    g_autofree char *path = path_on_disk(dap, file);
    if (path) {
        g_autofree char *name = g_path_get_basename(path);
        g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
        cJSON_AddStringToObject(source, "name", name);
        cJSON_AddStringToObject(source, "path", dap->client.uses_uris ? uri : path);
        return;
    }
    cJSON_AddStringToObject(source, "name", file);
    /* nvim-dap ends its buffer's name with the path, and sets breakpoints by that name alone. */
    cJSON_AddStringToObject(source, "path", file);
    json_add_integer(source, "sourceReference", reference_to(dap, file));
    if (pw_source_line(dap->machine, file, 1))
        cJSON_AddStringToObject(source, "origin", "built into pitwall");
    else
        cJSON_AddStringToObject(source, "presentationHint", "deemphasize");
}

void source_add_line(const struct dap *dap, cJSON *object, unsigned line)
{
    json_add_integer(object, "line", (int64_t)line - 1 + dap->client.first_line);
}

bool source_of_code(const struct dap *dap, uint16_t address, struct pw_source_place *place)
{
    return pw_source_at(dap->machine, address, place) && pw_content_at(dap->machine, address) != PW_CONTENT_DATA &&
           !place->differs;
}

bool source_add_place(struct dap *dap, cJSON *object, const char *key, uint16_t address)
{
    struct pw_source_place place;
    if (!source_of_code(dap, address, &place))
        return false;
    describe_source(dap, cJSON_AddObjectToObject(object, key), place.file);
    source_add_line(dap, object, place.line);
    return true;
}

unsigned source_line_argument(struct request *request, const cJSON *object)
{
    int first = request->dap->client.first_line;
    return (unsigned)(argument_integer(request, object, "line", first, INT32_MAX, REQUIRED) + 1 - first);
}

char *source_argument(struct request *request)
{
    const struct dap *dap = request->dap;
    const cJSON *source = argument_object(request, request->arguments, "source");
    const char *name = argument_text(request, source, "name");
    const char *path = argument_text(request, source, "path");
    int64_t reference =
        argument_integer(request, source ? source : request->arguments, "sourceReference", 0, INT32_MAX, 0);
    /* The name comes first because a reference may be left over from another session. */
    if (name && (reference || !path))
        return g_strdup(name);
    if (reference && reference <= dap->source_files->len)
        return g_strdup(dap->source_files->pdata[reference - 1]);
    if (!path)
        request_refuse(request, "source", "an object with a path, a name or a sourceReference that pitwall gave");
    char *from_uri = path && dap->client.uses_uris ? g_filename_from_uri(path, NULL, NULL) : NULL;
    return from_uri ? from_uri : g_strdup(path ? path : "");
}

static bool answer_source(struct request *request)
{
    struct pw_machine *machine = request->dap->machine;
    g_autofree char *file = source_argument(request);
    struct pw_source_place place;
    if (!request_is_good(request))
        return false;
    const char *name = pw_source_find(machine, file, 1, &place, NULL) ? place.file : file;
    g_autoptr(GString) content = g_string_new(NULL);
    const char *line;
    for (unsigned number = 1; (line = pw_source_line(machine, name, number)); number++)
        g_string_append_c(g_string_append(content, line), '\n');
    if (!content->len)
        return error_set(&request->error, PW_ERROR_FILE, "%s was not found; give its folder in \"sourceFolders\"",
                         file);
    cJSON_AddStringToObject(request->body, "content", content->str);
    return true;
}

static bool answer_loaded_sources(struct request *request)
{
    struct dap *dap = request->dap;
    cJSON *sources = cJSON_AddArrayToObject(request->body, "sources");
    for (size_t i = 0; dap->machine && pw_source_file(dap->machine, i); i++)
        describe_source(dap, json_append_object(sources), pw_source_file(dap->machine, i));
    return true;
}

const struct request_type source_requests[] = {
    {"source", answer_source, NEEDS_MACHINE, IN_TURN},
    {"loadedSources", answer_loaded_sources, NEEDS_NOTHING, IN_TURN},
    {0},
};

/* `pitwall disc get` */
#include "cli/bbc_file.h"
#include "cli/disc_tool.h"
#include "cli/report.h"
#include "host/file.h"

#include <errno.h>
#include <string.h>

struct getting {
    const struct disc_request *request;
    struct host_files *guard;
    bool is_nested, is_one_file;
    GString *out;
};

/* The files of one side or volume that were asked for. */
struct found {
    GPtrArray *files;
    char *folder; /* theirs among many. No DFS name is as long as one of these */
};

enum likeness { SAME, SAME_BUT_FOR_CASE, MATCHES_PATTERN, UNLIKE };

/* The name is as the listing shows it. That of a directory matches all that is in it. */
static enum likeness likeness(const struct pw_disc_file *file, const char *name)
{
    g_autofree char *shown = bbc_printable_name(file->name);
    if (file->is_directory)
        return UNLIKE;
    if (strcmp(shown, name) == 0 || strcmp(file->name, name) == 0)
        return SAME;
    if (g_ascii_strcasecmp(shown, name) == 0)
        return SAME_BUT_FOR_CASE;
    g_autofree char *folded = g_ascii_strdown(shown, -1);
    g_autofree char *pattern = g_strdelimit(g_ascii_strdown(name, -1), "#", '?');
    g_autofree char *inside = g_strconcat(pattern, ".*", NULL);
    return g_pattern_match_simple(pattern, folded) || g_pattern_match_simple(inside, folded) ? MATCHES_PATTERN : UNLIKE;
}

static bool save_file(const struct getting *getting, const struct pw_disc_file *file, const char *path,
                      struct pw_error *error)
{
    const struct disc_request *request = getting->request;
    g_autofree char *name = bbc_printable_name(file->name);
    if (!file->bytes)
        return error_set(error, PW_ERROR_FORMAT, "%s: damaged: %s runs past the end of the disc", request->image, name);
    if (file->is_incomplete)
        report_note("%s: truncated or damaged: some sectors of %s are missing, and read as zeros", request->image,
                    name);
    struct bytes bytes = {file->bytes, file->length};
    AUTO_BUFFER text = {0};
    AUTO_FREE char *listing = request->basic ? pw_basic_to_text(bytes.data, bytes.size, error) : NULL;
    if (request->basic && !listing && getting->is_one_file)
        return error_prefix(error, "%s: %s", request->image, name);
    if (listing) {
        bytes = (struct bytes){(const uint8_t *)listing, strlen(listing)};
    } else if (request->text) {
        bbc_text_to_host(bytes, &text);
        bytes = buffer_bytes(&text);
    }
    if (strcmp(path, "-") == 0) {
        g_string_append_len(getting->out, (const char *)bytes.data, (gssize)bytes.size);
        return true;
    }
    if (request->no_inf || file_is_device(path) || g_str_has_prefix(path, "/dev/"))
        return host_write_file(getting->guard, path, bytes, error);
    g_autofree char *inf = bbc_inf_text(file), *inf_path = g_strconcat(path, ".inf", NULL);
    return host_may_write(getting->guard, inf_path, error) && host_write_file(getting->guard, path, bytes, error) &&
           host_write_file(getting->guard, inf_path, (struct bytes){(const uint8_t *)inf, strlen(inf)}, error);
}

/* Two files on a disc can have one name, and the name of one can be that of another's .inf. `used` has the last copy
 * number tried for each name, in lower case. */
static char *unused_name(GHashTable *used, const char *wanted)
{
    g_autofree char *folded = g_ascii_strdown(wanted, -1);
    unsigned *copies = g_hash_table_lookup(used, folded);
    if (!copies)
        g_hash_table_insert(used, g_strdup(folded), copies = g_new0(unsigned, 1));
    if (++*copies == 1 && !g_str_has_suffix(folded, ".inf"))
        return g_strdup(wanted);
    *copies = MAX(*copies, 2);
    g_autofree char *numbered = g_strdup_printf("%s~%u", wanted, *copies);
    return unused_name(used, numbered);
}

static bool save_in_folder(const struct getting *getting, const GPtrArray *files, const char *subfolder,
                           struct pw_error *error)
{
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    for (unsigned i = 0; i < files->len; i++) {
        const struct pw_disc_file *file = files->pdata[i];
        g_autofree char *safe = bbc_safe_path(file->name, getting->is_nested), *name = unused_name(used, safe);
        g_autofree char *path = g_build_filename(getting->request->file, subfolder, name, NULL);
        g_autofree char *folder = g_path_get_dirname(path), *shown = text_printable(path);
        if (g_mkdir_with_parents(folder, 0777) != 0)
            return error_set(error, PW_ERROR_FILE, "%s: cannot make the folder: %s", folder, g_strerror(errno));
        if (!save_file(getting, file, path, error))
            return false;
        g_string_append_printf(getting->out, "%s\n", shown);
    }
    return true;
}

/* Gives the one file of that name, or else all that match it. */
static enum likeness find_files(const struct pw_catalogue *catalogue, const char *name, GPtrArray *files)
{
    enum likeness level = SAME;
    for (; level < UNLIKE; level++) {
        for (size_t i = 0; i < catalogue->file_count; i++)
            if (likeness(&catalogue->files[i], name) == level && (level == MATCHES_PATTERN || !files->len))
                g_ptr_array_add(files, (void *)&catalogue->files[i]);
        if (files->len > 0)
            break;
    }
    return level;
}

static void clear_found(void *pointer)
{
    struct found *found = pointer;
    g_ptr_array_unref(found->files);
    g_free(found->folder);
}

/* A file of that very name ends the search, and stands alone. Returns whether there was one. */
static bool search_side(const struct pw_catalogue *volume, const char *folder, struct disc_place place, GArray *all)
{
    for (; volume; volume = volume->next) {
        if (place.volume && place.volume != (volume->volume ? volume->volume : 'A'))
            continue;
        g_autofree char *wanted =
            strcmp(place.name, "*") == 0 ? g_strdup("*") : disc_full_name(place.name, volume->is_nested);
        bool has_own_folder = !place.volume && volume->volume > 'A';
        struct found found = {g_ptr_array_new(), has_own_folder
                                                     ? g_strdup_printf("%s/opus-volume-%c", folder, volume->volume)
                                                     : g_strdup(folder)};
        enum likeness level = find_files(volume, wanted, found.files);
        if (level < MATCHES_PATTERN)
            g_array_set_size(all, 0);
        if (level == UNLIKE)
            clear_found(&found);
        else
            g_array_append_val(all, found);
        if (level < MATCHES_PATTERN)
            return true;
    }
    return false;
}

static bool save_found(const struct getting *getting, const GArray *all, struct pw_error *error)
{
    const struct disc_request *request = getting->request;
    if (all->len == 0)
        return error_set(error, PW_ERROR_USAGE, "%s: file %s not found; `pitwall disc ls` shows what there is",
                         request->image, request->name);
    const struct found *found = &g_array_index(all, struct found, 0);
    if (getting->is_one_file &&
        (g_file_test(request->file, G_FILE_TEST_IS_DIR) || g_str_has_suffix(request->file, "/")))
        return save_in_folder(getting, found->files, "", error);
    if (getting->is_one_file)
        return save_file(getting, found->files->pdata[0], request->file, error);
    if (strcmp(request->file, "-") == 0)
        return error_set(error, PW_ERROR_USAGE, "%s can match several files, so give a folder for them", request->name);
    for (unsigned i = 0; i < all->len; i++)
        if (!save_in_folder(getting, found[i].files, found[i].folder, error))
            return false;
    return true;
}

bool disc_get(const struct disc_request *request, GString *out, struct pw_error *error)
{
    struct disc_place place;
    if (!disc_find_place(request, request->name, &place, error))
        return false;
    g_autoptr(Image) image = disc_open(request, error);
    g_autoptr(Catalogue) first = image ? disc_read_catalogue(request, image, place.side, error) : NULL;
    if (!first)
        return false;
    g_autoptr(Catalogue) second = disc_other_catalogue(image, first, place);
    g_autoptr(GArray) all = g_array_new(FALSE, FALSE, sizeof(struct found));
    g_array_set_clear_func(all, clear_found);
    bool is_one_file = search_side(first, "", place, all) || search_side(second, "second-side", place, all);

    struct getting getting = {request, host_files_new(), first->is_nested, is_one_file, out};
    host_protect(getting.guard, request->image, "the image itself");
    bool saved = save_found(&getting, all, error);
    host_files_free(getting.guard);
    return saved;
}

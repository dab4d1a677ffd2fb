/* `pitwall disc kept` and `pitwall disc export` */
#include "base/text.h"
#include "cli/disc_tool.h"

#include <glib/gstdio.h>
#include <string.h>

/* The discs that come back by themselves. */
static GPtrArray *list_current(void)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *root = kept_root();
    g_autoptr(GDir) folders = g_dir_open(root, 0, NULL);
    for (const char *name; folders && (name = g_dir_read_name(folders));) {
        g_autofree char *folder = g_build_filename(root, name, NULL);
        g_ptr_array_extend_and_steal(paths, kept_list(folder));
    }
    kept_sort(paths);
    return paths;
}

static void list_paths(const char *heading, const GPtrArray *paths, GString *out)
{
    if (paths->len > 0)
        g_string_append_printf(out, "%s%s\n", out->len ? "\n" : "", heading);
    for (unsigned i = 0; i < paths->len; i++) {
        GStatBuf status = {0};
        g_stat(paths->pdata[i], &status);
        g_autoptr(GDateTime) time = g_date_time_new_from_unix_local(status.st_mtime);
        g_autofree char *when = time ? g_date_time_format(time, "%F %R") : g_strdup("");
        g_autofree char *shown = text_printable(paths->pdata[i]);
        g_string_append_printf(out, "%s  %s\n", when, shown);
    }
}

bool disc_list_kept(G_GNUC_UNUSED const struct disc_request *request, GString *out,
                    G_GNUC_UNUSED struct pw_error *error)
{
    g_autofree char *root = kept_root();
    g_autoptr(GPtrArray) current = list_current();
    g_autoptr(GPtrArray) set_aside = kept_list(root);
    list_paths("These come back when their originals are opened in a window:", current, out);
    list_paths("These were set aside, and can be opened as any image can:", set_aside, out);
    if (out->len == 0)
        g_string_append(out, "No window has written to a disc yet.\n");
    return true;
}

/* A disc with no file of its own, such as the bundled game, goes by the name that it is kept under. */
static struct pw_image *read_by_name(const char *name, struct pw_error *error)
{
    g_autoptr(GPtrArray) current = list_current();
    for (unsigned i = 0; i < current->len; i++) {
        g_autofree char *folder = g_path_get_dirname(current->pdata[i]), *stem = kept_stem(folder, name);
        g_autofree char *path = kept_find(stem);
        if (path)
            return pw_image_read(path, NULL, NULL, error);
    }
    error_set(error, PW_ERROR_FILE, "%s: there is no such file, nor a kept disc; `pitwall disc kept` lists those",
              name);
    return NULL;
}

static struct pw_image *read_kept(const struct disc_request *request, struct pw_error *error)
{
    if (!strchr(request->image, '/') && !g_file_test(request->image, G_FILE_TEST_EXISTS))
        return read_by_name(request->image, error);
    g_autoptr(Image) original = disc_open(request, error);
    if (!original)
        return NULL;
    g_autofree char *folder = kept_folder(original), *stem = kept_stem(folder, pw_image_name(original));
    g_autofree char *own = kept_find(stem);
    g_autoptr(GPtrArray) all = kept_list(folder);
    if (all->len > 0)
        return kept_read(own ? own : all->pdata[0], original, error);
    error_set(error, PW_ERROR_USAGE, "%s: no window has written to this disc", request->image);
    return NULL;
}

bool disc_export(const struct disc_request *request, G_GNUC_UNUSED GString *out, struct pw_error *error)
{
    g_autoptr(Image) image = read_kept(request, error);
    return image && disc_write_converted(request, image, error);
}

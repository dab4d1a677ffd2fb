#include "store/kept_discs.h"

#include "host/file.h"
#include "store/lock.h"
#include "store/own_files.h"

#include <string.h>
#include <sys/stat.h>

enum { KEY_DIGITS = 16, LONGEST_STEM = 100 };

struct bytes image_bytes(const struct pw_image *image)
{
    struct bytes bytes = {0};
    bytes.data = pw_image_bytes(image, &bytes.size);
    return bytes;
}

bool image_write(const char *path, const struct pw_image *image, struct pw_error *error)
{
    return file_replace(path, image_bytes(image).data, image_bytes(image).size, error);
}

char *kept_root(void)
{
    return own_path("discs");
}

char *kept_folder(const struct pw_image *original)
{
    g_autofree char *root = kept_root(), *hash = host_sha256(image_bytes(original));
    return g_strdup_printf("%s/%.*s-%s", root, KEY_DIGITS, hash, pw_image_format(original));
}

bool kept_make_folder(const char *folder, struct pw_error *error)
{
    return g_mkdir_with_parents(folder, 0777) == 0 || file_fail_by_errno(folder, error);
}

static size_t stem_length(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot ? (size_t)(dot - name) : strlen(name);
}

/* A state can give a disc any name. */
char *kept_stem(const char *folder, const char *name)
{
    g_autofree char *start = g_strndup(name, MIN(stem_length(name), LONGEST_STEM));
    g_autofree char *stem = g_strdelimit(text_printable(start), "/\n\t", '_');
    return g_strconcat(folder, "/", *stem && *stem != '.' ? "" : "disc", stem, NULL);
}

static int compare_ages(const void *one, const void *other)
{
    struct stat first = {0}, second = {0};
    stat(*(char *const *)one, &first);
    stat(*(char *const *)other, &second);
    int64_t later = second.st_mtime != first.st_mtime ? second.st_mtime - first.st_mtime
                                                      : second.st_mtim.tv_nsec - first.st_mtim.tv_nsec;
    return later ? (later > 0) - (later < 0) : strcmp(*(char *const *)one, *(char *const *)other);
}

void kept_sort(GPtrArray *paths)
{
    g_ptr_array_sort(paths, compare_ages);
}

GPtrArray *kept_list(const char *folder)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (pw_is_named_as_image(name))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    kept_sort(paths);
    return paths;
}

char *kept_find(const char *stem)
{
    g_autofree char *folder = g_path_get_dirname(stem);
    g_autoptr(GPtrArray) paths = kept_list(folder);
    for (unsigned i = 0; i < paths->len; i++)
        if (stem_length(paths->pdata[i]) == strlen(stem) && g_str_has_prefix(paths->pdata[i], stem))
            return g_strdup(paths->pdata[i]);
    return NULL;
}

struct pw_image *kept_parse(const char *path, struct bytes bytes, const struct pw_image *original,
                            struct pw_error *error)
{
    const char *format = g_str_has_suffix(path, ".hfe") ? NULL : pw_image_format(original);
    return pw_image_new(path, bytes.data, bytes.size, format, NULL, error);
}

struct pw_image *kept_read(const char *path, const struct pw_image *original, struct pw_error *error)
{
    AUTO_BUFFER file = {0};
    return host_read_file(path, MEGABYTES(64), &file, error) ? kept_parse(path, buffer_bytes(&file), original, error)
                                                             : NULL;
}

char *kept_set_aside(const char *name, const char *other, struct bytes bytes, struct pw_error *error)
{
    g_autofree char *root = kept_root(), *stem = kept_stem(root, name);
    if (!kept_make_folder(root, error))
        return NULL;
    AUTO_LOCK lock = file_lock(root);
    for (unsigned number = 1;; number++) {
        g_autofree char *path = g_strdup_printf("%s-%u%s", stem, number, other + stem_length(other));
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            return file_replace(path, bytes.data, bytes.size, error) ? g_steal_pointer(&path) : NULL;
    }
}

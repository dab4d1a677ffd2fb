#include "store/own_files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

#define SECTION "pitwall"
enum { NOTES_LIMIT = 64 << 10 };

char *own_path(const char *name)
{
    return g_build_filename(g_get_user_data_dir(), "pitwall", name, NULL);
}

char *own_unused_path(const char *path, const char *ending)
{
    char *unused = g_strconcat(path, ending, NULL);
    for (unsigned number = 2; g_file_test(unused, G_FILE_TEST_EXISTS); number++) {
        g_free(unused);
        unused = g_strdup_printf("%s%s.%u", path, ending, number);
    }
    return unused;
}

char *own_claim(const char *folder, const char *stem, const char *extension)
{
    for (unsigned number = 1;; number++) {
        char *path = g_strdup_printf("%s/%s-%03u.%s", folder, stem, number, extension);
        int file = g_open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0)
            g_close(file, NULL);
        if (file >= 0 || errno != EEXIST)
            return path;
        g_free(path);
    }
}

void own_set_aside(const char *path)
{
    g_autofree char *aside = own_unused_path(path, ".damaged");
    g_rename(path, aside);
}

int own_lock(const char *folder)
{
    g_mkdir_with_parents(folder, 0700);
    return file_lock(folder);
}

static bool load(GKeyFile *notes, const char *path)
{
    g_autofree char *text = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? text_read_file(path, NOTES_LIMIT, NULL) : NULL;
    return text && g_key_file_load_from_data(notes, text, strlen(text), G_KEY_FILE_KEEP_COMMENTS, NULL);
}

GKeyFile *notes_read(const char *path)
{
    g_autoptr(GKeyFile) notes = g_key_file_new();
    return load(notes, path) ? g_steal_pointer(&notes) : g_key_file_new();
}

bool notes_write(const char *path, GKeyFile *notes, struct pw_error *error)
{
    g_autoptr(GKeyFile) old = g_key_file_new();
    if (!load(old, path))
        own_set_aside(path);
    size_t size;
    g_autofree char *text = g_key_file_to_data(notes, &size, NULL);
    return file_replace(path, text, size, error);
}

const char *notes_get(GKeyFile *notes, const char *name)
{
    g_autofree char *escaped = g_key_file_get_string(notes, SECTION, name, NULL);
    g_autofree char *value = escaped ? g_uri_unescape_string(escaped, NULL) : NULL;
    return g_intern_string(value);
}

void notes_set(GKeyFile *notes, const char *name, const char *value)
{
    g_autofree char *escaped = value ? g_uri_escape_string(value, " /+(),&'", TRUE) : NULL;
    if (escaped)
        g_key_file_set_string(notes, SECTION, name, escaped);
    else
        g_key_file_remove_key(notes, SECTION, name, NULL);
}

int64_t notes_get_number(GKeyFile *notes, const char *name)
{
    return g_key_file_get_int64(notes, SECTION, name, NULL);
}

void notes_set_number(GKeyFile *notes, const char *name, int64_t value)
{
    g_key_file_set_int64(notes, SECTION, name, value);
}

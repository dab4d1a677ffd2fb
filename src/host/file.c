#include "host/file.h"

#include "base/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool refuse_size(const char *path, size_t limit, struct pw_error *error)
{
    g_autofree char *size = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
    return error_set(error, PW_ERROR_LIMIT, "%s: too large; the limit is %s", path, size);
}

bool file_fail_by_errno(const char *path, struct pw_error *error)
{
    return error_set(error, PW_ERROR_FILE, "%s: %s", path, g_strerror(errno));
}

static bool read_stream(FILE *stream, const char *path, size_t limit, struct buffer *bytes, struct pw_error *error)
{
    struct stat status;
    if (fstat(fileno(stream), &status) != 0)
        return file_fail_by_errno(path, error);
    if (S_ISDIR(status.st_mode))
        return error_set(error, PW_ERROR_FILE, "%s: this is a folder, not a file", path);
    if ((uintmax_t)status.st_size > limit)
        return refuse_size(path, limit, error);

    /* A pipe or a device has no size, so the limit is kept while reading too. */
    uint8_t block[1 << 16];
    for (size_t count, total = 0; (count = fread(block, 1, sizeof block, stream)) > 0;) {
        if ((total += count) > limit)
            return refuse_size(path, limit, error);
        buffer_append(bytes, block, count);
    }
    return !ferror(stream) || file_fail_by_errno(path, error);
}

bool host_read_file(const char *path, size_t limit, struct buffer *contents, struct pw_error *error)
{
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return file_fail_by_errno(path, error);
    bool whole = read_stream(stream, path, limit, contents, error);
    fclose(stream);
    return whole;
}

GBytes *file_read(const char *path, size_t limit, struct pw_error *error)
{
    AUTO_BUFFER contents = {0};
    if (!host_read_file(path, limit, &contents, error))
        return NULL;
    size_t size = contents.size;
    return g_bytes_new_take(buffer_take(&contents), size);
}

/* Renaming over /dev/stdout or a pipe would replace it instead of feeding it. */
static bool write_to_device(const char *path, const void *bytes, size_t size, struct pw_error *error)
{
    FILE *stream = fopen(path, "wb");
    if (!stream)
        return file_fail_by_errno(path, error);
    bool written = fwrite(bytes, 1, size, stream) == size;
    return (fclose(stream) == 0 && written) || file_fail_by_errno(path, error);
}

bool file_replace(const char *path, const void *bytes, size_t size, struct pw_error *error)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return write_to_device(path, bytes, size, error);
    if (exists && access(path, W_OK) != 0)
        return file_fail_by_errno(path, error);

    g_autofree char *target = g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? file_resolve(path) : NULL;
    g_autoptr(GError) cause = NULL;
    if (!g_file_set_contents_full(target ? target : path, size ? bytes : "", (gssize)size,
                                  G_FILE_SET_CONTENTS_CONSISTENT, exists ? (int)(old.st_mode & 0777) : 0666, &cause)) {
        /* GLib's message names its temporary file, and ends with the cause. */
        const char *colon = g_strrstr(cause->message, ": ");
        return error_set(error, PW_ERROR_FILE, "%s: cannot write: %s", path, colon ? colon + 2 : cause->message);
    }
    /* The new file's mode went through the umask. Only root can give it back to another owner. */
    if (exists && chown(path, old.st_uid, old.st_gid) != 0 && chown(path, (uid_t)-1, old.st_gid) != 0)
        old.st_mode &= ~(mode_t)(S_ISUID | S_ISGID);
    if (exists)
        chmod(path, old.st_mode & 07777);
    return true;
}

char *file_resolve(const char *path)
{
    char *resolved = realpath(path, NULL);
    if (resolved)
        return resolved;
    /* A link to a file that is yet to be made. A ring of links fails otherwise. */
    g_autofree char *target = errno == ENOENT ? g_file_read_link(path, NULL) : NULL;
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    if (target) {
        g_autofree char *next = g_path_is_absolute(target) ? g_strdup(target) : g_build_filename(folder, target, NULL);
        return file_resolve(next);
    }
    g_autofree char *resolved_folder = realpath(folder, NULL);
    return resolved_folder ? g_build_filename(resolved_folder, name, NULL) : g_canonicalize_filename(path, NULL);
}

bool file_is_same(const char *path, const char *other)
{
    struct stat one, two;
    if (stat(path, &one) == 0 && stat(other, &two) == 0)
        return one.st_dev == two.st_dev && one.st_ino == two.st_ino;
    g_autofree char *first = file_resolve(path), *second = file_resolve(other);
    return strcmp(first, second) == 0;
}

bool file_is_device(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

char *host_find_file(const char *neighbour, const char *name)
{
    g_autofree char *whole = neighbour ? g_canonicalize_filename(neighbour, NULL) : NULL;
    g_autofree char *folder = whole ? g_path_get_dirname(whole) : NULL;
    g_autofree char *path = g_canonicalize_filename(name, folder);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

void host_list_folder(const char *path, host_entry_function *take, void *context)
{
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        take(context, name, g_file_test(inner, G_FILE_TEST_IS_DIR));
    }
}

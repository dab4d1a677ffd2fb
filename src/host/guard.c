/* The one guard on everything that pitwall is asked to write, and the streams that it watches over. */
#include "base/containers.h"
#include "base/hash.h"
#include "base/host.h"
#include "base/text.h"
#include "host/file.h"
#include "machine/acorn_roms.h"
#include "media/image_type.h"

#include <stdio.h>
#include <string.h>

enum { TELLING_BYTES = 1 << 16, SIGNATURE_BYTES = 8 };

struct host_files {
    struct protected_file {
        char *path; /* whole, with no links */
        char *role;
        const struct host_stream *stream; /* the one that is writing it, if any */
    } * protected;
};

struct host_stream {
    struct host_files *files;
    FILE *file;
    char *path;
};

struct host_files *host_files_new(void)
{
    return memory_new(sizeof(struct host_files));
}

void host_files_free(struct host_files *files)
{
    for (size_t i = 0; files && i < arrlenu(files->protected); i++) {
        free(files->protected[i].path);
        free(files->protected[i].role);
    }
    if (files)
        arrfree(files->protected);
    free(files);
}

static const struct protected_file *find_protected(const struct host_files *files, const char *path)
{
    for (size_t i = 0; files && i < arrlenu(files->protected); i++)
        if (file_is_same(path, files->protected[i].path))
            return &files->protected[i];
    return NULL;
}

static void protect(struct host_files *files, const char *path, const char *role, const struct host_stream *stream)
{
    if (files && !file_is_device(path) && !find_protected(files, path))
        arrput(files->protected, ((struct protected_file){file_resolve(path), text_copy(role), stream}));
}

void host_protect(struct host_files *files, const char *path, const char *role)
{
    protect(files, path, role, NULL);
}

static bool starts_alike(struct bytes one, struct bytes other, size_t count)
{
    return one.size >= count && other.size >= count && memcmp(one.data, other.data, count) == 0;
}

/* What the file holds, if no output may replace that. `contents` is the output, where that is known. */
static const char *precious_contents(const char *path, const struct bytes *contents)
{
    FILE *file = file_is_device(path) ? NULL : fopen(path, "rb");
    if (!file)
        return NULL;
    AUTO_FREE uint8_t *start = memory_new(TELLING_BYTES);
    struct bytes old = {start, fread(start, 1, TELLING_BYTES, file)};
    fclose(file);
    if (contents && contents->size == old.size && old.size > 0 && old.size < TELLING_BYTES &&
        starts_alike(old, *contents, old.size))
        return NULL;
    if (image_is_named(path) || image_is_recognised(old))
        return "a disc or tape image";
    if (old.size >= ROM_SIZE && acorn_bank_is_known(hash_bytes(start, ROM_SIZE)))
        return "one of Acorn's ROMs";
    bool is_ours =
        old.size >= SIGNATURE_BYTES && text_starts_with((const char *)start, "PITWALL") && memchr(start, 0, old.size);
    return is_ours && contents && !starts_alike(old, *contents, SIGNATURE_BYTES) ? "a saved file of another kind"
                                                                                 : NULL;
}

static bool may_write(const struct host_files *files, const char *path, const struct bytes *contents,
                      struct pw_error *error)
{
    const struct protected_file *protected = find_protected(files, path);
    const char *role = protected ? protected->role : precious_contents(path, contents);
    return !role ||
           error_set(error, PW_ERROR_FILE, "%s: this is %s, so nothing was written; choose another name", path, role);
}

bool host_may_write(struct host_files *files, const char *path, struct pw_error *error)
{
    return may_write(files, path, NULL, error);
}

bool host_write_file(struct host_files *files, const char *path, struct bytes contents, struct pw_error *error)
{
    return may_write(files, path, &contents, error) && file_replace(path, contents.data, contents.size, error);
}

struct host_stream *host_stream_open(struct host_files *files, const char *path, struct pw_error *error)
{
    if (!may_write(files, path, &(struct bytes){0}, error))
        return NULL;
    FILE *file = fopen(path, "wb");
    if (!file) {
        file_fail_by_errno(path, error);
        return NULL;
    }
    struct host_stream *stream = memory_copy(&(struct host_stream){files, file, text_copy(path)}, sizeof *stream);
    protect(files, path, "already being written", stream);
    return stream;
}

void host_stream_write(struct host_stream *stream, struct bytes bytes)
{
    fwrite(bytes.data, 1, bytes.size, stream->file);
}

bool host_stream_flush(struct host_stream *stream, struct pw_error *error)
{
    bool whole = fflush(stream->file) == 0 || file_fail_by_errno(stream->path, error);
    if (whole && ferror(stream->file))
        whole = error_set(error, PW_ERROR_FILE, "%s: a write failed", stream->path);
    clearerr(stream->file);
    return whole;
}

void host_stream_close(struct host_stream *stream)
{
    if (!stream)
        return;
    struct host_files *files = stream->files;
    for (size_t i = 0; files && i < arrlenu(files->protected); i++) {
        if (files->protected[i].stream == stream) {
            free(files->protected[i].path);
            free(files->protected[i].role);
            arrdel(files->protected, i);
        }
    }
    fclose(stream->file);
    free(stream->path);
    free(stream);
}

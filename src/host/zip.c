/* host.h's zips, by minizip, which is given the bytes as if they were a file. */
#include "base/host.h"
#include "host/zip_methods.h"
#include "media/fields.h"

#include <string.h>
#include <unzip.h>

struct memory_file {
    struct bytes bytes;
    uint64_t at;
};

static voidpf open_memory(voidpf file, const void *name, int mode)
{
    (void)name, (void)mode;
    return file;
}

static uLong read_memory(voidpf opaque, voidpf stream, void *to, uLong size)
{
    (void)opaque;
    struct memory_file *file = stream;
    size_t count = (size_t)MIN(size, file->bytes.size - file->at);
    memcpy(to, file->bytes.data + file->at, count);
    file->at += count;
    return count;
}

static ZPOS64_T tell_memory(voidpf opaque, voidpf stream)
{
    (void)opaque;
    return ((const struct memory_file *)stream)->at;
}

static long seek_memory(voidpf opaque, voidpf stream, ZPOS64_T offset, int origin)
{
    (void)opaque;
    struct memory_file *file = stream;
    offset += origin == ZLIB_FILEFUNC_SEEK_END ? file->bytes.size : origin == ZLIB_FILEFUNC_SEEK_CUR ? file->at : 0;
    if (offset > file->bytes.size)
        return -1;
    file->at = offset;
    return 0;
}

static int succeed(voidpf opaque, voidpf stream)
{
    (void)opaque, (void)stream;
    return 0;
}

static unzFile open_zip(struct memory_file *file, struct pw_error *error)
{
    zlib_filefunc64_def calls = {open_memory, read_memory, NULL, tell_memory, seek_memory, succeed, succeed, file};
    unzFile zip = unzOpen2_64("", &calls);
    if (!zip)
        error_set(error, PW_ERROR_FORMAT, "truncated or damaged zip file: its index is missing");
    return zip;
}

static void close_zip(unzFile *zip)
{
    if (!*zip)
        return;
    unzCloseCurrentFile(*zip);
    unzClose(*zip);
}

static bool refuse_damage(const char *cause, struct pw_error *error)
{
    return error_set(error, PW_ERROR_FORMAT, "damaged or truncated zip file (%s)", cause);
}

bool host_zip_list(struct bytes bytes, host_zip_function *take, void *context, struct pw_error *error)
{
    enum { LONGEST_NAME = 4096 };
    SCOPED(close_zip) unzFile zip = open_zip(&(struct memory_file){bytes, 0}, error);
    unz_global_info64 whole;
    if (!zip || unzGetGlobalInfo64(zip, &whole) != UNZ_OK)
        return false;
    for (uint64_t i = 0; i < whole.number_entry; i++) {
        char name[LONGEST_NAME + 1] = "";
        if ((i > 0 && unzGoToNextFile(zip) != UNZ_OK) ||
            unzGetCurrentFileInfo64(zip, NULL, name, LONGEST_NAME, NULL, 0, NULL, 0) != UNZ_OK)
            return refuse_damage("a bad index", error);
        /* Some Windows programs part folders their own way. */
        for (char *at = name; (at = strchr(at, '\\'));)
            *at = '/';
        if (!take(context, name, unzGetOffset64(zip), error))
            return false;
    }
    return true;
}

/* minizip opens no file whose method it lacks, even to give it raw. So this goes from the index, past the header. */
static struct bytes packed_bytes(struct bytes zip, uint64_t place, uint64_t size)
{
    enum { HEADER_PLACE_AT = 42, NAME_SIZE_AT = 26, EXTRA_SIZE_AT = 28, HEADER_SIZE = 30 };
    struct bytes header = bytes_from(zip, little_endian(zip.data + place + HEADER_PLACE_AT, 4));
    if (header.size < HEADER_SIZE)
        return (struct bytes){zip.data, 0};
    struct bytes rest = bytes_from(header, HEADER_SIZE + little_endian(header.data + NAME_SIZE_AT, 2) +
                                               little_endian(header.data + EXTRA_SIZE_AT, 2));
    return (struct bytes){rest.data, (size_t)MIN(rest.size, size)};
}

static bool unpack(zip_unpacker *unpacker, struct bytes packed, const unz_file_info64 *file, struct buffer *contents,
                   struct pw_error *error)
{
    size_t start = contents->size, size = (size_t)file->uncompressed_size;
    if (size == 0)
        return true;
    buffer_resize(contents, start + size);
    unpacker(packed, contents->data + start, size);
    return host_crc32((struct bytes){contents->data + start, size}) == file->crc || refuse_damage("bad data", error);
}

bool host_zip_read(struct bytes bytes, uint64_t place, size_t limit, struct buffer *contents, struct pw_error *error)
{
    enum { ENCRYPTED = 1, STORED = 0 };
    SCOPED(close_zip) unzFile zip = open_zip(&(struct memory_file){bytes, 0}, error);
    unz_file_info64 file;
    if (!zip)
        return false;
    if (unzSetOffset64(zip, place) != UNZ_OK ||
        unzGetCurrentFileInfo64(zip, &file, NULL, 0, NULL, 0, NULL, 0) != UNZ_OK)
        return refuse_damage("a bad index", error);
    if (file.flag & ENCRYPTED)
        return error_set(error, PW_ERROR_FORMAT, "it needs a password; unzip it first");
    zip_unpacker *unpacker = zip_unpacker_for(file.compression_method);
    if (!unpacker && file.compression_method != STORED && file.compression_method != Z_DEFLATED)
        return error_set(error, PW_ERROR_FORMAT, "it is compressed by an unusual method, number %lu; unzip it first",
                         file.compression_method);
    if (file.uncompressed_size > limit)
        return error_set(error, PW_ERROR_LIMIT, "too large when unpacked; the limit is %zu MiB", limit >> 20);
    if (unpacker)
        return unpack(unpacker, packed_bytes(bytes, place, file.compressed_size), &file, contents, error);
    if (unzOpenCurrentFile(zip) != UNZ_OK)
        return refuse_damage("a bad header", error);

    /* minizip gives no more than the index promises. */
    uint8_t block[1 << 16];
    uint64_t total = 0;
    for (int count; (count = unzReadCurrentFile(zip, block, sizeof block)) > 0; total += (unsigned)count)
        buffer_append(contents, block, (size_t)count);
    return (total == file.uncompressed_size && unzCloseCurrentFile(zip) == UNZ_OK) || refuse_damage("bad data", error);
}

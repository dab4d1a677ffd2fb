#include "history/envelope.h"

#include "base/serialiser.h"
#include "history/history.h"
#include "host/file.h"

#include <string.h>
#include <zlib.h>

#define UNPACKED_LIMIT MEGABYTES(256)
enum { MAGIC_SIZE = 8, CHECKSUM_SIZE = 4, DEFLATE_BEST_RATIO = 1032 };

static const char magics[][MAGIC_SIZE + 1] = {[FILE_STATE] = "PITWALLS", [FILE_RECORDING] = "PITWALLR"};

struct header {
    char magic[MAGIC_SIZE];
    uint32_t version;
    uint8_t model, firmware;
    uint32_t unpacked_size, packed_size;
};

static void header_serialise(struct serialiser *serialiser, struct header *header)
{
    serialise_bytes(serialiser, header->magic, sizeof header->magic);
    serialise_u32(serialiser, &header->version);
    serialise_u8(serialiser, &header->model);
    serialise_u8(serialiser, &header->firmware);
    serialise_u32(serialiser, &header->unpacked_size);
    serialise_u32(serialiser, &header->packed_size);
}

const char *file_kind_name(enum file_kind kind)
{
    return kind == FILE_STATE ? "state" : "recording";
}

void envelope_seal(struct envelope envelope, const struct buffer *contents, struct buffer *file)
{
    uLongf packed_size = compressBound(contents->size);
    g_autofree uint8_t *packed = g_malloc(packed_size);
    if (compress(packed, &packed_size, contents->data, contents->size) != Z_OK)
        g_error("out of memory");
    struct header header = {.version = HISTORY_FORMAT_VERSION,
                            .model = (uint8_t)envelope.model,
                            .firmware = (uint8_t)envelope.firmware,
                            .unpacked_size = (uint32_t)contents->size,
                            .packed_size = (uint32_t)packed_size};
    memcpy(header.magic, magics[envelope.kind], sizeof header.magic);

    struct serialiser serialiser = serialiser_saving(file);
    header_serialise(&serialiser, &header);
    serialise_bytes(&serialiser, packed, packed_size);
    uint32_t checksum = (uint32_t)crc32_z(0, file->data, file->size);
    serialise_u32(&serialiser, &checksum);
}

bool envelope_fail_as_damaged(const struct envelope *envelope, const char *why, struct pw_error *error)
{
    return error_set(error, PW_ERROR_FORMAT, "the %s is damaged: %s", file_kind_name(envelope->kind), why);
}

static bool find_kind(struct envelope *envelope, const uint8_t *bytes, size_t size, struct pw_error *error)
{
    if (size == 0)
        return error_set(error, PW_ERROR_FORMAT, "the file is empty, not a pitwall state or recording");
    if (size > HISTORY_FILE_LIMIT)
        return error_set(error, PW_ERROR_LIMIT, "too large for a state or recording; the limit is 64 MiB");
    for (envelope->kind = FILE_STATE; envelope->kind <= FILE_RECORDING; envelope->kind++)
        if (memcmp(bytes, magics[envelope->kind], MIN(size, MAGIC_SIZE)) == 0)
            return true;
    return error_set(error, PW_ERROR_FORMAT, "not a pitwall state or recording");
}

bool envelope_open(struct envelope *envelope, const uint8_t *bytes, size_t size, struct pw_error *error)
{
    if (!find_kind(envelope, bytes, size, error))
        return false;
    const char *kind = file_kind_name(envelope->kind);
    struct serialiser serialiser = serialiser_loading(bytes, size);
    struct header header = {0};
    header_serialise(&serialiser, &header);
    /* A newer format may lay out everything after its version differently. */
    if (header.version > HISTORY_FORMAT_VERSION)
        return error_set(error, PW_ERROR_VERSION,
                         "the %s is from a newer pitwall: its format is version %u, and this one reads up to %d; "
                         "update pitwall",
                         kind, header.version, HISTORY_FORMAT_VERSION);
    uint64_t rest = (uint64_t)header.packed_size + CHECKSUM_SIZE;
    if (serialiser.failed || serialiser.left < rest)
        return error_set(error, PW_ERROR_FORMAT, "the %s is truncated: it ends early, after %zu bytes", kind, size);
    if (serialiser.left > rest)
        return envelope_fail_as_damaged(envelope, "there are bytes after its end", error);

    struct serialiser tail = serialiser_loading(bytes + size - CHECKSUM_SIZE, CHECKSUM_SIZE);
    uint32_t checksum = 0;
    serialise_u32(&tail, &checksum);
    if (checksum != crc32_z(0, bytes, size - CHECKSUM_SIZE))
        return envelope_fail_as_damaged(envelope, "its checksum is wrong", error);
    if (header.version == 0 || header.model >= MODEL_COUNT || header.firmware > FIRMWARE_OPEN)
        return envelope_fail_as_damaged(envelope, "its header has a value that is out of range", error);
    *envelope = (struct envelope){envelope->kind,  header.model,       header.firmware,
                                  serialiser.next, header.packed_size, header.unpacked_size};
    return true;
}

GBytes *envelope_contents(const struct envelope *envelope, struct pw_error *error)
{
    uLongf size = envelope->unpacked_size;
    if (size > UNPACKED_LIMIT) {
        error_set(error, PW_ERROR_LIMIT, "the %s unpacks to more than the limit of 256 MiB",
                  file_kind_name(envelope->kind));
        return NULL;
    }
    bool plausible = size > 0 && size <= (uint64_t)envelope->packed_size * DEFLATE_BEST_RATIO;
    uint8_t *contents = plausible ? g_malloc(size) : NULL;
    if (contents && uncompress(contents, &size, envelope->packed, envelope->packed_size) == Z_OK &&
        size == envelope->unpacked_size)
        return g_bytes_new_take(contents, size);
    g_free(contents);
    envelope_fail_as_damaged(envelope, "its contents do not unpack", error);
    return NULL;
}

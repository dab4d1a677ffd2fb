#include "history/envelope.h"

#include "base/host.h"
#include "base/serialiser.h"

#include <string.h>

enum { MAGIC_SIZE = 8, SIZES_SIZE = 8, CHECKSUM_SIZE = 4 };

static const char magics[][MAGIC_SIZE + 1] = {[FILE_STATE] = "PITWALLS", [FILE_RECORDING] = "PITWALLR"};

const char *file_kind_name(enum file_kind kind)
{
    return kind == FILE_STATE ? "state" : "recording";
}

static void header_serialise(struct serialiser *serialiser, struct file_header *header)
{
    char magic[MAGIC_SIZE];
    uint8_t model = (uint8_t)header->model, firmware = (uint8_t)header->firmware;
    memcpy(magic, magics[header->kind], sizeof magic);
    serialise_bytes(serialiser, magic, sizeof magic);
    serialise_u32(serialiser, &header->version);
    serialise_u8(serialiser, &model);
    serialise_u8(serialiser, &firmware);
    header->model = model;
    header->firmware = firmware;
}

void envelope_write_header(struct file_header header, struct buffer *file)
{
    struct serialiser serialiser = serialiser_saving(file);
    header.version = FORMAT_VERSION;
    header_serialise(&serialiser, &header);
}

void envelope_write_part(struct bytes contents, struct buffer *file, size_t checked_from)
{
    AUTO_BUFFER packed = {0};
    host_deflate(contents, &packed);
    struct serialiser serialiser = serialiser_saving(file);
    serialise_u32(&serialiser, &(uint32_t){(uint32_t)contents.size});
    serialise_u32(&serialiser, &(uint32_t){(uint32_t)packed.size});
    serialise_bytes(&serialiser, packed.data, packed.size);
    serialise_u32(&serialiser,
                  &(uint32_t){host_crc32((struct bytes){file->data + checked_from, file->size - checked_from})});
}

bool envelope_is_within_limits(enum file_kind kind, size_t size, size_t unpacked, struct pw_error *error)
{
    if (size > HISTORY_FILE_LIMIT)
        return error_set(error, PW_ERROR_LIMIT, "too large for a state or recording; the limit is 64 MiB");
    return unpacked <= UNPACKED_LIMIT ||
           error_set(error, PW_ERROR_LIMIT, "the %s unpacks to more than the limit of 256 MiB", file_kind_name(kind));
}

bool envelope_fail_as_damaged(const struct envelope *envelope, const char *why, struct pw_error *error)
{
    return error_set(error, PW_ERROR_FORMAT, "the %s is damaged: %s", file_kind_name(envelope->header.kind), why);
}

static bool find_kind(struct bytes file, enum file_kind *kind, struct pw_error *error)
{
    if (file.size == 0)
        return error_set(error, PW_ERROR_FORMAT, "the file is empty, not a pitwall state or recording");
    for (*kind = FILE_STATE; *kind <= FILE_RECORDING; ++*kind)
        if (memcmp(file.data, magics[*kind], MIN(file.size, MAGIC_SIZE)) == 0)
            return true;
    return error_set(error, PW_ERROR_FORMAT, "not a pitwall state or recording");
}

struct packed_part {
    struct bytes bytes; /* with no data if the part is not all there */
    uint32_t unpacked_size, checksum;
    size_t end;
};

static struct packed_part next_part(const struct envelope *envelope)
{
    struct serialiser sizes =
        serialiser_loading(envelope->file.data + envelope->next, envelope->file.size - envelope->next);
    struct packed_part part = {0};
    uint32_t size = 0;
    serialise_u32(&sizes, &part.unpacked_size);
    serialise_u32(&sizes, &size);
    /* After a power cut, a file can end in zeros. */
    if (sizes.failed || !(size | part.unpacked_size) || sizes.left < (uint64_t)size + CHECKSUM_SIZE)
        return part;
    struct serialiser tail = serialiser_loading(sizes.next + size, CHECKSUM_SIZE);
    serialise_u32(&tail, &part.checksum);
    part.bytes = (struct bytes){sizes.next, size};
    part.end = envelope->next + SIZES_SIZE + size + CHECKSUM_SIZE;
    return part;
}

static bool check_part(const struct envelope *envelope, struct packed_part part, struct pw_error *error)
{
    size_t from = envelope->next == ENVELOPE_HEADER_SIZE ? 0 : envelope->next;
    return part.checksum == host_crc32((struct bytes){envelope->file.data + from, part.end - CHECKSUM_SIZE - from}) ||
           envelope_fail_as_damaged(envelope, "its checksum is wrong", error);
}

bool envelope_open(struct envelope *envelope, struct bytes file, struct pw_error *error)
{
    *envelope = (struct envelope){.file = file, .next = MIN(file.size, ENVELOPE_HEADER_SIZE)};
    struct file_header *header = &envelope->header;
    if (!envelope_is_within_limits(FILE_STATE, file.size, 0, error) || !find_kind(file, &header->kind, error))
        return false;
    const char *kind = file_kind_name(header->kind);
    struct serialiser serialiser = serialiser_loading(file.data, file.size);
    header_serialise(&serialiser, header);
    /* A newer format may lay out everything after its version differently. */
    if (header->version > FORMAT_VERSION)
        return error_set(error, PW_ERROR_VERSION,
                         "the %s is from a newer pitwall: its format is version %u, and this one reads up to %d; "
                         "update pitwall",
                         kind, (unsigned)header->version, FORMAT_VERSION);
    struct packed_part first = next_part(envelope);
    if (!first.bytes.data)
        return error_set(error, PW_ERROR_FORMAT, "the %s is truncated: it ends early, after %zu bytes", kind,
                         file.size);
    if (first.end < file.size && (header->kind == FILE_STATE || header->version < 2))
        return envelope_fail_as_damaged(envelope, "there are bytes after its end", error);
    if (!check_part(envelope, first, error))
        return false;
    if (header->version == 0 || header->model >= MODEL_COUNT || header->firmware > FIRMWARE_OPEN)
        return envelope_fail_as_damaged(envelope, "its header has a value that is out of range", error);
    return true;
}

bool envelope_has_part(const struct envelope *envelope)
{
    return next_part(envelope).bytes.data;
}

bool envelope_read_part(struct envelope *envelope, struct buffer *contents, struct pw_error *error)
{
    struct packed_part part = next_part(envelope);
    envelope->unpacked += MIN(part.unpacked_size, UNPACKED_LIMIT + 1);
    if (!check_part(envelope, part, error) ||
        !envelope_is_within_limits(envelope->header.kind, 0, envelope->unpacked, error))
        return false;
    envelope->next = part.end;
    return (host_inflate(part.bytes, part.unpacked_size, contents, NULL) && contents->size == part.unpacked_size) ||
           envelope_fail_as_damaged(envelope, "its contents do not unpack", error);
}

#include "media/tape.h"

#include "host/file.h"
#include "media/tape_recorder.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

static void record_run(struct tape_recorder *recorder, enum tape_tone tone, uint16_t quarters, uint64_t length)
{
    GArray *runs = recorder->runs;
    if (length > TAPE_FINE_LIMIT - recorder->length)
        recorder->is_full = true;
    if (recorder->is_full)
        return;
    uint64_t start = recorder->length >> TAPE_FINE_BITS;
    recorder->length += length;
    struct tape_run run = {(uint32_t)((recorder->length >> TAPE_FINE_BITS) - start), quarters, (uint8_t)tone};
    struct tape_run *last = runs->len ? &g_array_index(runs, struct tape_run, runs->len - 1) : NULL;
    if (last && last->tone == tone && tone != TAPE_SILENCE && last->quarters + quarters <= UINT16_MAX) {
        last->cycles += run.cycles;
        last->quarters += quarters;
    } else if (runs->len == TAPE_MOST_RUNS) {
        recorder->is_full = true;
    } else if (run.cycles > 0) {
        g_array_append_val(runs, run);
    }
}

void tape_record_tone(struct tape_recorder *recorder, enum tape_tone tone, uint32_t quarters, uint64_t quarter_length)
{
    while (quarters > 0) {
        uint16_t part = (uint16_t)MIN(quarters, UINT16_MAX);
        record_run(recorder, tone, part, part * quarter_length);
        recorder->has_tone = true;
        quarters -= part;
    }
}

void tape_record_silence(struct tape_recorder *recorder, uint64_t length)
{
    while (length > 0 && !recorder->is_full) {
        uint64_t part = MIN(length, 60 * TAPE_FINE_SECOND);
        record_run(recorder, TAPE_SILENCE, 1, part);
        length -= part;
    }
}

GBytes *tape_inflate(const uint8_t *bytes, size_t size, struct pw_error *error)
{
    enum { GZIP_OR_ZLIB = 32 + MAX_WBITS, STEP = 1 << 16 };
    g_autoptr(GByteArray) unpacked = g_byte_array_new();
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)size};
    int status = inflateInit2(&stream, GZIP_OR_ZLIB);
    while (status == Z_OK && stream.total_out <= MEGABYTES(TAPE_MOST_MEGABYTES)) {
        g_byte_array_set_size(unpacked, (guint)stream.total_out + STEP);
        stream.next_out = unpacked->data + stream.total_out;
        stream.avail_out = STEP;
        status = inflate(&stream, Z_NO_FLUSH);
    }
    GBytes *result = NULL;
    if (stream.total_out > MEGABYTES(TAPE_MOST_MEGABYTES))
        error_set(error, PW_ERROR_LIMIT, "the tape unpacks to more than the limit of %d MiB", TAPE_MOST_MEGABYTES);
    else if (status == Z_BUF_ERROR)
        error_set(error, PW_ERROR_FORMAT, "truncated: the compressed data stops short");
    else if (status != Z_STREAM_END)
        error_set(error, PW_ERROR_FORMAT, "damaged compressed data: %s", stream.msg ? stream.msg : zError(status));
    else
        result = g_byte_array_free_to_bytes(g_byte_array_set_size(g_steal_pointer(&unpacked), (guint)stream.total_out));
    inflateEnd(&stream);
    return result;
}

static bool starts_with(GBytes *image, const char *signature)
{
    size_t size = strlen(signature);
    return g_bytes_get_size(image) >= size && memcmp(g_bytes_get_data(image, NULL), signature, size) == 0;
}

static bool record_unpacked(struct tape_recorder *recorder, GBytes *image, struct pw_error *error)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(image, &size);
    if (starts_with(image, "UEF File!"))
        return tape_read_uef(recorder, bytes, size, error);
    if (starts_with(image, "Compressed Square Wave\x1a"))
        return tape_read_csw(recorder, bytes, size, error);
    return error_set(error, PW_ERROR_FORMAT, "not a tape image: %s",
                     size ? "it has neither a UEF nor a CSW signature" : "the file is empty");
}

static bool record_image(struct tape_recorder *recorder, GBytes *image, struct pw_error *error)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(image, &size);
    if (size > MEGABYTES(TAPE_MOST_MEGABYTES))
        return error_set(error, PW_ERROR_LIMIT, "larger than the limit of %d MiB for a tape", TAPE_MOST_MEGABYTES);
    g_autoptr(GBytes) unpacked = starts_with(image, "\x1f\x8b") ? tape_inflate(bytes, size, error) : g_bytes_ref(image);
    if (!unpacked || !record_unpacked(recorder, unpacked, error))
        return false;
    if (recorder->is_full)
        return error_set(error, PW_ERROR_LIMIT, "the tape is longer than the limit of %d minutes or %d changes of tone",
                         TAPE_MOST_MINUTES, TAPE_MOST_RUNS);
    if (!recorder->has_tone)
        return error_set(error, PW_ERROR_FORMAT, "the image holds no tape recording");
    return true;
}

struct tape *tape_decode(GBytes *image, struct pw_error *error)
{
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(struct tape_run));
    struct tape_recorder recorder = {.runs = runs};
    if (!record_image(&recorder, image, error))
        return NULL;
    struct tape *tape = g_new(struct tape, 1);
    tape->cycles = recorder.length >> TAPE_FINE_BITS;
    tape->run_count = runs->len;
    tape->runs = g_array_steal(runs, NULL);
    return tape;
}

void tape_free(struct tape *tape)
{
    if (tape)
        g_free(tape->runs);
    g_free(tape);
}

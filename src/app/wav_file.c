/* libsndfile is not used, because its RF64 falls back to WAVE_FORMAT_EXTENSIBLE, which many readers refuse. */
#include "app/wav_file.h"

#include "app/drain.h"
#include "host/file.h"

#include <fcntl.h>
#include <unistd.h>

enum { SAMPLE_SIZE = 2, HEADER_SIZE = 80, SIZES_CHUNK_SIZE = 28, FORMAT_CHUNK_SIZE = 16, FORMAT_PCM = 1 };

struct wav_file {
    char *path;
    int descriptor;
    unsigned rate;
    bool is_stream; /* a pipe, whose header cannot be put right */
    uint64_t written;
    struct buffer waiting;
};

static void append_number(struct buffer *buffer, uint64_t number, unsigned size)
{
    for (unsigned i = 0; i < size; i++)
        buffer_append_byte(buffer, (uint8_t)(number >> 8 * i));
}

static void append_chunk_head(struct buffer *buffer, const char *name, uint64_t size)
{
    buffer_append_text(buffer, name);
    append_number(buffer, size, 4);
}

void wav_header(unsigned rate, uint64_t data_size, struct buffer *header)
{
    uint64_t riff_size = HEADER_SIZE - 8 + data_size;
    bool is_long = riff_size >= UINT32_MAX;
    append_chunk_head(header, is_long ? "RF64" : "RIFF", is_long ? UINT32_MAX : riff_size);
    buffer_append_text(header, "WAVE");

    append_chunk_head(header, is_long ? "ds64" : "JUNK", SIZES_CHUNK_SIZE);
    append_number(header, is_long ? riff_size : 0, 8);
    append_number(header, is_long ? data_size : 0, 8);
    append_number(header, is_long ? data_size / SAMPLE_SIZE : 0, 8);
    append_number(header, 0, 4); /* other long chunks */

    append_chunk_head(header, "fmt ", FORMAT_CHUNK_SIZE);
    append_number(header, FORMAT_PCM, 2);
    append_number(header, 1, 2); /* channel */
    append_number(header, rate, 4);
    append_number(header, (uint64_t)rate * SAMPLE_SIZE, 4);
    append_number(header, SAMPLE_SIZE, 2);
    append_number(header, (uint64_t)SAMPLE_SIZE * 8, 2);

    append_chunk_head(header, "data", is_long ? UINT32_MAX : data_size);
}

struct wav_file *wav_file_open(const char *path, unsigned rate, struct pw_error *error)
{
    enum { AS_IF_ENDLESS = 0x7ffff000 };
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        file_fail_by_errno(path, error);
        return NULL;
    }
    struct wav_file *wav = memory_new(sizeof *wav);
    *wav = (struct wav_file){
        .path = text_copy(path), .descriptor = descriptor, .rate = rate, .is_stream = file_is_device(path)};
    wav_header(rate, wav->is_stream ? AS_IF_ENDLESS : 0, &wav->waiting);
    if (wav_file_flush(wav, error))
        return wav;
    wav_file_close(wav);
    return NULL;
}

void wav_file_add(struct wav_file *wav, const int16_t *samples, size_t count)
{
    size_t start = wav->waiting.size;
    buffer_resize(&wav->waiting, start + count * SAMPLE_SIZE);
    uint8_t *bytes = wav->waiting.data;
    for (size_t i = 0; i < count; i++) {
        bytes[start + i * SAMPLE_SIZE] = (uint8_t)samples[i];
        bytes[start + i * SAMPLE_SIZE + 1] = (uint8_t)((uint16_t)samples[i] >> 8);
    }
}

static bool write_header(const struct wav_file *wav)
{
    if (wav->is_stream || wav->written <= HEADER_SIZE)
        return true;
    AUTO_BUFFER header = {0};
    wav_header(wav->rate, (wav->written - HEADER_SIZE) / SAMPLE_SIZE * SAMPLE_SIZE, &header);
    return pwrite(wav->descriptor, header.data, header.size, 0) == HEADER_SIZE;
}

bool wav_file_flush(struct wav_file *wav, struct pw_error *error)
{
    if (wav->waiting.size == 0)
        return true;
    size_t size = wav->waiting.size;
    bool whole = drain_buffer(&wav->waiting, wav->descriptor) || file_fail_by_errno(wav->path, error);
    wav->written += size - wav->waiting.size;
    return (write_header(wav) || file_fail_by_errno(wav->path, error)) && whole;
}

void wav_file_close(struct wav_file *wav)
{
    if (!wav)
        return;
    close(wav->descriptor);
    buffer_free(&wav->waiting);
    free(wav->path);
    free(wav);
}

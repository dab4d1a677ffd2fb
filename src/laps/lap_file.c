#include "laps/lap_file.h"

#include "base/containers.h"
#include "base/host.h"
#include "base/serialiser.h"
#include "machine/state.h"

#include <math.h>
#include <string.h>

#define MAGIC "PITWALLT"
enum { MAGIC_SIZE = sizeof MAGIC - 1, CHECKSUM_SIZE = 4, SAMPLE_SIZE = 4 * (COLUMN_COUNT + 1) };
/* The end of the year 9999. */
#define LATEST_DATE 253402300799

static bool fail_as_damaged(const char *why, struct pw_error *error)
{
    return error_set(error, PW_ERROR_FORMAT, "the lap is damaged: %s", why);
}

/* The head */

static void serialise_text(struct serialiser *serialiser, char *field, size_t size)
{
    serialise_bytes(serialiser, field, size);
    AUTO_FREE char *plain = memory_new(size);
    if (!field[size - 1])
        lap_copy_text(plain, size, field);
    serialiser_require(serialiser, memcmp(plain, field, size) == 0);
}

static void serialise_thousandths(struct serialiser *serialiser, double *field, uint32_t most)
{
    uint32_t thousandths = (uint32_t)llround(*field * 1000);
    serialise_u32(serialiser, &thousandths);
    serialiser_require(serialiser, thousandths <= most);
    *field = thousandths / 1000.0;
}

static void summary_serialise(struct serialiser *serialiser, struct pw_lap_summary *summary)
{
    serialise_text(serialiser, summary->game, sizeof summary->game);
    serialise_text(serialiser, summary->track, sizeof summary->track);
    serialise_text(serialiser, summary->setup, sizeof summary->setup);
    serialise_text(serialiser, summary->controller, sizeof summary->controller);
    serialise_text(serialiser, summary->model, sizeof summary->model);
    serialise_text(serialiser, summary->firmware, sizeof summary->firmware);
    serialise_thousandths(serialiser, &summary->seconds, LAP_MS_LIMIT);
    for (unsigned sector = 0; sector < PW_SECTORS; sector++)
        serialise_thousandths(serialiser, &summary->sectors[sector], LAP_MS_LIMIT);
    serialise_thousandths(serialiser, &summary->metres, LAP_MM_LIMIT);
    uint32_t flaws = summary->flaws;
    uint64_t date = (uint64_t)CLAMP(summary->date, 0, LATEST_DATE);
    serialise_u32(serialiser, &flaws);
    serialise_u64(serialiser, &date);
    serialise_u64(serialiser, &summary->id);
    serialiser_require(serialiser, summary->seconds > 0 && summary->metres >= 1 && date <= LATEST_DATE);
    summary->flaws = flaws;
    summary->date = (int64_t)date;
}

enum { HEAD_SIZE = MAGIC_SIZE + 4 + 272 + 4 * (PW_SECTORS + 3) + 16 + CHECKSUM_SIZE };
_Static_assert((int)HEAD_SIZE <= PW_LAP_HEAD_SIZE, "a peek is given the whole head");

static void write_checksum(struct serialiser *serialiser)
{
    serialise_u32(serialiser, &(uint32_t){host_crc32(buffer_bytes(serialiser->saved))});
}

/* Of the first `size` bytes, which end in it. */
static bool checksum_is_right(struct bytes file, size_t size)
{
    uint32_t checksum = 0;
    struct serialiser serialiser = serialiser_loading(file.data + size - CHECKSUM_SIZE, CHECKSUM_SIZE);
    serialise_u32(&serialiser, &checksum);
    return checksum == host_crc32((struct bytes){file.data, size - CHECKSUM_SIZE});
}

bool lap_file_is_one(struct bytes file)
{
    return file.size >= MAGIC_SIZE && memcmp(file.data, MAGIC, MAGIC_SIZE) == 0;
}

bool lap_file_peek(struct bytes file, struct pw_lap_summary *summary, struct pw_error *error)
{
    if (!lap_file_is_one(file))
        return error_set(error, PW_ERROR_FORMAT, file.size ? "not a pitwall lap" : "the file is empty, not a lap");
    struct serialiser serialiser = serialiser_loading(file.data + MAGIC_SIZE, file.size - MAGIC_SIZE);
    uint32_t version = 0;
    serialise_u32(&serialiser, &version);
    if (version > LAP_FILE_VERSION)
        return error_set(error, PW_ERROR_VERSION,
                         "the lap is from a newer pitwall: its format is version %u, and this one reads up to %d; "
                         "update pitwall",
                         (unsigned)version, LAP_FILE_VERSION);
    if (file.size < HEAD_SIZE)
        return fail_as_damaged("it is truncated", error);
    if (!checksum_is_right(file, HEAD_SIZE))
        return fail_as_damaged("its checksum is wrong", error);
    struct pw_lap_summary read = {0};
    summary_serialise(&serialiser, &read);
    if (serialiser.failed || version == 0)
        return fail_as_damaged("its head has a value that is out of range", error);
    *summary = read;
    return true;
}

/* The samples: a column at a time, as differences, and a byte of those at a time, which leaves long runs to pack. */

static uint32_t cell(const struct sample *sample, unsigned column)
{
    return column == COLUMN_COUNT ? (uint32_t)sample->cycle : (uint32_t)sample->values[column];
}

static void lay_out(const struct sample *samples, size_t count, uint8_t *planes)
{
    for (unsigned column = 0; column <= COLUMN_COUNT; column++, planes += 4 * count) {
        uint32_t last = 0;
        for (size_t i = 0; i < count; i++) {
            uint32_t step = cell(&samples[i], column) - last;
            uint32_t folded = step << 1 ^ (0U - (step >> 31)); /* so that a small fall is a small number too */
            for (unsigned byte = 0; byte < 4; byte++)
                planes[byte * count + i] = (uint8_t)(folded >> 8 * byte);
            last += step;
        }
    }
}

static uint32_t step_at(const uint8_t *planes, size_t count, unsigned column, size_t index)
{
    uint32_t folded = 0;
    for (unsigned byte = 0; byte < 4; byte++)
        folded |= (uint32_t)planes[(4 * column + byte) * count + index] << 8 * byte;
    return folded >> 1 ^ (0U - (folded & 1));
}

static bool gather(struct pw_lap *lap, const uint8_t *planes, size_t count, uint64_t start)
{
    struct sample sample = {.cycle = start};
    for (size_t i = 0; i < count; i++) {
        struct sample last = sample;
        sample.cycle += i > 0 ? step_at(planes, count, COLUMN_COUNT, i) : 0;
        for (unsigned column = 0; column < COLUMN_COUNT; column++) {
            int32_t value = sample.values[column] = (int32_t)(cell(&last, column) + step_at(planes, count, column, i));
            if (value != column_clamp(column, value))
                return false;
        }
        if (i > 0 && (sample.cycle == last.cycle || sample.values[COLUMN_MS] < last.values[COLUMN_MS]))
            return false;
        lap_add_sample(lap, sample);
    }
    return sample.cycle - start <= LAP_CYCLES_LIMIT;
}

/* The whole */

static void write_block(struct serialiser *serialiser, struct bytes block)
{
    serialise_u32(serialiser, &(uint32_t){(uint32_t)block.size});
    buffer_append(serialiser->saved, block.data, block.size);
}

static struct bytes read_block(struct serialiser *serialiser)
{
    uint32_t size = 0;
    serialise_u32(serialiser, &size);
    serialiser_require(serialiser, size <= serialiser->left);
    struct bytes block = {serialiser->next, serialiser->failed ? 0 : size};
    serialiser->next += block.size;
    serialiser->left -= block.size;
    return block;
}

void lap_file_write(const struct pw_lap *lap, struct buffer *file)
{
    struct serialiser serialiser = serialiser_saving(file);
    struct pw_lap_summary summary = lap->summary;
    buffer_append_text(file, MAGIC);
    serialise_u32(&serialiser, &(uint32_t){LAP_FILE_VERSION});
    summary_serialise(&serialiser, &summary);
    write_checksum(&serialiser);

    size_t count = arrlenu(lap->samples);
    AUTO_BUFFER planes = {0};
    AUTO_BUFFER packed = {0};
    buffer_resize(&planes, count * SAMPLE_SIZE);
    lay_out(lap->samples, count, planes.data);
    host_deflate(buffer_bytes(&planes), &packed);
    serialise_u32(&serialiser, &(uint32_t){(uint32_t)count});
    serialise_u64(&serialiser, &(uint64_t){lap->samples[0].cycle});
    write_block(&serialiser, buffer_bytes(&packed));
    write_block(&serialiser, buffer_bytes(&lap->recording));
    write_checksum(&serialiser);
}

static bool read_body(struct pw_lap *lap, struct bytes file, struct pw_error *error)
{
    struct serialiser serialiser = serialiser_loading(file.data + HEAD_SIZE, file.size - HEAD_SIZE);
    uint32_t count = 0;
    uint64_t start = 0;
    serialise_u32(&serialiser, &count);
    serialise_u64(&serialiser, &start);
    struct bytes packed = read_block(&serialiser), recording = read_block(&serialiser);
    if (serialiser.failed || serialiser.left < CHECKSUM_SIZE)
        return fail_as_damaged("it is truncated", error);
    if (serialiser.left > CHECKSUM_SIZE)
        return fail_as_damaged("there are bytes after its end", error);
    if (!checksum_is_right(file, file.size))
        return fail_as_damaged("its checksum is wrong", error);
    if (count > LAP_SAMPLE_LIMIT)
        return error_set(error, PW_ERROR_LIMIT, "the lap has more than the limit of %d samples", LAP_SAMPLE_LIMIT);
    AUTO_BUFFER planes = {0};
    size_t size = (size_t)count * SAMPLE_SIZE;
    if (!host_inflate(packed, size, &planes, NULL) || planes.size != size)
        return fail_as_damaged("its samples do not unpack", error);
    if (count < 2 || start >= LATEST_TIME || !gather(lap, planes.data, count, start))
        return fail_as_damaged("a sample is out of range", error);
    buffer_append(&lap->recording, recording.data, recording.size);
    return true;
}

struct pw_lap *lap_file_read(struct bytes file, struct pw_error *error)
{
    if (file.size > PW_LAP_SIZE_LIMIT) {
        error_set(error, PW_ERROR_LIMIT, "too large for a lap; the limit is %d MiB", PW_LAP_SIZE_LIMIT >> 20);
        return NULL;
    }
    struct pw_lap *lap = memory_new(sizeof *lap);
    if (lap_file_peek(file, &lap->summary, error) && read_body(lap, file, error))
        return lap;
    lap_free(lap);
    return NULL;
}

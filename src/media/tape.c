#include "media/tape.h"

#include "base/containers.h"
#include "base/host.h"
#include "media/tape_recorder.h"

static void record_run(struct tape_recorder *recorder, enum tape_tone tone, uint16_t quarters, uint64_t length)
{
    size_t count = arrlenu(recorder->runs);
    if (length > TAPE_FINE_LIMIT - recorder->length)
        recorder->is_full = true;
    if (recorder->is_full)
        return;
    uint64_t start = recorder->length >> TAPE_FINE_BITS;
    recorder->length += length;
    struct tape_run run = {(uint32_t)((recorder->length >> TAPE_FINE_BITS) - start), quarters, (uint8_t)tone};
    struct tape_run *last = count ? &recorder->runs[count - 1] : NULL;
    if (last && last->tone == tone && tone != TAPE_SILENCE && last->quarters + quarters <= UINT16_MAX) {
        last->cycles += run.cycles;
        last->quarters += quarters;
    } else if (count == TAPE_MOST_RUNS) {
        recorder->is_full = true;
    } else if (run.cycles > 0) {
        arrput(recorder->runs, run);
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

static bool record_unpacked(struct tape_recorder *recorder, struct bytes image, struct pw_error *error)
{
    if (bytes_start_with(image, "UEF File!"))
        return tape_read_uef(recorder, image.data, image.size, error);
    if (bytes_start_with(image, "Compressed Square Wave\x1a"))
        return tape_read_csw(recorder, image.data, image.size, error);
    return error_set(error, PW_ERROR_FORMAT, "not a tape image: %s",
                     image.size ? "it has neither a UEF nor a CSW signature" : "the file is empty");
}

static bool record_image(struct tape_recorder *recorder, struct bytes image, struct pw_error *error)
{
    if (image.size > MEGABYTES(TAPE_MOST_MEGABYTES))
        return error_set(error, PW_ERROR_LIMIT, "larger than the limit of %d MiB for a tape", TAPE_MOST_MEGABYTES);
    AUTO_BUFFER unpacked = {0};
    if (bytes_start_with(image, "\x1f\x8b")) {
        if (!host_inflate(image, MEGABYTES(TAPE_MOST_MEGABYTES), &unpacked, error))
            return false;
        image = buffer_bytes(&unpacked);
    }
    if (!record_unpacked(recorder, image, error))
        return false;
    if (recorder->is_full)
        return error_set(error, PW_ERROR_LIMIT, "the tape is longer than the limit of %d minutes or %d changes of tone",
                         TAPE_MOST_MINUTES, TAPE_MOST_RUNS);
    if (!recorder->has_tone)
        return error_set(error, PW_ERROR_FORMAT, "the image holds no tape recording");
    return true;
}

struct tape *tape_decode(struct bytes image, struct pw_error *error)
{
    struct tape_recorder recorder = {0};
    if (!record_image(&recorder, image, error)) {
        arrfree(recorder.runs);
        return NULL;
    }
    struct tape tape = {recorder.runs, (uint32_t)arrlenu(recorder.runs), recorder.length >> TAPE_FINE_BITS};
    return memory_copy(&tape, sizeof tape);
}

void tape_free(struct tape *tape)
{
    if (tape)
        arrfree(tape->runs);
    free(tape);
}

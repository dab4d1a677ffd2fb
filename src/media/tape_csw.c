/* Ramsoft's Compressed Square Wave, versions 1 and 2: the length of each half wave, in samples. */
#include "base/host.h"
#include "media/tape_recorder.h"

enum {
    VERSION_AT = 0x17,
    RATE_AT = 0x19,
    V1_COMPRESSION_AT = 0x1b,
    V1_HEADER_SIZE = 0x20,
    V2_PULSE_COUNT_AT = 0x1d,
    V2_COMPRESSION_AT = 0x21,
    V2_EXTENSION_SIZE_AT = 0x23,
    V2_HEADER_SIZE = 0x34,
    RUN_LENGTHS = 1,
    DEFLATED_RUN_LENGTHS = 2,
    LOWEST_RATE = 8000,
    HIGHEST_RATE = 1000000,
    LONG_PULSE_SIZE = 5,
};

/* Half a wave lasts 208 us in the high tone and 417 us in the low. */
#define MICROSECONDS(count) (TAPE_FINE_SECOND / 1000000 * (count))
#define SURELY_HIGH MICROSECONDS(280)
#define SURELY_LOW MICROSECONDS(335)
#define SURELY_SILENCE MICROSECONDS(830)

struct pulses {
    const uint8_t *next;
    size_t left;
    uint64_t sample_length;
};

/* A pulse is one byte, or a zero and then four. */
static bool take_pulse(struct pulses *pulses, uint64_t *length)
{
    size_t size = pulses->left > 0 && pulses->next[0] ? 1 : LONG_PULSE_SIZE;
    if (pulses->left < size)
        return false;
    *length = pulses->sample_length * (size == 1 ? pulses->next[0] : little_endian(pulses->next + 1, 4));
    pulses->next += size;
    pulses->left -= size;
    return true;
}

static bool odd_number_of_low_pulses_follow(struct pulses pulses)
{
    bool odd = false;
    uint64_t length;
    while (take_pulse(&pulses, &length) && length >= SURELY_LOW && length < SURELY_SILENCE)
        odd = !odd;
    return odd;
}

/* Recorders shift the phase of one tone against the other, so a pulse at a change of tone can fall between the two.
 * The low tone comes in whole waves, which settles it. Returns how many pulses there were. */
static uint32_t record_pulses(struct tape_recorder *recorder, struct pulses pulses)
{
    uint32_t count = 0;
    bool inside_low_wave = false;
    for (uint64_t length; !recorder->is_full && take_pulse(&pulses, &length); count++) {
        bool low = length >= SURELY_LOW ||
                   (length > SURELY_HIGH && (inside_low_wave || odd_number_of_low_pulses_follow(pulses)));
        inside_low_wave = low && length < SURELY_SILENCE && !inside_low_wave;
        if (length >= SURELY_SILENCE)
            tape_record_silence(recorder, length);
        else if (low)
            tape_record_tone(recorder, TAPE_LOW, 2, length / 2);
        else if (length > 0)
            tape_record_tone(recorder, TAPE_HIGH, 1, length);
    }
    return count;
}

bool tape_read_csw(struct tape_recorder *recorder, const uint8_t *bytes, size_t size, struct pw_error *error)
{
    unsigned version = size > VERSION_AT ? bytes[VERSION_AT] : 1;
    if (version != 1 && version != 2)
        return error_set(error, PW_ERROR_VERSION, "CSW version %u is not known; pitwall reads 1 and 2", version);
    bool old = version == 1;
    size_t header_size = old ? V1_HEADER_SIZE : V2_HEADER_SIZE;
    if (!old && size >= header_size)
        header_size += bytes[V2_EXTENSION_SIZE_AT];
    if (size < header_size)
        return error_set(error, PW_ERROR_FORMAT, "truncated: the CSW header stops short");

    uint32_t rate = little_endian(bytes + RATE_AT, old ? 2 : 4);
    if (rate < LOWEST_RATE || rate > HIGHEST_RATE)
        return error_set(error, PW_ERROR_FORMAT, "damaged CSW: a sample rate of %u Hz is not from %d to %d", rate,
                         LOWEST_RATE, HIGHEST_RATE);
    unsigned compression = bytes[old ? V1_COMPRESSION_AT : V2_COMPRESSION_AT];
    if (compression != RUN_LENGTHS && compression != DEFLATED_RUN_LENGTHS)
        return error_set(error, PW_ERROR_FORMAT, "damaged CSW: compression %u is not known", compression);

    struct bytes body = {bytes + header_size, size - header_size};
    AUTO_BUFFER unpacked = {0};
    if (compression == DEFLATED_RUN_LENGTHS) {
        if (!host_inflate(body, MEGABYTES(TAPE_MOST_MEGABYTES), &unpacked, error))
            return false;
        body = buffer_bytes(&unpacked);
    }
    struct pulses pulses = {body.data, body.size, TAPE_FINE_SECOND / rate};
    uint32_t count = record_pulses(recorder, pulses);
    uint32_t promised = old ? 0 : little_endian(bytes + V2_PULSE_COUNT_AT, 4);
    if (count < promised && !recorder->is_full)
        return error_set(error, PW_ERROR_FORMAT, "truncated: the CSW has %u of its %u pulses", count, promised);
    return true;
}

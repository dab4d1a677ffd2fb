/* The tape chunks of Thomas Harte's Unified Emulator Format, version 0.10. */
#include "base/text.h"
#include "media/tape_recorder.h"

#include <string.h>

enum chunk_id {
    ORIGIN = 0x0000,
    BYTES = 0x0100,
    BITS = 0x0102,
    FRAMED_BYTES = 0x0104,
    CARRIER = 0x0110,
    CARRIER_WITH_DUMMY_BYTE = 0x0111,
    GAP = 0x0112,
    BASE_FREQUENCY = 0x0113,
    SECURITY_CYCLES = 0x0114,
    GAP_IN_SECONDS = 0x0116,
    BAUD_RATE = 0x0117,
};

enum {
    HEADER_SIZE = 12,
    MAJOR_VERSION_AT = 11,
    CHUNK_HEADER_SIZE = 6,
    USUAL_HZ = 1200,
    LOWEST_HZ = 150,
    HIGHEST_HZ = 9600,
    HIGH_WAVE_QUARTERS = 2,
};

struct reader {
    struct tape_recorder *recorder;
    struct pw_error *error;
    const uint8_t *body; /* of the chunk in hand */
    size_t size;
    uint64_t quarter_length;
    unsigned quarters_per_bit;
    bool parity_is_swapped;
};

struct framing {
    unsigned data_bits;
    char parity;
    unsigned stop_bits;
    bool extra_wave;
};

static const struct framing usual_framing = {.data_bits = 8, .parity = 'N', .stop_bits = 1};

static void record(struct reader *reader, bool high, uint32_t quarters)
{
    tape_record_tone(reader->recorder, high ? TAPE_HIGH : TAPE_LOW, quarters, reader->quarter_length);
}

static void record_byte(struct reader *reader, unsigned byte, struct framing framing)
{
    byte &= (1U << framing.data_bits) - 1;
    record(reader, false, reader->quarters_per_bit);
    for (unsigned bit = 0; bit < framing.data_bits; bit++)
        record(reader, byte >> bit & 1, reader->quarters_per_bit);
    if (framing.parity != 'N')
        record(reader, __builtin_parity(byte) ^ (framing.parity == 'O') ^ reader->parity_is_swapped,
               reader->quarters_per_bit);
    record(reader, true, framing.stop_bits * reader->quarters_per_bit + (framing.extra_wave ? HIGH_WAVE_QUARTERS : 0));
}

static void record_bytes(struct reader *reader, size_t first, struct framing framing)
{
    for (size_t i = first; i < reader->size && !reader->recorder->is_full; i++)
        record_byte(reader, reader->body[i], framing);
}

static uint32_t word_at(const struct reader *reader, size_t offset)
{
    return little_endian(reader->body + offset, 2);
}

static double real_number(const struct reader *reader)
{
    uint32_t bits = little_endian(reader->body, 4);
    float number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* MakeUEF wrote E for odd parity and O for even until version 2.4. */
static bool read_origin(struct reader *reader)
{
    AUTO_FREE char *origin = text_copy_part((const char *)reader->body, MIN(reader->size, 32));
    if (text_starts_with(origin, "MakeUEF "))
        reader->parity_is_swapped = strcmp(origin, "MakeUEF V2.4") < 0;
    return true;
}

static bool read_bytes(struct reader *reader)
{
    record_bytes(reader, 0, usual_framing);
    return true;
}

/* The first byte says how many of the chunk's bits, its own eight among them, are not on the tape. */
static bool read_bits(struct reader *reader)
{
    size_t unused = MAX(reader->body[0], 8);
    for (size_t bit = 0; bit + unused < reader->size * 8 && !reader->recorder->is_full; bit++)
        record(reader, reader->body[1 + bit / 8] >> bit % 8 & 1, reader->quarters_per_bit);
    return true;
}

/* A negative count of stop bits asks for one more wave of the high tone after them. */
static bool read_framed_bytes(struct reader *reader)
{
    uint8_t stop = reader->body[2];
    bool negative = stop > INT8_MAX;
    struct framing framing = {reader->body[0], (char)reader->body[1], negative ? 256U - stop : stop, negative};
    if (framing.data_bits < 1 || framing.data_bits > 8)
        return error_set(reader->error, PW_ERROR_FORMAT, "%u data bits to a byte", framing.data_bits);
    if (framing.parity != 'N' && framing.parity != 'E' && framing.parity != 'O')
        return error_set(reader->error, PW_ERROR_FORMAT, "parity &%02X is not N, E or O", reader->body[1]);
    record_bytes(reader, 3, framing);
    return true;
}

static bool read_carrier(struct reader *reader)
{
    record(reader, true, word_at(reader, 0) * HIGH_WAVE_QUARTERS);
    return true;
}

static bool read_carrier_with_dummy_byte(struct reader *reader)
{
    read_carrier(reader);
    record_byte(reader, 0xaa, usual_framing);
    record(reader, true, word_at(reader, 2) * HIGH_WAVE_QUARTERS);
    return true;
}

static bool read_gap(struct reader *reader)
{
    tape_record_silence(reader->recorder, reader->quarter_length * word_at(reader, 0) * HIGH_WAVE_QUARTERS);
    return true;
}

static bool read_gap_in_seconds(struct reader *reader)
{
    double seconds = real_number(reader);
    if (!(seconds >= 0))
        return error_set(reader->error, PW_ERROR_FORMAT, "a gap of %g seconds", seconds);
    double too_long = TAPE_MOST_MINUTES * 60 + 1;
    tape_record_silence(reader->recorder, (uint64_t)(MIN(seconds, too_long) * TAPE_FINE_SECOND));
    return true;
}

static uint64_t quarter_length(double hz)
{
    return (uint64_t)((double)TAPE_FINE_SECOND / (double)TAPE_QUARTERS_PER_BIT / hz);
}

static bool read_base_frequency(struct reader *reader)
{
    double hz = real_number(reader);
    if (!(hz >= (double)LOWEST_HZ && hz <= (double)HIGHEST_HZ))
        return error_set(reader->error, PW_ERROR_FORMAT, "a base frequency of %g Hz is not from %d to %d", hz,
                         LOWEST_HZ, HIGHEST_HZ);
    reader->quarter_length = quarter_length(hz);
    return true;
}

/* Single waves, highest bit first. A 'P' makes the first or the last of them half a wave. */
static bool read_security_cycles(struct reader *reader)
{
    enum { FIRST_AT = 3, LAST_AT = 4, WAVES_AT = 5 };
    uint32_t waves = little_endian(reader->body, 3);
    if (waves > (reader->size - WAVES_AT) * 8)
        return error_set(reader->error, PW_ERROR_FORMAT, "too short for its %u security cycles", waves);
    for (uint32_t wave = 0; wave < waves && !reader->recorder->is_full; wave++) {
        bool high = reader->body[WAVES_AT + wave / 8] & 0x80 >> wave % 8;
        bool half = (wave == 0 && reader->body[FIRST_AT] == 'P') || (wave == waves - 1 && reader->body[LAST_AT] == 'P');
        uint32_t quarters = high ? HIGH_WAVE_QUARTERS : TAPE_QUARTERS_PER_BIT;
        record(reader, high, half ? quarters / 2 : quarters);
    }
    return true;
}

static bool read_baud_rate(struct reader *reader)
{
    uint32_t baud = word_at(reader, 0);
    if (baud != 300 && baud != USUAL_HZ)
        return error_set(reader->error, PW_ERROR_FORMAT, "%u baud is neither 300 nor 1200", baud);
    reader->quarters_per_bit = TAPE_QUARTERS_PER_BIT * USUAL_HZ / baud;
    return true;
}

/* Other chunks, such as phase, markers and inlay scans, change nothing that the machine can hear. */
static bool read_chunk(struct reader *reader, uint32_t id)
{
    static const struct {
        enum chunk_id id;
        unsigned least_size;
        bool (*read)(struct reader *reader);
    } kinds[] = {
        {ORIGIN, 0, read_origin},
        {BYTES, 0, read_bytes},
        {BITS, 1, read_bits},
        {FRAMED_BYTES, 3, read_framed_bytes},
        {CARRIER, 2, read_carrier},
        {CARRIER_WITH_DUMMY_BYTE, 4, read_carrier_with_dummy_byte},
        {GAP, 2, read_gap},
        {BASE_FREQUENCY, 4, read_base_frequency},
        {SECURITY_CYCLES, 5, read_security_cycles},
        {GAP_IN_SECONDS, 4, read_gap_in_seconds},
        {BAUD_RATE, 2, read_baud_rate},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (kinds[i].id != id)
            continue;
        if (reader->size < kinds[i].least_size)
            return error_set(reader->error, PW_ERROR_FORMAT, "it has %zu bytes but needs %u", reader->size,
                             kinds[i].least_size);
        return kinds[i].read(reader);
    }
    return true;
}

/* Where the NULs or Ctrl-Zs that file transfers add would start. The last chunk may run on into them. */
static size_t start_of_padding(const uint8_t *bytes, size_t size)
{
    uint8_t pad = bytes[size - 1];
    while (size > 0 && bytes[size - 1] == pad && (pad == 0 || pad == 0x1a))
        size--;
    return size;
}

bool tape_read_uef(struct tape_recorder *recorder, const uint8_t *bytes, size_t size, struct pw_error *error)
{
    if (size < HEADER_SIZE)
        return error_set(error, PW_ERROR_FORMAT, "truncated: the UEF header stops short");
    if (bytes[MAJOR_VERSION_AT] != 0)
        return error_set(error, PW_ERROR_VERSION, "UEF version %u is not known; pitwall reads version 0",
                         bytes[MAJOR_VERSION_AT]);
    struct reader reader = {.recorder = recorder,
                            .error = error,
                            .quarter_length = quarter_length(USUAL_HZ),
                            .quarters_per_bit = TAPE_QUARTERS_PER_BIT};
    size_t end = start_of_padding(bytes, size);
    for (size_t at = HEADER_SIZE; at < end && !recorder->is_full; at += CHUNK_HEADER_SIZE + reader.size) {
        if (size - at < CHUNK_HEADER_SIZE || little_endian(bytes + at + 2, 4) > size - at - CHUNK_HEADER_SIZE)
            return error_set(error, PW_ERROR_FORMAT, "truncated: the UEF chunk at byte %zu runs past the end", at);
        uint32_t id = little_endian(bytes + at, 2);
        reader.size = little_endian(bytes + at + 2, 4);
        reader.body = bytes + at + CHUNK_HEADER_SIZE;
        if (!read_chunk(&reader, id))
            return error_prefix(error, "damaged UEF chunk &%04X at byte %zu", id, at);
    }
    return true;
}

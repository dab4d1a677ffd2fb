/* Finds files in the cassette filing system's format. A block is &2A, a name of up to ten letters and a NUL,
 * 17 bytes of fields, their CRC, and then the data. */
#include "media/tape_recorder.h"

#include <string.h>

enum {
    SYNC_BYTE = 0x2a,
    LOAD_ADDRESS_AT = 0,
    EXECUTION_ADDRESS_AT = 4,
    BLOCK_NUMBER_AT = 8,
    LENGTH_AT = 10,
    FLAGS_AT = 12,
    FIELDS_SIZE = 19, /* with the CRC */
    FLAG_LOCKED = 0x01,
    TOP_OF_RAM = 0x8000,
    LINE_START = 0x0d,
    LINE_HEADER_SIZE = 4,
};

struct head {
    const struct tape *tape;
    unsigned quarters_per_bit;
    uint32_t run, quarter;
};

static bool at_end(const struct head *head)
{
    return head->run >= head->tape->run_count;
}

/* Moves on, and says whether the low tone is there. */
static bool wind(struct head *head, unsigned quarters)
{
    head->quarter += quarters;
    while (!at_end(head) && head->quarter >= head->tape->runs[head->run].quarters)
        head->quarter -= head->tape->runs[head->run++].quarters;
    return !at_end(head) && head->tape->runs[head->run].tone == TAPE_LOW;
}

static uint8_t read_byte(struct head *head)
{
    while (!at_end(head) && !wind(head, 0))
        wind(head, head->tape->runs[head->run].quarters - head->quarter);
    wind(head, head->quarters_per_bit / 2);
    unsigned frame = 0;
    for (unsigned bit = 0; bit <= 8; bit++)
        frame |= (wind(head, head->quarters_per_bit) ? 0U : 1U) << bit;
    return (uint8_t)frame;
}

static uint8_t read_checked_byte(struct head *head, uint16_t *crc)
{
    uint8_t byte = read_byte(head);
    *crc ^= (uint16_t)(byte << 8);
    for (int bit = 0; bit < 8; bit++)
        *crc = (uint16_t)(*crc << 1 ^ (*crc & 0x8000 ? 0x1021 : 0));
    return byte;
}

/* Each line is &0D, a number of two bytes and its own length. A number from &8000 up ends the program. */
static bool holds_basic(struct head *head, size_t size)
{
    uint8_t data[256];
    size = MIN(size, sizeof data);
    for (size_t i = 0; i < size; i++)
        data[i] = read_byte(head);
    if (size < LINE_HEADER_SIZE || data[0] != LINE_START || data[1] >= 0x80 || data[3] < LINE_HEADER_SIZE)
        return false;
    return data[3] < size && data[data[3]] == LINE_START;
}

/* Loaders often hide machine code behind a few lines of BASIC. A real program's execution address is in the ROM. */
static bool is_meant_to_be_run(const uint8_t *fields)
{
    uint32_t entry = little_endian(fields + EXECUTION_ADDRESS_AT, 2);
    return (fields[FLAGS_AT] & FLAG_LOCKED) ||
           (entry > little_endian(fields + LOAD_ADDRESS_AT, 2) && entry < TOP_OF_RAM);
}

static bool read_first_block(struct head head, struct tape_file *file)
{
    *file = (struct tape_file){.is_300_baud = head.quarters_per_bit > TAPE_QUARTERS_PER_BIT};
    uint16_t crc = 0;
    for (size_t length = 0; (file->name[length] = (char)read_checked_byte(&head, &crc)) != 0;)
        if (++length == sizeof file->name)
            return false;
    uint8_t fields[FIELDS_SIZE];
    for (size_t i = 0; i < sizeof fields; i++)
        fields[i] = read_checked_byte(&head, &crc);
    if (crc != 0 || file->name[0] == 0 || little_endian(fields + BLOCK_NUMBER_AT, 2) != 0)
        return false;
    file->is_basic = !is_meant_to_be_run(fields) && holds_basic(&head, little_endian(fields + LENGTH_AT, 2));
    return true;
}

/* The run in which the first file at this speed starts, or `before` if none starts earlier. */
static uint32_t find_file(const struct tape *tape, unsigned quarters_per_bit, uint32_t before, struct tape_file *file)
{
    struct head head = {.tape = tape, .quarters_per_bit = quarters_per_bit};
    while (head.run < before) {
        struct tape_file found;
        if (read_byte(&head) == SYNC_BYTE && read_first_block(head, &found)) {
            *file = found;
            return head.run;
        }
    }
    return before;
}

bool tape_first_file(const struct tape *tape, struct tape_file *file)
{
    uint32_t fast_at = find_file(tape, TAPE_QUARTERS_PER_BIT, tape->run_count, file);
    return find_file(tape, 4 * TAPE_QUARTERS_PER_BIT, fast_at, file) < tape->run_count;
}

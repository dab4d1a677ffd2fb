/* One track of a disc that turns at 300 rpm, and a head that reads and writes it in FM or MFM.
 *
 * A track is a ring of cells, 2 us each at the nominal length, in which a set bit is a flux reversal. Longer and
 * shorter tracks take the same 200 ms to pass. Every disc's index hole passes at each multiple of TURN_CYCLES, so
 * the time alone says what is under the head, and a turning disc costs nothing. */
#ifndef PITWALL_BASE_TRACK_H
#define PITWALL_BASE_TRACK_H
#include "base/serialiser.h"

enum {
    TURN_CYCLES = 400000,
    TRACK_NOMINAL_CELLS = 100000,
    TRACK_MIN_CELLS = 50000,
    TRACK_MAX_CELLS = 114688,
};

enum { MARK_NONE = 0, MARK_DELETED_DATA = 0xf8, MARK_DATA = 0xfb, MARK_INDEX = 0xfc, MARK_ID = 0xfe };
/* The bytes that follow an ID mark. */
enum { ID_TRACK, ID_SIDE, ID_SECTOR, ID_SIZE, ID_BYTES };

struct track {
    uint32_t length; /* in cells */
    /* The first cell is the top bit. A drive that finds no flux amplifies noise, so a zero byte is weak bits:
     * it reads differently on each turn, but the same on every run. */
    uint8_t cells[TRACK_MAX_CELLS / 8];
};

struct head {
    uint64_t at;  /* the time at which the next cell arrives. Reading and writing move it on */
    uint16_t crc; /* since the last mark: zero after reading a field and its good CRC */
    bool double_density;
};

static inline size_t track_size(const struct track *track)
{
    return (track->length + 7) / 8;
}

/* The start of the count-th index pulse after now. */
static inline uint64_t index_pulse_after(uint64_t now, unsigned count)
{
    return (now / TURN_CYCLES + count) * TURN_CYCLES;
}

/* No controller plans further ahead than this, so a loaded state that does is damaged. */
static inline bool is_soon(uint64_t time, uint64_t now)
{
    return time <= index_pulse_after(now, 32);
}

/* Unformatted, and of the nominal length. */
void track_erase(struct track *track);
void track_serialise(struct serialiser *serialiser, struct track *track);

/* Moves to the end of the next address mark, or else to the deadline and returns MARK_NONE. */
uint8_t head_find_mark(struct head *head, const struct track *track, uint64_t deadline);
uint8_t head_read(struct head *head, const struct track *track);
/* As head_read, but a mark cuts the byte short, so that the bytes after it are framed properly. */
uint8_t head_read_resynchronising(struct head *head, const struct track *track);
/* Reads the two bytes that end a field, and says whether they are right. */
bool head_read_crc(struct head *head, const struct track *track);
void head_skip(struct head *head, const struct track *track, unsigned bytes);

void head_write(struct head *head, struct track *track, uint8_t byte);
void head_write_run(struct head *head, struct track *track, uint8_t byte, unsigned count);
/* One byte with missing clocks, which restarts the CRC: a mark in FM, or in MFM an &A1 or &C2 that leads to one. */
void head_write_unclocked(struct head *head, struct track *track, uint8_t byte);
/* The zeros that a controller locks on to, then the mark. */
void head_write_mark(struct head *head, struct track *track, uint8_t mark);
void head_write_crc(struct head *head, struct track *track);
/* A load fails unless a busy head's time is near now. */
void head_serialise(struct serialiser *serialiser, struct head *head, bool busy, uint64_t now);
#endif

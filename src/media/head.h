/* A head that reads and writes a track in FM or MFM. */
#ifndef PITWALL_MEDIA_HEAD_H
#define PITWALL_MEDIA_HEAD_H
#include "media/track.h"

enum { MARK_NONE = 0, MARK_DELETED_DATA = 0xf8, MARK_DATA = 0xfb, MARK_INDEX = 0xfc, MARK_ID = 0xfe };
/* The bytes that follow an ID mark. */
enum { ID_TRACK, ID_SIDE, ID_SECTOR, ID_SIZE, ID_BYTES };

struct head {
    uint64_t at;  /* the time at which the next cell arrives. Reading and writing move it on */
    uint16_t crc; /* since the last mark: zero after reading a field and its good CRC */
    bool double_density;
};

/* No controller plans further ahead than this, so a loaded state that does is damaged. */
static inline bool is_soon(uint64_t time, uint64_t now)
{
    return time <= index_pulse_after(now, 32);
}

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

#include "media/head.h"

enum { FM_BYTE_CELLS = 32, MFM_BYTE_CELLS = 16, FM_SYNC_BYTES = 6, MFM_SYNC_BYTES = 12, MFM_LEADERS = 3 };
enum { FM_CLOCKS = 0xff, FM_MARK_CLOCKS = 0xc7, FM_INDEX_CLOCKS = 0xd7 };
enum { MFM_LEADER = 0xa1, MFM_LEADER_CELLS = 0x4489, MFM_INDEX_LEADER_CELLS = 0x5224 };
enum { CRC_PRESET = 0xffff, CRC_AFTER_LEADERS = 0xcdb4 };

struct place {
    uint64_t turn;
    uint32_t cell;
};

static struct place place_at(const struct track *track, uint64_t time)
{
    return (struct place){time / TURN_CYCLES, (uint32_t)(time % TURN_CYCLES * track->length / TURN_CYCLES)};
}

/* Rounded up, so that place_at gives the same place back. */
static uint64_t time_at(const struct track *track, struct place place)
{
    return place.turn * TURN_CYCLES + ((uint64_t)place.cell * TURN_CYCLES + track->length - 1) / track->length;
}

static inline void move_on(const struct track *track, struct place *place)
{
    if (++place->cell == track->length)
        *place = (struct place){.turn = place->turn + 1};
}

/* The next eight cells are stored together, and the turn goes on after them. */
static inline bool has_whole_byte(const struct track *track, struct place place)
{
    return place.cell % 8 == 0 && place.cell + 8 < track->length;
}

static unsigned noise(struct place place)
{
    uint64_t mixed = (place.turn << 16 | place.cell / 8) * 0x9e3779b97f4a7c15U;
    mixed = (mixed ^ mixed >> 29) * 0xbf58476d1ce4e5b9U;
    return (unsigned)(mixed >> 56 & mixed >> 48);
}

static inline unsigned read_cell(const struct track *track, struct place *place)
{
    unsigned cells = track->cells[place->cell / 8];
    unsigned cell = (cells ? cells : noise(*place)) >> (7 - place->cell % 8) & 1;
    move_on(track, place);
    return cell;
}

static unsigned byte_cells(const struct head *head)
{
    return head->double_density ? MFM_BYTE_CELLS : FM_BYTE_CELLS;
}

/* Puts a zero before each of 16 bits. */
static uint32_t spread(uint32_t bits)
{
    bits = (bits | bits << 8) & 0x00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

static uint32_t unspread(uint32_t bits)
{
    bits &= 0x55555555;
    bits = (bits | bits >> 1) & 0x33333333;
    bits = (bits | bits >> 2) & 0x0f0f0f0f;
    bits = (bits | bits >> 4) & 0x00ff00ff;
    return (bits | bits >> 8) & 0xffff;
}

static uint32_t fm_cells(uint8_t clocks, uint8_t data)
{
    return spread(spread(clocks) << 1 | spread(data));
}

/* An FM window is two cells wide, and takes a pulse in either. */
static inline uint64_t fm_windows(uint64_t cells)
{
    return (cells | cells >> 1) & 0x5555555555555555U;
}

static uint8_t last_byte(const struct head *head, uint64_t cells)
{
    return (uint8_t)unspread(head->double_density ? (uint32_t)cells : unspread((uint32_t)fm_windows(cells)));
}

/* A zero byte, then &F8 to &FF with the clocks &C7. */
static inline bool ends_in_fm_mark(uint64_t cells)
{
    return (fm_windows(cells) & ~(uint64_t)0x111) == 0x4444444455111444U;
}

static inline bool ends_in_mfm_mark(uint64_t cells)
{
    return cells >> MFM_BYTE_CELLS == MFM_LEADER_CELLS * 0x100010001U;
}

/* CRC-16/CCITT, a byte at a time. */
static void add_to_crc(struct head *head, uint8_t byte)
{
    unsigned mixed = (head->crc >> 8) ^ byte;
    mixed ^= mixed >> 4;
    head->crc = (uint16_t)((unsigned)head->crc << 8 ^ mixed << 12 ^ mixed << 5 ^ mixed);
}

uint8_t head_find_mark(struct head *head, const struct track *track, uint64_t deadline)
{
    if (head->at >= deadline)
        return MARK_NONE;
    struct place place = place_at(track, head->at), end = place_at(track, deadline);
    uint64_t cells = 0;
    for (uint64_t left = (end.turn - place.turn) * track->length + end.cell - place.cell; left > 0; left--) {
        cells = cells << 1 | read_cell(track, &place);
        if (!(head->double_density ? ends_in_mfm_mark(cells) : ends_in_fm_mark(cells)))
            continue;
        uint8_t mark = last_byte(head, cells);
        if (mark < MARK_DELETED_DATA)
            continue;
        head->at = time_at(track, place);
        head->crc = head->double_density ? CRC_AFTER_LEADERS : CRC_PRESET;
        add_to_crc(head, mark);
        return mark;
    }
    head->at = deadline;
    return MARK_NONE;
}

static uint64_t read_cells(const struct track *track, struct place *place, unsigned count)
{
    uint64_t cells = 0;
    for (; count >= 8 && has_whole_byte(track, *place) && track->cells[place->cell / 8]; count -= 8, place->cell += 8)
        cells = cells << 8 | track->cells[place->cell / 8];
    while (count-- > 0)
        cells = cells << 1 | read_cell(track, place);
    return cells;
}

uint8_t head_read(struct head *head, const struct track *track)
{
    struct place place = place_at(track, head->at);
    uint8_t byte = last_byte(head, read_cells(track, &place, byte_cells(head)));
    head->at = time_at(track, place);
    add_to_crc(head, byte);
    return byte;
}

static uint64_t cells_before(const struct track *track, struct place place)
{
    enum { COUNT = 64 };
    if (place.cell < COUNT)
        place = (struct place){place.turn - 1, place.cell + track->length};
    place.cell -= COUNT;
    return read_cells(track, &place, COUNT);
}

static bool ends_in_sync(const struct head *head, uint64_t cells)
{
    if (head->double_density)
        return (uint16_t)cells == MFM_LEADER_CELLS;
    /* A mark fits the windows twice, one cell apart; the first counts. */
    return ends_in_fm_mark(cells) && !ends_in_fm_mark(cells >> 1);
}

uint8_t head_read_resynchronising(struct head *head, const struct track *track)
{
    struct place place = place_at(track, head->at);
    uint64_t cells = cells_before(track, place);
    unsigned left = byte_cells(head);
    do {
        cells = cells << 1 | read_cell(track, &place);
    } while (--left > 0 && !ends_in_sync(head, cells));
    head->at = time_at(track, place);
    return last_byte(head, cells);
}

void head_skip(struct head *head, const struct track *track, unsigned bytes)
{
    struct place place = place_at(track, head->at);
    place.cell += bytes * byte_cells(head);
    head->at = time_at(track, place);
}

static void write_cells(struct head *head, struct track *track, uint32_t cells)
{
    struct place place = place_at(track, head->at);
    unsigned left = byte_cells(head);
    for (; left > 0 && has_whole_byte(track, place); left -= 8, place.cell += 8)
        track->cells[place.cell / 8] = (uint8_t)(cells >> (left - 8));
    for (; left-- > 0; move_on(track, &place)) {
        unsigned shift = 7 - place.cell % 8;
        uint8_t *stored = &track->cells[place.cell / 8];
        *stored = (uint8_t)((*stored & ~(1U << shift)) | (cells >> left & 1) << shift);
    }
    head->at = time_at(track, place);
}

/* MFM has a clock only between two zeros, the first of which may end the byte before. */
static uint32_t mfm_cells(const struct head *head, const struct track *track, uint8_t byte)
{
    uint32_t before = (place_at(track, head->at).cell + track->length - 1) % track->length;
    unsigned previous = track->cells[before / 8] >> (7 - before % 8) & 1;
    unsigned clocks = ~(byte | byte >> 1 | previous << 7) & 0xff;
    return spread(clocks) << 1 | spread(byte);
}

void head_write(struct head *head, struct track *track, uint8_t byte)
{
    write_cells(head, track, head->double_density ? mfm_cells(head, track, byte) : fm_cells(FM_CLOCKS, byte));
    add_to_crc(head, byte);
}

void head_write_run(struct head *head, struct track *track, uint8_t byte, unsigned count)
{
    while (count-- > 0)
        head_write(head, track, byte);
}

void head_write_unclocked(struct head *head, struct track *track, uint8_t byte)
{
    if (head->double_density) {
        write_cells(head, track, byte == MFM_LEADER ? MFM_LEADER_CELLS : MFM_INDEX_LEADER_CELLS);
        head->crc = CRC_AFTER_LEADERS;
        return;
    }
    write_cells(head, track, fm_cells(byte == MARK_INDEX ? FM_INDEX_CLOCKS : FM_MARK_CLOCKS, byte));
    head->crc = CRC_PRESET;
    add_to_crc(head, byte);
}

void head_write_mark(struct head *head, struct track *track, uint8_t mark)
{
    if (!head->double_density) {
        head_write_run(head, track, 0, FM_SYNC_BYTES);
        head_write_unclocked(head, track, mark);
        return;
    }
    head_write_run(head, track, 0, MFM_SYNC_BYTES);
    for (unsigned i = 0; i < MFM_LEADERS; i++)
        head_write_unclocked(head, track, MFM_LEADER);
    head_write(head, track, mark);
}

void head_write_crc(struct head *head, struct track *track)
{
    uint16_t crc = head->crc;
    head_write(head, track, (uint8_t)(crc >> 8));
    head_write(head, track, (uint8_t)crc);
}

bool head_read_crc(struct head *head, const struct track *track)
{
    head_read(head, track);
    head_read(head, track);
    return head->crc == 0;
}

void head_serialise(struct serialiser *serialiser, struct head *head, bool busy, uint64_t now)
{
    serialise_u64(serialiser, &head->at);
    serialise_u16(serialiser, &head->crc);
    serialise_bool(serialiser, &head->double_density);
    serialiser_require(serialiser, !busy || (head->at + TURN_CYCLES >= now && is_soon(head->at, now)));
}

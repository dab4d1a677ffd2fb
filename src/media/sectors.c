#include "media/sectors.h"

enum { SIZE_256 = 1, DATA_MARK_CYCLES = 4000 };

/* Not counting the zeros before each mark. Single density is as DFS formats it, and double as the 1770's data sheet
 * advises. */
static const struct gaps {
    uint8_t byte, after_index, after_id, after_data;
} gaps_by_density[] = {{0xff, 16, 11, 21}, {0x4e, 60, 22, 24}};

void sectors_write_field(struct head *head, struct track *track, uint8_t mark, const uint8_t *bytes, size_t size)
{
    head_write_mark(head, track, mark);
    for (size_t i = 0; i < size; i++)
        head_write(head, track, bytes[i]);
    head_write_crc(head, track);
}

void sectors_to_track(const uint8_t *sectors, unsigned cylinder, unsigned count, struct track *track)
{
    bool double_density = count != SINGLE_DENSITY_SECTORS;
    const struct gaps *gaps = &gaps_by_density[double_density];
    struct head head = {.double_density = double_density};
    track_erase(track);
    head_write_run(&head, track, gaps->byte, gaps->after_index);
    for (unsigned sector = 0; sector < count; sector++) {
        const uint8_t id[ID_BYTES] = {(uint8_t)cylinder, 0, (uint8_t)sector, SIZE_256};
        sectors_write_field(&head, track, MARK_ID, id, sizeof id);
        head_write_run(&head, track, gaps->byte, gaps->after_id);
        sectors_write_field(&head, track, MARK_DATA, sectors + (size_t)sector * SECTOR_BYTES, SECTOR_BYTES);
        head_write_run(&head, track, gaps->byte, gaps->after_data);
    }
    while (head.at < TURN_CYCLES)
        head_write(&head, track, gaps->byte);
}

static bool read_field(struct head *head, const struct track *track, uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = head_read(head, track);
    return head_read_crc(head, track);
}

/* Looks a little past one turn, for a mark that lies across the index. */
static bool read_next_id(struct head *head, const struct track *track, uint8_t id[ID_BYTES])
{
    enum { MARK_CYCLES = 256 };
    if (head->at == 0 && track_is_blank(track))
        return false;
    for (uint8_t mark; (mark = head_find_mark(head, track, TURN_CYCLES + MARK_CYCLES)) != MARK_NONE;)
        if (mark == MARK_ID && read_field(head, track, id, ID_BYTES))
            return true;
    return false;
}

int sectors_first_track_number(const struct track *track, bool double_density)
{
    uint8_t id[ID_BYTES];
    return read_next_id(&(struct head){.double_density = double_density}, track, id) ? id[ID_TRACK] : -1;
}

/* Returns what is odd about the data, if anything. */
static const char *read_data(struct head head, const struct track *track, uint8_t *bytes)
{
    uint8_t mark = head_find_mark(&head, track, head.at + DATA_MARK_CYCLES);
    if (mark == MARK_NONE || mark > MARK_DATA)
        return "with no data";
    if (!read_field(&head, track, bytes, SECTOR_BYTES))
        return "with a bad CRC";
    return mark == MARK_DATA ? NULL : "marked as deleted";
}

static const char *why_out_of_place(const uint8_t id[ID_BYTES], unsigned cylinder, unsigned count, uint32_t seen)
{
    if (id[ID_SECTOR] >= count)
        return "past the end of the track";
    if (id[ID_TRACK] != cylinder)
        return "numbered as on another track";
    if (id[ID_SIZE] != SIZE_256)
        return "not of 256 bytes";
    return seen >> id[ID_SECTOR] & 1 ? "a second time" : NULL;
}

static void note(struct buffer *oddities, const char *what, unsigned number, const char *oddity)
{
    if (oddities)
        buffer_printf(oddities, "%s%s %u %s", oddities->size ? ", " : "", what, number, oddity);
}

uint32_t sectors_from_track(const struct track *track, unsigned cylinder, unsigned count, uint8_t *sectors,
                            struct buffer *oddities)
{
    unsigned found = 0;
    uint32_t seen = 0;
    uint8_t id[ID_BYTES];
    for (struct head head = {.double_density = count != SINGLE_DENSITY_SECTORS}; read_next_id(&head, track, id);) {
        const char *oddity = why_out_of_place(id, cylinder, count, seen);
        if (!oddity) {
            seen |= 1U << id[ID_SECTOR];
            found++;
            oddity = read_data(head, track, sectors + (size_t)id[ID_SECTOR] * SECTOR_BYTES);
        }
        if (oddity)
            note(oddities, "sector", id[ID_SECTOR], oddity);
    }
    if (found < count)
        note(oddities, "only", found, "of the usual sectors");
    return seen;
}

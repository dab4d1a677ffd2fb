/* The file is "FSD", five bytes about its maker, a title and a NUL, and the number of the last track. Each track is
 * its number and how many sectors it has; if any, whether their data could be read; and each sector's ID, followed,
 * if so, by the size that was read, the result, and the bytes. Source: the notes on real files in beebjit's reader. */
#include "media/fsd.h"

#include "media/fields.h"
#include "media/sectors.h"

enum { HEADER_BYTES = 8, MOST_SECTORS = 32, UNREADABLE = 0x00, READABLE = 0xff };
enum { SMALLEST_SECTOR = 128, LARGEST_SIZE_CODE = 4, CRC_BYTES = 2, FORMAT_FILLER = 0xe5, GAP_FILLER = 0xff };
/* The 8271's results, and three of FSD's own for a sector whose CRC is good only at 128, 256 or 512 bytes. */
enum { RESULT_BAD_CRC = 0x0e, RESULT_NOT_FOUND = 0x18, RESULT_DELETED = 0x20, RESULT_128 = 0xe0, RESULT_512 = 0xe2 };

enum { BYTE_CELLS = 32, USUAL_TRACK_BYTES = TRACK_NOMINAL_CELLS / BYTE_CELLS };
/* In bytes, not counting the six zeros before each mark. A controller needs the whole gap after an ID. */
enum { USUAL_GAP = 16, LEAST_GAP = 3, ID_GAP = 11, SECTOR_OVERHEAD = 2 * (6 + 1 + CRC_BYTES) + ID_BYTES + ID_GAP };

struct sector {
    const uint8_t *id, *bytes; /* the bytes are NULL if they could not be read */
    size_t size;               /* that the file has. A reading may run on over the CRC and into the gap */
    size_t own_size;           /* where the CRC then is */
    bool is_deleted, has_bad_crc;
};

struct fsd_track {
    struct sector sectors[MOST_SECTORS];
    unsigned count;
};

/* How to fit the sectors round a track, of which FSD records nothing. */
struct plan {
    size_t gap, most_overrun, track_bytes;
};

static const uint8_t *take(struct bytes *rest, size_t count)
{
    const uint8_t *taken = count <= rest->size ? rest->data : NULL;
    *rest = bytes_from(*rest, count);
    return taken;
}

static bool refuse_truncated(struct pw_error *error)
{
    return error_set(error, PW_ERROR_FORMAT, "it runs past the end of the file");
}

static bool take_data(struct bytes *rest, struct sector *sector, struct pw_error *error)
{
    const uint8_t *facts = take(rest, 2);
    if (!facts)
        return refuse_truncated(error);
    unsigned size_code = facts[0], result = facts[1], own_code = MIN(size_code, sector->id[ID_SIZE]);
    if (size_code > LARGEST_SIZE_CODE)
        return error_set(error, PW_ERROR_FORMAT, "a sector has the size code %u", size_code);
    if (result >= RESULT_128 && result <= RESULT_512) {
        own_code = MIN(size_code, result - RESULT_128);
        sector->has_bad_crc = size_code == sector->id[ID_SIZE] || size_code > own_code;
    } else if ((result & ~(unsigned)RESULT_DELETED) == 0 || (result & ~(unsigned)RESULT_DELETED) == RESULT_BAD_CRC) {
        sector->is_deleted = result & RESULT_DELETED;
        sector->has_bad_crc = result & RESULT_BAD_CRC;
    } else if (result != RESULT_NOT_FOUND) { /* Some files give that for sectors whose bytes they have. */
        return error_set(error, PW_ERROR_FORMAT, "a sector has the unknown result &%02X", result);
    }
    sector->size = (size_t)SMALLEST_SECTOR << size_code;
    sector->own_size = (size_t)SMALLEST_SECTOR << own_code;
    return (sector->bytes = take(rest, sector->size)) || refuse_truncated(error);
}

static bool take_track(struct bytes *rest, unsigned number, struct fsd_track *track, struct pw_error *error)
{
    const uint8_t *start = take(rest, 2), *readable = start && start[1] ? take(rest, 1) : start;
    if (!readable)
        return refuse_truncated(error);
    if (start[0] != number)
        return error_set(error, PW_ERROR_FORMAT, "it is numbered %u", start[0]);
    if ((track->count = start[1]) > MOST_SECTORS)
        return error_set(error, PW_ERROR_LIMIT, "it has %u sectors, and the limit is %d", track->count, MOST_SECTORS);
    if (track->count && *readable != READABLE && *readable != UNREADABLE)
        return error_set(error, PW_ERROR_FORMAT, "it is marked neither readable nor unreadable");
    size_t formatted_size = track->count <= SINGLE_DENSITY_SECTORS ? SECTOR_BYTES : SMALLEST_SECTOR;
    for (struct sector *sector = track->sectors; sector < track->sectors + track->count; sector++) {
        *sector = (struct sector){.id = take(rest, ID_BYTES), .size = formatted_size, .own_size = formatted_size};
        if (!sector->id)
            return refuse_truncated(error);
        if (*readable == READABLE && !take_data(rest, sector, error))
            return false;
    }
    return true;
}

/* Returns how many tracks it promises, or 0. */
static unsigned take_header(struct bytes *rest)
{
    if (!bytes_start_with(*rest, "FSD") || !take(rest, HEADER_BYTES))
        return 0;
    const uint8_t *byte = take(rest, 1);
    while (byte && *byte)
        byte = take(rest, 1);
    return (byte = take(rest, 1)) ? *byte + 1U : 0;
}

static size_t size_in(const struct sector *sector, struct plan plan)
{
    return MIN(sector->size, sector->own_size + plan.most_overrun);
}

static size_t bytes_needed(const struct fsd_track *track, struct plan plan)
{
    size_t total = 0;
    for (unsigned i = 0; i < track->count; i++)
        total += plan.gap + SECTOR_OVERHEAD + size_in(&track->sectors[i], plan);
    return total;
}

/* Gaps shrink first. Then go the ends of overlong readings, which are really the sectors that follow. Only then does
 * the track grow, as one that was written in a slow drive. */
static struct plan plan_for(const struct fsd_track *track)
{
    struct plan plan = {USUAL_GAP, (size_t)SMALLEST_SECTOR << LARGEST_SIZE_CODE, USUAL_TRACK_BYTES};
    while (plan.gap > LEAST_GAP && bytes_needed(track, plan) > USUAL_TRACK_BYTES)
        plan.gap--;
    while (plan.most_overrun > 0 && bytes_needed(track, plan) > USUAL_TRACK_BYTES)
        plan.most_overrun -= CRC_BYTES;
    plan.track_bytes = MAX(plan.track_bytes, bytes_needed(track, plan));
    return plan;
}

bool fsd_is_recognised(struct bytes start)
{
    struct fsd_track track = {0};
    unsigned tracks = take_header(&start);
    return tracks > 0 && tracks <= DISC_CYLINDERS && take_track(&start, 0, &track, NULL) && track.count > 0;
}

/* A file may stop early, after a whole track. */
bool fsd_check(struct bytes image, struct pw_error *error)
{
    if (!bytes_start_with(image, "FSD"))
        return error_set(error, PW_ERROR_FORMAT, "not an FSD image, or a damaged one: it lacks the signature");
    unsigned tracks = take_header(&image);
    if (tracks == 0 || image.size == 0)
        return error_set(error, PW_ERROR_FORMAT, "truncated FSD image: it stops before its first track");
    if (tracks > DISC_CYLINDERS)
        return error_set(error, PW_ERROR_LIMIT, "the FSD image has %u tracks, and the limit is %d", tracks,
                         DISC_CYLINDERS);
    for (unsigned number = 0; number < tracks && image.size > 0; number++) {
        struct fsd_track track = {0};
        if (!take_track(&image, number, &track, error))
            return error_prefix(error, "damaged or truncated FSD image: track %u", number);
        if (plan_for(&track).track_bytes * BYTE_CELLS >= TRACK_MAX_CELLS)
            return error_set(error, PW_ERROR_LIMIT, "the sectors of track %u of this FSD image do not fit on a track",
                             number);
    }
    return true;
}

static void write_sector(struct head *head, struct track *track, const struct sector *sector, struct plan plan)
{
    head_write_run(head, track, GAP_FILLER, (unsigned)plan.gap);
    sectors_write_field(head, track, MARK_ID, sector->id, ID_BYTES);
    head_write_run(head, track, GAP_FILLER, ID_GAP);
    head_write_mark(head, track, sector->is_deleted ? MARK_DELETED_DATA : MARK_DATA);
    size_t size = size_in(sector, plan);
    for (size_t i = 0; i < size; i++)
        head_write(head, track, sector->bytes ? sector->bytes[i] : FORMAT_FILLER);
    if (sector->bytes && size < sector->size) {
        /* The reading goes on, and has the true CRC in it. */
        head_write(head, track, sector->bytes[size]);
        head_write(head, track, sector->bytes[size + 1]);
        return;
    }
    head->crc ^= sector->has_bad_crc ? UINT16_MAX : 0;
    head_write_crc(head, track);
}

void fsd_decode_track(struct bytes image, unsigned slot, struct track *track)
{
    track_erase(track);
    struct fsd_track found = {0};
    if (slot % DISC_SIDES != 0 || slot / DISC_SIDES >= take_header(&image))
        return;
    for (unsigned number = 0; number <= slot / DISC_SIDES; number++)
        if (!take_track(&image, number, &found, NULL))
            return;
    if (found.count == 0)
        return;
    struct plan plan = plan_for(&found);
    struct head head = {0};
    track->length = (uint32_t)plan.track_bytes * BYTE_CELLS;
    for (unsigned i = 0; i < found.count; i++)
        write_sector(&head, track, &found.sectors[i], plan);
    while (head.at < TURN_CYCLES)
        head_write(&head, track, GAP_FILLER);
}

/* The file is in blocks of 512 bytes: a header, a table of each cylinder's first block and length, and the cylinders.
 * Each of their blocks has 256 bytes of side 0 and then 256 of side 1, and a byte's first cell is its lowest bit. */
#include "media/hfe.h"

#include "media/fields.h"
#include "media/sectors.h"

enum { BLOCK = 512, HALF_BLOCK = 256, SIGNATURE_BYTES = 8, ENTRY_BYTES = 4, LONGEST_SIDE = UINT16_MAX / 2 };
enum { AT_REVISION = 8, AT_CYLINDERS = 9, AT_SIDES = 10, AT_BIT_RATE = 12, AT_TABLE = 18, AT_WRITE_ALLOWED = 20 };
/* Version 3, in which a byte that starts with four set cells is an instruction. */
enum { OP_FIRST = 0xf0, OP_SET_INDEX = 0xf1, OP_SET_BIT_RATE = 0xf2, OP_SKIP_BITS = 0xf3, OP_WEAK = 0xf4 };
/* In kbit/s, at two cells to the bit. Images made in a 360 rpm drive say 300. */
enum { FASTEST_FM_ONLY_RATE = 175, FASTEST_RATE = 375 };
/* The instruction for the bit rate gives the length of a cell, in ticks of 36 MHz. */
enum { TURN_TICKS = 36000000 / 5 };

static const char version_1[] = "HXCPICFE", version_3[] = "HXCHFEV3";

struct hfe {
    const uint8_t *bytes;
    size_t size, table;
    unsigned cylinders, sides, bit_rate;
    bool has_instructions;
};

struct extent {
    size_t start, side_bytes;
};

static unsigned word_at(const uint8_t *bytes)
{
    return little_endian(bytes, 2);
}

static void set_word(uint8_t *bytes, size_t value)
{
    bytes[0] = (uint8_t)value;
    bytes[1] = (uint8_t)(value >> 8);
}

static uint8_t reversed(unsigned byte)
{
    byte = (byte & 0x0f) << 4 | byte >> 4;
    byte = (byte & 0x33) << 2 | (byte >> 2 & 0x33);
    return (uint8_t)((byte & 0x55) << 1 | (byte >> 1 & 0x55));
}

static struct hfe header_of(struct bytes image)
{
    const uint8_t *bytes = image.data;
    return (struct hfe){.bytes = bytes,
                        .size = image.size,
                        .table = (size_t)word_at(bytes + AT_TABLE) * BLOCK,
                        .cylinders = bytes[AT_CYLINDERS],
                        .sides = bytes[AT_SIDES],
                        .bit_rate = word_at(bytes + AT_BIT_RATE),
                        .has_instructions = memcmp(bytes, version_3, SIGNATURE_BYTES) == 0};
}

static struct extent extent_of(const struct hfe *hfe, unsigned cylinder)
{
    if (cylinder >= hfe->cylinders)
        return (struct extent){0};
    const uint8_t *entry = hfe->bytes + hfe->table + (size_t)cylinder * ENTRY_BYTES;
    return (struct extent){(size_t)word_at(entry) * BLOCK, word_at(entry + 2) / 2};
}

static size_t offset_in(struct extent extent, unsigned side, size_t index)
{
    return extent.start + index / HALF_BLOCK * BLOCK + (size_t)side * HALF_BLOCK + index % HALF_BLOCK;
}

static unsigned cell_width(const struct hfe *hfe)
{
    return hfe->bit_rate != 0 && hfe->bit_rate <= FASTEST_FM_ONLY_RATE ? 2 : 1;
}

bool hfe_has_signature(struct bytes image)
{
    return bytes_start_with(image, version_1) || bytes_start_with(image, version_3);
}

static bool cell_is_set(const struct track *track, uint32_t cell)
{
    return track->cells[cell / 8] >> (7 - cell % 8) & 1;
}

static void append_cell(struct track *track, bool set)
{
    if (track->length == TRACK_MAX_CELLS)
        return;
    track->cells[track->length / 8] |= (uint8_t)(set << (7 - track->length % 8));
    track->length++;
}

static void append_cells(struct track *track, unsigned cells, unsigned count, unsigned width)
{
    if (count == 8 && width == 1 && track->length % 8 == 0 && track->length < TRACK_MAX_CELLS) {
        track->cells[track->length / 8] = (uint8_t)cells;
        track->length += 8;
        return;
    }
    while (count-- > 0) {
        if (width == 2)
            append_cell(track, false);
        append_cell(track, cells >> count & 1);
    }
}

static void start_at(struct track *track, uint32_t index)
{
    AUTO_FREE struct track *old = memory_copy(track, sizeof *track);
    memset(track, 0, sizeof *track);
    for (uint32_t cell = 0; cell < old->length; cell++)
        append_cell(track, cell_is_set(old, (cell + index) % old->length));
}

/* Changes of bit rate are passed over: the cells are spread evenly round the track. Returns whether they fit. */
static bool decode(const struct hfe *hfe, unsigned cylinder, unsigned side, struct track *track)
{
    struct extent extent = side < hfe->sides ? extent_of(hfe, cylinder) : (struct extent){0};
    uint32_t index = 0;
    unsigned skipped = 0;
    memset(track, 0, sizeof *track);
    for (size_t i = 0; i < extent.side_bytes; i++) {
        uint8_t byte = reversed(hfe->bytes[offset_in(extent, side, i)]);
        if (!hfe->has_instructions || byte < OP_FIRST || byte == OP_WEAK || skipped) {
            append_cells(track, hfe->has_instructions && byte == OP_WEAK ? 0 : byte, 8 - skipped, cell_width(hfe));
            skipped = 0;
        } else if (byte == OP_SET_INDEX) {
            index = track->length;
        } else if ((byte == OP_SET_BIT_RATE || byte == OP_SKIP_BITS) && ++i < extent.side_bytes) {
            skipped = byte == OP_SKIP_BITS ? reversed(hfe->bytes[offset_in(extent, side, i)]) & 7 : 0;
        }
    }
    if (index != 0)
        start_at(track, index);
    if (track->length < TRACK_MIN_CELLS)
        track->length = TRACK_NOMINAL_CELLS;
    return track->length < TRACK_MAX_CELLS;
}

static bool check_cylinder(const struct hfe *hfe, unsigned cylinder, struct pw_error *error)
{
    struct extent extent = extent_of(hfe, cylinder);
    if (extent.side_bytes == 0)
        return true;
    if (extent.start == 0)
        return error_set(error, PW_ERROR_FORMAT, "damaged HFE image: track %u lies over the header", cylinder);
    if (offset_in(extent, hfe->sides - 1, extent.side_bytes - 1) >= hfe->size)
        return error_set(error, PW_ERROR_FORMAT, "truncated HFE image: track %u runs past the end of the file",
                         cylinder);
    /* Instructions take room too, so only decoding tells for certain. */
    struct track track;
    if (extent.side_bytes * 8 * cell_width(hfe) > TRACK_MAX_CELLS)
        for (unsigned side = 0; side < hfe->sides; side++)
            if (!decode(hfe, cylinder, side, &track))
                return error_set(error, PW_ERROR_LIMIT, "track %u of this HFE image is too long: the limit is %u cells",
                                 cylinder, TRACK_MAX_CELLS - 1);
    return true;
}

bool hfe_check(struct bytes image, struct pw_error *error)
{
    size_t size = image.size;
    const uint8_t *bytes = image.data;
    if (!hfe_has_signature(image))
        return error_set(error, PW_ERROR_FORMAT, "not an HFE image, or a damaged one: it lacks the signature");
    if (size < BLOCK)
        return error_set(error, PW_ERROR_FORMAT, "truncated HFE image: the header is cut short");
    struct hfe hfe = header_of(image);
    if (bytes[AT_REVISION] != 0)
        return error_set(error, PW_ERROR_VERSION, "HFE revision %u is not supported; convert it to version 1 or 3",
                         bytes[AT_REVISION]);
    if (hfe.sides < 1 || hfe.sides > DISC_SIDES)
        return error_set(error, PW_ERROR_FORMAT, "damaged HFE image: its header gives %u sides", hfe.sides);
    if (hfe.bit_rate > FASTEST_RATE)
        return error_set(error, PW_ERROR_FORMAT, "a high-density HFE image (%u kbit/s), which a BBC Micro cannot read",
                         hfe.bit_rate);
    if (hfe.table == 0)
        return error_set(error, PW_ERROR_FORMAT, "damaged HFE image: its table of tracks lies over the header");
    if (hfe.table + (size_t)hfe.cylinders * ENTRY_BYTES > size)
        return error_set(error, PW_ERROR_FORMAT, "truncated HFE image: its table of tracks is cut short");
    for (unsigned cylinder = 0; cylinder < hfe.cylinders; cylinder++)
        if (!check_cylinder(&hfe, cylinder, error))
            return false;
    return true;
}

bool hfe_is_write_protected(struct bytes image)
{
    return header_of(image).bytes[AT_WRITE_ALLOWED] == 0;
}

/* The header's own word on the density is often wrong. Returns -1 for a track with no sectors. */
static int track_number(const struct hfe *hfe, unsigned cylinder)
{
    struct track track;
    decode(hfe, cylinder, 0, &track);
    int number = sectors_first_track_number(&track, false);
    return number >= 0 ? number : sectors_first_track_number(&track, true);
}

/* A 40-track disc that was imaged in an 80-track drive has its tracks on every second cylinder. The drive then
 * takes two steps for one, as a real one does with its switch at 40. */
static unsigned stride(const struct hfe *hfe)
{
    return hfe->cylinders > DISC_CYLINDERS / 2 && track_number(hfe, 2) == 1 && track_number(hfe, 4) == 2 ? 2 : 1;
}

void hfe_decode_track(struct bytes image, unsigned slot, struct track *track)
{
    struct hfe hfe = header_of(image);
    unsigned cylinder = slot / DISC_SIDES, side = slot % DISC_SIDES;
    decode(&hfe, side < hfe.sides && cylinder < hfe.cylinders ? cylinder * stride(&hfe) : cylinder, side, track);
}

unsigned hfe_track_sectors(struct bytes image)
{
    struct hfe hfe = header_of(image);
    struct track track;
    decode(&hfe, 0, 0, &track);
    if (sectors_first_track_number(&track, false) >= 0 || sectors_first_track_number(&track, true) < 0)
        return SINGLE_DENSITY_SECTORS;
    uint8_t sectors[MOST_TRACK_BYTES];
    bool has_more = sectors_from_track(&track, 0, MOST_TRACK_SECTORS, sectors, NULL) >> ADFS_TRACK_SECTORS;
    return has_more ? MOST_TRACK_SECTORS : ADFS_TRACK_SECTORS;
}

static void append_byte(struct buffer *stream, unsigned cells)
{
    buffer_append_byte(stream, reversed(cells));
}

/* Other readers refuse a track of version 3 that has no bit rate. */
static void append_bit_rate(struct buffer *stream, uint32_t cells)
{
    append_byte(stream, OP_SET_BIT_RATE);
    append_byte(stream, MIN((TURN_TICKS + cells / 2) / cells, OP_FIRST - 1U));
}

/* Up to eight of the file's cells, from the track's. Returns how many. */
static unsigned take_cells(const struct track *track, unsigned width, uint32_t *cell, unsigned *cells)
{
    if (width == 1 && *cell + 8 <= track->length) {
        *cells = track->cells[*cell / 8];
        *cell += 8;
        return 8;
    }
    unsigned count = 0;
    for (*cells = 0; count < 8 && *cell < track->length; count++, *cell += width)
        *cells = *cells << 1 | cell_is_set(track, *cell) | cell_is_set(track, MIN(*cell + width, track->length) - 1);
    return count;
}

static void encode(const struct hfe *hfe, const struct track *track, struct buffer *stream)
{
    if (hfe->has_instructions) {
        append_byte(stream, OP_SET_INDEX);
        append_bit_rate(stream, track->length / cell_width(hfe));
    }
    for (uint32_t cell = 0; cell < track->length;) {
        unsigned cells = 0, count = take_cells(track, cell_width(hfe), &cell, &cells);
        if (!hfe->has_instructions) {
            append_byte(stream, cells << (8 - count));
            continue;
        }
        if (count < 8) {
            append_byte(stream, OP_SKIP_BITS);
            append_byte(stream, 8 - count);
        }
        append_byte(stream, count == 8 && (cells == 0 || cells >= OP_FIRST) ? OP_WEAK : cells);
    }
}

static void copy_stream(const struct hfe *hfe, struct extent extent, unsigned side, struct buffer *stream)
{
    AUTO_BUFFER old = {0};
    for (size_t i = 0; i < extent.side_bytes; i += HALF_BLOCK)
        buffer_append(&old, hfe->bytes + offset_in(extent, side, i), MIN(HALF_BLOCK, extent.side_bytes - i));
    if (hfe->has_instructions && old.size < LONGEST_SIDE - 2 && !memchr(old.data, reversed(OP_SET_BIT_RATE), old.size))
        append_bit_rate(stream, TRACK_NOMINAL_CELLS / cell_width(hfe));
    buffer_append(stream, old.data, old.size);
}

static void make_stream(const struct hfe *hfe, unsigned cylinder, unsigned side, const struct track *rewritten,
                        struct buffer *stream)
{
    struct extent extent = extent_of(hfe, cylinder);
    if (rewritten) {
        encode(hfe, rewritten, stream);
    } else if (side < hfe->sides && extent.side_bytes > 0) {
        copy_stream(hfe, extent, side, stream);
    } else {
        struct track unformatted;
        track_erase(&unformatted);
        encode(hfe, &unformatted, stream);
    }
}

static void grow(struct buffer *file, size_t size, uint8_t filler)
{
    size_t old_size = file->size;
    buffer_resize(file, size);
    memset(file->data + old_size, filler, size - old_size);
}

/* Both sides share one length, so the shorter is filled out with nothing. */
static void append_cylinder(const struct hfe *hfe, struct buffer *file, unsigned cylinder,
                            const struct track *const rewritten[DISC_SIDES])
{
    struct buffer streams[DISC_SIDES] = {0};
    for (unsigned side = 0; side < file->data[AT_SIDES]; side++)
        make_stream(hfe, cylinder, side, rewritten[side], &streams[side]);
    struct extent extent = {file->size, MAX(streams[0].size, streams[1].size)};
    grow(file, extent.start + (extent.side_bytes + HALF_BLOCK - 1) / HALF_BLOCK * BLOCK,
         hfe->has_instructions ? reversed(OP_FIRST) : 0);
    for (unsigned side = 0; side < DISC_SIDES; side++) {
        for (size_t i = 0; i < streams[side].size; i += HALF_BLOCK)
            memcpy(file->data + offset_in(extent, side, i), streams[side].data + i,
                   MIN(HALF_BLOCK, streams[side].size - i));
        buffer_free(&streams[side]);
    }
    uint8_t *entry = file->data + BLOCK + (size_t)cylinder * ENTRY_BYTES;
    set_word(entry, extent.start / BLOCK);
    set_word(entry + 2, extent.side_bytes * 2);
}

void hfe_with_tracks(struct bytes image, const struct track *const tracks[DISC_SLOTS], struct buffer *file,
                     struct buffer *warnings)
{
    struct hfe hfe = header_of(image);
    const struct track *rewritten[UINT8_MAX][DISC_SIDES] = {0};
    unsigned cylinders = hfe.cylinders, sides = hfe.sides, step = stride(&hfe);
    for (unsigned slot = 0; slot < DISC_SLOTS; slot++) {
        unsigned cylinder = slot / DISC_SIDES * step, side = slot % DISC_SIDES;
        if (!tracks[slot])
            continue;
        rewritten[cylinder][side] = tracks[slot];
        cylinders = MAX(cylinders, cylinder + 1);
        sides = MAX(sides, side + 1);
        if (cell_width(&hfe) == 2 && sectors_first_track_number(tracks[slot], true) >= 0)
            buffer_printf(warnings, "track %u, side %u: a %u kbit/s .hfe cannot hold double density\n",
                          slot / DISC_SIDES, side, hfe.bit_rate);
    }

    buffer_append(file, hfe.bytes, BLOCK);
    file->data[AT_CYLINDERS] = (uint8_t)cylinders;
    file->data[AT_SIDES] = (uint8_t)sides;
    set_word(file->data + AT_TABLE, 1);
    grow(file, (size_t)BLOCK * (cylinders * ENTRY_BYTES > BLOCK ? 3 : 2), 0xff);
    for (unsigned cylinder = 0; cylinder < cylinders; cylinder++)
        append_cylinder(&hfe, file, cylinder, rewritten[cylinder]);
}

void hfe_new(bool double_density, bool write_protected, struct buffer *file)
{
    enum { MFM = 0, FM = 2 };
    /* No cylinders, one side, 250 kbit/s, 300 rpm, a Shugart interface, and the table in block 1. */
    const uint8_t fields[] = {0, 0, 1, double_density ? MFM : FM, 250, 0, 300 & 0xff, 300 >> 8, 7, 0xff, 1, 0};
    buffer_append_text(file, version_3);
    buffer_append(file, fields, sizeof fields);
    buffer_append_byte(file, write_protected ? 0 : 0xff);
    grow(file, (size_t)2 * BLOCK, 0xff);
}

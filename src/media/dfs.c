/* The other makers' forms are as Stephen Harris's MMB_Utils and James Youngman's beebtools describe them. */
#include "media/dfs.h"

#include "base/ascii.h"
#include "base/text.h"
#include "media/dfs_entries.h"
#include "media/fields.h"

/* A double-density side has too many sectors for ten bits. */
enum { MOST_ACORN_SECTORS = 1023, ELEVENTH_BIT = 0x04, SECTOR_BIT_10 = 1 << 10, LENGTH_BIT_18 = 1 << 18 };
/* Opus DDOS keeps the catalogues of eight volumes on track 0, and after them a table of where each starts. */
enum { OPUS_VOLUMES = 8, AT_OPUS_TABLE = OPUS_VOLUMES * CATALOGUE_BYTES };
enum { AT_OPUS_SECTORS = 1, AT_OPUS_TRACK_SECTORS = 3, AT_OPUS_TRACKS = 8 };
/* Solidisk takes the title's last two letters for the sector of a further catalogue. */
enum { AT_CHAIN = 0x102, CHAINED = 0xc0, MOST_CHAINED = 32 };

enum maker { ACORN, WATFORD, SOLIDISK };

static uint32_t number_at(const uint8_t *addresses, unsigned offset, unsigned high_shift)
{
    return addresses[offset] | (uint32_t)addresses[offset + 1] << 8 | (addresses[6] >> high_shift & 3U) << 16;
}

/* Both top bits set mean the BBC Micro itself and not a second processor, which OSFILE gives as &FFFFxxxx. */
static uint32_t widened(uint32_t address)
{
    return address >> 16 == 3 ? address | 0xffff0000 : address;
}

struct disc_file dfs_entry(const uint8_t *sectors, unsigned index)
{
    const uint8_t *name = sectors + entry_offset(index), *addresses = name + SECTOR_BYTES;
    return (struct disc_file){.load = widened(number_at(addresses, 0, HIGH_LOAD)),
                              .exec = widened(number_at(addresses, 2, HIGH_EXEC)),
                              .length = number_at(addresses, 4, HIGH_LENGTH),
                              .sector = (addresses[6] & 3U) << 8 | addresses[7],
                              .access = name[NAME_LETTERS] & LOCKED ? ACCESS_LOCKED : 0};
}

char *dfs_name(const uint8_t *sectors, unsigned index)
{
    const uint8_t *name = sectors + entry_offset(index);
    AUTO_FREE char *letters = catalogue_text(name, NAME_LETTERS);
    char directory = (char)(name[NAME_LETTERS] & 0x7f);
    return text_format("%c.%s", directory ? directory : ' ', letters);
}

/* Each maker finds its own room for one more bit of the sector and of the length. */
static struct disc_file entry_by(enum maker maker, const uint8_t *sectors, unsigned index)
{
    struct disc_file file = dfs_entry(sectors, index);
    const uint8_t *name = sectors + entry_offset(index), *addresses = name + SECTOR_BYTES;
    if (maker == WATFORD) {
        file.length |= name[5] & 0x80 ? LENGTH_BIT_18 : 0;
        file.sector |= name[6] & 0x80 ? SECTOR_BIT_10 : 0;
    } else if (maker == SOLIDISK &&
               (addresses[6] & 0x0c) != 0x0c) { /* No disc has room for both: that is Acorn's &FFFF. */
        file.length |= addresses[6] & 0x08 ? LENGTH_BIT_18 : 0;
        file.sector |= addresses[6] & 0x04 ? SECTOR_BIT_10 : 0;
        file.load = widened(number_at(addresses, 0, HIGH_EXEC));
    }
    return file;
}

static unsigned long_sector_count(const uint8_t *sectors)
{
    return sector_count(sectors) | (sectors[AT_OPTION] & ELEVENTH_BIT ? SECTOR_BIT_10 : 0);
}

static enum maker maker_of(const uint8_t *sectors, unsigned track_sectors)
{
    if (track_sectors == SINGLE_DENSITY_SECTORS || long_sector_count(sectors) <= MOST_ACORN_SECTORS)
        return ACORN;
    return track_sectors == ADFS_TRACK_SECTORS ? SOLIDISK : WATFORD;
}

/* The size of the side, or 0 if it is not Opus's. */
static unsigned opus_sectors(struct bytes side)
{
    struct bytes table = bytes_from(side, AT_OPUS_TABLE);
    if (table.size < SECTOR_BYTES || table.data[AT_OPUS_TRACK_SECTORS] != MOST_TRACK_SECTORS ||
        table.data[AT_OPUS_TRACKS] != 1)
        return 0;
    unsigned sectors = (unsigned)table.data[AT_OPUS_SECTORS] << 8 | table.data[AT_OPUS_SECTORS + 1];
    return sectors == USUAL_CYLINDERS * MOST_TRACK_SECTORS || sectors == USUAL_CYLINDERS * MOST_TRACK_SECTORS / 2
               ? sectors
               : 0;
}

static bool has_names(struct bytes bytes)
{
    if (bytes.size < CATALOGUE_BYTES || bytes.data[AT_FILES] % ENTRY_BYTES != 0)
        return false;
    for (unsigned index = 0; index < file_count(bytes.data); index++)
        if (!ascii_is_printable(bytes.data[entry_offset(index)] & 0x7f))
            return false;
    return true;
}

static bool is_text(const uint8_t *sectors)
{
    for (size_t i = 0; i < CATALOGUE_BYTES; i++)
        if (sectors[i] < ' ' && !ascii_is_space(sectors[i]))
            return false;
    return true;
}

unsigned dfs_side_sectors(struct bytes bytes)
{
    if (!has_names(bytes) || (bytes.data[AT_OPTION] & 0xc8) != 0 || is_text(bytes.data))
        return 0;
    if (opus_sectors(bytes) != 0)
        return opus_sectors(bytes);
    unsigned sectors = long_sector_count(bytes.data);
    for (unsigned index = 0; sectors <= MOST_ACORN_SECTORS && index < file_count(bytes.data); index++)
        if (dfs_entry(bytes.data, index).sector < CATALOGUE_SECTORS)
            return 0;
    return sectors >= CATALOGUE_SECTORS ? sectors : 0;
}

/* Watford's DFS keeps 31 more files in a second catalogue, which follows the first and starts with this mark. */
static bool has_second_catalogue(enum maker maker, const uint8_t *sectors)
{
    for (unsigned index = 0; index < file_count(sectors); index++)
        if (entry_by(maker, sectors, index).sector < 2 * CATALOGUE_SECTORS)
            return false;
    return memcmp(sectors + CATALOGUE_BYTES, "\xaa\xaa\xaa\xaa\xaa\xaa\xaa\xaa", ENTRY_BYTES) == 0;
}

/* Solidisk's next catalogue, or NULL. */
static const uint8_t *chained_to(const struct side *side, const uint8_t *sectors)
{
    size_t sector = (size_t)(sectors[AT_CHAIN] & ~CHAINED) << 8 | sectors[AT_CHAIN + 1];
    struct bytes next = bytes_from(buffer_bytes(&side->sectors), sector * SECTOR_BYTES);
    return (sectors[AT_CHAIN] & CHAINED) == CHAINED && next.data > sectors && has_names(next) ? next.data : NULL;
}

/* In a chain, a deleted file stays as an entry, and another entry covers the files of the catalogues before. */
static bool is_placeholder(const uint8_t *sectors, unsigned index)
{
    uint8_t directory = sectors[entry_offset(index) + NAME_LETTERS];
    return directory == 0xff || (directory == (LOCKED | '?') && sectors[entry_offset(index)] % 0x80 == '?');
}

static void read_facts(struct catalogue *catalogue, const uint8_t *sectors, bool is_chained)
{
    uint8_t title[TITLE_LETTERS];
    memcpy(title, sectors, ENTRY_BYTES);
    memcpy(title + ENTRY_BYTES, sectors + SECTOR_BYTES, TITLE_LETTERS - ENTRY_BYTES);
    catalogue->title = catalogue_text(title, is_chained ? TITLE_LETTERS - 2 : TITLE_LETTERS);
    catalogue->boot_option = sectors[AT_OPTION] >> 4 & 3;
    catalogue->sectors = sector_count(sectors);
}

static void add_file(struct catalogue *catalogue, struct disc_file file, const uint8_t *sectors, unsigned index,
                     const struct side *side)
{
    file.name = dfs_name(sectors, index);
    catalogue_add(catalogue, file, side);
}

static void read_opus_volumes(struct catalogue *first)
{
    const uint8_t *side = first->side.sectors.data;
    struct catalogue *volume = NULL;
    for (size_t number = 0; number < OPUS_VOLUMES; number++) {
        const uint8_t *sectors = side + number * CATALOGUE_BYTES;
        unsigned start = side[AT_OPUS_TABLE + AT_OPUS_TRACKS + 2 * number] * (unsigned)MOST_TRACK_SECTORS;
        if (start == 0)
            continue;
        volume = volume ? (volume->next = catalogue_new(NULL)) : first;
        volume->system = "Opus DDOS";
        volume->volume = (char)('A' + number);
        read_facts(volume, sectors, false);
        for (unsigned index = 0; index < file_count(sectors); index++) {
            struct disc_file file = dfs_entry(sectors, index);
            file.sector += start;
            add_file(volume, file, sectors, index, &first->side);
        }
    }
}

static void read_catalogues(struct catalogue *catalogue, unsigned track_sectors)
{
    const uint8_t *first = catalogue->side.sectors.data;
    enum maker maker = maker_of(first, track_sectors);
    bool is_chained = chained_to(&catalogue->side, first),
         has_second = !is_chained && has_second_catalogue(maker, first);
    read_facts(catalogue, first, is_chained);
    if (track_sectors != SINGLE_DENSITY_SECTORS) {
        catalogue->system = track_sectors == ADFS_TRACK_SECTORS ? "Solidisk DDFS" : "Watford DDFS";
        catalogue->sectors = long_sector_count(first);
    }
    const uint8_t *sectors = first;
    for (unsigned count = 0; sectors && count < MOST_CHAINED; count++) {
        catalogue->own_sectors += CATALOGUE_SECTORS;
        for (unsigned index = 0; index < file_count(sectors); index++)
            if (!is_chained || !is_placeholder(sectors, index))
                add_file(catalogue, entry_by(maker, sectors, index), sectors, index, &catalogue->side);
        if (is_chained)
            sectors = chained_to(&catalogue->side, sectors);
        else
            sectors = has_second && count == 0 ? first + CATALOGUE_BYTES : NULL;
    }
}

struct catalogue *dfs_read(const struct image *image, unsigned side, struct pw_error *error)
{
    AUTO_CATALOGUE catalogue = catalogue_new("DFS");
    if (image->kind == IMAGE_DISC)
        disc_append_side(image, side, &catalogue->side);
    struct bytes sectors = buffer_bytes(&catalogue->side.sectors);
    if (image->kind != IMAGE_DISC) {
        error_set(error, PW_ERROR_FORMAT, "this is a tape, not a disc");
    } else if (sectors.size == 0) {
        error_set(error, PW_ERROR_FORMAT, "the disc has no side %u", side);
    } else if (sectors.data[AT_FILES] % ENTRY_BYTES != 0) {
        error_set(error, PW_ERROR_FORMAT, "side %u has no DFS catalogue, or a damaged one", side);
    } else {
        unsigned track_sectors = disc_track_sectors(image);
        if (track_sectors == MOST_TRACK_SECTORS && opus_sectors(sectors) != 0)
            read_opus_volumes(catalogue);
        else
            read_catalogues(catalogue, track_sectors);
        return memory_take(&catalogue);
    }
    return NULL;
}

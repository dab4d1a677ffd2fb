#include "base/ascii.h"
#include "media/dfs_entries.h"
#include "media/sector_image.h"

#include <string.h>

static bool is_title(const char *title)
{
    for (const char *letter = title; *letter; letter++)
        if (!ascii_is_printable(*letter))
            return false;
    return strlen(title) <= TITLE_LETTERS;
}

bool dfs_new(enum image_format format, const char *title, unsigned tracks, unsigned boot_option, struct buffer *file,
             struct pw_error *error)
{
    enum { FILLER = 0xe5 };
    if (!is_title(title))
        return error_set(error, PW_ERROR_USAGE, "a title has at most %d characters, all printable ASCII",
                         TITLE_LETTERS);
    size_t track_bytes = (size_t)SINGLE_DENSITY_SECTORS * SECTOR_BYTES, sides = format == IMAGE_DSD ? 2 : 1;
    size_t start = file->size, size = tracks * sides * track_bytes;
    buffer_resize(file, start + size);
    uint8_t *bytes = memset(file->data + start, FILLER, size);
    for (size_t side = 0; side < sides; side++) {
        uint8_t *sectors = memset(bytes + side * track_bytes, 0, CATALOGUE_BYTES);
        for (size_t i = 0; title[i]; i++)
            sectors[i < ENTRY_BYTES ? i : SECTOR_BYTES + i - ENTRY_BYTES] = (uint8_t)title[i];
        sectors[AT_OPTION] = (uint8_t)(boot_option << 4 | tracks * SINGLE_DENSITY_SECTORS >> 8);
        sectors[AT_SECTORS] = (uint8_t)(tracks * SINGLE_DENSITY_SECTORS);
    }
    return true;
}

static bool check_name(const char *name, struct pw_error *error)
{
    size_t length = strlen(name);
    bool good = length > 2 && length <= 2 + NAME_LETTERS && name[1] == '.';
    for (size_t i = 0; i < length && good; i++)
        good = i == 1 || (ascii_is_printable(name[i]) && !strchr(" .:\"#*", name[i]));
    return good || error_set(error, PW_ERROR_USAGE,
                             "'%s' is not a DFS name: that is a one-letter directory and a dot, if you like, then 1 to "
                             "7 ASCII characters, none of them a space or . : \" # *",
                             name);
}

static void move_entries(uint8_t *sectors, unsigned to, unsigned from, unsigned count)
{
    for (uint8_t *half = sectors; half < sectors + CATALOGUE_BYTES; half += SECTOR_BYTES)
        memmove(half + entry_offset(to), half + entry_offset(from), (size_t)count * ENTRY_BYTES);
}

static bool remove_namesake(uint8_t *sectors, const char *name, struct pw_error *error)
{
    for (unsigned index = 0; index < file_count(sectors); index++) {
        AUTO_FREE char *other = dfs_name(sectors, index);
        if (!ascii_equal(name, other))
            continue;
        if (dfs_entry(sectors, index).access & ACCESS_LOCKED)
            return error_set(error, PW_ERROR_USAGE, "%s is locked", name);
        move_entries(sectors, index, index + 1, file_count(sectors) - index - 1);
        sectors[AT_FILES] -= ENTRY_BYTES;
        break;
    }
    return true;
}

/* The first gap that is long enough, however the catalogue is ordered. */
static uint32_t first_fit(const uint8_t *sectors, uint32_t wanted)
{
    uint32_t start = CATALOGUE_SECTORS;
    for (unsigned index = 0; index < file_count(sectors);) {
        struct disc_file file = dfs_entry(sectors, index++);
        uint32_t end = file.sector + sectors_for(file.length);
        if (start < end && file.sector < start + MAX(wanted, 1)) {
            start = end;
            index = 0;
        }
    }
    return start;
}

static void add_entry(uint8_t *sectors, const struct disc_file *file, uint32_t start)
{
    unsigned index = 0, count = file_count(sectors);
    while (index < count && dfs_entry(sectors, index).sector > start)
        index++;
    move_entries(sectors, index + 1, index, count - index);
    sectors[AT_FILES] += ENTRY_BYTES;

    uint8_t *name = memset(sectors + entry_offset(index), ' ', NAME_LETTERS), *addresses = name + SECTOR_BYTES;
    for (size_t i = 0; file->name[2 + i]; i++)
        name[i] = (uint8_t)file->name[2 + i];
    name[NAME_LETTERS] = (uint8_t)(file->name[0] | (file->access & ACCESS_LOCKED ? LOCKED : 0));
    const uint32_t numbers[] = {file->load, file->exec, file->length};
    for (size_t i = 0; i < 2 * COUNT_OF(numbers); i++)
        addresses[i] = (uint8_t)(numbers[i / 2] >> i % 2 * 8);
    addresses[6] = (uint8_t)((file->exec >> 16 & 3) << HIGH_EXEC | (file->length >> 16 & 3) << HIGH_LENGTH |
                             (file->load >> 16 & 3) << HIGH_LOAD | start >> 8 << HIGH_SECTOR);
    addresses[7] = (uint8_t)start;
}

static uint8_t next_in_bcd(uint8_t number)
{
    unsigned next = ((number >> 4) * 10U + (number & 15U) + 1) % 100;
    return (uint8_t)(next / 10 << 4 | next % 10);
}

/* Gives the end of the sectors that have changed. */
static bool add_file(uint8_t *sectors, size_t size, const struct disc_file *file, size_t *end, struct pw_error *error)
{
    if (!check_name(file->name, error) || !remove_namesake(sectors, file->name, error))
        return false;
    if (file_count(sectors) == MOST_FILES)
        return error_set(error, PW_ERROR_LIMIT, "the catalogue is full: DFS holds %d files a side", MOST_FILES);
    uint32_t wanted = sectors_for(file->length), start = first_fit(sectors, wanted);
    if (start + wanted > MIN(sector_count(sectors), size / SECTOR_BYTES))
        return error_set(error, PW_ERROR_LIMIT, "the disc is full: it has no gap of %u sectors for %s", wanted,
                         file->name);

    add_entry(sectors, file, start);
    sectors[AT_CYCLE] = next_in_bcd(sectors[AT_CYCLE]);
    if (file->length)
        memcpy(sectors + (size_t)start * SECTOR_BYTES, file->bytes.data, file->length);
    *end = (size_t)(start + wanted) * SECTOR_BYTES;
    return true;
}

static struct catalogue *read_for_changing(const struct image *image, unsigned side, struct pw_error *error)
{
    if (format_of(image->format)->track_sectors != SINGLE_DENSITY_SECTORS) {
        error_set(error, PW_ERROR_USAGE, "files can be put only on .ssd and .dsd images");
        return NULL;
    }
    AUTO_CATALOGUE catalogue = dfs_read(image, side, error);
    if (catalogue && catalogue->sectors == 0)
        error_set(error, PW_ERROR_FORMAT, "this side is not formatted: its catalogue gives it no sectors");
    else if (catalogue && catalogue->own_sectors != CATALOGUE_SECTORS)
        error_set(error, PW_ERROR_FORMAT, "cannot add to a Watford or Solidisk catalogue of more than 31 files");
    else
        return memory_take(&catalogue);
    return NULL;
}

static bool replace_side(struct image *image, unsigned side, struct bytes sectors)
{
    struct image changed = sector_image_with_side(image, side, sectors);
    image_clear(image);
    *image = changed;
    return true;
}

bool dfs_put(struct image *image, unsigned side, const struct disc_file *file, struct pw_error *error)
{
    AUTO_CATALOGUE catalogue = read_for_changing(image, side, error);
    if (!catalogue)
        return false;
    struct buffer *sectors = &catalogue->side.sectors;
    size_t end = 0;
    return add_file(sectors->data, sectors->size, file, &end, error) &&
           replace_side(image, side, (struct bytes){sectors->data, end});
}

bool dfs_remove(struct image *image, unsigned side, const char *name, struct pw_error *error)
{
    AUTO_CATALOGUE catalogue = read_for_changing(image, side, error);
    return catalogue && remove_namesake(catalogue->side.sectors.data, name, error) &&
           replace_side(image, side, (struct bytes){catalogue->side.sectors.data, CATALOGUE_BYTES});
}

#include "media/adfs.h"

#include "base/ascii.h"
#include "base/containers.h"
#include "base/text.h"
#include "media/fields.h"

enum { AT_SECTOR_COUNT = 0xfc, AT_BOOT_OPTION = 0x1fd, ROOT_SECTOR = 2 };
enum { DIRECTORY_BYTES = 0x500, AT_SIGNATURE = 1, AT_ENTRIES = 5, AT_TITLE = 0x4d9, TITLE_LETTERS = 19 };
enum {
    ENTRY_BYTES = 26,
    MOST_ENTRIES = 47,
    NAME_LETTERS = 10,
    AT_LOAD = 10,
    AT_EXEC = 14,
    AT_LENGTH = 18,
    AT_START = 22
};
/* The letters of a name whose top bits are its attributes. */
enum { READABLE, WRITABLE, LOCKED, DIRECTORY, EXECUTE_ONLY };

struct walk {
    struct catalogue *catalogue;
    bool *visited;     /* by sector: a damaged disc's directories may form a loop */
    size_t file_bytes; /* a damaged disc's files may each cover all of it */
};

static const uint8_t *directory_at(struct bytes disc, uint32_t sector)
{
    struct bytes rest = bytes_from(disc, (size_t)sector * SECTOR_BYTES);
    return rest.size >= DIRECTORY_BYTES && memcmp(rest.data + AT_SIGNATURE, "Hugo", 4) == 0 ? rest.data : NULL;
}

size_t adfs_sector_count(struct bytes bytes)
{
    return directory_at(bytes, ROOT_SECTOR) ? MAX(little_endian(bytes.data + AT_SECTOR_COUNT, 3), 1) : 0;
}

static struct disc_file file_from(const uint8_t *entry, const char *path)
{
    AUTO_FREE char *name = catalogue_text(entry, NAME_LETTERS);
    unsigned access = (entry[READABLE] >> 7) * ACCESS_READ | (entry[WRITABLE] >> 7) * ACCESS_WRITE |
                      (entry[LOCKED] >> 7) * ACCESS_LOCKED | (entry[EXECUTE_ONLY] >> 7) * ACCESS_EXECUTE;
    return (struct disc_file){.name = text_format("%s.%s", path, name),
                              .load = little_endian(entry + AT_LOAD, 4),
                              .exec = little_endian(entry + AT_EXEC, 4),
                              .length = little_endian(entry + AT_LENGTH, 4),
                              .sector = little_endian(entry + AT_START, 3),
                              .access = (uint8_t)access,
                              .is_directory = entry[DIRECTORY] >> 7};
}

static bool refuse_directory(const char *path, struct pw_error *error)
{
    AUTO_BUFFER shown = {0};
    for (; *path; path++)
        buffer_printf(&shown, ascii_is_printable(*path) ? "%c" : "%%%02X", *path);
    return error_set(error, PW_ERROR_FORMAT, "damaged or truncated ADFS disc: directory %.200s is broken",
                     buffer_text(&shown));
}

static bool read_directory(struct walk *walk, const char *path, uint32_t sector, struct pw_error *error)
{
    enum { LONGEST_PATH = 1024 };
    if (strlen(path) > LONGEST_PATH)
        return error_set(error, PW_ERROR_LIMIT, "a directory's path on this ADFS disc is longer than %d characters",
                         LONGEST_PATH);
    const struct side *disc = &walk->catalogue->side;
    const uint8_t *directory = directory_at(buffer_bytes(&disc->sectors), sector);
    if (!directory || walk->visited[sector])
        return refuse_directory(path, error);
    walk->visited[sector] = true;
    const uint8_t *entry = directory + AT_ENTRIES;
    for (unsigned i = 0; i < MOST_ENTRIES && entry[0] != 0; i++, entry += ENTRY_BYTES) {
        struct disc_file file = file_from(entry, path);
        catalogue_add(walk->catalogue, file, disc);
        if ((walk->file_bytes += arrlast(walk->catalogue->files).bytes.size) > IMAGE_SIZE_LIMIT)
            return error_set(error, PW_ERROR_LIMIT, "damaged ADFS disc: its files overlap, and come to over %zu MiB",
                             IMAGE_SIZE_LIMIT >> 20);
        if (file.is_directory && !read_directory(walk, file.name, file.sector, error))
            return false;
    }
    return true;
}

/* Sector numbers run to the end of side 0, and then on to side 1. */
static void read_both_sides(const struct image *image, struct side *disc)
{
    enum { SIDE_SECTORS = USUAL_CYLINDERS * ADFS_TRACK_SECTORS };
    disc_append_side(image, 0, disc);
    if (disc->present.size < SIDE_SECTORS)
        return;
    buffer_resize(&disc->present, SIDE_SECTORS);
    buffer_resize(&disc->sectors, (size_t)SIDE_SECTORS * SECTOR_BYTES);
    disc_append_side(image, 1, disc);
}

struct catalogue *adfs_read(const struct image *image, struct pw_error *error)
{
    AUTO_CATALOGUE catalogue = catalogue_new("ADFS");
    read_both_sides(image, &catalogue->side);
    struct bytes disc = buffer_bytes(&catalogue->side.sectors);
    if ((catalogue->sectors = (unsigned)adfs_sector_count(disc)) == 0) {
        error_set(error, PW_ERROR_FORMAT, "the disc has no ADFS root directory, or a damaged one");
        return NULL;
    }
    catalogue->title = catalogue_text(disc.data + (size_t)ROOT_SECTOR * SECTOR_BYTES + AT_TITLE, TITLE_LETTERS);
    catalogue->boot_option = disc.data[AT_BOOT_OPTION] & 3;
    catalogue->own_sectors = ROOT_SECTOR + DIRECTORY_BYTES / SECTOR_BYTES;
    AUTO_FREE bool *visited = memory_new(catalogue->side.present.size * sizeof *visited);
    struct walk walk = {catalogue, visited, 0};
    return read_directory(&walk, "$", ROOT_SECTOR, error) ? memory_take(&catalogue) : NULL;
}

#include "store/rom_import.h"

#include "host/file.h"

#include <archive.h>
#include <archive_entry.h>
#include <pitwall.h>
#include <string.h>

#define ARCHIVE_LIMIT MEGABYTES(64)

static bool has_any(const struct pw_roms *roms)
{
    struct pw_rom rom;
    for (size_t i = 0; pw_roms_get(roms, i, &rom); i++)
        if (rom.parts_found)
            return true;
    return false;
}

static void search_archive(struct pw_roms *roms, struct bytes packed)
{
    struct archive *archive = archive_read_new();
    archive_read_support_filter_gzip(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_zip(archive);
    AUTO_FREE uint8_t *bytes = memory_new(HOST_LARGEST_ROM);
    struct archive_entry *entry;
    uint64_t unpacked = 0;
    bool is_open = archive_read_open_memory(archive, packed.data, packed.size) == ARCHIVE_OK;
    while (is_open && unpacked <= ARCHIVE_LIMIT && archive_read_next_header(archive, &entry) >= ARCHIVE_WARN) {
        int64_t size = archive_entry_size(entry);
        const char *name = archive_entry_pathname(entry);
        unpacked += (uint64_t)size;
        if (host_has_rom_size((size_t)size) && archive_read_data(archive, bytes, HOST_LARGEST_ROM) == size)
            pw_roms_add(roms, name ? name : "a member", bytes, (size_t)size);
    }
    archive_read_free(archive);
}

static bool gather(struct pw_roms *roms, const char *path, struct pw_error *error)
{
    pw_roms_search(roms, path);
    if (!has_any(roms) && !g_file_test(path, G_FILE_TEST_IS_DIR)) {
        AUTO_BUFFER packed = {0};
        if (!host_read_file(path, ARCHIVE_LIMIT, &packed, error))
            return false;
        search_archive(roms, buffer_bytes(&packed));
    }
    const char *stranger = pw_roms_stranger(roms);
    return has_any(roms) ||
           error_set(error, PW_ERROR_ROMS, "%s: no ROM here is one that pitwall knows (%s); see `pitwall roms list`",
                     path, stranger ? stranger : "nothing has the size of one, 16K or 128K");
}

static bool holds_other_bytes(const char *path, struct bytes bytes)
{
    AUTO_BUFFER old = {0};
    return g_file_test(path, G_FILE_TEST_EXISTS) &&
           (!host_read_file(path, bytes.size, &old, NULL) || old.size != bytes.size ||
            memcmp(old.data, bytes.data, old.size) != 0);
}

/* A part of a ROM, or another copy than the one that is there, gets its checksum in its name. */
static bool keep(const char *folder, const struct pw_rom *rom, struct bytes bytes, struct buffer *report,
                 struct pw_error *error)
{
    g_autofree char *path = g_build_filename(folder, rom->file_name, NULL);
    if (bytes.size < rom->part_count * PW_ROM_PART_SIZE || holds_other_bytes(path, bytes)) {
        g_autofree char *usual = path;
        path = g_strdup_printf("%.*s-%08x.rom", (int)(strlen(usual) - strlen(".rom")), usual, host_crc32(bytes));
    }
    if (!file_replace(path, bytes.data, bytes.size, error))
        return false;
    buffer_printf(report, "%-9s %s\n", rom->name, path);
    return true;
}

static bool keep_parts(const char *folder, const struct pw_rom *rom, struct buffer *report, struct pw_error *error)
{
    AUTO_BUFFER whole = {0};
    for (size_t part = 0; part < rom->part_count; part++) {
        struct bytes bytes = {rom->parts[part], PW_ROM_PART_SIZE};
        if (rom->parts_found == rom->part_count)
            buffer_append(&whole, bytes.data, bytes.size);
        else if (bytes.data && !keep(folder, rom, bytes, report, error))
            return false;
    }
    return !whole.size || keep(folder, rom, buffer_bytes(&whole), report, error);
}

bool rom_import(const char *folder, const char *path, struct buffer *report, struct pw_error *error)
{
    struct pw_roms *roms = pw_roms_new();
    struct pw_rom rom;
    bool good =
        gather(roms, path, error) && (g_mkdir_with_parents(folder, 0777) == 0 || file_fail_by_errno(folder, error));
    for (size_t i = 0; good && pw_roms_get(roms, i, &rom); i++)
        good = keep_parts(folder, &rom, report, error);
    pw_roms_free(roms);
    return good;
}

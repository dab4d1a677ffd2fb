#include "emulator/rom_library.h"

#include "host/file.h"
#include "machine/model.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <zlib.h>

enum { LARGEST_IMAGE = 8 * ROM_SIZE, MOST_IMAGES = MODEL_COUNT * MODEL_MOST_ROMS };
#define ARCHIVE_LIMIT MEGABYTES(64)

struct search {
    struct finding {
        const struct rom_image *rom;
        GBytes *bytes; /* NULL until it is found */
        char *path;
    } findings[MOST_IMAGES];
    size_t count, missing, files_seen;
    char *stranger; /* the first file of a ROM's size that is none of them */
};

static void clear_search(struct search *search)
{
    for (size_t i = 0; i < search->count; i++) {
        g_bytes_unref(search->findings[i].bytes);
        g_free(search->findings[i].path);
    }
    g_free(search->stranger);
}
#define SEARCH(name) __attribute__((cleanup(clear_search))) struct search name = {0}

static struct finding *finding_of(struct search *search, uint32_t checksum)
{
    for (size_t i = 0; i < search->count; i++)
        if (search->findings[i].rom->crc32 == checksum)
            return &search->findings[i];
    return NULL;
}

static void want_roms_of(struct search *search, const struct model *model)
{
    for (size_t i = 0; i < MODEL_MOST_ROMS && model->roms[i]; i++)
        if (!finding_of(search, model->roms[i]->crc32))
            search->findings[search->count++].rom = model->roms[i];
    search->missing = search->count;
}

static void want_every_rom(struct search *search)
{
    for (enum model_id id = 0; id < MODEL_COUNT; id++)
        want_roms_of(search, model_by_id(id));
}

static bool has_rom_size(int64_t size)
{
    return size == ROM_SIZE || size == LARGEST_IMAGE;
}

static void consider(struct search *search, const char *path, const uint8_t *bytes, size_t size)
{
    uint32_t checksum = (uint32_t)crc32(0, bytes, (uInt)size);
    struct finding *finding = finding_of(search, checksum);
    if (!finding || size != (size_t)finding->rom->count * ROM_SIZE) {
        if (!search->stranger)
            search->stranger = g_strdup_printf("%s has CRC-32 %08x", path, checksum);
    } else if (!finding->bytes) {
        finding->bytes = g_bytes_new(bytes, size);
        finding->path = g_strdup(path);
        search->missing--;
    }
}

static void search_path(struct search *search, const char *path, unsigned depth)
{
    GStatBuf status;
    if (++search->files_seen > ROM_SEARCH_MOST_FILES || g_stat(path, &status) != 0)
        return;
    if (S_ISREG(status.st_mode) && has_rom_size(status.st_size)) {
        g_autoptr(GBytes) bytes = file_read(path, LARGEST_IMAGE, NULL);
        if (bytes)
            consider(search, path, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    }
    g_autoptr(GDir) folder =
        S_ISDIR(status.st_mode) && depth < ROM_SEARCH_MOST_DEPTH ? g_dir_open(path, 0, NULL) : NULL;
    for (const char *name; folder && search->missing && (name = g_dir_read_name(folder));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        search_path(search, inner, depth + 1);
    }
}

static void search_archive(struct search *search, GBytes *packed)
{
    struct archive *archive = archive_read_new();
    archive_read_support_filter_gzip(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_zip(archive);
    g_autofree uint8_t *bytes = g_malloc(LARGEST_IMAGE);
    struct archive_entry *entry;
    uint64_t unpacked = 0;
    bool is_open =
        archive_read_open_memory(archive, g_bytes_get_data(packed, NULL), g_bytes_get_size(packed)) == ARCHIVE_OK;
    while (is_open && unpacked <= ARCHIVE_LIMIT && archive_read_next_header(archive, &entry) >= ARCHIVE_WARN) {
        int64_t size = archive_entry_size(entry);
        const char *name = archive_entry_pathname(entry);
        unpacked += (uint64_t)size;
        if (has_rom_size(size) && archive_read_data(archive, bytes, LARGEST_IMAGE) == size)
            consider(search, name ? name : "a member", bytes, (size_t)size);
    }
    archive_read_free(archive);
}

char *rom_library_folder(const char *chosen)
{
    const char *folder = chosen ? chosen : g_getenv("PITWALL_ROMS");
    return folder && *folder ? g_strdup(folder) : g_build_filename(g_get_user_data_dir(), "pitwall", "roms", NULL);
}

static bool report_missing(const struct search *search, const char *folder, const struct model *model,
                           struct pw_error *error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < search->count; i++)
        if (!search->findings[i].bytes)
            g_string_append_printf(text, "%s%s (CRC-32 %08x)", text->len ? ", " : "", search->findings[i].rom->name,
                                   search->findings[i].rom->crc32);
    g_string_append_printf(text, " not found in %s", folder);
    if (!g_file_test(folder, G_FILE_TEST_EXISTS))
        g_string_append(text, ", as there is no such folder");
    if (search->stranger)
        g_string_append_printf(text, ". %s, so it is a wrong or damaged ROM", search->stranger);
    return error_set(error, PW_ERROR_ROMS,
                     "Acorn's ROMs for model %s are missing: %s. Get them with `pitwall roms fetch`, or add your own "
                     "with `pitwall roms import PATH`",
                     model->name, text->str);
}

bool rom_library_load(const char *folder, const struct model *model, struct rom_set *roms, struct pw_error *error)
{
    SEARCH(search);
    want_roms_of(&search, model);
    search_path(&search, folder, 0);
    if (search.missing)
        return report_missing(&search, folder, model, error);

    memset(roms->banks, 0xff, sizeof roms->banks);
    roms->firmware = FIRMWARE_ACORN;
    for (const struct finding *found = search.findings; found < search.findings + search.count; found++) {
        const uint8_t *bytes = g_bytes_get_data(found->bytes, NULL);
        for (size_t bank = 0; bank < found->rom->count; bank++)
            memcpy(roms->banks[found->rom->slots[bank]], bytes + bank * ROM_SIZE, ROM_SIZE);
    }
    return true;
}

void rom_library_list(const char *folder, GString *out)
{
    SEARCH(search);
    want_every_rom(&search);
    search_path(&search, folder, 0);
    for (enum model_id id = 0; id < MODEL_COUNT; id++) {
        const struct model *model = model_by_id(id);
        for (size_t i = 0; i < MODEL_MOST_ROMS && model->roms[i]; i++) {
            const struct finding *finding = finding_of(&search, model->roms[i]->crc32);
            g_string_append_printf(out, "%-7s %-9s %08x  %s\n", model->name, model->roms[i]->name,
                                   model->roms[i]->crc32, finding && finding->path ? finding->path : "missing");
        }
    }
}

bool rom_library_import(const char *folder, const char *path, GString *out, struct pw_error *error)
{
    SEARCH(search);
    want_every_rom(&search);
    search_path(&search, path, 0);
    if (search.missing == search.count && !g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_autoptr(GBytes) packed = file_read(path, ARCHIVE_LIMIT, error);
        if (!packed)
            return false;
        search_archive(&search, packed);
    }
    if (search.missing == search.count)
        return error_set(error, PW_ERROR_ROMS,
                         "%s: no ROM here is one that pitwall knows (%s); see `pitwall roms list`", path,
                         search.stranger ? search.stranger : "nothing has the size of one, 16K or 128K");
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return error_set(error, PW_ERROR_FILE, "%s: %s", folder, g_strerror(errno));

    for (const struct finding *found = search.findings; found < search.findings + search.count; found++) {
        if (!found->bytes)
            continue;
        g_autofree char *target = g_build_filename(folder, found->rom->file_name, NULL);
        if (!file_replace(target, g_bytes_get_data(found->bytes, NULL), g_bytes_get_size(found->bytes), error))
            return false;
        g_string_append_printf(out, "%-9s %s\n", found->rom->name, target);
    }
    return true;
}

#include "fuzz/disc_seeds.h"

#include "media/dfs.h"
#include "media/disc.h"
#include "tape/images.h"

#include <archive.h>
#include <archive_entry.h>
#include <string.h>

#define PLACE(disc, offset, literal) memcpy((disc) + (offset), literal, sizeof(literal) - 1)

const char *const disc_file_names[] = {"a.ssd",    "a.dsd", "a.adf", "a.adl", "a.hfe", "a.zip",
                                       "a.ssd.gz", "a",     "a.fsd", "a.mmb", "a.sdd", "a.ddd"};

static GBytes *dfs_disc(void)
{
    uint8_t disc[4 * SECTOR_BYTES] = {0};
    PLACE(disc, 0, "TITLE   ../x   \xaeGO     $");
    PLACE(disc, 0x100, "    \0\x10\x33\x20\0\x19\0\x19\x10\0\xcc\3\0\x20\0\x20\5\0\0\2");
    PLACE(disc, 0x200, DISC_SEED_FILE);
    return g_bytes_new(disc, sizeof disc);
}

/* The root holds the file GO and the directory DIR, which holds a file too. */
static GBytes *adfs_disc(void)
{
    uint8_t disc[13 * SECTOR_BYTES] = {0};
    PLACE(disc, 0xfc, "\0\5");
    PLACE(disc, 0x201,
          "Hugo\xc4IR\x8d      \0\0\0\0\0\0\0\0\0\5\0\0\7\0\0\0\xc7\xcf\r       \0\0\0\0\0\0\0\0\5\0\0\0\x0c");
    PLACE(disc, 0x701, "Hugo\xae\xae\r       \0\0\0\0\0\0\0\0\5\0\0\0\x0c");
    PLACE(disc, 0xc00, DISC_SEED_FILE);
    return g_bytes_new(disc, sizeof disc);
}

/* An unformatted track, an unreadable one, and sectors that are deleted, bad, and read beyond their end. */
static GBytes *fsd_disc(GBytes *sectors)
{
    AUTO_BUFFER fsd = {0};
    const uint8_t *data = g_bytes_get_data(sectors, NULL), results[] = {0, 0, 0x20, 0x0e, 0xe0};
    buffer_append(&fsd, "FSD\0\0\0\0\0T\0\2\0\5\xff", 14);
    for (size_t i = 0; i < sizeof results; i++) {
        buffer_append(&fsd, (uint8_t[]){0, 0, (uint8_t)i, 1, 1, results[i]}, 6);
        buffer_append(&fsd, data + i % 4 * SECTOR_BYTES, SECTOR_BYTES);
    }
    buffer_append(&fsd, "\1\0\2\1\0\2\0\0\1", 9);
    return g_bytes_new(fsd.data, fsd.size);
}

static GBytes *mmb_of(GBytes *disc)
{
    AUTO_BUFFER mmb = {0};
    buffer_resize(&mmb, 8192);
    PLACE(mmb.data, 16, "TITLE\0\0\0\0\0\0\0\0\0\0\x0f");
    buffer_append(&mmb, g_bytes_get_data(disc, NULL), g_bytes_get_size(disc));
    return g_bytes_new(mmb.data, mmb.size);
}

/* Opus's, with two volumes; or Solidisk's, with a chained catalogue. */
static GBytes *double_density_disc(GBytes *single, bool is_opus)
{
    uint8_t disc[20 * SECTOR_BYTES] = {0};
    memcpy(disc, g_bytes_get_data(single, NULL), g_bytes_get_size(single));
    memcpy(disc + 0x400, disc, 0x200);
    if (is_opus)
        PLACE(disc, 0x1000, "\x20\x05\xa0\x12\x50\0\0\0\1\0\0\0\2");
    else
        PLACE(disc, 0x102, "\xc0\4\0\x10\x35\0");
    return g_bytes_new(disc, sizeof disc);
}

/* Stored and not deflated, so that a changed byte is a changed field. */
static GBytes *zip_of(GBytes *disc)
{
    static const char *const names[] = {"games/A.SSD", "__MACOSX/._A.SSD", "read me"};
    uint8_t zip[4096];
    size_t size = 0;
    struct archive *writer = archive_write_new();
    archive_write_set_format_zip(writer);
    archive_write_set_options(writer, "compression=store");
    archive_write_set_bytes_in_last_block(writer, 1);
    archive_write_open_memory(writer, zip, sizeof zip, &size);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        struct archive_entry *entry = archive_entry_new();
        archive_entry_set_pathname(entry, names[i]);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_write_header(writer, entry);
        archive_write_data(writer, g_bytes_get_data(disc, NULL), i ? 4 : g_bytes_get_size(disc));
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return g_bytes_new(zip, size);
}

GBytes *disc_seed(enum disc_file_name name)
{
    g_autoptr(GBytes) disc = name == NAMED_ADF || name == NAMED_ADL ? adfs_disc() : dfs_disc();
    if (name == NAMED_HFE) {
        AUTO_IMAGE(hfe);
        struct bytes sectors = {g_bytes_get_data(disc, NULL), g_bytes_get_size(disc)};
        hfe = disc_as_hfe(&(struct image){.format = IMAGE_SSD, .name = "a", .bytes = sectors}, NULL, 1);
        return g_bytes_new(hfe.bytes.data, hfe.bytes.size);
    }
    if (name == NAMED_FSD)
        return fsd_disc(disc);
    if (name == NAMED_MMB)
        return mmb_of(disc);
    if (name == NAMED_SDD || name == NAMED_DDD)
        return double_density_disc(disc, name == NAMED_SDD);
    if (name == NAMED_ZIP)
        return zip_of(disc);
    GByteArray *bytes = g_bytes_unref_to_array(g_steal_pointer(&disc));
    if (name == NAMED_GZ)
        deflate_image(bytes, 0);
    return g_byte_array_free_to_bytes(bytes);
}

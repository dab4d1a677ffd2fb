#include "media/image_type.h"

#include "media/adfs.h"
#include "media/dfs.h"
#include "media/hfe.h"

#include <string.h>

static const char *const format_names[IMAGE_FORMATS] = {"ssd", "dsd", "adf", "adl", "hfe", "uef", "csw"};

/* What people get when a download goes wrong, and formats that they may hope will work. */
static const struct {
    const char *start, *what;
} impostors[] = {
    {"<!doctype html", "an HTML web page, not a disc or tape; download it again"},
    {"<html", "an HTML web page, not a disc or tape; download it again"},
    {"<head>", "an HTML web page, not a disc or tape; download it again"},
    {"<?xml ", "an XML or HTML web page, not a disc or tape; download it again"},
    {"version https://git-lfs", "a Git LFS pointer, not the image itself; run git lfs pull"},
    {"7z\xbc\xaf\x27\x1c", "a 7-Zip serialiser; unpack it first"},
    {"Rar!\x1a\x07", "a RAR serialiser; unpack it first"},
    {"\xfd\x37zXZ", "an xz file; unpack it first"},
    {"PK\3\4", "a zip inside another packed file; unpack it first"},
};

const char *image_format_name(enum image_format format)
{
    return format_names[format];
}

enum image_format image_format_named(const char *extension)
{
    /* The small and medium ADFS discs have extensions of their own as well. */
    if (g_ascii_strcasecmp(extension, "ads") == 0 || g_ascii_strcasecmp(extension, "adm") == 0)
        return IMAGE_ADF;
    enum image_format format = IMAGE_SSD;
    while (format < IMAGE_FORMATS && g_ascii_strcasecmp(extension, format_names[format]) != 0)
        format++;
    return format;
}

char *image_name_without_gz(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && g_ascii_strcasecmp(dot, ".gz") == 0 ? g_strndup(name, (size_t)(dot - name)) : g_strdup(name);
}

enum image_format image_format_of_name(const char *name)
{
    g_autofree char *plain = image_name_without_gz(name);
    const char *dot = strrchr(plain, '.');
    return dot ? image_format_named(dot + 1) : IMAGE_FORMATS;
}

static bool starts_with(const uint8_t *bytes, size_t size, const char *text)
{
    return size >= strlen(text) && g_ascii_strncasecmp((const char *)bytes, text, strlen(text)) == 0;
}

static enum image_format format_by_signature(const uint8_t *bytes, size_t size)
{
    if (hfe_has_signature(bytes, size))
        return IMAGE_HFE;
    if (starts_with(bytes, size, "UEF File!"))
        return IMAGE_UEF;
    return starts_with(bytes, size, "Compressed Square Wave") ? IMAGE_CSW : IMAGE_FORMATS;
}

enum image_format image_format_of_bytes(GBytes *bytes)
{
    size_t size = 0;
    const uint8_t *data = g_bytes_get_data(bytes, &size);
    enum image_format format = format_by_signature(data, size);
    if (format != IMAGE_FORMATS)
        return format;
    size_t adfs_sectors = adfs_sector_count(data, size);
    if (adfs_sectors != 0)
        return adfs_sectors > (size_t)DISC_CYLINDERS * ADFS_TRACK_SECTORS ? IMAGE_ADL : IMAGE_ADF;
    if (!dfs_looks_like_catalogue(data, size))
        return IMAGE_FORMATS;
    return size > (size_t)DISC_CYLINDERS * DFS_TRACK_SECTORS * SECTOR_BYTES ? IMAGE_DSD : IMAGE_SSD;
}

static const char *impostor(const uint8_t *bytes, size_t size)
{
    size_t at = starts_with(bytes, size, "\xef\xbb\xbf") ? 3 : 0;
    while (at < size && g_ascii_isspace(bytes[at]))
        at++;
    for (size_t i = 0; i < G_N_ELEMENTS(impostors) && at < size; i++)
        if (starts_with(bytes + at, size - at, impostors[i].start))
            return impostors[i].what;
    return NULL;
}

bool image_type(const char *name, GBytes *bytes, enum image_format *format, struct pw_error *error)
{
    size_t size = 0;
    const uint8_t *data = g_bytes_get_data(bytes, &size);
    enum image_format by_name = image_format_of_name(name), by_bytes = image_format_of_bytes(bytes);
    const char *what = by_bytes == IMAGE_FORMATS ? impostor(data, size) : NULL;
    if (what)
        return error_set(error, PW_ERROR_FORMAT, "this is %s", what);

    /* .adf is also used for the two-sided ADFS disc. */
    bool bytes_decide = by_name == IMAGE_FORMATS || format_by_signature(data, size) != IMAGE_FORMATS ||
                        (by_name == IMAGE_ADF && by_bytes == IMAGE_ADL);
    *format = bytes_decide ? by_bytes : by_name;
    if (*format == IMAGE_FORMATS)
        return error_set(error, PW_ERROR_FORMAT,
                         "not a disc or tape image by its name or contents; if it is one, give its --format");
    return true;
}

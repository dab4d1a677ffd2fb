#include "media/image_type.h"

#include "base/ascii.h"
#include "base/host.h"
#include "base/text.h"
#include "media/adfs.h"
#include "media/collection.h"
#include "media/dfs.h"
#include "media/dfs_layout.h"
#include "media/fields.h"
#include "media/fsd.h"
#include "media/hfe.h"
#include "media/mmb.h"

/* What people get when a download goes wrong, and formats that they may hope will work. */
static const struct {
    const char *start, *what;
} impostors[] = {
    {"<!doctype html", "an HTML web page, not a disc or tape; download it again"},
    {"<html", "an HTML web page, not a disc or tape; download it again"},
    {"<head>", "an HTML web page, not a disc or tape; download it again"},
    {"<?xml ", "an XML or HTML web page, not a disc or tape; download it again"},
    {"version https://git-lfs", "a Git LFS pointer, not the image itself; run git lfs pull"},
    {"7z\xbc\xaf\x27\x1c", "a 7-Zip archive; unpack it first"},
    {"Rar!\x1a\x07", "a RAR archive; unpack it first"},
    {"\xfd\x37zXZ", "an xz file; unpack it first"},
    {"PK\3\4", "a zip inside another packed file; unpack it first"},
};

char *image_name_without_gz(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && ascii_equal(dot, ".gz") ? text_copy_part(name, (size_t)(dot - name)) : text_copy(name);
}

static char *extension_of(const char *name)
{
    AUTO_FREE char *plain = image_name_without_gz(name);
    const char *dot = strrchr(plain, '.');
    return text_copy(dot ? dot + 1 : "");
}

enum image_format image_format_of_name(const char *name)
{
    AUTO_FREE char *extension = extension_of(name);
    return format_with_extension(extension);
}

bool image_name_has_extension(const char *name, const char *extension)
{
    AUTO_FREE char *own = extension_of(name);
    return ascii_equal(own, extension);
}

bool image_is_named(const char *name)
{
    return image_format_of_name(name) != IMAGE_FORMATS || mmb_is_named(name) || image_name_has_extension(name, "zip");
}

static bool starts_in_any_case(struct bytes bytes, const char *text)
{
    return bytes.size >= strlen(text) && ascii_compare((const char *)bytes.data, text, strlen(text)) == 0;
}

static enum image_format format_by_signature(struct bytes bytes)
{
    if (hfe_has_signature(bytes))
        return IMAGE_HFE;
    if (starts_in_any_case(bytes, "UEF File!"))
        return IMAGE_UEF;
    return starts_in_any_case(bytes, "Compressed Square Wave") ? IMAGE_CSW : IMAGE_FORMATS;
}

static bool is_marked(struct bytes bytes)
{
    return format_by_signature(bytes) != IMAGE_FORMATS || fsd_is_recognised(bytes) || adfs_sector_count(bytes) != 0;
}

bool image_is_plausible(struct bytes bytes)
{
    return is_marked(bytes) || dfs_side_sectors(bytes) != 0;
}

bool image_is_recognised(struct bytes start)
{
    enum { ENOUGH = 1 << 16 };
    AUTO_BUFFER unpacked = {0};
    start.size = MIN(start.size, ENOUGH);
    if (is_gzip(start)) {
        /* It fails for want of the rest, or of room, having given the start. */
        host_inflate(start, (size_t)2 * ENOUGH, &unpacked, NULL);
        start = buffer_bytes(&unpacked);
    }
    return is_zip(start) || is_marked(start) || dfs_usual_track_sectors(dfs_side_sectors(start)) != 0;
}

static const char *impostor(struct bytes bytes)
{
    size_t at = bytes_start_with(bytes, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    while (at < bytes.size && ascii_is_space(bytes.data[at]))
        at++;
    for (size_t i = 0; i < COUNT_OF(impostors); i++)
        if (starts_in_any_case(bytes_from(bytes, at), impostors[i].start))
            return impostors[i].what;
    return NULL;
}

static bool directories_are_whole(enum image_format format, struct bytes bytes)
{
    AUTO_CATALOGUE catalogue = adfs_read(&(struct image){.format = format, .bytes = bytes}, NULL);
    return catalogue;
}

/* Two sides are nearly always interleaved. If they are not, a directory beyond the first track shows it. */
static enum image_format adfs_format(struct bytes bytes)
{
    enum { SIDE_SECTORS = DISC_CYLINDERS * ADFS_TRACK_SECTORS };
    if (adfs_sector_count(bytes) <= SIDE_SECTORS)
        return IMAGE_ADF;
    if (bytes.size > (size_t)DISC_SIDES * SIDE_SECTORS * SECTOR_BYTES)
        return IMAGE_ADL;
    return !directories_are_whole(IMAGE_ADL, bytes) && directories_are_whole(IMAGE_ADF, bytes) ? IMAGE_ADF : IMAGE_ADL;
}

bool image_type_given(enum image_format named, struct bytes bytes, enum image_format *format, struct pw_error *error)
{
    *format = named == IMAGE_ADF ? adfs_format(bytes) : named;
    return format_is_adfs(named) || !format_of(named)->track_sectors || dfs_layout(named, bytes, format, error);
}

bool image_type(const char *name, struct bytes bytes, enum image_format *format, struct pw_error *error)
{
    if ((*format = format_by_signature(bytes)) != IMAGE_FORMATS)
        return true;
    bool is_plausible = image_is_plausible(bytes);
    const char *what = is_plausible ? NULL : impostor(bytes);
    if (what)
        return error_set(error, PW_ERROR_FORMAT, "this is %s", what);

    enum image_format named = fsd_is_recognised(bytes) ? IMAGE_FSD : image_format_of_name(name);
    if (named == IMAGE_FORMATS && adfs_sector_count(bytes) != 0)
        named = IMAGE_ADF;
    if (named != IMAGE_FORMATS)
        return image_type_given(named, bytes, format, error) &&
               (format_is_adfs(*format) || dfs_correct_order(bytes, format, error));
    if (is_plausible)
        return dfs_layout(IMAGE_FORMATS, bytes, format, error);
    return error_set(error, PW_ERROR_FORMAT,
                     "not a disc or tape image by its name or contents; if it is one, give its --format");
}

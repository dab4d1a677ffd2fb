#include "media/format.h"

#include "base/ascii.h"

static const struct format formats[IMAGE_FORMATS] = {
    [IMAGE_SSD] = {"ssd", "ssd", 10, SIDES_AFTER_80},
    [IMAGE_DSD] = {"dsd", "dsd", 10, SIDES_INTERLEAVED},
    [IMAGE_SSD_40] = {"ssd-40", "ssd", 10, SIDES_AFTER_40},
    [IMAGE_SDD18] = {"sdd18", "sdd", 18, SIDES_AFTER_80},
    [IMAGE_DDD18] = {"ddd18", "ddd", 18, SIDES_INTERLEAVED},
    [IMAGE_SDD18_40] = {"sdd18-40", "sdd", 18, SIDES_AFTER_40},
    [IMAGE_SDD16] = {"sdd16", "sdd", 16, SIDES_AFTER_80},
    [IMAGE_DDD16] = {"ddd16", "ddd", 16, SIDES_INTERLEAVED},
    [IMAGE_SDD16_40] = {"sdd16-40", "sdd", 16, SIDES_AFTER_40},
    [IMAGE_ADF] = {"adf", "adf", 16, SIDES_AFTER_80},
    [IMAGE_ADL] = {"adl", "adl", 16, SIDES_INTERLEAVED},
    [IMAGE_HFE] = {.name = "hfe", .extension = "hfe"},
    [IMAGE_FSD] = {.name = "fsd", .extension = "fsd"},
    [IMAGE_UEF] = {.name = "uef", .extension = "uef"},
    [IMAGE_CSW] = {.name = "csw", .extension = "csw"},
};

const struct format *format_of(enum image_format format)
{
    return &formats[format];
}

enum image_format format_named(const char *name)
{
    enum image_format format = IMAGE_SSD;
    while (format < IMAGE_FORMATS && !ascii_equal(name, formats[format].name))
        format++;
    return format;
}

enum image_format format_with_extension(const char *extension)
{
    /* The small and medium ADFS discs have extensions of their own as well. */
    if (ascii_equal(extension, "ads") || ascii_equal(extension, "adm"))
        return IMAGE_ADF;
    enum image_format format = IMAGE_SSD;
    while (format < IMAGE_FORMATS && !ascii_equal(extension, formats[format].extension))
        format++;
    return format;
}

enum image_format format_for_dfs(unsigned track_sectors, enum side_order order)
{
    enum image_format format = IMAGE_SSD;
    while (format < IMAGE_FORMATS &&
           (format_is_adfs(format) || formats[format].track_sectors != track_sectors || formats[format].order != order))
        format++;
    return format;
}

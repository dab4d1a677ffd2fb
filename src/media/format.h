/* The formats of disc and tape images. */
#ifndef PITWALL_MEDIA_FORMAT_H
#define PITWALL_MEDIA_FORMAT_H
#include <stdbool.h>

/* State files hold these numbers. Each layout of sectors has its own, so that better guessing never changes a state. */
enum image_format {
    IMAGE_SSD,
    IMAGE_DSD,
    IMAGE_ADF,
    IMAGE_ADL,
    IMAGE_HFE,
    IMAGE_UEF,
    IMAGE_CSW,
    IMAGE_FSD,
    IMAGE_SSD_40,
    IMAGE_SDD18,
    IMAGE_DDD18,
    IMAGE_SDD18_40,
    IMAGE_SDD16,
    IMAGE_DDD16,
    IMAGE_SDD16_40,
    IMAGE_FORMATS,
};

enum { SINGLE_DENSITY_SECTORS = 10, ADFS_TRACK_SECTORS = 16, MOST_TRACK_SECTORS = 18 };

enum side_order {
    SIDES_AFTER_80, /* one side; or, if the file is too long for that, the second after 80 tracks */
    SIDES_AFTER_40,
    SIDES_INTERLEAVED,
};

struct format {
    const char *name, *extension;
    unsigned track_sectors; /* 0 unless the image is nothing but sectors */
    enum side_order order;
};

const struct format *format_of(enum image_format format);
/* Each returns IMAGE_FORMATS if there is none. Letter case does not matter. */
enum image_format format_named(const char *name);
/* The first of those that share it. */
enum image_format format_with_extension(const char *extension);
enum image_format format_for_dfs(unsigned track_sectors, enum side_order order);

static inline bool format_is_tape(enum image_format format)
{
    return format == IMAGE_UEF || format == IMAGE_CSW;
}

static inline bool format_is_adfs(enum image_format format)
{
    return format == IMAGE_ADF || format == IMAGE_ADL;
}
#endif

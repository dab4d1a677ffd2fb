#include "media/convert.h"

#include "base/containers.h"
#include "media/adfs.h"
#include "media/dfs.h"
#include "media/fields.h"
#include "media/hfe.h"
#include "media/sector_image.h"
#include "media/sectors.h"

/* A short sector image stands for a whole disc, which has 40 tracks only if its catalogue says so. */
static unsigned cylinders_of(const struct image *image)
{
    unsigned track_sectors = format_of(image->format)->track_sectors, few = USUAL_CYLINDERS / 2;
    if (track_sectors == 0)
        return DISC_CYLINDERS;
    size_t sectors = format_is_adfs(image->format) ? adfs_sector_count(image->bytes) : dfs_side_sectors(image->bytes);
    unsigned reached = sector_image_cylinders(image);
    return reached <= few && sectors == (size_t)few * track_sectors ? few : MAX(reached, USUAL_CYLINDERS);
}

static bool has_sectors(const struct track *track)
{
    return sectors_first_track_number(track, false) >= 0 || sectors_first_track_number(track, true) >= 0;
}

/* Every sector of a side, up to its last formatted track. */
static bool read_side(const struct image *image, unsigned side, const char *extension, struct buffer *sectors,
                      struct pw_error *error)
{
    unsigned count = disc_track_sectors(image), cylinders = cylinders_of(image), formatted = 0;
    for (unsigned cylinder = 0; cylinder < cylinders; cylinder++) {
        struct track track;
        disc_decode_track(image, disc_slot(cylinder, side), &track);
        if (!has_sectors(&track))
            continue;
        uint8_t bytes[MOST_TRACK_BYTES];
        AUTO_BUFFER oddities = {0};
        sectors_from_track(&track, cylinder, count, bytes, &oddities);
        if (cylinder != formatted || oddities.size)
            return error_set(error, PW_ERROR_FORMAT, "track %u, side %u: .%s cannot hold %.300s; only .hfe can",
                             formatted, side, extension,
                             cylinder != formatted ? "an unformatted track between others" : buffer_text(&oddities));
        buffer_append(sectors, bytes, (size_t)count * SECTOR_BYTES);
        formatted++;
    }
    return true;
}

/* An empty catalogue and filler do not count. */
static bool second_side_is_used(const struct image *image, struct bytes first, struct bytes second)
{
    enum { CATALOGUE_BYTES = 2 * SECTOR_BYTES };
    bool has_catalogue = dfs_side_sectors(second) != 0;
    AUTO_CATALOGUE catalogue = has_catalogue ? dfs_read(image, 1, NULL) : NULL;
    if ((catalogue && catalogue->files) || adfs_sector_count(first) > (size_t)DISC_CYLINDERS * ADFS_TRACK_SECTORS)
        return true;
    for (size_t at = has_catalogue ? CATALOGUE_BYTES : 0; at < second.size; at += SECTOR_BYTES)
        if (!bytes_are_all_alike((struct bytes){second.data + at, SECTOR_BYTES}))
            return true;
    return false;
}

static bool choose_layout(const struct image *image, enum image_format *target, struct pw_error *error)
{
    unsigned have = disc_track_sectors(image), want = format_of(*target)->track_sectors;
    if (want != SINGLE_DENSITY_SECTORS && have != SINGLE_DENSITY_SECTORS && !format_is_adfs(*target))
        *target = format_for_dfs(have, format_of(*target)->order);
    else if (have != want)
        return error_set(error, PW_ERROR_FORMAT, "it is %s density, with %u sectors a track, which .%s cannot hold",
                         have == SINGLE_DENSITY_SECTORS ? "single" : "double", have, format_of(*target)->extension);
    return true;
}

static bool convert_to_sectors(const struct image *image, enum image_format target, int side, struct image *converted,
                               struct pw_error *error)
{
    const char *extension = format_of(target)->extension;
    AUTO_BUFFER first = {0};
    AUTO_BUFFER second = {0};
    if (!choose_layout(image, &target, error) || !read_side(image, side == 1, extension, &first, error) ||
        (side == BOTH_SIDES && !read_side(image, 1, extension, &second, error)))
        return false;
    if (first.size == 0)
        return error_set(error, PW_ERROR_FORMAT, "side %d has no sectors", side == 1);
    bool has_two_sides = format_of(target)->order == SIDES_INTERLEAVED;
    if (!has_two_sides && second_side_is_used(image, buffer_bytes(&first), buffer_bytes(&second)))
        return error_set(error, PW_ERROR_FORMAT,
                         "its second side is in use, and .%s is for one side; choose a format for two, or give --side",
                         extension);

    size_t track_bytes = (size_t)format_of(target)->track_sectors * SECTOR_BYTES;
    size_t size = has_two_sides ? MAX(first.size, second.size) : first.size;
    buffer_resize(&first, size);
    buffer_resize(&second, size);
    struct buffer file = {0};
    for (size_t at = 0; at < size; at += track_bytes) {
        buffer_append(&file, first.data + at, track_bytes);
        buffer_append(&file, second.data + at, has_two_sides ? track_bytes : 0);
    }
    *converted = image_made(image->name, target, &file);
    return true;
}

static struct image side_as_hfe(const struct image *image, unsigned side)
{
    unsigned cylinders = cylinders_of(image);
    AUTO_FREE struct track *decoded = memory_resize(NULL, sizeof *decoded * (cylinders + 1));
    const struct track *tracks[DISC_SLOTS] = {0};
    track_erase(&decoded[cylinders]);
    for (unsigned cylinder = 0; cylinder < cylinders; cylinder++) {
        disc_decode_track(image, disc_slot(cylinder, side), &decoded[cylinder]);
        tracks[disc_slot(cylinder, 0)] = &decoded[cylinder];
        tracks[disc_slot(cylinder, 1)] = &decoded[cylinders];
    }
    return disc_as_hfe(image, tracks, cylinders);
}

bool disc_convert(const struct image *image, enum image_format target, int side, struct image *converted,
                  struct pw_error *error)
{
    if (image->kind != IMAGE_DISC)
        return error_set(error, PW_ERROR_FORMAT, "this is a tape, not a disc");
    if (side == BOTH_SIDES && strcmp(format_of(target)->extension, format_of(image->format)->extension) == 0) {
        *converted = image_copy(image);
        converted->packed = false;
    } else if (target == IMAGE_HFE) {
        *converted = side == BOTH_SIDES ? disc_as_hfe(image, NULL, cylinders_of(image)) : side_as_hfe(image, side == 1);
    } else if (format_of(target)->track_sectors == 0) {
        return error_set(error, PW_ERROR_USAGE, "a disc cannot be written as .%s; .hfe holds all that any disc does",
                         format_of(target)->extension);
    } else {
        return convert_to_sectors(image, target, side, converted, error);
    }
    return true;
}

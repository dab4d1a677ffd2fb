#include "media/disc.h"

#include "media/fsd.h"
#include "media/hfe.h"
#include "media/sector_image.h"
#include "media/sectors.h"

static bool has_only_sectors(const struct image *image)
{
    return format_of(image->format)->track_sectors != 0;
}

void side_clear(struct side *side)
{
    buffer_free(&side->sectors);
    buffer_free(&side->present);
}

bool disc_check(const struct image *image, struct pw_error *error)
{
    if (has_only_sectors(image))
        return sector_image_check(image, error);
    return image->format == IMAGE_FSD ? fsd_check(image->bytes, error) : hfe_check(image->bytes, error);
}

bool disc_is_write_protected(const struct image *image)
{
    return image->format == IMAGE_HFE && hfe_is_write_protected(image->bytes);
}

unsigned disc_track_sectors(const struct image *image)
{
    if (has_only_sectors(image))
        return format_of(image->format)->track_sectors;
    return image->format == IMAGE_FSD ? SINGLE_DENSITY_SECTORS : hfe_track_sectors(image->bytes);
}

bool image_is_double_density(const struct image *image)
{
    return image->kind == IMAGE_DISC && disc_track_sectors(image) != SINGLE_DENSITY_SECTORS;
}

void disc_decode_track(const struct image *image, unsigned slot, struct track *track)
{
    if (has_only_sectors(image))
        sector_image_decode_track(image, slot, track);
    else if (image->format == IMAGE_FSD)
        fsd_decode_track(image->bytes, slot, track);
    else
        hfe_decode_track(image->bytes, slot, track);
}

/* It ends with the last track that has any of the usual sectors. */
static void append_side_from_tracks(const struct image *image, unsigned number, struct side *side)
{
    unsigned count = disc_track_sectors(image);
    size_t end = side->present.size;
    for (unsigned cylinder = 0; cylinder < USUAL_CYLINDERS; cylinder++) {
        struct track track;
        uint8_t sectors[MOST_TRACK_BYTES] = {0};
        disc_decode_track(image, disc_slot(cylinder, number), &track);
        uint32_t seen = sectors_from_track(&track, cylinder, count, sectors, NULL);
        buffer_append(&side->sectors, sectors, (size_t)count * SECTOR_BYTES);
        for (unsigned sector = 0; sector < count; sector++)
            buffer_append_byte(&side->present, (int)(seen >> sector & 1));
        end = seen ? side->present.size : end;
    }
    buffer_resize(&side->present, end);
    buffer_resize(&side->sectors, end * SECTOR_BYTES);
}

void disc_append_side(const struct image *image, unsigned number, struct side *side)
{
    if (has_only_sectors(image))
        sector_image_append_side(image, number, side);
    else
        append_side_from_tracks(image, number, side);
}

struct image disc_with_tracks(const struct image *image, const struct track *const tracks[DISC_SLOTS],
                              struct buffer *warnings)
{
    if (image->format == IMAGE_FSD)
        return disc_as_hfe(image, tracks, DISC_CYLINDERS);
    struct buffer file = {0};
    if (has_only_sectors(image))
        sector_image_with_tracks(image, tracks, &file, warnings);
    else
        hfe_with_tracks(image->bytes, tracks, &file, warnings);
    return image_made(image->name, image->format, &file);
}

struct image disc_as_hfe(const struct image *image, const struct track *const tracks[DISC_SLOTS], unsigned cylinders)
{
    AUTO_FREE struct track *decoded = memory_resize(NULL, sizeof *decoded * cylinders * DISC_SIDES);
    const struct track *all[DISC_SLOTS] = {0};
    for (unsigned slot = 0; slot < cylinders * DISC_SIDES; slot++) {
        disc_decode_track(image, slot, &decoded[slot]);
        const struct track *track = tracks && tracks[slot] ? tracks[slot] : &decoded[slot];
        all[slot] = track_is_blank(track) ? NULL : track;
    }
    AUTO_BUFFER empty = {0};
    struct buffer file = {0};
    hfe_new(image_is_double_density(image), disc_is_write_protected(image), &empty);
    hfe_with_tracks(buffer_bytes(&empty), all, &file, NULL);
    return image_made(image->name, IMAGE_HFE, &file);
}

#include "media/sector_image.h"

#include "media/sectors.h"

#include <string.h>

struct layout {
    unsigned track_sectors;
    size_t track_bytes;
    unsigned cylinders, sides; /* that are formatted, whether or not the file reaches them */
    unsigned reached;          /* cylinders */
    bool interleaved;
};

static struct layout layout_of(const struct image *image)
{
    const struct format *format = format_of(image->format);
    struct layout layout = {.track_sectors = format->track_sectors,
                            .track_bytes = (size_t)format->track_sectors * SECTOR_BYTES,
                            .sides = DISC_SIDES,
                            .interleaved = format->order == SIDES_INTERLEAVED};
    unsigned tracks = (unsigned)((image->bytes.size + layout.track_bytes - 1) / layout.track_bytes);
    if (format->order == SIDES_AFTER_40) {
        layout.reached = layout.cylinders = USUAL_CYLINDERS / 2;
    } else if (!layout.interleaved && tracks > DISC_CYLINDERS) {
        layout.reached = layout.cylinders = USUAL_CYLINDERS;
    } else {
        layout.sides = layout.interleaved ? DISC_SIDES : 1;
        layout.reached = (tracks + layout.sides - 1) / layout.sides;
        layout.cylinders = MAX(layout.reached, USUAL_CYLINDERS);
    }
    return layout;
}

unsigned sector_image_cylinders(const struct image *image)
{
    return layout_of(image).reached;
}

static size_t offset_of(struct layout layout, unsigned cylinder, unsigned side)
{
    return layout.track_bytes * (layout.interleaved ? disc_slot(cylinder, side) : side * layout.cylinders + cylinder);
}

/* What the file lacks reads as zeros. */
static void copy_track(const struct image *image, unsigned cylinder, unsigned side, uint8_t *sectors)
{
    struct layout layout = layout_of(image);
    size_t offset = offset_of(layout, cylinder, side);
    memset(sectors, 0, layout.track_bytes);
    if (offset < image->bytes.size)
        memcpy(sectors, image->bytes.data + offset, MIN(layout.track_bytes, image->bytes.size - offset));
}

bool sector_image_check(const struct image *image, struct pw_error *error)
{
    size_t most = layout_of(image).track_bytes * DISC_SLOTS;
    if (image->bytes.size <= most)
        return true;
    return error_set(error, PW_ERROR_LIMIT,
                     "too large for a BBC Micro disc: it has %zu bytes, and .%s holds at most %zu", image->bytes.size,
                     format_of(image->format)->extension, most);
}

void sector_image_decode_track(const struct image *image, unsigned slot, struct track *track)
{
    struct layout layout = layout_of(image);
    unsigned cylinder = slot / DISC_SIDES, side = slot % DISC_SIDES;
    if (cylinder >= layout.cylinders || side >= layout.sides) {
        track_erase(track);
        return;
    }
    uint8_t sectors[MOST_TRACK_BYTES];
    copy_track(image, cylinder, side, sectors);
    sectors_to_track(sectors, cylinder, layout.track_sectors, track);
}

void sector_image_append_side(const struct image *image, unsigned number, struct side *side)
{
    struct layout layout = layout_of(image);
    if (number >= layout.sides)
        return;
    size_t first = side->present.size, count = (size_t)layout.cylinders * layout.track_sectors;
    buffer_resize(&side->present, first + count);
    buffer_resize(&side->sectors, (first + count) * SECTOR_BYTES);
    for (unsigned cylinder = 0; cylinder < layout.reached; cylinder++, first += layout.track_sectors) {
        size_t offset = offset_of(layout, cylinder, number);
        copy_track(image, cylinder, number, side->sectors.data + first * SECTOR_BYTES);
        for (size_t sector = 0; sector < layout.track_sectors; sector++)
            side->present.data[first + sector] = offset + sector * SECTOR_BYTES < image->bytes.size;
    }
}

static void store(struct buffer *file, size_t offset, const uint8_t *bytes, size_t size)
{
    buffer_resize(file, MAX(file->size, offset + size));
    memcpy(file->data + offset, bytes, size);
}

struct image sector_image_with_side(const struct image *image, unsigned side, struct bytes sectors)
{
    struct layout layout = layout_of(image);
    struct buffer file = {0};
    buffer_append(&file, image->bytes.data, image->bytes.size);
    for (size_t done = 0; done < sectors.size; done += layout.track_bytes)
        store(&file, offset_of(layout, (unsigned)(done / layout.track_bytes), side), sectors.data + done,
              MIN(layout.track_bytes, sectors.size - done));
    return image_made(image->name, image->format, &file);
}

static void store_track(const struct image *image, struct buffer *file, unsigned slot, const struct track *track,
                        struct buffer *oddities)
{
    struct layout layout = layout_of(image);
    unsigned cylinder = slot / DISC_SIDES, side = slot % DISC_SIDES;
    bool could_be_added = layout.interleaved || layout.sides == 1;
    if (side >= layout.sides || (cylinder >= layout.cylinders && !could_be_added)) {
        buffer_append_text(oddities, "the track at all");
        return;
    }
    uint8_t sectors[MOST_TRACK_BYTES];
    copy_track(image, cylinder, side, sectors);
    if (sectors_from_track(track, cylinder, layout.track_sectors, sectors, oddities) != 0)
        store(file, offset_of(layout, cylinder, side), sectors, layout.track_bytes);
}

void sector_image_with_tracks(const struct image *image, const struct track *const tracks[DISC_SLOTS],
                              struct buffer *file, struct buffer *warnings)
{
    enum { MOST_WARNINGS = 8 };
    buffer_append(file, image->bytes.data, image->bytes.size);
    unsigned odd_tracks = 0;
    for (unsigned slot = 0; slot < DISC_SLOTS; slot++) {
        if (!tracks[slot])
            continue;
        AUTO_BUFFER oddities = {0};
        store_track(image, file, slot, tracks[slot], &oddities);
        if (oddities.size && ++odd_tracks <= MOST_WARNINGS)
            buffer_printf(warnings, "track %u, side %u: .%s cannot hold %s\n", slot / DISC_SIDES, slot % DISC_SIDES,
                          format_of(image->format)->extension, buffer_text(&oddities));
    }
    if (odd_tracks > MOST_WARNINGS)
        buffer_printf(warnings, "and so on for %u more tracks\n", odd_tracks - MOST_WARNINGS);
}

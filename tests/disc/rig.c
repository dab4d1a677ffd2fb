#include "disc/rig.h"

#include "media/hfe.h"

struct rig *rig_new(enum floppy_board board, const char *name, GBytes *bytes)
{
    struct rig *rig = g_new0(struct rig, 1);
    rig->shelf = disc_shelf_new();
    rig->serve_at_most = RIG_BUFFER_BYTES;
    floppy_power_on(&rig->floppy, board);
    if (bytes)
        rig_insert(rig, 0, name, bytes);
    return rig;
}

void rig_free(struct rig *rig)
{
    disc_shelf_free(rig->shelf);
    g_free(rig);
}

void rig_insert(struct rig *rig, unsigned drive, const char *name, GBytes *bytes)
{
    AUTO_IMAGE(image);
    uint64_t id = 0;
    assert_true(image_from_bytes(name, image_of(IMAGE_SSD, bytes).bytes, NULL, &image, NULL));
    assert_true(disc_shelf_add(rig->shelf, &image, &id, NULL));
    floppy_insert(&rig->floppy, rig->shelf, drive, id, rig->now);
    g_bytes_unref(bytes);
}

uint8_t rig_read(struct rig *rig, uint8_t address)
{
    rig_wait(rig, 4);
    uint8_t peeked = floppy_peek(&rig->floppy, address, rig->now);
    assert_int_equal(floppy_read(&rig->floppy, rig->shelf, address, rig->now), peeked);
    return peeked;
}

void rig_write(struct rig *rig, uint8_t address, uint8_t value)
{
    rig->now += 4;
    floppy_write(&rig->floppy, rig->shelf, address, value, rig->now);
}

void rig_wait(struct rig *rig, uint64_t cycles)
{
    rig->now += cycles;
    floppy_advance(&rig->floppy, rig->shelf, rig->now);
}

void rig_wait_for_event(struct rig *rig)
{
    assert_in_range(floppy_next_event(&rig->floppy), rig->now + 1, 600000 * MS);
    rig_wait(rig, floppy_next_event(&rig->floppy) - rig->now);
}

void rig_serve(struct rig *rig, uint8_t address, bool writing)
{
    assert_true(floppy_nmi(&rig->floppy));
    if (rig->transferred == rig->serve_at_most)
        return;
    if (writing)
        rig_write(rig, address, rig->buffer[rig->transferred++]);
    else
        rig->buffer[rig->transferred++] = rig_read(rig, address);
    assert_false(floppy_nmi(&rig->floppy));
}

GBytes *rig_export(struct rig *rig, const char *expected_warning)
{
    AUTO_BUFFER warnings = {0};
    GBytes *bytes = bytes_of(disc_shelf_export(rig->shelf, floppy_shelve(&rig->floppy, rig->shelf, 0), &warnings));
    if (expected_warning)
        assert_contains(buffer_text(&warnings), expected_warning);
    else
        assert_string_equal(buffer_text(&warnings), "");
    return bytes;
}

struct image image_of(enum image_format format, GBytes *bytes)
{
    return (struct image){
        .format = format, .name = "disc", .bytes = {g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes)}};
}

GBytes *bytes_of(struct image image)
{
    GBytes *bytes = g_bytes_new(image.bytes.data, image.bytes.size);
    image_clear(&image);
    return bytes;
}

GBytes *empty_hfe(void)
{
    AUTO_BUFFER file = {0};
    hfe_new(false, false, &file);
    return g_bytes_new(file.data, file.size);
}

uint8_t pattern_at(size_t offset)
{
    size_t sector = offset / SECTOR_BYTES;
    return (uint8_t)(offset % 2 ? sector + offset : (sector >> 8) + offset * 3);
}

GBytes *patterned(size_t size)
{
    uint8_t *bytes = g_malloc(size);
    for (size_t i = 0; i < size; i++)
        bytes[i] = pattern_at(i);
    return g_bytes_new_take(bytes, size);
}

void assert_pattern(const uint8_t *bytes, size_t offset, size_t size)
{
    for (size_t i = 0; i < size; i++)
        if (bytes[i] != pattern_at(offset + i))
            fail_msg("byte %zu is not the pattern's byte %zu", i, offset + i);
}

GBytes *hfe_of(const struct track *track)
{
    g_autoptr(GBytes) empty = empty_hfe();
    const struct track *tracks[DISC_SLOTS] = {track};
    struct image image = image_of(IMAGE_HFE, empty);
    return bytes_of(disc_with_tracks(&image, tracks, NULL));
}

struct track *patterned_track(void)
{
    g_autoptr(GBytes) sectors = patterned(MOST_TRACK_BYTES);
    struct track *track = g_new(struct track, 1);
    sectors_to_track(g_bytes_get_data(sectors, NULL), 0, SINGLE_DENSITY_SECTORS, track);
    return track;
}

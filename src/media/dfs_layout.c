#include "media/dfs_layout.h"

#include "base/containers.h"
#include "media/dfs.h"
#include "media/fields.h"

enum { FEW_CYLINDERS = 40 };

struct evidence {
    struct bytes bytes;
    unsigned side_sectors, track_sectors;
};

unsigned dfs_usual_track_sectors(unsigned side_sectors)
{
    static const unsigned usual[] = {SINGLE_DENSITY_SECTORS, ADFS_TRACK_SECTORS, MOST_TRACK_SECTORS};
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (side_sectors == FEW_CYLINDERS * usual[i] || side_sectors == USUAL_CYLINDERS * usual[i])
            return usual[i];
    return 0;
}

static size_t tracks_bytes(const struct evidence *disc, size_t tracks)
{
    return tracks * disc->track_sectors * SECTOR_BYTES;
}

static bool side_starts_at(const struct evidence *disc, unsigned track)
{
    unsigned sectors = dfs_side_sectors(bytes_from(disc->bytes, tracks_bytes(disc, track)));
    return sectors != 0 && (sectors == disc->side_sectors || dfs_usual_track_sectors(sectors) == disc->track_sectors);
}

static bool has_few_cylinders(const struct evidence *disc)
{
    return disc->side_sectors == FEW_CYLINDERS * disc->track_sectors;
}

/* Where the first side's files end, in sectors. */
static size_t end_of_files(const struct evidence *disc)
{
    struct image image = {.format = format_for_dfs(disc->track_sectors, SIDES_AFTER_80), .bytes = disc->bytes};
    image.bytes.size = MIN(image.bytes.size, tracks_bytes(disc, 1));
    AUTO_CATALOGUE catalogue = dfs_read(&image, 0, NULL);
    size_t end = 0;
    for (size_t i = 0; catalogue && i < arrlenu(catalogue->files); i++)
        end = MAX(end, catalogue->files[i].sector + sectors_for(catalogue->files[i].length));
    return end;
}

static bool second_side_is_after_40(const struct evidence *disc)
{
    return has_few_cylinders(disc) && disc->bytes.size <= tracks_bytes(disc, DISC_CYLINDERS) &&
           side_starts_at(disc, FEW_CYLINDERS) && end_of_files(disc) <= disc->side_sectors;
}

static bool odd_tracks_are_blank(const struct evidence *disc)
{
    for (size_t at = tracks_bytes(disc, 1); at < disc->bytes.size; at += tracks_bytes(disc, 2))
        if (!bytes_are_all_alike(
                (struct bytes){disc->bytes.data + at, MIN(tracks_bytes(disc, 1), disc->bytes.size - at)}))
            return false;
    return true;
}

/* The second track starts with a catalogue, but the image is short enough for one side, so that may be a file's data.
 */
static const char *order_of_short_image(const struct evidence *disc, enum side_order *order)
{
    size_t end = end_of_files(disc), last_track = end ? (end - 1) / disc->track_sectors : 0;
    *order = last_track == 0 ? SIDES_INTERLEAVED : SIDES_AFTER_80;
    if (last_track == 0 || (end - 1) * SECTOR_BYTES + tracks_bytes(disc, last_track) >= disc->bytes.size)
        return NULL;
    return "its second track starts with what may be the other side's catalogue, or part of a file";
}

/* Returns why the order cannot be told, if it cannot. */
static const char *order_of_sides(const struct evidence *disc, enum side_order *order)
{
    bool after_40 = second_side_is_after_40(disc), after_80 = side_starts_at(disc, USUAL_CYLINDERS);
    bool interleaved = side_starts_at(disc, 1);
    *order = interleaved ? SIDES_INTERLEAVED : after_40 ? SIDES_AFTER_40 : SIDES_AFTER_80;
    if (after_40 || after_80)
        return interleaved ? "there is a second catalogue both after the first track and after the first side" : NULL;
    if (interleaved &&
        disc->bytes.size <= tracks_bytes(disc, has_few_cylinders(disc) ? FEW_CYLINDERS : USUAL_CYLINDERS))
        return order_of_short_image(disc, order);
    if (interleaved || disc->bytes.size <= tracks_bytes(disc, DISC_CYLINDERS))
        return NULL;

    bool end_is_blank = bytes_are_all_alike(bytes_from(disc->bytes, tracks_bytes(disc, USUAL_CYLINDERS)));
    if (odd_tracks_are_blank(disc) && end_of_files(disc) > disc->track_sectors)
        *order = SIDES_INTERLEAVED;
    else if (!end_is_blank)
        return "it is too long for one side, and has no catalogue for a second";
    return NULL;
}

/* An .ssd may claim any size, but none claims by chance the whole of a double-density disc. 0 if it cannot be told. */
static unsigned track_sectors_of(enum image_format named, const struct evidence *disc)
{
    unsigned usual = dfs_usual_track_sectors(disc->side_sectors);
    if (named == IMAGE_FORMATS)
        return usual ? usual : SINGLE_DENSITY_SECTORS;
    if (format_of(named)->track_sectors == SINGLE_DENSITY_SECTORS)
        return usual && disc->side_sectors > USUAL_CYLINDERS * SINGLE_DENSITY_SECTORS ? usual : SINGLE_DENSITY_SECTORS;
    size_t sectors = disc->bytes.size / SECTOR_BYTES;
    usual = usual ? usual : dfs_usual_track_sectors((unsigned)sectors);
    return usual ? usual : dfs_usual_track_sectors((unsigned)sectors / DISC_SIDES);
}

bool dfs_layout(enum image_format named, struct bytes bytes, enum image_format *format, struct pw_error *error)
{
    struct evidence disc = {bytes, dfs_side_sectors(bytes), 0};
    if ((disc.track_sectors = track_sectors_of(named, &disc)) == 0)
        return error_set(
            error, PW_ERROR_FORMAT,
            "neither its catalogue nor its size tells 16 sectors a track from 18; give --format %s16 or %s18",
            format_of(named)->extension, format_of(named)->extension);

    enum side_order order = SIDES_AFTER_80;
    const char *doubt = NULL;
    if (named != IMAGE_FORMATS && format_of(named)->order == SIDES_INTERLEAVED)
        order = SIDES_INTERLEAVED;
    else if (named != IMAGE_FORMATS &&
             (disc.track_sectors == SINGLE_DENSITY_SECTORS || bytes.size <= tracks_bytes(&disc, DISC_CYLINDERS)))
        order = second_side_is_after_40(&disc) ? SIDES_AFTER_40 : SIDES_AFTER_80;
    else
        doubt = order_of_sides(&disc, &order);
    *format = format_for_dfs(disc.track_sectors, order);
    if (!doubt)
        return true;
    enum side_order in_turn = second_side_is_after_40(&disc) ? SIDES_AFTER_40 : SIDES_AFTER_80;
    return error_set(error, PW_ERROR_FORMAT,
                     "the order of its tracks cannot be told: %s; give --format %s for one side after the other, or "
                     "--format %s for track about",
                     doubt, format_of(format_for_dfs(disc.track_sectors, in_turn))->name,
                     format_of(format_for_dfs(disc.track_sectors, SIDES_INTERLEAVED))->name);
}

bool dfs_correct_order(struct bytes bytes, enum image_format *format, struct pw_error *error)
{
    struct evidence disc = {bytes, dfs_side_sectors(bytes), format_of(*format)->track_sectors};
    if (!disc.track_sectors || dfs_usual_track_sectors(disc.side_sectors) != disc.track_sectors)
        return true;
    size_t side_bytes = (size_t)disc.side_sectors * SECTOR_BYTES;
    bool interleaved = side_starts_at(&disc, 1);
    bool after_40 = second_side_is_after_40(&disc), after_80 = side_starts_at(&disc, USUAL_CYLINDERS);
    if (format_of(*format)->order != SIDES_INTERLEAVED) {
        if (interleaved && !after_40 && !after_80 && bytes.size == DISC_SIDES * side_bytes)
            *format = format_for_dfs(disc.track_sectors, SIDES_INTERLEAVED);
        return true;
    }
    if (interleaved || odd_tracks_are_blank(&disc))
        return true;
    if (after_40 || after_80) {
        *format = format_for_dfs(disc.track_sectors, after_40 ? SIDES_AFTER_40 : SIDES_AFTER_80);
        return true;
    }
    return bytes.size != side_bytes ||
           error_set(
               error, PW_ERROR_FORMAT,
               "it is named as two sides, but has the size and the catalogue of one; give --format %s or --format %s",
               format_of(format_for_dfs(disc.track_sectors, SIDES_AFTER_80))->name, format_of(*format)->name);
}

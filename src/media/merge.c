#include "media/merge.h"

#include "base/ascii.h"
#include "base/containers.h"
#include "media/dfs.h"
#include "media/fields.h"

/* A side without a DFS catalogue is only sectors: it has no title and no files. */
static struct catalogue *read_side(const struct image *image, unsigned number)
{
    struct catalogue *side = image_is_double_density(image) ? NULL : dfs_read(image, number, NULL);
    if (side && dfs_side_sectors(buffer_bytes(&side->side.sectors)) != 0)
        return side;
    catalogue_free(side);
    side = catalogue_new(NULL);
    disc_append_side(image, number, &side->side);
    return side;
}

static const struct disc_file *file_named(const struct catalogue *side, const char *name)
{
    for (size_t i = 0; i < arrlenu(side->files); i++)
        if (ascii_equal(side->files[i].name, name))
            return &side->files[i];
    return NULL;
}

static bool has_file(const struct catalogue *side, const struct disc_file *file)
{
    for (size_t i = 0; i < arrlenu(side->files); i++) {
        const struct disc_file *own = &side->files[i];
        if (strcmp(own->name, file->name) == 0 && own->load == file->load && own->exec == file->exec &&
            own->access == file->access && own->length == file->length && bytes_are_equal(own->bytes, file->bytes))
            return true;
    }
    return false;
}

static bool has_heading_of(const struct catalogue *side, const struct catalogue *other)
{
    return side->title && strcmp(side->title, other->title) == 0 && side->boot_option == other->boot_option;
}

static bool has_sector_of(const struct catalogue *side, const struct catalogue *other, size_t sector)
{
    size_t at = sector * SECTOR_BYTES;
    return at < side->side.sectors.size &&
           memcmp(side->side.sectors.data + at, other->side.sectors.data + at, SECTOR_BYTES) == 0;
}

static bool is_catalogued(const struct catalogue *side, size_t sector)
{
    for (size_t i = 0; i < arrlenu(side->files); i++)
        if (side->files[i].bytes.data && sector >= side->files[i].sector &&
            sector - side->files[i].sector < sectors_for(side->files[i].length))
            return true;
    return sector < side->own_sectors;
}

static bool side_holds(const struct catalogue *side, const struct catalogue *changed, const struct catalogue *base)
{
    if (changed->title && !has_heading_of(side, changed) && !has_heading_of(base, changed))
        return false;
    for (size_t i = 0; i < arrlenu(changed->files); i++)
        if (!has_file(side, &changed->files[i]) && !has_file(base, &changed->files[i]))
            return false;
    for (size_t sector = 0; sector < changed->side.present.size; sector++)
        if (!has_sector_of(base, changed, sector) && !has_sector_of(side, changed, sector) &&
            !is_catalogued(changed, sector))
            return false;
    return true;
}

/* Other formats have more to them than their sectors. */
static bool can_be_compared(const struct image *one, const struct image *two, const struct image *three)
{
    return format_of(one->format)->track_sectors != 0 && one->format == two->format && one->format == three->format;
}

bool disc_holds(const struct image *image, const struct image *changed, const struct image *base)
{
    if (bytes_are_equal(changed->bytes, image->bytes) || bytes_are_equal(changed->bytes, base->bytes))
        return true;
    bool holds = can_be_compared(image, changed, base);
    for (unsigned number = 0; holds && number < DISC_SIDES; number++) {
        AUTO_CATALOGUE side = read_side(image, number);
        AUTO_CATALOGUE changed_side = read_side(changed, number);
        AUTO_CATALOGUE base_side = read_side(base, number);
        holds = side_holds(side, changed_side, base_side);
    }
    return holds;
}

static bool merge_side(const struct image *base, const struct image *ours, unsigned number, struct image *merged)
{
    AUTO_CATALOGUE before = read_side(base, number);
    AUTO_CATALOGUE after = read_side(ours, number);
    AUTO_CATALOGUE theirs = read_side(merged, number);
    for (size_t i = 0; i < arrlenu(before->files); i++) {
        const struct disc_file *file = &before->files[i];
        if (!file_named(after, file->name) && has_file(theirs, file) && !dfs_remove(merged, number, file->name, NULL))
            return false;
    }
    for (size_t i = arrlenu(after->files); i-- > 0;) {
        const struct disc_file *file = &after->files[i];
        if (!has_file(before, file) && !has_file(theirs, file) &&
            !(file->bytes.data && dfs_put(merged, number, file, NULL)))
            return false;
    }
    return true;
}

bool disc_merge(const struct image *base, const struct image *ours, const struct image *theirs, struct image *merged)
{
    if (!can_be_compared(base, ours, theirs))
        return false;
    *merged = image_copy(theirs);
    if (merge_side(base, ours, 0, merged) && merge_side(base, ours, 1, merged) && disc_holds(merged, ours, base))
        return true;
    image_clear(merged);
    return false;
}

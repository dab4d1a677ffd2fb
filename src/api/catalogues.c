#include "api/given.h"
#include "base/containers.h"
#include "base/text.h"
#include "emulator/media.h"
#include "media/adfs.h"
#include "media/convert.h"
#include "media/dfs.h"
#include "media/image_type.h"

#include <pitwall/catalogues.h>
#include <string.h>

struct listing {
    struct pw_catalogue shown;
    struct catalogue *source; /* in the first volume only */
};

static bool is_adfs(const struct image *image)
{
    if (!image_is_double_density(image))
        return false;
    AUTO_SIDE(side);
    disc_append_side(image, 0, &side);
    struct bytes sectors = buffer_bytes(&side.sectors);
    return adfs_sector_count(sectors) != 0 || (format_is_adfs(image->format) && dfs_side_sectors(sectors) == 0);
}

static struct listing *listing_of(const struct catalogue *volume, bool is_nested)
{
    size_t count = arrlenu(volume->files);
    struct pw_disc_file *files = memory_new(count * sizeof *files);
    for (size_t i = 0; i < count; i++) {
        const struct disc_file *file = &volume->files[i];
        files[i] =
            (struct pw_disc_file){file->name,   file->bytes.data, file->load,         file->exec,         file->length,
                                  file->sector, file->access,     file->is_directory, file->is_incomplete};
    }
    struct listing listing = {.shown = {.system = volume->system,
                                        .title = volume->title,
                                        .volume = volume->volume,
                                        .is_nested = is_nested,
                                        .boot_option = volume->boot_option,
                                        .sectors = volume->sectors,
                                        .free_sectors = catalogue_free_sectors(volume),
                                        .files = files,
                                        .file_count = count,
                                        .next = volume->next ? &listing_of(volume->next, is_nested)->shown : NULL}};
    return memory_copy(&listing, sizeof listing);
}

static bool check_side(unsigned side, struct pw_error *error)
{
    return side < DISC_SIDES || error_set(error, PW_ERROR_USAGE, "there is no side %u; choose 0 or 1", side);
}

struct pw_catalogue *pw_catalogue_read(const struct pw_image *image, unsigned side, struct pw_error *error)
{
    if (!GIVEN(image, error) || !check_side(side, error))
        return NULL;
    bool is_nested = is_adfs(&image->image);
    struct catalogue *source = is_nested ? adfs_read(&image->image, error) : dfs_read(&image->image, side, error);
    if (!source)
        return NULL;
    struct listing *listing = listing_of(source, is_nested);
    listing->source = source;
    return &listing->shown;
}

void pw_catalogue_free(struct pw_catalogue *catalogue)
{
    if (!catalogue)
        return;
    pw_catalogue_free((struct pw_catalogue *)catalogue->next);
    catalogue_free(((struct listing *)catalogue)->source);
    free((void *)catalogue->files);
    free(catalogue);
}

bool pw_image_put(struct pw_image *image, unsigned side, const struct pw_disc_file *file, struct pw_error *error)
{
    if (!GIVEN(image, error) || !GIVEN(file, error) || !GIVEN(file->name, error) || !check_side(side, error) ||
        (file->length && !GIVEN(file->bytes, error)))
        return false;
    struct disc_file added = {.name = (char *)file->name,
                              .load = file->load,
                              .exec = file->exec,
                              .length = file->length,
                              .access = file->access,
                              .bytes = {file->bytes, file->length}};
    return dfs_put(&image->image, side, &added, error);
}

/* IMAGE_FORMATS for a name that ends in .gz, since nothing is packed here. */
static enum image_format format_for_writing(const char *name, const char *format)
{
    const char *dot = strrchr(name, '.');
    return format_with_extension(format ? format : dot ? dot + 1 : "");
}

static struct pw_image *named(struct image image, const char *name)
{
    const char *slash = strrchr(name, '/');
    free(image.name);
    image.name = text_printable(slash ? slash + 1 : name);
    return memory_copy(&(struct pw_image){.image = image}, sizeof(struct pw_image));
}

struct pw_image *pw_image_blank(const char *name, const char *format, const char *title, unsigned tracks,
                                unsigned boot_option, struct pw_error *error)
{
    if (!GIVEN(name, error))
        return NULL;
    enum image_format wanted = format_for_writing(name, format), layout = wanted == IMAGE_SSD ? IMAGE_SSD : IMAGE_DSD;
    AUTO_BUFFER bytes = {0};
    if (wanted > IMAGE_DSD && wanted != IMAGE_HFE) {
        error_set(error, PW_ERROR_USAGE, "a new disc must be .ssd, .dsd or .hfe, by its name or --format");
    } else if ((tracks != USUAL_CYLINDERS && tracks != USUAL_CYLINDERS / 2) || boot_option > 3) {
        error_set(error, PW_ERROR_USAGE, "a new disc has 40 or 80 tracks, and a boot option from 0 to 3");
    } else if (dfs_new(layout, title ? title : "", tracks, boot_option, &bytes, error)) {
        AUTO_IMAGE(blank);
        blank = image_made(name, layout, &bytes);
        return named(wanted == IMAGE_HFE ? disc_as_hfe(&blank, NULL, tracks) : image_copy(&blank), name);
    }
    return NULL;
}

struct pw_image *pw_image_convert(const struct pw_image *image, int side, const char *name, const char *format,
                                  struct pw_error *error)
{
    if (!GIVEN(image, error) || !GIVEN(name, error) || (side != PW_BOTH_SIDES && !check_side((unsigned)side, error)))
        return NULL;
    enum image_format target = format_for_writing(name, format);
    struct image converted;
    if (target == IMAGE_FORMATS)
        error_set(error, PW_ERROR_USAGE,
                  "%s is not named as a disc; end it with .ssd, .dsd, .sdd, .ddd, .adf, .adl or .hfe", name);
    else if (disc_convert(&image->image, target, side, &converted, error))
        return named(converted, name);
    return NULL;
}

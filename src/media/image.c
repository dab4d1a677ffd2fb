#include "media/image.h"

#include "base/ascii.h"
#include "base/text.h"
#include "media/basic.h"
#include "media/collection.h"
#include "media/dfs.h"
#include "media/disc.h"
#include "media/image_type.h"
#include "media/mmb.h"

#include <string.h>

size_t image_size_limit(const char *name)
{
    return mmb_is_named(name) ? MMB_SIZE_LIMIT : IMAGE_SIZE_LIMIT;
}

static bool choose_format(const struct unpacked *file, const char *asked_for, enum image_format *format,
                          struct pw_error *error)
{
    if (!asked_for)
        return image_type(file->name, file->bytes, format, error);
    if ((*format = format_named(asked_for)) != IMAGE_FORMATS)
        return true;
    if ((*format = format_with_extension(asked_for)) != IMAGE_FORMATS)
        return image_type_given(*format, file->bytes, format, error);
    AUTO_BUFFER names = {0};
    for (enum image_format each = IMAGE_SSD; each < IMAGE_FORMATS; each++)
        buffer_printf(&names, "%s%s", each ? ", " : "", format_of(each)->name);
    return error_set(error, PW_ERROR_USAGE, "unknown format '%s'; use one of %s, bas", asked_for, buffer_text(&names));
}

static bool is_basic(const struct unpacked *file, const char *format)
{
    if (format)
        return ascii_equal(format, "bas");
    if (image_format_of_name(file->name) != IMAGE_FORMATS || image_is_recognised(file->bytes))
        return false;
    return basic_is_named(file->name) || basic_is_recognised(file->bytes);
}

static bool put_basic_on_disc(const struct unpacked *file, struct image *image, struct pw_error *error)
{
    AUTO_BUFFER disc = {0};
    if (!basic_disc(file->name, file->bytes, &disc, error))
        return false;
    *image = image_made(file->name, IMAGE_SSD, &disc);
    image->packed = true;
    return true;
}

static bool identify(const struct unpacked *file, const char *format, struct image *image, struct pw_error *error)
{
    if (is_basic(file, format))
        return put_basic_on_disc(file, image, error);
    struct image found = {.name = file->name, .bytes = file->bytes, .packed = file->was_packed};
    if (!choose_format(file, format, &found.format, error))
        return false;
    found.kind = format_is_tape(found.format) ? IMAGE_TAPE : IMAGE_DISC;

    /* By convention an empty file is a blank disc. With a catalogue, it can be saved to at once. */
    AUTO_BUFFER blank = {0};
    if (found.bytes.size == 0 && found.format <= IMAGE_DSD) {
        dfs_new(found.format, "", USUAL_CYLINDERS, 0, &blank, NULL);
        found.bytes = buffer_bytes(&blank);
    }
    if (found.kind == IMAGE_DISC && !disc_check(&found, error))
        return false;
    *image = image_copy(&found);
    return true;
}

bool image_from_bytes(const char *name, struct bytes bytes, const struct image_options *options, struct image *image,
                      struct pw_error *error)
{
    struct image_options chosen = options ? *options : (struct image_options){0};
    SCOPED(unpacked_clear) struct unpacked file = {0};
    return (collection_unpack(name, bytes, chosen.member, &file, error) &&
            identify(&file, chosen.format, image, error)) ||
           error_prefix(error, "%s", name);
}

struct image image_made(const char *name, enum image_format format, struct buffer *bytes)
{
    const char *dot = strrchr(name, '.');
    size_t size = bytes->size, stem = dot ? (size_t)(dot - name) : strlen(name);
    return (struct image){.format = format,
                          .name = text_format("%.*s.%s", (int)stem, name, format_of(format)->extension),
                          .bytes = {buffer_take(bytes), size}};
}

struct image image_copy(const struct image *image)
{
    struct image copy = *image;
    copy.name = text_printable(image->name);
    copy.bytes.data = memory_copy(image->bytes.data, image->bytes.size);
    return copy;
}

void image_clear(struct image *image)
{
    free(image->name);
    free((void *)image->bytes.data);
    *image = (struct image){0};
}

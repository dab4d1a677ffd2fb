#include "api/handle.h"
#include "base/containers.h"
#include "base/text.h"
#include "emulator/media.h"
#include "media/basic.h"
#include "media/collection.h"
#include "media/image_type.h"

bool pw_insert(struct pw_machine *machine, unsigned drive, const char *path, struct pw_error *error)
{
    return GIVEN(machine, error) && emulator_insert_file(machine->emulator, drive, path, NULL, error);
}

bool pw_insert_bundled_game(struct pw_machine *machine, struct pw_error *error)
{
    return GIVEN(machine, error) && emulator_insert_bundled_game(machine->emulator, error);
}

void pw_boot(struct pw_machine *machine)
{
    if (machine)
        emulator_boot(machine->emulator);
}

struct pw_image *pw_image_read(const char *path, const char *format, const char *member, struct pw_error *error)
{
    struct pw_image image = {0};
    if (!GIVEN(path, error) || !emulator_read_image(path, &(struct image_options){format, member}, &image.image, error))
        return NULL;
    image.path = text_copy(path);
    image.format = format ? text_copy(format) : NULL;
    image.member = member ? text_copy(member) : NULL;
    return memory_copy(&image, sizeof image);
}

struct pw_image *pw_image_new(const char *name, const uint8_t *bytes, size_t size, const char *format,
                              const char *member, struct pw_error *error)
{
    struct pw_image image = {0};
    if (!GIVEN(name, error) || !GIVEN(bytes, error) ||
        !image_from_bytes(name, (struct bytes){bytes, size}, &(struct image_options){format, member}, &image.image,
                          error))
        return NULL;
    return memory_copy(&image, sizeof image);
}

void pw_image_free(struct pw_image *image)
{
    emulator_free_image(image);
}

const char *pw_image_name(const struct pw_image *image)
{
    return image ? image->image.name : NULL;
}

const char *pw_image_format(const struct pw_image *image)
{
    return image ? format_of(image->image.format)->name : NULL;
}

const uint8_t *pw_image_bytes(const struct pw_image *image, size_t *size)
{
    if (!image || !size)
        return NULL;
    *size = image->image.bytes.size;
    return image->image.bytes.data;
}

bool pw_image_is_packed(const struct pw_image *image)
{
    return image && image->image.packed;
}

bool pw_image_is_tape(const struct pw_image *image)
{
    return image && image->image.kind == IMAGE_TAPE;
}

bool pw_image_is_double_density(const struct pw_image *image)
{
    return image && image_is_double_density(&image->image);
}

bool pw_insert_image(struct pw_machine *machine, unsigned drive, const struct pw_image *image, struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(image, error) && emulator_insert(machine->emulator, drive, image, error);
}

bool pw_is_named_as_image(const char *name)
{
    return name && (image_is_named(name) || basic_is_named(name));
}

bool pw_list_members(const char *name, const uint8_t *bytes, size_t size, pw_member_function *take, void *context,
                     struct pw_error *error)
{
    AUTO_BUFFER file = {0};
    if (!GIVEN(name, error) || !GIVEN(take, error) ||
        (!bytes && !host_read_file(name, image_size_limit(name), &file, error)))
        return false;
    SCOPED(members_free) struct member *members = NULL;
    if (!collection_list(name, bytes ? (struct bytes){bytes, size} : buffer_bytes(&file), &members, error))
        return error_prefix(error, "%s", name);
    for (size_t i = 0; i < arrlenu(members); i++)
        take(context, members[i].name, members[i].title);
    return true;
}

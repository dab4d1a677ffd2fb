#include "api/handle.h"
#include "base/text.h"
#include "emulator/disc_keeper.h"
#include "emulator/media.h"
#include "media/image.h"

struct pw_image {
    struct image image;
    char *path;
};

bool pw_insert(struct pw_machine *machine, unsigned drive, const char *path, struct pw_error *error)
{
    return GIVEN(machine, error) && emulator_insert_file(machine->emulator, drive, path, error);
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
    if (!GIVEN(path, error) || !image_read(path, &(struct image_options){format, member}, &image.image, error))
        return NULL;
    image.path = text_copy(path);
    return memory_copy(&image, sizeof image);
}

void pw_image_free(struct pw_image *image)
{
    if (!image)
        return;
    image_clear(&image->image);
    free(image->path);
    free(image);
}

bool pw_image_is_tape(const struct pw_image *image)
{
    return image && image->image.kind == IMAGE_TAPE;
}

bool pw_image_is_double_density(const struct pw_image *image)
{
    return image && image->image.kind == IMAGE_DISC && image_is_double_density(&image->image);
}

bool pw_insert_image(struct pw_machine *machine, unsigned drive, const struct pw_image *image, struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(image, error) &&
           emulator_insert(machine->emulator, drive, image->path, &image->image, error);
}

void pw_keep_discs(struct pw_machine *machine, bool write_back, bool keep_copies)
{
    if (machine)
        disc_keeper_set_policy(machine->emulator->keeper, write_back, keep_copies);
}

bool pw_save_discs(struct pw_machine *machine, bool finally, struct pw_error *error)
{
    return GIVEN(machine, error) && disc_keeper_save(machine->emulator->keeper, finally, error);
}

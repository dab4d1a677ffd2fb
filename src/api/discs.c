#include "api/handle.h"
#include "emulator/disc_box.h"
#include "emulator/media.h"
#include "emulator/unsaved.h"
#include "media/disc_shelf.h"
#include "media/merge.h"

static struct pw_image *wrapped(struct image image)
{
    return memory_copy(&(struct pw_image){.image = image}, sizeof(struct pw_image));
}

bool pw_get_disc(struct pw_machine *machine, unsigned number, struct pw_disc *disc)
{
    return machine && disc && disc_box_get(machine->emulator->discs, number, disc);
}

uint64_t pw_disc_with_unsaved(struct pw_machine *machine, unsigned number)
{
    struct pw_disc disc;
    if (!pw_get_disc(machine, number, &disc))
        return 0;
    return disc.drive == 0 ? emulator_disc_with_unsaved(machine->emulator, disc.present) : disc.present;
}

bool pw_insert_disc(struct pw_machine *machine, unsigned drive, unsigned number, struct pw_error *error)
{
    return GIVEN(machine, error) && emulator_insert_disc(machine->emulator, drive, number, error);
}

uint64_t pw_take_undone(struct pw_machine *machine, unsigned number)
{
    return machine ? disc_box_take_undone(machine->emulator->discs, number) : 0;
}

struct pw_image *pw_disc_image(struct pw_machine *machine, uint64_t condition, char **left_out)
{
    const struct disc_shelf *shelf = machine ? machine_disc_shelf(machine->emulator->machine) : NULL;
    if (!shelf || !disc_shelf_image(shelf, condition))
        return NULL;
    AUTO_BUFFER warnings = {0};
    struct image image = disc_shelf_export(shelf, condition, left_out ? &warnings : NULL);
    if (left_out)
        *left_out = warnings.size ? buffer_take(&warnings) : NULL;
    return wrapped(image);
}

void pw_set_disc_hook(struct pw_machine *machine, pw_disc_function *hook, void *context)
{
    if (machine)
        disc_box_set_hook(machine->emulator->discs, hook, context);
}

bool pw_image_holds(const struct pw_image *image, const struct pw_image *changed, const struct pw_image *base)
{
    return image && changed && base && disc_holds(&image->image, &changed->image, &base->image);
}

struct pw_image *pw_image_merge(const struct pw_image *base, const struct pw_image *ours, const struct pw_image *theirs)
{
    struct image merged;
    return base && ours && theirs && disc_merge(&base->image, &ours->image, &theirs->image, &merged) ? wrapped(merged)
                                                                                                     : NULL;
}

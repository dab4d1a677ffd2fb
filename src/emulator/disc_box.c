#include "emulator/disc_box.h"

#include "base/containers.h"
#include "base/text.h"
#include "emulator/media.h"
#include "machine/state.h"

#include <string.h>

/* The conditions are ids on the shelf, and are held there. */
struct boxed_disc {
    char *name, *origin; /* the second is the whole path of its file, or its name again; or NULL if from a state */
    struct disc_label *labels;
    uint64_t original, first, present, furthest;
    uint64_t base; /* where the history starts, or when it first went in */
    uint64_t *undone;
};

struct disc_box {
    struct machine *machine;
    struct disc_shelf *shelf;
    struct boxed_disc *discs;
    uint64_t furthest_cycle;
    pw_disc_function *hook;
    void *hook_context;
};

static const struct floppy *floppy_of(const struct disc_box *box)
{
    return &machine_state(box->machine)->floppy;
}

static void set_condition(struct disc_box *box, uint64_t *field, uint64_t id)
{
    disc_shelf_keep(box->shelf, id);
    disc_shelf_release(box->shelf, *field);
    *field = id;
}

static unsigned add_disc(struct disc_box *box, const char *name, const char *origin, uint64_t id)
{
    struct boxed_disc disc = {.name = text_copy(name),
                              .origin = origin ? text_copy(origin) : NULL,
                              .original = disc_shelf_original(box->shelf, id)};
    uint64_t *const conditions[] = {&disc.first, &disc.present, &disc.furthest, &disc.base};
    for (size_t i = 0; i < COUNT_OF(conditions); i++)
        set_condition(box, conditions[i], id);
    arrput(box->discs, disc);
    return (unsigned)arrlenu(box->discs) - 1;
}

static struct boxed_disc *find_labelled(const struct disc_box *box, struct disc_label label)
{
    for (size_t i = 0; i < arrlenu(box->discs); i++)
        for (size_t j = 0; j < arrlenu(box->discs[i].labels); j++)
            if (box->discs[i].labels[j].id == label.id && box->discs[i].labels[j].twin == label.twin)
                return &box->discs[i];
    return NULL;
}

/* A label that is not known came with a state or a recording, and starts a disc of its own. */
static struct boxed_disc *disc_labelled(struct disc_box *box, struct disc_label label, uint64_t first)
{
    struct boxed_disc *disc = find_labelled(box, label);
    if (disc)
        return disc;
    unsigned number = add_disc(box, disc_shelf_image(box->shelf, first)->name, NULL, first);
    arrput(box->discs[number].labels, label);
    return &box->discs[number];
}

static struct disc_label label_in(const struct disc_box *box, unsigned drive)
{
    const struct drive *in = &floppy_of(box)->drives[drive];
    return (struct disc_label){in->disc ? in->inserted : 0, in->twin};
}

static void set_present(struct disc_box *box, struct disc_label label, uint64_t id)
{
    uint64_t first = disc_shelf_image(box->shelf, label.id) ? label.id : id;
    set_condition(box, &disc_labelled(box, label, first)->present, id);
}

void disc_box_note(struct disc_box *box)
{
    const struct floppy *floppy = floppy_of(box);
    for (size_t i = 0; i < arrlenu(box->discs); i++)
        set_condition(box, &box->discs[i].present, box->discs[i].base);
    AUTO_ARRAY struct departure *departures = disc_shelf_departures(box->shelf, floppy->last_departure);
    for (size_t i = arrlenu(departures); i-- > 0;)
        set_present(box, departures[i].label, departures[i].id);
    for (unsigned drive = 0; drive < FLOPPY_DRIVES; drive++)
        if (floppy->drives[drive].disc)
            set_present(box, label_in(box, drive), floppy_shelve(floppy, box->shelf, drive));

    if (machine_cycles(box->machine) < box->furthest_cycle)
        return;
    box->furthest_cycle = machine_cycles(box->machine);
    for (size_t i = 0; i < arrlenu(box->discs); i++)
        set_condition(box, &box->discs[i].furthest, box->discs[i].present);
}

/* The present is all that there is now. */
static void undo_future(struct disc_box *box)
{
    box->furthest_cycle = UINT64_MAX;
    disc_box_note(box);
    box->furthest_cycle = machine_cycles(box->machine);
    for (size_t i = 0; i < arrlenu(box->discs); i++) {
        struct boxed_disc *disc = &box->discs[i];
        if (disc->furthest != disc->present && disc->furthest != disc->first) {
            disc_shelf_keep(box->shelf, disc->furthest);
            arrput(disc->undone, disc->furthest);
        }
        set_condition(box, &disc->furthest, disc->present);
    }
}

static void watch_history(void *box, bool forgetting)
{
    if (forgetting)
        undo_future(box);
    else
        disc_box_note(box);
}

/* A state leaves alone the discs that are not in its drives. A recording may put any of them in, as they first were. */
void disc_box_restored(struct disc_box *box, bool is_replay)
{
    for (size_t i = 0; i < arrlenu(box->discs); i++)
        set_condition(box, &box->discs[i].base, is_replay ? box->discs[i].first : box->discs[i].present);
    for (unsigned drive = 0; drive < FLOPPY_DRIVES; drive++) {
        uint64_t id = floppy_shelve(floppy_of(box), box->shelf, drive);
        if (id)
            set_condition(box, &disc_labelled(box, label_in(box, drive), id)->base, id);
    }
    undo_future(box);
}

struct disc_box *disc_box_new(struct machine *machine, struct history *history)
{
    struct disc_box *box = memory_new(sizeof *box);
    *box = (struct disc_box){.machine = machine, .shelf = machine_disc_shelf(machine)};
    history_set_watcher(history, watch_history, box);
    return box;
}

void disc_box_free(struct disc_box *box)
{
    for (size_t i = 0; i < arrlenu(box->discs); i++) {
        free(box->discs[i].name);
        free(box->discs[i].origin);
        arrfree(box->discs[i].labels);
        arrfree(box->discs[i].undone);
    }
    arrfree(box->discs);
    free(box);
}

void disc_box_set_hook(struct disc_box *box, pw_disc_function *hook, void *context)
{
    box->hook = hook;
    box->hook_context = context;
}

static bool is_in_drive(const struct disc_box *box, unsigned number, unsigned drive)
{
    return find_labelled(box, label_in(box, drive)) == &box->discs[number];
}

bool disc_box_admit(struct disc_box *box, unsigned drive, const struct pw_image *image, unsigned *number,
                    struct pw_error *error)
{
    uint64_t id;
    if (!disc_shelf_add(box->shelf, &image->image, &id, error))
        return false;
    disc_box_note(box);
    AUTO_FREE char *origin = image->path ? host_find_file(NULL, image->path) : NULL;
    origin = origin ? origin : text_copy(image->image.name);
    unsigned count = (unsigned)arrlenu(box->discs);
    struct pw_disc_offer offer = {drive, image->path, image, count, count, NULL};
    for (unsigned i = count; i-- > 0;)
        if (box->discs[i].original == id && box->discs[i].origin && strcmp(box->discs[i].origin, origin) == 0 &&
            !is_in_drive(box, i, !drive))
            offer.number = i;

    bool admitted = !box->hook || box->hook(box->hook_context, &offer, error);
    if (admitted && offer.number >= count) {
        bool has_kept = offer.kept && offer.kept->image.kind == IMAGE_DISC;
        offer.number = add_disc(box, image->image.name, origin,
                                has_kept ? disc_shelf_overlay(box->shelf, id, &offer.kept->image) : id);
    }
    emulator_free_image(offer.kept);
    *number = offer.number;
    return admitted;
}

bool disc_box_label(struct disc_box *box, unsigned drive, unsigned number, struct input *input, struct pw_error *error)
{
    disc_box_note(box);
    if (number >= arrlenu(box->discs))
        return error_set(error, PW_ERROR_USAGE, "there is no disc %u", number);
    struct boxed_disc *disc = &box->discs[number];
    if (is_in_drive(box, number, !drive))
        return error_set(error, PW_ERROR_USAGE, "%s: it is already in drive %u", disc->name, !drive);
    for (struct disc_label label = {disc->present, 0}; label.twin < DISC_TWINS; label.twin++) {
        const struct boxed_disc *owner = find_labelled(box, label);
        if (owner && owner != disc)
            continue;
        if (!owner) {
            disc_shelf_keep(box->shelf, label.id);
            arrput(disc->labels, label);
        }
        *input = (struct input){INPUT_DISC, (uint16_t)(drive + FLOPPY_DRIVES * label.twin), label.id};
        return true;
    }
    return error_set(error, PW_ERROR_LIMIT, "%s: a run takes no more than %d discs whose contents are equal",
                     disc->name, DISC_TWINS);
}

bool disc_box_get(struct disc_box *box, unsigned number, struct pw_disc *disc)
{
    disc_box_note(box);
    if (number >= arrlenu(box->discs))
        return false;
    const struct boxed_disc *own = &box->discs[number];
    int drive = is_in_drive(box, number, 0) ? 0 : is_in_drive(box, number, 1) ? 1 : -1;
    *disc = (struct pw_disc){.name = own->name,
                             .drive = drive,
                             .is_busy = drive >= 0 && floppy_is_busy(floppy_of(box)),
                             .original = own->original,
                             .first = own->first,
                             .present = own->present,
                             .furthest = own->furthest};
    return true;
}

uint64_t disc_box_take_undone(struct disc_box *box, unsigned number)
{
    if (number >= arrlenu(box->discs) || arrlenu(box->discs[number].undone) == 0)
        return 0;
    uint64_t id = arrpop(box->discs[number].undone);
    disc_shelf_release(box->shelf, id);
    return id;
}

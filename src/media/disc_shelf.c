#include "media/disc_shelf.h"

#include "base/containers.h"
#include "base/hash.h"

#include <string.h>

enum { LONGEST_NAME = 1024, MOST_SAVED_DISCS = 10000 };

/* An image, and those of its tracks that a head has been over. */
struct original {
    uint64_t id;
    struct image image;
    struct track *tracks[DISC_SLOTS];
};

struct rewritten_track {
    uint64_t stamp;
    unsigned discs; /* that have it */
    struct track track;
    UT_hash_handle hh;
};

struct disc {
    uint64_t id;
    unsigned holds;
    bool is_listed; /* by the call in hand */
    struct original *original;
    struct rewritten_track *rewritten[DISC_SLOTS];
    UT_hash_handle hh;
};

struct disc_shelf {
    struct original **originals;
    struct disc *discs;             /* by id */
    struct rewritten_track *tracks; /* by stamp */
    struct departure *departures;   /* numbered from 1 */
    struct track spare;
};

struct disc_shelf *disc_shelf_new(void)
{
    return memory_new(sizeof(struct disc_shelf));
}

static void remove_disc(struct disc_shelf *shelf, struct disc *disc)
{
    for (unsigned slot = 0; slot < DISC_SLOTS; slot++) {
        struct rewritten_track *track = disc->rewritten[slot];
        if (track && --track->discs == 0 && shelf->tracks) {
            HASH_DEL(shelf->tracks, track);
            free(track);
        }
    }
    HASH_DEL(shelf->discs, disc);
    free(disc);
}

void disc_shelf_free(struct disc_shelf *shelf)
{
    if (!shelf)
        return;
    while (shelf->discs)
        remove_disc(shelf, shelf->discs);
    for (size_t i = 0; i < arrlenu(shelf->originals); i++) {
        image_clear(&shelf->originals[i]->image);
        for (unsigned slot = 0; slot < DISC_SLOTS; slot++)
            free(shelf->originals[i]->tracks[slot]);
        free(shelf->originals[i]);
    }
    arrfree(shelf->originals);
    arrfree(shelf->departures);
    free(shelf);
}

static struct disc *find_disc(const struct disc_shelf *shelf, uint64_t id)
{
    struct disc *disc = NULL;
    HASH_FIND(hh, shelf->discs, &id, sizeof id, disc);
    return disc;
}

static void add_disc(struct disc_shelf *shelf, struct disc *disc)
{
    HASH_ADD(hh, shelf->discs, id, sizeof disc->id, disc);
}

static uint64_t hash_with(uint64_t hash, uint64_t more)
{
    uint8_t both[2 * sizeof hash];
    for (size_t i = 0; i < sizeof both; i++)
        both[i] = (uint8_t)((i < sizeof hash ? hash : more) >> i % sizeof hash * 8);
    return hash_bytes(both, sizeof both) | 1;
}

bool disc_shelf_add(struct disc_shelf *shelf, const struct image *image, uint64_t *id, struct pw_error *error)
{
    if (image->kind != IMAGE_DISC)
        return error_set(error, PW_ERROR_FORMAT, "%s: this is a tape, not a disc", image->name);
    if (!disc_check(image, error))
        return error_prefix(error, "%s", image->name);
    *id = hash_with(hash_bytes(image->bytes.data, image->bytes.size), image->format);
    if (find_disc(shelf, *id))
        return true;

    struct original *original = memory_new(sizeof *original);
    original->id = *id;
    original->image = image_copy(image);
    arrput(shelf->originals, original);
    add_disc(shelf, memory_copy(&(struct disc){.id = *id, .holds = 1, .original = original}, sizeof(struct disc)));
    return true;
}

const struct image *disc_shelf_image(const struct disc_shelf *shelf, uint64_t id)
{
    const struct disc *disc = find_disc(shelf, id);
    return disc ? &disc->original->image : NULL;
}

uint64_t disc_shelf_original(const struct disc_shelf *shelf, uint64_t id)
{
    return find_disc(shelf, id)->original->id;
}

const struct track *disc_shelf_track(struct disc_shelf *shelf, uint64_t id, unsigned slot)
{
    const struct disc *disc = find_disc(shelf, id);
    if (disc->rewritten[slot])
        return &disc->rewritten[slot]->track;
    struct track **track = &disc->original->tracks[slot];
    if (!*track) {
        *track = memory_new(sizeof **track);
        disc_decode_track(&disc->original->image, slot, *track);
    }
    return *track;
}

struct track *disc_shelf_spare_track(struct disc_shelf *shelf)
{
    track_erase(&shelf->spare);
    return &shelf->spare;
}

/* A stamp is even but never 0, and an image's id is odd, so no id is 0. */
uint64_t disc_track_stamp(unsigned slot, const struct track *track)
{
    return hash_with(hash_bytes(track->cells, track_size(track)), (uint64_t)slot << 32 | track->length) << 1;
}

uint64_t disc_shelf_stamp(const struct disc_shelf *shelf, uint64_t id, unsigned slot)
{
    const struct rewritten_track *rewritten = find_disc(shelf, id)->rewritten[slot];
    return rewritten ? rewritten->stamp : 0;
}

uint64_t disc_shelf_rewrite(struct disc_shelf *shelf, uint64_t id, unsigned slot, const struct track *track)
{
    uint64_t stamp = disc_track_stamp(slot, track), new_id = id ^ disc_shelf_stamp(shelf, id, slot) ^ stamp;
    if (find_disc(shelf, new_id))
        return new_id;

    struct rewritten_track *rewritten = NULL;
    HASH_FIND(hh, shelf->tracks, &stamp, sizeof stamp, rewritten);
    if (!rewritten) {
        rewritten = memory_new(sizeof *rewritten);
        rewritten->stamp = stamp;
        rewritten->track = *track;
        HASH_ADD(hh, shelf->tracks, stamp, sizeof stamp, rewritten);
    }
    struct disc *disc = memory_copy(find_disc(shelf, id), sizeof *disc);
    disc->id = new_id;
    disc->holds = 0;
    disc->rewritten[slot] = rewritten;
    for (unsigned i = 0; i < DISC_SLOTS; i++)
        if (disc->rewritten[i])
            disc->rewritten[i]->discs++;
    add_disc(shelf, disc);
    return new_id;
}

uint64_t disc_shelf_overlay(struct disc_shelf *shelf, uint64_t id, const struct image *later)
{
    const struct image *original = disc_shelf_image(shelf, id);
    for (unsigned slot = 0; slot < DISC_SLOTS; slot++) {
        struct track was, is;
        disc_decode_track(original, slot, &was);
        disc_decode_track(later, slot, &is);
        if (!track_equals(&was, &is))
            id = disc_shelf_rewrite(shelf, id, slot, &is);
    }
    return id;
}

void disc_shelf_keep(struct disc_shelf *shelf, uint64_t id)
{
    struct disc *disc = find_disc(shelf, id);
    if (disc)
        disc->holds++;
}

void disc_shelf_release(struct disc_shelf *shelf, uint64_t id)
{
    struct disc *disc = find_disc(shelf, id);
    if (disc)
        disc->holds--;
}

uint32_t disc_shelf_add_departure(struct disc_shelf *shelf, struct departure departure)
{
    /* Running the same stretch again adds nothing. */
    for (uint32_t i = departure.previous; i < arrlenu(shelf->departures); i++) {
        const struct departure *known = &shelf->departures[i];
        if (known->previous == departure.previous && known->id == departure.id &&
            known->label.id == departure.label.id && known->label.twin == departure.label.twin)
            return i + 1;
    }
    disc_shelf_keep(shelf, departure.id);
    arrput(shelf->departures, departure);
    return (uint32_t)arrlenu(shelf->departures);
}

struct departure *disc_shelf_departures(const struct disc_shelf *shelf, uint32_t last)
{
    struct departure *chain = NULL;
    for (; last > 0 && last <= arrlenu(shelf->departures); last = shelf->departures[last - 1].previous)
        arrput(chain, shelf->departures[last - 1]);
    return chain;
}

/* Marks the discs that are listed, and returns a growing array with each of them once. */
static struct disc **mark_listed(struct disc_shelf *shelf, const uint64_t *ids, size_t count)
{
    struct disc **listed = NULL;
    for (struct disc *disc = shelf->discs; disc; disc = disc->hh.next)
        disc->is_listed = false;
    for (size_t i = 0; i < count; i++) {
        struct disc *disc = find_disc(shelf, ids[i]);
        if (disc && !disc->is_listed) {
            disc->is_listed = true;
            arrput(listed, disc);
        }
    }
    return listed;
}

void disc_shelf_sweep(struct disc_shelf *shelf, const uint64_t *in_use, size_t count)
{
    struct disc **listed = mark_listed(shelf, in_use, count);
    arrfree(listed);
    for (struct disc *disc = shelf->discs, *next; disc; disc = next) {
        next = disc->hh.next;
        if (disc->holds == 0 && !disc->is_listed)
            remove_disc(shelf, disc);
    }
}

struct image disc_shelf_export(const struct disc_shelf *shelf, uint64_t id, struct buffer *warnings)
{
    const struct disc *disc = find_disc(shelf, id);
    const struct image *original = &disc->original->image;
    if (id == disc->original->id) {
        struct buffer bytes = {0};
        buffer_append(&bytes, original->bytes.data, original->bytes.size);
        return image_made(original->name, original->format, &bytes);
    }
    const struct track *tracks[DISC_SLOTS];
    for (unsigned slot = 0; slot < DISC_SLOTS; slot++)
        tracks[slot] = disc->rewritten[slot] ? &disc->rewritten[slot]->track : NULL;
    AUTO_BUFFER left_out = {0};
    struct image image = disc_with_tracks(original, tracks, warnings ? warnings : &left_out);
    if (left_out.size == 0)
        return image;
    image_clear(&image);
    return disc_as_hfe(original, tracks, DISC_CYLINDERS);
}

/* A disc is its image's format, name and bytes, then for each slot whether a rewritten track follows. */
static void save_disc(struct serialiser *serialiser, const struct disc *disc)
{
    const struct image *image = &disc->original->image;
    uint8_t format = (uint8_t)image->format;
    uint32_t name_size = (uint32_t)MIN(strlen(image->name), LONGEST_NAME);
    uint32_t size = (uint32_t)image->bytes.size;
    serialise_u8(serialiser, &format);
    serialise_u32(serialiser, &name_size);
    serialise_u32(serialiser, &size);
    serialise_bytes(serialiser, image->name, name_size);
    serialise_bytes(serialiser, (void *)image->bytes.data, size);
    for (unsigned slot = 0; slot < DISC_SLOTS; slot++) {
        bool rewritten = disc->rewritten[slot];
        serialise_bool(serialiser, &rewritten);
        if (rewritten)
            track_serialise(serialiser, &disc->rewritten[slot]->track);
    }
}

/* Returns its id, or 0 if the load has failed. */
static uint64_t load_image(struct serialiser *serialiser, struct disc_shelf *shelf)
{
    uint8_t format = 0;
    uint32_t name_size = 0, size = 0;
    serialise_u8_below(serialiser, &format, IMAGE_FORMATS);
    serialise_u32(serialiser, &name_size);
    serialise_u32(serialiser, &size);
    serialiser_require(serialiser, !format_is_tape(format) && name_size <= LONGEST_NAME && size <= serialiser->left);
    if (serialiser->failed)
        return 0;

    AUTO_IMAGE(image);
    void *bytes = memory_resize(NULL, size);
    image.format = format;
    image.name = memory_new(name_size + 1);
    serialise_bytes(serialiser, image.name, name_size);
    serialise_bytes(serialiser, bytes, size);
    image.bytes = (struct bytes){bytes, size};
    uint64_t id = 0;
    serialiser_require(serialiser, !serialiser->failed && disc_shelf_add(shelf, &image, &id, NULL));
    return id;
}

static void load_disc(struct serialiser *serialiser, struct disc_shelf *shelf)
{
    uint64_t id = load_image(serialiser, shelf);
    for (unsigned slot = 0; slot < DISC_SLOTS && !serialiser->failed; slot++) {
        bool rewritten = false;
        serialise_bool(serialiser, &rewritten);
        if (!rewritten)
            continue;
        struct track *track = disc_shelf_spare_track(shelf);
        track_serialise(serialiser, track);
        if (!serialiser->failed)
            id = disc_shelf_rewrite(shelf, id, slot, track);
    }
    disc_shelf_keep(shelf, id);
}

void disc_shelf_serialise(struct serialiser *serialiser, struct disc_shelf *shelf, const uint64_t *ids, size_t count)
{
    AUTO_ARRAY struct disc **discs = mark_listed(shelf, ids, serialiser_is_loading(serialiser) ? 0 : count);
    uint32_t total = (uint32_t)arrlenu(discs);
    serialise_u32(serialiser, &total);
    serialiser_limit(serialiser, total <= MOST_SAVED_DISCS, "more than 10000 discs");
    for (uint32_t i = 0; i < total && !serialiser->failed; i++) {
        if (serialiser_is_loading(serialiser))
            load_disc(serialiser, shelf);
        else
            save_disc(serialiser, discs[i]);
    }
}

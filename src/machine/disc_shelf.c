#include "machine/disc_shelf.h"

#include "base/hash.h"
#include "base/text.h"
#include "media/disc.h"

enum { LONGEST_NAME = 1024 };
#define MOST_ARCHIVED_DISCS 10000

/* An image, and those of its tracks that a head has been over. */
struct original {
    struct image image;
    struct track *tracks[DISC_SLOTS];
};

struct rewritten_track {
    uint64_t stamp;
    unsigned discs; /* that have it */
    struct track track;
};

struct disc {
    uint64_t id;
    bool kept;
    struct original *original;
    struct rewritten_track *rewritten[DISC_SLOTS];
};

struct disc_shelf {
    GPtrArray *originals;
    GHashTable *discs, *tracks; /* sets, keyed by the first field */
    struct track spare;
};

static void free_original(void *pointer)
{
    struct original *original = pointer;
    image_clear(&original->image);
    for (unsigned slot = 0; slot < DISC_SLOTS; slot++)
        g_free(original->tracks[slot]);
    g_free(original);
}

struct disc_shelf *disc_shelf_new(void)
{
    struct disc_shelf *shelf = g_new(struct disc_shelf, 1);
    shelf->originals = g_ptr_array_new_with_free_func(free_original);
    shelf->discs = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    shelf->tracks = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    return shelf;
}

void disc_shelf_free(struct disc_shelf *shelf)
{
    if (!shelf)
        return;
    g_ptr_array_unref(shelf->originals);
    g_hash_table_unref(shelf->discs);
    g_hash_table_unref(shelf->tracks);
    g_free(shelf);
}

static const struct disc *find_disc(const struct disc_shelf *shelf, uint64_t id)
{
    return g_hash_table_lookup(shelf->discs, &id);
}

static uint64_t hash_with(uint64_t hash, uint64_t more)
{
    const uint64_t both[] = {GUINT64_TO_LE(hash), GUINT64_TO_LE(more)};
    return hash_bytes(both, sizeof both) | 1;
}

bool disc_shelf_add(struct disc_shelf *shelf, const struct image *image, uint64_t *id, struct pw_error *error)
{
    if (image->kind != IMAGE_DISC)
        return error_set(error, PW_ERROR_FORMAT, "%s: this is a tape, not a disc", image->name);
    if (!disc_check(image, error))
        return error_prefix(error, "%s", image->name);
    *id = hash_with(hash_bytes(g_bytes_get_data(image->bytes, NULL), g_bytes_get_size(image->bytes)), image->format);
    if (find_disc(shelf, *id))
        return true;

    struct disc *disc = g_new0(struct disc, 1);
    disc->id = *id;
    disc->kept = true;
    disc->original = g_new0(struct original, 1);
    disc->original->image = *image;
    disc->original->image.name = text_printable(image->name);
    g_bytes_ref(image->bytes);
    g_ptr_array_add(shelf->originals, disc->original);
    g_hash_table_add(shelf->discs, disc);
    return true;
}

const struct image *disc_shelf_image(const struct disc_shelf *shelf, uint64_t id)
{
    const struct disc *disc = find_disc(shelf, id);
    return disc ? &disc->original->image : NULL;
}

const struct track *disc_shelf_track(struct disc_shelf *shelf, uint64_t id, unsigned slot)
{
    const struct disc *disc = find_disc(shelf, id);
    if (disc->rewritten[slot])
        return &disc->rewritten[slot]->track;
    struct track **track = &disc->original->tracks[slot];
    if (!*track) {
        *track = g_new(struct track, 1);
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

    struct rewritten_track *rewritten = g_hash_table_lookup(shelf->tracks, &stamp);
    if (!rewritten) {
        rewritten = g_new0(struct rewritten_track, 1);
        rewritten->stamp = stamp;
        rewritten->track = *track;
        g_hash_table_add(shelf->tracks, rewritten);
    }
    struct disc *disc = g_memdup2(find_disc(shelf, id), sizeof *disc);
    disc->id = new_id;
    disc->kept = false;
    disc->rewritten[slot] = rewritten;
    for (unsigned i = 0; i < DISC_SLOTS; i++)
        if (disc->rewritten[i])
            disc->rewritten[i]->discs++;
    g_hash_table_add(shelf->discs, disc);
    return new_id;
}

void disc_shelf_keep(struct disc_shelf *shelf, uint64_t id)
{
    struct disc *disc = g_hash_table_lookup(shelf->discs, &id);
    if (disc)
        disc->kept = true;
}

void disc_shelf_sweep(struct disc_shelf *shelf, const uint64_t *in_use, size_t count)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (size_t i = 0; i < count; i++)
        g_hash_table_add(listed, (void *)&in_use[i]);
    GHashTableIter discs;
    g_hash_table_iter_init(&discs, shelf->discs);
    for (void *key = NULL; g_hash_table_iter_next(&discs, &key, NULL);) {
        const struct disc *disc = key;
        if (disc->kept || g_hash_table_contains(listed, &disc->id))
            continue;
        for (unsigned slot = 0; slot < DISC_SLOTS; slot++)
            if (disc->rewritten[slot] && --disc->rewritten[slot]->discs == 0)
                g_hash_table_remove(shelf->tracks, disc->rewritten[slot]);
        g_hash_table_iter_remove(&discs);
    }
}

GBytes *disc_shelf_export(const struct disc_shelf *shelf, uint64_t id, GString *warnings)
{
    const struct disc *disc = find_disc(shelf, id);
    const struct track *tracks[DISC_SLOTS];
    for (unsigned slot = 0; slot < DISC_SLOTS; slot++)
        tracks[slot] = disc->rewritten[slot] ? &disc->rewritten[slot]->track : NULL;
    return disc_with_tracks(&disc->original->image, tracks, warnings);
}

/* A disc is its image's format, name and bytes, then for each slot whether a rewritten track follows. */
static void save_disc(struct serialiser *serialiser, const struct disc *disc)
{
    const struct image *image = &disc->original->image;
    uint8_t format = (uint8_t)image->format;
    uint32_t name_size = (uint32_t)MIN(strlen(image->name), LONGEST_NAME);
    uint32_t size = (uint32_t)g_bytes_get_size(image->bytes);
    serialise_u8(serialiser, &format);
    serialise_u32(serialiser, &name_size);
    serialise_u32(serialiser, &size);
    serialise_bytes(serialiser, image->name, name_size);
    serialise_bytes(serialiser, (void *)g_bytes_get_data(image->bytes, NULL), size);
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
    serialise_u8_below(serialiser, &format, IMAGE_HFE + 1);
    serialise_u32(serialiser, &name_size);
    serialise_u32(serialiser, &size);
    serialiser_require(serialiser, name_size <= LONGEST_NAME && size <= serialiser->left);
    if (serialiser->failed)
        return 0;

    AUTO_IMAGE(image);
    void *bytes = g_malloc(size);
    image.format = format;
    image.name = g_malloc0(name_size + 1);
    serialise_bytes(serialiser, image.name, name_size);
    serialise_bytes(serialiser, bytes, size);
    image.bytes = g_bytes_new_take(bytes, size);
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
    g_autoptr(GPtrArray) discs = g_ptr_array_new();
    for (size_t i = 0; i < count && !serialiser_is_loading(serialiser); i++) {
        void *disc = g_hash_table_lookup(shelf->discs, &ids[i]);
        if (disc && !g_ptr_array_find(discs, disc, NULL))
            g_ptr_array_add(discs, disc);
    }
    uint32_t total = discs->len;
    serialise_u32(serialiser, &total);
    serialiser_limit(serialiser, total <= MOST_ARCHIVED_DISCS, "more than " G_STRINGIFY(MOST_ARCHIVED_DISCS) " discs");
    for (uint32_t i = 0; i < total && !serialiser->failed; i++) {
        if (serialiser_is_loading(serialiser))
            load_disc(serialiser, shelf);
        else
            save_disc(serialiser, discs->pdata[i]);
    }
}

#include "media/tape_shelf.h"

#include "base/containers.h"
#include "base/hash.h"

struct shelved_tape {
    uint64_t id;
    struct bytes image;
    uint32_t run_count;
    struct tape *decoded; /* or NULL */
};

struct tape_shelf {
    struct shelved_tape *tapes;
};

struct tape_shelf *tape_shelf_new(void)
{
    return memory_new(sizeof(struct tape_shelf));
}

void tape_shelf_free(struct tape_shelf *shelf)
{
    if (!shelf)
        return;
    for (size_t i = 0; i < arrlenu(shelf->tapes); i++) {
        free((void *)shelf->tapes[i].image.data);
        tape_free(shelf->tapes[i].decoded);
    }
    arrfree(shelf->tapes);
    free(shelf);
}

static struct shelved_tape *find(const struct tape_shelf *shelf, uint64_t id)
{
    for (size_t i = 0; i < arrlenu(shelf->tapes); i++)
        if (shelf->tapes[i].id == id)
            return &shelf->tapes[i];
    return NULL;
}

/* A few hundred bytes can stand for the longest tape, so no more than that much stays decoded. */
static void make_room(const struct tape_shelf *shelf, size_t runs)
{
    for (size_t i = arrlenu(shelf->tapes); i-- > 0;) {
        struct shelved_tape *shelved = &shelf->tapes[i];
        if (shelved->decoded && (runs += shelved->run_count) > TAPE_MOST_RUNS) {
            tape_free(shelved->decoded);
            shelved->decoded = NULL;
        }
    }
}

const struct tape *tape_shelf_find(const struct tape_shelf *shelf, uint64_t id)
{
    struct shelved_tape *shelved = find(shelf, id);
    if (shelved && !shelved->decoded) {
        make_room(shelf, shelved->run_count);
        shelved->decoded = tape_decode(shelved->image, NULL);
    }
    return shelved ? shelved->decoded : NULL;
}

bool tape_shelf_add(struct tape_shelf *shelf, const char *name, struct bytes image, uint64_t *id,
                    struct pw_error *error)
{
    uint64_t hash = hash_bytes(image.data, image.size);
    struct shelved_tape shelved = {.id = MAX(hash, 1)};
    if (!find(shelf, shelved.id)) {
        if (!(shelved.decoded = tape_decode(image, error)))
            return error_prefix(error, "%s", name);
        shelved.image = (struct bytes){memory_copy(image.data, image.size), image.size};
        shelved.run_count = shelved.decoded->run_count;
        make_room(shelf, shelved.run_count);
        arrput(shelf->tapes, shelved);
    }
    *id = shelved.id;
    return true;
}

/* Returns how many runs it has. */
static size_t serialise_image(struct serialiser *serialiser, struct tape_shelf *shelf, uint64_t id)
{
    bool is_loading = serialiser_is_loading(serialiser);
    uint32_t size = is_loading ? 0 : (uint32_t)find(shelf, id)->image.size;
    serialise_u32(serialiser, &size);
    serialiser_require(serialiser, size <= serialiser->left);
    if (serialiser->failed)
        return 0;
    AUTO_FREE uint8_t *loaded = is_loading ? memory_resize(NULL, size) : NULL;
    serialise_bytes(serialiser, is_loading ? loaded : (void *)find(shelf, id)->image.data, size);
    if (is_loading)
        serialiser_require(serialiser, tape_shelf_add(shelf, "tape", (struct bytes){loaded, size}, &id, NULL));
    return serialiser->failed ? 0 : find(shelf, id)->run_count;
}

void tape_shelf_serialise(struct serialiser *serialiser, struct tape_shelf *shelf, const uint64_t *ids, size_t count)
{
    enum { MOST_TAPES = 1000, MOST_RUNS = 10 * TAPE_MOST_RUNS };
    uint32_t total = (uint32_t)count;
    serialise_u32(serialiser, &total);
    serialiser_limit(serialiser, total <= MOST_TAPES, "more than 1000 tapes");
    size_t runs = 0;
    for (uint32_t i = 0; i < total && !serialiser->failed; i++) {
        runs += serialise_image(serialiser, shelf, serialiser_is_loading(serialiser) ? 0 : ids[i]);
        serialiser_limit(serialiser, runs <= MOST_RUNS,
                         "tapes with more changes of tone between them than ten tapes may have");
    }
}

#include "machine/cassette.h"

#include "base/cycles.h"
#include "base/hash.h"

#define MOST_ARCHIVED_TAPES 16

struct shelved_tape {
    uint64_t id;
    GBytes *image;
    struct tape *tape;
};

struct tape_shelf {
    GArray *tapes;
};

static void clear_shelved_tape(void *element)
{
    struct shelved_tape *shelved = element;
    g_bytes_unref(shelved->image);
    tape_free(shelved->tape);
}

struct tape_shelf *tape_shelf_new(void)
{
    struct tape_shelf *shelf = g_new(struct tape_shelf, 1);
    shelf->tapes = g_array_new(FALSE, FALSE, sizeof(struct shelved_tape));
    g_array_set_clear_func(shelf->tapes, clear_shelved_tape);
    return shelf;
}

void tape_shelf_free(struct tape_shelf *shelf)
{
    if (shelf)
        g_array_unref(shelf->tapes);
    g_free(shelf);
}

static const struct shelved_tape *find(const struct tape_shelf *shelf, uint64_t id)
{
    for (guint i = 0; i < shelf->tapes->len; i++)
        if (g_array_index(shelf->tapes, struct shelved_tape, i).id == id)
            return &g_array_index(shelf->tapes, struct shelved_tape, i);
    return NULL;
}

const struct tape *tape_shelf_find(const struct tape_shelf *shelf, uint64_t id)
{
    const struct shelved_tape *shelved = find(shelf, id);
    return shelved ? shelved->tape : NULL;
}

bool tape_shelf_add(struct tape_shelf *shelf, const char *name, GBytes *image, uint64_t *id, struct pw_error *error)
{
    uint64_t hash = hash_bytes(g_bytes_get_data(image, NULL), g_bytes_get_size(image));
    struct shelved_tape shelved = {.id = MAX(hash, 1)};
    if (!find(shelf, shelved.id)) {
        shelved.tape = tape_decode(image, error);
        if (!shelved.tape)
            return error_prefix(error, "%s", name);
        shelved.image = g_bytes_ref(image);
        g_array_append_val(shelf->tapes, shelved);
    }
    *id = shelved.id;
    return true;
}

static void save_image(struct serialiser *serialiser, const struct shelved_tape *shelved)
{
    uint32_t size = (uint32_t)g_bytes_get_size(shelved->image);
    serialise_u32(serialiser, &size);
    serialise_bytes(serialiser, (void *)g_bytes_get_data(shelved->image, NULL), size);
}

/* Returns how many runs it has. */
static size_t load_image(struct serialiser *serialiser, struct tape_shelf *shelf)
{
    uint32_t size = 0;
    serialise_u32(serialiser, &size);
    serialiser_require(serialiser, size <= serialiser->left);
    if (serialiser->failed)
        return 0;
    void *bytes = g_malloc(size);
    serialise_bytes(serialiser, bytes, size);
    g_autoptr(GBytes) image = g_bytes_new_take(bytes, size);
    uint64_t id = 0;
    serialiser_require(serialiser, tape_shelf_add(shelf, "tape", image, &id, NULL));
    return serialiser->failed ? 0 : find(shelf, id)->tape->run_count;
}

void tape_shelf_serialise(struct serialiser *serialiser, struct tape_shelf *shelf, const uint64_t *ids, size_t count)
{
    uint32_t total = (uint32_t)count;
    serialise_u32(serialiser, &total);
    serialiser_limit(serialiser, total <= MOST_ARCHIVED_TAPES, "more than " G_STRINGIFY(MOST_ARCHIVED_TAPES) " tapes");
    /* A few hundred bytes can stand for the longest tape, so the limit on one is also the limit on all. */
    size_t runs = 0;
    for (uint32_t i = 0; i < total && !serialiser->failed; i++) {
        if (serialiser_is_loading(serialiser))
            runs += load_image(serialiser, shelf);
        else
            save_image(serialiser, find(shelf, ids[i]));
        serialiser_limit(serialiser, runs <= TAPE_MOST_RUNS,
                         "tapes with more changes of tone between them than one may have");
    }
}

/* 0 past the end of the tape. */
static uint32_t quarter_cycles(const struct cassette *deck, const struct tape *tape)
{
    if (!tape || deck->run >= tape->run_count)
        return 0;
    const struct tape_run *run = &tape->runs[deck->run];
    uint64_t start = (uint64_t)run->cycles * deck->quarter;
    return (uint32_t)((start + run->cycles) / run->quarters - start / run->quarters);
}

void cassette_insert(struct cassette *deck, const struct tape_shelf *shelf, uint64_t tape_id)
{
    *deck = (struct cassette){.tape_id = tape_id, .due_at = NEVER};
    deck->cycles_left = quarter_cycles(deck, tape_shelf_find(shelf, tape_id));
}

void cassette_set_motor(struct cassette *deck, bool on, uint64_t now)
{
    if (on && deck->cycles_left > 0) {
        deck->due_at = now + deck->cycles_left;
        deck->cycles_left = 0;
    } else if (!on && deck->due_at != NEVER) {
        deck->cycles_left = (uint32_t)(deck->due_at - now);
        deck->due_at = NEVER;
    }
}

enum tape_tone cassette_play(struct cassette *deck, const struct tape_shelf *shelf)
{
    const struct tape *tape = tape_shelf_find(shelf, deck->tape_id);
    const struct tape_run *run = &tape->runs[deck->run];
    if (++deck->quarter == run->quarters) {
        deck->quarter = 0;
        deck->run++;
    }
    uint32_t cycles = quarter_cycles(deck, tape);
    deck->due_at = cycles ? deck->due_at + cycles : NEVER;
    return run->tone;
}

bool cassette_is_on_shelf(const struct cassette *deck, const struct tape_shelf *shelf)
{
    const struct tape *tape = tape_shelf_find(shelf, deck->tape_id);
    if (tape && deck->run < tape->run_count)
        return deck->quarter < tape->runs[deck->run].quarters;
    bool has_stopped = deck->due_at == NEVER && deck->cycles_left == 0;
    return has_stopped && (tape ? deck->run == tape->run_count : deck->tape_id == 0);
}

void cassette_serialise(struct serialiser *serialiser, struct cassette *deck)
{
    serialise_u64(serialiser, &deck->tape_id);
    serialise_u64(serialiser, &deck->due_at);
    serialise_u32(serialiser, &deck->cycles_left);
    serialise_u32(serialiser, &deck->run);
    serialise_u16(serialiser, &deck->quarter);
    serialiser_require(serialiser, deck->due_at == NEVER || deck->cycles_left == 0);
}

void cassette_describe(const struct cassette *deck, const struct tape_shelf *shelf, struct readout *out)
{
    const struct tape *tape = tape_shelf_find(shelf, deck->tape_id);
    readout_group(out, "cassette");
    readout_choice(out, "tape", tape ? 1U + (deck->due_at != NEVER) : 0,
                   (const char *const[]){"none", "stopped", "playing"});
    if (!tape)
        return;
    uint64_t cycles = (uint64_t)deck->quarter * quarter_cycles(deck, tape);
    for (uint32_t run = 0; run < deck->run; run++)
        cycles += tape->runs[run].cycles;
    readout_number(out, "at", (int64_t)(cycles / PW_CYCLES_PER_SECOND), "s");
    readout_number(out, "length", (int64_t)(tape->cycles / PW_CYCLES_PER_SECOND), "s");
}

/* States and recordings that pass their checksum but hold wild values. The first byte picks a good file, and the rest
 * are changes to its chunks: so an input is small, and is not lost among a machine's 160K of RAM. */
#include "fuzz/guest.h"
#include "fuzz/target.h"
#include "history/envelope.h"
#include "history/history.h"

#include <zlib.h>

enum { ORIGINALS = 2 * MODEL_COUNT * GUEST_SCENES, RECORDED_CYCLES = 400, MOST_CHANGES = 16 };
enum { SHORT_RUN_CYCLES = 3000, LONG_RUN_CYCLES = 45000, LONG_RUN_EVERY = 4 };
enum { TAG_SIZE = 4, CHUNK_HEADER_SIZE = 8, PACKED_SIZE_AT = 18, CHANGED_BYTES_OF_BULK = 512 };

struct place {
    size_t start, size;
};

struct original {
    GByteArray *script;
    GBytes *header, *contents;
    GArray *places; /* each chunk that holds fields, and not more chunks */
};

static void find_places(GArray *places, const uint8_t *contents, size_t start, size_t end)
{
    while (start < end) {
        uint32_t size = 0;
        struct serialiser length = serialiser_loading(contents + start + TAG_SIZE, sizeof size);
        serialise_u32(&length, &size);
        const char *tag = (const char *)contents + start;
        struct place place = {start + CHUNK_HEADER_SIZE, size};
        start = place.start + size;
        if (!strncmp(tag, "FRST", TAG_SIZE) || !strncmp(tag, "LAST", TAG_SIZE))
            find_places(places, contents, place.start, start);
        else
            g_array_append_val(places, place);
    }
}

static GBytes *record(struct machine *machine, enum file_kind kind)
{
    static const struct input inputs[] = {{INPUT_KEY, 0x62, 1}, {INPUT_TYPE, 0, 'a'}, {INPUT_POKE, 0xfe60, 1}};
    struct history *history = history_new(machine);
    uint64_t start = machine_cycles(machine);
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        history_input(history, inputs[i]);
        history_run(history, machine_cycles(machine) + RECORDED_CYCLES);
    }
    struct buffer file = {0};
    if (kind == FILE_STATE)
        history_save(history, &file, NULL);
    else
        history_clip(history, start, UINT64_MAX, &file, NULL);
    history_free(history);
    return g_bytes_new_take(file.data, file.size);
}

static enum file_kind kind_of(unsigned number)
{
    return number % 2;
}

static enum model_id model_of(unsigned number)
{
    return number / 2 % MODEL_COUNT;
}

static const struct original *original_numbered(unsigned number)
{
    static struct original originals[ORIGINALS];
    struct original *original = &originals[number];
    if (original->script)
        return original;
    GByteArray *script = original->script = guest_scene(model_of(number), number / 2 / MODEL_COUNT);
    struct machine *machine = guest_new(model_of(number), script->data, script->len);
    machine_apply(machine, (struct input){INPUT_TYPE, 0, 'A'});
    machine_run(machine, guest_script_cycles(script->data, script->len));
    g_autoptr(GBytes) file = record(machine, kind_of(number));
    machine_free(machine);

    struct envelope envelope;
    const uint8_t *bytes = g_bytes_get_data(file, NULL);
    envelope_open(&envelope, (struct bytes){bytes, g_bytes_get_size(file)}, NULL);
    original->header = g_bytes_new(bytes, PACKED_SIZE_AT);
    struct buffer contents = {0};
    envelope_read_part(&envelope, &contents, NULL);
    original->contents = g_bytes_new_take(contents.data, contents.size);
    original->places = g_array_new(FALSE, FALSE, sizeof(struct place));
    find_places(original->places, g_bytes_get_data(original->contents, NULL), 0, contents.size);
    return original;
}

enum how { SET_BYTE, ADD, SUBTRACT, FILL, HOWS };

/* The top bits of `how` give the width of a field, and the scale of a value. */
static void change_field(uint8_t *field, size_t room, unsigned how, uint8_t value)
{
    size_t width = MIN((size_t)1 << how / HOWS % 4, room);
    uint64_t number = 0, step = (uint64_t)value << how / HOWS / 4 * 4 % 60;
    memcpy(&number, field, width);
    number = GUINT64_TO_LE(GUINT64_FROM_LE(number) + (how % HOWS == ADD ? step : -step));
    if (how % HOWS == ADD || how % HOWS == SUBTRACT)
        memcpy(field, &number, width);
    else
        memset(field, value, how % HOWS == FILL ? width : 1);
}

/* A change is a chunk, an offset of two bytes, a way and a value. Chunks are long only for their arrays, so half of
 * the offsets count from the end, and each reaches only so far. */
static void change(struct serialiser *input, const GArray *places, GByteArray *header, GByteArray *contents)
{
    unsigned number = fuzz_take(input) % (places->len + 1);
    uint16_t where = 0;
    serialise_u16(input, &where);
    unsigned how = fuzz_take(input);
    uint8_t value = fuzz_take(input);
    if (input->failed)
        return;
    bool in_header = number == places->len;
    struct place place = in_header ? (struct place){0, header->len} : g_array_index(places, struct place, number);
    size_t offset = where / 2 % MIN(place.size, CHANGED_BYTES_OF_BULK);
    offset = where % 2 ? place.size - 1 - offset : offset;
    change_field((in_header ? header : contents)->data + place.start + offset, place.size - offset, how, value);
}

/* As envelope_write_part would end the file, but many times faster for not compressing. */
static void seal(GByteArray *file, size_t checked_from, const GByteArray *contents)
{
    uLongf size = compressBound(contents->len);
    g_autofree uint8_t *packed = g_malloc(size);
    compress2(packed, &size, contents->data, contents->len, Z_NO_COMPRESSION);
    g_byte_array_append(file, (void *)&(uint32_t){GUINT32_TO_LE(size)}, 4);
    g_byte_array_append(file, packed, size);
    g_byte_array_append(
        file, (void *)&(uint32_t){GUINT32_TO_LE(crc32_z(0, file->data + checked_from, file->len - checked_from))}, 4);
}

/* The first part again, from its state or from its inputs, as a scene of its own or as more of the first. */
static void add_part(GByteArray *file, const struct original *original, const GByteArray *contents, unsigned way)
{
    const uint8_t *good = g_bytes_get_data(original->contents, NULL);
    size_t from = 0;
    for (uint32_t size = 0; memcmp(good + from, way & 1 ? "FRST" : "INPT", TAG_SIZE) != 0;
         from += CHUNK_HEADER_SIZE + GUINT32_FROM_LE(size))
        memcpy(&size, good + from + TAG_SIZE, sizeof size);
    uint8_t place[] = {'P', 'A', 'R', 'T', 9, 0, 0, 0, way >> 1 & 1, 0, 0, 0, way >> 2, 0, 0, 0, 0};
    g_autoptr(GByteArray) part = g_byte_array_append(g_byte_array_new(), place, sizeof place);
    g_byte_array_append(part, contents->data + from, contents->len - from);
    size_t start = file->len;
    g_byte_array_append(file, (void *)&(uint32_t){GUINT32_TO_LE(part->len)}, 4);
    seal(file, start, part);
}

static GByteArray *changed_file(const struct original *original, unsigned more, struct serialiser *input)
{
    GByteArray *file = g_bytes_unref_to_array(g_bytes_ref(original->header));
    g_autoptr(GByteArray) contents = g_bytes_unref_to_array(g_bytes_ref(original->contents));
    for (unsigned i = 0; i < MOST_CHANGES && input->left; i++)
        change(input, original->places, file, contents);
    seal(file, 0, contents);
    if (more)
        add_part(file, original, contents, more - 1);
    return file;
}

struct trial {
    struct machine *machine;
    struct history *history;
    uint64_t cycles;
};

static void run_on_and_back(void *context)
{
    const struct trial *trial = context;
    uint64_t start = machine_cycles(trial->machine), end = start + trial->cycles;
    while (machine_cycles(trial->machine) < end)
        history_run(trial->history, end);
    guest_check_state_loads(trial->machine);
    history_seek(trial->history, start + RECORDED_CYCLES);
    history_run(trial->history, start + SHORT_RUN_CYCLES);
    history_replay_next(trial->history, &end);
}

static bool run(const uint8_t *bytes, size_t size)
{
    struct serialiser input = serialiser_loading(bytes, size);
    unsigned choice = fuzz_take(&input), number = choice % ORIGINALS;
    const struct original *original = original_numbered(number);
    g_autoptr(GByteArray) file =
        changed_file(original, kind_of(number) == FILE_RECORDING ? choice / ORIGINALS : 0, &input);

    struct pw_error error = {0};
    struct trial trial = {.machine = guest_new(model_of(number), original->script->data, original->script->len)};
    trial.history = history_new(trial.machine);
    /* Most faults show at once, and a whole field takes as long as all the rest. */
    trial.cycles = size % LONG_RUN_EVERY ? SHORT_RUN_CYCLES : LONG_RUN_CYCLES;
    uint64_t end, hash = machine_hash(trial.machine);
    bool accepted = kind_of(number) == FILE_STATE ? history_restore(trial.history, file->data, file->len, &error)
                                                  : history_replay(trial.history, file->data, file->len, &end, &error);
    if (fuzz_outcome(accepted, &error)) {
        guest_watch(trial.machine, run_on_and_back, &trial);
        AUTO_BUFFER saved = {0};
        g_assert(history_save(trial.history, &saved, NULL));
    } else {
        g_assert(machine_hash(trial.machine) == hash);
    }
    history_free(trial.history);
    machine_free(trial.machine);
    return accepted;
}

/* Each has changes that add nothing, for the fuzzer to make something of. */
static void add_seeds(GPtrArray *seeds)
{
    for (unsigned number = 0; number < ORIGINALS; number++) {
        uint8_t changes[] = {number % 12 + 5, 0, 0, ADD, 0, number / 3 + 5, number, 0, SUBTRACT, 0};
        fuzz_add_seed(seeds, &(uint8_t){number}, 1, changes, sizeof changes);
    }
    for (unsigned more = 1; more <= 4; more *= 2)
        fuzz_add_seed(seeds, &(uint8_t){more * ORIGINALS + FILE_RECORDING}, 1, (uint8_t[]){5, 0, 0, ADD, 0}, 5);
}

const struct fuzz_target state_target = {"state", run, add_seeds};

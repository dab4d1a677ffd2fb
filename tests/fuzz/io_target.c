/* Any reads and writes of I/O by the guest. The first byte picks the model, and the rest is its script. Whatever it
 * does, the result must not depend on picture, sound or slicing, and must be a state that loads. */
#include "fuzz/guest.h"
#include "fuzz/target.h"

enum { SLICE_CYCLES = 9973, AFTER_CYCLES = 2000 };

struct trial {
    struct machine *machine;
    uint64_t end, slice;
};

static void run_in_slices(void *context)
{
    const struct trial *trial = context;
    for (uint64_t now; (now = machine_cycles(trial->machine)) < trial->end;)
        machine_run(trial->machine, MIN(now + trial->slice, trial->end));
}

static bool run(const uint8_t *bytes, size_t size)
{
    struct serialiser input = serialiser_loading(bytes, size);
    enum model_id model = fuzz_take(&input) % MODEL_COUNT;
    uint64_t end = guest_script_cycles(input.next, input.left) + AFTER_CYCLES;
    struct trial watched = {guest_new(model, input.next, input.left), end, SLICE_CYCLES};
    struct trial unseen = {guest_new(model, input.next, input.left), end, end};
    guest_watch(watched.machine, run_in_slices, &watched);
    run_in_slices(&unseen);
    g_assert(machine_hash(watched.machine) == machine_hash(unseen.machine));
    guest_check_state_loads(watched.machine);
    machine_free(watched.machine);
    machine_free(unseen.machine);
    return true;
}

static void add_seeds(GPtrArray *seeds)
{
    for (unsigned i = 0; i < MODEL_COUNT * GUEST_SCENES; i++) {
        uint8_t model = i % MODEL_COUNT;
        g_autoptr(GByteArray) script = guest_scene(model, i / MODEL_COUNT);
        fuzz_add_seed(seeds, &model, 1, script->data, script->len);
    }
}

const struct fuzz_target io_target = {"io", run, add_seeds};

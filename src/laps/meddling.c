#include "laps/meddling.h"

#include "base/containers.h"
#include "debug/breakpoints.h"
#include "machine/state.h"

enum {
    RUN_UP_CYCLES = 10 * PW_CYCLES_PER_SECOND,
    /* Watchpoints are slow, so once one has been hit they rest. That must be well within the run-up. */
    REST_CYCLES = RUN_UP_CYCLES / 4,
    MOST_RANGES = 16,
    POKED = 0x100,
};

/* Times are by debugger_cycles_run, which no rewind or restore takes back. */
struct meddling {
    struct debugger *debugger;
    uint16_t *bytes;                 /* for each address, POKED and the value, or 0; NULL until there is a poke */
    struct breakpoint **watchpoints; /* an array */
    bool is_stale;
    uint64_t recent_until, rests_until;
};

struct meddling *meddling_new(struct debugger *debugger)
{
    struct meddling *meddling = memory_new(sizeof *meddling);
    meddling->debugger = debugger;
    return meddling;
}

static void stop_watching(struct meddling *meddling)
{
    for (size_t i = 0; i < arrlenu(meddling->watchpoints); i++)
        breakpoint_delete(meddling->debugger, meddling->watchpoints[i]);
    arrfree(meddling->watchpoints);
}

void meddling_free(struct meddling *meddling)
{
    stop_watching(meddling);
    free(meddling->bytes);
    free(meddling);
}

static uint64_t now(const struct meddling *meddling)
{
    return debugger_cycles_run(meddling->debugger);
}

static uint8_t peek(const struct meddling *meddling, unsigned address)
{
    return machine_peek(debugger_machine(meddling->debugger), (uint16_t)address);
}

bool meddling_is_recent(const struct meddling *meddling)
{
    return now(meddling) < meddling->recent_until;
}

void meddling_note_input(struct meddling *meddling, struct input input)
{
    if (input.kind != INPUT_POKE && input.kind != INPUT_REGISTER && input.kind != INPUT_CALL && input.kind != INPUT_ROM)
        return;
    meddling->recent_until = now(meddling) + RUN_UP_CYCLES;
    uint8_t value = (uint8_t)input.value;
    if (input.kind != INPUT_POKE || input.target >= RAM_SIZE || peek(meddling, input.target) == value)
        return;
    if (!meddling->bytes)
        meddling->bytes = memory_new(RAM_SIZE * sizeof *meddling->bytes);
    meddling->bytes[input.target] = POKED | value;
    meddling->is_stale = true;
}

void meddling_note_restore(struct meddling *meddling)
{
    meddling->is_stale = meddling->bytes;
}

static uint16_t accessed(const struct meddling *meddling)
{
    return (uint16_t)debugger_scope(meddling->debugger, true).arrival->address;
}

static bool still_holds(const struct meddling *meddling, unsigned address)
{
    return meddling->bytes[address] && meddling->bytes[address] == (POKED | peek(meddling, address));
}

static void note_read(void *context)
{
    struct meddling *meddling = context;
    if (!still_holds(meddling, accessed(meddling)))
        return;
    meddling->recent_until = now(meddling) + RUN_UP_CYCLES;
    meddling->rests_until = now(meddling) + REST_CYCLES;
    meddling->is_stale = true;
}

static void note_write(void *context)
{
    struct meddling *meddling = context;
    meddling->is_stale |= meddling->bytes[accessed(meddling)] != 0;
    meddling->bytes[accessed(meddling)] = 0;
}

static void watch(struct meddling *meddling, unsigned first, unsigned last)
{
    struct breakpoint watchpoint = {BREAK_READ,          (uint16_t)first,     (uint16_t)last,
                                    .action = note_read, .context = meddling, .hidden = true};
    arrput(meddling->watchpoints, breakpoint_add(meddling->debugger, watchpoint, NULL));
    watchpoint.kind = BREAK_WRITE;
    watchpoint.action = note_write;
    arrput(meddling->watchpoints, breakpoint_add(meddling->debugger, watchpoint, NULL));
}

/* One range for each part of RAM that has any, from the first of them to the last. */
static void start_watching(struct meddling *meddling)
{
    for (unsigned part = 0; part < RAM_SIZE; part += RAM_SIZE / MOST_RANGES) {
        unsigned first = RAM_SIZE, last = 0;
        for (unsigned address = part; address < part + RAM_SIZE / MOST_RANGES; address++) {
            if (still_holds(meddling, address)) {
                first = MIN(first, address);
                last = address;
            }
        }
        if (first <= last)
            watch(meddling, first, last);
    }
}

void meddling_attend(struct meddling *meddling)
{
    if (!meddling->is_stale)
        return;
    stop_watching(meddling);
    meddling->is_stale = now(meddling) < meddling->rests_until;
    if (!meddling->is_stale)
        start_watching(meddling);
}

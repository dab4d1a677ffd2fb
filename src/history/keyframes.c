/* Which keyframes are made and kept. They stand on a fixed grid of times, so running a stretch again adds none twice.
 */
#include "history/timeline.h"

#include <string.h>

enum {
    NEAR_CYCLES = 3 * PW_CYCLES_PER_SECOND,
    MOST_KEYFRAMES =
        HISTORY_SECONDS / (LASTING_KEYFRAME_CYCLES / PW_CYCLES_PER_SECOND) + 2 * NEAR_CYCLES / KEYFRAME_CYCLES + 4,
    SWEEP_CYCLES = 16 * LASTING_KEYFRAME_CYCLES,
};

static struct keyframe *keyframe(const struct history *history, size_t index)
{
    return &history->keyframes[index];
}

static size_t count_up_to(const struct history *history, uint64_t cycle)
{
    size_t low = 0;
    for (size_t high = arrlenu(history->keyframes); low < high;) {
        size_t middle = (low + high) / 2;
        if (keyframe(history, middle)->cycle <= cycle)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const struct keyframe *keyframe_at(const struct history *history, uint64_t cycle)
{
    size_t count = count_up_to(history, cycle);
    return keyframe(history, count > 0 ? count - 1 : 0);
}

static struct keyframe keyframe_of_present(struct history *history)
{
    const struct machine_state *state = machine_state(history->machine);
    const struct snapshot *like = arrlenu(history->keyframes) ? keyframe_at(history, state->now)->snapshot : NULL;
    struct keyframe made = {.cycle = state->now, .next_input = history->next_input};
    made.snapshot = snapshot_new(state, like);
    for (unsigned drive = 0; drive < FLOPPY_DRIVES; drive++)
        made.discs[drive] = state->floppy.drives[drive].disc;
    return made;
}

static void add_present(struct history *history, bool lasting)
{
    struct keyframe made = keyframe_of_present(history);
    made.lasting = lasting;
    size_t place = count_up_to(history, made.cycle);
    arrput(history->keyframes, made);
    memmove(keyframe(history, place + 1), keyframe(history, place),
            (arrlenu(history->keyframes) - 1 - place) * sizeof made);
    *keyframe(history, place) = made;
}

static void drop(struct history *history, size_t index)
{
    snapshot_free(history->keyframes[index].snapshot);
    arrdel(history->keyframes, index);
}

void keyframes_drop_all(struct history *history)
{
    while (arrlenu(history->keyframes) > 0)
        drop(history, arrlenu(history->keyframes) - 1);
    arrfree(history->keyframes);
}

void keyframes_drop_after(struct history *history, uint64_t cycle)
{
    while (arrlenu(history->keyframes) > 0 && arrlast(history->keyframes).cycle > cycle)
        drop(history, arrlenu(history->keyframes) - 1);
}

/* Odd places on the grid go first, then every other one of the rest, so that what is left stays evenly spread. */
static uint64_t worth(const struct keyframe *keyframe, uint64_t now)
{
    bool is_near = keyframe->cycle + NEAR_CYCLES >= now && keyframe->cycle <= now + NEAR_CYCLES;
    uint64_t place = keyframe->cycle / KEYFRAME_CYCLES;
    return keyframe->lasting || is_near ? UINT64_MAX : place & -place;
}

/* One goes for each that comes, so memory stops growing long before the history is full. */
static void thin(struct history *history, uint64_t now)
{
    if (arrlenu(history->keyframes) <= MOST_KEYFRAMES)
        return;
    size_t least = 0;
    uint64_t least_worth = UINT64_MAX;
    for (size_t i = 0; i < arrlenu(history->keyframes); i++) {
        uint64_t each =
            keyframe(history, i)->cycle == history->held_from ? UINT64_MAX : worth(keyframe(history, i), now);
        least = each < least_worth ? i : least;
        least_worth = MIN(each, least_worth);
    }
    if (least_worth != UINT64_MAX)
        drop(history, least);
}

static void drop_unreachable_inputs(struct history *history)
{
    size_t needed = MIN(keyframe(history, 0)->next_input, recorder_first_needed(history));
    /* In batches, or a long replay would move all its future along every time. */
    size_t unneeded = needed - history->first_input;
    if (unneeded > arrlenu(history->log) / 4) {
        arrdeln(history->log, 0, unneeded);
        history->first_input = needed;
    }
}

void keyframes_start_here(struct history *history)
{
    add_present(history, true);
    history->start = machine_cycles(history->machine);
    drop_unreachable_inputs(history);
}

void keyframes_add_held(struct history *history)
{
    if (keyframe_at(history, history->held_from)->cycle == history->held_from)
        return;
    add_present(history, false);
    thin(history, history->held_from);
}

static void drop_oldest(struct history *history, uint64_t now)
{
    while (arrlenu(history->keyframes) > 2 && keyframe(history, 2)->cycle + history->span_cycles <= now &&
           keyframe(history, 2)->cycle <= history->held_from) {
        drop(history, 0);
        keyframe(history, 0)->lasting = keyframe(history, 1)->lasting = true;
        history->start = MAX(history->start, keyframe(history, 1)->cycle);
    }
    drop_unreachable_inputs(history);
}

/* What a disc held between keyframes can be made again by running. */
static void sweep_discs(const struct history *history)
{
    AUTO_ARRAY uint64_t *needed = NULL;
    for (size_t i = 0; i < arrlenu(history->keyframes); i++)
        for (unsigned drive = 0; drive < FLOPPY_DRIVES; drive++)
            arrput(needed, keyframe(history, i)->discs[drive]);
    disc_shelf_sweep(machine_disc_shelf(history->machine), needed, arrlenu(needed));
}

void keyframes_update(struct history *history)
{
    uint64_t now = machine_cycles(history->machine);
    uint64_t due = now - now % KEYFRAME_CYCLES;
    if (keyframe_at(history, now)->cycle == now)
        return;
    add_present(history, due % LASTING_KEYFRAME_CYCLES == 0);
    drop_oldest(history, now);
    thin(history, now);
    if (due % SWEEP_CYCLES == 0)
        sweep_discs(history);
}

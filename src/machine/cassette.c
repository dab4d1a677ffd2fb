#include "machine/cassette.h"

#include "base/cycles.h"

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

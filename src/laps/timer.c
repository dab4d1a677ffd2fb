#include "laps/timer.h"

#include "base/containers.h"
#include "base/cycles.h"
#include "base/text.h"
#include "debug/breakpoints.h"
#include "game/controls.h"
#include "game/game.h"
#include "laps/lap_file.h"
#include "laps/meddling.h"
#include "laps/reading.h"

#include <math.h>
#include <string.h>

enum {
    MOST_WAITING = 64,
    LINES_KEPT = 64,
    LONGEST_STEP_MS = 1000,
    /* As parts of a lap: no step covers more, and it starts and ends no further from the line. */
    LONGEST_STEP_PART = 25,
};

struct sector_line {
    uint64_t cycle;
    unsigned sector; /* that starts there, from 1 */
};

struct timer {
    struct timer_surroundings around;
    struct machine *machine;
    struct history *history;
    struct meddling *meddling;
    struct pw_lap **finished; /* an array */
    enum pw_device device;

    /* Of the game in the drive. The reader has no profile if that cannot be timed. */
    unsigned edition;
    struct reader reader;
    struct breakpoint *probe;
    bool has_asked_for_hash;

    struct reading last;
    uint64_t last_cycle, last_run; /* by the machine's count and by the debugger's, which part at a jump */
    bool was_restored;             /* since then */
    struct sector_line *lines;     /* an array, in order of time */

    struct pw_lap *lap; /* or NULL */
    bool has_used_stick, was_aided, was_played_back;
};

static void drop_lap(struct timer *timer)
{
    lap_free(memory_take(&timer->lap));
    history_hold(timer->history, NEVER);
}

void timer_spoil_lap(struct timer *timer, unsigned flaws)
{
    if (timer->lap)
        timer->lap->summary.flaws |= flaws;
}

void timer_note_device(struct timer *timer, enum pw_device device)
{
    timer->device = device;
}

static void hear(void *context, const struct input *input)
{
    struct timer *timer = context;
    if (!input) {
        timer->was_restored = true;
        arrfree(timer->lines);
        meddling_note_restore(timer->meddling);
        return;
    }
    timer->has_used_stick |= input->kind == INPUT_ANALOG && input->value != CONTROLS_AT_REST;
    meddling_note_input(timer->meddling, *input);
}

/* Judging */

static unsigned find_machine_flaws(struct timer *timer, const struct lap_track *track)
{
    AUTO_FREE char *wanted_hash = NULL;
    unsigned flaws = (reader_finds_game_intact(&timer->reader, track, &wanted_hash) ? 0 : PW_FLAW_ALTERED) |
                     (timer->around.knows_firmware(timer->machine) ? 0 : PW_FLAW_FIRMWARE);
    if (wanted_hash && !timer->has_asked_for_hash) {
        AUTO_FREE char *line = text_format("For laps to be valid, the profile needs `hash %s = %.32s` in [laps]",
                                           track->name, wanted_hash);
        timer->around.notice(timer->around.context, line);
        timer->has_asked_for_hash = true;
    }
    return flaws;
}

static void judge_step(struct timer *timer, const struct reading *reading)
{
    bool is_played_back = history_is_replaying(timer->history);
    timer->was_played_back |= is_played_back;
    timer->was_aided |= reading->is_aided;
    /* Inputs that are given again after a rewind would let a lap be built up a corner at a time. */
    if (!is_played_back && history_next_input(timer->history) != NEVER)
        timer_spoil_lap(timer, PW_FLAW_REWOUND);
    if (meddling_is_recent(timer->meddling))
        timer_spoil_lap(timer, PW_FLAW_POKED);
}

/* The way from one place to another that is no more than half a lap. */
static int64_t short_way(int64_t from, int64_t to, int64_t length)
{
    int64_t way = ((to - from) % length + length) % length;
    return way > length / 2 ? way - length : way;
}

/* Laps */

static void note_line(struct timer *timer, uint64_t cycle, unsigned sector)
{
    if (arrlenu(timer->lines) == LINES_KEPT)
        arrdel(timer->lines, 0);
    arrput(timer->lines, ((struct sector_line){cycle, sector}));
}

static void begin_lap(struct timer *timer, const struct reading *reading, unsigned flaws)
{
    drop_lap(timer);
    timer->lap = memory_new(sizeof *timer->lap);
    timer->has_used_stick = timer->was_aided = timer->was_played_back = false;
    struct pw_lap_summary *summary = &timer->lap->summary;
    AUTO_FREE char *setup = reader_setup(&timer->reader);
    lap_copy_text(summary->game, sizeof summary->game, timer->reader.profile->title);
    lap_copy_text(summary->track, sizeof summary->track, reading->track->name);
    lap_copy_text(summary->setup, sizeof summary->setup, setup);
    summary->metres = reading->length_mm / 1000.0;
    summary->flaws = flaws | reading->flaws;

    struct sample sample = reading->sample;
    int32_t *distance = &sample.values[COLUMN_DISTANCE];
    bool is_at_line = !(flaws & PW_FLAW_PARTIAL) || sample.values[COLUMN_MS] < LONGEST_STEP_MS;
    if (is_at_line)
        *distance = (int32_t)short_way(0, *distance, reading->length_mm);
    if (is_at_line &&
        (*distance > reading->length_mm / LONGEST_STEP_PART || sample.values[COLUMN_MS] > LONGEST_STEP_MS))
        summary->flaws |= PW_FLAW_CUT;
    if (is_at_line)
        note_line(timer, sample.cycle, 1);
    lap_add_sample(timer->lap, sample);
    history_hold(timer->history, sample.cycle);
    judge_step(timer, reading);
}

static void add_step(struct timer *timer, const struct reading *reading, struct sample sample)
{
    struct sample last = arrlast(timer->lap->samples);
    int64_t length = reading->length_mm;
    int64_t way = short_way(last.values[COLUMN_DISTANCE], sample.values[COLUMN_DISTANCE], length);
    sample.values[COLUMN_DISTANCE] = column_clamp(COLUMN_DISTANCE, last.values[COLUMN_DISTANCE] + way);
    sample.values[COLUMN_MS] = MAX(sample.values[COLUMN_MS], last.values[COLUMN_MS]);
    if (way > length / LONGEST_STEP_PART)
        timer_spoil_lap(timer, PW_FLAW_CUT);
    for (unsigned line = 1; line < PW_SECTORS; line++)
        if (last.reach < length * line / PW_SECTORS && sample.values[COLUMN_DISTANCE] >= length * line / PW_SECTORS)
            note_line(timer, sample.cycle, line + 1);
    lap_add_sample(timer->lap, sample);
    judge_step(timer, reading);
}

static const char *controller_name(const struct timer *timer)
{
    static const char *const names[] = {[PW_DEVICE_NONE] = "joystick",
                                        [PW_DEVICE_PAD] = "pad",
                                        [PW_DEVICE_WHEEL] = "wheel",
                                        [PW_DEVICE_MOUSE] = "mouse"};
    if (timer->was_played_back)
        return "recording";
    return timer->has_used_stick ? names[timer->device < COUNT_OF(names) ? timer->device : 0] : "keyboard";
}

static void describe_lap(struct timer *timer)
{
    struct pw_lap_summary *summary = &timer->lap->summary;
    AUTO_FREE char *aided = text_format("%s%sdriving aid", summary->setup, *summary->setup ? ", " : "");
    if (timer->was_aided)
        lap_copy_text(summary->setup, sizeof summary->setup, aided);
    lap_copy_text(summary->controller, sizeof summary->controller, controller_name(timer));
    lap_copy_text(summary->model, sizeof summary->model, machine_model(timer->machine)->name);
    lap_copy_text(summary->firmware, sizeof summary->firmware,
                  machine_roms(timer->machine)->firmware == FIRMWARE_ACORN ? "acorn" : "open");
    lap_time_sectors(timer->lap, NEVER, summary->sectors);
}

static void take_recording(struct timer *timer)
{
    struct pw_lap *lap = timer->lap;
    uint64_t start = lap->samples[0].cycle;
    if (!history_clip(timer->history, start, NEVER, &lap->recording, NULL) || lap->recording.size > LAP_RECORDING_LIMIT)
        buffer_free(&lap->recording);
    if (history_start(timer->history) > start || lap->recording.size == 0)
        lap->summary.flaws |= PW_FLAW_PARTIAL;
    lap->summary.id = lap_id(lap);
}

static void finish_lap(struct timer *timer, const struct reading *reading)
{
    struct pw_lap *lap = timer->lap;
    int64_t ms = reader_last_lap_ms(&timer->reader), clock = arrlast(lap->samples).values[COLUMN_MS];
    if (ms <= 0 || ms > LAP_MS_LIMIT)
        return;
    /* The game may round the lap's time down, to below its clock. */
    int32_t latest = (int32_t)ms;
    for (size_t i = arrlenu(lap->samples); i-- > 0 && lap->samples[i].values[COLUMN_MS] >= latest;)
        lap->samples[i].values[COLUMN_MS] = latest = MAX(latest - 1, 0);
    struct sample sample = reading->sample;
    sample.values[COLUMN_MS] = (int32_t)ms;
    add_step(timer, reading, sample);
    int64_t beyond = (int64_t)arrlast(lap->samples).values[COLUMN_DISTANCE] - reading->length_mm;
    if (llabs(beyond) > reading->length_mm / LONGEST_STEP_PART || llabs(ms - clock) > LONGEST_STEP_MS)
        lap->summary.flaws |= PW_FLAW_CUT;
    lap->summary.seconds = (double)ms / 1000;
    describe_lap(timer);
    take_recording(timer);
    if (arrlenu(timer->finished) == MOST_WAITING)
        lap_free(timer_take_lap(timer));
    arrput(timer->finished, memory_take(&timer->lap));
}

/* Jumps */

static unsigned find_jump(const struct timer *timer)
{
    if (timer->was_restored)
        return PW_FLAW_RESTORED;
    uint64_t run = debugger_cycles_run(timer->around.debugger) - timer->last_run;
    return machine_cycles(timer->machine) - timer->last_cycle != run ? PW_FLAW_REWOUND : 0;
}

/* Keeps as much of the lap as led here, if this is the same lap. */
static void follow_jump(struct timer *timer, const struct reading *reading, bool is_crossing, unsigned flaw)
{
    uint64_t now = machine_cycles(timer->machine);
    while (arrlenu(timer->lines) > 0 && arrlast(timer->lines).cycle >= now)
        arrsetlen(timer->lines, arrlenu(timer->lines) - 1);
    size_t kept = timer->lap ? lap_samples_until(timer->lap, now - 1) : 0;
    int64_t clock = is_crossing ? reader_last_lap_ms(&timer->reader) : reading->sample.values[COLUMN_MS];
    if (kept == 0 || llabs(clock - timer->lap->samples[kept - 1].values[COLUMN_MS]) > LONGEST_STEP_MS) {
        drop_lap(timer);
        return;
    }
    arrsetlen(timer->lap->samples, kept);
    timer_spoil_lap(timer, flaw);
}

static bool goes_on_with_lap(const struct timer *timer, const struct reading *reading)
{
    const struct pw_lap *lap = timer->lap;
    return lap && reading->track == timer->last.track && arrlenu(lap->samples) < LAP_SAMPLE_LIMIT - 1 &&
           reading->sample.cycle - lap->samples[0].cycle <= LAP_CYCLES_LIMIT;
}

static void take_step(struct timer *timer, const struct reading *reading, unsigned jump)
{
    bool is_crossing = reading->track && reading->track == timer->last.track &&
                       (uint64_t)reading->count - (uint64_t)timer->last.count == 1;
    if (jump)
        follow_jump(timer, reading, is_crossing, jump);
    if (!goes_on_with_lap(timer, reading))
        drop_lap(timer);
    is_crossing &= !jump || timer->lap;
    unsigned machine_flaws = is_crossing ? find_machine_flaws(timer, reading->track) : 0;
    timer_spoil_lap(timer, machine_flaws);
    if (is_crossing && timer->lap)
        finish_lap(timer, reading);

    const int32_t *last = timer->lap ? arrlast(timer->lap->samples).values : NULL;
    const int32_t *values = reading->sample.values;
    if (!reading->track || !reading->is_timed) {
        drop_lap(timer);
    } else if (is_crossing) {
        begin_lap(timer, reading, machine_flaws);
    } else if (!last || values[COLUMN_MS] < last[COLUMN_MS] - LONGEST_STEP_MS) {
        begin_lap(timer, reading, jump | PW_FLAW_PARTIAL);
    } else {
        timer_spoil_lap(timer, reading->flaws);
        bool is_paused = values[COLUMN_MS] == last[COLUMN_MS] && values[COLUMN_X] == last[COLUMN_X] &&
                         values[COLUMN_Y] == last[COLUMN_Y];
        if (is_paused)
            judge_step(timer, reading);
        else
            add_step(timer, reading, reading->sample);
    }
}

static void remember(struct timer *timer, const struct reading *reading)
{
    timer->last = *reading;
    timer->last_cycle = machine_cycles(timer->machine);
    timer->last_run = debugger_cycles_run(timer->around.debugger);
    timer->was_restored = false;
}

static void arrive(void *context)
{
    struct timer *timer = context;
    unsigned jump = find_jump(timer);
    if (game_edition(timer->around.game) != timer->edition ||
        (!jump && machine_cycles(timer->machine) == timer->last_cycle))
        return;
    struct reading reading = reader_read(&timer->reader);
    take_step(timer, &reading, jump);
    remember(timer, &reading);
}

bool timer_start_lap(struct timer *timer)
{
    if (!timer_attend(timer) || machine_cpu(timer->machine)->pc != timer->probe->first)
        return false;
    struct reading reading = reader_read(&timer->reader);
    if (reading.track && reading.is_timed)
        begin_lap(timer, &reading, find_machine_flaws(timer, reading.track));
    remember(timer, &reading);
    return reading.is_timed;
}

/* The game */

static void forget_game(struct timer *timer)
{
    drop_lap(timer);
    if (timer->probe)
        breakpoint_delete(timer->around.debugger, memory_take(&timer->probe));
    reader_clear(&timer->reader);
    arrfree(timer->lines);
    timer->last = (struct reading){0};
}

bool timer_attend(struct timer *timer)
{
    const struct profile *profile = game_profile(timer->around.game);
    if (game_edition(timer->around.game) != timer->edition) {
        timer->edition = game_edition(timer->around.game);
        forget_game(timer);
    }
    if (!timer->probe && reader_fits(profile)) {
        timer->reader = reader_make(profile, timer->machine);
        timer->probe = breakpoint_add_probe(timer->around.debugger, reader_address(&timer->reader), arrive, timer);
    }
    if (timer->lap && machine_cycles(timer->machine) > timer->lap->samples[0].cycle + LAP_CYCLES_LIMIT)
        drop_lap(timer);
    if (timer->probe)
        meddling_attend(timer->meddling);
    return timer->probe;
}

struct timer *timer_new(struct timer_surroundings surroundings)
{
    struct timer *timer = memory_new(sizeof *timer);
    timer->around = surroundings;
    timer->machine = debugger_machine(surroundings.debugger);
    timer->history = debugger_history(surroundings.debugger);
    timer->meddling = meddling_new(surroundings.debugger);
    remember(timer, &(struct reading){0});
    history_set_listener(timer->history, hear, timer);
    return timer;
}

void timer_free(struct timer *timer)
{
    if (!timer)
        return;
    history_set_listener(timer->history, NULL, NULL);
    forget_game(timer);
    meddling_free(timer->meddling);
    for (size_t i = 0; i < arrlenu(timer->finished); i++)
        lap_free(timer->finished[i]);
    arrfree(timer->finished);
    free(timer);
}

/* What is asked of it */

struct pw_timing timer_timing(struct timer *timer)
{
    struct pw_timing timing = {.has_laps = timer_attend(timer)};
    if (!timing.has_laps || !reader_is_driving(&timer->reader))
        return timing;
    /* A game that has been resumed may wait for its player before it takes a step. */
    bool has_stepped = timer->last.track && !timer->was_restored;
    struct reading reading = has_stepped ? timer->last : reader_glance(&timer->reader);
    if (!reading.track)
        return timing;
    timing.track = reading.track->name;
    timing.track_metres = reading.length_mm / 1000.0;
    timing.car = sample_point(&reading.sample);
    timing.car.seconds = 0;
    uint64_t now = machine_cycles(timer->machine);
    size_t taken = timer->lap && has_stepped ? lap_samples_until(timer->lap, now) : 0;
    if (taken > 0) {
        timing.lap = timer->lap;
        timing.car = sample_point(&timer->lap->samples[taken - 1]);
        timing.flaws = timer->lap->summary.flaws;
        lap_time_sectors(timer->lap, now, timing.sectors);
    }
    return timing;
}

struct pw_lap *timer_take_lap(struct timer *timer)
{
    if (arrlenu(timer->finished) == 0)
        return NULL;
    struct pw_lap *lap = timer->finished[0];
    arrdel(timer->finished, 0);
    return lap;
}

unsigned timer_restart_sector(struct timer *timer, unsigned lines_back)
{
    size_t passed = arrlenu(timer->lines);
    while (passed > 0 && timer->lines[passed - 1].cycle > machine_cycles(timer->machine))
        passed--;
    if (lines_back >= passed || timer->lines[passed - 1 - lines_back].cycle < history_start(timer->history))
        return 0;
    struct sector_line line = timer->lines[passed - 1 - lines_back];
    history_seek(timer->history, line.cycle);
    return line.sector;
}

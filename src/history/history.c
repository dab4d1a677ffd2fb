#include "av/display.h"
#include "base/cycles.h"
#include "base/hash.h"
#include "history/timeline.h"

enum { MOST_UNRECORDED_INPUTS = 0x10000 };

struct history *history_new(struct machine *machine)
{
    struct history *history = memory_new(sizeof *history);
    history->machine = machine;
    history->scratch = memory_new(sizeof *history->scratch);
    history->input_due = history->replay_end = history->rewritten_from = history->held_from = NEVER;
    history_set_enabled(history, true);
    timeline_restart(history);
    return history;
}

void history_free(struct history *history)
{
    if (!history)
        return;
    keyframes_drop_all(history);
    arrfree(history->log);
    recorder_free(history);
    reel_free(&history->replay);
    display_free(history->own_display);
    free(history->acorn_roms);
    free(history->scratch);
    free(history);
}

void history_set_enabled(struct history *history, bool enabled)
{
    history->span_cycles = enabled ? (uint64_t)HISTORY_SECONDS * PW_CYCLES_PER_SECOND : 0;
}

void history_set_watcher(struct history *history, history_watcher *watch, void *context)
{
    history->watch = watch;
    history->watcher = context;
}

void history_set_listener(struct history *history, history_listener *hear, void *context)
{
    history->hear = hear;
    history->listener = context;
}

void history_hold(struct history *history, uint64_t cycle)
{
    history->held_from = cycle;
    if (cycle == machine_cycles(history->machine))
        keyframes_add_held(history);
}

static void tell_watcher(const struct history *history, bool forgetting)
{
    if (history->watch)
        history->watch(history->watcher, forgetting);
}

static uint64_t now(const struct history *history)
{
    return machine_cycles(history->machine);
}

static void set_next_input(struct history *history, size_t number)
{
    history->next_input = number;
    history->input_due = number < log_end(history) ? log_entry(history, number)->cycle : NEVER;
}

static void plan_keyframe(struct history *history)
{
    uint64_t gap = now(history) < history->close_keyframes_end ? KEYFRAME_CYCLES : LASTING_KEYFRAME_CYCLES;
    history->keyframe_due = (now(history) / gap + 1) * gap;
}

void timeline_restart(struct history *history)
{
    keyframes_drop_all(history);
    keyframes_start_here(history);
    plan_keyframe(history);
}

void timeline_jump(struct history *history, const struct machine_state *state, size_t next_input)
{
    machine_adopt_state(history->machine, state);
    set_next_input(history, next_input);
    plan_keyframe(history);
    history->drawn_on = NULL;
}

uint64_t ram_hash(const struct machine *machine)
{
    uint8_t ram[RAM_SIZE];
    for (unsigned address = 0; address < sizeof ram; address++)
        ram[address] = machine_peek(machine, (uint16_t)address);
    return hash_bytes(ram, sizeof ram);
}

/* Forwards */

static void apply_next(struct history *history)
{
    struct input input = log_entry(history, history->next_input)->input;
    if (history->hear)
        history->hear(history->listener, &input);
    machine_apply(history->machine, input);
    set_next_input(history, history->next_input + 1);
}

uint64_t history_next_input(const struct history *history)
{
    return history->input_due;
}

bool history_is_at_frontier(const struct history *history)
{
    return history->is_taking_input || now(history) > history->furthest;
}

void history_apply_due(struct history *history)
{
    while (history->input_due <= now(history))
        apply_next(history);
}

static void before_moving(struct history *history)
{
    history_apply_due(history);
    const struct display *display = machine_display(history->machine);
    if (display != history->drawn_on || !display) {
        history->drawn_on = display;
        history->right_from_field = machine_fields(history->machine) + PICTURE_FIELDS;
    }
}

void timeline_notice_replay_end(struct history *history)
{
    if (now(history) < history->replay_end)
        return;
    history_apply_due(history);
    history->replay_diverged |= ram_hash(history->machine) != history->replay.scenes[history->replay_scene].ram_hash;
    history->replay_end = NEVER;
}

static void after_moving(struct history *history)
{
    history->furthest = MAX(history->furthest, now(history));
    if (now(history) >= history->keyframe_due) {
        keyframes_update(history);
        plan_keyframe(history);
    }
    timeline_notice_replay_end(history);
}

struct machine_stop history_run(struct history *history, uint64_t until)
{
    struct machine_stop stop = {0};
    while (!stop.reasons && now(history) < until) {
        before_moving(history);
        uint64_t pause = earlier(earlier(history->keyframe_due, history->input_due), history->replay_end);
        stop = machine_run(history->machine, earlier(until, pause));
        after_moving(history);
    }
    return stop;
}

struct machine_stop history_step(struct history *history)
{
    before_moving(history);
    struct machine_stop stop = machine_step(history->machine);
    after_moving(history);
    return stop;
}

uint64_t history_take_rewritten(struct history *history)
{
    uint64_t cycle = history->rewritten_from;
    history->rewritten_from = NEVER;
    return cycle;
}

void history_forget_future(struct history *history)
{
    if (now(history) < history->furthest) {
        tell_watcher(history, true);
        history->rewritten_from = earlier(history->rewritten_from, now(history));
    }
    history->furthest = now(history);
    recorder_note_cut(history, history->next_input);
    reel_free(&history->replay);
    arrsetlen(history->log, history->next_input - history->first_input);
    history->input_due = history->replay_end = NEVER;
    keyframes_drop_after(history, now(history));
}

void history_input(struct history *history, struct input input)
{
    history_forget_future(history);
    struct logged_input entry = {.cycle = now(history), .input = input};
    arrput(history->log, entry);
    history->is_taking_input = true;
    apply_next(history);
    history->is_taking_input = false;
    if (history->next_input - MIN(recorder_first_needed(history), history->next_input) >= MOST_UNRECORDED_INPUTS)
        recorder_update(history);
    if (history->next_input - keyframe_at(history, 0)->next_input > HISTORY_INPUT_LIMIT)
        timeline_restart(history);
}

/* Backwards */

uint64_t history_start(const struct history *history)
{
    return history->start;
}

uint64_t history_keyframe_before(const struct history *history, uint64_t cycle)
{
    return cycle > history->start ? keyframe_at(history, cycle - 1)->cycle : history->start;
}

void timeline_replay(struct history *history, uint64_t cycle, struct display *display)
{
    struct display *callers_display = machine_display(history->machine);
    struct audio *audio = machine_audio(history->machine);
    machine_set_audio(history->machine, NULL);
    machine_set_display(history->machine, display);
    while (now(history) < cycle)
        history_run(history, cycle);
    if (display != callers_display)
        machine_set_display(history->machine, callers_display);
    machine_set_audio(history->machine, audio);
}

static void go_to(struct history *history, uint64_t cycle)
{
    tell_watcher(history, false);
    history->close_keyframes_end = history->furthest + CLOSE_KEYFRAMES_CYCLES;
    const struct keyframe *keyframe = keyframe_at(history, cycle);
    if (now(history) >= cycle || now(history) < keyframe->cycle) {
        snapshot_read(keyframe->snapshot, history->scratch);
        timeline_jump(history, history->scratch, keyframe->next_input);
    }
    timeline_replay(history, cycle, NULL);
}

void history_seek(struct history *history, uint64_t cycle)
{
    go_to(history, MAX(cycle, history->start));
}

/* The picture */

/* Comes back to the very same state, the present cycle's inputs included. Returns how many fields began. */
static uint64_t redraw(struct history *history, uint64_t cycles, struct display *display)
{
    uint64_t present = now(history);
    size_t next_input = history->next_input;
    go_to(history, present - MIN(cycles, present));
    uint64_t first_field = machine_fields(history->machine);
    timeline_replay(history, present, display);
    while (history->next_input < next_input)
        apply_next(history);
    return machine_fields(history->machine) - first_field;
}

struct display *history_picture(struct history *history)
{
    struct display *display = machine_display(history->machine);
    if (!display) {
        history->own_display = history->own_display ? history->own_display : display_new();
        display = history->own_display;
    }
    if (history->drawn_on == display && machine_fields(history->machine) >= history->right_from_field)
        return display;
    if (redraw(history, PICTURE_CYCLES, display) < PICTURE_FIELDS) {
        /* The CRTC is set for very long fields, or has only just started: nothing drawn before may show through. */
        if (display == history->own_display) {
            display_free(display);
            display = history->own_display = display_new();
        }
        redraw(history, PW_CYCLES_PER_SECOND, display);
    }
    history->drawn_on = display;
    history->right_from_field = 0;
    return display;
}

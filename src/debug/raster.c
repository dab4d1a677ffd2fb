#include "debug/raster.h"

#include "av/beam_track.h"
#include "base/containers.h"
#include "base/cycles.h"
#include "debug/backtrace.h"
#include "debug/io_names.h"
#include "history/visit.h"
#include "machine/probes.h"
#include "machine/state.h"

#include <string.h>

enum { PICTURE_SIZE = PW_PICTURE_WIDTH * PW_PICTURE_HEIGHT, PALETTE_SIZE = 16, CYCLE_DOTS = 8, LINE_ROWS = 2 };
/* A picture is right after three vertical syncs. The longer look back is for a CRTC that makes very long fields. */
enum { USUAL_LOOK_BACK_CYCLES = 4 * PW_CYCLES_PER_FIELD, LONGEST_LOOK_BACK_CYCLES = PW_CYCLES_PER_SECOND };

struct replay {
    struct visit visit;
    struct beam_track *track;
    struct pw_raster_event *events;
    uint8_t *handlers; /* the stack pointer at the start of each that is running */
};

static void replay_free(struct replay *replay)
{
    visit_free(&replay->visit);
    beam_track_free(memory_take(&replay->track));
    arrfree(replay->events);
    arrfree(replay->handlers);
}

static struct pw_raster_event *add_event(struct replay *replay, enum pw_raster_kind kind, uint16_t pc, uint16_t address)
{
    const struct machine *twin = replay->visit.twin;
    struct beam beam = machine_beam(twin);
    struct pw_raster_event event = {
        kind,        machine_cycles(twin), (unsigned)beam.line,
        beam.column, .address = address,   .space = (enum pw_space)machine_space_at(twin, pc),
        .pc = pc,    .routine = pc};
    arrput(replay->events, event);
    return &arrlast(replay->events);
}

static void note_stop(struct replay *replay, const struct machine_stop *stop)
{
    struct machine *twin = replay->visit.twin;
    const struct cpu *cpu = machine_cpu(twin);
    for (unsigned i = 0; i < stop->access_count; i++) {
        struct pw_raster_event *event = add_event(replay, PW_RASTER_WRITE, stop->from_pc, stop->accesses[i].address);
        struct backtrace_frame frame = {.target = event->pc};
        backtrace_innermost(twin, &frame);
        event->routine = frame.target;
        event->value = stop->accesses[i].value;
        io_name_register(twin, event->address, event->what, sizeof event->what);
    }
    if (stop->reasons & STOP_INTERRUPT) {
        enum pw_raster_kind kind = stop->entered == ENTRY_IRQ   ? PW_RASTER_IRQ
                                   : stop->entered == ENTRY_NMI ? PW_RASTER_NMI
                                                                : PW_RASTER_BRK;
        struct pw_raster_event *event = add_event(replay, kind, stop->from_pc, cpu->pc);
        if (kind == PW_RASTER_IRQ)
            event->value = io_name_irq(twin, event->what, sizeof event->what);
        arrput(replay->handlers, cpu->s);
    }
    /* However it is left, a handler is over when its return address is off the stack. */
    while (arrlenu(replay->handlers) && cpu->s >= arrlast(replay->handlers) + 3) {
        (void)arrpop(replay->handlers);
        add_event(replay, PW_RASTER_RETURN, stop->from_pc, cpu->pc);
    }
}

static bool replay_from(struct replay *replay, struct debugger *debugger, uint64_t look_back)
{
    struct beam beam = machine_beam(debugger_machine(debugger));
    uint64_t end = machine_cycles(debugger_machine(debugger)) - beam.cycles_since_vsync;
    replay_free(replay);
    replay->visit = visit_new(debugger_history(debugger));
    struct machine *twin = replay->visit.twin;
    visit_seek(&replay->visit, end - earlier(end, look_back));
    replay->track = beam_track_new(beam.field - 1, machine_state(twin)->ram);
    machine_set_display(twin, &replay->track->outlet);
    machine_add_traps(twin, IO_FIRST, IO_LAST, TRAP_WRITE);
    machine_trap_interrupts(twin, ~0U);
    while (machine_cycles(twin) <= end) {
        struct machine_stop stop =
            arrlenu(replay->handlers) ? visit_step(&replay->visit) : visit_run(&replay->visit, end + 1);
        note_stop(replay, &stop);
    }
    return replay->track->start != NEVER && replay->track->end != NEVER;
}

static bool replay_field(struct replay *replay, struct debugger *debugger, struct pw_error *error)
{
    return replay_from(replay, debugger, USUAL_LOOK_BACK_CYCLES) ||
           replay_from(replay, debugger, LONGEST_LOOK_BACK_CYCLES) ||
           error_set(error, PW_ERROR_USAGE, "the history does not hold a whole field yet; `run 2f` makes one");
}

static struct pw_raster measure(const struct beam_track *track)
{
    struct pw_raster raster = {track->field, track->start, track->end, .right = PW_PICTURE_WIDTH,
                               .bottom = PW_PICTURE_HEIGHT};
    for (size_t i = 0; i < arrlenu(track->spots); i++) {
        raster.left = MIN(raster.left, track->spots[i].x);
        raster.top = MIN(raster.top, track->spots[i].y);
        raster.right = MAX(raster.right, track->spots[i].x + CYCLE_DOTS);
        raster.bottom = MAX(raster.bottom, track->spots[i].y + LINE_ROWS);
    }
    return raster;
}

static void read_palettes(const struct beam_track *track, int top, uint8_t (*palettes)[PALETTE_SIZE])
{
    for (size_t i = 0; i < arrlenu(track->spots); i++) {
        const struct beam_spot *spot = &track->spots[i];
        if (spot->x > PW_PICTURE_WIDTH / 2 || spot->x + CYCLE_DOTS <= PW_PICTURE_WIDTH / 2)
            continue;
        for (unsigned entry = 0; entry < PALETTE_SIZE; entry++) {
            /* The first pixel of a byte takes the entry that its odd bits spell. */
            uint8_t dots[VIDEO_ULA_MAX_DOTS];
            video_ula_dots(&spot->ula,
                           (uint8_t)((entry & 8) << 4 | (entry & 4) << 3 | (entry & 2) << 2 | (entry & 1) << 1), dots);
            palettes[(spot->y - top) / LINE_ROWS][entry] = dots[0];
        }
    }
}

struct pw_raster *raster_read(struct debugger *debugger, struct pw_error *error)
{
    SCOPED(replay_free) struct replay replay = {0};
    if (!replay_field(&replay, debugger, error))
        return NULL;
    const struct beam_track *track = replay.track;
    struct pw_raster measured = measure(track);
    size_t lines = (size_t)(measured.bottom - measured.top) / LINE_ROWS;
    struct pw_raster *raster = memory_new(sizeof *raster + arrlenu(replay.events) * sizeof *replay.events +
                                          PICTURE_SIZE + lines * PALETTE_SIZE);
    struct pw_raster_event *events = (struct pw_raster_event *)(raster + 1);
    *raster = measured;
    raster->events = events;
    for (size_t i = 0; i < arrlenu(replay.events); i++) {
        struct pw_raster_event event = replay.events[i];
        if (event.cycle <= track->start || event.cycle > track->end)
            continue;
        /* A write alters the dots of the cycle in which it is made. */
        const struct beam_spot *spot = &track->spots[MIN(event.cycle - track->start, arrlenu(track->spots)) - 1];
        event.x = spot->x;
        event.y = spot->y;
        events[raster->count++] = event;
    }
    uint8_t *picture = memcpy(events + raster->count, display_picture(track->painter), PICTURE_SIZE);
    void *palettes = picture + PICTURE_SIZE;
    read_palettes(track, raster->top, palettes);
    raster->picture = picture;
    raster->palettes = palettes;
    return raster;
}

bool raster_find_pixel(struct debugger *debugger, unsigned x, unsigned y, struct pw_pixel *pixel,
                       struct pw_error *error)
{
    if (x >= PW_PICTURE_WIDTH || y >= PW_PICTURE_HEIGHT)
        return error_set(error, PW_ERROR_USAGE, "the picture is %d by %d", PW_PICTURE_WIDTH, PW_PICTURE_HEIGHT);
    SCOPED(replay_free) struct replay replay = {0};
    if (!replay_field(&replay, debugger, error))
        return false;
    uint8_t mask;
    const struct beam_spot *spot = beam_track_find(replay.track, (int)x, (int)y, &mask);
    if (!spot)
        return error_set(error, PW_ERROR_USAGE, "%u, %u is in the border, which no memory makes", x, y);
    *pixel = (struct pw_pixel){spot->is_main_ram ? PW_SPACE_MAIN : PW_SPACE_SHADOW, spot->address, spot->value, mask,
                               .cycle = replay.track->start + (uint64_t)(spot - replay.track->spots)};
    return true;
}

#include "sdl/parts.h"

#include <glib/gstdio.h>

enum { GHOST_FIELDS = 40 };

static struct lap_keeper *keeper_of(struct window *window)
{
    g_autofree char *usual = lap_folder_usual();
    if (!window->laps.keeper)
        window->laps.keeper = lap_keeper_new(window->options.lap_folder ? window->options.lap_folder : usual);
    return window->laps.keeper;
}

/* The rival */

static void set_rival(struct window *window, struct pw_lap *lap)
{
    struct pit_wall *wall = &window->laps;
    lap_view_close(&wall->ghost);
    pw_lap_free(wall->rival);
    wall->rival = lap;
    wall->ghost_has_failed = false;
    if (pw_is_same_track(pw_lap_summary(lap), wall->here.track, wall->here.metres))
        track_map_add_lap(&wall->map, lap);
    window->stale = true;
}

static struct pw_lap *load(struct window *window, const char *path)
{
    struct pw_error error;
    struct pw_lap *lap = lap_load(path, &error);
    if (!lap)
        window_warn(window, error.message);
    return lap;
}

const GArray *pit_wall_refresh(struct window *window)
{
    struct pit_wall *wall = &window->laps;
    AUTO_BUFFER problems = {0};
    g_clear_pointer(&wall->listed, g_array_unref);
    wall->listed = lap_folder_list(lap_keeper_folder(keeper_of(window)), &problems);
    wall->records = lap_records_find(wall->listed, &wall->here);
    wall->rival_was_chosen &= wall->rival && lap_find(wall->listed, pw_lap_summary(wall->rival)->id);
    const struct listed_lap *best = wall->records.best > 0 ? lap_find(wall->listed, wall->records.best_id) : NULL;
    if (!wall->rival_was_chosen && !(best && wall->rival && pw_lap_summary(wall->rival)->id == best->summary.id))
        set_rival(window, best ? load(window, best->path) : NULL);
    return wall->listed;
}

void pit_wall_choose_rival(struct window *window, const char *path)
{
    set_rival(window, path ? load(window, path) : NULL);
    window->laps.rival_was_chosen = window->laps.rival;
    if (!window->laps.rival)
        pit_wall_refresh(window);
}

static void arrive_at_track(struct window *window, const struct pw_lap_summary *here)
{
    struct pit_wall *wall = &window->laps;
    wall->here = *here;
    wall->last = (struct pw_lap_summary){0};
    wall->map = (struct track_map){.metres = here->metres};
    wall->rival_was_chosen &= pw_is_same_track(pw_lap_summary(wall->rival), here->track, here->metres);
    pit_wall_refresh(window);
    track_map_add_lap(&wall->map, wall->rival);
}

static void follow_car(struct window *window)
{
    struct pit_wall *wall = &window->laps;
    struct pw_timing timing = pw_get_timing(window->machine);
    if (!timing.track)
        return;
    struct pw_lap_summary here = {.metres = timing.track_metres};
    g_strlcpy(here.game, pw_get_game(window->machine).title, sizeof here.game);
    g_strlcpy(here.track, timing.track, sizeof here.track);
    if (!lap_has_same_records(&here, &wall->here))
        arrive_at_track(window, &here);
    track_map_add_point(&wall->map, &timing.car);

    if (!wall->rival || wall->ghost_has_failed || !window->settings->values[OPTION_GHOST] || window->minimised)
        return;
    wall->ghost_has_failed =
        !wall->ghost.machine && !lap_view_open(&wall->ghost, wall->rival, window->options.rom_folder, NULL);
    bool had_arrived = wall->ghost.has_arrived;
    if (!wall->ghost_has_failed)
        lap_view_follow(&wall->ghost, timing.car.seconds, GHOST_FIELDS);
    window->stale |= wall->ghost.has_arrived && !had_arrived;
}

/* Finished laps */

Uint32 pit_wall_sector_ink(const struct pit_wall *wall, unsigned sector, double seconds, unsigned flaws)
{
    if (!flaws && (wall->records.sectors[sector] == 0 || seconds < wall->records.sectors[sector]))
        return INK_RECORD;
    return wall->rival && seconds <= pw_lap_summary(wall->rival)->sectors[sector] ? INK_GOOD : INK_ACCENT;
}

static void rank(struct pit_wall *wall, const struct pw_lap_summary *lap)
{
    const struct pw_lap_summary *rival = wall->rival ? pw_lap_summary(wall->rival) : lap;
    wall->last = *lap;
    wall->last_rival = wall->rival ? *rival : (struct pw_lap_summary){0};
    wall->last_was_record = !lap->flaws && (wall->records.best == 0 || lap->seconds < wall->records.best);
    for (unsigned sector = 0; sector < PW_SECTORS; sector++)
        wall->last_inks[sector] = pit_wall_sector_ink(wall, sector, lap->sectors[sector], lap->flaws);
    lap_records_add(&wall->records, lap);
}

static void save_laps(struct window *window)
{
    struct pw_error error;
    bool is_behind = !lap_keeper_save(keeper_of(window), &error);
    if (is_behind && !window->laps.is_behind)
        window_warn(window, error.message);
    window->laps.is_behind = is_behind;
}

static struct pw_lap *copy_of(const struct pw_lap *lap)
{
    size_t size;
    AUTO_FREE uint8_t *bytes = pw_lap_write(lap, &size);
    return pw_lap_read(bytes, size, NULL);
}

static void take_lap(struct window *window, struct pw_lap *lap)
{
    struct pit_wall *wall = &window->laps;
    const struct pw_lap_summary *summary = pw_lap_summary(lap);
    bool is_players = !(summary->flaws & PW_FLAW_DEMONSTRATION) && !g_str_equal(summary->controller, "recording");
    /* One that ends in an instant replay has been seen before. */
    bool is_seen_again = window->watch_until && summary->flaws & PW_FLAW_REWOUND;
    if (is_seen_again || (!is_players && !window->options.lap_folder)) {
        pw_lap_free(lap);
        return;
    }
    if (lap_has_same_records(summary, &wall->here)) {
        rank(wall, summary);
        if (wall->last_was_record && !wall->rival_was_chosen)
            set_rival(window, copy_of(lap));
    }
    lap_keeper_add(keeper_of(window), lap);
    save_laps(window);
}

static void take_laps(struct window *window)
{
    for (struct pw_lap *lap; (lap = pw_take_lap(window->machine));)
        take_lap(window, lap);
}

void pit_wall_turn(struct window *window, bool has_run)
{
    /* Stepping on a field at a time from the timeline is slow motion too. */
    if (has_run && (window->slowness > 1 || window->watch_until))
        pw_spoil_lap(window->machine, PW_FLAW_SLOWED);
    follow_car(window);
    take_laps(window);
    importing_finish(window, false);
}

/* Machines */

static void delete_start_state(struct window *window)
{
    g_autofree char *path = g_steal_pointer(&window->laps.start_state);
    if (path)
        g_unlink(path);
}

void pit_wall_begin(struct window *window)
{
    pw_start_timing(window->machine);
    delete_start_state(window);
}

void pit_wall_end(struct window *window)
{
    take_laps(window);
    window->laps.is_behind = false;
    save_laps(window);
    window->laps.here = (struct pw_lap_summary){0};
    window->laps.last = window->laps.here;
    window->laps.map = (struct track_map){0};
    window->laps.records = (struct lap_records){0};
    if (!window->laps.rival_was_chosen)
        set_rival(window, NULL);
}

void pit_wall_close(struct window *window)
{
    importing_finish(window, true);
    delete_start_state(window);
    set_rival(window, NULL);
    lap_keeper_free(window->laps.keeper);
    g_clear_pointer(&window->laps.listed, g_array_unref);
}

bool pit_wall_is_on_track_of(struct window *window, const struct pw_lap_summary *lap)
{
    struct pw_timing timing = pw_get_timing(window->machine);
    return pw_is_same_track(lap, timing.track, timing.track_metres);
}

void pit_wall_drive_from(struct window *window, struct pw_machine *machine)
{
    struct pw_error error;
    g_autofree char *folder = own_path("");
    delete_start_state(window);
    g_mkdir_with_parents(folder, 0700);
    window->laps.start_state = own_claim(folder, "lap", "state");
    if (pw_save_file(machine, window->laps.start_state, &error))
        opening_ask(window, (struct opening){.launch = {.restore = g_intern_string(window->laps.start_state)}});
    else
        window_warn(window, error.message);
}

void pit_wall_restart_sector(struct window *window, unsigned lines_back)
{
    unsigned sector = window->stopped ? 0 : pw_restart_sector(window->machine, lines_back);
    if (!sector) {
        window_notice(window,
                      window->stopped ? "The debugger has the machine" : "There is no sector line to go back to");
        return;
    }
    menu_close(window);
    window_take_over(window);
    window_wait_for_player(window);
    window_say(window, "Practice from the start of sector %u", sector);
}

/* Taking in someone else's lap, once it has been proved. */
#include "sdl/pages/pages.h"

static bool note_progress(void *context, double done)
{
    struct lap_import *import = context;
    g_atomic_int_set(&import->thousandths_done, (int)(done * 1000));
    return !g_atomic_int_get(&import->is_cancelled);
}

static bool prove(void *context, struct pw_error *outcome)
{
    struct lap_import *import = context;
    return lap_prove(import->lap, import->rom_folder, note_progress, import, outcome);
}

static void refuse(struct window *window, const char *path, struct pw_error *error)
{
    g_autofree char *name = path ? g_filename_display_basename(path) : NULL;
    error_prefix(error, "%s%snot imported", name ? name : "", name ? " was " : "");
    window_warn(window, error->message);
}

void importing_start(struct window *window, const char *path)
{
    struct pw_error error;
    if (window->laps.import.path) {
        g_queue_push_head(&window->dropped, g_strdup(path));
        return;
    }
    struct pw_lap *lap = lap_load(path, &error);
    if (!lap) {
        refuse(window, NULL, &error);
        return;
    }
    struct lap_import *import = &window->laps.import;
    *import = (struct lap_import){.path = g_strdup(path), .lap = lap, .rom_folder = window->options.rom_folder};
    job_start(&import->job, prove, import);
    menu_open(window, &laps_page);
}

static void keep(struct window *window, const struct lap_import *import)
{
    struct pw_error error;
    uint64_t id = pw_lap_summary(import->lap)->id;
    if (!lap_find(pit_wall_refresh(window), id)) {
        g_autofree char *kept =
            lap_folder_import(lap_keeper_folder(window->laps.keeper), import->lap, import->path, &error);
        if (!kept) {
            refuse(window, import->path, &error);
            return;
        }
    }
    window_say(window, "Verified: %s at %s", pw_time_text(pw_lap_summary(import->lap)->seconds).text,
               pw_lap_summary(import->lap)->track);
    if (menu_page(window) == &laps_page)
        laps_page_open_at(window, id);
}

void importing_finish(struct window *window, bool cancel)
{
    struct lap_import *import = &window->laps.import;
    if (!import->path)
        return;
    g_atomic_int_set(&import->is_cancelled, cancel);
    window->stale |= menu_page(window) == &laps_page;
    if (!job_finish(&import->job, cancel))
        return;
    if (!cancel && import->job.succeeded)
        keep(window, import);
    else if (!cancel)
        refuse(window, import->path, &import->job.outcome);
    g_free(import->path);
    pw_lap_free(import->lap);
    *import = (struct lap_import){0};
}

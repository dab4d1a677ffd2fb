#include "store/lap_keeper.h"

#include "base/error.h"

enum { MOST_WAITING = 500 };

struct lap_keeper {
    char *folder;
    GQueue waiting;
    bool has_dropped;
};

struct lap_keeper *lap_keeper_new(const char *folder)
{
    struct lap_keeper *keeper = g_new0(struct lap_keeper, 1);
    keeper->folder = g_strdup(folder);
    return keeper;
}

void lap_keeper_free(struct lap_keeper *keeper)
{
    if (!keeper)
        return;
    while (keeper->waiting.length > 0)
        pw_lap_free(g_queue_pop_head(&keeper->waiting));
    g_free(keeper->folder);
    g_free(keeper);
}

const char *lap_keeper_folder(const struct lap_keeper *keeper)
{
    return keeper->folder;
}

void lap_keeper_add(struct lap_keeper *keeper, struct pw_lap *lap)
{
    pw_lap_set_date(lap, g_get_real_time() / G_USEC_PER_SEC);
    g_queue_push_tail(&keeper->waiting, lap);
    if (keeper->waiting.length > MOST_WAITING) {
        pw_lap_free(g_queue_pop_head(&keeper->waiting));
        keeper->has_dropped = true;
    }
}

bool lap_keeper_save(struct lap_keeper *keeper, struct pw_error *error)
{
    while (keeper->waiting.length > 0) {
        g_autofree char *path = lap_folder_keep(keeper->folder, g_queue_peek_head(&keeper->waiting), error);
        if (!path)
            return error_prefix(error, "a lap has not been kept");
        pw_lap_free(g_queue_pop_head(&keeper->waiting));
    }
    return !keeper->has_dropped ||
           error_set(error, PW_ERROR_FILE, "%s: laps were lost while it could not be written to", keeper->folder);
}

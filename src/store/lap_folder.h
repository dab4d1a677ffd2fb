/* A folder of lap files. There is no index, so files may be copied in, renamed and deleted by hand.
 *
 *     DATE-GAME-TRACK.lap   the player's own
 *     imported/NAME.lap     other people's, which set no records
 *
 * Free each string with g_free. */
#ifndef PITWALL_STORE_LAP_FOLDER_H
#define PITWALL_STORE_LAP_FOLDER_H
#include "base/buffer.h"

#include <glib.h>
#include <pitwall/laps.h>

typedef struct pw_lap Lap;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lap, pw_lap_free)

struct listed_lap {
    char *path;
    struct pw_lap_summary summary;
    bool is_imported;
};

/* The one in the user's data folder. */
char *lap_folder_usual(void);
/* Makes it if need be, and checks that it can be written to. */
bool lap_folder_prepare(const char *folder, struct pw_error *error);

/* An array of struct listed_lap, oldest first, from the heads of the files alone. A line is added to `problems` for
 * each file that cannot be read. A folder that is not there is empty. */
GArray *lap_folder_list(const char *folder, struct buffer *problems);
/* Both return the new file's path. Neither ever replaces a file. */
char *lap_folder_keep(const char *folder, const struct pw_lap *lap, struct pw_error *error);
char *lap_folder_import(const char *folder, const struct pw_lap *lap, const char *origin, struct pw_error *error);

/* Messages start with the path. */
struct pw_lap *lap_load(const char *path, struct pw_error *error);
/* By what it starts with, and by its extension. */
bool lap_is_at(const char *path);
bool lap_is_named(const char *name);
/* A machine of the lap's model to drive it again on. */
struct pw_machine *lap_new_machine(const struct pw_lap *lap, const char *rom_folder, struct pw_error *error);
/* Hears how much has been done, from 0 to 1, and returns false to give up. */
typedef bool lap_progress_function(void *context, double done);
/* On a machine of its own, so on any thread. `tell` may be NULL. */
bool lap_prove(const struct pw_lap *lap, const char *rom_folder, lap_progress_function *tell, void *context,
               struct pw_error *error);
#endif

#include "emulator/recogniser.h"

#include "emulator/bundled.h"
#include "emulator/emulator.h"
#include "emulator/firmware.h"
#include "game/start.h"
#include "machine/state.h"

enum { PROBLEMS_SHOWN = 20 };

struct recogniser {
    struct emulator *emulator;
    struct library *library;
    GHashTable *told; /* the problems that the user has had already */
    uint64_t disc;
    struct profile *profile;
    struct sampler *sampler;
    const struct found_file *chosen_track;
};

struct recogniser *recogniser_new(struct emulator *emulator)
{
    struct recogniser *recogniser = g_new0(struct recogniser, 1);
    recogniser->emulator = emulator;
    recogniser->told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return recogniser;
}

static void forget_game(struct recogniser *recogniser)
{
    g_clear_pointer(&recogniser->sampler, sampler_free);
    g_clear_pointer(&recogniser->profile, profile_free);
    recogniser->chosen_track = NULL;
}

void recogniser_free(struct recogniser *recogniser)
{
    forget_game(recogniser);
    g_clear_pointer(&recogniser->library, library_free);
    g_hash_table_unref(recogniser->told);
    g_free(recogniser);
}

static struct library *read_library(GString *problems)
{
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_bytes_unref);
    for (const struct bundled_file *file = bundled_files; file->name; file++)
        g_hash_table_insert(files, (char *)file->name, g_bytes_new_static(file->bytes, file->size));
    g_autofree char *folder = g_build_filename(g_get_user_config_dir(), "pitwall", "profiles", NULL);
    return library_new(files, folder, problems);
}

static void tell(struct recogniser *recogniser, const char *problems)
{
    g_auto(GStrv) lines = g_strsplit(problems, "\n", -1);
    unsigned count = 0;
    for (char **line = lines; *line; line++)
        if (**line && g_hash_table_add(recogniser->told, g_strdup(*line)) && count++ < PROBLEMS_SHOWN)
            emulator_notice(recogniser->emulator, "%s", *line);
    if (count > PROBLEMS_SHOWN)
        emulator_notice(recogniser->emulator, "and %u more problems in profiles", count - PROBLEMS_SHOWN);
}

static void recognise(struct recogniser *recogniser, const struct image *disc)
{
    g_autoptr(GString) problems = g_string_new(NULL);
    if (!recogniser->library)
        recogniser->library = read_library(problems);
    recogniser->profile = profile_recognise(recogniser->library, disc, recogniser->emulator->machine, problems);
    tell(recogniser, problems->str);
    const struct match *match = recogniser->profile ? recogniser->profile->match : NULL;
    for (unsigned link = 0; match && link < match->length; link++)
        if (match->chain[link]->is_users)
            emulator_notice(recogniser->emulator, "using the profile %s", match->chain[link]->path);
}

const struct profile *recogniser_profile(struct recogniser *recogniser)
{
    struct machine *machine = recogniser->emulator->machine;
    const struct drive *drive = &machine_state(machine)->floppy.drives[0];
    if (drive->inserted != recogniser->disc) {
        const struct image *disc = disc_shelf_image(machine_disc_shelf(machine), drive->disc);
        recogniser->disc = drive->inserted;
        forget_game(recogniser);
        if (disc)
            recognise(recogniser, disc);
    }
    return recogniser->profile;
}

struct sampler *recogniser_sampler(struct recogniser *recogniser)
{
    struct emulator *emulator = recogniser->emulator;
    if (recogniser_profile(recogniser) && !recogniser->sampler)
        recogniser->sampler = sampler_new(recogniser->profile, emulator->machine, emulator->engine);
    return recogniser->sampler;
}

bool recogniser_choose_track(struct recogniser *recogniser, const char *name, struct pw_error *error)
{
    const struct profile *profile = recogniser_profile(recogniser);
    if (!profile)
        return error_set(error, PW_ERROR_USAGE, "no profile knows this game, so there are no tracks to choose from");
    const struct found_file *track = start_find_track(profile, name, error);
    if (!track)
        return false;
    if (profile->commands->len == 0)
        return error_set(error, PW_ERROR_USAGE, "the profile of %s has no commands to start a track", profile->title);
    recogniser->chosen_track = track;
    return true;
}

char *recogniser_start_commands(struct recogniser *recogniser)
{
    const struct profile *profile = recogniser_profile(recogniser);
    if (!profile || (!recogniser->chosen_track && firmware_has_basic(machine_roms(recogniser->emulator->machine))))
        return NULL;
    const struct found_file *track = recogniser->chosen_track ? recogniser->chosen_track : start_usual_track(profile);
    char *commands = start_commands(profile, track);
    if (commands && track) {
        g_autofree char *others = start_list_tracks(profile, track);
        emulator_notice(recogniser->emulator, "%s at %s%s%s", profile->title, track->label,
                        *others ? "; --track can choose " : "", others);
    }
    return commands;
}

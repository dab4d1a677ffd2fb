#include "app/launch.h"

#include "app/cmos_file.h"
#include "base/host.h"
#include "store/lock.h"

#include <string.h>

enum { DRIVES = 2 };

/* What has to be read before the machine can be chosen. */
struct inputs {
    struct pw_image *images[DRIVES];
    const char *saved_path; /* of a state or a recording */
    struct buffer saved;
    const char *model, *firmware;
};

static void free_inputs(struct inputs *inputs)
{
    for (unsigned drive = 0; drive < DRIVES; drive++)
        pw_image_free(inputs->images[drive]);
    buffer_free(&inputs->saved);
}

/* A lap stands for its recording. */
static bool unwrap_lap(struct buffer *file, struct pw_error *error)
{
    size_t size;
    struct pw_lap *lap = pw_lap_read(file->data, file->size, error);
    if (!lap)
        return false;
    const uint8_t *recording = pw_lap_recording(lap, &size);
    buffer_resize(file, 0);
    buffer_append(file, recording, size);
    pw_lap_free(lap);
    return true;
}

static bool read_saved(struct inputs *inputs, struct pw_error *error)
{
    if (!host_read_file(inputs->saved_path, PW_STATE_SIZE_LIMIT, &inputs->saved, error))
        return false;
    if (pw_is_lap(inputs->saved.data, inputs->saved.size) && !unwrap_lap(&inputs->saved, error))
        return error_prefix(error, "%s", inputs->saved_path);
    struct bytes saved = buffer_bytes(&inputs->saved);
    return pw_identify(saved.data, saved.size, &inputs->model, &inputs->firmware, error) ||
           error_prefix(error, "%s", inputs->saved_path);
}

static bool read_inputs(struct inputs *inputs, const struct launch *wanted, const struct listener *listener,
                        struct pw_error *error)
{
    inputs->saved_path = wanted->restore ? wanted->restore : wanted->replay;
    if (inputs->saved_path && !read_saved(inputs, error))
        return false;
    if (wanted->model)
        inputs->model = wanted->model;
    if (wanted->firmware)
        inputs->firmware = wanted->firmware;

    for (unsigned drive = 0; drive < DRIVES; drive++) {
        const char *path = drive == 0 ? wanted->image : wanted->second_image;
        if (!path)
            continue;
        struct pw_image *image = inputs->images[drive] =
            pw_image_read(path, drive ? NULL : wanted->format, drive ? wanted->second_member : wanted->member, error);
        if (!image)
            return drive == 1 && strstr(error->message, "--member") &&
                   error_prefix(error, "--drive1, whose --member is --drive1-member");
        if (!inputs->model && pw_image_is_double_density(image)) {
            listener_remark(listener, "%s is a double-density disc, so the model is master", path);
            inputs->model = "master";
        }
    }
    return true;
}

static struct pw_machine *create(const struct inputs *inputs, const struct launch *wanted,
                                 const struct listener *listener, struct pw_error *error)
{
    struct pw_machine *machine = pw_create(inputs->model, inputs->firmware, wanted->rom_folder, error);
    if (!machine && error->code == PW_ERROR_ROMS && wanted->get_roms && wanted->get_roms(wanted->rom_folder, error))
        machine = pw_create(inputs->model, inputs->firmware, wanted->rom_folder, error);
    /* Someone who names a folder of ROMs should hear if they are not in it. */
    if (wanted->rom_folder && pw_missing_roms(machine))
        listener_remark(listener, "%s. Using the open firmware", pw_missing_roms(machine));
    return machine;
}

static bool go_to_saved(struct launched *launched, const struct inputs *inputs, bool is_recording,
                        struct pw_error *error)
{
    struct bytes saved = buffer_bytes(&inputs->saved);
    launched->is_replaying = is_recording;
    return (is_recording ? pw_replay(launched->machine, saved.data, saved.size, &launched->replay_end, error)
                         : pw_restore(launched->machine, saved.data, saved.size, error)) ||
           error_prefix(error, "%s", inputs->saved_path);
}

static bool boot(struct pw_machine *machine, const struct launch *wanted, struct pw_error *error)
{
    if (!wanted->image && !pw_insert_bundled_game(machine, error))
        return false;
    if (wanted->track && !pw_choose_track(machine, wanted->track, error))
        return false;
    pw_boot(machine);
    return true;
}

static void take_turn_at_notes(void *context, const char *path)
{
    static _Thread_local int lock = -1;
    (void)context;
    file_unlock(&lock);
    lock = path ? file_lock(path) : -1;
}

/* Sources come first, so that no listing has to be read without its own. */
static bool load_names(struct pw_machine *machine, const struct launch *wanted, struct pw_error *error)
{
    pw_set_notes_hook(machine, take_turn_at_notes, NULL);
    for (char *const *path = wanted->sources; path && *path; path++)
        if (!pw_load_source(machine, *path, error))
            return false;
    for (char *const *path = wanted->symbols; path && *path; path++)
        if (!pw_load_symbols(machine, *path, error))
            return false;
    return pw_check_sources(machine, error) && (!wanted->notes || pw_keep_notes(machine, wanted->notes, error));
}

static bool assemble(struct launched *launched, const struct inputs *inputs, const struct launch *wanted,
                     const struct listener *listener, struct pw_error *error)
{
    struct pw_machine *machine = launched->machine = create(inputs, wanted, listener, error);
    if (!machine)
        return false;
    pw_set_output(machine, listener->output, listener->context);
    pw_set_history(machine, !wanted->no_history);
    launched->keeper = disc_keeper_new(machine, (struct keeping){wanted->write_back, wanted->in_window, wanted->fresh,
                                                                 listener->remark, listener->context});
    for (unsigned drive = 0; drive < DRIVES; drive++)
        if (inputs->images[drive] && !pw_insert_image(machine, drive, inputs->images[drive], error))
            return false;
    return true;
}

/* It takes a machine to recognise a game, so one that needs another model is assembled twice. */
static bool suit_game(struct launched *launched, struct inputs *inputs, const struct launch *wanted,
                      const struct listener *listener, struct pw_error *error)
{
    if (inputs->model || inputs->firmware || !inputs->images[0])
        return true;
    struct pw_game game = pw_get_game(launched->machine);
    if (!game.model || strcmp(game.model, pw_model(launched->machine)) == 0)
        return true;
    listener_remark(listener, "this is %s, so the model is %s", game.title, game.model);
    inputs->model = game.model;
    launched_free(launched);
    return assemble(launched, inputs, wanted, listener, error);
}

static bool start(struct launched *launched, const struct inputs *inputs, const struct launch *wanted,
                  const struct listener *listener, struct pw_error *error)
{
    struct pw_machine *machine = launched->machine;
    if (wanted->in_window && !inputs->saved_path)
        cmos_file_load(machine, listener);
    /* A recording has its own ROMs and links, and a state has until these are put over them. */
    if (!wanted->restore && !fittings_apply(&wanted->fittings, machine, error))
        return false;
    if (inputs->saved_path ? !go_to_saved(launched, inputs, !wanted->restore, error)
                           : !wanted->no_boot && !boot(machine, wanted, error))
        return false;
    if (wanted->restore && !fittings_apply(&wanted->fittings, machine, error))
        return false;
    return load_names(machine, wanted, error);
}

bool launch(const struct launch *wanted, const struct listener *listener, struct launched *launched,
            struct pw_error *error)
{
    SCOPED(free_inputs) struct inputs inputs = {0};
    *launched = (struct launched){0};
    if (read_inputs(&inputs, wanted, listener, error) && assemble(launched, &inputs, wanted, listener, error) &&
        suit_game(launched, &inputs, wanted, listener, error) && start(launched, &inputs, wanted, listener, error))
        return true;
    launched_free(launched);
    return false;
}

void launched_free(struct launched *launched)
{
    pw_destroy(launched->machine);
    disc_keeper_free(launched->keeper);
    *launched = (struct launched){0};
}

#include "cli/launch.h"

#include "cli/report.h"
#include "cli/roms_command.h"
#include "host/file.h"

/* What has to be read before the machine can be chosen. */
struct inputs {
    struct pw_image *images[2];
    GBytes *saved;
    const char *saved_path, *model, *firmware;
};

static const char *image_path(const struct options *options, unsigned drive)
{
    return drive == 0 ? options->image : options->second_image;
}

static bool read_inputs(struct inputs *inputs, const struct options *options, struct pw_error *error)
{
    inputs->saved_path = options->restore ? options->restore : options->replay;
    if (inputs->saved_path && !(inputs->saved = file_read(inputs->saved_path, PW_STATE_SIZE_LIMIT, error)))
        return false;
    if (inputs->saved && !pw_identify(g_bytes_get_data(inputs->saved, NULL), g_bytes_get_size(inputs->saved),
                                      &inputs->model, &inputs->firmware, error))
        return error_prefix(error, "%s", inputs->saved_path);
    if (options->model)
        inputs->model = options->model;
    if (options->firmware)
        inputs->firmware = options->firmware;

    for (unsigned drive = 0; drive < G_N_ELEMENTS(inputs->images); drive++) {
        const char *path = image_path(options, drive);
        if (!path)
            continue;
        struct pw_image *image = inputs->images[drive] =
            pw_image_read(path, drive ? NULL : options->format, drive ? NULL : options->member, error);
        if (!image)
            return false;
        if (!inputs->firmware && pw_image_is_tape(image))
            inputs->firmware = "acorn";
        if (!inputs->model && pw_image_is_double_density(image)) {
            report_note("%s is a double-density disc, so the model is master", path);
            inputs->model = "master";
        }
    }
    return true;
}

static struct pw_machine *create(const struct inputs *inputs, const struct options *options, struct pw_error *error)
{
    /* Someone who names a folder of ROMs should hear if they are not in it. */
    const char *wanted = inputs->firmware || !options->rom_folder ? inputs->firmware : "acorn";
    struct pw_machine *machine = pw_create(inputs->model, wanted, options->rom_folder, error);
    if (machine || error->code != PW_ERROR_ROMS)
        return machine;
    if (!inputs->firmware && (machine = pw_create(inputs->model, "open", NULL, NULL))) {
        report_note("%s. Using the open firmware", error->message);
        return machine;
    }
    return roms_offer_to_fetch(options->rom_folder, error)
               ? pw_create(inputs->model, wanted, options->rom_folder, error)
               : NULL;
}

static bool start_from_file(struct pw_machine *machine, const struct inputs *inputs, const struct options *options,
                            uint64_t *replay_end, struct pw_error *error)
{
    size_t size;
    const uint8_t *bytes = g_bytes_get_data(inputs->saved, &size);
    if (!(options->replay ? pw_replay(machine, bytes, size, replay_end, error)
                          : pw_restore(machine, bytes, size, error)))
        return error_prefix(error, "%s", inputs->saved_path);
    return true;
}

static bool start(struct pw_machine *machine, const struct inputs *inputs, const struct options *options,
                  uint64_t *replay_end, struct pw_error *error)
{
    pw_set_history(machine, !options->no_history);
    pw_keep_discs(machine, options->write_back, !options->headless);
    for (unsigned drive = 0; drive < G_N_ELEMENTS(inputs->images); drive++)
        if (inputs->images[drive] && !pw_insert_image(machine, drive, inputs->images[drive], error))
            return false;

    if (inputs->saved) {
        if (!start_from_file(machine, inputs, options, replay_end, error))
            return false;
    } else if (!options->no_boot) {
        if (!options->image && !pw_insert_bundled_game(machine, error))
            return false;
        if (options->track && !pw_choose_track(machine, options->track, error))
            return false;
        pw_boot(machine);
    }
    for (char **path = options->symbols; path && *path; path++)
        if (!pw_load_symbols(machine, *path, error))
            return false;
    return true;
}

struct pw_machine *launch(const struct options *options, pw_output_function *output, void *context,
                          uint64_t *replay_end, struct pw_error *error)
{
    struct inputs inputs = {0};
    struct pw_machine *machine = read_inputs(&inputs, options, error) ? create(&inputs, options, error) : NULL;
    *replay_end = 0;
    if (machine)
        pw_set_output(machine, output, context);
    if (machine && !start(machine, &inputs, options, replay_end, error))
        g_clear_pointer(&machine, pw_destroy);
    for (size_t drive = 0; drive < G_N_ELEMENTS(inputs.images); drive++)
        pw_image_free(inputs.images[drive]);
    g_bytes_unref(inputs.saved);
    return machine;
}

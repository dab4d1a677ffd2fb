#include "cli/outputs.h"

#include "cli/report.h"
#include "host/file.h"
#include "sdl/window.h"
#include <pitwall/driving.h>

#include <errno.h>
#include <inttypes.h>
#include <sndfile.h>
#include <stdio.h>

/* Often enough that a kill loses little. A recording is rewritten whole, so it is saved less often. */
enum { FIELDS_BETWEEN_DISC_SAVES = 50, FIELDS_BETWEEN_RECORDING_SAVES = 50 * 30 };

struct outputs {
    struct pw_machine *machine;
    const struct options *options;
    SNDFILE *wav;
    FILE *feedback_log;
    uint64_t fields;
    bool wav_failed, warned_of_discs;
    int16_t samples[WINDOW_SAMPLE_RATE];
};

static bool save_recording(struct pw_machine *machine, const char *path, struct pw_error *error)
{
    size_t size;
    g_autofree uint8_t *bytes = pw_recording(machine, &size);
    return (bytes || error_set(error, PW_ERROR_LIMIT, "%s: the recording is past a limit", path)) &&
           file_replace(path, bytes, size, error);
}

static bool open_files(struct outputs *outputs, struct pw_error *error)
{
    const struct options *options = outputs->options;
    SF_INFO format = {.samplerate = WINDOW_SAMPLE_RATE, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    if (options->wav && !(outputs->wav = sf_open(options->wav, SFM_WRITE, &format)))
        return error_set(error, PW_ERROR_FILE, "%s: cannot write: %s", options->wav, sf_strerror(NULL));
    if (options->feedback_log) {
        if (!(outputs->feedback_log = fopen(options->feedback_log, "w")))
            return error_set(error, PW_ERROR_FILE, "%s: cannot write: %s", options->feedback_log, g_strerror(errno));
        fputs("ms,force,sine_hz,sine_level,rumble\n", outputs->feedback_log);
    }
    if (!options->record)
        return true;
    /* Saved at once, so that a bad path is found before the race and not after it. */
    pw_start_recording(outputs->machine);
    return save_recording(outputs->machine, options->record, error);
}

static bool close_streams(struct outputs *outputs)
{
    bool closed = true;
    if (outputs->wav && (sf_close(outputs->wav) != 0 || outputs->wav_failed))
        closed = !report_problem("%s: cannot write all of the sound", outputs->options->wav);
    if (outputs->feedback_log && (ferror(outputs->feedback_log) | fclose(outputs->feedback_log)))
        closed = !report_problem("%s: cannot write all of the log", outputs->options->feedback_log);
    return closed;
}

struct outputs *outputs_open(struct pw_machine *machine, const struct options *options, struct pw_error *error)
{
    struct outputs *outputs = g_new0(struct outputs, 1);
    outputs->machine = machine;
    outputs->options = options;
    if (options->render_all)
        pw_set_drawing(machine, true);
    bool is_heard = options->render_all || options->wav || !options->headless;
    if ((!is_heard || pw_set_sample_rate(machine, WINDOW_SAMPLE_RATE, error)) && open_files(outputs, error))
        return outputs;
    close_streams(outputs);
    g_free(outputs);
    return NULL;
}

static size_t take_sound(struct outputs *outputs)
{
    size_t count = pw_take_samples(outputs->machine, outputs->samples, G_N_ELEMENTS(outputs->samples));
    if (outputs->wav && sf_write_short(outputs->wav, outputs->samples, (sf_count_t)count) != (sf_count_t)count)
        outputs->wav_failed = true;
    return count;
}

static void log_feedback(struct outputs *outputs)
{
    struct pw_feedback feedback = pw_get_feedback(outputs->machine);
    fprintf(outputs->feedback_log, "%" PRIu64 ",%.3f,%.1f,%.3f,%.3f\n",
            pw_cycles(outputs->machine) / (PW_CYCLES_PER_SECOND / 1000), feedback.force, feedback.sine_hz,
            feedback.sine_level, feedback.rumble);
}

const int16_t *outputs_field(struct outputs *outputs, size_t *sample_count)
{
    struct pw_error error;
    outputs->fields++;
    if (outputs->feedback_log)
        log_feedback(outputs);
    if (outputs->fields % FIELDS_BETWEEN_DISC_SAVES == 0 && !pw_save_discs(outputs->machine, false, &error) &&
        !outputs->warned_of_discs) {
        outputs->warned_of_discs = true;
        report_note("%s; will try again", error.message);
    }
    if (outputs->options->record && !outputs->options->headless &&
        outputs->fields % FIELDS_BETWEEN_RECORDING_SAVES == 0)
        save_recording(outputs->machine, outputs->options->record, NULL);
    *sample_count = take_sound(outputs);
    return outputs->samples;
}

bool outputs_close(struct outputs *outputs)
{
    struct pw_error error;
    pw_flush_samples(outputs->machine);
    take_sound(outputs);
    bool closed = close_streams(outputs);
    if (outputs->options->record && !save_recording(outputs->machine, outputs->options->record, &error))
        closed = !report_error(&error);
    if (!pw_save_discs(outputs->machine, true, &error))
        closed = !report_error(&error);
    g_free(outputs);
    return closed;
}

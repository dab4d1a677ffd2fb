#include "app/outputs.h"

#include "app/cmos_file.h"
#include "app/port_files.h"
#include "app/recording_file.h"
#include "app/wav_file.h"
#include "base/host.h"
#include "store/lap_keeper.h"

#include <inttypes.h>

struct outputs {
    struct pw_machine *machine;
    const struct output_paths *paths;
    const struct listener *listener;
    struct wav_file *wav;
    struct recording_file *recording;
    struct port_files *ports;
    struct cmos_file cmos;
    struct lap_keeper *laps;
    struct host_stream *feedback_log;
    struct buffer feedback_rows; /* since the last flush */
    bool has_lost, recording_is_behind, laps_are_behind;
};

static void free_outputs(struct outputs *outputs)
{
    port_files_close(outputs->ports);
    lap_keeper_free(outputs->laps);
    wav_file_close(outputs->wav);
    recording_file_close(outputs->recording);
    host_stream_close(outputs->feedback_log);
    buffer_free(&outputs->feedback_rows);
    free(outputs);
}

static void connect_machine(struct outputs *outputs, struct pw_machine *machine)
{
    outputs->machine = machine;
    port_files_connect(outputs->ports, machine);
    if (outputs->laps)
        pw_start_timing(machine);
    if (outputs->paths->in_window)
        cmos_file_watch(&outputs->cmos, machine);
}

struct outputs *outputs_open(const struct output_paths *paths, struct pw_machine *machine, unsigned sample_rate,
                             const struct listener *listener, struct pw_error *error)
{
    struct outputs *outputs = memory_new(sizeof *outputs);
    *outputs = (struct outputs){.machine = machine, .paths = paths, .listener = listener};
    buffer_append_text(&outputs->feedback_rows, FEEDBACK_LOG_HEADING);
    if (paths->laps && !paths->in_window)
        outputs->laps = lap_keeper_new(paths->laps);
    if ((!paths->laps || lap_folder_prepare(paths->laps, error)) &&
        (!paths->record || (outputs->recording = recording_file_open(paths->record, paths->record_is_replayed, machine,
                                                                     listener, error))) &&
        (!paths->wav || (outputs->wav = wav_file_open(paths->wav, sample_rate, error))) &&
        (!paths->feedback_log || (outputs->feedback_log = host_stream_open(NULL, paths->feedback_log, error))) &&
        (outputs->ports = port_files_open(paths, listener, error))) {
        connect_machine(outputs, machine);
        return outputs;
    }
    free_outputs(outputs);
    return NULL;
}

void outputs_add_sound(struct outputs *outputs, const int16_t *samples, size_t count)
{
    if (outputs->wav)
        wav_file_add(outputs->wav, samples, count);
}

static void keep_laps(struct outputs *outputs)
{
    struct pw_error error;
    for (struct pw_lap *lap; (lap = pw_take_lap(outputs->machine));)
        lap_keeper_add(outputs->laps, lap);
    bool is_behind = !lap_keeper_save(outputs->laps, &error);
    if (is_behind && !outputs->laps_are_behind)
        listener_remark(outputs->listener, "%s", error.message);
    outputs->laps_are_behind = is_behind;
}

void outputs_end_field(struct outputs *outputs)
{
    if (outputs->laps && !outputs->laps_are_behind)
        keep_laps(outputs);
    if (!outputs->feedback_log)
        return;
    struct pw_feedback feedback = pw_get_feedback(outputs->machine);
    buffer_printf(&outputs->feedback_rows, "%" PRIu64 ",%.3f,%.1f,%.3f,%.3f\n",
                  pw_cycles(outputs->machine) / (PW_CYCLES_PER_SECOND / 1000), feedback.force, feedback.sine_hz,
                  feedback.sine_level, feedback.rumble);
}

/* A stream that went on after a gap would be wrong, so it ends there. */
static void flush_streams(struct outputs *outputs)
{
    struct pw_error error;
    if (outputs->wav && !wav_file_flush(outputs->wav, &error)) {
        listener_remark(outputs->listener, "%s; cannot write all of the sound", error.message);
        wav_file_close(memory_take(&outputs->wav));
        outputs->has_lost = true;
    }
    if (!outputs->feedback_log)
        return;
    host_stream_write(outputs->feedback_log, buffer_bytes(&outputs->feedback_rows));
    buffer_resize(&outputs->feedback_rows, 0);
    if (!host_stream_flush(outputs->feedback_log, &error)) {
        listener_remark(outputs->listener, "%s; cannot write all of the log", error.message);
        host_stream_close(memory_take(&outputs->feedback_log));
        outputs->has_lost = true;
    }
}

void outputs_flush(struct outputs *outputs)
{
    struct pw_error error;
    flush_streams(outputs);
    if (outputs->laps)
        keep_laps(outputs);
    outputs->has_lost |= !port_files_flush(outputs->ports);
    cmos_file_save(&outputs->cmos, outputs->machine, outputs->listener);
    bool is_behind = outputs->recording && !recording_file_flush(outputs->recording, &error);
    if (is_behind && !outputs->recording_is_behind)
        listener_remark(outputs->listener, "%s; the recording is not up to date", error.message);
    outputs->recording_is_behind = is_behind;
}

static void end_recording(struct outputs *outputs)
{
    outputs_flush(outputs);
    outputs->has_lost |= outputs->recording_is_behind;
    recording_file_close(memory_take(&outputs->recording));
}

void outputs_change_machine(struct outputs *outputs, struct pw_machine *machine)
{
    const struct output_paths *paths = outputs->paths;
    if (outputs->recording)
        listener_remark(outputs->listener, "the recording %s ends with the game that was left", paths->record);
    end_recording(outputs);
    connect_machine(outputs, machine);
    output_protect(paths, machine);
}

bool outputs_close(struct outputs *outputs)
{
    port_files_connect(outputs->ports, NULL);
    end_recording(outputs);
    bool is_whole = !outputs->has_lost && !outputs->laps_are_behind;
    free_outputs(outputs);
    return is_whole;
}

/* Laps as data. */
#include "api/given.h"
#include "base/containers.h"
#include "laps/comparison.h"
#include "laps/lap_file.h"
#include "laps/tables.h"

const char *pw_flaw_text(unsigned flaws)
{
    return lap_flaw_text(flaws);
}

struct pw_time_text pw_time_text(double seconds)
{
    return lap_time_text(seconds);
}

struct pw_lap *pw_lap_read(const uint8_t *bytes, size_t size, struct pw_error *error)
{
    return GIVEN(bytes, error) ? lap_file_read((struct bytes){bytes, size}, error) : NULL;
}

bool pw_lap_peek(const uint8_t *bytes, size_t size, struct pw_lap_summary *summary, struct pw_error *error)
{
    return GIVEN(bytes, error) && GIVEN(summary, error) && lap_file_peek((struct bytes){bytes, size}, summary, error);
}

bool pw_is_lap(const uint8_t *bytes, size_t size)
{
    return bytes && lap_file_is_one((struct bytes){bytes, size});
}

void pw_lap_set_date(struct pw_lap *lap, int64_t date)
{
    if (lap)
        lap->summary.date = date;
}

uint8_t *pw_lap_write(const struct pw_lap *lap, size_t *size)
{
    if (!lap || !size)
        return NULL;
    struct buffer file = {0};
    lap_file_write(lap, &file);
    *size = file.size;
    return buffer_take(&file);
}

void pw_lap_free(struct pw_lap *lap)
{
    lap_free(lap);
}

const struct pw_lap_summary *pw_lap_summary(const struct pw_lap *lap)
{
    return lap ? &lap->summary : NULL;
}

size_t pw_lap_sample_count(const struct pw_lap *lap)
{
    return lap ? arrlenu(lap->samples) : 0;
}

struct pw_lap_point pw_lap_sample(const struct pw_lap *lap, size_t index)
{
    return index < pw_lap_sample_count(lap) ? sample_point(&lap->samples[index]) : (struct pw_lap_point){0};
}

struct pw_lap_point pw_lap_at_seconds(const struct pw_lap *lap, double seconds)
{
    return lap ? lap_at_seconds(lap, seconds) : (struct pw_lap_point){0};
}

struct pw_lap_point pw_lap_at_metres(const struct pw_lap *lap, double metres)
{
    return lap ? lap_at_metres(lap, metres) : (struct pw_lap_point){0};
}

bool pw_is_same_track(const struct pw_lap_summary *summary, const char *track, double track_metres)
{
    return summary && track && lap_is_on_track(summary, track, track_metres);
}

char *pw_lap_csv(const struct pw_lap *lap)
{
    if (!lap)
        return NULL;
    struct buffer csv = {0};
    table_of_samples(lap, &csv);
    return buffer_take(&csv);
}

char *pw_lap_list_csv(const struct pw_lap_summary *laps, const char *const *files, size_t count)
{
    struct buffer csv = {0};
    table_of_laps(laps, files, laps ? count : 0, &csv);
    return buffer_take(&csv);
}

char *pw_lap_compare(const struct pw_lap *first, const struct pw_lap *second, struct pw_error *error)
{
    if (!GIVEN(first, error) || !GIVEN(second, error))
        return NULL;
    const struct pw_lap_summary *one = &first->summary, *other = &second->summary;
    if (!lap_is_on_track(one, other->track, other->metres)) {
        error_set(error, PW_ERROR_USAGE, "the laps are of different tracks: %s in %s, and %s in %s", one->track,
                  one->game, other->track, other->game);
        return NULL;
    }
    struct buffer svg = {0};
    comparison_draw(first, second, &svg);
    return buffer_take(&svg);
}

const uint8_t *pw_lap_recording(const struct pw_lap *lap, size_t *size)
{
    if (!lap || !size)
        return NULL;
    *size = lap->recording.size;
    return buffer_bytes(&lap->recording).data;
}

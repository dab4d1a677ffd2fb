#include "laps/lap.h"

#include "base/containers.h"
#include "base/hash.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

int32_t column_clamp(enum column column, int64_t value)
{
    static const int32_t ranges[COLUMN_AXLES + AXLE_COLUMNS][2] = {
        [COLUMN_MS] = {0, LAP_MS_LIMIT},
        [COLUMN_DISTANCE] = {-LAP_MM_LIMIT, LAP_MM_LIMIT},
        [COLUMN_X] = {-LAP_MM_LIMIT, LAP_MM_LIMIT},
        [COLUMN_Y] = {-LAP_MM_LIMIT, LAP_MM_LIMIT},
        [COLUMN_SPEED_MPH] = {-1000, 1000},
        [COLUMN_RPM] = {0, 60000},
        [COLUMN_MOST_RPM] = {1, 60000},
        [COLUMN_GEAR] = {-1, 9},
        [COLUMN_THROTTLE] = {0, 1000},
        [COLUMN_BRAKE] = {0, 1000},
        [COLUMN_STEERING] = {-1000, 1000},
        [COLUMN_AXLES + AXLE_SIDEWAYS] = {-2000, 2000},
        [COLUMN_AXLES + AXLE_FORWARD] = {-2000, 2000},
        [COLUMN_AXLES + AXLE_GRIP] = {0, 2000},
        [COLUMN_AXLES + AXLE_SLIDING] = {0, 1},
    };
    const int32_t *range = ranges[column < COUNT_OF(ranges) ? column : column - AXLE_COLUMNS];
    return (int32_t)CLAMP(value, range[0], range[1]);
}

void lap_add_sample(struct pw_lap *lap, struct sample sample)
{
    sample.reach = sample.values[COLUMN_DISTANCE];
    if (arrlenu(lap->samples) > 0)
        sample.reach = MAX(sample.reach, arrlast(lap->samples).reach);
    arrput(lap->samples, sample);
}

void lap_free(struct pw_lap *lap)
{
    if (!lap)
        return;
    arrfree(lap->samples);
    buffer_free(&lap->recording);
    free(lap);
}

uint64_t lap_id(const struct pw_lap *lap)
{
    return hash_bytes(buffer_text(&lap->recording), lap->recording.size);
}

static double mix(int32_t from, int32_t to, double share)
{
    return from + ((double)to - from) * share;
}

static struct pw_lap_point between(const struct sample *from, const struct sample *to, double share)
{
    double whole[COLUMN_COUNT];
    float fraction[COLUMN_COUNT];
    for (unsigned column = 0; column < COLUMN_COUNT; column++) {
        whole[column] = mix(from->values[column], to->values[column], share);
        fraction[column] = (float)(whole[column] / 1000);
    }
    const int32_t *nearer = (share < 0.5 ? from : to)->values;
    struct pw_lap_point point = {
        .seconds = whole[COLUMN_MS] / 1000,
        .metres = whole[COLUMN_DISTANCE] / 1000,
        .x = whole[COLUMN_X] / 1000,
        .y = whole[COLUMN_Y] / 1000,
        .cycle = from->cycle + (uint64_t)((double)(to->cycle - from->cycle) * share),
        .telemetry = {.valid = true,
                      .speed_mph = (float)whole[COLUMN_SPEED_MPH],
                      .rpm = (float)whole[COLUMN_RPM],
                      .most_rpm = (float)whole[COLUMN_MOST_RPM],
                      .gear = nearer[COLUMN_GEAR],
                      .throttle = fraction[COLUMN_THROTTLE],
                      .brake = fraction[COLUMN_BRAKE],
                      .steering = fraction[COLUMN_STEERING]},
    };
    for (unsigned axle = 0; axle < COUNT_OF(point.telemetry.axles); axle++) {
        unsigned first = COLUMN_AXLES + axle * AXLE_COLUMNS;
        point.telemetry.axles[axle] = (struct pw_axle){fraction[first + AXLE_SIDEWAYS], fraction[first + AXLE_FORWARD],
                                                       fraction[first + AXLE_GRIP], nearer[first + AXLE_SLIDING]};
    }
    return point;
}

struct pw_lap_point sample_point(const struct sample *sample)
{
    return between(sample, sample, 0);
}

typedef double measure_function(const struct sample *sample);

static double seconds_of(const struct sample *sample)
{
    return sample->values[COLUMN_MS] / 1000.0;
}

static double reach_of(const struct sample *sample)
{
    return sample->reach / 1000.0;
}

static double cycle_of(const struct sample *sample)
{
    return (double)sample->cycle;
}

static size_t count_below(const struct pw_lap *lap, measure_function *measure, double value)
{
    size_t low = 0;
    for (size_t high = arrlenu(lap->samples); low < high;) {
        size_t middle = (low + high) / 2;
        if (measure(&lap->samples[middle]) < value)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static struct pw_lap_point first_at(const struct pw_lap *lap, measure_function *measure, double value)
{
    size_t below = count_below(lap, measure, value);
    if (below == 0 || below == arrlenu(lap->samples))
        return sample_point(&lap->samples[below ? below - 1 : 0]);
    const struct sample *from = &lap->samples[below - 1], *to = from + 1;
    return between(from, to, (value - measure(from)) / (measure(to) - measure(from)));
}

struct pw_lap_point lap_at_seconds(const struct pw_lap *lap, double seconds)
{
    return first_at(lap, seconds_of, seconds);
}

struct pw_lap_point lap_at_metres(const struct pw_lap *lap, double metres)
{
    return first_at(lap, reach_of, metres);
}

size_t lap_samples_until(const struct pw_lap *lap, uint64_t cycle)
{
    return count_below(lap, cycle_of, (double)cycle + 1);
}

/* In hundredths, or -1 if it had not been crossed. In whole numbers, as a lap's proof compares the result. */
static int64_t time_at_line(const struct pw_lap *lap, unsigned line, uint64_t cycle)
{
    if (line == 0)
        return 0;
    if (line == PW_SECTORS)
        return lap->summary.seconds > 0 ? llround(lap->summary.seconds * 100) : -1;
    int64_t mm = llround(lap->summary.metres * 1000) * line / PW_SECTORS;
    size_t below = count_below(lap, reach_of, (double)mm / 1000);
    if (below == 0 || below >= lap_samples_until(lap, cycle))
        return -1;
    const struct sample *from = &lap->samples[below - 1], *to = from + 1;
    int64_t ms = from->values[COLUMN_MS], step_ms = to->values[COLUMN_MS] - ms;
    return (ms + step_ms * (mm - from->reach) / ((int64_t)to->reach - from->reach) + 5) / 10;
}

void lap_time_sectors(const struct pw_lap *lap, uint64_t cycle, double sectors[PW_SECTORS])
{
    for (unsigned sector = 0; sector < PW_SECTORS; sector++) {
        int64_t from = time_at_line(lap, sector, cycle), to = time_at_line(lap, sector + 1, cycle);
        sectors[sector] = from >= 0 && to > from ? (double)(to - from) / 100 : 0;
    }
}

void lap_copy_text(char *field, size_t size, const char *text)
{
    enum { TOP_TWO_BITS = 0xc0, CONTINUATION = 0x80 };
    AUTO_FREE char *safe = text_printable(text);
    size_t length = MIN(strlen(safe), size - 1);
    while (length > 0 && (safe[length] & TOP_TWO_BITS) == CONTINUATION)
        length--;
    memset(field, 0, size);
    for (size_t i = 0; i < length; i++)
        field[i] = (char)(safe[i] == '\n' || safe[i] == '\t' ? ' ' : safe[i]);
}

bool lap_is_on_track(const struct pw_lap_summary *summary, const char *track, double metres)
{
    char name[sizeof summary->track];
    lap_copy_text(name, sizeof name, track);
    return strncmp(summary->track, name, sizeof name) == 0 && fabs(summary->metres - metres) < 1;
}

const char *lap_flaw_text(unsigned flaws)
{
    static const char *const texts[] = {
        "the game drove it itself",
        "the game's code or track was altered",
        "it was driven with ROMs that pitwall does not know",
        "memory or a register was poked",
        "a state was restored",
        "it was rewound",
        "it was driven in slow motion",
        "the game does not count it",
        "its start was not seen",
        "it did not go all the way round",
    };
    for (unsigned bit = 0; bit < COUNT_OF(texts); bit++)
        if (flaws >> bit & 1)
            return texts[bit];
    return flaws ? "a later pitwall found fault with it" : NULL;
}

struct pw_time_text lap_time_text(double seconds)
{
    struct pw_time_text time;
    unsigned hundredths = (unsigned)lround(fmin(fmax(seconds, 0), 1e6) * 100);
    snprintf(time.text, sizeof time.text, "%u:%02u.%02u", hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
    return time;
}

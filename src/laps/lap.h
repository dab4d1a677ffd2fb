/* One lap: its summary, its samples and its recording. Samples are whole numbers, so that a lap which is driven again
 * gives the very same ones on every host. */
#ifndef PITWALL_LAPS_LAP_H
#define PITWALL_LAPS_LAP_H
#include "base/buffer.h"
#include "base/error.h"

#include <pitwall/laps.h>

enum {
    LAP_MINUTES_LIMIT = 30,
    LAP_MS_LIMIT = LAP_MINUTES_LIMIT * 60 * 1000,
    LAP_SAMPLE_LIMIT = 100000,
    LAP_MM_LIMIT = 1000000000,
};
#define LAP_CYCLES_LIMIT ((uint64_t)LAP_MINUTES_LIMIT * 60 * PW_CYCLES_PER_SECOND)

enum axle_column { AXLE_SIDEWAYS, AXLE_FORWARD, AXLE_GRIP, AXLE_SLIDING, AXLE_COLUMNS };

/* In the units of a profile: milliseconds, millimetres, and fractions in thousandths. Files keep this order. */
enum column {
    COLUMN_MS,
    COLUMN_DISTANCE, /* it runs on past the lap's length, and below 0 behind the line */
    COLUMN_X,
    COLUMN_Y,
    COLUMN_SPEED_MPH,
    COLUMN_RPM,
    COLUMN_MOST_RPM,
    COLUMN_GEAR,
    COLUMN_THROTTLE,
    COLUMN_BRAKE,
    COLUMN_STEERING,
    COLUMN_AXLES,
    COLUMN_COUNT = COLUMN_AXLES + 2 * AXLE_COLUMNS,
};

struct sample {
    uint64_t cycle;
    int32_t values[COLUMN_COUNT];
    int32_t reach; /* the greatest distance so far */
};

struct pw_lap {
    struct pw_lap_summary summary;
    struct sample *samples; /* an array, never empty, in which cycles rise and the clock never falls */
    struct buffer recording;
};

/* The nearest value that the column can hold. */
int32_t column_clamp(enum column column, int64_t value);
void lap_add_sample(struct pw_lap *lap, struct sample sample);
void lap_free(struct pw_lap *lap);

/* Of its recording. */
uint64_t lap_id(const struct pw_lap *lap);

struct pw_lap_point sample_point(const struct sample *sample);
struct pw_lap_point lap_at_seconds(const struct pw_lap *lap, double seconds);
struct pw_lap_point lap_at_metres(const struct pw_lap *lap, double metres);
/* How many of its samples were taken by that cycle. */
size_t lap_samples_until(const struct pw_lap *lap, uint64_t cycle);
/* Those that had fallen by then. The last one falls only once the lap has a time. */
void lap_time_sectors(const struct pw_lap *lap, uint64_t cycle, double sectors[PW_SECTORS]);

/* As much as fits, as one printable line. */
void lap_copy_text(char *field, size_t size, const char *text);
bool lap_is_on_track(const struct pw_lap_summary *summary, const char *track, double metres);
const char *lap_flaw_text(unsigned flaws);
struct pw_time_text lap_time_text(double seconds);
#endif

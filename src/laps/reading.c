#include "laps/reading.h"

#include "base/ascii.h"
#include "base/containers.h"
#include "base/host.h"
#include "base/text.h"
#include "machine/machine.h"

#include <string.h>

static const struct expression *own_or_else(const struct profile *profile, enum lap_formula own, enum formula other)
{
    return profile->laps.formulas[own] ? profile->laps.formulas[own] : profile->formulas[other];
}

bool reader_fits(const struct profile *profile)
{
    return profile && !lap_rules_missing(&profile->laps) && own_or_else(profile, LAP_AT, SAMPLE_AT);
}

struct reader reader_make(const struct profile *profile, const struct machine *machine)
{
    struct reader reader = {profile, machine, rules_variable(&profile->scope, "axle"), NULL, false};
    for (size_t i = 0; i < arrlenu(profile->sample_rules); i++)
        arrput(reader.own_values, 0);
    return reader;
}

void reader_clear(struct reader *reader)
{
    arrfree(reader->own_values);
    *reader = (struct reader){0};
}

uint16_t reader_address(const struct reader *reader)
{
    return (uint16_t)rules_evaluate(own_or_else(reader->profile, LAP_AT, SAMPLE_AT), reader->machine);
}

bool reader_is_driving(const struct reader *reader)
{
    const struct expression *when = own_or_else(reader->profile, LAP_WHEN, SAMPLE_WHEN);
    return !when || rules_evaluate(when, reader->machine);
}

static int64_t value_of(const struct reader *reader, enum lap_formula formula)
{
    return rules_evaluate(reader->profile->laps.formulas[formula], reader->machine);
}

static void work_through(const struct rule *rules, const struct machine *machine)
{
    for (size_t i = 0; i < arrlenu(rules); i++)
        *rules[i].variable = rules_evaluate(rules[i].expression, machine);
}

static void swap_values(struct reader *reader)
{
    for (size_t i = 0; i < arrlenu(reader->own_values); i++) {
        int64_t *variable = reader->profile->sample_rules[i].variable, other = *variable;
        *variable = reader->own_values[i];
        reader->own_values[i] = other;
    }
}

static void read_columns(const struct reader *reader, enum formula formula, unsigned column, unsigned count,
                         struct sample *sample)
{
    for (unsigned end = column + count; column < end; column++, formula++) {
        int64_t value = rules_evaluate(reader->profile->formulas[formula], reader->machine);
        sample->values[column] = column_clamp(column, formula == TELEMETRY_SLIDING ? value != 0 : value);
    }
}

_Static_assert(TELEMETRY_SIDEWAYS - TELEMETRY_SPEED_MPH == COLUMN_AXLES - COLUMN_SPEED_MPH &&
                   TELEMETRY_SLIDING - TELEMETRY_SIDEWAYS == AXLE_SLIDING,
               "columns are in the order of their formulas");

static struct sample read_sample(const struct reader *reader, int64_t clock)
{
    struct sample sample = {.cycle = machine_cycles(reader->machine)};
    sample.values[COLUMN_MS] = column_clamp(COLUMN_MS, clock);
    sample.values[COLUMN_DISTANCE] = column_clamp(COLUMN_DISTANCE, value_of(reader, LAP_DISTANCE));
    sample.values[COLUMN_X] = column_clamp(COLUMN_X, value_of(reader, LAP_X));
    sample.values[COLUMN_Y] = column_clamp(COLUMN_Y, value_of(reader, LAP_Y));
    if (clock < 0 && !reader->was_timed)
        return sample;
    read_columns(reader, TELEMETRY_SPEED_MPH, COLUMN_SPEED_MPH, COLUMN_AXLES - COLUMN_SPEED_MPH, &sample);
    for (unsigned axle = 2; axle-- > 0;) {
        *reader->axle = axle;
        read_columns(reader, TELEMETRY_SIDEWAYS, COLUMN_AXLES + axle * AXLE_COLUMNS, AXLE_COLUMNS, &sample);
    }
    return sample;
}

static struct reading read_lap(const struct reader *reader)
{
    const struct lap_rules *rules = &reader->profile->laps;
    const struct lap_track *track = rules->tracks, *end = track + arrlenu(rules->tracks);
    while (track < end && !rules_evaluate(track->is_driven, reader->machine))
        track++;
    int64_t length = value_of(reader, LAP_LENGTH), clock = value_of(reader, LAP_CLOCK);
    if (track == end || length < 1000 || length > LAP_MM_LIMIT)
        return (struct reading){0};
    return (struct reading){
        .track = track,
        .count = value_of(reader, LAP_COUNT),
        .length_mm = (int32_t)length,
        .is_timed = clock >= 0,
        .is_aided = value_of(reader, LAP_AIDED),
        .flaws = (value_of(reader, LAP_DEMONSTRATION) ? PW_FLAW_DEMONSTRATION : 0) |
                 (value_of(reader, LAP_SPOILED) ? PW_FLAW_SPOILED : 0),
        .sample = read_sample(reader, clock),
    };
}

struct reading reader_read(struct reader *reader)
{
    if (!reader_is_driving(reader))
        return (struct reading){0};
    swap_values(reader);
    work_through(reader->profile->sample_rules, reader->machine);
    work_through(reader->profile->laps.lets, reader->machine);
    struct reading reading = read_lap(reader);
    swap_values(reader);
    reader->was_timed = reading.is_timed;
    return reading;
}

struct reading reader_glance(const struct reader *reader)
{
    struct reader spare = reader_make(reader->profile, reader->machine);
    for (size_t i = 0; i < arrlenu(spare.own_values); i++)
        spare.own_values[i] = reader->own_values[i];
    struct reading reading = reader_read(&spare);
    reader_clear(&spare);
    return reading;
}

int64_t reader_last_lap_ms(const struct reader *reader)
{
    return value_of(reader, LAP_TIME);
}

char *reader_setup(const struct reader *reader)
{
    const char *setup = reader->profile->laps.setup;
    return rules_fill(setup ? setup : "", rules_variable_as_text, &reader->profile->scope, NULL);
}

/* Compares the copies, and gathers the rest. */
static bool check_spans(const struct reader *reader, const struct lap_track *track, struct buffer *hashed)
{
    const uint8_t *original = reader->profile->laps.original.data;
    for (size_t i = 0; i < arrlenu(track->spans); i++) {
        struct fixed_span span = track->spans[i];
        for (unsigned address = span.first; address <= span.last; address++) {
            uint8_t byte = machine_peek(reader->machine, (uint16_t)address);
            if (!span.is_copy)
                buffer_append_byte(hashed, byte);
            else if (byte != original[span.offset + (address - span.first)])
                return false;
        }
    }
    return true;
}

static bool knows_hash(const struct lap_track *track, const char *hash)
{
    for (size_t i = 0; i < arrlenu(track->hashes); i++)
        if (ascii_compare(hash, track->hashes[i], strlen(track->hashes[i])) == 0)
            return true;
    return false;
}

bool reader_finds_game_intact(const struct reader *reader, const struct lap_track *track, char **wanted_hash)
{
    const struct lap_track *every = &reader->profile->laps.every_track;
    for (size_t i = 0; i < arrlenu(reader->profile->laps.alterations); i++)
        if (rules_evaluate(reader->profile->laps.alterations[i], reader->machine))
            return false;
    AUTO_BUFFER hashed = {0};
    if (!check_spans(reader, every, &hashed) || !check_spans(reader, track, &hashed))
        return false;
    if (hashed.size == 0)
        return true;
    AUTO_FREE char *hash = host_sha256(buffer_bytes(&hashed));
    if (every->hashes || track->hashes)
        return knows_hash(every, hash) || knows_hash(track, hash);
    *wanted_hash = memory_take(&hash);
    return false;
}

#include "laps/tables.h"

#include "base/containers.h"
#include "laps/decimal.h"

#include <string.h>

static void add_number(struct buffer *csv, double value, unsigned places)
{
    buffer_printf(csv, "%s,", decimal(value, places).text);
}

/* A spreadsheet would take a cell that starts with one of these for a formula, quoted or not. */
static bool looks_like_formula(const char *text)
{
    char first = text[strspn(text, " ")];
    return first && strchr("=+-@\t\r\n", first);
}

static void add_text(struct buffer *csv, const char *guard, const char *text)
{
    bool is_quoted = strpbrk(text, ",;\"\t\r\n");
    buffer_printf(csv, "%s%s", is_quoted ? "\"" : "", looks_like_formula(text) ? guard : "");
    for (; *text; text++) {
        if (*text == '"')
            buffer_append_byte(csv, '"');
        buffer_append_byte(csv, *text);
    }
    buffer_append_text(csv, is_quoted ? "\"," : ",");
}

static void end_row(struct buffer *csv)
{
    csv->data[csv->size - 1] = '\n';
}

void table_of_samples(const struct pw_lap *lap, struct buffer *csv)
{
    buffer_append_text(csv, "seconds,metres,x,y,speed_mph,rpm,gear,throttle,brake,steering,sector,"
                            "front_sideways,front_forward,front_grip,front_sliding,"
                            "rear_sideways,rear_forward,rear_grip,rear_sliding\n");
    for (size_t i = 0; i < arrlenu(lap->samples); i++) {
        struct pw_lap_point point = sample_point(&lap->samples[i]);
        const struct pw_telemetry *car = &point.telemetry;
        int sector = (int)(lap->samples[i].reach / 1000.0 * PW_SECTORS / lap->summary.metres);
        add_number(csv, point.seconds, 3);
        add_number(csv, lap->samples[i].reach / 1000.0, 2);
        add_number(csv, point.x, 2);
        add_number(csv, point.y, 2);
        add_number(csv, car->speed_mph, 0);
        add_number(csv, car->rpm, 0);
        add_number(csv, car->gear, 0);
        add_number(csv, car->throttle, 3);
        add_number(csv, car->brake, 3);
        add_number(csv, car->steering, 3);
        add_number(csv, CLAMP(sector + 1, 1, PW_SECTORS), 0);
        for (size_t axle = 0; axle < COUNT_OF(car->axles); axle++) {
            add_number(csv, car->axles[axle].sideways, 3);
            add_number(csv, car->axles[axle].forward, 3);
            add_number(csv, car->axles[axle].grip, 3);
            add_number(csv, car->axles[axle].sliding, 0);
        }
        end_row(csv);
    }
}

/* In UTC. The C library's own calls for this are not the same on every host. */
static void add_date(struct buffer *csv, int64_t date)
{
    enum { DAY = 24 * 60 * 60 };
    int days = (int)(date / DAY % 3000000), time = (int)(date % DAY), year = 1970, month = 0;
    for (;;) {
        bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        int length = month == 1 ? 28 + is_leap : 31 - month % 7 % 2;
        if (days < length)
            break;
        days -= length;
        month = (month + 1) % 12;
        year += month == 0;
    }
    if (date > 0)
        buffer_printf(csv, "%d-%02d-%02dT%02d:%02d:%02dZ", year, month + 1, days + 1, time / 3600, time / 60 % 60,
                      time % 60);
    buffer_append_byte(csv, ',');
}

void table_of_laps(const struct pw_lap_summary *laps, const char *const *files, size_t count, struct buffer *csv)
{
    buffer_append_text(csv, "file,game,track,seconds,valid,sector_1,sector_2,sector_3,"
                            "flaw,setup,controller,model,firmware,date\n");
    for (size_t i = 0; i < count; i++) {
        const struct pw_lap_summary *lap = &laps[i];
        add_text(csv, "./", files && files[i] ? files[i] : ""); /* which is still the same path */
        add_text(csv, "'", lap->game);
        add_text(csv, "'", lap->track);
        add_number(csv, lap->seconds, 2);
        add_number(csv, !lap->flaws, 0);
        for (unsigned sector = 0; sector < PW_SECTORS; sector++)
            buffer_printf(csv, "%s,", lap->sectors[sector] > 0 ? decimal(lap->sectors[sector], 2).text : "");
        const char *notes[] = {lap->flaws ? lap_flaw_text(lap->flaws) : "", lap->setup, lap->controller, lap->model,
                               lap->firmware};
        for (size_t note = 0; note < COUNT_OF(notes); note++)
            add_text(csv, "'", notes[note]);
        add_date(csv, lap->date);
        end_row(csv);
    }
}

/* Surveys and the raster: the calls that look into the past. */
#include "api/handle.h"
#include "debug/raster.h"
#include "debug/survey.h"

struct pw_raster *pw_get_raster(struct pw_machine *machine, struct pw_error *error)
{
    return GIVEN(machine, error) ? raster_read(machine->emulator->debugger, error) : NULL;
}

static bool add_breakpoint(struct pw_machine *machine, struct pw_survey *survey, const struct pw_breakpoint *breakpoint,
                           struct pw_error *error)
{
    AUTO_BREAKPOINT made = {0};
    return handle_make_breakpoint(machine, breakpoint, &made, error) && survey_add_breakpoint(survey, &made, error);
}

struct pw_survey *pw_survey_hits(struct pw_machine *machine, const struct pw_breakpoint *breakpoint,
                                 struct pw_span span, uint64_t spacing, struct pw_error *error)
{
    if (!GIVEN(machine, error))
        return NULL;
    AUTO_SURVEY survey = survey_new(machine->emulator->debugger, span, spacing);
    bool good = breakpoint ? add_breakpoint(machine, survey, breakpoint, error) : survey_add_breakpoints(survey, error);
    return good ? memory_take(&survey) : NULL;
}

struct pw_survey *pw_survey_samples(struct pw_machine *machine, const char *const *expressions, size_t count,
                                    const struct pw_breakpoint *at, struct pw_span span, uint64_t interval,
                                    struct pw_error *error)
{
    if (!GIVEN(machine, error) || !GIVEN(expressions, error))
        return NULL;
    AUTO_SURVEY survey = survey_new(machine->emulator->debugger, span, interval);
    bool good = (count || error_set(error, PW_ERROR_USAGE, "there is nothing to sample")) &&
                (!at || add_breakpoint(machine, survey, at, error));
    for (size_t i = 0; good && i < count; i++)
        good = GIVEN(expressions[i], error) && survey_add_expression(survey, expressions[i], error);
    return good ? memory_take(&survey) : NULL;
}

struct pw_survey *pw_survey_pixel(struct pw_machine *machine, unsigned x, unsigned y, struct pw_error *error)
{
    return GIVEN(machine, error) ? survey_new_for_pixel(machine->emulator->debugger, x, y, error) : NULL;
}

const struct pw_hit *pw_surveyed_hits(const struct pw_survey *survey, size_t *count, uint64_t *total)
{
    uint64_t all = 0;
    size_t kept = 0;
    const struct pw_hit *hits = survey ? survey_hits(survey, &kept, &all) : NULL;
    if (count)
        *count = kept;
    if (total)
        *total = all;
    return hits;
}

const int64_t *pw_surveyed_samples(const struct pw_survey *survey, size_t *rows)
{
    if (rows)
        *rows = 0;
    return survey && rows ? survey_samples(survey, rows) : NULL;
}

const struct pw_pixel *pw_surveyed_pixel(const struct pw_survey *survey)
{
    return survey ? survey_pixel(survey) : NULL;
}

bool pw_advance_survey(struct pw_survey *survey, uint64_t budget)
{
    return !survey || survey_advance(survey, &budget);
}

double pw_survey_progress(const struct pw_survey *survey)
{
    return survey ? survey_progress(survey) : 0;
}

struct pw_span pw_survey_span(const struct pw_survey *survey)
{
    return survey ? survey_span(survey) : (struct pw_span){0};
}

void pw_free_survey(struct pw_survey *survey)
{
    survey_free(survey);
}

#include "debug/survey.h"

#include "debug/debugger_parts.h"
#include "debug/raster.h"
#include "history/visit.h"

#include <string.h>

struct point {
    struct breakpoint is;
    uint64_t next_kept; /* no hit before this is kept */
};

struct pw_survey {
    struct debugger *debugger;
    struct pw_span asked, span;
    uint64_t spacing;
    struct point *points;
    struct expression **expressions;
    struct arrival arrival;
    bool is_of_pixel;
    unsigned x, y;

    struct visit visit; /* with no twin until it has set out */
    unsigned rewrites;  /* the debugger's count, when it did */
    struct pw_span leg; /* that is being replayed */
    bool is_counting;   /* arrivals up to the present, to learn what `hits` was at the start */
    bool is_over;
    uint64_t interval, next_sample;

    struct pw_hit *hits;
    uint64_t total;
    int64_t *samples;
    struct pw_pixel pixel;
};

struct pw_survey *survey_new(struct debugger *debugger, struct pw_span span, uint64_t spacing)
{
    struct pw_survey survey = {debugger, span, .spacing = spacing};
    survey.asked.to = span.to ? span.to : NEVER;
    survey.span.to = earlier(survey.asked.to, machine_cycles(debugger->machine));
    survey.span.from = earlier(MAX(span.from, history_start(debugger->history)), survey.span.to);
    return memory_copy(&survey, sizeof survey);
}

static struct expression *compile(struct pw_survey *survey, const char *text, bool at_hit, struct pw_error *error)
{
    struct scope scope = debugger_scope(survey->debugger, false);
    scope.arrival = at_hit ? &survey->arrival : NULL;
    return expression_compile(text, &scope, error);
}

bool survey_add_breakpoint(struct pw_survey *survey, const struct breakpoint *breakpoint, struct pw_error *error)
{
    struct breakpoint copy = {breakpoint->kind, breakpoint->first, breakpoint->last, breakpoint->space,
                              .number = breakpoint->number};
    if (breakpoint->condition &&
        !(copy.condition = compile(survey, expression_text(breakpoint->condition), true, error)))
        return false;
    arrput(survey->points, (struct point){.is = copy});
    return true;
}

bool survey_add_breakpoints(struct pw_survey *survey, struct pw_error *error)
{
    const struct breakpoint *breakpoint;
    for (size_t i = 0; (breakpoint = breakpoint_at(survey->debugger, i)); i++)
        if (!breakpoint->disabled && !survey_add_breakpoint(survey, breakpoint, error))
            return false;
    return true;
}

bool survey_add_expression(struct pw_survey *survey, const char *text, struct pw_error *error)
{
    if (arrlenu(survey->expressions) == PW_SERIES_LIMIT)
        return error_set(error, PW_ERROR_LIMIT, "no more than %d expressions can be sampled at once", PW_SERIES_LIMIT);
    struct expression *expression = compile(survey, text, survey->points, error);
    if (expression)
        arrput(survey->expressions, expression);
    return expression;
}

static bool aim_at_pixel(struct pw_survey *survey, struct pw_error *error)
{
    struct pw_pixel *pixel = &survey->pixel;
    if (!raster_find_pixel(survey->debugger, survey->x, survey->y, pixel, error))
        return false;
    arrfree(survey->points);
    struct breakpoint watch = {BREAK_WRITE, pixel->address, pixel->address, .space = (enum memory_space)pixel->space};
    survey->asked.to = survey->span.to = pixel->cycle;
    survey->span.from = earlier(survey->span.from, pixel->cycle);
    survey->rewrites = survey->debugger->rewrites;
    return survey_add_breakpoint(survey, &watch, error);
}

struct pw_survey *survey_new_for_pixel(struct debugger *debugger, unsigned x, unsigned y, struct pw_error *error)
{
    debugger_catch_up(debugger);
    AUTO_SURVEY survey = survey_new(debugger, (struct pw_span){0}, 0);
    survey->is_of_pixel = true;
    survey->x = x;
    survey->y = y;
    return aim_at_pixel(survey, error) ? memory_take(&survey) : NULL;
}

void survey_free(struct pw_survey *survey)
{
    if (!survey)
        return;
    visit_free(&survey->visit);
    for (size_t i = 0; i < arrlenu(survey->points); i++)
        breakpoint_discard(&survey->points[i].is);
    for (size_t i = 0; i < arrlenu(survey->expressions); i++)
        expression_free(survey->expressions[i]);
    arrfree(survey->points);
    arrfree(survey->expressions);
    arrfree(survey->hits);
    arrfree(survey->samples);
    free(survey);
}

void survey_free_at(struct pw_survey **survey)
{
    survey_free(*survey);
}

/* Taking notes */

static uint64_t now(const struct pw_survey *survey)
{
    return machine_cycles(survey->visit.twin);
}

static void take_sample(struct pw_survey *survey)
{
    arrput(survey->samples, (int64_t)now(survey));
    for (size_t i = 0; i < arrlenu(survey->expressions); i++) {
        int64_t value;
        bool is_good = expression_evaluate(survey->expressions[i], survey->visit.twin, &value, NULL);
        arrput(survey->samples, is_good ? value : PW_NO_VALUE);
    }
}

/* Legs go backwards, and hits within one forwards. */
static void take_pixel_write(struct pw_pixel *pixel, const struct pw_hit *hit)
{
    if (hit->cycle > pixel->cycle)
        return;
    if (!pixel->was_written || hit->cycle > pixel->write.cycle)
        pixel->write = *hit;
    pixel->was_written = true;
    if ((hit->value ^ hit->old_value) & pixel->mask) {
        pixel->change = *hit;
        pixel->was_changed = true;
    }
}

static void take_hit(struct pw_survey *survey, const struct point *point, const struct machine_stop *stop,
                     struct trapped_access access)
{
    const struct machine *twin = survey->visit.twin;
    bool is_before = point->is.kind == BREAK_EXECUTE || point->is.kind == BREAK_LINE;
    uint16_t pc = is_before ? machine_cpu(twin)->pc : stop->from_pc;
    struct beam beam = machine_beam(twin);
    struct pw_hit hit = {now(survey),
                         is_before ? now(survey) : stop->from_cycle,
                         point->is.number,
                         (enum pw_space)machine_space_at(twin, pc),
                         pc,
                         access.address,
                         access.value,
                         access.old_value,
                         access.is_write,
                         (unsigned)beam.line,
                         beam.column};
    if (survey->is_of_pixel) {
        take_pixel_write(&survey->pixel, &hit);
        return;
    }
    if (arrlenu(survey->hits) == 2 * (size_t)PW_HIT_LIMIT)
        arrdeln(survey->hits, 0, PW_HIT_LIMIT);
    arrput(survey->hits, hit);
}

static void judge(struct pw_survey *survey, struct point *point, const struct machine_stop *stop)
{
    struct trapped_access access;
    if (!breakpoint_is_reached(&point->is, survey->visit.twin, stop, &access))
        return;
    point->is.hits += survey->is_counting ? -1 : 1;
    survey->arrival = (struct arrival){point->is.hits, access.value, access.address};
    int64_t holds = 1;
    if (survey->is_counting ||
        (point->is.condition && expression_evaluate(point->is.condition, survey->visit.twin, &holds, NULL) && !holds))
        return;
    survey->total++;
    if (now(survey) < point->next_kept)
        return;
    point->next_kept = now(survey) + survey->interval;
    if (survey->expressions)
        take_sample(survey);
    else
        take_hit(survey, point, stop, access);
}

/* Moving */

static bool goes_by_the_clock(const struct pw_survey *survey)
{
    return survey->expressions && !survey->points;
}

static void start_leg(struct pw_survey *survey, uint64_t from, uint64_t to)
{
    survey->leg = (struct pw_span){from, to};
    visit_jump(&survey->visit, from);
}

static void start_leg_back(struct pw_survey *survey, uint64_t to)
{
    start_leg(survey, history_keyframe_before(survey->debugger->history, to), to);
}

static void prepare_points(struct pw_survey *survey)
{
    unsigned entries = 0;
    survey->is_counting = false;
    for (size_t i = 0; i < arrlenu(survey->points); i++) {
        struct point *point = &survey->points[i];
        const struct breakpoint *real = breakpoint_find(survey->debugger, point->is.number);
        bool needs_hits = real && point->is.condition && strstr(expression_text(point->is.condition), "hits");
        survey->is_counting |= needs_hits;
        point->is.hits = needs_hits ? real->hits : 0;
        point->next_kept = 0;
        entries |= breakpoint_add_traps(&point->is, survey->visit.twin);
    }
    machine_trap_interrupts(survey->visit.twin, entries);
}

static void set_out(struct pw_survey *survey)
{
    struct debugger *debugger = survey->debugger;
    uint64_t present = machine_cycles(debugger->machine);
    survey->rewrites = debugger->rewrites;
    survey->span.to = earlier(survey->visit.twin ? survey->asked.to : survey->span.to, present);
    survey->span.from = earlier(MAX(survey->asked.from, history_start(debugger->history)), survey->span.to);
    visit_free(&survey->visit);
    survey->visit = visit_new(debugger->history);
    prepare_points(survey);
    arrfree(survey->hits);
    arrfree(survey->samples);
    survey->total = 0;

    uint64_t length = survey->span.to - survey->span.from;
    survey->interval = earlier(survey->spacing, length + 1);
    if (survey->expressions)
        survey->interval = MAX(survey->interval, length / PW_SAMPLE_LIMIT + 1);
    /* So that the last sample is of the end. */
    survey->next_sample = goes_by_the_clock(survey) ? survey->span.from + length % survey->interval : NEVER;
    if (survey->is_of_pixel)
        start_leg_back(survey, survey->span.to);
    else
        start_leg(survey, survey->span.from, survey->is_counting ? present : survey->span.to);
}

static void end_leg(struct pw_survey *survey)
{
    if (survey->is_counting) {
        survey->is_counting = false;
        start_leg(survey, survey->span.from, survey->span.to);
    } else if (survey->is_of_pixel && !survey->pixel.was_changed &&
               survey->leg.from > history_start(survey->debugger->history)) {
        start_leg_back(survey, survey->leg.from);
    } else {
        survey->is_over = true;
    }
}

static void replay(struct pw_survey *survey, uint64_t *budget)
{
    uint64_t start = now(survey);
    bool is_running_up = start < survey->leg.from;
    uint64_t until = is_running_up ? survey->leg.from : earlier(survey->leg.to, survey->next_sample);
    struct machine_stop stop = visit_run(&survey->visit, earlier(until, start + earlier(*budget, NEVER - start)));
    *budget -= earlier(*budget, MAX(now(survey) - start, 1));
    for (size_t i = 0; stop.reasons && !is_running_up && i < arrlenu(survey->points); i++)
        judge(survey, &survey->points[i], &stop);
    if (now(survey) >= survey->next_sample) {
        take_sample(survey);
        survey->next_sample += ((now(survey) - survey->next_sample) / survey->interval + 1) * survey->interval;
    }
    if (now(survey) >= survey->leg.to)
        end_leg(survey);
}

/* Allows for whatever has been done to the machine since the last advance. */
static void resume(struct pw_survey *survey)
{
    struct debugger *debugger = survey->debugger;
    debugger_catch_up(debugger);
    unsigned rewrites = debugger->rewrites - survey->rewrites;
    bool is_spoilt = rewrites > 1 || (rewrites && debugger->rewritten_from < MAX(survey->span.to, survey->leg.to));
    survey->rewrites = debugger->rewrites;
    if (is_spoilt && survey->is_of_pixel && !aim_at_pixel(survey, NULL))
        survey->is_over = true;
    else if (is_spoilt || !survey->visit.twin)
        set_out(survey);
    else if (!visit_can_go_on(&survey->visit))
        visit_seek(&survey->visit, now(survey));
}

bool survey_advance(struct pw_survey *survey, uint64_t *budget)
{
    if (!survey->is_over)
        resume(survey);
    while (!survey->is_over && *budget)
        replay(survey, budget);
    if (survey->is_over)
        visit_free(&survey->visit);
    return survey->is_over;
}

/* Results */

double survey_progress(const struct pw_survey *survey)
{
    if (survey->is_over || !survey->visit.twin || survey->is_counting)
        return survey->is_over;
    uint64_t done = now(survey) - earlier(now(survey), survey->leg.from);
    done += survey->is_of_pixel ? survey->span.to - survey->leg.to : 0;
    return MIN((double)done / (double)(survey->span.to - survey->span.from + 1), 1);
}

struct pw_span survey_span(const struct pw_survey *survey)
{
    return survey->span;
}

const struct pw_hit *survey_hits(const struct pw_survey *survey, size_t *count, uint64_t *total)
{
    *count = MIN(arrlenu(survey->hits), PW_HIT_LIMIT);
    *total = survey->total;
    return *count ? survey->hits + arrlenu(survey->hits) - *count : NULL;
}

const int64_t *survey_samples(const struct pw_survey *survey, size_t *rows)
{
    *rows = arrlenu(survey->samples) / (arrlenu(survey->expressions) + 1);
    return survey->samples;
}

const char *survey_expression(const struct pw_survey *survey, size_t index)
{
    return index < arrlenu(survey->expressions) ? expression_text(survey->expressions[index]) : NULL;
}

const struct pw_pixel *survey_pixel(const struct pw_survey *survey)
{
    return survey->is_of_pixel ? &survey->pixel : NULL;
}

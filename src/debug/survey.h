/* A question about the past, answered by replaying it on a twin of the machine. pitwall/surveys.h has the rules. */
#ifndef PITWALL_DEBUG_SURVEY_H
#define PITWALL_DEBUG_SURVEY_H
#include "debug/breakpoints.h"
#include <pitwall/surveys.h>

/* It lists the hits of its breakpoints; or, given expressions, samples them at those hits, or with none by the clock.
 * Of a breakpoint's hits, or of the samples, it keeps no two closer than `spacing`. Add to it before advancing it. */
struct pw_survey *survey_new(struct debugger *debugger, struct pw_span span, uint64_t spacing);
/* It takes only the kind, place and number, and compiles the condition's text for itself. */
bool survey_add_breakpoint(struct pw_survey *survey, const struct breakpoint *breakpoint, struct pw_error *error);
/* All of the debugger's that are enabled. */
bool survey_add_breakpoints(struct pw_survey *survey, struct pw_error *error);
/* After any breakpoint, so that it may use that's `hits` and `access`. */
bool survey_add_expression(struct pw_survey *survey, const char *text, struct pw_error *error);
struct pw_survey *survey_new_for_pixel(struct debugger *debugger, unsigned x, unsigned y, struct pw_error *error);
void survey_free(struct pw_survey *survey);
void survey_free_at(struct pw_survey **survey);
#define AUTO_SURVEY SCOPED(survey_free_at) struct pw_survey *

/* Takes the cycles that it replays off the budget. Returns whether it is over. */
bool survey_advance(struct pw_survey *survey, uint64_t *budget);
double survey_progress(const struct pw_survey *survey);
struct pw_span survey_span(const struct pw_survey *survey);

const struct pw_hit *survey_hits(const struct pw_survey *survey, size_t *count, uint64_t *total);
const int64_t *survey_samples(const struct pw_survey *survey, size_t *rows);
/* NULL past the last. */
const char *survey_expression(const struct pw_survey *survey, size_t index);
/* NULL if it is of another kind. */
const struct pw_pixel *survey_pixel(const struct pw_survey *survey);
#endif

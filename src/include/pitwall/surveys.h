/* Questions about the past: when breakpoints would have been hit, how values moved, and who drew a pixel. Nothing has
 * to be armed first. The manual is analysis.md.
 *
 * A survey replays the history on a machine of its own, so yours stays where it is and may go on running between two
 * advances. There may be several at once. If the past that it covers is rewritten, it begins again. To cancel one,
 * free it; free them all before their machine. To go to a cycle that one has found, rewind to it. */
#ifndef PITWALL_SURVEYS_H
#define PITWALL_SURVEYS_H
#include <pitwall/debugging.h>

PW_BEGIN_DECLARATIONS

struct pw_survey;

enum { PW_HIT_LIMIT = 200000, PW_SAMPLE_LIMIT = 200000, PW_SERIES_LIMIT = 16 };

/* It is cut to what the history holds before the present. All zeros means all of that. */
struct pw_span {
    uint64_t from, to;
};

/* Hits */

struct pw_hit {
    uint64_t cycle;      /* at which the machine would have stopped */
    uint64_t from_cycle; /* at which the instruction at `pc` began */
    unsigned breakpoint; /* its number, or 0 for the survey's own */
    enum pw_space space; /* of `pc` */
    uint16_t pc;         /* for a watchpoint, the instruction that made the access */
    uint16_t address;
    uint8_t value, old_value;
    bool is_write;
    unsigned line, column; /* of the beam, as beam.line and beam.column */
};

/* Of one breakpoint, which need not be set: a watchpoint lists every write to an address. With NULL, of all that are
 * set and enabled. Of each breakpoint it keeps no two hits closer than `spacing` cycles, for a timeline. */
struct pw_survey *pw_survey_hits(struct pw_machine *machine, const struct pw_breakpoint *breakpoint,
                                 struct pw_span span, uint64_t spacing, struct pw_error *error);
/* Those found so far, oldest first; past PW_HIT_LIMIT, the oldest are dropped. `total`, which may be NULL, counts all.
 * Like every result here, they last until the survey is advanced or freed. */
const struct pw_hit *pw_surveyed_hits(const struct pw_survey *survey, size_t *count, uint64_t *total);

/* Samples */

/* Evaluates expressions every `interval` cycles, or with a breakpoint, at each of its hits but no more often. An
 * interval that would give more than PW_SAMPLE_LIMIT is lengthened. */
struct pw_survey *pw_survey_samples(struct pw_machine *machine, const char *const *expressions, size_t count,
                                    const struct pw_breakpoint *at, struct pw_span span, uint64_t interval,
                                    struct pw_error *error);

#define PW_NO_VALUE INT64_MIN /* it divided by zero */

/* Rows, each of the cycle and then a value for each expression. */
const int64_t *pw_surveyed_samples(const struct pw_survey *survey, size_t *rows);

/* Pixels */

struct pw_pixel {
    enum pw_space space;
    uint16_t address;
    uint8_t value, mask; /* the byte as the beam found it, and those of its bits that make this pixel */
    uint64_t cycle;      /* at which it did */
    bool was_written, was_changed;
    struct pw_hit write;  /* the last to the byte before then */
    struct pw_hit change; /* the last that changed those bits */
};

/* Of a dot of the picture of the last whole field. It fails if the dot is in the border. */
struct pw_survey *pw_survey_pixel(struct pw_machine *machine, unsigned x, unsigned y, struct pw_error *error);
/* The byte is known at once, and the writes when the survey is over. */
const struct pw_pixel *pw_surveyed_pixel(const struct pw_survey *survey);

/* Any survey */

/* Replays about `budget` cycles, and returns whether it is over. Budgets never change the result. */
bool pw_advance_survey(struct pw_survey *survey, uint64_t budget);
/* From 0 to 1. */
double pw_survey_progress(const struct pw_survey *survey);
struct pw_span pw_survey_span(const struct pw_survey *survey);
void pw_free_survey(struct pw_survey *survey);

PW_END_DECLARATIONS
#endif

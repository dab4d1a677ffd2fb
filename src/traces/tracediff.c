#include "traces/tracediff.h"

#include "traces/common_start.h"

#include <inttypes.h>
#include <string.h>

#define LARGEST_OFFSET (INT64_MAX / 2)

struct comparison {
    struct log_reader readers[2];
    struct tracediff_options options;
    unsigned ignored, compared; /* a bit for each column */
    bool knows_offset;
    int64_t offset;
    uint64_t agreed, folded;
    bool has_passed_put_off;
    size_t kept; /* lines of the first trace that have gone into `recent` */
    char (*recent)[LOG_LONGEST_LINE + 1];
};

static bool read_options(struct comparison *comparison, struct pw_error *error)
{
    struct tracediff_options options = comparison->options;
    if (options.context > TRACEDIFF_MOST_CONTEXT)
        return error_set(error, PW_ERROR_LIMIT, "the context must be from 0 to %d lines", TRACEDIFF_MOST_CONTEXT);
    comparison->ignored = (unsigned)options.ignores_cycles << COLUMN_CYCLES;
    g_auto(GStrv) names = g_strsplit(options.ignored ? options.ignored : "", ",", 0);
    for (char **name = names; *name; name++) {
        enum log_column column = COLUMN_MNEMONIC;
        while (column < COLUMNS && g_ascii_strcasecmp(g_strstrip(*name), log_column_names[column]) != 0)
            column++;
        if (column == COLUMNS)
            return error_set(error, PW_ERROR_USAGE,
                             "\"%s\" is none of mnemonic, operand, bytes, a, x, y, s, p, address, data and cycles",
                             *name);
        comparison->ignored |= 1U << column;
    }
    comparison->knows_offset = options.offset && strcmp(options.offset, "auto") != 0;
    gint64 offset = 0;
    if (comparison->knows_offset &&
        !g_ascii_string_to_signed(options.offset, 10, -LARGEST_OFFSET, LARGEST_OFFSET, &offset, NULL))
        return error_set(error, PW_ERROR_USAGE, "the offset must be a number of cycles, or auto");
    comparison->offset = offset;
    return true;
}

/* COLUMNS if there is none. */
static enum log_column first_difference(struct comparison *comparison)
{
    const struct log_line *a = &comparison->readers[0].now->is, *b = &comparison->readers[1].now->is;
    unsigned columns = a->has & b->has & ~comparison->ignored;
    if (columns >> COLUMN_CYCLES & 1 && !comparison->knows_offset) {
        comparison->offset = b->values[COLUMN_CYCLES] - a->values[COLUMN_CYCLES];
        comparison->knows_offset = true;
    }
    comparison->compared |= columns;
    enum log_column column = 0;
    while (column < COLUMNS &&
           !(columns >> column & 1 &&
             a->values[column] + (column == COLUMN_CYCLES ? comparison->offset : 0) != b->values[column]))
        column++;
    return column;
}

static bool pass(struct comparison *comparison, unsigned side, struct pw_error *error)
{
    struct log_reader *reader = &comparison->readers[side];
    if (side == 0)
        g_strlcpy(comparison->recent[comparison->kept++ % (comparison->options.context + 1)], reader->now->text,
                  sizeof *comparison->recent);
    if (reader->format != LOG_MAME)
        comparison->has_passed_put_off = false;
    return log_reader_advance(reader, error);
}

/* Takes instructions off a line or a fold. */
static bool use_up(struct comparison *comparison, unsigned side, int64_t count, struct pw_error *error)
{
    struct log_line *line = &comparison->readers[side].now->is;
    return (line->kind == LINE_FOLD && (line->folded -= count) > 0) || pass(comparison, side, error);
}

/* MAME lists an instruction that an interrupt puts off as if it ran, and counts it in a fold. Returns the side that has
 * such a line to pass, or -1. */
static int side_out_of_step(struct comparison *comparison)
{
    for (int side = 0; side < 2; side++) {
        const struct log_entry *mame = comparison->readers[side].now, *other = comparison->readers[!side].now;
        bool is_fold = mame->is.kind == LINE_FOLD;
        if (comparison->readers[side].format != LOG_MAME ||
            (!is_fold && mame->is.values[COLUMN_PC] == other->is.values[COLUMN_PC]))
            continue;
        if (other->follows_interrupt && !comparison->has_passed_put_off) {
            comparison->has_passed_put_off = true;
            return side;
        }
    }
    return -1;
}

/* Runs until they differ, in `column`, or one ends. */
static bool run_together(struct comparison *comparison, enum log_column *column, struct pw_error *error)
{
    *column = COLUMNS;
    while (comparison->readers[0].now->exists && comparison->readers[1].now->exists) {
        int side = side_out_of_step(comparison);
        if (side >= 0) {
            if (!use_up(comparison, (unsigned)side, 1, error))
                return false;
            continue;
        }
        const struct log_line *a = &comparison->readers[0].now->is, *b = &comparison->readers[1].now->is;
        int64_t count = MAX(MIN(a->folded, b->folded), 1);
        if (a->kind == LINE_FOLD || b->kind == LINE_FOLD)
            comparison->folded += (uint64_t)count;
        else if ((*column = first_difference(comparison)) != COLUMNS)
            break;
        comparison->agreed += (uint64_t)count;
        if (!use_up(comparison, 0, count, error) || !use_up(comparison, 1, count, error))
            return false;
    }
    return true;
}

/* Reports */

static bool report_side(struct log_reader *reader, char mark, int place, unsigned context, GString *report,
                        struct pw_error *error)
{
    for (unsigned shown = 0; shown <= context; shown++) {
        g_string_append_printf(report, "%c %s\n", mark, reader->now->exists ? reader->now->text : "(the trace ends)");
        if (!reader->now->exists)
            break;
        if (shown == 0 && place >= 0)
            g_string_append_printf(report, "  %*s^\n", place, "");
        if (!log_reader_advance(reader, error))
            return false;
    }
    return true;
}

static void explain(const struct comparison *comparison, enum log_column column, GString *out)
{
    int64_t a = comparison->readers[0].now->is.values[column], b = comparison->readers[1].now->is.values[column];
    bool is_register = column >= COLUMN_A && column <= COLUMN_P;
    if (column == COLUMN_CYCLES)
        g_string_append_printf(out,
                               "\nonly the cycles differ, by %+" PRId64 "; see --ignore-cycles and --cycle-offset\n",
                               b - a - comparison->offset);
    else if (column == COLUMN_MNEMONIC || column == COLUMN_BYTES)
        g_string_append(out, "\nthe instructions differ\n");
    else
        g_string_append_printf(out, "\n%s%s is &%02" PRIX64 " in the first and &%02" PRIX64 " in the second\n",
                               is_register ? "before it, " : "", log_column_names[column], a, b);
    if (is_register && (comparison->readers[0].format == LOG_B2 || comparison->readers[1].format == LOG_B2))
        g_string_append(out, "b2 shows that on its line before\n");
    if (comparison->agreed == 0 && !comparison->options.finds_start)
        g_string_append(out, "if they do not start together, try --find-start\n");
}

static bool report_difference(struct comparison *comparison, enum log_column column, GString *report,
                              struct pw_error *error)
{
    struct log_reader *a = &comparison->readers[0], *b = &comparison->readers[1];
    unsigned context = comparison->options.context;
    g_string_append_printf(report,
                           "the traces differ after %" PRIu64 " instructions\n- %s, line %zu\n+ %s, line %zu\n\n",
                           comparison->agreed, a->path, a->now->line_number, b->path, b->now->line_number);
    for (size_t index = comparison->kept - MIN(comparison->kept, context); index < comparison->kept; index++)
        g_string_append_printf(report, "  %s\n", comparison->recent[index % (context + 1)]);
    g_autoptr(GString) why = g_string_new(NULL);
    if (column != COLUMNS)
        explain(comparison, column, why);
    bool good = report_side(a, '-', -1, context, report, error) &&
                report_side(b, '+', column == COLUMNS ? -1 : b->now->is.places[column], context, report, error);
    g_string_append(report, why->str);
    return good;
}

/* What "the same" was worth. */
static void report_method(const struct comparison *comparison, GString *report)
{
    const struct log_reader *readers = comparison->readers;
    if (readers[0].format != LOG_PITWALL || readers[1].format != LOG_PITWALL) {
        g_string_append_printf(report, "compared %s with %s by:", log_format_names[readers[0].format],
                               log_format_names[readers[1].format]);
        for (enum log_column column = 0; column < COLUMNS; column++)
            if (comparison->compared >> column & 1)
                g_string_append_printf(report, " %s", log_column_names[column]);
        g_string_append_c(report, '\n');
    }
    if (comparison->offset && comparison->compared >> COLUMN_CYCLES & 1)
        g_string_append_printf(report, "the second's cycles are offset by %+" PRId64 "\n", comparison->offset);
    if (comparison->folded)
        g_string_append_printf(
            report, "%" PRIu64 " instructions in MAME's folded loops were only counted; `noloop` lists them\n",
            comparison->folded);
}

static bool compare(struct comparison *comparison, bool *same, GString *report, struct pw_error *error)
{
    struct log_reader *a = &comparison->readers[0], *b = &comparison->readers[1];
    bool finds_start = comparison->options.finds_start;
    if (finds_start && !find_common_start(comparison->readers, comparison->ignored, same, error))
        return false;
    if (finds_start && !*same) {
        g_string_append(report, "the traces have no common start\n");
        return true;
    }
    if (finds_start)
        g_string_append_printf(report, "starting at line %zu of %s and line %zu of %s\n", a->now->line_number, a->path,
                               b->now->line_number, b->path);
    comparison->knows_offset |=
        !comparison->options.offset && !finds_start && a->format == LOG_PITWALL && b->format == LOG_PITWALL;

    enum log_column column;
    if (!run_together(comparison, &column, error))
        return false;
    bool one_goes_on = a->now->exists || b->now->exists;
    *same = column == COLUMNS && (finds_start || !one_goes_on);
    if (*same)
        g_string_append_printf(report, "the traces are the same: %" PRIu64 " instructions%s%s%s\n", comparison->agreed,
                               one_goes_on ? ", until " : "",
                               !one_goes_on     ? ""
                               : a->now->exists ? b->path
                                                : a->path,
                               one_goes_on ? " ends" : "");
    else if (!report_difference(comparison, column, report, error))
        return false;
    report_method(comparison, report);
    return true;
}

bool tracediff(const char *const paths[2], struct tracediff_options options, bool *same, GString *report,
               struct pw_error *error)
{
    g_autofree struct comparison *comparison = g_new0(struct comparison, 1);
    comparison->options = options;
    if (!read_options(comparison, error))
        return false;
    comparison->recent = g_malloc((options.context + 1) * sizeof *comparison->recent);
    bool compared = log_reader_open(&comparison->readers[0], paths[0], error) &&
                    log_reader_open(&comparison->readers[1], paths[1], error) &&
                    compare(comparison, same, report, error);
    log_reader_close(&comparison->readers[0]);
    log_reader_close(&comparison->readers[1]);
    g_free(comparison->recent);
    return compared;
}

/* Coordinates are whole numbers, so that no locale can put a comma in one. */
#include "monitor/plot.h"

#include "monitor/monitor_parts.h"

#include <inttypes.h>

enum { WIDTH = 960, LEFT = 76, RIGHT = 24, PLOT_WIDTH = WIDTH - LEFT - RIGHT };
enum { TITLE_HEIGHT = 38, PLOT_HEIGHT = 120, PANEL_HEIGHT = TITLE_HEIGHT + PLOT_HEIGHT + 8, FOOT_HEIGHT = 46 };
enum { TIME_TICKS = 10, VALUE_TICKS = 4, FINENESS = 10 /* of a trace's coordinates */ };

struct chart {
    const int64_t *samples;
    size_t rows, columns;
    struct pw_span span;
    struct buffer *out;
};

struct scale {
    double low, high, step;
};

static struct chart chart_of(const struct pw_survey *survey, struct buffer *out)
{
    struct chart chart = {.span = survey_span(survey), .columns = 1, .out = out};
    chart.samples = survey_samples(survey, &chart.rows);
    while (survey_expression(survey, chart.columns - 1))
        chart.columns++;
    return chart;
}

void plot_as_csv(const struct pw_survey *survey, struct buffer *out)
{
    struct chart chart = chart_of(survey, out);
    buffer_append_text(out, "cycle");
    for (size_t i = 1; i < chart.columns; i++) {
        buffer_append_byte(out, ',');
        append_csv_field(out, survey_expression(survey, i - 1));
    }
    for (size_t i = 0; i < chart.rows * chart.columns; i++) {
        buffer_append_byte(out, i % chart.columns ? ',' : '\n');
        if (chart.samples[i] != PW_NO_VALUE)
            buffer_printf(out, "%" PRId64, chart.samples[i]);
    }
    buffer_append_byte(out, '\n');
}

/* The least of 1, 2, 5, 10 and so on that covers a length in so many steps. */
static uint64_t round_step(double length, unsigned steps)
{
    uint64_t step = 1;
    for (unsigned i = 0; (double)step * steps < length && step < INT64_MAX / 2; i++)
        step = i % 3 == 1 ? step / 2 * 5 : step * 2;
    return step;
}

static struct scale value_scale(int64_t least, int64_t most)
{
    int64_t step = (int64_t)round_step((double)most - (double)least, VALUE_TICKS);
    int64_t below = least / step - (least % step < 0), above = most / step + (most % step > 0);
    double margin = below == above ? 1 : 0;
    return (struct scale){((double)below - margin) * (double)step, ((double)above + margin) * (double)step,
                          (double)step};
}

static int x_of(const struct chart *chart, uint64_t cycle)
{
    double part = (double)(cycle - chart->span.from) / (double)MAX(chart->span.to - chart->span.from, 1);
    return (int)((LEFT + MIN(part, 1) * PLOT_WIDTH) * FINENESS);
}

static int y_of(struct scale scale, double value)
{
    return (int)((TITLE_HEIGHT + (scale.high - value) / MAX(scale.high - scale.low, 1) * PLOT_HEIGHT) * FINENESS);
}

static void append_escaped(struct buffer *out, const char *text)
{
    for (; *text; text++)
        buffer_printf(out, *text == '&' || *text == '<' || *text == '>' || *text < ' ' ? "&#%d;" : "%c",
                      *text < ' ' ? ' ' : *text);
}

/* Seconds since power-on, to as many places as the step needs. */
static void draw_times(const struct chart *chart, bool with_labels)
{
    enum { CYCLES_PER_US = PW_CYCLES_PER_SECOND / 1000000 };
    uint64_t from = chart->span.from / CYCLES_PER_US, to = chart->span.to / CYCLES_PER_US;
    uint64_t step = round_step((double)(to - from), TIME_TICKS), unit = 1;
    int places = 6;
    for (; places && step % (unit * 10) == 0; places--)
        unit *= 10;
    for (uint64_t us = (from + step - 1) / step * step; us <= to; us += step) {
        int x = x_of(chart, MAX(us * CYCLES_PER_US, chart->span.from)) / FINENESS;
        buffer_printf(chart->out, "<path class=\"grid\" d=\"M%d %dv%d\"/>\n", x, TITLE_HEIGHT, PLOT_HEIGHT);
        if (!with_labels)
            continue;
        buffer_printf(chart->out, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">%" PRIu64, x, PANEL_HEIGHT + 12,
                      us / 1000000);
        buffer_printf(chart->out, places ? ".%0*" PRIu64 "</text>\n" : "</text>\n", places, us % 1000000 / unit);
    }
}

/* A value stands until the next sample, as it does in memory. */
static void draw_trace(const struct chart *chart, size_t column, struct scale scale, const char *colour)
{
    buffer_printf(chart->out, "<path class=\"trace\" stroke=\"%s\" transform=\"scale(0.1)\" d=\"", colour);
    int64_t before = PW_NO_VALUE;
    for (const int64_t *row = chart->samples; row < chart->samples + chart->rows * chart->columns;
         before = row[column], row += chart->columns) {
        int x = x_of(chart, (uint64_t)*row);
        if (row[column] != before && before != PW_NO_VALUE)
            buffer_printf(chart->out, "H%d", x);
        if (row[column] == before || row[column] == PW_NO_VALUE)
            continue;
        buffer_printf(chart->out, before == PW_NO_VALUE ? "M%d " : "V", x);
        buffer_printf(chart->out, "%d", y_of(scale, (double)row[column]));
    }
    buffer_printf(chart->out, before == PW_NO_VALUE ? "\"/>\n" : "H%d\"/>\n", (LEFT + PLOT_WIDTH) * FINENESS);
}

static void draw_panel(const struct chart *chart, size_t column, const char *title)
{
    static const char *const colours[] = {"#0072b2", "#d55e00", "#009e73", "#aa4499", "#a67c00", "#332288"};
    const char *colour = colours[(column - 1) % COUNT_OF(colours)];
    int64_t least = INT64_MAX, most = INT64_MIN;
    for (size_t i = column; i < chart->rows * chart->columns; i += chart->columns) {
        least = chart->samples[i] == PW_NO_VALUE ? least : MIN(least, chart->samples[i]);
        most = MAX(most, chart->samples[i]);
    }
    bool has_values = least <= most;
    struct scale scale = has_values ? value_scale(least, most) : value_scale(0, 0);
    struct buffer *out = chart->out;
    buffer_printf(out, "<g transform=\"translate(0 %zu)\">\n", (column - 1) * PANEL_HEIGHT);
    buffer_printf(out, "<text class=\"title\" x=\"%d\" y=\"%d\" style=\"fill:%s\">", LEFT, TITLE_HEIGHT - 10, colour);
    append_escaped(out, title);
    buffer_printf(out, "</text>\n<text x=\"%d\" y=\"%d\" text-anchor=\"end\">", WIDTH - RIGHT, TITLE_HEIGHT - 10);
    buffer_printf(out, has_values ? "%" PRId64 " to %" PRId64 "</text>\n" : "division by zero</text>\n", least, most);
    for (int tick = 0; tick <= 2 * VALUE_TICKS && scale.low + tick * scale.step <= scale.high; tick++) {
        double value = scale.low + tick * scale.step;
        int y = y_of(scale, value) / FINENESS;
        buffer_printf(out, "<path class=\"%s\" d=\"M%d %dh%d\"/>", value == 0 ? "zero" : "grid", LEFT, y, PLOT_WIDTH);
        buffer_printf(out, "<text x=\"%d\" y=\"%d\" text-anchor=\"end\">%.0f</text>\n", LEFT - 8, y + 4, value);
    }
    draw_times(chart, column + 1 == chart->columns);
    draw_trace(chart, column, scale, colour);
    buffer_append_text(out, "</g>\n");
}

void plot_as_svg(const struct pw_survey *survey, struct buffer *out)
{
    struct chart chart = chart_of(survey, out);
    size_t height = (chart.columns - 1) * PANEL_HEIGHT + FOOT_HEIGHT;
    buffer_printf(out,
                  "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%zu\" viewBox=\"0 0 %d %zu\">\n"
                  "<style>text{font:12px sans-serif;fill:#555}.title{font:bold 14px monospace}.grid{stroke:#e4e4e4}"
                  ".zero{stroke:#aaa}.trace{fill:none;stroke-width:15;stroke-linejoin:round}</style>\n"
                  "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
                  WIDTH, height, WIDTH, height);
    for (size_t column = 1; column < chart.columns; column++)
        draw_panel(&chart, column, survey_expression(survey, column - 1));
    buffer_printf(out,
                  "<text x=\"%d\" y=\"%zu\" text-anchor=\"middle\">seconds since power-on (cycles %" PRIu64
                  " to %" PRIu64 ", %zu samples)</text>\n</svg>\n",
                  LEFT + PLOT_WIDTH / 2, height - 12, chart.span.from, chart.span.to, chart.rows);
}

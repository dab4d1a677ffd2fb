/* A survey's samples as a file. There must be at least one. */
#ifndef PITWALL_MONITOR_PLOT_H
#define PITWALL_MONITOR_PLOT_H
#include "debug/survey.h"

/* A panel for each expression, each to its own scale, over one axis of time. */
void plot_as_svg(const struct pw_survey *survey, struct buffer *out);
void plot_as_csv(const struct pw_survey *survey, struct buffer *out);
#endif

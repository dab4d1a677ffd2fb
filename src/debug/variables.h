/* Named numbers. A cell never moves, because compiled expressions point at it. */
#ifndef PITWALL_DEBUG_VARIABLES_H
#define PITWALL_DEBUG_VARIABLES_H
#include <stddef.h>
#include <stdint.h>

struct variables;

struct variables *variables_new(void);
void variables_free(struct variables *variables);
/* Makes it, as zero, if need be. */
int64_t *variables_cell(struct variables *variables, const char *name);
/* These two take NULL for none. */
int64_t *variables_find(const struct variables *variables, const char *name);
/* Oldest first; NULL past the last. */
const char *variables_name(const struct variables *variables, size_t index);
#endif

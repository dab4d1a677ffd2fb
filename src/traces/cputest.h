/* Runs trace files and keeps the score. */
#ifndef PITWALL_TRACES_CPUTEST_H
#define PITWALL_TRACES_CPUTEST_H
#include "base/error.h"

#include <glib.h>

struct cputest;

struct cputest_score {
    size_t passed, failed;
};

/* `cpu` is "6502" or "65c12". `opcodes` is NULL, or hex codes and mnemonics between commas: only the cases that start
 * with one of them are run. */
struct cputest *cputest_new(const char *cpu, const char *opcodes, bool keeps_junit, struct pw_error *error);
void cputest_free(struct cputest *test);
/* Adds a file, or the .json files under a folder in order of name. */
bool cputest_find_files(const char *path, GPtrArray *files, struct pw_error *error);
/* Appends a report for each failure while the score's failures number no more than `most_reports`. */
bool cputest_run_file(struct cputest *test, const char *path, size_t most_reports, GString *reports,
                      struct pw_error *error);
struct cputest_score cputest_score(const struct cputest *test);
/* JUnit XML: a suite for each file run, and a test case for each case. Unless it is NULL, `trouble` is why the run
 * did not finish, and counts as an error; `test` may then be NULL. Free it with g_free. */
char *cputest_junit(const struct cputest *test, const char *trouble);
#endif

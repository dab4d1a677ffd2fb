/* What every cmocka test includes. */
#ifndef PITWALL_TESTS_TEST_H
#define PITWALL_TESTS_TEST_H
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **cmocka_state)

/* main() returns this when an outside file is missing, so that the whole program counts as skipped. */
enum { TEST_SKIPPED = 77 };

/* The path of a file of the outside corpus, or NULL if it is not there. Free it with g_free. */
char *test_corpus_path(const char *name);
/* Fails the test, showing both, unless text holds part. */
void assert_contains(const char *text, const char *part);
struct readout;
/* Fails the test unless the readout has this reading. */
void assert_reading(const struct readout *readout, const char *group, const char *name, int64_t value,
                    const char *meaning);
#endif

/* A fuzz target feeds any bytes to one parser and to all that uses its result. docs/limits.md says how to run them. */
#ifndef PITWALL_TESTS_FUZZ_TARGET_H
#define PITWALL_TESTS_FUZZ_TARGET_H
#include "base/error.h"
#include "base/serialiser.h"

#include <glib.h>
#include <string.h>

struct fuzz_target {
    const char *name;
    /* Aborts on a fault, and otherwise says whether the input was accepted. */
    bool (*run)(const uint8_t *bytes, size_t size);
    /* Adds good inputs, as GBytes, for the fuzzer to start from. */
    void (*add_seeds)(GPtrArray *seeds);
};

/* Runs it in an empty scratch folder, outside which the library can open no file. */
bool fuzz_run(const struct fuzz_target *target, const uint8_t *bytes, size_t size);
GPtrArray *fuzz_seeds(const struct fuzz_target *target);

/* For targets */

/* Returns `done`. Aborts if a failure comes with no cause, and clears the error for its next use. */
bool fuzz_outcome(bool done, struct pw_error *error);
/* The next byte, or 0 past the end. */
uint8_t fuzz_take(struct serialiser *input);
/* As text_decode gives it, so NULL for what is not text. */
char *fuzz_text(const uint8_t *bytes, size_t size);
/* The folder is from the top of the source. */
char *fuzz_read_text(const char *folder, const char *name);
void fuzz_write_file(const char *name, const void *bytes, size_t size);

void fuzz_add_seed(GPtrArray *seeds, const void *head, size_t head_size, const void *body, size_t body_size);
void fuzz_add_text_seed(GPtrArray *seeds, const char *text);
/* The path is from the top of the source. */
void fuzz_add_file_seed(GPtrArray *seeds, const char *path);
#endif

/* A machine on the open firmware, seen only through pitwall.h. */
#ifndef PITWALL_TESTS_API_BENCH_H
#define PITWALL_TESTS_API_BENCH_H
#include "support/test.h"
#include <pitwall.h>

#include <glib.h>

#define SLIPSTREAM_DISC BUILD_DIR "/roms/slipstream/slipstream.ssd"
enum { PROGRAM = 0x2000 };

struct bench {
    struct pw_machine *machine; /* at the prompt */
    struct pw_error error;
    GString *said[PW_NOTICE + 1]; /* by channel */
};

int bench_set_up(void **state);
int bench_tear_down(void **state);

#define BENCH_TEST(name)                                                                                               \
    static void name##_on(struct bench *bench, struct pw_machine *machine);                                            \
    static void name(void **state)                                                                                     \
    {                                                                                                                  \
        name##_on(*state, ((struct bench *)*state)->machine);                                                          \
    }                                                                                                                  \
    static void name##_on(G_GNUC_UNUSED struct bench *bench, G_GNUC_UNUSED struct pw_machine *machine)
#define ON_BENCH(name) cmocka_unit_test_setup_teardown(name, bench_set_up, bench_tear_down)

/* Runs commands that must succeed, and returns what they printed. */
const char *bench_do(struct bench *bench, const char *commands);
/* Puts machine code at PROGRAM and makes it the next to run, with interrupts masked. */
void bench_start(struct bench *bench, const uint8_t *code, size_t size);
void assert_refused(struct bench *bench, bool succeeded, enum pw_error_code code, const char *part_of_message);
#endif

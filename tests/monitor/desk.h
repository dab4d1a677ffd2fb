/* A monitor on a model B with no firmware, stopped at the start of a small program: see desk.c. */
#ifndef PITWALL_TESTS_MONITOR_DESK_H
#define PITWALL_TESTS_MONITOR_DESK_H
#include "monitor/monitor.h"
#include "support/test.h"

#include <glib.h>

struct desk {
    struct emulator *emulator;
    struct machine *machine;
    struct history *history;
    struct debugger *debugger;
    struct monitor *monitor;
    uint64_t budget;            /* of each advance */
    GString *results, *notices; /* of the last lines */
    char *folder;               /* the current one, which is removed afterwards */
};

int desk_open(void **state);
int desk_open_master(void **state);
int desk_close(void **state);
#define DESK_TEST(name)                                                                                                \
    static void name##_at(struct desk *desk);                                                                          \
    static void name(void **state)                                                                                     \
    {                                                                                                                  \
        name##_at(*state);                                                                                             \
    }                                                                                                                  \
    static void name##_at(struct desk *desk)
#define desk_test(name) cmocka_unit_test_setup_teardown(name, desk_open, desk_close)

/* Lines that must succeed. Returns their results. */
const char *obey(struct desk *desk, const char *lines);
/* Lines that must fail with this code, and with this in the message. */
void refuse(struct desk *desk, const char *lines, enum pw_error_code code, const char *part);
void write_file(const char *path, const char *text);
void assert_file_holds(const char *path, const char *text);
#endif

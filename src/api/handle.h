/* What is behind a pw_machine. Only this layer sees it. */
#ifndef PITWALL_API_HANDLE_H
#define PITWALL_API_HANDLE_H
#include "api/given.h"
#include "emulator/emulator.h"
#include "laps/timer.h"
#include "monitor/monitor.h"

#include <pitwall.h>

struct pw_machine {
    struct emulator *emulator;
    struct monitor *monitor;
    char *missing_roms;

    bool busy;                /* inside a call that runs the machine or the monitor */
    struct motion *motion;    /* that is under way, unless it is the monitor's */
    struct expression *until; /* that it waits for */
    bool announces_halt;
    struct pw_halt halt;
    pw_field_function *hook;
    void *hook_context;
    bool hook_is_owed;

    struct timer *timer; /* NULL unless laps are timed */
    const struct pw_lap *lap_on_trial;
};

/* Takes the emulator over. */
struct pw_machine *handle_new(struct emulator *emulator);
bool handle_knows_space(enum pw_space space, struct pw_error *error);
/* All but its message. Add it or discard it. */
bool handle_make_breakpoint(struct pw_machine *machine, const struct pw_breakpoint *breakpoint, struct breakpoint *made,
                            struct pw_error *error);
#endif

/* What is behind a pw_machine. Only this layer sees it. */
#ifndef PITWALL_API_HANDLE_H
#define PITWALL_API_HANDLE_H
#include "api/given.h"
#include "emulator/emulator.h"
#include "monitor/monitor.h"

#include <pitwall.h>

struct pw_machine {
    struct emulator *emulator;
    struct monitor *monitor;
    char *missing_roms;
    bool busy; /* inside pw_run, pw_command or pw_script */
};

/* Takes the emulator over. */
struct pw_machine *handle_new(struct emulator *emulator);
#endif

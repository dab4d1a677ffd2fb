/* Whether the files that a run is to write as it goes can all be written, and lose nothing. */
#ifndef PITWALL_APP_OUTPUT_CHECK_H
#define PITWALL_APP_OUTPUT_CHECK_H
#include "app/launch.h"

#define FEEDBACK_LOG_HEADING "ms,force,sine_hz,sine_level,rumble\n"

/* As the options of these names. Each may be NULL. */
struct output_paths {
    const char *wav, *record, *feedback_log, *printer, *serial, *tape;
    const char *laps; /* a folder, which a window looks after by itself */
    bool in_window;   /* so a tape that has no path, and the Master's settings, are kept in the data folder */
    bool record_is_replayed;
};

/* A --script or an -e. */
struct given_command {
    bool is_script;
    char *text;
};

/* It writes nothing. If they pass, the machine's commands are kept off them from now on. */
bool output_check(const struct output_paths *paths, const struct launch *launch, const struct given_command *commands,
                  size_t count, struct pw_machine *machine, struct pw_error *error);
/* Keeps another machine's commands off them. */
void output_protect(const struct output_paths *paths, struct pw_machine *machine);
#endif

/* From a description of what to run, to a machine that is about to run it. */
#ifndef PITWALL_APP_LAUNCH_H
#define PITWALL_APP_LAUNCH_H
#include "app/fittings.h"
#include "app/listener.h"
#include "store/disc_keeper.h"

/* The members mean what the options of docs/command-line.md do. Any pointer may be NULL. */
struct launch {
    const char *image, *second_image, *format, *member, *second_member, *track;
    const char *model, *firmware, *rom_folder;
    const char *restore, *replay;
    struct fittings fittings;
    char *const *symbols, *const *sources; /* ended by NULL */
    const char *notes;
    bool no_boot, no_history, write_back, fresh;
    bool in_window; /* so what is written to discs is kept */
    /* Asked when Acorn's ROMs are needed and missing. True if it got them; if not, it leaves the error to be told. */
    bool (*get_roms)(const char *rom_folder, struct pw_error *error);
};

struct launched {
    struct pw_machine *machine;
    struct disc_keeper *keeper;
    bool is_replaying;
    uint64_t replay_end; /* of the present scene */
};

/* The listener must outlive the machine. */
bool launch(const struct launch *wanted, const struct listener *listener, struct launched *launched,
            struct pw_error *error);
/* Drops any writes to discs that have not been saved. */
void launched_free(struct launched *launched);
#endif

/* What a debug adapter needs of the program round it. */
#ifndef PITWALL_DAP_HOST_H
#define PITWALL_DAP_HOST_H
#include <pitwall/types.h>

enum dap_window { DAP_WINDOW_IF_POSSIBLE, DAP_WINDOW, DAP_HEADLESS };

/* The arguments of `launch` that make the machine. A string that was not given is NULL. */
struct dap_launch {
    const char *folder, *program, *second_image, *format, *member, *second_member, *track;
    const char *model, *firmware, *rom_folder, *restore, *replay;
    const char *notes;
    char **symbols, **sources, **roms;
    bool no_boot, write_back;
    enum dap_window window;
};

struct pw_machine;

struct dap_host {
    /* Takes one whole message, with its header. */
    void (*send)(void *context, const char *message);
    /* Makes a machine whose output goes to dap_output. The strings last only for the call. */
    struct pw_machine *(*launch)(void *context, const struct dap_launch *launch, struct pw_error *error);
    /* Does away with that machine. */
    void (*close)(void *context);
    void *context;
};
#endif

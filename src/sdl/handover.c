/* Opening the web page's debugger on the present moment. */
#include "sdl/parts.h"
#include "store/workbench.h"

enum { PAST_CYCLES = 60 * PW_CYCLES_PER_SECOND };

void handover_to_workbench(struct window *window)
{
    struct pw_machine *machine = window->machine;
    uint64_t now = pw_cycles(machine), past = MIN(now - pw_history_start(machine), PAST_CYCLES);
    size_t size;
    /* A recording brings a past to step back through. With no history, there is only the state. */
    AUTO_FREE uint8_t *clip = past >= PW_CYCLES_PER_FIELD ? pw_clip(machine, now - past, now, &size, NULL) : NULL;
    AUTO_FREE uint8_t *state = clip ? NULL : pw_save(machine, &size);
    g_autofree char *name = g_strconcat(window->sitting.file_name, clip ? ".rec" : ".state", NULL);

    AUTO_BUFFER given = {0};
    struct pw_error error;
    workbench_give_roms(&given, window->options.rom_folder);
    workbench_give(&given, name, (struct bytes){clip ? clip : state, size}, WORKBENCH_MOMENT);
    if (workbench_open(&given, &error)) {
        window->paused = !window->stopped;
        window_notice(window, "Workbench: this moment is opening in your browser");
    } else {
        window_warn(window, error.message);
    }
}

/* The window, with its sound and controls. Each call is one short turn of the caller's loop:
 *
 *     if the monitor or an editor has the machine stopped:  window_idle
 *     else if window_holds:                                 window_wait
 *     else:                                                 run one field, then window_field
 */
#ifndef PITWALL_SDL_WINDOW_H
#define PITWALL_SDL_WINDOW_H
#include <pitwall.h>

struct window;

/* What a machine is launched with. The strings mean what the command line's options do, and each may be NULL. */
struct window_game {
    const char *image; /* with none, and nothing to restore or replay, it is the bundled game */
    const char *member, *model, *firmware, *track;
    const char *restore, *replay;
    bool fresh;
};

struct window_options {
    struct window_game game; /* what the machine was launched with */
    const char *rom_folder;
    const char *lap_folder; /* for every lap; with none, the player's own go in the data folder */
    const char *lap;        /* to take as if it had been dropped on the window; or NULL */
    bool full_screen;
    bool resume;    /* it was restored from where the last window was closed, if there was one */
    bool scripted;  /* commands or outputs were given, so the player is not offered another start */
    bool in_editor; /* an editor, not the terminal, has the machine when it stops */
};

enum window_request {
    WINDOW_GO_ON,
    WINDOW_BREAK_IN,
    WINDOW_QUIT,
    WINDOW_OPEN, /* launch window_wanted on a new machine, and answer with window_adopt or window_refuse */
};

enum { WINDOW_SAMPLE_RATE = 48000 };

/* Whether there is anywhere to open one; the error is the one that window_open would give. */
bool window_has_display(struct pw_error *error);
/* With no display, the error points to --headless. With no audio device it says so and runs silently. */
struct window *window_open(struct pw_machine *machine, const struct window_options *options, struct pw_error *error);
/* Before the machine is destroyed. */
void window_close(struct window *window);

/* After each field: shows it, plays its sound, waits until the next is due, and gives the machine the player's input.
 */
enum window_request window_field(struct window *window, const int16_t *samples, size_t count);
/* Whether the machine must not run: in a pause, a menu or a rewind. */
bool window_holds(const struct window *window);
/* A fiftieth of a second of that. It may take the machine to another moment. */
enum window_request window_wait(struct window *window);
/* While the monitor has the machine stopped: shows the field so far and the beam, and takes events. It does not wait.
 * `moved` says that a command has run since the last call. */
enum window_request window_idle(struct window *window, bool moved);

/* It lasts until the answer. */
const struct window_game *window_wanted(const struct window *window);
/* The machine that it had may be destroyed afterwards. */
void window_adopt(struct window *window, struct pw_machine *machine);
void window_refuse(struct window *window, const struct pw_error *error);

/* Shows a line for a few seconds. */
void window_notice(struct window *window, const char *text);
#endif

/* The window, with its sound and controls. */
#ifndef PITWALL_SDL_WINDOW_H
#define PITWALL_SDL_WINDOW_H
#include <pitwall.h>

struct window;

struct window_options {
    const char *title; /* the image's name */
    bool full_screen;
    bool in_editor; /* an editor, not the terminal, has the machine when it stops */
    /* If there is one, it is asked 50 times a second during a pause, and ends the pause by returning false. */
    pw_field_function *may_go_on;
    void *context;
};

enum window_request { WINDOW_GO_ON, WINDOW_BREAK_IN, WINDOW_QUIT };

enum { WINDOW_SAMPLE_RATE = 48000 };

/* With no display, the error points to --headless. With no audio device it says so and runs silently. */
struct window *window_open(struct pw_machine *machine, const struct window_options *options, struct pw_error *error);
void window_close(struct window *window);

/* From the field hook: shows the field, plays its sound, takes input and waits until the next is due. It returns when
 * the machine should run again, so a pause, a rewind or an overlay all happen inside it. */
enum window_request window_field(struct window *window, const int16_t *samples, size_t count);
/* While the monitor has the machine stopped: shows the field so far and the beam, and takes events. It does not wait.
 * `moved` says that a command has run since the last call. */
enum window_request window_idle(struct window *window, bool moved);
/* Shows a line for a few seconds. */
void window_notice(struct window *window, const char *text);
#endif

/* A machine in a window with no display, on a clock that moves only when the window sleeps.
 * The window has a thread of its own, so that a test can go on while it is paused, but the two take strict turns. */
#ifndef PITWALL_TESTS_SDL_RIG_H
#define PITWALL_TESTS_SDL_RIG_H
#include "sdl/pages/pages.h"
#include "support/test.h"

struct rig {
    struct pw_machine *machine;
    struct window *window;
    int64_t now_us;
    bool stopped, quit; /* at the window's request */
};

extern struct rig rig;

/* Gives the program settings and data folders of its own, until it exits. */
void rig_prepare(void);
/* A path in those folders. Free it with g_free. */
char *rig_path(const char *name);
/* The window has the focus, but is minimised, as drawing is slow. */
void rig_start(struct pw_machine *machine);
/* The same, as the command line would start it. */
void rig_launch(struct window_options options);
/* Closes the window, and leaves its files for the next. */
void rig_quit(void);
/* A cmocka teardown. It deletes every file. */
int rig_stop(void **state);

/* Lets this many fiftieths of a second pass on the host. */
void rig_wait(unsigned fields);
int64_t rig_value(const char *expression);
void rig_wait_until(const char *expression, unsigned seconds);
void rig_wait_for_text(const char *text, unsigned seconds);

void rig_window_event(SDL_WindowEventID event);
void rig_key(SDL_Scancode scancode, SDL_Keymod modifiers, bool down);
/* Down and up, and then a field. */
void rig_press(SDL_Scancode scancode, SDL_Keymod modifiers);
/* The names of the BBC keys that are down, in the matrix's order and each followed by a space. */
const char *rig_keys_down(void);

/* A path to a new disc with that title and nothing on it. Free it with g_free. */
char *rig_make_disc(const char *name, const char *title);
void rig_drop(const char *path);
void rig_type(const char *text);
const char *rig_notice(void);

/* The page's first item with that label, or -1. */
int rig_item(const char *label);
void rig_click(const char *label);
/* Moves the focus to the item one step at a time. `step` takes a direction, as an arrow key's scancode. */
void rig_move_to(const char *label, void (*step)(SDL_Scancode arrow));
/* By the arrow keys and Return. */
void rig_choose(const char *label);

#define RIG_TEST(name) cmocka_unit_test_teardown(name, rig_stop)
#endif

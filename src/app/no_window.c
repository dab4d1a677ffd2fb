/* The window of a build without SDL: it never opens. */
#include "base/error.h"
#include "sdl/window.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

bool window_has_display(struct pw_error *error)
{
    return error_set(error, PW_ERROR_USAGE, "this pitwall was built without SDL, so it has no window; use --headless");
}

struct window *window_open(struct pw_machine *machine, const struct window_options *options, struct pw_error *error)
{
    window_has_display(error);
    return NULL;
}

void window_close(struct window *window)
{
}

enum window_request window_field(struct window *window, const int16_t *samples, size_t count)
{
    return WINDOW_QUIT;
}

bool window_holds(const struct window *window)
{
    return false;
}

enum window_request window_wait(struct window *window)
{
    return WINDOW_QUIT;
}

const struct window_game *window_wanted(const struct window *window)
{
    return NULL;
}

void window_adopt(struct window *window, struct pw_machine *machine)
{
}

void window_refuse(struct window *window, const struct pw_error *error)
{
}

enum window_request window_idle(struct window *window, bool moved)
{
    return WINDOW_QUIT;
}

void window_notice(struct window *window, const char *text)
{
}

// NOLINTEND(misc-unused-parameters)

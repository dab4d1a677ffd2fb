/* Files that are dropped on the window, or picked in the browser: each goes where its kind does. */
#include "sdl/pages/pages.h"

/* Returns false if it is neither a state nor a recording. */
static bool open_saved(struct window *window, const char *path)
{
    static const char magic[] = "PITWALL";
    AUTO_BUFFER file = {0};
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR) || !host_read_file(path, PW_STATE_SIZE_LIMIT, &file, NULL) ||
        !g_str_has_prefix(buffer_text(&file), magic))
        return false;
    struct window_game launch = {0};
    *(pw_is_recording(file.data, file.size) ? &launch.replay : &launch.restore) = g_intern_string(path);
    opening_ask(window, (struct opening){.launch = launch});
    return true;
}

static void count_member(void *count, G_GNUC_UNUSED const char *member, G_GNUC_UNUSED const char *title)
{
    ++*(unsigned *)count;
}

bool drops_open(struct window *window, const char *path)
{
    unsigned members = 0;
    if (lap_is_at(path) || lap_is_named(path)) {
        importing_start(window, path);
        return true;
    }
    if (open_saved(window, path))
        return true;
    if (!g_file_test(path, G_FILE_TEST_IS_DIR) &&
        (!pw_list_members(path, NULL, 0, count_member, &members, NULL) || members < 2))
        return false;
    browser_page_open(window, BROWSE_FOR_GAME, path);
    return true;
}

void drops_take_next(struct window *window)
{
    if (!window->dropped.length || menu_page(window) == &drop_page || window->laps.import.path ||
        window->request != WINDOW_GO_ON)
        return;
    g_autofree char *path = g_queue_pop_head(&window->dropped);
    if (menu_page(window) == &roms_page)
        roms_page_import(window, path);
    else if (!drops_open(window, path))
        drop_page_open(window, path);
}

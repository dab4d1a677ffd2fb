#include "base/text.h"
#include "host/file.h"
#include "sdl/parts.h"

#include <stdio.h>

void window_notice(struct window *window, const char *text)
{
    notices_add(&window->notices, text, g_get_monotonic_time());
    window->stale = true;
}

void window_say(struct window *window, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    window_notice(window, text);
}

void window_warn(struct window *window, const char *text)
{
    g_autofree char *printable = text_printable(text);
    fprintf(stderr, "pitwall: %s\n", printable);
    window_notice(window, text);
}

void window_save_settings(struct window *window)
{
    struct pw_error error;
    if (!settings_save(window->settings, &error)) {
        error_prefix(&error, "settings not saved");
        window_warn(window, error.message);
    }
}

void window_take_over(struct window *window)
{
    pw_take_over(window->machine);
    keyboard_forget(window->keyboard);
}

bool window_layout_is_symbolic(const struct window *window)
{
    int layout = window->settings->values[OPTION_LAYOUT];
    if (layout == PW_LAYOUT_ANY)
        layout = (int)pw_get_game(window->machine).layout;
    /* Games run in RAM. BASIC, word processors and the OS's command line, which are typed at, run in ROM. */
    return layout == PW_LAYOUT_ANY ? window->fields_in_rom >= 25 : layout == PW_LAYOUT_SYMBOLIC;
}

void window_open_menu(struct window *window, enum menu_page page)
{
    keyboard_release_all(window->keyboard);
    window->fast_forward_key = window->rewind_key = SDL_SCANCODE_UNKNOWN;
    menu_open(&window->menu, page);
}

static void close_menu(struct window *window)
{
    window->menu.open = false;
    window->paused = false;
    g_queue_clear_full(&window->dropped, g_free);
    window_save_settings(window);
}

/* The path of one of this disc's files in a folder, which is made if need be. */
static char *own_file(const struct window *window, const char *folder, const char *ending)
{
    const char *name = *window->title ? window->title : pw_get_game(window->machine).title;
    g_autofree char *stem = g_strdelimit(g_strdup(name ? name : "no-disc"), "/", '_');
    g_mkdir_with_parents(folder, 0700);
    return g_strdup_printf("%s/%s-%s", folder, stem, ending);
}

static char *slot_path(const struct window *window)
{
    g_autofree char *folder = g_build_filename(g_get_user_data_dir(), "pitwall", "states", NULL);
    g_autofree char *ending = g_strdup_printf("%d.state", window->settings->values[OPTION_SLOT]);
    return own_file(window, folder, ending);
}

static bool quick_save(struct window *window, struct pw_error *error)
{
    g_autofree char *path = slot_path(window);
    size_t size;
    uint8_t *state = pw_save(window->machine, &size);
    bool saved = file_replace(path, state, size, error);
    pw_free(state);
    if (saved)
        window_say(window, "Slot %d: saved", window->settings->values[OPTION_SLOT]);
    return saved;
}

static bool quick_load(struct window *window, struct pw_error *error)
{
    g_autofree char *path = slot_path(window);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        window_say(window, "Slot %d: nothing has been saved", window->settings->values[OPTION_SLOT]);
        return true;
    }
    if (!pw_restore_file(window->machine, path, error))
        return false;
    window_take_over(window);
    window_say(window, "Slot %d: loaded", window->settings->values[OPTION_SLOT]);
    return true;
}

static bool take_screenshot(struct window *window, struct pw_error *error)
{
    const char *pictures = g_get_user_special_dir(G_USER_DIRECTORY_PICTURES);
    g_autofree char *folder = pictures ? g_build_filename(pictures, "pitwall", NULL)
                                       : g_build_filename(g_get_user_data_dir(), "pitwall", "screenshots", NULL);
    for (unsigned number = 1;; number++) {
        g_autofree char *ending = g_strdup_printf("%03u.png", number);
        g_autofree char *path = own_file(window, folder, ending);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            continue;
        if (!pw_screenshot(window->machine, path, error))
            return false;
        window_say(window, "Screenshot: %s", path);
        return true;
    }
}

static bool paste(struct window *window, struct pw_error *error)
{
    char *clipboard = SDL_GetClipboardText();
    g_autofree char *text = g_strdelimit(g_strdup(clipboard), "\t", ' ');
    SDL_free(clipboard);
    keyboard_release_all(window->keyboard);
    if (!pw_type(window->machine, text, error))
        return error_prefix(error, "cannot paste");
    window->pasting = true;
    window_notice(window, *text ? "Pasting: Esc stops it" : "Pasting: the clipboard holds no text");
    return true;
}

static bool insert_dropped(struct window *window, enum action action, struct pw_error *error)
{
    g_autofree char *path = g_queue_pop_head(&window->dropped);
    unsigned drive = action == ACTION_DROP_1;
    if (action == ACTION_DROP_CANCEL)
        return true;
    if (!pw_insert(window->machine, drive, path, error))
        return false;
    g_autofree char *name = g_path_get_basename(path);
    window_say(window, "Inserted %s", name);
    if (action == ACTION_DROP_BOOT) {
        pw_boot(window->machine);
        screen_set_title(window->screen, name);
        g_free(window->title);
        window->title = g_steal_pointer(&name);
    }
    return true;
}

static bool eject(struct window *window, unsigned drive, struct pw_error *error)
{
    if (!pw_insert(window->machine, drive, NULL, error))
        return false;
    window_say(window, "Drive %u: empty", drive);
    return true;
}

static void step_option(struct window *window, enum option option)
{
    option_step(window->settings, option, 1);
    g_autofree char *value = option_text(window->settings, option);
    bool waits =
        option == OPTION_TELEMETRY && window->settings->values[option] && !pw_get_telemetry(window->machine).valid;
    window_say(window, "%s: %s%s", option_info(option)->label, value,
               waits ? ", once on the track of a game that has a profile" : "");
    window_save_settings(window);
}

static void forget_calibration(struct window *window)
{
    for (unsigned i = 0; i < window->devices.count; i++)
        g_tree_remove(window->settings->mappings, window->devices.list[i].guid);
    window_notice(window, "Calibration: forgotten for all that is plugged in");
}

/* Returns false for any other action. */
static bool act_on_front_end(struct window *window, enum action action)
{
    switch (action) {
    case ACTION_MENU:
        if (window->menu.open)
            close_menu(window);
        else
            window_open_menu(window, PAGE_HELP);
        return true;
    case ACTION_PAUSE:
        window->paused = !window->paused && !window->stopped;
        return true;
    case ACTION_FULL_SCREEN:
        screen_toggle_full(window->screen);
        return true;
    case ACTION_TELEMETRY:
        step_option(window, OPTION_TELEMETRY);
        return true;
    case ACTION_LAYOUT:
        step_option(window, OPTION_LAYOUT);
        return true;
    case ACTION_MOUSE:
        step_option(window, OPTION_MOUSE);
        return true;
    case ACTION_MUTE:
        window->muted = !window->muted;
        window_notice(window, window->muted ? "Sound: off" : "Sound: on");
        return true;
    case ACTION_CALIBRATE:
        if (window->devices.count)
            menu_open(&window->menu, PAGE_CALIBRATION);
        else
            window_notice(window, "Calibration: nothing is plugged in");
        return true;
    case ACTION_FORGET_CALIBRATION:
        forget_calibration(window);
        return true;
    default:
        return false;
    }
}

static bool act_on_machine(struct window *window, enum action action, struct pw_error *error)
{
    switch (action) {
    case ACTION_SAVE:
        return quick_save(window, error);
    case ACTION_LOAD:
        return quick_load(window, error);
    case ACTION_SCREENSHOT:
        return take_screenshot(window, error);
    case ACTION_PASTE:
        return paste(window, error);
    case ACTION_BOOT:
        pw_boot(window->machine);
        return true;
    case ACTION_EJECT_0:
    case ACTION_EJECT_1:
        return eject(window, action == ACTION_EJECT_1, error);
    case ACTION_DROP_BOOT:
    case ACTION_DROP_0:
    case ACTION_DROP_1:
    case ACTION_DROP_CANCEL:
        return insert_dropped(window, action, error);
    case ACTION_MONITOR:
        window->request = window->stopped ? window->request : WINDOW_BREAK_IN;
        return true;
    case ACTION_QUIT:
        window->request = WINDOW_QUIT;
        return true;
    default:
        return true;
    }
}

void window_act(struct window *window, enum action action)
{
    if (act_on_front_end(window, action))
        return;
    struct pw_error error;
    if (!act_on_machine(window, action, &error))
        window_warn(window, error.message);
    if (window->dropped.length)
        menu_open(&window->menu, PAGE_DROP);
    else if (window->menu.open)
        close_menu(window);
}

/* What the hotkeys do, and the small services that pages share with them. */
#include "sdl/pages/pages.h"

#include <stdio.h>

enum { MOST_SLOWNESS = 8 };

void window_notice(struct window *window, const char *text)
{
    notices_add(&window->notices, text, g_get_monotonic_time());
    window->stale = true;
    window->wants_roms = roms_page_would_help(text) ? g_intern_string(text) : window->wants_roms;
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
    AUTO_FREE char *printable = text_printable(text);
    fprintf(stderr, "pitwall: %s\n", printable);
    window_notice(window, text);
}

void window_save_settings(struct window *window)
{
    struct pw_error error;
    if (settings_save(window->settings, &error) || window->warned_of_settings)
        return;
    window->warned_of_settings = true;
    error_prefix(&error, "settings not saved");
    window_warn(window, error.message);
}

void window_let_go(struct window *window)
{
    keyboard_release_all(window->keyboard);
    window->fast_forward_key = window->rewind_key = SDL_SCANCODE_UNKNOWN;
    window->devices.mouse.buttons = 0;
}

void window_take_over(struct window *window)
{
    pw_take_over(window->machine);
    keyboard_forget(window->keyboard);
}

void window_wait_for_player(struct window *window)
{
    /* A state holds its last few moments, and going over them gives the overlays something to show meanwhile. */
    if (!pw_get_telemetry(window->machine).valid && window->settings->values[OPTION_TELEMETRY])
        pw_seek(window->machine, pw_cycles(window->machine));
    window->waits_for_player = !window->options.scripted && !window->stopped;
}

bool window_layout_is_symbolic(const struct window *window)
{
    int layout = window->settings->values[OPTION_LAYOUT];
    if (layout == PW_LAYOUT_ANY)
        layout = (int)pw_get_game(window->machine).layout;
    /* Games run in RAM. BASIC, word processors and the OS's command line, which are typed at, run in ROM. */
    return layout == PW_LAYOUT_ANY ? window->fields_in_rom >= 25 : layout == PW_LAYOUT_SYMBOLIC;
}

char *window_new_file(const struct window *window, GUserDirectory users, const char *own, const char *extension)
{
    const char *outer = g_get_user_special_dir(users);
    g_autofree char *folder = outer ? g_build_filename(outer, "pitwall", NULL) : own_path(own);
    g_autofree char *stem = g_strdelimit(g_strndup(window->sitting.file_name, 200), "/", '_');
    g_mkdir_with_parents(folder, 0700);
    return own_claim(folder, stem, extension);
}

static void take_screenshot(struct window *window)
{
    struct pw_error error;
    g_autofree char *path = window_new_file(window, G_USER_DIRECTORY_PICTURES, "screenshots", "png");
    if (pw_screenshot(window->machine, path, &error))
        window_say(window, "Screenshot: %s", path);
    else
        window_warn(window, error.message);
}

static void paste(struct window *window)
{
    char *clipboard = SDL_GetClipboardText();
    g_autofree char *text = g_strdelimit(g_strdup(clipboard), "\t", ' ');
    SDL_free(clipboard);
    keyboard_release_all(window->keyboard);
    struct pw_error error;
    window->pasting = pw_type(window->machine, text, &error);
    if (window->pasting) {
        window_notice(window, *text ? "Pasting: Esc stops it" : "Pasting: the clipboard holds no text");
    } else {
        error_prefix(&error, "cannot paste");
        window_warn(window, error.message);
    }
}

static void step_option(struct window *window, enum option option)
{
    option_step(window->settings, option, 1);
    g_autofree char *value = option_text(window->settings, option);
    bool is_idle =
        option == OPTION_TELEMETRY && window->settings->values[option] && !pw_get_game(window->machine).has_telemetry;
    window_say(window, "%s: %s%s", option_info(option)->label, value, is_idle ? ", but this game has none" : "");
    window_save_settings(window);
}

static void toggle_page(struct window *window, const struct page *page)
{
    if (menu_page(window) == page)
        menu_close(window);
    else
        menu_open(window, page);
}

/* Returns false for any other action. */
static bool act_on_front_end(struct window *window, enum action action)
{
    switch (action) {
    case ACTION_MENU:
        toggle_page(window, menu_page(window) ? menu_page(window) : &play_page);
        return true;
    case ACTION_GAMES:
        toggle_page(window, &games_page);
        return true;
    case ACTION_LAPS:
        toggle_page(window, &laps_page);
        return true;
    case ACTION_PAUSE:
        window->paused = !window->paused && !window->stopped;
        return true;
    case ACTION_SLOW_MOTION:
        window->slowness = window->slowness < MOST_SLOWNESS ? 2 * window->slowness : 1;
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
    case ACTION_MONITOR:
        menu_close(window);
        window->request = window->stopped ? window->request : WINDOW_BREAK_IN;
        return true;
    case ACTION_QUIT:
        window->request = WINDOW_QUIT;
        return true;
    default:
        return false;
    }
}

static void act_on_machine(struct window *window, enum action action)
{
    switch (action) {
    case ACTION_SAVE:
        slots_save(window, window->settings->values[OPTION_SLOT]);
        break;
    case ACTION_LOAD:
        slots_quick_load(window);
        break;
    case ACTION_UNDO:
        slots_undo(window);
        break;
    case ACTION_RESTART_SECTOR:
    case ACTION_EARLIER_SECTOR:
        pit_wall_restart_sector(window, action == ACTION_EARLIER_SECTOR);
        break;
    case ACTION_SCREENSHOT:
        take_screenshot(window);
        break;
    case ACTION_WORKBENCH:
        handover_to_workbench(window);
        break;
    case ACTION_RECORDING:
        clips_save_recording(window);
        break;
    case ACTION_PASTE:
        paste(window);
        break;
    case ACTION_TIMELINE:
        if (menu_page(window) == &timeline_page)
            menu_close(window);
        else
            timeline_page_step(window, 0);
        break;
    case ACTION_FIELD_BACK:
    case ACTION_FIELD_FORWARD:
        timeline_page_step(window, action == ACTION_FIELD_BACK ? -1 : 1);
        break;
    default:
        break;
    }
}

void window_act(struct window *window, enum action action)
{
    if (!act_on_front_end(window, action))
        act_on_machine(window, action);
}

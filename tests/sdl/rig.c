#include "sdl/rig.h"

#include "api/handle.h"
#include "sdl/gadgets.h"

#include <ftw.h>
#include <stdio.h>

struct rig rig;

static char *folder;
static GThread *thread;
static GAsyncQueue *windows_turn, *tests_turn;
static int64_t wake_test_us;
static bool ending;

/* These two take the place of GLib's. */
gint64 g_get_monotonic_time(void)
{
    return rig.now_us;
}

void g_usleep(gulong microseconds)
{
    if (rig.now_us >= wake_test_us && !ending) {
        g_async_queue_push(tests_turn, &rig);
        g_async_queue_pop(windows_turn);
    }
    rig.now_us += (int64_t)microseconds;
}

static void *play(G_GNUC_UNUSED void *context)
{
    while (!ending) {
        enum window_request request = WINDOW_GO_ON;
        if (rig.stopped || rig.quit) {
            request = window_idle(rig.window, false);
            g_usleep(FIELD_US);
        } else if (window_holds(rig.window)) {
            request = window_wait(rig.window);
        } else {
            pw_run(rig.machine, PW_CYCLES_PER_FIELD);
            request = window_field(rig.window, NULL, 0);
        }
        rig.stopped |= request == WINDOW_BREAK_IN;
        rig.quit |= request == WINDOW_QUIT;
    }
    return NULL;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status, G_GNUC_UNUSED int kind,
                        G_GNUC_UNUSED struct FTW *place)
{
    return remove(path);
}

static void remove_folder(void)
{
    nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

void rig_prepare(void)
{
    folder = g_dir_make_tmp("pitwall-XXXXXX", NULL);
    atexit(remove_folder);
    g_setenv("XDG_CONFIG_HOME", folder, TRUE);
    g_setenv("XDG_DATA_HOME", folder, TRUE);
    g_setenv("SDL_VIDEODRIVER", "dummy", TRUE);
    g_setenv("SDL_AUDIODRIVER", "none", TRUE);
    /* The developer's own pad is no part of a test: this lists the only real device that SDL may take for one. */
    g_setenv("SDL_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT", "0x0000/0x0000", TRUE);
    windows_turn = g_async_queue_new();
    tests_turn = g_async_queue_new();
}

char *rig_path(const char *name)
{
    return g_build_filename(folder, name, NULL);
}

void rig_start(struct pw_machine *machine)
{
    struct pw_error error;
    assert_non_null(machine);
    rig = (struct rig){.machine = machine, .now_us = G_USEC_PER_SEC};
    rig.window = window_open(machine, &(struct window_options){.game.image = "test.ssd"}, &error);
    if (!rig.window)
        fail_msg("%s", error.message);
    SDL_FlushEvent(SDL_WINDOWEVENT);
    rig_window_event(SDL_WINDOWEVENT_FOCUS_GAINED);
    rig_window_event(SDL_WINDOWEVENT_MINIMIZED);
    ending = false;
    wake_test_us = rig.now_us + FIELD_US;
    thread = g_thread_new("window", play, NULL);
    g_async_queue_pop(tests_turn);
}

int rig_stop(G_GNUC_UNUSED void **state)
{
    if (!thread)
        return 0;
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    ending = true;
    g_async_queue_push(windows_turn, &rig);
    g_thread_join(g_steal_pointer(&thread));
    window_close(rig.window);
    pw_destroy(rig.machine);
    bool left_pushing = motor.is_open;
    motor = (struct motor){0};
    g_autofree char *settings = rig_path("pitwall/settings.ini");
    remove(settings);
    return left_pushing;
}

void rig_wait(unsigned fields)
{
    wake_test_us = rig.now_us + fields * FIELD_US;
    g_async_queue_push(windows_turn, &rig);
    g_async_queue_pop(tests_turn);
}

int64_t rig_value(const char *expression)
{
    struct pw_error error;
    int64_t value = 0;
    if (!pw_evaluate(rig.machine, expression, &value, &error))
        fail_msg("%s", error.message);
    return value;
}

void rig_wait_until(const char *expression, unsigned seconds)
{
    for (unsigned fields = 0; !rig_value(expression); fields++) {
        if (fields == seconds * 50)
            fail_msg("%s is still false after %u s", expression, seconds);
        rig_wait(1);
    }
}

void rig_wait_for_text(const char *text, unsigned seconds)
{
    for (unsigned fields = 0;; fields += 10) {
        g_autofree char *screen = machine_screen_text(rig.machine->emulator->machine);
        if (strstr(screen, text))
            return;
        if (fields >= seconds * 50)
            fail_msg("\"%s\" is not on the screen after %u s:\n%s", text, seconds, screen);
        rig_wait(10);
    }
}

void rig_window_event(SDL_WindowEventID event)
{
    SDL_PushEvent(&(SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = (Uint8)event}});
}

void rig_key(SDL_Scancode scancode, SDL_Keymod modifiers, bool down)
{
    SDL_Keysym key = {.scancode = scancode, .sym = SDL_GetKeyFromScancode(scancode), .mod = (Uint16)modifiers};
    SDL_PushEvent(&(SDL_Event){.key = {.type = down ? SDL_KEYDOWN : SDL_KEYUP, .keysym = key}});
}

void rig_press(SDL_Scancode scancode, SDL_Keymod modifiers)
{
    rig_key(scancode, modifiers, true);
    rig_key(scancode, modifiers, false);
    rig_wait(1);
}

const char *rig_keys_down(void)
{
    static char names[1024];
    names[0] = '\0';
    for (unsigned key = 0; key < PW_KEY_COUNT; key++) {
        if (pw_key_name((int)key) && machine_key_is_down(rig.machine->emulator->machine, key)) {
            g_strlcat(names, pw_key_name((int)key), sizeof names);
            g_strlcat(names, " ", sizeof names);
        }
    }
    return names;
}

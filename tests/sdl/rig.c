#include "sdl/rig.h"

#include "api/handle.h"
#include "app/session.h"
#include "sdl/gadgets.h"

#include <ftw.h>
#include <stdio.h>

struct rig rig;

static char *folder;
static GThread *thread;
static GAsyncQueue *windows_turn, *tests_turn;
static int64_t wake_test_us;
static bool ending;
static struct launched launched;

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

static void pass_on(G_GNUC_UNUSED void *context, const char *text)
{
    if (rig.window)
        window_notice(rig.window, text);
}

static void pass_output(void *context, G_GNUC_UNUSED enum pw_channel channel, const char *text)
{
    pass_on(context, text);
}

static bool launch_game(const struct window_game *game, struct launched *result, struct pw_error *error)
{
    static const struct listener listener = {pass_output, pass_on, NULL};
    struct launch wanted = session_launch_of(game);
    return launch(&wanted, &listener, result, error);
}

static void open_wanted(void)
{
    struct launched old = launched;
    struct pw_error error;
    if (!launch_game(window_wanted(rig.window), &launched, &error)) {
        launched = old;
        window_refuse(rig.window, &error);
        return;
    }
    rig.machine = launched.machine;
    window_adopt(rig.window, rig.machine);
    launched_free(&old);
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
        if (request == WINDOW_OPEN)
            open_wanted();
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
    g_setenv("PITWALL_ROMS", "", TRUE);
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

static void open_window(const struct window_options *options)
{
    struct pw_error error;
    assert_non_null(launched.machine);
    rig = (struct rig){.machine = launched.machine, .now_us = G_USEC_PER_SEC};
    rig.window = window_open(rig.machine, options, &error);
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

void rig_start(struct pw_machine *machine)
{
    launched = (struct launched){.machine = machine};
    open_window(&(struct window_options){.game.image = "test.ssd"});
}

void rig_launch(struct window_options options)
{
    struct pw_error error;
    if (!launch_game(&options.game, &launched, &error))
        fail_msg("%s", error.message);
    open_window(&options);
}

void rig_quit(void)
{
    if (!thread)
        return;
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
    ending = true;
    g_async_queue_push(windows_turn, &rig);
    g_thread_join(g_steal_pointer(&thread));
    window_close(g_steal_pointer(&rig.window));
    launched_free(&launched);
}

int rig_stop(G_GNUC_UNUSED void **state)
{
    rig_quit();
    bool left_pushing = motor.is_open;
    motor = (struct motor){0};
    remove_folder();
    g_mkdir_with_parents(folder, 0700);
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

char *rig_make_disc(const char *name, const char *title)
{
    char *path = rig_path(name);
    g_autofree char *parent = g_path_get_dirname(path);
    struct pw_image *image = pw_image_blank(name, NULL, title, 40, 0, NULL);
    size_t size;
    const uint8_t *bytes = pw_image_bytes(image, &size);
    g_mkdir_with_parents(parent, 0700);
    assert_true(image && g_file_set_contents(path, (const char *)bytes, (gssize)size, NULL));
    pw_image_free(image);
    return path;
}

void rig_drop(const char *path)
{
    SDL_PushEvent(&(SDL_Event){.drop = {.type = SDL_DROPFILE, .file = SDL_strdup(path)}});
    rig_wait(2);
}

void rig_type(const char *text)
{
    SDL_Event typed = {.type = SDL_TEXTINPUT};
    g_strlcpy(typed.text.text, text, sizeof typed.text.text);
    SDL_PushEvent(&typed);
    rig_wait(1);
}

const char *rig_notice(void)
{
    return rig.window->notices.list[0].text;
}

int rig_item(const char *label)
{
    const struct ui *ui = &rig.window->menu.ui;
    assert_non_null(menu_page(rig.window));
    menu_take_input(rig.window, UI_NOTHING);
    for (int i = 0; i < ui->item_count; i++)
        if (g_str_has_prefix(ui->items[i].label, label))
            return i;
    return -1;
}

static SDL_FRect box_of(const char *label)
{
    int item = rig_item(label);
    if (item < 0)
        fail_msg("the page \"%s\" has no \"%s\"", menu_page(rig.window)->title, label);
    return rig.window->menu.ui.items[item].box;
}

void rig_click(const char *label)
{
    SDL_Rect box = canvas_pixels(screen_canvas(rig.window->screen), box_of(label));
    SDL_MouseButtonEvent click = {
        .type = SDL_MOUSEBUTTONDOWN, .button = SDL_BUTTON_LEFT, .x = box.x + box.w / 4, .y = box.y + box.h / 2};
    SDL_PushEvent(&(SDL_Event){.button = click});
    rig_wait(1);
}

void rig_move_to(const char *label, void (*step)(SDL_Scancode arrow))
{
    const struct ui *ui = &rig.window->menu.ui;
    for (int steps = 0; rig_item(label) != ui->focus; steps++) {
        SDL_FRect to = box_of(label), from = ui->items[ui->focus].box;
        assert_in_range(steps, 0, 40);
        if (to.y >= from.y + from.h || to.y + to.h <= from.y)
            step(to.y > from.y ? SDL_SCANCODE_DOWN : SDL_SCANCODE_UP);
        else
            step(to.x > from.x ? SDL_SCANCODE_RIGHT : SDL_SCANCODE_LEFT);
    }
}

static void press_arrow(SDL_Scancode arrow)
{
    rig_press(arrow, KMOD_NONE);
}

void rig_choose(const char *label)
{
    rig_move_to(label, press_arrow);
    rig_press(SDL_SCANCODE_RETURN, KMOD_NONE);
}

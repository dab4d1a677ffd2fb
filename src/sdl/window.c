#include "sdl/menu_view.h"
#include "sdl/parts.h"

enum {
    REWIND_SPEED = 3,
    FLAT_OUT = 0,
    MOST_PROBLEMS = 20,
    /* SDL gives PulseAudio only one block in hand, and 10 ms was too little. A block is whole milliseconds, by which
     * SDL's disk and dummy drivers time it, and out of step with fields, so that the buffer's level averages out. */
    SOUND_BLOCK = 23 * WINDOW_SAMPLE_RATE / 1000,
    POINTER_LINGERS_US = 2000000,
    /* Lower still, RAM holds only the filing system's interrupt routine. */
    PROGRAM_START = 0x0e00,
    ROM_START = 0x8000,
};

static void fill_sound(void *sound, Uint8 *bytes, int size)
{
    sound_buffer_take(sound, (float *)(void *)bytes, (size_t)size / sizeof(float));
}

static void open_sound(struct window *window)
{
    window->sound = sound_buffer_new();
    SDL_AudioSpec wanted = {.freq = WINDOW_SAMPLE_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 1,
                            .samples = SOUND_BLOCK,
                            .callback = fill_sound,
                            .userdata = window->sound};
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        window->sound_card = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (window->sound_card)
        SDL_PauseAudioDevice(window->sound_card, 0);
    else
        window_warn(window, "no audio device, so there will be no sound");
}

static void load_settings(struct window *window)
{
    g_autofree char *path = g_build_filename(g_get_user_config_dir(), "pitwall", "settings.ini", NULL);
    g_autoptr(GString) problems = g_string_new(NULL);
    window->settings = settings_load(path, problems);
    g_auto(GStrv) lines = g_strsplit(problems->str, "\n", MOST_PROBLEMS + 1);
    for (unsigned i = 0; lines[i] && *lines[i]; i++)
        window_warn(window, i < MOST_PROBLEMS ? lines[i] : "the settings file has more bad lines than these");
}

static void set_hints(void)
{
    /* Ctrl+C is the monitor's. */
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    /* Otherwise SDL drops a pedal's changes while the focus is away, and comes back with a stale one. */
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    /* A compositor keeps the picture from tearing. */
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_APP_NAME, "pitwall");
}

struct window *window_open(struct pw_machine *machine, const struct window_options *options, struct pw_error *error)
{
    g_autofree char *title = options->game.image ? g_filename_display_basename(options->game.image) : g_strdup("");
    set_hints();
    struct screen *screen = screen_open(title, options->full_screen, error);
    if (!screen) {
        SDL_Quit();
        return NULL;
    }
    struct window *window = g_new(struct window, 1);
    *window = (struct window){.machine = machine, .title = g_strdup(title), .screen = screen, .stale = true};
    window->in_editor = options->in_editor;
    load_settings(window);
    open_sound(window);
    /* Play goes on without either. */
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_InitSubSystem(SDL_INIT_HAPTIC);
    window->keyboard = keyboard_new(machine, &window->settings->bindings);
    window->devices.settings = window->settings;
    window->menu = (struct menu){.settings = window->settings, .devices = &window->devices};
    pw_set_drawing(machine, true);

    g_autofree char *key =
        bindings_label(&window->settings->bindings, (struct binding){BINDING_ACTION, ACTION_MENU}, 1);
    window_say(window, "For help and settings, press %s or right-click", key);
    return window;
}

void window_close(struct window *window)
{
    if (!window)
        return;
    devices_close(&window->devices);
    if (window->sound_card)
        SDL_CloseAudioDevice(window->sound_card);
    window_save_settings(window);
    sound_buffer_free(window->sound);
    keyboard_free(window->keyboard);
    screen_close(window->screen);
    settings_free(window->settings);
    g_queue_clear_full(&window->dropped, g_free);
    g_free(window->title);
    g_free(window->hint);
    g_free(window);
    SDL_Quit();
}

static void draw_menu(struct window *window, struct canvas *canvas)
{
    struct sound_health sound = sound_buffer_health(window->sound);
    g_autofree char *health = g_strdup_printf("Sound is %u ms behind the picture, and has had %u gap%s.",
                                              sound.delay_ms, sound.gaps, sound.gaps == 1 ? "" : "s");
    g_autofree char *dropped = window->dropped.length ? g_path_get_basename(g_queue_peek_head(&window->dropped)) : NULL;
    struct menu_facts facts = {pw_get_game(window->machine), dropped,
                               window->sound_card ? health : "There is no audio device."};
    menu_draw(&window->menu, &facts, canvas);
}

static void draw_hud(const struct window *window, struct canvas *canvas)
{
    if (window->settings->values[OPTION_LIGHTS])
        hud_lights(canvas, window->lights);
    if (window->status)
        hud_status(canvas, window->status);
    else if (window->hint)
        hud_hint(canvas, window->hint);
}

static void show(struct window *window, const char *status)
{
    const int *values = window->settings->values;
    int64_t now_us = g_get_monotonic_time();
    unsigned lights = pw_lights(window->machine);
    struct pw_telemetry telemetry = pw_get_telemetry(window->machine);
    telemetry.valid &= values[OPTION_TELEMETRY] && !window->menu.open;
    SDL_ShowCursor(window->menu.open || values[OPTION_MOUSE] || now_us < window->pointer_moved_us + POINTER_LINGERS_US);
    window->stale |= notices_expire(&window->notices, now_us) || lights != window->lights || status != window->status ||
                     (telemetry.valid && !status);
    if (!window->stale)
        return;
    window->stale = false;
    window->lights = lights;
    window->status = status;

    struct canvas *canvas = screen_draw(window->screen, window->settings);
    if (window->stopped)
        hud_beam(canvas, window->beam);
    if (telemetry.valid)
        hud_telemetry(canvas, &telemetry);
    if (window->menu.open)
        draw_menu(window, canvas);
    else
        draw_hud(window, canvas);
    hud_notices(canvas, &window->notices, window->menu.open || (window->hint && !status));
    screen_present(window->screen);
}

static void show_latest_field(struct window *window, const char *status)
{
    if (window->minimised)
        return;
    window->stale |= screen_take_picture(window->screen, pw_pixels(window->machine));
    show(window, status);
}

static void wait_for_next_field(struct window *window, unsigned speed)
{
    int64_t wait_us = pacer_wait_us(&window->pacer, g_get_monotonic_time(), speed);
    if (wait_us)
        g_usleep((gulong)wait_us);
}

static void fall_still(struct window *window)
{
    devices_stop(&window->devices);
    sound_buffer_rest(window->sound);
}

static bool is_rewinding(const struct window *window)
{
    return window->rewind_key || (window->pressed & ~window->spent) >> CONTROL_REWIND & 1;
}

bool window_holds(const struct window *window)
{
    bool is_behind = !window->focused && window->settings->values[OPTION_PAUSE_UNFOCUSED];
    return window->menu.open || window->paused || is_behind || is_rewinding(window);
}

static unsigned speed_now(struct window *window, const char **status)
{
    window->pasting &= pw_is_typing(window->machine);
    if (window->settings->values[OPTION_FAST_TAPE] && pw_tape_is_moving(window->machine)) {
        *status = ">> Tape";
        return FLAT_OUT;
    }
    bool fast = window->fast_forward_key || window->pasting;
    *status = fast ? ">> Fast-forward" : NULL;
    return fast ? (unsigned)window->settings->values[OPTION_FAST_FORWARD] : 1;
}

static void play(struct window *window, const int16_t *samples, size_t count)
{
    float volume = window->muted ? 0 : (float)window->settings->values[OPTION_VOLUME] / 100;
    if (window->sound_card)
        sound_buffer_put(window->sound, samples, count, volume * volume);
    if (window->focused)
        devices_play(&window->devices, pw_get_feedback(window->machine));
}

static void give_input(struct window *window)
{
    struct pw_controls controls = devices_controls(&window->devices);
    controls.buttons &= ~(window->spent >> CONTROL_BUTTONS);
    if (!window->focused)
        controls = (struct pw_controls){.device = window->played ? controls.device : PW_DEVICE_NONE};
    window->played |= keyboard_field(window->keyboard) || controls.device != PW_DEVICE_NONE;
    pw_drive(window->machine, &controls);
    if (g_strcmp0(window->hint, pw_get_hint(window->machine)) != 0) {
        g_free(window->hint);
        window->hint = g_strdup(pw_get_hint(window->machine));
        window->stale = true;
    }

    uint16_t pc = pw_get_register(window->machine, PW_PC);
    window->fields_in_rom = pc >= PROGRAM_START && pc < ROM_START ? 0 : window->fields_in_rom + 1;
}

static enum window_request take_request(struct window *window)
{
    enum window_request request = window->request;
    window->request = WINDOW_GO_ON;
    if (request != WINDOW_GO_ON)
        fall_still(window);
    return request;
}

enum window_request window_field(struct window *window, const int16_t *samples, size_t count)
{
    const char *status;
    unsigned speed = speed_now(window, &status);
    if (window->stopped)
        window->pacer.due_us = g_get_monotonic_time();
    window->stopped = false;
    if (speed == 1)
        play(window, samples, count);
    else
        fall_still(window);

    bool shown = pacer_should_show(&window->pacer, g_get_monotonic_time(), speed);
    if (shown)
        show_latest_field(window, status);
    wait_for_next_field(window, speed);
    /* Input is read as late as it can be. */
    if (shown || speed == 1)
        window_take_events(window);
    if (!window_holds(window))
        give_input(window);
    return take_request(window);
}

enum window_request window_wait(struct window *window)
{
    const char *status = "Paused";
    fall_still(window);
    if (is_rewinding(window)) {
        bool moved = pw_rewind(window->machine, REWIND_SPEED * PW_CYCLES_PER_FIELD);
        status = moved ? "<< Rewind" : "<< This is as far back as it goes";
        window->rewound |= moved;
    }
    /* What is typed meanwhile is not meant for the machine. */
    keyboard_drop_waiting(window->keyboard);
    show_latest_field(window, status);
    wait_for_next_field(window, 1);
    window_take_events(window);
    /* One who has only watched a replay gets to watch that part again. */
    if (window->rewound && !is_rewinding(window) && window->played)
        window_take_over(window);
    window->rewound &= is_rewinding(window);
    if (!window_holds(window))
        give_input(window);
    return take_request(window);
}

const struct window_game *window_wanted(const struct window *window)
{
    return &window->wanted;
}

void window_adopt(struct window *window, struct pw_machine *machine)
{
    keyboard_free(window->keyboard);
    window->machine = machine;
    window->keyboard = keyboard_new(machine, &window->settings->bindings);
    pw_set_drawing(machine, true);
}

void window_refuse(struct window *window, const struct pw_error *error)
{
    window_warn(window, error->message);
}

enum window_request window_idle(struct window *window, bool moved)
{
    if (!window->stopped) {
        fall_still(window);
        keyboard_release_all(window->keyboard);
        window->stopped = moved = true;
        window->paused = false;
    }
    uint64_t cycles = pw_cycles(window->machine);
    window_take_events(window);
    if (moved || cycles != pw_cycles(window->machine)) {
        screen_take_picture(window->screen, pw_pixels_so_far(window->machine, &window->beam.x, &window->beam.y));
        window->stale = true;
    }
    show(window, window->in_editor ? "Stopped: continue from your editor" : "Stopped: the monitor is in the terminal");
    return take_request(window);
}

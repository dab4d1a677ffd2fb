#include "sdl/pages/pages.h"

enum {
    REWIND_SPEED = 3,
    FLAT_OUT = 0,
    MOST_PROBLEMS = 20,
    /* SDL gives PulseAudio only one block in hand, and 10 ms was too little. A block is whole milliseconds, by which
     * SDL's disk and dummy drivers time it, and out of step with fields, so that the buffer's level averages out. */
    SOUND_BLOCK = 23 * WINDOW_SAMPLE_RATE / 1000,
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

static struct screen_place recall_place(GKeyFile *notes)
{
    enum { FURTHEST = 100000 };
    static const char *const names[] = {"left", "top", "width", "height"};
    int numbers[G_N_ELEMENTS(names)];
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        numbers[i] = (int)CLAMP(notes_get_number(notes, names[i]), -FURTHEST, FURTHEST);
    return (struct screen_place){{numbers[0], numbers[1], numbers[2], numbers[3]},
                                 notes_get_number(notes, "maximised"),
                                 notes_get_number(notes, "full-screen")};
}

static void remember_place(struct window *window)
{
    g_autofree char *folder = own_path(""), *path = own_path("window.ini");
    AUTO_LOCK lock = own_lock(folder);
    g_autoptr(GKeyFile) notes = notes_read(path);
    struct screen_place place = screen_place(window->screen);
    notes_set_number(notes, "left", place.box.x);
    notes_set_number(notes, "top", place.box.y);
    notes_set_number(notes, "width", place.box.w);
    notes_set_number(notes, "height", place.box.h);
    notes_set_number(notes, "maximised", place.is_maximised);
    /* What the command line asked for was for this run alone. */
    notes_set_number(notes, "full-screen", place.is_full && !window->options.full_screen);
    notes_set(notes, "folder", window->last_folder);
    notes_write(path, notes, NULL);
}

static struct window_game lasting(struct window_game game)
{
    const char **strings[] = {&game.image, &game.member,  &game.model, &game.firmware,
                              &game.track, &game.restore, &game.replay};
    for (size_t i = 0; i < G_N_ELEMENTS(strings); i++)
        *strings[i] = g_intern_string(*strings[i]);
    return game;
}

bool window_has_display(struct pw_error *error)
{
    set_hints();
    if (screen_start_video(error))
        return true;
    SDL_Quit();
    return false;
}

struct window *window_open(struct pw_machine *machine, const struct window_options *options, struct pw_error *error)
{
    set_hints();
    g_autofree char *path = own_path("window.ini");
    g_autoptr(GKeyFile) notes = notes_read(path);
    struct screen_place place = recall_place(notes);
    place.is_full |= options->full_screen;
    struct screen *screen = screen_open(place, error);
    if (!screen) {
        SDL_Quit();
        return NULL;
    }
    struct window *window = g_new(struct window, 1);
    *window = (struct window){.machine = machine, .options = *options, .screen = screen, .slowness = 1, .stale = true};
    window->options.game = window->opening.launch = lasting(options->game);
    window->options.rom_folder = g_intern_string(options->rom_folder);
    window->last_folder = notes_get(notes, "folder");
    load_settings(window);
    open_sound(window);
    /* Play goes on without either. */
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_InitSubSystem(SDL_INIT_HAPTIC);
    window->keyboard = keyboard_new(machine, &window->keymap);
    window->devices.settings = window->settings;
    pw_set_drawing(machine, true);
    sitting_begin(window);
    opening_greet(window);
    if (options->lap)
        importing_start(window, options->lap);
    return window;
}

static void finish_jobs(struct window *window, bool wait)
{
    if (job_finish(&window->filming, wait))
        (window->filming.succeeded && !wait ? window_notice : window_warn)(window, window->filming.outcome.message);
    if (job_finish(&window->getting_roms, wait))
        roms_page_finish(window);
}

void window_close(struct window *window)
{
    if (!window)
        return;
    devices_close(&window->devices);
    if (window->sound_card)
        SDL_CloseAudioDevice(window->sound_card);
    menu_close(window);
    remember_place(window);
    SDL_HideWindow(screen_window(window->screen));
    sitting_end(window);
    pit_wall_close(window);
    if (job_is_busy(&window->filming))
        window_warn(window, "finishing the video");
    finish_jobs(window, true);
    sound_buffer_free(window->sound);
    keyboard_free(window->keyboard);
    screen_close(window->screen);
    settings_free(window->settings);
    g_queue_clear_full(&window->dropped, g_free);
    g_clear_pointer(&window->opening.state, g_bytes_unref);
    g_free(window->hint);
    g_free(window);
    SDL_Quit();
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
    bool by_pad = (window->pressed & ~window->spent) >> CONTROL_REWIND & 1 &&
                  keymap_pad(&window->keymap, CONTROL_REWIND).kind != BINDING_KEY;
    return !menu_page(window) && (window->rewind_key || by_pad);
}

static bool is_watching(const struct window *window)
{
    return menu_page(window) && pw_cycles(window->machine) < window->watch_until;
}

static bool is_paused(const struct window *window)
{
    bool is_behind = !window->focused && window->settings->values[OPTION_PAUSE_UNFOCUSED];
    return window->paused || is_behind || window->waits_for_player;
}

bool window_holds(const struct window *window)
{
    if (window->rests_due || window->request != WINDOW_GO_ON)
        return true;
    return menu_page(window) ? !is_watching(window) : is_paused(window) || is_rewinding(window);
}

static const char *slow_status(const struct window *window)
{
    return window->slowness == 1   ? NULL
           : window->slowness == 2 ? "Half speed"
           : window->slowness == 4 ? "Quarter speed"
                                   : "Eighth speed";
}

static unsigned speed_now(struct window *window, const char **status)
{
    window->pasting &= pw_is_typing(window->machine);
    if (window->settings->values[OPTION_FAST_TAPE] && pw_tape_is_moving(window->machine)) {
        *status = "Loading the tape";
        return FLAT_OUT;
    }
    bool fast = window->fast_forward_key || window->pasting;
    *status = fast ? "Fast-forward" : slow_status(window);
    return fast ? (unsigned)window->settings->values[OPTION_FAST_FORWARD] : 1;
}

void window_play_sound(struct window *window, const int16_t *samples, size_t count)
{
    float volume = window->muted ? 0 : (float)window->settings->values[OPTION_VOLUME] / 100;
    if (window->sound_card)
        sound_buffer_put(window->sound, samples, count, volume * volume);
}

static void play(struct window *window, const int16_t *samples, size_t count)
{
    window_play_sound(window, samples, count);
    if (window->focused && !menu_page(window))
        devices_play(&window->devices, pw_get_feedback(window->machine));
}

static void give_input(struct window *window)
{
    struct pw_controls controls = devices_controls(&window->devices);
    uint32_t as_keys = keyboard_pad(window->keyboard, window->focused ? window->pressed & ~window->spent : 0);
    controls.buttons &= ~((window->spent | as_keys) >> CONTROL_BUTTONS);
    if (!window->focused)
        controls = (struct pw_controls){.device = window->played ? controls.device : PW_DEVICE_NONE};
    /* The player's keys wait for the typist, or they would land in the middle of the commands that start a game. */
    window->played |=
        (!pw_is_typing(window->machine) && keyboard_field(window->keyboard)) || controls.device != PW_DEVICE_NONE;
    pw_drive(window->machine, &controls);
    if (g_strcmp0(window->hint, pw_get_hint(window->machine)) != 0) {
        g_free(window->hint);
        window->hint = g_strdup(pw_get_hint(window->machine));
        window->stale = true;
    }

    uint16_t pc = pw_get_register(window->machine, PW_PC);
    window->fields_in_rom = pc >= PROGRAM_START && pc < ROM_START ? 0 : window->fields_in_rom + 1;
}

static enum window_request end_turn(struct window *window)
{
    finish_jobs(window, false);
    drops_take_next(window);
    roms_page_offer_if_wanted(window);
    if (!window->stopped && !window_holds(window) && !menu_page(window))
        give_input(window);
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
    window->rests_due = speed == 1 ? window->slowness - 1 : 0;
    if (speed == 1 && window->slowness == 1)
        play(window, samples, count);
    else
        fall_still(window);
    if (!menu_page(window))
        sitting_field(window);
    pit_wall_turn(window, true);

    bool shown = pacer_should_show(&window->pacer, g_get_monotonic_time(), speed);
    if (shown)
        view_show(window, status);
    wait_for_next_field(window, speed);
    /* Input is read as late as it can be. */
    if (shown || speed == 1)
        window_take_events(window);
    return end_turn(window);
}

static const char *rewind_a_little(struct window *window)
{
    bool moved = pw_rewind(window->machine, REWIND_SPEED * PW_CYCLES_PER_FIELD);
    window->rewound |= moved;
    window->waits_for_player = false;
    return moved ? "Rewind" : "This is as far back as it goes";
}

enum window_request window_wait(struct window *window)
{
    if (window->request != WINDOW_GO_ON)
        return end_turn(window);
    const char *status = slow_status(window);
    fall_still(window);
    if (is_rewinding(window))
        status = rewind_a_little(window);
    else if (is_paused(window))
        status = window->waits_for_player ? "Ready: press any key or button" : "Paused";
    /* What is typed meanwhile is not meant for the machine. */
    if (window->rests_due)
        window->rests_due--;
    else
        keyboard_drop_waiting(window->keyboard);
    pit_wall_turn(window, false);
    view_show(window, status);
    wait_for_next_field(window, 1);
    window_take_events(window);
    /* One who has only watched a replay gets to watch that part again. */
    if (window->rewound && !is_rewinding(window) && window->played)
        window_take_over(window);
    window->rewound &= is_rewinding(window);
    return end_turn(window);
}

enum window_request window_idle(struct window *window, bool moved)
{
    if (!window->stopped) {
        fall_still(window);
        keyboard_release_all(window->keyboard);
        window->stopped = moved = true;
        window->paused = window->waits_for_player = false;
        if (menu_page(window) == &timeline_page)
            menu_close(window);
    }
    uint64_t cycles = pw_cycles(window->machine);
    pit_wall_turn(window, false);
    window_take_events(window);
    if (moved || cycles != pw_cycles(window->machine)) {
        screen_take_picture(window->screen, pw_pixels_so_far(window->machine, &window->beam.x, &window->beam.y));
        window->stale = true;
    }
    view_show(window, window->options.in_editor ? "Stopped: continue from your editor"
                                                : "Stopped: the monitor is in the terminal");
    return end_turn(window);
}

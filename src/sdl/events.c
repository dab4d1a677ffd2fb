#include "sdl/parts.h"

enum { REPEAT_AFTER_FIELDS = 20, REPEAT_EVERY_FIELDS = 5, MOST_DROPPED = 8 };

static void obey(struct window *window, struct menu_choice choice)
{
    if (choice.binding.kind == BINDING_ACTION)
        window_act(window, choice.binding.number);
    if (choice.binding.kind == BINDING_KEY) {
        window_act(window, ACTION_RESUME);
        keyboard_tap(window->keyboard, choice.binding.number, choice.shifted);
    }
}

static bool is_for_holding(struct binding binding)
{
    return binding.kind == BINDING_ACTION && (binding.number == ACTION_FAST_FORWARD || binding.number == ACTION_REWIND);
}

static void take_hotkey(struct window *window, enum action action, SDL_Scancode scancode)
{
    if (action == ACTION_FAST_FORWARD)
        window->fast_forward_key = scancode;
    else if (action == ACTION_REWIND)
        window->rewind_key = scancode;
    else
        window_act(window, action);
}

static void take_key_down(struct window *window, SDL_KeyboardEvent event)
{
    SDL_Keysym *key = &event.keysym;
    keyboard_skip_text(window->keyboard);
    bool is_arrow = key->scancode >= SDL_SCANCODE_RIGHT && key->scancode <= SDL_SCANCODE_UP;
    if (event.repeat && !(window->menu.open && is_arrow))
        return;
    if (window->menu.open) {
        obey(window, menu_take_key(&window->menu, key));
        return;
    }
    /* Fingers go back to the driving keys before Alt is up after a rewind, and Q must then change gear, not quit. */
    if (window->alt_is_spent && !is_for_holding(bindings_find(&window->settings->bindings, chord_of_key(key))))
        key->mod &= (Uint16)~KMOD_LALT;
    struct binding binding = bindings_find(&window->settings->bindings, chord_of_key(key));
    window->alt_is_spent |= key->mod & KMOD_LALT && is_for_holding(binding);
    if (binding.kind == BINDING_ACTION)
        take_hotkey(window, binding.number, key->scancode);
    else if (window->pasting && key->scancode == SDL_SCANCODE_ESCAPE)
        pw_cancel_typing(window->machine);
    else if (!window->stopped && !(key->mod & KMOD_GUI))
        keyboard_down(window->keyboard, key, window_layout_is_symbolic(window));
}

static void take_key_up(struct window *window, SDL_Scancode scancode)
{
    if (scancode == window->fast_forward_key)
        window->fast_forward_key = SDL_SCANCODE_UNKNOWN;
    if (scancode == window->rewind_key)
        window->rewind_key = SDL_SCANCODE_UNKNOWN;
    window->alt_is_spent &= scancode != SDL_SCANCODE_LALT;
    keyboard_up(window->keyboard, scancode);
}

static void take_pointer(struct window *window, int x, int y, Uint8 pressed)
{
    SDL_FPoint point = screen_point(window->screen, x, y);
    struct mouse *mouse = &window->devices.mouse;
    window->pointer_moved_us = g_get_monotonic_time();
    if (window->menu.open) {
        obey(window, pressed == SDL_BUTTON_RIGHT ? menu_take_input(&window->menu, MENU_BACK)
                                                 : menu_take_pointer(&window->menu, point, pressed == SDL_BUTTON_LEFT));
    } else if (window->settings->values[OPTION_MOUSE]) {
        /* Full travel comes before the edge, so that the pointer need not leave the window. */
        const float reach = 2.4F;
        mouse->x = (point.x / CANVAS_WIDTH - 0.5F) * reach;
        mouse->y = (0.5F - point.y / CANVAS_HEIGHT) * reach;
        mouse->buttons |= pressed ? (Uint32)SDL_BUTTON(pressed) : 0;
        mouse->in_use = true;
    } else if (pressed == SDL_BUTTON_RIGHT) {
        window_open_menu(window, PAGE_HELP);
    }
}

static void lose_focus(struct window *window)
{
    window->focused = false;
    window->fast_forward_key = window->rewind_key = SDL_SCANCODE_UNKNOWN;
    window->devices.mouse.buttons = 0;
    keyboard_release_all(window->keyboard);
    devices_stop(&window->devices);
}

static void take_drop(struct window *window, char *path)
{
    if (window->dropped.length < MOST_DROPPED)
        g_queue_push_tail(&window->dropped, g_strdup(path));
    SDL_free(path);
    window_open_menu(window, PAGE_DROP);
}

static void take_device_change(struct window *window, const SDL_JoyDeviceEvent *event)
{
    const struct controller *device =
        event->type == SDL_JOYDEVICEADDED ? devices_add(&window->devices, event->which) : NULL;
    g_autofree char *gone = event->type == SDL_JOYDEVICEREMOVED ? devices_remove(&window->devices, event->which) : NULL;
    if (device && (device->pad || device_is_calibrated(&window->devices, device)))
        window_say(window, "%s: ready", device_name(device));
    else if (device)
        window_say(window, "%s: if it acts oddly, calibrate it under Controllers in the menu", device_name(device));
    else if (gone)
        window_say(window, "%s: unplugged", gone);
    if ((device || gone) && window->menu.open && window->menu.page == PAGE_CALIBRATION)
        menu_open(&window->menu, window->devices.count ? PAGE_CALIBRATION : PAGE_CONTROLLERS);
}

static void take_window_event(struct window *window, Uint8 event)
{
    if (event == SDL_WINDOWEVENT_FOCUS_GAINED)
        window->focused = true;
    if (event == SDL_WINDOWEVENT_FOCUS_LOST)
        lose_focus(window);
    if (event == SDL_WINDOWEVENT_MINIMIZED || event == SDL_WINDOWEVENT_RESTORED || event == SDL_WINDOWEVENT_MAXIMIZED ||
        event == SDL_WINDOWEVENT_EXPOSED) {
        window->minimised = event == SDL_WINDOWEVENT_MINIMIZED;
        pw_set_drawing(window->machine, !window->minimised);
    }
    window->stale = true;
}

static void take_event(struct window *window, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_QUIT:
        window->request = WINDOW_QUIT;
        break;
    case SDL_WINDOWEVENT:
        take_window_event(window, event->window.event);
        break;
    case SDL_KEYDOWN:
        take_key_down(window, event->key);
        break;
    case SDL_KEYUP:
        take_key_up(window, event->key.keysym.scancode);
        break;
    case SDL_TEXTINPUT:
        if (!window->menu.open && !window->stopped)
            keyboard_text(window->keyboard, event->text.text);
        break;
    case SDL_MOUSEMOTION:
        take_pointer(window, event->motion.x, event->motion.y, 0);
        break;
    case SDL_MOUSEBUTTONDOWN:
        take_pointer(window, event->button.x, event->button.y, MIN(event->button.button, SDL_BUTTON_X2));
        break;
    case SDL_MOUSEBUTTONUP:
        window->devices.mouse.buttons &= ~(Uint32)SDL_BUTTON(MIN(event->button.button, SDL_BUTTON_X2));
        break;
    case SDL_DROPFILE:
        take_drop(window, event->drop.file);
        break;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        break;
    case SDL_JOYDEVICEADDED:
    case SDL_JOYDEVICEREMOVED:
        take_device_change(window, &event->jdevice);
        break;
    case SDL_RENDER_DEVICE_RESET:
        screen_forget_textures(window->screen);
        break;
    default:
        break;
    }
}

static void work_menu(struct window *window, uint32_t fresh)
{
    static const struct {
        unsigned control;
        enum menu_input input;
    } meanings[] = {
        {CONTROL_BUTTONS + PW_BUTTON_UP, MENU_UP},
        {CONTROL_BUTTONS + PW_BUTTON_DOWN, MENU_DOWN},
        {CONTROL_BUTTONS + PW_BUTTON_LEFT, MENU_LEFT},
        {CONTROL_BUTTONS + PW_BUTTON_RIGHT, MENU_RIGHT},
        {CONTROL_BUTTONS + PW_BUTTON_GEAR_UP, MENU_NEXT_PAGE},
        {CONTROL_BUTTONS + PW_BUTTON_GEAR_DOWN, MENU_PREVIOUS_PAGE},
        {CONTROL_BUTTONS + PW_BUTTON_CONFIRM, MENU_CONFIRM},
        {CONTROL_BUTTONS + PW_BUTTON_STARTER, MENU_SHIFTED_CONFIRM},
        {CONTROL_BUTTONS + PW_BUTTON_BACK, MENU_BACK},
    };
    bool repeats = window->fields_pressed >= REPEAT_AFTER_FIELDS && window->fields_pressed % REPEAT_EVERY_FIELDS == 0;
    for (unsigned i = 0; i < G_N_ELEMENTS(meanings) && window->menu.open; i++) {
        uint32_t due = repeats && meanings[i].input <= MENU_RIGHT ? window->pressed : fresh;
        if (due >> meanings[i].control & 1)
            obey(window, menu_take_input(&window->menu, meanings[i].input));
    }
}

static void take_devices(struct window *window)
{
    devices_read(&window->devices);
    uint32_t pressed = devices_pressed(&window->devices), fresh = pressed & ~window->pressed;
    window->fields_pressed = pressed == window->pressed ? window->fields_pressed + 1 : 0;
    window->pressed = pressed;
    window->spent = window->menu.open || !window->focused ? pressed : window->spent & pressed;
    if (!window->focused)
        return;
    if (window->menu.open && window->menu.page == PAGE_CALIBRATION) {
        if (menu_watch_devices(&window->menu)) {
            window_notice(window, "Calibration: done");
            window_save_settings(window);
        }
    } else if (fresh >> CONTROL_MENU & 1) {
        window_act(window, ACTION_MENU);
    } else if (window->menu.open) {
        work_menu(window, fresh);
    }
}

void window_take_events(struct window *window)
{
    bool had_menu = window->menu.open, any = false;
    for (SDL_Event event; SDL_PollEvent(&event); any = true)
        take_event(window, &event);
    take_devices(window);
    window->stale |= (had_menu || window->menu.open) && (any || window->pressed);
}

/* SDL's events and the devices' movements, each sent to the menu or to the machine. */
#include "sdl/pages/pages.h"

enum { REPEAT_AFTER_FIELDS = 20, REPEAT_EVERY_FIELDS = 4, MOST_DROPPED = 8 };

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
    if (menu_page(window)) {
        menu_take_key(window, key, event.repeat);
        return;
    }
    if (event.repeat)
        return;
    /* Fingers go back to the driving keys before Alt is up after a rewind, and Q must then change gear, not quit. */
    if (window->alt_is_spent && !is_for_holding(keymap_find(&window->keymap, chord_of_key(key))))
        key->mod &= (Uint16)~KMOD_LALT;
    struct binding binding = keymap_find(&window->keymap, chord_of_key(key));
    window->alt_is_spent |= key->mod & KMOD_LALT && is_for_holding(binding);
    window->waits_for_player &= (key->mod & KMOD_LALT) || key->scancode == SDL_SCANCODE_LALT;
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

static void point_at_menu(struct window *window, enum ui_input input)
{
    window->menu.ui.by_pad = false;
    menu_take_input(window, input);
}

static void take_pointer(struct window *window, int x, int y, Uint8 pressed, bool is_dragged)
{
    SDL_FPoint point = window->menu.ui.pointer = screen_point(window->screen, x, y);
    struct mouse *mouse = &window->devices.mouse;
    window->pointer_moved_us = g_get_monotonic_time();
    if (menu_page(window)) {
        point_at_menu(window, pressed == SDL_BUTTON_RIGHT  ? UI_BACK
                              : pressed == SDL_BUTTON_LEFT ? UI_CLICK
                              : is_dragged                 ? UI_DRAG
                                                           : UI_POINT);
        return;
    }
    window->waits_for_player &= !pressed;
    if (window->settings->values[OPTION_MOUSE]) {
        /* Full travel comes before the edge. */
        const float reach = 2.4F;
        const struct canvas *canvas = screen_canvas(window->screen);
        mouse->x = (point.x / canvas->width - 0.5F) * reach;
        mouse->y = (0.5F - point.y / canvas->height) * reach;
        mouse->buttons |= pressed ? (Uint32)SDL_BUTTON(pressed) : 0;
        mouse->in_use = true;
    }
    const Uint32 both = SDL_BUTTON_LMASK | SDL_BUTTON_RMASK;
    if (window->settings->values[OPTION_MOUSE] ? (mouse->buttons & both) == both : pressed == SDL_BUTTON_RIGHT)
        menu_open(window, &play_page);
}

static void take_wheel(struct window *window, const SDL_MouseWheelEvent *event)
{
    int away = event->direction == SDL_MOUSEWHEEL_FLIPPED ? -event->y : event->y;
    if (menu_page(window) && event->y)
        point_at_menu(window, event->y > 0 ? UI_SCROLL_UP : UI_SCROLL_DOWN);
    else if (window->settings->values[OPTION_MOUSE])
        devices_turn_mouse_wheel(&window->devices, away);
}

static void lose_focus(struct window *window)
{
    window->focused = false;
    window_let_go(window);
    devices_stop(&window->devices);
}

static void take_drop(struct window *window, char *path)
{
    if (window->dropped.length < MOST_DROPPED)
        g_queue_push_tail(&window->dropped, g_strdup(path));
    SDL_free(path);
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
    if ((device || gone) && menu_page(window) == &calibration_page)
        calibration_page_restart(window);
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
    if (event == SDL_WINDOWEVENT_MOVED || event == SDL_WINDOWEVENT_SIZE_CHANGED)
        screen_place(window->screen);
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
        if (menu_page(window))
            menu_take_text(window, event->text.text);
        else if (!window->stopped)
            keyboard_text(window->keyboard, event->text.text);
        break;
    case SDL_MOUSEMOTION:
        take_pointer(window, event->motion.x, event->motion.y, 0, event->motion.state & SDL_BUTTON_LMASK);
        break;
    case SDL_MOUSEBUTTONDOWN:
        take_pointer(window, event->button.x, event->button.y, MIN(event->button.button, SDL_BUTTON_X2), false);
        break;
    case SDL_MOUSEWHEEL:
        take_wheel(window, &event->wheel);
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
        menu_close(window); /* Its pages hold textures too. */
        lap_view_forget_texture(&window->laps.ghost);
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
        enum ui_input input;
        bool repeats, is_pads_only; /* A wheel and its pedals are too easily nudged. */
    } meanings[] = {
        {CONTROL_BUTTONS + PW_BUTTON_UP, UI_UP, true, false},
        {CONTROL_BUTTONS + PW_BUTTON_DOWN, UI_DOWN, true, false},
        {CONTROL_BUTTONS + PW_BUTTON_LEFT, UI_LEFT, true, false},
        {CONTROL_BUTTONS + PW_BUTTON_RIGHT, UI_RIGHT, true, false},
        {CONTROL_STICK_UP, UI_UP, true, true},
        {CONTROL_STICK_DOWN, UI_DOWN, true, true},
        {CONTROL_STEER_LEFT, UI_LEFT, true, true},
        {CONTROL_STEER_RIGHT, UI_RIGHT, true, true},
        {CONTROL_BRAKE, UI_FAR_UP, true, true},
        {CONTROL_THROTTLE, UI_FAR_DOWN, true, true},
        {CONTROL_BUTTONS + PW_BUTTON_GEAR_UP, UI_NEXT, false, false},
        {CONTROL_BUTTONS + PW_BUTTON_GEAR_DOWN, UI_PREVIOUS, false, false},
        {CONTROL_BUTTONS + PW_BUTTON_CONFIRM, UI_CONFIRM, false, false},
        {CONTROL_BUTTONS + PW_BUTTON_STARTER, UI_OTHER, false, false},
        {CONTROL_REWIND, UI_ERASE, false, false},
        {CONTROL_BUTTONS + PW_BUTTON_BACK, UI_BACK, false, false},
    };
    /* What was already down when the page opened, as the throttle may well be, does not repeat. */
    window->pressed_in_menu = (window->pressed_in_menu & window->pressed) | fresh;
    bool is_due = window->fields_pressed >= REPEAT_AFTER_FIELDS && window->fields_pressed % REPEAT_EVERY_FIELDS == 0;
    for (unsigned i = 0; i < G_N_ELEMENTS(meanings) && menu_page(window); i++) {
        uint32_t due = is_due && meanings[i].repeats ? window->pressed_in_menu : fresh;
        if (due >> meanings[i].control & 1 &&
            (!meanings[i].is_pads_only || window->devices.last_moved == PW_DEVICE_PAD)) {
            window->menu.ui.by_pad = true;
            menu_take_input(window, meanings[i].input);
        }
    }
}

static void take_devices(struct window *window)
{
    window->devices.mouse.is_pointing = menu_page(window);
    devices_read(&window->devices);
    uint32_t pressed = devices_pressed(&window->devices), fresh = pressed & ~window->pressed;
    window->fields_pressed = pressed == window->pressed ? window->fields_pressed + 1 : 0;
    window->pressed = pressed;
    window->spent =
        menu_page(window) || !window->focused || window->waits_for_player ? pressed : window->spent & pressed;
    if (!window->focused || (menu_page(window) && menu_page(window)->owns_devices))
        return;
    struct controller *stranger = devices_unknown_pedals(&window->devices);
    if (stranger) {
        stranger->was_asked = true;
        calibration_page_ask_for_pedals(window);
    } else if (fresh >> CONTROL_MENU & 1) {
        window->menu.ui.by_pad = true;
        window->pressed_in_menu = 0;
        window_act(window, ACTION_MENU);
    } else if (menu_page(window)) {
        work_menu(window, fresh);
    } else if (fresh) {
        window->waits_for_player = false;
    }
}

void window_take_events(struct window *window)
{
    for (SDL_Event event; window->request != WINDOW_OPEN && SDL_PollEvent(&event);)
        take_event(window, &event);
    take_devices(window);
    menu_tick(window);
}

#include "sdl/input/keyboard.h"

#include <glib.h>

enum {
    /* The OS scans every 10 ms and wants to see a key twice. */
    LEAST_FIELDS = 2,
    MOST_WAITING = 1024,
    /* Taps borrow the place of the scancode that no key has. */
    TAP = SDL_SCANCODE_UNKNOWN,
};

enum shift { SHIFT_AS_HELD, SHIFT_UP, SHIFT_DOWN };

struct matrix {
    bool down[PW_KEY_COUNT];
};

struct keyboard {
    struct pw_machine *machine;
    const struct keymap *keymap;
    struct press {
        bool held;
        uint8_t key;
        enum shift shift;
    } presses[SDL_NUM_SCANCODES + CONTROL_COUNT]; /* the keys, and then a pad's controls */
    unsigned latest;                              /* the press that has the say over Shift */
    unsigned awaiting_text;                       /* a key that is down, but whose character is still to come */
    bool skip_text;
    GQueue waiting; /* each matrix that the machine is to see, in turn */
    struct matrix sent;
    int fields_to_stay[PW_KEY_COUNT];
};

/* What each types on a model B, and its name on the Master. */
static const struct keypad_key {
    SDL_Scancode scancode;
    char character;
    const char *name;
} keypad[] = {
    {SDL_SCANCODE_KP_0, '0', "PAD0"},           {SDL_SCANCODE_KP_1, '1', "PAD1"},
    {SDL_SCANCODE_KP_2, '2', "PAD2"},           {SDL_SCANCODE_KP_3, '3', "PAD3"},
    {SDL_SCANCODE_KP_4, '4', "PAD4"},           {SDL_SCANCODE_KP_5, '5', "PAD5"},
    {SDL_SCANCODE_KP_6, '6', "PAD6"},           {SDL_SCANCODE_KP_7, '7', "PAD7"},
    {SDL_SCANCODE_KP_8, '8', "PAD8"},           {SDL_SCANCODE_KP_9, '9', "PAD9"},
    {SDL_SCANCODE_KP_PLUS, '+', "PADPLUS"},     {SDL_SCANCODE_KP_MINUS, '-', "PADMINUS"},
    {SDL_SCANCODE_KP_MULTIPLY, '*', "PADSTAR"}, {SDL_SCANCODE_KP_DIVIDE, '/', "PADSLASH"},
    {SDL_SCANCODE_KP_PERIOD, '.', "PADPERIOD"}, {SDL_SCANCODE_KP_COMMA, ',', "PADCOMMA"},
    {SDL_SCANCODE_KP_EQUALS, '#', "PADHASH"},   {SDL_SCANCODE_KP_ENTER, '\r', "PADRETURN"},
};

struct keyboard *keyboard_new(struct pw_machine *machine, const struct keymap *keymap)
{
    struct keyboard *keyboard = g_new0(struct keyboard, 1);
    keyboard->machine = machine;
    keyboard->keymap = keymap;
    return keyboard;
}

void keyboard_free(struct keyboard *keyboard)
{
    g_queue_clear_full(&keyboard->waiting, g_free);
    g_free(keyboard);
}

static void queue_matrix(struct keyboard *keyboard)
{
    struct matrix *matrix = g_new0(struct matrix, 1);
    for (unsigned i = 0; i < G_N_ELEMENTS(keyboard->presses); i++)
        matrix->down[keyboard->presses[i].key] |= keyboard->presses[i].held;
    const struct press *latest = &keyboard->presses[keyboard->latest];
    if (latest->held && latest->shift != SHIFT_AS_HELD)
        matrix->down[pw_key_by_name("SHIFT")] = latest->shift == SHIFT_DOWN;
    if (keyboard->waiting.length == MOST_WAITING)
        g_free(g_queue_pop_tail(&keyboard->waiting));
    g_queue_push_tail(&keyboard->waiting, matrix);
}

static void press(struct keyboard *keyboard, unsigned scancode, int key, enum shift shift)
{
    keyboard->presses[scancode] = (struct press){true, (uint8_t)key, shift};
    keyboard->latest = scancode;
    queue_matrix(keyboard);
}

static bool press_character(struct keyboard *keyboard, unsigned scancode, uint32_t character)
{
    int key;
    bool shifted;
    if (!pw_key_for_character(character, &key, &shifted))
        return false;
    press(keyboard, scancode, key, shifted ? SHIFT_DOWN : SHIFT_UP);
    return true;
}

static void press_bound_key(struct keyboard *keyboard, unsigned scancode, struct chord chord)
{
    struct binding binding = keymap_find(keyboard->keymap, chord);
    if (binding.kind != BINDING_KEY)
        return;
    /* With Shift, an arrow keeps whatever meaning the game has for it. */
    bool is_literal = keymap_chosen(keyboard->keymap, chord).kind != BINDING_UNSET ||
                      keyboard->presses[SDL_SCANCODE_LSHIFT].held || keyboard->presses[SDL_SCANCODE_RSHIFT].held;
    press(keyboard, scancode, is_literal ? binding.number : pw_key_for_game(keyboard->machine, binding.number),
          SHIFT_AS_HELD);
}

static bool press_keypad(struct keyboard *keyboard, SDL_Scancode scancode)
{
    for (const struct keypad_key *entry = keypad; entry < keypad + G_N_ELEMENTS(keypad); entry++) {
        if (entry->scancode != scancode)
            continue;
        if (pw_has(keyboard->machine, PW_KEYPAD))
            press(keyboard, scancode, pw_key_by_name(entry->name), SHIFT_AS_HELD);
        else
            press_character(keyboard, scancode, (uint32_t)entry->character);
        return true;
    }
    return false;
}

static bool press_symbol(struct keyboard *keyboard, const SDL_Keysym *key)
{
    bool is_character = key->sym > ' ' && key->sym != SDLK_DELETE && !(key->sym & SDLK_SCANCODE_MASK);
    bool with_alt_gr = key->mod & (KMOD_RALT | KMOD_MODE);
    /* A letter leaves Shift alone, so that the BBC's own locks decide its case. */
    if (key->sym >= SDLK_a && key->sym <= SDLK_z && !with_alt_gr) {
        press(keyboard, key->scancode, pw_key_by_name(SDL_GetKeyName(key->sym)), SHIFT_AS_HELD);
        return true;
    }
    if (!is_character || (key->mod & KMOD_CTRL && !with_alt_gr))
        return false;
    keyboard->awaiting_text = key->scancode;
    keyboard->skip_text = false;
    return true;
}

void keyboard_down(struct keyboard *keyboard, const SDL_Keysym *key, bool symbolic)
{
    struct chord chord = chord_of_key(key);
    bool is_plain = !chord.alt && keymap_chosen(keyboard->keymap, chord).kind == BINDING_UNSET;
    keyboard_skip_text(keyboard);
    if (is_plain && (press_keypad(keyboard, key->scancode) || (symbolic && press_symbol(keyboard, key))))
        return;
    /* Alt may only be late in coming up, so a key that has no meaning with it keeps its own. */
    chord.alt &= keymap_find(keyboard->keymap, chord).kind == BINDING_KEY;
    press_bound_key(keyboard, key->scancode, chord.alt ? chord : (struct chord){key->scancode, false});
}

void keyboard_up(struct keyboard *keyboard, SDL_Scancode scancode)
{
    keyboard->skip_text = false;
    if (keyboard->awaiting_text == scancode)
        keyboard->awaiting_text = TAP;
    if (!keyboard->presses[scancode].held)
        return;
    keyboard->presses[scancode].held = false;
    queue_matrix(keyboard);
}

void keyboard_skip_text(struct keyboard *keyboard)
{
    keyboard->awaiting_text = TAP;
    keyboard->skip_text = true;
}

void keyboard_text(struct keyboard *keyboard, const char *text)
{
    if (keyboard->skip_text || !g_utf8_validate(text, -1, NULL))
        return;
    for (; *text; text = g_utf8_next_char(text)) {
        unsigned scancode = keyboard->awaiting_text;
        keyboard->awaiting_text = TAP;
        /* A letter that the BBC lacks, as on a Greek keyboard, goes by its place. */
        if (!press_character(keyboard, scancode, g_utf8_get_char(text)))
            press_bound_key(keyboard, scancode, (struct chord){(SDL_Scancode)scancode, false});
        keyboard_up(keyboard, (SDL_Scancode)TAP);
    }
}

uint32_t keyboard_pad(struct keyboard *keyboard, uint32_t pressed)
{
    uint32_t bound = 0;
    for (unsigned control = 0; control < CONTROL_COUNT; control++) {
        struct binding binding = keymap_pad(keyboard->keymap, control);
        struct press *place = &keyboard->presses[SDL_NUM_SCANCODES + control];
        bool is_down = binding.kind == BINDING_KEY && pressed >> control & 1;
        bound |= (uint32_t)(binding.kind == BINDING_KEY) << control;
        if (is_down != place->held) {
            *place = (struct press){is_down, binding.number, SHIFT_AS_HELD};
            queue_matrix(keyboard);
        }
    }
    return bound;
}

void keyboard_tap(struct keyboard *keyboard, int key, bool shifted)
{
    press(keyboard, TAP, key, shifted ? SHIFT_DOWN : SHIFT_AS_HELD);
    /* Games that read keys only once a picture need longer than the OS does. */
    for (unsigned i = 0; i < 4; i++)
        g_queue_push_tail(&keyboard->waiting, NULL);
    keyboard_up(keyboard, (SDL_Scancode)TAP);
}

static bool is_due(const struct keyboard *keyboard, const struct matrix *matrix)
{
    for (unsigned key = 0; key < PW_KEY_COUNT; key++) {
        if (matrix->down[key] != keyboard->sent.down[key] && keyboard->fields_to_stay[key])
            return false;
    }
    return true;
}

static void send(struct keyboard *keyboard, const struct matrix *matrix)
{
    for (int key = 0; key < PW_KEY_COUNT; key++) {
        if (matrix->down[key] == keyboard->sent.down[key])
            continue;
        pw_set_key(keyboard->machine, key, matrix->down[key]);
        keyboard->fields_to_stay[key] = LEAST_FIELDS;
    }
    keyboard->sent = *matrix;
}

bool keyboard_field(struct keyboard *keyboard)
{
    bool any = keyboard->waiting.length;
    for (unsigned key = 0; key < PW_KEY_COUNT; key++)
        keyboard->fields_to_stay[key] -= keyboard->fields_to_stay[key] > 0;
    while (keyboard->waiting.length) {
        const struct matrix *next = g_queue_peek_head(&keyboard->waiting);
        if (next && !is_due(keyboard, next))
            break;
        g_autofree struct matrix *matrix = g_queue_pop_head(&keyboard->waiting);
        if (!matrix) /* a field's wait */
            break;
        send(keyboard, matrix);
    }
    return any;
}

void keyboard_release_all(struct keyboard *keyboard)
{
    g_queue_clear_full(&keyboard->waiting, g_free);
    memset(keyboard->presses, 0, sizeof keyboard->presses);
    keyboard->awaiting_text = TAP;
    send(keyboard, &(struct matrix){0});
}

void keyboard_drop_waiting(struct keyboard *keyboard)
{
    while (keyboard->waiting.length > 1)
        g_free(g_queue_pop_head(&keyboard->waiting));
}

void keyboard_forget(struct keyboard *keyboard)
{
    keyboard->sent = (struct matrix){0};
    queue_matrix(keyboard);
}

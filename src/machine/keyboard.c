#include "machine/keyboard.h"

#include "base/ascii.h"
#include "base/cycles.h"
#include "base/serialiser.h"
#include "machine/input.h"
#include "machine/keys.h"
#include <pitwall/types.h>

#include <string.h>

enum { STROKE_CYCLES = PW_CYCLES_PER_SECOND / 25, PAUSE_CYCLES = PW_CYCLES_PER_SECOND / 2 };

void keyboard_power_on(struct keyboard *keyboard)
{
    *keyboard = (struct keyboard){.boot_shift_ends_at = NEVER, .typist.next_move_at = NEVER};
}

void keyboard_set_key(struct keyboard *keyboard, unsigned key, bool down)
{
    if (key == KEY_BREAK) {
        keyboard->break_is_down = down;
        return;
    }
    uint8_t *rows = &keyboard->user_rows[key_column(key)];
    *rows = (uint8_t)((*rows & ~(1U << key_row(key))) | (unsigned)down << key_row(key));
}

uint8_t keyboard_rows(const struct keyboard *keyboard, unsigned column)
{
    const struct typist *typist = &keyboard->typist;
    unsigned rows = keyboard->user_rows[column];
    if (typist->key_is_down && key_column(typist->key) == column)
        rows |= 1U << key_row(typist->key);
    bool boots = keyboard->boot_shift_ends_at != NEVER;
    if (boots && key_column(keyboard->boot_key) == column)
        rows |= 1U << key_row(keyboard->boot_key);
    if (column == key_column(KEY_SHIFT) && (typist->shift_is_down || boots))
        rows |= 1U << key_row(KEY_SHIFT);
    return (uint8_t)rows;
}

bool keyboard_is_untouched(const struct keyboard *keyboard)
{
    static const uint8_t none[KEYBOARD_COLUMNS];
    return !keyboard->typist.key_is_down && keyboard->boot_shift_ends_at == NEVER &&
           memcmp(keyboard->user_rows, none, sizeof none) == 0;
}

void keyboard_queue(struct keyboard *keyboard, uint8_t character, uint64_t now)
{
    struct typist *typist = &keyboard->typist;
    if (character == TYPIST_CANCEL)
        typist->length = 0;
    else if (typist->length < TYPIST_QUEUE_SIZE)
        typist->queue[typist->length++] = character;
    if (typist->length > 0 && typist->next_move_at == NEVER)
        typist->next_move_at = now + 1;
}

uint64_t keyboard_next_event(const struct keyboard *keyboard)
{
    return earlier(keyboard->boot_shift_ends_at, keyboard->typist.next_move_at);
}

static void press(struct typist *typist, uint8_t key, bool shifted)
{
    typist->key = key;
    typist->key_is_down = true;
    typist->shift_is_down = shifted;
}

/* A lock is pressed once at most, since a game that reads the keys itself may never change the lights. */
static uint64_t type_next(struct typist *typist, bool caps_lock, bool shift_lock)
{
    uint8_t character = typist->queue[0];
    uint8_t key;
    bool shifted;
    bool is_typed = key_for_character(character, &key, &shifted);
    if (is_typed && !typist->lock_to_restore && caps_lock != shift_lock &&
        (shift_lock || character != (uint8_t)ascii_upper(character))) {
        typist->lock_to_restore = shift_lock ? KEY_SHIFT_LOCK : KEY_CAPS_LOCK;
        press(typist, typist->lock_to_restore, false);
        return STROKE_CYCLES;
    }
    memmove(typist->queue, typist->queue + 1, --typist->length);
    if (!is_typed)
        return PAUSE_CYCLES;
    press(typist, key, shifted && !(caps_lock && character != (uint8_t)ascii_lower(character)));
    return STROKE_CYCLES;
}

void keyboard_move(struct keyboard *keyboard, bool caps_lock, bool shift_lock, uint64_t now)
{
    struct typist *typist = &keyboard->typist;
    if (now >= keyboard->boot_shift_ends_at)
        keyboard->boot_shift_ends_at = NEVER;
    if (now < typist->next_move_at)
        return;

    typist->next_move_at = now + STROKE_CYCLES;
    if (typist->key_is_down) {
        typist->key_is_down = typist->shift_is_down = false;
    } else if (typist->length > 0) {
        typist->next_move_at = now + type_next(typist, caps_lock, shift_lock);
    } else if (typist->lock_to_restore) {
        press(typist, typist->lock_to_restore, false);
        typist->lock_to_restore = 0;
    } else {
        typist->next_move_at = NEVER;
    }
}

void keyboard_serialise(struct serialiser *serialiser, struct keyboard *keyboard, uint64_t now)
{
    struct typist *typist = &keyboard->typist;
    serialise_bytes(serialiser, keyboard->user_rows, sizeof keyboard->user_rows);
    serialise_bool(serialiser, &keyboard->break_is_down);
    serialise_u64(serialiser, &keyboard->boot_shift_ends_at);
    serialise_u8_below(serialiser, &keyboard->boot_key, KEY_BREAK);
    serialise_u64(serialiser, &typist->next_move_at);
    serialiser_require(serialiser, keyboard_next_event(keyboard) > now);
    serialiser_require(serialiser, typist->next_move_at == NEVER || typist->next_move_at - now <= PAUSE_CYCLES);
    serialise_u8_below(serialiser, &typist->key, KEY_BREAK);
    serialise_bool(serialiser, &typist->key_is_down);
    serialise_bool(serialiser, &typist->shift_is_down);
    serialise_u8_below(serialiser, &typist->lock_to_restore, KEY_BREAK);
    serialise_u16(serialiser, &typist->length);
    serialiser_require(serialiser, typist->length <= TYPIST_QUEUE_SIZE);
    serialise_bytes(serialiser, typist->queue, MIN(typist->length, TYPIST_QUEUE_SIZE));
}

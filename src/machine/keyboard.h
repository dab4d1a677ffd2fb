/* The keyboard: its matrix, and a typist who works it beside the user. Being state, queued text and a held Shift are
 * saved, replayed and rewound like everything else. */
#ifndef PITWALL_MACHINE_KEYBOARD_H
#define PITWALL_MACHINE_KEYBOARD_H
#include <stdbool.h>
#include <stdint.h>

struct serialiser;

enum { KEYBOARD_COLUMNS = 16, TYPIST_QUEUE_SIZE = 4096 };

struct typist {
    uint64_t next_move_at;
    uint8_t key;
    bool key_is_down, shift_is_down;
    uint8_t lock_to_restore; /* the lock key that was pressed to get the case right, or 0 */
    uint16_t length;
    uint8_t queue[TYPIST_QUEUE_SIZE];
};

struct keyboard {
    uint8_t user_rows[KEYBOARD_COLUMNS]; /* a bit for each key that the user holds */
    bool break_is_down;
    uint64_t boot_shift_ends_at; /* NEVER unless a boot holds Shift */
    uint8_t boot_key;            /* and this key with it */
    struct typist typist;
};

void keyboard_power_on(struct keyboard *keyboard);
void keyboard_set_key(struct keyboard *keyboard, unsigned key, bool down);
/* A bit for each key that is down in this column, whoever holds it. */
uint8_t keyboard_rows(const struct keyboard *keyboard, unsigned column);
bool keyboard_is_untouched(const struct keyboard *keyboard);

/* A character, TYPIST_PAUSE or TYPIST_CANCEL. It is dropped if the queue is full. */
void keyboard_queue(struct keyboard *keyboard, uint8_t character, uint64_t now);
uint64_t keyboard_next_event(const struct keyboard *keyboard);
/* Call at each event. The typist looks at the lock lights to get the case right. */
void keyboard_move(struct keyboard *keyboard, bool caps_lock, bool shift_lock, uint64_t now);
void keyboard_serialise(struct serialiser *serialiser, struct keyboard *keyboard, uint64_t now);
#endif

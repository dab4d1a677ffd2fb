/* The keyboard and the joysticks. */
#ifndef PITWALL_INPUT_H
#define PITWALL_INPUT_H
#include <pitwall/types.h>

PW_BEGIN_DECLARATIONS

/* Key numbers are below this. */
enum { PW_KEY_COUNT = 0x81 };

/* The number of the key with a name such as "SPACE", in any case, or -1. A key stays as it was last set. */
int pw_key_by_name(const char *name);
void pw_set_key(struct pw_machine *machine, int key, bool down);
/* NULL if no key has that number. */
const char *pw_key_name(int key);
bool pw_key_is_down(const struct pw_machine *machine, int key);
/* The key that types a Unicode character, and whether it needs Shift. False if there is none. */
bool pw_key_for_character(uint32_t character, int *key, bool *shifted);

/* Channels 0 to 3 rest at 32768; left and up are high. */
void pw_set_analog(struct pw_machine *machine, unsigned channel, uint16_t value);
/* Buttons 0 and 1. */
void pw_set_fire(struct pw_machine *machine, unsigned button, bool down);

/* Queues UTF-8 text, to be typed as the machine runs. Fails if no key types one of its characters, or past 4096. */
bool pw_type(struct pw_machine *machine, const char *text, struct pw_error *error);
/* Whether any of that text is still to be typed. */
bool pw_is_typing(const struct pw_machine *machine);
void pw_cancel_typing(struct pw_machine *machine);

PW_END_DECLARATIONS
#endif

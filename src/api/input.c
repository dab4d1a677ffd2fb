#include "api/handle.h"
#include "base/cycles.h"
#include "machine/keys.h"

_Static_assert((int)PW_KEY_COUNT == KEY_COUNT, "every key has a public number");

int pw_key_by_name(const char *name)
{
    return name ? key_by_name(name) : -1;
}

void pw_set_key(struct pw_machine *machine, int key, bool down)
{
    if (machine)
        emulator_input(machine->emulator, INPUT_KEY, (unsigned)key, down);
}

const char *pw_key_name(int key)
{
    return key >= 0 && key < KEY_COUNT ? key_name((unsigned)key) : NULL;
}

bool pw_key_is_down(const struct pw_machine *machine, int key)
{
    return machine && pw_key_name(key) && machine_key_is_down(machine->emulator->machine, (unsigned)key);
}

bool pw_key_for_character(uint32_t character, int *key, bool *shifted)
{
    enum { POUND_SIGN = 0xa3 };
    if (!key || !shifted || (character > 0x7f && character != POUND_SIGN))
        return false;
    AUTO_FREE char *code = keys_encode_text(character == POUND_SIGN ? "\xc2\xa3" : (char[]){(char)character, 0}, NULL);
    uint8_t found;
    if (!code || !*code || !key_for_character((uint8_t)*code, &found, shifted))
        return false;
    *key = found;
    return true;
}

void pw_set_analog(struct pw_machine *machine, unsigned channel, uint16_t value)
{
    if (machine)
        emulator_input(machine->emulator, INPUT_ANALOG, channel, value);
}

void pw_set_fire(struct pw_machine *machine, unsigned button, bool down)
{
    if (machine)
        emulator_input(machine->emulator, INPUT_FIRE, button, down);
}

bool pw_type(struct pw_machine *machine, const char *text, struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(text, error) && emulator_type(machine->emulator, text, error);
}

bool pw_is_typing(const struct pw_machine *machine)
{
    return machine && machine_typist_next_event(machine->emulator->machine) != NEVER;
}

void pw_cancel_typing(struct pw_machine *machine)
{
    if (machine)
        emulator_input(machine->emulator, INPUT_TYPE, 0, TYPIST_CANCEL);
}

#include "monitor/notes.h"

#include "api/handle.h"

bool pw_keep_notes(struct pw_machine *machine, const char *path, struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(path, error) && notes_keep(machine->monitor, path, error);
}

void pw_set_notes_hook(struct pw_machine *machine, pw_turn_function *hook, void *context)
{
    if (machine)
        notes_set_hook(machine->monitor, hook, context);
}

bool pw_load_note_bytes(struct pw_machine *machine, const char *name, const uint8_t *bytes, size_t size,
                        struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(name, error) && GIVEN(bytes, error) &&
           notes_load(machine->monitor, name, (struct bytes){bytes, size}, error);
}

const char *pw_notes_text(struct pw_machine *machine)
{
    if (!machine)
        return NULL;
    notes_follow_breakpoints(machine->monitor);
    return notes_text(machine->monitor);
}

bool pw_set_label(struct pw_machine *machine, const char *name, uint16_t address, struct pw_error *error)
{
    AUTO_FREE char *place = notes_place(NULL, NULL, address);
    return GIVEN(machine, error) && GIVEN(name, error) && notes_set_label(machine->monitor, name, place, error);
}

bool pw_remove_label(struct pw_machine *machine, const char *name, struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(name, error) && notes_set_label(machine->monitor, name, NULL, error);
}

bool pw_is_own_label(const struct pw_machine *machine, const char *name)
{
    return machine && name && symbols_is_noted(debugger_symbols(machine->emulator->debugger), name + (*name == '.'));
}

bool pw_set_comment(struct pw_machine *machine, uint16_t address, const char *text, struct pw_error *error)
{
    AUTO_FREE char *place = notes_place(NULL, NULL, address);
    return GIVEN(machine, error) && notes_set_comment(machine->monitor, place, text, error);
}

const char *pw_comment_at(const struct pw_machine *machine, uint16_t address)
{
    return machine ? symbols_noted_comment(debugger_symbols(machine->emulator->debugger), address) : NULL;
}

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

static bool is_place(enum pw_space space, uint16_t address, struct pw_error *error)
{
    return handle_knows_space(space, error) && (space_can_have((enum memory_space)space, address) ||
                                                error_set(error, PW_ERROR_USAGE, "&%04X is not in %s", address,
                                                          memory_space_name((enum memory_space)space)));
}

bool pw_set_label_in(struct pw_machine *machine, const char *name, enum pw_space space, uint16_t address,
                     struct pw_error *error)
{
    if (!GIVEN(machine, error) || !GIVEN(name, error) || !is_place(space, address, error))
        return false;
    AUTO_FREE char *place = notes_place(NULL, NULL, (struct note_place){(enum memory_space)space, address});
    return notes_set_label(machine->monitor, name, place, error);
}

bool pw_set_label(struct pw_machine *machine, const char *name, uint16_t address, struct pw_error *error)
{
    return pw_set_label_in(machine, name, PW_SPACE_CPU, address, error);
}

bool pw_remove_label(struct pw_machine *machine, const char *name, struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(name, error) && notes_set_label(machine->monitor, name, NULL, error);
}

bool pw_is_own_label(const struct pw_machine *machine, const char *name)
{
    return machine && name && symbols_is_noted(debugger_symbols(machine->emulator->debugger), name + (*name == '.'));
}

bool pw_set_comment_in(struct pw_machine *machine, enum pw_space space, uint16_t address, const char *text,
                       struct pw_error *error)
{
    if (!GIVEN(machine, error) || !is_place(space, address, error))
        return false;
    enum memory_space changed = notes_comment_space(debugger_symbols(machine->emulator->debugger),
                                                    (enum memory_space)space, address, !text || !*text);
    AUTO_FREE char *place = notes_place(NULL, NULL, (struct note_place){changed, address});
    return notes_set_comment(machine->monitor, place, text, error);
}

bool pw_set_comment(struct pw_machine *machine, uint16_t address, const char *text, struct pw_error *error)
{
    return pw_set_comment_in(machine, PW_SPACE_CPU, address, text, error);
}

const char *pw_comment_in(const struct pw_machine *machine, enum pw_space space, uint16_t address)
{
    if (!machine || !handle_knows_space(space, NULL))
        return NULL;
    return symbols_noted_comment(debugger_symbols(machine->emulator->debugger), (enum memory_space)space, address);
}

const char *pw_comment_at(const struct pw_machine *machine, uint16_t address)
{
    return pw_comment_in(machine, PW_SPACE_CPU, address);
}

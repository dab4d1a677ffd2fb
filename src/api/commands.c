#include "api/handle.h"
#include <string.h>

/* The monitor cannot be entered again from a function that it has called. */
static bool begin_work(struct pw_machine *machine, struct pw_error *error)
{
    if (machine->busy)
        return error_set(error, PW_ERROR_USAGE, "a hook or an output function cannot run its machine or give commands");
    machine->busy = true;
    return true;
}

enum pw_stop pw_run(struct pw_machine *machine, uint64_t cycles)
{
    if (!machine || !begin_work(machine, NULL))
        return PW_STOP_REFUSED;
    enum pw_stop stop = monitor_run(machine->monitor, cycles);
    machine->busy = false;
    return stop;
}

void pw_set_field_hook(struct pw_machine *machine, pw_field_function *hook, void *context)
{
    if (machine)
        monitor_set_field_hook(machine->monitor, hook, context);
}

void pw_set_output(struct pw_machine *machine, pw_output_function *output, void *context)
{
    if (!machine)
        return;
    machine->emulator->output = output;
    machine->emulator->output_context = context;
    monitor_set_output(machine->monitor, output, context);
}

bool pw_command(struct pw_machine *machine, const char *line, struct pw_error *error)
{
    if (!GIVEN(machine, error) || !GIVEN(line, error) || !begin_work(machine, error))
        return false;
    bool good = monitor_command(machine->monitor, line, error);
    machine->busy = false;
    return good;
}

bool pw_script(struct pw_machine *machine, const char *path, struct pw_error *error)
{
    if (!GIVEN(machine, error) || !GIVEN(path, error) || !begin_work(machine, error))
        return false;
    bool good = monitor_script(machine->monitor, path, error);
    machine->busy = false;
    return good;
}

int pw_quit_status(const struct pw_machine *machine)
{
    return machine ? monitor_quit_status(machine->monitor) : -1;
}

bool pw_in_block(const struct pw_machine *machine)
{
    return machine && monitor_in_block(machine->monitor);
}

void pw_abandon_block(struct pw_machine *machine)
{
    if (machine && !machine->busy)
        monitor_abandon_block(machine->monitor);
}

void pw_set_manner(struct pw_machine *machine, enum pw_manner manner)
{
    if (!machine || (unsigned)manner > PW_PROMPT_IN_COLOUR)
        return;
    monitor_set_interactive(machine->monitor, manner != PW_SCRIPTED, manner == PW_PROMPT_IN_COLOUR);
    if (manner == PW_SCRIPTED)
        pw_abandon_block(machine);
    else
        monitor_remind(machine->monitor);
}

char *pw_sequel(struct pw_machine *machine, const char *line)
{
    return machine && line ? monitor_sequel(machine->monitor, line) : NULL;
}

/* Moves a list and its words into one block. */
static char **pack_words(char **words)
{
    size_t count = 0, text_size = 0;
    for (; words[count]; count++)
        text_size += strlen(words[count]) + 1;
    char **packed = memory_new((count + 1) * sizeof *packed + text_size);
    char *text = (char *)(packed + count + 1);
    for (size_t i = 0; i < count; i++) {
        size_t size = strlen(words[i]) + 1;
        packed[i] = memcpy(text, words[i], size);
        text += size;
        free(words[i]);
    }
    free(words);
    return packed;
}

char **pw_complete(struct pw_machine *machine, const char *line, size_t *start)
{
    return machine && line && start ? pack_words(monitor_complete(machine->monitor, line, start)) : NULL;
}

bool pw_is_keyword(struct pw_machine *machine, const char *line, const char *word)
{
    return machine && line && word && monitor_is_keyword(machine->monitor, line, word);
}

void pw_set_search_hook(struct pw_machine *machine, pw_field_function *hook, void *context)
{
    if (machine)
        monitor_set_search_hook(machine->monitor, hook, context);
}

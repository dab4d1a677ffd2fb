#include "api/handle.h"

void pw_set_output(struct pw_machine *machine, pw_output_function *output, void *context)
{
    if (!machine)
        return;
    machine->emulator->output = output;
    machine->emulator->output_context = context;
}

int pw_quit_status(const struct pw_machine *machine)
{
    return machine ? monitor_quit_status(machine->monitor) : -1;
}

void pw_foresee_command(struct pw_machine *machine, const char *line, pw_path_function *take, void *context)
{
    if (machine && line)
        monitor_foresee_lines(machine->monitor, line, take, context);
}

void pw_foresee_script(struct pw_machine *machine, const char *path, pw_path_function *take, void *context)
{
    if (machine && path)
        monitor_foresee_script(machine->monitor, path, take, context);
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
    if (!machine || (unsigned)manner > PW_IN_EDITOR)
        return;
    monitor_set_interactive(machine->monitor, manner != PW_SCRIPTED, manner == PW_PROMPT_IN_COLOUR);
    if (manner == PW_SCRIPTED)
        pw_abandon_block(machine);
    else if (manner != PW_IN_EDITOR)
        monitor_remind(machine->monitor);
}

char *pw_sequel(struct pw_machine *machine, const char *line)
{
    return machine && line ? monitor_sequel(machine->monitor, line) : NULL;
}

char **pw_complete(struct pw_machine *machine, const char *line, size_t *start)
{
    return machine && line && start ? monitor_complete(machine->monitor, line, start) : NULL;
}

bool pw_is_keyword(struct pw_machine *machine, const char *line, const char *word)
{
    return machine && line && word && monitor_is_keyword(machine->monitor, line, word);
}

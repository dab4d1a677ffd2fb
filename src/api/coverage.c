/* Coverage, what is made from it, and the profiler. */
#include "debug/coverage.h"
#include "api/handle.h"
#include "base/containers.h"
#include "debug/export.h"
#include "debug/profiler.h"

void pw_start_coverage(struct pw_machine *machine)
{
    if (machine)
        coverage_start(machine->emulator->debugger);
}

void pw_stop_coverage(struct pw_machine *machine)
{
    if (machine)
        coverage_stop(machine->emulator->debugger);
}

bool pw_is_covering(const struct pw_machine *machine)
{
    return machine && coverage_is_on(machine->emulator->debugger);
}

static bool holds(const struct pw_machine *machine, enum pw_space space, uint16_t first, size_t size,
                  struct pw_error *error)
{
    return GIVEN(machine, error) && handle_knows_space(space, error) &&
           space_holds(machine->emulator->machine, (enum memory_space)space, first, size, error);
}

static bool holds_range(const struct pw_machine *machine, enum pw_space space, uint16_t first, uint16_t last,
                        struct pw_error *error)
{
    return (first <= last || error_set(error, PW_ERROR_USAGE, "the range ends before it starts")) &&
           holds(machine, space, first, last - first + 1U, error);
}

bool pw_get_coverage(const struct pw_machine *machine, enum pw_space space, uint16_t address, uint8_t *uses,
                     size_t size, struct pw_error *error)
{
    if (!GIVEN(uses, error) || !holds(machine, space, address, size, error))
        return false;
    coverage_read(machine->emulator->debugger, (enum memory_space)space, address, uses, size);
    return true;
}

bool pw_take_activity(struct pw_machine *machine, uint8_t uses[0x10000])
{
    return machine && uses && coverage_take_activity(machine->emulator->debugger, uses);
}

uint64_t pw_times_run(const struct pw_machine *machine, enum pw_space space, uint16_t address)
{
    if (!holds(machine, space, address, 1, NULL))
        return 0;
    return coverage_site(machine->emulator->debugger, (enum memory_space)space, address).runs;
}

struct pw_reference *pw_get_references(const struct pw_machine *machine, enum pw_space space, uint16_t first,
                                       uint16_t last, size_t *count, struct pw_error *error)
{
    if (!GIVEN(count, error) || !holds_range(machine, space, first, last, error))
        return NULL;
    AUTO_ARRAY struct pw_reference *found =
        coverage_references(machine->emulator->debugger, (enum memory_space)space, first, last);
    *count = arrlenu(found);
    return found ? memory_copy(found, *count * sizeof *found) : memory_new(1);
}

char *pw_export_source(struct pw_machine *machine, enum pw_space space, uint16_t first, uint16_t last,
                       enum pw_syntax syntax, struct pw_error *error)
{
    if (!holds_range(machine, space, first, last, error) ||
        ((unsigned)syntax > PW_CA65 && !error_set(error, PW_ERROR_USAGE, "there is no syntax %d", (int)syntax)))
        return NULL;
    struct buffer source = {0};
    export_source(machine->emulator->debugger, (struct export_plan){(enum memory_space)space, first, last, syntax},
                  &source);
    return buffer_take(&source);
}

char *pw_export_lcov(struct pw_machine *machine, struct pw_error *error)
{
    AUTO_BUFFER text = {0};
    return GIVEN(machine, error) && coverage_write_lcov(machine->emulator->debugger, &text, error) ? buffer_take(&text)
                                                                                                   : NULL;
}

void pw_start_profiler(struct pw_machine *machine)
{
    if (machine)
        profiler_start(machine->emulator->debugger);
}

void pw_stop_profiler(struct pw_machine *machine)
{
    if (machine)
        profiler_stop(machine->emulator->debugger);
}

bool pw_is_profiling(const struct pw_machine *machine)
{
    return machine && profiler_is_on(machine->emulator->debugger);
}

struct pw_call_node *pw_get_call_tree(const struct pw_machine *machine, size_t *count)
{
    const struct profiler *profiler = machine ? debugger_profiler(machine->emulator->debugger) : NULL;
    if (count)
        *count = 0;
    return profiler && count ? profiler_call_tree(profiler, count) : NULL;
}

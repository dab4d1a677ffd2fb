/* Breakpoints and frames. Motions are with the other work, in running.c. */
#include "api/handle.h"
#include "debug/backtrace.h"
#include "debug/log_message.h"

_Static_assert((int)PW_BREAK_LINE == BREAK_LINE && (int)PW_BREAK_READ == BREAK_READ, "kinds are cast");
_Static_assert((int)PW_BREAKPOINT_LIMIT == BREAKPOINT_LIMIT && (int)PW_FRAME_LIMIT == BACKTRACE_LIMIT, "as published");

struct log_point {
    struct emulator *emulator;
    struct log_message *message;
};

static void give_message(void *context)
{
    const struct log_point *point = context;
    AUTO_FREE char *text = log_message_format(point->message, point->emulator->machine);
    emulator_notice(point->emulator, "%s", text);
}

static void free_log_point(void *context)
{
    log_message_free(((struct log_point *)context)->message);
    free(context);
}

bool handle_make_breakpoint(struct pw_machine *machine, const struct pw_breakpoint *breakpoint, struct breakpoint *made,
                            struct pw_error *error)
{
    if (!handle_knows_space(breakpoint->space, error))
        return false;
    if ((unsigned)breakpoint->kind > PW_BREAK_LINE)
        return error_set(error, PW_ERROR_USAGE, "there is no kind of breakpoint %d", (int)breakpoint->kind);
    *made = (struct breakpoint){.kind = (enum breakpoint_kind)breakpoint->kind, .disabled = breakpoint->disabled};
    if (made->kind == BREAK_LINE)
        made->first = made->last = breakpoint->first;
    if (made->kind < BREAK_IRQ) {
        made->space = (enum memory_space)breakpoint->space;
        made->first = breakpoint->first;
        made->last = made->kind == BREAK_EXECUTE || !breakpoint->last ? made->first : breakpoint->last;
    }
    if (made->last < made->first)
        return error_set(error, PW_ERROR_USAGE, "the range ends before it starts");
    struct scope scope = debugger_scope(machine->emulator->debugger, true);
    return !breakpoint->condition || (made->condition = expression_compile(breakpoint->condition, &scope, error)) ||
           error_prefix(error, "the condition");
}

unsigned pw_set_breakpoint(struct pw_machine *machine, const struct pw_breakpoint *breakpoint, struct pw_error *error)
{
    struct breakpoint made = {0};
    if (!GIVEN(machine, error) || !GIVEN(breakpoint, error) ||
        !handle_make_breakpoint(machine, breakpoint, &made, error))
        return 0;
    struct debugger *debugger = machine->emulator->debugger;
    struct scope scope = debugger_scope(debugger, true);
    if (breakpoint->message) {
        struct log_point point = {machine->emulator, log_message_compile(&scope, breakpoint->message, error)};
        if (!point.message) {
            breakpoint_discard(&made);
            return error_prefix(error, "the log message");
        }
        made.action = give_message;
        made.context = memory_copy(&point, sizeof point);
        made.free_context = free_log_point;
    }
    const struct breakpoint *added = breakpoint_add(debugger, made, error);
    return added ? added->number : 0;
}

unsigned pw_add_breakpoint(struct pw_machine *machine, uint16_t address)
{
    return pw_set_breakpoint(machine, &(struct pw_breakpoint){.first = address}, NULL);
}

static struct breakpoint *find(const struct pw_machine *machine, unsigned number)
{
    return machine ? breakpoint_find(machine->emulator->debugger, number) : NULL;
}

bool pw_delete_breakpoint(struct pw_machine *machine, unsigned number)
{
    struct breakpoint *breakpoint = find(machine, number);
    if (!breakpoint)
        return false;
    breakpoint_delete(machine->emulator->debugger, breakpoint);
    return true;
}

bool pw_enable_breakpoint(struct pw_machine *machine, unsigned number, bool enabled)
{
    struct breakpoint *breakpoint = find(machine, number);
    if (breakpoint)
        breakpoint_enable(machine->emulator->debugger, breakpoint, enabled);
    return breakpoint;
}

bool pw_get_breakpoint(const struct pw_machine *machine, unsigned number, struct pw_breakpoint *breakpoint)
{
    const struct breakpoint *found = find(machine, number);
    if (!found || !breakpoint)
        return false;
    *breakpoint = (struct pw_breakpoint){
        .kind = (enum pw_break_kind)found->kind,
        .first = found->first,
        .last = found->last,
        .space = (enum pw_space)found->space,
        .condition = found->condition ? expression_text(found->condition) : NULL,
        .disabled = found->disabled,
        .hits = MAX(found->hits, 0),
    };
    return true;
}

unsigned pw_next_breakpoint(const struct pw_machine *machine, unsigned number)
{
    const struct breakpoint *breakpoint;
    for (size_t i = 0; machine && (breakpoint = breakpoint_at(machine->emulator->debugger, i)); i++)
        if (breakpoint->number > number)
            return breakpoint->number;
    return 0;
}

bool pw_reset_is_due(const struct pw_machine *machine)
{
    return machine && machine_cpu(machine->emulator->machine)->reset_due;
}

size_t pw_get_frames(const struct pw_machine *machine, struct pw_frame *frames, size_t most)
{
    static const enum pw_frame_kind kinds[ENTRY_RESET + 1] = {
        [ENTRY_JSR] = PW_FRAME_JSR, [ENTRY_BRK] = PW_FRAME_BRK, [ENTRY_IRQ] = PW_FRAME_IRQ, [ENTRY_NMI] = PW_FRAME_NMI};
    struct backtrace_frame found[BACKTRACE_LIMIT];
    size_t count = machine ? backtrace_read(machine->emulator->machine, found) : 0;
    for (size_t i = 0; frames && i < count && i < most; i++)
        frames[i] = (struct pw_frame){kinds[found[i].entry], found[i].site, found[i].target, found[i].returns_to,
                                      found[i].slot};
    return count;
}

#include "dap/breakpoints.h"

#include "dap/log_message.h"
#include "debug/expression.h"

#include <string.h>

const struct exception_filter exception_filters[] = {
    {"brk", "BRK", "A BRK instruction, which is how errors are raised", BREAK_BRK},
    {"irq", "IRQ", "The start of the IRQ handler", BREAK_IRQ},
    {"nmi", "NMI", "The start of the NMI handler", BREAK_NMI},
    {0},
};

struct client_breakpoint *client_breakpoint_new(struct dap *dap, struct breakpoint_wish wish)
{
    struct client_breakpoint *breakpoint = g_new(struct client_breakpoint, 1);
    *breakpoint = (struct client_breakpoint){dap, ++dap->last_breakpoint_id, wish, .armed = g_ptr_array_new()};
    return breakpoint;
}

/* The engine's breakpoint knows which it is, so that it can leave the list whoever deletes it. */
struct arming {
    struct client_breakpoint *owner;
    struct breakpoint *breakpoint;
};

static void note_deletion(void *context)
{
    struct arming *arming = context;
    g_ptr_array_remove(arming->owner->armed, arming->breakpoint);
    arming->owner->was_deleted = !arming->owner->armed->len;
    g_free(arming);
}

static void disarm(struct client_breakpoint *breakpoint)
{
    while (breakpoint->armed->len)
        engine_delete(breakpoint->dap->engine, breakpoint->armed->pdata[0]);
    breakpoint->was_deleted = false;
    g_clear_pointer(&breakpoint->log, log_message_free);
}

void breakpoint_wish_clear(void *wish)
{
    struct breakpoint_wish *strings = wish;
    g_free(strings->place);
    g_free(strings->condition);
    g_free(strings->hit_condition);
    g_free(strings->log_message);
}

void client_breakpoint_free(void *breakpoint)
{
    struct client_breakpoint *freed = breakpoint;
    disarm(freed);
    breakpoint_wish_clear(&freed->wish);
    g_ptr_array_unref(freed->armed);
    g_free(freed->problem);
    g_free(freed);
}

/* Arming */

/* "5" is the fifth arrival, ">= 5" and the like compare, and "% 5" is every fifth. */
static char *hit_test(const char *hit_condition)
{
    if (*hit_condition == '%')
        return g_strdup_printf("hits %% (%s) == 0", hit_condition + 1);
    if (hit_condition[0] == '=' && hit_condition[1] != '=')
        return g_strconcat("hits =", hit_condition, NULL);
    return g_strconcat(strchr("<>=!", *hit_condition) ? "hits " : "hits == ", hit_condition, NULL);
}

static bool compile_condition(const struct client_breakpoint *breakpoint, struct expression **condition,
                              struct pw_error *error)
{
    struct monitor *monitor = breakpoint->dap->monitor;
    const struct breakpoint_wish *wish = &breakpoint->wish;
    if (wish->condition && !(*condition = monitor_compile(monitor, wish->condition, true, error)))
        return error_prefix(error, "the condition");
    if (!wish->hit_condition)
        return true;
    g_autofree char *hits = hit_test(wish->hit_condition);
    g_autofree char *both = wish->condition ? g_strdup_printf("(%s) && (%s)", wish->condition, hits) : g_strdup(hits);
    expression_free(*condition);
    *condition = monitor_compile(monitor, both, true, error);
    return *condition || error_prefix(error, "the hit count");
}

static void write_log(void *context)
{
    const struct client_breakpoint *breakpoint = ((const struct arming *)context)->owner;
    g_autofree char *line = log_message_format(breakpoint->log, breakpoint->dap->machine);
    dap_send_output(breakpoint->dap, "console", line);
}

static bool arm_at(struct client_breakpoint *owner, enum breakpoint_kind kind, uint16_t first, uint16_t last,
                   struct pw_error *error)
{
    struct engine *engine = owner->dap->engine;
    struct breakpoint breakpoint = {kind, first, last, ANY_BANK, .free_context = note_deletion};
    if (engine_breakpoint(engine, BREAKPOINT_LIMIT - 1) || owner->armed->len == BREAKPOINT_LIMIT)
        return error_set(error, PW_ERROR_LIMIT, "there are %d breakpoints already", BREAKPOINT_LIMIT);
    if (!compile_condition(owner, &breakpoint.condition, error))
        return false;
    struct arming *arming = breakpoint.context = g_new(struct arming, 1);
    breakpoint.action = owner->log ? write_log : NULL;
    breakpoint.hidden = owner->log;
    *arming = (struct arming){owner, engine_add(engine, breakpoint)};
    g_ptr_array_add(owner->armed, arming->breakpoint);
    return true;
}

static bool arm_line(struct client_breakpoint *breakpoint, struct pw_error *error)
{
    struct source_place place;
    if (!source_find(breakpoint->dap, breakpoint->wish.place, (unsigned)breakpoint->wish.number, &place, error))
        return false;
    breakpoint->line = place.line;
    g_autoptr(GArray) addresses = symbols_source_addresses(breakpoint->dap->symbols, &place);
    for (unsigned i = 0; i < addresses->len; i++)
        if (!arm_at(breakpoint, BREAK_EXECUTE, g_array_index(addresses, uint16_t, i), 0, error))
            return false;
    return true;
}

/* A data id is an address, or FIRST..LAST. */
static bool arm_range(struct client_breakpoint *breakpoint, struct pw_error *error)
{
    g_auto(GStrv) ends = g_strsplit(breakpoint->wish.place, "..", 2);
    uint16_t first, last;
    if (!dap_evaluate_address(breakpoint->dap, ends[0] ? ends[0] : "", 0, &first, error) ||
        !dap_evaluate_address(breakpoint->dap, ends[ends[1] != NULL], 0, &last, error))
        return false;
    if (last < first)
        return error_set(error, PW_ERROR_USAGE, "the range ends before it starts");
    return arm_at(breakpoint, breakpoint->wish.kind, first, last, error);
}

static bool arm_filter(struct client_breakpoint *breakpoint, struct pw_error *error)
{
    for (const struct exception_filter *filter = exception_filters; filter->id; filter++)
        if (strcmp(filter->id, breakpoint->wish.place) == 0)
            return arm_at(breakpoint, filter->kind, 0, 0, error);
    return error_set(error, PW_ERROR_USAGE, "there is no exception filter \"%.40s\"", breakpoint->wish.place);
}

static bool arm(struct client_breakpoint *breakpoint, struct pw_error *error)
{
    struct dap *dap = breakpoint->dap;
    const struct breakpoint_wish *wish = &breakpoint->wish;
    uint16_t address;
    if (!dap->machine)
        return error_set(error, PW_ERROR_USAGE, "no machine is launched yet");
    if (dap->ignores_breakpoints)
        return error_set(error, PW_ERROR_USAGE, "the machine was launched without debugging");
    if (wish->log_message && !(breakpoint->log = log_message_compile(dap->monitor, wish->log_message, error)))
        return error_prefix(error, "the log message");
    switch (wish->group) {
    case GROUP_SOURCE:
        return arm_line(breakpoint, error);
    case GROUP_DATA:
        return arm_range(breakpoint, error);
    case GROUP_EXCEPTION:
        return arm_filter(breakpoint, error);
    default:
        return dap_evaluate_address(dap, wish->place, wish->number, &address, error) &&
               arm_at(breakpoint, BREAK_EXECUTE, address, 0, error);
    }
}

void client_breakpoint_arm(struct client_breakpoint *breakpoint)
{
    struct pw_error error;
    g_clear_pointer(&breakpoint->problem, g_free);
    if (arm(breakpoint, &error))
        return;
    disarm(breakpoint);
    breakpoint->problem = g_strdup(error.message);
}

/* Telling the client */

void client_breakpoint_describe(const struct client_breakpoint *breakpoint, cJSON *json)
{
    const struct breakpoint *first = breakpoint->armed->len ? breakpoint->armed->pdata[0] : NULL;
    json_add_integer(json, "id", breakpoint->id);
    cJSON_AddBoolToObject(json, "verified", first != NULL);
    if (breakpoint->problem) {
        cJSON_AddStringToObject(json, "message", breakpoint->problem);
        cJSON_AddStringToObject(json, "reason", breakpoint->dap->machine ? "failed" : "pending");
    }
    if (!first || first->kind != BREAK_EXECUTE)
        return;
    json_add_address(json, "instructionReference", first->first);
    if (breakpoint->wish.group == GROUP_SOURCE)
        source_add_line(breakpoint->dap, json, breakpoint->line);
    else
        source_add_place(breakpoint->dap, json, "source", first->first);
}

static void announce(const struct client_breakpoint *breakpoint, const char *reason)
{
    cJSON *body = cJSON_CreateObject();
    cJSON_AddStringToObject(body, "reason", reason);
    client_breakpoint_describe(breakpoint, cJSON_AddObjectToObject(body, "breakpoint"));
    dap_send_event_after_response(breakpoint->dap, "breakpoint", body);
}

void breakpoints_arm_waiting(struct dap *dap)
{
    for (unsigned i = 0; i < dap->breakpoints->len; i++) {
        struct client_breakpoint *breakpoint = dap->breakpoints->pdata[i];
        if (breakpoint->was_deleted) {
            announce(breakpoint, "removed");
            g_ptr_array_remove_index(dap->breakpoints, i--);
        } else if (!breakpoint->armed->len) {
            g_autofree char *problem = g_steal_pointer(&breakpoint->problem);
            client_breakpoint_arm(breakpoint);
            if (!problem || g_strcmp0(problem, breakpoint->problem) != 0)
                announce(breakpoint, "changed");
        }
    }
}

void breakpoints_disarm(struct dap *dap)
{
    for (unsigned i = 0; i < dap->breakpoints->len; i++)
        disarm(dap->breakpoints->pdata[i]);
}

const char *breakpoints_explain_hit(struct dap *dap, const struct breakpoint *hit, cJSON *body)
{
    const struct arming *arming = hit->free_context == note_deletion ? hit->context : NULL;
    if (arming)
        cJSON_AddItemToObject(body, "hitBreakpointIds", cJSON_CreateIntArray(&arming->owner->id, 1));
    for (const struct exception_filter *filter = exception_filters; filter->id; filter++)
        if (filter->kind == hit->kind)
            dap->exception = filter->label;
    if (hit->kind != BREAK_EXECUTE)
        return dap->exception ? "exception" : "data breakpoint";
    enum breakpoint_group group = arming ? arming->owner->wish.group : GROUP_SOURCE;
    return group == GROUP_SOURCE     ? "breakpoint"
           : group == GROUP_FUNCTION ? "function breakpoint"
                                     : "instruction breakpoint";
}

#include "dap/breakpoints.h"

#include "dap/places.h"

#include <string.h>

const struct exception_filter exception_filters[] = {
    {"brk", "BRK", "A BRK instruction, which is how errors are raised", PW_BREAK_BRK},
    {"irq", "IRQ", "The start of the IRQ handler", PW_BREAK_IRQ},
    {"nmi", "NMI", "The start of the NMI handler", PW_BREAK_NMI},
    {0},
};

struct client_breakpoint *client_breakpoint_new(struct dap *dap, struct breakpoint_wish wish)
{
    struct client_breakpoint *breakpoint = g_new(struct client_breakpoint, 1);
    *breakpoint = (struct client_breakpoint){dap, ++dap->last_breakpoint_id, wish,
                                             .armed = g_array_new(false, false, sizeof(unsigned))};
    return breakpoint;
}

static unsigned number_at(const struct client_breakpoint *breakpoint, unsigned index)
{
    return g_array_index(breakpoint->armed, unsigned, index);
}

static void disarm(struct client_breakpoint *breakpoint)
{
    for (unsigned i = 0; i < breakpoint->armed->len; i++)
        pw_delete_breakpoint(breakpoint->dap->machine, number_at(breakpoint, i));
    g_array_set_size(breakpoint->armed, 0);
}

/* False if it is not armed, or the monitor's `delete` has taken them all. */
static bool first_armed(const struct client_breakpoint *breakpoint, struct pw_breakpoint *first)
{
    for (unsigned i = 0; i < breakpoint->armed->len; i++)
        if (pw_get_breakpoint(breakpoint->dap->machine, number_at(breakpoint, i), first))
            return true;
    return false;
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
    g_array_unref(freed->armed);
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

static bool arm_at(struct client_breakpoint *owner, enum pw_break_kind kind, struct place first, int64_t last,
                   struct pw_error *error)
{
    const struct breakpoint_wish *wish = &owner->wish;
    g_autofree char *hits = wish->hit_condition ? hit_test(wish->hit_condition) : NULL;
    g_autofree char *both = hits && wish->condition ? g_strdup_printf("(%s) && (%s)", wish->condition, hits) : NULL;
    struct pw_breakpoint breakpoint = {kind,
                                       (uint16_t)first.address,
                                       (uint16_t)last,
                                       first.space,
                                       .condition = both   ? both
                                                    : hits ? hits
                                                           : wish->condition,
                                       .message = wish->log_message};
    unsigned number = pw_set_breakpoint(owner->dap->machine, &breakpoint, error);
    if (number)
        g_array_append_val(owner->armed, number);
    return number;
}

static bool arm_line(struct client_breakpoint *breakpoint, struct pw_error *error)
{
    struct pw_source_place place;
    if (!source_find(breakpoint->dap, breakpoint->wish.place, (unsigned)breakpoint->wish.number, &place, error))
        return false;
    breakpoint->line = place.line;
    uint16_t addresses[PW_BREAKPOINT_LIMIT + 1]; /* enough to be refused */
    size_t count = pw_source_addresses(breakpoint->dap->machine, &place, addresses, G_N_ELEMENTS(addresses));
    for (size_t i = 0; i < MIN(count, G_N_ELEMENTS(addresses)); i++)
        if (!arm_at(breakpoint, PW_BREAK_EXECUTE, (struct place){PW_SPACE_CPU, addresses[i]}, 0, error))
            return false;
    return true;
}

/* A data id is an address, or FIRST..LAST. */
static bool arm_range(struct client_breakpoint *breakpoint, struct pw_error *error)
{
    g_auto(GStrv) ends = g_strsplit(breakpoint->wish.place, "..", 2);
    struct place first, last;
    if (!place_evaluate(breakpoint->dap, ends[0] ? ends[0] : "", 0, &first, error) ||
        !place_evaluate(breakpoint->dap, ends[ends[1] != NULL], 0, &last, error))
        return false;
    if (last.address < first.address)
        return error_set(error, PW_ERROR_USAGE, "the range ends before it starts");
    return arm_at(breakpoint, breakpoint->wish.kind, first, last.address, error);
}

static bool arm_filter(struct client_breakpoint *breakpoint, struct pw_error *error)
{
    for (const struct exception_filter *filter = exception_filters; filter->id; filter++)
        if (strcmp(filter->id, breakpoint->wish.place) == 0)
            return arm_at(breakpoint, filter->kind, (struct place){0}, 0, error);
    return error_set(error, PW_ERROR_USAGE, "there is no exception filter \"%.40s\"", breakpoint->wish.place);
}

/* A function breakpoint such as "line 120". No expression has a space between a name and a digit. */
static const char *scanline_in(const struct breakpoint_wish *wish)
{
    const char *number = wish->group == GROUP_FUNCTION && g_str_has_prefix(wish->place, "line ") ? wish->place + 5 : "";
    return g_ascii_isdigit(*number) ? number : NULL;
}

static bool arm(struct client_breakpoint *breakpoint, struct pw_error *error)
{
    struct dap *dap = breakpoint->dap;
    const struct breakpoint_wish *wish = &breakpoint->wish;
    const char *line = scanline_in(wish);
    struct place place;
    if (!dap->machine)
        return error_set(error, PW_ERROR_USAGE, "no machine is launched yet");
    if (dap->ignores_breakpoints)
        return error_set(error, PW_ERROR_USAGE, "the machine was launched without debugging");
    switch (wish->group) {
    case GROUP_SOURCE:
        return arm_line(breakpoint, error);
    case GROUP_DATA:
        return arm_range(breakpoint, error);
    case GROUP_EXCEPTION:
        return arm_filter(breakpoint, error);
    default:
        return place_evaluate_within(dap, line ? line : wish->place, wish->number, &place, error) &&
               arm_at(breakpoint, line ? PW_BREAK_LINE : PW_BREAK_EXECUTE, place, 0, error);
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
    struct pw_breakpoint first;
    bool is_armed = first_armed(breakpoint, &first);
    json_add_integer(json, "id", breakpoint->id);
    cJSON_AddBoolToObject(json, "verified", is_armed);
    if (breakpoint->problem) {
        cJSON_AddStringToObject(json, "message", breakpoint->problem);
        cJSON_AddStringToObject(json, "reason", breakpoint->dap->machine ? "failed" : "pending");
    }
    if (!is_armed || first.kind != PW_BREAK_EXECUTE)
        return;
    json_add_place(json, "instructionReference", (struct place){first.space, first.first});
    if (breakpoint->wish.group == GROUP_SOURCE)
        source_add_line(breakpoint->dap, json, breakpoint->line);
    else
        source_add_place(breakpoint->dap, json, "source", first.first);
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
    bool names_have_moved = dap->symbols_revision != pw_symbols_revision(dap->machine);
    dap->symbols_revision = pw_symbols_revision(dap->machine);
    for (unsigned i = 0; i < dap->breakpoints->len; i++) {
        struct client_breakpoint *breakpoint = dap->breakpoints->pdata[i];
        bool is_by_name = breakpoint->wish.group != GROUP_INSTRUCTION && breakpoint->wish.group != GROUP_EXCEPTION;
        if (breakpoint->armed->len && !first_armed(breakpoint, &(struct pw_breakpoint){0})) {
            announce(breakpoint, "removed");
            g_ptr_array_remove_index(dap->breakpoints, i--);
        } else if (!breakpoint->armed->len || (is_by_name && names_have_moved)) {
            disarm(breakpoint);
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

static const struct client_breakpoint *owner_of(const struct dap *dap, unsigned number)
{
    for (unsigned i = 0; i < dap->breakpoints->len; i++) {
        const struct client_breakpoint *breakpoint = dap->breakpoints->pdata[i];
        for (unsigned j = 0; j < breakpoint->armed->len; j++)
            if (number_at(breakpoint, j) == number)
                return breakpoint;
    }
    return NULL;
}

const char *breakpoints_explain_hit(struct dap *dap, const struct pw_halt *hit, cJSON *body)
{
    const struct client_breakpoint *owner = owner_of(dap, hit->breakpoint);
    if (owner)
        cJSON_AddItemToObject(body, "hitBreakpointIds", cJSON_CreateIntArray(&owner->id, 1));
    for (const struct exception_filter *filter = exception_filters; filter->id; filter++)
        if (filter->kind == hit->kind)
            dap->exception = filter->label;
    if (hit->kind != PW_BREAK_EXECUTE && hit->kind != PW_BREAK_LINE)
        return dap->exception ? "exception" : "data breakpoint";
    enum breakpoint_group group = owner ? owner->wish.group : GROUP_SOURCE;
    return group == GROUP_SOURCE     ? "breakpoint"
           : group == GROUP_FUNCTION ? "function breakpoint"
                                     : "instruction breakpoint";
}

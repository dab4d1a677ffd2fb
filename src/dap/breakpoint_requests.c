/* The requests that set breakpoints. */
#include "dap/breakpoints.h"
#include "dap/variables.h"

#include <inttypes.h>
#include <string.h>

static GArray *new_wishes(void)
{
    GArray *wishes = g_array_new(false, false, sizeof(struct breakpoint_wish));
    g_array_set_clear_func(wishes, breakpoint_wish_clear);
    return wishes;
}

/* NULL if it is missing or blank. */
static char *copy_text(struct request *request, const cJSON *item, const char *key)
{
    const char *text = argument_text(request, item, key);
    g_autofree char *copy = text ? g_strstrip(g_strdup(text)) : NULL;
    return copy && *copy ? g_steal_pointer(&copy) : NULL;
}

static void add_wish(struct request *request, GArray *wishes, const cJSON *item, const char *place,
                     struct breakpoint_wish wish)
{
    if (wishes->len > PW_BREAKPOINT_LIMIT) /* enough to be refused */
        return;
    wish.place = g_strdup(place);
    wish.condition = copy_text(request, item, "condition");
    wish.hit_condition = copy_text(request, item, "hitCondition");
    wish.log_message = copy_text(request, item, "logMessage");
    g_array_append_val(wishes, wish);
}

static bool is_same_wish(const struct breakpoint_wish *a, const struct breakpoint_wish *b)
{
    return a->number == b->number && a->kind == b->kind && !g_strcmp0(a->place, b->place) &&
           !g_strcmp0(a->condition, b->condition) && !g_strcmp0(a->hit_condition, b->hit_condition) &&
           !g_strcmp0(a->log_message, b->log_message);
}

/* One that is asked for again keeps its id and its count of hits. */
static struct client_breakpoint *grant(struct dap *dap, GPtrArray *old, struct breakpoint_wish *wish)
{
    for (unsigned i = 0; i < old->len; i++)
        if (is_same_wish(&((struct client_breakpoint *)old->pdata[i])->wish, wish))
            return g_ptr_array_steal_index(old, i);
    struct client_breakpoint *breakpoint = client_breakpoint_new(dap, *wish);
    *wish = (struct breakpoint_wish){0};
    return breakpoint;
}

static bool is_in_group(const struct client_breakpoint *breakpoint, enum breakpoint_group group, const char *file)
{
    return breakpoint->wish.group == group && (!file || strcmp(breakpoint->wish.place, file) == 0);
}

static bool replace_group(struct request *request, enum breakpoint_group group, const char *file, GArray *wishes)
{
    GPtrArray *all = request->dap->breakpoints;
    unsigned others = 0;
    for (unsigned i = 0; i < all->len; i++)
        others += !is_in_group(all->pdata[i], group, file);
    if (!request_is_good(request))
        return false;
    if (others + wishes->len > PW_BREAKPOINT_LIMIT)
        return error_set(&request->error, PW_ERROR_LIMIT, "there may be at most %d breakpoints", PW_BREAKPOINT_LIMIT);

    GPtrArray *old = g_ptr_array_new_with_free_func(client_breakpoint_free);
    for (unsigned i = all->len; i--;)
        if (is_in_group(all->pdata[i], group, file))
            g_ptr_array_add(old, g_ptr_array_steal_index(all, i));
    for (unsigned i = 0; i < wishes->len; i++)
        g_ptr_array_add(all, grant(request->dap, old, &g_array_index(wishes, struct breakpoint_wish, i)));
    g_ptr_array_unref(old);

    cJSON *answers = cJSON_AddArrayToObject(request->body, "breakpoints");
    for (unsigned i = others; i < all->len; i++) {
        struct client_breakpoint *breakpoint = all->pdata[i];
        if (!breakpoint->armed->len)
            client_breakpoint_arm(breakpoint);
        client_breakpoint_describe(breakpoint, json_append_object(answers));
    }
    return true;
}

static const cJSON *first_breakpoint(struct request *request)
{
    return argument_objects(request, request->arguments, "breakpoints");
}

static bool answer_set_breakpoints(struct request *request)
{
    g_autofree char *file = source_argument(request);
    g_autoptr(GArray) wishes = new_wishes();
    for (const cJSON *item = first_breakpoint(request); item; item = item->next)
        add_wish(request, wishes, item, file,
                 (struct breakpoint_wish){GROUP_SOURCE, .number = source_line_argument(request, item)});
    return replace_group(request, GROUP_SOURCE, file, wishes);
}

static bool answer_set_function_breakpoints(struct request *request)
{
    g_autoptr(GArray) wishes = new_wishes();
    for (const cJSON *item = first_breakpoint(request); item; item = item->next)
        add_wish(request, wishes, item, argument_required_text(request, item, "name"),
                 (struct breakpoint_wish){.group = GROUP_FUNCTION});
    return replace_group(request, GROUP_FUNCTION, NULL, wishes);
}

static bool answer_set_instruction_breakpoints(struct request *request)
{
    g_autoptr(GArray) wishes = new_wishes();
    for (const cJSON *item = first_breakpoint(request); item; item = item->next) {
        int64_t offset = argument_integer(request, item, "offset", INT32_MIN, INT32_MAX, 0);
        add_wish(request, wishes, item, argument_required_text(request, item, "instructionReference"),
                 (struct breakpoint_wish){GROUP_INSTRUCTION, .number = offset});
    }
    return replace_group(request, GROUP_INSTRUCTION, NULL, wishes);
}

static const char *const access_types[] = {"read", "write", "readWrite"};

static enum pw_break_kind read_access_type(struct request *request, const cJSON *item)
{
    static const enum pw_break_kind kinds[] = {PW_BREAK_READ, PW_BREAK_WRITE, PW_BREAK_ACCESS};
    const char *type = argument_text(request, item, "accessType");
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (g_strcmp0(type, access_types[i]) == 0)
            return kinds[i];
    if (type)
        request_refuse(request, "accessType", "read, write or readWrite");
    return PW_BREAK_WRITE;
}

static bool answer_set_data_breakpoints(struct request *request)
{
    g_autoptr(GArray) wishes = new_wishes();
    for (const cJSON *item = first_breakpoint(request); item; item = item->next)
        add_wish(request, wishes, item, argument_required_text(request, item, "dataId"),
                 (struct breakpoint_wish){GROUP_DATA, .kind = read_access_type(request, item)});
    return replace_group(request, GROUP_DATA, NULL, wishes);
}

static bool answer_set_exception_breakpoints(struct request *request)
{
    const struct breakpoint_wish wish = {.group = GROUP_EXCEPTION};
    g_autoptr(GArray) wishes = new_wishes();
    g_auto(GStrv) filters = argument_texts(request, request->arguments, "filters");
    for (char **filter = filters; *filter; filter++)
        add_wish(request, wishes, NULL, *filter, wish);
    for (const cJSON *item = argument_objects(request, request->arguments, "filterOptions"); item; item = item->next)
        add_wish(request, wishes, item, argument_required_text(request, item, "filterId"), wish);
    return replace_group(request, GROUP_EXCEPTION, NULL, wishes);
}

static bool find_data(struct dap *dap, int64_t reference, const char *name, struct variable *data,
                      struct pw_error *error)
{
    struct place place;
    if (reference)
        return variable_find(dap, reference, name, data, error) &&
               (data->kind == VARIABLE_MEMORY || error_set(error, PW_ERROR_USAGE, "only memory can be watched"));
    if (!place_evaluate(dap, name, 0, &place, error))
        return false;
    if (!variable_by_label(dap, name, data))
        *data = (struct variable){.kind = VARIABLE_MEMORY, .place = place, .size = 1};
    return true;
}

/* By its name if it has one, so that a breakpoint follows it through a rebuild. */
static char *data_id(const struct dap *dap, struct place first, int64_t size)
{
    g_autofree char *name = place_expression(dap, first);
    return size == 1 ? g_steal_pointer(&name) : g_strdup_printf("%s..%s+%" PRId64, name, name, size - 1);
}

static bool answer_data_breakpoint_info(struct request *request)
{
    const char *name = argument_required_text(request, request->arguments, "name");
    int64_t reference = argument_integer(request, request->arguments, "variablesReference", 0, INT32_MAX, 0);
    unsigned bytes = (unsigned)argument_integer(request, request->arguments, "bytes", 0, MEMORY_SIZE, 0);
    struct variable data;
    struct pw_error problem;
    if (!request_is_good(request))
        return false;
    if (!find_data(request->dap, reference, name, &data, &problem)) {
        cJSON_AddNullToObject(request->body, "dataId");
        cJSON_AddStringToObject(request->body, "description", problem.message);
        return true;
    }
    struct place first = data.place;
    int64_t size = MAX(place_room(request->dap, first, bytes ? bytes : data.size), 1);
    g_autofree char *label = pw_label_in(request->dap->machine, first.space, (uint16_t)first.address, PW_REACH_OPERAND);
    g_autofree char *id = data_id(request->dap, first, size), *start = place_in_hex(first);
    cJSON_AddStringToObject(request->body, "dataId", id);
    json_add_format(request->body, "description", "%s%s%s..&%04" PRIX64, label ? label : "", label ? ", " : "", start,
                    first.address + size - 1);
    cJSON_AddTrueToObject(request->body, "canPersist");
    cJSON_AddItemToObject(request->body, "accessTypes",
                          cJSON_CreateStringArray(access_types, G_N_ELEMENTS(access_types)));
    return true;
}

const struct request_type breakpoint_requests[] = {
    {"setBreakpoints", answer_set_breakpoints, NEEDS_NOTHING, IN_TURN},
    {"setFunctionBreakpoints", answer_set_function_breakpoints, NEEDS_NOTHING, IN_TURN},
    {"setInstructionBreakpoints", answer_set_instruction_breakpoints, NEEDS_NOTHING, IN_TURN},
    {"setDataBreakpoints", answer_set_data_breakpoints, NEEDS_NOTHING, IN_TURN},
    {"setExceptionBreakpoints", answer_set_exception_breakpoints, NEEDS_NOTHING, IN_TURN},
    {"dataBreakpointInfo", answer_data_breakpoint_info, NEEDS_MACHINE, IN_TURN},
    {0},
};

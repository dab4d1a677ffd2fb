/* Showing and setting variables. */
#include "dap/variables.h"

#include <inttypes.h>
#include <string.h>

enum { BYTES_SHOWN = 16 };

bool format_argument_is_hex(struct request *request)
{
    return argument_flag(request, argument_object(request, request->arguments, "format"), "hex", false);
}

void format_number(GString *out, int64_t value, bool hex)
{
    if (hex)
        g_string_append_printf(out, "&%02" PRIX64, (uint64_t)value);
    else if (value < 10)
        g_string_append_printf(out, "%" PRId64, value);
    else
        g_string_append_printf(out, "%" PRId64 " (&%02" PRIX64 ")", value, (uint64_t)value);
}

static void format_memory(GString *out, const struct dap *dap, const struct variable *variable, bool hex)
{
    uint8_t bytes[BYTES_SHOWN];
    for (unsigned i = 0; i < BYTES_SHOWN; i++)
        bytes[i] = place_peek(dap, (struct place){variable->place.space, variable->place.address + i});
    if (variable->size <= 2) {
        format_number(out, bytes[0] | (variable->size == 2 ? bytes[1] << 8 : 0), hex);
        return;
    }
    for (unsigned i = 0; i < MIN(variable->size, BYTES_SHOWN); i++)
        g_string_append_printf(out, "%s&%02X", i ? " " : "", bytes[i]);
    g_string_append(out, variable->size > BYTES_SHOWN ? " ..." : "");
}

void format_variable(GString *out, const struct dap *dap, const struct variable *variable, bool hex)
{
    if (variable->kind == VARIABLE_REGISTER)
        format_number(out, pw_get_register(dap->machine, variable->target), hex || variable->target == PW_PC);
    else if (variable->kind == VARIABLE_FLAG)
        g_string_append_c(out, pw_get_register(dap->machine, PW_P) & variable->target ? '1' : '0');
    else if (variable->kind == VARIABLE_MEMORY)
        format_memory(out, dap, variable, hex);
    else
        g_string_append(out, variable->text);
}

static void add_value(const struct dap *dap, cJSON *json, const struct variable *variable, bool hex)
{
    g_autoptr(GString) value = g_string_new(NULL);
    format_variable(value, dap, variable, hex);
    cJSON_AddStringToObject(json, "value", value->str);
    json_add_integer(json, "variablesReference", variable->children);
    if (dap->client.takes_types && variable->size > 2)
        json_add_format(json, "type", "%u bytes", variable->size);
    else if (dap->client.takes_types && variable->size)
        cJSON_AddStringToObject(json, "type", variable->size == 2 ? "word" : "byte");
    if (variable->kind == VARIABLE_MEMORY || variable->kind == VARIABLE_BANK)
        json_add_place(json, "memoryReference", variable->place);
    else if (variable->kind == VARIABLE_REGISTER && variable->target == PW_PC)
        json_add_place(json, "memoryReference", place_of_pc(dap));
}

static bool can_be_set(const struct variable *variable)
{
    return variable->kind < VARIABLE_BANK && variable->size <= 2;
}

static void add_variable(const struct dap *dap, cJSON *json, const struct variable *variable, bool hex)
{
    cJSON_AddStringToObject(json, "name", variable->name);
    add_value(dap, json, variable, hex);
    if (!can_be_set(variable)) {
        cJSON *attributes = cJSON_AddArrayToObject(cJSON_AddObjectToObject(json, "presentationHint"), "attributes");
        cJSON_AddItemToArray(attributes, cJSON_CreateString("readOnly"));
    } else if (variable->kind == VARIABLE_REGISTER) {
        bool is_taken = pw_find_symbol(dap->machine, variable->name, &(int64_t){0});
        json_add_format(json, "evaluateName", "%s%s", is_taken ? "%" : "", variable->name);
    } else if (variable->kind == VARIABLE_MEMORY) {
        g_autofree char *address = place_expression(dap, variable->place);
        json_add_format(json, "evaluateName", "%s(%s)", variable->size == 2 ? "word" : "?", address);
    }
}

static cJSON *add_scope(cJSON *scopes, const char *name, int64_t reference)
{
    cJSON *scope = json_append_object(scopes);
    cJSON_AddStringToObject(scope, "name", name);
    json_add_integer(scope, "variablesReference", reference);
    cJSON_AddFalseToObject(scope, "expensive");
    return scope;
}

static bool answer_scopes(struct request *request)
{
    struct stack_frame frame = stack_argument_frame(request);
    cJSON *scopes = cJSON_AddArrayToObject(request->body, "scopes");
    g_autoptr(GArray) used = variables_list(request->dap, LIST_ROUTINE + frame.address, NULL);
    cJSON_AddStringToObject(add_scope(scopes, "Registers", LIST_REGISTERS), "presentationHint", "registers");
    if (used->len)
        cJSON_AddStringToObject(add_scope(scopes, "Routine", LIST_ROUTINE + frame.address), "presentationHint",
                                "locals");
    add_scope(scopes, "Zero page", LIST_ZERO_PAGE);
    add_scope(scopes, "Stack", LIST_STACK);
    add_scope(scopes, "Devices", LIST_DEVICES);
    add_scope(scopes, "Banks", LIST_BANKS);
    return request_is_good(request);
}

static int64_t reference_argument(struct request *request)
{
    return argument_integer(request, request->arguments, "variablesReference", 1, INT32_MAX, REQUIRED);
}

static bool answer_variables(struct request *request)
{
    int64_t reference = reference_argument(request);
    int64_t start = argument_integer(request, request->arguments, "start", 0, INT32_MAX, 0);
    int64_t count = argument_integer(request, request->arguments, "count", 0, INT32_MAX, 0);
    bool hex = format_argument_is_hex(request);
    /* No list is long enough to be offered in pages, so every variable counts as named. */
    bool wants_none = g_strcmp0(argument_text(request, request->arguments, "filter"), "indexed") == 0;
    g_autoptr(GArray) list = request_is_good(request) ? variables_list(request->dap, reference, &request->error) : NULL;
    if (!list)
        return false;
    cJSON *variables = cJSON_AddArrayToObject(request->body, "variables");
    for (int64_t i = start; i < list->len && (!count || i < start + count) && !wants_none; i++)
        add_variable(request->dap, json_append_object(variables), &g_array_index(list, struct variable, i), hex);
    return true;
}

/* An editor offers the old value for editing, so "75 (&4A)" is 75, and so is a label's "112 (&70), holding 75". */
static bool read_value(struct dap *dap, const char *text, int64_t *value, struct pw_error *error)
{
    const char *holding = strstr(text, HOLDING);
    g_auto(GStrv) parts =
        g_regex_split_simple("(?<=[0-9]) \\(&[0-9A-F]+\\)$", holding ? holding + strlen(HOLDING) : text, 0, 0);
    return pw_evaluate(dap->machine, parts[0] ? parts[0] : "", value, error);
}

static bool store(struct dap *dap, const struct variable *variable, uint16_t value, struct pw_error *error)
{
    unsigned p = pw_get_register(dap->machine, PW_P);
    const uint8_t bytes[] = {(uint8_t)value, (uint8_t)(value >> 8)};
    if (variable->kind == VARIABLE_MEMORY)
        return pw_write_memory(dap->machine, variable->place.space, (uint16_t)variable->place.address, bytes,
                               variable->size, error);
    if (variable->kind == VARIABLE_FLAG)
        pw_set_register(dap->machine, PW_P, (uint16_t)(value ? p | variable->target : p & ~variable->target));
    else
        pw_set_register(dap->machine, variable->target, value);
    return true;
}

static bool set_to_argument(struct request *request, const struct variable *variable, const char *name)
{
    struct dap *dap = request->dap;
    const char *text = argument_required_text(request, request->arguments, "value");
    bool hex = format_argument_is_hex(request);
    int64_t value;
    if (!request_is_good(request))
        return false;
    if (!can_be_set(variable))
        return error_set(&request->error, PW_ERROR_USAGE, "%s cannot be set%s", name,
                         variable->size ? " as a whole; set its bytes" : "");
    if (!read_value(dap, text, &value, &request->error))
        return false;
    int64_t most = variable->kind == VARIABLE_FLAG ? 1 : (1 << 8 * variable->size) - 1;
    if (value > most || value < (variable->kind == VARIABLE_FLAG ? 0 : -(most + 1) / 2))
        return error_set(&request->error, PW_ERROR_USAGE, "%" PRId64 " does not fit in %s", value, name);
    if (!store(dap, variable, (uint16_t)(value & most), &request->error))
        return false;
    add_value(dap, request->body, variable, hex);
    dap_invalidate(dap);
    return true;
}

static bool answer_set_variable(struct request *request)
{
    int64_t reference = reference_argument(request);
    const char *name = argument_required_text(request, request->arguments, "name");
    struct variable variable;
    return request_is_good(request) && variable_find(request->dap, reference, name, &variable, &request->error) &&
           set_to_argument(request, &variable, name);
}

static bool answer_set_expression(struct request *request)
{
    g_autofree char *text = g_strstrip(g_strdup(argument_required_text(request, request->arguments, "expression")));
    struct variable variable;
    return request_is_good(request) && variable_by_expression(request->dap, text, &variable, &request->error) &&
           set_to_argument(request, &variable, text);
}

const struct request_type variable_requests[] = {
    {"scopes", answer_scopes, NEEDS_MACHINE, IN_TURN},
    {"variables", answer_variables, NEEDS_MACHINE, IN_TURN},
    {"setVariable", answer_set_variable, NEEDS_MACHINE, IN_TURN},
    {"setExpression", answer_set_expression, NEEDS_MACHINE, IN_TURN},
    {0},
};

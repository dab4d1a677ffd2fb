#include "dap/request.h"

#include <inttypes.h>
#include <string.h>

bool request_is_good(const struct request *request)
{
    return request->error.code == PW_ERROR_NONE;
}

bool request_refuse(struct request *request, const char *key, const char *wanted)
{
    return request_is_good(request) && error_set(&request->error, PW_ERROR_USAGE, "\"%s\" must be %s", key, wanted);
}

static const cJSON *member(const cJSON *object, const char *key)
{
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(object, key);
    return cJSON_IsNull(item) ? NULL : item;
}

static const char *text_of(struct request *request, const cJSON *item, const char *key)
{
    const char *text = cJSON_GetStringValue(item);
    if (text && strlen(text) <= DAP_TEXT_LIMIT)
        return text;
    g_autofree char *wanted = g_strdup_printf("a string of at most %d bytes", DAP_TEXT_LIMIT);
    request_refuse(request, key, text ? wanted : "a string");
    return "";
}

const char *argument_text(struct request *request, const cJSON *object, const char *key)
{
    return member(object, key) ? argument_required_text(request, object, key) : NULL;
}

const char *argument_required_text(struct request *request, const cJSON *object, const char *key)
{
    return text_of(request, member(object, key), key);
}

int64_t argument_integer(struct request *request, const cJSON *object, const char *key, int64_t least, int64_t most,
                         int64_t fallback)
{
    const cJSON *item = member(object, key);
    if (!item && fallback != REQUIRED)
        return fallback;
    double value = cJSON_GetNumberValue(item); /* NaN if it is no number */
    if (value >= (double)least && value <= (double)most && value == (double)(int64_t)value)
        return (int64_t)value;
    g_autofree char *wanted = g_strdup_printf("a whole number from %" PRId64 " to %" PRId64, least, most);
    request_refuse(request, key, wanted);
    return least;
}

bool argument_flag(struct request *request, const cJSON *object, const char *key, bool fallback)
{
    const cJSON *item = member(object, key);
    if (item && !cJSON_IsBool(item))
        return request_refuse(request, key, "true or false");
    return item ? cJSON_IsTrue(item) : fallback;
}

/* Lua has one empty table for both, so nvim-dap may send either for the other. */
static bool is_empty(const cJSON *item)
{
    return !item || ((cJSON_IsArray(item) || cJSON_IsObject(item)) && !item->child);
}

const cJSON *argument_object(struct request *request, const cJSON *object, const char *key)
{
    const cJSON *item = member(object, key);
    if (cJSON_IsObject(item))
        return item;
    if (!is_empty(item))
        request_refuse(request, key, "an object");
    return NULL;
}

const cJSON *argument_objects(struct request *request, const cJSON *object, const char *key)
{
    const cJSON *list = member(object, key);
    if (is_empty(list))
        return NULL;
    bool good = cJSON_IsArray(list);
    for (const cJSON *item = list->child; item; item = item->next)
        good = good && cJSON_IsObject(item);
    if (!good)
        request_refuse(request, key, "a list of objects");
    return good ? list->child : NULL;
}

char **argument_texts(struct request *request, const cJSON *object, const char *key)
{
    const cJSON *list = member(object, key);
    g_autoptr(GStrvBuilder) texts = g_strv_builder_new();
    if (!is_empty(list) && !cJSON_IsArray(list))
        g_strv_builder_add(texts, text_of(request, list, key));
    else if (list)
        for (const cJSON *item = list->child; item; item = item->next)
            g_strv_builder_add(texts, text_of(request, item, key));
    return g_strv_builder_end(texts);
}

cJSON *json_append_object(cJSON *array)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

void json_add_integer(cJSON *object, const char *key, int64_t value)
{
    cJSON_AddNumberToObject(object, key, (double)value);
}

void json_add_format(cJSON *object, const char *key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    cJSON_AddStringToObject(object, key, text);
}

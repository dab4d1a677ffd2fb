/* The arguments that say where: addresses, ranges, banks and source lines. */
#include "monitor/monitor_parts.h"

#include <limits.h>
#include <string.h>

static bool choose_space(struct call *call, struct place *place, enum memory_space space)
{
    if (space != SPACE_CPU && place->space != SPACE_CPU && space != place->space)
        return error_set(call->error, PW_ERROR_USAGE, "this names both %s and %s", memory_space_name(place->space),
                         memory_space_name(space));
    place->space = space == SPACE_CPU ? place->space : space;
    return true;
}

static bool read_end(struct call *call, struct place *place, uint16_t *address, struct expression **kept)
{
    int64_t value;
    AUTO_EXPRESSION expression = args_bounded(call, "an address", 0, UINT16_MAX, &value);
    if (!expression || !choose_space(call, place, expression_space(expression, (uint16_t)value)))
        return false;
    *address = (uint16_t)value;
    if (kept)
        *kept = memory_take(&expression);
    return true;
}

bool args_address(struct call *call, struct place *place, struct anchor *anchor)
{
    bool good = read_end(call, place, &place->first, anchor ? &anchor->first : NULL);
    place->last = place->first;
    return good;
}

bool args_range(struct call *call, struct place *place, struct anchor *anchor)
{
    if (!args_address(call, place, anchor) ||
        (args_take(call, "..") && !read_end(call, place, &place->last, anchor ? &anchor->last : NULL)))
        return false;
    return place->first <= place->last ||
           error_set(call->error, PW_ERROR_USAGE, "the range &%04X..&%04X ends before it starts", place->first,
                     place->last);
}

bool args_more_than_bank(const struct call *call)
{
    return args_remain(call) && !args_at_keyword(call, "bank");
}

bool args_bank(struct call *call, struct place *place, bool may_be_value)
{
    if ((may_be_value && !args_at_keyword(call, "bank")) || !args_take(call, "bank"))
        return true;
    for (enum memory_space space = SPACE_MAIN; space < SPACE_BANK; space++)
        if (args_at_keyword(call, space_short_name(space)) && args_take(call, space_short_name(space)))
            return choose_space(call, place, space);
    int64_t bank;
    return args_number(call, "the bank", 0, SIDEWAYS_SLOTS - 1, &bank) &&
           choose_space(call, place, (enum memory_space)(SPACE_BANK + bank));
}

bool args_at_source_line(const struct call *call)
{
    size_t name = strcspn(call->rest, " \t"), length = name;
    while (name && ascii_is_digit(call->rest[name - 1]))
        name--;
    if (name < 2 || name == length || call->rest[name - 1] != ':')
        return *call->rest == '"';
    AUTO_FREE char *file = text_copy_part(call->rest, name - 1);
    return !strchr(file, '?') && symbols_name_length(call->symbols, call->rest) < name &&
           !space_by_name(file, &(enum memory_space){0});
}

char *args_source_line(struct call *call, unsigned *line)
{
    AUTO_FREE char *file = args_word(call);
    if (!file)
        return NULL;
    char *colon = strrchr(file, ':'), *end = NULL;
    long long number = colon && ascii_is_digit(colon[1]) ? strtoll(colon + 1, &end, 10) : 0;
    if (number < 1 || number > INT_MAX || *end) {
        error_set(call->error, PW_ERROR_USAGE, "expected FILE:LINE, not \"%.200s\"", file);
        return NULL;
    }
    *colon = '\0';
    *line = (unsigned)number;
    return memory_take(&file);
}

#include "debug/variables.h"

#include "base/containers.h"

#include <string.h>

struct variable {
    int64_t value;
    UT_hash_handle hh;
    char name[];
};

struct variables {
    struct variable *by_name, **in_order;
};

struct variables *variables_new(void)
{
    return memory_new(sizeof(struct variables));
}

void variables_free(struct variables *variables)
{
    if (!variables)
        return;
    HASH_CLEAR(hh, variables->by_name);
    for (size_t i = 0; i < arrlenu(variables->in_order); i++)
        free(variables->in_order[i]);
    arrfree(variables->in_order);
    free(variables);
}

int64_t *variables_find(const struct variables *variables, const char *name)
{
    struct variable *variable = NULL;
    if (variables)
        HASH_FIND_STR(variables->by_name, name, variable);
    return variable ? &variable->value : NULL;
}

int64_t *variables_cell(struct variables *variables, const char *name)
{
    int64_t *cell = variables_find(variables, name);
    if (cell)
        return cell;
    size_t length = strlen(name);
    struct variable *variable = memory_new(sizeof *variable + length + 1);
    memcpy(variable->name, name, length + 1);
    HASH_ADD_KEYPTR(hh, variables->by_name, variable->name, length, variable);
    arrput(variables->in_order, variable);
    return &variable->value;
}

const char *variables_name(const struct variables *variables, size_t index)
{
    return variables && index < arrlenu(variables->in_order) ? variables->in_order[index]->name : NULL;
}

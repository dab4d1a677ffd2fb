#define STB_DS_IMPLEMENTATION
#include "base/containers.h"

void array_free_at(void *array)
{
    char *elements = memory_take(array);
    arrfree(elements);
}

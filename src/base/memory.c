#include "base/memory.h"

#include <string.h>

static void *checked(void *memory)
{
    if (!memory)
        abort();
    return memory;
}

void *memory_new(size_t size)
{
    return checked(calloc(1, MAX(size, 1)));
}

void *memory_resize(void *memory, size_t size)
{
    return checked(realloc(memory, MAX(size, 1)));
}

void *memory_copy(const void *bytes, size_t size)
{
    void *copy = memory_resize(NULL, size);
    return size ? memcpy(copy, bytes, size) : copy;
}

void memory_free_at(void *pointer)
{
    free(memory_take(pointer));
}

void *memory_take(void *pointer)
{
    void *memory, *none = NULL;
    memcpy(&memory, pointer, sizeof memory);
    memcpy(pointer, &none, sizeof none);
    return memory;
}

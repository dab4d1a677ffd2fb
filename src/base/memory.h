/* Allocation that ends the program if there is no memory: every input has a limit, so that is not a user's error.
 * Release each result with free. */
#ifndef PITWALL_BASE_MEMORY_H
#define PITWALL_BASE_MEMORY_H
#include "base/macros.h"

#include <stdlib.h>

/* Full of zeros. */
void *memory_new(size_t size) __attribute__((returns_nonnull, malloc));
void *memory_resize(void *memory, size_t size) __attribute__((returns_nonnull));
void *memory_copy(const void *bytes, size_t size) __attribute__((returns_nonnull, malloc));

/* Both take the address of a pointer. The second leaves NULL there, so that AUTO_FREE lets the memory live. */
void memory_free_at(void *pointer);
void *memory_take(void *pointer);

#define AUTO_FREE SCOPED(memory_free_at)
#endif

/* Growing arrays are stb_ds's: a plain pointer that starts as NULL, with arrput, arrlenu, arrdel and arrfree.
 * Hash tables are uthash's, because stb_ds's share a seed that machines on several threads would race for. */
#ifndef PITWALL_BASE_CONTAINERS_H
#define PITWALL_BASE_CONTAINERS_H
#include "base/memory.h"

#define STBDS_REALLOC(context, memory, size) memory_resize(memory, size)
#define STBDS_FREE(context, memory) free(memory)
#include <stb/stb_ds.h>

#define uthash_malloc(size) memory_resize(NULL, size)
#define uthash_fatal(message) abort()
#include <uthash.h>

/* Takes the address of an array. */
void array_free_at(void *array);
#define AUTO_ARRAY SCOPED(array_free_at)
#endif

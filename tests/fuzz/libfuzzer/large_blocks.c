/* ASan maps each large block afresh, and faulting its pages in would take half of a fuzzer's time. So those that are
 * freed are kept, poisoned, for the next request of just that size. fuzz.cmake has the linker send the calls here. */
#include "fuzz/wrap.h"

#include <stdlib.h>
#include <string.h>

/* The sanitizer's own, declared here so that no other build needs its headers. */
size_t size_of_block(const void *block) __asm__("__sanitizer_get_allocated_size");
int is_live_block(const void *block) __asm__("__sanitizer_get_ownership");
void poison(const void *start, size_t size) __asm__("__asan_poison_memory_region");
void unpoison(const void *start, size_t size) __asm__("__asan_unpoison_memory_region");
int is_poisoned(const void *address) __asm__("__asan_address_is_poisoned");

enum { SMALLEST = 100 << 10, LARGEST = 8 << 20, SLOTS = 96 };

static struct slot {
    void *block;
    size_t size;
} slots[SLOTS];
static size_t oldest;

static int is_large(size_t size)
{
    return size >= SMALLEST && size <= LARGEST;
}

static void *take_kept(size_t size)
{
    for (size_t age = 0; is_large(size) && age < SLOTS; age++) {
        struct slot *slot = &slots[(oldest + age) % SLOTS];
        if (slot->size == size) {
            void *block = slot->block;
            *slot = (struct slot){0};
            unpoison(block, size);
            return block;
        }
    }
    return NULL;
}

WRAP(void, free, (void *block))
{
    size_t size = block && is_live_block(block) ? size_of_block(block) : 0;
    if (!is_large(size)) {
        real_free(block);
        return;
    }
    if (is_poisoned(block))
        abort(); /* It is being freed twice. */
    poison(block, size);
    real_free(slots[oldest].block);
    slots[oldest] = (struct slot){block, size};
    oldest = (oldest + 1) % SLOTS;
}

WRAP(void *, malloc, (size_t size))
{
    void *block = take_kept(size);
    return block ? block : real_malloc(size);
}

WRAP(void *, calloc, (size_t count, size_t size))
{
    void *block = count <= LARGEST && size <= LARGEST ? take_kept(count * size) : NULL;
    return block ? memset(block, 0, count * size) : real_calloc(count, size);
}

WRAP(void *, realloc, (void *old, size_t size))
{
    if (!is_large(size))
        return real_realloc(old, size);
    size_t old_size = old ? size_of_block(old) : 0;
    void *block = wrapped_malloc(size);
    if (block && old) {
        memcpy(block, old, old_size < size ? old_size : size);
        wrapped_free(old);
    }
    return block;
}

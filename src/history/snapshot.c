/* Blocks are small, because a game's writes are scattered, and grouped in shared pages, because most of a machine is
 * sideways RAM that nothing touches and a flat table of blocks would outweigh what changed. */
#include "history/snapshot.h"

#include "base/memory.h"
#include "machine/state.h"

#include <string.h>

enum {
    BLOCK_SIZE = 256,
    PAGE_BLOCKS = 16,
    PAGE_BYTES = BLOCK_SIZE * PAGE_BLOCKS,
    PAGES = (sizeof(struct machine_state) + PAGE_BYTES - 1) / PAGE_BYTES,
};

struct block {
    uint8_t bytes[BLOCK_SIZE];
    unsigned users;
};

struct page {
    struct block *blocks[PAGE_BLOCKS]; /* NULL past the end of the state */
    unsigned users;
};

struct snapshot {
    struct page *pages[PAGES];
};

static size_t block_size_at(size_t offset)
{
    return offset < sizeof(struct machine_state) ? MIN(sizeof(struct machine_state) - offset, BLOCK_SIZE) : 0;
}

static struct block *block_holding(const uint8_t *bytes, size_t size, struct block *like)
{
    if (like && memcmp(like->bytes, bytes, size) == 0)
        return like;
    struct block *block = memory_resize(NULL, sizeof(struct block));
    memcpy(block->bytes, bytes, size);
    block->users = 0;
    return block;
}

static struct page *page_holding(const uint8_t *state, size_t offset, struct page *like)
{
    struct page page = {0};
    for (size_t i = 0; i < PAGE_BLOCKS && block_size_at(offset) > 0; i++, offset += BLOCK_SIZE) {
        /* With nothing older to go by, a run of blank blocks becomes one. */
        struct block *before = i > 0 ? page.blocks[i - 1] : NULL;
        page.blocks[i] = block_holding(state + offset, block_size_at(offset), like ? like->blocks[i] : before);
    }
    if (like && memcmp(page.blocks, like->blocks, sizeof page.blocks) == 0)
        return like;
    for (size_t i = 0; i < PAGE_BLOCKS && page.blocks[i]; i++)
        page.blocks[i]->users++;
    return memory_copy(&page, sizeof page);
}

struct snapshot *snapshot_new(const struct machine_state *state, const struct snapshot *like)
{
    struct snapshot *snapshot = memory_resize(NULL, sizeof(struct snapshot));
    for (size_t i = 0; i < PAGES; i++) {
        snapshot->pages[i] = page_holding((const uint8_t *)state, i * PAGE_BYTES, like ? like->pages[i] : NULL);
        snapshot->pages[i]->users++;
    }
    return snapshot;
}

static void page_release(struct page *page)
{
    if (--page->users > 0)
        return;
    for (size_t i = 0; i < PAGE_BLOCKS && page->blocks[i]; i++)
        if (--page->blocks[i]->users == 0)
            free(page->blocks[i]);
    free(page);
}

void snapshot_free(struct snapshot *snapshot)
{
    for (size_t i = 0; snapshot && i < PAGES; i++)
        page_release(snapshot->pages[i]);
    free(snapshot);
}

void snapshot_read(const struct snapshot *snapshot, struct machine_state *state)
{
    for (size_t offset = 0; offset < sizeof *state; offset += BLOCK_SIZE) {
        const struct page *page = snapshot->pages[offset / PAGE_BYTES];
        memcpy((uint8_t *)state + offset, page->blocks[offset / BLOCK_SIZE % PAGE_BLOCKS]->bytes,
               block_size_at(offset));
    }
}

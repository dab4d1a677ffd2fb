#include "debug/witness.h"

#include "base/containers.h"

void witness_note(struct witness *witness, uint64_t cycle)
{
    struct stretch joined = {witness->since, cycle};
    if (joined.after >= joined.last)
        return;
    for (size_t i = arrlenu(witness->seen); i-- > 0;) {
        struct stretch other = witness->seen[i];
        if (other.after <= joined.last && joined.after <= other.last) {
            joined = (struct stretch){MIN(joined.after, other.after), MAX(joined.last, other.last)};
            arrdelswap(witness->seen, i);
        }
    }
    arrput(witness->seen, joined);
}

void witness_forget_after(struct witness *witness, uint64_t cycle)
{
    for (size_t i = arrlenu(witness->seen); i-- > 0;) {
        witness->seen[i].last = MIN(witness->seen[i].last, cycle);
        if (witness->seen[i].after >= cycle)
            arrdelswap(witness->seen, i);
    }
}

bool witness_has_seen(const struct witness *witness, uint64_t cycle)
{
    for (size_t i = 0; i < arrlenu(witness->seen); i++)
        if (cycle > witness->seen[i].after && cycle <= witness->seen[i].last)
            return true;
    return false;
}

uint64_t witness_next_edge(const struct witness *witness, uint64_t cycle)
{
    uint64_t next = UINT64_MAX;
    for (size_t i = 0; i < arrlenu(witness->seen); i++) {
        uint64_t edge = witness->seen[i].after > cycle ? witness->seen[i].after : witness->seen[i].last;
        next = edge > cycle ? MIN(next, edge) : next;
    }
    return next;
}

void witness_free(struct witness *witness)
{
    arrfree(witness->seen);
}

/* What a log or an observer has seen of the machine's present history, so that it does not see a replay as news. */
#ifndef PITWALL_DEBUG_WITNESS_H
#define PITWALL_DEBUG_WITNESS_H
#include <stdbool.h>
#include <stdint.h>

struct witness {
    struct stretch {
        uint64_t after, last;
    } * seen;
    uint64_t since; /* the start of what it is seeing now */
};

/* It has seen all from `since` to this cycle. */
void witness_note(struct witness *witness, uint64_t cycle);
/* What follows this cycle will be different. */
void witness_forget_after(struct witness *witness, uint64_t cycle);
bool witness_has_seen(const struct witness *witness, uint64_t cycle);
/* The next cycle after this one at which what it has seen starts or ends, or UINT64_MAX. */
uint64_t witness_next_edge(const struct witness *witness, uint64_t cycle);
void witness_free(struct witness *witness);
#endif

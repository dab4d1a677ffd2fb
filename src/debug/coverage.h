/* What has been done with each byte, and by whom, in the time that motions have run forwards since a start.
 * Before any start every answer is empty. SPACE_CPU means what is paged in now. */
#ifndef PITWALL_DEBUG_COVERAGE_H
#define PITWALL_DEBUG_COVERAGE_H
#include "debug/debugger.h"
#include <pitwall/coverage.h>

void coverage_start(struct debugger *debugger);
void coverage_stop(struct debugger *debugger);
bool coverage_is_on(const struct debugger *debugger);
bool coverage_exists(const struct debugger *debugger);
/* Whether there were more references than could be kept. */
bool coverage_is_full(const struct debugger *debugger);

/* Each enum pw_use. The space must hold all the bytes. */
void coverage_read(const struct debugger *debugger, enum memory_space space, uint16_t first, uint8_t *uses,
                   size_t size);
bool coverage_take_activity(struct debugger *debugger, uint8_t uses[ADDRESS_COUNT]);

struct coverage_site {
    uint64_t runs, taken; /* the second, of a branch */
    bool has_run;
    uint8_t opcode; /* when it last did */
};
struct coverage_site coverage_site(const struct debugger *debugger, enum memory_space space, uint16_t address);

/* An array, by kind and then by place. */
struct pw_reference *coverage_references(const struct debugger *debugger, enum memory_space space, uint16_t first,
                                         uint16_t last);
/* The same for calls and jumps alone, with one for each address reached, by that address. */
struct pw_reference *coverage_arrivals(const struct debugger *debugger, enum memory_space space, uint16_t first,
                                       uint16_t last);

bool coverage_write_lcov(const struct debugger *debugger, struct buffer *out, struct pw_error *error);
#endif

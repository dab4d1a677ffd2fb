/* Addresses, with their banks, to and from the client. A memory reference must read as a number, so one in a bank has
 * two more hex digits in front: 0x1E8003 is 14:&8003. */
#ifndef PITWALL_DAP_PLACES_H
#define PITWALL_DAP_PLACES_H
#include "dap/parts.h"

struct place {
    enum pw_space space;
    int64_t address; /* which need not be in memory */
};

/* From a memory reference or an expression. That must be an address, though with the offset it need not be. */
bool place_evaluate(struct dap *dap, const char *text, int64_t offset, struct place *place, struct pw_error *error);
/* The same, but the sum must be an address too. */
bool place_evaluate_within(struct dap *dap, const char *text, int64_t offset, struct place *place,
                           struct pw_error *error);
/* With its bank, if it is in a sideways one or in shadow RAM. */
struct place place_of_pc(const struct dap *dap);
/* How many bytes there are from there on without a break, up to `most`. */
int64_t place_room(const struct dap *dap, struct place place, int64_t most);
uint8_t place_peek(const struct dap *dap, struct place place);

void json_add_place(cJSON *object, const char *key, struct place place);
/* Free these with g_free. The first is "&4A91" or "14:&8003". The second is "Name+26" if it can be, or else that. */
char *place_in_hex(struct place place);
char *place_name(const struct dap *dap, struct place place, enum pw_reach reach);
/* One that place_evaluate takes back to it, by name if it can. */
char *place_expression(const struct dap *dap, struct place place);
#endif

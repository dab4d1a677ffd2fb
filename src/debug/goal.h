/* What `until` is waiting for, and how far the machine can run at full speed with no risk of passing it. */
#ifndef PITWALL_DEBUG_GOAL_H
#define PITWALL_DEBUG_GOAL_H
#include "debug/expression.h"

struct goal;

/* NULL if the expression has to be tested at every step. It must outlive the goal, and its variables stay as they are.
 */
struct goal *goal_new(const struct expression *expression, const struct machine *machine);
/* For pc to have a value. */
struct goal *goal_new_place(uint16_t pc);
void goal_free(struct goal *goal);
void goal_add_traps(const struct goal *goal, struct machine *machine);
/* For how many cycles the expression is sure to stay zero, unless one of those traps stops the run or there is an
 * input. It may be 0, or NEVER. */
uint64_t goal_distance(const struct goal *goal, const struct machine *machine);
#endif

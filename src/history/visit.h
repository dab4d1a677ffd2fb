/* A second machine that goes over the past, while the first stays where it is or runs on. */
#ifndef PITWALL_HISTORY_VISIT_H
#define PITWALL_HISTORY_VISIT_H
#include "history/history.h"

struct visit {
    struct history *history;
    struct machine *twin;
    size_t next_input;
};

/* It is nowhere until it has jumped. */
struct visit visit_new(struct history *history);
void visit_free(struct visit *visit);
#define AUTO_VISIT SCOPED(visit_free) struct visit

/* To the latest keyframe at or before a cycle, or else the first. It costs no replay. */
void visit_jump(struct visit *visit, uint64_t cycle);
/* On from there to the first boundary at or after the cycle, past any traps. */
void visit_seek(struct visit *visit, uint64_t cycle);
/* Whether the inputs and discs that it needs are still kept, now that the first machine has run on. */
bool visit_can_go_on(struct visit *visit);

/* As machine_run and machine_step, with the log's inputs. */
struct machine_stop visit_run(struct visit *visit, uint64_t until);
struct machine_stop visit_step(struct visit *visit);
#endif

#include "history/visit.h"

#include "history/timeline.h"

struct visit visit_new(struct history *history)
{
    return (struct visit){.history = history, .twin = machine_new_twin(history->machine)};
}

void visit_free(struct visit *visit)
{
    machine_free(memory_take(&visit->twin));
}

void visit_jump(struct visit *visit, uint64_t cycle)
{
    const struct keyframe *keyframe = keyframe_at(visit->history, cycle);
    snapshot_read(keyframe->snapshot, visit->history->scratch);
    machine_adopt_state(visit->twin, visit->history->scratch);
    visit->next_input = keyframe->next_input;
}

void visit_seek(struct visit *visit, uint64_t cycle)
{
    visit_jump(visit, cycle);
    while (machine_cycles(visit->twin) < cycle)
        visit_run(visit, cycle);
}

bool visit_can_go_on(struct visit *visit)
{
    return visit->next_input >= visit->history->first_input &&
           machine_can_adopt(visit->twin, machine_state(visit->twin));
}

/* Returns when the next is due. */
static uint64_t apply_due(struct visit *visit)
{
    for (; visit->next_input < log_end(visit->history); visit->next_input++) {
        const struct logged_input *entry = log_entry(visit->history, visit->next_input);
        if (entry->cycle > machine_cycles(visit->twin))
            return entry->cycle;
        machine_apply(visit->twin, entry->input);
    }
    return NEVER;
}

struct machine_stop visit_run(struct visit *visit, uint64_t until)
{
    struct machine_stop stop = {0};
    while (!stop.reasons && machine_cycles(visit->twin) < until)
        stop = machine_run(visit->twin, earlier(until, apply_due(visit)));
    return stop;
}

struct machine_stop visit_step(struct visit *visit)
{
    apply_due(visit);
    return machine_step(visit->twin);
}

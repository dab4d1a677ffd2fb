/* What the engine's files share: engine.c keeps the breakpoints, engine_forward.c and engine_reverse.c move. */
#ifndef PITWALL_DEBUG_ENGINE_PARTS_H
#define PITWALL_DEBUG_ENGINE_PARTS_H
#include "debug/engine.h"
#include "debug/goal.h"

struct hook {
    pw_field_function *function;
    void *context;
};

struct observer {
    step_function *function;
    void *context;
};

/* Steps that were really taken. Whether a step hid an interrupt depends on where it began, which the past alone does
 * not tell, so these make `back` their exact inverse. */
struct walk {
    uint64_t start, end, count;
    enum stride stride;
};

struct engine {
    struct machine *machine;
    struct history *history;
    GPtrArray *breakpoints; /* oldest first */
    unsigned last_number;
    int64_t hits;
    struct goal *goal; /* of a running `until`, or NULL */
    bool traps_stale;
    GArray *observers;
    GArray *walks; /* oldest first */
    struct hook field_hook, search_hook;
    int64_t cycles_to_field_hook;
    void (*notice_hook)(void *context, const char *text);
    void *notice_context;
};

static inline bool hook_allows(struct hook hook)
{
    return !hook.function || hook.function(hook.context);
}

void engine_set_traps(struct engine *engine);

enum judgement {
    JUDGE_UNCOUNT, /* takes each arrival off `hits` */
    JUDGE_SEARCH,  /* counts arrivals and tests conditions */
    JUDGE_LIVE,    /* runs actions too */
};
/* Whether the stop is a hit; if so, fills in the halt. Uncounting, every arrival is one. */
bool engine_judge(struct engine *engine, const struct machine_stop *stop, enum judgement judgement, struct halt *halt);

/* Takes steps that have been taken before, unseen by breakpoints, observers and hooks. */
void engine_retrace(struct engine *engine, enum stride stride, uint64_t count);
/* Drops the walks that end after the present. */
void engine_trim_walks(struct engine *engine);
#endif

/* The client's breakpoints. They outlast a machine: each is kept as it was asked for, and is armed, as one or more of
 * the machine's, whenever there is a machine whose symbols can place it. */
#ifndef PITWALL_DAP_BREAKPOINTS_H
#define PITWALL_DAP_BREAKPOINTS_H
#include "dap/parts.h"

/* Each request replaces the breakpoints of one group, or for source lines those of one file. */
enum breakpoint_group { GROUP_SOURCE, GROUP_FUNCTION, GROUP_INSTRUCTION, GROUP_DATA, GROUP_EXCEPTION };

struct breakpoint_wish {
    enum breakpoint_group group;
    char *place;    /* a file, an expression, a data id or a filter's id */
    int64_t number; /* the line, or the offset from an instruction reference */
    enum pw_break_kind kind;
    char *condition, *hit_condition, *log_message; /* each may be NULL */
};

struct client_breakpoint {
    struct dap *dap;
    int id;
    struct breakpoint_wish wish;
    GArray *armed; /* the numbers of the machine's breakpoints */
    char *problem; /* why it is not armed */
    unsigned line; /* where a source breakpoint came to rest */
};

struct exception_filter {
    const char *id; /* NULL ends the table */
    const char *label, *description;
    enum pw_break_kind kind;
};
extern const struct exception_filter exception_filters[];

/* It takes the wish's strings. */
struct client_breakpoint *client_breakpoint_new(struct dap *dap, struct breakpoint_wish wish);
void client_breakpoint_free(void *breakpoint);
void client_breakpoint_arm(struct client_breakpoint *breakpoint);
void client_breakpoint_describe(const struct client_breakpoint *breakpoint, cJSON *json);
void breakpoint_wish_clear(void *wish);

/* After a launch or a monitor command: arms those that now can be, and tells the client what has changed. */
void breakpoints_arm_waiting(struct dap *dap);
void breakpoints_disarm(struct dap *dap);
/* Gives the reason for a `stopped` event, and adds to its body. */
const char *breakpoints_explain_hit(struct dap *dap, const struct pw_halt *hit, cJSON *body);
#endif

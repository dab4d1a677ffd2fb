/* Breakpoints, watchpoints, catchpoints, logs and probes: all that happens when the machine arrives somewhere. */
#ifndef PITWALL_DEBUG_BREAKPOINTS_H
#define PITWALL_DEBUG_BREAKPOINTS_H
#include "debug/debugger.h"

enum breakpoint_kind {
    BREAK_EXECUTE,
    BREAK_READ,
    BREAK_WRITE,
    BREAK_ACCESS,
    BREAK_IRQ,
    BREAK_NMI,
    BREAK_BRK,
    BREAK_LINE
};
enum { BREAKPOINT_LIMIT = 1000 };

/* It may look at the machine, and no more. */
typedef void arrival_function(void *context);

/* How a breakpoint's place was named, so that it can follow new symbols. All zeros for a bare address. */
struct anchor {
    struct expression *first, *last; /* frozen; `last` may be NULL */
    char *file;
    unsigned line, copy; /* a line in a macro or a loop has several */
};

struct breakpoint {
    enum breakpoint_kind kind;
    uint16_t first, last;    /* `last` is for watchpoints; BREAK_LINE's line is `first` */
    enum memory_space space; /* it applies only while the CPU sees that one; or SPACE_CPU */
    struct anchor anchor;
    struct expression *condition; /* or NULL; in debugger_scope's scope for a breakpoint */
    bool disabled;
    /* Called at each forward arrival in place of stopping. */
    arrival_function *action;
    bool acts_once; /* not again when an arrival is replayed */
    void *context;
    void (*free_context)(void *context);
    char *commands; /* for the hit function, or NULL */
    bool hidden;    /* it has no number and is not listed */

    /* The debugger fills these in. */
    unsigned number;
    bool is_lost; /* disabled until its symbol comes back */
    int64_t hits; /* arrivals, whatever the condition. Going back takes them off, below zero if need be */
};

/* Takes the anchor, condition and context, even if it fails. The result lasts until it is deleted. */
struct breakpoint *breakpoint_add(struct debugger *debugger, struct breakpoint breakpoint, struct pw_error *error);
/* Fails if there are too many, or if it could never be hit. */
bool breakpoint_can_be_added(const struct debugger *debugger, const struct breakpoint *breakpoint,
                             struct pw_error *error);
/* For one that will not be added after all. */
void breakpoint_discard(struct breakpoint *breakpoint);
#define AUTO_BREAKPOINT SCOPED(breakpoint_discard) struct breakpoint
/* Calls back at each forward arrival, replayed or not, without stopping or being listed. It cannot fail. */
struct breakpoint *breakpoint_add_probe(struct debugger *debugger, uint16_t address, arrival_function *action,
                                        void *context);
void breakpoint_delete(struct debugger *debugger, struct breakpoint *breakpoint);
void breakpoint_enable(struct debugger *debugger, struct breakpoint *breakpoint, bool enabled);
/* After a seek from that cycle, by any means but a motion: brings `hits` to the present. */
void breakpoints_follow_seek(struct debugger *debugger, uint64_t from);
/* NULL if there is none with that number. */
struct breakpoint *breakpoint_find(const struct debugger *debugger, unsigned number);
/* Those not hidden, oldest first; NULL past the last. */
struct breakpoint *breakpoint_at(const struct debugger *debugger, size_t index);
#endif

/* The program's one loop. It runs a session a field at a time, and it alone waits: for the window's next field, for
 * input or for a signal. What the machine is to do is a director's business: the terminal's or an editor's. */
#ifndef PITWALL_APP_LOOP_H
#define PITWALL_APP_LOOP_H
#include "app/session.h"

enum activity {
    ACTIVITY_PLAYING,  /* at the window's pace, if there is one */
    ACTIVITY_HURRYING, /* flat out, and unseen */
    ACTIVITY_WAITING,  /* stopped until there is input */
    ACTIVITY_OVER,
};

enum loop_event {
    LOOP_BREAK_KEY, /* in the window */
    LOOP_CTRL_C,    /* if it is declined, it is as any other signal */
    LOOP_WINDOW_CLOSED,
    LOOP_SIGNALLED,   /* the program must end */
    LOOP_NEW_MACHINE, /* the window has replaced the old, which is gone */
};

/* None of these may wait. */
struct director {
    /* Takes what input there is, and runs the machine for no more than the budget, which is 0 while the window holds
     * it. It may open and close the session. */
    enum activity (*advance)(void *context, uint64_t budget);
    /* Returns false to decline. */
    bool (*hear)(void *context, enum loop_event event);
    /* The descriptor that ends a wait. */
    int (*input)(void *context);
    void *context;
};

/* Until the director is over, when the caller finishes the session. Returns the signal that ended it, or 0. */
int loop_run(struct session *session, const struct director *director);
#endif

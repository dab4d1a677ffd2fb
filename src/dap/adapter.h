/* The Debug Adapter Protocol of docs/editors.md, as bytes in and bytes out. It has no thread and never waits. */
#ifndef PITWALL_DAP_ADAPTER_H
#define PITWALL_DAP_ADAPTER_H
#include "dap/host.h"

struct dap;

struct dap *dap_new(struct dap_host host);
/* Closes the machine, if there is one. */
void dap_free(struct dap *dap);

/* Takes any part of the client's stream, and only queues its requests. After a failure the stream cannot be followed
 * further: serve what came before, and free the adapter. */
bool dap_receive(struct dap *dap, const void *bytes, size_t size, struct pw_error *error);
/* Fails if the stream has ended inside a message. */
bool dap_end_input(struct dap *dap, struct pw_error *error);

enum dap_state {
    DAP_STOPPED,   /* there is nothing to do until more is received */
    DAP_LAUNCHING, /* the editor is waiting for this work, so it should not be slowed to real time */
    DAP_RUNNING,
    DAP_OVER, /* the client has disconnected */
};
/* Answers what it can of the queue, and moves the machine by no more than the budget, which is pw_advance's. */
enum dap_state dap_advance(struct dap *dap, uint64_t budget);

void dap_output(struct dap *dap, enum pw_channel channel, const char *text);
/* As the requests of these names, for the window's key and its close button. */
void dap_pause(struct dap *dap);
void dap_terminate(struct dap *dap);
#endif

/* The files that take what a run prints, sends down the serial line and saves to tape. */
#ifndef PITWALL_APP_PORT_FILES_H
#define PITWALL_APP_PORT_FILES_H
#include "app/output_check.h"

struct port_files;

/* In a window, a tape that has been given no file gets one in the data folder when something is first saved. */
struct port_files *port_files_open(const struct output_paths *paths, const struct listener *listener,
                                   struct pw_error *error);
/* From the machine that they had, if any, to this one, if any. */
void port_files_connect(struct port_files *files, struct pw_machine *machine);
/* False if anything has been lost, which the listener was told at the time. */
bool port_files_flush(struct port_files *files);
void port_files_close(struct port_files *files);
#endif

/* A machine's recording, in a file that can be replayed after every flush. */
#ifndef PITWALL_APP_RECORDING_FILE_H
#define PITWALL_APP_RECORDING_FILE_H
#include "app/listener.h"

#include <pitwall.h>

struct recording_file;

/* Starts the recording, and replaces the file with its beginning. If the file `is_replayed` as well, a copy is made
 * before any of what it held is dropped. */
struct recording_file *recording_file_open(const char *path, bool is_replayed, struct pw_machine *machine,
                                           const struct listener *listener, struct pw_error *error);
/* What could not be written is tried again by the next. */
bool recording_file_flush(struct recording_file *recording, struct pw_error *error);
/* It does not flush. Accepts NULL. */
void recording_file_close(struct recording_file *recording);
#endif

/* A machine's recording, in a file that can be replayed after every flush. */
#ifndef PITWALL_APP_RECORDING_FILE_H
#define PITWALL_APP_RECORDING_FILE_H
#include <pitwall.h>

struct recording_file;

/* Starts the recording, and replaces the file with its beginning. */
struct recording_file *recording_file_open(const char *path, struct pw_machine *machine, struct pw_error *error);
/* What could not be written is tried again by the next. */
bool recording_file_flush(struct recording_file *recording, struct pw_error *error);
/* It does not flush. Accepts NULL. */
void recording_file_close(struct recording_file *recording);
#endif

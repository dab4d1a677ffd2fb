/* The outside of a state or recording: a header, then parts that are each packed and checked by themselves, so that a
 * recording grows by appending. docs/states.md gives the layout. */
#ifndef PITWALL_HISTORY_ENVELOPE_H
#define PITWALL_HISTORY_ENVELOPE_H
#include "history/history.h"

enum { ENVELOPE_HEADER_SIZE = 14 };
#define UNPACKED_LIMIT MEGABYTES(256)

/* A file that is being read. */
struct envelope {
    struct file_header header;
    struct bytes file;
    size_t next, unpacked; /* where the next part starts, and the size of those before it */
};

/* "state" or "recording". */
const char *file_kind_name(enum file_kind kind);

void envelope_write_header(struct file_header header, struct buffer *file);
/* The checksum covers `file` from `checked_from` on: the header too, for the first part. */
void envelope_write_part(struct bytes contents, struct buffer *file, size_t checked_from);
/* Whether a file of these sizes would be opened. */
bool envelope_is_within_limits(enum file_kind kind, size_t size, size_t unpacked, struct pw_error *error);

/* Checks the header, and that the first part is whole. */
bool envelope_open(struct envelope *envelope, struct bytes file, struct pw_error *error);
/* False at the end of the file, and at a part that a kill cut short. */
bool envelope_has_part(const struct envelope *envelope);
bool envelope_read_part(struct envelope *envelope, struct buffer *contents, struct pw_error *error);
bool envelope_fail_as_damaged(const struct envelope *envelope, const char *why, struct pw_error *error);
#endif

/* The outside of a state or recording: header, compression and checksum. docs/states.md gives the layout. */
#ifndef PITWALL_HISTORY_ENVELOPE_H
#define PITWALL_HISTORY_ENVELOPE_H
#include "base/buffer.h"
#include "machine/model.h"

#include <glib.h>

/* Raise it whenever a serialise function's fields change, keep reading the older ones, and add fixtures. */
enum { HISTORY_FORMAT_VERSION = 1 };
enum file_kind { FILE_STATE, FILE_RECORDING };

struct envelope {
    enum file_kind kind;
    enum model_id model;
    enum firmware firmware;
    const uint8_t *packed;
    uint32_t packed_size, unpacked_size;
};

/* "state" or "recording". */
const char *file_kind_name(enum file_kind kind);
/* Takes the first three fields from `envelope`. */
void envelope_seal(struct envelope envelope, const struct buffer *contents, struct buffer *file);
/* Checks all but the contents, at which it leaves `packed` pointing. */
bool envelope_open(struct envelope *envelope, const uint8_t *bytes, size_t size, struct pw_error *error);
GBytes *envelope_contents(const struct envelope *envelope, struct pw_error *error);
bool envelope_fail_as_damaged(const struct envelope *envelope, const char *why, struct pw_error *error);
#endif

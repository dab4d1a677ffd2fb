#ifndef PITWALL_APP_DRAIN_H
#define PITWALL_APP_DRAIN_H
#include "base/buffer.h"

#include <stdbool.h>

/* Writes a buffer out and empties it. After a failure errno says why, and the buffer holds what did not go. */
bool drain_buffer(struct buffer *buffer, int descriptor);
#endif

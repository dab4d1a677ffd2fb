#include "app/drain.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

bool drain_buffer(struct buffer *buffer, int descriptor)
{
    while (buffer->size > 0) {
        ssize_t count = write(descriptor, buffer->data, buffer->size);
        if (count < 0 && errno != EINTR)
            return false;
        size_t gone = (size_t)MAX(count, 0);
        memmove(buffer->data, buffer->data + gone, buffer->size - gone);
        buffer_resize(buffer, buffer->size - gone);
    }
    return true;
}

#include "app/listener.h"

#include "base/buffer.h"

void listener_remark(const struct listener *listener, const char *format, ...)
{
    AUTO_BUFFER text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    listener->remark(listener->context, buffer_text(&text));
}

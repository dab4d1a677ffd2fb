/* host.h's PNG, by stb: a browser's own encoder answers only later. */
#include "base/host.h"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb/stb_image_write.h>

static void append(void *png, void *bytes, int size)
{
    buffer_append(png, bytes, (size_t)size);
}

bool host_encode_png(const uint8_t *rgb, unsigned width, unsigned height, struct buffer *png, struct pw_error *error)
{
    return stbi_write_png_to_func(append, png, (int)width, (int)height, 3, rgb, 0) ||
           error_set(error, PW_ERROR_FILE, "there is no memory for the picture");
}

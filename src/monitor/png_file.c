#include "monitor/png_file.h"

#include "host/file.h"

#include <png.h>

bool png_file_write(const char *path, const uint8_t *pixels, struct pw_error *error)
{
    /* Plain RGB, because not every reader takes the 4-bit palette that libpng would make of 8 colours. */
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = PW_PICTURE_WIDTH, .height = PW_PICTURE_HEIGHT, .format = PNG_FORMAT_RGB};
    size_t samples = (size_t)PW_PICTURE_WIDTH * PW_PICTURE_HEIGHT * 3;
    g_autofree uint8_t *rgb = g_malloc(samples);
    for (size_t i = 0; i < samples; i++)
        rgb[i] = pixels[i / 3] >> i % 3 & 1 ? 255 : 0;

    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    g_autofree void *bytes = g_malloc(size);
    if (!png_image_write_to_memory(&image, bytes, &size, false, rgb, 0, NULL))
        return error_set(error, PW_ERROR_FILE, "%s: %s", path, image.message);
    return file_replace(path, bytes, size, error);
}

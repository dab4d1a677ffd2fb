#include "av/display.h"
#include "emulator/emulator.h"

enum { COLOURS = 3, SAMPLES = PW_PICTURE_WIDTH * PW_PICTURE_HEIGHT * COLOURS };

/* Plain RGB, because not every reader takes the 4-bit palette that would hold the 8 colours. */
bool emulator_screenshot(struct emulator *emulator, const char *path, struct pw_error *error)
{
    const uint8_t *pixels = display_picture(history_picture(emulator->history));
    AUTO_FREE uint8_t *rgb = memory_new(SAMPLES);
    for (size_t i = 0; i < SAMPLES; i++)
        rgb[i] = pixels[i / COLOURS] >> i % COLOURS & 1 ? 255 : 0;
    AUTO_BUFFER png = {0};
    return (host_encode_png(rgb, PW_PICTURE_WIDTH, PW_PICTURE_HEIGHT, &png, error) ||
            error_prefix(error, "%s", path)) &&
           host_write_file(emulator->files, path, buffer_bytes(&png), error);
}

/* What a machine shows and sounds: the picture, the loudspeaker and the lights. */
#ifndef PITWALL_OUTPUT_H
#define PITWALL_OUTPUT_H
#include <pitwall/types.h>

PW_BEGIN_DECLARATIONS

/* The last two fields woven together: PW_PICTURE_WIDTH by PW_PICTURE_HEIGHT. Valid until the machine is next
 * passed to a call that does not take it as const. */
const uint8_t *pw_pixels(struct pw_machine *machine);
/* The same, with as much of the present field as has been drawn. The beam's place may lie outside the picture. */
const uint8_t *pw_pixels_so_far(struct pw_machine *machine, int *beam_x, int *beam_y);
/* Where in that picture the display was enabled: the rest is border. It is all zeros if there was nowhere. */
struct pw_area pw_picture_area(struct pw_machine *machine);
/* Draws every field as it passes: faster if pw_pixels is called for most of them, and slower if not. */
void pw_set_drawing(struct pw_machine *machine, bool drawing);
/* Writes pw_pixels as a PNG file. */
bool pw_screenshot(struct pw_machine *machine, const char *path, struct pw_error *error);

/* Starts making sound, at 8000 to 192000 samples a second, or with 0 stops. */
bool pw_set_sample_rate(struct pw_machine *machine, unsigned rate, struct pw_error *error);
/* Takes up to `most` mono samples, oldest first, and returns how many. Only the last two seconds are kept. */
size_t pw_take_samples(struct pw_machine *machine, int16_t *samples, size_t most);
/* Lets pw_take_samples have the last few milliseconds, which are still in the filter: for the end of a file. */
void pw_flush_samples(struct pw_machine *machine);

enum pw_light { PW_LIGHT_CAPS_LOCK, PW_LIGHT_SHIFT_LOCK, PW_LIGHT_CASSETTE, PW_LIGHT_DRIVE_0, PW_LIGHT_DRIVE_1 };
/* Bit 1 << light for each that is lit. */
unsigned pw_lights(const struct pw_machine *machine);
/* The motor is on, and there is tape left to play. */
bool pw_tape_is_moving(struct pw_machine *machine);

PW_END_DECLARATIONS
#endif

/* Between a player's pads, wheels and mouse and the game that is running.
 *
 * You know the devices, and the game's profile knows the game: the manual is profiles.md. A game is recognised by the
 * files on the disc in drive 0, however it got there. With no profile, the devices are two plain joysticks. */
#ifndef PITWALL_DRIVING_H
#define PITWALL_DRIVING_H
#include <pitwall/driving_types.h>
#include <pitwall/images.h>

PW_BEGIN_DECLARATIONS

/* Adds a profile, named as "revs.ini", or a file that one refers to, as if it were in the user's folder of profiles.
 * What is wrong with it comes as notices when a game is next recognised. */
bool pw_add_profile(struct pw_machine *machine, const char *name, const uint8_t *bytes, size_t size,
                    struct pw_error *error);

/* What to keep a game's saves under: a hash of the image that pw_boot would start, before anything was written to it;
 * or 0 if there is none. The second gives the same for an image that is in no machine. */
uint64_t pw_game_id(struct pw_machine *machine);
uint64_t pw_image_id(const struct pw_image *image);
struct pw_game pw_get_game(struct pw_machine *machine);
/* Makes pw_boot start the game in drive 0 on the track with that name, or whose name alone starts so. */
bool pw_choose_track(struct pw_machine *machine, const char *name, struct pw_error *error);

/* Once a field: turns the controls into ADC values, fire buttons and keys. It gives the machine only changes, and so
 * nothing at all until a device has been moved: idle devices leave a replay alone. */
void pw_drive(struct pw_machine *machine, const struct pw_controls *controls);
/* A line for the player about what the buttons do just now, or NULL. It lasts until the next pw_drive. */
const char *pw_get_hint(const struct pw_machine *machine);
/* The key that a press of this one should become just now, as an arrow becomes a game's steering key; or else the
 * same key. */
int pw_key_for_game(struct pw_machine *machine, int key);
/* The first key that can become this one so, or -1: for showing the game's help. */
int pw_key_standing_for(struct pw_machine *machine, int key);

/* The game is watched from the first call of either, which gives zeros. Watching never changes the machine. */
struct pw_feedback pw_get_feedback(struct pw_machine *machine);
struct pw_telemetry pw_get_telemetry(struct pw_machine *machine);

PW_END_DECLARATIONS
#endif

/* Between a player's pads, wheels and mouse and the game that is running. The front end knows the devices and the
 * game's profile knows the game; with no profile, the devices are two plain joysticks. */
#ifndef PITWALL_API_DRIVING_H
#define PITWALL_API_DRIVING_H
#include "game/signals.h"
#include <pitwall.h>

struct driving;

struct driving *driving_new(struct pw_machine *machine);
void driving_free(struct driving *driving);
/* Once a field, from the field hook: turns the controls into ADC values, fire buttons and keys. It gives the machine
 * only changes, and so nothing at all until a device has been moved: idle devices leave a replay alone. */
void driving_apply(struct driving *driving, const struct driving_controls *controls);
/* After a rewind or a restore, once the front end has let go of every key and button and centred the ADC. */
void driving_forget(struct driving *driving);

/* A line for the player about what the buttons do just now, or NULL. It lasts until the next driving_apply. */
const char *driving_hint(const struct driving *driving);

/* The game is watched from the first call of either of these, which gives zeros. */
struct driving_feedback driving_feedback(struct pw_machine *machine);
struct driving_telemetry driving_telemetry(struct pw_machine *machine);

/* The strings are NULL if no game is recognised, and last until the machine next runs. */
struct driving_game {
    const char *title;
    const char *help; /* up to 12 lines, each as "S\tthrottle\n": the keys, a tab and what they do; 40 characters fit */
    enum driving_layout layout;
};

struct driving_game driving_game(struct pw_machine *machine);
#endif

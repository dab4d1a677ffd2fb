/* Which disc is which, and what each holds now, whatever has been swapped, rewound or restored.
 *
 * A disc goes into a drive under a label, which is part of the machine's state, and leaves a note on the shelf if it
 * comes out changed. So the state alone says what every disc holds, and nothing has to watch the inputs. */
#ifndef PITWALL_EMULATOR_DISC_BOX_H
#define PITWALL_EMULATOR_DISC_BOX_H
#include "history/history.h"

#include <pitwall/discs.h>

struct disc_box;

/* It watches the history for as long as both last. */
struct disc_box *disc_box_new(struct machine *machine, struct history *history);
void disc_box_free(struct disc_box *box);
void disc_box_set_hook(struct disc_box *box, pw_disc_function *hook, void *context);

/* Gives the number of the disc that an image is, adding it if it is new. */
bool disc_box_admit(struct disc_box *box, unsigned drive, const struct pw_image *image, unsigned *number,
                    struct pw_error *error);
/* Gives the input that puts the disc in the drive, as it was last taken out. */
bool disc_box_label(struct disc_box *box, unsigned drive, unsigned number, struct input *input, struct pw_error *error);

/* Call the first before the machine is given a state or a recording, and the second if it takes it. */
void disc_box_note(struct disc_box *box);
void disc_box_restored(struct disc_box *box, bool is_replay);

/* As pitwall/discs.h has them. */
bool disc_box_get(struct disc_box *box, unsigned number, struct pw_disc *disc);
uint64_t disc_box_take_undone(struct disc_box *box, unsigned number);
#endif

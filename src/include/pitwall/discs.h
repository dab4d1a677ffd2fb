/* The discs that a machine has had, and what has been written to them: all that a host needs to keep that safe.
 *
 * Discs are numbered from 0 as they first go in, or arrive with a state or a recording. A condition stands for the
 * whole of a disc's contents. It is never 0, and it is equal to another only if nothing differs. */
#ifndef PITWALL_DISCS_H
#define PITWALL_DISCS_H
#include <pitwall/images.h>

PW_BEGIN_DECLARATIONS

struct pw_disc {
    const char *name;  /* of its image. It lasts as long as the machine */
    int drive;         /* or -1 */
    bool is_busy;      /* so a sector may be half written */
    uint64_t original; /* as its image is */
    uint64_t first;    /* as it came to this machine */
    uint64_t present;
    uint64_t furthest; /* at the latest time that the machine can return to. It differs only after a rewind */
};

/* False if there is no such disc. A condition lasts until the machine next moves or is given input. */
bool pw_get_disc(struct pw_machine *machine, unsigned number, struct pw_disc *disc);
/* Its present condition, but with any file that the game in drive 0 has yet to save, by its profile's [unsaved]. Keep
 * this one, so that the run may end at any moment. The machine's own disc does not change. 0 if there is no such disc.
 */
uint64_t pw_disc_with_unsaved(struct pw_machine *machine, unsigned number);
/* Puts back a disc that has been taken out. */
bool pw_insert_disc(struct pw_machine *machine, unsigned drive, unsigned number, struct pw_error *error);
/* Gives once each condition that the disc had reached before a restore, or input after a rewind, undid it; then 0. */
uint64_t pw_take_undone(struct pw_machine *machine, unsigned number);
/* The disc in its image's format, or as HFE if that cannot hold it all. But if `left_out` is not NULL, the format
 * stays, and it is given NULL or lines that say what is missing; release them with free. */
struct pw_image *pw_disc_image(struct pw_machine *machine, uint64_t condition, char **left_out);

struct pw_disc_offer {
    unsigned drive;
    const char *path; /* NULL if it came from no file */
    const struct pw_image *image;
    unsigned unused_number;
    /* The hook may change these. */
    unsigned number;       /* of an earlier disc from the same file, to put that back; or else the unused one */
    struct pw_image *kept; /* NULL, or what a new disc is to start as. The machine frees it */
};

/* Called before any image goes in a drive, even by a monitor command. It may refuse, and may call pw_get_disc. */
typedef bool pw_disc_function(void *context, struct pw_disc_offer *offer, struct pw_error *error);
void pw_set_disc_hook(struct pw_machine *machine, pw_disc_function *hook, void *context);

/* Whether every file and sector that `changed` has, and `base` has not, is in `image` too. In doubt, false. */
bool pw_image_holds(const struct pw_image *image, const struct pw_image *changed, const struct pw_image *base);
/* `theirs`, with the changes that led from `base` to `ours`. NULL unless those are to files of a .ssd or .dsd, and
 * fit. Where both changed a file, ours wins; pw_image_holds then says that theirs is not held. */
struct pw_image *pw_image_merge(const struct pw_image *base, const struct pw_image *ours,
                                const struct pw_image *theirs);

PW_END_DECLARATIONS
#endif

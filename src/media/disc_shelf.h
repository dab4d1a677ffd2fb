/* Every disc that a machine has had, in every condition that it has been in. A disc's id is a hash of its contents,
 * and nothing on the shelf ever changes: a write makes another disc, which shares the rest of its tracks. So putting
 * back an older state rewinds the discs, and running the same stretch again adds nothing. */
#ifndef PITWALL_MEDIA_DISC_SHELF_H
#define PITWALL_MEDIA_DISC_SHELF_H
#include "media/disc.h"

struct disc_shelf;

struct disc_shelf *disc_shelf_new(void);
void disc_shelf_free(struct disc_shelf *shelf);

/* Refuses a tape. An id is never 0. */
bool disc_shelf_add(struct disc_shelf *shelf, const struct image *image, uint64_t *id, struct pw_error *error);
/* The image that a disc began as, or NULL if there is no such disc. */
const struct image *disc_shelf_image(const struct disc_shelf *shelf, uint64_t id);
uint64_t disc_shelf_original(const struct disc_shelf *shelf, uint64_t id);
/* The id of the disc that began as the image `id`, and has since been written to until it is like the later image. */
uint64_t disc_shelf_overlay(struct disc_shelf *shelf, uint64_t id, const struct image *later);
/* The disc in its image's format. Adds a line to warnings for each thing that the format cannot hold; or, if
 * that is NULL, gives such a disc as HFE. */
struct image disc_shelf_export(const struct disc_shelf *shelf, uint64_t id, struct buffer *warnings);
/* Saves the discs that are listed, skipping 0 and repeats. A load adds what was saved, and ignores the list. */
void disc_shelf_serialise(struct serialiser *serialiser, struct disc_shelf *shelf, const uint64_t *ids, size_t count);

/* Frees the discs that writing left behind, apart from those listed. One that was added, loaded or kept stays. */
void disc_shelf_sweep(struct disc_shelf *shelf, const uint64_t *in_use, size_t count);
/* Until it has been released as often. */
void disc_shelf_keep(struct disc_shelf *shelf, uint64_t id);
void disc_shelf_release(struct disc_shelf *shelf, uint64_t id);

/* What a disc goes into a drive as: its id then, and a number that tells apart discs with one id, as blank ones have.
 */
struct disc_label {
    uint64_t id;
    unsigned twin;
};

/* A disc that came out of a drive changed. Each names the one before, so one number stands for all of a machine's. */
struct departure {
    uint32_t previous; /* 0 for none */
    struct disc_label label;
    uint64_t id;
};

/* Keeps the disc, and returns the departure's number. */
uint32_t disc_shelf_add_departure(struct disc_shelf *shelf, struct departure departure);
/* A growing array of that departure and those before it, latest first. */
struct departure *disc_shelf_departures(const struct disc_shelf *shelf, uint32_t last);

/* For the drives. A slot is one side of one cylinder; see disc_slot. */
const struct track *disc_shelf_track(struct disc_shelf *shelf, uint64_t id, unsigned slot);
/* A disc's id is its image's, exclusive-ored with the stamp of each track that has been rewritten. */
uint64_t disc_track_stamp(unsigned slot, const struct track *track);
/* 0 if the track is still the image's own. */
uint64_t disc_shelf_stamp(const struct disc_shelf *shelf, uint64_t id, unsigned slot);
/* The id of the disc that differs from this one in having that track. */
uint64_t disc_shelf_rewrite(struct disc_shelf *shelf, uint64_t id, unsigned slot, const struct track *track);
/* Stands under the head of an empty drive. What is written to it is lost. */
struct track *disc_shelf_spare_track(struct disc_shelf *shelf);
#endif

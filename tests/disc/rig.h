/* A disc interface on the bench, with a stand-in for the processor. */
#ifndef PITWALL_TESTS_DISC_RIG_H
#define PITWALL_TESTS_DISC_RIG_H
#include "machine/floppy.h"
#include "media/sectors.h"
#include "support/test.h"

#include <glib.h>

enum { MS = 2000, FM_BYTE_CYCLES = 128, MFM_BYTE_CYCLES = 64, RIG_BUFFER_BYTES = 16384 };

struct rig {
    struct floppy floppy;
    struct disc_shelf *shelf;
    uint64_t now;
    uint8_t buffer[RIG_BUFFER_BYTES]; /* what a command reads or writes */
    size_t transferred;
    size_t serve_at_most; /* bytes, after which requests are ignored */
};

/* Takes over the bytes, and puts them in drive 0. They may be NULL. */
struct rig *rig_new(enum floppy_board board, const char *name, GBytes *bytes);
void rig_free(struct rig *rig);
typedef struct rig Rig;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rig, rig_free)

void rig_insert(struct rig *rig, unsigned drive, const char *name, GBytes *bytes);
uint8_t rig_read(struct rig *rig, uint8_t address);
void rig_write(struct rig *rig, uint8_t address, uint8_t value);
void rig_wait(struct rig *rig, uint64_t cycles);
/* Fails the test if nothing is going to happen, or ten minutes have passed. */
void rig_wait_for_event(struct rig *rig);
/* Moves one byte between the buffer and the data register. */
void rig_serve(struct rig *rig, uint8_t address, bool writing);
/* Fails unless the warnings hold the expected text, or are empty if that is NULL. */
GBytes *rig_export(struct rig *rig, const char *expected_warning);

/* Borrows the bytes. */
struct image image_of(enum image_format format, GBytes *bytes);
/* Clears the image. */
GBytes *bytes_of(struct image image);
GBytes *empty_hfe(void);

/* Bytes in which no two sectors are alike. */
uint8_t pattern_at(size_t offset);
GBytes *patterned(size_t size);
void assert_pattern(const uint8_t *bytes, size_t offset, size_t size);
/* An HFE image with only this track, on side 0 of cylinder 0. */
GBytes *hfe_of(const struct track *track);
/* Track 0 of a patterned .ssd, and where its sectors lie in cells. */
struct track *patterned_track(void);
enum { FM_BYTE_CELLS = 32, FIRST_ID_BYTE = 16 + 7, FIRST_DATA_BYTE = FIRST_ID_BYTE + 6 + 11 + 7, SECTOR_PITCH = 310 };
#endif

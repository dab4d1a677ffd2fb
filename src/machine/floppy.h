/* The disc interface: a controller, the board's wiring round it, and two double-sided 80-track drives. */
#ifndef PITWALL_MACHINE_FLOPPY_H
#define PITWALL_MACHINE_FLOPPY_H
#include "base/buffer.h"
#include "base/readout.h"
#include "chips/i8271.h"
#include "chips/wd1770.h"
#include "media/disc_shelf.h"

enum floppy_board { FLOPPY_8271, FLOPPY_ACORN_1770, FLOPPY_MASTER };
enum { FLOPPY_DRIVES = 2, DISC_TWINS = 128 };

struct drive {
    uint64_t disc;     /* its id on the shelf, leaving aside the open track; 0 if there is none */
    uint64_t inserted; /* the id that it had when it went in */
    uint8_t twin;      /* tells apart discs that went in with one id, as two blank ones do. Below DISC_TWINS */
    uint8_t cylinder;
    bool write_protected;
};

/* The track that was written last. It goes to the shelf only when another is written, not after every sector. */
struct open_track {
    bool in_use;
    uint8_t drive, slot;
    uint64_t old_stamp;
    struct track track;
};

struct floppy {
    uint8_t board;
    uint8_t control; /* the latch beside a 1770 */
    struct i8271 i8271;
    struct wd1770 wd1770;
    struct drive drives[FLOPPY_DRIVES];
    struct open_track open;
    uint32_t last_departure; /* on the shelf. It rewinds, but is not saved */
};

/* The drives start empty. */
void floppy_power_on(struct floppy *floppy, enum floppy_board board);
/* Break. */
void floppy_reset(struct floppy *floppy, struct disc_shelf *shelf, uint64_t now);
/* An id of 0 ejects. */
void floppy_insert(struct floppy *floppy, struct disc_shelf *shelf, unsigned drive, uint64_t id, uint64_t now);

/* The address is the low byte: &80 to &9F, or &24 to &2F on the Master. */
/* Whether reading it again would change nothing, and give the same until the next event. */
bool floppy_changes_only_at_events(const struct floppy *floppy, uint8_t address);
uint8_t floppy_read(struct floppy *floppy, struct disc_shelf *shelf, uint8_t address, uint64_t now);
void floppy_write(struct floppy *floppy, struct disc_shelf *shelf, uint8_t address, uint8_t value, uint64_t now);
uint8_t floppy_peek(const struct floppy *floppy, uint8_t address, uint64_t now);
void floppy_advance(struct floppy *floppy, struct disc_shelf *shelf, uint64_t now);
uint64_t floppy_next_event(const struct floppy *floppy);

bool floppy_nmi(const struct floppy *floppy);
bool floppy_motor_on(const struct floppy *floppy, unsigned drive);
/* Whether a command is under way. A disc that is exported meanwhile may have half a sector written. */
bool floppy_is_busy(const struct floppy *floppy);
/* Whether a sector has begun to be read since reset. */
bool floppy_has_been_read(const struct floppy *floppy);

void floppy_serialise(struct serialiser *serialiser, struct floppy *floppy, uint64_t now);
/* A loaded state may be used only if this holds. */
bool floppy_is_on_shelf(const struct floppy *floppy, const struct disc_shelf *shelf);
void floppy_describe(const struct floppy *floppy, uint64_t now, struct readout *out);

/* Whether the disc has been written to since it went in. */
bool floppy_changed(const struct floppy *floppy, unsigned drive);
/* 0 for an empty drive, and at first the id that was inserted. */
uint64_t floppy_contents_hash(const struct floppy *floppy, unsigned drive);
/* Puts the disc on the shelf as it now stands, until the next sweep, and returns its id, which is floppy_contents_hash.
 */
uint64_t floppy_shelve(const struct floppy *floppy, struct disc_shelf *shelf, unsigned drive);
#endif

/* What a disc controller sees of whichever drive is selected. The board makes one for each call: it is not state. */
#ifndef PITWALL_MEDIA_DRIVE_CABLE_H
#define PITWALL_MEDIA_DRIVE_CABLE_H
#include "media/head.h"

enum { INDEX_PULSE_CYCLES = 8000 };

struct drive_lines {
    bool turning; /* there is a disc, and the motor is on */
    bool track_zero, write_protected;
};

struct cable {
    void *drives;
    struct drive_lines (*sense)(void *drives);
    void (*step)(void *drives, bool inwards);
    /* Neither is ever NULL: with no disc, reading finds noise and writing is lost. */
    const struct track *(*track_to_read)(void *drives);
    struct track *(*track_to_write)(void *drives);
};

static inline bool index_is_passing(struct drive_lines lines, uint64_t now)
{
    return lines.turning && now % TURN_CYCLES < INDEX_PULSE_CYCLES;
}
#endif

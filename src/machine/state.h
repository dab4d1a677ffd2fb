/* All that a running machine is, apart from its ROMs, discs and tapes. No pointers: assignment is a snapshot. */
#ifndef PITWALL_MACHINE_STATE_H
#define PITWALL_MACHINE_STATE_H
#include "chips/mc146818.h"
#include "chips/sn76489.h"
#include "chips/upd7002.h"
#include "chips/via.h"
#include "machine/floppy.h"
#include "machine/keyboard.h"
#include "machine/model.h"
#include "machine/serial.h"
#include "machine/video.h"

/* Far beyond any real run, and far enough below NEVER that no sum of times wraps. */
#define LATEST_TIME ((uint64_t)1 << 56)

enum { RAM_SIZE = 0x8000, SIDEWAYS_RAM_SLOTS = 8 };

struct machine_state {
    uint8_t ram[RAM_SIZE];
    uint8_t shadow_ram[RAM_SIZE]; /* the Master's second 32K: ANDY, HAZEL, then the shadow screen from &3000 */
    uint8_t sideways_ram[SIDEWAYS_RAM_SLOTS][ROM_SIZE];
    uint64_t now;
    uint8_t model; /* enum model_id */
    uint8_t romsel, acccon;
    uint8_t latch;        /* the addressable latch, IC32 */
    uint8_t fire_buttons; /* a bit for each that is down */
    bool cmos_strobe;     /* the clock's AS pin */
    uint8_t cmos_data;    /* what it drives while it is being read */
    uint8_t links;        /* a bit for each start-up link that is made, as the OS numbers them */
    /* Both are false in a machine from a format 1 file, which so goes on exactly as it would have. */
    bool bus_floats;      /* a read that nothing answers gives what is left on the bus, and not a constant */
    bool has_peripherals; /* a printer, and something on the RS423 port */
    uint64_t fitted_roms[SIDEWAYS_SLOTS]; /* ids on the shelf; 0 where a slot has what the model and firmware give it */
    struct cpu cpu;
    struct via system_via, user_via;
    struct video video;
    struct sn76489 sound;
    struct upd7002 adc;
    struct mc146818 cmos;
    struct serial serial;
    struct keyboard keyboard;
    struct floppy floppy;
};

/* A chunk for each part. Saves a state that machine_state gave; loads into one that is all zeros. */
void machine_state_serialise(struct serialiser *serialiser, struct machine_state *state);
uint64_t machine_state_hash(const struct machine_state *state);
#endif

/* A model is a row of data that picks chips and wiring. */
#ifndef PITWALL_MACHINE_MODEL_H
#define PITWALL_MACHINE_MODEL_H
#include "base/error.h"
#include "cpu/cpu.h"

enum { ROM_SIZE = 0x4000, SIDEWAYS_SLOTS = 16, OS_SLOT = SIDEWAYS_SLOTS };

enum model_id { MODEL_B, MODEL_B_1770, MODEL_MASTER, MODEL_COUNT };

enum device {
    DEVICE_NONE,
    DEVICE_VIDEO,
    DEVICE_SERIAL,
    DEVICE_ROMSEL,
    DEVICE_READABLE_ROMSEL,
    DEVICE_ACCCON,
    DEVICE_SYSTEM_VIA,
    DEVICE_USER_VIA,
    DEVICE_FLOPPY,
    DEVICE_FLOPPY_LATCH,
    DEVICE_ADC,
};

/* From `first` up to the next range, in page &FE. */
struct io_range {
    uint8_t first;
    enum device device;
    bool slow; /* on the 1 MHz bus */
};

struct machine;

/* What ROMSEL and ACCCON do. paging.c has one for each board. */
struct paging {
    uint8_t romsel_mask, acccon_mask; /* the bits that each keeps */
    size_t shadow_ram_size;
    void (*map)(struct machine *machine);
    /* Quicker ways, for when only ROMSEL has changed, or only whether the VDU driver is running. The second may be
     * NULL. */
    void (*map_sideways)(struct machine *machine);
    void (*follow_code)(struct machine *machine);
};
extern const struct paging paging_b, paging_master;

struct model {
    enum model_id id;
    const char *name;
    enum cpu_type cpu;
    uint8_t floppy_board; /* enum floppy_board */
    const struct io_range *io_ranges;
    size_t io_range_count;
    const struct paging *paging;
    uint8_t ram_slots; /* a bit for each sideways slot that is RAM */
    uint8_t key_columns;
    uint16_t teletext_tied_high; /* &4000 if teletext is always at &7C00; else MA11 can move it to &3C00 */
    bool video_shares_bus;       /* no buffer keeps what the video fetched off the CPU's data bus */
    bool has_cmos;               /* in place of the start-up links, and of the speech chip on the system VIA */
    bool runs_open_firmware;
    uint8_t font_slot;
    uint16_t font_offset;
};

const struct model *model_by_id(enum model_id id);
const struct model *model_by_name(const char *name, struct pw_error *error);

enum firmware { FIRMWARE_ACORN, FIRMWARE_OPEN };

/* A resource: the ROMs fitted. An empty slot holds &FF. */
struct rom_set {
    enum firmware firmware;
    uint8_t banks[SIDEWAYS_SLOTS + 1][ROM_SIZE];
};
#endif

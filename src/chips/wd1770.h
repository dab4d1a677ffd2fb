/* Western Digital 1770 and 1772 floppy disc controllers, in single and double density.
 * Not modelled: write precompensation, and the false &C2 marks that Read Track finds in MFM data. */
#ifndef PITWALL_CHIPS_WD1770_H
#define PITWALL_CHIPS_WD1770_H
#include "base/readout.h"
#include "media/drive_cable.h"

enum wd1770_variant { WD1770, WD1772 };

enum wd1770_port { WD1770_STATUS = 0, WD1770_COMMAND = 0, WD1770_TRACK, WD1770_SECTOR, WD1770_DATA };

/* Where two share a bit, the second is what it means after a command that moves the head. */
enum {
    WD1770_MOTOR_ON = 0x80,
    WD1770_WRITE_PROTECT = 0x40,
    WD1770_DELETED = 0x20,
    WD1770_SPUN_UP = 0x20,
    WD1770_NOT_FOUND = 0x10,
    WD1770_CRC_ERROR = 0x08,
    WD1770_LOST_DATA = 0x04,
    WD1770_TRACK_ZERO = 0x04,
    WD1770_DRQ = 0x02,
    WD1770_INDEX = 0x02,
    WD1770_BUSY = 0x01,
};

struct wd1770 {
    struct head head;    /* head.at is when the current phase next acts; head.double_density is the DDEN pin */
    uint64_t give_up_at; /* the index pulse that ends a search or a track */
    uint16_t count;
    uint8_t variant, status, command, track, sector, data;
    uint8_t phase, shifted, id[ID_BYTES];
    bool intrq, shows_drive_lines, inwards, held_in_reset, has_read_data;
    bool interrupt_at_index, interrupt_held; /* the conditions of Force Interrupt */
};

void wd1770_power_on(struct wd1770 *fdc, enum wd1770_variant variant);
/* The MR and DDEN pins. Catch up first. */
void wd1770_set_pins(struct wd1770 *fdc, bool reset, bool double_density);
void wd1770_advance(struct wd1770 *fdc, const struct cable *cable, uint64_t now);
uint8_t wd1770_read(struct wd1770 *fdc, const struct cable *cable, enum wd1770_port port, uint64_t now);
void wd1770_write(struct wd1770 *fdc, const struct cable *cable, enum wd1770_port port, uint8_t value, uint64_t now);
uint8_t wd1770_peek(const struct wd1770 *fdc, struct drive_lines lines, enum wd1770_port port, uint64_t now);
uint64_t wd1770_next_event(const struct wd1770 *fdc);
void wd1770_serialise(struct serialiser *serialiser, struct wd1770 *fdc, uint64_t now);
void wd1770_describe(const struct wd1770 *fdc, struct readout *out);

static inline bool wd1770_drq(const struct wd1770 *fdc)
{
    return fdc->status & WD1770_DRQ;
}
#endif

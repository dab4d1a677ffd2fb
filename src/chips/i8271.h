/* Intel 8271 floppy disc controller, clocked for 5.25 inch drives, with nothing on its DMA pins.
 * Not modelled: the time that its microcode takes over each parameter, the write fault input, clock errors
 * within a field, and drives that count their own steps. */
#ifndef PITWALL_CHIPS_I8271_H
#define PITWALL_CHIPS_I8271_H
#include "base/readout.h"
#include "media/drive_cable.h"

enum i8271_port {
    I8271_STATUS = 0,
    I8271_COMMAND = 0,
    I8271_RESULT = 1,
    I8271_PARAMETER = 1,
    I8271_RESET = 2,
    I8271_DATA = 4, /* A2 stands for DACK */
};

enum {
    I8271_BUSY = 0x80,
    I8271_RESULT_FULL = 0x10,
    I8271_INT = 0x08,
    I8271_DATA_REQUEST = 0x04,
};

/* The drive control output port. */
enum {
    I8271_SELECT_1 = 0x80,
    I8271_SELECT_0 = 0x40,
    I8271_OPTIONAL_OUTPUT = 0x20,
    I8271_LOW_CURRENT = 0x10,
    I8271_LOAD_HEAD = 0x08,
    I8271_DIRECTION = 0x04,
};

enum { I8271_REGISTERS = 32 };

struct i8271 {
    struct head head;    /* head.at is when the current phase next acts */
    uint64_t give_up_at; /* the index pulse that ends a search */
    uint64_t unload_at;
    uint8_t registers[I8271_REGISTERS]; /* the parameters and the special registers */
    uint8_t status, command, result, data, outputs;
    uint8_t ready_latch; /* a drive that was once not ready stays so until its status has been read */
    uint8_t phase, count, shifted, id[ID_BYTES];
    uint8_t tracks_slipped; /* how far it has stepped on after finding IDs of another track */
    uint8_t key_position, key_verdict;
    bool held_in_reset, has_read_data;
};

/* Starts from all zeros at power-on. */
void i8271_reset(struct i8271 *fdc);
void i8271_advance(struct i8271 *fdc, const struct cable *cable, uint64_t now);
uint8_t i8271_read(struct i8271 *fdc, const struct cable *cable, unsigned port, uint64_t now);
void i8271_write(struct i8271 *fdc, const struct cable *cable, unsigned port, uint8_t value, uint64_t now);
uint8_t i8271_peek(const struct i8271 *fdc, unsigned port);
uint64_t i8271_next_event(const struct i8271 *fdc);
void i8271_serialise(struct serialiser *serialiser, struct i8271 *fdc, uint64_t now);
void i8271_describe(const struct i8271 *fdc, struct readout *out);

static inline bool i8271_interrupt(const struct i8271 *fdc)
{
    return fdc->status & I8271_INT;
}
#endif

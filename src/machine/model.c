#include "machine/model.h"

#include "base/ascii.h"
#include "machine/floppy.h"

// clang-format off
static const struct io_range b_io[] = {
    {0x00, DEVICE_VIDEO, true},
    {0x08, DEVICE_SERIAL, true},
    {0x18, DEVICE_NONE, true},
    {0x20, DEVICE_VIDEO, false},
    {0x30, DEVICE_ROMSEL, false},
    {0x40, DEVICE_SYSTEM_VIA, true},
    {0x60, DEVICE_USER_VIA, true},
    {0x80, DEVICE_FLOPPY, false},
    {0xa0, DEVICE_NONE, false},
    {0xc0, DEVICE_ADC, true},
    {0xe0, DEVICE_NONE, false},
};

static const struct io_range master_io[] = {
    {0x00, DEVICE_VIDEO, true},
    {0x08, DEVICE_SERIAL, true},
    {0x18, DEVICE_ADC, true},
    {0x20, DEVICE_VIDEO, false},
    {0x24, DEVICE_FLOPPY_LATCH, false},
    {0x28, DEVICE_FLOPPY, true},
    {0x2c, DEVICE_NONE, false},
    {0x30, DEVICE_READABLE_ROMSEL, false},
    {0x34, DEVICE_ACCCON, false},
    {0x38, DEVICE_NONE, false},
    {0x40, DEVICE_SYSTEM_VIA, true},
    {0x60, DEVICE_USER_VIA, true},
    {0x80, DEVICE_NONE, true},
    {0xa0, DEVICE_NONE, false},
};

#define MODEL_B_BOARD \
    .cpu = CPU_6502, .io_ranges = b_io, .io_range_count = COUNT_OF(b_io), .ram_slots = 0xff, .paging = &paging_b, \
    .key_columns = 10, .font_slot = OS_SLOT

static const struct model models[MODEL_COUNT] = {
    {.id = MODEL_B, .name = "b", MODEL_B_BOARD, .floppy_board = FLOPPY_8271, .runs_open_firmware = true},
    {.id = MODEL_B_1770, .name = "b-1770", MODEL_B_BOARD, .floppy_board = FLOPPY_ACORN_1770},
    {.id = MODEL_MASTER, .name = "master", .cpu = CPU_65C12, .io_ranges = master_io,
     .io_range_count = COUNT_OF(master_io), .ram_slots = 0xf0, .paging = &paging_master, .key_columns = 13,
     .font_slot = 15, .font_offset = 0x3900, .floppy_board = FLOPPY_MASTER, .has_cmos = true,
     .video_shares_bus = true,
     .teletext_tied_high = 0x4000},
};
// clang-format on

const struct model *model_by_id(enum model_id id)
{
    return &models[id];
}

const struct model *model_by_name(const char *name, struct pw_error *error)
{
    for (const struct model *model = models; model < models + MODEL_COUNT; model++)
        if (ascii_equal(model->name, name))
            return model;
    error_set(error, PW_ERROR_USAGE, "there is no model \"%s\"; choose b, b-1770 or master", name);
    return NULL;
}

#include "machine/floppy.h"

#include "media/disc.h"

enum { NO_DRIVE = FLOPPY_DRIVES, UNREADABLE = 0xfe };

/* Where a 1770 is, and the bits of the latch beside it. Bits 0 and 1 select the drives on both boards. */
static const struct wiring {
    uint8_t chip_address_bit, side, single_density, not_reset;
} wirings[] = {
    [FLOPPY_ACORN_1770] = {.chip_address_bit = 0x04, .side = 0x04, .single_density = 0x08, .not_reset = 0x20},
    [FLOPPY_MASTER] = {.chip_address_bit = 0x08, .side = 0x10, .single_density = 0x20, .not_reset = 0x04},
};

struct drives {
    struct floppy *floppy;
    struct disc_shelf *shelf;
};

static bool has_8271(const struct floppy *floppy)
{
    return floppy->board == FLOPPY_8271;
}

static unsigned selected_drive(const struct floppy *floppy)
{
    unsigned selects = has_8271(floppy) ? floppy->i8271.outputs >> 6 : floppy->control & 3U;
    return selects == 1 || selects == 2 ? selects - 1 : NO_DRIVE;
}

static unsigned selected_side(const struct floppy *floppy)
{
    if (has_8271(floppy))
        return (floppy->i8271.outputs & I8271_OPTIONAL_OUTPUT) != 0;
    return (floppy->control & wirings[floppy->board].side) != 0;
}

bool floppy_motor_on(const struct floppy *floppy, unsigned drive)
{
    bool on = has_8271(floppy) ? floppy->i8271.outputs & I8271_LOAD_HEAD : floppy->wd1770.status & WD1770_MOTOR_ON;
    return on && selected_drive(floppy) == drive;
}

static struct drive_lines drive_lines(const struct floppy *floppy)
{
    unsigned number = selected_drive(floppy);
    if (number == NO_DRIVE)
        return (struct drive_lines){0};
    const struct drive *drive = &floppy->drives[number];
    return (struct drive_lines){.turning = drive->disc && floppy_motor_on(floppy, number),
                                .track_zero = drive->cylinder == 0,
                                .write_protected = drive->write_protected};
}

static bool has_open_track(const struct floppy *floppy, unsigned drive)
{
    return floppy->open.in_use && floppy->open.drive == drive;
}

static uint64_t with_open_track(const struct floppy *floppy, struct disc_shelf *shelf, unsigned drive)
{
    uint64_t id = floppy->drives[drive].disc;
    return has_open_track(floppy, drive) ? disc_shelf_rewrite(shelf, id, floppy->open.slot, &floppy->open.track) : id;
}

static void close_track(struct floppy *floppy, struct disc_shelf *shelf)
{
    if (floppy->open.in_use)
        floppy->drives[floppy->open.drive].disc = with_open_track(floppy, shelf, floppy->open.drive);
    floppy->open.in_use = false;
}

static struct drive_lines sense(void *context)
{
    return drive_lines(((const struct drives *)context)->floppy);
}

static void step(void *context, bool inwards)
{
    struct floppy *floppy = ((struct drives *)context)->floppy;
    unsigned number = selected_drive(floppy);
    if (number == NO_DRIVE)
        return;
    uint8_t *cylinder = &floppy->drives[number].cylinder;
    *cylinder = (uint8_t)CLAMP(*cylinder + (inwards ? 1 : -1), 0, DISC_CYLINDERS - 1);
}

static unsigned slot_under_head(const struct floppy *floppy, unsigned drive)
{
    return disc_slot(floppy->drives[drive].cylinder, selected_side(floppy));
}

static const struct track *track_to_read(void *context)
{
    const struct drives *drives = context;
    const struct floppy *floppy = drives->floppy;
    if (!drive_lines(floppy).turning)
        return disc_shelf_spare_track(drives->shelf);
    unsigned drive = selected_drive(floppy), slot = slot_under_head(floppy, drive);
    if (has_open_track(floppy, drive) && floppy->open.slot == slot)
        return &floppy->open.track;
    return disc_shelf_track(drives->shelf, floppy->drives[drive].disc, slot);
}

static struct track *track_to_write(void *context)
{
    const struct drives *drives = context;
    struct floppy *floppy = drives->floppy;
    struct drive_lines lines = drive_lines(floppy);
    if (!lines.turning || lines.write_protected)
        return disc_shelf_spare_track(drives->shelf);
    unsigned drive = selected_drive(floppy), slot = slot_under_head(floppy, drive);
    struct open_track *open = &floppy->open;
    if (!has_open_track(floppy, drive) || open->slot != slot) {
        close_track(floppy, drives->shelf);
        open->in_use = true;
        open->drive = (uint8_t)drive;
        open->slot = (uint8_t)slot;
        open->old_stamp = disc_shelf_stamp(drives->shelf, floppy->drives[drive].disc, slot);
        open->track = *disc_shelf_track(drives->shelf, floppy->drives[drive].disc, slot);
    }
    return &open->track;
}

static struct cable cable_to(struct drives *drives)
{
    return (struct cable){drives, sense, step, track_to_read, track_to_write};
}

static void set_control(struct floppy *floppy, uint8_t value)
{
    const struct wiring *wiring = &wirings[floppy->board];
    floppy->control = value;
    wd1770_set_pins(&floppy->wd1770, !(value & wiring->not_reset), !(value & wiring->single_density));
}

static void reset_controller(struct floppy *floppy)
{
    if (has_8271(floppy))
        i8271_reset(&floppy->i8271);
    else
        set_control(floppy, 0);
}

void floppy_power_on(struct floppy *floppy, enum floppy_board board)
{
    *floppy = (struct floppy){.board = (uint8_t)board};
    wd1770_power_on(&floppy->wd1770, WD1770);
    reset_controller(floppy);
}

void floppy_reset(struct floppy *floppy, struct disc_shelf *shelf, uint64_t now)
{
    floppy_advance(floppy, shelf, now);
    reset_controller(floppy);
}

void floppy_insert(struct floppy *floppy, struct disc_shelf *shelf, unsigned drive, uint64_t id, uint64_t now)
{
    floppy_advance(floppy, shelf, now);
    if (has_open_track(floppy, drive))
        close_track(floppy, shelf);
    const struct drive *old = &floppy->drives[drive];
    if (old->disc && old->disc != old->inserted)
        floppy->last_departure = disc_shelf_add_departure(
            shelf, (struct departure){floppy->last_departure, {old->inserted, old->twin}, old->disc});
    const struct image *image = disc_shelf_image(shelf, id);
    floppy->drives[drive].disc = floppy->drives[drive].inserted = image ? id : 0;
    floppy->drives[drive].write_protected = image && disc_is_write_protected(image);
}

void floppy_advance(struct floppy *floppy, struct disc_shelf *shelf, uint64_t now)
{
    struct cable cable = cable_to(&(struct drives){floppy, shelf});
    if (has_8271(floppy))
        i8271_advance(&floppy->i8271, &cable, now);
    else
        wd1770_advance(&floppy->wd1770, &cable, now);
}

uint64_t floppy_next_event(const struct floppy *floppy)
{
    return has_8271(floppy) ? i8271_next_event(&floppy->i8271) : wd1770_next_event(&floppy->wd1770);
}

static bool is_1770_address(const struct floppy *floppy, uint8_t address)
{
    return address & wirings[floppy->board].chip_address_bit;
}

uint8_t floppy_peek(const struct floppy *floppy, uint8_t address, uint64_t now)
{
    if (has_8271(floppy))
        return i8271_peek(&floppy->i8271, address & 7);
    if (is_1770_address(floppy, address))
        return wd1770_peek(&floppy->wd1770, drive_lines(floppy), address & 3, now);
    return UNREADABLE;
}

/* A 1770's status may show the index hole going by. */
bool floppy_changes_only_at_events(const struct floppy *floppy, uint8_t address)
{
    return has_8271(floppy) || !is_1770_address(floppy, address) || !floppy->wd1770.shows_drive_lines;
}

uint8_t floppy_read(struct floppy *floppy, struct disc_shelf *shelf, uint8_t address, uint64_t now)
{
    struct cable cable = cable_to(&(struct drives){floppy, shelf});
    if (has_8271(floppy))
        return i8271_read(&floppy->i8271, &cable, address & 7, now);
    if (is_1770_address(floppy, address))
        return wd1770_read(&floppy->wd1770, &cable, address & 3, now);
    return UNREADABLE;
}

void floppy_write(struct floppy *floppy, struct disc_shelf *shelf, uint8_t address, uint8_t value, uint64_t now)
{
    struct cable cable = cable_to(&(struct drives){floppy, shelf});
    if (has_8271(floppy)) {
        i8271_write(&floppy->i8271, &cable, address & 7, value, now);
    } else if (is_1770_address(floppy, address)) {
        wd1770_write(&floppy->wd1770, &cable, address & 3, value, now);
    } else {
        wd1770_advance(&floppy->wd1770, &cable, now);
        set_control(floppy, value);
    }
}

bool floppy_nmi(const struct floppy *floppy)
{
    return has_8271(floppy) ? i8271_interrupt(&floppy->i8271) : floppy->wd1770.intrq || wd1770_drq(&floppy->wd1770);
}

bool floppy_is_busy(const struct floppy *floppy)
{
    return has_8271(floppy) ? floppy->i8271.status & I8271_BUSY : floppy->wd1770.status & WD1770_BUSY;
}

bool floppy_has_been_read(const struct floppy *floppy)
{
    return has_8271(floppy) ? floppy->i8271.has_read_data : floppy->wd1770.has_read_data;
}

static void serialise_open_track(struct serialiser *serialiser, struct floppy *floppy)
{
    struct open_track *open = &floppy->open;
    serialise_bool(serialiser, &open->in_use);
    if (!open->in_use)
        return;
    serialise_u8_below(serialiser, &open->drive, FLOPPY_DRIVES);
    serialise_u8_below(serialiser, &open->slot, DISC_SLOTS);
    serialise_u64(serialiser, &open->old_stamp);
    track_serialise(serialiser, &open->track);
    serialiser_require(serialiser, floppy->drives[open->drive].disc != 0);
}

void floppy_serialise(struct serialiser *serialiser, struct floppy *floppy, uint64_t now)
{
    serialise_u8_below(serialiser, &floppy->board, COUNT_OF(wirings));
    if (has_8271(floppy)) {
        i8271_serialise(serialiser, &floppy->i8271, now);
    } else {
        serialise_u8(serialiser, &floppy->control);
        wd1770_serialise(serialiser, &floppy->wd1770, now);
    }
    for (struct drive *drive = floppy->drives; drive < floppy->drives + FLOPPY_DRIVES; drive++) {
        serialise_u64(serialiser, &drive->disc);
        serialise_u64(serialiser, &drive->inserted);
        serialise_u8_below(serialiser, &drive->cylinder, DISC_CYLINDERS);
        uint8_t marks = (uint8_t)(drive->twin << 1 | drive->write_protected);
        serialise_u8(serialiser, &marks);
        drive->twin = marks >> 1;
        drive->write_protected = marks & 1;
    }
    serialise_open_track(serialiser, floppy);
    if (serialiser_is_loading(serialiser))
        floppy->last_departure = 0;
}

bool floppy_is_on_shelf(const struct floppy *floppy, const struct disc_shelf *shelf)
{
    for (unsigned drive = 0; drive < FLOPPY_DRIVES; drive++)
        if (floppy->drives[drive].disc && !disc_shelf_image(shelf, floppy->drives[drive].disc))
            return false;
    const struct open_track *open = &floppy->open;
    return !open->in_use || open->old_stamp == disc_shelf_stamp(shelf, floppy->drives[open->drive].disc, open->slot);
}

void floppy_describe(const struct floppy *floppy, uint64_t now, struct readout *out)
{
    if (has_8271(floppy))
        i8271_describe(&floppy->i8271, out);
    else
        wd1770_describe(&floppy->wd1770, out);
    for (unsigned number = 0; number < FLOPPY_DRIVES; number++) {
        const struct drive *drive = &floppy->drives[number];
        readout_group(out, "drive %u", number);
        readout_choice(out, "holds", drive->disc ? 1U + drive->write_protected : 0,
                       (const char *const[]){"nothing", "a disc", "a write-protected disc"});
        readout_flag(out, "written to", floppy_changed(floppy, number));
        readout_number(out, "track", drive->cylinder, "");
        readout_either(out, "motor", floppy_motor_on(floppy, number), "off", "on");
        if (floppy_motor_on(floppy, number)) {
            readout_number(out, "side", selected_side(floppy), "");
            readout_number(out, "past the index", (int64_t)(now % TURN_CYCLES * 1000 / PW_CYCLES_PER_SECOND), "ms");
        }
    }
}

uint64_t floppy_contents_hash(const struct floppy *floppy, unsigned drive)
{
    const struct open_track *open = &floppy->open;
    uint64_t id = floppy->drives[drive].disc;
    return has_open_track(floppy, drive) ? id ^ open->old_stamp ^ disc_track_stamp(open->slot, &open->track) : id;
}

bool floppy_changed(const struct floppy *floppy, unsigned drive)
{
    return floppy_contents_hash(floppy, drive) != floppy->drives[drive].inserted;
}

uint64_t floppy_shelve(const struct floppy *floppy, struct disc_shelf *shelf, unsigned drive)
{
    return with_open_track(floppy, shelf, drive);
}

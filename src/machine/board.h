/* The inside of a machine, for the files that wire it. */
#ifndef PITWALL_MACHINE_BOARD_H
#define PITWALL_MACHINE_BOARD_H
#include "base/cycles.h"
#include "cpu/translator/translator.h"
#include "machine/firmware_notice.h"
#include "machine/machine.h"
#include "machine/outlets.h"
#include "machine/probes.h"
#include "machine/rom_watch.h"
#include "machine/state.h"
#include "machine/video_foresight.h"

/* Events of the same cycle run in this order. The key scan is first, since any other may look for the one after. */
enum event {
    EVENT_KEY_SCAN,
    EVENT_VIDEO,
    EVENT_SYSTEM_VIA,
    EVENT_USER_VIA,
    EVENT_TYPIST,
    EVENT_FLOPPY,
    EVENT_ADC,
    EVENT_SERIAL,
    EVENT_COUNT,
};

enum { ROMSEL_SLOT = 0x0f, ROMSEL_ANDY = 0x80 };

enum acccon_bit {
    ACCCON_D = 0x01,   /* the shadow screen is displayed */
    ACCCON_E = 0x02,   /* the VDU driver's code reaches it */
    ACCCON_X = 0x04,   /* all other code does */
    ACCCON_Y = 0x08,   /* HAZEL replaces the VDU driver */
    ACCCON_IFJ = 0x20, /* pages &FC and &FD go to the cartridges, at 2 MHz */
    ACCCON_TST = 0x40, /* reads of I/O space give the ROM behind it */
    ACCCON_IRR = 0x80, /* asserts IRQ */
};

/* All are active low but the two for the CMOS clock, which on the model B go to the speech chip. */
enum latch_bit {
    LATCH_SOUND = 0x01,
    LATCH_CMOS_READ = 0x02,
    LATCH_CMOS_DATA = 0x04,
    LATCH_KEYBOARD = 0x08,
    LATCH_SCREEN_SIZE = 0x30,
    LATCH_CAPS_LOCK = 0x40,
    LATCH_SHIFT_LOCK = 0x80,
};

enum {
    SHADOW_PAGE = 0x30,
    SIDEWAYS_PAGE = 0x80,
    ANDY_END = 0x90,
    OS_PAGE = 0xc0,
    VDU_DRIVER_END = 0xe0,
    FRED_PAGE = 0xfc,
    SHEILA_PAGE = 0xfe
};
enum { HAZEL_OFFSET = 0x1000 /* in shadow RAM */ };

/* What is in a sideways slot. */
struct bank {
    const uint8_t *bytes;
    enum memory_kind kind;
};

struct machine {
    struct machine_state state;

    /* Resources */
    const struct model *model;
    struct rom_set roms;
    struct disc_shelf *discs;
    struct tape_shelf *tapes;
    struct rom_shelf *rom_shelf;
    bool borrows_shelves;

    /* Derived */
    uint64_t deadlines[EVENT_COUNT];
    uint64_t next_deadline;
    uint64_t run_ends_at;
    struct video_foresight video_foresight;
    /* The two lines are apart, or reading both as one word would stall after a store to either. */
    bool irq, serial_irq, nmi;
    struct cpu_bus bus;
    struct cpu_map map;
    struct translator *translator; /* NULL where there can be none */
    struct bank banks[SIDEWAYS_SLOTS];
    struct io_range sheila[256];
    bool in_vdu_driver; /* as of the last opcode fetch */
    bool must_leave;    /* the fast core must, since its I/O has changed the map or ended the run */
    unsigned first_displayed_page;
    unsigned first_floating_page; /* from here up to the OS, nothing answers */
    uint8_t ignored_writes[ROM_SIZE];
    struct display *display;
    struct audio *audio;
    struct port_listener *listener;
    bool was_recording;

    /* For the monitor */
    bool has_new_traps; /* The map is prepared for them once, as a run starts, however many are set. */
    unsigned trapped_entries;
    unsigned trapped_registers; /* bits 1 << PW_A and so on, as in each of the values */
    uint8_t trapped_values[256];
    uint16_t trapped_pc;
    struct ledger *ledger;
    bool traps_lines, trapped_lines[TRAPPED_LINE_LIMIT];
    struct machine_stop stop;
    struct firmware_notice notice;
    struct rom_watch watch;
};

/* The VIAs' tick T is the pair of cycles that ends at time 2T. Their timers act in the middle of it. */
static inline uint64_t via_tick(uint64_t now)
{
    return (now + 1) / 2;
}

static inline uint64_t via_tick_time(uint64_t tick)
{
    return tick == NEVER ? NEVER : 2 * tick - 1;
}

static inline const uint8_t *board_displayed_ram(const struct machine *machine)
{
    return machine->state.acccon & ACCCON_D ? machine->state.shadow_ram : machine->state.ram;
}

static inline struct video_bus board_video_bus(const struct machine *machine)
{
    return (struct video_bus){board_displayed_ram(machine), machine->display};
}

static inline void board_advance_video(struct machine *machine, uint64_t now)
{
    video_advance(&machine->state.video, board_video_bus(machine), now);
}

static inline void board_show_latch_to_video(struct machine_state *state)
{
    video_set_screen_size(&state->video, (unsigned)(state->latch & LATCH_SCREEN_SIZE) >> 4);
}

static inline void board_show_lines_to_cpu(struct machine *machine)
{
    machine->bus.irq = machine->irq;
    machine->bus.nmi = machine->nmi;
}

static inline bool board_lines_are_shown(const struct machine *machine)
{
    return machine->bus.irq == machine->irq && machine->bus.nmi == machine->nmi;
}

/* For the exact core, before each step and after each cycle that it calls for. */
static inline void board_offer_quiet_cycles(struct machine *machine)
{
    machine->bus.quiet_until = board_lines_are_shown(machine) ? machine->next_deadline : 0;
}

/* The fast core may start instructions before this time, which is never in the past. */
static inline uint64_t board_fast_limit(const struct machine *machine)
{
    uint64_t now = machine->state.now;
    if (machine->next_deadline <= now + CPU_LONGEST_INSTRUCTION_CYCLES || machine->run_ends_at <= now)
        return now;
    return earlier(machine->run_ends_at, machine->next_deadline - CPU_LONGEST_INSTRUCTION_CYCLES);
}

/* And it may finish them by this. */
static inline void board_offer_last_cycles(struct machine *machine, bool may_go_on)
{
    machine->bus.quiet_until = may_go_on ? earlier(machine->next_deadline, machine->run_ends_at) : 0;
}

static inline enum device board_device_at(const struct machine *machine, uint16_t address)
{
    return address >> 8 == SHEILA_PAGE ? machine->sheila[address & 0xff].device : DEVICE_NONE;
}

/* If so, the fast core may run only an instruction at a time. */
static inline bool board_traps_values(const struct machine *machine)
{
    return machine->trapped_registers & ~(1U << PW_PC);
}

static inline bool memory_is_vdu_driver(uint16_t pc)
{
    return pc >> 8 >= OS_PAGE && pc >> 8 < VDU_DRIVER_END;
}

/* paging.c */
/* After any change to the map but that of the sideways bank. */
void memory_prepare_map(struct machine *machine);
void memory_find_banks(struct machine *machine);
void memory_map_sideways(struct machine *machine);
void memory_map_all(struct machine *machine);
void memory_map_displayed(struct machine *machine);
void memory_before_displayed_store(void *context, uint16_t address, uint64_t now);

/* The Master's memory map depends on where the code is. */
static inline void memory_note_code_address(struct machine *machine, uint16_t pc)
{
    bool was_in_driver = machine->in_vdu_driver;
    machine->in_vdu_driver = memory_is_vdu_driver(pc);
    if (machine->model->paging->follow_code && machine->in_vdu_driver != was_in_driver)
        machine->model->paging->follow_code(machine);
}

/* bus.c */
void bus_connect(struct machine *machine);
/* A write at the present time, by the CPU or a poke. */
void bus_store(struct machine *machine, uint16_t address, uint8_t value);

/* probes.c */
/* Makes the ledger's pages those that the CPU sees. */
void probes_page_ledger(struct machine *machine);
/* No trapped line starts before this, unless vertical sync is moved. */
uint64_t probes_next_line_stop(const struct machine *machine);
/* Whether the beam is in a trapped line, to which it has come since that time. */
bool probes_reached_line(const struct machine *machine, uint64_t since);

/* spaces.c */
void space_store(struct machine *machine, enum memory_space space, uint16_t address, uint8_t value);

/* io.c: pages &FC to &FE and empty sockets, at the present time. `last_read` is what the CPU read in the cycle before.
 */
uint8_t io_read(struct machine *machine, uint16_t address, uint8_t last_read);
uint8_t io_peek(const struct machine *machine, uint16_t address);
void io_write(struct machine *machine, uint16_t address, uint8_t value);
/* As cpu_map.io_is_steady_until, just after io_read. */
uint64_t io_is_steady_until(void *context, uint16_t address);

/* wiring.c. After a chip has been touched, its wire_ function carries its pins to the others and sets its deadline. */
void wire_video(struct machine *machine, uint64_t now);
void wire_system_via(struct machine *machine, uint64_t now);
/* Enough when only its ports have been used. */
void wire_system_via_ports(struct machine *machine);
void wire_user_via(struct machine *machine);
void wire_keyboard(struct machine *machine, uint64_t now);
void wire_floppy(struct machine *machine, uint64_t now);
void wire_adc(struct machine *machine, uint64_t now);
void wire_serial(struct machine *machine);
void wire_irq(struct machine *machine);
/* Derives every deadline and both interrupt lines from the state, and leaves the state alone. */
void wire_all(struct machine *machine);
/* Runs, in order, the events at or before `now`. */
void run_events(struct machine *machine, uint64_t now);

/* slow_bus.c: what hangs on the system VIA's ports. */
void slow_bus_write(struct machine *machine, enum via_reg reg, uint8_t value);
/* Puts on the VIA's pins what the keyboard, the buttons and the CMOS clock drive. */
void slow_bus_drive(struct machine *machine, uint64_t now);
uint64_t slow_bus_next_key_scan(const struct machine *machine, uint64_t now);

/* ports.c: after the user VIA or the serial chips have been touched. */
void ports_work_printer(struct machine *machine, bool strobe_was_high);
void ports_work_serial(struct machine *machine);

/* machine.c */
void board_reset(struct machine *machine);
#endif

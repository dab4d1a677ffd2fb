/* A whole BBC Micro, as the layers above see it. It stops only between instructions. */
#ifndef PITWALL_MACHINE_MACHINE_H
#define PITWALL_MACHINE_MACHINE_H
#include "base/buffer.h"
#include "cpu/translator/translator.h"
#include "machine/devices.h"
#include "machine/input.h"
#include "machine/model.h"
#include "machine/outlets.h"
#include "machine/rom_shelf.h"
#include "machine/spaces.h"

struct serialiser;
struct machine;

/* Copies the ROMs and switches on. */
struct machine *machine_new(const struct model *model, const struct rom_set *roms);
/* A second machine to run states of the first on. It shares the shelves, so free it first. */
struct machine *machine_new_twin(const struct machine *machine);
void machine_free(struct machine *machine);

/* Running */

enum machine_stop_reason {
    STOP_EXECUTE = 0x01,   /* the instruction at pc has TRAP_EXECUTE, and really is the next to run */
    STOP_ACCESS = 0x02,    /* the last step made trapped accesses */
    STOP_INTERRUPT = 0x04, /* the last step entered a trapped kind of interrupt; pc is at its handler */
    STOP_JAM = 0x08,       /* the last step jammed the CPU; time goes on if the machine is run again */
    STOP_NOTICE = 0x10,    /* the open firmware has written a line for the user: see machine_notice */
    STOP_LINE = 0x20,      /* the beam has come to a trapped line: see probes.h */
    STOP_GOAL = 0x40,      /* a register has a trapped value, whatever is to run next */
};

/* Opcode and operand fetches never count, and dummy accesses only in I/O space, where they have effects. */
struct trapped_access {
    uint16_t address;
    uint8_t value, old_value;
    bool is_write;
};

/* All but `reasons` describe the last step, and hold after machine_step and for every reason but STOP_EXECUTE,
 * STOP_LINE and STOP_GOAL. */
struct machine_stop {
    unsigned reasons; /* 0 if the time simply ran out */
    uint16_t from_pc;
    uint64_t from_cycle;
    enum cpu_entry entered;
    unsigned access_count;
    struct trapped_access accesses[CPU_LONGEST_INSTRUCTION_CYCLES];
};

/* Runs to the first boundary at or after cycle `until`, or to a reason. Traps are looked at after each step and never
 * before the first, so however a run is sliced, each arrival is reported exactly once. */
struct machine_stop machine_run(struct machine *machine, uint64_t until);
/* One instruction or interrupt sequence on the exact core; one cycle if the CPU is jammed or Break is held. */
struct machine_stop machine_step(struct machine *machine);

/* How readily code is translated, which alters only the speed. False if on this host it never is. */
bool machine_set_translation(struct machine *machine, enum translator_zeal zeal);

/* Traps are not state. `traps` is any of TRAP_EXECUTE, TRAP_READ and TRAP_WRITE. */
void machine_add_traps(struct machine *machine, uint16_t first, uint16_t last, unsigned traps);
/* `entries` has bit 1 << ENTRY_BRK, ENTRY_IRQ or ENTRY_NMI for each kind that stops a run. */
void machine_trap_interrupts(struct machine *machine, unsigned entries);
/* For any value of A, X, Y, S or P, and one of pc. It is machine_run alone that stops for these. */
void machine_trap_register(struct machine *machine, enum pw_register name, uint16_t value);
void machine_clear_traps(struct machine *machine);

/* Input. Above this layer it goes through the history, which logs it. */

/* Whether its numbers are in range and its disc or tape is on the shelf. machine_apply takes only those that are. */
bool machine_accepts(const struct machine *machine, struct input input);
void machine_apply(struct machine *machine, struct input input);
/* How many more characters INPUT_TYPE can queue, and when to look again if any are left: NEVER once all is typed. */
size_t machine_typist_room(const struct machine *machine);
uint64_t machine_typist_next_event(const struct machine *machine);

/* Looking. None of these changes what the machine will do. */

uint64_t machine_cycles(const struct machine *machine);
uint64_t machine_fields(const struct machine *machine);
/* That count stays as it is for at least this long, unless the CRTC or the video ULA is written to. */
uint64_t machine_cycles_within_field(const struct machine *machine);
const struct cpu *machine_cpu(const struct machine *machine);
const struct model *machine_model(const struct machine *machine);
const struct rom_set *machine_roms(const struct machine *machine);
/* What the CPU would read. spaces.h reaches the rest of memory, and devices.h the chips. */
uint8_t machine_peek(const struct machine *machine, uint16_t address);
/* The id of the disc that was put in the drive, whatever has been written to it since; or 0. */
uint64_t machine_inserted_disc(const struct machine *machine, unsigned drive);
unsigned machine_sideways_slot(const struct machine *machine);
bool machine_key_is_down(const struct machine *machine, unsigned key);
const char *machine_notice(const struct machine *machine);
/* The screen as rows joined by line feeds. Release it with free. */
char *machine_screen_text(const struct machine *machine);

enum machine_light {
    LIGHT_CAPS_LOCK = 1,
    LIGHT_SHIFT_LOCK = 2,
    LIGHT_CASSETTE = 4,
    LIGHT_DRIVE_0 = 8,
    LIGHT_DRIVE_1 = 16
};
unsigned machine_lights(const struct machine *machine);

/* Picture, sound and ports: the caller owns each, and any may be NULL, which is fastest. Each is up to date after a
 * run. */

void machine_set_display(struct machine *machine, struct display *display);
void machine_set_audio(struct machine *machine, struct audio *audio);
void machine_set_listener(struct machine *machine, struct port_listener *listener);
struct display *machine_display(const struct machine *machine);
struct audio *machine_audio(const struct machine *machine);

/* State: see state.h for its layout. */

struct machine_state;
/* Catches every chip up first. Copy the result to have a snapshot. */
const struct machine_state *machine_state(struct machine *machine);
/* Whether it is of the same model, and its discs, tape and ROMs are on the shelves. */
bool machine_can_adopt(const struct machine *machine, const struct machine_state *state);
/* Takes a copy of such a state. Traps stay as they are. */
void machine_adopt_state(struct machine *machine, const struct machine_state *state);
/* For a state made with other firmware, which must be adopted next. */
void machine_replace_roms(struct machine *machine, const struct rom_set *roms);
uint64_t machine_hash(struct machine *machine);

struct disc_shelf *machine_disc_shelf(const struct machine *machine);
struct tape_shelf *machine_tape_shelf(const struct machine *machine);
struct rom_shelf *machine_rom_shelf(const struct machine *machine);
#endif

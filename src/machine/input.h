/* Everything that reaches the machine from outside is one of these, so that a log of them replays a run. */
#ifndef PITWALL_MACHINE_INPUT_H
#define PITWALL_MACHINE_INPUT_H
#include <stdbool.h>
#include <stdint.h>

/* Recordings store these numbers. */
enum input_kind {
    INPUT_KEY,         /* key `target` goes down if `value`, else up */
    INPUT_ANALOG,      /* ADC channel `target` takes `value` */
    INPUT_FIRE,        /* button `target` goes down if `value` */
    INPUT_POKE,        /* the low byte of `value` is written to address `target` of space `value` / 256 */
    INPUT_REGISTER,    /* enum pw_register `target` takes `value` */
    INPUT_DISC,        /* drive `target` % 2 takes disc `value` off the shelf, as twin `target` / 2; 0 ejects */
    INPUT_TAPE,        /* the deck takes the tape `value`, rewound; 0 ejects */
    INPUT_TYPE,        /* character `value` joins the typist's queue; TYPIST_PAUSE and TYPIST_CANCEL are special */
    INPUT_BOOT,        /* Break, with Shift and key `target` held until the disc is read or for 1 s; or BOOT_ALONE */
    INPUT_CALL,        /* a JSR to `target` that takes no time and would return to the present pc */
    INPUT_ROM,         /* slot `target` takes ROM `value` off the shelf; 0 puts back what it had at first */
    INPUT_LINKS,       /* the start-up links are set so that the OS reads `value` */
    INPUT_CMOS,        /* byte `target` of the Master's settings takes `value` */
    INPUT_PERIPHERALS, /* a printer and a serial line are plugged in, if they were not */
    INPUT_KIND_COUNT,
};

enum { BOOT_ALONE = 1 }; /* a `value` that holds no key, and lets go of an earlier boot's */
enum { TYPIST_CANCEL = 0, TYPIST_PAUSE = 1 /* half a second */ };

struct input {
    uint8_t kind;
    uint16_t target;
    uint64_t value;
};

static inline bool input_changes_medium(struct input input)
{
    return input.kind == INPUT_DISC || input.kind == INPUT_TAPE || input.kind == INPUT_ROM;
}
#endif

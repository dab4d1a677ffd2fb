/* The calls and interrupts that led to the present. The CPU notes each as it is made, so data on the stack is never
 * taken for a call, and one whose return address has been pulled is gone until that is pushed again. */
#ifndef PITWALL_DEBUG_BACKTRACE_H
#define PITWALL_DEBUG_BACKTRACE_H
#include "machine/machine.h"

enum { BACKTRACE_LIMIT = 256 };

struct backtrace_frame {
    enum cpu_entry entry;
    uint16_t site;        /* the JSR or BRK, or the instruction that the interrupt put off */
    uint16_t target;      /* where it went */
    uint16_t returns_to;  /* by what is on the stack now */
    bool redirected;      /* the program has changed that */
    bool is_pushed_again; /* the program pulled the return address, and put it back */
    uint8_t slot;         /* of the return address's high byte, in the stack's page */
};

/* Each is false, and leaves `frame` alone, if there is none. */
bool backtrace_frame_at(const struct machine *machine, uint8_t slot, struct backtrace_frame *frame);
bool backtrace_innermost(const struct machine *machine, struct backtrace_frame *frame);
/* Innermost first. Returns how many there are. */
size_t backtrace_read(const struct machine *machine, struct backtrace_frame frames[BACKTRACE_LIMIT]);
/* "JSR", "BRK", "IRQ" or "NMI". */
const char *backtrace_entry_name(enum cpu_entry entry);
#endif

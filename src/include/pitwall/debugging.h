/* Stopping and stepping, both ways: what the monitor's commands do, as data. monitor.md gives the rules. */
#ifndef PITWALL_DEBUGGING_H
#define PITWALL_DEBUGGING_H
#include <pitwall/inspecting.h>

PW_BEGIN_DECLARATIONS

/* Breakpoints. They are the ones that the monitor lists, and go by the same numbers. */

enum { PW_BREAKPOINT_LIMIT = 1000 };

enum pw_break_kind {
    PW_BREAK_EXECUTE, /* before the instruction */
    PW_BREAK_READ,    /* these three after the instruction that makes the access */
    PW_BREAK_WRITE,
    PW_BREAK_ACCESS,
    PW_BREAK_IRQ, /* these three at the start of the handler; they have no address */
    PW_BREAK_NMI,
    PW_BREAK_BRK,
    PW_BREAK_LINE, /* as soon as beam.line is `first`, in each field */
};

/* Start it as all zeros. */
struct pw_breakpoint {
    enum pw_break_kind kind;
    uint16_t first, last;  /* `last` is for a watchpoint on a range */
    enum pw_space space;   /* it applies only while that is paged in */
    const char *condition; /* an expression, which may use hits, access.value and access.address; or NULL */
    /* Unless this is NULL it does not stop, but gives this notice, in which each {EXPR} stands for its value. */
    const char *message;
    bool disabled;
    int64_t hits; /* arrivals so far; ignored when it is set */
};

/* Returns its number, or 0. */
unsigned pw_set_breakpoint(struct pw_machine *machine, const struct pw_breakpoint *breakpoint, struct pw_error *error);
/* The same, for one that stops before the instruction there and has no condition. */
unsigned pw_add_breakpoint(struct pw_machine *machine, uint16_t address);
bool pw_delete_breakpoint(struct pw_machine *machine, unsigned number);
bool pw_enable_breakpoint(struct pw_machine *machine, unsigned number, bool enabled);
/* Its condition lasts as long as it does. Its message is not given. */
bool pw_get_breakpoint(const struct pw_machine *machine, unsigned number, struct pw_breakpoint *breakpoint);
/* The lowest number in use above this one, or 0. */
unsigned pw_next_breakpoint(const struct pw_machine *machine, unsigned number);

/* Motions */

enum pw_motion_kind {
    PW_RUN,
    PW_RUN_THROUGH, /* over breakpoints and jams */
    PW_UNTIL,
    PW_CALL,
    PW_STEP,
    PW_FINISH,
    PW_STEP_BACK,
    PW_REVERSE_FINISH,
    PW_REWIND,
    PW_REVERSE_CONTINUE,
};

enum pw_stride {
    PW_STRIDE_ANY,  /* an instruction or an interrupt's entry: stepi */
    PW_STRIDE_INTO, /* an instruction, and any interrupts that fall due around it: step */
    PW_STRIDE_OVER, /* the same, but a JSR runs until it has returned: next */
};

/* Start it as all zeros. */
struct pw_motion {
    enum pw_motion_kind kind;
    uint64_t cycles;       /* how far PW_REWIND goes; forwards, the limit, with 0 for none */
    enum pw_stride stride; /* of steps */
    uint64_t count;        /* of steps, with 0 for one */
    uint16_t address;      /* that PW_CALL calls */
    const char *until;     /* the expression that PW_UNTIL waits for */
};

enum pw_halt_reason {
    PW_HALT_DONE,  /* it did what was asked */
    PW_HALT_LIMIT, /* its cycles ran out */
    PW_HALT_BREAKPOINT,
    PW_HALT_JAM,
    PW_HALT_INTERRUPTED,
    PW_HALT_START, /* history goes back no further */
};

struct pw_halt {
    enum pw_halt_reason reason;
    unsigned breakpoint; /* its number; if several are hit at once, the lowest */
    enum pw_break_kind kind;
    /* For a watchpoint, the access; and where the instruction is that made it, or that an interrupt put off. */
    uint16_t address, from_pc;
    uint8_t value;
    bool is_write;
    char description[768]; /* as the monitor words it; empty if it was done or out of cycles */
};

/* Makes a motion, calling the field hook as pw_run does. Nothing is printed. `halt` may be NULL. */
bool pw_move(struct pw_machine *machine, const struct pw_motion *motion, struct pw_halt *halt, struct pw_error *error);
/* Begins one for pw_advance and pw_interrupt, as pw_begin_command does a command. A search backwards leaves the machine
 * where it is until it has found its place, and begins again if the machine is moved. */
bool pw_begin_motion(struct pw_machine *machine, const struct pw_motion *motion, struct pw_error *error);
/* How the last motion or pw_run ended. Valid until the next is begun. */
const struct pw_halt *pw_last_halt(const struct pw_machine *machine);
/* Whether the next step is the reset sequence, before which pc means nothing. */
bool pw_reset_is_due(const struct pw_machine *machine);

/* The calls and interrupts that led to the present */

enum { PW_FRAME_LIMIT = 256 };

enum pw_frame_kind { PW_FRAME_JSR, PW_FRAME_BRK, PW_FRAME_IRQ, PW_FRAME_NMI };

struct pw_frame {
    enum pw_frame_kind kind;
    uint16_t site;       /* the JSR or BRK, or the instruction that the interrupt put off */
    uint16_t target;     /* where it went */
    uint16_t returns_to; /* by what is on the stack now */
    uint8_t slot;        /* of the return address's high byte, in the stack's page */
};

/* Gives up to `most`, innermost first, and returns how many there are in all. */
size_t pw_get_frames(const struct pw_machine *machine, struct pw_frame *frames, size_t most);

PW_END_DECLARATIONS
#endif

/* The plain types that every layer shares with the public API. */
#ifndef PITWALL_TYPES_H
#define PITWALL_TYPES_H
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* What stands between these two is exported, with C's linkage. */
#ifdef __cplusplus
#define PW_BEGIN_DECLARATIONS                                                                                          \
    extern "C" {                                                                                                       \
    _Pragma("GCC visibility push(default)")
#define PW_END_DECLARATIONS                                                                                            \
    _Pragma("GCC visibility pop")                                                                                      \
    }
#else
#define PW_BEGIN_DECLARATIONS _Pragma("GCC visibility push(default)")
#define PW_END_DECLARATIONS _Pragma("GCC visibility pop")
#endif

struct pw_machine;

/* Later releases may add to the end of any enum, so expect values that you do not know. */
enum pw_error_code {
    PW_ERROR_NONE,
    PW_ERROR_USAGE,   /* a bad argument, command or expression */
    PW_ERROR_FILE,    /* a file that cannot be read or written */
    PW_ERROR_FORMAT,  /* damaged, or not what it should be */
    PW_ERROR_VERSION, /* made by a newer pitwall */
    PW_ERROR_LIMIT,   /* past a documented limit */
    PW_ERROR_ROMS,    /* ROMs that are missing, or not the right ones */
    PW_ERROR_FAILED,  /* an assert, a `within` limit or a trace failed */
};

/* A call that fails returns false or NULL, fills this in unless it is NULL, and changes nothing else, except that what
 * monitor commands have done so far stands. A call that succeeds leaves this alone. */
struct pw_error {
    enum pw_error_code code;
    char message[1024];
};

enum {
    PW_CYCLES_PER_SECOND = 2000000,
    PW_CYCLES_PER_FIELD = 40000,
    /* A picture is rows from the top, of one byte a 16 MHz dot: bit 0 is red, bit 1 green and bit 2 blue. */
    PW_PICTURE_WIDTH = 768,
    PW_PICTURE_HEIGHT = 576,
};

/* A part of a picture. */
struct pw_area {
    int left, top, width, height;
};

enum pw_register { PW_A, PW_X, PW_Y, PW_S, PW_P, PW_PC };

enum pw_stop {
    PW_STOP_TIME,        /* it ran for as long as was asked */
    PW_STOP_BREAKPOINT,  /* a breakpoint or watchpoint */
    PW_STOP_JAM,         /* the CPU has just jammed; the rest of the machine goes on if it is run again */
    PW_STOP_INTERRUPTED, /* the field hook returned false */
    PW_STOP_REFUSED,     /* there is no machine, or it is running already */
};

enum pw_channel {
    PW_RESULT, /* what a command was asked to print */
    PW_NOTICE, /* stops and warnings */
};

/* Takes whole lines of UTF-8, each with its line feed. The text lasts only for the call. */
typedef void pw_output_function(void *context, enum pw_channel channel, const char *text);
/* Returns false to stop the run. */
typedef bool pw_field_function(void *context);
#endif

/* A machine for debuggers and profiles to work on. */
#ifndef PITWALL_TESTS_FUZZ_SUBJECT_H
#define PITWALL_TESTS_FUZZ_SUBJECT_H
#include <pitwall.h>

/* It is about to run a loop, Main, that calls Inner, which counts in `speed`. It has their symbols and source lines.
 * The files a.s and a.dbg, and a disc a.ssd, are put in the working folder. */
struct pw_machine *subject_new(void);
#endif

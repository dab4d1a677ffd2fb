/* Random cases of one instruction each, in the format that cputest reads, as pitwall's exact core runs them. */
#ifndef PITWALL_TRACES_TRACEGEN_H
#define PITWALL_TRACES_TRACEGEN_H
#include "base/error.h"

enum { TRACEGEN_MOST_CASES = 100000 };

struct tracegen_options {
    const char *cpu, *opcodes; /* as for cputest */
    unsigned cases;            /* of each opcode */
    uint32_t seed;
};

/* Writes a file such as a9.json for each opcode, and counts them. It replaces only files that it made. */
bool tracegen(const char *folder, struct tracegen_options options, unsigned *files, struct pw_error *error);
#endif

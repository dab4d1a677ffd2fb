/* Runs a case on each core, over 64K of plain RAM. */
#ifndef PITWALL_TRACES_TRACE_BENCH_H
#define PITWALL_TRACES_TRACE_BENCH_H
#include "traces/trace_case.h"

#include <pitwall/cpu.h>

struct trace_bench;

struct trace_bench *trace_bench_new(const char *cpu, struct pw_error *error);
void trace_bench_free(struct trace_bench *bench);
const struct pw_cpu *trace_bench_cpu(const struct trace_bench *bench);
/* Marks the opcodes that a list of hex codes and mnemonics names, between commas; with NULL, all of them. */
bool trace_choose_opcodes(const struct pw_cpu *cpu, const char *list, bool chosen[256], struct pw_error *error);
/* The exact core must match every cycle and the final state, and the fast core and translated code the final state and
 * the cycle count. If any does not, this returns false and appends a report, whose first line says what differs. */
bool trace_bench_run(struct trace_bench *bench, const struct trace_case *trace, GString *report);
#endif

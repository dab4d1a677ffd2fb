/* libpitwall: a cycle-faithful BBC Micro.
 *
 * Build with `pkg-config --cflags --libs pitwall`. The manual is library.md, in share/doc/pitwall/docs.
 * This header gives everything; those that it includes each have one subject.
 *
 * Machines share nothing, so each may have a thread of its own; use one machine from one thread at a time. The library
 * never prints, exits or reads a clock: the same calls and files always give the same results. Time is counted in
 * 2 MHz cycles, and a machine stops only between instructions.
 *
 * Given a NULL or a number that it cannot use, a call does nothing, and fails or returns zero. No call keeps a string
 * or buffer of yours. */
#ifndef PITWALL_H
#define PITWALL_H
#include <pitwall/catalogues.h>
#include <pitwall/commands.h>
#include <pitwall/coverage.h>
#include <pitwall/cpu.h>
#include <pitwall/debugging.h>
#include <pitwall/discs.h>
#include <pitwall/driving.h>
#include <pitwall/driving_types.h>
#include <pitwall/images.h>
#include <pitwall/input.h>
#include <pitwall/inspecting.h>
#include <pitwall/laps.h>
#include <pitwall/machine.h>
#include <pitwall/notes.h>
#include <pitwall/output.h>
#include <pitwall/peripherals.h>
#include <pitwall/raster.h>
#include <pitwall/roms.h>
#include <pitwall/states.h>
#include <pitwall/surveys.h>
#include <pitwall/symbols.h>
#include <pitwall/types.h>
#endif

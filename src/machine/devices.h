/* The machine's devices, described as data. None of this changes what the machine will do. */
#ifndef PITWALL_MACHINE_DEVICES_H
#define PITWALL_MACHINE_DEVICES_H
#include "base/readout.h"
#include "machine/video.h"

struct machine;

/* Such as "via"; NULL past the last. */
const char *machine_device_name(size_t index);
/* Adds a device's registers and what they mean: nothing, if this model lacks it. False if none has that name. */
bool machine_read_device(const struct machine *machine, const char *name, struct readout *readout);
struct beam machine_beam(const struct machine *machine);
#endif

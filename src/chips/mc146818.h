/* Motorola MC146818 clock and CMOS RAM, with a 32.768 kHz crystal. It keeps emulated time, from midnight at the start
 * of Saturday 1 January 2000. Not modelled: daylight saving, the dividers for other crystals, and the square wave
 * and IRQ pins. */
#ifndef PITWALL_CHIPS_MC146818_H
#define PITWALL_CHIPS_MC146818_H
#include "base/readout.h"
#include "base/serialiser.h"

enum mc146818_reg {
    MC146818_SECONDS,
    MC146818_ALARM_SECONDS,
    MC146818_MINUTES,
    MC146818_ALARM_MINUTES,
    MC146818_HOURS,
    MC146818_ALARM_HOURS,
    MC146818_WEEKDAY,
    MC146818_DATE,
    MC146818_MONTH,
    MC146818_YEAR,
    MC146818_A,
    MC146818_B,
    MC146818_C,
    MC146818_D,
    MC146818_RAM,
};

enum { MC146818_RAM_SIZE = 50, MC146818_SIZE = MC146818_RAM + MC146818_RAM_SIZE };

struct mc146818 {
    uint64_t caught_up_to;
    uint32_t divider_cycles; /* since the last update ended */
    uint8_t address;
    uint8_t bytes[MC146818_SIZE];
};

void mc146818_power_on(struct mc146818 *rtc, const uint8_t settings[MC146818_RAM_SIZE]);
/* The fall of AS: picks the byte that the next reads and writes reach. */
void mc146818_strobe_address(struct mc146818 *rtc, uint8_t address);
uint8_t mc146818_read(struct mc146818 *rtc, uint64_t now);
void mc146818_write(struct mc146818 *rtc, uint8_t value, uint64_t now);
/* Saves the clock as it is at now: it needs no advancing. */
void mc146818_serialise(struct serialiser *serialiser, struct mc146818 *rtc, uint64_t now);
void mc146818_describe(const struct mc146818 *rtc, uint64_t now, struct readout *out);
#endif

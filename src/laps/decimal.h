/* Numbers with a point, which printf would give as a comma in some of our callers' locales. */
#ifndef PITWALL_LAPS_DECIMAL_H
#define PITWALL_LAPS_DECIMAL_H
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct decimal {
    char text[32];
};

/* To no more than three places. */
static inline struct decimal decimal(double value, unsigned places)
{
    static const int units[] = {1, 10, 100, 1000};
    struct decimal number;
    long long scaled = llround(value * units[places]);
    int length =
        snprintf(number.text, sizeof number.text, "%s%lld", scaled < 0 ? "-" : "", llabs(scaled / units[places]));
    if (places > 0)
        snprintf(number.text + length, sizeof number.text - (size_t)length, ".%0*d", (int)places,
                 abs((int)(scaled % units[places])));
    return number;
}
#endif

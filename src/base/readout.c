#include "base/readout.h"

#include "base/buffer.h"
#include "base/containers.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

void readout_free(struct readout *readout)
{
    arrfree(readout->readings);
    *readout = (struct readout){0};
}

void readout_group(struct readout *readout, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(readout->group, sizeof readout->group, format, arguments);
    va_end(arguments);
}

void readout_add(struct readout *readout, const char *name, enum reading_form form, int64_t value, const char *meaning)
{
    struct device_reading reading = {.form = form, .value = value};
    memcpy(reading.group, readout->group, sizeof reading.group);
    snprintf(reading.name, sizeof reading.name, "%s", name);
    snprintf(reading.meaning, sizeof reading.meaning, "%s", meaning);
    arrput(readout->readings, reading);
    readout->count++;
}

void readout_bits(struct readout *readout, const char *name, unsigned value, const char *const names[8])
{
    AUTO_BUFFER set = {0};
    for (unsigned bit = 8; bit-- > 0;)
        if (value >> bit & 1 && names[bit])
            buffer_printf(&set, "%s%s", set.size ? " " : "", names[bit]);
    readout_add(readout, name, READING_BYTE, value, buffer_text(&set));
}

char *reading_text(const struct device_reading *reading)
{
    const char *gap = *reading->meaning ? " " : "";
    if (reading->form == READING_CHOICE)
        return text_copy(reading->meaning);
    if (reading->form == READING_BYTE || reading->form == READING_WORD)
        return text_format("&%0*X%s%s", reading->form == READING_BYTE ? 2 : 4, (unsigned)reading->value, gap,
                           reading->meaning);
    return text_format("%lld%s%s", (long long)reading->value, gap, reading->meaning);
}

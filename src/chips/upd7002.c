#include "chips/upd7002.h"

#include "base/cycles.h"
#include <pitwall/types.h>

enum {
    CONTROL_CHANNEL = 0x03,
    CONTROL_12_BITS = 0x08,
    CONTROL_BITS = 0x0f,
    STATUS_NOT_BUSY = 0x40,
    STATUS_NOT_ENDED = 0x80,
    REGISTER_BITS = 3,
    MILLISECOND = PW_CYCLES_PER_SECOND / 1000,
};

void upd7002_power_on(struct upd7002 *adc)
{
    *adc = (struct upd7002){.converted_at = NEVER};
    for (unsigned channel = 0; channel < UPD7002_CHANNELS; channel++)
        adc->inputs[channel] = UPD7002_AT_REST;
}

void upd7002_set_input(struct upd7002 *adc, unsigned channel, uint16_t value)
{
    adc->inputs[channel & CONTROL_CHANNEL] = value;
}

void upd7002_advance(struct upd7002 *adc, uint64_t now)
{
    if (now < adc->converted_at)
        return;
    adc->converted_at = NEVER;
    adc->result = adc->sampled;
    adc->result_control = adc->control;
    adc->end_of_conversion = true;
}

static uint8_t status(const struct upd7002 *adc)
{
    unsigned top_two_bits = adc->result >> 14;
    return (uint8_t)(adc->result_control | top_two_bits << 4 | (adc->converted_at == NEVER ? STATUS_NOT_BUSY : 0) |
                     (adc->end_of_conversion ? 0 : STATUS_NOT_ENDED));
}

uint8_t upd7002_read(struct upd7002 *adc, unsigned reg, uint64_t now)
{
    upd7002_advance(adc, now);
    switch (reg & REGISTER_BITS) {
    case UPD7002_STATUS:
        return status(adc);
    case UPD7002_HIGH:
        adc->end_of_conversion = false;
        return (uint8_t)(adc->result >> 8);
    default:
        return (uint8_t)adc->result;
    }
}

uint8_t upd7002_peek(const struct upd7002 *adc, unsigned reg, uint64_t now)
{
    struct upd7002 copy = *adc;
    return upd7002_read(&copy, reg, now);
}

void upd7002_write(struct upd7002 *adc, unsigned reg, uint8_t value, uint64_t now)
{
    upd7002_advance(adc, now);
    if ((reg & REGISTER_BITS) != UPD7002_STATUS)
        return;
    bool fine = value & CONTROL_12_BITS;
    adc->control = value & CONTROL_BITS;
    adc->sampled = adc->inputs[value & CONTROL_CHANNEL] & (fine ? 0xfff0 : 0xff00);
    adc->converted_at = now + (fine ? 10 : 4) * (uint64_t)MILLISECOND;
    adc->end_of_conversion = false;
}

void upd7002_serialise(struct serialiser *serialiser, struct upd7002 *adc)
{
    serialise_u64(serialiser, &adc->converted_at);
    for (unsigned channel = 0; channel < UPD7002_CHANNELS; channel++)
        serialise_u16(serialiser, &adc->inputs[channel]);
    serialise_u16(serialiser, &adc->sampled);
    serialise_u16(serialiser, &adc->result);
    serialise_u8_below(serialiser, &adc->control, CONTROL_BITS + 1);
    serialise_u8_below(serialiser, &adc->result_control, CONTROL_BITS + 1);
    serialise_bool(serialiser, &adc->end_of_conversion);
}

void upd7002_describe(const struct upd7002 *adc, uint64_t now, struct readout *out)
{
    struct upd7002 current = *adc;
    upd7002_advance(&current, now);
    bool is_busy = current.converted_at != NEVER;
    readout_group(out, "conversion");
    readout_add(out, "status", READING_BYTE, status(&current),
                is_busy                     ? "busy"
                : current.end_of_conversion ? "result ready"
                                            : "idle");
    readout_number(out, "channel", current.control & CONTROL_CHANNEL, "");
    readout_number(out, "precision", current.control & CONTROL_12_BITS ? 12 : 8, "bits");
    if (is_busy)
        readout_number(out, "ends in", (int64_t)(current.converted_at - now), "cycles");
    readout_word(out, "last result", current.result);
    readout_group(out, "inputs");
    for (unsigned channel = 0; channel < UPD7002_CHANNELS; channel++)
        readout_number(out, (char[]){'C', 'H', (char)('0' + channel), 0}, current.inputs[channel], "");
}

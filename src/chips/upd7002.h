/* NEC uPD7002: a four-channel integrating converter, of 8 bits in 4 ms or 12 bits in 10 ms. */
#ifndef PITWALL_CHIPS_UPD7002_H
#define PITWALL_CHIPS_UPD7002_H
#include "base/readout.h"
#include "base/serialiser.h"

enum { UPD7002_CHANNELS = 4, UPD7002_AT_REST = 0x8000 };

/* Only the low two bits of an address count. Writing the status register starts a conversion. */
enum upd7002_reg { UPD7002_STATUS, UPD7002_HIGH, UPD7002_LOW };

struct upd7002 {
    uint64_t converted_at; /* NEVER unless busy */
    uint16_t inputs[UPD7002_CHANNELS];
    uint16_t sampled, result;
    uint8_t control, result_control; /* the status shows the control bits of the last conversion to have ended */
    bool end_of_conversion;
};

void upd7002_power_on(struct upd7002 *adc);
/* A conversion measures what its channel held when it began. */
void upd7002_set_input(struct upd7002 *adc, unsigned channel, uint16_t value);
uint8_t upd7002_read(struct upd7002 *adc, unsigned reg, uint64_t now);
void upd7002_write(struct upd7002 *adc, unsigned reg, uint8_t value, uint64_t now);
uint8_t upd7002_peek(const struct upd7002 *adc, unsigned reg, uint64_t now);
void upd7002_advance(struct upd7002 *adc, uint64_t now);

static inline uint64_t upd7002_next_event(const struct upd7002 *adc)
{
    return adc->converted_at;
}

/* True while the EOC pin is active, which is low. A read, a write or an advance can change it. */
static inline bool upd7002_end_of_conversion(const struct upd7002 *adc)
{
    return adc->end_of_conversion;
}

void upd7002_serialise(struct serialiser *serialiser, struct upd7002 *adc);
void upd7002_describe(const struct upd7002 *adc, uint64_t now, struct readout *out);
#endif

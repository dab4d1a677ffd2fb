#include "chips/mc146818.h"

#include <pitwall/types.h>

#include <stdio.h>
#include <string.h>

enum {
    A_RATE = 0x0f,
    A_DIVIDER_32_KHZ = 0x20,
    A_DIVIDER_RESET = 0x60,
    A_UPDATE_IN_PROGRESS = 0x80,
    B_24_HOURS = 0x02,
    B_BINARY = 0x04,
    B_SET = 0x80,
    /* Register B has the enable of each of these flags in the same bit. */
    C_UPDATE_ENDED = 0x10,
    C_ALARM = 0x20,
    C_PERIODIC = 0x40,
    C_IRQ = 0x80,
    D_VALID = 0x80,
    HOURS_PM = 0x80,
    ALARM_ANY = 0xc0,
    CRYSTAL_HZ = 32768,
    SECOND = PW_CYCLES_PER_SECOND,
    MICROSECOND = SECOND / 1000000,
    UPDATE_CYCLES = 1984 * MICROSECOND,
    UPDATE_WARNING_CYCLES = 244 * MICROSECOND + UPDATE_CYCLES, /* how long UIP is high */
};

void mc146818_power_on(struct mc146818 *rtc, const uint8_t settings[MC146818_RAM_SIZE])
{
    *rtc = (struct mc146818){.bytes = {[MC146818_WEEKDAY] = 7,
                                       [MC146818_DATE] = 1,
                                       [MC146818_MONTH] = 1,
                                       [MC146818_A] = A_DIVIDER_32_KHZ,
                                       [MC146818_B] = B_24_HOURS,
                                       [MC146818_D] = D_VALID}};
    memcpy(rtc->bytes + MC146818_RAM, settings, MC146818_RAM_SIZE);
}

static unsigned decode(const struct mc146818 *rtc, unsigned byte)
{
    return rtc->bytes[MC146818_B] & B_BINARY ? byte : (byte >> 4) * 10 + (byte & 0x0f);
}

static uint8_t encode(const struct mc146818 *rtc, unsigned number)
{
    return (uint8_t)(rtc->bytes[MC146818_B] & B_BINARY ? number : (number / 10) << 4 | number % 10);
}

static unsigned number_in(const struct mc146818 *rtc, enum mc146818_reg reg)
{
    return decode(rtc, rtc->bytes[reg]);
}

/* Each returns whether there is a carry. */
static bool count(struct mc146818 *rtc, enum mc146818_reg reg, unsigned first, unsigned last)
{
    unsigned number = number_in(rtc, reg);
    rtc->bytes[reg] = encode(rtc, number < last ? number + 1 : first);
    return number >= last;
}

static bool count_hour(struct mc146818 *rtc)
{
    if (rtc->bytes[MC146818_B] & B_24_HOURS)
        return count(rtc, MC146818_HOURS, 0, 23);
    uint8_t *hours = &rtc->bytes[MC146818_HOURS];
    bool was_pm = *hours & HOURS_PM;
    *hours &= (uint8_t)~HOURS_PM;
    count(rtc, MC146818_HOURS, 1, 12);
    bool struck_twelve = number_in(rtc, MC146818_HOURS) == 12;
    if (was_pm != struck_twelve)
        *hours |= HOURS_PM;
    return was_pm && struck_twelve;
}

static unsigned days_in_month(const struct mc146818 *rtc)
{
    unsigned month = number_in(rtc, MC146818_MONTH);
    if (month == 2)
        return number_in(rtc, MC146818_YEAR) % 4 == 0 ? 29 : 28;
    return month == 4 || month == 6 || month == 9 || month == 11 ? 30 : 31;
}

static bool alarm_matches(const struct mc146818 *rtc)
{
    for (unsigned reg = MC146818_SECONDS; reg <= MC146818_HOURS; reg += 2) {
        uint8_t alarm = rtc->bytes[reg + 1];
        if (alarm < ALARM_ANY && alarm != rtc->bytes[reg])
            return false;
    }
    return true;
}

static void update(struct mc146818 *rtc)
{
    if (count(rtc, MC146818_SECONDS, 0, 59) && count(rtc, MC146818_MINUTES, 0, 59) && count_hour(rtc)) {
        count(rtc, MC146818_WEEKDAY, 1, 7);
        if (count(rtc, MC146818_DATE, 1, days_in_month(rtc)) && count(rtc, MC146818_MONTH, 1, 12))
            count(rtc, MC146818_YEAR, 0, 99);
    }
    rtc->bytes[MC146818_C] |= alarm_matches(rtc) ? C_UPDATE_ENDED | C_ALARM : C_UPDATE_ENDED;
}

static bool divider_is_reset(const struct mc146818 *rtc)
{
    return (rtc->bytes[MC146818_A] & A_DIVIDER_RESET) == A_DIVIDER_RESET;
}

/* How often the periodic flag has been due when the divider has run for so long. UIP rises midway between two
 * of them: figure 15 of the data sheet. */
static uint64_t periods_in(const struct mc146818 *rtc, uint64_t cycles)
{
    unsigned rate = rtc->bytes[MC146818_A] & A_RATE;
    if (rate == 0)
        return 0;
    unsigned hz = CRYSTAL_HZ >> (rate <= 2 ? rate + 6 : rate - 1);
    return ((cycles + UPDATE_WARNING_CYCLES) * hz + SECOND / 2) / SECOND;
}

static void catch_up(struct mc146818 *rtc, uint64_t now)
{
    if (now <= rtc->caught_up_to)
        return;
    uint64_t cycles = rtc->divider_cycles + (now - rtc->caught_up_to);
    rtc->caught_up_to = now;
    if (divider_is_reset(rtc))
        return;
    if (periods_in(rtc, cycles) != periods_in(rtc, rtc->divider_cycles))
        rtc->bytes[MC146818_C] |= C_PERIODIC;
    rtc->divider_cycles = (uint32_t)(cycles % SECOND);
    if (rtc->bytes[MC146818_B] & B_SET)
        return;
    for (uint64_t seconds = cycles / SECOND; seconds > 0; seconds--)
        update(rtc);
}

void mc146818_strobe_address(struct mc146818 *rtc, uint8_t address)
{
    rtc->address = address % MC146818_SIZE;
}

uint8_t mc146818_read(struct mc146818 *rtc, uint64_t now)
{
    catch_up(rtc, now);
    uint8_t value = rtc->bytes[rtc->address];
    if (rtc->address == MC146818_A && !(rtc->bytes[MC146818_B] & B_SET) &&
        rtc->divider_cycles >= SECOND - UPDATE_WARNING_CYCLES)
        value |= A_UPDATE_IN_PROGRESS;
    if (rtc->address == MC146818_C) {
        if (value & rtc->bytes[MC146818_B])
            value |= C_IRQ;
        rtc->bytes[MC146818_C] = 0;
    }
    return value;
}

void mc146818_write(struct mc146818 *rtc, uint8_t value, uint64_t now)
{
    catch_up(rtc, now);
    if (rtc->address == MC146818_C || rtc->address == MC146818_D)
        return;
    /* The top bit of both is read-only. */
    if (rtc->address == MC146818_A || rtc->address == MC146818_SECONDS)
        value &= 0x7f;
    if (rtc->address == MC146818_B && (value & B_SET))
        value &= (uint8_t)~C_UPDATE_ENDED;
    rtc->bytes[rtc->address] = value;
    /* The first update starts half a second after the divider is let go. */
    if (divider_is_reset(rtc))
        rtc->divider_cycles = SECOND / 2 - UPDATE_CYCLES;
}

void mc146818_serialise(struct serialiser *serialiser, struct mc146818 *rtc, uint64_t now)
{
    if (!serialiser_is_loading(serialiser))
        catch_up(rtc, now);
    rtc->caught_up_to = now;
    serialise_u32(serialiser, &rtc->divider_cycles);
    serialiser_require(serialiser, rtc->divider_cycles < SECOND);
    serialise_u8_below(serialiser, &rtc->address, MC146818_SIZE);
    serialise_bytes(serialiser, rtc->bytes, sizeof rtc->bytes);
}

void mc146818_describe(const struct mc146818 *rtc, uint64_t now, struct readout *out)
{
    struct mc146818 current = *rtc;
    catch_up(&current, now);
    const uint8_t *bytes = current.bytes;
    const char *half_of_day = bytes[MC146818_HOURS] & HOURS_PM ? "pm" : "am";
    readout_group(out, "date");
    readout_number(out, "year", number_in(&current, MC146818_YEAR), "");
    readout_number(out, "month", number_in(&current, MC146818_MONTH), "");
    readout_number(out, "day", number_in(&current, MC146818_DATE), "");
    readout_group(out, "time");
    readout_number(out, "hours", decode(&current, bytes[MC146818_HOURS] % HOURS_PM),
                   bytes[MC146818_B] & B_24_HOURS ? "" : half_of_day);
    readout_number(out, "minutes", number_in(&current, MC146818_MINUTES), "");
    readout_number(out, "seconds", number_in(&current, MC146818_SECONDS), "");
    readout_group(out, "registers");
    readout_byte(out, "A", bytes[MC146818_A]);
    readout_byte(out, "B", bytes[MC146818_B]);
    readout_byte(out, "C", bytes[MC146818_C]);
    readout_byte(out, "address", current.address);
    for (unsigned offset = 0; offset < MC146818_RAM_SIZE; offset++) {
        char name[8];
        snprintf(name, sizeof name, "%u", offset);
        readout_group(out, "settings %u-%u", offset / 10 * 10, offset / 10 * 10 + 9);
        readout_byte(out, name, bytes[MC146818_RAM + offset]);
    }
}

/* The parts of the 6522 that move by themselves: both timers and the shift register. */
#include "base/cycles.h"
#include "chips/via.h"

enum { EDGES_PER_BYTE = 16 };

static bool shifts_by_t2(const struct via *via)
{
    enum via_shift_mode mode = via_shift_mode(via);
    return mode == VIA_SHIFT_IN_T2 || mode == VIA_SHIFT_OUT_FOR_EVER || mode == VIA_SHIFT_OUT_T2;
}

static bool shifts_by_clock(const struct via *via)
{
    return via_shift_mode(via) == VIA_SHIFT_IN_CLOCK || via_shift_mode(via) == VIA_SHIFT_OUT_CLOCK;
}

/* Under the system clock, CB1 first falls in the third tick after the access when shifting in, and in the second when
 * shifting out: figures 23 and 27. */
void via_start_shifting(struct via *via)
{
    static const uint8_t idle_ticks[8] = {[VIA_SHIFT_IN_CLOCK] = 2, [VIA_SHIFT_OUT_CLOCK] = 1};
    enum via_shift_mode mode = via_shift_mode(via);
    via->shift_flag_due = false;
    if (mode != VIA_SHIFT_OFF)
        via->shift_edges_left = via->shift_clock_low ? EDGES_PER_BYTE - 1 : EDGES_PER_BYTE + idle_ticks[mode];
}

/* A bit goes out as CB1 falls and comes in as it rises. The eighth rise sets the flag, but a tick later when shifting
 * in: figures 22 to 27. */
static void shift_edge(struct via *via, bool rising)
{
    bool outwards = via_shift_mode(via) >= VIA_SHIFT_OUT_FOR_EVER;
    if (outwards && !rising) {
        via->shifted_out = via->sr >> 7;
        via->sr = (uint8_t)(via->sr << 1 | via->shifted_out);
    } else if (!outwards && rising) {
        via->sr = (uint8_t)(via->sr << 1 | via->ports[VIA_B].c2);
    }
    if (via->shift_edges_left == 0 || via_shift_mode(via) == VIA_SHIFT_OUT_FOR_EVER)
        return;
    via->shift_edges_left = (uint8_t)(rising ? (via->shift_edges_left - 1) & ~1 : (via->shift_edges_left - 1) | 1);
    if (via->shift_edges_left == 0 && outwards)
        via->ifr |= VIA_FLAG_SR;
    else if (via->shift_edges_left == 0)
        via->shift_flag_due = true;
}

/* The counter does not stop an outside clock, and sets the flag at every eighth pulse. Even a disabled register shifts
 * in, though it counts nothing. */
void via_shift_by_cb1(struct via *via, bool rising)
{
    enum via_shift_mode mode = via_shift_mode(via);
    if (shifts_by_t2(via) || shifts_by_clock(via))
        return;
    if (mode != VIA_SHIFT_OFF && via->shift_edges_left == 0)
        via->shift_edges_left = EDGES_PER_BYTE;
    shift_edge(via, rising);
}

static void toggle_shift_clock(struct via *via)
{
    if (via->shift_edges_left > EDGES_PER_BYTE) {
        via->shift_edges_left--;
    } else if (via->shift_edges_left > 0) {
        via->shift_clock_low = !via->shift_clock_low;
        shift_edge(via, !via->shift_clock_low);
    }
}

static void set_timer_flag(struct via *via, enum via_flag flag, bool in_the_last_tick)
{
    via->ifr |= (uint8_t)flag;
    if (in_the_last_tick)
        via->flags_just_set |= (uint8_t)flag;
}

static uint32_t t1_ticks_to_underflow(const struct via *via)
{
    return via->t1_ticks_left ? via->t1_ticks_left : via->t1_latch + 2U;
}

/* Timer 1 reloads in both modes: N, ... 0, &FFFF, N. One-shot mode only disarms the flag and PB7. */
static void advance_t1(struct via *via, uint64_t ticks)
{
    uint32_t first = t1_ticks_to_underflow(via);
    if (ticks < first) {
        via->t1_ticks_left = first - (uint32_t)ticks;
        return;
    }
    uint64_t since_first = ticks - first;
    uint32_t period = via->t1_latch + 2U;
    uint64_t reloads = since_first < period ? 0 : since_first / period;
    uint32_t since_last = (uint32_t)(since_first - reloads * period);
    via->t1_ticks_left = since_last ? period - since_last : 0;
    if (!via->t1_armed)
        return;
    via->t1_armed = via->acr & VIA_ACR_T1_FREE_RUNS;
    set_timer_flag(via, VIA_FLAG_T1, via->t1_armed ? since_last == 0 : since_first == 0);
    if (!via->t1_armed || reloads % 2 == 0)
        via->pb7 = !via->pb7;
}

static void count_t2_down(struct via *via, uint64_t ticks, bool ends_now)
{
    if (via->t2_armed && ticks > via->t2) {
        set_timer_flag(via, VIA_FLAG_T2, ends_now && ticks == via->t2 + 1U);
        via->t2_armed = false;
    }
    via->t2 = (uint16_t)(via->t2 - ticks);
}

/* As the shift clock, the low byte reloads from its latch a tick after it passes zero, so CB1 changes every N + 2. */
static void count_t2_as_shift_clock(struct via *via, uint64_t ticks, bool ends_now)
{
    while (ticks > 0) {
        if (via->t2_low_reloads) {
            via->t2 = (uint16_t)((via->t2 & 0xff00) | via->t2_latch);
            via->t2_low_reloads = false;
            ticks--;
            continue;
        }
        uint64_t to_underflow = (via->t2 & 0xffU) + 1;
        uint64_t run = earlier(ticks, to_underflow);
        ticks -= run;
        count_t2_down(via, run, ends_now && ticks == 0);
        if (run == to_underflow) {
            via->t2_low_reloads = true;
            toggle_shift_clock(via);
        }
    }
}

/* Loading the counter takes a tick, and so does a change between timing and counting pulses. */
static void advance_t2(struct via *via, uint64_t ticks)
{
    bool is_timer = !(via->acr & VIA_ACR_T2_COUNTS_PB6);
    uint64_t counted = via->t2_counts_next_tick + (is_timer ? ticks - 1 : 0);
    via->t2_counts_next_tick = is_timer;
    if (shifts_by_t2(via)) {
        count_t2_as_shift_clock(via, counted, is_timer || ticks == 1);
    } else {
        via->t2_low_reloads = false;
        count_t2_down(via, counted, is_timer || ticks == 1);
    }
}

static __attribute__((noinline)) void advance_to(struct via *via, uint64_t now)
{
    enum { C2_MODE = 0x0e, C2_PULSE = 0x0a };
    if (now <= via->time)
        return;
    uint64_t ticks = now - via->time;
    via->time = now;
    via->flags_just_set = 0;
    via->ifr |= via->shift_flag_due ? VIA_FLAG_SR : 0;
    via->shift_flag_due = false;
    advance_t1(via, ticks);
    advance_t2(via, ticks);
    for (uint64_t tick = 0; via->shift_edges_left && shifts_by_clock(via) && tick < ticks; tick++)
        toggle_shift_clock(via);
    for (int side = VIA_A; side <= VIA_B; side++)
        if ((via->pcr >> 4 * side & C2_MODE) == C2_PULSE)
            via->ports[side].c2_handshake = false;
}

/* Whether the ticks bring no underflow, shift, pulse or change of mode, which is so of most. */
static bool only_counts(const struct via *via, uint64_t ticks)
{
    enum { SHIFT_MODE = 0x1c };
    bool t2_is_timer = !(via->acr & VIA_ACR_T2_COUNTS_PB6);
    return ticks < via->t1_ticks_left && via->t2_counts_next_tick == t2_is_timer &&
           !(t2_is_timer && via->t2_armed && ticks > via->t2) && !(via->acr & SHIFT_MODE) &&
           !(via->shift_flag_due | via->t2_low_reloads | via->ports[VIA_A].c2_handshake |
             via->ports[VIA_B].c2_handshake);
}

void via_pass_ticks(struct via *via, uint64_t now)
{
    uint64_t ticks = now - via->time;
    if (only_counts(via, ticks)) {
        via->time = now;
        via->flags_just_set = 0;
        via->t1_ticks_left -= (uint32_t)ticks;
        via->t2 = (uint16_t)(via->t2 - (via->t2_counts_next_tick ? ticks : 0));
        return;
    }
    /* Only a byte that ends in the very last tick may leave its flag due. */
    if (via->shift_edges_left)
        advance_to(via, now - 1);
    advance_to(via, now);
}

static inline uint64_t next_setting_of(const struct via *via, unsigned flags)
{
    unsigned awaited = flags & ~via->ifr;
    bool awaits_t2 = (awaited & VIA_FLAG_T2) && via->t2_armed;
    bool awaits_byte = (awaited & VIA_FLAG_SR) && via->shift_edges_left;
    bool t2_moves = via->t2_counts_next_tick || !(via->acr & VIA_ACR_T2_COUNTS_PB6);
    uint64_t ticks = NEVER;

    if (t2_moves && shifts_by_t2(via) && (awaits_t2 || awaits_byte))
        ticks = via->t2_low_reloads ? 1 : (via->t2 & 0xffU) + 1;
    else if (t2_moves && awaits_t2)
        ticks = via->t2 + 1U + !via->t2_counts_next_tick;
    if (awaits_byte && shifts_by_clock(via))
        ticks = earlier(ticks, via->shift_edges_left);
    if ((awaited & VIA_FLAG_SR) && via->shift_flag_due)
        ticks = 1;
    if ((awaited & VIA_FLAG_T1) && via->t1_armed)
        ticks = earlier(ticks, t1_ticks_to_underflow(via));
    return ticks == NEVER ? NEVER : via->time + ticks;
}

uint64_t via_next_event(const struct via *via)
{
    return next_setting_of(via, via->ier);
}

uint64_t via_next_flag(const struct via *via)
{
    return next_setting_of(via, UINT8_MAX);
}

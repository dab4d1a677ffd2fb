/* The fast core's bus steps, for definition.h. */
#ifndef PITWALL_CPU_FAST_STEPS_H
#define PITWALL_CPU_FAST_STEPS_H
#include "cpu/fast.h"
#include "cpu/opcodes.h"
#include "cpu/registers.h"

#define RARELY(condition) __builtin_expect(!!(condition), 0)
#define USUALLY(condition) __builtin_expect(!!(condition), 1)

enum { STACK_END = STACK_PAGE + 0x100 };

/* An address within it is passed on, so the compiler leaves it in memory and gives the host's registers to the rest. */
struct context {
    struct cpu *cpu;
    const struct cpu_bus *bus;
    const struct cpu_map *map;
    uint64_t limit, quiet_until;
    struct cpu_store_listener listener;
    size_t plain_reads_end, plain_writes_end;
    struct cpu_code_range code;
};

struct core {
    struct registers r;
    struct context *context;
    uint8_t *ram;
    uintptr_t code_origin; /* from cpu_map_find_code */
    int64_t time;          /* counts up to 0, at `limit` */
    /* These are constants in each opcode's code. */
    bool cmos;
    bool trusts_low_pages; /* zero page and the stack are plain */
    bool may_use_io;
};

static inline bool could_interrupt(const struct cpu *cpu, const struct cpu_bus *bus, uint8_t p)
{
    return cpu->nmi_latched || bus->nmi != cpu->nmi_line || (bus->irq && !(p & FLAG_I));
}

static inline size_t plain_writes_end_for(const struct cpu_map *map, struct cpu_store_listener listener)
{
    return listener.hear && map->plain_writes_end > STACK_END ? STACK_END : map->plain_writes_end;
}

/* Where the addressing mode alone keeps an address in the low pages, this compiles to nothing. */
STEP bool is_plain(const struct core *c, size_t at, size_t plain_end)
{
    return (c->trusts_low_pages && __builtin_constant_p(at < STACK_END) && at < STACK_END) || USUALLY(at < plain_end);
}

STEP bool may_access(const struct core *c, size_t at, unsigned trap)
{
    const struct cpu_map *map = c->context->map;
    unsigned flags = map->flags[at >> 8] & ((c->may_use_io ? 0 : PAGE_IO) | trap);
    return !RARELY(flags) || !((flags & PAGE_IO) || (map->traps[at] & trap));
}

STEP bool may_idle(const struct core *c, size_t at)
{
    return is_plain(c, at, c->context->plain_reads_end) || may_access(c, at, 0);
}

STEP bool may_read(const struct core *c, size_t at)
{
    return is_plain(c, at, c->context->plain_reads_end) || may_access(c, at, TRAP_READ | TRAP_STRAY_READ);
}

STEP bool may_write(const struct core *c, size_t at)
{
    return is_plain(c, at, c->context->plain_writes_end) || may_access(c, at, TRAP_WRITE);
}

STEP bool is_stray_jump(const struct core *c, unsigned opcode, size_t from)
{
    return RARELY(cpu_jump_may_stray(opcode, from, c->r.pc)) && (c->context->map->traps[c->r.pc] & TRAP_STRAY_JUMP);
}

STEP bool may_unmask(const struct core *c)
{
    return !c->context->bus->irq;
}

STEP uint8_t next_code_byte(const struct core *c)
{
    return *(const uint8_t *)(c->code_origin + c->r.pc); // NOLINT(performance-no-int-to-ptr)
}

STEP uint8_t fetch(struct core *c)
{
    uint8_t byte = next_code_byte(c);
    c->time++;
    c->r.pc++;
    return byte;
}

STEP bool is_io(const struct core *c, size_t at)
{
    return c->may_use_io && (c->context->map->flags[at >> 8] & PAGE_IO);
}

/* The access may bring the limit nearer or put it off, so the count up to it starts afresh. */
STEP uint8_t access_io(struct core *c, size_t at, uint8_t value, bool is_write)
{
    struct context *context = c->context;
    const struct cpu_map *map = context->map;
    uint16_t pc = (uint16_t)(c->r.pc - mode_length(MODE_ABSOLUTE));
    uint64_t now = context->limit + (uint64_t)c->time;
    struct cpu_io io = is_write ? map->write_io(map->context, (uint16_t)at, now, value, pc)
                                : map->read_io(map->context, (uint16_t)at, now);
    if (io.has_news) {
        context->limit = could_interrupt(context->cpu, context->bus, c->r.vdi) ? io.now : context->bus->new_limit;
        context->quiet_until = 0;
    }
    c->time = (int64_t)(io.now - context->limit);
    return io.value;
}

STEP uint8_t read_data(struct core *c, size_t at)
{
    bool plain = is_plain(c, at, c->context->plain_reads_end);
    if (!plain && is_io(c, at))
        return access_io(c, at, 0, false);
    c->time++;
    return plain ? c->ram[at] : c->context->map->read[at >> 8][at & 0xff];
}

STEP void write_data(struct core *c, size_t at, uint8_t value)
{
    if (is_plain(c, at, c->context->plain_writes_end)) {
        c->ram[at] = value;
    } else if (is_io(c, at)) {
        access_io(c, at, value, true);
        return;
    } else {
        const struct cpu_map *map = c->context->map;
        uint8_t *byte = &map->write[at >> 8][at & 0xff];
        if ((map->flags[at >> 8] & PAGE_DISPLAYED) && *byte != value)
            map->before_displayed_store(map->context, (uint16_t)at, c->context->limit + (uint64_t)c->time);
        *byte = value;
        if (c->context->listener.hear)
            c->context->listener.hear(c->context->listener.context, byte);
    }
    c->time++;
}

#define cpu_of(c) ((c)->context->cpu)
#define note_entry(c, entry) ((void)0)
#define idle(c, at) ((void)(at), (void)(c)->time++)
#define write_back(c, at, value) ((c)->time++)
#define polled(c) false
#define poll_branch(c, due_at_first_cycle, crosses) ((void)(due_at_first_cycle))
#define control_BRK(c) false
#define control_JAM(c) false
#endif

/* These passes would merge the opcodes' jumps into one, and pack the 6502's registers into a vector. */
#ifndef __clang__
#pragma GCC optimize("no-gcse", "no-crossjumping", "no-jump-tables", "no-tree-vectorize")
#endif

#include "cpu/fast_steps.h"

#include "base/macros.h"
#include "cpu/definition.h"
#include "cpu/followers.h"

// clang-format off
enum row_kind {
    ROW_READ, ROW_WRITE, /* these end with their one access to the address */
    ROW_IGNORE, ROW_TEST_ONLY, ROW_ARITHMETIC, ROW_UNSTABLE, ROW_MODIFY, ROW_SHIFT, ROW_MODIFY_A, ROW_REGISTER,
    ROW_PUSH, ROW_PULL, ROW_LONG_PAUSE, ROW_NOTHING,
    ROW_BRANCH, ROW_JUMP, ROW_CONTROL, /* these may move pc back */
};
// clang-format on

#define ROW_OF(opcode, mnemonic, mode, kind) [opcode] = {MODE_##mode, ROW_##kind},

/* No fewer than the instruction takes in this core. */
static unsigned most_cycles(bool cmos, uint8_t opcode)
{
    static const struct {
        uint8_t mode, kind;
    } rows[][256] = {{COMMON_OPCODES(ROW_OF) NMOS_OPCODES(ROW_OF)}, {COMMON_OPCODES(ROW_OF) CMOS_OPCODES(ROW_OF)}};
    static const uint8_t to_read[] = {
        [MODE_IMPLIED] = 2,     [MODE_ACCUMULATOR] = 2,        [MODE_IMMEDIATE] = 2,
        [MODE_RELATIVE] = 4,    [MODE_ZERO_PAGE] = 3,          [MODE_ZERO_PAGE_X] = 4,
        [MODE_ZERO_PAGE_Y] = 4, [MODE_ZERO_PAGE_INDIRECT] = 5, [MODE_INDIRECT_X] = 6,
        [MODE_INDIRECT_Y] = 6,  [MODE_INDIRECT] = 6,           [MODE_ABSOLUTE_X_INDIRECT] = 6,
        [MODE_ABSOLUTE_X] = 5,  [MODE_ABSOLUTE_Y] = 5,         [MODE_ABSOLUTE] = 4 + CPU_LONGEST_STRETCH};
    static const uint8_t further[] = {[ROW_ARITHMETIC] = 1, [ROW_MODIFY] = 2,     [ROW_SHIFT] = 2,  [ROW_PUSH] = 1,
                                      [ROW_PULL] = 2,       [ROW_LONG_PAUSE] = 6, [ROW_CONTROL] = 4};
    return to_read[rows[cmos][opcode].mode] + further[rows[cmos][opcode].kind];
}

STEP bool next_ends_quietly(const struct core *c)
{
    const struct context *context = c->context;
    return c->r.pc >= context->code.first && c->r.pc < context->code.end &&
           context->limit + (uint64_t)c->time + most_cycles(c->cmos, next_code_byte(c)) <= context->quiet_until;
}

#define LABEL(opcode, mnemonic, mode, kind) [opcode] = &&code_##opcode,
#define LEAVE(opcode, mnemonic, mode, kind) [opcode] = &&leave,
#define NO_OPCODES(ROW)

#define TRY_FOLLOWER(opcode)                                                                                           \
    if (next == (opcode))                                                                                              \
        goto code_##opcode;

/* Each opcode has a jump of its own to the next, which gives the host's branch predictor more to go on. */
#define CASE(opcode, mnemonic, mode, kind)                                                                             \
    code_##opcode:                                                                                                     \
    {                                                                                                                  \
        const size_t pc = c->r.pc;                                                                                     \
        const uint8_t s = c->r.s;                                                                                      \
        const int64_t started = c->time;                                                                               \
        bool done;                                                                                                     \
        c->may_use_io = MODE_##mode == MODE_ABSOLUTE && ROW_##kind <= ROW_WRITE;                                       \
        fetch(c);                                                                                                      \
        EXECUTE(mnemonic, mode, kind)                                                                                  \
        if (RARELY(!done) || is_stray_jump(c, opcode, pc)) {                                                           \
            c->r.pc = pc;                                                                                              \
            c->r.s = s;                                                                                                \
            c->time = started;                                                                                         \
            goto leave;                                                                                                \
        }                                                                                                              \
        if (RARELY(c->time >= 0))                                                                                      \
            goto past_limit;                                                                                           \
        if (RARELY(c->r.pc >= context.code.end) || RARELY(ROW_##kind >= ROW_BRANCH && c->r.pc < context.code.first))   \
            goto look_for_code;                                                                                        \
        const size_t next = next_code_byte(c);                                                                         \
        TRY_FOLLOWERS(opcode)                                                                                          \
        goto *labels[next];                                                                                            \
    }

#define FAST_CORE(name, OWN_OPCODES, LEFT_OPCODES, ...)                                                                \
    static uint64_t name(const struct context *given, uint64_t now)                                                    \
    {                                                                                                                  \
        static const void *const labels[] = {COMMON_OPCODES(LABEL) OWN_OPCODES(LABEL) LEFT_OPCODES(LEAVE)};            \
        struct context context = *given;                                                                               \
        struct core core = {load_registers(context.cpu),    &context,   context.map->write[0], 0,                      \
                            (int64_t)(now - context.limit), __VA_ARGS__};                                              \
        struct core *c = &core;                                                                                        \
    look_for_code:                                                                                                     \
        if (!(c->code_origin = cpu_map_find_code(context.map, c->r.pc, &context.code)))                                \
            goto leave;                                                                                                \
    past_limit:                                                                                                        \
        if (c->time < 0 || next_ends_quietly(c))                                                                       \
            goto *labels[next_code_byte(c)];                                                                           \
    leave:                                                                                                             \
        store_registers(context.cpu, &c->r);                                                                           \
        return context.limit + (uint64_t)c->time;                                                                      \
        COMMON_OPCODES(CASE)                                                                                           \
        OWN_OPCODES(CASE)                                                                                              \
    }

/* Trusting the low pages gains about 5%. Each copy is slow to compile, so only the NMOS chip has two, and its wary one,
 * for when those pages are watched or displayed, leaves undocumented opcodes to the exact core. */
// NOLINTBEGIN(bugprone-branch-clone): many codes are the same NOP.
FAST_CORE(run_nmos, NMOS_OPCODES, NO_OPCODES, .trusts_low_pages = true)
FAST_CORE(run_nmos_warily, NO_OPCODES, NMOS_OPCODES, .trusts_low_pages = false)
FAST_CORE(run_cmos, CMOS_OPCODES, NO_OPCODES, .cmos = true)
// NOLINTEND(bugprone-branch-clone)

uint64_t cpu_run_fast_aloud(struct cpu *cpu, const struct cpu_bus *bus, const struct cpu_map *map, uint64_t now,
                            uint64_t limit, struct cpu_store_listener listener)
{
    if (now >= MAX(limit, bus->quiet_until) || could_interrupt(cpu, bus, cpu->p) || !cpu_next_is_instruction(cpu))
        return now;
    if (limit > now && limit - now > INT64_MAX)
        limit = now + INT64_MAX;
    struct context context = {.cpu = cpu,
                              .bus = bus,
                              .map = map,
                              .limit = limit,
                              .quiet_until = MIN(bus->quiet_until, limit + CPU_LONGEST_INSTRUCTION_CYCLES),
                              .listener = listener,
                              .plain_reads_end = map->plain_reads_end,
                              .plain_writes_end = plain_writes_end_for(map, listener)};
    if (cpu->type == CPU_65C12)
        return run_cmos(&context, now);
    bool low_pages_are_plain = map->plain_reads_end >= STACK_END && map->plain_writes_end >= STACK_END;
    return (low_pages_are_plain ? run_nmos : run_nmos_warily)(&context, now);
}

uint64_t cpu_run_fast(struct cpu *cpu, const struct cpu_bus *bus, const struct cpu_map *map, uint64_t now,
                      uint64_t limit)
{
    return cpu_run_fast_aloud(cpu, bus, map, now, limit, (struct cpu_store_listener){0});
}

/* The fast core again, posting each instruction to a ledger. One copy serves both chips, and leaves the NMOS one's
 * undocumented opcodes to the exact core. */
#ifndef __clang__
#pragma GCC optimize("no-gcse", "no-crossjumping", "no-tree-vectorize") /* as in fast.c */
#endif

#include "cpu/fast_steps.h"

#include "cpu/definition.h"
#include "cpu/ledger_steps.h"

STEP struct ledger_entry open_entry(const struct core *c, uint8_t opcode, enum address_mode mode)
{
    const uint8_t *code = (const uint8_t *)(c->code_origin + c->r.pc); // NOLINT(performance-no-int-to-ptr)
    unsigned length = mode_length(mode);
    uint32_t bytes = opcode | (length > 1 ? (uint32_t)code[1] << 8 : 0) | (length > 2 ? (uint32_t)code[2] << 16 : 0);
    return (struct ledger_entry){bytes, (uint16_t)c->r.pc, ledger_address(mode, bytes, c->r.x, c->r.y, c->ram), c->r.x,
                                 c->r.s};
}

/* Not ADC and SBC, which may take a further cycle on the 65C12. */
#define ENDS_WITH_ACCESS(deed, opcode) ((deed) == DEED_WRITE || ((deed) == DEED_READ && ((opcode)&0x63) != 0x61))

#define HANDLER(opcode, mnemonic, mode, kind) [opcode] = &&noting_##opcode,
#define NO_HANDLER(opcode, mnemonic, mode, kind) [opcode] = &&leave,

#define NOTING_CASE(opcode, mnemonic, mode, kind)                                                                      \
    noting_##opcode:                                                                                                   \
    {                                                                                                                  \
        const struct ledger_entry entry = open_entry(c, opcode, MODE_##mode);                                          \
        const int64_t started = c->time;                                                                               \
        bool done;                                                                                                     \
        c->may_use_io = MODE_##mode == MODE_ABSOLUTE && ENDS_WITH_ACCESS(DEED_##kind, opcode);                         \
        fetch(c);                                                                                                      \
        EXECUTE(mnemonic, mode, kind)                                                                                  \
        if (RARELY(!done) || is_stray_jump(c, opcode, entry.pc)) {                                                     \
            c->r.pc = entry.pc, c->r.s = entry.s, c->time = started;                                                   \
            goto leave;                                                                                                \
        }                                                                                                              \
        ledger_post(ledger, sites + entry.pc, (struct ledger_row){opcode, MODE_##mode, DEED_##kind}, entry,            \
                    (uint16_t)c->r.pc, c->cmos);                                                                       \
        if (RARELY(c->time >= 0 || c->r.pc >= context.code.end ||                                                      \
                   (DEED_##kind >= DEED_JUMP && c->r.pc < context.code.first)))                                        \
            goto look_for_code;                                                                                        \
        goto *handlers[next_code_byte(c)];                                                                             \
    }

uint64_t cpu_run_noting(struct cpu *cpu, const struct cpu_bus *bus, const struct cpu_map *map, uint64_t now,
                        uint64_t limit, struct ledger *ledger, struct cpu_store_listener listener)
{
    static const void *const tables[][256] = {[CPU_6502] = {COMMON_OPCODES(HANDLER) NMOS_OPCODES(NO_HANDLER)},
                                              [CPU_65C12] = {COMMON_OPCODES(HANDLER) CMOS_OPCODES(HANDLER)}};
    if (now >= limit || could_interrupt(cpu, bus, cpu->p) || !cpu_next_is_instruction(cpu))
        return now;
    const void *const *handlers = tables[cpu->type];
    struct context context = {.cpu = cpu,
                              .bus = bus,
                              .map = map,
                              .limit = limit - now > INT64_MAX ? now + INT64_MAX : limit,
                              .plain_reads_end = map->plain_reads_end,
                              .plain_writes_end = plain_writes_end_for(map, listener),
                              .listener = listener};
    struct core core = {.r = load_registers(cpu),
                        .context = &context,
                        .ram = map->write[0],
                        .time = (int64_t)(now - context.limit),
                        .cmos = cpu->type == CPU_65C12};
    struct core *c = &core;
    struct ledger_site *sites; /* by address: a range of code lies in one bank, and no cell is below its address */
look_for_code:
    if (c->time < 0 && (c->code_origin = cpu_map_find_code(map, c->r.pc, &context.code))) {
        sites = ledger->sites + (ledger_cell(ledger, c->r.pc) - c->r.pc);
        goto *handlers[next_code_byte(c)];
    }
leave:
    store_registers(cpu, &c->r);
    return context.limit + (uint64_t)c->time;
    // NOLINTBEGIN(bugprone-branch-clone): many codes are the same NOP.
    COMMON_OPCODES(NOTING_CASE)
    CMOS_OPCODES(NOTING_CASE)
    // NOLINTEND(bugprone-branch-clone)
}

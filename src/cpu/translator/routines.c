#include "cpu/fast_steps.h"
#include "cpu/translator/writer.h"

#include <string.h>

/* The C side. What write_call_to calls is given the translator, RAX, RDX and RCX. */

/* `detail` is the byte or NO_BYTE, and above its low 16 bits the cycles from translator->time to the store. Returns the
 * place relative to RAM, or INT64_MIN for the exact core. */
static int64_t find_store(struct translator *translator, uint32_t address, uint32_t low_and_index, int32_t detail)
{
    const struct cpu_map *map = translator->board.map;
    size_t page = address >> 8;
    bool modifies = detail & NO_BYTE;
    if (page >= PAGE_COUNT || ((map->flags[page] | map->flags[(address - low_and_index) >> 8]) & PAGE_IO) ||
        (map->traps[address] & (modifies ? TRAP_WRITE | ANY_READ_TRAP : TRAP_WRITE)) ||
        (modifies && map->read[page] != map->write[page]))
        return INT64_MIN;
    const uint8_t *byte = map->write[page] + (address & 0xff);
    size_t place = place_in_ram(translator, byte);
    if (place < translator->board.ram_size && (translator->guards[place] & GUARD_BUILT_IN))
        return INT64_MIN;
    if ((map->flags[page] & PAGE_DISPLAYED) && (modifies || *byte != (uint8_t)detail))
        map->before_displayed_store(map->context, (uint16_t)address,
                                    translator->limit + (uint64_t)(translator->time + (detail >> 16)));
    return (int64_t)place;
}

static void note_lines(struct translator *translator)
{
    translator->forbidden_flags = translator->board.bus->irq ? FLAG_D | FLAG_I : FLAG_D;
}

static void take_news(struct translator *translator, uint64_t now)
{
    const struct translator_board *board = &translator->board;
    translator->limit = could_interrupt(board->cpu, board->bus, board->cpu->p) ? now : board->bus->new_limit;
    note_lines(translator);
}

void routines_run(struct translator *translator, const uint8_t *entry)
{
    struct cpu *cpu = translator->board.cpu;
    uint32_t (*enter)(struct translator *, const uint8_t *, uint32_t pc);
    const uint8_t *code = translator->cache + translator->routines[ROUTINE_ENTER];
    memcpy((void *)&enter, (const void *)&code, sizeof enter);
    translator->nz = (cpu->p & FLAG_N ? INT32_MIN : 0) | (~cpu->p & FLAG_Z);
    translator->carry = cpu->p & FLAG_C;
    translator->overflow = (cpu->p & FLAG_V) != 0;
    translator->turning_pc = UINT32_MAX; /* Anything may have changed since. */
    note_lines(translator);
    cpu->pc = (uint16_t)enter(translator, entry, cpu->pc);
    cpu->p = (uint8_t)((cpu->p & FLAG_I) | FLAG_ONE | translator->carry | (translator->overflow ? FLAG_V : 0) |
                       (translator->nz < 0 ? FLAG_N : 0) | (translator->nz & 0xff ? 0 : FLAG_Z));
}

/* The shared code */

/* Both lists are of odd length, which keeps the stack aligned for calls. */
static const uint8_t kept_for_c[] = {RBX, RBP, R12, R13, R14, R15, RDX};
static const uint8_t kept_from_c[] = {RDX, RSI, RDI, R8, R9, R10, R11};
enum { KEPT = sizeof kept_for_c };

static void push_all(struct x86 *x, const uint8_t names[KEPT])
{
    for (size_t i = 0; i < KEPT; i++)
        x86_push(x, names[i]);
}

static void pop_all_and_return(struct x86 *x, const uint8_t names[KEPT])
{
    for (size_t i = KEPT; i-- > 0;)
        x86_pop(x, names[i]);
    x86_return(x);
}

static void move_registers(struct x86 *x, bool inwards)
{
    const struct {
        enum x86_register name;
        enum x86_size size;
        struct x86_operand home;
    } registers[] = {
        {REG_A, BYTE, IN_CPU(a)},
        {REG_X, BYTE, IN_CPU(x)},
        {REG_Y, BYTE, IN_CPU(y)},
        {REG_S, BYTE, IN_CPU(s)},
        {REG_NZ, DWORD, IN_TRANSLATOR(nz)},
        {REG_CARRY, DWORD, IN_TRANSLATOR(carry)},
        {REG_OVERFLOW, DWORD, IN_TRANSLATOR(overflow)},
        {REG_TIME, QWORD, IN_TRANSLATOR(time)},
    };
    for (size_t i = 0; i < sizeof registers / sizeof *registers; i++) {
        if (!inwards)
            x86_move(x, registers[i].size, registers[i].home, in(registers[i].name));
        else if (registers[i].size == BYTE)
            x86_zero_extend(x, registers[i].name, registers[i].home);
        else
            x86_move(x, registers[i].size, in(registers[i].name), registers[i].home);
    }
}

static void write_enter(struct x86 *x)
{
    push_all(x, kept_for_c);
    x86_move(x, QWORD, in(REG_TRANSLATOR), in(RDI));
    x86_move(x, QWORD, in(RCX), in(RSI));
    x86_move(x, DWORD, in(RAX), in(RDX));
    x86_move(x, QWORD, in(REG_CPU), IN_TRANSLATOR(board.cpu));
    x86_move(x, QWORD, in(REG_MAP), IN_TRANSLATOR(board.map));
    x86_move(x, QWORD, in(REG_RAM), IN_TRANSLATOR(board.ram));
    move_registers(x, true);
    x86_jump_through(x, in(RCX));
}

/* As find_store, for a read, but it says that all is well by the host's zero flag. */
static void write_find_read(struct x86 *x)
{
    x86_label done = x86_new_label(x);
    x86_do(x, X86_CMP, DWORD, in(RAX), value(UINT16_MAX));
    x86_jump(x, IF_ABOVE, done);
    x86_test(x, BYTE, element(REG_MAP, MAP_TRAPS, RAX, 0), value(ANY_READ_TRAP));
    x86_jump(x, IF_NOT_ZERO, done);
    x86_move(x, DWORD, in(RCX), in(RAX));
    x86_do(x, X86_SUB, DWORD, in(RCX), in(RDX));
    x86_shift(x, X86_SHR, DWORD, RCX, 8);
    for (int has_carried = 0; has_carried <= 1; has_carried++) {
        if (has_carried)
            x86_take_high_byte(x);
        x86_test(x, BYTE, element(REG_MAP, MAP_FLAGS, RCX, 0), value(PAGE_IO));
        x86_jump(x, IF_NOT_ZERO, done);
    }
    x86_zero_extend(x, RAX, in(RAX));
    x86_do(x, X86_ADD, QWORD, in(RAX), element(REG_MAP, offsetof(struct cpu_map, read), RCX, 3));
    x86_do(x, X86_SUB, QWORD, in(RAX), in(REG_RAM));
    x86_do(x, X86_XOR, DWORD, in(RCX), in(RCX));
    x86_place(x, done);
    x86_return(x);
}

static void write_call_to(struct x86 *x, int64_t (*function)(struct translator *, uint32_t, uint32_t, int32_t))
{
    push_all(x, kept_from_c);
    x86_move(x, QWORD, IN_TRANSLATOR(time), in(REG_TIME));
    x86_move(x, QWORD, in(RDI), in(REG_TRANSLATOR));
    x86_move(x, DWORD, in(RSI), in(RAX));
    x86_move_wide(x, RAX, (uintptr_t)function);
    x86_call_through(x, in(RAX));
    x86_move(x, QWORD, in(REG_TIME), IN_TRANSLATOR(time));
    pop_all_and_return(x, kept_from_c);
}

/* Most stores that get this far are to the screen, and many of those change nothing. */
static void write_find_store(struct x86 *x)
{
    x86_label unusual = x86_new_label(x);
    x86_do(x, X86_CMP, DWORD, in(RAX), IN_TRANSLATOR(low_ram_end));
    x86_jump(x, IF_NO_CARRY, unusual);
    x86_do(x, X86_CMP, BYTE, in(RCX), element(REG_RAM, 0, RAX, 0));
    x86_jump(x, IF_NOT_ZERO, unusual);
    x86_test(x, DWORD, in(RCX), value(NO_BYTE));
    x86_jump(x, IF_NOT_ZERO, unusual);
    x86_do(x, X86_CMP, BYTE, element(REG_TRANSLATOR, offsetof(struct translator, guards), RAX, 0), value(0));
    x86_jump(x, IF_NOT_ZERO, unusual);
    x86_return(x);
    x86_place(x, unusual);
    write_call_to(x, find_store);
}

/* Makes the last cycle of an absolute instruction: RAX has the address, RDX the pc and RCX any byte to write. Leaves a
 * byte read in RAX. */
static void write_io(struct x86 *x, size_t function)
{
    _Static_assert(offsetof(struct cpu_io, value) == 8 && offsetof(struct cpu_io, has_news) == 9, "they come in RDX");
    x86_label news = x86_new_label(x), done = x86_new_label(x);
    struct x86_operand pushed_rdx = at(RSP, sizeof(uint64_t) * (KEPT - 1)); /* not wanted, so its slot is free */
    push_all(x, kept_from_c);
    x86_move(x, QWORD, in(RDI), at(REG_MAP, offsetof(struct cpu_map, context)));
    x86_move(x, DWORD, in(RSI), in(RAX));
    x86_move(x, DWORD, in(R8), in(RDX));
    x86_move(x, QWORD, in(RDX), IN_TRANSLATOR(limit));
    x86_do(x, X86_ADD, QWORD, in(RDX), in(REG_TIME));
    x86_call_through(x, at(REG_MAP, function));
    x86_move(x, QWORD, in(REG_TIME), in(RAX));
    x86_test(x, DWORD, in(RDX), value(0x100));
    x86_jump(x, IF_NOT_ZERO, news);
    x86_place(x, done);
    x86_do(x, X86_SUB, QWORD, in(REG_TIME), IN_TRANSLATOR(limit));
    x86_zero_extend(x, RAX, in(RDX));
    pop_all_and_return(x, kept_from_c);

    x86_place(x, news);
    x86_move(x, QWORD, pushed_rdx, in(RDX));
    x86_move(x, QWORD, in(RDI), in(REG_TRANSLATOR));
    x86_move(x, QWORD, in(RSI), in(RAX));
    x86_move_wide(x, RAX, (uintptr_t)take_news);
    x86_call_through(x, in(RAX));
    x86_move(x, QWORD, in(RDX), pushed_rdx);
    x86_jump(x, IN_ANY_CASE, done);
}

static struct x86 *begin(struct writer *writer, enum routine routine)
{
    writer->routines[routine] = x86_new_label(&writer->x86);
    x86_place(&writer->x86, writer->routines[routine]);
    return &writer->x86;
}

void routines_write(struct writer *writer)
{
    move_registers(begin(writer, ROUTINE_LEAVE), false);
    pop_all_and_return(&writer->x86, kept_for_c);
    write_enter(begin(writer, ROUTINE_ENTER));
    write_find_read(begin(writer, ROUTINE_FIND_READ));
    write_find_store(begin(writer, ROUTINE_FIND_STORE));
    write_io(begin(writer, ROUTINE_READ_IO), offsetof(struct cpu_map, read_io));
    write_io(begin(writer, ROUTINE_WRITE_IO), offsetof(struct cpu_map, write_io));
    write_call_to(begin(writer, ROUTINE_WAIT), waiting_note_turn);
    write_call_to(begin(writer, ROUTINE_POST), posting_call_ledger);
    write_call_to(begin(writer, ROUTINE_NOTE_REACH), posting_note_reach);
}

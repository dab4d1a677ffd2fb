/* What the lockstep test cannot see: when code is translated again, and what memory it takes. Cycle counts are from the
 * MCS6500 programming manual. */
#include "support/test.h"

#include "cpu/flat_ram.h"
#include "cpu/translator/writer.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

enum { START = 0x200 };

struct rig {
    struct flat_ram *flat;
    struct translator *translator;
    uint64_t exact_steps;
};

static uint8_t read_ram(void *context, uint16_t address, enum cpu_access access)
{
    (void)access;
    struct flat_ram *flat = ((struct rig *)context)->flat;
    flat->cycles++;
    return flat->ram[address];
}

static void write_ram(void *context, uint16_t address, uint8_t value, enum cpu_access access)
{
    struct rig *rig = context;
    read_ram(rig, address, access);
    rig->flat->ram[address] = value;
    translator_note_store(rig->translator, &rig->flat->ram[address]);
}

static bool open_rig_for(struct rig *rig, enum cpu_type type, enum translator_zeal zeal, const uint8_t *code,
                         size_t size)
{
    struct flat_ram *flat = flat_ram_new(type);
    memcpy(flat->ram + START, code, size);
    flat->bus = (struct cpu_bus){.read = read_ram, .write = write_ram, .context = rig};
    struct translator_board board = {&flat->cpu, &flat->bus, &flat->map, flat->ram, sizeof flat->ram, 0x8000};
    *rig = (struct rig){.flat = flat, .translator = translator_new(board, zeal)};
    return rig->translator;
}

static bool open_rig(struct rig *rig, enum translator_zeal zeal, const uint8_t *code, size_t size)
{
    return open_rig_for(rig, CPU_6502, zeal, code, size);
}

static void close_rig(struct rig *rig)
{
    translator_free(rig->translator);
    g_free(rig->flat);
}

static void run_for(struct rig *rig, uint64_t cycles)
{
    struct flat_ram *flat = rig->flat;
    for (uint64_t end = flat->cycles + cycles;
         (flat->cycles = translator_run(rig->translator, flat->cycles, end)) < end; rig->exact_steps++)
        cpu_step(&flat->cpu, &flat->bus);
}

TEST(code_that_keeps_changing_its_operand_and_an_opcode_settles)
{
    enum { PASS_CYCLES = 34, PASSES = 100001 };
    static const uint8_t code[] = {
        0xa0, 0x00,       /* LDY #n */
        0xe8,             /* INX, then DEX, and so on */
        0xfe, 0x01, 0x03, /* INC &301,X */
        0xee, 0x01, 0x02, /* INC n */
        0xad, 0x02, 0x02, /* LDA that opcode */
        0x49, 0x22,       /* EOR #&E8 ^ &CA */
        0x8d, 0x02, 0x02, /* STA it */
        0xea, 0xea,       /* NOP: NOP */
        0x4c, 0x00, 0x02, /* JMP START */
    };
    struct rig rig;
    open_rig(&rig, TRANSLATE_SOON, code, sizeof code);
    run_for(&rig, (uint64_t)PASSES * PASS_CYCLES);
    assert_int_equal(rig.flat->cpu.pc, START);
    assert_int_equal(rig.flat->cpu.y, (PASSES - 1) % 256);
    assert_int_equal(rig.flat->ram[0x301], PASSES / 2 % 256);
    assert_int_equal(rig.flat->ram[0x302], (PASSES / 2 + 1) % 256);
    assert_in_range(rig.translator->pages[START >> 8]->translations, 1, 3);
    assert_in_range(rig.exact_steps, 1, 100);
    close_rig(&rig);
}

static void call(struct rig *rig, uint16_t routine, uint8_t a, uint64_t cycles)
{
    rig->flat->cpu.pc = routine;
    rig->flat->cpu.a = a;
    run_for(rig, cycles);
}

TEST(a_store_whose_opcode_comes_back_is_noticed_by_the_code_that_it_changes)
{
    enum { LOADER = 0x300, STA = 0x8d, LDA = 0xad };
    static const uint8_t code[] = {STA, 0x01, LOADER >> 8, STA, 0x00, START >> 8}; /* each is called alone */
    struct rig rig;
    open_rig(&rig, TRANSLATE_SOON, code, sizeof code);
    memcpy(rig.flat->ram + LOADER, (uint8_t[]){0xa2, 0x01, 0x4c, 0x00, LOADER >> 8}, 5); /* LDX #1: JMP LOADER */
    call(&rig, START, 1, 4);
    for (unsigned i = 0; i < 100; i++)
        call(&rig, START + 3, LDA, 4);
    call(&rig, LOADER, 0, 1000);
    call(&rig, START + 3, STA, 4);
    call(&rig, START, 9, 100);
    call(&rig, LOADER, 0, 1000);
    assert_int_equal(rig.flat->cpu.x, 9);
    close_rig(&rig);
}

TEST(a_full_cache_is_emptied_and_used_again)
{
    enum { PAIRS = 120, PASS_CYCLES = PAIRS / 2 * 9 + 3 };
    uint8_t code[2 * PAIRS + 3] = {[2 * PAIRS] = 0x4c, 0x00, START >> 8};
    for (size_t at = 0; at < 2 * (size_t)PAIRS; at += 4)
        memcpy(code + at, (uint8_t[]){0x91, 0x70, 0x85, 0x72}, 4); /* STA (&70),Y: STA &72 */
    struct rig rig;
    open_rig(&rig, TRANSLATE_SOON, code, sizeof code);
    rig.flat->ram[0x71] = 0x40;
    unsigned emptyings = 0;
    for (unsigned round = 0; emptyings < 2; round++) {
        uint32_t used = rig.translator->cache_used;
        uint8_t target = (uint8_t)(0x72 + round % 2);
        rig.flat->ram[START + 2 * PAIRS - 1] = target;
        rig.flat->cpu.a = (uint8_t)round;
        translator_note_new_ram(rig.translator);
        run_for(&rig, (uint64_t)3 * PASS_CYCLES);
        assert_int_equal(rig.flat->cpu.pc, START);
        assert_int_equal(rig.flat->ram[target], (uint8_t)round);
        assert_in_range(rig.translator->cache_used, 1, CACHE_SIZE);
        assert_in_range(round, 0, 10000);
        emptyings += rig.translator->cache_used < used;
    }
    close_rig(&rig);
}

/* Every byte starts three versions of the instruction, and there is every kind of check to make. */
static const struct x86 *write_largest_page(struct translator *translator, uint8_t opcode)
{
    pages_start(translator);
    memset(translator->unsteady, true, sizeof translator->unsteady);
    memset(translator->flags_seen, UINT8_MAX, sizeof translator->flags_seen);
    memset(translator->traps_seen, UINT8_MAX, sizeof translator->traps_seen);
    struct code_page *page = pages_find(translator, START >> 8);
    for (size_t low = 0; low < PAGE_BYTES; low++)
        page->sightings[low] = (struct sighting){.opcodes = {opcode, opcode, opcode}, .count = VERSIONS};
    assert_true(writer_translate(translator, page));
    return &translator->writer->x86;
}

TEST(the_largest_page_leaves_the_assembler_a_quarter_of_its_room)
{
    for (enum cpu_type type = CPU_6502; type <= CPU_65C12; type++) {
        struct rig rig;
        open_rig_for(&rig, type, TRANSLATE_SOON, (const uint8_t[]){0}, 1);
        struct ledger *ledger = ledger_new();
        translator_set_ledger(rig.translator, ledger);
        translator_trap_registers(rig.translator, (1U << PW_PC) - 1, (uint8_t[256]){0});
        pages_catch_up(rig.translator);
        for (unsigned opcode = 0; opcode <= UINT8_MAX; opcode++) {
            if (!operation_for(type, (uint8_t)opcode))
                continue;
            const struct x86 *x = write_largest_page(rig.translator, (uint8_t)opcode);
            assert_int_equal(rig.translator->writer->step_count, PAGE_BYTES * VERSIONS);
            assert_in_range(MAX(x->sizes[HOT], x->sizes[COLD]), 1, X86_SECTION_SIZE * 3 / 4);
            assert_in_range(x->label_count, 1, X86_LABELS * 3 / 4);
            assert_in_range(x->jump_count, 1, X86_JUMPS * 3 / 4);
        }
        close_rig(&rig);
        ledger_free(ledger);
    }
}

TEST(a_program_that_stays_in_decimal_mode_goes_to_the_fast_core)
{
    enum { PASS_CYCLES = 9, PASSES = 2000042 };
    static const uint8_t code[] = {0xf8, 0x18, 0x69, 0x01, 0x4c, 0x00, 0x02}; /* SED: CLC: ADC #1: JMP START */
    struct rig rig;
    open_rig(&rig, TRANSLATE_WHEN_WORTHWHILE, code, sizeof code);
    for (unsigned slice = 0; slice < 2000; slice++)
        run_for(&rig, slice ? 1000 * PASS_CYCLES : (PASSES - 1999 * 1000) * PASS_CYCLES);
    assert_int_equal(rig.flat->cpu.a, 0x42);
    assert_in_range(rig.exact_steps, 1, 4 * PASSES / 10);
    close_rig(&rig);
}

struct device {
    uint64_t ready_at;
    unsigned reads;
};

static struct cpu_io read_device(void *context, uint16_t address, uint64_t now)
{
    (void)address;
    struct device *device = context;
    device->reads++;
    return (struct cpu_io){.now = now + 1, .value = now + 1 >= device->ready_at};
}

static uint64_t device_is_steady_until(void *context, uint16_t address)
{
    (void)address;
    return ((struct device *)context)->ready_at;
}

TEST(a_loop_that_polls_goes_straight_to_the_change)
{
    enum { TURN_CYCLES = 7, TURNS = 100000, IO_PAGE = 0xfe };
    static const uint8_t code[] = {0xad, 0x00, IO_PAGE, 0xf0, 0xfb, 0x02}; /* LDA &FE00: BEQ START: JAM */
    struct rig rig;
    open_rig(&rig, TRANSLATE_AT_ONCE, code, sizeof code);
    struct device device = {.ready_at = (uint64_t)TURNS * TURN_CYCLES};
    struct cpu_map *map = &rig.flat->map;
    map->flags[IO_PAGE] = PAGE_IO;
    map->read_io = read_device;
    map->io_is_steady_until = device_is_steady_until;
    map->context = &device;
    cpu_map_prepare(map);
    assert_int_equal(translator_run(rig.translator, 0, 2 * device.ready_at), device.ready_at + 4 + 2);
    assert_int_equal(rig.flat->cpu.pc, START + 5);
    assert_in_range(device.reads, 2, 10);
    close_rig(&rig);
}

/* Entered at its branch with no carry, its first whole turn never has N and C together, but its second does. */
TEST(a_loop_that_waits_stops_at_flags_left_from_its_last_turn)
{
    static const uint8_t code[] = {0xa9, 0x80, 0xc9, 0x80, 0xf0, 0xfa}; /* LDA #&80: CMP #&80: BEQ START */
    struct rig rig;
    open_rig(&rig, TRANSLATE_AT_ONCE, code, sizeof code);
    run_for(&rig, 100);
    translator_trap_registers(rig.translator, 1 << PW_P, (uint8_t[256]){[FLAG_N | FLAG_ONE | FLAG_C] = 1 << PW_P});
    rig.flat->cpu.pc = START + 4;
    rig.flat->cpu.p = FLAG_ONE | FLAG_Z;
    assert_int_equal(translator_run(rig.translator, 0, 10000), 3 + 7 + 2);
    assert_int_equal(rig.flat->cpu.pc, START + 2);
    close_rig(&rig);
}

TEST(no_memory_is_both_writable_and_executable)
{
    static const uint8_t code[] = {0xe8, 0x4c, 0x00, 0x02};
    struct rig rig;
    open_rig(&rig, TRANSLATE_SOON, code, sizeof code);
    run_for(&rig, 1000);
    g_autofree char *maps = NULL;
    assert_true(g_file_get_contents("/proc/self/maps", &maps, NULL, NULL));
    assert_true(rig.translator->pages[START >> 8]->is_translated);
    assert_null(strstr(maps, " rwx"));
    close_rig(&rig);
}

int main(void)
{
    struct rig rig;
    bool can_translate = open_rig(&rig, TRANSLATE_SOON, (const uint8_t[]){0}, 1);
    close_rig(&rig);
    if (!can_translate) {
        puts("skipped: this host has no translator");
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(code_that_keeps_changing_its_operand_and_an_opcode_settles),
        cmocka_unit_test(a_store_whose_opcode_comes_back_is_noticed_by_the_code_that_it_changes),
        cmocka_unit_test(a_full_cache_is_emptied_and_used_again),
        cmocka_unit_test(the_largest_page_leaves_the_assembler_a_quarter_of_its_room),
        cmocka_unit_test(a_program_that_stays_in_decimal_mode_goes_to_the_fast_core),
        cmocka_unit_test(a_loop_that_polls_goes_straight_to_the_change),
        cmocka_unit_test(a_loop_that_waits_stops_at_flags_left_from_its_last_turn),
        cmocka_unit_test(no_memory_is_both_writable_and_executable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

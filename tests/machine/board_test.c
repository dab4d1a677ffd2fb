/* The board on its own, with no firmware: the 1 MHz stretch, paging, the keyboard's wiring, Break and traps. */
#include "support/test.h"

#include "chips/crtc.h"
#include "chips/via.h"
#include "machine/keys.h"
#include "machine/machine.h"

#include <glib.h>
#include <string.h>

enum { CODE = 0x2000, RESET_HANDLER = 0xc000, SYSTEM_VIA = 0xfe40, USER_VIA = 0xfe60 };

G_DEFINE_AUTO_CLEANUP_FREE_FUNC(gpointer, machine_free, NULL)
#define MACHINE(model) g_auto(gpointer) machine = machine_of(model)

/* Each sideways ROM is full of its own number. The OS ROM is a loop. */
static struct machine *machine_of(enum model_id model)
{
    g_autofree struct rom_set *roms = g_new0(struct rom_set, 1);
    for (int slot = 0; slot < SIDEWAYS_SLOTS; slot++)
        memset(roms->banks[slot], slot, ROM_SIZE);
    memcpy(roms->banks[OS_SLOT], "\x4c\x00\xc0", 3);
    memcpy(roms->banks[OS_SLOT] + NMI_VECTOR % ROM_SIZE, "\x00\xc0\x00\xc0\x00\xc0", 6);
    return machine_new(model_by_id(model), roms);
}

static void give(struct machine *machine, enum input_kind kind, uint16_t target, uint64_t value)
{
    machine_apply(machine, (struct input){kind, target, value});
}

static void load_code(struct machine *machine, const char *code, size_t size)
{
    for (size_t i = 0; i < size; i++)
        give(machine, INPUT_POKE, CODE + i, (uint8_t)code[i]);
    give(machine, INPUT_REGISTER, PW_PC, CODE);
}

static void run_for(struct machine *machine, uint64_t cycles)
{
    machine_run(machine, machine_cycles(machine) + cycles);
}

/* The cycles of a three-byte instruction that starts in this phase of the 1 MHz clock, with X at &54. */
static uint64_t cycles_of(enum model_id model, uint8_t opcode, uint16_t operand, unsigned phase)
{
    MACHINE(model);
    run_for(machine, phase); /* The JMP in ROM takes three. */
    give(machine, INPUT_REGISTER, PW_X, 0x54);
    load_code(machine, (char[]){(char)opcode, (char)operand, (char)(operand >> 8)}, 3);
    uint64_t start = machine_cycles(machine);
    machine_step(machine);
    return machine_cycles(machine) - start;
}

TEST(slow_addresses_take_two_or_three_cycles_by_phase)
{
    for (unsigned address = 0xfbff; address <= 0xff00; address += address < 0xfdff ? 0x80 : 1) {
        bool slow = (address >= 0xfc00 && address <= 0xfe1f) || (address >= 0xfe40 && address <= 0xfe7f) ||
                    (address >= 0xfec0 && address <= 0xfedf);
        assert_int_equal(cycles_of(MODEL_B, 0xad, address, 0), slow ? 6 : 4);
        assert_int_equal(cycles_of(MODEL_B, 0xad, address, 1), slow ? 5 : 4);
    }
}

TEST(each_cycle_is_stretched_by_its_own_address)
{
    assert_int_equal(cycles_of(MODEL_B, 0xbd, 0xfef0, 0), 3 + 3 + 1); /* the dummy read is of &FE44 */
    assert_int_equal(cycles_of(MODEL_B, 0xbd, 0xfbf0, 0), 4 + 2);     /* only the real one is slow */
    assert_int_equal(cycles_of(MODEL_B, 0xbd, 0xfcf0, 0), 3 + 3 + 2);
    assert_int_equal(cycles_of(MODEL_B, 0xee, 0xfc00, 0), 3 + 3 + 2 + 2); /* both writes of an INC */
    assert_int_equal(cycles_of(MODEL_MASTER, 0xbd, 0xfef0, 0), 5);
}

TEST(an_indexed_store_reads_the_uncarried_address)
{
    MACHINE(MODEL_B);
    give(machine, INPUT_POKE, SYSTEM_VIA + VIA_T1C_HIGH, 0);
    run_for(machine, 1000);
    for (int reg = 0; reg < 16; reg++)
        machine_peek(machine, SYSTEM_VIA + reg);
    assert_true(machine_peek(machine, SYSTEM_VIA + VIA_IFR) & VIA_FLAG_T1);
    load_code(machine, "\xa2\x54\x9d\xf0\xfe", 5); /* LDX #&54: STA &FEF0,X */
    machine_step(machine);
    machine_step(machine);
    assert_false(machine_peek(machine, SYSTEM_VIA + VIA_IFR) & VIA_FLAG_T1);
}

TEST(sideways_ram_is_where_each_model_has_it)
{
    for (enum model_id model = 0; model < MODEL_COUNT; model++) {
        MACHINE(model);
        for (unsigned slot = 0; slot < SIDEWAYS_SLOTS; slot++) {
            give(machine, INPUT_POKE, 0xfe30, slot);
            give(machine, INPUT_POKE, 0xbfff, 0x80 + slot);
        }
        for (unsigned slot = 0; slot < SIDEWAYS_SLOTS; slot++) {
            give(machine, INPUT_POKE, 0xfe30, slot);
            bool is_ram = slot < 8 && (model != MODEL_MASTER || slot >= 4);
            assert_int_equal(machine_peek(machine, 0xbfff), is_ram ? 0x80 + slot : slot);
        }
    }
}

TEST(only_the_model_b_can_show_teletext_from_3c00)
{
    for (enum model_id model = 0; model < MODEL_COUNT; model++) {
        MACHINE(model);
        give(machine, INPUT_POKE, 0x3c00, 'B');
        give(machine, INPUT_POKE, 0x7c00, 'M');
        give(machine, INPUT_POKE, 0xfe00, CRTC_START_HIGH);
        give(machine, INPUT_POKE, 0xfe01, 0x20);
        g_autofree char *text = machine_screen_text(machine);
        assert_int_equal(text[0], model == MODEL_MASTER ? 'M' : 'B');
    }
}

static void scan_by_program(struct machine *machine)
{
    give(machine, INPUT_POKE, SYSTEM_VIA + VIA_DDRA, 0x7f);
    give(machine, INPUT_POKE, SYSTEM_VIA + VIA_DDRB, 0xcf);
    give(machine, INPUT_POKE, SYSTEM_VIA + VIA_ORB, 0x03);
}

static bool reads_as_down(struct machine *machine, uint8_t key)
{
    give(machine, INPUT_POKE, SYSTEM_VIA + VIA_ORA_NO_HANDSHAKE, key);
    return machine_peek(machine, SYSTEM_VIA + VIA_ORA_NO_HANDSHAKE) & 0x80;
}

TEST(only_the_master_has_a_keypad)
{
    for (enum model_id model = 0; model < MODEL_COUNT; model++) {
        MACHINE(model);
        scan_by_program(machine);
        give(machine, INPUT_KEY, key_by_name("pad0"), true);
        assert_int_equal(reads_as_down(machine, 0x6a), model == MODEL_MASTER);
    }
}

TEST(the_automatic_scan_raises_ca2_again_while_a_key_is_held)
{
    MACHINE(MODEL_B);
    give(machine, INPUT_KEY, KEY_SHIFT, true);
    run_for(machine, 100);
    assert_false(machine_peek(machine, SYSTEM_VIA + VIA_IFR) & VIA_FLAG_CA2);
    give(machine, INPUT_KEY, key_by_name("Q"), true);
    for (int round = 0; round < 2; round++) {
        give(machine, INPUT_POKE, SYSTEM_VIA + VIA_IFR, VIA_FLAG_CA2);
        run_for(machine, 2 * 16);
        assert_true(machine_peek(machine, SYSTEM_VIA + VIA_IFR) & VIA_FLAG_CA2);
    }
}

TEST(break_holds_the_cpu_and_resets_only_the_user_via)
{
    MACHINE(MODEL_B);
    load_code(machine, "\x02", 1);
    assert_int_equal(machine_run(machine, 100).reasons, STOP_JAM);
    assert_int_equal(machine_run(machine, 1000).reasons, 0);
    give(machine, INPUT_POKE, SYSTEM_VIA + VIA_IER, 0x84);
    give(machine, INPUT_POKE, USER_VIA + VIA_IER, 0x84);
    give(machine, INPUT_KEY, KEY_BREAK, true);
    run_for(machine, 1000);
    assert_int_equal(machine_cpu(machine)->pc, CODE);
    give(machine, INPUT_KEY, KEY_BREAK, false);
    assert_int_equal(machine_step(machine).entered, ENTRY_RESET);
    assert_int_equal(machine_cpu(machine)->pc, RESET_HANDLER);
    assert_int_equal(machine_peek(machine, SYSTEM_VIA + VIA_IER), 0x84);
    assert_int_equal(machine_peek(machine, USER_VIA + VIA_IER), 0x80);
}

TEST(a_boot_lets_go_of_shift_within_a_second)
{
    MACHINE(MODEL_B);
    give(machine, INPUT_BOOT, KEY_SHIFT, 0);
    machine_run(machine, PW_CYCLES_PER_SECOND - 10);
    assert_true(machine_key_is_down(machine, KEY_SHIFT));
    machine_run(machine, PW_CYCLES_PER_SECOND);
    assert_false(machine_key_is_down(machine, KEY_SHIFT));
}

TEST(every_arrival_is_reported_once_however_the_run_is_sliced)
{
    for (uint64_t slice = 1; slice < 30; slice++) {
        MACHINE(MODEL_B);
        machine_add_traps(machine, RESET_HANDLER, RESET_HANDLER, TRAP_EXECUTE);
        unsigned arrivals = 0;
        while (machine_cycles(machine) < 300)
            arrivals += machine_run(machine, machine_cycles(machine) + slice).reasons == STOP_EXECUTE;
        assert_int_equal(arrivals, 100);
    }
}

TEST(a_space_is_reached_whatever_is_paged_in)
{
    static struct rom_set roms;
    memset(roms.banks, 0xff, sizeof roms.banks);
    roms.banks[15][0] = 0x4c;
    struct machine *master = machine_new(model_by_id(MODEL_MASTER), &roms);
    const struct {
        enum memory_space space;
        uint16_t address, latch;
        uint8_t paging;
    } places[] = {{SPACE_SHADOW, 0x3000, 0xfe34, 0x04},
                  {SPACE_MAIN, 0x3000, 0xfe34, 0},
                  {SPACE_SHADOW, 0xdfff, 0xfe34, 0x08},
                  {SPACE_SHADOW, 0x8fff, 0xfe30, 0x84},
                  {SPACE_BANK + 5, 0x8fff, 0xfe30, 5}};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        machine_apply(master, input_poke(places[i].space, places[i].address, 10 + i));
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        assert_int_equal(machine_peek_in(master, places[i].space, places[i].address), 10 + i);
        machine_apply(master, input_poke(SPACE_CPU, places[i].latch, places[i].paging));
        assert_int_equal(machine_space_at(master, places[i].address), places[i].space);
        assert_int_equal(machine_peek(master, places[i].address), 10 + i);
    }
    assert_int_equal(machine_memory_kind(master, SPACE_CPU, 0xc000), MEMORY_RAM);
    assert_int_equal(machine_memory_kind(master, SPACE_CPU, 0xe000), MEMORY_ROM);
    assert_int_equal(machine_memory_kind(master, SPACE_CPU, 0xfe40), MEMORY_IO);
    assert_int_equal(machine_memory_kind(master, SPACE_BANK + 15, 0x8000), MEMORY_ROM);
    assert_int_equal(machine_memory_kind(master, SPACE_BANK + 8, 0x8000), MEMORY_ABSENT);
    assert_int_equal(machine_memory_kind(master, SPACE_SHADOW, 0x2fff), MEMORY_ABSENT);
    machine_apply(master, input_poke(SPACE_BANK + 15, 0x8000, 0));
    assert_int_equal(machine_peek_in(master, SPACE_BANK + 15, 0x8000), 0x4c);
    machine_free(master);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_space_is_reached_whatever_is_paged_in),
        cmocka_unit_test(slow_addresses_take_two_or_three_cycles_by_phase),
        cmocka_unit_test(each_cycle_is_stretched_by_its_own_address),
        cmocka_unit_test(an_indexed_store_reads_the_uncarried_address),
        cmocka_unit_test(sideways_ram_is_where_each_model_has_it),
        cmocka_unit_test(only_the_model_b_can_show_teletext_from_3c00),
        cmocka_unit_test(only_the_master_has_a_keypad),
        cmocka_unit_test(the_automatic_scan_raises_ca2_again_while_a_key_is_held),
        cmocka_unit_test(break_holds_the_cpu_and_resets_only_the_user_via),
        cmocka_unit_test(a_boot_lets_go_of_shift_within_a_second),
        cmocka_unit_test(every_arrival_is_reported_once_however_the_run_is_sliced),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Klaus Dormann's functional test, which loops on one instruction when it ends, well or badly. */
#include "support/test.h"

#include "cpu/flat_ram.h"
#include "host/file.h"

#include <stdio.h>
#include <string.h>

/* From the listing that comes with it. */
enum { START = 0x400, SUCCESS = 0x3469 };

static char *program_path;

static uint8_t read_quietly(void *context, uint16_t address, enum cpu_access access)
{
    (void)access;
    return ((struct flat_ram *)context)->ram[address];
}

static void write_quietly(void *context, uint16_t address, uint8_t value, enum cpu_access access)
{
    (void)access;
    ((struct flat_ram *)context)->ram[address] = value;
}

static uint16_t run_to_its_end(enum cpu_type type, bool fast)
{
    g_autofree struct flat_ram *flat = flat_ram_new(type);
    g_autoptr(GBytes) program = file_read(program_path, sizeof flat->ram, NULL);
    memcpy(flat->ram, g_bytes_get_data(program, NULL), g_bytes_get_size(program));
    flat->bus.read = read_quietly;
    flat->bus.write = write_quietly;
    flat->cpu.pc = START;
    for (uint16_t before = 0; flat->cpu.pc != before;) {
        if (fast)
            cpu_run_fast(&flat->cpu, &flat->bus, &flat->map, 0, 10000);
        before = flat->cpu.pc;
        cpu_step(&flat->cpu, &flat->bus);
    }
    return flat->cpu.pc;
}

TEST(each_core_reaches_the_success_address)
{
    assert_int_equal(run_to_its_end(CPU_6502, false), SUCCESS);
    assert_int_equal(run_to_its_end(CPU_6502, true), SUCCESS);
    assert_int_equal(run_to_its_end(CPU_65C12, true), SUCCESS);
}

int main(void)
{
    if (!(program_path = test_corpus_path("6502_functional_test.bin"))) {
        puts("skipped: 6502_functional_test.bin is not in the corpus");
        return TEST_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_core_reaches_the_success_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Klaus Dormann's functional test, which loops on one instruction when it ends, well or badly. */
#include "support/test.h"

#include "cpu/flat_ram.h"
#include "cpu/translator/translator.h"
#include "host/file.h"

#include <stdio.h>
#include <string.h>

/* From the listing that comes with it. */
enum { START = 0x400, SUCCESS = 0x3469 };

enum core { EXACT, FAST, TRANSLATED };

static char *program_path;
static struct translator *translator;

static uint8_t read_quietly(void *context, uint16_t address, enum cpu_access access)
{
    (void)access;
    return ((struct flat_ram *)context)->ram[address];
}

static void write_quietly(void *context, uint16_t address, uint8_t value, enum cpu_access access)
{
    (void)access;
    ((struct flat_ram *)context)->ram[address] = value;
    translator_note_store(translator, &((struct flat_ram *)context)->ram[address]);
}

static uint16_t run_to_its_end(enum cpu_type type, enum core core)
{
    g_autofree struct flat_ram *flat = flat_ram_new(type);
    g_autoptr(GBytes) program = file_read(program_path, sizeof flat->ram, NULL);
    memcpy(flat->ram, g_bytes_get_data(program, NULL), g_bytes_get_size(program));
    flat->bus.read = read_quietly;
    flat->bus.write = write_quietly;
    flat->cpu.pc = START;
    struct translator_board board = {&flat->cpu, &flat->bus, &flat->map, flat->ram, sizeof flat->ram, 0x8000};
    translator = translator_new(board, core == TRANSLATED ? TRANSLATE_AT_ONCE : TRANSLATE_NEVER);
    for (uint16_t before = 0; flat->cpu.pc != before;) {
        if (translator)
            translator_run(translator, 0, 10000);
        else if (core != EXACT)
            cpu_run_fast(&flat->cpu, &flat->bus, &flat->map, 0, 10000);
        before = flat->cpu.pc;
        cpu_step(&flat->cpu, &flat->bus);
    }
    translator_free(translator);
    return flat->cpu.pc;
}

TEST(each_core_reaches_the_success_address)
{
    assert_int_equal(run_to_its_end(CPU_6502, EXACT), SUCCESS);
    assert_int_equal(run_to_its_end(CPU_6502, FAST), SUCCESS);
    assert_int_equal(run_to_its_end(CPU_65C12, FAST), SUCCESS);
    assert_int_equal(run_to_its_end(CPU_6502, TRANSLATED), SUCCESS);
    assert_int_equal(run_to_its_end(CPU_65C12, TRANSLATED), SUCCESS);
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

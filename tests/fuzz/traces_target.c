/* JSON bus traces on both CPUs; or, if the first byte is no bracket, two instruction traces split by a form feed. */
#include "fuzz/target.h"
#include "traces/cputest.h"
#include "traces/tracediff.h"

static bool run_cases(const char *cpu)
{
    struct pw_error error = {0};
    g_autoptr(GString) reports = g_string_new(NULL);
    struct cputest *test = cputest_new(cpu, NULL, true, &error);
    bool read = fuzz_outcome(cputest_run_file(test, "cases.json", 2, reports, &error), &error);
    g_autofree char *junit = cputest_junit(test, NULL);
    g_assert(g_utf8_validate(junit, -1, NULL));
    cputest_free(test);
    return read;
}

static bool compare(const uint8_t *bytes, size_t size)
{
    const uint8_t *split = memchr(bytes, '\f', size);
    size_t first_size = split ? (size_t)(split - bytes) : size, second_start = split ? first_size + 1 : 0;
    fuzz_write_file("a", bytes, first_size);
    fuzz_write_file("b", bytes + second_start, size - second_start);

    struct pw_error error = {0};
    g_autoptr(GString) report = g_string_new(NULL);
    struct tracediff_options options = {
        .context = size / 2 % 4, .ignores_cycles = size % 2, .finds_start = split && size % 3 == 0};
    bool same = false;
    bool read = fuzz_outcome(tracediff((const char *[]){"a", "b"}, options, &same, report, &error), &error);
    g_assert(!read || split || same);
    return read;
}

static bool run(const uint8_t *bytes, size_t size)
{
    if (size > 0 && bytes[0] != '[')
        return compare(bytes, size);
    fuzz_write_file("cases.json", bytes, size);
    return run_cases(size % 2 ? "6502" : "65c12");
}

static void add_seeds(GPtrArray *seeds)
{
    fuzz_add_text_seed(seeds, "[{\"name\":\"inx\",\"pins\":{\"irq\":[[1,2]],\"nmi\":[[0,1]]},"
                              "\"initial\":{\"pc\":512,\"s\":253,\"a\":0,\"x\":0,\"y\":0,\"p\":32,\"ram\":[[512,232]]},"
                              "\"final\":{\"pc\":513,\"s\":253,\"a\":0,\"x\":1,\"y\":0,\"p\":32,\"ram\":[[512,232]]},"
                              "\"cycles\":[[512,232,\"read\"],[513,0,\"read\"]]}]");
    fuzz_add_file_seed(seeds, "tests/traces/opcodes/fe.json");
    fuzz_add_text_seed(
        seeds, "2000: nop\n(loops for 2 instructions)\nA=01 2003: inx\n\f"
               "H 0  $2000`m: nop  A=00 X=00 Y=00 S=fd P=nvdIzc (D=00)\nH $2001`m: inx 00 01 00 fa nvdIzc (00)\n");
    fuzz_add_text_seed(seeds, "\n[ITRP] 2000: IRQ (IRQ) [A=00 X=00 Y=00 S=FD F=  I  1  ]\n"
                              "[ITRP] DC1C: STA $FC [A=00 X=00 Y=00 S=FA F=  I  1  ] [ticks=7] [addr=00FC val=00]\n");
    fuzz_add_text_seed(seeds, "13 2100  E8  INX  A=00 X=00\r\n15 2101  C8  INY  A=00 X=01\r\n\f"
                              "13 2100 e8 inx A=00 X=00\n\n15 2101 C8 INY A=00 X=02\n17 2102 60 RTS\n");
}

const struct fuzz_target traces_target = {"traces", run, add_seeds};

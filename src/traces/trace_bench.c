#include "traces/trace_bench.h"

#include <pitwall.h>
#include <string.h>

enum { FLAGS_NOT_IN_THE_CHIP = 0x30 };

struct trace_bench {
    const struct trace_case *trace;
    struct pw_cpu *cpu;
    bool irq, nmi, jammed;
    size_t now;
    struct trace_cycle cycles[TRACE_MOST_CYCLES + PW_LONGEST_INSTRUCTION_CYCLES];
    bool ram_is_dirty; /* a failed case may have written anywhere */
    uint8_t ram[0x10000];
};

static void note_cycle(struct trace_bench *bench, uint16_t address, bool is_write)
{
    if (bench->now < bench->trace->cycle_count) {
        bench->irq = bench->trace->asserted[TRACE_IRQ][bench->now];
        bench->nmi = bench->trace->asserted[TRACE_NMI][bench->now];
        pw_cpu_set_lines(bench->cpu, bench->irq, bench->nmi);
    }
    bench->cycles[bench->now++] = (struct trace_cycle){address, bench->ram[address], is_write};
}

static uint8_t read_cycle(void *context, uint16_t address)
{
    struct trace_bench *bench = context;
    note_cycle(bench, address, false);
    return bench->ram[address];
}

static void write_cycle(void *context, uint16_t address, uint8_t value)
{
    struct trace_bench *bench = context;
    bench->ram[address] = value;
    note_cycle(bench, address, true);
}

struct trace_bench *trace_bench_new(const char *cpu, struct pw_error *error)
{
    g_autofree struct trace_bench *bench = g_new0(struct trace_bench, 1);
    bench->cpu = pw_cpu_create(cpu, read_cycle, write_cycle, bench, error);
    return bench->cpu ? g_steal_pointer(&bench) : NULL;
}

void trace_bench_free(struct trace_bench *bench)
{
    pw_cpu_destroy(bench->cpu);
    g_free(bench);
}

/* No mnemonic is also a number below &100, though ADC and DEC are hex. */
static bool choose_opcode(const struct pw_cpu *cpu, const char *word, bool chosen[256])
{
    const char *digits = word + (*word == '&' || *word == '$' ? 1 : g_ascii_strncasecmp(word, "0x", 2) == 0 ? 2 : 0);
    guint64 number;
    bool is_number = g_ascii_string_to_unsigned(digits, 16, 0, UINT8_MAX, &number, NULL);
    bool found = false;
    for (unsigned code = 0; code <= UINT8_MAX; code++) {
        char mnemonic[32];
        pw_cpu_disassemble(cpu, 0, (const uint8_t[3]){(uint8_t)code}, mnemonic, sizeof mnemonic);
        mnemonic[strcspn(mnemonic, " ")] = '\0';
        if (is_number ? code == number : g_ascii_strcasecmp(word, mnemonic) == 0)
            found = chosen[code] = true;
    }
    return found;
}

bool trace_choose_opcodes(const struct pw_cpu *cpu, const char *list, bool chosen[256], struct pw_error *error)
{
    memset(chosen, !list, 256 * sizeof *chosen);
    g_auto(GStrv) words = g_strsplit(list ? list : "", ",", 0);
    for (char **word = words; *word; word++)
        if (!choose_opcode(cpu, g_strstrip(*word), chosen))
            return error_set(error, PW_ERROR_USAGE, "\"%s\" is neither an opcode in hex nor a mnemonic of this CPU",
                             *word);
    return true;
}

const struct pw_cpu *trace_bench_cpu(const struct trace_bench *bench)
{
    return bench->cpu;
}

static void set_up(struct trace_bench *bench)
{
    const struct trace_state *initial = &bench->trace->initial;
    if (bench->ram_is_dirty)
        memset(bench->ram, 0, sizeof bench->ram);
    bench->ram_is_dirty = true;
    for (size_t i = 0; i < initial->byte_count; i++)
        bench->ram[initial->bytes[i].address] = initial->bytes[i].value;
    pw_cpu_clear(bench->cpu);
    for (enum pw_register name = PW_A; name <= PW_PC; name++)
        pw_cpu_set_register(bench->cpu, name, initial->registers[name]);
    bench->irq = bench->nmi = bench->jammed = false;
    bench->now = 0;
}

/* After a pass, so that no case depends on the one before. */
static void clean_up(struct trace_bench *bench)
{
    for (size_t i = 0; i < bench->trace->initial.byte_count; i++)
        bench->ram[bench->trace->initial.bytes[i].address] = 0;
    for (size_t i = 0; i < bench->trace->cycle_count; i++)
        bench->ram[bench->trace->cycles[i].address] = 0;
    bench->ram_is_dirty = false;
}

enum core { CORE_EXACT, CORE_FAST, CORE_TRANSLATED };

/* As on the board, the fast core runs only while the lines are sure to stay as they are. */
static void run_fast(struct trace_bench *bench, enum core core)
{
    const struct trace_case *trace = bench->trace;
    size_t limit = trace->cycle_count;
    for (size_t cycle = bench->now; cycle < trace->cycle_count; cycle++) {
        if (trace->asserted[TRACE_IRQ][cycle] != bench->irq || trace->asserted[TRACE_NMI][cycle] != bench->nmi) {
            limit = cycle - MIN(cycle, PW_LONGEST_INSTRUCTION_CYCLES);
            break;
        }
    }
    if (limit > bench->now)
        bench->now +=
            (core == CORE_FAST ? pw_cpu_run : pw_cpu_run_translated)(bench->cpu, bench->ram, limit - bench->now);
}

static bool same_cycle(struct trace_cycle a, struct trace_cycle b)
{
    return a.address == b.address && a.value == b.value && a.is_write == b.is_write;
}

static size_t first_different_cycle(const struct trace_bench *bench)
{
    size_t cycle = 0;
    while (cycle < bench->trace->cycle_count && same_cycle(bench->cycles[cycle], bench->trace->cycles[cycle]))
        cycle++;
    return cycle;
}

/* pitwall gives a jammed CPU's pc as that of the jam, where the chip's has moved past it. */
static uint16_t final_register(const struct trace_bench *bench, enum pw_register name)
{
    return (uint16_t)(pw_cpu_get_register(bench->cpu, name) + (name == PW_PC && bench->jammed));
}

/* Bits 4 and 5 of P are not in the chip, and trace sets disagree on them. */
static bool register_differs(const struct trace_bench *bench, enum pw_register name)
{
    unsigned difference = final_register(bench, name) ^ bench->trace->final.registers[name];
    return name == PW_P ? difference & ~(unsigned)FLAGS_NOT_IN_THE_CHIP : difference;
}

/* Lists the differences in `out`, unless it is NULL. */
static bool final_state_matches(const struct trace_bench *bench, GString *out)
{
    const struct trace_state *final = &bench->trace->final;
    bool matches = true;
    for (enum pw_register name = PW_A; name <= PW_PC; name++) {
        if (register_differs(bench, name) && (matches = false, out))
            g_string_append_printf(out, "  final %s: expected &%02X, actual &%02X\n", trace_register_names[name],
                                   final->registers[name], final_register(bench, name));
    }
    for (const struct trace_byte *byte = final->bytes; byte < final->bytes + final->byte_count; byte++) {
        if (bench->ram[byte->address] != byte->value && (matches = false, out))
            g_string_append_printf(out, "  final ?&%04X: expected &%02X, actual &%02X\n", byte->address, byte->value,
                                   bench->ram[byte->address]);
    }
    return matches;
}

static void report_start(const struct trace_bench *bench, GString *out)
{
    const uint16_t *registers = bench->trace->initial.registers;
    uint8_t bytes[3];
    char text[32];
    for (unsigned i = 0; i < sizeof bytes; i++)
        bytes[i] = trace_initial_byte(bench->trace, (uint16_t)(registers[PW_PC] + i));
    pw_cpu_disassemble(bench->cpu, registers[PW_PC], bytes, text, sizeof text);
    g_string_append_printf(out, "  &%04X  %-13s A=%02X X=%02X Y=%02X S=%02X P=%02X\n", registers[PW_PC], text,
                           registers[PW_A], registers[PW_X], registers[PW_Y], registers[PW_S], registers[PW_P]);
}

static void report_cycle(const struct trace_cycle *cycles, size_t count, size_t cycle, GString *out)
{
    if (cycle < count)
        g_string_append_printf(out, "   %-5s &%04X &%02X", cycles[cycle].is_write ? "write" : "read",
                               cycles[cycle].address, cycles[cycle].value);
    else
        g_string_append_printf(out, "   %-15s", "-");
}

static void report_cycles(const struct trace_bench *bench, size_t first_difference, GString *out)
{
    const struct trace_case *trace = bench->trace;
    g_string_append(out, "  cycle   expected          actual\n");
    for (size_t cycle = 0; cycle < bench->now; cycle++) {
        g_string_append_printf(out, "  %5zu", cycle);
        report_cycle(trace->cycles, trace->cycle_count, cycle, out);
        report_cycle(bench->cycles, bench->now, cycle, out);
        for (int line = TRACE_IRQ; line <= TRACE_NMI; line++)
            if (cycle < trace->cycle_count && trace->asserted[line][cycle])
                g_string_append(out, line == TRACE_IRQ ? "  IRQ" : "  NMI");
        g_string_append(out, cycle == first_difference ? "   <-- first difference\n" : "\n");
    }
}

static bool run_core(struct trace_bench *bench, enum core core, GString *report)
{
    bool fast = core != CORE_EXACT;
    size_t expected = bench->trace->cycle_count;
    set_up(bench);
    while (bench->now < expected) {
        if (fast)
            run_fast(bench, core);
        if (bench->now < expected)
            bench->jammed = !pw_cpu_step(bench->cpu);
    }
    size_t difference = fast ? expected : first_different_cycle(bench);
    if (difference == bench->now && difference == expected && final_state_matches(bench, NULL)) {
        clean_up(bench);
        return true;
    }
    if (fast)
        g_string_append_printf(report, "the %s differs, taking %zu cycles for %zu\n",
                               core == CORE_FAST ? "fast core" : "translated code", bench->now, expected);
    else if (difference < bench->now)
        g_string_append_printf(report, "cycle %zu differs\n", difference);
    else
        g_string_append(report, "the final state differs\n");
    report_start(bench, report);
    if (!fast)
        report_cycles(bench, difference, report);
    final_state_matches(bench, report);
    return false;
}

bool trace_bench_run(struct trace_bench *bench, const struct trace_case *trace, GString *report)
{
    bench->trace = trace;
    return run_core(bench, CORE_EXACT, report) && run_core(bench, CORE_FAST, report) &&
           run_core(bench, CORE_TRANSLATED, report);
}

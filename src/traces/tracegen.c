#include "traces/tracegen.h"

#include "base/host.h"
#include "traces/trace_bench.h"

#include <errno.h>
#include <pitwall.h>
#include <stdio.h>
#include <string.h>

/* In every case's name, so that nobody takes it for a chip's. */
#define MARK "(pitwall)"
enum { JAM_CYCLES = 11, MOST_CYCLES = JAM_CYCLES + PW_LONGEST_INSTRUCTION_CYCLES, FLAG_B = 0x10, FLAG_UNUSED = 0x20 };

/* Memory has only the bytes that the case touches, each made up when it is first needed. */
struct maker {
    struct pw_cpu *cpu;
    GRand *random;
    size_t cell_count, cycle_count;
    struct cell {
        uint16_t address;
        uint8_t values[2]; /* at first, and now */
    } cells[MOST_CYCLES + 3];
    struct trace_cycle cycles[MOST_CYCLES];
};

/* One in four is a value at which carries, signs and pages turn over. */
static uint8_t random_byte(struct maker *maker)
{
    static const uint8_t edges[] = {0x00, 0x01, 0x09, 0x7f, 0x80, 0x99, 0xfe, 0xff};
    uint32_t bits = g_rand_int(maker->random);
    return bits >> 8 & 3 ? (uint8_t)bits : edges[bits % sizeof edges];
}

static struct cell *cell_at(struct maker *maker, uint16_t address)
{
    for (size_t i = 0; i < maker->cell_count; i++)
        if (maker->cells[i].address == address)
            return &maker->cells[i];
    uint8_t value = random_byte(maker);
    maker->cells[maker->cell_count] = (struct cell){address, {value, value}};
    return &maker->cells[maker->cell_count++];
}

static uint8_t read_cycle(void *context, uint16_t address)
{
    struct maker *maker = context;
    uint8_t value = cell_at(maker, address)->values[1];
    maker->cycles[maker->cycle_count++] = (struct trace_cycle){address, value, false};
    return value;
}

static void write_cycle(void *context, uint16_t address, uint8_t value)
{
    struct maker *maker = context;
    cell_at(maker, address)->values[1] = value;
    maker->cycles[maker->cycle_count++] = (struct trace_cycle){address, value, true};
}

static void append_state(const struct maker *maker, bool is_final, const uint16_t *registers, GString *out)
{
    g_string_append_printf(out, ",\"%s\":{\"pc\":%u,\"s\":%u,\"a\":%u,\"x\":%u,\"y\":%u,\"p\":%u,\"ram\":[",
                           is_final ? "final" : "initial", registers[PW_PC], registers[PW_S], registers[PW_A],
                           registers[PW_X], registers[PW_Y], (registers[PW_P] | FLAG_UNUSED) & ~FLAG_B);
    for (size_t i = 0; i < maker->cell_count; i++)
        g_string_append_printf(out, "%s[%u,%u]", i ? "," : "", maker->cells[i].address,
                               maker->cells[i].values[is_final]);
    g_string_append(out, "]}");
}

static void append_case(struct maker *maker, uint8_t opcode, GString *out)
{
    uint16_t initial[PW_PC + 1], final[PW_PC + 1];
    pw_cpu_clear(maker->cpu);
    for (enum pw_register name = PW_A; name <= PW_PC; name++) {
        initial[name] = name == PW_P ? (uint8_t)g_rand_int(maker->random) : random_byte(maker);
        initial[name] |= (uint16_t)(name == PW_PC ? random_byte(maker) << 8 : 0);
        pw_cpu_set_register(maker->cpu, name, initial[name]);
    }
    maker->cells[0] = (struct cell){initial[PW_PC], {opcode, opcode}};
    maker->cell_count = 1;
    maker->cycle_count = 0;
    g_string_append(out, "{\"name\":\"");
    for (unsigned i = 0; i < 3; i++)
        g_string_append_printf(out, "%02x ", cell_at(maker, (uint16_t)(initial[PW_PC] + i))->values[0]);
    g_string_append(out, MARK "\"");

    bool has_jammed = !pw_cpu_step(maker->cpu);
    while (has_jammed && maker->cycle_count < JAM_CYCLES)
        pw_cpu_step(maker->cpu);
    for (enum pw_register name = PW_A; name <= PW_PC; name++) /* The chip's pc has moved past a jam. */
        final[name] = (uint16_t)(pw_cpu_get_register(maker->cpu, name) + (name == PW_PC && has_jammed));
    append_state(maker, false, initial, out);
    append_state(maker, true, final, out);
    g_string_append(out, ",\"cycles\":[");
    for (const struct trace_cycle *cycle = maker->cycles; cycle < maker->cycles + maker->cycle_count; cycle++)
        g_string_append_printf(out, "%s[%u,%u,\"%s\"]", cycle > maker->cycles ? "," : "", cycle->address, cycle->value,
                               cycle->is_write ? "write" : "read");
    g_string_append(out, "]}");
}

static char *path_of(const char *folder, unsigned opcode)
{
    return g_strdup_printf("%s/%02x.json", folder, opcode);
}

static bool write_opcode(struct maker *maker, const char *folder, unsigned opcode, struct tracegen_options options,
                         struct pw_error *error)
{
    /* An opcode's cases do not depend on which others are asked for. */
    maker->random = g_rand_new_with_seed_array((const guint32[]){options.seed, opcode}, 2);
    g_autoptr(GString) text = g_string_new("[\n");
    for (unsigned i = 0; i < options.cases; i++) {
        append_case(maker, (uint8_t)opcode, text);
        g_string_append(text, i + 1 < options.cases ? ",\n" : "\n]\n");
    }
    g_rand_free(g_steal_pointer(&maker->random));
    g_autofree char *path = path_of(folder, opcode);
    return host_write_file(NULL, path, (struct bytes){(const uint8_t *)text->str, text->len}, error);
}

static bool may_replace(const char *folder, unsigned opcode, struct pw_error *error)
{
    g_autofree char *path = path_of(folder, opcode);
    FILE *file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "rb") : NULL;
    char start[64] = "";
    if (file) {
        start[fread(start, 1, sizeof start - 1, file)] = '\0';
        fclose(file);
    }
    return strstr(start, MARK) || !g_file_test(path, G_FILE_TEST_EXISTS) ||
           error_set(error, PW_ERROR_FILE,
                     "%s: tracegen did not make this, so nothing was written; choose another folder", path);
}

bool tracegen(const char *folder, struct tracegen_options options, unsigned *files, struct pw_error *error)
{
    if (options.cases < 1 || options.cases > TRACEGEN_MOST_CASES)
        return error_set(error, PW_ERROR_LIMIT, "the number of cases must be from 1 to %d", TRACEGEN_MOST_CASES);
    struct maker maker = {0};
    bool chosen[256];
    bool good = (maker.cpu = pw_cpu_create(options.cpu, read_cycle, write_cycle, &maker, error)) &&
                trace_choose_opcodes(maker.cpu, options.opcodes, chosen, error);
    for (unsigned opcode = 0; good && opcode < G_N_ELEMENTS(chosen); opcode++)
        good = !chosen[opcode] || may_replace(folder, opcode, error);
    if (good && g_mkdir_with_parents(folder, 0777) != 0)
        good = error_set(error, PW_ERROR_FILE, "%s: %s", folder, g_strerror(errno));
    *files = 0;
    for (unsigned opcode = 0; good && opcode < G_N_ELEMENTS(chosen); opcode++) {
        good = !chosen[opcode] || write_opcode(&maker, folder, opcode, options, error);
        *files += chosen[opcode];
    }
    pw_cpu_destroy(maker.cpu);
    return good;
}

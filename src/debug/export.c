#include "debug/export.h"

#include "base/containers.h"
#include "base/text.h"
#include "debug/coverage.h"
#include "debug/export_names.h"
#include "symbols/symbols.h"

#include <string.h>

enum { COMMENT_COLUMN = 40, ROW_BYTES = 8, LEAST_TEXT = 6, LONGEST_TEXT = 48, LEAST_FILL = 24, MOST_CALLERS = 4 };
enum { LONGEST_FILL = 0x8000 }; /* ca65 cannot reserve 64K at once */
/* ld65's `none` target has room from &1000 up to a stack of &800 bytes below __STACKSTART__, which is &8000. */
enum { CA65_USUAL_ROOM = 0x6800, CA65_OTHER_BYTES = 0x1800 };

static const struct syntax {
    char hex;
    const char *label_before, *label_after, *bytes, *text, *cmos, *origin, *command;
} syntaxes[] = {
    [PW_BEEBASM] = {'&', ".", "", "EQUB", "EQUS", "CPU 1", "ORG", "beebasm -i FILE -o FILE.bin"},
    [PW_CA65] = {'$', "", ":", ".byte", ".byte", ".setcpu \"65SC02\"", ".org", "cl65 -t none FILE -o FILE.bin"},
};

struct writer {
    struct export_plan plan;
    const struct syntax *syntax;
    struct symbols *symbols;
    const struct code_map *map;
    const struct export_names *names;
    const struct pw_reference *arrivals; /* by address */
    size_t next_arrival;
    struct buffer *out;
    size_t line_start;
};

/* Lines */

static void start_line(struct writer *writer)
{
    writer->line_start = writer->out->size;
    buffer_append_text(writer->out, "    ");
}

static void start_comment(struct writer *writer, unsigned address)
{
    int width = (int)(writer->out->size - writer->line_start);
    buffer_printf(writer->out, "%*s; %04X", MAX(COMMENT_COLUMN - width, 1), "", address);
}

static void leave_a_gap(struct writer *writer)
{
    if (!text_ends_with(buffer_text(writer->out) + writer->out->size - 2, "\n\n"))
        buffer_append_byte(writer->out, '\n');
}

static void append_operand(const struct writer *writer, uint16_t address, int digits)
{
    unsigned offset;
    const char *name = export_name_for(writer->names, address, &offset);
    if (!name)
        buffer_printf(writer->out, "%c%0*X", writer->syntax->hex, digits, address);
    else
        buffer_printf(writer->out, offset ? "%s+%u" : "%s", name, offset);
}

static void write_callers(struct writer *writer, unsigned address)
{
    unsigned count = 0;
    for (; writer->next_arrival < arrlenu(writer->arrivals); writer->next_arrival++) {
        const struct pw_reference *arrival = &writer->arrivals[writer->next_arrival];
        if (arrival->first > address)
            break;
        if (arrival->first < address || arrival->kind != PW_REFERENCE_CALL || ++count > MOST_CALLERS)
            continue;
        AUTO_FREE char *caller = symbols_describe(writer->symbols, (enum memory_space)arrival->space, arrival->pc);
        if (count == 1)
            leave_a_gap(writer);
        buffer_printf(writer->out, "%s%s", count == 1 ? "; Called from " : ", ", caller);
    }
    if (count > MOST_CALLERS)
        buffer_printf(writer->out, " and %u more", count - MOST_CALLERS);
    buffer_append_text(writer->out, count ? "\n" : "");
}

static void write_label(struct writer *writer, unsigned address)
{
    const char *name = writer->names->at[address];
    write_callers(writer, address);
    if (name && export_name_is_label(writer->names, address))
        buffer_printf(writer->out, "%s%s%s\n", writer->syntax->label_before, name, writer->syntax->label_after);
    else if (name)
        buffer_printf(writer->out, "; %s\n", name);
}

static void append_bytes(const struct writer *writer, unsigned address, unsigned count)
{
    buffer_append_text(writer->out, writer->syntax->bytes);
    for (unsigned i = 0; i < count; i++)
        buffer_printf(writer->out, "%s%c%02X", i ? "," : " ", writer->syntax->hex, writer->map->bytes[address + i]);
}

/* Code */

static bool could_be_shorter(const struct writer *writer, const struct instruction *instruction)
{
    enum address_mode mode = instruction->row->mode;
    if (instruction->operand > UINT8_MAX || mode < MODE_ABSOLUTE || mode > MODE_ABSOLUTE_Y)
        return false;
    for (unsigned code = 0; code < 256; code++) {
        struct instruction other = {.row = opcode_row(writer->map->cpu, (uint8_t)code)};
        if (other.row->mode == MODE_ZERO_PAGE + (mode - MODE_ABSOLUTE) &&
            !strcmp(other.row->mnemonic, instruction->row->mnemonic) &&
            instruction_is_documented(writer->map->cpu, &other))
            return true;
    }
    return false;
}

/* Why the assembler would refuse it or make other bytes of it; or NULL. */
static const char *obstacle(const struct writer *writer, unsigned address, const struct instruction *instruction)
{
    enum address_mode mode = instruction->row->mode;
    if (!instruction_is_documented(writer->map->cpu, instruction))
        return "undocumented";
    if (mode == MODE_RELATIVE && (int)address + 2 + (int8_t)writer->map->bytes[address + 1] != instruction->operand)
        return "round the end of memory";
    if (mode == MODE_INDIRECT && (instruction->operand & 0xff) == 0xff)
        return "the pointer crosses a page";
    return writer->plan.syntax == PW_BEEBASM && could_be_shorter(writer, instruction) ? "absolute" : NULL;
}

static void append_instruction(const struct writer *writer, const struct instruction *instruction)
{
    enum address_mode mode = instruction->row->mode;
    struct mode_syntax syntax = mode_syntax(mode);
    bool is_forced = writer->plan.syntax == PW_CA65 && could_be_shorter(writer, instruction);
    buffer_printf(writer->out, "%s%s%s%s", instruction->row->mnemonic, mode == MODE_IMPLIED ? "" : " ", syntax.before,
                  is_forced ? "a:" : "");
    if (mode == MODE_IMMEDIATE)
        buffer_printf(writer->out, "%c%02X", writer->syntax->hex, instruction->operand);
    else if (mode > MODE_IMMEDIATE)
        append_operand(writer, instruction->operand, instruction->length == 3 || mode == MODE_RELATIVE ? 4 : 2);
    buffer_append_text(writer->out, syntax.after);
}

static unsigned write_instruction(struct writer *writer, unsigned address)
{
    const struct code_map *map = writer->map;
    struct instruction instruction = code_map_decode(map, address);
    const char *why = obstacle(writer, address, &instruction);
    bool has_word = why && instruction.length == 3;
    if (why)
        append_bytes(writer, address, has_word ? 1 : instruction.length);
    else
        append_instruction(writer, &instruction);
    if (has_word && writer->plan.syntax == PW_BEEBASM) {
        buffer_append_text(writer->out, " : EQUW ");
        append_operand(writer, instruction.operand, 4);
    } else if (has_word) {
        buffer_printf(writer->out, ",$%02X,$%02X", map->bytes[address + 1], map->bytes[address + 2]);
    }
    start_comment(writer, address);
    if (why) {
        buffer_append_text(writer->out, "  ");
        append_instruction(writer, &instruction);
        buffer_printf(writer->out, " (%s)", why);
    }
    unsigned uses = 0, later_opcodes = 0;
    for (unsigned i = 0; i < instruction.length; i++) {
        uses |= map->uses[address + i];
        later_opcodes |= i ? map->uses[address + i] & PW_USE_OPCODE : 0;
    }
    buffer_printf(writer->out, "%s%s%s", map->has_run && map->roles[address] != ROLE_RUN ? "  not run" : "",
                  uses & PW_USE_MODIFIED ? "  modified" : "", later_opcodes ? "  also entered within" : "");
    return instruction.length;
}

/* Data */

/* Up to the next name, comment or instruction. */
static unsigned data_length(const struct writer *writer, unsigned address)
{
    unsigned end = address + 1;
    while (end < writer->map->end && writer->map->roles[end] == ROLE_DATA && !writer->names->at[end] &&
           !symbols_noted_comment(writer->symbols, writer->map->space, (uint16_t)end))
        end++;
    return end - address;
}

static unsigned fill_length(const uint8_t *bytes, unsigned most)
{
    unsigned length = 1;
    while (length < MIN(most, LONGEST_FILL) && bytes[length] == bytes[0])
        length++;
    return length >= LEAST_FILL ? length : 0;
}

/* Tables of numbers are often printable too, but seldom mostly letters and spaces. */
static unsigned text_length(const uint8_t *bytes, unsigned most)
{
    unsigned length = 0, letters = 0, changes = 0;
    for (; length < MIN(most, LONGEST_TEXT); length++) {
        unsigned byte = bytes[length], lower = byte | 0x20;
        if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\')
            break;
        letters += byte == ' ' || (lower >= 'a' && lower <= 'z');
        changes += length && abs((int)byte - bytes[length - 1]) > 2;
    }
    return length >= LEAST_TEXT && 4 * letters >= 3 * length && 2 * changes >= length ? length : 0;
}

static unsigned write_data(struct writer *writer, unsigned address, unsigned most)
{
    const uint8_t *bytes = writer->map->bytes + address;
    unsigned length = fill_length(bytes, most);
    if (length && writer->plan.syntax == PW_CA65) {
        buffer_printf(writer->out, ".res %u, $%02X", length, *bytes);
    } else if (length) {
        buffer_printf(writer->out, "FOR " EXPORT_COUNTER ", 1, %u : EQUB &%02X : NEXT", length, *bytes);
    } else if ((length = text_length(bytes, most))) {
        buffer_printf(writer->out, "%s \"%.*s\"", writer->syntax->text, (int)length, (const char *)bytes);
    } else {
        do
            length++;
        while (length < MIN(most, ROW_BYTES) && !fill_length(bytes + length, most - length) &&
               !text_length(bytes + length, most - length));
        append_bytes(writer, address, length);
    }
    start_comment(writer, address);
    return length;
}

/* The whole */

static void write_head(struct writer *writer)
{
    const struct syntax *syntax = writer->syntax;
    struct export_plan plan = writer->plan;
    unsigned size = writer->map->end - plan.first;
    buffer_printf(writer->out, "; %c%04X to %c%04X%s%s, exported by pitwall. For the same bytes: %s\n\n", syntax->hex,
                  plan.first, syntax->hex, plan.last, plan.space == SPACE_CPU ? "" : " of ",
                  plan.space == SPACE_CPU ? "" : memory_space_name(plan.space), syntax->command);
    if (writer->map->cpu == CPU_65C12)
        buffer_printf(writer->out, "%s\n\n", syntax->cmos);
    if (plan.syntax == PW_CA65 && size > CA65_USUAL_ROOM)
        buffer_printf(writer->out, "; This gives the linker room.\n.export __STACKSTART__ = $%X\n\n",
                      size + CA65_OTHER_BYTES);
    for (unsigned at = 0; at < ADDRESS_COUNT; at++)
        if (writer->names->at[at] && !export_name_is_label(writer->names, at))
            buffer_printf(writer->out, "%s = %c%0*X\n", writer->names->at[at], syntax->hex, at > UINT8_MAX ? 4 : 2, at);
    leave_a_gap(writer);
    buffer_printf(writer->out, "%s %c%04X\n\n", syntax->origin, syntax->hex, plan.first);
}

/* The user's own on any of the bytes, or else the source's on the first. */
static void append_comments(const struct writer *writer, unsigned address, unsigned length)
{
    for (unsigned at = address; at < address + length; at++) {
        bool may_have = at == address || symbols_noted_comment(writer->symbols, writer->map->space, (uint16_t)at);
        AUTO_FREE char *comment = may_have ? symbols_comment(writer->symbols, writer->map->space, (uint16_t)at) : NULL;
        if (comment)
            buffer_printf(writer->out, "  %s", comment);
    }
}

static struct export_totals write_body(struct writer *writer)
{
    const struct code_map *map = writer->map;
    struct export_totals totals = {0};
    for (unsigned at = map->first, length, data_left = 0; at < map->end; at += length) {
        bool is_data = map->roles[at] == ROLE_DATA;
        if (at > map->first && is_data != (map->roles[at - 1] == ROLE_DATA))
            leave_a_gap(writer);
        write_label(writer, at);
        start_line(writer);
        if (is_data) {
            data_left = data_left ? data_left : data_length(writer, at);
            totals.data += length = write_data(writer, at, data_left);
            data_left -= length;
        } else {
            totals.code += length = write_instruction(writer, at);
            totals.not_run += map->roles[at] == ROLE_RUN ? 0 : length;
        }
        append_comments(writer, at, length);
        buffer_append_byte(writer->out, '\n');
        struct instruction instruction = code_map_decode(map, at);
        if (!is_data && instruction_ends_flow(&instruction))
            leave_a_gap(writer);
    }
    return totals;
}

struct export_totals export_source(const struct debugger *debugger, struct export_plan plan, struct buffer *out)
{
    AUTO_FREE struct code_map *map = code_map_new(debugger, plan.space, plan.first, plan.last);
    AUTO_ARRAY struct pw_reference *arrivals = coverage_arrivals(debugger, plan.space, plan.first, plan.last);
    AUTO_ARRAY uint16_t *entered = NULL;
    for (size_t i = 0; i < arrlenu(arrivals); i++)
        if (map->roles[arrivals[i].first] != ROLE_DATA)
            arrput(entered, arrivals[i].first);
    struct symbols *symbols = debugger_symbols(debugger);
    struct export_names *names = export_names_new(map, symbols, entered);
    struct writer writer = {plan, &syntaxes[plan.syntax], symbols, map, names, arrivals, .out = out};
    write_head(&writer);
    struct export_totals totals = write_body(&writer);
    if (plan.syntax == PW_BEEBASM) {
        leave_a_gap(&writer);
        buffer_printf(out, "SAVE &%04X, &%04X\n", map->first, map->end);
    }
    export_names_free(names);
    return totals;
}

/* Commands that look at memory and devices, and search. None of them disturbs the machine. */
#include "monitor/monitor_parts.h"
#include "symbols/symbols.h"

#include <string.h>

enum { ADDRESSES = 0x10000, LAST_OF_RAM = 0x7fff, ROW_BYTES = 16, USUAL_BYTES = 128, ANY_BYTE = -1, FEW = 20 };
enum { PATTERN_LIMIT = 256 };
#define SUSPECTS "suspects"

static void append_row(const struct machine *machine, unsigned first, unsigned count, GString *out)
{
    char text[ROW_BYTES + 1] = "";
    g_string_append_printf(out, "&%04X ", first);
    for (unsigned i = 0; i < count; i++) {
        uint8_t byte = machine_peek(machine, (uint16_t)(first + i));
        g_string_append_printf(out, " %02X", byte);
        text[i] = (char)(g_ascii_isprint(byte) ? byte : '.');
    }
    g_string_append_printf(out, "%*s  %s\n", (int)(ROW_BYTES - count) * 3, "", text);
}

static bool run_mem(struct call *call)
{
    uint16_t first;
    uint16_t last;
    if (!args_range(call, &first, &last))
        return false;
    int64_t length = last > first ? last - first + 1 : USUAL_BYTES;
    if ((last == first && args_remain(call) && !args_number(call, "the length", 1, ADDRESSES, &length)) ||
        !args_end(call))
        return false;
    unsigned end = (unsigned)MIN(first + length, ADDRESSES);
    g_autoptr(GString) out = g_string_new(NULL);
    for (unsigned address = first; address < end; address += ROW_BYTES)
        append_row(call->machine, address, MIN(end - address, ROW_BYTES), out);
    if (end < ADDRESSES)
        call->monitor->sequel = g_strdup_printf("mem &%04X %u", end, (unsigned)length);
    monitor_print(call->monitor, "%s", out->str);
    return true;
}

static bool run_info(struct call *call)
{
    g_autofree char *word = args_remain(call) ? args_word(call) : g_strdup("");
    if (!word || !args_end(call))
        return false;
    g_autofree char *device = g_ascii_strdown(word, -1);
    if (!strcmp(device, "breakpoints") || !strcmp(device, "registers")) /* as in gdb */
        return command_run(call->monitor, *device == 'b' ? "breaks" : "regs", call->error);
    AUTO_BUFFER description = {0};
    if (machine_describe(call->machine, device, &description)) {
        monitor_print(call->monitor, "%s", buffer_text(&description));
        return true;
    }
    g_autoptr(GString) out = g_string_new(NULL);
    for (size_t i = 0; machine_device_name(i); i++)
        g_string_append_printf(out, "%s%s", i ? ", " : "", machine_device_name(i));
    if (*word)
        return error_set(call->error, PW_ERROR_USAGE, "there is no device called `%s`; there are %s", word, out->str);
    monitor_print(call->monitor, "Devices: %s", out->str);
    return true;
}

static char *describe_address(const struct call *call, unsigned address)
{
    g_autofree char *label = symbols_label(call->symbols, (uint16_t)address, REACH_ROUTINE);
    return g_strdup_printf("&%04X%s%s", address, label ? "  " : "", label ? label : "");
}

static bool args_pattern_part(struct call *call, GArray *pattern)
{
    int wanted = ANY_BYTE;
    if (*call->rest == '"') {
        g_autofree char *text = args_string(call);
        for (size_t i = 0; text && (wanted = (uint8_t)text[i]); i++)
            g_array_append_val(pattern, wanted);
        return text;
    }
    if (!args_take(call, "any")) {
        uint8_t byte;
        if (!args_byte(call, &byte))
            return false;
        wanted = byte;
    }
    g_array_append_val(pattern, wanted);
    return true;
}

static bool matches(const struct machine *machine, unsigned address, const GArray *pattern)
{
    for (unsigned i = 0; i < pattern->len; i++) {
        int wanted = g_array_index(pattern, int, i);
        if (wanted != ANY_BYTE && wanted != machine_peek(machine, (uint16_t)(address + i)))
            return false;
    }
    return true;
}

static bool run_find(struct call *call)
{
    uint16_t first = 0;
    uint16_t last = UINT16_MAX;
    bool has_range = g_strstr_len(call->rest, (gssize)strcspn(call->rest, "\""), "..");
    if (has_range && !args_range(call, &first, &last))
        return false;
    g_autoptr(GArray) pattern = g_array_new(FALSE, FALSE, sizeof(int));
    while (args_remain(call))
        if (!args_pattern_part(call, pattern))
            return false;
    if (pattern->len == 0)
        return args_usage(call);
    if (pattern->len > PATTERN_LIMIT)
        return error_set(call->error, PW_ERROR_LIMIT, "the pattern is too long; the limit is %d bytes", PATTERN_LIMIT);

    unsigned count = 0;
    for (unsigned address = first; address + pattern->len - 1 <= last; address++) {
        if (!matches(call->machine, address, pattern))
            continue;
        g_autofree char *place = describe_address(call, address);
        monitor_print(call->monitor, "%s", place);
        count++;
    }
    monitor_notice(call->monitor, "%u found.", count);
    return true;
}

/* An address that has passed every test since `changes start`. */
struct suspect {
    uint16_t address;
    uint8_t before, value;
};

enum changes_word { START, LIST, CHANGED, SAME, UP, DOWN, IS, BY };

static void free_suspects(void *suspects)
{
    g_array_unref(suspects);
}

static bool start_changes(struct call *call)
{
    uint16_t first = 0;
    uint16_t last = LAST_OF_RAM;
    if ((args_remain(call) && !args_range(call, &first, &last)) || !args_end(call))
        return false;
    GArray *suspects = g_array_new(FALSE, FALSE, sizeof(struct suspect));
    for (unsigned address = first; address <= last; address++) {
        uint8_t value = machine_peek(call->machine, (uint16_t)address);
        struct suspect suspect = {(uint16_t)address, value, value};
        g_array_append_val(suspects, suspect);
    }
    monitor_set_part(call->monitor, SUSPECTS, suspects, free_suspects);
    monitor_notice(call->monitor, "Noted &%04X..&%04X.", first, last);
    return true;
}

static bool passes(struct suspect suspect, enum changes_word test, uint8_t operand)
{
    switch (test) {
    case CHANGED:
        return suspect.value != suspect.before;
    case UP:
        return suspect.value > suspect.before;
    case DOWN:
        return suspect.value < suspect.before;
    case IS:
        return suspect.value == operand;
    default: /* SAME is by nothing */
        return suspect.value == (uint8_t)(suspect.before + operand);
    }
}

static void narrow(const struct machine *machine, GArray *suspects, enum changes_word test, uint8_t operand)
{
    unsigned kept = 0;
    for (unsigned i = 0; i < suspects->len; i++) {
        struct suspect suspect = g_array_index(suspects, struct suspect, i);
        suspect.before = suspect.value;
        suspect.value = machine_peek(machine, suspect.address);
        if (passes(suspect, test, operand))
            g_array_index(suspects, struct suspect, kept++) = suspect;
    }
    g_array_set_size(suspects, kept);
}

static bool run_changes(struct call *call)
{
    static const char *const words[] = {"start", "list", "changed", "same", "up", "down", "is", "by", NULL};
    unsigned word;
    uint8_t operand = 0;
    if (!args_choice(call, words, &word))
        return false;
    if (word == START)
        return start_changes(call);
    if ((word >= IS && !args_byte(call, &operand)) || !args_end(call))
        return false;
    GArray *suspects = monitor_part(call->monitor, SUSPECTS);
    if (!suspects)
        return error_set(call->error, PW_ERROR_USAGE, "there is nothing to compare with; give `changes start` first");

    if (word != LIST)
        narrow(call->machine, suspects, word, operand);
    bool shows_them = word == LIST || suspects->len <= FEW;
    for (unsigned i = 0; shows_them && i < suspects->len; i++) {
        struct suspect suspect = g_array_index(suspects, struct suspect, i);
        g_autofree char *place = describe_address(call, suspect.address);
        monitor_print(call->monitor, "%s  &%02X -> &%02X", place, suspect.before, suspect.value);
    }
    monitor_notice(call->monitor, "%u left.%s", suspects->len, shows_them ? "" : " `changes list` shows them.");
    return true;
}

static const struct command commands[] = {
    {
        .name = "mem",
        .usage = "ADDR [LENGTH]",
        .summary = "show memory as hex and text",
        .help = "Shows LENGTH bytes, or 128, or a range. I/O shows what the CPU would read, and nothing is cleared.\n"
                "  mem &FE40 16\n"
                "  mem &70..&8F\n",
        .run = run_mem,
    },
    {
        .name = "info",
        .usage = "[DEVICE]",
        .summary = "show a device's decoded state",
        .help = "With no device, lists them.\n"
                "  info via\n"
                "  info beam\n",
        .run = run_info,
    },
    {
        .name = "find",
        .usage = "[ADDR..LAST] BYTE|\"TEXT\"|any...",
        .summary = "search memory",
        .help = "Lists each address at which the pattern starts. `any` matches any byte.\n"
                "  find \"BASIC\"\n"
                "  find &1200..&7FFF &8D any &FE\n",
        .run = run_find,
    },
    {
        .name = "changes",
        .usage = "start [ADDR..LAST]|changed|same|up|down|by N|is N|list",
        .summary = "find a variable by how it changes",
        .help =
            "`start` notes every byte of RAM, or of a range. Each test keeps the bytes that have done that since the\n"
            "last test, and shows them once 20 or fewer are left.\n"
            "  changes start\n"
            "  key press Q\n"
            "  changes by 1\n"
            "  run 1s\n"
            "  changes same\n",
        .run = run_changes,
    },
};

const struct command_table memory_commands = {"Memory and devices", commands, G_N_ELEMENTS(commands)};

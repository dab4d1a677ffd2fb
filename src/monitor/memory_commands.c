/* Commands that look at memory, and search it. None of them disturbs the machine. */
#include "monitor/monitor_parts.h"

#include <string.h>

enum { ROW_BYTES = 16, USUAL_BYTES = 128, ANY_BYTE = -1, FEW = 20 };
enum { PATTERN_LIMIT = 256, LAST_OF_RAM = 0x7fff };
#define SUSPECTS "suspects"

static void append_row(const struct machine *machine, enum memory_space space, unsigned first, unsigned count,
                       struct buffer *out)
{
    char text[ROW_BYTES + 1] = "";
    buffer_printf(out, "&%04X ", first);
    for (unsigned i = 0; i < count; i++) {
        uint8_t byte = machine_peek_in(machine, space, (uint16_t)(first + i));
        buffer_printf(out, " %02X", byte);
        text[i] = (char)(ascii_is_printable(byte) ? byte : '.');
    }
    buffer_printf(out, "%*s  %s\n", (int)(ROW_BYTES - count) * 3, "", text);
}

static bool space_holds_place(const struct call *call, struct place place)
{
    return space_holds(call->machine, place.space, place.first, place.last - place.first + 1U, call->error);
}

static bool run_mem(struct call *call)
{
    struct place place = {0};
    if (!args_range(call, &place, NULL) || !args_bank(call, &place, true))
        return false;
    bool is_range = place.last > place.first;
    int64_t length = is_range ? place.last - place.first + 1 : USUAL_BYTES;
    if ((!is_range && args_more_than_bank(call) && !args_number(call, "the length", 1, ADDRESS_COUNT, &length)) ||
        !args_bank(call, &place, false) || !args_end(call) || !space_holds_place(call, place))
        return false;
    unsigned room = space_room(call->machine, place.space, place.first);
    unsigned end = place.first + MIN((unsigned)length, room);
    AUTO_BUFFER out = {0};
    for (unsigned address = place.first; address < end; address += ROW_BYTES)
        append_row(call->machine, place.space, address, MIN(end - address, ROW_BYTES), &out);
    AUTO_BUFFER next = {0};
    append_location(&next, place.space, end);
    if (length < room)
        call->monitor->sequel = text_format("mem %s %u", buffer_text(&next), (unsigned)length);
    monitor_print(call->monitor, "%s", buffer_text(&out));
    return true;
}

static char *describe_address(const struct call *call, enum memory_space space, unsigned address)
{
    AUTO_FREE char *label = symbols_label(call->symbols, space, (uint16_t)address, REACH_ROUTINE);
    struct buffer text = {0};
    append_location(&text, space, address);
    if (label)
        buffer_printf(&text, "  %s", label);
    return buffer_take(&text);
}

/* With no range, a search is of all that the space has. */
static bool is_searched(const struct call *call, enum memory_space space, unsigned address)
{
    return space == SPACE_CPU || machine_memory_kind(call->machine, space, (uint16_t)address) != MEMORY_ABSENT;
}

static bool check_search(const struct call *call, struct place place, bool has_range)
{
    static const uint16_t always_held[] = {
        [SPACE_SHADOW] = LAST_OF_RAM, [SPACE_OS] = UINT16_MAX, [SPACE_BANK] = SIDEWAYS_FIRST};
    if (!has_range)
        place.first = place.last = always_held[MIN(place.space, SPACE_BANK)];
    return space_holds_place(call, place);
}

static bool args_pattern_part(struct call *call, int **pattern)
{
    int wanted = ANY_BYTE;
    if (*call->rest == '"') {
        AUTO_FREE char *text = args_string(call);
        for (size_t i = 0; text && (wanted = (uint8_t)text[i]); i++)
            arrput(*pattern, wanted);
        return text;
    }
    if (!args_at_keyword(call, "any") || !args_take(call, "any")) {
        uint8_t byte;
        if (!args_byte(call, &byte))
            return false;
        wanted = byte;
    }
    arrput(*pattern, wanted);
    return true;
}

static bool matches(const struct call *call, enum memory_space space, unsigned address, const int *pattern)
{
    for (unsigned i = 0; i < arrlenu(pattern); i++) {
        if (!is_searched(call, space, address + i) ||
            (pattern[i] != ANY_BYTE && pattern[i] != machine_peek_in(call->machine, space, (uint16_t)(address + i))))
            return false;
    }
    return true;
}

static bool run_find(struct call *call)
{
    struct place place = {.last = UINT16_MAX};
    const char *dots = strstr(call->rest, "..");
    bool has_range = dots && dots < call->rest + strcspn(call->rest, "\"");
    if (!args_bank(call, &place, true) || (has_range && !args_range(call, &place, NULL)) ||
        !args_bank(call, &place, true))
        return false;
    AUTO_ARRAY int *pattern = NULL;
    while (args_more_than_bank(call))
        if (!args_pattern_part(call, &pattern))
            return false;
    if (!pattern)
        return args_usage(call);
    if (!args_bank(call, &place, true) || !args_end(call) || !check_search(call, place, has_range))
        return false;
    if (arrlenu(pattern) > PATTERN_LIMIT)
        return error_set(call->error, PW_ERROR_LIMIT, "the pattern is too long; the limit is %d bytes", PATTERN_LIMIT);

    unsigned count = 0;
    for (unsigned address = place.first; address + arrlenu(pattern) - 1 <= place.last; address++) {
        if (!matches(call, place.space, address, pattern))
            continue;
        AUTO_FREE char *found = describe_address(call, SPACE_CPU, address);
        monitor_print(call->monitor, "%s", found);
        count++;
    }
    monitor_notice(call->monitor, "%u found.", count);
    return true;
}

/* A byte that has passed every test since `changes start`. It stays the same one, whatever is paged in. */
struct suspect {
    enum memory_space space;
    uint16_t address;
    uint8_t before, value;
};

enum changes_word { START, LIST, CHANGED, SAME, UP, DOWN, IS, BY };

struct suspects {
    struct suspect *left;
};

static void free_suspects(void *suspects)
{
    arrfree(((struct suspects *)suspects)->left);
    free(suspects);
}

static void note_suspect(const struct call *call, struct suspects *suspects, enum memory_space space, uint16_t address)
{
    uint8_t value = machine_peek_in(call->machine, space, address);
    if (is_searched(call, space, address))
        arrput(suspects->left, ((struct suspect){space, address, value, value}));
}

static bool start_changes(struct call *call)
{
    struct place place = {0};
    bool has_range = args_more_than_bank(call);
    if ((has_range && !args_range(call, &place, NULL)) || !args_bank(call, &place, false) || !args_end(call) ||
        !check_search(call, place, has_range))
        return false;
    if (!has_range)
        place.last = place.space == SPACE_CPU ? LAST_OF_RAM : UINT16_MAX;

    struct suspects *suspects = memory_new(sizeof *suspects);
    for (unsigned address = place.first; address <= place.last; address++) {
        enum memory_space seen =
            address <= LAST_OF_RAM ? SPACE_MAIN : machine_space_at(call->machine, (uint16_t)address);
        note_suspect(call, suspects, place.space == SPACE_CPU ? seen : place.space, (uint16_t)address);
    }
    size_t unshadowed = arrlenu(suspects->left);
    if (!has_range && unshadowed) {
        place.first = suspects->left[0].address;
        place.last = arrlast(suspects->left).address;
    }
    for (unsigned address = place.first; place.space == SPACE_CPU && address <= MIN(place.last, LAST_OF_RAM); address++)
        note_suspect(call, suspects, SPACE_SHADOW, (uint16_t)address);
    monitor_set_part(call->monitor, SUSPECTS, suspects, free_suspects);
    monitor_notice(call->monitor, "Noted &%04X..&%04X%s.", place.first, place.last,
                   arrlenu(suspects->left) > unshadowed ? ", in main and shadow RAM" : "");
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

static void narrow(const struct machine *machine, struct suspects *suspects, enum changes_word test, uint8_t operand)
{
    size_t kept = 0;
    for (size_t i = 0; i < arrlenu(suspects->left); i++) {
        struct suspect suspect = suspects->left[i];
        suspect.before = suspect.value;
        suspect.value = machine_peek_in(machine, suspect.space, suspect.address);
        if (passes(suspect, test, operand))
            suspects->left[kept++] = suspect;
    }
    arrsetlen(suspects->left, kept);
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
    struct suspects *suspects = monitor_part(call->monitor, SUSPECTS);
    if (!suspects)
        return error_set(call->error, PW_ERROR_USAGE, "there is nothing to compare with; give `changes start` first");

    if (word != LIST)
        narrow(call->machine, suspects, word, operand);
    bool shows_them = word == LIST || arrlenu(suspects->left) <= FEW;
    for (size_t i = 0; shows_them && i < arrlenu(suspects->left); i++) {
        struct suspect suspect = suspects->left[i];
        bool is_plain =
            suspect.space != SPACE_SHADOW && suspect.space == machine_space_at(call->machine, suspect.address);
        AUTO_FREE char *place = describe_address(call, is_plain ? SPACE_CPU : suspect.space, suspect.address);
        monitor_print(call->monitor, "%s  &%02X -> &%02X", place, suspect.before, suspect.value);
    }
    monitor_notice(call->monitor, "%zu left.%s", arrlenu(suspects->left),
                   shows_them ? "" : " `changes list` shows them.");
    return true;
}

static const struct command commands[] = {
    {
        .name = "mem",
        .usage = "ADDR [LENGTH] [bank N]",
        .summary = "show memory as hex and text",
        .help = "Shows LENGTH bytes, or 128, or a range. I/O shows what the CPU would read, and nothing is cleared.\n"
                "  mem &FE40 16\n"
                "  mem &70..&8F\n"
                "  mem &8000 bank 14\n",
        .run = run_mem,
    },
    {
        .name = "find",
        .usage = "[ADDR..LAST] BYTE|\"TEXT\"|any... [bank N]",
        .summary = "search memory",
        .help = "Lists each address at which the pattern starts. `any` matches any byte.\n"
                "  find \"BASIC\"\n"
                "  find &1200..&7FFF &8D any &FE\n",
        .run = run_find,
    },
    {
        .name = "changes",
        .usage = "start [ADDR..LAST] [bank N]|changed|same|up|down|by N|is N|list",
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

const struct command_table memory_commands = {"Memory", commands, COUNT_OF(commands)};

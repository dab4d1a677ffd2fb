/* Commands about code: what is there, how it was reached, where the time goes, and patching it. */
#include "cpu/assembler.h"
#include "debug/backtrace.h"
#include "debug/profiler.h"
#include "host/file.h"
#include "monitor/monitor_parts.h"

#include <string.h>

enum { ADDRESSES = 0x10000, USUAL_INSTRUCTIONS = 16, USUAL_LINES = 11, MOST_LINES = 100000 };
#define PROFILER "profiler"

static uint16_t present_pc(const struct call *call)
{
    return machine_cpu(call->machine)->pc;
}

static void append_source_line(const struct call *call, struct source_place place, GString *out)
{
    const char *text = symbols_source_line(call->symbols, place.file, place.line);
    g_string_append_printf(out, "%s:%u:%s%s\n", place.file, place.line, text ? " " : "", text ? text : "");
}

static unsigned append_listed(const struct call *call, uint16_t address, bool is_first, GString *out)
{
    g_autofree char *label = symbols_label(call->symbols, address, is_first ? REACH_ROUTINE : REACH_EXACT);
    if (label)
        g_string_append_printf(out, "%s:\n", label);
    struct source_place place;
    if (symbols_source_at(call->symbols, address, &place) && (is_first || place.address == address)) {
        g_string_append(out, "  ; ");
        append_source_line(call, place, out);
    }
    g_string_append(out, address == present_pc(call) ? "> " : "  ");
    unsigned length = monitor_disassemble(call->monitor, address, out);
    g_string_append_c(out, '\n');
    return length;
}

static bool run_dis(struct call *call)
{
    uint16_t address = present_pc(call);
    int64_t count = USUAL_INSTRUCTIONS;
    if ((args_remain(call) && !args_address(call, &address)) ||
        (args_remain(call) && !args_number(call, "the count", 1, ADDRESSES, &count)) || !args_end(call))
        return false;
    g_autoptr(GString) out = g_string_new(NULL);
    for (int64_t i = 0; i < count; i++)
        address = (uint16_t)(address + append_listed(call, address, i == 0, out));
    call->monitor->sequel = g_strdup_printf("dis &%04X %u", address, (unsigned)count);
    monitor_print(call->monitor, "%s", out->str);
    return true;
}

/* FILE:LINE, or an address. */
static bool args_source_place(struct call *call, struct source_place *place)
{
    struct call ahead = *call;
    ahead.error = NULL;
    g_autofree char *word = args_remain(call) ? args_word(&ahead) : NULL;
    char *colon = word ? strrchr(word, ':') : NULL;
    guint64 line;
    if (colon && g_ascii_string_to_unsigned(colon + 1, 10, 1, INT_MAX, &line, NULL)) {
        *colon = '\0';
        call->rest = ahead.rest;
        /* The line that is wanted need have no code. */
        bool found = symbols_source_find(call->symbols, word, 1, place, call->error);
        place->line = (unsigned)line;
        return found;
    }
    uint16_t address = present_pc(call);
    if (args_remain(call) && !args_address(call, &address))
        return false;
    return symbols_source_at(call->symbols, address, place) ||
           error_set(call->error, PW_ERROR_USAGE,
                     "no source line is known for &%04X; load the file that `ld65 --dbgfile` writes, or use `dis`",
                     address);
}

static bool run_list(struct call *call)
{
    struct source_place place = {0};
    int64_t count = USUAL_LINES;
    if (!args_source_place(call, &place) ||
        (args_remain(call) && !args_number(call, "the count", 1, MOST_LINES, &count)) || !args_end(call))
        return false;
    if (!symbols_source_line(call->symbols, place.file, 1))
        return error_set(call->error, PW_ERROR_FILE, "%s: cannot be read; put it beside the debug file", place.file);
    if (!symbols_source_line(call->symbols, place.file, place.line))
        return error_set(call->error, PW_ERROR_USAGE, "%s has no line %u", place.file, place.line);

    struct source_place present;
    bool is_here =
        symbols_source_at(call->symbols, present_pc(call), &present) && g_str_equal(present.file, place.file);
    unsigned first = (unsigned)MAX(place.line - count / 2, 1);
    monitor_print(call->monitor, "%s:", place.file);
    const char *text;
    for (unsigned line = first; line < first + count && (text = symbols_source_line(call->symbols, place.file, line));
         line++)
        monitor_print(call->monitor, "%c%5u  %s", is_here && line == present.line ? '>' : ' ', line, text);
    unsigned next_middle = (unsigned)(first + count + count / 2);
    if (symbols_source_line(call->symbols, place.file, next_middle))
        call->monitor->sequel = g_strdup_printf("list \"%s:%u\" %u", place.file, next_middle, (unsigned)count);
    return true;
}

static void print_frame(const struct call *call, size_t number, const struct backtrace_frame *frame)
{
    g_autofree char *site = symbols_label(call->symbols, frame->site, REACH_ROUTINE);
    g_autofree char *target = symbols_label(call->symbols, frame->target, REACH_EXACT);
    g_autoptr(GString) out = g_string_new(NULL);
    g_string_printf(out, "#%-2zu &%04X  %-26s  %s ", number, frame->site, site ? site : "",
                    backtrace_entry_name(frame->entry));
    if (target)
        g_string_append(out, target);
    else
        g_string_append_printf(out, "&%04X", frame->target);
    struct source_place place;
    if (symbols_source_at(call->symbols, frame->site, &place))
        g_string_append_printf(out, "  at %s:%u", place.file, place.line);
    if (frame->redirected) {
        g_autofree char *returns_to = symbols_describe(call->symbols, frame->returns_to);
        g_string_append_printf(out, "  (changed to return to %s)", returns_to);
    }
    monitor_print(call->monitor, "%s", out->str);
}

static bool run_bt(struct call *call)
{
    if (!args_end(call))
        return false;
    struct backtrace_frame frames[BACKTRACE_LIMIT];
    size_t count = backtrace_read(call->machine, frames);
    for (size_t i = 0; i < count; i++)
        print_frame(call, i + 1, &frames[i]);
    if (count == 0)
        monitor_notice(call->monitor, "No calls or interrupts are on the stack.");
    return true;
}

static bool report_profile(struct call *call, const struct profiler *profiler)
{
    int64_t rows = INT32_MAX;
    if ((args_remain(call) && !args_number(call, "the count", 1, INT32_MAX, &rows)) || !args_end(call))
        return false;
    g_autoptr(GString) out = g_string_new(NULL);
    profiler_report(profiler, (size_t)rows, out);
    monitor_print(call->monitor, "%s", out->str);
    return true;
}

static bool write_stacks(struct call *call, const struct profiler *profiler)
{
    g_autofree char *path = args_word(call);
    if (!path || !args_end(call))
        return false;
    g_autoptr(GString) out = g_string_new(NULL);
    profiler_collapsed_stacks(profiler, out);
    return file_replace(path, out->str, out->len, call->error);
}

static bool run_profile(struct call *call)
{
    enum { START, STOP, REPORT, STACKS };
    static const char *const words[] = {"start", "stop", "report", "stacks", NULL};
    unsigned word;
    if (!args_choice(call, words, &word) || (word <= STOP && !args_end(call)))
        return false;
    struct profiler *profiler = monitor_part(call->monitor, PROFILER);
    if (word == START)
        monitor_set_part(call->monitor, PROFILER, profiler_new(call->engine, call->machine, call->symbols),
                         profiler_free);
    else if (!profiler)
        return error_set(call->error, PW_ERROR_USAGE, "there is no profile; give `profile start`, then run");
    else if (word == STOP)
        profiler_stop(profiler);
    else
        return word == REPORT ? report_profile(call, profiler) : write_stacks(call, profiler);
    return true;
}

static bool evaluate(void *monitor, const char *text, int64_t *value, struct pw_error *error)
{
    return monitor_evaluate(monitor, text, value, error);
}

static bool assemble_next(struct call *call, uint16_t origin, GByteArray *code)
{
    bool is_quoted = *call->rest == '"';
    g_autofree char *text = is_quoted ? args_string(call) : g_strdup(call->rest);
    if (!text)
        return false;
    if (!is_quoted)
        call->rest += strlen(text);
    struct assembler assembler = {machine_cpu(call->machine)->type, evaluate, call->monitor};
    uint8_t bytes[3];
    unsigned length = assemble(&assembler, (uint16_t)(origin + code->len), text, bytes, call->error);
    g_byte_array_append(code, bytes, length);
    if (length == 0 && !is_quoted && strlen(text) == strlen("LDA"))
        return error_prefix(call->error, "# starts a comment unless the instruction is in quotes");
    return length > 0;
}

static bool run_asm(struct call *call)
{
    uint16_t origin;
    if (!args_address(call, &origin))
        return false;
    g_autoptr(GByteArray) code = g_byte_array_new();
    while (args_remain(call))
        if (!assemble_next(call, origin, code))
            return false;
    if (code->len == 0)
        return args_usage(call);

    if (!call_poke(call, origin, code->data, code->len))
        return false;
    for (unsigned i = 0; i < code->len; i++)
        if (machine_peek(call->machine, (uint16_t)(origin + i)) != code->data[i])
            return error_set(call->error, PW_ERROR_USAGE, "the patch did not take: &%04X is not RAM", origin + i);
    g_autoptr(GString) out = g_string_new(NULL);
    for (unsigned done = 0; done < code->len; g_string_append_c(out, '\n'))
        done += monitor_disassemble(call->monitor, (uint16_t)(origin + done), out);
    monitor_notice(call->monitor, "%s", out->str);
    return true;
}

static const struct command commands[] = {
    {
        .name = "dis",
        .usage = "[ADDR [N]]",
        .summary = "disassemble, with symbols and source lines",
        .help = "Shows N instructions, or 16, from ADDR or pc. `>` marks pc.\n"
                "  dis\n"
                "  dis ApplyTyreForces 40\n",
        .run = run_dis,
    },
    {
        .name = "list",
        .usage = "[ADDR|FILE:LINE [N]]",
        .summary = "show source lines",
        .help = "Shows N lines, or 11, around a place or pc. It needs an ld65 debug file.\n"
                "  list\n"
                "  list main.s:120 30\n",
        .run = run_list,
    },
    {
        .name = "bt",
        .short_name = "backtrace",
        .usage = "",
        .summary = "show the calls and interrupts that led here",
        .help = "Innermost first, each as where it was made and where it went.\n"
                "  bt\n",
        .run = run_bt,
    },
    {
        .name = "profile",
        .usage = "start|stop|report [N]|stacks FILE",
        .summary = "count calls and cycles by routine",
        .help = "`report` lists the routines, or the N busiest. Self cycles leave out what a routine calls, and total\n"
                "cycles count it in. `stacks` writes collapsed stacks, for a flame graph.\n"
                "  profile start\n"
                "  run 2s\n"
                "  profile report 20\n"
                "  profile stacks lap.folded\n",
        .run = run_profile,
    },
    {
        .name = "asm",
        .usage = "ADDR \"INSTRUCTION\"...",
        .summary = "assemble instructions into memory",
        .help =
            "Operands are expressions; < and > take the low and high byte. One instruction with no # needs no quotes.\n"
            "  asm ApplyTyreForces RTS\n"
            "  asm &2000 \"LDA #65\" \"JSR &FFEE\" \"RTS\"\n",
        .run = run_asm,
    },
};

const struct command_table code_commands = {"Code", commands, G_N_ELEMENTS(commands)};

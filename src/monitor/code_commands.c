/* Commands about code: what is there, how it was reached, where the time goes, and patching it. */
#include "cpu/assembler.h"
#include "debug/backtrace.h"
#include "debug/disassembly.h"
#include "debug/profiler.h"
#include "monitor/monitor_parts.h"

#include <string.h>

enum { USUAL_INSTRUCTIONS = 16, MOST_DATA_BYTES = 8, COMMENT_COLUMN = 36 };

static uint16_t present_pc(const struct call *call)
{
    return machine_cpu(call->machine)->pc;
}

static void append_source_line(const struct call *call, struct source_place place, struct buffer *out)
{
    const char *text = symbols_source_line(call->symbols, place.file, place.line);
    buffer_printf(out, "%s:%u:%s%s\n", place.file, place.line, text ? " " : "", text ? text : "");
}

/* A row ends before the next name or comment. */
static unsigned append_data(const struct call *call, uint16_t address, struct buffer *out)
{
    buffer_printf(out, "&%04X            EQUB ", address);
    unsigned length = 0, offset;
    struct source_place place;
    do {
        buffer_printf(out, "%s&%02X", length++ ? ", " : "", machine_peek(call->machine, address++));
    } while (length < MOST_DATA_BYTES && symbols_content(call->symbols, address) == PW_CONTENT_DATA &&
             symbols_source_at(call->symbols, address, &place) && place.address != address &&
             !symbols_at(call->symbols, SPACE_CPU, address, REACH_EXACT, &offset) &&
             !symbols_noted_comment(call->symbols, SPACE_CPU, address));
    return length;
}

static unsigned append_listed(const struct call *call, enum memory_space space, uint16_t address, bool is_first,
                              bool shows_data, struct buffer *out)
{
    AUTO_FREE char *label = symbols_label(call->symbols, space, address, is_first ? REACH_ROUTINE : REACH_EXACT);
    if (label)
        buffer_printf(out, "%s:\n", label);
    struct source_place place;
    bool is_data = symbols_content(call->symbols, address) == PW_CONTENT_DATA;
    if (symbols_source_at(call->symbols, address, &place) && !place.differs && (shows_data || !is_data) &&
        (is_first || place.address == address)) {
        buffer_append_text(out, "  ; ");
        append_source_line(call, place, out);
    }
    bool is_paged_in = space == SPACE_CPU || space == machine_space_at(call->machine, address);
    buffer_append_text(out, address == present_pc(call) && is_paged_in ? "> " : "  ");
    size_t column = out->size + COMMENT_COLUMN;
    unsigned length = is_data && shows_data && is_paged_in ? append_data(call, address, out)
                                                           : append_disassembly(out, call->monitor, space, address);
    for (unsigned i = 0; i < length; i++) {
        const char *comment = symbols_noted_comment(call->symbols, space, (uint16_t)(address + i));
        if (comment)
            buffer_printf(out, "%*s  ; %s", (int)(column - MIN(column, out->size)), "", comment);
    }
    buffer_append_byte(out, '\n');
    return length;
}

static bool run_dis(struct call *call)
{
    struct place place = {.first = present_pc(call)};
    struct anchor written = {0};
    int64_t count = USUAL_INSTRUCTIONS, anchor;
    bool has_address = args_more_than_bank(call);
    if (has_address && !args_address(call, &place, &written))
        return false;
    AUTO_EXPRESSION expression = written.first;
    if (!args_bank(call, &place, true) ||
        (args_more_than_bank(call) && !args_number(call, "the count", 1, ADDRESS_COUNT, &count)) ||
        !args_bank(call, &place, false) || !args_end(call))
        return false;
    if (!has_address && place.space >= SPACE_BANK && place.space != machine_space_at(call->machine, place.first))
        place.first = SIDEWAYS_FIRST;
    if (!space_holds(call->machine, place.space, place.first, 1, call->error))
        return false;
    /* Whoever counts back from a place cannot know where the instructions before it start. */
    uint16_t address = place.first;
    if (expression && expression_minuend(expression, call->machine, &anchor) && anchor > address &&
        anchor <= UINT16_MAX)
        address = disassembly_align(call->debugger, place.space, address, (uint16_t)anchor);

    AUTO_BUFFER out = {0};
    /* What is running is code, whatever the source has there. */
    bool has_more = true, shows_data = symbols_content(call->symbols, present_pc(call)) != PW_CONTENT_DATA;
    for (int64_t i = 0; i < count && has_more; i++) {
        address = (uint16_t)(address + append_listed(call, place.space, address, i == 0, shows_data, &out));
        has_more =
            place.space == SPACE_CPU || machine_memory_kind(call->machine, place.space, address) != MEMORY_ABSENT;
    }
    AUTO_BUFFER next = {0};
    append_location(&next, place.space, address);
    if (has_more)
        call->monitor->sequel = text_format("dis %s %u", buffer_text(&next), (unsigned)count);
    monitor_print(call->monitor, "%s", buffer_text(&out));
    return true;
}

static void print_frame(const struct call *call, size_t number, const struct backtrace_frame *frame)
{
    AUTO_FREE char *site = symbols_label(call->symbols, SPACE_CPU, frame->site, REACH_ROUTINE);
    AUTO_FREE char *target = symbols_label(call->symbols, SPACE_CPU, frame->target, REACH_EXACT);
    AUTO_BUFFER out = {0};
    buffer_printf(&out, "#%-2zu &%04X  %-26s  %s ", number, frame->site, site ? site : "",
                  backtrace_entry_name(frame->entry));
    if (target)
        buffer_append_text(&out, target);
    else
        buffer_printf(&out, "&%04X", frame->target);
    struct source_place place;
    if (symbols_source_at(call->symbols, frame->site, &place) && place.content != PW_CONTENT_DATA && !place.differs)
        buffer_printf(&out, "  at %s:%u", place.file, place.line);
    if (frame->redirected) {
        AUTO_FREE char *returns_to = symbols_describe(call->symbols, SPACE_CPU, frame->returns_to);
        buffer_printf(&out, "  (changed to return to %s)", returns_to);
    }
    monitor_print(call->monitor, "%s", buffer_text(&out));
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
    AUTO_BUFFER out = {0};
    profiler_report(profiler, (size_t)rows, &out);
    monitor_print(call->monitor, "%s", buffer_text(&out));
    return true;
}

static bool write_stacks(struct call *call, const struct profiler *profiler)
{
    AUTO_FREE char *path = args_last_word(call);
    if (!path)
        return false;
    AUTO_BUFFER out = {0};
    profiler_collapsed_stacks(profiler, &out);
    return host_write_file(call->emulator->files, path, buffer_bytes(&out), call->error);
}

static bool run_profile(struct call *call)
{
    enum { START, STOP, REPORT, STACKS };
    static const char *const words[] = {"start", "stop", "report", "stacks", NULL};
    unsigned word;
    if (!args_choice(call, words, &word) || (word <= STOP && !args_end(call)))
        return false;
    const struct profiler *profiler = debugger_profiler(call->debugger);
    if (word == START)
        profiler_start(call->debugger);
    else if (!profiler)
        return error_set(call->error, PW_ERROR_USAGE, "there is no profile; give `profile start`, then run");
    else if (word == STOP)
        profiler_stop(call->debugger);
    else
        return word == REPORT ? report_profile(call, profiler) : write_stacks(call, profiler);
    return true;
}

static bool evaluate(void *debugger, const char *text, int64_t *value, struct pw_error *error)
{
    return debugger_evaluate(debugger, text, value, error);
}

static bool assemble_next(struct call *call, uint16_t origin, struct buffer *code)
{
    bool is_quoted = *call->rest == '"';
    AUTO_FREE char *text = is_quoted ? args_string(call) : text_copy(call->rest);
    if (!text)
        return false;
    if (!is_quoted)
        call->rest += strlen(text);
    struct assembler assembler = {machine_cpu(call->machine)->type, evaluate, call->debugger};
    uint8_t bytes[3];
    unsigned length = assemble(&assembler, (uint16_t)(origin + code->size), text, bytes, call->error);
    buffer_append(code, bytes, length);
    if (length == 0 && !is_quoted && strlen(text) == strlen("LDA"))
        return error_prefix(call->error, "# starts a comment unless the instruction is in quotes");
    return length > 0;
}

static bool run_asm(struct call *call)
{
    struct place place = {0};
    if (!args_address(call, &place, NULL) || !args_bank(call, &place, false))
        return false;
    AUTO_BUFFER code = {0};
    while (args_remain(call))
        if (!assemble_next(call, place.first, &code))
            return false;
    if (code.size == 0)
        return args_usage(call);
    if (machine_memory_kind(call->machine, place.space, place.first) == MEMORY_IO)
        return error_set(call->error, PW_ERROR_USAGE, "&%04X is not RAM but I/O", place.first);
    if (!debugger_poke(call->debugger, place.space, place.first, buffer_bytes(&code), call->error))
        return false;
    AUTO_BUFFER out = {0};
    for (unsigned done = 0; done < code.size; buffer_append_byte(&out, '\n'))
        done += append_disassembly(&out, call->monitor, place.space, (uint16_t)(place.first + done));
    monitor_notice(call->monitor, "%s", buffer_text(&out));
    return true;
}

static const struct command commands[] = {
    {
        .name = "dis",
        .usage = "[ADDR [N]] [bank N]",
        .summary = "disassemble, with symbols, comments and source lines",
        .help =
            "Shows N instructions, or 16, from ADDR or pc. `>` marks pc. `dis pc-30` starts at a whole instruction.\n"
            "  dis\n"
            "  dis ApplyTyreForces 40\n",
        .run = run_dis,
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
        .usage = "ADDR [bank N] \"INSTRUCTION\"...",
        .summary = "assemble instructions into memory",
        .help =
            "Operands are expressions; < and > take the low and high byte. One instruction with no # needs no quotes.\n"
            "  asm ApplyTyreForces RTS\n"
            "  asm &2000 \"LDA #65\" \"JSR &FFEE\" \"RTS\"\n",
        .run = run_asm,
    },
};

const struct command_table code_commands = {"Code", commands, COUNT_OF(commands)};

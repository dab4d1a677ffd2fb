#include "cpu/translator/writer.h"

#include "base/host.h"
#include "base/memory.h"

enum { CODE_ALIGNMENT = 64 };

static void add_time(struct x86 *x, int cycles)
{
    if (cycles)
        x86_lea(x, QWORD, REG_TIME, at(REG_TIME, (size_t)cycles));
}

void pay_time(struct writer *writer, int cycles)
{
    add_time(&writer->x86, writer->owed + cycles);
    writer->owed = -cycles;
    writer->exit = 0;
}

static void leave_at(struct writer *writer, uint16_t pc)
{
    x86_move(&writer->x86, DWORD, in(RAX), value(pc));
    x86_jump(&writer->x86, IN_ANY_CASE, writer->routines[ROUTINE_LEAVE]);
}

void leave_if(struct writer *writer, const struct step *step, enum x86_condition condition)
{
    struct x86 *x = &writer->x86;
    if (writer->exit) {
        x86_jump(x, condition, writer->exit);
        return;
    }
    enum x86_section section = x->section;
    x86_label onward = section == COLD ? x86_new_label(x) : 0;
    writer->exit = x86_new_label(x);
    x86_jump(x, onward ? condition ^ 1 : condition, onward ? onward : writer->exit);
    x->section = COLD;
    x86_place(x, writer->exit);
    add_time(x, writer->owed);
    if (writer->is_counted)
        posting_take_back(writer, step);
    leave_at(writer, step->pc);
    if (onward)
        x86_place(x, onward);
    x->section = section;
}

void leave_if_any(struct writer *writer, const struct step *step, struct x86_operand byte, unsigned bits)
{
    x86_test(&writer->x86, BYTE, byte, value(bits));
    leave_if(writer, step, IF_NOT_ZERO);
}

void go_to(struct writer *writer, enum x86_condition condition, uint16_t pc)
{
    struct x86 *x = &writer->x86;
    if (pc >> 8 == writer->page->number && writer->entries[pc & 0xff]) {
        x86_jump(x, condition, writer->entries[pc & 0xff]);
        return;
    }
    if (condition != IN_ANY_CASE) {
        x86_label far = x86_new_label(x);
        x86_jump(x, condition, far);
        x->section = COLD;
        x86_place(x, far);
    }
    x86_move(x, DWORD, in(RAX), value(pc));
    x86_move(x, QWORD, in(RCX), at(REG_TRANSLATOR, offsetof(struct translator, mapped) + 8 * (size_t)(pc >> 8)));
    x86_jump_through(x, at(RCX, 8 * (size_t)(pc & 0xff)));
    x->section = HOT;
}

void go_to_rax(struct writer *writer)
{
    _Static_assert(offsetof(struct code_page, entries) == 0, "a page stands for its entries");
    struct x86 *x = &writer->x86;
    x86_take_high_byte(x);
    x86_zero_extend(x, RDX, in(RAX));
    x86_move(x, QWORD, in(RCX), element(REG_TRANSLATOR, offsetof(struct translator, mapped), RCX, 3));
    x86_jump_through(x, element(RCX, 0, RDX, 3));
}

static void check_time(struct writer *writer, const struct step *step)
{
    x86_do(&writer->x86, X86_CMP, QWORD, in(REG_TIME), value(-(int64_t)step->lead));
    leave_if(writer, step, IF_NOT_LESS);
}

/* An interrupt may return to any instruction, and another page may jump to any. */
static void write_side_entry(struct writer *writer, const struct step *step)
{
    struct x86 *x = &writer->x86;
    x86_label body = x86_new_label(x);
    x86_place(x, body);
    x->section = COLD;
    x86_label too_late = x86_new_label(x);
    x86_place(x, step->entry);
    x86_do(x, X86_CMP, QWORD, in(REG_TIME), value(-(int64_t)step->lead));
    x86_jump(x, IF_NOT_LESS, too_late);
    flags_recall(writer, step, too_late);
    add_time(x, -writer->owed);
    x86_jump(x, IN_ANY_CASE, body);
    x86_place(x, too_late);
    leave_at(writer, step->pc);
    x->section = HOT;
}

static void check_opcode(struct writer *writer, const struct step *step)
{
    struct x86 *x = &writer->x86;
    x86_do(x, X86_CMP, BYTE, operand_byte(writer, step, 0), value(step->opcode));
    if (!step->other_version) {
        leave_if(writer, step, IF_NOT_ZERO);
        return;
    }
    x86_label other = x86_new_label(x);
    x86_jump(x, IF_NOT_ZERO, other);
    x->section = COLD;
    x86_place(x, other);
    add_time(x, writer->owed);
    x86_jump(x, IN_ANY_CASE, step->other_version);
    x->section = HOT;
}

static void check_traps(struct writer *writer, const struct step *step)
{
    static const uint8_t holders[] = {[PW_A] = REG_A, [PW_X] = REG_X, [PW_Y] = REG_Y, [PW_S] = REG_S, [PW_P] = RCX};
    if (writer->translator->traps_seen[step->pc] & TRAP_EXECUTE)
        leave_if_any(writer, step, at(REG_MAP, MAP_TRAPS + step->pc), TRAP_EXECUTE);
    if (writer->translator->checked_registers >> PW_P & 1)
        flags_pack_in_rcx(&writer->x86, 0);
    for (unsigned name = 0; name < sizeof holders; name++)
        if (writer->translator->checked_registers >> name & 1)
            leave_if_any(writer, step,
                         element(REG_TRANSLATOR, offsetof(struct translator, trapped_values), holders[name], 0),
                         1U << name);
}

static void write_step(struct writer *writer, const struct step *step)
{
    writer->exit = 0;
    writer->is_counted = false;
    if (step->is_head) {
        pay_time(writer, 0);
        x86_place(&writer->x86, step->entry);
        check_time(writer, step);
    } else {
        if (step->join) {
            pay_time(writer, 0);
            x86_place(&writer->x86, step->join);
        }
        write_side_entry(writer, step);
    }
    check_traps(writer, step);
    if (!step->opcode_is_steady)
        check_opcode(writer, step);
    if (writer->translator->posts)
        posting_write(writer, step);
    step->operation->write(writer, step);
    writer->owed += step->cycles;
    if (step->runs_on)
        return;
    if (step->operation->flow != FLOW_AWAY) {
        pay_time(writer, 0);
        go_to(writer, IN_ANY_CASE, step->next);
    }
    writer->owed = 0;
}

static bool add_to_cache(struct translator *translator)
{
    uint32_t origin = translator->cache_used;
    struct bytes code = x86_finish(&translator->writer->x86, origin);
    translator->cache_used += ((uint32_t)code.size + CODE_ALIGNMENT - 1) / CODE_ALIGNMENT * CODE_ALIGNMENT;
    return !code.size || host_code_write(translator->cache + origin, code);
}

bool writer_start(struct translator *translator)
{
    struct writer *writer = translator->writer = memory_new(sizeof *writer);
    writer->translator = translator;
    for (unsigned opcode = 0; opcode < COUNT_OF(writer->operations); opcode++)
        writer->operations[opcode] = operation_for(translator->board.cpu->type, (uint8_t)opcode);
    x86_begin(&writer->x86);
    routines_write(writer);
    bool is_written = add_to_cache(translator);
    for (size_t i = 0; i < ROUTINE_COUNT; i++)
        translator->routines[i] = x86_offset_in_cache(&writer->x86, writer->routines[i]);
    translator->routines_size = translator->cache_used;
    return is_written;
}

bool writer_translate(struct translator *translator, struct code_page *page)
{
    struct writer *writer = translator->writer;
    page_drop(translator, page);
    writer->page = page;
    x86_begin(&writer->x86);
    for (size_t i = 0; i < ROUTINE_COUNT; i++)
        writer->routines[i] = x86_earlier_label(&writer->x86, translator->routines[i]);
    plan_page(writer);
    for (size_t i = 0; i < writer->step_count; i++)
        write_step(writer, &writer->steps[i]);
    page->is_translated = true;
    if (!add_to_cache(translator))
        return false;
    for (size_t low = 0; low < PAGE_BYTES; low++)
        if (writer->entries[low])
            page->entries[low] = translator->cache + x86_offset_in_cache(&writer->x86, writer->entries[low]);
    return true;
}

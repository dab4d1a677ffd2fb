/* Posting each instruction to a ledger, just before it runs. Its count and its marks by address are made in line, and
 * the ledger is called only for what it may not have seen. RDX holds the ledger. */
#include "cpu/ledger_steps.h"
#include "cpu/translator/writer.h"

#define IN_LEDGER(field, index) at(RDX, offsetof(struct ledger, field) + (index))
#define IN_SITE(field) at(RDX, site_offset(writer, step) + offsetof(struct ledger_site, field))

static size_t site_offset(const struct writer *writer, const struct step *step)
{
    size_t cell = (size_t)writer->page->cells << 8 | (step->pc & 0xffU);
    return offsetof(struct ledger, sites) + cell * sizeof(struct ledger_site);
}

static void find_ledger(struct x86 *x)
{
    x86_move(x, QWORD, in(RDX), IN_TRANSLATOR(ledger));
}

static void change_count(struct x86 *x, enum x86_arithmetic change, struct x86_operand count)
{
    x86_move(x, QWORD, in(RAX), IN_LEDGER(weight, 0));
    x86_do(x, change, QWORD, count, in(RAX));
}

static void check_bytes(struct writer *writer, const struct step *step, x86_label unseen)
{
    struct x86 *x = &writer->x86;
    uint32_t opcode = LEDGER_HAS_RUN | step->opcode;
    struct x86_operand bytes = step->operand_is_steady ? value(opcode | (uint32_t)step->operand << 8) : in(RAX);
    if (!step->operand_is_steady) {
        if (mode_length(step->mode) == 2)
            x86_zero_extend(x, RAX, operand_byte(writer, step, 1));
        else
            operand_word_to_rax(writer, step);
        x86_shift(x, X86_SHL, DWORD, RAX, 8);
        x86_do(x, X86_OR, DWORD, bytes, value(opcode));
    }
    find_ledger(x);
    x86_do(x, X86_CMP, DWORD, IN_SITE(bytes), bytes);
    x86_jump(x, IF_NOT_ZERO, unseen);
}

static void mark_data(struct x86 *x, enum use use, size_t address, enum x86_register index)
{
    if (use == USE_READ || use == USE_MODIFY)
        x86_move(x, BYTE, element(RDX, offsetof(struct ledger, read) + address, index, 0), value(1));
    if (use == USE_WRITE || use == USE_MODIFY)
        x86_move(x, BYTE, element(RDX, offsetof(struct ledger, written) + address, index, 0), value(1));
}

static enum pw_reference_kind reference_kind(const struct step *step)
{
    static const uint8_t kinds[] = {[USE_NONE] = PW_REFERENCE_JUMP,
                                    [USE_READ] = PW_REFERENCE_READ,
                                    [USE_WRITE] = PW_REFERENCE_WRITE,
                                    [USE_MODIFY] = PW_REFERENCE_MODIFY};
    return step->opcode == OPCODE_JSR ? PW_REFERENCE_CALL : kinds[step->operation->use];
}

/* Of the address in RAX. An instruction remembers only the last page that it reached, so this often has to ask. */
static void check_reach(struct writer *writer, const struct step *step, bool is_named)
{
    struct x86 *x = &writer->x86;
    x86_label ask = x86_new_label(x), known = x86_new_label(x);
    x86_take_high_byte(x);
    x86_zero_extend_word(x, RCX, element(RDX, offsetof(struct ledger, pages), RCX, 1));
    x86_do(x, X86_ADD, DWORD, in(RCX), value(1));
    x86_do(x, X86_CMP, DWORD, in(RCX), IN_SITE(page));
    x86_jump(x, IF_NOT_ZERO, ask);
    if (!is_named) {
        x86_move(x, QWORD, in(RCX), IN_SITE(reached));
        x86_zero_extend(x, RDX, in(RAX));
        x86_numbered_bit_to_carry(x, at(RCX, 0), RDX);
        x86_jump(x, IF_NO_CARRY, ask);
    }
    x86_place(x, known);
    find_ledger(x);
    x->section = COLD;
    x86_place(x, ask);
    x86_move(x, DWORD, in(RDX), value(step->pc));
    x86_move(x, DWORD, in(RCX), value(reference_kind(step) << 1 | is_named));
    x86_call(x, writer->routines[ROUTINE_NOTE_REACH]);
    x86_jump(x, IN_ANY_CASE, known);
    x->section = HOT;
}

/* Its data, or where it jumps to. */
static void post_address(struct writer *writer, const struct step *step)
{
    struct x86 *x = &writer->x86;
    bool is_named = step->mode == MODE_ZERO_PAGE || step->mode == MODE_ABSOLUTE;
    if (is_named && step->operand_is_steady && step->operand < writer->translator->board.fixed_end) {
        mark_data(x, step->operation->use, step->operand, RSP); /* Its bytes being known, so is its reach. */
        return;
    }
    operand_address_to_rax(writer, step);
    x86_zero_extend_word(x, RAX, in(RAX));
    find_ledger(x);
    mark_data(x, step->operation->use, 0, RAX);
    if (step->mode == MODE_INDIRECT_Y || step->mode == MODE_ZERO_PAGE_INDIRECT) {
        x86_zero_extend(x, RCX, operand_byte(writer, step, 1));
        mark_data(x, USE_READ, 0, RCX);
        x86_count(x, RCX, 1);
        mark_data(x, USE_READ, 0, RCX);
    }
    check_reach(writer, step, is_named);
}

static void post_stack_use(struct x86 *x, struct stack_use use)
{
    for (int slot = use.lowest; slot < use.lowest + use.count; slot++) {
        x86_lea(x, DWORD, RAX, at(REG_S, (size_t)slot));
        x86_zero_extend(x, RAX, in(RAX));
        mark_data(x, use.writes ? USE_WRITE : USE_READ, STACK_PAGE, RAX);
    }
}

/* The exact core makes the link, the first time, and knows what to do with a branch to the next instruction. */
static void post_branch(struct writer *writer, const struct step *step)
{
    struct x86 *x = &writer->x86;
    x86_label not_taken = x86_new_label(x);
    if (step->operand_is_steady && !step->operand)
        return;
    enum x86_condition condition = flags_test_for_branch(writer, step);
    if (condition != IN_ANY_CASE)
        x86_jump(x, condition ^ 1, not_taken);
    x86_do(x, X86_CMP, QWORD, IN_SITE(taken), value(0));
    leave_if(writer, step, IF_ZERO);
    change_count(x, X86_ADD, IN_SITE(taken));
    x86_place(x, not_taken);
}

static void call_ledger(struct writer *writer, const struct step *step)
{
    struct x86 *x = &writer->x86;
    x86_move(x, DWORD, in(RAX), in(REG_X));
    x86_move(x, DWORD, in(RDX), in(REG_Y));
    x86_lea(x, DWORD, RCX, at(REG_S, (size_t)step->pc << 8));
    x86_call(x, writer->routines[ROUTINE_POST]);
    find_ledger(x);
}

static void post_if_seen(struct writer *writer, const struct step *step)
{
    struct x86 *x = &writer->x86;
    x86_label unseen = x86_new_label(x), posted = x86_new_label(x);
    check_bytes(writer, step, unseen);
    if (step->mode > MODE_RELATIVE)
        post_address(writer, step);
    x86_place(x, posted);
    x->section = COLD;
    x86_place(x, unseen);
    call_ledger(writer, step);
    x86_jump(x, IN_ANY_CASE, posted);
    x->section = HOT;
}

void posting_write(struct writer *writer, const struct step *step)
{
    struct x86 *x = &writer->x86;
    if (step->mode == MODE_INDIRECT_X || step->mode >= MODE_INDIRECT)
        call_ledger(writer, step);
    else
        post_if_seen(writer, step);
    if (step->mode == MODE_RELATIVE)
        post_branch(writer, step);
    post_stack_use(x, ledger_stack_use(ledger_row_of(writer->translator->board.cpu->type, step->opcode)));
    change_count(x, X86_ADD, IN_SITE(runs));
    x86_move(x, BYTE, IN_LEDGER(ran, step->pc), value(mode_length(step->mode)));
    writer->is_counted = true;
    writer->exit = 0;
}

void posting_take_back(struct writer *writer, const struct step *step)
{
    find_ledger(&writer->x86);
    change_count(&writer->x86, X86_SUB, IN_SITE(runs));
}

int64_t posting_call_ledger(struct translator *translator, uint32_t x, uint32_t y, int32_t pc_and_s)
{
    struct ledger_entry entry = {.pc = (uint16_t)(pc_and_s >> 8), .x = (uint8_t)x, .s = (uint8_t)pc_and_s};
    ledger_post_ahead(translator->ledger, translator->board.cpu->type, translator->board.map, entry, (uint8_t)y);
    return 0;
}

int64_t posting_note_reach(struct translator *translator, uint32_t address, uint32_t pc, int32_t kind_and_is_named)
{
    ledger_note_reach(translator->ledger, (uint16_t)pc, (uint16_t)address,
                      (enum pw_reference_kind)(kind_and_is_named >> 1), kind_and_is_named & 1);
    return 0;
}

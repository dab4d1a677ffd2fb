/* Loops that only wait. One that stores nothing, and takes nothing from its last turn, goes round in just the same way
 * until something outside it changes. So once it has made a whole turn, the rest are only counted. So are those
 * of a delay, which does nothing but count to zero. */
#include "base/cycles.h"
#include "cpu/translator/writer.h"

enum { LONGEST_LOOP = 8 /* steps */, OPCODE_BNE = 0xd0 };

struct turn {
    bool only_waits;
    unsigned cycles; /* without any stretch, or those of the jump that closes it */
    uint16_t polled; /* the address of its one read of I/O, or 0 */
};

static struct turn study_turn(const struct step *first, const struct step *closing)
{
    struct turn turn = {0};
    struct effects so_far = {0};
    for (const struct step *step = first; step <= closing; step++) {
        struct effects effects = operation_effects(step);
        bool is_straight = step == closing || (step->runs_on && step->operation->flow == FLOW_ON);
        if (!is_straight || !step->opcode_is_steady || !effects.are_all || (step->is_io && turn.polled))
            return turn;
        so_far.needs |= effects.needs & ~so_far.changes;
        so_far.changes |= effects.changes;
        turn.cycles += step == closing ? 0 : step->cycles;
        turn.polled = step->is_io ? step->operand : turn.polled;
    }
    turn.only_waits = !(so_far.needs & so_far.changes);
    return turn;
}

static struct turn find_turn(const struct writer *writer, const struct step *closing, uint16_t target)
{
    for (ptrdiff_t back = 0; back < LONGEST_LOOP && back <= closing - writer->steps; back++)
        if (closing[-back].pc == target)
            return study_turn(closing - back, closing);
    return (struct turn){0};
}

static void write_wait(struct writer *writer, const struct step *closing, struct turn turn, unsigned cycles)
{
    struct x86 *x = &writer->x86;
    x86_move(x, DWORD, in(RAX), value(turn.polled));
    x86_move(x, DWORD, in(RDX), value(closing->pc));
    x86_move(x, DWORD, in(RCX), value(turn.cycles + cycles));
    x86_call(x, writer->routines[ROUTINE_WAIT]);
}

static bool is_delay(const struct writer *writer, const struct step *closing, uint16_t target)
{
    if (closing->opcode != OPCODE_BNE || step_has_checks(writer, closing))
        return false;
    const struct step *counting = closing - 1;
    return counting->pc == target && !step_is_tested(writer, counting) && step_is_direct(counting) &&
           operation_only_counts(counting);
}

/* If there is time for all of the turns but the last, takes them as made. */
static void write_delay(struct writer *writer, const struct step *counting, unsigned cycles)
{
    struct x86 *x = &writer->x86;
    int last = -counting->operation->detail;
    struct x86_operand count =
        counting->mode > MODE_ACCUMULATOR ? at(REG_RAM, counting->operand) : in(counting->operation->which);
    x86_zero_extend(x, RAX, count);
    x86_do(x, last == 1 ? X86_SUB : X86_XOR, BYTE, in(RAX), value(last));
    x86_multiply(x, RAX, (int8_t)(counting->cycles + cycles));
    x86_do(x, X86_ADD, QWORD, in(RAX), in(REG_TIME));
    go_to(writer, IF_SIGN ^ 1, counting->pc);
    x86_move(x, QWORD, in(REG_TIME), in(RAX));
    x86_move(x, BYTE, count, value(last));
    x86_move(x, DWORD, in(REG_NZ), value(last));
}

/* A ledger counts each instruction. P mixes the flags of one turn with those of the last, so a turn that passed its
 * traps does not show that the next would. */
static bool must_run_every_turn(const struct translator *translator)
{
    return translator->posts || (translator->checked_registers >> PW_P & 1);
}

void jump_or_wait(struct writer *writer, const struct step *step, enum x86_condition condition, uint16_t target,
                  unsigned cycles)
{
    struct x86 *x = &writer->x86;
    pay_time(writer, (int)cycles);
    struct turn turn = find_turn(writer, step, target);
    if ((!turn.only_waits && !is_delay(writer, step, target)) || must_run_every_turn(writer->translator)) {
        go_to(writer, condition, target);
        return;
    }
    x86_label done = x86_new_label(x);
    if (condition != IN_ANY_CASE)
        x86_jump(x, condition ^ 1, done);
    if (turn.only_waits)
        write_wait(writer, step, turn, cycles);
    else
        write_delay(writer, step - 1, cycles);
    go_to(writer, IN_ANY_CASE, target);
    x86_place(x, done);
}

/* Any way back to the same jump but straight round the loop takes longer than a stretch could. A turn that was
 * stretched to an odd length began out of step with the device, and the next will differ. */
static bool is_whole_turn(uint64_t taken, uint64_t unstretched)
{
    return taken == unstretched || (taken <= unstretched + CPU_LONGEST_STRETCH && taken % 2 == 0);
}

int64_t waiting_note_turn(struct translator *translator, uint32_t polled, uint32_t pc, int32_t cycles)
{
    const struct cpu_map *map = translator->board.map;
    uint64_t now = translator->limit + (uint64_t)translator->time, taken = now - translator->turned_at;
    if (pc == translator->turning_pc && is_whole_turn(taken, (uint64_t)cycles)) {
        uint64_t end =
            earlier(translator->limit, polled ? map->io_is_steady_until(map->context, (uint16_t)polled) : NEVER);
        now += end > now ? (end - 1 - now) / taken * taken : 0;
        translator->time = (int64_t)(now - translator->limit);
    }
    translator->turning_pc = pc;
    translator->turned_at = now;
    return 0;
}

/* The second half of a plan: where the time is checked, and where each flag is kept from one step to the next. */
#include "base/macros.h"
#include "cpu/translator/writer.h"

/* The step that it names, if that is in the plan. */
static struct step *target_of(const struct writer *writer, struct step *const *by_address, const struct step *step)
{
    bool names_target = step->mode == MODE_RELATIVE || step->mode == MODE_ABSOLUTE;
    bool is_near =
        step->operation->flow >= FLOW_BRANCH && names_target && step_target(step) >> 8 == writer->page->number;
    return is_near ? by_address[step_target(step) & 0xff] : NULL;
}

/* Every loop has a head, and so has every path, often enough. A branch forwards needs none of its own. */
static void mark_heads_and_joins(struct writer *writer)
{
    struct step *const end = writer->steps + writer->step_count, *by_address[PAGE_BYTES] = {0};
    for (size_t i = writer->step_count; i-- > 0;)
        by_address[writer->steps[i].pc & 0xff] = &writer->steps[i];
    for (struct step *step = writer->steps; step < end; step++) {
        struct step *target = target_of(writer, by_address, step);
        if (target && target > step && step->operation->flow == FLOW_BRANCH && step->operand_is_steady)
            step->joins = target;
        else if (target)
            target->is_head = true;
    }
    for (struct step *step = writer->steps; step < end; step++) {
        step->is_head |= step->since_head > LONGEST_LEAD;
        unsigned since_head = (step->is_head ? 0 : step->since_head) + step->cycles;
        if (step->runs_on)
            step[1].since_head = MAX(step[1].since_head, since_head);
        if (step->joins)
            step->joins->since_head = MAX(step->joins->since_head, since_head + 1);
    }
    for (struct step *step = writer->steps; step < end; step++) {
        if (step->joins && step->joins->is_head)
            step->joins = NULL;
        if (step->joins && !step->joins->join)
            step->joins->join = x86_new_label(&writer->x86);
    }
}

static void follow_host_flags(struct writer *writer)
{
    enum carry carry = CARRY_IN_REGISTER;
    bool has_nz = false;
    for (struct step *step = writer->steps; step < writer->steps + writer->step_count; step++) {
        bool starts_afresh = step_has_checks(writer, step) || step->join;
        step->carry = starts_afresh || (carry >= CARRY_IN_HOST && !step_is_direct(step)) ? CARRY_IN_REGISTER : carry;
        step->host_has_nz = has_nz && !starts_afresh;
        carry = operation_carry_after(step);
        has_nz = operation_leaves_nz_in_host(step);
    }
    /* Unless the carry is going to be used, there is no reason for a way in to insist on it. */
    bool is_used = false;
    for (size_t i = writer->step_count; i-- > 0;) {
        struct step *step = &writer->steps[i];
        is_used = (step->operation->reads == FLAG_C) || (is_used && !(step->operation->sets & FLAG_C));
        is_used &= step->carry != CARRY_IN_REGISTER;
        step->carry = is_used ? step->carry : CARRY_IN_REGISTER;
    }
}

static bool may_leave(const struct writer *writer, const struct step *step)
{
    const struct operation *operation = step->operation;
    bool has_guard = operation->use >= USE_WRITE && step->mode > MODE_ABSOLUTE;
    return step_has_checks(writer, step) || (operation->flow != FLOW_ON && !step->joins) ||
           (operation->use != USE_NONE && (!step->is_trusted || has_guard));
}

/* Those that must be in their registers as it starts. */
static unsigned flags_needed(const struct writer *writer, const struct step *step)
{
    unsigned reads = step->operation->reads;
    bool has_them = reads == FLAG_C ? step->carry != CARRY_IN_REGISTER : !(reads & ~(unsigned)NZ) && step->host_has_nz;
    return may_leave(writer, step) ? ALL_FLAGS : (step->wanted & ~step->operation->sets) | (has_them ? 0 : reads);
}

/* Works backwards, since both depend on what follows. */
static void find_leads_and_wanted_flags(struct writer *writer)
{
    for (size_t i = writer->step_count; i-- > 0;) {
        struct step *step = &writer->steps[i];
        const struct step *next = step + 1;
        step->wanted = (uint8_t)(step->runs_on ? flags_needed(writer, next) : ALL_FLAGS);
        if (step->runs_on && !next->is_head)
            step->lead = next->lead + step->cycles + (step->operation->use == USE_READ && mode_may_carry(step->mode));
        if (step->joins) {
            step->wanted |= (uint8_t)flags_needed(writer, step->joins);
            step->lead = MAX(step->lead, step->joins->lead + branch_cycles(step));
        }
    }
}

void flow_plan(struct writer *writer)
{
    mark_heads_and_joins(writer);
    follow_host_flags(writer);
    find_leads_and_wanted_flags(writer);
}

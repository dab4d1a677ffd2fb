#include "debug/goal.h"

#include "base/containers.h"
#include "base/cycles.h"
#include "debug/expression_tree.h"
#include "machine/machine.h"
#include "machine/probes.h"

#include <limits.h>

enum { PLACE_LIMIT = 32, VALUES_OF_P = 64 };

struct trap {
    uint16_t first, last;
    unsigned kind; /* or 0, for `first` as a value of the register */
    enum pw_register name;
};

/* A part of the expression that is known to stay zero for a while. */
struct gate {
    enum {
        GATE_PLACE,  /* it depends on pc alone, and is trapped wherever it is true */
        GATE_STEADY, /* it changes only at a trapped write or a vertical sync */
        GATE_VALUES, /* it depends on registers alone, one of which is trapped at each value that can make it true */
        GATE_CLOCK,  /* it compares two steady values, with `cycles` added or taken away */
        GATE_AND,
        GATE_OR,
    } kind;
    const struct term *term;
    const struct gate *left, *right;
    int slope; /* of a comparison's left side less its right, for each cycle */
};

struct goal {
    const struct gate *root;
    struct gate **gates;
    struct trap *traps;
    unsigned paged_from;
    bool counts_fields;
};

static const struct gate *add_gate(struct goal *goal, struct gate gate)
{
    struct gate *copy = memory_copy(&gate, sizeof gate);
    arrput(goal->gates, copy);
    return copy;
}

static void add_trap(struct goal *goal, unsigned first, unsigned last, unsigned kind)
{
    arrput(goal->traps, ((struct trap){(uint16_t)first, (uint16_t)last, .kind = kind}));
}

static bool is_pc(const struct term *term)
{
    return term->operation == OP_REGISTER && term->number == PW_PC;
}

static bool is_constant(const struct term *term, bool but_for_pc)
{
    if (term->operation >= OP_REGISTER && term->operation <= OP_WORD)
        return but_for_pc && is_pc(term);
    for (unsigned i = 0; i < operand_count(term->operation); i++)
        if (!is_constant(term->operands[i], but_for_pc))
            return false;
    return true;
}

static uint16_t constant_address(const struct term *term)
{
    return (uint16_t)term_evaluate(term, &(struct evaluation){0});
}

static bool stops_at(const struct term *term, struct cpu *cpu, unsigned pc)
{
    struct evaluation evaluation = {.cpu = cpu};
    cpu->pc = (uint16_t)pc;
    return term_evaluate(term, &evaluation) || evaluation.divided_by_zero;
}

static bool trap_places(struct goal *goal, const struct term *term)
{
    for (unsigned side = 0; side < 2 && term->operation == OP_EQUAL; side++) {
        const struct term *other = term->operands[!side];
        if (is_pc(term->operands[side]) && is_constant(other, false)) {
            add_trap(goal, constant_address(other), constant_address(other), TRAP_EXECUTE);
            return true;
        }
    }
    struct cpu cpu = {0};
    unsigned places = 0;
    for (unsigned pc = 0; pc <= UINT16_MAX && places <= PLACE_LIMIT; pc++) {
        unsigned first = pc;
        while (pc <= UINT16_MAX && stops_at(term, &cpu, pc))
            pc++;
        if (pc > first) {
            add_trap(goal, first, pc - 1, TRAP_EXECUTE);
            places++;
        }
    }
    return places <= PLACE_LIMIT;
}

enum { NOT_ONLY_REGISTERS = 0x100 };

/* Bits 1 << PW_A and so on. */
static unsigned registers_in(const struct term *term)
{
    if (term->operation >= OP_REGISTER && term->operation <= OP_WORD)
        return term->operation == OP_REGISTER ? 1U << term->number : NOT_ONLY_REGISTERS;
    unsigned registers = 0;
    for (unsigned i = 0; i < operand_count(term->operation); i++)
        registers |= registers_in(term->operands[i]);
    return registers;
}

/* Roughly how much of the time a register has that value. Programs count from and down to 0, on a shallow stack,
 * and seldom in decimal. */
static unsigned commonness(enum pw_register name, unsigned value)
{
    if (name == PW_P)
        return value & FLAG_D ? 1 : 64;
    if (name == PW_S)
        return value >= 0xd0 ? 16 : 1;
    return value == 0 ? 64 : value <= 8 || value == UINT8_MAX ? 16 : value < 0x40 ? 4 : 2;
}

/* How often those traps, from `first` to before `end`, will stop the machine for a register's value. */
static unsigned commonness_of_traps(const struct goal *goal, size_t first, size_t end)
{
    unsigned sum = 0;
    for (size_t i = first; i < end; i++)
        sum += goal->traps[i].kind ? 0 : commonness(goal->traps[i].name, goal->traps[i].first);
    return sum;
}

/* The values of a register that make the term true, given the right value of the other. That may be the same one. */
struct chances {
    enum pw_register name;
    bool has[UINT8_MAX + 1];
};

static void find_chances(const struct term *term, struct chances *one, struct chances *other)
{
    struct cpu cpu = {0};
    bool is_pair = one->name != other->name;
    for (unsigned both = 0; both <= (is_pair ? UINT16_MAX : UINT8_MAX); both++) {
        cpu_set_register(&cpu, one->name, (uint8_t)both);
        cpu_set_register(&cpu, other->name, (uint8_t)(is_pair ? both >> 8 : both));
        if (stops_at(term, &cpu, 0))
            one->has[cpu_register(&cpu, one->name)] = other->has[cpu_register(&cpu, other->name)] = true;
    }
}

/* UINT_MAX if trapping them is of no use. */
static unsigned commonness_of_chances(const struct chances *chances)
{
    unsigned sum = 0, count = 0;
    for (unsigned value = 0; value <= UINT8_MAX; value++) {
        sum += chances->has[value] ? commonness(chances->name, value) : 0;
        count += chances->has[value];
    }
    return count == (chances->name == PW_P ? VALUES_OF_P : UINT8_MAX + 1) ? UINT_MAX : sum;
}

/* False unless the term depends on just one or two of A, X, Y, S and P, and some values of one rule it out. */
static bool trap_values(struct goal *goal, const struct term *term)
{
    unsigned registers = registers_in(term);
    if (!registers || registers >> PW_PC || __builtin_popcount(registers) > 2)
        return false;
    struct chances one = {.name = (enum pw_register)__builtin_ctz(registers)}, other = {.name = one.name};
    while (registers >> other.name > 1)
        other.name++;
    find_chances(term, &one, &other);
    const struct chances *best = commonness_of_chances(&one) <= commonness_of_chances(&other) ? &one : &other;
    if (commonness_of_chances(best) == UINT_MAX)
        return false;
    for (uint16_t value = 0; value <= UINT8_MAX; value++)
        if (best->has[value])
            arrput(goal->traps, ((struct trap){.first = value, .name = best->name}));
    return true;
}

static bool trap_changes(struct goal *goal, const struct term *term)
{
    if (term->operation == OP_BYTE || term->operation == OP_WORD) {
        if (term->space != SPACE_CPU || !is_constant(term->operands[0], false))
            return false;
        unsigned first = constant_address(term->operands[0]), last = first + (term->operation == OP_WORD);
        add_trap(goal, first, last, TRAP_WRITE);
        return last < goal->paged_from;
    }
    goal->counts_fields |= term->operation == OP_FIELDS;
    for (unsigned i = 0; i < operand_count(term->operation); i++)
        if (!trap_changes(goal, term->operands[i]))
            return false;
    return term->operation != OP_REGISTER && term->operation != OP_CYCLES && term->operation != OP_BEAM;
}

/* Whether the term is a sum of steady values and `cycles`. Each of those adds `sign` to the slope. */
static bool trap_sum(struct goal *goal, const struct term *term, int sign, int *slope)
{
    if (term->operation == OP_CYCLES) {
        *slope += sign;
        return true;
    }
    if (term->operation != OP_ADD && term->operation != OP_SUBTRACT)
        return trap_changes(goal, term);
    return trap_sum(goal, term->operands[0], sign, slope) &&
           trap_sum(goal, term->operands[1], term->operation == OP_ADD ? sign : -sign, slope);
}

static const struct gate *find_simple_gate(struct goal *goal, const struct term *term)
{
    struct gate gate = {.kind = GATE_STEADY, .term = term};
    bool found;
    if (is_constant(term, true) && !is_constant(term, false)) {
        gate.kind = GATE_PLACE;
        found = trap_places(goal, term);
    } else if (trap_values(goal, term)) {
        gate.kind = GATE_VALUES;
        found = true;
    } else if (term->operation >= OP_LESS && term->operation <= OP_UNEQUAL) {
        found = trap_sum(goal, term->operands[0], 1, &gate.slope) && trap_sum(goal, term->operands[1], -1, &gate.slope);
        gate.kind = gate.slope ? GATE_CLOCK : GATE_STEADY;
    } else {
        found = trap_changes(goal, term);
    }
    return found ? add_gate(goal, gate) : NULL;
}

static bool is_of_places(const struct gate *gate)
{
    return gate &&
           (gate->kind == GATE_OR ? is_of_places(gate->left) && is_of_places(gate->right) : gate->kind == GATE_PLACE);
}

static bool has_values(const struct gate *gate)
{
    return gate && (gate->kind == GATE_VALUES || has_values(gate->left) || has_values(gate->right));
}

static const struct gate *find_gate(struct goal *goal, const struct term *term);

/* Either side will do. A place is enough, and is cheaper than watching bytes that may be busy. A register
 * is the last resort, and of two, that whose values are rarer. */
static const struct gate *find_and_gate(struct goal *goal, const struct term *term)
{
    size_t first_trap = arrlenu(goal->traps);
    const struct gate *left = find_gate(goal, term->operands[0]);
    if (is_of_places(left))
        return left;
    size_t left_traps = arrlenu(goal->traps) - first_trap;
    const struct gate *right = find_gate(goal, term->operands[1]);
    bool right_is_rarer = commonness_of_traps(goal, first_trap + left_traps, arrlenu(goal->traps)) <
                          commonness_of_traps(goal, first_trap, first_trap + left_traps);
    if (is_of_places(right) || (right && has_values(left) && (!has_values(right) || right_is_rarer))) {
        if (left_traps)
            arrdeln(goal->traps, first_trap, left_traps);
        return right;
    }
    if (left && has_values(right)) {
        arrsetlen(goal->traps, first_trap + left_traps);
        return left;
    }
    if (left && right)
        return add_gate(goal, (struct gate){.kind = GATE_AND, .left = left, .right = right});
    return left ? left : right;
}

static const struct gate *find_gate(struct goal *goal, const struct term *term)
{
    size_t first_trap = arrlenu(goal->traps);
    const struct gate *gate = NULL;
    if (term->operation == OP_OR) {
        const struct gate *left = find_gate(goal, term->operands[0]);
        const struct gate *right = left ? find_gate(goal, term->operands[1]) : NULL;
        if (right)
            gate = add_gate(goal, (struct gate){.kind = GATE_OR, .left = left, .right = right});
    } else if (term->operation == OP_AND && !is_constant(term, true)) {
        gate = find_and_gate(goal, term);
    } else {
        gate = find_simple_gate(goal, term);
    }
    if (!gate)
        arrsetlen(goal->traps, first_trap);
    return gate;
}

struct goal *goal_new(const struct expression *expression, const struct machine *machine)
{
    struct goal *goal = memory_new(sizeof(struct goal));
    /* Paging changes a byte with no write to it. The Master's shadow screen starts below the sideways ROMs. */
    goal->paged_from = machine_memory_kind(machine, SPACE_SHADOW, 0x3000) == MEMORY_RAM ? 0x3000 : SIDEWAYS_FIRST;
    if (!(goal->root = find_gate(goal, expression->root)))
        goal_free(memory_take(&goal));
    return goal;
}

struct goal *goal_new_place(uint16_t pc)
{
    struct goal *goal = memory_new(sizeof(struct goal));
    arrput(goal->traps, ((struct trap){.first = pc, .name = PW_PC}));
    return goal;
}

void goal_free(struct goal *goal)
{
    if (!goal)
        return;
    for (size_t i = 0; i < arrlenu(goal->gates); i++)
        free(goal->gates[i]);
    arrfree(goal->gates);
    arrfree(goal->traps);
    free(goal);
}

void goal_add_traps(const struct goal *goal, struct machine *machine)
{
    for (size_t i = 0; i < arrlenu(goal->traps); i++) {
        struct trap trap = goal->traps[i];
        if (trap.kind)
            machine_add_traps(machine, trap.first, trap.last, trap.kind);
        else
            machine_trap_register(machine, trap.name, trap.first);
    }
    /* A write to the CRTC, or to the ULA that clocks it, may move the next vertical sync. */
    for (unsigned first = IO_FIRST; goal->counts_fields && first <= IO_LAST; first++) {
        unsigned end = first;
        while (machine_device_at(machine, (uint16_t)end) == DEVICE_VIDEO)
            end++;
        if (end > first)
            machine_add_traps(machine, (uint16_t)first, (uint16_t)(end - 1), TRAP_WRITE);
        first = end;
    }
}

static bool is_far_from_wrapping(int64_t value)
{
    return value > INT64_MIN / 4 && value < INT64_MAX / 4;
}

/* A comparison can change only as its two sides meet, and as they part. */
static uint64_t cycles_to_meeting(const struct gate *gate, struct evaluation *evaluation)
{
    int64_t left = term_evaluate(gate->term->operands[0], evaluation);
    int64_t right = term_evaluate(gate->term->operands[1], evaluation);
    if (!is_far_from_wrapping(left) || !is_far_from_wrapping(right))
        return 0;
    int64_t gap = gate->slope > 0 ? right - left : left - right;
    return gap < 0 ? NEVER : (uint64_t)(gap / abs(gate->slope));
}

static uint64_t distance(const struct gate *gate, const struct machine *machine)
{
    if (gate->kind == GATE_AND || gate->kind == GATE_OR) {
        uint64_t left = distance(gate->left, machine), right = distance(gate->right, machine);
        return gate->kind == GATE_AND ? MAX(left, right) : earlier(left, right);
    }
    struct evaluation evaluation = evaluation_of(machine);
    if (term_evaluate(gate->term, &evaluation) || evaluation.divided_by_zero)
        return 0;
    return gate->kind == GATE_CLOCK ? cycles_to_meeting(gate, &evaluation) : NEVER;
}

uint64_t goal_distance(const struct goal *goal, const struct machine *machine)
{
    uint64_t cycles = goal->root ? distance(goal->root, machine) : NEVER;
    return goal->counts_fields ? earlier(cycles, machine_cycles_within_field(machine)) : cycles;
}

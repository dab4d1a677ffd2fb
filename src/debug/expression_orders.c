/* Evaluation. A tree is laid out as a row of orders for a machine with an accumulator and a stack, because a profile's
 * formulas are worked out with cold caches, where following pointers costs several times what the arithmetic does. */
#include "debug/expression_tree.h"
#include "machine/machine.h"

/* Beyond those of enum operation. */
enum { ORDER_PUSH = OP_CHOOSE + 1, ORDER_SKIP, ORDER_TO_TRUTH };

/* What an order takes as its only operand, or as its right one. */
enum source {
    FROM_ACCUMULATOR,
    FROM_NUMBER,
    FROM_CELL,
    FROM_ABOVE_STACK, /* the accumulator, while the left one comes off the stack */
};

/* Laying out */

static bool is_given(const struct term *term)
{
    return term->operation <= OP_VARIABLE;
}

static struct order order_with(unsigned operation, const struct term *given)
{
    if (given->operation == OP_NUMBER)
        return (struct order){(uint8_t)operation, FROM_NUMBER, .number = given->number};
    return (struct order){(uint8_t)operation, FROM_CELL, .cell = given->cell};
}

enum memory_space term_implied_space(const struct term *term)
{
    while (term->operation == OP_ADD || term->operation == OP_SUBTRACT)
        term = term->operands[0];
    return term->operation == OP_SYMBOL ? term->space : SPACE_CPU;
}

static struct order *lay(struct term *term, struct order *next);

/* The order at `next` passes over the term, and over `more` after it. */
static struct order *lay_skippable(unsigned operation, struct term *term, unsigned more, struct order *next)
{
    struct order *end = lay(term, next + 1);
    *next = (struct order){(uint8_t)operation, .skipped = (uint16_t)((size_t)(end - next) - 1 + more)};
    return end;
}

static struct order *lay_choice(struct term *term, struct order *next)
{
    next = lay_skippable(term->operation, term->operands[1], 1, lay(term->operands[0], next));
    if (term->operation == OP_CHOOSE)
        return lay_skippable(ORDER_SKIP, term->operands[2], 0, next);
    *next = (struct order){.operation = ORDER_TO_TRUTH};
    return next + 1;
}

static struct order *lay_arithmetic(struct term *term, struct order *next)
{
    bool is_binary = operand_count(term->operation) == 2;
    struct term *last = term->operands[is_binary];
    if (is_binary)
        next = lay(term->operands[0], next);
    if (is_given(last)) {
        *next = order_with(term->operation, last);
    } else {
        if (is_binary)
            *next++ = (struct order){.operation = ORDER_PUSH};
        next = lay(last, next);
        *next = (struct order){(uint8_t)term->operation, .source = is_binary ? FROM_ABOVE_STACK : FROM_ACCUMULATOR};
    }
    enum memory_space implied = term->space == SPACE_CPU ? term_implied_space(last) : SPACE_CPU;
    next->is_space_implied = implied != SPACE_CPU;
    next->space = (uint8_t)(next->is_space_implied ? implied : term->space);
    return next + 1;
}

static struct order *lay(struct term *term, struct order *next)
{
    term->first_order = next;
    if (is_given(term))
        *next++ = order_with(OP_NUMBER, term);
    else if (operand_count(term->operation) == 0)
        *next++ = (struct order){(uint8_t)term->operation, FROM_NUMBER, .number = term->number};
    else
        next = term->operation >= OP_AND ? lay_choice(term, next) : lay_arithmetic(term, next);
    term->end_order = next;
    return next;
}

void expression_lay_out(struct expression *expression)
{
    expression->end_order = lay(expression->root, expression->orders);
}

/* Carrying out. Arithmetic wraps, so it is done unsigned. */

static int64_t negated(int64_t value)
{
    return (int64_t)(0 - (uint64_t)value);
}

static int64_t decode_bcd(uint64_t digits)
{
    return digits ? decode_bcd(digits >> 4) * 10 + (int64_t)(digits & 15) : 0;
}

static int64_t divide(unsigned operation, int64_t left, int64_t right, struct evaluation *evaluation)
{
    if (!right) {
        evaluation->divided_by_zero = true;
        return 0;
    }
    if (right == -1) /* The host traps on the most negative number. */
        return operation == OP_DIVIDE ? negated(left) : 0;
    return operation == OP_DIVIDE ? left / right : left % right;
}

static int64_t beam_part(const struct machine *machine, bool is_column)
{
    struct beam beam = machine_beam(machine);
    return is_column ? beam.column : (int64_t)beam.line;
}

static uint8_t peek(const struct order *order, const struct machine *machine, uint16_t address)
{
    if (order->space == SPACE_CPU || (order->is_space_implied && !space_can_have(order->space, address)))
        return machine_peek(machine, address);
    return machine_peek_in(machine, order->space, address);
}

static int64_t apply(const struct order *order, int64_t left, int64_t right, struct evaluation *evaluation)
{
    const struct machine *machine = evaluation->machine;
    switch (order->operation) {
    case OP_NUMBER:
        return right;
    case OP_REGISTER:
        return cpu_register(evaluation->cpu, (enum pw_register)right);
    case OP_CYCLES:
        return (int64_t)machine_cycles(machine);
    case OP_FIELDS:
        return (int64_t)machine_fields(machine);
    case OP_BEAM:
        return beam_part(machine, right);
    case OP_BYTE:
        return peek(order, machine, (uint16_t)right);
    case OP_WORD:
        return peek(order, machine, (uint16_t)right) | peek(order, machine, (uint16_t)((uint16_t)right + 1)) << 8;
    case OP_NEGATE:
        return negated(right);
    case OP_NOT:
        return !right;
    case OP_COMPLEMENT:
        return ~right;
    case OP_S8:
        return (right & 0x7f) - (right & 0x80);
    case OP_S16:
        return (right & 0x7fff) - (right & 0x8000);
    case OP_BCD:
        return decode_bcd((uint64_t)right);
    case OP_ABS:
        return right < 0 ? negated(right) : right;
    case OP_MIN:
        return MIN(left, right);
    case OP_MAX:
        return MAX(left, right);
    case OP_MULTIPLY:
        return (int64_t)((uint64_t)left * (uint64_t)right);
    case OP_ADD:
        return (int64_t)((uint64_t)left + (uint64_t)right);
    case OP_SUBTRACT:
        return (int64_t)((uint64_t)left - (uint64_t)right);
    case OP_SHIFT_LEFT:
        return (uint64_t)right < 64 ? (int64_t)((uint64_t)left << right) : 0;
    case OP_SHIFT_RIGHT:
        return left >> MIN((uint64_t)right, 63);
    case OP_LESS:
        return left < right;
    case OP_LESS_OR_EQUAL:
        return left <= right;
    case OP_GREATER:
        return left > right;
    case OP_GREATER_OR_EQUAL:
        return left >= right;
    case OP_EQUAL:
        return left == right;
    case OP_UNEQUAL:
        return left != right;
    case OP_BIT_AND:
        return left & right;
    case OP_BIT_XOR:
        return left ^ right;
    case OP_BIT_OR:
        return left | right;
    default:
        return divide(order->operation, left, right, evaluation);
    }
}

int64_t orders_carry_out(const struct order *order, const struct order *end, struct evaluation *evaluation)
{
    int64_t stack[EXPRESSION_TERM_LIMIT / 2], *top = stack, value = 0;
    for (; order < end; order++) {
        if (order->operation < OP_AND) {
            int64_t right = order->source == FROM_NUMBER ? order->number
                            : order->source == FROM_CELL ? *order->cell
                                                         : value;
            /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage,clang-analyzer-security.ArrayBound): it was pushed */
            value = apply(order, order->source == FROM_ABOVE_STACK ? *--top : value, right, evaluation);
        } else if (order->operation == ORDER_PUSH) {
            *top++ = value;
        } else {
            bool skips = order->operation == OP_OR ? value != 0 : order->operation == ORDER_SKIP || value == 0;
            value = order->operation == ORDER_SKIP ? value : value != 0;
            order += skips ? order->skipped : 0;
        }
    }
    return value;
}

int64_t term_evaluate(const struct term *term, struct evaluation *evaluation)
{
    if (is_given(term))
        return term->operation == OP_NUMBER ? term->number : *term->cell;
    return orders_carry_out(term->first_order, term->end_order, evaluation);
}

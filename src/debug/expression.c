#include "base/containers.h"
#include "debug/expression_tree.h"
#include "machine/machine.h"
#include "symbols/symbols.h"

#include <inttypes.h>
#include <string.h>

struct evaluation evaluation_of(const struct machine *machine)
{
    return (struct evaluation){.machine = machine, .cpu = machine_cpu(machine)};
}

/* Arithmetic wraps, so it is done unsigned. */
static int64_t negated(int64_t value)
{
    return (int64_t)(0 - (uint64_t)value);
}

static int64_t decode_bcd(uint64_t digits)
{
    return digits ? decode_bcd(digits >> 4) * 10 + (int64_t)(digits & 15) : 0;
}

static int64_t apply_unary(const struct term *term, int64_t value, const struct machine *machine)
{
    switch (term->operation) {
    case OP_BYTE:
        return machine_peek_in(machine, term->space, (uint16_t)value);
    case OP_WORD:
        return machine_peek_in(machine, term->space, (uint16_t)value) |
               machine_peek_in(machine, term->space, (uint16_t)((uint16_t)value + 1)) << 8;
    case OP_NEGATE:
        return negated(value);
    case OP_NOT:
        return !value;
    case OP_COMPLEMENT:
        return ~value;
    case OP_S8:
        return (value & 0x7f) - (value & 0x80);
    case OP_S16:
        return (value & 0x7fff) - (value & 0x8000);
    case OP_BCD:
        return decode_bcd((uint64_t)value);
    default:
        return value < 0 ? negated(value) : value;
    }
}

static int64_t divide(enum operation operation, int64_t left, int64_t right, struct evaluation *evaluation)
{
    if (!right) {
        evaluation->divided_by_zero = true;
        return 0;
    }
    if (right == -1) /* The host traps on the most negative number. */
        return operation == OP_DIVIDE ? negated(left) : 0;
    return operation == OP_DIVIDE ? left / right : left % right;
}

static int64_t apply_binary(enum operation operation, int64_t left, int64_t right, struct evaluation *evaluation)
{
    switch (operation) {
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
        return divide(operation, left, right, evaluation);
    }
}

int64_t term_evaluate(const struct term *term, struct evaluation *evaluation)
{
    const struct term *const *operands = term->operands;
    switch (term->operation) {
    case OP_NUMBER:
        return term->number;
    case OP_SYMBOL:
    case OP_VARIABLE:
        return *term->cell;
    case OP_REGISTER:
        return cpu_register(evaluation->cpu, (enum pw_register)term->number);
    case OP_CYCLES:
        return (int64_t)machine_cycles(evaluation->machine);
    case OP_FIELDS:
        return (int64_t)machine_fields(evaluation->machine);
    case OP_BEAM: {
        struct beam beam = machine_beam(evaluation->machine);
        return term->number ? beam.column : (int64_t)beam.line;
    }
    case OP_AND:
        return term_evaluate(operands[0], evaluation) && term_evaluate(operands[1], evaluation);
    case OP_OR:
        return term_evaluate(operands[0], evaluation) || term_evaluate(operands[1], evaluation);
    case OP_CHOOSE:
        return term_evaluate(operands[term_evaluate(operands[0], evaluation) ? 1 : 2], evaluation);
    default:
        break;
    }
    int64_t first = term_evaluate(operands[0], evaluation);
    if (operand_count(term->operation) == 1)
        return apply_unary(term, first, evaluation->machine);
    return apply_binary(term->operation, first, term_evaluate(operands[1], evaluation), evaluation);
}

bool expression_evaluate(const struct expression *expression, const struct machine *machine, int64_t *value,
                         struct pw_error *error)
{
    struct evaluation evaluation = evaluation_of(machine);
    *value = term_evaluate(expression->root, &evaluation);
    return !evaluation.divided_by_zero || error_set(error, PW_ERROR_USAGE, "division by zero in %s", expression->text);
}

const char *expression_text(const struct expression *expression)
{
    return expression->text;
}

enum memory_space expression_space(const struct expression *expression)
{
    return expression->space;
}

bool expression_minuend(const struct expression *expression, const struct machine *machine, int64_t *value)
{
    struct evaluation evaluation = evaluation_of(machine);
    if (expression->root->operation != OP_SUBTRACT)
        return false;
    *value = term_evaluate(expression->root->operands[0], &evaluation);
    return true;
}

void expression_freeze(struct expression *expression, const struct machine *machine)
{
    struct evaluation evaluation = evaluation_of(machine);
    for (size_t i = 0; i < arrlenu(expression->terms); i++) {
        struct term *term = expression->terms[i];
        if (term->operation >= OP_VARIABLE && term->operation <= OP_WORD) {
            term->number = term_evaluate(term, &evaluation);
            term->operation = OP_NUMBER;
        }
    }
}

bool expression_rebind(struct expression *expression, const struct symbols *symbols, struct pw_error *error)
{
    for (size_t i = 0; i < arrlenu(expression->terms); i++) {
        struct term *term = expression->terms[i];
        const int64_t *cell = term->name ? symbols_cell(symbols, term->name, false) : term->cell;
        if (term->name && !cell)
            return error_set(error, PW_ERROR_USAGE, "\"%s\" is no longer known", term->name);
        term->cell = cell;
    }
    return true;
}

static void show_term(const struct term *term, const struct machine *machine, struct buffer *out)
{
    struct evaluation evaluation = evaluation_of(machine);
    int64_t value = term_evaluate(term, &evaluation);
    if (evaluation.divided_by_zero)
        buffer_append_text(out, "(division by zero)");
    else if (value > 9)
        buffer_printf(out, "%" PRId64 " (&%" PRIX64 ")", value, (uint64_t)value);
    else
        buffer_printf(out, "%" PRId64, value);
}

void expression_show(const struct expression *expression, const struct machine *machine, struct buffer *out)
{
    show_term(expression->root, machine, out);
}

static bool have_same_text(const struct expression *expression, const struct term *one, const struct term *other)
{
    int length = one->end - one->start;
    return length == other->end - other->start &&
           !memcmp(expression->text + one->start, expression->text + other->start, (size_t)length);
}

static bool is_comparison(const struct term *term)
{
    return term->operation >= OP_LESS && term->operation <= OP_UNEQUAL;
}

/* Whether it is something that changes, and is shown neither as a side of a comparison nor earlier. */
static bool needs_a_line(const struct expression *expression, size_t index)
{
    const struct term *term = expression->terms[index];
    bool is_needed = term->operation >= OP_VARIABLE && term->operation <= OP_WORD;
    for (size_t i = 0; is_needed && i < arrlenu(expression->terms); i++) {
        const struct term *other = expression->terms[i];
        is_needed = !(i < index && have_same_text(expression, term, other)) &&
                    !(is_comparison(other) && (have_same_text(expression, term, other->operands[0]) ||
                                               have_same_text(expression, term, other->operands[1])));
    }
    return is_needed;
}

void expression_explain(const struct expression *expression, const struct machine *machine, struct buffer *out)
{
    for (size_t i = 0; i < arrlenu(expression->terms); i++) {
        const struct term *term = expression->terms[i];
        if (!is_comparison(term))
            continue;
        struct evaluation evaluation = evaluation_of(machine);
        bool holds = term_evaluate(term, &evaluation);
        buffer_printf(out, "  %-5s  %.*s:  ", holds ? "true" : "false", term->end - term->start,
                      expression->text + term->start);
        show_term(term->operands[0], machine, out);
        buffer_printf(out, " %s ", term->sign);
        show_term(term->operands[1], machine, out);
        buffer_append_byte(out, '\n');
    }
    const char *lead = "where";
    for (size_t i = 0; i < arrlenu(expression->terms); i++) {
        const struct term *term = expression->terms[i];
        if (!needs_a_line(expression, i))
            continue;
        buffer_printf(out, "  %-5s  %.*s = ", lead, term->end - term->start, expression->text + term->start);
        show_term(term, machine, out);
        buffer_append_byte(out, '\n');
        lead = "";
    }
}

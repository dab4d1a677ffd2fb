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

bool expression_evaluate(const struct expression *expression, const struct machine *machine, int64_t *value,
                         struct pw_error *error)
{
    struct evaluation evaluation = evaluation_of(machine);
    *value = orders_carry_out(expression->orders, expression->end_order, &evaluation);
    return !evaluation.divided_by_zero || error_set(error, PW_ERROR_USAGE, "division by zero in %s", expression->text);
}

const char *expression_text(const struct expression *expression)
{
    return expression->text;
}

enum memory_space expression_space(const struct expression *expression, uint16_t address)
{
    if (expression->space != SPACE_CPU)
        return expression->space;
    enum memory_space implied = term_implied_space(expression->root);
    return space_can_have(implied, address) ? implied : SPACE_CPU;
}

bool expression_uses_pc(const struct expression *expression)
{
    for (size_t i = 0; i < arrlenu(expression->terms); i++)
        if (expression->terms[i]->operation == OP_REGISTER && expression->terms[i]->number == PW_PC)
            return true;
    return false;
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
    expression_lay_out(expression);
}

bool expression_rebind(struct expression *expression, const struct symbols *symbols, struct pw_error *error)
{
    const char *lost = NULL;
    for (size_t i = 0; i < arrlenu(expression->terms) && !lost; i++) {
        struct term *term = expression->terms[i];
        const int64_t *cell = term->name ? symbols_cell(symbols, term->name, false) : NULL;
        lost = cell ? NULL : term->name;
        if (cell) {
            term->cell = cell;
            term->space = symbols_space(symbols, term->name);
        }
    }
    expression_lay_out(expression);
    return !lost || error_set(error, PW_ERROR_USAGE, "\"%s\" is no longer known", lost);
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

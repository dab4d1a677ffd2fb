/* A compiled expression: what expression_parser.c makes and expression_orders.c evaluates. */
#ifndef PITWALL_DEBUG_EXPRESSION_TREE_H
#define PITWALL_DEBUG_EXPRESSION_TREE_H
#include "debug/expression.h"

enum operation {
    /* No operands */
    OP_NUMBER,
    OP_SYMBOL,
    OP_VARIABLE,
    OP_REGISTER,
    OP_CYCLES,
    OP_FIELDS,
    OP_BEAM, /* its number is 0 for the line, and 1 for the column */
    /* One */
    OP_BYTE,
    OP_WORD,
    OP_NEGATE,
    OP_NOT,
    OP_COMPLEMENT,
    OP_S8,
    OP_S16,
    OP_BCD,
    OP_ABS,
    /* Two */
    OP_MIN,
    OP_MAX,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_ADD,
    OP_SUBTRACT,
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_LESS,
    OP_LESS_OR_EQUAL,
    OP_GREATER,
    OP_GREATER_OR_EQUAL,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_BIT_AND,
    OP_BIT_XOR,
    OP_BIT_OR,
    OP_AND,
    OP_OR,
    /* Three */
    OP_CHOOSE,
};

/* Terms are evaluated by orders, which expression_orders.c makes of them. */
struct order {
    uint8_t operation, source, space;
    bool is_space_implied; /* by a label, so that it counts only as far as it reaches */
    uint16_t skipped;
    union {
        int64_t number;
        const int64_t *cell;
    };
};
enum { MOST_ORDERS_PER_TERM = 2 };

struct term {
    enum operation operation;
    struct term *operands[3];
    int64_t number;          /* or an enum pw_register */
    const int64_t *cell;     /* of a symbol or variable */
    char *name;              /* of a symbol */
    enum memory_space space; /* that is written for OP_BYTE or OP_WORD to read, or a symbol's own */
    const char *sign;        /* of a binary operator */
    int start, end;          /* in the expression's text */
    const struct order *first_order, *end_order;
};

struct expression {
    char *text;
    struct term **terms; /* each after its operands */
    struct term *root;
    enum memory_space space;
    const struct order *end_order;
    struct order orders[];
};

/* Either pointer may be NULL if the term does not need it. */
struct evaluation {
    const struct machine *machine;
    const struct cpu *cpu;
    bool divided_by_zero;
};

struct evaluation evaluation_of(const struct machine *machine);
/* That of the label with which a sum starts, as in Name+3; otherwise SPACE_CPU. */
enum memory_space term_implied_space(const struct term *term);
/* Whenever its terms have been made or changed. */
void expression_lay_out(struct expression *expression);
int64_t orders_carry_out(const struct order *order, const struct order *end, struct evaluation *evaluation);
int64_t term_evaluate(const struct term *term, struct evaluation *evaluation);

static inline unsigned operand_count(enum operation operation)
{
    return operation < OP_BYTE ? 0 : operation < OP_MIN ? 1 : operation < OP_CHOOSE ? 2 : 3;
}
#endif

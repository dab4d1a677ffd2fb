/* BeebAsm's expressions. What cannot be worked out, such as RND(9) or a name from a missing file, is unknown. */
#ifndef PITWALL_SYMBOLS_BEEBASM_VALUES_H
#define PITWALL_SYMBOLS_BEEBASM_VALUES_H
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct value {
    double number; /* NAN if it is unknown, or a string */
    const char *string;
    size_t length;
};

#define UNKNOWN_VALUE ((struct value){.number = NAN})

struct evaluator {
    /* It is asked for "P%" too. */
    struct value (*look_up)(void *context, const char *name, size_t length);
    void *context;
    char **strings; /* that values point to */
    size_t string_bytes;
    unsigned depth;
};

/* Moves past one expression. If that is not understood, it moves to the end of the text. */
struct value beebasm_evaluate(struct evaluator *evaluator, const char **text);
void evaluator_free(struct evaluator *evaluator);

static inline bool value_is_number(struct value value)
{
    return value.number >= INT32_MIN && value.number <= UINT32_MAX;
}

/* As the assembler's integer operations take it. */
static inline int32_t value_integer(struct value value)
{
    return (int32_t)(uint32_t)(int64_t)value.number;
}
#endif

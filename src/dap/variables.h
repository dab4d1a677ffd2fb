/* What the editor lists while the machine is stopped. A variablesReference says what it lists, so nothing is kept. */
#ifndef PITWALL_DAP_VARIABLES_H
#define PITWALL_DAP_VARIABLES_H
#include "dap/places.h"

enum {
    LIST_REGISTERS = 1,
    LIST_FLAGS,
    LIST_ZERO_PAGE,
    LIST_STACK,
    LIST_DEVICES,
    LIST_BANKS,
    LIST_DEVICE = 0x100,    /* plus its index */
    LIST_ROUTINE = 0x10000, /* plus an address in it */
    LIST_BYTES = 0x1000000, /* plus the address, MEMORY_SIZE for each later byte, and SPACE_STEP for each space */
};
enum { VARIABLE_SIZE_LIMIT = 256, SPACE_STEP = VARIABLE_SIZE_LIMIT * MEMORY_SIZE };

enum variable_kind { VARIABLE_REGISTER, VARIABLE_FLAG, VARIABLE_MEMORY, VARIABLE_BANK, VARIABLE_TEXT };

struct variable {
    char name[PW_SYMBOL_NAME_LIMIT + 2];
    enum variable_kind kind;
    unsigned target;    /* an enum pw_register or a flag's mask */
    struct place place; /* of memory, or where a bank starts */
    unsigned size;      /* in bytes */
    char text[128];
    int64_t children; /* a reference, or 0 */
};

/* Of struct variable. Free it with g_array_unref. */
GArray *variables_list(struct dap *dap, int64_t reference, struct pw_error *error);
bool variable_find(struct dap *dap, int64_t reference, const char *name, struct variable *found,
                   struct pw_error *error);
/* The bytes from a label to the next. False if the name is not that of an address. */
bool variable_by_label(const struct dap *dap, const char *name, struct variable *found);
/* What an expression stands for, if it is a register, a label, ?ADDR or word(ADDR). */
bool variable_by_expression(struct dap *dap, const char *text, struct variable *found, struct pw_error *error);

/* What comes between a label's address and its value. */
#define HOLDING ", holding "

/* Whether "format" asks for hex. */
bool format_argument_is_hex(struct request *request);
/* "74 (&4A)", or with `hex` "&4A". */
void format_number(GString *out, int64_t value, bool hex);
void format_variable(GString *out, const struct dap *dap, const struct variable *variable, bool hex);
#endif

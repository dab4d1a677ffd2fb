#include "cpu/assembler.h"

#include "base/ascii.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"

#include <inttypes.h>
#include <string.h>

enum { MNEMONIC_LENGTH = 3, NO_OPCODE = -1, LAST_MODE = MODE_ABSOLUTE_X_INDIRECT };

/* Of several with one meaning, the documented one. */
static int find_opcode(enum cpu_type type, const char *mnemonic, enum address_mode mode)
{
    int found = NO_OPCODE;
    for (int code = 0; code <= UINT8_MAX; code++) {
        const struct opcode *row = opcode_row(type, (uint8_t)code);
        if (row->mode == mode && strcmp(row->mnemonic, mnemonic) == 0 && (found == NO_OPCODE || row->common))
            found = code;
    }
    return found;
}

static bool is_mnemonic(enum cpu_type type, const char *mnemonic)
{
    for (int code = 0; code <= UINT8_MAX; code++)
        if (strcmp(opcode_row(type, (uint8_t)code)->mnemonic, mnemonic) == 0)
            return true;
    return false;
}

static bool brackets_balance(const char *text)
{
    int depth = 0;
    for (; *text && depth >= 0; text++)
        depth += (*text == '(') - (*text == ')');
    return depth == 0;
}

/* The expression inside a mode's punctuation, or NULL if the operand is not written that way. */
static char *inside(const char *operand, struct mode_syntax syntax)
{
    if (!text_starts_with(operand, syntax.before))
        return NULL;
    AUTO_FREE char *text = text_copy(operand + strlen(syntax.before));
    for (size_t i = strlen(syntax.after); i-- > 0;) {
        text_trim(text);
        size_t length = strlen(text);
        if (length == 0 || ascii_upper(text[length - 1]) != syntax.after[i])
            return NULL;
        text[length - 1] = '\0';
    }
    return brackets_balance(text) ? text_copy(text_trim(text)) : NULL;
}

/* The most punctuation that the operand fits, so that (zp),Y is not taken for an address in brackets. */
static struct mode_syntax syntax_of(const char *operand)
{
    struct mode_syntax best = mode_syntax(MODE_ABSOLUTE);
    for (enum address_mode mode = MODE_IMMEDIATE; mode <= (enum address_mode)LAST_MODE; mode++) {
        struct mode_syntax syntax = mode_syntax(mode);
        AUTO_FREE char *text = inside(operand, syntax);
        if (text && strlen(syntax.before) + strlen(syntax.after) > strlen(best.before) + strlen(best.after))
            best = syntax;
    }
    return best;
}

/* &0070 asks for the long form, as the disassembler shows it. */
static bool is_written_long(const char *text)
{
    return strlen(text) == strlen("&0070") && strchr("&$", text[0]) && strspn(text + 1, "0123456789abcdefABCDEF") == 4;
}

/* The short form if it serves, else the long one, else whichever there is. */
static int choose_opcode(enum cpu_type type, const char *mnemonic, struct mode_syntax syntax, bool wants_long)
{
    int chosen = NO_OPCODE;
    for (enum address_mode mode = MODE_IMMEDIATE; mode <= (enum address_mode)LAST_MODE; mode++) {
        struct mode_syntax other = mode_syntax(mode);
        bool fits = strcmp(other.before, syntax.before) == 0 && strcmp(other.after, syntax.after) == 0;
        int code = fits ? find_opcode(type, mnemonic, mode) : NO_OPCODE;
        if (code != NO_OPCODE && (chosen == NO_OPCODE || wants_long))
            chosen = code;
    }
    return chosen;
}

static bool evaluate_operand(const struct assembler *assembler, const char *text, int64_t *value,
                             struct pw_error *error)
{
    bool takes_a_byte = *text == '<' || *text == '>';
    if (!assembler->evaluate(assembler->context, text + takes_a_byte, value, error))
        return false;
    if (takes_a_byte)
        *value = (uint8_t)((uint64_t)*value >> (*text == '>' ? 8 : 0));
    return true;
}

static unsigned encode_operand(enum address_mode mode, uint16_t address, int64_t value, uint8_t bytes[3],
                               struct pw_error *error)
{
    unsigned length = mode_length(mode);
    int64_t most = length == 3 || mode == MODE_RELATIVE ? UINT16_MAX : UINT8_MAX;
    if (value < (mode == MODE_IMMEDIATE ? INT8_MIN : 0) || value > most)
        return error_set(error, PW_ERROR_USAGE, "the operand is %" PRId64 ", which does not fit in %s", value,
                         most == UINT8_MAX ? "a byte" : "an address");
    if (mode == MODE_RELATIVE) {
        value = (int16_t)(value - address - 2);
        if (value < INT8_MIN || value > INT8_MAX)
            return error_set(error, PW_ERROR_USAGE, "the branch would go %d bytes, but reaches only -128 to 127",
                             (int)value);
    }
    bytes[1] = (uint8_t)value;
    bytes[2] = (uint8_t)((uint64_t)value >> 8);
    return length;
}

static unsigned assemble_with_operand(const struct assembler *assembler, uint16_t address, const char *mnemonic,
                                      const char *operand, uint8_t bytes[3], struct pw_error *error)
{
    struct mode_syntax syntax = syntax_of(operand);
    if (choose_opcode(assembler->type, mnemonic, syntax, false) == NO_OPCODE)
        return error_set(error, PW_ERROR_USAGE, "this CPU has no `%s %s%s%s`", mnemonic, syntax.before,
                         *syntax.before == '#' ? "VALUE" : "ADDRESS", syntax.after);
    AUTO_FREE char *text = inside(operand, syntax);
    int64_t value;
    if (!text)
        return error_set(error, PW_ERROR_USAGE, "the brackets do not match");
    if (!evaluate_operand(assembler, text, &value, error))
        return 0;
    bytes[0] = (uint8_t)choose_opcode(assembler->type, mnemonic, syntax, value > UINT8_MAX || is_written_long(text));
    return encode_operand(opcode_row(assembler->type, bytes[0])->mode, address, value, bytes, error);
}

unsigned assemble(const struct assembler *assembler, uint16_t address, const char *text, uint8_t bytes[3],
                  struct pw_error *error)
{
    AUTO_FREE char *copy = text_copy(text);
    char *line = text_trim(copy);
    size_t length = 0;
    while (ascii_is_letter(line[length]) || ascii_is_digit(line[length]))
        length++;
    AUTO_FREE char *mnemonic = text_copy_part(line, length);
    for (char *letter = mnemonic; *letter; letter++)
        *letter = ascii_upper(*letter);
    if (length != MNEMONIC_LENGTH || !is_mnemonic(assembler->type, mnemonic))
        return error_set(error, PW_ERROR_USAGE, "`%s` is not an instruction of the %s", line,
                         assembler->type == CPU_6502 ? "6502" : "65C12");

    const char *operand = text_trim(line + length);
    int code = *operand ? NO_OPCODE : find_opcode(assembler->type, mnemonic, MODE_IMPLIED);
    if (code == NO_OPCODE && (!*operand || ascii_equal(operand, "A")))
        code = find_opcode(assembler->type, mnemonic, MODE_ACCUMULATOR);
    if (code != NO_OPCODE) {
        bytes[0] = (uint8_t)code;
        return 1;
    }
    if (!*operand || ascii_equal(operand, "A"))
        return error_set(error, PW_ERROR_USAGE, "%s needs an address or value", mnemonic);
    return assemble_with_operand(assembler, address, mnemonic, operand, bytes, error);
}

#include "traces/log_line.h"

#include "base/ascii.h"
#include "base/macros.h"

#include <string.h>

#define SPACES " \t"
enum { FLAGS_IN_THE_CHIP = 0xcf, MOST_DECIMAL_DIGITS = 18 };

const char *const log_format_names[] = {"pitwall", "beebjit", "b2", "MAME"};
const char *const log_column_names[] = {"pc", "mnemonic", "operand", "bytes",   "a",    "x",
                                        "y",  "s",        "p",       "address", "data", "cycles"};

struct scan {
    const char *text, *at;
    struct log_line *line;
};

static void set(struct scan *scan, enum log_column column, int64_t value, const char *where)
{
    scan->line->has |= 1U << column;
    scan->line->values[column] = column == COLUMN_P   ? value & FLAGS_IN_THE_CHIP
                                 : column == COLUMN_S ? value & 0xff
                                                      : value;
    scan->line->places[column] = (int)(where - scan->text);
}

static size_t read_number(const char *text, int base, int64_t *value)
{
    size_t digits = 0, most = base == 10 ? MOST_DECIMAL_DIGITS : 8;
    *value = 0;
    for (int digit; digits < most && (digit = ascii_digit_value(text[digits])) >= 0 && digit < base; digits++)
        *value = *value * base + digit;
    return ascii_is_alphanumeric(text[digits]) ? 0 : digits;
}

static void skip(struct scan *scan, size_t count)
{
    scan->at += count + strspn(scan->at + count, SPACES);
}

/* With `digits` 0, it is decimal and of any length. */
static bool take_number(struct scan *scan, enum log_column column, size_t digits)
{
    int64_t value;
    size_t length = read_number(scan->at, digits ? 16 : 10, &value);
    if (!length || (digits && length != digits))
        return false;
    set(scan, column, value, scan->at);
    skip(scan, length);
    return true;
}

static bool at_word(const struct scan *scan, const char *word)
{
    return ascii_compare(scan->at, word, strlen(word)) == 0 && !ascii_is_alphanumeric(scan->at[strlen(word)]);
}

static bool take_mnemonic(struct scan *scan)
{
    static const char documented[] = "ADC AND ASL BCC BCS BEQ BIT BMI BNE BPL BRA BRK BVC BVS CLC CLD CLI CLV CMP CPX "
                                     "CPY DEC DEX DEY EOR INC INX INY "
                                     "JMP JSR LDA LDX LDY LSR NOP ORA PHA PHP PHX PHY PLA PLP PLX PLY ROL ROR RTI RTS "
                                     "SBC SEC SED SEI STA STX STY STZ "
                                     "TAX TAY TRB TSB TSX TXA TXS TYA";
    char letters[4] = "";
    for (size_t i = 0; i < 3; i++)
        if (!ascii_is_letter(letters[i] = ascii_upper(scan->at[i])))
            return false;
    if (!ascii_is_alphanumeric(scan->at[3]) && strstr(documented, letters))
        set(scan, COLUMN_MNEMONIC, log_mnemonic(letters), scan->at);
    skip(scan, strcspn(scan->at, SPACES));
    return true;
}

/* Such as `($70),Y`. */
static void note_operand(struct scan *scan)
{
    const char *sign = scan->at + strspn(scan->at, "#(");
    int64_t value;
    if (*sign == '$' && read_number(sign + 1, 16, &value))
        set(scan, COLUMN_OPERAND, value, scan->at);
}

/* Takes up each such as `X=04`, wherever it is. */
static void note_labelled(struct scan *scan, const char *from)
{
    static const struct {
        const char *label;
        enum log_column column;
    } labels[] = {{"A", COLUMN_A},       {"X", COLUMN_X},          {"Y", COLUMN_Y},        {"S", COLUMN_S},
                  {"SP", COLUMN_S},      {"P", COLUMN_P},          {"EA", COLUMN_ADDRESS}, {"addr", COLUMN_ADDRESS},
                  {"data", COLUMN_DATA}, {"ticks", COLUMN_CYCLES}, {"CYC", COLUMN_CYCLES}, {"cycles", COLUMN_CYCLES}};
    for (const char *sign = from; (sign = strpbrk(sign, "=:")); sign++) {
        const char *label = sign;
        while (label > from && ascii_is_alphanumeric(label[-1]))
            label--;
        size_t length = (size_t)(sign - label);
        for (size_t i = 0; length && i < COUNT_OF(labels); i++) {
            int64_t value;
            if (ascii_compare(label, labels[i].label, length) == 0 && !labels[i].label[length] &&
                read_number(sign + 1 + (sign[1] == '$'), labels[i].column == COLUMN_CYCLES ? 10 : 16, &value))
                set(scan, labels[i].column, value, label);
        }
    }
}

/* `2048 D9CF  8D 00 0D  STA &0D00     A=40 X=00 Y=00 S=FD P=24 EA=0D00 data=40` */
static bool read_pitwall(struct scan *scan)
{
    if (!take_number(scan, COLUMN_CYCLES, 0) || !take_number(scan, COLUMN_PC, 4))
        return false;
    const char *first = scan->at;
    int64_t bytes[3], all = 1;
    unsigned count = 0;
    for (; count < 3 && read_number(scan->at, 16, &bytes[count]) == 2; skip(scan, 2))
        all = all << 8 | bytes[count++];
    if (!count && (at_word(scan, "IRQ") || at_word(scan, "NMI") || at_word(scan, "RESET")))
        scan->line->kind = LINE_INTERRUPT;
    else if (!take_mnemonic(scan))
        return false;
    if (count)
        set(scan, COLUMN_BYTES, all, first);
    /* The text may have a name in its place. */
    bool is_branch =
        count == 2 && ((bytes[0] & 0x1f) == 0x10 || scan->line->values[COLUMN_MNEMONIC] == log_mnemonic("BRA"));
    if (count > 1)
        set(scan, COLUMN_OPERAND,
            is_branch ? (scan->line->values[COLUMN_PC] + 2 + (int8_t)bytes[1]) & 0xffff
                      : bytes[1] | (count == 3 ? bytes[2] << 8 : 0),
            scan->at);
    if (scan->line->kind == LINE_INSTRUCTION)
        note_labelled(scan, scan->at);
    return true;
}

/* Each flag that is set has its letter in capitals, up to the end of the word or the bracket. */
static void note_flags(struct scan *scan, const char *letters, size_t length)
{
    static const char bits[] = "CZID--VN";
    int64_t flags = 0;
    for (size_t i = 0; i < length; i++) {
        const char *bit = strchr(bits, letters[i] == 'O' ? 'V' : letters[i]);
        flags |= bit ? 1 << (bit - bits) : 0;
    }
    set(scan, COLUMN_P, flags, letters);
}

/* `[ITRP] D9CF: STA $0D00      [A=40 X=00 Y=00 S=FD F=  I  1  ] [ticks=2] [addr=0D00 val=FF]` */
static bool read_beebjit(struct scan *scan)
{
    const char *tag = strchr(scan->at, '['), *end = tag ? strchr(tag, ']') : NULL,
               *flags = end ? strstr(end, " F=") : NULL;
    if (!flags || ascii_compare(tag, "[SUB", 4) == 0) /* That is a cycle in the middle of an instruction. */
        return false;
    scan->at = end;
    skip(scan, 1);
    if (!take_number(scan, COLUMN_PC, 4) || *scan->at != ':')
        return false;
    skip(scan, 1);
    scan->line->kind = at_word(scan, "IRQ") ? LINE_INTERRUPT : LINE_INSTRUCTION;
    if (!take_mnemonic(scan))
        return false;
    note_operand(scan);
    note_labelled(scan, scan->at);
    note_flags(scan, flags + 3, strcspn(flags + 3, "]"));
    return true;
}

/* ``$d9cf`o``, or from earlier releases ``o`$d9cf``, ``o`d9cf``, `o.d9cf` or `d9cf`. */
static bool take_b2_address(struct scan *scan)
{
    size_t hint = strcspn(scan->at, SPACES ":$`.");
    if (scan->at[hint] == '`' || scan->at[hint] == '.')
        scan->at += hint + 1;
    scan->at += *scan->at == '$';
    return take_number(scan, COLUMN_PC, 4);
}

/* ``H   2048  $d9cf`o: sta  $0d00 [$0d00`m]   A=40 X=00 Y=00 S=fd P=nvdIzc (D=40)``, with or without the cycles and
 * the registers' names. Its operands are left alone: they are rebuilt from latches that an interrupt overwrites. */
static bool read_b2(struct scan *scan)
{
    static const char flags[] = "nvdizc";
    skip(scan, at_word(scan, "H")); /* A second processor's have P. */
    if (ascii_is_space(scan->at[strspn(scan->at, "0123456789")]))
        take_number(scan, COLUMN_CYCLES, 0);
    const char *colon = strchr(scan->at, ':');
    if (!colon || !take_b2_address(scan))
        return false;
    scan->at = colon + 1;
    skip(scan, *scan->at == '*');
    if (!take_mnemonic(scan))
        return false;
    const char *words[5] = {0}; /* the last few */
    for (; *scan->at; skip(scan, strcspn(scan->at, SPACES))) {
        memmove(words, words + 1, sizeof words - sizeof *words);
        words[4] = scan->at + (scan->at[1] == '=' ? 2 : 0);
        if (!words[0] || ascii_compare(words[4], flags, strlen(flags)) != 0)
            continue;
        note_flags(scan, words[4], strlen(flags));
        for (enum log_column column = COLUMN_A; column <= COLUMN_S; column++) {
            scan->at = words[column - COLUMN_A];
            if (!take_number(scan, column, 2))
                return false;
        }
        return true;
    }
    return false;
}

/* `D9CF: sta $0d00`, after whatever `tracelog` was told to put first; or `(loops for 1270 instructions)` */
static bool read_mame(struct scan *scan)
{
    static const char fold[] = "(loops for ";
    if (ascii_compare(scan->at, fold, strlen(fold)) == 0) {
        scan->line->kind = LINE_FOLD;
        return read_number(scan->at + strlen(fold), 10, &scan->line->folded) && scan->line->folded > 0;
    }
    for (const char *colon = scan->at; (colon = strchr(colon, ':')); colon++) {
        scan->at = colon - MIN(colon - scan->text, 4);
        if (!ascii_is_space(colon[1]) || (scan->at > scan->text && scan->at[-1] == '$') ||
            !take_number(scan, COLUMN_PC, 4))
            continue;
        skip(scan, 1);
        if (!take_mnemonic(scan))
            continue;
        note_operand(scan);
        note_labelled(scan, scan->text);
        return true;
    }
    return false;
}

bool log_line_read(enum log_format format, const char *text, struct log_line *line)
{
    static bool (*const readers[])(struct scan *) = {read_pitwall, read_beebjit, read_b2, read_mame};
    *line = (struct log_line){0};
    return readers[format](&(struct scan){text, text + strspn(text, SPACES), line});
}

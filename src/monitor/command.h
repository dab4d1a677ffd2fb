/* How a command is declared, reads its arguments, moves the machine and prints. Each file of commands has one table,
 * listed in command.c. */
#ifndef PITWALL_MONITOR_COMMAND_H
#define PITWALL_MONITOR_COMMAND_H
#include "base/ascii.h"
#include "base/containers.h"
#include "base/text.h"
#include "debug/memory.h"
#include "debug/survey.h"
#include "emulator/emulator.h"
#include "monitor/monitor.h"
#include "symbols/symbols.h"

/* One use of a command. */
struct call {
    const struct command *command;
    const char *rest; /* the arguments not yet read, with no comment and no space at either end */
    char format;      /* the letter in print/x, or 0 */
    struct pw_error *error;
    struct monitor *monitor;
    struct emulator *emulator;
    struct debugger *debugger;
    struct machine *machine;
    struct history *history;
    struct symbols *symbols;
};

struct command {
    const char *name, *short_name; /* the latter may be NULL */
    const char *usage;             /* what follows the name: "ADDR [LENGTH]" */
    const char *summary;           /* one short line, with no full stop */
    const char *help;              /* whole lines, ending with examples indented by two spaces */
    /* Reads all its arguments, up to args_end, before it changes anything. It never runs the machine: see call_move. */
    bool (*run)(struct call *call);
    const char *formats; /* the letters that may follow a slash, or NULL */
    bool repeats;        /* Return at the prompt does it again */
};

struct command_table {
    const char *title;
    const struct command *commands;
    size_t count;
};

/* Through all the tables; NULL past the last. */
const struct command *command_at(size_t index);
/* By name or short name, in any case. */
const struct command *command_find(const char *name, struct pw_error *error);

/* Arguments. Those that fail set the call's error. Release a string that is returned with free. */

bool args_remain(const struct call *call);
/* Fails if any remain. */
bool args_end(struct call *call);
/* Fails, with the command's usage. */
bool args_usage(struct call *call);
/* Takes this word, in any case, or this punctuation, if it is next. */
bool args_take(struct call *call, const char *word);
/* Whether this word is next where a value might be, and is not the name of a symbol or variable. */
bool args_at_keyword(const struct call *call, const char *word);
/* Takes one of a list of words that ends with NULL. */
bool args_choice(struct call *call, const char *const *words, unsigned *index);
/* Up to the next space, or in quotes: a file's name, for one. */
char *args_word(struct call *call);
/* The same, as the last argument. */
char *args_last_word(struct call *call);
/* In quotes, with \r, \" and \\. */
char *args_string(struct call *call);
/* An expression that runs as far as it can. */
struct expression *args_expression(struct call *call);
/* An array of expressions between commas. */
struct expression **args_expressions(struct call *call, bool for_breakpoint);
void expressions_free(struct expression ***list);
#define AUTO_EXPRESSIONS SCOPED(expressions_free) struct expression **
bool args_value(struct call *call, int64_t *value);
/* One of several values that spaces separate, so `&70 &10` and `1 -1` are two. `what` names it in messages. */
bool args_number(struct call *call, const char *what, int64_t least, int64_t most, int64_t *value);
/* -128 to 255. */
bool args_byte(struct call *call, uint8_t *byte);
bool args_duration(struct call *call, uint64_t *cycles);
/* An optional `if EXPR`, and then the end. */
bool args_condition(struct call *call, struct breakpoint *breakpoint);
/* An optional `within DURATION`, and then the end. */
bool args_limit(struct call *call, uint64_t *limit);
/* In the largest unit that is exact, such as "500ms". */
char *duration_text(uint64_t cycles);

struct place {
    enum memory_space space;
    uint16_t first, last;
};

/* ADDR, or ADDR..LAST, either perhaps as 14:&8003. Unless `anchor` is NULL it takes the expressions, as they are. */
bool args_address(struct call *call, struct place *place, struct anchor *anchor);
bool args_range(struct call *call, struct place *place, struct anchor *anchor);
/* `bank N`, if it is next. Where `may_be_value`, a symbol or variable called bank comes first. */
bool args_bank(struct call *call, struct place *place, bool may_be_value);
/* Whether there is another argument, other than that. */
bool args_more_than_bank(const struct call *call);
/* FILE:LINE, unless that is a symbol's name, an address in a bank or part of a ?: expression. */
bool args_at_source_line(const struct call *call);
/* Returns the file. */
char *args_source_line(struct call *call, unsigned *line);

/* Moving */

/* Takes over when a motion has halted or been interrupted. It is the rest of its command, and may move again. */
typedef bool sequel_function(struct call *call, const struct halt *halt);

/* What a command keeps while the machine moves. It starts as zeros, and what it points to is freed at the end. */
struct task {
    struct motion_plan plan; /* the latest */
    uint64_t limit, cycles_left;
    struct expression *expression;
    char *goal; /* what is being waited for, in words */
    char *text;
    size_t done; /* of the text */
    int key;
};

struct task *call_task(const struct call *call);
/* Fails among a breakpoint's commands, as the next two then do. It is for a command that gives input first. */
bool call_may_take_time(struct call *call);
/* The last thing that a command or sequel does. Returns true. */
bool call_move(struct call *call, struct motion_plan plan, sequel_function *sequel);

/* Likewise, for a survey, which it takes over. Nothing follows if that is interrupted. */
typedef bool survey_sequel_function(struct call *call, const struct pw_survey *survey);
bool call_survey(struct call *call, struct pw_survey *survey, survey_sequel_function *sequel);

/* Output: one or more lines, to which a last line feed is added if it is missing. Control codes are made harmless. */

void monitor_print(struct monitor *monitor, const char *format, ...) PRINTF_LIKE(2);
void monitor_notice(struct monitor *monitor, const char *format, ...) PRINTF_LIKE(2);

/* What a file of commands keeps between calls, under a constant name. NULL until set; freed when it is replaced, and
 * with the monitor, while the emulator still stands. */
void *monitor_part(const struct monitor *monitor, const char *name);
void monitor_set_part(struct monitor *monitor, const char *name, void *part, void (*release)(void *part));
#endif

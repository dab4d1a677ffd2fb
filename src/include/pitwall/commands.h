/* The monitor language, which is in monitor.md, and what a prompt for it needs. */
#ifndef PITWALL_COMMANDS_H
#define PITWALL_COMMANDS_H
#include <pitwall/types.h>

PW_BEGIN_DECLARATIONS

/* What commands print, and every notice, goes to the output function, if there is one. That may make only the calls
 * that take a const machine. */
void pw_set_output(struct pw_machine *machine, pw_output_function *output, void *context);

/* One line or several. Those of a block, such as `repeat`, are kept, from call to call, until its `end`. */
bool pw_command(struct pw_machine *machine, const char *line, struct pw_error *error);
bool pw_script(struct pw_machine *machine, const char *path, struct pw_error *error);
/* The status if `quit` ended the last command or script, and otherwise -1. The machine can still be used. */
int pw_quit_status(const struct pw_machine *machine);

/* For commands that are to be given later. Outputs are kept, from now on, off the scripts, symbols, sources and ROMs
 * that they name. `take` may be NULL; it is given each of those files, and any other that is there and that they would
 * read. */
typedef void pw_path_function(void *context, const char *path);
void pw_foresee_command(struct pw_machine *machine, const char *line, pw_path_function *take, void *context);
void pw_foresee_script(struct pw_machine *machine, const char *path, pw_path_function *take, void *context);

/* pw_command and pw_script, for a program with a loop of its own: nothing runs until pw_advance. Between two advances
 * you may look, give input, rewind and restore; until it has ended, other commands and pw_run are refused. */
bool pw_begin_command(struct pw_machine *machine, const char *line, struct pw_error *error);
bool pw_begin_script(struct pw_machine *machine, const char *path, struct pw_error *error);
/* Likewise, for pw_run. */
bool pw_begin_run(struct pw_machine *machine, uint64_t cycles, struct pw_error *error);

enum pw_progress {
    PW_DONE, /* or nothing was begun */
    PW_BUSY,
    PW_FAILED,
    PW_STOPPED, /* a run or motion has ended early: pw_last_halt says why */
};
/* Goes on for about `budget` cycles, or as much other work, and does not call the field hook. The sizes of the budgets
 * never change the result. With none, commands still run until one moves the machine. */
enum pw_progress pw_advance(struct pw_machine *machine, uint64_t budget, struct pw_error *error);
bool pw_is_busy(const struct pw_machine *machine);
/* Ends what was begun, with every block and script round it. */
void pw_interrupt(struct pw_machine *machine);
/* The cycles that it has run forwards. Unlike pw_cycles this never jumps, so keep time by it. */
uint64_t pw_cycles_run(const struct pw_machine *machine);

/* Whether the lines so far are waiting for the `end` of a block. */
bool pw_in_block(const struct pw_machine *machine);
void pw_abandon_block(struct pw_machine *machine);

enum pw_manner {
    PW_SCRIPTED,         /* as a machine starts */
    PW_PROMPT,           /* commands have no default time limit, and always say where they stopped */
    PW_PROMPT_IN_COLOUR, /* and their output has ANSI colours */
    PW_IN_EDITOR,        /* as PW_PROMPT, but coming to it shows nothing */
};
/* Coming to a prompt shows where the machine is, and leaving one abandons an open block. */
void pw_set_manner(struct pw_machine *machine, enum pw_manner manner);
/* What an empty line should do, now that this one has been run; or NULL. Release it with pw_free. */
char *pw_sequel(struct pw_machine *machine, const char *line);
/* The words that could stand for the one that ends the line, sorted and ended by NULL. `start` takes the place of that
 * word. One pw_free releases them all. */
char **pw_complete(struct pw_machine *machine, const char *line, size_t *start);
/* Whether one of those words is a command or one of its keywords, rather than a name. */
bool pw_is_keyword(struct pw_machine *machine, const char *line, const char *word);

PW_END_DECLARATIONS
#endif

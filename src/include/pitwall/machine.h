/* Making a machine and running it, and its memory and registers. */
#ifndef PITWALL_MACHINE_H
#define PITWALL_MACHINE_H
#include <pitwall/types.h>

PW_BEGIN_DECLARATIONS

/* Of the library that is loaded, as "MAJOR.MINOR.PATCH". */
const char *pw_version(void);

/* Switches a machine on. Each string may be NULL for the default. `model` is "b", "b-1770" or "master". `firmware` is
 * "acorn" or "open"; the default is Acorn's if its ROMs are found. They are looked for under `rom_folder`, else
 * $PITWALL_ROMS, else the user's data folder. */
struct pw_machine *pw_create(const char *model, const char *firmware, const char *rom_folder, struct pw_error *error);
void pw_destroy(struct pw_machine *machine);

/* As pw_create names them. Restoring a state may change the firmware. */
const char *pw_model(const struct pw_machine *machine);
const char *pw_firmware(const struct pw_machine *machine);
/* If pw_create fell back on the open firmware: which of Acorn's ROMs it lacked, and how to get them. Else NULL. */
const char *pw_missing_roms(const struct pw_machine *machine);

enum pw_feature { PW_KEYPAD, PW_BASIC, PW_TAPE };
/* Whether this model, with the firmware that it has now, can do that. */
bool pw_has(const struct pw_machine *machine, enum pw_feature feature);

/* Runs to the first boundary between instructions that is at least that far on, unless something stops it. */
enum pw_stop pw_run(struct pw_machine *machine, uint64_t cycles);
/* Since power-on. */
uint64_t pw_cycles(const struct pw_machine *machine);
/* The hook is called after each PW_CYCLES_PER_FIELD that pw_run or a command runs; NULL removes it. It may look, give
 * input, save and restore. It must not destroy its machine, and its pw_run, pw_command and pw_script are refused. */
void pw_set_field_hook(struct pw_machine *machine, pw_field_function *hook, void *context);

/* A peek disturbs nothing. A poke to I/O is a bus write that takes no time. */
uint8_t pw_peek(const struct pw_machine *machine, uint16_t address);
void pw_poke(struct pw_machine *machine, uint16_t address, uint8_t value);
uint16_t pw_get_register(const struct pw_machine *machine, enum pw_register name);
void pw_set_register(struct pw_machine *machine, enum pw_register name, uint16_t value);

/* No command or call writes over a disc or tape image, or over a file that the machine has needed. This adds a file of
 * yours to those; `role` reads as "the sound of this run" in the refusal. */
void pw_protect_file(struct pw_machine *machine, const char *path, const char *role);
/* Puts a file that you mean to write to the same test. */
bool pw_may_write(struct pw_machine *machine, const char *path, struct pw_error *error);

/* Releases what a call has handed over to you. */
void pw_free(void *memory);

PW_END_DECLARATIONS
#endif

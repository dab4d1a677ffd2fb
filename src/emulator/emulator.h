/* One machine with its history, symbols, debugger, game and media. Nothing here waits: a motion of its debugger runs
 * for as long as it is told, and says why it stopped. */
#ifndef PITWALL_EMULATOR_EMULATOR_H
#define PITWALL_EMULATOR_EMULATOR_H
#include "base/host.h"
#include "debug/debugger.h"

/* The layers above use the parts directly, wherever no other part has to know. */
struct emulator {
    struct machine *machine;
    struct history *history;
    struct debugger *debugger;
    struct host_files *files;
    struct game *game;
    struct ports *ports;
    struct disc_box *discs;
    struct display *display; /* NULL unless every field is drawn */
    struct audio *audio;     /* NULL unless sound is made */
    pw_output_function *output;
    void *output_context;
    struct pw_image *origins[2]; /* without their bytes: what each drive was last given from a file, or NULL */
    char *rom_folder;            /* as given to pw_create */
    bool boots_from_tape, has_bundled_symbols;
};

/* Copies the ROMs and switches on. */
struct emulator *emulator_new(const struct model *model, const struct rom_set *roms);
void emulator_free(struct emulator *emulator);

/* One line, to which it adds the line feed, on the PW_NOTICE channel. */
void emulator_notice(struct emulator *emulator, const char *format, ...) PRINTF_LIKE(2);

/* Logs and applies an input, unless it is out of range. */
void emulator_input(struct emulator *emulator, enum input_kind kind, unsigned target, uint64_t value);
/* Queues all of some UTF-8 text for the typist, or none of it. */
bool emulator_type(struct emulator *emulator, const char *text, struct pw_error *error);

/* A failure leaves the machine as it was. */
bool emulator_restore(struct emulator *emulator, struct bytes state, struct pw_error *error);
bool emulator_replay(struct emulator *emulator, struct bytes recording, uint64_t *end, struct pw_error *error);
bool emulator_replay_next(struct emulator *emulator, uint64_t *end);
bool emulator_restore_file(struct emulator *emulator, const char *path, struct pw_error *error);
bool emulator_save_file(struct emulator *emulator, const char *path, struct pw_error *error);
/* Writes the picture as a PNG file. */
bool emulator_screenshot(struct emulator *emulator, const char *path, struct pw_error *error);
#endif

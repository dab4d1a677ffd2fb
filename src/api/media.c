/* Putting discs and tapes in, and starting them. */
#include "api/bundled.h"
#include "api/disc_keeper.h"
#include "api/given.h"
#include "api/parts.h"
#include "api/program.h"
#include "api/recogniser.h"
#include "machine/keys.h"
#include "machine/state.h"
#include "media/image_type.h"
#include "symbols/symbols.h"

#define BUNDLED_DISC "slipstream.ssd"

struct image *program_read_image(const char *path, const char *format, const char *member, struct pw_error *error)
{
    struct image image = {0};
    if (!image_read(path, &(struct image_options){format, member}, &image, error))
        return NULL;
    return g_memdup2(&image, sizeof image);
}

void program_free_image(struct image *image)
{
    if (image)
        image_clear(image);
    g_free(image);
}

bool program_is_named_like_an_image(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return image_format_of_name(path) != IMAGE_FORMATS || g_str_has_suffix(lower, ".zip");
}

bool program_image_is_tape(const struct image *image)
{
    return image->kind == IMAGE_TAPE;
}

bool program_image_is_double_density(const struct image *image)
{
    return image->kind == IMAGE_DISC && image_is_double_density(image);
}

static bool check_drive(unsigned drive, struct pw_error *error)
{
    return drive < FLOPPY_DRIVES || error_set(error, PW_ERROR_USAGE, "there is no drive %u; choose 0 or 1", drive);
}

static bool insert_tape(struct pw_machine *machine, const char *path, const struct image *image, struct pw_error *error)
{
    uint64_t id;
    if (!tape_shelf_add(machine_tape_shelf(machine->machine), image->name, image->bytes, &id, error))
        return false;
    if (!program_has_acorn_firmware(machine))
        return error_set(error, PW_ERROR_USAGE,
                         "%s: the open firmware cannot read tapes; they need Acorn's ROMs: see `pitwall roms fetch`",
                         path);
    parts_input(machine, INPUT_TAPE, 0, id);
    machine->boots_from_tape = true;
    return true;
}

static void insert_disc(struct pw_machine *machine, unsigned drive, struct disc_label label)
{
    parts_input(machine, INPUT_DISC, drive + FLOPPY_DRIVES * label.twin, label.id);
    if (drive == 0)
        machine->boots_from_tape = false;
}

bool program_insert(struct pw_machine *machine, unsigned drive, const char *path, const struct image *image,
                    struct pw_error *error)
{
    struct disc_label label;
    if (program_image_is_tape(image))
        return insert_tape(machine, path, image, error);
    if (!check_drive(drive, error))
        return false;
    if (image_is_double_density(image) && machine_model(machine->machine)->floppy_board == FLOPPY_8271)
        return error_set(error, PW_ERROR_USAGE,
                         "%s: this is a double-density disc, which model b's 8271 cannot read; use --model master or "
                         "--model b-1770",
                         path);
    if (!disc_shelf_add(machine_disc_shelf(machine->machine), image, &label.id, error) ||
        !disc_keeper_admit(machine->keeper, drive, path, image, &label, error))
        return false;
    insert_disc(machine, drive, label);
    return true;
}

bool pw_insert(struct pw_machine *machine, unsigned drive, const char *path, struct pw_error *error)
{
    if (!GIVEN(machine, error))
        return false;
    if (!path) {
        if (!check_drive(drive, error))
            return false;
        disc_keeper_note(machine->keeper);
        insert_disc(machine, drive, (struct disc_label){0});
        return true;
    }
    struct image *image = program_read_image(path, NULL, NULL, error);
    bool inserted = image && program_insert(machine, drive, path, image, error);
    program_free_image(image);
    return inserted;
}

static uint64_t shelve_bundled_game(struct pw_machine *machine)
{
    const struct bundled_file *file = bundled_file(BUNDLED_DISC);
    g_autoptr(GBytes) bytes = g_bytes_new_static(file->bytes, file->size);
    struct image image = {0};
    uint64_t id = 0;
    if (image_from_bytes(file->name, bytes, NULL, &image, NULL))
        disc_shelf_add(machine_disc_shelf(machine->machine), &image, &id, NULL);
    image_clear(&image);
    return id;
}

/* Reading the debug file would take longer than all the rest of starting, and a player never needs it. */
static void load_bundled_symbols(struct pw_machine *machine)
{
    struct symbols *symbols = monitor_symbols(machine->monitor);
    for (const struct bundled_file *file = bundled_files; file->name; file++)
        if (g_str_has_suffix(file->name, ".s") || g_str_has_suffix(file->name, ".inc"))
            symbols_add_source(symbols, file->name, (const char *)file->bytes);
    const struct bundled_file *debug = bundled_file("slipstream.dbg");
    symbols_load_text_lazily(symbols, debug->name, (const char *)debug->bytes);
}

bool pw_insert_bundled_game(struct pw_machine *machine, struct pw_error *error)
{
    if (!GIVEN(machine, error))
        return false;
    struct disc_label label = {.id = shelve_bundled_game(machine)};
    load_bundled_symbols(machine);
    if (!disc_keeper_admit(machine->keeper, 0, NULL, NULL, &label, error))
        return false;
    insert_disc(machine, 0, label);
    return true;
}

void program_recognise_bundled_game(struct pw_machine *machine)
{
    if (machine_state(machine->machine)->floppy.drives[0].inserted == shelve_bundled_game(machine))
        load_bundled_symbols(machine);
}

bool program_choose_track(struct pw_machine *machine, const char *name, struct pw_error *error)
{
    return recogniser_choose_track(machine->recogniser, name, error);
}

/* Presses Break alone, waits for the prompt, and types. */
static void start_by_typing(struct pw_machine *machine, const char *commands)
{
    if (pw_cycles(machine) > 0) {
        pw_set_key(machine, KEY_BREAK, true);
        pw_set_key(machine, KEY_BREAK, false);
    }
    parts_input(machine, INPUT_TYPE, 0, TYPIST_PAUSE);
    parts_input(machine, INPUT_TYPE, 0, TYPIST_PAUSE);
    pw_type(machine, commands, NULL);
}

static void start_tape(struct pw_machine *machine, const struct tape *tape)
{
    struct tape_file file = {.is_basic = true};
    tape_first_file(tape, &file);
    g_autofree char *commands = g_strconcat(file.is_300_baud ? "*TAPE 3\r" : "*TAPE\r", "PAGE=&E00\r",
                                            file.is_basic ? "CHAIN\"\"\r" : "*RUN\r", NULL);
    start_by_typing(machine, commands);
}

void pw_boot(struct pw_machine *machine)
{
    if (!machine)
        return;
    const struct machine_state *state = machine_state(machine->machine);
    const struct tape *tape = tape_shelf_find(machine_tape_shelf(machine->machine), state->serial.deck.tape_id);
    const struct image *disc = disc_shelf_image(machine_disc_shelf(machine->machine), state->floppy.drives[0].disc);
    parts_input(machine, INPUT_TYPE, 0, TYPIST_CANCEL);
    if (machine->boots_from_tape && tape) {
        start_tape(machine, tape);
        return;
    }
    g_autofree char *commands = recogniser_start_commands(machine->recogniser);
    if (commands)
        start_by_typing(machine, commands);
    else /* A held with Shift picks ADFS. */
        parts_input(machine, INPUT_BOOT, disc && image_is_double_density(disc) ? (unsigned)key_by_name("A") : KEY_SHIFT,
                    0);
}

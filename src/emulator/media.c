#include "emulator/media.h"

#include "base/text.h"
#include "emulator/bundled.h"
#include "emulator/bundled_symbols.h"
#include "emulator/disc_box.h"
#include "emulator/firmware.h"
#include "game/game.h"
#include "machine/keys.h"
#include "machine/state.h"
#include "media/dfs.h"

void emulator_free_image(struct pw_image *image)
{
    if (!image)
        return;
    image_clear(&image->image);
    free(image->path);
    free(image->format);
    free(image->member);
    free(image);
}

bool emulator_read_image(const char *path, const struct image_options *options, struct image *image,
                         struct pw_error *error)
{
    AUTO_BUFFER bytes = {0};
    return host_read_file(path, image_size_limit(path), &bytes, error) &&
           image_from_bytes(path, buffer_bytes(&bytes), options, image, error);
}

static bool check_drive(unsigned drive, struct pw_error *error)
{
    return drive < FLOPPY_DRIVES || error_set(error, PW_ERROR_USAGE, "there is no drive %u; choose 0 or 1", drive);
}

static bool insert_tape(struct emulator *emulator, const char *path, const struct image *image, struct pw_error *error)
{
    uint64_t id;
    if (!tape_shelf_add(machine_tape_shelf(emulator->machine), image->name, image->bytes, &id, error))
        return false;
    if (!firmware_has_tape(machine_roms(emulator->machine)))
        return error_set(error, PW_ERROR_USAGE, "%s: this machine's ROMs have no tape filing system", path);
    emulator_input(emulator, INPUT_TAPE, 0, id);
    emulator->boots_from_tape = true;
    return true;
}

static void change_disc(struct emulator *emulator, unsigned drive, struct input input)
{
    emulator_free_image(memory_take(&emulator->origins[drive]));
    emulator_input(emulator, INPUT_DISC, input.target, input.value);
    if (drive != 0)
        return;
    emulator->boots_from_tape = false;
    bundled_symbols_follow_disc(emulator);
}

bool emulator_insert_disc(struct emulator *emulator, unsigned drive, unsigned number, struct pw_error *error)
{
    struct input input;
    if (!check_drive(drive, error) || !disc_box_label(emulator->discs, drive, number, &input, error))
        return false;
    change_disc(emulator, drive, input);
    return true;
}

static bool insert(struct emulator *emulator, unsigned drive, const struct pw_image *image, struct pw_error *error)
{
    const char *name = image->path ? image->path : image->image.name;
    if (image->path)
        host_protect(emulator->files, image->path, "a disc or tape image of this run");
    if (image->image.kind == IMAGE_TAPE)
        return insert_tape(emulator, name, &image->image, error);
    if (image_is_double_density(&image->image) && machine_model(emulator->machine)->floppy_board == FLOPPY_8271)
        return error_set(error, PW_ERROR_USAGE,
                         "%s: this is a double-density disc, which model b's 8271 cannot read; use --model master or "
                         "--model b-1770",
                         name);
    unsigned number;
    return check_drive(drive, error) && disc_box_admit(emulator->discs, drive, image, &number, error) &&
           emulator_insert_disc(emulator, drive, number, error);
}

/* Without its bytes. */
static struct pw_image *copy_origin(const struct pw_image *image)
{
    struct pw_image copy = {.path = text_copy(image->path),
                            .format = image->format ? text_copy(image->format) : NULL,
                            .member = image->member ? text_copy(image->member) : NULL};
    return memory_copy(&copy, sizeof copy);
}

bool emulator_insert(struct emulator *emulator, unsigned drive, const struct pw_image *image, struct pw_error *error)
{
    if (!insert(emulator, drive, image, error))
        return false;
    struct pw_image **origin = &emulator->origins[image->image.kind == IMAGE_TAPE ? 0 : drive];
    emulator_free_image(memory_take(origin));
    if (image->path)
        *origin = copy_origin(image);
    return true;
}

bool emulator_reload_media(struct emulator *emulator, struct pw_error *error)
{
    struct pw_image *images[FLOPPY_DRIVES] = {0};
    bool good = true;
    for (unsigned drive = 0; drive < FLOPPY_DRIVES && good; drive++) {
        const struct pw_image *origin = emulator->origins[drive];
        if (!origin)
            continue;
        images[drive] = copy_origin(origin);
        good = emulator_read_image(origin->path, &(struct image_options){origin->format, origin->member},
                                   &images[drive]->image, error);
    }
    for (unsigned drive = 0; drive < FLOPPY_DRIVES; drive++) {
        good = good && (!images[drive] || emulator_insert(emulator, drive, images[drive], error));
        emulator_free_image(images[drive]);
    }
    if (good)
        emulator_boot(emulator);
    return good;
}

bool emulator_insert_file(struct emulator *emulator, unsigned drive, const char *path, const char *member,
                          struct pw_error *error)
{
    if (!path) {
        if (!check_drive(drive, error))
            return false;
        change_disc(emulator, drive, (struct input){INPUT_DISC, (uint16_t)drive, 0});
        return true;
    }
    AUTO_IMAGE(image);
    return emulator_read_image(path, &(struct image_options){NULL, member}, &image, error) &&
           emulator_insert(emulator, drive, &(struct pw_image){image, .path = (char *)path, .member = (char *)member},
                           error);
}

bool emulator_insert_bundled_game(struct emulator *emulator, struct pw_error *error)
{
    const struct bundled_file *file = bundled_file(BUNDLED_DISC);
    struct image image = {.format = IMAGE_SSD, .name = BUNDLED_DISC, .bytes = {file->bytes, file->size}};
    return emulator_insert(emulator, 0, &(struct pw_image){.image = image}, error);
}

/* Presses Break alone, waits for the prompt, and types. */
static void start_by_typing(struct emulator *emulator, const char *commands)
{
    emulator_input(emulator, INPUT_BOOT, KEY_SHIFT, BOOT_ALONE);
    emulator_input(emulator, INPUT_TYPE, 0, TYPIST_PAUSE);
    emulator_input(emulator, INPUT_TYPE, 0, TYPIST_PAUSE);
    emulator_type(emulator, commands, NULL);
}

static void start_tape(struct emulator *emulator, const struct tape *tape)
{
    struct tape_file file = {.is_basic = true};
    tape_first_file(tape, &file);
    AUTO_FREE char *commands =
        text_format("*TAPE%s\rPAGE=&E00\r%s\r", file.is_300_baud ? " 3" : "", file.is_basic ? "CHAIN\"\"" : "*RUN");
    start_by_typing(emulator, commands);
}

static bool starts_itself(const struct image *disc)
{
    struct catalogue *catalogue = dfs_read(disc, 0, NULL);
    bool has_boot_option = !catalogue || catalogue->boot_option != 0;
    catalogue_free(catalogue);
    return has_boot_option;
}

void emulator_boot(struct emulator *emulator)
{
    const struct machine_state *state = machine_state(emulator->machine);
    const struct tape *tape = tape_shelf_find(machine_tape_shelf(emulator->machine), state->serial.deck.tape_id);
    const struct image *disc = disc_shelf_image(machine_disc_shelf(emulator->machine), state->floppy.drives[0].disc);
    emulator_input(emulator, INPUT_TYPE, 0, TYPIST_CANCEL);
    if (emulator->boots_from_tape && tape) {
        start_tape(emulator, tape);
        return;
    }
    AUTO_FREE char *commands = game_start_commands(emulator->game, !disc || starts_itself(disc));
    if (commands)
        start_by_typing(emulator, commands);
    else /* A held with Shift picks ADFS. */
        emulator_input(emulator, INPUT_BOOT,
                       disc && image_is_double_density(disc) ? (unsigned)key_by_name("A") : KEY_SHIFT, 0);
}

/* A pw_machine's life, and the calls that pass straight to a layer below. */
#include "api/bundled.h"
#include "api/disc_keeper.h"
#include "api/given.h"
#include "api/parts.h"
#include "api/recogniser.h"
#include "api/rom_library.h"
#include "base/text.h"
#include "machine/audio.h"
#include "machine/display.h"
#include "machine/keys.h"
#include "symbols/symbols.h"

#include <string.h>

enum { FILING_SYSTEM_SLOT = 14 };

const char *pw_version(void)
{
    return PITWALL_VERSION;
}

static bool load_open_firmware(const struct model *model, struct rom_set *roms, struct pw_error *error)
{
    if (!model->runs_open_firmware)
        return error_set(
            error, PW_ERROR_USAGE,
            "the open firmware runs only on model b; model %s needs Acorn's ROMs: see `pitwall roms fetch`",
            model->name);
    memset(roms->banks, 0xff, sizeof roms->banks);
    memcpy(roms->banks[OS_SLOT], bundled_file("os.rom")->bytes, ROM_SIZE);
    memcpy(roms->banks[FILING_SYSTEM_SLOT], bundled_file("dfs.rom")->bytes, ROM_SIZE);
    roms->firmware = FIRMWARE_OPEN;
    return true;
}

static bool load_roms(const struct model *model, const char *firmware, const char *rom_folder, struct rom_set *roms,
                      struct pw_error *error)
{
    if (firmware && g_ascii_strcasecmp(firmware, "open") == 0)
        return load_open_firmware(model, roms, error);
    if (firmware && g_ascii_strcasecmp(firmware, "acorn") != 0)
        return error_set(error, PW_ERROR_USAGE, "there is no firmware \"%s\"; choose acorn or open", firmware);
    g_autofree char *folder = rom_library_folder(rom_folder);
    if (firmware || !model->runs_open_firmware)
        return rom_library_load(folder, model, roms, error);
    return rom_library_load(folder, model, roms, NULL) || load_open_firmware(model, roms, error);
}

static bool insert_for_monitor(void *machine, unsigned drive, const char *path, struct pw_error *error)
{
    return pw_insert(machine, drive, path, error);
}

static void boot_for_monitor(void *machine)
{
    pw_boot(machine);
}

static bool restore_for_monitor(void *machine, const uint8_t *bytes, size_t size, struct pw_error *error)
{
    return pw_restore(machine, bytes, size, error);
}

struct pw_machine *pw_create(const char *model_name, const char *firmware, const char *rom_folder,
                             struct pw_error *error)
{
    /* GLib 2.74 can refuse a good number if two threads read their first at once, so let that be one we ignore. */
    g_ascii_strtoull("0", NULL, 10);
    const struct model *model = model_name ? model_by_name(model_name, error) : model_by_id(MODEL_B);
    g_autofree struct rom_set *roms = g_new(struct rom_set, 1);
    if (!model || !load_roms(model, firmware, rom_folder, roms, error))
        return NULL;
    struct pw_machine *machine = g_new0(struct pw_machine, 1);
    machine->machine = machine_new(model, roms);
    machine->history = history_new(machine->machine);
    machine->monitor = monitor_new(machine->machine, machine->history);
    machine->keeper = disc_keeper_new(machine);
    machine->recogniser = recogniser_new(machine);
    monitor_set_media(machine->monitor,
                      (struct monitor_media){insert_for_monitor, boot_for_monitor, restore_for_monitor, machine});
    return machine;
}

void pw_destroy(struct pw_machine *machine)
{
    if (!machine)
        return;
    recogniser_free(machine->recogniser);
    disc_keeper_free(machine->keeper);
    monitor_free(machine->monitor);
    history_free(machine->history);
    machine_free(machine->machine);
    g_clear_pointer(&machine->display, display_free);
    g_clear_pointer(&machine->audio, audio_free);
    g_free(machine);
}

/* The monitor cannot be entered again from a function that it has called. */
static bool begin_work(struct pw_machine *machine, struct pw_error *error)
{
    if (machine->busy)
        return error_set(error, PW_ERROR_USAGE, "a hook or an output function cannot run its machine or give commands");
    machine->busy = true;
    return true;
}

enum pw_stop pw_run(struct pw_machine *machine, uint64_t cycles)
{
    if (!machine || !begin_work(machine, NULL))
        return PW_STOP_REFUSED;
    enum pw_stop stop = monitor_run(machine->monitor, cycles);
    machine->busy = false;
    return stop;
}

uint64_t pw_cycles(const struct pw_machine *machine)
{
    return machine ? machine_cycles(machine->machine) : 0;
}

void pw_set_field_hook(struct pw_machine *machine, pw_field_function *hook, void *context)
{
    if (machine)
        monitor_set_field_hook(machine->monitor, hook, context);
}

void parts_input(struct pw_machine *machine, enum input_kind kind, unsigned target, uint64_t value)
{
    struct input input = {.kind = (uint8_t)kind, .target = (uint16_t)target, .value = value};
    if (machine && target <= UINT16_MAX && machine_accepts(machine->machine, input))
        history_input(machine->history, input);
}

int pw_key_by_name(const char *name)
{
    return name ? key_by_name(name) : -1;
}

void pw_set_key(struct pw_machine *machine, int key, bool down)
{
    parts_input(machine, INPUT_KEY, (unsigned)key, down);
}

void pw_set_analog(struct pw_machine *machine, unsigned channel, uint16_t value)
{
    parts_input(machine, INPUT_ANALOG, channel, value);
}

void pw_set_fire(struct pw_machine *machine, unsigned button, bool down)
{
    parts_input(machine, INPUT_FIRE, button, down);
}

bool pw_type(struct pw_machine *machine, const char *text, struct pw_error *error)
{
    if (!GIVEN(machine, error) || !GIVEN(text, error))
        return false;
    g_autofree char *characters = keys_encode_text(text, error);
    if (!characters)
        return false;
    if (strlen(characters) > machine_typist_room(machine->machine))
        return error_set(error, PW_ERROR_LIMIT, "too much to type: there is room for %zu more characters",
                         machine_typist_room(machine->machine));
    for (const char *character = characters; *character; character++)
        parts_input(machine, INPUT_TYPE, 0, (uint8_t)*character);
    return true;
}

const uint8_t *pw_pixels(struct pw_machine *machine)
{
    return machine ? display_picture(history_picture(machine->history)) : NULL;
}

void pw_set_drawing(struct pw_machine *machine, bool drawing)
{
    if (!machine)
        return;
    if (drawing && !machine->display)
        machine->display = display_new();
    machine_set_display(machine->machine, drawing ? machine->display : NULL);
    if (!drawing)
        g_clear_pointer(&machine->display, display_free);
}

bool pw_set_sample_rate(struct pw_machine *machine, unsigned rate, struct pw_error *error)
{
    if (!GIVEN(machine, error))
        return false;
    struct audio *audio = rate ? audio_new(rate, error) : NULL;
    if (rate && !audio)
        return false;
    machine_set_audio(machine->machine, audio);
    g_clear_pointer(&machine->audio, audio_free);
    machine->audio = audio;
    return true;
}

size_t pw_take_samples(struct pw_machine *machine, int16_t *samples, size_t most)
{
    return machine && machine->audio && samples ? audio_take(machine->audio, samples, most) : 0;
}

uint8_t pw_peek(const struct pw_machine *machine, uint16_t address)
{
    return machine ? machine_peek(machine->machine, address) : 0;
}

void pw_poke(struct pw_machine *machine, uint16_t address, uint8_t value)
{
    parts_input(machine, INPUT_POKE, address, value);
}

uint16_t pw_get_register(const struct pw_machine *machine, enum pw_register name)
{
    return machine ? cpu_register(machine_cpu(machine->machine), name) : 0;
}

void pw_set_register(struct pw_machine *machine, enum pw_register name, uint16_t value)
{
    parts_input(machine, INPUT_REGISTER, name, value);
}

unsigned pw_add_breakpoint(struct pw_machine *machine, uint16_t address)
{
    return machine ? monitor_add_breakpoint(machine->monitor, address) : 0;
}

bool pw_delete_breakpoint(struct pw_machine *machine, unsigned number)
{
    return machine && monitor_delete_breakpoint(machine->monitor, number);
}

uint8_t *pw_save(struct pw_machine *machine, size_t *size)
{
    AUTO_BUFFER state = {0};
    if (!machine || !size || !history_save(machine->history, &state, NULL))
        return NULL;
    *size = state.size;
    return buffer_take(&state);
}

bool pw_restore(struct pw_machine *machine, const uint8_t *bytes, size_t size, struct pw_error *error)
{
    if (!GIVEN(machine, error) || !GIVEN(bytes, error))
        return false;
    disc_keeper_note(machine->keeper);
    if (!history_restore(machine->history, bytes, size, error))
        return false;
    disc_keeper_after_restore(machine->keeper);
    monitor_forget_last_stop(machine->monitor);
    return true;
}

void pw_free(void *memory)
{
    g_free(memory);
}

uint64_t pw_hash(struct pw_machine *machine)
{
    return machine ? machine_hash(machine->machine) : 0;
}

void pw_set_history(struct pw_machine *machine, bool enabled)
{
    if (machine)
        history_set_enabled(machine->history, enabled);
}

void pw_set_output(struct pw_machine *machine, pw_output_function *output, void *context)
{
    if (!machine)
        return;
    machine->output = output;
    machine->output_context = context;
    monitor_set_output(machine->monitor, output, context);
}

void parts_notice(struct pw_machine *machine, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *safe = text_printable(g_strchomp(text));
    g_autofree char *line = g_strconcat(safe, "\n", NULL);
    if (machine->output)
        machine->output(machine->output_context, PW_NOTICE, line);
}

bool pw_load_symbols(struct pw_machine *machine, const char *path, struct pw_error *error)
{
    if (!GIVEN(machine, error) || !GIVEN(path, error))
        return false;
    struct symbols *symbols = monitor_symbols(machine->monitor);
    if (!symbols_load_file(symbols, path, error))
        return false;
    if (symbols_warning(symbols))
        parts_notice(machine, "%s", symbols_warning(symbols));
    return true;
}

bool pw_command(struct pw_machine *machine, const char *line, struct pw_error *error)
{
    if (!GIVEN(machine, error) || !GIVEN(line, error) || !begin_work(machine, error))
        return false;
    bool good = monitor_command(machine->monitor, line, error);
    machine->busy = false;
    return good;
}

bool pw_script(struct pw_machine *machine, const char *path, struct pw_error *error)
{
    if (!GIVEN(machine, error) || !GIVEN(path, error) || !begin_work(machine, error))
        return false;
    bool good = monitor_script(machine->monitor, path, error);
    machine->busy = false;
    return good;
}

int pw_quit_status(const struct pw_machine *machine)
{
    return machine ? monitor_quit_status(machine->monitor) : -1;
}

bool pw_evaluate(struct pw_machine *machine, const char *expression, int64_t *value, struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(expression, error) && GIVEN(value, error) &&
           monitor_evaluate(machine->monitor, expression, value, error);
}

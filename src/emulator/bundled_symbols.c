#include "emulator/bundled_symbols.h"

#include "base/containers.h"
#include "base/text.h"
#include "emulator/bundled.h"
#include "machine/state.h"
#include "media/dfs.h"
#include "symbols/symbols.h"

#include <string.h>

#define DEBUG_FILE "slipstream.dbg"

static const struct image *disc_in_drive(struct emulator *emulator)
{
    struct machine *machine = emulator->machine;
    return disc_shelf_image(machine_disc_shelf(machine), machine_state(machine)->floppy.drives[0].disc);
}

static struct bytes boot_file(const struct catalogue *catalogue)
{
    for (size_t i = 0; catalogue && i < arrlenu(catalogue->files); i++)
        if (strcmp(catalogue->files[i].name, "$.!BOOT") == 0)
            return catalogue->files[i].bytes;
    return (struct bytes){0};
}

static bool holds_program(const struct image *disc)
{
    const struct bundled_file *file = bundled_file(BUNDLED_DISC);
    AUTO_IMAGE(bundled);
    image_from_bytes(file->name, (struct bytes){file->bytes, file->size}, NULL, &bundled, NULL);
    AUTO_CATALOGUE ours = dfs_read(&bundled, 0, NULL);
    AUTO_CATALOGUE theirs = dfs_read(disc, 0, NULL);
    struct bytes program = boot_file(ours), found = boot_file(theirs);
    return program.data && found.data && found.size == program.size &&
           memcmp(found.data, program.data, found.size) == 0;
}

/* Reading the debug file would take longer than all the rest of starting, and a player never needs it. */
static void load(struct symbols *symbols)
{
    for (const struct bundled_file *file = bundled_files; file->name; file++)
        if (text_ends_with(file->name, ".s") || text_ends_with(file->name, ".inc"))
            symbols_add_source(symbols, file->name, (const char *)file->bytes);
    symbols_load_text_lazily(symbols, DEBUG_FILE, (const char *)bundled_file(DEBUG_FILE)->bytes);
}

static void follow(struct emulator *emulator, bool may_forget)
{
    const struct image *disc = disc_in_drive(emulator);
    if (!disc || (emulator->has_bundled_symbols && !may_forget) || holds_program(disc) == emulator->has_bundled_symbols)
        return;
    struct symbols *symbols = debugger_symbols(emulator->debugger);
    emulator->has_bundled_symbols = !emulator->has_bundled_symbols;
    if (emulator->has_bundled_symbols)
        load(symbols);
    else
        symbols_forget(symbols, DEBUG_FILE);
    debugger_symbols_changed(emulator->debugger);
}

void bundled_symbols_follow_disc(struct emulator *emulator)
{
    follow(emulator, false);
}

void bundled_symbols_follow_state(struct emulator *emulator)
{
    follow(emulator, true);
}

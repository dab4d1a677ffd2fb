#include "symbols/symbols.h"

#include "api/handle.h"
#include "base/containers.h"
#include "base/text.h"

_Static_assert((int)PW_SYMBOL_NAME_LIMIT == SYMBOL_NAME_LIMIT && (int)PW_REACH_ROUTINE == REACH_ROUTINE,
               "as published");

static struct symbols *symbols_of(const struct pw_machine *machine)
{
    return debugger_symbols(machine->emulator->debugger);
}

bool pw_load_symbols(struct pw_machine *machine, const char *path, struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(path, error) &&
           debugger_load_symbols(machine->emulator->debugger, machine->emulator->files, path, error);
}

static char *decode(const char *name, const uint8_t *bytes, size_t size, struct pw_error *error)
{
    char *text = size <= SYMBOLS_FILE_LIMIT ? text_decode(bytes, size, error) : NULL;
    if (size > SYMBOLS_FILE_LIMIT)
        error_set(error, PW_ERROR_LIMIT, "is larger than the limit of %zu MB", SYMBOLS_FILE_LIMIT / MEGABYTES(1));
    if (!text)
        error_prefix(error, "%s", name);
    return text;
}

bool pw_load_symbol_bytes(struct pw_machine *machine, const char *name, const uint8_t *bytes, size_t size,
                          struct pw_error *error)
{
    if (!GIVEN(machine, error) || !GIVEN(name, error) || !GIVEN(bytes, error))
        return false;
    AUTO_FREE char *text = decode(name, bytes, size, error);
    return text && debugger_load_symbol_text(machine->emulator->debugger, name, text, error);
}

bool pw_load_source(struct pw_machine *machine, const char *path, struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(path, error) &&
           debugger_load_source(machine->emulator->debugger, machine->emulator->files, path, NULL, error);
}

bool pw_load_source_bytes(struct pw_machine *machine, const char *name, const uint8_t *bytes, size_t size,
                          struct pw_error *error)
{
    if (!GIVEN(machine, error) || !GIVEN(name, error) || !GIVEN(bytes, error))
        return false;
    AUTO_FREE char *text = decode(name, bytes, size, error);
    return text && debugger_load_source(machine->emulator->debugger, NULL, name, text, error);
}

bool pw_check_sources(const struct pw_machine *machine, struct pw_error *error)
{
    return GIVEN(machine, error) && symbols_check_sources(symbols_of(machine), error);
}

void pw_forget_source(struct pw_machine *machine, const char *name)
{
    if (!machine || !name)
        return;
    symbols_forget_source(symbols_of(machine), name);
    debugger_symbols_changed(machine->emulator->debugger);
}

bool pw_reload(struct pw_machine *machine, struct pw_error *error)
{
    return GIVEN(machine, error) && monitor_reload(machine->monitor, true, error);
}

unsigned pw_symbols_revision(const struct pw_machine *machine)
{
    return machine ? symbols_loads(symbols_of(machine)) : 0;
}

bool pw_evaluate(struct pw_machine *machine, const char *expression, int64_t *value, struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(expression, error) && GIVEN(value, error) &&
           debugger_evaluate(machine->emulator->debugger, expression, value, error);
}

bool pw_evaluate_place(struct pw_machine *machine, const char *expression, enum pw_space *space, uint16_t *address,
                       struct pw_error *error)
{
    if (!GIVEN(machine, error) || !GIVEN(expression, error) || !GIVEN(space, error) || !GIVEN(address, error))
        return false;
    struct scope scope = debugger_scope(machine->emulator->debugger, false);
    AUTO_EXPRESSION compiled = expression_compile(expression, &scope, error);
    int64_t value;
    if (!compiled || !expression_evaluate(compiled, machine->emulator->machine, &value, error))
        return false;
    if (value < 0 || value > UINT16_MAX)
        return error_set(error, PW_ERROR_USAGE, "the address is outside &0000 to &FFFF");
    *address = (uint16_t)value;
    *space = (enum pw_space)expression_space(compiled, *address);
    return true;
}

bool pw_find_symbol(const struct pw_machine *machine, const char *name, int64_t *value)
{
    return machine && name && value && symbols_find(symbols_of(machine), name, value);
}

const char *pw_symbol_name(const struct pw_machine *machine, size_t index)
{
    return machine ? symbols_name(symbols_of(machine), index) : NULL;
}

const char *pw_symbol_at(const struct pw_machine *machine, uint16_t address, enum pw_reach reach, unsigned *offset)
{
    unsigned unwanted;
    return machine ? symbols_at(symbols_of(machine), SPACE_CPU, address, (enum symbol_reach)reach,
                                offset ? offset : &unwanted)
                   : NULL;
}

char *pw_label_in(const struct pw_machine *machine, enum pw_space space, uint16_t address, enum pw_reach reach)
{
    if (!machine || !handle_knows_space(space, NULL))
        return NULL;
    return symbols_label(symbols_of(machine), (enum memory_space)space, address, (enum symbol_reach)reach);
}

char *pw_label(const struct pw_machine *machine, uint16_t address, enum pw_reach reach)
{
    return pw_label_in(machine, PW_SPACE_CPU, address, reach);
}

enum pw_content pw_content_at(const struct pw_machine *machine, uint16_t address)
{
    return machine ? symbols_content(symbols_of(machine), address) : PW_CONTENT_UNKNOWN;
}

bool pw_source_at(const struct pw_machine *machine, uint16_t address, struct pw_source_place *place)
{
    struct source_place found;
    if (!machine || !place || !symbols_source_at(symbols_of(machine), address, &found))
        return false;
    *place = (struct pw_source_place){found.file, found.line, found.address, found.differs};
    return true;
}

bool pw_source_find(const struct pw_machine *machine, const char *file, unsigned line, struct pw_source_place *place,
                    struct pw_error *error)
{
    struct source_place found;
    if (!GIVEN(machine, error) || !GIVEN(file, error) || !GIVEN(place, error) ||
        !symbols_source_find(symbols_of(machine), file, line, &found, error))
        return false;
    *place = (struct pw_source_place){found.file, found.line, found.address, found.differs};
    return true;
}

size_t pw_source_addresses(const struct pw_machine *machine, const struct pw_source_place *place, uint16_t *addresses,
                           size_t most)
{
    struct source_place found;
    if (!machine || !place || !place->file ||
        !symbols_source_find(symbols_of(machine), place->file, place->line, &found, NULL))
        return 0;
    AUTO_ARRAY uint16_t *all = symbols_source_addresses(symbols_of(machine), &found);
    for (size_t i = 0; addresses && i < most && i < arrlenu(all); i++)
        addresses[i] = all[i];
    return arrlenu(all);
}

const char *pw_source_file(const struct pw_machine *machine, size_t index)
{
    return machine ? symbols_source_file(symbols_of(machine), index) : NULL;
}

const char *pw_source_line(struct pw_machine *machine, const char *file, unsigned line)
{
    return machine && file ? symbols_source_line(symbols_of(machine), file, line) : NULL;
}

const char *pw_source_path(struct pw_machine *machine, const char *file)
{
    return machine && file ? symbols_source_path(symbols_of(machine), file) : NULL;
}

bool pw_add_source(struct pw_machine *machine, const char *name, const uint8_t *bytes, size_t size,
                   struct pw_error *error)
{
    if (!GIVEN(machine, error) || !GIVEN(name, error) || !GIVEN(bytes, error))
        return false;
    AUTO_FREE char *text = decode(name, bytes, size, error);
    if (text)
        symbols_add_source(symbols_of(machine), name, text);
    return text;
}

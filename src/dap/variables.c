/* What each list holds. */
#include "dap/variables.h"

#include <inttypes.h>
#include <string.h>

enum { PAGE_SIZE = 0x100, STACK_PAGE = 0x100, IO_START = 0xfc00, IO_END = 0xff00 };
enum { SHADOW_START = 0x3000, SIDEWAYS_START = 0x8000, OS_START = 0xc000 };

G_GNUC_PRINTF(3, 4)
static void add(GArray *list, struct variable variable, const char *name_format, ...)
{
    va_list arguments;
    va_start(arguments, name_format);
    g_vsnprintf(variable.name, sizeof variable.name, name_format, arguments);
    va_end(arguments);
    g_array_append_val(list, variable);
}

static struct variable text_variable(const char *text, int64_t children)
{
    struct variable variable = {.kind = VARIABLE_TEXT, .children = children};
    g_strlcpy(variable.text, text, sizeof variable.text);
    return variable;
}

static struct variable memory_variable(enum pw_space space, unsigned address, unsigned size)
{
    int64_t bytes = LIST_BYTES + (int64_t)space * SPACE_STEP + (int64_t)(size - 1) * MEMORY_SIZE + address;
    return (struct variable){
        .kind = VARIABLE_MEMORY, .place = {space, address}, .size = size, .children = size > 1 ? bytes : 0};
}

static const char *name_at(const struct dap *dap, unsigned address)
{
    return pw_symbol_at(dap->machine, (uint16_t)address, PW_REACH_EXACT, NULL);
}

static bool is_named(const struct dap *dap, enum pw_space space, unsigned address)
{
    g_autofree char *name = pw_label_in(dap->machine, space, (uint16_t)address, PW_REACH_EXACT);
    return name;
}

/* Symbols have no sizes, so a variable is taken to run to the next name. With none near, or in I/O, it is a byte. */
static struct variable labelled_variable(const struct dap *dap, enum pw_space space, unsigned address)
{
    unsigned end = address < PAGE_SIZE ? PAGE_SIZE : MIN(address + VARIABLE_SIZE_LIMIT + 1, MEMORY_SIZE);
    for (unsigned next = address + 1; next < end && (address < IO_START || address >= IO_END); next++)
        if (is_named(dap, space, next))
            return memory_variable(space, address, next - address);
    return memory_variable(space, address, 1);
}

bool variable_by_label(const struct dap *dap, const char *name, struct variable *found)
{
    g_autofree char *dotted = g_strconcat(*name == '.' ? "" : ".", name, NULL);
    enum pw_space space;
    uint16_t address;
    if (!pw_find_symbol(dap->machine, name, &(int64_t){0}) ||
        !pw_evaluate_place(dap->machine, dotted, &space, &address, NULL) || !is_named(dap, space, address))
        return false;
    *found = labelled_variable(dap, space, address);
    return true;
}

static const char *const register_names[] = {
    [PW_A] = "a", [PW_X] = "x", [PW_Y] = "y", [PW_S] = "s", [PW_P] = "p", [PW_PC] = "pc"};

static struct variable register_variable(unsigned name)
{
    return (struct variable){.kind = VARIABLE_REGISTER,
                             .target = name,
                             .size = name == PW_PC ? 2 : 1,
                             .children = name == PW_P ? LIST_FLAGS : 0};
}

static bool find_register(const struct dap *dap, const char *text, struct variable *found)
{
    bool is_taken = pw_find_symbol(dap->machine, text, &(int64_t){0});
    for (unsigned i = 0; i < G_N_ELEMENTS(register_names) && !is_taken; i++) {
        *found = register_variable(i);
        if (strcmp(text + (*text == '%'), register_names[i]) == 0)
            return true;
    }
    return false;
}

/* "?" with one value after it, or "word" with its brackets. The first group is the address. */
#define BYTE_OR_WORD "^(?|\\?\\s*((?:\\w+:)?(?:[&$%]?[\\w.@]+|(\\((?:[^()]|(?2))*+\\))))|word\\s*((?2)))$"

bool variable_by_expression(struct dap *dap, const char *text, struct variable *found, struct pw_error *error)
{
    g_autoptr(GRegex) pattern = g_regex_new(BYTE_OR_WORD, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!pw_evaluate(dap->machine, text, &(int64_t){0}, error))
        return false;
    if (!g_regex_match(pattern, text, 0, &match))
        return find_register(dap, text, found) || variable_by_label(dap, text, found) ||
               error_set(error, PW_ERROR_USAGE, "only a register, a label, ?ADDR or word(ADDR) can be set");
    g_autofree char *address = g_match_info_fetch(match, 1);
    struct place place;
    if (!place_evaluate(dap, address, 0, &place, error))
        return false;
    *found = memory_variable(place.space, (unsigned)place.address, *text == '?' ? 1 : 2);
    return true;
}

static void list_registers(const struct dap *dap, GArray *list)
{
    static const char *const counters[] = {"%cycles", "%fields", "%beam.line", "%beam.column"};
    for (unsigned i = 0; i < G_N_ELEMENTS(register_names); i++)
        add(list, register_variable(i), "%s", register_names[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(counters); i++) {
        int64_t value = 0;
        pw_evaluate(dap->machine, counters[i], &value, NULL);
        g_autofree char *text = g_strdup_printf("%" PRId64, value);
        add(list, text_variable(text, 0), "%s", counters[i] + 1);
    }
}

static void list_flags(GArray *list)
{
    static const char letters[] = "NV--DIZC";
    for (unsigned i = 0; letters[i]; i++)
        if (letters[i] != '-')
            add(list, (struct variable){.kind = VARIABLE_FLAG, .target = 0x80U >> i}, "%c", letters[i]);
}

static void list_zero_page(const struct dap *dap, GArray *list)
{
    enum { ROW = 16 };
    for (unsigned address = 0; address < PAGE_SIZE; address++)
        if (name_at(dap, address))
            add(list, labelled_variable(dap, PW_SPACE_CPU, address), "%s", name_at(dap, address));
    bool has_names = list->len;
    for (unsigned address = 0; address < PAGE_SIZE && !has_names; address += ROW)
        add(list, memory_variable(PW_SPACE_CPU, address, ROW), "&%02X", address);
}

static void list_stack(const struct dap *dap, GArray *list)
{
    for (unsigned slot = pw_get_register(dap->machine, PW_S) + 1U; slot < PAGE_SIZE; slot++)
        add(list, memory_variable(PW_SPACE_CPU, STACK_PAGE + slot, 1), "&%04X", STACK_PAGE + slot);
}

static void list_devices(GArray *list)
{
    for (unsigned i = 0; pw_device_name(i); i++)
        add(list, text_variable("", LIST_DEVICE + i), "%s", pw_device_name(i));
}

/* A sideways ROM's header has its title, if it has a copyright notice. */
static void append_title(GString *out, const struct dap *dap, enum pw_space space)
{
    enum { COPYRIGHT_OFFSET_AT = 7, TITLE_AT = 9, LONGEST_TITLE = 32 };
    uint8_t header[PAGE_SIZE + 4];
    if (!pw_read_memory(dap->machine, space, SIDEWAYS_START, header, sizeof header, NULL) ||
        memcmp(header + header[COPYRIGHT_OFFSET_AT], "\0(C)", 4) != 0)
        return;
    for (unsigned i = 0; i < LONGEST_TITLE && g_ascii_isprint(header[TITLE_AT + i]); i++)
        g_string_append_printf(out, "%s%c", i ? "" : ": ", header[TITLE_AT + i]);
}

static void list_banks(const struct dap *dap, GArray *list)
{
    static const uint16_t starts[] = {
        [PW_SPACE_SHADOW] = SHADOW_START, [PW_SPACE_OS] = OS_START, [PW_SPACE_BANK] = SIDEWAYS_START};
    for (unsigned i = PW_SPACE_MAIN; i <= PW_SPACE_LAST_BANK; i++) {
        /* ROMs are in the highest slots. */
        enum pw_space space = i < PW_SPACE_BANK ? i : PW_SPACE_BANK + PW_SPACE_LAST_BANK - i;
        uint16_t start = starts[MIN(space, PW_SPACE_BANK)];
        enum pw_memory_kind kind = pw_memory_kind(dap->machine, space, start);
        if (kind == PW_MEMORY_ABSENT)
            continue;
        g_autoptr(GString) text = g_string_new(kind == PW_MEMORY_RAM ? "RAM" : "ROM");
        if (space >= PW_SPACE_BANK) {
            append_title(text, dap, space);
            g_string_append(text, space == pw_space_at(dap->machine, start) ? " (paged in)" : "");
        }
        struct variable bank = text_variable(text->str, 0);
        bank.kind = VARIABLE_BANK;
        bank.place = (struct place){space, start};
        add(list, bank, "%s", pw_space_name(space));
    }
}

static void list_device(const struct dap *dap, const char *device, GArray *list)
{
    size_t count = 0;
    g_autofree struct pw_reading *readings = pw_read_device(dap->machine, device, &count);
    bool has_groups = count && strcmp(readings[0].group, readings[count - 1].group) != 0;
    for (size_t i = 0; i < count; i++)
        add(list, text_variable(readings[i].text, 0), "%s%s%s", has_groups ? readings[i].group : "",
            has_groups ? ": " : "", readings[i].name);
}

static bool starts_routine(const struct dap *dap, unsigned address)
{
    const char *name = name_at(dap, address);
    return name && !strpbrk(name + 1, ".@-") && *name != '@';
}

static void add_operand(const struct dap *dap, const struct pw_instruction *instruction, GArray *list)
{
    unsigned offset;
    if (instruction->operand_kind != PW_OPERAND_DATA)
        return;
    const char *name = pw_symbol_at(dap->machine, instruction->operand, PW_REACH_OPERAND, &offset);
    for (unsigned i = 0; name && i < list->len; i++)
        if (strcmp(g_array_index(list, struct variable, i).name, name) == 0)
            return;
    if (name)
        add(list, labelled_variable(dap, PW_SPACE_CPU, instruction->operand - offset), "%s", name);
}

/* What the instructions name, from the label before `address` to the next. */
static void list_routine(const struct dap *dap, unsigned address, GArray *list)
{
    unsigned start = address;
    while (start > 0 && address - start < PW_REACH_ROUTINE && !starts_routine(dap, start))
        start--;
    if (!starts_routine(dap, start))
        return;
    for (unsigned at = start;
         at < MIN(start + PW_REACH_ROUTINE, MEMORY_SIZE) && (at == start || !starts_routine(dap, at));) {
        struct pw_instruction instruction;
        pw_disassemble(dap->machine, PW_SPACE_CPU, (uint16_t)at, &instruction);
        add_operand(dap, &instruction, list);
        at += instruction.length;
    }
}

static void list_bytes(int64_t code, GArray *list)
{
    unsigned address = (unsigned)(code % MEMORY_SIZE), size = (unsigned)(code % SPACE_STEP / MEMORY_SIZE) + 1;
    for (unsigned i = 0; i < size && address + i < MEMORY_SIZE; i++)
        add(list, memory_variable((enum pw_space)(code / SPACE_STEP), address + i, 1), "[%u]", i);
}

GArray *variables_list(struct dap *dap, int64_t reference, struct pw_error *error)
{
    GArray *list = g_array_new(false, false, sizeof(struct variable));
    unsigned address = (unsigned)(reference % MEMORY_SIZE);
    if (reference == LIST_REGISTERS)
        list_registers(dap, list);
    else if (reference == LIST_FLAGS)
        list_flags(list);
    else if (reference == LIST_ZERO_PAGE)
        list_zero_page(dap, list);
    else if (reference == LIST_STACK)
        list_stack(dap, list);
    else if (reference == LIST_DEVICES)
        list_devices(list);
    else if (reference == LIST_BANKS)
        list_banks(dap, list);
    else if (reference >= LIST_DEVICE && pw_device_name((size_t)(reference - LIST_DEVICE)))
        list_device(dap, pw_device_name((size_t)(reference - LIST_DEVICE)), list);
    else if (reference - address == LIST_ROUTINE)
        list_routine(dap, address, list);
    else if (reference >= LIST_BYTES && reference < LIST_BYTES + (PW_SPACE_LAST_BANK + 1) * SPACE_STEP)
        list_bytes(reference - LIST_BYTES, list);
    else
        g_clear_pointer(&list, g_array_unref);
    if (!list)
        error_set(error, PW_ERROR_USAGE, "there is no variablesReference %" PRId64, reference);
    return list;
}

bool variable_find(struct dap *dap, int64_t reference, const char *name, struct variable *found, struct pw_error *error)
{
    g_autoptr(GArray) list = variables_list(dap, reference, error);
    if (!list)
        return false;
    for (unsigned i = 0; i < list->len; i++) {
        *found = g_array_index(list, struct variable, i);
        if (strcmp(found->name, name) == 0)
            return true;
    }
    error_set(error, PW_ERROR_USAGE, "there is no variable \"%.40s\" here", name);
    return false;
}

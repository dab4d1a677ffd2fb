/* What each list holds. */
#include "dap/variables.h"

#include <inttypes.h>
#include <string.h>

enum { PAGE_SIZE = 0x100, STACK_PAGE = 0x100, IO_START = 0xfc00, IO_END = 0xff00 };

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

static struct variable memory_variable(unsigned address, unsigned size)
{
    return (struct variable){.kind = VARIABLE_MEMORY,
                             .target = address,
                             .size = size,
                             .children = size > 1 ? LIST_BYTES + (size - 1) * MEMORY_SIZE + address : 0};
}

static const char *name_at(const struct dap *dap, unsigned address)
{
    return pw_symbol_at(dap->machine, (uint16_t)address, PW_REACH_EXACT, NULL);
}

/* Symbols have no sizes, so a variable is taken to run to the next name. With none near, or in I/O, it is a byte. */
static struct variable labelled_variable(const struct dap *dap, unsigned address)
{
    unsigned end = address < PAGE_SIZE ? PAGE_SIZE : MIN(address + VARIABLE_SIZE_LIMIT + 1, MEMORY_SIZE);
    for (unsigned next = address + 1; next < end && (address < IO_START || address >= IO_END); next++)
        if (name_at(dap, next))
            return memory_variable(address, next - address);
    return memory_variable(address, 1);
}

bool variable_by_label(const struct dap *dap, const char *name, struct variable *found)
{
    int64_t address;
    if (!pw_find_symbol(dap->machine, name, &address) || address < 0 || address >= MEMORY_SIZE ||
        !name_at(dap, (unsigned)address))
        return false;
    *found = labelled_variable(dap, (unsigned)address);
    return true;
}

static void list_registers(const struct dap *dap, GArray *list)
{
    static const char *const names[] = {
        [PW_A] = "a", [PW_X] = "x", [PW_Y] = "y", [PW_S] = "s", [PW_P] = "p", [PW_PC] = "pc"};
    for (unsigned i = 0; i < G_N_ELEMENTS(names); i++) {
        struct variable variable = {
            .kind = VARIABLE_REGISTER, .target = i, .size = i == PW_PC ? 2 : 1, .children = i == PW_P ? LIST_FLAGS : 0};
        add(list, variable, "%s", names[i]);
    }
    g_autofree char *cycles = g_strdup_printf("%" PRIu64, pw_cycles(dap->machine));
    g_autofree char *fields = g_strdup_printf("%" PRIu64, pw_fields(dap->machine));
    add(list, text_variable(cycles, 0), "cycles");
    add(list, text_variable(fields, 0), "fields");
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
            add(list, labelled_variable(dap, address), "%s", name_at(dap, address));
    bool has_names = list->len;
    for (unsigned address = 0; address < PAGE_SIZE && !has_names; address += ROW)
        add(list, memory_variable(address, ROW), "&%02X", address);
}

static void list_stack(const struct dap *dap, GArray *list)
{
    for (unsigned slot = pw_get_register(dap->machine, PW_S) + 1U; slot < PAGE_SIZE; slot++)
        add(list, memory_variable(STACK_PAGE + slot, 1), "&%04X", STACK_PAGE + slot);
}

static void list_devices(GArray *list)
{
    for (unsigned i = 0; pw_device_name(i); i++)
        add(list, text_variable("", LIST_DEVICE + i), "%s", pw_device_name(i));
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
        add(list, labelled_variable(dap, instruction->operand - offset), "%s", name);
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

static void list_bytes(unsigned address, unsigned size, GArray *list)
{
    for (unsigned i = 0; i < size && address + i < MEMORY_SIZE; i++)
        add(list, memory_variable(address + i, 1), "[%u]", i);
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
    else if (reference >= LIST_DEVICE && pw_device_name((size_t)(reference - LIST_DEVICE)))
        list_device(dap, pw_device_name((size_t)(reference - LIST_DEVICE)), list);
    else if (reference - address == LIST_ROUTINE)
        list_routine(dap, address, list);
    else if (reference >= LIST_BYTES && reference < LIST_BYTES + VARIABLE_SIZE_LIMIT * MEMORY_SIZE)
        list_bytes(address, (unsigned)((reference - LIST_BYTES) / MEMORY_SIZE) + 1, list);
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

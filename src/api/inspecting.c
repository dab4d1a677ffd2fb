#include "api/handle.h"
#include "debug/disassembly.h"
#include "machine/devices.h"

#include <stdio.h>

_Static_assert((int)PW_SPACE_BANK == SPACE_BANK && PW_SPACE_LAST_BANK + 1 == SPACE_COUNT, "spaces are cast");
_Static_assert((int)PW_MEMORY_IO == MEMORY_IO, "kinds of memory are cast");
_Static_assert(sizeof((struct pw_instruction *)0)->text >= INSTRUCTION_TEXT_SIZE, "room for any name");

bool handle_knows_space(enum pw_space space, struct pw_error *error)
{
    return (unsigned)space < SPACE_COUNT || error_set(error, PW_ERROR_USAGE, "there is no space %d", (int)space);
}

uint64_t pw_fields(const struct pw_machine *machine)
{
    return machine ? machine_fields(machine->emulator->machine) : 0;
}

const char *pw_processor(const struct pw_machine *machine)
{
    if (!machine)
        return NULL;
    return machine_cpu(machine->emulator->machine)->type == CPU_6502 ? "6502" : "65C12";
}

const char *pw_space_name(enum pw_space space)
{
    return handle_knows_space(space, NULL) ? space_short_name((enum memory_space)space) : NULL;
}

enum pw_memory_kind pw_memory_kind(const struct pw_machine *machine, enum pw_space space, uint16_t address)
{
    if (!machine || !handle_knows_space(space, NULL))
        return PW_MEMORY_ABSENT;
    return (enum pw_memory_kind)machine_memory_kind(machine->emulator->machine, (enum memory_space)space, address);
}

enum pw_space pw_space_at(const struct pw_machine *machine, uint16_t address)
{
    return machine ? (enum pw_space)machine_space_at(machine->emulator->machine, address) : PW_SPACE_CPU;
}

bool pw_read_memory(const struct pw_machine *machine, enum pw_space space, uint16_t address, uint8_t *bytes,
                    size_t size, struct pw_error *error)
{
    if (!GIVEN(machine, error) || !GIVEN(bytes, error) || !handle_knows_space(space, error) ||
        !space_holds(machine->emulator->machine, (enum memory_space)space, address, size, error))
        return false;
    for (size_t i = 0; i < size; i++)
        bytes[i] = machine_peek_in(machine->emulator->machine, (enum memory_space)space, (uint16_t)(address + i));
    return true;
}

bool pw_write_memory(struct pw_machine *machine, enum pw_space space, uint16_t address, const uint8_t *bytes,
                     size_t size, struct pw_error *error)
{
    return GIVEN(machine, error) && GIVEN(bytes, error) && handle_knows_space(space, error) &&
           debugger_poke(machine->emulator->debugger, (enum memory_space)space, address, (struct bytes){bytes, size},
                         error);
}

static enum pw_operand_kind operand_kind(const struct instruction *instruction)
{
    if (instruction->row->mode <= MODE_IMMEDIATE)
        return instruction->length > 1 ? PW_OPERAND_VALUE : PW_OPERAND_NONE;
    return instruction_names_code(instruction) ? PW_OPERAND_CODE : PW_OPERAND_DATA;
}

bool pw_disassemble(const struct pw_machine *machine, enum pw_space space, uint16_t address,
                    struct pw_instruction *instruction)
{
    if (!machine || !instruction || !handle_knows_space(space, NULL) ||
        (space != PW_SPACE_CPU && pw_memory_kind(machine, space, address) == PW_MEMORY_ABSENT))
        return false;
    struct instruction decoded =
        disassembly_decode(machine->emulator->machine, (enum memory_space)space, address, instruction->bytes);
    instruction->length = decoded.length;
    instruction->operand_kind = operand_kind(&decoded);
    instruction->operand = decoded.operand;
    disassembly_format(debugger_symbols(machine->emulator->debugger), (enum memory_space)space, &decoded,
                       instruction->text);
    return true;
}

uint16_t pw_instruction_start(const struct pw_machine *machine, enum pw_space space, uint16_t address, uint16_t anchor)
{
    if (!machine || !handle_knows_space(space, NULL))
        return 0;
    return address < anchor ? disassembly_align(machine->emulator->debugger, (enum memory_space)space, address, anchor)
                            : address;
}

const char *pw_device_name(size_t index)
{
    return machine_device_name(index);
}

struct pw_reading *pw_read_device(const struct pw_machine *machine, const char *name, size_t *count)
{
    AUTO_READOUT readout = {0};
    if (!machine || !name || !count || !machine_read_device(machine->emulator->machine, name, &readout))
        return NULL;
    struct pw_reading *readings = memory_new((readout.count + 1) * sizeof *readings);
    for (size_t i = 0; i < readout.count; i++) {
        const struct device_reading *reading = &readout.readings[i];
        AUTO_FREE char *text = reading_text(reading);
        snprintf(readings[i].group, sizeof readings[i].group, "%s", reading->group);
        snprintf(readings[i].name, sizeof readings[i].name, "%s", reading->name);
        snprintf(readings[i].text, sizeof readings[i].text, "%s", text);
        readings[i].value = reading->value;
    }
    *count = readout.count;
    return readings;
}

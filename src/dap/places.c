#include "dap/places.h"

#include <inttypes.h>
#include <string.h>

enum { FIRST_BANK_PREFIX = 0x10, MAIN_PREFIX = 0x20 };

static int64_t prefix_of(enum pw_space space)
{
    if (space == PW_SPACE_CPU)
        return 0;
    return space >= PW_SPACE_BANK ? FIRST_BANK_PREFIX + space - PW_SPACE_BANK : MAIN_PREFIX + space - PW_SPACE_MAIN;
}

static bool read_banked_reference(const char *text, struct place *place)
{
    guint64 number;
    if (!g_str_has_prefix(text, "0x") || !g_ascii_string_to_unsigned(text + 2, 16, 0, INT32_MAX, &number, NULL))
        return false;
    for (enum pw_space space = PW_SPACE_MAIN; space <= PW_SPACE_LAST_BANK; space++) {
        *place = (struct place){space, (int64_t)number % MEMORY_SIZE};
        if (prefix_of(space) == (int64_t)number / MEMORY_SIZE)
            return true;
    }
    return false;
}

bool place_evaluate(struct dap *dap, const char *text, int64_t offset, struct place *place, struct pw_error *error)
{
    if (!read_banked_reference(text, place)) {
        uint16_t address;
        if (!pw_evaluate_place(dap->machine, text, &place->space, &address, error))
            return false;
        place->address = address;
    }
    place->address += offset;
    return true;
}

bool place_evaluate_within(struct dap *dap, const char *text, int64_t offset, struct place *place,
                           struct pw_error *error)
{
    return place_evaluate(dap, text, offset, place, error) &&
           ((place->address >= 0 && place->address < MEMORY_SIZE) ||
            error_set(error, PW_ERROR_USAGE, "the address is outside &0000 to &FFFF"));
}

struct place place_of_pc(const struct dap *dap)
{
    uint16_t pc = pw_get_register(dap->machine, PW_PC);
    enum pw_space space = pw_space_at(dap->machine, pc);
    return (struct place){space == PW_SPACE_SHADOW || space >= PW_SPACE_BANK ? space : PW_SPACE_CPU, pc};
}

static bool is_in_memory(const struct dap *dap, enum pw_space space, int64_t address)
{
    return address >= 0 && address < MEMORY_SIZE &&
           (space == PW_SPACE_CPU || pw_memory_kind(dap->machine, space, (uint16_t)address) != PW_MEMORY_ABSENT);
}

int64_t place_room(const struct dap *dap, struct place place, int64_t most)
{
    int64_t room = 0;
    while (room < most && is_in_memory(dap, place.space, place.address + room))
        room++;
    return room;
}

uint8_t place_peek(const struct dap *dap, struct place place)
{
    uint8_t byte = UINT8_MAX;
    pw_read_memory(dap->machine, place.space, (uint16_t)place.address, &byte, 1, NULL);
    return byte;
}

void json_add_place(cJSON *object, const char *key, struct place place)
{
    int64_t number = prefix_of(place.space) * MEMORY_SIZE + place.address;
    json_add_format(object, key, number < 0 ? "%" PRId64 : "0x%04" PRIX64, number);
}

char *place_in_hex(struct place place)
{
    const char *bank = pw_space_name(place.space);
    return g_strdup_printf("%s%s&%04" PRIX64, bank, *bank ? ":" : "", place.address);
}

char *place_name(const struct dap *dap, struct place place, enum pw_reach reach)
{
    char *label = pw_label_in(dap->machine, place.space, (uint16_t)place.address, reach);
    return label ? label : place_in_hex(place);
}

char *place_expression(const struct dap *dap, struct place place)
{
    g_autofree char *label = pw_label_in(dap->machine, place.space, (uint16_t)place.address, PW_REACH_OPERAND);
    enum pw_space implied = PW_SPACE_CPU;
    if (!label || !pw_evaluate_place(dap->machine, label, &implied, &(uint16_t){0}, NULL))
        return place_in_hex(place);
    bool names_bank = place.space != PW_SPACE_CPU && implied == PW_SPACE_CPU;
    return names_bank ? g_strdup_printf("%s:%s", pw_space_name(place.space), label) : g_steal_pointer(&label);
}

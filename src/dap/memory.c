/* Memory as bytes and as instructions. Reading never disturbs the hardware. */
#include "dap/parts.h"

#include <string.h>

enum { INSTRUCTION_LIMIT = 4096, LONGEST_INSTRUCTION = 3 };
/* Decoding from the middle of an instruction falls into step within a few more. */
enum { RUN_UP_BYTES = 24 };

/* The reference must be in memory, but with the offset it need not be. */
static bool read_start(struct request *request, int64_t *start)
{
    const char *reference = argument_required_text(request, request->arguments, "memoryReference");
    int64_t offset = argument_integer(request, request->arguments, "offset", INT32_MIN, INT32_MAX, 0);
    uint16_t address;
    if (!request_is_good(request) || !dap_evaluate_address(request->dap, reference, 0, &address, &request->error))
        return false;
    *start = address + offset;
    return true;
}

static int64_t room_from(int64_t start)
{
    return start >= 0 && start < MEMORY_SIZE ? MEMORY_SIZE - start : 0;
}

static bool answer_read_memory(struct request *request)
{
    int64_t count = argument_integer(request, request->arguments, "count", 0, INT32_MAX, REQUIRED);
    int64_t start;
    if (!read_start(request, &start))
        return false;
    int64_t size = MIN(count, room_from(start));
    uint8_t bytes[MEMORY_SIZE];
    for (int64_t i = 0; i < size; i++)
        bytes[i] = pw_peek(request->dap->machine, (uint16_t)(start + i));
    g_autofree char *data = g_base64_encode(bytes, (size_t)size);
    json_add_address(request->body, "address", start);
    cJSON_AddStringToObject(request->body, "data", data);
    if (size < count)
        json_add_integer(request->body, "unreadableBytes", start < 0 ? MIN(count, -start) : count - size);
    return true;
}

/* GLib's decoder skips what it does not know, so the test is that the bytes encode to the same text. */
static uint8_t *read_data(struct request *request, size_t *size)
{
    const char *data = cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(request->arguments, "data"));
    g_autofree uint8_t *bytes = g_base64_decode(data ? data : "", size);
    g_autofree char *again = g_base64_encode(bytes, *size);
    if (g_strcmp0(data, again) != 0)
        request_refuse(request, "data", "a string in base64");
    return g_steal_pointer(&bytes);
}

static bool answer_write_memory(struct request *request)
{
    bool allows_part = argument_flag(request, request->arguments, "allowPartial", false);
    size_t size;
    g_autofree uint8_t *bytes = read_data(request, &size);
    int64_t start;
    if (!read_start(request, &start))
        return false;
    int64_t written = MIN((int64_t)size, room_from(start));
    if (written < (int64_t)size && !allows_part)
        return error_set(&request->error, PW_ERROR_USAGE, "the bytes do not all lie within &0000 to &FFFF");
    if (written &&
        !pw_write_memory(request->dap->machine, PW_SPACE_CPU, (uint16_t)start, bytes, (size_t)written, &request->error))
        return false;
    json_add_integer(request->body, "bytesWritten", written);
    dap_invalidate(request->dap);
    return true;
}

static struct pw_instruction decode(const struct dap *dap, int64_t address)
{
    struct pw_instruction instruction = {0};
    pw_disassemble(dap->machine, PW_SPACE_CPU, (uint16_t)address, &instruction);
    return instruction;
}

/* 0 if an instruction here would run into what is known to be the start of another: the anchor, or pc. */
static unsigned instruction_length(const struct dap *dap, int64_t address, int64_t anchor)
{
    if (!room_from(address))
        return 0;
    unsigned length = decode(dap, address).length;
    for (int64_t inside = address + 1; inside < address + length; inside++)
        if (inside == anchor || inside == pw_get_register(dap->machine, PW_PC) || inside == MEMORY_SIZE)
            return 0;
    return length;
}

static int64_t next_row(const struct dap *dap, int64_t address, int64_t anchor)
{
    unsigned length = instruction_length(dap, address, anchor);
    return address + MAX(length, 1);
}

/* The address of the row that is `rows` after the anchor's. */
static int64_t find_row(const struct dap *dap, int64_t anchor, int64_t rows)
{
    int64_t address = anchor;
    if (rows >= 0) {
        while (rows--)
            address = next_row(dap, address, anchor);
        return address;
    }
    g_autoptr(GArray) before = g_array_new(false, false, sizeof address);
    for (address += rows * LONGEST_INSTRUCTION - RUN_UP_BYTES; address < anchor;
         address = next_row(dap, address, anchor))
        g_array_append_val(before, address);
    return g_array_index(before, int64_t, before->len + rows);
}

static void add_row(struct dap *dap, cJSON *row, int64_t address, int64_t anchor)
{
    json_add_address(row, "address", address);
    if (!room_from(address)) {
        cJSON_AddStringToObject(row, "instruction", "");
        cJSON_AddStringToObject(row, "presentationHint", "invalid");
        return;
    }
    if (instruction_length(dap, address, anchor)) {
        struct pw_instruction instruction = decode(dap, address);
        const uint8_t *bytes = instruction.bytes;
        g_autofree char *hex = g_strdup_printf("%02X %02X %02X", bytes[0], bytes[1], bytes[2]);
        json_add_format(row, "instructionBytes", "%.*s", 3 * (int)instruction.length - 1, hex);
        const char *comment = pw_comment_at(dap->machine, (uint16_t)address);
        json_add_format(row, "instruction", "%s%s%s", instruction.text, comment ? "  ; " : "", comment ? comment : "");
    } else {
        json_add_format(row, "instructionBytes", "%02X", pw_peek(dap->machine, (uint16_t)address));
        json_add_format(row, "instruction", "EQUB &%02X", pw_peek(dap->machine, (uint16_t)address));
    }
    g_autofree char *symbol = pw_label(dap->machine, (uint16_t)address, PW_REACH_EXACT);
    if (symbol)
        cJSON_AddStringToObject(row, "symbol", symbol);
    source_add_place(dap, row, "location", (uint16_t)address);
}

static bool answer_disassemble(struct request *request)
{
    const cJSON *arguments = request->arguments;
    int64_t count = argument_integer(request, arguments, "instructionCount", 0, INSTRUCTION_LIMIT, REQUIRED);
    int64_t skipped = argument_integer(request, arguments, "instructionOffset", -MEMORY_SIZE, MEMORY_SIZE, 0);
    int64_t anchor;
    if (!read_start(request, &anchor))
        return false;
    cJSON *rows = cJSON_AddArrayToObject(request->body, "instructions");
    for (int64_t address = find_row(request->dap, anchor, skipped); count--;
         address = next_row(request->dap, address, anchor))
        add_row(request->dap, json_append_object(rows), address, anchor);
    return true;
}

const struct request_type memory_requests[] = {
    {"readMemory", answer_read_memory, NEEDS_MACHINE, IN_TURN},
    {"writeMemory", answer_write_memory, NEEDS_MACHINE, IN_TURN},
    {"disassemble", answer_disassemble, NEEDS_MACHINE, IN_TURN},
    {0},
};

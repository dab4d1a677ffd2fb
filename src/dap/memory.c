/* Memory as bytes and as instructions. Reading never disturbs the hardware. */
#include "dap/places.h"

#include <string.h>

enum { INSTRUCTION_LIMIT = 4096, LONGEST_INSTRUCTION = 3 };
/* Decoding from the middle of an instruction falls into step within a few more. */
enum { RUN_UP_BYTES = 24 };

static bool read_start(struct request *request, struct place *start)
{
    const char *reference = argument_required_text(request, request->arguments, "memoryReference");
    int64_t offset = argument_integer(request, request->arguments, "offset", INT32_MIN, INT32_MAX, 0);
    return request_is_good(request) && place_evaluate(request->dap, reference, offset, start, &request->error);
}

/* How many of `count` bytes are missing before memory begins again. */
static int64_t gap_at(const struct dap *dap, struct place start, int64_t count)
{
    struct place next = {start.space, MAX(start.address, 0)};
    while (next.address < MEMORY_SIZE && !place_room(dap, next, 1))
        next.address++;
    return next.address < MEMORY_SIZE ? MIN(count, next.address - start.address) : count;
}

static bool answer_read_memory(struct request *request)
{
    const struct dap *dap = request->dap;
    int64_t count = argument_integer(request, request->arguments, "count", 0, INT32_MAX, REQUIRED);
    struct place start;
    if (!read_start(request, &start))
        return false;
    int64_t size = place_room(dap, start, count);
    uint8_t bytes[MEMORY_SIZE];
    for (int64_t i = 0; i < size; i++)
        bytes[i] = place_peek(dap, (struct place){start.space, start.address + i});
    g_autofree char *data = g_base64_encode(bytes, (size_t)size);
    json_add_place(request->body, "address", start);
    cJSON_AddStringToObject(request->body, "data", data);
    if (size < count)
        json_add_integer(request->body, "unreadableBytes",
                         gap_at(dap, (struct place){start.space, start.address + size}, count - size));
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
    struct place start;
    if (!read_start(request, &start))
        return false;
    int64_t written = place_room(request->dap, start, (int64_t)size);
    if (written < (int64_t)size && !allows_part)
        return error_set(&request->error, PW_ERROR_USAGE, "the bytes do not all lie within %s",
                         start.space == PW_SPACE_CPU ? "&0000 to &FFFF" : "that bank");
    if (written && !pw_write_memory(request->dap->machine, start.space, (uint16_t)start.address, bytes, (size_t)written,
                                    &request->error))
        return false;
    json_add_integer(request->body, "bytesWritten", written);
    dap_invalidate(request->dap);
    return true;
}

/* Disassembly, in rows that are counted from an anchor */

struct listing {
    struct dap *dap;
    enum pw_space space;
    int64_t anchor;
    int64_t pc; /* or -1, if that is in another bank */
};

static struct place place_in(const struct listing *listing, int64_t address)
{
    return (struct place){listing->space, address};
}

/* Source lines are known only of what the CPU sees. */
static bool is_paged_in(const struct listing *listing, uint16_t address)
{
    return listing->space == PW_SPACE_CPU || listing->space == pw_space_at(listing->dap->machine, address);
}

/* False if the source has data there, or an instruction would run into what is known to be the start of another. */
static bool decode(const struct listing *listing, int64_t address, struct pw_instruction *instruction)
{
    const struct pw_machine *machine = listing->dap->machine;
    int64_t room = place_room(listing->dap, place_in(listing, address), LONGEST_INSTRUCTION);
    if (!room || !pw_disassemble(machine, listing->space, (uint16_t)address, instruction) || instruction->length > room)
        return false;
    for (int64_t inside = address + 1; inside < address + instruction->length; inside++)
        if (inside == listing->anchor || inside == listing->pc)
            return false;
    /* What is running is code, whatever the source has there. */
    return !is_paged_in(listing, (uint16_t)address) || pw_content_at(machine, (uint16_t)address) != PW_CONTENT_DATA ||
           pw_content_at(machine, pw_get_register(machine, PW_PC)) == PW_CONTENT_DATA;
}

static int64_t next_row(const struct listing *listing, int64_t address)
{
    struct pw_instruction instruction;
    return address + (decode(listing, address, &instruction) ? instruction.length : 1);
}

/* The address of the row that is `rows` after the anchor's. */
static int64_t find_row(const struct listing *listing, int64_t rows)
{
    int64_t address = listing->anchor;
    if (rows >= 0) {
        while (rows--)
            address = next_row(listing, address);
        return address;
    }
    g_autoptr(GArray) before = g_array_new(false, false, sizeof address);
    for (address += rows * LONGEST_INSTRUCTION - RUN_UP_BYTES; address < listing->anchor;
         address = next_row(listing, address))
        g_array_append_val(before, address);
    return g_array_index(before, int64_t, before->len + rows);
}

static void add_text(const struct listing *listing, cJSON *row, int64_t address, const char *label)
{
    struct pw_instruction instruction;
    if (!decode(listing, address, &instruction)) {
        uint8_t byte = place_peek(listing->dap, place_in(listing, address));
        instruction = (struct pw_instruction){.length = 1, .bytes = {byte}};
        g_snprintf(instruction.text, sizeof instruction.text, "EQUB &%02X", byte);
    }
    g_autoptr(GString) hex = g_string_new(NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    /* VS Code does not show a row's "symbol". */
    g_string_printf(text, "%s%s%s", label ? label : "", label ? ": " : "", instruction.text);
    for (unsigned i = 0; i < instruction.length; i++) {
        const char *comment = pw_comment_in(listing->dap->machine, listing->space, (uint16_t)(address + i));
        g_string_append_printf(hex, "%s%02X", i ? " " : "", instruction.bytes[i]);
        if (comment)
            g_string_append_printf(text, "  ; %s", comment);
    }
    cJSON_AddStringToObject(row, "instructionBytes", hex->str);
    cJSON_AddStringToObject(row, "instruction", text->str);
}

static void add_row(const struct listing *listing, cJSON *row, int64_t address)
{
    json_add_place(row, "address", place_in(listing, address));
    if (!place_room(listing->dap, place_in(listing, address), 1)) {
        cJSON_AddStringToObject(row, "instruction", "");
        cJSON_AddStringToObject(row, "presentationHint", "invalid");
        return;
    }
    g_autofree char *symbol = pw_label_in(listing->dap->machine, listing->space, (uint16_t)address, PW_REACH_EXACT);
    add_text(listing, row, address, symbol);
    if (symbol)
        cJSON_AddStringToObject(row, "symbol", symbol);
    if (is_paged_in(listing, (uint16_t)address))
        source_add_place(listing->dap, row, "location", (uint16_t)address);
}

static bool answer_disassemble(struct request *request)
{
    const cJSON *arguments = request->arguments;
    int64_t count = argument_integer(request, arguments, "instructionCount", 0, INSTRUCTION_LIMIT, REQUIRED);
    int64_t skipped = argument_integer(request, arguments, "instructionOffset", -MEMORY_SIZE, MEMORY_SIZE, 0);
    struct place anchor;
    if (!read_start(request, &anchor))
        return false;
    struct listing listing = {request->dap, anchor.space, anchor.address, -1};
    uint16_t pc = pw_get_register(request->dap->machine, PW_PC);
    listing.pc = is_paged_in(&listing, pc) ? pc : -1;
    cJSON *rows = cJSON_AddArrayToObject(request->body, "instructions");
    for (int64_t address = find_row(&listing, skipped); count--; address = next_row(&listing, address))
        add_row(&listing, json_append_object(rows), address);
    return true;
}

const struct request_type memory_requests[] = {
    {"readMemory", answer_read_memory, NEEDS_MACHINE, IN_TURN},
    {"writeMemory", answer_write_memory, NEEDS_MACHINE, IN_TURN},
    {"disassemble", answer_disassemble, NEEDS_MACHINE, IN_TURN},
    {0},
};

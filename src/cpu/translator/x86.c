/* Encodings are from volume 2 of Intel's Software Developer's Manual. */
#include "cpu/translator/x86.h"

#include <assert.h>
#include <string.h>

enum { REX = 0x40, TWO_BYTE = 0x0f00 };

static uint8_t *section_start(struct x86 *x, enum x86_section section)
{
    return x->bytes + (size_t)section * X86_SECTION_SIZE;
}

static void put(struct x86 *x, unsigned byte)
{
    assert(x->sizes[x->section] < X86_SECTION_SIZE);
    section_start(x, x->section)[x->sizes[x->section]++] = (uint8_t)byte;
}

static void put_dword(struct x86 *x, uint32_t number)
{
    for (int shift = 0; shift < 32; shift += 8)
        put(x, number >> shift);
}

static void put_number(struct x86 *x, bool is_byte, int32_t number)
{
    if (is_byte)
        put(x, (unsigned)number);
    else
        put_dword(x, (uint32_t)number);
}

static bool fits_byte(int32_t number)
{
    return number >= INT8_MIN && number <= INT8_MAX;
}

/* `field` is a register, or more of the opcode. */
static void encode(struct x86 *x, enum x86_size size, unsigned opcode, unsigned field, struct x86_operand operand)
{
    bool is_register = operand.kind == X86_REGISTER;
    unsigned rex = (size == QWORD ? 8U : 0U) | field >> 3 << 2 | (operand.index & 8U) >> 2 | (operand.base & 8U) >> 3;
    if (rex || (size == BYTE && (field >= RSI || (is_register && operand.base >= RSP))))
        put(x, REX | rex);
    if (opcode & TWO_BYTE)
        put(x, opcode >> 8);
    put(x, opcode);
    unsigned base = operand.base & 7U;
    bool has_index_byte = !is_register && (operand.index != RSP || base == RSP);
    unsigned form = is_register ? 3 : !operand.number && base != RBP ? 0 : fits_byte(operand.number) ? 1 : 2;
    put(x, form << 6 | (field & 7) << 3 | (has_index_byte ? RSP : base));
    if (has_index_byte)
        put(x, (unsigned)operand.shift << 6 | (operand.index & 7U) << 3 | base);
    if (form == 1 || form == 2)
        put_number(x, form == 1, operand.number);
}

/* For the opcodes that hold a register in their low bits. */
static void encode_short(struct x86 *x, enum x86_size size, unsigned opcode, unsigned name)
{
    if (size == QWORD || name >= R8)
        put(x, REX | (size == QWORD ? 8U : 0U) | name >> 3);
    put(x, opcode | (name & 7));
}

/* For those whose lowest two bits are the width and the direction. */
static void encode_pair(struct x86 *x, enum x86_size size, unsigned opcode, struct x86_operand to,
                        struct x86_operand from)
{
    if (to.kind == X86_REGISTER)
        encode(x, size, opcode | 2 | (size != BYTE), to.base, from);
    else
        encode(x, size, opcode | (size != BYTE), from.base, to);
}

void x86_begin(struct x86 *x)
{
    x->section = HOT;
    x->sizes[HOT] = x->sizes[COLD] = x->jump_count = 0;
    x->label_count = 1;
}

static uint32_t in_cache(const struct x86 *x, struct x86_position position)
{
    return x->origins[position.section] + position.offset;
}

uint32_t x86_offset_in_cache(const struct x86 *x, x86_label label)
{
    return in_cache(x, x->labels[label]);
}

struct bytes x86_finish(struct x86 *x, uint32_t origin)
{
    x->origins[HOT] = origin;
    x->origins[COLD] = origin + x->sizes[HOT];
    memmove(x->bytes + x->sizes[HOT], section_start(x, COLD), x->sizes[COLD]);
    for (unsigned i = 0; i < x->jump_count; i++) {
        uint32_t end = in_cache(x, x->jumps[i].end);
        uint32_t distance = x86_offset_in_cache(x, x->jumps[i].target) - end;
        memcpy(x->bytes + (end - origin - sizeof distance), &distance, sizeof distance);
    }
    return (struct bytes){x->bytes, x->sizes[HOT] + x->sizes[COLD]};
}

static struct x86_position here(const struct x86 *x)
{
    return (struct x86_position){x->section, x->sizes[x->section]};
}

x86_label x86_new_label(struct x86 *x)
{
    assert(x->label_count < X86_LABELS);
    return (x86_label)x->label_count++;
}

x86_label x86_earlier_label(struct x86 *x, uint32_t offset_in_cache)
{
    x86_label label = x86_new_label(x);
    x->labels[label] = (struct x86_position){EARLIER, offset_in_cache};
    return label;
}

void x86_place(struct x86 *x, x86_label label)
{
    x->labels[label] = here(x);
}

void x86_move(struct x86 *x, enum x86_size size, struct x86_operand to, struct x86_operand from)
{
    if (from.kind != X86_VALUE) {
        encode_pair(x, size, 0x88, to, from);
        return;
    }
    if (to.kind == X86_REGISTER && size == DWORD)
        encode_short(x, size, 0xb8, to.base);
    else
        encode(x, size, 0xc6U | (size != BYTE), 0, to);
    put_number(x, size == BYTE, from.number);
}

void x86_store_word(struct x86 *x, struct x86_operand to, uint16_t number)
{
    put(x, 0x66);
    encode(x, DWORD, 0xc7, 0, to);
    put(x, number);
    put(x, number >> 8U);
}

void x86_move_wide(struct x86 *x, enum x86_register to, uint64_t number)
{
    encode_short(x, QWORD, 0xb8, to);
    put_dword(x, (uint32_t)number);
    put_dword(x, (uint32_t)(number >> 32));
}

void x86_zero_extend(struct x86 *x, enum x86_register to, struct x86_operand byte)
{
    if (byte.kind == X86_VALUE)
        x86_move(x, DWORD, in(to), byte);
    else
        encode(x, BYTE, TWO_BYTE | 0xb6, to, byte);
}

void x86_sign_extend(struct x86 *x, enum x86_register to, struct x86_operand byte)
{
    encode(x, BYTE, TWO_BYTE | 0xbe, to, byte);
}

void x86_zero_extend_word(struct x86 *x, enum x86_register to, struct x86_operand word)
{
    encode(x, DWORD, TWO_BYTE | 0xb7, to, word);
}

void x86_take_high_byte(struct x86 *x)
{
    encode(x, DWORD, TWO_BYTE | 0xb6, RCX, in(RSP)); /* which without a prefix is AH */
}

void x86_lea(struct x86 *x, enum x86_size size, enum x86_register to, struct x86_operand address)
{
    encode(x, size, 0x8d, to, address);
}

void x86_do(struct x86 *x, enum x86_arithmetic operation, enum x86_size size, struct x86_operand to,
            struct x86_operand from)
{
    if (from.kind != X86_VALUE) {
        encode_pair(x, size, (unsigned)operation << 3, to, from);
        return;
    }
    encode(x, size, size == BYTE ? 0x80 : fits_byte(from.number) ? 0x83 : 0x81, operation, to);
    put_number(x, size == BYTE || fits_byte(from.number), from.number);
}

void x86_shift(struct x86 *x, enum x86_shift shift, enum x86_size size, enum x86_register name, uint8_t count)
{
    encode(x, size, (count == 1 ? 0xd0U : 0xc0U) | (size != BYTE), shift, in(name));
    if (count != 1)
        put(x, count);
}

void x86_multiply(struct x86 *x, enum x86_register name, int8_t factor)
{
    encode(x, DWORD, 0x6b, name, in(name));
    put_number(x, true, factor);
}

void x86_count(struct x86 *x, enum x86_register name, int step)
{
    encode(x, BYTE, 0xfe, step < 0, in(name));
}

void x86_test(struct x86 *x, enum x86_size size, struct x86_operand left, struct x86_operand right)
{
    bool is_value = right.kind == X86_VALUE;
    encode(x, size, (is_value ? 0xf6U : 0x84U) | (size != BYTE), right.base, left);
    if (is_value)
        put_number(x, size == BYTE, right.number);
}

void x86_bit_to_carry(struct x86 *x, enum x86_register name, uint8_t bit)
{
    encode(x, DWORD, TWO_BYTE | 0xba, 4, in(name));
    put(x, bit);
}

void x86_numbered_bit_to_carry(struct x86 *x, struct x86_operand bits, enum x86_register number)
{
    encode(x, DWORD, TWO_BYTE | 0xa3, number, bits);
}

void x86_set_carry(struct x86 *x, bool carry)
{
    put(x, 0xf8U | carry);
}

void x86_flip_carry(struct x86 *x)
{
    put(x, 0xf5);
}

void x86_set(struct x86 *x, enum x86_condition condition, enum x86_register byte)
{
    encode(x, BYTE, TWO_BYTE | 0x90U | condition, 0, in(byte));
}

void x86_push(struct x86 *x, enum x86_register name)
{
    encode_short(x, DWORD, 0x50, name);
}

void x86_pop(struct x86 *x, enum x86_register name)
{
    encode_short(x, DWORD, 0x58, name);
}

static void put_distance(struct x86 *x, x86_label target)
{
    assert(x->jump_count < X86_JUMPS);
    put_dword(x, 0);
    x->jumps[x->jump_count].end = here(x);
    x->jumps[x->jump_count++].target = target;
}

void x86_jump(struct x86 *x, enum x86_condition condition, x86_label target)
{
    if (condition != IN_ANY_CASE)
        put(x, TWO_BYTE >> 8);
    put(x, condition == IN_ANY_CASE ? 0xe9 : 0x80U | condition);
    put_distance(x, target);
}

void x86_jump_through(struct x86 *x, struct x86_operand pointer)
{
    encode(x, DWORD, 0xff, 4, pointer);
}

void x86_call(struct x86 *x, x86_label target)
{
    put(x, 0xe8);
    put_distance(x, target);
}

void x86_call_through(struct x86 *x, struct x86_operand pointer)
{
    encode(x, DWORD, 0xff, 2, pointer);
}

void x86_return(struct x86 *x)
{
    put(x, 0xc3);
}

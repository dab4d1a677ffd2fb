/* As much of an x86-64 assembler as the translator needs. Code goes into a hot section, or a cold one after it. */
#ifndef PITWALL_CPU_TRANSLATOR_X86_H
#define PITWALL_CPU_TRANSLATOR_X86_H
#include "base/buffer.h"

#include <stdbool.h>

// clang-format off
enum x86_register { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15 };
enum x86_size { BYTE, DWORD, QWORD };
enum x86_arithmetic { X86_ADD, X86_OR, X86_ADC, X86_SBB, X86_AND, X86_SUB, X86_XOR, X86_CMP };
enum x86_shift { X86_RCL = 2, X86_RCR, X86_SHL, X86_SHR };
/* Flipping the lowest bit of any but the last gives its opposite. */
enum x86_condition {
    IF_OVERFLOW, IF_CARRY = 2, IF_NO_CARRY, IF_ZERO, IF_NOT_ZERO, IF_NOT_ABOVE, IF_ABOVE, IF_SIGN, IF_NOT_LESS = 13,
    IN_ANY_CASE = 16,
};
// clang-format on

struct x86_operand {
    enum { X86_REGISTER, X86_VALUE, X86_MEMORY } kind;
    uint8_t base, index, shift; /* RSP is no index */
    int32_t number;
};

static inline struct x86_operand in(enum x86_register name)
{
    return (struct x86_operand){X86_REGISTER, (uint8_t)name, RSP, 0, 0};
}

static inline struct x86_operand value(int64_t number)
{
    return (struct x86_operand){X86_VALUE, 0, RSP, 0, (int32_t)number};
}

static inline struct x86_operand element(enum x86_register base, size_t offset, enum x86_register index, uint8_t shift)
{
    return (struct x86_operand){X86_MEMORY, (uint8_t)base, (uint8_t)index, shift, (int32_t)offset};
}

static inline struct x86_operand at(enum x86_register base, size_t offset)
{
    return element(base, offset, RSP, 0);
}

/* Only asserts check these, so there is room to spare for the largest page that can be. Test: translator_test.c. */
enum { X86_SECTION_SIZE = 0x70000, X86_LABELS = 0x3000, X86_JUMPS = 0x7000 };

typedef uint16_t x86_label; /* never 0 */
enum x86_section { HOT, COLD, EARLIER /* code that is in the cache already */ };

struct x86_position {
    enum x86_section section;
    uint32_t offset;
};

struct x86 {
    enum x86_section section;
    uint32_t sizes[2], origins[3];
    unsigned label_count, jump_count;
    struct x86_position labels[X86_LABELS];
    struct {
        struct x86_position end;
        x86_label target;
    } jumps[X86_JUMPS];
    uint8_t bytes[2 * X86_SECTION_SIZE];
};

void x86_begin(struct x86 *x);
/* Joins the sections, for a place at `origin` in the cache. */
struct bytes x86_finish(struct x86 *x, uint32_t origin);
uint32_t x86_offset_in_cache(const struct x86 *x, x86_label label);

x86_label x86_new_label(struct x86 *x);
x86_label x86_earlier_label(struct x86 *x, uint32_t offset_in_cache);
void x86_place(struct x86 *x, x86_label label);

void x86_move(struct x86 *x, enum x86_size size, struct x86_operand to, struct x86_operand from);
void x86_store_word(struct x86 *x, struct x86_operand to, uint16_t number);
void x86_move_wide(struct x86 *x, enum x86_register to, uint64_t number);
void x86_zero_extend(struct x86 *x, enum x86_register to, struct x86_operand byte);
void x86_sign_extend(struct x86 *x, enum x86_register to, struct x86_operand byte);
void x86_zero_extend_word(struct x86 *x, enum x86_register to, struct x86_operand word);
/* Bits 8 to 15 of RAX, to RCX. */
void x86_take_high_byte(struct x86 *x);
void x86_lea(struct x86 *x, enum x86_size size, enum x86_register to, struct x86_operand address);
void x86_do(struct x86 *x, enum x86_arithmetic operation, enum x86_size size, struct x86_operand to,
            struct x86_operand from);
void x86_shift(struct x86 *x, enum x86_shift shift, enum x86_size size, enum x86_register name, uint8_t count);
void x86_multiply(struct x86 *x, enum x86_register name, int8_t factor);
/* Adds 1 or -1 to a byte. */
void x86_count(struct x86 *x, enum x86_register name, int step);
void x86_test(struct x86 *x, enum x86_size size, struct x86_operand left, struct x86_operand right);
void x86_bit_to_carry(struct x86 *x, enum x86_register name, uint8_t bit);
void x86_numbered_bit_to_carry(struct x86 *x, struct x86_operand bits, enum x86_register number);
void x86_set_carry(struct x86 *x, bool carry);
void x86_flip_carry(struct x86 *x);
void x86_set(struct x86 *x, enum x86_condition condition, enum x86_register byte);
void x86_push(struct x86 *x, enum x86_register name);
void x86_pop(struct x86 *x, enum x86_register name);
void x86_jump(struct x86 *x, enum x86_condition condition, x86_label target);
void x86_jump_through(struct x86 *x, struct x86_operand pointer);
void x86_call(struct x86 *x, x86_label target);
void x86_call_through(struct x86 *x, struct x86_operand pointer);
void x86_return(struct x86 *x);
#endif

/* Constants. Equal constants of one function are the same value.
 *
 *   OP_CONSTANT   an integer, a float or a pointer, as its bits, zero above its width. Up to 64
 *                 are in a and b; more are a list of 32-bit words, and the detail is WIDE_CONSTANT.
 *   OP_UNDEF      undef or poison, of any type
 *   OP_ZERO       a vector or aggregate of zeros
 *   OP_COMPOSITE  any other vector or aggregate
 *   OP_ADDRESS    symbol c plus the bytes in a and b, cast to the address space of its type
 *   OP_ROUTINE    the function that the spec's string c names, to be linked when needed
 *   OP_SLOT       the address of the SlotKind in `detail`, with index c
 *
 * Any other opcode among the constants is a constant expression, which legalisation computes. */
#ifndef PTXC_IR_CONSTANT_H
#define PTXC_IR_CONSTANT_H

#include "ir/function.h"

enum { WIDE_CONSTANT = 1 };

typedef enum {
    SLOT_FRAME,         /* the function's fixed stack */
    SLOT_PARAMETER,     /* of this function */
    SLOT_RESULT,        /* of this function */
    SLOT_CALL_ARGUMENT, /* of the call under way */
    SLOT_CALL_RESULT,
} SlotKind;

/* Any constant that has no list. */
Value constant_intern(Function *function, Instruction constant);

/* The bits are cut or zero-extended to the type's width. A vector has them in every lane. */
Value constant_bits(Function *function, Type type, uint64_t bits);

/* The same, but sign-extended. */
Value constant_signed(Function *function, Type type, int64_t number);

/* A scalar of any width from 64-bit words, lowest first, cut or zero-extended to fit. */
Value constant_words(Function *function, Type type, const uint64_t *words, uint32_t count);

/* An integer, or a vector of them, whose bits from `start` up to `end` are set. */
Value constant_mask(Function *function, Type type, uint32_t start, uint32_t end);

/* A float, or a vector of them. The number must be exact and normal in the type, or not finite. */
Value constant_real(Function *function, Type type, double number);

/* The nearest such float of at most 64 bits. NaNs differ between machines, and subnormals between
 * modes, so either gives NO_VALUE. */
Value constant_rounded(Function *function, Type type, double number);

Value constant_zero(Function *function, Type type);
Value constant_undef(Function *function, Type type);
Value constant_composite(Function *function, Type type, const Value *members, uint32_t count);

/* The scalar itself if the type is no vector. */
Value constant_splat(Function *function, Type type, Value scalar);
Value constant_address(Function *function, Type type, SymbolId symbol, int64_t offset);

/* A pure instruction, without a list, on constants. Offsets and casts of addresses are folded. */
Value constant_expression(Function *function, Instruction expression);

/* The same constant in another function of the module. `imported` has a slot, at first NO_VALUE,
 * for each constant of `from`, so that a part which is shared is copied once. */
Value constant_import(Function *function, const Body *from, Value constant, Value *imported);

/* Any number may, but poison may not: `smax(undef, 0)` is never negative. A pointer's poison only
 * forbids accesses, as undef does too. */
static inline bool may_replace_undef(const Body *body, Value value)
{
    return value_is_constant(value) || type_is_pointer(type_of(body, value));
}

/* A member or lane of OP_UNDEF, OP_ZERO or OP_COMPOSITE; NO_VALUE for any other value. */
Value constant_member(Function *function, Value constant, uint32_t index);

/* The 64 bits in fields a and b. */
static inline uint64_t constant_payload(const Instruction *constant)
{
    return constant->a | (uint64_t)constant->b << 32;
}

static inline bool constant_is_wide(Type type)
{
    return !type_is_pointer(type) && type_element_bits(type) > 64;
}

/* Whether the value is an OP_CONSTANT of at most 64 bits, and if so which. */
static inline bool constant_read(const Body *body, Value value, uint64_t *bits)
{
    if (!value_is_constant(value))
        return false;
    const Instruction *constant = &body->constants->values.items[value & ~CONSTANT_BIT];
    if (constant->opcode != OP_CONSTANT || constant->detail == WIDE_CONSTANT)
        return false;
    *bits = constant_payload(constant);
    return true;
}

/* The 64 bits of an OP_CONSTANT of any width that start at bit `start`. */
uint64_t constant_word_at(const Body *body, Value constant, uint32_t start);

/* Whether the value is an OP_CONSTANT of any width below 2^64, and if so which. */
bool constant_read_small(const Body *body, Value value, uint64_t *bits);

/* Whether the value is an integer OP_CONSTANT with exactly one bit set, and if so which. */
bool constant_read_power_of_two(const Body *body, Value value, uint32_t *exponent);

/* Whether the value is a float OP_CONSTANT that constant_rounded could give, and if so which. */
bool constant_read_real(const Body *body, Value value, double *number);

/* All bits zero, whatever the type. */
bool constant_is_zero(const Body *body, Value value);

#endif

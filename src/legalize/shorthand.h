/* Short ways to call `lower`, so that expansions read like formulas. Part of legalizer.h. */
#ifndef PTXC_LEGALIZE_SHORTHAND_H
#define PTXC_LEGALIZE_SHORTHAND_H

#include "legalize/legalizer.h"

static inline Value source_value(Legalizer *pass, Value old)
{
    return value_is_constant(old) ? translate_constant(pass, old) : pass->rebuild.values[old];
}

static inline Type type_here(const Legalizer *pass, Value value)
{
    return type_of(pass->body, value);
}

static inline uint32_t bits_here(const Legalizer *pass, Value value)
{
    return type_bits(type_here(pass, value));
}

static inline bool is_legal(const Legalizer *pass, Type type)
{
    return target_type_is_legal(pass->target, type);
}

static inline bool has_operation(const Legalizer *pass, Opcode opcode, Type type)
{
    return is_legal(pass, type) && target_is_legal(pass->target, opcode, type);
}

static inline Type address_type(const Legalizer *pass, uint32_t space)
{
    return type_without_pointers(pass->types, type_pointer(space));
}

static inline Value *new_values(Legalizer *pass, uint32_t count)
{
    return NEW_UNSET(pass->scratch, Value, count);
}

static inline Value number(Legalizer *pass, Type type, int64_t value)
{
    return constant_signed(pass->function, type, value);
}

static inline Value real(Legalizer *pass, Type type, double value)
{
    return constant_real(pass->function, type, value);
}

static inline Value mask(Legalizer *pass, Type type, uint32_t start, uint32_t end)
{
    return constant_mask(pass->function, type, start, end);
}

static inline Value convert(Legalizer *pass, Opcode opcode, Type type, Value a)
{
    return lower(pass, (Instruction){.opcode = (uint8_t)opcode, .type = type, .a = a});
}

static inline Value unary(Legalizer *pass, Opcode opcode, Value a)
{
    return convert(pass, opcode, type_here(pass, a), a);
}

static inline Value ternary(Legalizer *pass, Opcode opcode, Value a, Value b, Value c)
{
    return lower(
        pass, (Instruction){
                  .opcode = (uint8_t)opcode, .type = type_here(pass, a), .a = a, .b = b, .c = c});
}

static inline Value binary(Legalizer *pass, Opcode opcode, Value a, Value b)
{
    return ternary(pass, opcode, a, b, NO_VALUE);
}

static inline Value binary_with(Legalizer *pass, Opcode opcode, Value a, int64_t b)
{
    return binary(pass, opcode, a, number(pass, type_here(pass, a), b));
}

/* A float operation that ignores the function's flush mode. */
static inline Value exactly(Legalizer *pass, Opcode opcode, Type type, Value a, Value b)
{
    return lower(
        pass,
        (Instruction){
            .opcode = (uint8_t)opcode, .flags = KEEP_SUBNORMALS, .type = type, .a = a, .b = b});
}

static inline Value compare(Legalizer *pass, uint32_t predicate, Value a, Value b)
{
    return lower(pass, compare_instruction(pass->body, predicate, a, b));
}

static inline Value compare_with(Legalizer *pass, uint32_t predicate, Value a, int64_t b)
{
    return compare(pass, predicate, a, number(pass, type_here(pass, a), b));
}

static inline Value choose(Legalizer *pass, Value condition, Value if_true, Value if_false)
{
    return lower(pass, (Instruction){.opcode = OP_SELECT,
                                     .type = type_here(pass, if_true),
                                     .a = condition,
                                     .b = if_true,
                                     .c = if_false});
}

static inline Value negate(Legalizer *pass, Value a)
{
    return binary(pass, OP_SUB, number(pass, type_here(pass, a), 0), a);
}

static inline Value invert(Legalizer *pass, Value a)
{
    return binary_with(pass, OP_XOR, a, -1);
}

/* Truncates, or extends by `extension`, or does nothing, to reach the type. */
static inline Value resize(Legalizer *pass, Opcode extension, Type type, Value a)
{
    uint32_t bits = type_element_bits(type_here(pass, a));
    if (bits == type_element_bits(type))
        return a;
    return convert(pass, type_element_bits(type) < bits ? OP_TRUNC : extension, type, a);
}

static inline Value bitcast(Legalizer *pass, Type type, Value a)
{
    return type == type_here(pass, a) ? a : convert(pass, OP_BITCAST, type, a);
}

static inline Value as_integer(Legalizer *pass, Value a)
{
    return bitcast(pass, integer_of(pass, bits_here(pass, a)), a);
}

#endif

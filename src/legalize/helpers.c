#include "legalize/legalizer.h"

Value number(Legalizer *pass, Type type, int64_t value)
{
    return constant_signed(pass->function, type, value);
}

Value real(Legalizer *pass, Type type, double value)
{
    return constant_real(pass->function, type, value);
}

Value mask(Legalizer *pass, Type type, uint32_t start, uint32_t end)
{
    return constant_mask(pass->function, type, start, end);
}

Value convert(Legalizer *pass, Opcode opcode, Type type, Value a)
{
    return lower(pass, (Instruction){.opcode = (uint8_t)opcode, .type = type, .a = a});
}

Value unary(Legalizer *pass, Opcode opcode, Value a)
{
    return convert(pass, opcode, type_here(pass, a), a);
}

Value ternary(Legalizer *pass, Opcode opcode, Value a, Value b, Value c)
{
    return lower(
        pass, (Instruction){
                  .opcode = (uint8_t)opcode, .type = type_here(pass, a), .a = a, .b = b, .c = c});
}

Value binary(Legalizer *pass, Opcode opcode, Value a, Value b)
{
    return ternary(pass, opcode, a, b, NO_VALUE);
}

Value binary_with(Legalizer *pass, Opcode opcode, Value a, int64_t b)
{
    return binary(pass, opcode, a, number(pass, type_here(pass, a), b));
}

Value plus_bytes(Legalizer *pass, Value address, int64_t offset)
{
    return offset == 0 ? address : binary_with(pass, OP_ADD, address, offset);
}

Value exactly(Legalizer *pass, Opcode opcode, Type type, Value a, Value b)
{
    return lower(
        pass,
        (Instruction){
            .opcode = (uint8_t)opcode, .flags = KEEP_SUBNORMALS, .type = type, .a = a, .b = b});
}

Value compare(Legalizer *pass, uint32_t predicate, Value a, Value b)
{
    return lower(pass, compare_instruction(pass->body, predicate, a, b));
}

Value compare_with(Legalizer *pass, uint32_t predicate, Value a, int64_t b)
{
    return compare(pass, predicate, a, number(pass, type_here(pass, a), b));
}

Value choose(Legalizer *pass, Value condition, Value if_true, Value if_false)
{
    return lower(pass, (Instruction){.opcode = OP_SELECT,
                                     .type = type_here(pass, if_true),
                                     .a = condition,
                                     .b = if_true,
                                     .c = if_false});
}

Value negate(Legalizer *pass, Value a)
{
    return binary(pass, OP_SUB, number(pass, type_here(pass, a), 0), a);
}

Value invert(Legalizer *pass, Value a)
{
    return binary_with(pass, OP_XOR, a, -1);
}

Value resize(Legalizer *pass, Opcode extension, Type type, Value a)
{
    uint32_t bits = type_element_bits(type_here(pass, a));
    if (bits == type_element_bits(type))
        return a;
    return convert(pass, type_element_bits(type) < bits ? OP_TRUNC : extension, type, a);
}

Value bitcast(Legalizer *pass, Type type, Value a)
{
    return type == type_here(pass, a) ? a : convert(pass, OP_BITCAST, type, a);
}

Value as_integer(Legalizer *pass, Value a)
{
    return bitcast(pass, integer_of(pass, bits_here(pass, a)), a);
}

/* The first form loses an operation to a constant. The second has only three inputs, so a GPU does
 * it in one. */
Value merge_bits(Legalizer *pass, Value outside, Value inside, Value chosen)
{
    if (value_is_constant(outside) || value_is_constant(inside)) {
        Value kept = binary(pass, OP_AND, outside, invert(pass, chosen));
        return binary(pass, OP_OR, kept, binary(pass, OP_AND, inside, chosen));
    }
    Value changes = binary(pass, OP_AND, binary(pass, OP_XOR, outside, inside), chosen);
    return binary(pass, OP_XOR, outside, changes);
}

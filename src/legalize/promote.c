/* Integer promotion: operations that are done in a wider type, and changes of width. */
#include "legalize/legalizer.h"

static bool is_held(Legalizer *pass, Type type)
{
    return !is_legal(pass, type) && promoted_type(pass, type_bits(type)) != type;
}

static bool is_limbs(Legalizer *pass, Type type)
{
    return !is_legal(pass, type) && !is_held(pass, type);
}

Value any_extend(Legalizer *pass, Type type, Value value)
{
    if (is_held(pass, type_here(pass, value)))
        value = part_at(pass, value, 0);
    return resize(pass, OP_ZEXT, type, value);
}

/* Replaces all above the low `bits` with zeros or copies of the sign. */
Value extend_in_register(Legalizer *pass, Opcode extension, Value value, uint32_t bits)
{
    Type type = type_here(pass, value);
    if (bits == type_bits(type))
        return value;
    if (extension == OP_ZEXT)
        return binary(pass, OP_AND, value, mask(pass, type, 0, bits));
    if (is_limbs(pass, type)) {
        uint32_t limb_bits = type_bits(pass->target->widest_integer);
        uint32_t top = part_count(pass, type) - 1;
        Value limb =
            extend_in_register(pass, OP_SEXT, part_at(pass, value, top), bits - top * limb_bits);
        return with_part(pass, value, top, limb);
    }
    if (signed_width(pass->body, value) <= bits)
        return value;
    if (bits >= 8 && is_power_of_two(bits) && has_operation(pass, OP_SEXT_IN_REGISTER, type))
        return binary_with(pass, OP_SEXT_IN_REGISTER, value, bits);
    if (type == TYPE_I32 && has_operation(pass, OP_SBIT_EXTRACT, type))
        return ternary(pass, OP_SBIT_EXTRACT, value, number(pass, type, 0),
                       number(pass, type, bits));
    uint32_t extra = type_bits(type) - bits;
    return binary_with(pass, OP_ASHR, binary_with(pass, OP_SHL, value, extra), extra);
}

static Value truncate(Legalizer *pass, Type type, Value value)
{
    if (is_held(pass, type)) {
        Value promoted = any_extend(pass, promoted_type(pass, type_bits(type)), value);
        return from_parts(pass, type, &promoted, 1);
    }
    if (is_limbs(pass, type) && is_limbs(pass, type_here(pass, value)))
        return from_parts(pass, type, parts_of(pass, value).items, part_count(pass, type));
    return resize(pass, OP_ZEXT, type, part_at(pass, value, 0));
}

static Value extend_to_limbs(Legalizer *pass, Opcode extension, Type type, Value value)
{
    Type limb = pass->target->widest_integer;
    Indices limbs = {0};
    add_registers(pass, &limbs,
                  is_limbs(pass, type_here(pass, value)) ? value
                                                         : resize(pass, extension, limb, value));
    Value fill = extension == OP_ZEXT
                     ? number(pass, limb, 0)
                     : binary_with(pass, OP_ASHR, LAST(limbs), type_bits(limb) - 1);
    while (limbs.count < type_bits(type) / type_bits(limb))
        PUSH(pass->scratch, limbs, fill);
    return from_parts(pass, type, limbs.items, limbs.count);
}

static Value extend(Legalizer *pass, Opcode extension, Type type, Value value)
{
    uint32_t bits = bits_here(pass, value);
    if (is_held(pass, type)) {
        Value promoted = convert(pass, extension, promoted_type(pass, type_bits(type)), value);
        return from_parts(pass, type, &promoted, 1);
    }
    if (!is_held(pass, type_here(pass, value)))
        return extend_to_limbs(pass, extension, type, value);
    /* If the promoted value is a truncation from the result type, extending in that register saves
     * a step. */
    Value promoted = part_at(pass, value, 0);
    if (is_legal(pass, type) && opcode_of(pass->body, promoted) == OP_TRUNC &&
        type_here(pass, at(pass->body, promoted)->a) == type)
        promoted = at(pass->body, promoted)->a;
    return resize(pass, extension, type, extend_in_register(pass, extension, promoted, bits));
}

Value lower_resize(Legalizer *pass, Instruction instruction)
{
    if (is_legal(pass, instruction.type) && is_legal(pass, type_here(pass, instruction.a)))
        refuse(pass, &instruction);
    if (instruction.opcode == OP_TRUNC)
        return truncate(pass, instruction.type, instruction.a);
    return extend(pass, instruction.opcode, instruction.type, instruction.a);
}

/* What an operand's extra bits must be: OP_ZEXT, OP_SEXT, or OP_UNDEF for anything. OP_NONE if a
 * wider operation does not give the result. */
static Opcode extension_for(const Instruction *instruction, uint32_t operand)
{
    switch (instruction->opcode) {
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_CTTZ:
    case OP_BSWAP:
    case OP_BITREVERSE: return OP_UNDEF;
    case OP_SHL: return operand == 0 ? OP_UNDEF : OP_ZEXT;
    case OP_ASHR: return operand == 0 ? OP_SEXT : OP_ZEXT;
    case OP_LSHR:
    case OP_UDIV:
    case OP_UREM:
    case OP_UMIN:
    case OP_UMAX:
    case OP_USUB_SAT:
    case OP_CTPOP:
    case OP_CTLZ: return OP_ZEXT;
    case OP_SDIV:
    case OP_SREM:
    case OP_SMIN:
    case OP_SMAX:
    case OP_ABS: return OP_SEXT;
    case OP_ICMP: return instruction->detail & AS_SIGNED ? OP_SEXT : OP_ZEXT;
    default: return OP_NONE;
    }
}

/* Arithmetic on single bits is logic. */
static Value lower_as_logic(Legalizer *pass, Instruction instruction)
{
    Opcode opcode = instruction.opcode;
    if (opcode == OP_MUL)
        return binary(pass, OP_AND, instruction.a, instruction.b);
    if (opcode == OP_ADD || opcode == OP_SUB ||
        (opcode == OP_ICMP && instruction.detail == PREDICATE_NE))
        return binary(pass, OP_XOR, instruction.a, instruction.b);
    if (opcode == OP_ICMP && instruction.detail == PREDICATE_EQ)
        return invert(pass, binary(pass, OP_XOR, instruction.a, instruction.b));
    return NO_VALUE;
}

Value promote_integer(Legalizer *pass, Instruction instruction, Type wider)
{
    if (extension_for(&instruction, 0) == OP_NONE)
        return NO_VALUE;
    uint32_t bits = bits_here(pass, instruction.a);
    uint32_t extra = type_bits(wider) - bits;
    Value result = bits == 1 ? lower_as_logic(pass, instruction) : NO_VALUE;
    if (result != NO_VALUE)
        return result;

    /* The flags are dropped, since they do not hold of the garbage bits. */
    Instruction wide = {.opcode = instruction.opcode,
                        .detail = instruction.detail,
                        .type = instruction.opcode == OP_ICMP ? TYPE_I1 : wider};
    EACH(index, OPCODE_INFO[instruction.opcode].operands) {
        Opcode extension = extension_for(&instruction, index);
        Value operand = instruction.operands[index];
        wide.operands[index] = extension == OP_UNDEF ? any_extend(pass, wider, operand)
                                                     : convert(pass, extension, wider, operand);
    }
    if (instruction.opcode == OP_ABS)
        wide.flags = NO_SIGNED_WRAP;
    if (instruction.opcode == OP_CTTZ)
        wide.a = binary(pass, OP_OR, wide.a, mask(pass, wider, bits, bits + 1));
    result = lower(pass, wide);
    if (instruction.opcode == OP_CTLZ)
        result = binary_with(pass, OP_SUB, result, extra);
    else if (instruction.opcode == OP_BSWAP || instruction.opcode == OP_BITREVERSE)
        result = binary_with(pass, OP_LSHR, result, extra);
    return resize(pass, OP_ZEXT, instruction.type, result);
}
